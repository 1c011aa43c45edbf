//! The text formats of whole games.

use hanxin::{Color, NodeId, Notation, Outcome, Position, Record};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::{ENDING, EXPECTED, FIXTURES, START, moves, only, outline, pgn, read};

const NOTATIONS: [Notation; 4] = [Notation::Iccs, Notation::Chinese, Notation::Traditional, Notation::Wxf];

#[test]
fn every_format_gives_the_same_record() {
    for (name, text) in FIXTURES {
        assert_eq!(pgn(text), EXPECTED, "{name}");
    }
}

#[test]
fn files_may_be_joined() {
    for (first_name, first) in FIXTURES {
        for (second_name, second) in FIXTURES {
            assert_eq!(
                outline(format!("{first}{second}")),
                ["h2e2 h9g7 h0g2 i9h9 i0h0"; 2],
                "{first_name} {second_name}"
            );
        }
    }
    assert_eq!(outline("[Event \"a\"] 1. h2e2 1-0[Event \"b\"] 1. b2e2 0-1"), ["h2e2", "b2e2"]);
}

#[test]
fn games_need_no_result_to_be_told_apart() {
    assert_eq!(outline("[Red \"a\"]\n1. h2e2\n[Red \"b\"]\n[Red \"c\"]\n1. b2e2"), ["h2e2", "", "b2e2"]);
    assert_eq!(outline("1. 炮二平五 马8进7\n2. 马二进三\n1. 兵七进一"), ["h2e2 h9g7 h0g2", "c3c4"]);
    let line = "炮二平五 马8进7 马二进三 车9平8 车一平二 卒7进1\n";
    assert_eq!(outline(line.repeat(3)), ["h2e2 h9g7 h0g2 i9h9 i0h0 g6g5"; 3]);
}

#[test]
fn tags_are_read_as_real_files_write_them() {
    let record =
        only("[Event \"the \"big\" one\"]\n[Site \"C:\\games\\\"]\n[Title \"two\nlines\"]\n[Red “韩信”]\n1. h2e2");
    let tags = [("Event", "the \"big\" one"), ("Site", "C:\\games\\"), ("Title", "two lines"), ("Red", "韩信")];
    assert_eq!(record.tags().collect::<Vec<_>>(), tags);
}

#[test]
fn a_fen_may_head_a_list() {
    for text in [
        format!("{ENDING}\n车五平六\n"),
        format!("{ENDING}\n\ne1d1\n"),
        format!("标题：杀法\nFEN ：{ENDING}\n\n一步杀\n1. 车五平六\n"),
        "局面：3将5/9/9/9/9/9/9/9/4車4/4帅4 红 - - 0 1\n标题：杀法\n1. 車五平六\n".to_owned(),
    ] {
        assert_eq!(only(&text).game().to_string(), format!("{ENDING} moves e1d1"), "{text}");
    }
}

#[test]
fn the_first_move_shows_who_starts_if_the_fen_does_not() {
    let board = START.split(' ').next().unwrap();
    for first in ["h9g7", "马８进７"] {
        let record = only(format!("[FEN \"{board}\"]\n1. {first}"));
        assert_eq!((record.start().side_to_move(), moves(&record).as_str()), (Color::Black, "h9g7"));
    }
    assert_eq!(outline("[DhtmlXQ][DhtmlXQ_movelist]7062[/DhtmlXQ_movelist][/DhtmlXQ]"), ["h9g7"]);
}

#[test]
fn ranks_may_count_from_one() {
    assert_eq!(outline("[Red \"a\"]\n1. Che3 Hg8 2. Hg3 Rh10"), ["h2e2 h9g7 h0g2 i9h9"]);
    assert_eq!(outline("[Red \"a\"]\n1. h3e3 h10g8"), ["h2e2 h9g7"]);
    assert_eq!(outline("[Site \"pychess\"]\n1. H2-H3"), ["h2h3"]);
}

