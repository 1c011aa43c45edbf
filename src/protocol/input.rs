//! Cutting input into commands.

use std::io::{self, BufRead, Read};

use super::command::Command;
use crate::platform::clock::Instant;
use crate::records::limits::LINE_BYTES;

/// A command as it arrived.
pub(super) struct Received {
    pub(super) command: Command,
    pub(super) at: Instant,
    /// For the log.
    pub(super) text: String,
}

/// Hands on each command, until the input ends or `take` fails.
pub(super) fn read_commands(
    mut input: impl BufRead,
    mut take: impl FnMut(Received) -> io::Result<()>,
) -> io::Result<()> {
    let mut line = Vec::new();
    loop {
        line.clear();
        // Room for a line end, which may be CR CR LF.
        if input.by_ref().take(LINE_BYTES as u64 + 3).read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        let at = Instant::now();
        let is_cut = line.len() == LINE_BYTES + 3 && !line.ends_with(b"\n");
        let whole = line.trim_ascii_end();
        let (command, shown) = if is_cut || whole.len() > LINE_BYTES {
            (Some(Command::too_long(&line[..64])), &line[..64])
        } else {
            (Command::parse(whole), whole)
        };
        let text = String::from_utf8_lossy(shown).into_owned();
        command.map_or(Ok(()), |command| take(Received { command, at, text }))?;
        if is_cut {
            input.skip_until(b'\n')?;
        }
    }
}
