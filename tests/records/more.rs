//! The rarer formats and notations.

use std::io::Write;

use crate::{START, moves, only, outline, pgn, read};

const LINE: &str = "h2e2 h9g7 h0g2";
/// From x, from y, to x and to y, with y from Black's edge.
const PLIES: [[u8; 4]; 3] = [[7, 7, 4, 7], [7, 0, 6, 2], [7, 9, 6, 7]];

fn gbk(text: &str) -> Vec<u8> {
    encoding_rs::GBK.encode(text).0.into_owned()
}

fn movesky() -> Vec<u8> {
    let strings = [
        "大厅",
        "2020年1月2日",
        "甲(1r)-负-乙(2r)",
        "1500",
        "1400",
        "Moves",
        "7C-4C",
        "7J-6H",
        "7A-6C",
        "Ends",
        "CommentsEnd",
    ];
    strings.map(gbk).iter().flat_map(|string| [&[string.len() as u8], &string[..]].concat()).collect()
}

fn zhongyou() -> Vec<u8> {
    let plies = PLIES.map(|[a, b, c, d]| [0, 1, 1, a, b, c, d, 0, 0]);
    [&[1, 0, 0x12, 0][..], &86_400_u32.to_le_bytes(), &3_u32.to_le_bytes(), plies.as_flattened()].concat()
}

fn ourgame() -> Vec<u8> {
    let mut bytes = b"GL\xd0\x07\xd4\x07\x01\0Thu Jan 02 03:04:05 2020\n".to_vec();
    bytes.resize(0x1d8 + 36 * 4, 0);
    bytes[0x78..][..4].copy_from_slice(&gbk("韩信"));
    for (square, piece) in hanxin::Position::start().pieces() {
        let code = "RNCKABP".find(piece.letter().to_ascii_uppercase()).unwrap() as u8 + 1 + 8 * piece.color as u8;
        bytes[0xb4 + usize::from(10 * square.file() + 9 - square.rank())] = 0x10 | code;
    }
    bytes[0x16c] = 3;
    for ([x, y, to_x, to_y], node) in PLIES.into_iter().zip(1..) {
        bytes[0x1d8 + 36 * node + 14..][..2].copy_from_slice(&[y << 4 | x, to_y << 4 | to_x]);
    }
    bytes
}

fn old_cbr() -> Vec<u8> {
    let mut bytes = b"CCBridge Record\0\0\0\0\x01".to_vec();
    bytes.resize(0x7aa, 0);
    bytes[0x34] = b'T';
    for (square, piece) in hanxin::Position::start().pieces() {
        let code = "RNBAKCP".find(piece.letter().to_ascii_uppercase()).unwrap() as u8 + 1;
        bytes[0x748 + usize::from(9 * (9 - square.rank()) + square.file())] = 0x10 << piece.color as u8 | code;
    }
    bytes.extend(
        PLIES.iter().zip([0, 0, 1]).flat_map(|([x, y, to_x, to_y], last)| [last, 0, x << 4 | y, to_x << 4 | to_y]),
    );
    bytes
}

/// Two copies of a game in which Black's move has a comment and an alternative.
fn old_cbl() -> Vec<u8> {
    let strings = |texts: &[&str]| {
        Vec::from_iter(
            texts.iter().map(|text| gbk(text)).flat_map(|it| [(it.len() as u32).to_le_bytes().to_vec(), it].concat()),
        )
    };
    let army = |back: u8, cannons: u8, pawns: u8| {
        let pieces = (1..10)
            .map(move |x| (x, back))
            .chain([(2, cannons), (8, cannons)])
            .chain([1, 3, 5, 7, 9].map(|x| (x, pawns)));
        Vec::from_iter(pieces.map(|(x, y): (u8, u8)| x << 4 | y))
    };
    let plies = PLIES.into_iter().chain([[7, 2, 4, 2]]).zip([1, 2, 3, 2]);
    let record = [
        [army(10, 8, 7), army(1, 3, 4), vec![0; 12]].concat(),
        [strings(&["题", "", "", "", "", "韩信", "项羽"]), vec![2, 0, 0, 0], strings(&["", "", "", "", "一||二"])]
            .concat(),
        [vec![1; 39], vec![4, 0, 0, 0]].concat(),
        plies.flat_map(|([x, y, to_x, to_y], ply)| [ply, 0, x << 4 | y, to_x << 4 | to_y, 0, 0]).collect(),
        gbk("\r\n屏风马\r\n\r\n\r\n"),
    ]
    .concat();
    let record = [&(record.len() as u32 + 4).to_le_bytes(), &record[..]].concat();
    let mut packed =
        flate2::write::ZlibEncoder::new(b"CCBridge\x15\0\0\0\x01\0\0\0\0\0\0\0".to_vec(), Default::default());
    packed
        .write_all(&[strings(&[""; 5]), vec![b' '; 38], vec![2, 0, 0, 0], strings(&[""]), record.repeat(2)].concat())
        .unwrap();
    packed.finish().unwrap()
}

