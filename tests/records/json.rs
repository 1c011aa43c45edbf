//! JSON, in the shapes that people give it.

use crate::{ENDING, moves, outline, read};

fn ids(text: &str) -> Vec<String> {
    let label =
        |entry: hanxin::Entry| format!("{} {} {}", entry.line(), entry.id().unwrap_or("-"), moves(entry.record()));
    read(text.replace("FEN", ENDING)).into_iter().map(|entry| entry.map_or_else(|error| error, label)).collect()
}

#[test]
fn rows_are_found_on_lines_in_arrays_and_inside_an_object() {
    let [one, two] =
        [r#"{"id": 7, "fen": "FEN", "moves": ["e1d1"], "tags": [{"a": "]"}]}"#, r#"{"Name": "\u97e9", "fen": "FEN"}"#];
    assert_eq!(ids(&format!("{one}\n\n{two}\n")), ["1 7 e1d1", "3 韩 "]);
    assert_eq!(ids(&format!("[\n  {one},\n  {two}\n]\n")), ["2 7 e1d1", "3 韩 "]);
    assert_eq!(
        ids(&format!("{{\n\"by\": [\"me\"], \"puzzles\": [{one}, {two}], \"count\": 2}}")),
        ["2 7 e1d1", "2 韩 "]
    );
    assert_eq!(ids(r#"{"sets": [{"fens": ["FEN", "FEN"]}, {"fens": ["FEN"]}]}"#), ["1 - "; 3]);
    assert_eq!(ids(r#"{"fen": "FEN", "steps": [{"fen": "FEN"}]}"#), ["1 - "]);
}

#[test]
fn a_bad_row_costs_only_itself() {
    let good = r#"{"fen": "FEN"}"#;
    assert_eq!(
        ids(&format!("{{\"fen\": \"3k5/9\n{good}\n{{\"id\": 1}}")),
        ["f:1: the JSON breaks off", "2 - ", "f:3: this row has no position"]
    );
    assert_eq!(
        ids(&format!("[{good},\n{{\"fen\" 1}},\n{good},\n{{\"fen\":")),
        ["1 - ", "f:2: damaged JSON: expected `:`", "3 - ", "f:4: the JSON breaks off"]
    );
}

#[test]
fn a_solution_goes_on_from_the_position_meant() {
    let text = format!(
        r#"{{"fen": "{}", "side_to_move": "black", "moves": "d9d8", "solution": "e1d1"}}"#,
        ENDING.split(' ').next().unwrap()
    );
    let entry = read(text).remove(0).unwrap();
    assert_eq!((entry.game().moves().len(), moves(entry.record()).as_str()), (1, "d9d8 e1d1"));
}

#[test]
fn an_array_on_one_line_may_be_longer_than_any_other_line() {
    let text = format!(
        "[{}\"startpos moves h2e2\"]\nstartpos moves c3c4",
        format!("{{\"fen\": \"{ENDING}\", \"x\": \"{}\"}},", "韩,".repeat(200)).repeat(3_000)
    );
    let lines = outline(text);
    assert_eq!((lines.len(), lines.concat().as_str()), (3_002, "h2e2c3c4"));
}
