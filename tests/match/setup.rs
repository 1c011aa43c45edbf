//! What happens before the first game: dialects are detected, and mistakes reported.

use libtest_mimic::Trial;

use crate::support::{QUICK, Venue, mock};

pub fn all() -> Vec<Trial> {
    trials![
        dialects_are_detected,
        options_and_the_directory_reach_the_engine,
        a_wrong_engine_is_reported_before_any_game,
        wrong_usage_is_refused,
        engines_are_told_of_rules_other_than_the_usual,
        a_bad_opening_costs_only_itself,
        openings_take_an_encoding_and_their_flaws_are_reported,
    ]
}

fn dialects_are_detected() {
    let engines = [mock("speaks=ucci from-one he seconds,name=A"), mock("from-one,name=B"), mock("speaks=ucci,name=C")];
    let output = Venue::new().run(&engines, &format!("{QUICK} --games 2")).stdout;
    let expected = "A: proto=ucci,ranks=1-10,letters=he,time-unit=s,depth=2\n\
                    B: proto=uci,ranks=1-10,letters=nb,time-unit=ms,depth=2\n\
                    C: proto=ucci,ranks=0-9,letters=nb,time-unit=ms,depth=2\n";
    assert!(output.starts_with(expected), "{output}");
    assert_eq!(output.matches("(move limit").count(), 6, "{output}");
}

fn options_and_the_directory_reach_the_engine() {
    let venue = Venue::new();
    std::fs::create_dir(venue.path("home")).unwrap();
    let engines = [mock("log=log,dir=home,option.skill_level=3"), mock("log=log speaks=ucci,name=B,option.book=a,,b")];
    let ended = venue.run(&engines, &format!("{QUICK} --games 1"));
    assert!(venue.read("home/log").contains("setoption name Skill Level value 3\n"));
    assert!(venue.read("log").contains("setoption usemillisec true\nsetoption book a,b\n"));
    assert_eq!(ended.stderr, "hanxin: warning: B lists no option 'book', and may ignore it\n");
}

fn a_wrong_engine_is_reported_before_any_game() {
    for (engine, timeout, cause) in [
        ("cmd=./missing".into(), 300.0, "./missing cannot be started: "),
        (mock(",dir=nowhere"), 300.0, "nowhere is not a directory"),
        (mock("speaks=ucci,proto=uci"), 300.0, "with proto=uci it ended with exit"),
        (mock("mute"), 0.1, "with proto=uci it sent no uciok in 0.1 s; with proto=ucci it sent no ucciok"),
        (mock("chess"), 300.0, "played e2e4 in a test position"),
        (mock("from-one,ranks=0-9"), 300.0, "played b2d3 in a test position"),
    ] {
        let venue = Venue::new();
        venue.run(&[engine, mock("")], &format!("--ready-timeout {timeout} --pgn games.pgn")).assert_refused(1, cause);
        assert!(!venue.path("games.pgn").exists());
    }
}

fn wrong_usage_is_refused() {
    for (engines, flags, cause) in [
        (1, "", "at least two engines"),
        (3, "--sprt 0,5", "exactly two engines"),
        (2, "--resume", "--pgn"),
        (2, "--tc 1:00", "looks like 10+0.1"),
        (2, "--games 0", "above 0"),
        (2, "--adjudicate-win 600", "CP,MOVES"),
    ] {
        Venue::new().run(&vec![mock(""); engines], flags).assert_refused(2, cause);
    }
}

fn a_bad_opening_costs_only_itself() {
    let (venue, engines) = (Venue::new(), [mock(""), mock("")]);
    let flags = format!("{QUICK} --games 2 --openings list --pgn games.pgn");
    let bad = "startpos moves a0a5\n3k5/9/9/9/9/9/9/9/9/4K4 w\n";
    venue.write("list", bad);
    venue.run(&engines, &flags).assert_refused(1, "list: there is no opening to play");
    venue.write("list", format!("{bad}startpos moves c3c4\n"));
    let ended = venue.run(&engines, &flags);
    ended.assert_refused(1, "list:1: ");
    ended.assert_refused(1, "list:2: the game is over already");
    assert_eq!(venue.tags("Round"), ["1", "2"]);
}

fn openings_take_an_encoding_and_their_flaws_are_reported() {
    let (venue, engines) = (Venue::new(), [mock(""), mock("")]);
    let flags = format!("{QUICK} --games 2 --openings list");
    venue.write("list", encoding_rs::GBK.encode("[Event \"a\"]\n\n1. 炮二平五 (1. 车一进五) *\n").0);
    venue.run(&engines, &format!("{flags} --encoding big5")).assert_refused(1, "there is no opening to play");
    venue.run(&engines, &format!("{flags} --encoding gbk --pgn games.pgn")).assert_refused(1, "list:3: 车一进五");
    assert_eq!(venue.tags("Round"), ["1", "2"]);
}

fn engines_are_told_of_rules_other_than_the_usual() {
    let venue = Venue::new();
    venue.run(&[mock("log=log"), mock("")], &format!("{QUICK} --games 1"));
    assert!(!venue.read("log").contains("Repetition Rule"));
    venue.run(&[mock("log=log"), mock("")], &format!("{QUICK} --games 1 --rules mainland"));
    assert!(venue.read("log").contains("setoption name Repetition Rule value ChineseRule\n"));
}
