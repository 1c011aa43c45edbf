//! Each engine gets limits that it obeys, and its scores mean what it means by them.

use libtest_mimic::Trial;

use crate::support::{QUICK, Venue, fault_counts, mock, score};

const SHORT: &str = "--games 1 --move-limit 10 --ready-timeout 300 --time-margin 300000";

pub fn all() -> Vec<Trial> {
    trials![
        a_move_time_is_sent_in_the_way_that_the_engine_obeys,
        limits_that_ucci_cannot_combine_are_refused,
        an_engine_of_the_league_plays,
        only_exact_scores_are_recorded_and_mates_as_mates,
        each_engine_has_its_own_scale,
    ]
}

fn last_go(venue: &Venue) -> String {
    venue.read("log").lines().rfind(|line| line.starts_with("go ")).unwrap().to_owned()
}

fn a_move_time_is_sent_in_the_way_that_the_engine_obeys() {
    for (traits, go, has_warning) in [
        ("uses-clock", "go time 30000 increment 0", false),
        ("seconds", "go time 30 increment 0", false),
        ("uses-clock ignores-stop knows-movetime", "go movetime 30", false),
        ("uses-clock ignores-stop", "go time 30 movestogo 1", true),
        ("uses-clock league", "go time 30 increment 30", true),
        ("seconds,combine=true", "go movetime 30", false),
    ] {
        let venue = Venue::new();
        let ended =
            venue.run(&[mock(&format!("log=log speaks=ucci {traits}")), mock("")], &format!("{SHORT} --movetime 30"));
        let seen = (ended.status, last_go(&venue), ended.stderr.contains("may use less"));
        assert_eq!(seen, (Some(0), go.to_owned(), has_warning), "{traits}");
        assert!(ended.stdout.contains("(move limit"), "{}", ended.stdout);
    }
}

fn limits_that_ucci_cannot_combine_are_refused() {
    let venue = Venue::new();
    let play = |more: &str| venue.run(&[mock(&format!("log=log speaks=ucci,{more}")), mock("")], SHORT);
    for limits in ["tc=60,depth=2", "nodes=5,depth=2"] {
        play(limits).assert_refused(1, "UCCI's go takes one kind of limit");
    }
    for (limits, go) in
        [("nodes=5,depth=2,combine=true", "go depth 2 nodes 5"), ("movetime=9000,depth=2", "go depth 2")]
    {
        assert_eq!((play(limits).status, last_go(&venue)), (Some(0), go.to_owned()));
    }
    play("tc=40/60+1");
    assert!(last_go(&venue).contains(" movestogo ") && !last_go(&venue).contains(" increment "));
}

fn an_engine_of_the_league_plays() {
    for league in ["league", "league=strict"] {
        let venue = Venue::new();
        let engines = [mock(&format!("log=log speaks=ucci from-one {league}")), mock("")];
        let report = venue.report(&engines, "--games 2 --move-limit 14 --ready-timeout 300 --tc 40/600");
        assert_eq!((fault_counts(&report), score(&report["engines"][0])), (vec![0, 0], [0, 2, 0]));
        let log = venue.read("log");
        assert!(log.matches("isready").count() == 1 && !log.contains("depth") && !log.contains("movestogo"), "{log}");
    }
}

fn only_exact_scores_are_recorded_and_mates_as_mates() {
    for (traits, recorded) in [
        ("info=depth_8_score_cp_900_lowerbound", "+0.12/7 "),
        ("speaks=ucci info=depth_0_score_2117", "+0.12/7 "),
        ("speaks=ucci info=depth_8_score_29997", "+M2/8 "),
        ("speaks=ucci info=depth_8_score_-9996", "-M2/8 "),
        ("score=-15998", "-M1/7 "),
        ("score=9996", "+99.96/7 "),
        ("score=4999,mate=5000", "+M1/7 "),
    ] {
        let venue = Venue::new();
        venue.report(&[mock(traits), mock("")], &format!("{QUICK} --games 1"));
        let record = venue.records().remove(0);
        assert!(record.comment(record.main_line().nth(8).unwrap()).starts_with(recorded), "{traits}");
    }
}

fn each_engine_has_its_own_scale() {
    for (scale, termination) in [("", "normal"), (",scale=2.5", "adjudication")] {
        let venue = Venue::new();
        let engines = [mock(&format!("score=240{scale}")), mock("score=-600")];
        venue.report(&engines, &format!("{QUICK} --games 1 --adjudicate-win 600,1"));
        assert_eq!(venue.tags("Termination"), [termination]);
        assert!(venue.read("games.pgn").contains("{+2.40/7 "));
    }
}
