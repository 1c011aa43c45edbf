//! Reading and writing records through the library.

mod binary;
mod damage;
mod games;
mod json;
mod limits;
mod more;
mod results;
mod rows;
mod saved;
mod streams;
mod written;

use hanxin::{Entry, Notation, Reader, Record};

const START: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";
const ENDING: &str = "3k5/9/9/9/9/9/9/9/4R4/4K4 w - - 0 1";

/// One game, with a comment and a variation, in each text format.
const FIXTURES: [(&str, &str); 6] = [
    ("chinese.pgn", include_str!("../fixtures/records/chinese.pgn")),
    ("san.pgn", include_str!("../fixtures/records/san.pgn")),
    ("game.wxf", include_str!("../fixtures/records/game.wxf")),
    ("forum.txt", include_str!("../fixtures/records/forum.txt")),
    ("page.html", include_str!("../fixtures/records/page.html")),
    ("game.cbf", include_str!("../fixtures/records/game.cbf")),
];
const EXPECTED: &str = include_str!("../fixtures/records/expected.pgn");

fn read(input: impl AsRef<[u8]>) -> Vec<Result<Entry, String>> {
    Reader::from_bytes(input.as_ref()).named("f").map(|entry| entry.map_err(|error| error.to_string())).collect()
}

/// The input's only game, which has no damage.
#[track_caller]
fn only(input: impl AsRef<[u8]>) -> Record {
    match read(input).as_slice() {
        [Ok(entry)] if entry.flaws().is_empty() => entry.record().clone(),
        other => panic!("expected one whole game, and got {other:?}"),
    }
}

#[track_caller]
fn pgn(input: impl AsRef<[u8]>) -> String {
    only(input).to_pgn(Notation::Iccs)
}

fn moves(record: &Record) -> String {
    record.moves().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ")
}

/// Each game's main line, or its error.
fn outline(input: impl AsRef<[u8]>) -> Vec<String> {
    read(input).into_iter().map(|entry| entry.map_or_else(|error| error, |entry| moves(entry.record()))).collect()
}
