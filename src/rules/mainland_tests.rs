use super::class::Class;
use super::tests::{repeated, ruling};
use super::*;
use crate::board::Position;

const MAINLAND: Rules = Rules::new(RuleSet::Mainland);

/// A move's kind, and the first move that it threatens.
fn class(fen: &str, mv: &str) -> String {
    let (position, mv): (Position, _) = (fen.parse().unwrap(), mv.parse().unwrap());
    assert!(position.is_legal(mv), "{fen}");
    let Class { kind, is_joint, line, .. } = Class::of(&position, mv, RuleSet::Mainland);
    let first = line.first().map(|mv| format!(" {mv}")).unwrap_or_default();
    format!("{}{kind:?}{first}", if is_joint { "Joint " } else { "" })
}

#[test]
fn each_way_of_threatening_is_classed() {
    for (name, fen, mv, expected) in [
        ("a mate in one", "4k4/R8/9/9/9/9/9/9/9/1R1K5 w", "b0c0", "MateThreat c0c9"),
        ("a loose cannon", "3aka3/9/9/2c6/9/9/9/1R7/9/3K5 w", "b2c2", "Chase c2c6"),
        ("a protected cannon", "3aka3/9/9/2c5r/9/9/9/1R7/9/3K5 w", "b2c2", "Idle"),
        ("a check that skewers", "9/4k3n/9/p8/9/9/9/9/R8/3K5 w", "a1b1", "Chase b1b8"),
        ("two attackers against one defender", "3aka3/9/9/2c5r/9/9/9/1R7/2R6/3K5 w", "b2c2", "Joint Chase c2c6"),
        ("an offer of exchange", "3aka3/9/9/2r6/9/9/9/1R7/9/3K5 w", "b2c2", "Idle"),
        ("a pawn's own attack", "3aka3/9/2c6/1P7/9/9/9/9/9/3K5 w", "b6c6", "Idle"),
        ("a pawn that uncovers a chariot", "3aka3/9/1c7/9/1P7/9/9/9/1R7/3K5 w", "b5c5", "Chase b1b7"),
        ("a pawn at home", "3aka3/9/9/2p6/9/9/9/1R7/9/3K5 w", "b2c2", "Idle"),
        ("a threat that stood before", "3aka3/9/9/2c6/9/9/9/2R6/9/3K5 w", "c2c3", "Idle"),
        ("a king out of check", "3aka3/9/9/9/9/9/4n4/9/R2K4n/9 w", "d1d0", "Idle"),
        ("a capture that allows mate", "3ak4/4a4/9/2c6/9/9/9/r8/8r/1R2K4 w", "b0c0", "Idle"),
    ] {
        assert_eq!(class(fen, mv), expected, "{name}");
    }
}

#[test]
fn threats_of_any_mix_are_forbidden() {
    for (fen, cycle, expected) in [
        (
            "3aka3/9/9/1nc6/9/9/9/1R7/9/3K5 w",
            "b2c2 e9e8 c2b2 e8e9",
            "black-wins: red chases on every move since move 1",
        ),
        (
            "3k5/9/9/9/9/9/9/9/cr1CAK3/9 w",
            "d1d3 b1b3 d3d1 b3b1",
            "red-wins: black checks or chases on every move since move 1",
        ),
        ("4k4/R8/9/9/9/9/9/9/9/3K5 w", "a8a9 e9e8 a9a8 e8e9", "black-wins: red checks on every move since move 1"),
        (
            "4k4/R8/9/9/9/8p/9/9/9/1R1K5 w",
            "b0c0 i4h4 c0b0 h4i4",
            "black-wins: red threatens mate on every move since move 1",
        ),
    ] {
        assert_eq!(ruling(&repeated(fen, cycle), MAINLAND), expected);
    }
}

#[test]
fn red_must_vary_only_early_in_a_game_from_the_start() {
    let cycle = "h0g2 h9g7 g2h0 g7h9";
    assert!(
        ruling(&repeated("startpos", cycle), MAINLAND)
            .starts_with("black-wins: red must vary within the first 25 moves")
    );
    let after = |rounds: usize| {
        format!("startpos moves a3a4 a6a5 {}", format!("{cycle} ").repeat(rounds)).parse::<Game>().unwrap()
    };
    assert_eq!([12, 13].map(|rounds| ruling(&after(rounds), MAINLAND).starts_with("draw")), [false, true]);
    let unknown = "rnbakabnr/9/1c5c1/2p1p1p1p/p8/P8/2P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 2";
    assert!(ruling(&repeated(unknown, cycle), MAINLAND).starts_with("draw"));
}

#[test]
fn nine_forbidden_moves_lose_with_no_repetition() {
    let chase = "a2b2 b6c6 b2c2 c6d6 c2d2 d6g6 d2g2 g6h6 g2h2 h6i6 h2i2 i6a6 i2a2 a6c6 a2c2 c6h6 c2h2";
    let mut game: Game = format!("3aka3/9/9/1c7/9/9/9/R8/4A4/4K4 w moves {chase}").parse().unwrap();
    let expected = "black-wins: nine forbidden moves in a row: red chases on every move since move 1";
    assert_eq!([ruling(&game, MAINLAND), ruling(&game, Rules::default())], [expected, "ongoing"]);
    let last = game.undo().unwrap();
    assert_eq!(ruling(&game, MAINLAND), "ongoing");
    assert_eq!(Referee::new(RuleSet::Mainland).forfeit(game.history(), last), Some(vec![last]));
}
