//! A run of `hanxin puzzles`.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use anyhow::ensure;

use super::finder::Finder;
use super::puzzle::{COLUMNS, Puzzle};
use super::sheet;
use crate::analysis::EngineConfig;
use crate::analysis::cells::{RowFormat, origin};
use crate::analysis::losses::Losses;
use crate::analysis::review::Language;
use crate::platform::clock::Instant;
use crate::records::{GameFormat, Style};
use crate::runs::{Inputs, Observer, Output, map_in_order};

const BETWEEN_SAVES: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Rows(RowFormat),
    Games(GameFormat),
    Sheet,
}

pub(crate) struct Hunt {
    pub(crate) nodes: u64,
    pub(crate) engines: EngineConfig,
    /// The run ends once it has this many.
    pub(crate) most: usize,
    pub(crate) format: Format,
    pub(crate) style: Style,
    pub(crate) language: Language,
}

impl Hunt {
    /// A new file is saved as the run goes, so an interrupted one keeps what it had found. Returns the games and puzzles.
    pub(crate) fn run(&self, inputs: &Inputs, output: &Output, observer: &dyn Observer) -> anyhow::Result<[usize; 2]> {
        let (nodes, is_new) = (self.nodes, output.content()?.is_empty());
        let found = map_in_order(self.engines.start()?, inputs.entries(), move |engine, entry| {
            let puzzles = entry.clone().map(|entry| Finder { engine, nodes }.find_all(&Arc::new(entry)));
            (entry, puzzles.unwrap_or_default())
        })?;
        let header = if let Format::Rows(format) = self.format { format.header(COLUMNS) } else { String::new() };
        let mut bytes = [self.style.preamble(), self.style.text(&header).bytes].concat();
        let mut stream =
            (output.file().is_none() && self.format != Format::Sheet).then(|| output.journal()).transpose()?;
        let (mut puzzles, mut seen, mut losses) = (Vec::<Puzzle>::new(), HashSet::new(), Losses::default());
        let (mut games, mut saved) = (0, Instant::now());
        let page = |puzzles: &[Puzzle]| {
            (self.format == Format::Sheet).then(|| sheet::page(puzzles, self.language, self.style.notation))
        };
        observer.begin(None, "games");
        for found in found {
            let ((entry, found), count) = (found?, puzzles.len());
            if let (Err(error), Format::Rows(format)) = (&entry, self.format) {
                bytes.extend(self.style.text(&format.line(COLUMNS, &origin(Err(error)))).bytes);
            }
            games += usize::from(observer.admit(entry)?.is_some());
            let is_first = |puzzle: &Puzzle| seen.insert(puzzle.position.key().min(puzzle.position.mirrored().key()));
            puzzles.extend(found.into_iter().filter(is_first).take(self.most - count));
            for (puzzle, number) in puzzles[count..].iter().zip(count + 1..) {
                let written = match self.format {
                    Format::Rows(format) => self.style.text(&puzzle.row(format, number, self.style.notation)),
                    Format::Games(format) => {
                        losses.check_count(format, number, observer);
                        self.style.game(&puzzle.record(number, self.language)?, format)
                    }
                    Format::Sheet => continue,
                };
                bytes.extend(losses.report(written, &format_args!("puzzle {number}"), observer));
            }
            observer.advance(1);
            if let Some(stream) = &mut stream {
                observer.suspend(&mut || stream.append(&std::mem::take(&mut bytes)))?;
            } else if is_new && !puzzles.is_empty() && saved.elapsed() > BETWEEN_SAVES {
                output.update(page(&puzzles).as_ref().map_or(&bytes[..], String::as_bytes), false)?;
                saved = Instant::now();
            }
            if puzzles.len() == self.most {
                break;
            }
        }
        ensure!(games > 0, "{}: no game was found", inputs.name());
        if stream.is_none() {
            ensure!(!puzzles.is_empty(), "the games have no puzzle, so {} was not written", output.name());
            output.update(page(&puzzles).as_ref().map_or(&bytes[..], String::as_bytes), true)?;
        }
        Ok([games, puzzles.len()])
    }
}
