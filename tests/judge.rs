//! `hanxin judge`, as a user or a script runs it.
#![cfg(feature = "cli")]

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

const HANXIN: &str = env!("CARGO_BIN_EXE_hanxin");
const MATE: &str = "3k5/9/9/9/9/9/9/9/4R4/4K4 w moves e1d1";

#[test]
fn a_script_gets_each_answer_before_it_sends_more() {
    let mut command = Command::new(HANXIN);
    command.args(["judge", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let (mut input, mut answers) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (line, answer) in [
        ("oops", "illegal\t'oops' is not a FEN, 'startpos' or a game; start a title or a comment with #"),
        ("startpos", "ongoing\tred to move"),
        (MATE, "red-wins\tblack is checkmated"),
        ("startpos moves e0e2", "illegal\te0e2 is not legal here: the king does not move that way (red's move 1)"),
        (&"x".repeat(2 << 20), "illegal\tthe line is longer than the limit of 1 MiB"),
        ("position startpos moves h2e2", "ongoing\tblack to move"),
    ] {
        writeln!(input, "{line}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(input);
    assert!(answers.next().is_none());
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_game_file_is_ruled_on() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/records/chinese.pgn");
    assert_cmd::Command::new(HANXIN).args(["judge", path]).assert().success().stdout("ongoing\tblack to move\n");
}

#[test]
fn a_file_that_cannot_be_read_gets_no_ruling() {
    let output = Command::new(HANXIN).args(["judge", "no-such-file"]).output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(output.stderr.starts_with(b"hanxin: no-such-file: "));
}
