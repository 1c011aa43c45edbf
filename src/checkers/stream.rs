//! Reading a file of position lines, or of one saved game.

use std::io::{self, BufRead, Read};

use anyhow::{Context, ensure};

use super::record::MAGIC;
use super::{ReadError, Script, Seating};

const LINE_BYTES: usize = 1 << 20;
const FILE_BYTES: usize = 16 << 20;

/// Hands `take` each game, with the number of lines before it.
pub(crate) fn read_each(
    mut source: impl BufRead,
    name: &str,
    players: Option<Seating>,
    mut take: impl FnMut(Result<Script, ReadError>, usize) -> io::Result<()>,
) -> anyhow::Result<()> {
    let (mut bytes, mut is_empty, unreadable) = (Vec::new(), true, || format!("cannot read {name}"));
    for lines_before in 0.. {
        bytes.clear();
        if source.by_ref().take(LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes).with_context(unreadable)? == 0 {
            break;
        }
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_start_matches('\u{feff}').trim();
        if bytes.len() > LINE_BYTES && !bytes.ends_with(b"\n") {
            take(Err(ReadError { line: 1, cause: "the line is past the limit of 1 MiB".to_owned() }), lines_before)?;
            source.skip_until(b'\n').with_context(unreadable)?;
        } else if line.is_empty() || line.starts_with('#') {
            continue;
        } else {
            if line.starts_with(MAGIC) {
                source.by_ref().take(FILE_BYTES as u64).read_to_end(&mut bytes).with_context(unreadable)?;
                ensure!(bytes.len() <= FILE_BYTES, "{name}: the game is past the limit of 16 MiB");
            }
            take(Script::read(&String::from_utf8_lossy(&bytes), players), lines_before)?;
        }
        is_empty = false;
    }
    ensure!(!is_empty, "{name} holds no position");
    Ok(())
}
