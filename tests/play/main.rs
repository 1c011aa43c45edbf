//! `hanxin play`, asked over HTTP as its page asks it. What a browser shows is tested in `web/tests`.
#![cfg(feature = "cli")]

mod checkers;
#[cfg(unix)]
mod idle;
mod owner;
mod practice;
mod refusals;
mod rooms;
mod support;

#[test]
fn the_lowest_skill_level_varies_its_move_in_both_dialects_and_the_highest_does_not() {
    let moves = |option: &str| {
        let script = format!("{option}\n{}", "ucinewgame\nposition startpos\ngo depth 3\n".repeat(30));
        let run = assert_cmd::Command::new(env!("CARGO_BIN_EXE_hanxin")).write_stdin(script).assert().success();
        let output = String::from_utf8_lossy(&run.get_output().stdout).into_owned();
        let answers = output.lines().filter(|line| line.starts_with("bestmove")).map(str::to_owned);
        answers.collect::<std::collections::HashSet<_>>()
    };
    assert!(moves("uci\nsetoption name Skill Level value 1").len() > 1);
    assert!(moves("ucci\nsetoption usebook false\nsetoption skilllevel 0").len() > 1);
    assert_eq!(moves("setoption name Skill Level value 20"), moves(""));
}

#[test]
fn a_rating_acts_only_while_strength_is_limited_and_a_seed_repeats_its_moves() {
    let moves = |options: &str| {
        let searches = ["", "h2e2", "c3c4", "b0c2", "g0e2", "b2d2", "g3g4", "h0g2"]
            .map(|first| format!("ucinewgame\nposition startpos moves {first}\ngo depth 3\n"));
        let mut engine = assert_cmd::Command::new(env!("CARGO_BIN_EXE_hanxin"));
        let run = engine.write_stdin(format!("{options}\n{}", searches.concat())).assert().success();
        let output = String::from_utf8_lossy(&run.get_output().stdout).into_owned();
        Vec::from_iter(output.lines().filter(|line| line.starts_with("bestmove")).map(str::to_owned))
    };
    let rated = "setoption name UCI_Elo value 200";
    let limited =
        |seed| format!("{rated}\nsetoption name UCI_LimitStrength value true\nsetoption name Seed value {seed}");
    assert_eq!(moves(rated), moves(""));
    assert_ne!(moves(&limited(1)), moves(""));
    assert_eq!(moves(&limited(1)), moves(&limited(1)));
    assert_ne!(moves(&limited(1)), moves(&limited(2)));
}
