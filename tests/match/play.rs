//! Games and tournaments that go as they should.

use libtest_mimic::Trial;
use serde_json::json;

use crate::support::{QUICK, Venue, fault_counts, mock, score};

const MATE_IN_ONE: &str = "3k5/9/9/9/9/9/9/9/R8/4K4 w - - 0 1";

pub fn all() -> Vec<Trial> {
    trials![
        each_opening_is_played_with_both_colours,
        a_round_robin_and_a_gauntlet_are_tabulated,
        resignation_and_draw_offers_are_honoured,
        scores_adjudicate,
        with_no_file_the_book_gives_each_pair_its_opening,
        pondering_hits_and_misses,
        each_engine_has_its_own_clock,
        an_engine_that_ignores_movetime_is_stopped,
        an_engine_that_thinks_the_game_over_plays_on,
        sprt_stops_when_decided,
    ]
}

fn each_opening_is_played_with_both_colours() {
    let venue = Venue::new();
    venue.write("openings", format!("{MATE_IN_ONE}\nstartpos moves h2e2\n"));
    let report = venue.report(&[mock(",name=\"甲\""), mock("")], &format!("{QUICK} --games 4 --openings openings"));
    assert_eq!(venue.tags("Red"), ["\"甲\"", "Mock", "\"甲\"", "Mock"]);
    assert_eq!(report["engines"][0]["pentanomial"], json!([0, 0, 2, 0, 0]));
    let records = venue.records();
    for record in &records {
        let verdict = record.game().verdict(hanxin::Rules::default().with_move_limit(Some(14))).unwrap();
        assert_eq!(record.result(), Some(verdict.outcome));
        assert_eq!(record.tag("Reason").unwrap(), verdict.reason.to_string());
    }
    assert_eq!(records[1].start().to_string(), MATE_IN_ONE);
    let comments: Vec<&str> = records[3].main_line().map(|node| records[3].comment(node)).collect();
    assert_eq!(comments[0], "book");
    assert!(comments[1..].iter().all(|text| text.starts_with("+0.12/7 ") && text.ends_with('s')), "{comments:?}");
}

fn a_round_robin_and_a_gauntlet_are_tabulated() {
    let engines = [mock("says=resign,name=C"), mock(",name=甲"), mock(",name=B")];
    let table = Venue::new().run(&engines, &format!("{QUICK} --games 2 --jobs 3")).stdout;
    let expected = "\
#  Engine  Games  Points  Wins  Draws  Losses  Elo [95%]             Faults
1  甲      4      3       2     2      0       +190.8 [-67.9, +inf]  none
2  B       4      3       2     2      0       +190.8 [-67.9, +inf]  none
3  C       4      0       0     0      4       -inf                  none

#  Engine  1         2         3
1  甲      .         +0 =2 -0  +2 =0 -0
2  B       +0 =2 -0  .         +2 =0 -0
3  C       +0 =0 -2  +0 =0 -2  .
";
    assert!(table.ends_with(expected), "{table}");

    let report = Venue::new().report(&engines, &format!("{QUICK} --games 2 --gauntlet"));
    let results = json!({"games": 2, "points": 2.0, "wins": 2, "draws": 0, "losses": 0, "pentanomial": [0, 0, 0, 0, 1],
        "elo": null, "elo_low": null, "elo_high": null, "name": "C"});
    assert_eq!((&report["games"], &report["engines"][2]["opponents"]), (&json!(4), &json!([results])));
}

fn resignation_and_draw_offers_are_honoured() {
    for (red, black, reason) in [
        ("", "says=resign", "black resigns"),
        ("says=draw", "says=draw if-offered", "black accepts a draw offer"),
        ("says=draw", "", "move limit: 14 plies without a capture"),
    ] {
        let venue = Venue::new();
        venue.report(&[red, black].map(|traits| mock(&format!("speaks=ucci {traits}"))), &format!("{QUICK} --games 1"));
        assert_eq!(venue.tags("Reason"), [reason]);
    }
}

fn with_no_file_the_book_gives_each_pair_its_opening() {
    let venue = Venue::new();
    venue.report(&[mock(""), mock("")], &format!("{QUICK} --games 4 --seed 1"));
    let games: Vec<String> = venue.records().iter().map(|record| record.game().to_string()).collect();
    assert!(games[0] == games[1] && games[2] == games[3] && games[0] != games[2], "{games:?}");
    assert!(venue.read("games.pgn").matches("{book}").count() >= 4 * 6);
}