#[test]
fn each_binary_format_gives_its_moves_and_its_tags() {
    let turned =
        Vec::from_iter(PLIES.iter().flat_map(|[x, y, to_x, to_y]| [0, 0, 0, 8 - x, 8 - to_x, 9 - y, 9 - to_y]));
    let padded = PLIES.iter().flat_map(|&[a, b, c, d]| [0, 0, 0, 0, a, 0, b, 0, c, 0, d].into_iter().chain([0; 21]));
    for (bytes, tag) in [
        (movesky(), "[Black \"乙(2r)\"]\n[RedElo \"1500\"]\n[BlackElo \"1400\"]\n[Result \"0-1\"]"),
        (zhongyou(), "[Date \"1970.01.02\"]"),
        (ourgame(), "[Red \"韩信\"]\n[Date \"2020.01.02\"]"),
        (old_cbr(), "[Title \"T\"]"),
        (turned, ""),
        ([0; 188].into_iter().chain(padded).collect(), ""),
    ] {
        assert!(moves(&only(&bytes)) == LINE && pgn(&bytes).contains(tag), "{}", pgn(&bytes));
    }
}

#[test]
fn a_compressed_library_keeps_comments_and_variations() {
    let games =
        Vec::from_iter(read(old_cbl()).into_iter().map(|entry| entry.unwrap().record().to_pgn(hanxin::Notation::Iccs)));
    let expected =
        pgn("[Title \"题\"]\n[Red \"韩信\"]\n[Black \"项羽\"]\n{一\n二} 1. h2e2 h9g7 {屏风马} (1... h7e7) 2. h0g2 0-1");
    assert_eq!(games, [expected.clone(), expected]);
}

#[test]
fn a_cut_file_is_never_taken_for_a_shorter_game() {
    for bytes in [movesky(), zhongyou(), ourgame(), old_cbr(), old_cbl()] {
        for length in 1..bytes.len() {
            let games = read(&bytes[..length]).into_iter().flatten().map(|entry| moves(entry.record()));
            assert!(games.into_iter().all(|line| line == LINE || line.is_empty()), "{length}");
        }
    }
}

#[test]
fn each_text_format_and_notation_gives_its_moves() {
    let pfc = format!(
        "\u{feff}<?xml version=\"1.0\"?><n version=\"2\" win=\"1-0\" m=\"{START}\"><n m=\"h2e2\" c=\"a&amp;b\">\n<n m=\"h7e7\" /><n default=\"true\" m=\"h9g7\"><n m=\"h0g2\" /></n></n></n>"
    );
    assert_eq!(pgn(&pfc), pgn("1. h2e2 {a&b} h9g7 (1... h7e7) 2. h0g2 1-0"));
    for text in [
        "1 3 26 32 1 2 7 2 4 0 1 0 6 32 0 9 7 7 6 0 2 0\n22 32 1 0 7 2 6 0 3 0 ",
        "h2e2h9g7h0g2",
        "game 1;h2e2,h9g7,h0g2",
        "1. P2-5 M8.7 2. M2.3",
        "P2-5 m8.7 M2.3",
        "[Variant \"Xiangqi\"]\n1. h3e3 h10g8 2. h1g3 *",
    ] {
        assert_eq!(outline(text), [LINE], "{text}");
    }
    assert_eq!(read("a;c3c4,g6g5")[0].as_ref().unwrap().id(), Some("a"));
    assert_eq!(outline("1. P2-5 P8-5 2. B3.1"), ["h2e2 h7e7 g3g4"]);
    assert_eq!(outline("3k5/9/9/9/9/9/R8/9/R8/4K4 w moves Xt-6"), ["a3d3"]);
}

#[test]
fn a_numbered_pawn_is_read_as_fairy_stockfish_means_it() {
    let three_and_two = "3k5/9/2P3P2/2P3P2/6P2/9/9/9/9/4K4 w moves";
    let lines = ["33=4", "33.4", "13+1", "27=8"].map(|mv| outline(format!("{three_and_two} {mv}")).concat());
    assert_eq!(lines, ["g5f5", "g6f6", "g7g8", "c6b6"]);
}

#[test]
fn ranks_count_from_one_where_only_that_is_legal_or_the_tags_say_so() {
    let warned = read("1. c4c5 g7g6 *").remove(0).unwrap();
    assert_eq!((moves(warned.record()).as_str(), warned.warnings().len()), ("c3c4 g6g5", 1));
    assert!(
        outline("1. c4c5 *")[0].contains("not legal") && outline("startpos moves c4c5 g7g6")[0].contains("not legal")
    );
    let both = |tags: &str| outline(format!("[FEN \"3k5/9/9/9/9/9/9/R8/R8/4K4 w\"]\n{tags}\n1. a2b2 *")).concat();
    assert_eq!(
        ["", "[Variant \"Xiangqi\"]", "[Variant \"Xiangqi\"][Format \"ICCS\"]"].map(both),
        ["a2b2", "a1b1", "a2b2"]
    );
}

#[test]
fn a_game_in_which_the_king_is_taken_ends_before_the_slip() {
    // The cannon checks over a screen, and Black pushes a pawn.
    let plies = ["h2e2", "h7e7", "e2e6", "a6a5", "e6e9"].map(|mv| {
        let [a, b, c, d] = mv.as_bytes().try_into().unwrap();
        format!(" 1 32 1 {} {} {} {} 0 1 0", b - b'0', a - b'a', d - b'0', c - b'a')
    });
    let entry = read(format!("1 5{}", plies.concat())).remove(0).unwrap();
    assert_eq!(
        (moves(entry.record()).as_str(), entry.result().unwrap().to_string()),
        ("h2e2 h7e7 e2e6", "red-wins".into())
    );
    assert!(entry.warnings()[0].cause().contains("black left the king"));
}
