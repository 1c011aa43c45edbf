//! `hanxin checkers`, as a user runs it.
#![cfg(feature = "cli")]

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/checkers/v1.checkers");
const SAVED: &str = include_str!("fixtures/checkers/v1.checkers");
const START: &str = "B/BB/BBB/BBBB/13/12/11/10/9/10/11/12/13/RRRR/RRR/RR/R";

/// The exit status, the output and the errors.
fn run(arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_hanxin"));
    let output = command.arg("checkers").args(arguments).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn perft_ends_with_the_total() {
    for (depth, players, total) in [("0", "2", "1"), ("3", "2", "4760"), ("3", "3", "2744"), ("3", "6", "2828")] {
        assert_eq!(run(&["perft", depth, "--players", players], "").1.lines().last(), Some(total));
    }
    let (status, _, errors) = run(&["perft", "1", "--players", "5"], "");
    assert!(status == 2 && errors.contains("2, 3, 4 or 6 players"), "{errors}");
}

#[test]
fn validate_gives_each_move_its_hops_or_its_reason_and_draws_the_end() {
    let verdicts = [
        ("N1-M5", "legal\tstep n1-m5"),
        ("c1-e7", "legal\thop c1-e7"),
        ("p1-p1", "illegal\ta move may not end where it began"),
        ("p1-n1-p1", "illegal\ta move may not end where it began"),
        ("i5-i6", "illegal\tthere is no marble on i5"),
        ("d1-e5", "illegal\tthe marble on d1 is blue, and it is red's turn"),
        ("n2-n3", "illegal\tn3 is occupied"),
        ("n2-i5", "illegal\tno step or chain of hops leads from n2 to i5"),
        ("p1-n1-m6", "illegal\tn1 to m6 is a step, which cannot be part of a chain"),
        ("p1-n1-l6", "illegal\tthere is no marble on m6 to hop over"),
        ("p1-n1-l5", "illegal\tn1 to l5 is not a hop, which goes two holes along a line"),
        ("pass", "illegal\tred has a move, and so may not pass"),
        ("n5-m5", "illegal\t'n5' is not a hole: row n has holes 1 to 4"),
        ("马-m5", "illegal\t'马' is not a hole: the rows are a to q"),
        ("p1-l4", "legal\thops p1-n1-l4"),
    ];
    let line = format!("startpos moves {}", verdicts.map(|(mv, _)| mv).join(" "));
    let (status, output, errors) = run(&["validate", &line], "");
    for ((mv, verdict), found) in verdicts.iter().zip(output.lines()) {
        assert_eq!(found.splitn(3, '\t').last(), Some(&*format!("{mv}\t{verdict}")));
    }
    assert!(
        output.contains("\nl   . . . R . . . . . . . .\n") && output.ends_with("/1R/R B\nblue to move\n"),
        "{output}"
    );
    assert_eq!((status, errors.lines().count()), (1, 12));
}

#[test]
fn a_bad_line_is_named_and_costs_only_itself() {
    let faults = [
        ("startpos 5".to_owned(), "2, 3, 4 or 6 players"),
        ("startpos n1-m5".to_owned(), "expected 'moves' before 'n1-m5'"),
        ("startpos moves n1-i5".to_owned(), "turn 1: 'n1-i5' is not legal here"),
        (format!("1/{START} R"), "17 rows, not 18"),
        (START.replace("/9/", "/99999999999999999999999/") + " R", "does not fit row i"),
        (START.replace("/9/", "/8R/") + " R", "red must have 10 marbles, not 11"),
        (START.replace('B', "G") + " R", "opposite corners"),
        (START.to_owned(), "the colour to move"),
        (format!("{START} G"), "green has no marbles"),
        (format!("{START} R B"), "blue cannot have finished"),
        ("R/RR/RRR/RRRR/BBBBBBBBBB3/12/11/10/9/10/11/12/13/4/3/2/1 B".to_owned(), "the game is over"),
        (format!("startpos moves {}", "pass ".repeat(20_001)), "limit of 20000 turns"),
        ("x".repeat(3 << 20), "limit of 1 MiB"),
    ];
    let input: String = faults.iter().map(|(line, _)| format!("{line}\n")).collect();
    let (status, output, errors) = run(&["best", "-", "--level", "1"], &format!("{input}\n# a comment\n{START} B"));
    assert_eq!((status, errors.lines().count()), (1, faults.len()), "{errors}");
    for ((number, (_, cause)), error) in (1..).zip(&faults).zip(errors.lines()) {
        assert!(error.contains(&format!("<stdin>:{number}: ")) && error.contains(cause), "{error}");
    }
    let mv = output.strip_prefix(&"none\n".repeat(faults.len())).unwrap();
    assert_eq!(run(&["validate"], &format!("{START} B moves {mv}")).0, 0);
}

#[test]
fn a_game_file_of_version_1_opens_and_a_damaged_one_is_refused() {
    let (status, output, _) = run(&["validate", FILE], "");
    assert!(status == 0 && output.ends_with("yellow to move\n"), "{output}");
    assert_eq!(run(&["validate"], &format!("\u{feff}{}", SAVED.replace('\n', "\r\n"))).1, output);
    assert!(run(&["best", FILE, "--players", "2"], "").2.contains("v1.checkers:5: the position has 3 players, not 2"));
    for (damaged, cause) in [
        (SAVED.replace("checkers 1", "checkers 2"), ":1: the file is damaged, or from a later version"),
        (SAVED.replace("level2", "level9"), ":4: the levels are 1 to 3"),
        (SAVED.replace("p1-n1", "p1-n2"), ":7: turn 4"),
        (SAVED.replace("p1-n1\nend\n", ""), ":6: the file is cut short"),
    ] {
        let (status, _, errors) = run(&["best", "-"], &damaged);
        assert!(status == 1 && errors.contains(cause), "{errors}");
    }
}

#[test]
fn the_top_level_takes_a_win_and_validate_ranks_the_players() {
    let line = "B/RR/RRR/RRR1/7R5/12/11/10/R8/10/11/12/13/BBBB/BBB/BB/1 R";
    assert_eq!(run(&["best", line], "").1, "e8-d4\n");
    let output = run(&["validate", line, "moves", "e8-d4"], "").1;
    assert!(output.ends_with("game over\n1. red, finished\n2. blue, distance left 16\n"), "{output}");
}

#[test]
fn a_match_counts_the_places() {
    let output = run(&["match", "2", "greedy", "--games", "4", "--movetime", "600000"], "").1;
    let expected =
        "level 2      4      0\ngreedy       0      4\n4 games, 4 with a finisher, 4 played to the last place\n";
    assert!(output.ends_with(expected), "{output}");
}
