use proptest::prelude::*;

use super::testing::{random_position, seeded};
use super::*;

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn every_move() -> impl Iterator<Item = Move> {
    Square::all().flat_map(|from| Square::all().map(move |to| Move::new(from, to)))
}

#[test]
fn perft_from_the_start() {
    let counts: Vec<_> = (0..=4).map(|depth| Position::start().perft(depth)).collect();
    assert_eq!(counts, [1, 44, 1920, 79_666, 3_290_240]);
}

#[test]
fn fen_is_read_as_programs_write_it() {
    let board = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR";
    for tail in ["", " w", " r", " w - - 0 0", " w 0 1", "/ w - - 0 1", "  R  -  -", " w -- 0 1"] {
        assert_eq!(position(&format!("{board}{tail}")).to_string(), format!("{board} w - - 0 1"));
    }
    assert_eq!(position(&board.replace('n', "h").replace('B', "E")), Position::start());
    assert_eq!(position(&format!("{board} b 7 30")).to_string(), format!("{board} b - - 7 30"));
    assert_eq!(position(&format!("{board} b - - 99999999999 99999999999")).move_number(), 1_000_000);
}

#[test]
fn a_bad_fen_is_refused_with_its_cause() {
    for (fen, cause) in [
        ("hello", "this has 1"),
        ("4k4/9/9/9/9/9/9/9/9/3K6", "rank 0 of the FEN has 10 files"),
        ("4k4/9/9/9/9/9/9/9/9/3K4Q", "'Q' in the FEN is not a piece"),
        ("4k4/9/9/9/9/9/9/9/9/3K5 x", "the side to move is 'x'"),
        ("4k4/9/9/9/9/9/9/9/9/3K5 w - - 0 1 h2e2", "'h2e2' is out of place"),
        ("4k4/9/9/9/9/9/9/9/9/9", "red has no king"),
        ("4k4/9/9/9/9/9/9/RRR6/9/3K5", "red has 3 chariots, and can have at most 2"),
        ("4k4/9/9/9/9/9/1P7/9/9/3K5", "a red pawn can never reach b3"),
        ("4k4/3a5/9/9/9/9/9/9/9/5K3", "a black advisor can never reach d8"),
        ("4k4/9/9/9/2B6/9/9/9/9/5K3", "a red elephant can never reach c5"),
        ("4k4/9/9/9/9/9/9/9/9/2K6", "a red king can never reach c0"),
        ("4k4/9/9/9/9/9/9/9/9/4K4", "the kings face each other"),
        ("4k4/9/9/9/4R4/9/9/9/9/3K5 w", "black is in check, but it is not black's turn"),
    ] {
        let error = fen.parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(cause), "{fen}: {error}");
    }
}

#[test]
fn an_illegal_move_is_refused_with_its_cause() {
    let start = Position::start();
    let pinned = position("3k5/9/9/9/9/2B6/9/3N5/3K5/5c3 w");
    let screen = position("3k5/9/9/4c4/9/9/R8/9/9/4K4 w");
    for (position, mv, cause) in [
        (&start, "e5e6", "there is no piece on e5"),
        (&start, "a9a8", "it is red's turn"),
        (&start, "a0a3", "the mover's own piece is on a3"),
        (&start, "a0a0", "the chariot does not move that way"),
        (&start, "b0d1", "the horse's leg is blocked on c0"),
        (&start, "a0a5", "the chariot's path is blocked"),
        (&start, "b2b7", "a cannon captures over exactly one piece"),
        (&start, "b2b8", "the cannon's path is blocked"),
        (&start, "a3b3", "a pawn moves sideways only after crossing the river"),
        (&start, "d0c1", "the advisor cannot leave the palace"),
        (&pinned, "c4e6", "an elephant cannot cross the river"),
        (&pinned, "d2e4", "the kings would face"),
        (&screen, "a3e3", "the king would be in check"),
    ] {
        assert_eq!(position.check_move(mv.parse().unwrap()).unwrap_err().to_string(), cause);
    }
}

#[test]
fn moves_are_read_in_both_rank_numberings() {
    let mv = Move::new(Square::at(7, 9), Square::at(6, 7));
    assert_eq!("H9-G7".parse(), Ok(mv));
    assert_eq!(Move::parse("h10g8", Ranks::FromOne), Ok(mv));
    assert_eq!(mv.text(Ranks::FromOne), "h10g8");
    for text in ["", "h9", "h10g8", "j0a0", "h9g7x", "炮二平五"] {
        assert!(text.parse::<Move>().is_err(), "{text}");
    }
}

