//! What the rows say, in each format.

use hanxin::Game;
use serde_json::json;

use super::{MATE_IN_ONE, START, SUITE, analyze, opening};

#[test]
fn a_mate_has_every_field_but_cp() {
    let mut row = analyze(&[MATE_IN_ONE, "--depth", "3", "--format", "jsonl"], "").rows().remove(0);
    assert!(row.as_object_mut().unwrap().remove("nodes").unwrap().as_u64().unwrap() > 0);
    let expected = json!({
        "line": 1, "multipv": 1, "fen": MATE_IN_ONE, "bestmove": "b0b9", "mate": 1,
        "win": 1000, "draw": 0, "loss": 0, "depth": 3, "pv": ["b0b9"], "file": "<argument>", "game": 1,
    });
    assert_eq!(row, expected);
}

#[test]
fn a_side_that_is_mated_has_no_move() {
    let run = analyze(&[&format!("{MATE_IN_ONE} moves b0b9"), "--multipv", "3", "--format", "jsonl"], "");
    let columns = ["bestmove", "mate", "pv", "loss"].map(|name| run.column(name));
    assert_eq!((run.status, columns), (0, [json!([null]), json!([0]), json!([[]]), json!([1000])]));
}

#[test]
fn multipv_gives_distinct_legal_lines_best_first() {
    let run = analyze(&["startpos", "--depth", "3", "--multipv", "128", "--format", "jsonl"], "");
    let rows = run.rows();
    assert_eq!(run.column("multipv"), json!(Vec::from_iter(1..=44)));
    assert!(rows.is_sorted_by_key(|row| -row["cp"].as_i64().unwrap()));
    assert_eq!(rows.iter().map(|row| row["bestmove"].as_str()).collect::<std::collections::HashSet<_>>().len(), 44);
    for row in rows {
        let pv: Vec<&str> = row["pv"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect();
        format!("{START} moves {}", pv.join(" ")).parse::<Game>().unwrap();
        assert_eq!((&row["fen"], &row["bestmove"]), (&json!(START), &json!(pv[0])));
        assert_eq!(["win", "draw", "loss"].iter().map(|name| row[name].as_u64().unwrap()).sum::<u64>(), 1000);
    }
}

#[test]
fn answers_depend_on_neither_jobs_nor_order() {
    for limit in [["--depth", "5"], ["--nodes", "3000"]] {
        let answers = |jobs, lines: &[String]| {
            let mut rows =
                analyze(&["-", limit[0], limit[1], "--jobs", jobs, "--format", "jsonl"], &lines.concat()).rows();
            for (row, line) in rows.iter_mut().zip(1..) {
                assert_eq!([row["line"].take(), row["game"].take()], [line; 2]);
            }
            rows
        };
        let (mut lines, alone) = (opening(), answers("1", &opening()));
        assert_eq!(alone.len(), lines.len());
        assert_eq!(answers("4", &lines), alone);
        lines.reverse();
        assert_eq!(answers("1", &lines), alone.into_iter().rev().collect::<Vec<_>>());
    }
}

#[test]
fn threads_and_hash_serve_one_position() {
    let run = analyze(&[MATE_IN_ONE, "--depth", "4", "--threads", "3", "--hash", "2", "--format", "jsonl"], "");
    assert_eq!(run.column("bestmove"), json!(["b0b9"]));
}

#[test]
fn ids_are_carried_and_expected_moves_are_counted() {
    let run = analyze(&[SUITE, "--depth", "3", "--format", "jsonl"], "");
    assert_eq!(run.column("line"), json!([2, 3, 4, 5]));
    assert_eq!(run.column("id"), json!(["back rank", "黑先", "wrong on purpose", "no expectation"]));
    assert_eq!(run.column("bm"), json!([["b0b9"], ["b9b0"], ["a8a1", "d0d1"], null]));
    assert_eq!(run.column("found"), json!([true, true, false, null]));
    assert_eq!((run.status, &*run.err), (0, "found the expected move in 2 of 3 positions\n"));
}

#[test]
fn the_table_has_the_chosen_notation_and_ends_with_the_summary() {
    let run = analyze(&[SUITE, "--depth", "3", "--notation", "chinese"], "");
    let lines: Vec<&str> = run.out.lines().collect();
    assert_eq!(
        lines[0],
        " line  id                expected  found  move       score    win   draw   loss  depth      nodes  pv"
    );
    assert!(
        lines[1].starts_with("    2  back rank         车八进九  yes    车八进九      #1   100%     0%     0%      3")
    );
    assert!(lines[2].starts_with("    3  黑先              车２进９  yes    车２进９      #1"), "{}", lines[2]);
    assert_eq!(lines[5..], ["found the expected move in 2 of 3 positions"]);
}

#[test]
fn csv_keeps_its_columns_and_holds_no_formula() {
    let input =
        format!("id\tfen\n=1+1\t{MATE_IN_ONE}\na,\"b\"\u{1b}c\t{MATE_IN_ONE}\n-7\t{MATE_IN_ONE}\nbad\t4k4/9 w\n");
    let run = analyze(&["-", "--depth", "2", "--format", "csv"], &input);
    let header = "line,multipv,id,fen,bm,found,bestmove,cp,mate,win,draw,loss,depth,nodes,pv,error,file,game";
    assert_eq!(run.out.lines().next(), Some(header));
    let rows: Vec<_> = csv::Reader::from_reader(run.out.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!(rows.iter().map(|row| &row[2]).collect::<Vec<_>>(), ["'=1+1", "a,\"b\" c", "-7", "bad"]);
    assert_eq!([&rows[0][6], &rows[0][7], &rows[0][8], &rows[0][15]], ["b0b9", "", "1", ""]);
    assert_eq!((&rows[3][0], rows[3][15].is_empty()), ("5", false));
}
