//! XQF, CBR and CBL, in files that these tests build.

use hanxin::{Color, Move, Position, Square};

use crate::{EXPECTED, moves, only, outline, pgn, read};

/// A stored move: its text (empty for the root), its comment, and whether it has a child and a sibling.
type Node = (&'static str, &'static str, bool, bool);

const GAME: [Node; 8] = [
    ("", "", true, false),
    ("h2e2", "", true, false),
    ("h9g7", "屏风马", true, false),
    ("h0g2", "", true, false),
    ("i9h9", "", true, true),
    ("i0h0", "", false, false),
    ("g6g5", "", true, false),
    ("i0h0", "", false, false),
];

fn squares(text: &str, number: fn(Square) -> u8) -> [u8; 2] {
    text.parse::<Move>().map_or([0, 0], |mv| [number(mv.from()), number(mv.to())])
}

fn xqf(version: u8, nodes: &[Node]) -> Vec<u8> {
    let mut file = vec![0; 1024];
    file[..3].copy_from_slice(&[b'X', b'Q', version]);
    file[51] = 1;
    // The keys that the format's description gives for these seeds, worked out apart from the reader.
    let ([piece_key, from_key, to_key], length_key) = if version > 10 { ([100, 180, 228], 5427) } else { ([0; 3], 0) };
    if version > 10 {
        file[3] = 0xad;
        file[8..16].copy_from_slice(&[0x41, 0x12, 0x50, 0x03, 0x12, 0x34, 0x56, 0x64]);
    }
    let red = [0, 10, 20, 30, 40, 50, 60, 70, 80, 12, 72, 3, 23, 43, 63, 83];
    for (piece, square) in red.into_iter().chain(red.map(|square: u8| square / 10 * 10 + 9 - square % 10)).enumerate() {
        let slot = if version >= 12 { (piece + 512 - usize::from(piece_key) - 1) % 32 } else { piece };
        file[16 + slot] = square.wrapping_add(piece_key);
    }
    for (at, name) in [(304, "韩信"), (320, "项羽")] {
        file[at] = 4;
        file[at + 1..][..4].copy_from_slice(&encoding_rs::GBK.encode(name).0);
    }
    for &(text, comment, has_child, has_sibling) in nodes {
        let [from, to] = squares(text, |square| 10 * square.file() + square.rank());
        let comment = encoding_rs::GBK.encode(comment).0;
        let bits = if version > 10 { [0x80, 0x40, 0x20] } else { [0xf0, 0x0f, 0] };
        let flags =
            bits[0] * u8::from(has_child) + bits[1] * u8::from(has_sibling) + bits[2] * u8::from(!comment.is_empty());
        file.extend([(from + 24).wrapping_add(from_key), (to + 32).wrapping_add(to_key), flags, 0]);
        if version <= 10 || !comment.is_empty() {
            file.extend((comment.len() as u32 + length_key).to_le_bytes());
            file.extend(comment.iter());
        }
    }
    for at in 1024..file.len() {
        let key = b"[(C) Copyright Mr. Dong Shiwei.]"[at % 32] & (file[12 + at % 4] & file[3] | file[8 + at % 4]);
        file[at] = file[at].wrapping_add(key);
    }
    file
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn cbr(nodes: &[Node]) -> Vec<u8> {
    let mut file = b"CCBridge Record\0\0\0\0\x02".to_vec();
    file.resize(2214, 0);
    file[1076..][..10].copy_from_slice(&utf16("韩信\0残留"));
    file[1300..][..4].copy_from_slice(&utf16("项羽"));
    file[2076] = 1;
    for index in 0..90 {
        if let Some(piece) = Position::start().piece_at(Square::new(index % 9, 9 - index / 9).unwrap()) {
            let kind = [7, 4, 3, 2, 6, 1, 5][piece.kind as usize - 1];
            file[2120 + usize::from(index)] = (0x10 << piece.color as u8) + kind;
        }
    }
    for &(text, comment, has_child, has_sibling) in nodes {
        let [from, to] = squares(text, |square| 9 * (9 - square.rank()) + square.file());
        file.extend([
            u8::from(!has_child) + 2 * u8::from(has_sibling) + 4 * u8::from(!comment.is_empty()),
            0,
            from,
            to,
        ]);
        if !comment.is_empty() {
            file.extend((utf16(comment).len() as u32).to_le_bytes());
            file.extend(utf16(comment));
        }
    }
    file
}

/// A library of records, each with its flags and its size in blocks.
fn cbl(records: &[(u8, u8, Vec<u8>)]) -> Vec<u8> {
    let mut file = b"CCBridgeLibrary".to_vec();
    file.resize(66_624 + 8 * 276, 0);
    file[60] = 8;
    for (index, (flags, blocks, record)) in records.iter().enumerate() {
        (file[66_624 + 276 * index], file[66_624 + 276 * index + 8]) = (*flags, *blocks);
        let end = file.len() + 4096 * usize::from(*blocks);
        file.extend(record);
        file.resize(end, 0);
    }
    file
}

fn one_move(text: &'static str) -> [Node; 2] {
    [GAME[0], (text, "", false, false)]
}

#[test]
fn every_version_gives_the_same_record() {
    for version in [10, 11, 12, 13, 15, 16, 18] {
        assert_eq!(pgn(xqf(version, &GAME)), EXPECTED, "version {version}");
    }
    assert_eq!(pgn(cbr(&GAME)), EXPECTED);
}

#[test]
fn the_first_move_shows_who_starts() {
    for file in [xqf(18, &one_move("h9g7")), cbr(&one_move("h9g7"))] {
        assert_eq!(only(file).start().side_to_move(), Color::Black);
    }
}

#[test]
fn a_position_may_promise_moves_and_have_none() {
    assert_eq!(outline(xqf(10, &GAME[..1])), [""]);
}

#[test]
fn a_cut_file_is_reported() {
    for build in [|nodes: &[Node]| xqf(18, nodes), cbr] {
        assert_eq!(outline(&build(&GAME)[..500]), ["f: game 1: the record breaks off inside its header"]);
        assert_eq!(outline(build(&GAME[..4])), ["f: game 1: the record breaks off inside its main line"]);
        let [Ok(entry)] = &read(build(&GAME[..7]))[..] else { panic!("one game") };
        assert_eq!(moves(entry.record()), "h2e2 h9g7 h0g2 i9h9 i0h0");
        assert_eq!(entry.flaws()[0].cause(), "the record breaks off inside its variations");
    }
}

#[test]
fn a_library_leaves_out_headings_and_deleted_records() {
    let heading = cbr(&[("", "Round 1", false, false)]);
    let mut boardless = heading.clone();
    boardless[2120..2210].fill(0);
    let library = cbl(&[
        (7, 1, heading),
        (7, 2, cbr(&one_move("h2e2"))),
        (5, 1, cbr(&one_move("b2e2"))),
        (7, 1, boardless),
        (7, 1, cbr(&one_move("a0a5"))),
        (7, 1, cbr(&one_move("c3c4"))),
    ]);
    let damaged = "f: game 4: a0a5 is not legal here: the chariot's path is blocked (red's move 1)";
    assert_eq!(outline(&library), ["h2e2", damaged, "c3c4"]);
    let cut = &library[..library.len() - 2 * 4096];
    assert_eq!(outline(cut), ["h2e2", "f: game 4: the library breaks off, 2 record(s) short"]);
}

#[test]
fn unknown_versions_are_named() {
    let mut later = cbr(&GAME);
    later[19] = 3;
    assert_eq!(outline(later), ["f: game 1: CBR version 3 is not read; versions 1 and 2 are"]);
    assert_eq!(outline(xqf(19, &GAME)), ["f: game 1: XQF version 19 is not read; versions up to 18 are"]);
    assert!(outline(b"CCBridge\x15\0\0\0")[0].ends_with("the CBL library breaks off"));
}

#[test]
fn joined_files_are_all_read() {
    let library = cbl(&[(7, 1, cbr(&one_move("c3c4")))]);
    let files = [
        (xqf(18, &one_move("h2e2")), "h2e2"),
        (xqf(10, &GAME[..1]), ""),
        (cbr(&one_move("b2e2")), "b2e2"),
        (library, "c3c4"),
    ];
    for (first, second) in files.iter().flat_map(|first| files.iter().map(move |second| (first, second))) {
        assert_eq!(outline([&first.0[..], &second.0].concat()), [first.1, second.1]);
    }
    let many = [xqf(18, &GAME).repeat(200), xqf(18, &one_move("a0a5"))].concat();
    assert!(outline(many)[200].starts_with("f: game 201: a0a5 is not legal"));
}

#[test]
fn text_and_binary_files_that_are_joined_are_reported() {
    for file in [xqf(18, &GAME), xqf(10, &GAME), cbr(&GAME), cbl(&[(7, 1, cbr(&GAME))])] {
        for joined in [[&file, EXPECTED.as_bytes()].concat(), [EXPECTED.repeat(9).as_bytes(), &file].concat()] {
            let damage = |entry: Result<hanxin::Entry, String>| {
                entry.map_or_else(Some, |entry| entry.flaws().first().map(ToString::to_string))
            };
            let reports = Vec::from_iter(read(joined).into_iter().filter_map(damage));
            assert!(reports.len() == 1 && reports[0].contains("joined on"), "{reports:?}");
        }
        assert_eq!(pgn([file, vec![0; 99]].concat()), EXPECTED);
    }
}
