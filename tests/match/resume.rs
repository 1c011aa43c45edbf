//! A match carries on from its files, with no game lost or played twice.

use libtest_mimic::Trial;

use crate::support::{QUICK, Venue, mock, score, wait_until};

/// Games 1 and 3 of a match between A and B, who resigns, as version 1 wrote them.
const STATE: &str = include_str!("../fixtures/match/v1.pgn.state");
const PGN: &str = include_str!("../fixtures/match/v1.pgn");

pub fn all() -> Vec<Trial> {
    trials![
        a_killed_match_resumes,
        version_1_resumes_wherever_it_was_cut,
        a_finished_match_can_grow_or_be_followed,
        what_cannot_resume_is_refused_and_left_alone,
        a_program_may_move_but_not_change,
        games_follow_a_file_whose_last_line_is_open,
        #[cfg(unix)]
        the_state_is_found_through_a_link,
    ]
}

fn engines() -> [String; 2] {
    [mock(",name=A"), mock("says=resign stall-in-game=3,name=B")]
}

fn flags(more: &str) -> String {
    format!("{QUICK} --openings openings {more}")
}

fn venue_with(pgn: &str, state: &str) -> Venue {
    let venue = Venue::new();
    venue.write("openings", "startpos moves h2e2\nstartpos moves c3c4\nstartpos moves g0e2\n");
    venue.write("games.pgn", pgn);
    venue.write("games.pgn.state", state);
    venue
}

fn a_killed_match_resumes() {
    let venue = venue_with("", "");
    venue.write("stall", "");
    let mut runner = venue.start(&engines(), &flags("--games 6 --pgn games.pgn"));
    wait_until(|| venue.path("stalled").exists() && venue.read("games.pgn").matches("[Round").count() == 2);
    venue.run(&engines(), &flags("--pgn games.pgn --resume")).assert_refused(1, "another run is writing");
    runner.kill().unwrap();
    runner.wait().unwrap();
    let before = venue.read("games.pgn");
    std::fs::remove_file(venue.path("stall")).unwrap();

    let report = venue.report(&engines(), &flags("--games 6 --resume --jobs 2"));
    assert_eq!(score(&report["engines"][0]), [6, 0, 0]);
    assert!(venue.read("games.pgn").starts_with(&before));
    let mut rounds = venue.tags("Round");
    rounds.sort();
    assert_eq!(rounds, ["1", "2", "3", "4", "5", "6"]);
}

fn version_1_resumes_wherever_it_was_cut() {
    let last_game = PGN.rfind("[Game").unwrap();
    for (pgn, state, rounds) in [
        (PGN, STATE, ["1", "3", "2", "4"]),
        (&PGN[..PGN.len() - 30], STATE, ["1", "3", "2", "4"]),
        (&PGN[..last_game], STATE, ["1", "3", "2", "4"]),
        (&PGN[..last_game], &STATE[..STATE.len() - 30], ["1", "2", "3", "4"]),
        ("", &STATE[..30], ["1", "2", "3", "4"]),
    ] {
        let venue = venue_with(pgn, state);
        // The second run finds nothing left to play, and a state that it can read.
        for _ in 0..2 {
            let report = venue.report(&engines(), &flags("--games 4 --resume"));
            assert_eq!(report["engines"][0]["pentanomial"][4], 2);
            assert_eq!(venue.tags("Round"), rounds);
        }
    }
}

fn a_finished_match_can_grow_or_be_followed() {
    let venue = venue_with("", "");
    let games = ["--games 2", "--games 3 --resume", "--games 1", "--games 2 --resume"]
        .map(|more| venue.report(&engines(), &flags(more))["games"].as_u64().unwrap());
    assert_eq!(games, [2, 3, 1, 2]);
    assert_eq!(venue.tags("Round"), ["1", "2", "3", "1", "2"]);
}

fn what_cannot_resume_is_refused_and_left_alone() {
    let repeated = format!("{STATE}{}\n", STATE.lines().last().unwrap());
    for (pgn, state, more, cause) in [
        (PGN, STATE, "", "games.pgn.state holds an unfinished match"),
        (PGN, STATE, "--resume --rules computer", "--rules was 'asian', and is now 'computer'"),
        (PGN, STATE, "--resume --nodes 5", "engine 1 was 'name=A,depth=2', and is now 'name=A,nodes=5,depth=2'"),
        (PGN, &STATE.replacen("resigns", "resents", 1), "--resume", "games.pgn.state: line 3 is damaged"),
        (PGN, &repeated, "--resume", "game 3 is there twice"),
        (PGN, "my notes", "", "games.pgn.state: it is not the state of a match"),
        (PGN, "", "--resume", "games.pgn.state is missing or empty"),
        (&PGN[9..], STATE, "--resume", "games.pgn has been changed"),
    ] {
        let venue = venue_with(pgn, state);
        venue.run(&engines(), &flags(&format!("--pgn games.pgn {more}"))).assert_refused(1, cause);
        assert_eq!([venue.read("games.pgn"), venue.read("games.pgn.state")], [pgn, state]);
    }
}

#[cfg(unix)]
fn the_state_is_found_through_a_link() {
    let venue = venue_with(PGN, STATE);
    std::os::unix::fs::symlink("games.pgn", venue.path("link")).unwrap();
    venue.run(&engines(), &flags("--games 3 --pgn link --resume"));
    assert_eq!(venue.tags("Round"), ["1", "3", "2"]);
}

fn a_program_may_move_but_not_change() {
    let venue = venue_with("", "");
    let play = |engine: &str, more: &str| {
        venue.run(&[mock(engine), mock("")], &flags(&format!("--pgn games.pgn --resume {more}")))
    };
    for file in ["a.py", "moved.py", "net"] {
        venue.write(file, "one");
    }
    assert_eq!(play("a.py,option.EvalFile=net", "--games 1").status, Some(0));
    assert_eq!(play("moved.py,option.EvalFile=net", "--games 2").status, Some(0));
    let refusal = "the program of engine 1 was 'Mock with checksum ";
    play("a.py says=resign,option.EvalFile=net", "").assert_refused(1, refusal);
    for file in ["a.py", "net"] {
        venue.write(file, "two");
        play("a.py,option.EvalFile=net", "").assert_refused(1, refusal);
        venue.write(file, "one");
    }
    let old = venue_with(PGN, STATE).run(&engines(), &flags("--games 3 --pgn games.pgn --resume"));
    old.assert_refused(0, "warning: the match has no record of its programs");
}

fn games_follow_a_file_whose_last_line_is_open() {
    let venue = venue_with("\u{feff}[Round \"mine\"]\n1. h2e2 ; a remark", "");
    venue.report(&engines(), &flags("--games 1"));
    assert_eq!(venue.tags("Round"), ["mine", "1"]);
}
