//! Endgames and puzzles.

use hanxin::Game;
use serde_json::{Value, json};

use crate::support::{Server, Ticket, fresh_server};

const PUZZLES: &str = include_str!("../../web/src/xiangqi/puzzles.jsonl");

fn exercise(server: &Server, exercise: Value, fen: Option<&str>) -> Ticket {
    server.create(&json!({ "players": [{ "kind": "host" }, { "kind": "host" }], "exercise": exercise, "fen": fen }))
}

fn judged(server: &Server, ticket: &Ticket) -> Value {
    server.wait_for(ticket, |table| table["practice"]["standing"] != "judging")["practice"].take()
}

#[test]
fn every_built_in_puzzle_is_legal_and_each_mate_is_sound() {
    let rows = Vec::from_iter(PUZZLES.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    let lines = rows.iter().map(|row| {
        let moves = row["solution"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap());
        format!("{} moves {}\n", row["fen"].as_str().unwrap(), Vec::from_iter(moves).join(" "))
    });
    let mates =
        String::from_iter(lines.filter(|line| line.parse::<Game>().unwrap().position().legal_moves().is_empty()));
    let mut solve = assert_cmd::Command::new(env!("CARGO_BIN_EXE_hanxin"));
    solve.args(["solve", "-", "--verify", "--nodes", "100000", "--format", "jsonl", "--no-tablebase"]);
    let run = solve.write_stdin(mates.clone()).assert().success();
    let output = String::from_utf8_lossy(&run.get_output().stdout);
    assert!(rows.len() >= 300 && output.lines().count() == mates.lines().count());
    for row in output.lines() {
        assert_eq!(serde_json::from_str::<Value>(row).unwrap()["sound"], true, "{row}");
    }
}

#[test]
fn a_failed_puzzle_stays_failed_through_a_restart_until_it_is_tried_again() {
    let (server, folder) = fresh_server();
    let puzzle = json!({ "kind": "puzzle", "solution": ["a2a8", "e9f9", "b1b9"], "title": "" });
    let student = exercise(&server, puzzle, Some("4k4/9/9/9/9/9/9/R8/1R7/3K5 w"));
    server.play(&student, 0, "d0d1");
    let failed = judged(&server, &student);
    assert_eq!([&failed["standing"], &failed["lapse"]["better"]["iccs"]], ["failed", "a2a8"]);
    drop(server);
    let server = Server::start(folder.path(), &[]);
    assert_eq!(judged(&server, &student), failed);
    assert_eq!(server.post(&student, "act", json!({ "type": "retry" })).body["table"]["ply"], 0);
    server.play(&student, 0, "b1b8");
    assert_eq!(judged(&server, &student)["standing"], "going");
}

#[test]
fn a_random_ending_has_the_material_of_its_model_and_varies() {
    let (server, _folder) = fresh_server();
    let random = json!({ "kind": "endgame", "name": "Pawn against the bare king", "random": true });
    let starts = Vec::from_iter((0..8).map(|_| {
        let table = server.view(&exercise(&server, random.clone(), None)).body["table"].take();
        let mut pieces =
            Vec::from_iter(table["position"]["pieces"].as_object().unwrap().values().map(Value::to_string));
        pieces.sort();
        assert_eq!(pieces.concat().replace('"', ""), "KPk");
        table["position"]["fen"].clone()
    }));
    assert!(starts.iter().any(|fen| *fen != starts[0]));
}
