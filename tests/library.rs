//! The library as another program sees it. The examples in its documentation are tests too.

use std::assert_matches;
use std::collections::HashSet;

use hanxin::{
    Book, Color, Engine, Game, Limits, Move, NetworkError, NodeId, Piece, PieceKind, Position, Record, Review, RuleSet,
    Score, Square,
};
use rand::SeedableRng;
use rand::seq::IndexedRandom;

/// Every fifth position of some random games.
fn positions() -> Vec<Position> {
    let (mut rng, mut positions) = (rand_xoshiro::SplitMix64::seed_from_u64(1), Vec::new());
    for _ in 0..4 {
        let mut position = Position::start();
        for ply in 0..200 {
            let Some(&mv) = position.legal_moves().choose(&mut rng) else { break };
            position.play(mv).unwrap();
            positions.extend((ply % 5 == 0 || position.in_check()).then(|| position.clone()));
        }
    }
    positions
}

#[test]
fn what_is_said_of_a_move_is_what_playing_it_shows() {
    for position in positions() {
        for mv in Square::all().flat_map(|from| Square::all().map(move |to| Move::new(from, to))) {
            // An illegal move gets some answer, and no panic.
            let (said, mut after) = ((position.gives_check(mv), position.is_capture(mv)), position.clone());
            assert_eq!(position.see(mv).is_some(), after.play(mv).is_ok());
            if position.is_legal(mv) {
                assert_eq!(said, (after.in_check(), after.halfmove_clock() == 0), "{position} {mv}");
                assert!(position.attackers(mv.to(), position.side_to_move()).contains(&mv.from()) || !said.1);
            }
        }
    }
}

#[test]
fn the_checkers_are_the_attackers_of_the_king() {
    let positions = positions();
    assert!(positions.iter().any(Position::in_check));
    for position in positions {
        let side = position.side_to_move();
        assert_eq!(position.checkers(), position.attackers(position.king(side), !side), "{position}");
        assert_eq!(position.checkers().is_empty(), !position.in_check());
    }
}

#[test]
fn an_empty_square_is_attacked_as_if_an_enemy_stood_there() {
    let attackers = |square: &str| {
        let squares = Position::start().attackers(square.parse().unwrap(), Color::Red);
        Vec::from_iter(squares.iter().map(Square::to_string)).join(" ")
    };
    assert_eq!(["e2", "e1", "e4", "b8", "b5"].map(attackers), ["c0 g0", "d0 f0 e0", "e3", "b2", ""]);
}

#[test]
fn see_counts_the_recapture() {
    let see = |fen: &str| fen.parse::<Position>().unwrap().see("a0a5".parse().unwrap());
    assert_eq!(see("4k4/9/9/9/n8/9/9/9/9/R2K5 w"), Some(400));
    assert_eq!(see("r3k4/9/9/9/n8/9/9/9/9/R2K5 w"), Some(-500));
}

#[test]
fn a_position_survives_its_setup_and_its_mirrors_and_hashes_without_its_counters() {
    for position in positions() {
        let mut setup = position.setup();
        (setup.halfmove_clock, setup.move_number) = (7, 99);
        let alike =
            [setup.validate().unwrap(), position.mirrored().mirrored(), position.swapped().swapped(), position.clone()];
        assert_eq!(HashSet::from(alike).len(), 1);
        assert_ne!(position.key(), position.swapped().key());
    }
    assert_eq!(Position::start().pieces().next().unwrap().1, Piece { color: Color::Red, kind: PieceKind::Chariot });
}

#[test]
fn bad_names_are_refused_with_their_text() {
    for text in ["", "a", "j0", "a10", "0a", "炮"] {
        assert_eq!(text.parse::<Square>().unwrap_err().to_string(), format!("'{text}' is not a square from a0 to i9"));
    }
    assert_eq!("ASIAN".parse(), Ok(RuleSet::Asian));
    assert!("chess".parse::<RuleSet>().unwrap_err().to_string().starts_with("'chess' is not a rule set"));
    assert!("hanxin-book 1\nh2h3x".parse::<Book>().unwrap_err().to_string().starts_with("<text>:2: "));
}

#[test]
fn scores_are_ordered_to_their_extremes_and_a_win_by_rule_is_told() {
    use Score::{Centipawns, Mate};
    let rising =
        [Mate(0), Mate(-1), Mate(i32::MIN), Centipawns(i32::MIN), Centipawns(i32::MAX), Mate(i32::MAX), Mate(1)];
    assert!(rising.is_sorted_by(|one, other| one < other));
    assert!(rising.iter().all(|score| score.win_by_rule().is_none()));
}

#[test]
fn a_network_is_taken_from_bytes_and_a_bad_one_changes_nothing() {
    let mut engine = Engine::with_hash(1).unwrap();
    engine.load_network_bytes(include_bytes!("fixtures/formats/v1.nnue")).unwrap();
    assert_matches!(engine.load_network_bytes(b"weights"), Err(NetworkError::Foreign));
    assert_eq!(engine.evaluate(&Position::start()), 8);
}

#[test]
fn a_review_leaves_the_engines_options_as_they_were() {
    let (mut engine, game) = (Engine::with_hash(1).unwrap(), "startpos moves h2e2 h9g7".parse::<Game>().unwrap());
    engine.set_multipv(3);
    assert_eq!(Review::new(&mut engine, Record::from(&game), &Limits::depth(3)).judgements().len(), 2);
    assert_eq!(engine.search(&game, &Limits::depth(3)).len(), 3);
}

#[test]
fn a_search_in_the_background_finds_what_one_in_the_foreground_does() {
    let (game, limits) = (Game::default(), Limits::depth(5));
    let search = Engine::with_hash(1).unwrap().start(game.clone(), limits.clone()).unwrap();
    let last = search.progress().last().unwrap();
    let (mut engine, lines) = search.wait();
    engine.new_game();
    assert_eq!([&last.pv, &lines[0].pv], [&engine.search(&game, &limits)[0].pv; 2]);
}

#[test]
fn notes_and_tags_can_be_taken_back() {
    let mut record = Record::new(Position::start());
    let (blank, node) = (record.clone(), record.play(NodeId::ROOT, "h2e2".parse().unwrap()).unwrap());
    record.set_tag("Event", "A cup");
    record.add_comment(node, "old");
    record.add_glyph(node, 2);
    record.remove_tag("event");
    record.set_comment(node, "new");
    record.set_glyphs(node, &[1]);
    assert_eq!(
        (record.tags().count(), record.comment(node), record.glyphs(node)),
        (blank.tags().count(), "new", &[1][..])
    );
}
