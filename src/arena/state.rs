//! The format of the file from which a match resumes.
//!
//! The first line is `hanxin-match-state 1`. Each later line is the CRC-32 of a JSON value in eight hex digits, a
//! space, and that value: the settings first, then the games as they end. Lines are only ever added, so `kill -9`
//! can leave nothing worse than half of the last one.

use std::io::{BufRead, Read};

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::standings::GameResult;
use crate::runs::{Settings, Sidecar};

/// Room for the longest game record.
const LONGEST_LINE: u64 = 32 << 20;
/// The setting that only a shard has.
pub(super) const SHARD_SETTING: &str = "--shard";

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Entry {
    /// What must not change when a match resumes.
    Settings(Settings),
    /// It holds the game's PGN and its place in that file, since it is written first and the PGN may be cut short.
    Game { result: GameResult, pgn_offset: u64, pgn: String },
    /// The match came to its end. More games follow if it was then made longer.
    Finished,
}

impl Entry {
    pub(super) fn line(&self) -> serde_json::Result<String> {
        let json = serde_json::to_string(self)?;
        Ok(format!("{:08x} {json}\n", crc32fast::hash(json.as_bytes())))
    }

    fn parse(line: &[u8]) -> Option<Entry> {
        let (checksum, json) = line.trim_ascii_end().split_at_checked(9)?;
        let intact = checksum == format!("{:08x} ", crc32fast::hash(json)).as_bytes();
        serde_json::from_slice(json).ok().filter(|_| intact)
    }
}

/// Hands over each entry, and returns the length of the file up to the end of the last.
pub(super) fn read(mut input: impl BufRead, mut take: impl FnMut(Entry) -> anyhow::Result<()>) -> anyhow::Result<u64> {
    let (mut line, mut length) = (Vec::new(), 0);
    for number in 1.. {
        line.clear();
        let size = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64;
        if number == 1 && !Sidecar::STATE.first_line().as_bytes().starts_with(&line) {
            Sidecar::STATE.body(&String::from_utf8_lossy(&line))?;
        }
        if !line.ends_with(b"\n") && size < LONGEST_LINE {
            break;
        }
        if number > 1 {
            let damaged = || format!("line {number} is damaged");
            let entry = Entry::parse(&line).with_context(damaged)?;
            ensure!(matches!(entry, Entry::Settings(_)) == (number == 2), damaged());
            take(entry)?;
        }
        length += size;
    }
    Ok(length)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> String {
        let result = GameResult { number: 1, red_half_points: 2, fault: None };
        let game = Entry::Game { result, pgn_offset: 0, pgn: "[Red \"將\"]\n".into() };
        Sidecar::STATE.first_line() + &Entry::Settings(Settings::new()).line().unwrap() + &game.line().unwrap()
    }

    #[test]
    fn a_file_cut_anywhere_keeps_its_whole_lines() {
        let text = sample().into_bytes();
        for cut in 0..=text.len() {
            let whole = text[..cut].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
            assert_eq!(read(&text[..cut], |_| Ok(())).unwrap(), whole as u64);
        }
    }

    #[test]
    fn any_changed_byte_is_noticed() {
        for place in 0..sample().len() - 1 {
            let mut text = sample().into_bytes();
            text[place] ^= 1;
            assert!(read(&text[..], |_| Ok(())).is_err(), "{place}");
        }
    }

    #[test]
    fn a_later_version_is_named() {
        let error = read(&b"hanxin-match-state 2\n"[..], |_| Ok(())).unwrap_err();
        assert_eq!(error.to_string(), "it is of version 2, and this release reads 1");
    }
}
