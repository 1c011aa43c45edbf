use proptest::prelude::*;
use serde_json::{Value, json};

use super::Xiangqi;
use crate::play::game::{Actor, Game, GameState, QueryResult};
use crate::play::refusal::Refusal;
use crate::play::seat::Seats;
use crate::search::Control;

struct Sitting(Box<dyn GameState>);

fn house() -> Xiangqi {
    Xiangqi::new(Default::default())
}

fn both() -> Seats {
    (0..2).collect()
}

impl Sitting {
    /// Two people at one screen, unless the terms say otherwise.
    fn new(mut terms: Value) -> Sitting {
        if terms["players"].is_null() {
            terms["players"] = json!([{ "kind": "host" }, { "kind": "host" }]);
        }
        Sitting(house().create(&terms).unwrap())
    }

    fn view(&self) -> Value {
        self.0.view(both(), None)
    }

    fn act(&mut self, action: Value) -> Result<(), Refusal> {
        self.0.act(Actor::Person { seats: both(), has_consent: true }, &action).map(drop)
    }

    fn press(&mut self, kind: &str) {
        self.act(json!({ "type": kind })).unwrap();
    }

    fn play(&mut self, moves: &str) -> Result<(), Refusal> {
        moves.split(' ').try_for_each(|mv| self.act(json!({ "type": "move", "ply": self.view()["ply"], "move": mv })))
    }

    fn let_engine_move(&mut self) {
        let task = loop {
            match self.0.computer_turn() {
                Some(task) => break task,
                None => assert_eq!(self.view()["isThinking"], true),
            }
            std::thread::sleep(std::time::Duration::from_millis(50));
        };
        self.0.act(Actor::Computer, &task(&Control::new()).unwrap()).unwrap();
    }

    fn ask(&self, query: Value) -> Value {
        let QueryResult::Data(data) = self.0.ask(both(), &query).unwrap()(&Control::new()).unwrap() else {
            panic!("a page")
        };
        data
    }

    fn move_text(&self) -> String {
        let pgn = self.ask(json!({ "type": "pgn", "notation": "wxf" }));
        let lines = pgn.as_str().unwrap().lines().filter(|line| !line.starts_with('['));
        lines.collect::<Vec<_>>().join(" ").trim().to_owned()
    }
}

#[test]
fn moves_taken_back_can_be_redone_and_stay_as_a_variation() {
    let mut game = Sitting::new(json!({}));
    game.play("h2e2 h9g7").unwrap();
    game.press("undo");
    game.press("redo");
    assert_eq!(game.view()["ply"], 2);
    game.press("undo");
    game.play("h7e7").unwrap();
    assert_eq!(game.move_text(), "1. C2.5 C8.5 (1... H8+7) *");
}

#[test]
fn the_main_line_ends_where_the_game_did() {
    let mut game = Sitting::new(json!({}));
    game.play("h2e2 h9g7").unwrap();
    game.press("undo");
    game.press("resign");
    assert_eq!(game.move_text(), "1. C2.5 (1. C2.5 H8+7) 1-0");
    game.play("b9c7").unwrap();
    assert_eq!(game.move_text(), "1. C2.5 (1. C2.5 H8+7 (1... H2+3)) 1-0");
}

#[test]
fn a_study_can_be_rearranged() {
    let mut study = Sitting(house().open(b"1. h2e2 h9g7 (1... h7e7 2. h0g2) (1... b9c7) *", 0).unwrap());
    study.act(json!({ "type": "choose", "ply": 2, "choice": 1 })).unwrap();
    study.act(json!({ "type": "promote", "ply": 2 })).unwrap();
    assert_eq!(study.move_text(), "1. C2.5 C8.5 (1... H8+7) (1... H2+3) 2. H2+3 *");
    study.act(json!({ "type": "remove", "ply": 2 })).unwrap();
    assert_eq!(study.move_text(), "1. C2.5 H8+7 (1... H2+3) *");
}

#[test]
fn free_moves_stay_at_home_and_take_nothing() {
    let mut game = Sitting::new(json!({ "handicap": "threeMoves" }));
    for mv in ["h2h9", "h2h6"] {
        assert_eq!(game.play(mv).unwrap_err().to_string(), "a free move may not capture, check or cross the river");
    }
    game.play("h2e2 h0g2 i0h0 h9g7").unwrap();
    assert_eq!(game.move_text(), "1. R1.2 H8+7 *");
}

