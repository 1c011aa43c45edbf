use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::hole::MARBLES;
use super::*;

/// Red's goal is full but for d4, and Blue has stayed on its tip.
const NEARLY: &str = "B/RR/RRR/RRR1/7R5/12/11/10/R8/10/11/12/13/BBBB/BBB/BB/1 R";
/// Red is walled in.
const BLOCKED: &str = "1/2/3/4/13/12/11/YYYYYYYYY1/9/10/11/3PPPPPP3/4PPPPY4/RRRR/RRR/RR/R R";
/// Far more than any search here takes, so that no result depends on the machine.
const AMPLE: Duration = Duration::from_mins(10);

fn game(line: &str) -> Game {
    line.parse::<Record>().unwrap().game
}

fn turned(position: &Position) -> Position {
    let army = |color: Color| (color.turned(1), position.marbles(color).map(|hole| hole.turned(1)));
    let finished: Vec<_> = position.finishers().map(|color| color.turned(1)).collect();
    Position::new(&position.colors().map(army).collect::<Vec<_>>(), position.turn().turned(1), &finished)
}

/// Marbles strewn anywhere, or packed round the mover's goal, where chains are long and games end.
fn positions() -> impl Strategy<Value = Position> {
    let holes = Just(Hole::all().collect::<Vec<_>>()).prop_shuffle();
    (0..4usize, 0..6usize, holes, 0..16).prop_map(|(seating, mover, mut holes, reach)| {
        let colors = Seating::ALL[seating].0;
        let turn = colors[mover % colors.len()];
        holes.sort_by_key(|hole| reach > 8 && hole.steps_left(turn) > reach - 4);
        let army = |(seat, &color)| (color, std::array::from_fn::<_, MARBLES, _>(|n| holes[n * colors.len() + seat]));
        Position::new(&colors.iter().enumerate().map(army).collect::<Vec<_>>(), turn, &[])
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_validator_and_the_generator_agree(position in positions()) {
        let tried = Hole::all().flat_map(|from| Hole::all().map(move |to| Move::Go(from, to))).chain([Move::Pass]);
        let routes: Vec<_> = tried.filter_map(|mv| position.check(&mv.into()).ok()).collect();
        prop_assert_eq!(routes.iter().map(Route::to_move).collect::<Vec<_>>(), position.legal_moves());
        prop_assert_eq!(position.perft(1), routes.len() as u64);
        for route in routes {
            prop_assert_eq!(position.check(&route.to_string().parse().unwrap()), Ok(route));
        }
    }

    #[test]
    fn turning_the_board_changes_nothing(position in positions()) {
        let other = turned(&position);
        let turn = |mv| if let Move::Go(from, to) = mv { Move::Go(from.turned(1), to.turned(1)) } else { mv };
        let mut moves: Vec<_> = position.legal_moves().into_iter().map(turn).collect();
        moves.sort();
        prop_assert_eq!(moves, other.legal_moves());
        prop_assert_eq!(position.perft(2), other.perft(2));
        for mv in position.legal_moves() {
            prop_assert_eq!(turned(&position.after(mv)).to_string(), other.after(turn(mv)).to_string());
            prop_assert_eq!(position.route(mv).hops(), other.route(turn(mv)).hops());
        }
        for color in position.colors() {
            prop_assert_eq!(position.distance_left(color), other.distance_left(color.turned(1)));
        }
        prop_assert_eq!((0..5).fold(other, |next, _| turned(&next)).to_string(), position.to_string());
    }

    #[test]
    fn a_position_reads_back(position in positions()) {
        let text = turned(&position).to_string();
        prop_assert_eq!(text.parse::<Position>().map(|read| read.to_string()), Ok(text));
    }

    #[test]
    fn a_computer_with_no_time_still_moves_legally(position in positions()) {
        prop_assume!(!position.is_over());
        let computer = Computer { level: Level::TOP, time: Duration::ZERO };
        let mv = computer.choose(&Game::new(position.clone()), &mut Xoshiro256PlusPlus::seed_from_u64(0), || false);
        prop_assert!(position.legal_moves().contains(&mv));
    }
}

#[test]
fn perft_equals_openspiel() {
    let counts = [
        [14, 196, 4760, 115_600, 3_188_520],
        [14, 196, 2744, 66_640, 1_618_400],
        [14, 199, 2786, 39_601, 958_384],
        [14, 199, 2828, 40_189, 571_130],
    ];
    assert_eq!(Seating::ALL.map(|seating| [1, 2, 3, 4, 5].map(|depth| Position::start(seating).perft(depth))), counts);
}

#[test]
fn staying_at_home_does_not_block_a_win() {
    let game = game(&format!("{NEARLY} moves e8-d4"));
    assert_eq!((game.ending(), game.ranking()), (Some(Ending::Finished), vec![(1, Color::Red), (2, Color::Blue)]));
    assert_eq!(game.position().perft(1), 0);
}

#[test]
fn another_players_marble_can_finish_one_for_good_and_play_goes_on() {
    let start = "R/RR/RRR/RRR1/7Y5/12/11/10/R8/YYYYYYYYY1/PPPPPPPPPP1/12/13/4/3/2/1 Y";
    let game = game(&format!("{start} moves e8-d4 k1-l1 d4-e8 l1-m1"));
    assert_eq!((game.ending(), game.ranking()[0]), (None, (1, Color::Red)));
    assert!(game.position().to_string().ends_with(" Y R"));
}

#[test]
fn only_a_player_with_no_move_passes() {
    let mut blocked = game(BLOCKED);
    assert_eq!(blocked.position().legal_moves(), [Move::Pass]);
    assert_eq!(blocked.position().perft(2), blocked.position().after(Move::Pass).perft(1));
    assert_eq!(blocked.play(&"n1-m5".parse().unwrap()), Err(Illegal::MustPass(Color::Red)));
    assert!(blocked.play(&Move::Pass.into()).is_ok());
    assert_eq!(blocked.play(&Move::Pass.into()), Err(Illegal::MayNotPass(Color::Yellow)));
}

#[test]
fn thirty_rounds_with_no_progress_end_a_game_and_equal_distances_share_a_place() {
    let shuffled = |first: &str, turns| {
        let cycle = ["m5-m6", "e5-e6", "m6-m5", "e6-e5"].into_iter().cycle().take(turns);
        game(&format!("startpos moves {first} {}", cycle.collect::<Vec<_>>().join(" ")))
    };
    assert_eq!(shuffled("n1-m5 d1-e5", 59).ending(), None);
    let mut level = shuffled("n1-m5 d1-e5", 60);
    assert_eq!((level.ending(), level.ranking()), (Some(Ending::Stalled), vec![(1, Color::Red), (1, Color::Blue)]));
    assert_eq!(level.play(&"n2-m7".parse().unwrap()), Err(Illegal::Over));
    assert_eq!(shuffled("n1-m5 c1-e5", 60).ranking(), [(1, Color::Blue), (2, Color::Red)]);
}

#[test]
fn every_level_finishes_by_the_shortest_way_even_if_it_begins_with_steps_aside() {
    for level in ["1", "2", "3"] {
        let computer = Computer { level: level.parse().unwrap(), time: AMPLE };
        let mut game = game("R/RR/RRR/RRR1/4R8/12/11/10/9/10/11/12/BBBBBBBBBB3/4/3/2/1 R");
        for reply in ["m10-m11", "m11-m10", "m10-m11"] {
            game.make(computer.choose(&game, &mut Xoshiro256PlusPlus::seed_from_u64(0), || false));
            assert_eq!(game.play(&reply.parse().unwrap()).is_ok(), game.turns().len() < 5, "level {level}");
        }
        assert_eq!(game.position().finishers().next(), Some(Color::Red), "level {level}");
    }
}

#[test]
fn level_2_outplays_the_greedy_player_at_every_table() {
    for players in [2, 3, 4, 6] {
        let mut entrants = vec![Entrant::Greedy; players];
        entrants[0] = "2".parse().unwrap();
        let trial = Trial::new(&entrants, AMPLE, 0).unwrap();
        let is_win = |(game, colors): &(Game, Vec<Color>)| game.position().finishers().next() == Some(colors[0]);
        // Luck counts for more in a crowd, so it takes more games to tell.
        let games = 4 * players * players;
        let wins = (0..games).map(|number| trial.play(number)).filter(is_win).count();
        // Nearer to all of them than to its share.
        assert!(2 * wins > games + games / players, "{wins} of {games} with {players} players");
    }
}

#[test]
fn even_level_1_gets_out_of_its_corner_before_a_crowd_walls_it_in() {
    let mut entrants = [Entrant::Greedy; 6];
    entrants[0] = "1".parse().unwrap();
    let trial = Trial::new(&entrants, AMPLE, 0).unwrap();
    for (game, colors) in (0..120).map(|number| trial.play(number)) {
        let (position, color) = (game.position(), colors[0]);
        let is_at_home = position.marbles(color).iter().any(|hole| hole.corner() == Some(color));
        assert!(!is_at_home || position.finishers().any(|finisher| finisher == color), "{position}");
    }
}

#[test]
fn computers_do_not_wait_on_each_other_for_ever() {
    // Whoever advances offers the other a hop.
    let standoffs = [
        "R/RR/RRR/RR1R/13/12/11/10/4B4/10/5R5/12/13/1BBB/BBB/BB/B R",
        "R/1R/RRR/1RRR/4R4WWWW/3P5WWW/9WW/1R7W/9/1P8/PP9/PP10/PPPP9/BBBB/BBB/BB/B R WB",
        "R/RR/RRR/1R2/7R1WWWW/7R1W1W/9W1/8RW/8W/P8W/PP9/PPP9/PPPP9/BBBB/BBB/BB/B W BP",
        "R/RR/RRR/RRRR/GGG6WWWW/GGG6WWW/G8WW/GG7W/2P6/P8Y/PP1G5YY/PPP6YYY/PP1P5YYYY/BBBB/BBB/BB/B P BWRY",
    ];
    let computer = Computer { level: "2".parse().unwrap(), time: AMPLE };
    for mut game in standoffs.map(game) {
        while game.ending().is_none() {
            game.make(computer.choose(&game, &mut Xoshiro256PlusPlus::seed_from_u64(0), || false));
        }
        assert_eq!(game.ending(), Some(Ending::Finished), "{}", game.start());
    }
}
