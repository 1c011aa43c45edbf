//! An engine at fault loses that game, with the cause recorded, and is started again.

use libtest_mimic::Trial;

use crate::support::{QUICK, Venue, fault_counts, mock, score};

pub fn all() -> Vec<Trial> {
    let faults = [
        ("crash", "crash", "3, saying: out of cheese"),
        ("give-up", "crash", "1, saying: ERROR: no network The engine will end now."),
        ("flood", "flood", "red wrote over 16 MiB in reply to one command"),
        ("endless-line", "flood", "red wrote a line of over 1 MiB"),
        ("close-output", "closed_pipe", "red closed its output"),
        ("close-input", "closed_pipe", "red closed its input"),
        ("illegal", "illegal_move", "red played e4e8, which is illegal"),
        ("garbage", "illegal_move", "red played '\u{fffd}}', which is no move"),
    ];
    let mut trials = trials![
        a_hang_loses_under_every_limit,
        giving_no_move_loses,
        an_engine_that_dies_between_games_loses_nothing,
        a_flood_of_standard_error_is_no_fault,
    ];
    trials.extend(faults.map(|(fault, kind, reason)| {
        crate::trial(&format!("one_game_is_lost_by_{}", fault.replace('-', "_")), move || {
            loses_once(fault, kind, reason)
        })
    }));
    trials
}

fn loses_once(fault: &str, kind: &str, reason: &str) {
    let venue = Venue::new();
    let report = venue.report(&[mock(&format!("fault={fault} once")), mock("")], &format!("{QUICK} --games 3"));
    assert_eq!(fault_counts(&report), [1, 0]);
    assert_eq!(report["engines"][0]["faults"][kind], 1);
    assert_eq!(score(&report["engines"][0]), [0, 2, 1]);
    assert!(venue.tags("Reason")[0].contains(reason), "{:?}", venue.tags("Reason"));
}

fn a_hang_loses_under_every_limit() {
    for (limit, kind, termination) in [
        ("depth=2", "hang", "abandoned"),
        ("nodes=9", "hang", "abandoned"),
        ("tc=0.05", "time", "time forfeit"),
        ("movetime=20", "time", "time forfeit"),
    ] {
        let venue = Venue::new();
        let engines = [mock(&format!("fault=hang,{limit}")), mock(",tc=600")];
        let report = venue.report(&engines, "--games 2 --move-timeout 0.1 --ready-timeout 300");
        assert_eq!(report["engines"][0]["faults"][kind], 2, "{limit}");
        assert_eq!(score(&report["engines"][1]), [2, 0, 0]);
        assert_eq!(venue.tags("Termination"), [termination; 2]);
    }
}

fn giving_no_move_loses() {
    let venue = Venue::new();
    let report = venue.report(&[mock(""), mock("fault=no-move")], &format!("{QUICK} --games 1"));
    assert_eq!(fault_counts(&report), [0, 1]);
    assert_eq!(venue.tags("Reason"), ["black gave no move, though it has one"]);
}

fn an_engine_that_dies_between_games_loses_nothing() {
    let report = Venue::new().report(&[mock("games=1"), mock("")], &format!("{QUICK} --games 3"));
    assert_eq!(score(&report["engines"][0]), [0, 3, 0]);
    // One that can never start a game forfeits each.
    let report = Venue::new().report(&[mock("games=0"), mock("")], &format!("{QUICK} --games 2"));
    assert_eq!(fault_counts(&report), [2, 0]);
}

fn a_flood_of_standard_error_is_no_fault() {
    let report = Venue::new().report(&[mock("fault=chatter"), mock("")], &format!("{QUICK} --games 1"));
    assert_eq!(score(&report["engines"][0]), [0, 1, 0]);
}
