//! `hanxin analyze`, run as a user would.
#![cfg(feature = "cli")]

mod input;
mod resume;
mod rows;

use assert_cmd::Command;
use serde_json::Value;

const START: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";
/// Only b0b9 mates.
const MATE_IN_ONE: &str = "4k4/R8/9/8p/9/9/9/9/9/1R1K5 w - - 0 1";
const SUITE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/analysis/suite.csv");

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    fn rows(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn column(&self, name: &str) -> Value {
        self.rows().iter().map(|row| row[name].clone()).collect()
    }
}

fn analyze(arguments: &[&str], input: &str) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hanxin"));
    command.env("HANXIN_TABLEBASE", "");
    let output = command.arg("analyze").args(arguments).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// Position lines for every ply of an opening.
fn opening() -> Vec<String> {
    let moves = ["h2e2", "h9g7", "h0g2", "i9h9", "i0h0", "b9c7", "c3c4", "g6g5", "h0h6", "h7i7", "h6g6", "i7i8"];
    (1..=moves.len()).map(|plies| format!("startpos moves {}\n", moves[..plies].join(" "))).collect()
}
