//! Where reviews go, and when.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};

use super::{Arguments, Format, Language};
use crate::analysis::review::{self, Review, Style, Words};
use crate::cli::complain;
use crate::records::Notation;
use crate::runs::is_stream;
use crate::runs::output;

/// The whole file is written anew when a game is done, but no oftener than this.
const SAVE_INTERVAL: Duration = Duration::from_secs(2);
/// Nor oftener than this many times what it takes, so that saving a long file does not outgrow the reviewing.
const WORK_PER_SAVE: u32 = 20;

pub(super) struct Writer<'a> {
    file: Option<&'a Path>,
    format: Format,
    style: Style,
    reviews: Vec<Review>,
    /// How many of the reviews the file holds, and when it may be written again.
    saved: Option<(usize, Instant)>,
}

impl Writer<'_> {
    pub(super) fn new(arguments: &Arguments) -> anyhow::Result<Writer<'_>> {
        let file = output::file(arguments.output.as_deref());
        if let Some(path) = file {
            output::check_distinct(path, std::slice::from_ref(&arguments.file))?;
            check_replaceable(path, arguments.overwrite)?;
        }
        let extension = file.and_then(Path::extension).map(|extension| extension.to_ascii_lowercase());
        let is_page = extension.is_some_and(|extension| extension == "html" || extension == "htm");
        let format = arguments.format.unwrap_or(if is_page { Format::Html } else { Format::Pgn });
        let (words, notation) = match (arguments.language, format) {
            (Language::Zh, _) => (&Words::CHINESE, Notation::Chinese),
            (Language::En, Format::Html) => (&Words::ENGLISH, Notation::Wxf),
            (Language::En, Format::Pgn) => (&Words::ENGLISH, Notation::Iccs),
        };
        let style = Style { words, notation: arguments.notation.map_or(notation, Notation::from) };
        Ok(Writer { file, format, style, reviews: Vec::new(), saved: None })
    }

    pub(super) fn add(&mut self, review: Review) -> anyhow::Result<()> {
        if self.file.is_none() && self.format == Format::Pgn {
            return Ok(io::stdout().write_all(review.to_pgn(self.style).as_bytes())?);
        }
        self.reviews.push(review);
        // A pipe or a device would get the games once for every save.
        let is_replaceable = self.file.is_some_and(|path| !is_stream(path));
        let is_due = self.saved.is_none_or(|(_, due)| Instant::now() >= due);
        if is_replaceable && is_due { self.save() } else { Ok(()) }
    }

    pub(super) fn save(&mut self) -> anyhow::Result<()> {
        if self.reviews.len() == self.saved.map_or(0, |(count, _)| count) {
            return Ok(());
        }
        let started = Instant::now();
        let text: String = match self.format {
            Format::Pgn => self.reviews.iter().map(|review| review.to_pgn(self.style)).collect(),
            Format::Html => review::to_html(&self.reviews, self.style),
        };
        output::write_to(self.file, |out| Ok(out.write_all(text.as_bytes())?))?;
        let pause = SAVE_INTERVAL.max(started.elapsed() * WORK_PER_SAVE);
        self.saved = Some((self.reviews.len(), Instant::now() + pause));
        Ok(())
    }
}

/// Refuses before the work what would fail after it, or would destroy something other than a review.
fn check_replaceable(path: &Path, overwrite: bool) -> anyhow::Result<()> {
    let name = path.display();
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(folder.is_none_or(Path::is_dir), "cannot write {name}: its folder does not exist");
    ensure!(!path.is_dir(), "cannot write {name}: it is a folder");
    if path.is_file() && !is_stream(path) && !overwrite {
        let mut start = Vec::new();
        let read = File::open(path).and_then(|file| file.take(1 << 16).read_to_end(&mut start));
        if read.with_context(|| format!("cannot read {name}"))? == 0 {
            return Ok(());
        } else if !review::is_review(&String::from_utf8_lossy(&start)) {
            bail!("{name} is not an earlier review; choose another --output, or add --overwrite to replace it");
        }
        complain(format_args!("replacing the earlier review in {name}"));
    }
    Ok(())
}
