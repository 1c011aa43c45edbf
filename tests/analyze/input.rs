//! Where positions come from, and what becomes of bad ones.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use super::{MATE_IN_ONE, START, analyze};

fn spawn() -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hanxin"));
    command.env("HANXIN_TABLEBASE", "");
    command.args(["analyze", "-", "--depth", "2", "--jobs", "3", "--format", "jsonl"]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn a_position_may_be_one_argument_or_several() {
    let unquoted: Vec<&str> = START.split(' ').collect();
    for words in [&[START][..], &unquoted, &["startpos"], &["position", "fen", START]] {
        let run = analyze(&[words, &["--depth", "1", "--format", "jsonl"]].concat(), "");
        assert_eq!((run.status, run.column("fen")), (0, json!([START])), "{words:?}");
    }
}

#[test]
fn a_bad_position_and_a_missing_file_are_told_apart() {
    assert!(analyze(&["4k4/9/9/9/9/4K4 w"], "").err.starts_with("hanxin: <argument>:1: "));
    let run = analyze(&["some/deep/folder/of/many/positions.txt", "--format", "csv"], "");
    assert!(run.err.starts_with("hanxin: some/deep/folder/of/many/positions.txt: "), "{}", run.err);
    assert_eq!((run.status, &*run.out), (1, ""));
}

#[test]
fn wrong_usage_has_status_2() {
    let cases: [&[&str]; 5] =
        [&[], &["-", "--at", "middle"], &["-", "--depth", "0"], &["-", "--multipv", "129"], &["-", "--overwrite"]];
    for arguments in cases {
        assert_eq!(analyze(arguments, "").status, 2, "{arguments:?}");
    }
}

#[test]
fn a_bad_line_costs_only_itself() {
    let input = format!("startpos\nstartpos moves a0a5\n\n# a comment\nnonsense\n{MATE_IN_ONE}\n");
    let run = analyze(&["-", "--depth", "2", "--format", "jsonl"], &input);
    let rows = run.rows();
    assert_eq!((run.status, run.column("line")), (1, json!([1, 2, 5, 6])));
    assert_eq!(Vec::from_iter(rows[1].as_object().unwrap().keys()), ["error", "file", "game", "line"]);
    assert!(rows[1]["error"].as_str().unwrap().contains("a0a5 is not legal here"));
    assert_eq!(rows[3]["bestmove"], "b0b9");
    assert!(run.err.starts_with("hanxin: <stdin>:2: "), "{}", run.err);
}

#[test]
fn an_illegal_expected_move_is_reported_and_the_position_still_answered() {
    let run = analyze(&["-", "--depth", "2", "--format", "jsonl"], &format!("fen,bm\n{MATE_IN_ONE},b0c1\n"));
    assert_eq!((run.status, run.column("bestmove"), run.column("found")), (1, json!(["b0b9"]), json!([null])));
    assert!(run.err.starts_with("hanxin: <stdin>:2: bm: "), "{}", run.err);
}

#[test]
fn a_script_that_waits_gets_each_answer() {
    let mut child = spawn();
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (question, line) in [MATE_IN_ONE, "nonsense", "startpos", START].into_iter().zip(1..) {
        writeln!(input, "{question}").unwrap();
        let row: Value = serde_json::from_str(&output.next().unwrap().unwrap()).unwrap();
        assert_eq!((&row["line"], row.get("error").is_some()), (&json!(line), question == "nonsense"));
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly_while_the_input_stays_open() {
    let mut child = spawn();
    drop(child.stdout.take());
    let mut input = child.stdin.take().unwrap();
    // Another test's child may hold the pipe open for a moment, between its fork and its exec.
    while child.try_wait().unwrap().is_none() && writeln!(input, "startpos").is_ok() {
        std::thread::sleep(std::time::Duration::from_millis(200));
    }
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
