//! `hanxin play`, asked over HTTP as its page asks it. What a browser shows is tested in `web/tests`.
#![cfg(feature = "cli")]

mod checkers;
#[cfg(unix)]
mod idle;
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
