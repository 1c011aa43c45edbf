//! Where reviews go, and when.

use std::collections::HashSet;
use std::time::Duration;

use super::earlier::{Earlier, EarlierGame, Format, line_of};
use super::pgn::SEAL_TAG;
use super::words::Language;
use super::{Review, data, html, rows};
use crate::analysis::cells::{Cells, origin};
use crate::analysis::losses::Losses;
use crate::platform::clock::Instant;
use crate::records::{ReadError, Record, Style};
use crate::runs::{Journal, Observer, Output, Seal};

/// The whole file is written anew for each game, until that has taken this long and a tenth of the run's time. Then
/// saves are put off, so that they do not outgrow the reviewing.
const FREE_SAVING: Duration = Duration::from_secs(3);

pub(crate) struct Writer<'a> {
    output: Output,
    style: (Format, Language, Style),
    observer: &'a dyn Observer,
    /// Where all but a page goes game by game, if the output cannot be written again.
    stream: Option<Journal>,
    done: Vec<Vec<u8>>,
    games: usize,
    losses: Losses,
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
        style: (Format, Language, Style),
        observer: &'a dyn Observer,
    ) -> anyhow::Result<Writer<'a>> {
        let stream = (output.file().is_none() && style.0 != Format::Html).then(|| output.journal()).transpose()?;
        let waits_for_the_end = !is_sealed(style.0) && !output.content()?.is_empty();
        let (done, games, losses, kept, saved, saving) = Default::default();
        Ok(Writer {
            output,
            style,
            observer,
            stream,
            done,
            games,
            losses,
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
        match Earlier::parse(&content).filter(|_| is_sealed(self.style.0)) {
            None if !content.is_empty() && !self.output.starts_again() => {
                Err(self.output.refusal(if is_sealed(self.style.0) { "is not an earlier review" } else { "exists" }))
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

    /// `origin` says which game it is, as `name` does for people.
    pub(super) fn add(&mut self, review: &Review, origin: &Cells, name: &str) -> anyhow::Result<()> {
        let (format, language, style @ Style { notation, .. }) = self.style;
        self.games += 1;
        let written = match format {
            Format::Html => style.text(&data::game(review, notation)),
            Format::Pgn => {
                let mut record = review.annotated(language, notation);
                record.set_tag(SEAL_TAG, Seal::BLANK);
                style.text(&Seal::apply(record.to_pgn(notation)))
            }
            Format::Games(format) => {
                self.losses.check_count(format, self.games, self.observer);
                style.game(&review.annotated(language, notation), format)
            }
            Format::Rows(format) => style.text(&rows::rows(review, origin, format, notation)),
        };
        let line = line_of(review.record());
        if let Some(place) = self.kept.iter().position(|game| game.line == line) {
            self.kept.remove(place);
        }
        let bytes = self.losses.report(written, &name, self.observer);
        self.push(bytes)
    }

    pub(super) fn add_error(&mut self, error: &ReadError) -> anyhow::Result<()> {
        let (Format::Rows(format), _, style) = self.style else { return Ok(()) };
        self.push(style.text(&format.line(rows::COLUMNS, &origin(Err(error)))).bytes)
    }

    fn push(&mut self, mut bytes: Vec<u8>) -> anyhow::Result<()> {
        if self.done.is_empty() {
            let (format, _, style) = self.style;
            let header = if let Format::Rows(format) = format { format.header(rows::COLUMNS) } else { String::new() };
            bytes = [style.preamble(), style.text(&header).bytes, bytes].concat();
        }
        if let Some(stream) = &mut self.stream {
            (self.done, self.saved) = (vec![Vec::new()], 1);
            return self.observer.suspend(&mut || stream.append(&bytes));
        }
        self.done.push(bytes);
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
        let games = Vec::from_iter(
            self.done.iter().map(Vec::as_slice).chain(self.kept.iter().map(|game| game.text.as_bytes())),
        );
        let bytes = match self.style {
            (Format::Html, language, _) => {
                html::page(&Vec::from_iter(games.into_iter().flat_map(str::from_utf8)), language).into()
            }
            _ => games.concat(),
        };
        let saved = self.observer.suspend(&mut || self.output.update(&bytes, true));
        self.saving += started.elapsed();
        saved.map(|()| self.saved = self.done.len())
    }
}

fn is_sealed(format: Format) -> bool {
    matches!(format, Format::Pgn | Format::Html)
}
