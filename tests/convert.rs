//! `hanxin convert`, as a user runs it.
#![cfg(feature = "cli")]

use std::process::{Command, Output, Stdio};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/records");
const EXPECTED: &str = include_str!("fixtures/records/expected.pgn");
const START: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";

fn convert(arguments: &str, input: impl AsRef<[u8]>) -> Output {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_hanxin"));
    command
        .current_dir(FIXTURES)
        .arg("convert")
        .args(arguments.split(' '))
        .write_stdin(input.as_ref())
        .output()
        .unwrap()
}

/// The exit status, standard output and standard error.
fn seen(output: &Output) -> (i32, &str, &str) {
    (output.status.code().unwrap(), str::from_utf8(&output.stdout).unwrap(), str::from_utf8(&output.stderr).unwrap())
}

#[test]
fn several_files_become_one_pgn() {
    assert_eq!(seen(&convert("game.cbf page.html --to pgn", "")), (0, EXPECTED.repeat(2).as_str(), ""));
}

#[test]
fn lines_have_the_main_line_in_the_notation_asked_for() {
    for (notation, moves) in [
        ("iccs", "h2e2 h9g7"),
        ("chinese", "炮二平五 马８进７"),
        ("traditional", "炮二平五 馬８進７"),
        ("wxf", "C2.5 H8+7"),
    ] {
        let output = convert(&format!("- --to lines --notation {notation}"), "h2e2 h9g7\nstartpos\n");
        assert_eq!(seen(&output), (0, format!("{START} moves {moves}\n{START}\n").as_str(), ""));
        assert_eq!(seen(&convert("- --to lines", &output.stdout)).1, format!("{START} moves h2e2 h9g7\n{START}\n"));
    }
}

#[test]
fn fen_has_every_position() {
    let after = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b - - 1 1";
    assert_eq!(seen(&convert("- --to fen", "1. 炮二平五")), (0, format!("{START}\n{after}\n").as_str(), ""));
}

#[test]
fn output_may_be_in_another_encoding() {
    let text = "[Red \"韓信\"]\n1. 炮二平五 馬８進７ *";
    let plain = convert("- --notation traditional", text);
    for (name, encoding) in [("gbk", encoding_rs::GBK), ("big5", encoding_rs::BIG5), ("utf-16", encoding_rs::UTF_16LE)]
    {
        let output = convert(&format!("- --notation traditional --encoding-out {name}"), text);
        assert_eq!(encoding.decode(&output.stdout).0, seen(&plain).1);
        assert_eq!(convert(&format!("- --notation traditional --encoding {name}"), output.stdout).stdout, plain.stdout);
    }
}

#[test]
fn a_character_that_the_encoding_lacks_is_reported() {
    let output = convert("- --encoding-out big5", "[Red \"韩\"]\n*");
    let (status, pgn, error) = seen(&output);
    assert_eq!((status, error), (1, "hanxin: <stdin>: game 1: Big5 has no '韩', so ? stands for it\n"));
    assert!(pgn.contains("[Red \"?\"]"));
}

#[test]
fn bad_input_costs_only_itself() {
    let output = convert("missing.pgn - game.wxf", "1. 炮三平五");
    let (status, pgn, errors) = seen(&output);
    assert_eq!((status, pgn), (1, EXPECTED));
    let [missing, illegal] = errors.lines().collect::<Vec<_>>()[..] else { panic!("{errors}") };
    assert!(missing.starts_with("hanxin: missing.pgn: "), "{errors}");
    assert_eq!(illegal, "hanxin: <stdin>:1: 炮三平五 is not legal here: no cannon on file 3 (red's move 1)");
    assert_eq!(seen(&convert("-", "")), (1, "", "hanxin: <stdin>: no game or position was found\n"));
    assert_eq!(seen(&convert("game.wxf --to cbr", "")).0, 2);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(env!("CARGO_BIN_EXE_hanxin"));
    let output =
        command.current_dir(FIXTURES).args(["convert", "game.wxf"]).stdout(writer).stderr(Stdio::piped()).output();
    assert_eq!(seen(&output.unwrap()), (0, "", ""));
}

#[test]
fn big5_gets_traditional_moves_and_nothing_of_its_extensions() {
    let game = "1. 相三进五 马８进７ 2. 车一进一 车９进１ 3. 帅五进一 将５进１ *";
    let big5 = convert("- --notation chinese --encoding-out big5", game);
    assert_eq!(
        (big5.status.code(), &big5.stdout),
        (Some(0), &convert("- --notation traditional --encoding-out big5", game).stdout)
    );
    assert_eq!(convert("-", big5.stdout).stdout, convert("-", game).stdout);
    for name in ['车', '马', '碁', '①'] {
        let output = convert("- --encoding-out big5", format!("[Red \"{name}\"]\n*"));
        assert!(seen(&output).1.contains("[Red \"?\"]") && seen(&output).2.contains(name));
    }
    assert_eq!(seen(&convert("- --notation chinese --encoding-out latin1", "")).0, 2);
}

#[test]
fn a_result_in_doubt_gets_a_warning() {
    let output = convert("-", "[Result \"1-0\"]\n1. h2e2 0-1\n");
    let warning = "hanxin: warning: <stdin>:2: the result is given as 1-0 and then as 0-1; 1-0 is kept\n";
    assert_eq!((seen(&output).0, seen(&output).2), (0, warning));
}
