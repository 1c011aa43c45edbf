use hanxin::{Game, Outcome, Position, Rules};

use crate::{MATERIALS, TABLES, after, positions};

/// The plies to mate, if a plain search to this depth finds one. They are odd if the side to move wins.
fn minimax(position: &Position, depth: usize) -> Option<usize> {
    let moves = position.legal_moves();
    if moves.is_empty() {
        return Some(0);
    }
    let depth = depth.checked_sub(1)?;
    combine(moves.into_iter().map(|mv| minimax(&after(position, mv), depth)).collect())
}

fn combine(replies: Vec<Option<usize>>) -> Option<usize> {
    let quickest_win = replies.iter().flatten().filter(|&plies| plies % 2 == 0).min();
    let slowest_loss = || replies.iter().all(Option::is_some).then(|| replies.iter().flatten().max())?;
    quickest_win.or_else(slowest_loss).map(|plies| plies + 1)
}

fn plies_to_mate(position: &Position) -> Option<usize> {
    let probe = TABLES.probe(position).unwrap().unwrap();
    (probe.outcome != Outcome::Draw && !probe.by_perpetual_check).then_some(probe.line.len())
}

#[test]
fn short_mates_are_those_of_a_plain_search() {
    let mut mates = 0;
    for position in MATERIALS.into_iter().flat_map(|material| positions(material).take(150)) {
        let expected = minimax(&position, 4);
        assert_eq!(plies_to_mate(&position).filter(|&plies| plies <= 4), expected, "{position}");
        mates += usize::from(expected.is_some());
    }
    assert!(mates >= 20, "{mates}");
}

#[test]
fn every_distance_follows_from_the_boards_own_moves() {
    for position in MATERIALS.into_iter().flat_map(|material| positions(material).take(150)) {
        let replies = Vec::from_iter(position.legal_moves().into_iter().map(|mv| plies_to_mate(&after(&position, mv))));
        let expected = if replies.is_empty() { Some(0) } else { combine(replies) };
        assert_eq!([&position, &position.mirrored()].map(plies_to_mate), [expected; 2], "{position}");
    }
}

/// Whether the side to move loses within this depth, by mate or by the referee's ruling.
fn is_lost(game: &mut Game, depth: usize) -> bool {
    let loss = Outcome::Win(!game.position().side_to_move());
    let all_moves = |game: &mut Game, holds: &mut dyn FnMut(&mut Game) -> bool| {
        game.position().legal_moves().into_iter().all(|mv| (game.play(mv), holds(game), game.undo()).1)
    };
    game.verdict(Rules::default()).map_or_else(
        || {
            depth >= 2
                && all_moves(game, &mut |game| match game.verdict(Rules::default()) {
                    Some(verdict) => verdict.outcome == loss,
                    None => {
                        // What the tables call a plain mate is held against a search by the other tests.
                        plies_to_mate(game.position()).is_some_and(|plies| plies % 2 == 1)
                            || game.position().in_check() && !all_moves(game, &mut |game| !is_lost(game, depth - 2))
                    }
                })
        },
        |verdict| verdict.outcome == loss,
    )
}

#[test]
fn a_position_held_only_by_perpetual_check_is_lost() {
    let is_lost_by_rule = |position: &Position| {
        let probe = TABLES.probe(position).unwrap().unwrap();
        probe.by_perpetual_check && probe.outcome == Outcome::Win(!position.side_to_move())
    };
    let position: Position = PERPETUAL.parse().unwrap();
    assert!(is_lost_by_rule(&position));
    // Each position must come round three times before the search can see the loss.
    assert_eq!([6, 16].map(|depth| is_lost(&mut Game::new(position.clone()), depth)), [false, true]);
    let end = TABLES.probe(&position).unwrap().unwrap().line.into_iter().fold(position, |it, mv| after(&it, mv));
    assert!(end.legal_moves().is_empty());
}

/// The horse checks for ever, or is lost.
const PERPETUAL: &str = "3k5/9/9/9/9/7R1/2n6/5K3/9/9 b";