#[test]
fn later_moves_settle_an_ambiguous_one() {
    let game = |rest: &str| outline(format!("[FEN \"3k5/9/9/2P6/2P6/9/9/9/9/4K4 w\"]\n1. P7.8 K4+1 {rest}"));
    assert_eq!(
        game("2. P7+1 K4-1 3. P7+1 K4+1 4. P7+1 K4-1 5. P7+1"),
        ["c6b6 d9d8 c5c6 d8d9 c6c7 d9d8 c7c8 d8d9 c8c9"]
    );
    assert_eq!(
        game("2. P8+1 K4-1 3. P8+1 K4+1 4. P8+1 K4-1 5. P8+1"),
        ["c5b5 d9d8 b5b6 d8d9 b6b7 d9d8 b7b8 d8d9 b8b9"]
    );
    assert!(game("")[0].starts_with("f:2: P7.8 is ambiguous: it may be c"));
}

#[test]
fn notes_stay_where_they_were_written() {
    let text =
        "[Red \"a\"]\n{start} 1. h2e2!? $14 {h9g7 (no)\nmore} ({or} 1. c3c4 ; solid\n) 1... h9g7 (Black is fine) *";
    let record = only(text);
    let [cannon, pawn] = record.children(NodeId::ROOT).collect::<Vec<_>>()[..] else { panic!("two first moves") };
    assert_eq!(record.comment(NodeId::ROOT), "start");
    assert_eq!((record.comment(cannon), record.glyphs(cannon)), ("h9g7 (no)\nmore", &[5, 14][..]));
    assert_eq!((record.introduction(pawn), record.comment(pawn)), ("or", "solid"));
    assert_eq!(record.comment(record.main_line().last().unwrap()), "Black is fine");
    assert_eq!(pgn(pgn(text)), pgn(text));
}

#[test]
fn a_comment_loses_its_invisible_characters_and_outer_spaces() {
    let record = only("[Red \"a\"] {\u{1} \u{feff}\n one \u{1} \n\n two \0} *");
    assert_eq!(record.comment(NodeId::ROOT), "one\n\n two");
}

#[test]
fn names_and_comments_stay_text() {
    let mut record = Record::new(Position::start());
    record.set_tag("Red", "a\"]\n[FEN \"x\\");
    record.set_tag("Black", "[DhtmlXQ] ”] b");
    record.set_tag("Result", "0-1");
    let node = record.play(NodeId::ROOT, "h2e2".parse().unwrap()).unwrap();
    record.add_comment(node, "} 1-0\n[Event \"next\"]\n{");
    record.set_result(Some(Outcome::Draw));
    let again = only(record.to_pgn(Notation::Iccs));
    assert_eq!(again.tags().collect::<Vec<_>>(), [("Red", "a\"] [FEN \"x\\"), ("Black", "[DhtmlXQ] ”] b")]);
    assert_eq!((moves(&again).as_str(), again.result()), ("h2e2", Some(Outcome::Draw)));
    assert_eq!(again.comment(node), "｝ 1-0\n [Event \"next\"]\n｛");
}

#[test]
fn a_page_may_hold_several_games() {
    let game =
        |list: &str| format!("[DhtmlXQ][DhtmlXQ_title]a &amp; b[/DhtmlXQ_title][DhtmlXQ_movelist]{list}[/DhtmlXQ]");
    let page = format!("<html><p>{}</p><p>{}</p></html>", game("7747"), game("2625"));
    assert_eq!(outline(&page), ["h2e2", "c3c4"]);
    assert_eq!(read(&page)[0].as_ref().unwrap().record().tag("title"), Some("a & b"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(2018), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_tree_survives_pgn_in_any_notation(steps in prop::collection::vec((any::<Index>(), any::<Index>(), 0..12), 0..200)) {
        let mut record = Record::new(Position::start());
        let mut nodes = vec![NodeId::ROOT];
        for (parent, mv, dice) in steps {
            let parent = if dice == 0 { *parent.get(&nodes) } else { nodes[nodes.len() - 1] };
            let legal = record.position_at(parent).legal_moves();
            if !legal.is_empty() {
                nodes.push(record.play(parent, *mv.get(&legal)).unwrap());
            }
            if dice == 1 {
                record.add_comment(parent, "1. 炮二平五 (好)\n1-0");
            }
        }
        for notation in NOTATIONS {
            prop_assert_eq!(pgn(record.to_pgn(notation)), record.to_pgn(Notation::Iccs));
        }
    }
}
