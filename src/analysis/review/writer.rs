//! Where reviews go, and when.

use std::collections::HashSet;
use std::time::Duration;

use super::earlier::{Earlier, EarlierGame, Format, line_of};
use super::pgn::SEAL_TAG;
use super::words::Language;
use super::{Review, data, html};
use crate::platform::clock::Instant;
use crate::records::{Notation, Record};
use crate::runs::{Journal, Observer, Output, Seal};

/// The whole file is written anew for each game, until that has taken this long and a tenth of the run's time. Then
/// saves are put off, so that they do not outgrow the reviewing.
const FREE_SAVING: Duration = Duration::from_secs(3);

pub(crate) struct Writer<'a> {
    output: Output,
    style: (Format, Language, Notation),
    observer: &'a dyn Observer,
    /// Where PGN goes game by game, if the output cannot be written again.
    stream: Option<Journal>,
    done: Vec<String>,
    /// The games of an earlier review, each of which stays in the file until it has been reviewed again.
    kept: Vec<EarlierGame>,
    /// An earlier review in the other format cannot share the file, so it stays until the end.
    waits_for_the_end: bool,
    saved: usize,
    begun: Instant,
    saving: Duration,
}

impl<'a> Writer<'a> {
    pub(crate) fn new(
        output: Output,
        style: (Format, Language, Notation),
        observer: &'a dyn Observer,
    ) -> anyhow::Result<Writer<'a>> {
        let stream = (output.file().is_none() && style.0 == Format::Pgn).then(|| output.journal()).transpose()?;
        let (done, kept, waits_for_the_end, saved, saving) = Default::default();
        Ok(Writer {
            output,
            style,
            observer,
            stream,
            done,
            kept,
            waits_for_the_end,
            saved,
            begun: Instant::now(),
            saving,
        })
    }

    /// Refuses a file that holds anything else, unless it is to be overwritten.
    pub(super) fn earlier(&self) -> anyhow::Result<Option<Earlier>> {
        let content = self.output.content()?;
        match Earlier::parse(&content) {
            None if !content.is_empty() && !self.output.starts_again() => {
                Err(self.output.refusal("is not an earlier review"))
            }
            earlier => Ok(earlier),
        }
    }

    /// Readies a review of `records` to take the place of an earlier one.
    pub(super) fn take_over(&mut self, earlier: Earlier, records: &[&Record]) -> anyhow::Result<()> {
        if !self.output.starts_again() {
            earlier.objection(records).map_or(Ok(()), |objection| Err(self.output.refusal(objection)))?;
            self.observer.remark(&format_args!("replacing the earlier review in {}", self.output.name()));
        }
        let wanted: HashSet<String> = records.iter().map(|record| line_of(record)).collect();
        self.kept = earlier.games.into_iter().filter(|game| wanted.contains(&game.line)).collect();
        self.waits_for_the_end = earlier.format != self.style.0 && !self.kept.is_empty();
        Ok(())
    }

    pub(super) fn add(&mut self, review: &Review) -> anyhow::Result<()> {
        let (format, language, notation) = self.style;
        let text = match format {
            Format::Html => data::game(review, notation),
            Format::Pgn => {
                let mut record = review.annotated(language, notation);
                record.set_tag(SEAL_TAG, Seal::BLANK);
                Seal::apply(record.to_pgn(notation))
            }
        };
        if let Some(stream) = &mut self.stream {
            return self.observer.suspend(&mut || stream.append(text.as_bytes()));
        }
        self.done.push(text);
        let line = line_of(review.record());
        if let Some(place) = self.kept.iter().position(|game| game.line == line) {
            self.kept.remove(place);
        }
        self.save_if_due()
    }

    pub(super) fn save_if_due(&mut self) -> anyhow::Result<()> {
        let is_due = self.saved < self.done.len() && self.saving <= FREE_SAVING + self.begun.elapsed() / 10;
        if is_due && self.output.file().is_some() && !self.waits_for_the_end { self.save() } else { Ok(()) }
    }

    /// A run that failed on the way keeps what it has, beside the earlier games that it did not reach.
    pub(super) fn finish(mut self, is_whole: bool) -> anyhow::Result<()> {
        let drops_games = is_whole && !std::mem::take(&mut self.kept).is_empty();
        let is_stale = self.saved < self.done.len() || drops_games && self.saved > 0;
        if is_stale && (is_whole || !self.waits_for_the_end) { self.save() } else { Ok(()) }
    }

    fn save(&mut self) -> anyhow::Result<()> {
        let started = Instant::now();
        let games = Vec::from_iter(self.done.iter().chain(self.kept.iter().map(|game| &game.text)).map(String::as_str));
        let text = if self.style.0 == Format::Pgn { games.concat() } else { html::page(&games, self.style.1) };
        let saved = self.observer.suspend(&mut || self.output.update(text.as_bytes(), true));
        self.saving += started.elapsed();
        saved.map(|()| self.saved = self.done.len())
    }
}
