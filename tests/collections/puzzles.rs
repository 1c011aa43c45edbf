use crate::{BLUNDER, Folder, TWO_MATES, fields};

const LADDER: &str = "9/4k4/2R6/8p/9/9/9/9/1R7/3K5 w";

fn solve(position: &str, flags: &str, names: &str) -> String {
    fields(&Folder::with(&[]).ok(&format!("solve '{position}' --nodes 300000 --format jsonl {flags}")), names).concat()
}

#[test]
fn a_puzzle_saved_with_its_solution_is_solved_from_its_start() {
    let saved = format!("{LADDER} moves b1b8 e8e9 c7c9");
    assert_eq!(solve(&saved, "--at start", "mate bm found"), r#"2 ["b1b8"] true"#);
    Folder::with(&[]).run(&format!("solve '{saved}'")).says(0, "add --at start");
    let folder =
        Folder::with(&[("a.json", &format!(r#"[{{"fen": "{LADDER}", "solution": ["b1b8", "e8e9", "c7c9"]}}]"#))]);
    assert_eq!(fields(&folder.ok("solve a.json --format jsonl"), "mate found"), ["2 true"]);
}

#[test]
fn either_of_two_equal_mates_is_right() {
    for command in ["solve --nodes 100000", "analyze --depth 8"] {
        let folder =
            Folder::with(&[("a.epd", &["g6f8", "g8g9", "g8g7"].map(|mv| format!("{TWO_MATES} bm {mv};\n")).concat())]);
        assert_eq!(
            fields(&folder.ok(&format!("{command} a.epd --format jsonl")), "mate found"),
            ["2 true", "2 true", "2 false"]
        );
    }
}

#[test]
fn no_mate_is_told_from_none_found() {
    assert_eq!(solve(LADDER, "--mate 1", "status"), "no-mate");
    assert_eq!(solve("3k5/9/9/9/9/9/9/9/9/4K4 w", "", "status"), "no-mate");
    assert_eq!(solve("3k5/9/9/9/9/9/9/9/9/4K4 w", "--mate 3", "status"), "no-mate");
    assert_eq!(solve("startpos", "", "status"), "no-mate-by-checks");
    let hard = "3k1a3/9/b2N1a2b/2R6/9/1r7/1C7/9/7r1/5K3 w";
    let out = Folder::with(&[]).ok(&format!("solve '{hard}' --nodes 1 --format jsonl"));
    assert_eq!(fields(&out, "status mate"), ["not-found null"]);
}

#[test]
fn a_solution_is_checked_for_flaws_shorter_mates_and_duals() {
    let verify =
        |position: &str, moves: &str| solve(&format!("{position} moves {moves}"), "--verify", "sound shorter remark");
    let line = solve(&format!("{TWO_MATES} bm g8g9;"), "", "pv").replace(['[', ']', '"'], "").replace(',', " ");
    assert!(verify(TWO_MATES, &line).starts_with("true false the solution is sound; also mating: 1.g6f8"));
    assert!(verify(LADDER, "b1b8 e8e9").starts_with("false false the solution does not end in mate"));
    let slow = verify("4k4/1R7/9/8p/9/9/9/9/R8/3K5 w", "a1a2 i6i5 a2a9");
    assert!(slow.starts_with("true true the solution is sound; 1.a1a9 mates in 1"), "{slow}");
    // Black need not leave the chariot where it is.
    let helped = verify("4k4/1R7/9/8p/9/9/9/7r1/R8/3K5 w", "a1a0 i6i5 a0a9");
    assert!(helped.starts_with("false true after 1.a1a0 1...") && helped.contains("there is no mate in 1"), "{helped}");
}

#[test]
fn puzzles_that_are_found_pass_the_check_in_every_form() {
    let folder = Folder::with(&[("a.pgn", BLUNDER), ("b.pgn", BLUNDER)]);
    let rows = folder.ok("puzzles a.pgn b.pgn --nodes 40000");
    assert!(fields(&rows, "file ply solution mate").contains(&r#"a.pgn 16 ["f8f9"] 1"#.to_owned()), "{rows}");
    assert!(!rows.contains("b.pgn"));
    for name in ["p.jsonl", "p.pgn", "p.ubb"] {
        folder.ok(&format!("puzzles a.pgn --nodes 40000 -o {name}"));
        let checked =
            fields(&folder.ok(&format!("solve {name} --verify --nodes 40000 --format jsonl")), "mate sound shorter");
        assert_eq!((checked.len(), checked.last().unwrap().as_str()), (rows.lines().count(), "1 true false"), "{name}");
    }
    let sheet = folder.ok("puzzles a.pgn --nodes 40000 --format html --language zh");
    let (diagrams, answers) = sheet.split_once("<section>").unwrap();
    assert!(answers.contains("车四进一") && !diagrams.contains("车四进一") && diagrams.contains("红先，1 步杀"));
    assert_eq!(folder.ok("puzzles h2e2 h9g7 --nodes 40000"), "");
}
