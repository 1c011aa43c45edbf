//! Where reviews go, and when.

use std::time::Duration;

use super::words::Language;
use super::{Review, html, pgn};
use crate::platform::clock::Instant;
use crate::records::Notation;
use crate::runs::{Observer, Output, Own};

/// The whole file is written anew when a game is done, but no oftener than this.
const SAVE_INTERVAL: Duration = Duration::from_secs(2);
/// Nor oftener than this many times what it takes, so that saving a long file does not outgrow the reviewing.
const WORK_PER_SAVE: u32 = 20;

pub(crate) const OWN: Own = Own::Recognised("an earlier review", |start| {
    let start = String::from_utf8_lossy(start);
    start.contains(&format!("[{} \"Hanxin ", pgn::SIGNATURE_TAG))
        || start.contains(&format!("{}Hanxin ", html::SIGNATURE_START))
});

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Pgn,
    Html,
}

pub(crate) struct Writer<'a> {
    output: Output,
    style: (Format, Language, Notation),
    observer: &'a dyn Observer,
    reviews: Vec<Review>,
    /// How many of the reviews the file holds, and when it may be written again.
    saved: Option<(usize, Instant)>,
}

impl<'a> Writer<'a> {
    pub(crate) fn new(output: Output, style: (Format, Language, Notation), observer: &'a dyn Observer) -> Writer<'a> {
        Writer { output, style, observer, reviews: Vec::new(), saved: None }
    }

    pub(super) fn add(&mut self, review: Review) -> anyhow::Result<()> {
        if self.output.path().is_none() && self.style.0 == Format::Pgn {
            return Ok(self.observer.print(&self.text(&[review]))?);
        }
        self.reviews.push(review);
        let is_due = self.saved.is_none_or(|(_, due)| Instant::now() >= due);
        // A pipe or a device would get the games once for every save.
        if self.output.file().is_some() && is_due { self.save() } else { Ok(()) }
    }

    pub(super) fn save(&mut self) -> anyhow::Result<()> {
        if self.reviews.len() == self.saved.map_or(0, |(count, _)| count) {
            return Ok(());
        }
        let started = Instant::now();
        let text = self.text(&self.reviews);
        match self.output.path() {
            Some(_) => self.output.replace(text.as_bytes())?,
            None => self.observer.print(&text)?,
        }
        let pause = SAVE_INTERVAL.max(started.elapsed() * WORK_PER_SAVE);
        self.saved = Some((self.reviews.len(), Instant::now() + pause));
        Ok(())
    }

    fn text(&self, reviews: &[Review]) -> String {
        let (format, language, notation) = self.style;
        match format {
            Format::Pgn => reviews.iter().map(|review| review.annotated(language, notation).to_pgn(notation)).collect(),
            Format::Html => html::to_html(reviews, language, notation),
        }
    }
}
