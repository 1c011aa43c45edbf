//! `hanxin solve`, run as a user would. The solver's soundness is tested beside the solver.
#![cfg(feature = "cli")]

use assert_cmd::Command;
use hanxin::Game;
use serde_json::{Value, json};

const MATE_IN_ONE: &str = "4k4/R8/9/8p/9/9/9/9/9/1R1K5 w - - 0 1";
/// Two chariots drive the king back with checks.
const MATE_IN_TWO: &str = "9/4k4/2R6/8p/9/9/9/9/1R7/3K5 w - - 0 1";
/// Red has no check that leads anywhere, and must first take the eighth rank.
const QUIET_MATE: &str = "4k4/9/9/8p/9/9/9/9/R8/1R1K5 w - - 0 1";

fn solve(arguments: &[&str], input: &str) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hanxin"));
    command.env("HANXIN_TABLEBASE", "");
    command.args(["solve", "-", "--nodes", "100000"]).args(arguments).write_stdin(input);
    let output = command.output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

fn rows(arguments: &[&str], lines: &[&str]) -> Vec<Value> {
    let (_, text) = solve(&[&["--format", "jsonl"], arguments].concat(), &(lines.join("\n") + "\n"));
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn mates_are_played_out_and_proved_shortest() {
    let puzzles = [(MATE_IN_ONE, 1), (MATE_IN_TWO, 2), (QUIET_MATE, 2)];
    let rows = rows(&[], &puzzles.map(|(fen, _)| fen));
    assert_eq!(rows.len(), puzzles.len());
    for (row, (fen, moves)) in rows.iter().zip(puzzles) {
        let pv: Vec<&str> = row["pv"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect();
        let game: Game = format!("{fen} moves {}", pv.join(" ")).parse().unwrap();
        assert_eq!((pv.len(), game.position().legal_moves()), (2 * moves - 1, Vec::new()), "{row}");
        let stated = ["mate", "bestmove", "shortest", "shortest_by_checks"].map(|name| row[name].clone());
        assert_eq!(stated, [json!(moves), json!(pv[0]), json!(true), json!(true)]);
    }
}

#[test]
fn no_mate_is_null_and_no_failure() {
    let mated = format!("{MATE_IN_ONE} moves b0b9");
    for row in rows(&[], &["startpos", &mated]) {
        let stated = ["mate", "bestmove", "shortest", "pv", "error"].map(|name| row.get(name).cloned());
        assert_eq!(stated, [Some(json!(null)), Some(json!(null)), Some(json!(null)), Some(json!([])), None]);
    }
    assert_eq!(solve(&[], "startpos\n").0, Some(0));
}

#[test]
fn a_longer_mate_than_was_asked_for_is_not_given() {
    let mates = |most| rows(&["--mate", most], &[MATE_IN_TWO])[0]["mate"].clone();
    assert_eq!([mates("1"), mates("2"), mates("4294967295")], [json!(null), json!(2), json!(2)]);
}

#[test]
fn answers_do_not_depend_on_jobs_or_on_what_came_before() {
    let lines = [QUIET_MATE, "startpos", MATE_IN_TWO, QUIET_MATE];
    let alone = rows(&["--jobs", "1"], &lines);
    assert_eq!(rows(&["--jobs", "3"], &lines), alone);
    assert_eq!((&alone[0]["nodes"], &alone[0]["pv"]), (&alone[3]["nodes"], &alone[3]["pv"]));
}

#[test]
fn the_table_and_csv_have_a_row_for_each_line() {
    let input = format!("id,fen,bm\none,{MATE_IN_ONE},R8+9\nbad,4k4/9 w,\n");
    let (status, csv) = solve(&["--format", "csv"], &input);
    let lines: Vec<&str> = csv.lines().collect();
    assert_eq!(
        lines[0],
        "line,id,fen,bm,found,bestmove,mate,shortest,shortest_by_checks,nodes,pv,error,file,game,status"
    );
    assert!(lines[1].starts_with(&format!("2,one,{MATE_IN_ONE},b0b9,true,b0b9,1,true,true,")), "{csv}");
    assert_eq!((status, lines[2].starts_with("3,bad,,,,,,,,,,")), (Some(1), true));

    let (_, table) = solve(&["--notation", "wxf"], &input);
    let lines: Vec<Vec<&str>> = table.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(lines[1][..7], ["2", "one", "R8+9", "yes", "R8+9", "1", "yes"]);
    assert_eq!(lines[2][..2], ["3", "error:"]);
}
