//! `hanxin review`, run as a user would. Only mates are asserted, since every network must agree on those.
#![cfg(feature = "cli")]

use std::fs;

use assert_cmd::Command;
use hanxin::{NodeId, Reader, Record};
use serde_json::{Value, json};

/// Black's eighth move allows a mate in one.
const GAME: &str = include_str!("fixtures/analysis/blunder.pgn");
/// Red has a mate in one and lets it go, and then Black has one.
const MISSED_MATE: &str = "4k4/R8/9/9/9/9/9/8r/7r1/1R1K5 w - - 0 1 moves b0b7 i2i0\n";

/// The exit status, standard output and standard error.
fn review(arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hanxin"));
    command.env("HANXIN_TABLEBASE", "");
    let output = command.args(["review", "-", "--depth", "4"]).args(arguments).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn records(pgn: &str) -> Vec<Record> {
    Reader::from_bytes(pgn.as_bytes()).map(|entry| entry.unwrap().into_record()).collect()
}

fn page_data(page: &str) -> Value {
    let data = page.split_once("type=\"application/json\">").unwrap().1.split_once("</script>").unwrap().0;
    serde_json::from_str(data).unwrap()
}

#[test]
fn pgn_keeps_all_that_the_user_wrote_and_marks_the_blunder() {
    let (status, pgn, _) = review(&[], GAME);
    let (before, after) = (records(GAME).remove(0), records(&pgn).remove(0));
    assert_eq!((status, after.result()), (0, before.result()));
    assert!(before.moves().eq(after.moves()) && before.tags().all(|(name, value)| after.tag(name) == Some(value)));
    let opening: Vec<&str> = after.comment(NodeId::ROOT).lines().collect();
    assert_eq!(opening[0], "Played in two minutes.");
    assert!(opening[1].starts_with("Red: moves 9, ") && opening[2].starts_with("Black: moves 8, "), "{opening:?}");

    let line: Vec<NodeId> = after.main_line().collect();
    assert!(line.iter().all(|&node| after.comment(node).lines().last().unwrap().starts_with(['+', '-', '0', '#'])));
    assert_eq!(after.comment(after.children(line[2]).nth(1).unwrap()), "Or on this side.");
    assert!(after.comment(line[15]).starts_with("Black sees nothing.\n#1 "), "{pgn}");
    // Black had a defence, so the mate must not be dated any earlier.
    assert!(line[..15].iter().all(|&node| !after.comment(node).starts_with('#')), "{pgn}");
    assert_eq!((after.comment(line[16]), after.glyphs(line[16])), ("#", &[][..]));
}

#[test]
fn a_missed_mate_gets_its_mark_and_the_better_line_in_either_language() {
    let (_, english, _) = review(&[], MISSED_MATE);
    assert!(english.contains("1. B0-B7?? {#-1 Blunder, better was b0b9, #}\n(1. B0-B9)"), "{english}");
    assert!(english.contains("Red: moves 1, best moves 0, inaccuracies 0, mistakes 0, blunders 1, mean loss 100.0%"));
    assert!(english.contains("Black: moves 1, best moves 1, inaccuracies 0, mistakes 0, blunders 0, mean loss 0.0%"));
    let (_, chinese, _) = review(&["--language", "zh"], MISSED_MATE);
    assert!(chinese.contains("1. 车八进七?? {#-1 败着，应走 车八进九，#}\n(1. 车八进九)"), "{chinese}");
}

#[test]
fn a_perpetual_check_that_ends_the_game_is_scored_as_the_loss_that_it_is() {
    let game = "4k4/9/9/9/9/9/9/9/R8/3K5 w - - 0 1 moves a1a9 e9e8 a9a8 e8e9 a8a9 e9e8 a9a8 e8e9 a8a9\n";
    let data = page_data(&review(&["--format", "html"], game).1);
    let nodes = data["games"][0]["nodes"].as_array().unwrap();
    let last = &nodes.iter().rfind(|node| node.get("review").is_some()).unwrap()["review"];
    assert_eq!([&last["played"]["expected"], &last["mark"]], [0, 2]);
}

#[test]
fn the_users_own_glyph_stands() {
    let (_, pgn, _) = review(&[], "[FEN \"4k4/R8/9/9/9/9/9/8r/7r1/1R1K5 w\"]\n1. b0b7! *\n");
    assert!(pgn.contains("1. B0-B7! {#-1 Blunder"), "{pgn}");
}

#[test]
fn a_review_is_the_same_on_any_number_of_jobs_and_when_reviewed_again() {
    let (_, pgn, _) = review(&["--jobs", "1"], GAME);
    assert_eq!(review(&["--jobs", "3"], GAME).1, pgn);
    assert_eq!(review(&[], &pgn).1, pgn);
}

#[test]
fn the_page_links_each_move_to_its_better_line() {
    let data = page_data(&review(&["--format", "html", "--language", "zh"], MISSED_MATE).1);
    let (game, nodes) = (&data["games"][0], &data["games"][0]["nodes"]);
    let node = |link: &Value| &nodes[link.as_u64().unwrap() as usize];
    let played = node(&nodes[0]["children"][0]);
    let (review, better) = (&played["review"], node(&played["review"]["better"]["line"]));
    assert_eq!([&played["text"], &better["text"], &data["words"]["marks"][2]], ["车八进七", "车八进九", "败着"]);
    assert_eq!([&review["mark"], &review["played"]["expected"], &review["better"]["expected"]], [2, 0, 1000]);
    assert_eq!((&better["parent"], &game["summaries"][0]["marks"]), (&json!(0), &json!([0, 0, 1])));
    assert_eq!(node(&played["children"][0])["review"]["played"]["score"], "#");
}

#[test]
fn the_page_needs_no_other_file_and_keeps_markup_as_text() {
    let markup = "</script><!--<img src=x onerror=alert(1)>&amp;";
    let game = GAME.replace("Black sees nothing.", markup).replace("韩信", markup).replace("Or on this side.", markup);
    let (_, page, _) = review(&["--format", "html"], &game);
    assert_eq!((page.matches("</script").count(), page.contains("<img"), page.contains("<!--")), (3, false, false));
    assert!(!["<link", "<script src", "url(", "import "].iter().any(|fetch| page.contains(fetch)));
    let game = &page_data(&page)["games"][0];
    assert_eq!(game["players"][0], markup);
    assert_eq!(game["nodes"].as_array().unwrap().iter().filter(|node| node["comment"] == markup).count(), 2);
}

#[test]
fn a_bad_game_costs_only_itself() {
    let input = "startpos moves h2e2\nstartpos moves a0a5\nstartpos\nstartpos moves c3c4 c6c5\n";
    let (status, pgn, errors) = review(&[], input);
    assert_eq!((status, records(&pgn).iter().map(|game| game.moves().count()).collect()), (1, vec![1, 2]));
    assert!(errors.contains("<stdin>:2: ") && errors.contains("game 3 has no moves"), "{errors}");
    assert_eq!(page_data(&review(&["--format", "html"], input).1)["games"].as_array().unwrap().len(), 2);

    let (status, pgn, _) = review(&["--games", "4-"], input);
    assert_eq!((status, records(&pgn).len()), (0, 1));
    assert!(review(&["--games", "5"], input).2.contains("there is no game 5; the last is game 4"));
    assert_eq!(["0", "3-2", "x", "-"].map(|range| review(&["--games", range], input).0), [2; 4]);
    assert_eq!(
        review(&["--format", "html"], ""),
        (1, String::new(), "hanxin: <stdin>: no game was found\n".to_owned())
    );
}

#[test]
fn output_replaces_only_an_earlier_review_unless_told() {
    let folder = tempfile::tempdir().unwrap();
    for (name, start) in [("game.HTML", "<!doctype html>"), ("game.pgn", "[Game ")] {
        let path = folder.path().join(name);
        let output = ["--output", path.to_str().unwrap(), "--overwrite"];
        fs::write(&path, GAME).unwrap();
        assert_eq!((review(&output[..2], MISSED_MATE).0, fs::read_to_string(&path).unwrap()), (1, GAME.to_owned()));
        assert_eq!(review(&output, MISSED_MATE).0, 0);
        let (status, _, notice) = review(&output[..2], &MISSED_MATE.repeat(3));
        assert!(status == 0 && notice.contains("replacing the earlier review"), "{notice}");
        let text = fs::read_to_string(&path).unwrap();
        assert_eq!((text.starts_with(start), text.matches("4k4/R8/").count()), (true, 3));
    }
}

/// A review with marks and lines that a deeper one does not agree with, as release 0.1.0 wrote it.
const OLD_REVIEW: &str = include_str!("fixtures/analysis/v1-review.pgn");

#[test]
fn a_review_of_a_review_has_only_the_new_remarks() {
    let fresh = review(&[], GAME).1;
    for earlier in
        [&["--nodes", "1"][..], &["--nodes", "30", "--language", "zh"], &["--nodes", "9", "--notation", "wxf"]]
    {
        let earlier = review(earlier, GAME).1;
        assert_ne!(earlier, fresh);
        assert_eq!(review(&[], &earlier).1, fresh);
        assert_eq!(review(&["--format", "html"], &earlier).1, review(&["--format", "html"], GAME).1);
    }
    assert_eq!(review(&[], OLD_REVIEW).1, fresh);
}

#[test]
fn a_review_of_a_review_keeps_what_is_the_users_though_it_looks_like_ours() {
    let game = |moves: &str| format!("[Reviewer \"Li\"]\n[FEN \"4k4/R8/9/9/9/9/9/8r/7r1/1R1K5 w\"]\n{moves} *\n");
    let moves = |pgn: &str| pgn[pgn.find("1. ").unwrap()..].split_whitespace().collect::<Vec<_>>().join(" ");
    // The mate is taken away, so that the second review has nothing of its own to say.
    let again = |pgn: &str| {
        let pgn = review(&["--move-limit", "1"], &pgn.replace("4k4/R8/9/9/9/9/9/8r/7r1/", "4k4/9/9/9/9/9/9/9/9/")).1;
        assert!(pgn.contains("[Reviewer \"Li; Hanxin "), "{pgn}");
        moves(&pgn)
    };
    let own = review(&[], &game("1. b0b7?? {+35} (1. b0b9)")).1;
    assert_eq!(again(&own), "1. B0-B7?? {+35 0} (1. B0-B9) *");
    let ours = review(&[], &game("1. b0b7")).1;
    for (old, new, expected) in [
        ("", "", "1. B0-B7 {0} *"),
        ("B7??", "B7?", "1. B0-B7? {0} *"),
        (", #}", ", # Look first!}", "1. B0-B7 {Look first! 0} *"),
        ("B0-B9)", "B0-B9 {Mate.})", "1. B0-B7 {0} (1. B0-B9 {Mate.}) *"),
        ("B0-B9)", "B0-B9 E9-E8)", "1. B0-B7 {0} (1. B0-B9 E9-E8) *"),
    ] {
        assert_eq!(again(&ours.replacen(old, new, 1)), expected);
    }
}

#[test]
fn a_review_with_notes_or_of_other_games_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    let over = |earlier: &str, input: &str| {
        fs::write(&path, earlier).unwrap();
        let (status, _, errors) = review(&["--output", path.to_str().unwrap()], input);
        assert_eq!(status == 1, fs::read_to_string(&path).unwrap() == earlier, "{errors}");
        errors
    };
    let shallow = |format| review(&["--nodes", "1", "--format", format], GAME).1;
    for earlier in [shallow("pgn"), shallow("html"), OLD_REVIEW.to_owned()] {
        assert!(over(&earlier, &format!("{GAME}\n{MISSED_MATE}")).contains("replacing"));
        assert!(over(&earlier, MISSED_MATE).contains("out is a review of other games"));
        assert!(over(&earlier.replace("sees nothing", "sees all"), GAME).contains("out has been edited"));
    }
    assert!(over(&shallow("pgn"), &GAME.replace("sees nothing", "sees all")).contains("replacing"));
}
