use proptest::prelude::*;

use super::Notation;
use crate::board::testing::{random_position, seeded};
use crate::board::{Color, Move, Piece, PieceKind, Position, Square};

const NOTATIONS: [Notation; 4] = [Notation::Iccs, Notation::Chinese, Notation::Traditional, Notation::Wxf];
const START: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR";
const PAIRS: &str = "3k5/9/9/9/9/2B4R1/9/3A3R1/9/2BAK4";
const THREE: &str = "3k5/9/2P6/2P6/2P6/9/9/9/9/4K4";
const FOUR: &str = "5k3/2P6/2P6/2P6/2P6/9/9/9/9/4K4";
const FIVE: &str = "2P6/2P6/2P2k3/2P6/2P6/9/9/9/9/4K4";
const TWO_FILES: &str = "3k5/9/2P6/2P3P2/2P3P2/9/9/9/9/4K4";

fn read(board: &str, text: &str) -> String {
    Notation::read(&board.parse().unwrap(), text).map_or_else(|error| error.to_string(), |mv| mv.to_string())
}

#[test]
fn moves_are_written_in_the_usual_forms() {
    for (board, iccs, chinese, traditional, wxf) in [
        (START, "h2e2", "炮二平五", "炮二平五", "C2.5"),
        (START, "b0c2", "马八进七", "馬八進七", "H8+7"),
        (START, "h2h1", "炮二退一", "炮二退一", "C2-1"),
        (&format!("{START} b"), "c9e7", "象３进５", "象３進５", "E3+5"),
        (&format!("{START} b"), "e9e8", "将５进１", "將５進１", "K5+1"),
        (PAIRS, "h4h9", "前车进五", "前車進五", "R++5"),
        (PAIRS, "h2g2", "后车平三", "後車平三", "R-.3"),
        (PAIRS, "d2e1", "仕六退五", "仕六退五", "A6-5"),
        (PAIRS, "c0e2", "相七进五", "相七進五", "E7+5"),
        (THREE, "c7c8", "前兵进一", "前兵進一", "P++1"),
        (THREE, "c6d6", "中兵平六", "中兵平六", "P7.6"),
        (FOUR, "c8b8", "一兵平八", "一兵平八", "++.8"),
        (FOUR, "c7b7", "二兵平八", "二兵平八", "P+.8"),
        (FOUR, "c6b6", "三兵平八", "三兵平八", "P-.8"),
        (FIVE, "c7b7", "三兵平八", "三兵平八", "P7.8"),
        (FIVE, "c5b5", "五兵平八", "五兵平八", "--.8"),
        (TWO_FILES, "g6f6", "前三平四", "前三平四", "3+.4"),
        (TWO_FILES, "c6b6", "中七平八", "中七平八", "77.8"),
    ] {
        let (position, mv): (Position, Move) = (board.parse().unwrap(), iccs.parse().unwrap());
        assert_eq!(NOTATIONS.map(|notation| notation.write(&position, mv)), [iccs, chinese, traditional, wxf]);
    }
}

#[test]
fn other_writers_forms_are_read() {
    for (board, iccs, texts) in [
        (START, "h2e2", &["H2-E2", "砲2平5", "包二 平五", "c2=5", "Ｃ２＝５", "Che2", "Ch2-e2"][..]),
        (START, "g0e2", &["B3+5", "象三進五", "Ege2"]),
        (START, "g3g4", &["g4", "卒３进１"]),
        (PAIRS, "h4h9", &["+R+5", "车前进五", "俥二进五", "R2+5", "Rh9+"]),
        (PAIRS, "c0a2", &["后相进九", "E0a2"]),
        (FOUR, "c5b5", &["后兵平八", "Pd.8"]),
        (TWO_FILES, "c7b7", &["三兵平八", "前兵七平八", "+7.8", "Pc.8"]),
    ] {
        for text in texts {
            assert_eq!(read(board, text), iccs, "{text}");
        }
    }
}

#[test]
fn a_refusal_names_its_cause() {
    assert_eq!(read(START, "炮三平五"), "炮三平五 is not legal here: no cannon on file 3");
    assert_eq!(read(START, "马二进五"), "马二进五 is not legal here: the horse does not move that way");
    assert_eq!(read(START, "炮二平十"), "'炮二平十' is not a move");
    assert_eq!(read(PAIRS, "车二平三"), "车二平三 is ambiguous: it may be h2g2 or h4g4");
}

#[test]
fn a_line_is_written_as_far_as_it_is_legal() {
    let moves = ["h2e2", "h9g7", "h2e2"].map(|text| text.parse().unwrap());
    assert_eq!(Notation::Chinese.write_line(&Position::start(), moves), ["炮二平五", "马８进７"]);
    assert_eq!(Notation::Chinese.write(&Position::start(), moves[1]), "h9g7");
}

fn assert_unambiguous(position: &Position) {
    for (mv, notation) in position.legal_moves().into_iter().flat_map(|mv| NOTATIONS.map(|notation| (mv, notation))) {
        assert_eq!(Notation::read(position, &notation.write(position, mv)), Ok(mv), "{position}");
    }
}

#[test]
fn no_stack_of_pawns_is_ambiguous() {
    let squares: Vec<Square> = (0..3).flat_map(|file| (5..10).map(move |rank| Square::at(file, rank))).collect();
    for set in (0..1_u32 << squares.len()).filter(|set| set.count_ones() <= 5) {
        let mut setup = "5k3/9/9/9/9/9/9/9/9/4K4".parse::<Position>().unwrap().setup();
        for (_, &square) in squares.iter().enumerate().filter(|(index, _)| set >> index & 1 == 1) {
            setup.set(square, Some(Piece { color: Color::Red, kind: PieceKind::Pawn }));
        }
        let position = setup.validate().unwrap();
        assert_unambiguous(&position);
        assert_unambiguous(&position.swapped());
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_written_move_is_ambiguous(position in random_position()) {
        assert_unambiguous(&position);
    }
}
