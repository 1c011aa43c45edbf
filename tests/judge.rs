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

fn judge(flags: &str, line: &str) -> String {
    let output =
        assert_cmd::Command::new(HANXIN).args(["judge", "-"]).args(flags.split_whitespace()).write_stdin(line).output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

const CHASE: &str = "4k4/9/9/2c6/9/9/9/1R7/9/3K5 w moves b2c2 c6b6 c2b2 b6c6 b2c2 c6b6 c2b2 b6c6";
const CONTESTED: &str = "3k5/9/9/9/9/9/9/9/cr1CAK3/9 w moves d1d3 b1b3 d3d1 b3b1 d1d3 b1b3 d3d1 b3b1";

#[test]
fn each_move_of_a_cycle_is_explained_in_either_language() {
    let english = "black-wins\tred chases the cannon on c6 with the chariot on every move since move 1
  1. b2c2 捉 chase: the cannon on c6 has no real protection from c2c6
  1... c6b6 闲 idle: it threatens nothing
  2. c2b2 捉 chase: the cannon on b6 has no real protection from b2b6
  2... b6c6 闲 idle: it threatens nothing
";
    assert_eq!(judge("--explain", CHASE), english);
    let chinese = judge("--explain --language zh --rules cxa", CHASE);
    assert!(
        chinese.starts_with("black-wins\t红方自第 1 回合起长捉\n  1. 车八平七 捉：c6 的炮无根，可走 车七进四 得子\n"),
        "{chinese}"
    );
    assert_eq!(judge("--language zh --explain", MATE), "red-wins\t黑方被将死\n");
}

#[test]
fn idle_moves_get_the_reason_that_excuses_them() {
    for (fen, reason) in [
        ("4k4/9/9/2c5r/9/9/9/1R7/9/3K5 w", "taking the cannon on c6 would gain nothing"),
        ("4k4/9/9/2r6/9/9/9/1R7/9/3K5 w", "it offers an exchange to the chariot on c6"),
    ] {
        for rules in ["asian", "computer", "mainland"] {
            let text = judge(&format!("--explain --rules {rules}"), &format!("{fen} moves b2c2 c6b6 c2b2 b6c6"));
            assert!(text.starts_with("ongoing") && text.contains(&format!("1. b2c2 闲 idle: {reason}\n")), "{text}");
        }
    }
}

#[test]
fn a_contested_ruling_says_so() {
    let text = judge("--explain", CONTESTED);
    assert!(
        text.starts_with("draw\t") && text.contains("referees differ") && text.ends_with("black loses\n"),
        "{text}"
    );
    assert!(!judge("--explain --rules mainland", CONTESTED).contains("differ"));
}

#[test]
fn scripts_get_a_json_object_for_each_line() {
    let text = judge("--format jsonl --explain", &format!("{CONTESTED}\nstartpos moves a0a5\n"));
    let rows = Vec::from_iter(text.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()));
    assert_eq!([&rows[0]["result"], &rows[0]["contested"], &rows[1]["result"]], ["draw", "red-wins", "illegal"]);
    let check = &rows[0]["cycle"][1];
    assert_eq!(
        ["move", "class", "glyph", "victim", "square"].map(|field| &check[field]),
        ["b1b3", "check", "将", "cannon", "d3"]
    );
    assert_eq!(
        judge("--format jsonl", "startpos"),
        "{\"line\":1,\"result\":\"ongoing\",\"reason\":\"red to move\",\"file\":\"<stdin>\",\"game\":1}\n"
    );
}