#[test]
fn an_engine_takes_its_free_moves() {
    let players = json!([{ "kind": "level", "value": 4 }, { "kind": "host" }]);
    let mut game = Sitting::new(json!({ "players": players, "handicap": "twoMoves" }));
    game.let_engine_move();
    game.let_engine_move();
    assert_eq!([&game.view()["turn"], &game.view()["isThinking"]], [&json!(1), &json!(false)]);
}

#[test]
fn each_handicap_takes_its_pieces_off() {
    for (handicap, gone) in [("horse", 1), ("twoHorses", 2), ("chariot", 1), ("ninePieces", 9)] {
        let view = Sitting::new(json!({ "handicap": handicap })).view();
        assert_eq!(view["position"]["pieces"].as_object().unwrap().len(), 32 - gone);
    }
}

#[test]
fn an_engine_that_is_far_ahead_declines_a_draw_and_one_far_behind_accepts() {
    let players = json!([{ "kind": "depth", "value": 2 }, { "kind": "host" }]);
    for (fen, accepts) in [("2bak4/4a4/4b4/9/9/9/9/9/1R7/R2K5 w", false), ("r3k3r/9/9/9/9/9/9/4B4/4A4/2BAK4 w", true)] {
        let mut game = Sitting::new(json!({ "players": players, "fen": fen }));
        game.let_engine_move();
        assert_eq!(game.act(json!({ "type": "draw" })).is_ok(), accepts, "{fen}");
    }
}

#[test]
fn analysis_is_ranked_and_scored_for_red() {
    let game = Sitting::new(json!({ "fen": "3k5/9/9/9/9/9/9/r8/1r7/4K4 b" }));
    let lines = game.ask(json!({ "type": "analyse", "ply": 0, "lines": 99, "milliseconds": 100 }));
    assert_eq!(lines.as_array().unwrap().len(), 5);
    assert_eq!([&lines[0]["mate"], &lines[0]["redShare"]], [&json!(-1), &json!(0.0)]);
}

const ACTIONS: [&str; 16] = [
    "move", "move", "move", "move", "move", "move", "undo", "redo", "restart", "resign", "draw", "choose", "promote",
    "remove", "comment", "name",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whatever_is_done_is_stored_whole_and_a_refusal_changes_nothing(
        start in 0..4_usize,
        steps in prop::collection::vec((0..ACTIONS.len(), 0..6_usize, 0..3_usize), 0..40),
    ) {
        let mate = json!({ "fen": "4k4/1R7/9/9/9/9/9/9/R8/3K5 w" });
        let mut game = Sitting::new([json!({}), json!({ "study": true }), json!({ "handicap": "twoMoves" }), mate][start].clone());
        for (kind, ply, choice) in steps {
            let ply = if ply == 5 { usize::MAX } else { ply };
            let (before, moves) = (game.view(), game.0.view(both(), Some(ply))["position"]["moves"].clone());
            let mv = moves[choice].as_str().unwrap_or("a0a9");
            let action = json!({
                "type": ACTIONS[kind], "ply": ply, "choice": choice, "move": mv, "text": "好 (x)", "side": choice, "name": "\"]",
            });
            if game.act(action).is_err() {
                prop_assert_eq!(game.view(), before);
            }
            prop_assert_eq!(Sitting(house().restore(&game.0.save()).unwrap()).view(), game.view());
        }
    }
}

#[test]
fn a_review_ends_soon_after_it_is_stopped() {
    let mut sitting = Sitting::new(json!({ "study": true }));
    // Forty plies, which take five seconds or more to review.
    for file in ["a", "c", "e", "g", "i"] {
        sitting.play(&format!("{file}3{file}4 {file}6{file}5")).unwrap();
    }
    sitting.play("a0a1 a9a8 i0i1 i9i8 b0c2 b9c7 h0g2 h9g7 c0e2 c9e7 a1b1 a8b8 i1h1 i8h8 b2a2 b7a7").unwrap();
    sitting.play("h2i2 h7i7 b1c1 b8c8 h1g1 h8g8 d0e1 d9e8 c1d1 c8d8 g1f1 g8f8 a2a0 a7a9").unwrap();
    let task = sitting.0.ask(both(), &json!({ "type": "review", "language": "en", "notation": "iccs" })).unwrap();
    let control = Control::new();
    std::thread::scope(|scope| {
        let review = scope.spawn(|| task(&control).err().map(|refusal| refusal.to_string()));
        std::thread::sleep(std::time::Duration::from_millis(200));
        control.stop();
        let stopped = std::time::Instant::now();
        assert!(review.join().unwrap().is_some_and(|cause| cause.contains("the review was stopped")));
        assert!(stopped.elapsed().as_secs() < 3);
    });
}
