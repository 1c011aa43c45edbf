use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::{FOLDER, HORSE_AGAINST_ADVISOR, hanxin};

const DRAWN: &str = "3ak4/9/4b4/9/9/9/9/9/4N4/3K5 w";

fn ok(arguments: &str, input: &str) -> String {
    hanxin(&FOLDER, arguments, input).ok()
}

#[test]
fn probe_answers_every_line_in_step() {
    let input =
        format!("4k4/9/9/9/9/9/9/9/R8/3K5 w moves a1a8\n{DRAWN}\nstartpos\n9/9 w\n3k5/R8/9/9/9/9/9/9/9/4K4 b\n");
    let out = hanxin(&FOLDER, "tablebase probe -", &input).refused(1, ":4:");
    let results = Vec::from_iter(out.lines().map(|line| line.split('\t').next().unwrap()));
    assert_eq!(results, ["loss 2", "draw", "unknown", "illegal", "loss 0"]);
}

#[test]
fn list_gives_the_longest_mate() {
    let out = ok("tablebase list", "");
    assert!(out.lines().any(|line| line.starts_with("KNvKA ") && line.ends_with(" 38 plies")), "{out}");
}

#[test]
fn a_build_says_what_it_needs_and_refuses_what_it_cannot_do() {
    let folder = TempDir::new().unwrap();
    let run = |arguments| hanxin(&folder.path().join("new"), arguments, "");
    assert!(run("tablebase build --dry-run").ok().contains("MiB of memory"));
    run("tablebase build KRRCCNNvKRRCCNN").refused(1, "more than there is");
    run("tablebase build KRRRvK").refused(2, "too many chariots");
    run("tablebase build KRKN").refused(2, "no v between");
    run("tablebase list").refused(1, "there are no tables");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    assert!(run("tablebase build 4k4/9/9/9/9/9/9/9/r8/3K5").ok().contains("KRvK "));
}

#[test]
fn the_engine_finds_the_usual_tables_or_those_that_it_is_given() {
    let go = format!("position fen {HORSE_AGAINST_ADVISOR}\ngo depth 2\n");
    let uses_tables = |usual: &Path, option: String| {
        let out = hanxin(usual, "", &format!("uci\n{option}{go}")).ok();
        out.contains("score mate") && !out.contains("tbhits 0")
    };
    let option = format!("setoption name TablebasePath value {}\n", FOLDER.display());
    let found = [(&**FOLDER, String::new()), (Path::new(""), option), (Path::new(""), String::new())];
    assert_eq!(found.map(|(usual, option)| uses_tables(usual, option)), [true, true, false]);
    assert!(ok("", "uci\nsetoption name TablebasePath value nowhere\n").contains("error: cannot read nowhere"));
}

#[test]
fn results_that_rest_on_a_table_say_so() {
    let input = format!("{HORSE_AGAINST_ADVISOR}\n{DRAWN}\nstartpos\n");
    for command in ["analyze - --depth 4 --format jsonl", "solve - --nodes 1000 --format jsonl"] {
        let marks = |out: String| Vec::from_iter(out.lines().map(|row| row.contains("\"tablebase\":true")));
        assert_eq!(marks(ok(command, &input)), [true, true, false]);
        assert_eq!(marks(ok(&format!("{command} --no-tablebase"), &input)), [false; 3]);
    }
    let review = ok("review - --depth 4", "3k5/4a4/9/9/9/9/9/9/9/2N1K4 w moves c0d2 d9d8 d2e4 d8d9");
    assert!(review.contains("/TB"), "{review}");
}

#[test]
fn a_resumed_analysis_notices_other_tables() {
    let folder = TempDir::new().unwrap();
    let analyze = format!("analyze - --depth 2 --output {}", folder.path().join("rows.csv").display());
    hanxin(folder.path(), "tablebase build KNvK", "").ok();
    hanxin(folder.path(), &analyze, DRAWN).ok();
    hanxin(folder.path(), &analyze, &format!("{DRAWN}\n{DRAWN}")).ok();
    hanxin(&FOLDER, &analyze, DRAWN).refused(1, "--tablebase 1-");
}

#[test]
fn a_match_is_adjudicated_by_the_tables_if_it_is_asked_to() {
    let engine = format!("cmd={}", env!("CARGO_BIN_EXE_hanxin"));
    let arguments = format!("match {engine} {engine} --games 1 --nodes 100 --openings -");
    assert!(ok(&arguments, HORSE_AGAINST_ADVISOR).contains("1-0 (black is"));
    let out = ok(&format!("{arguments} --adjudicate-tablebase"), HORSE_AGAINST_ADVISOR);
    assert!(out.contains("1-0 (adjudicated: the endgame tables give mate in"), "{out}");
}

#[test]
fn self_play_ends_a_game_where_the_tables_begin() {
    let folder = TempDir::new().unwrap();
    let self_play = |name: &str, flag: &str| {
        let file = folder.path().join(name);
        let flags = format!("--positions 40 --nodes 20 --endings 0 --seed 1 --openings - {flag}");
        ok(&format!("train selfplay {} {flags}", file.display()), HORSE_AGAINST_ADVISOR)
    };
    assert!(self_play("with", "").starts_with("added 40 positions in 40 games"));
    assert!(!self_play("without", "--no-tablebase").contains(" 40 games"));
}