#[test]
fn an_exchange_sees_screens_and_legs_come_and_go() {
    for (fen, mv, gain) in [
        ("3k5/9/9/p8/9/9/9/9/R8/4K4 w", "a1a6", 80),
        ("r2k5/9/9/p8/9/9/9/9/R8/4K4 w", "a1a6", 80 - 900),
        // The cannon behind the chariot loses its screen when the chariot captures.
        ("r2k5/9/9/p8/9/9/9/9/R8/C3K4 w", "a1a6", 80 - 900),
        // With a pawn between them, it gains one.
        ("r2k5/9/9/c8/P8/9/P8/9/9/C3K4 w", "a5a6", 420),
        // A horse defends only while its leg is free.
        ("3k5/1n7/9/2p6/9/9/9/9/2R6/4K4 w", "c1c6", 80 - 900),
        ("3k5/1n7/1P7/2p6/9/9/9/9/2R6/4K4 w", "c1c6", 80),
    ] {
        let (position, mv) = (position(fen), mv.parse().unwrap());
        assert!(position.see_ge(mv, gain) && !position.see_ge(mv, gain + 1), "{fen}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn unmake_restores_and_keys_match_a_fresh_position(start in random_position()) {
        let mut board = start.clone();
        for mv in start.legal_moves() {
            let undo = board.make(mv);
            let fresh = position(&board.to_string());
            prop_assert_eq!((board.key(), board.part_keys()), (fresh.key(), fresh.part_keys()));
            prop_assert_eq!((board.rows, board.columns, board.danger), (fresh.rows, fresh.columns, fresh.danger));
            prop_assert_eq!(start.gives_check(mv), fresh.in_check());
            board.unmake(mv, &undo);
            prop_assert_eq!(board.to_string(), start.to_string());
            prop_assert_eq!((board.key(), board.alive, board.rows, board.columns), (start.key(), start.alive, start.rows, start.columns));
            prop_assert_eq!(board.legal_moves(), start.legal_moves());
        }
    }

    #[test]
    fn a_piece_can_be_captured_when_a_legal_move_reaches_it(position in random_position()) {
        let (enemy, legal) = (!position.side_to_move(), position.legal_list());
        for target in Square::all().filter(|&square| position.cell(square).belongs_to(enemy)) {
            prop_assert_eq!(position.can_capture_on(target), legal.iter().any(|mv| mv.to() == target), "{}", target);
        }
    }

    #[test]
    fn the_legality_test_agrees_with_the_generator(position in random_position()) {
        let mut generated = position.legal_moves();
        generated.sort_by_key(|mv| mv.bits());
        let accepted: Vec<_> = (0..=u16::MAX).map(Move::from_bits).filter(|&mv| position.is_legal(mv)).collect();
        prop_assert_eq!(generated, accepted);
    }

    #[test]
    fn a_move_is_legal_when_it_leaves_a_valid_position(position in random_position()) {
        for mv in every_move().filter(|&mv| position.is_pseudo_legal(mv)) {
            let mut setup = position.setup();
            setup.set(mv.to(), setup.get(mv.from()));
            setup.set(mv.from(), None);
            setup.side_to_move = !setup.side_to_move;
            prop_assert_eq!(position.check_move(mv).is_ok(), setup.validate().is_ok());
        }
    }

    #[test]
    fn captures_and_quiet_moves_make_up_all_moves(position in random_position()) {
        let (mut captures, mut quiets) = (MoveList::new(), MoveList::new());
        position.generate::<true, false>(&mut captures);
        position.generate::<false, true>(&mut quiets);
        prop_assert!(captures.iter().all(|&mv| position.is_capture(mv)));
        prop_assert!(!quiets.iter().any(|&mv| position.is_capture(mv)));
        let legal = captures.iter().chain(quiets.iter()).filter(|&&mv| position.is_safe(mv)).count();
        prop_assert_eq!(legal, position.legal_moves().len());
    }

    #[test]
    fn symmetry_keeps_the_count_of_lines(position in random_position()) {
        prop_assert_eq!(position.perft(2), position.mirrored().perft(2));
        prop_assert_eq!(position.perft(2), position.swapped().perft(2));
    }
}
