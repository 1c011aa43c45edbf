//! The shards of a match merge into the match that one run plays.

use std::process::{Command, Stdio};

use libtest_mimic::Trial;

use crate::support::{Ended, QUICK, Venue, mock};

pub fn all() -> Vec<Trial> {
    trials![
        a_tournament_merges_and_can_then_grow,
        a_test_is_decided_where_one_run_decides_it,
        shards_of_other_matches_are_refused,
        an_upgrade_between_shards_is_no_other_match
    ]
}

fn merge(venue: &Venue, arguments: &str) -> Ended {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hanxin"));
    command.env("HANXIN_TABLEBASE", "");
    command.arg("merge").args(arguments.split(' ')).current_dir(venue.path(""));
    Ended::wait(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
}

/// Each game's players, moves and result, which unlike its times are the same in every run.
fn games(venue: &Venue) -> Vec<String> {
    let outline = |game: &hanxin::Record| {
        format!("{:?} {} {:?}", ["Round", "Red"].map(|tag| game.tag(tag)), game.game(), game.result())
    };
    venue.records().iter().map(outline).collect()
}

/// Returns where the shards were merged, and what the merge said.
fn assert_merges_as_one_run(engines: &[String], flags: &str) -> (Venue, Ended) {
    let (alone, cluster) = (Venue::new(), Venue::new());
    let report = alone.report(engines, flags);
    for number in 1..=3 {
        let shard = format!("{flags} --shard {number}/3 --jobs 2 --pgn {number} --resume");
        assert_eq!(cluster.run(engines, &shard).status, Some(0));
    }
    let merged = merge(&cluster, "3 1 2 --output games.pgn --format json");
    assert_eq!(serde_json::from_str(&merged.stdout).ok(), Some(report), "{}", merged.stderr);
    assert_eq!(games(&cluster), games(&alone));
    (cluster, merged)
}

fn a_tournament_merges_and_can_then_grow() {
    let engines = [mock(",name=A"), mock("says=resign,name=B"), mock(",name=C")];
    let (venue, _) = assert_merges_as_one_run(&engines, &format!("{QUICK} --seed 3 --games 3"));
    assert_eq!(venue.report(&engines, &format!("{QUICK} --seed 3 --games 4 --resume"))["games"], 12);
    assert_eq!(venue.tags("Round"), Vec::from_iter((1..=12).map(|round| round.to_string())));
}

fn a_test_is_decided_where_one_run_decides_it() {
    let engines = [mock(",name=A"), mock("says=resign,name=B")];
    let (venue, merged) = assert_merges_as_one_run(&engines, &format!("{QUICK} --sprt 0,200 --games 30"));
    assert!(
        merged.stdout.contains("\"H1\"") && merged.stderr.contains("later games are left out"),
        "{}",
        merged.stderr
    );
    venue.run(&engines, "--sprt 0,200 --shard 1/2").assert_refused(2, "needs --games");
}

fn shards_of_other_matches_are_refused() {
    let (venue, engines) = (Venue::new(), [mock(",name=A"), mock("says=resign,name=B")]);
    let play = |more: &str| venue.run(&engines, &format!("{QUICK} {more}"));
    play("--games 4 --shard 1/2 --pgn first");
    for (more, cause) in
        [("--games 6", "the work is '--games 6', not '--games 4'"), ("--games 4 --nodes 9", "engine 1 is")]
    {
        play(&format!("{more} --shard 2/2 --pgn second"));
        merge(&venue, "first second").assert_refused(1, cause);
    }
    venue.run(&[mock("score=5,name=A"), engines[1].clone()], &format!("{QUICK} --games 4 --shard 2/2 --pgn third"));
    merge(&venue, "first third").assert_refused(1, "the program of engine 1 is");
    play("--games 4 --shard 2/2 --pgn first --resume").assert_refused(1, "--shard was '1/2', and is now '2/2'");
    // The file has the games of the two other matches before its own.
    play("--games 4 --shard 2/2 --pgn second");
    assert!(merge(&venue, "first second --output games.pgn").stdout.contains("A vs B: +4 =0 -0"));
    assert_eq!(venue.tags("Round"), ["1", "2", "3", "4"]);
}

fn an_upgrade_between_shards_is_no_other_match() {
    let (venue, engines) = (Venue::new(), [mock(",name=A"), mock("says=resign,name=B")]);
    for number in [1, 2] {
        venue.run(&engines, &format!("{QUICK} --games 4 --shard {number}/2 --pgn {number}"));
    }
    let (note, version) = (venue.read("1.shard"), concat!(r#"version":""#, env!("CARGO_PKG_VERSION")));
    assert!(note.contains(version), "{note}");
    venue.write("1.shard", note.replace(version, r#"version":"0.1.0"#));
    assert!(merge(&venue, "1 2 --output games.pgn").stdout.contains("A vs B: +4 =0 -0"));
}
