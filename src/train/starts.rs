//! Where self-play games start.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::board::{Color, Move, Piece, PieceKind, Placement, Position, Setup, Square};
use crate::book::{Book, Randomness};
use crate::records::Record;
use crate::runs::{Digest, Inputs, Observer};

const LONGEST_OPENING: usize = 120;

/// The first moves of a game.
pub(crate) struct Opening {
    start: Position,
    moves: Vec<Move>,
}

impl Opening {
    fn new(record: &Record) -> Opening {
        Opening { start: record.start().clone(), moves: record.moves().take(LONGEST_OPENING).collect() }
    }

    /// Every good entry of an input, and what tells that input from others.
    pub(crate) fn read_all(inputs: &Inputs, observer: &dyn Observer) -> anyhow::Result<(Vec<Opening>, Digest)> {
        let (name, mut openings, mut digest) = (inputs.name(), Vec::new(), Digest::default());
        for entry in inputs.entries().inspect(|entry| digest.add(entry)) {
            match entry {
                Ok(entry) => openings.push(Opening::new(entry.record())),
                Err(error) if error.is_io() => return Err(error.into()),
                Err(error) => observer.problem(&error),
            }
        }
        anyhow::ensure!(!openings.is_empty(), "{name}: there are no openings in it");
        Ok((openings, digest))
    }

    /// If there are no `openings`, every position that the book plays into. Its rare lines then count as much as its
    /// main ones, which makes for more varied games.
    pub(crate) fn or_whole_book(mut openings: Vec<Opening>) -> Vec<Opening> {
        if openings.is_empty() {
            let add = |_: &[Move], start: &Position| openings.push(Opening { start: start.clone(), moves: Vec::new() });
            Book::built_in().each_played_line(add);
        }
        openings
    }
}

/// A position from the first plies of one of `openings`, and a few random moves on.
pub(super) fn opening(openings: &[Opening], rng: &mut impl Rng) -> Position {
    let mut position = along(openings, 0..=60, rng);
    // A position near the start needs more to set it apart from the other games.
    let random_plies = rng.random_range(1..=3) + if position.move_number() < 5 { rng.random_range(0..4) } else { 0 };
    for _ in 0..random_plies {
        if let Some(&mv) = position.legal_list().choose(rng) {
            position.make(mv);
        }
    }
    position
}

/// A position with pieces taken off at random, for uneven material and for endings that games seldom reach.
pub(super) fn thinned(openings: &[Opening], rng: &mut impl Rng) -> Option<Position> {
    let mut setup = along(openings, 16..=LONGEST_OPENING, rng).setup();
    let share = rng.random_range(0.1..0.6);
    for square in Square::all() {
        if setup.get(square).is_some_and(|piece| piece.kind != PieceKind::King) && rng.random_bool(share) {
            setup.set(square, None);
        }
    }
    setup.halfmove_clock = 0;
    setup.validate().ok()
}

/// A few attackers and any guards, anywhere.
pub(super) fn ending(rng: &mut impl Rng) -> Option<Position> {
    use PieceKind::{Advisor, Cannon, Chariot, Elephant, Horse, King, Pawn};
    let mut setup = Setup::empty();
    for (color, attackers) in [(Color::Red, rng.random_range(1..=3)), (Color::Black, rng.random_range(0..=2))] {
        let mut kinds = vec![King];
        for guard in [Advisor, Elephant] {
            kinds.extend(std::iter::repeat_n(guard, *[0, 1, 2, 2].choose(rng)?));
        }
        for _ in 0..attackers {
            kinds.push(*[Pawn, Pawn, Horse, Cannon, Chariot].choose(rng)?);
        }
        for kind in kinds {
            let piece = Piece { color, kind };
            let is_free =
                |&square: &Square| setup.get(square).is_none() && Placement::of_piece(piece, square).is_some();
            setup.set(*Square::all().filter(is_free).collect::<Vec<_>>().choose(rng)?, Some(piece));
        }
    }
    setup.side_to_move = *Color::BOTH.choose(rng)?;
    setup.validate().ok()
}

fn along(openings: &[Opening], plies: std::ops::RangeInclusive<usize>, rng: &mut impl Rng) -> Position {
    let from_book;
    let opening = match openings.choose(rng) {
        Some(opening) => opening,
        None => {
            from_book =
                Opening::new(&Record::from(&Book::built_in().random_line(*plies.end(), Randomness::Large, rng)));
            &from_book
        }
    };
    let (mut position, last) = (opening.start.clone(), opening.moves.len().min(*plies.end()));
    for &mv in &opening.moves[..rng.random_range(last.min(*plies.start())..=last)] {
        position.make(mv);
    }
    position
}
