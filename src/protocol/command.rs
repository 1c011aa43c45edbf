//! What a client can say, in either dialect.

use std::iter::successors;

use super::dialect::Dialect;
use super::go::Go;
use super::options::Key;
use super::words::split_word;
use crate::board::excerpt;
use crate::records::limits::LINE_TOO_LONG;

const FOR_PROGRAMS: [&str; 13] = [
    "uci",
    "ucci",
    "isready",
    "setoption",
    "ucinewgame",
    "uccinewgame",
    "position",
    "banmoves",
    "go",
    "stop",
    "ponderhit",
    "probe",
    "quit",
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Command {
    Handshake(Dialect),
    IsReady,
    /// The value is bytes, since a path may be in any encoding.
    SetOption(Key, Vec<u8>),
    NewGame,
    /// A position line, or why there is none. It is read in its turn, since an option changes how ranks are numbered.
    Position(Result<String, String>),
    BanMoves(String),
    Go(Box<Go>),
    Stop,
    PonderHit {
        offers_draw: bool,
    },
    Probe(String),
    Draw,
    Eval,
    Help,
    Quit,
    /// A line that asks for nothing that can be done, with the reason.
    Refused(String),
}

impl Command {
    /// Returns `None` for a line that needs no action.
    pub(super) fn parse(line: &[u8]) -> Option<Command> {
        let line = line.trim_prefix(b"\xef\xbb\xbf").trim_ascii();
        let command = Command::at_start(line);
        if !matches!(command, Some(Command::Refused(_))) {
            return command;
        }
        // UCI says to skip unknown words. Commands for people are not looked for, since any text has their like.
        let later = successors(Some(split_word(line).1), |rest| (!rest.is_empty()).then(|| split_word(rest).1));
        let is_for_programs =
            |rest: &&[u8]| FOR_PROGRAMS.iter().any(|name| name.as_bytes().eq_ignore_ascii_case(split_word(rest).0));
        later.take_while(|rest| !rest.starts_with(b"#")).find(is_for_programs).map_or(command, Command::at_start)
    }

    fn at_start(line: &[u8]) -> Option<Command> {
        let (word, rest) = split_word(line);
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Some(match word.to_ascii_lowercase().as_slice() {
            b"uci" => Command::Handshake(Dialect::Uci),
            b"ucci" => Command::Handshake(Dialect::Ucci),
            b"isready" => Command::IsReady,
            #[cfg(feature = "tune")]
            b"setoption" if super::tuning::set(rest).is_some() => return None,
            b"setoption" => Key::find(rest).map(|(key, value)| Command::SetOption(key, value.to_vec()))?,
            b"ucinewgame" | b"uccinewgame" | b"newgame" => Command::NewGame,
            b"position" | b"fen" | b"startpos" => Command::Position(Ok(text(line))),
            b"banmoves" => Command::BanMoves(text(rest)),
            b"go" => Command::Go(Box::new(Go::parse(&text(rest)))),
            b"stop" => Command::Stop,
            b"ponderhit" => Command::PonderHit { offers_draw: split_word(rest).0.eq_ignore_ascii_case(b"draw") },
            b"probe" => Command::Probe(text(rest)),
            b"d" => Command::Draw,
            b"eval" => Command::Eval,
            b"help" | b"?" => Command::Help,
            b"quit" => Command::Quit,
            b"" | b"debug" | b"register" | [b'#', ..] => return None,
            _ => Command::Refused(format!("unknown command '{}'; type help for a list", excerpt(&text(word)))),
        })
    }

    /// Stands in for a line past the limit, so that a `position` is still forgotten and a `go` still answered.
    pub(super) fn too_long(start: &[u8]) -> Command {
        let cause = LINE_TOO_LONG.to_owned();
        match Command::parse(start) {
            Some(Command::Position(_)) => Command::Position(Err(cause)),
            Some(Command::Go(_)) => Command::Go(Box::new(Go::refused(cause))),
            _ => Command::Refused(cause),
        }
    }
}