fn scores_adjudicate() {
    let flags = format!("{QUICK} --games 2 --adjudicate-win 600,2 --adjudicate-draw 15,1");
    for (scores, expected, plies) in [([-700, 600], [0, 0, 2], 4), ([15, 0], [0, 2, 0], 2)] {
        let venue = Venue::new();
        venue.write("openings", "startpos");
        let report =
            venue.report(&scores.map(|cp| mock(&format!("score={cp}"))), &format!("{flags} --openings openings"));
        assert_eq!(score(&report["engines"][0]), expected);
        assert_eq!(venue.tags("Termination"), ["adjudication"; 2]);
        assert_eq!(venue.records()[0].moves().count(), plies);
    }
}

fn pondering_hits_and_misses() {
    let (pondered, plain) = (Venue::new(), Venue::new());
    let engines = [mock("log=right"), mock("log=wrong guesses-wrong")];
    let report = pondered.report(&engines, &format!("{QUICK} --games 2 --ponder"));
    plain.report(&engines, &format!("{QUICK} --games 2"));
    assert_eq!(fault_counts(&report), [0, 0]);
    let games = |venue: &Venue| venue.records().iter().map(|record| record.game().to_string()).collect::<Vec<_>>();
    assert_eq!(games(&pondered), games(&plain));
    let (right, wrong) = (pondered.read("right"), pondered.read("wrong"));
    assert!(right.contains("setoption name Ponder value true") && right.contains("go ponder depth 2\nponderhit\n"));
    assert!(wrong.contains("go ponder depth 2\nstop\n") && !wrong.contains("ponderhit"));
    assert!(!plain.read("right").contains("go ponder"));
}

fn each_engine_has_its_own_clock() {
    let venue = Venue::new();
    let engines = [mock("log=red,tc=900+100"), mock("log=black speaks=ucci seconds,tc=2/600")];
    venue.report(&engines, &format!("{QUICK} --games 1"));
    let searches = |log: &str| -> Vec<Vec<u64>> {
        let numbers = |line: &str| line.split(' ').filter_map(|word| word.parse().ok()).collect();
        venue.read(log).lines().filter(|line| line.starts_with("go") && line.contains("time")).map(numbers).collect()
    };
    let (red, black) = (searches("red"), searches("black"));
    assert_eq!(red[0], [900_000, 600_000, 100_000, 0]);
    assert!((900_001..1_000_000).contains(&red[1][0]), "{red:?}");
    assert_eq!((black[0][0], black[0][1], black[1][1], black[2][1]), (600, 2, 1, 2));
    assert!(black[1][0] < 600 && black[2][0] > 600, "{black:?}");
    assert!(venue.read("black").contains("setoption newgame\n"));
}

fn an_engine_that_ignores_movetime_is_stopped() {
    let engines = [mock("speaks=ucci awaits-stop,movetime=1"), mock(",movetime=1")];
    let report = Venue::new().report(&engines, &format!("{QUICK} --games 2 --time-margin 300000"));
    assert_eq!(score(&report["engines"][0]), [0, 2, 0]);
}

fn an_engine_that_thinks_the_game_over_plays_on() {
    let report = Venue::new().report(&[mock("speaks=ucci hates-history"), mock("")], &format!("{QUICK} --games 2"));
    assert_eq!(score(&report["engines"][0]), [0, 2, 0]);
}

/// Each won pair adds ln(s1 / s0) = 0.336 for scores of 0.64 and 0.457, so the ninth passes the bound of 2.944.
fn sprt_stops_when_decided() {
    let (sound, resigner, flags) = (mock(""), mock("says=resign"), format!("{QUICK} --sprt -30,100"));
    let report = Venue::new().report(&[sound.clone(), resigner.clone()], &flags);
    assert_eq!((&report["games"], &report["sprt"]["accepted"]), (&json!(18), &json!("H1")));
    let report = Venue::new().report(&[resigner.clone(), sound.clone()], &format!("{flags} --jobs 2"));
    assert_eq!(report["sprt"]["accepted"], "H0");
    let report = Venue::new().report(&[sound, resigner], &format!("{flags} --games 4"));
    assert_eq!((&report["finished"], &report["sprt"]["accepted"]), (&json!(true), &json!(null)));
}
