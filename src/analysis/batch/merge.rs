//! Putting the rows of a run's shards back in the input's order.

use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};

use super::counts::Counts;
use super::layout::ROW_BYTES;
use super::run::Work;
use super::settings::Noted;
use crate::runs::{Output, Sidecar, read_sparingly};

/// One shard's lines.
struct Rows<R> {
    input: R,
    /// The line that is next to be copied. It is empty at the end.
    line: Vec<u8>,
    /// What stands between a row's `line` and its `multipv`, if it has one.
    separator: Option<&'static [u8]>,
}

impl<R: BufRead> Rows<R> {
    /// Also returns the header, by which the format is told.
    fn open(input: R) -> io::Result<(Rows<R>, Vec<u8>)> {
        let mut rows = Rows { input, line: Vec::new(), separator: Some(br#","multipv":"#) };
        rows.advance()?;
        if rows.line.first().is_none_or(|&byte| byte == b'{') {
            return Ok((rows, Vec::new()));
        }
        let header = rows.line.clone();
        rows.separator = match header.trim_ascii_start().strip_prefix(b"line").unwrap_or_default().trim_ascii_start() {
            [b'#', ..] => Some(b" "),
            columns if columns.starts_with(b",multipv,") => Some(b","),
            _ => None,
        };
        rows.advance()?;
        Ok((rows, header))
    }

    fn advance(&mut self) -> io::Result<()> {
        self.line.clear();
        self.input.by_ref().take(ROW_BYTES).read_until(b'\n', &mut self.line).map(drop)
    }

    /// The rows of the next entry, or none at the end.
    fn next_answer(&mut self) -> io::Result<Vec<u8>> {
        let mut answer = Vec::new();
        while !self.line.is_empty() && (answer.is_empty() || self.multipv().is_some_and(|place| place > 1)) {
            answer.extend(&self.line);
            self.advance()?;
        }
        Ok(answer)
    }

    /// The line's number would not do to tell entries apart, since two games may start on one line.
    fn multipv(&self) -> Option<u8> {
        let digits = |text: &[u8]| text.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let text = self.line.trim_prefix(br#"{"line":"#).trim_ascii_start();
        let text = text[digits(text)..].strip_prefix(self.separator?)?.trim_ascii_start();
        std::str::from_utf8(&text[..digits(text)]).ok()?.parse().ok()
    }
}

/// Writes the rows of all the shards, and the settings by which the file can be made longer.
pub(crate) fn merge(shards: &[PathBuf], works: &[Work], output: &Output) -> anyhow::Result<Counts> {
    let counts = works.iter().map(|work| work.counts).fold(Counts::default(), Counts::plus);
    output.check_sidecars([Sidecar::SETTINGS])?;
    output.replace_with(|out| {
        let entries = interleave(shards, out)?;
        ensure!(entries == counts.entries, "the shards hold {entries} answers, and their notes say {}", counts.entries);
        Ok(())
    })?;
    if let Some((file, work)) = output.file().zip(works.first()) {
        merge_settings(shards, &work.command, counts.entries).save_beside(file)?;
    }
    Ok(counts)
}

/// The rows are whole without the shards' settings, which may not have been copied along.
fn merge_settings(shards: &[PathBuf], command: &str, entries: u64) -> Noted {
    let unknown = || Noted::new(String::new(), Vec::new());
    let noted = Vec::from_iter(shards.iter().map(|shard| Noted::beside(shard).ok().flatten().unwrap_or_else(unknown)));
    let mut each = Vec::from_iter(noted.iter().map(Noted::questions));
    let questions = (0..each.len()).cycle().take(entries as usize).flat_map(|turn| each[turn].next()).collect();
    let mut merged = Noted::new(command.to_owned(), questions);
    if let Some(other) = noted.iter().find(|shard| shard.network != merged.network) {
        merged.network.clone_from(&other.network);
    }
    merged
}

/// Takes an entry's rows from each shard in turn, as the entries were dealt. Returns how many entries there were.
fn interleave(shards: &[PathBuf], out: &mut dyn Write) -> anyhow::Result<u64> {
    let (mut open, mut first_header) = (Vec::new(), None);
    for path in shards {
        let (rows, header) = Rows::open(read_sparingly(path)).with_context(|| path.display().to_string())?;
        first_header.get_or_insert(header);
        open.push((path, rows));
    }
    out.write_all(&first_header.unwrap_or_default())?;
    let mut entries = 0;
    for turn in (0..open.len()).cycle() {
        let (path, rows) = &mut open[turn];
        let answer = rows.next_answer().with_context(|| path.display().to_string())?;
        if answer.is_empty() {
            break;
        }
        out.write_all(&answer)?;
        entries += 1;
    }
    Ok(entries)
}

/// However the lines are grouped, every byte must come out again.
#[cfg(fuzzing)]
pub(crate) fn fuzz(data: &[u8]) {
    let _ = Noted::parse(&format!("hanxin settings 2\n{}", String::from_utf8_lossy(data)));
    let (mut rows, mut copy) = Rows::open(data).expect("a slice can be read");
    while let answer @ [_, ..] = &rows.next_answer().expect("a slice can be read")[..] {
        copy.extend(answer);
    }
    assert_eq!(copy, data);
}
