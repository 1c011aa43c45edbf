//! `hanxin book`.
#![cfg(feature = "cli")]

use assert_cmd::Command;

fn book(arguments: &[&str], input: &str) -> (i32, String, String) {
    let run =
        Command::new(env!("CARGO_BIN_EXE_hanxin")).arg("book").args(arguments).write_stdin(input).output().unwrap();
    (run.status.code().unwrap(), String::from_utf8(run.stdout).unwrap(), String::from_utf8(run.stderr).unwrap())
}

fn moves(text: &str) -> Vec<&str> {
    text.lines().skip_while(|line| *line != "startpos").skip(1).collect()
}

const GAMES: &str = "1-0\th2e2 h9g7 h0g2\n1/2-1/2\th2e2 h9g7 g3g4\n0-1\tb2e2 b9c7 b0c2\n1-0\tc3c4 g6g5\n";

#[test]
fn games_merge_with_their_mirror_images_within_the_limits() {
    let (status, text, _) = book(&["build", "-", "--min-games", "2"], GAMES);
    assert_eq!((status, moves(&text)), (0, vec!["h2e2 3 1 1 1", " h9g7 3 1 1 1", "  h0g2 2 1 0 1"]));
    assert_eq!(moves(&book(&["build", "-", "--depth", "1"], GAMES).1), ["h2e2 3 1 1 1", "c3c4 1 1 0 0"]);
}

#[test]
fn a_bad_game_costs_only_itself() {
    let (status, text, errors) = book(&["build", "-", "--depth", "1"], &format!("{GAMES}1-0\th2e2 h2e2\n"));
    assert!(status == 1 && moves(&text).len() == 2 && errors.contains(":5: "), "{errors}");
    assert!(
        book(&["build", "-", "--min-games", "9"], GAMES).2.contains("no move was played in 9 or more of the 4 games")
    );
}

#[test]
fn a_refuted_move_is_dropped_or_kept_only_for_its_answer() {
    // Red leaves a chariot to be taken, where it could have taken Black's.
    let games = "3ak4/4a4/9/r8/9/9/9/R8/9/3K5 w moves d0d1 a6a2\n3ak4/4a4/9/r8/9/9/9/R8/9/3K5 w moves a2a3\n\
                 3ak4/4a4/9/r8/9/9/9/R8/9/3K5 w moves a2a6\n";
    let text = book(&["build", "-", "--check", "3000", "--margin", "150"], games).1;
    assert_eq!(text.lines().skip(3).collect::<Vec<_>>(), ["a2a6 1 0 1 0", "d0d1 0 0 1 0", " a6a2 1 0 1 0"]);
}

#[test]
fn a_book_of_format_1_is_shown_in_the_chosen_notation() {
    let show = |more: &[&str]| book(&[&["show", "--book", "tests/fixtures/formats/v1.book"], more].concat(), "").1;
    let table = show(&["--notation", "chinese"]);
    assert_eq!(table.lines().nth(1), Some("帅五进一  100.0%       6       1       2       3   33.3%"));
    assert!(show(&["5k3/9/9/4P4/9/9/9/9/9/4K4", "w"]).contains("e6f6"));
    assert_eq!(show(&["startpos", "moves", "h2e2"]), "the position is not in the book\n");
}
