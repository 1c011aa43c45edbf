//! What is written, read back.

use hanxin::{NodeId, Notation, Position, Record};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{only, pgn};

const TEXTS: [&str; 9] = [
    "屏风马",
    "a & b < c; &lt;",
    "two\nlines",
    "x||y |",
    "[/DhtmlXQ] [DhtmlXQ_title]",
    "plain (words) ",
    "\"q\" \\",
    "好棋，",
    "1. h2e2 *",
];

fn record(seed: u64) -> Record {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let starts = [Position::start(), "3k5/4a4/4b4/2P1P4/2P1P4/9/1r7/9/3N5/4K4 b - - 4 30".parse().unwrap()];
    let (mut record, mut nodes) = (Record::new(starts.choose(&mut rng).unwrap().clone()), vec![NodeId::ROOT]);
    let text = |rng: &mut Xoshiro256PlusPlus| TEXTS.choose(rng).unwrap().repeat(*[1, 1, 90].choose(rng).unwrap());
    for name in ["Title", "Red", "Round", "Mine"] {
        record.set_tag(name, text(&mut rng));
    }
    for _ in 0..rng.random_range(0..60) {
        let parent = *if rng.random_bool(0.7) { nodes.last() } else { nodes.choose(&mut rng) }.unwrap();
        let Some(&mv) = record.position_at(parent).legal_moves().choose(&mut rng) else { continue };
        let node = record.play(parent, mv).unwrap();
        nodes.push(node);
        if rng.random_bool(0.3) {
            record.add_comment(*nodes.choose(&mut rng).unwrap(), &text(&mut rng));
            record.add_glyph(node, rng.random_range(1..9));
        }
    }
    record
}

fn outline(record: &Record) -> (Vec<(&str, &str)>, String, Vec<String>) {
    let (mut tags, mut nodes, mut pending) =
        (Vec::from_iter(record.tags().filter(|tag| tag.0 != "Variant")), Vec::new(), vec![(NodeId::ROOT, 0)]);
    tags.sort();
    while let Some((node, ply)) = pending.pop() {
        nodes.push(format!(
            "{ply} {:?} {:?} {}",
            record.move_to(node),
            record.glyphs(node),
            record.comment(node).replace("\n [", "\n[")
        ));
        pending.extend(record.children(node).map(|child| (child, ply + 1)));
    }
    (tags, record.start().to_string(), nodes)
}

#[test]
fn every_format_keeps_the_tree_the_tags_and_the_comments() {
    for record in (0..150).map(record) {
        let texts = [record.to_dhtmlxq(), record.to_pgn(Notation::San), record.to_pgn(Notation::Chinese)];
        for bytes in texts.map(String::into_bytes).into_iter().chain([record.to_xqf()]) {
            assert_eq!(outline(&only(&bytes)), outline(&record), "{}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn pgn_keeps_to_what_other_programs_read() {
    for text in (0..150).map(|seed| record(seed).to_pgn(Notation::Iccs)) {
        assert!(text.lines().all(|line| line.chars().count() < 255), "{text}");
        let (_tags, moves) = text.split_once("\n\n").unwrap();
        let mut depth = 0;
        for line in moves.lines() {
            let is_of_variation = depth > 0 || line.contains(['(', ')']);
            assert!(!is_of_variation || line.starts_with('(') && line.ends_with(')'), "{line}\n\n{text}");
            depth += line.matches('(').count() as isize - line.matches(')').count() as isize;
        }
    }
    let line = "(1. 兵七进一 卒７进１ (1... 炮２平３ {卒底炮}) 2. 马八进七 马８进７ 3. 车九进一 车９进１ 4. 车九平四 马２进３)";
    let text = only(format!("1. h2e2 {line} h9g7 *")).to_pgn(Notation::Chinese);
    assert!(text.contains(&format!("1. 炮二平五\n{line}\n1... 马８进７ *")), "{text}");
    let odd = pgn("[红方 \"甲\"]\n[Time-Used \"1\"]\n[备注 \"乙\"]\n1. h2e2 {a (b} *");
    assert!(odd.contains("[Red \"甲\"]\n[Time_Used \"1\"]\n[Tag3 \"备注: 乙\"]") && odd.contains("{a ﹙b}"), "{odd}");
}

#[test]
fn san_is_that_of_fairy_stockfish() {
    let text = only("1. h2e2 h9g7 2. e2e6 g7e6 3. c3c4 b7e7 4. b2e2 a9a8 5. e2e6 *").to_pgn(Notation::San);
    let moves = "1. Che3 Hg8\n2. Cxe7 Hxe7\n3. Pc5 Cbe8\n4. Ce3 Ra9\n5. Cxe7+ *";
    assert!(text.contains("[Variant \"Xiangqi\"]") && text.contains(moves), "{text}");
}
