use hanxin::{Engine, Game, Info, Limits, Outcome, Position, Rules, Score};

use crate::{HORSE_AGAINST_ADVISOR, MATERIALS, TABLES, after, positions};

fn engine() -> Engine {
    let mut engine = Engine::with_hash(1).unwrap();
    engine.set_tablebase(Some(TABLES.clone()));
    engine
}

fn search(line: &str) -> Info {
    engine().search(&line.parse().unwrap(), &Limits::nodes(2_000)).swap_remove(0)
}

fn outcome(position: &Position) -> Outcome {
    TABLES.probe(position).unwrap().unwrap().outcome
}

#[test]
fn the_engine_takes_the_shortest_win_and_the_longest_defence() {
    for position in MATERIALS.into_iter().flat_map(|material| positions(material).take(15)) {
        let (probe, mut game, mut engine) = (TABLES.probe(&position).unwrap().unwrap(), Game::new(position), engine());
        let verdict = loop {
            match game.verdict(Rules::default()) {
                Some(verdict) => break verdict,
                None => game.play(engine.search(&game, &Limits::nodes(200))[0].pv[0]).unwrap(),
            }
        };
        assert_eq!(verdict.outcome, probe.outcome, "{game}");
        assert!(probe.outcome == Outcome::Draw || game.moves().len() == probe.line.len(), "{game}");
    }
}

#[test]
fn a_mate_is_shown_whole_from_a_table_and_from_before_one() {
    for fen in [HORSE_AGAINST_ADVISOR, "3k5/4a4/9/9/9/9/3r5/9/4N4/4K4 w"] {
        let Info { score, pv, is_from_tablebase, tablebase_hits, .. } = search(fen);
        assert_eq!(
            (score, is_from_tablebase, tablebase_hits > 0),
            (Score::Mate(pv.len().div_ceil(2) as i32), true, true)
        );
        assert!(pv.into_iter().fold(fen.parse().unwrap(), |it, mv| after(&it, mv)).legal_moves().is_empty());
    }
}

#[test]
fn a_draw_is_searched_among_the_moves_that_hold_it() {
    let has_a_blunder = |it: &Position| it.legal_moves().into_iter().any(|mv| outcome(&after(it, mv)) != Outcome::Draw);
    for position in positions("KNvKAB").filter(|it| outcome(it) == Outcome::Draw && has_a_blunder(it)).take(20) {
        let line = search(&position.to_string());
        assert_eq!((line.score, outcome(&after(&position, line.pv[0]))), (Score::Centipawns(0), Outcome::Draw));
        assert!(line.is_from_tablebase && line.nodes > 100, "{position}");
    }
}

#[test]
fn a_mate_beyond_the_move_limit_is_not_counted_on() {
    let plies = search(HORSE_AGAINST_ADVISOR).pv.len();
    let is_mate =
        |clock: usize| matches!(search(&format!("{HORSE_AGAINST_ADVISOR} - - {clock} 90")).score, Score::Mate(_));
    assert_eq!([120 - plies, 117].map(is_mate), [true, false]);
}

#[test]
fn a_win_steers_clear_of_a_position_that_has_stood_twice() {
    let mut tried = 0;
    for position in positions("KRvKAA").filter(|it| outcome(it) == Outcome::Win(it.side_to_move())).take(40) {
        let line = search(&position.to_string()).pv;
        let [first, second, ..] = line[..] else { continue };
        let back = |mv: hanxin::Move| hanxin::Move::new(mv.to(), mv.from());
        // The game starts after the best move, and comes twice to the position before it.
        let cycle = [second, back(first), back(second), first];
        let mut game = Game::new(after(&position, first));
        if position.is_capture(first) || !cycle.iter().chain(&cycle[..3]).all(|&mv| game.play(mv).is_ok()) {
            continue;
        }
        if game.position().key() == position.key() {
            assert_ne!(search(&game.to_string()).pv[0], first, "{game}");
            tried += 1;
        }
    }
    assert!(tried >= 10, "{tried}");
}

#[test]
fn a_weak_level_does_without() {
    let mut engine = engine();
    engine.set_level(Some(3));
    assert_eq!(engine.search(&HORSE_AGAINST_ADVISOR.parse().unwrap(), &Limits::depth(5))[0].tablebase_hits, 0);
}
