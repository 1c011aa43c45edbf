//! A run of `convert`.

use std::io::Write;

use anyhow::{bail, ensure};

use super::duplicates::{Duplicates, Seen};
use super::filter::Filter;
use super::target::Target;
use crate::analysis::losses::Losses;
use crate::records::{Diagram, Entry, ReadError, Style};
use crate::runs::{Entries, Inputs, Observer, Output, Source};

/// More would be of no use to anyone in one picture.
const MOST_DIAGRAMS: usize = 600;

pub(crate) struct Conversion<'a> {
    pub(super) target: Target,
    style: Style,
    filter: Filter,
    duplicates: Duplicates,
    pub(super) observer: &'a dyn Observer,
    seen: Seen,
    losses: Losses,
    /// The games read, those that passed the filter, and the duplicates among them.
    counts: [u64; 3],
}

/// One output while it is being written.
pub(super) struct Sink<'a> {
    out: &'a mut dyn Write,
    games: usize,
    diagrams: Vec<Diagram>,
}

impl<'a> Conversion<'a> {
    pub(crate) fn new(
        target: Target,
        style: Style,
        filter: Filter,
        duplicates: Duplicates,
        observer: &'a dyn Observer,
    ) -> Self {
        let (seen, losses, counts) = Default::default();
        Conversion { target, style, filter, duplicates, observer, seen, losses, counts }
    }

    pub(crate) fn run(&mut self, inputs: &Inputs, output: &Output) -> anyhow::Result<()> {
        let is_live = inputs.is_live();
        self.fill(output, |this, sink| {
            for source in &inputs.sources {
                for entry in this.entries(inputs, source) {
                    this.add(entry, sink)?;
                    if is_live {
                        sink.out.flush()?;
                    }
                }
            }
            Ok(())
        })?;
        self.sum_up(inputs)
    }

    /// Lets `work` add to an output. A file that would get nothing is not written.
    pub(super) fn fill(
        &mut self,
        output: &Output,
        work: impl FnOnce(&mut Self, &mut Sink) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        output.replace_with(|out| {
            out.write_all(&self.target.preamble(self.style))?;
            let mut sink = Sink { out, games: 0, diagrams: Vec::new() };
            work(self, &mut sink)?;
            let is_empty_list = self.duplicates == Duplicates::List && self.counts[0] > 0;
            if let Some(path) = output.path().filter(|_| sink.games == 0 && !is_empty_list) {
                let why =
                    if self.counts[0] > 0 && self.counts[1] == 0 { "no game matches" } else { "nothing was converted" };
                bail!("{why}, so {} was not written", path.display());
            }
            if !sink.diagrams.is_empty() {
                sink.out.write_all(Diagram::sheet(&sink.diagrams).as_bytes())?;
            }
            Ok(())
        })
    }

    /// An empty file is reported.
    pub(super) fn entries(&self, inputs: &Inputs, source: &Source) -> Entries {
        let mut entries = inputs.entries_of(source).peekable();
        if entries.peek().is_none() {
            self.observer.problem(&format_args!("{}: no game or position was found", source.name()));
        }
        Box::new(entries)
    }

    /// Reports any damage, and returns the entry if it passes the filter.
    pub(super) fn sift(&mut self, entry: Result<Entry, ReadError>) -> Option<Entry> {
        self.observer.advance(1);
        let entry = self.observer.admit(entry.map_err(ReadError::among_others)).ok()??;
        let is_wanted = self.filter.admits(entry.record());
        self.counts[0] += 1;
        self.counts[1] += u64::from(is_wanted);
        is_wanted.then_some(entry)
    }

    /// Where the game was met before, if duplicates are looked for.
    pub(super) fn earlier(&mut self, entry: &Entry) -> Option<String> {
        let (file, number) = (self.duplicates != Duplicates::Keep).then(|| self.seen.earlier(entry))??;
        self.counts[2] += 1;
        Some(format!("{file}\t{number}"))
    }

    fn add(&mut self, entry: Result<Entry, ReadError>, sink: &mut Sink) -> anyhow::Result<()> {
        if let Err(error) = &entry {
            sink.out.write_all(&self.target.error_row(error, self.style))?;
        }
        if entry.as_ref().map_or(true, |entry| !entry.flaws().is_empty() || !entry.warnings().is_empty()) {
            // On a terminal the message then stands next to the games around it.
            sink.out.flush()?;
        }
        let Some(entry) = self.sift(entry) else { return Ok(()) };
        match (self.earlier(&entry), self.duplicates) {
            (Some(earlier), Duplicates::List) => Ok(sink
                .out
                .write_all(&self.style.text(&format!("{}\t{}\t{earlier}\n", entry.file(), entry.number())).bytes)?),
            (Some(_), _) | (None, Duplicates::List) => Ok(()),
            (None, _) => self.write(&entry, sink),
        }
    }

    pub(super) fn write(&mut self, entry: &Entry, sink: &mut Sink) -> anyhow::Result<()> {
        let game = format_args!("{}: game {}", entry.file(), entry.number());
        sink.games += 1;
        match &self.target {
            Target::Svg(picture) => {
                for diagram in picture.diagrams(entry) {
                    sink.diagrams.push(diagram.map_err(|error| error.context(format!("{game}: --arrow")))?);
                    ensure!(
                        sink.diagrams.len() <= MOST_DIAGRAMS,
                        "one picture has a limit of {MOST_DIAGRAMS} diagrams; --output-dir writes one for each game"
                    );
                }
                return Ok(());
            }
            Target::Game(format) => self.losses.check_count(*format, sink.games, self.observer),
            _ => {}
        }
        Ok(sink.out.write_all(&self.losses.report(self.target.write(entry, self.style), &game, self.observer))?)
    }

    pub(super) fn sum_up(&self, inputs: &Inputs) -> anyhow::Result<()> {
        ensure!(!inputs.sources.is_empty(), "no game file was found");
        let [read, matched, duplicates] = self.counts;
        if self.filter.is_set() {
            self.observer.remark(&format_args!("games that match: {matched} of {read}"));
        }
        if self.duplicates != Duplicates::Keep {
            self.observer.remark(&format_args!("duplicates: {duplicates} of {matched} games"));
        }
        Ok(())
    }
}
