use std::time::Duration;

use super::command::Command;
use super::dialect::Dialect;
use super::go::Go;
use super::options::{Key, Value};
use super::path;
use super::reply::Reply;
use crate::board::{Color, Ranks};
use crate::search::{Clock, Limits};

fn option(line: &str) -> Option<(Key, String)> {
    match Command::parse(line.as_bytes())? {
        Command::SetOption(key, value) => Some((key, String::from_utf8(value).unwrap())),
        other => panic!("{other:?}"),
    }
}

#[test]
fn options_are_read_in_either_grammar_and_any_case() {
    for line in
        ["setoption name Hash value 32", "SetOption hashsize 32", "setoption name HASH 32", "setoption Hash value 32"]
    {
        assert_eq!(option(line), Some((Key::Hash, "32".to_owned())), "{line}");
    }
    assert_eq!(
        option("setoption Repetition Rule ComputerRule"),
        Some((Key::RepetitionRule, "ComputerRule".to_owned()))
    );
    assert_eq!(option("setoption name Clear Hash"), Some((Key::ClearHash, String::new())));
    assert_eq!(option("setoption name EvalFile value a  value b"), Some((Key::EvalFile, "a  value b".to_owned())));
    assert_eq!(option("setoption name Hash File value x"), None);
    assert_eq!(option("setoption guiname Board"), None);
}

#[test]
fn values_are_clamped_or_refused_with_the_cause() {
    assert_eq!(Key::Threads.parse(b"99999999999999999999999"), Ok(Value::Number(1024)));
    assert_eq!(Key::MultiPv.parse(b"-3"), Ok(Value::Number(1)));
    assert_eq!(Key::Ponder.parse(b"ON"), Ok(Value::Flag(true)));
    assert_eq!(Key::EvalFile.parse(b"<empty>"), Ok(Value::Text(b"")));
    assert_eq!(Key::Hash.parse(b"big"), Err("Hash takes a number, not 'big'".to_owned()));
    assert_eq!(Key::Variant.parse(b"chess"), Err("UCI_Variant takes xiangqi, not 'chess'".to_owned()));
}

#[test]
fn clocks_are_read_for_the_side_to_move() {
    let clock =
        |time, increment| Limits::clock(Clock::new(Duration::from_millis(time), Duration::from_millis(increment)));
    let limits = |text: &str, in_seconds| Go::parse(text).limits(Color::Black, Ranks::FromZero, in_seconds);
    assert_eq!(limits("wtime 1 btime 2000 winc 3 binc 40", true), clock(2000, 40));
    assert_eq!(limits("wtime 1 btime -5", false), clock(0, 0));
    assert_eq!(limits("time 5 increment 1 opptime 9 oppincrement 9", true), clock(5000, 1000));
    assert_eq!(limits("time 5 increment 1", false), clock(5, 1));
    assert_eq!(limits("wtime 0 btime 0 movetime 300", false), Limits::move_time(Duration::from_millis(300)));
}

#[test]
fn a_go_that_makes_no_sense_still_ends() {
    for text in ["depth", "movetime soon", "quickly"] {
        let go = Go::parse(text);
        assert!(go.is_bounded() && go.complaint.is_some(), "{text}");
    }
    assert!(["", "infinite", "depth infinite", "searchmoves h2e2"].iter().all(|text| Go::parse(text).is_infinite()));
}

#[test]
fn an_error_is_one_line_of_ascii_without_keywords() {
    let lines = Reply::Error(format!("bestmove\n炮 depth {}", "x".repeat(5000))).lines(Dialect::Uci, Ranks::FromZero);
    assert!(lines[0].starts_with("info string error: BESTMOVE\\u{a}\\u{70ae} DEPTH x") && lines[0].len() < 2000);
    assert_eq!(lines.len(), 1);
}

#[test]
fn a_path_is_found_in_whichever_encoding_it_was_sent() {
    let folder = tempfile::tempdir().unwrap();
    let wanted = folder.path().join("象棋.book");
    std::fs::write(&wanted, "").unwrap();
    for encoding in [encoding_rs::UTF_8, encoding_rs::GBK, encoding_rs::BIG5] {
        assert_eq!(path::decode(&encoding.encode(wanted.to_str().unwrap()).0), wanted);
    }
}
