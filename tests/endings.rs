//! Textbook endings, played out by the engine against itself at a fixed number of nodes.

use std::assert_matches;

use hanxin::{Color, Engine, Game, Limits, Outcome, Rules, Score};

/// The result, and the number of moves that Red, who starts, made.
fn play_out(fen: &str, nodes: u64) -> (Outcome, usize) {
    let mut game: Game = fen.parse().unwrap();
    let mut engines = [(); 2].map(|()| Engine::with_hash(8).unwrap());
    loop {
        if let Some(verdict) = game.verdict(Rules::default()) {
            return (verdict.outcome, game.moves().len().div_ceil(2));
        }
        let best = engines[game.moves().len() % 2].search(&game, &Limits::nodes(nodes))[0].best_move();
        game.play(best.unwrap()).unwrap();
    }
}

macro_rules! endings {
    ($check:ident: $($(#[$doc:meta])* $name:ident: $fen:literal $(in $moves:literal)?;)+) => {
        $(
            $(#[$doc])*
            #[test]
            fn $name() {
                $check($fen $(, $moves)?);
            }
        )+
    };
}

fn mates_in_the_fewest_moves(fen: &str, moves: usize) {
    assert_eq!(play_out(fen, 300_000), (Outcome::Win(Color::Red), moves));
}

fn wins(fen: &str) {
    assert_eq!(play_out(fen, 100_000).0, Outcome::Win(Color::Red));
}

fn is_held(fen: &str) {
    let score = Engine::with_hash(8).unwrap().search(&fen.parse().unwrap(), &Limits::nodes(30_000))[0].score;
    assert_matches!(score, Score::Centipawns(-50..=50));
    assert_eq!(play_out(fen, 30_000).0, Outcome::Draw);
}

endings! { mates_in_the_fewest_moves:
    /// 双车错
    double_chariots: "3ak4/4a4/4b4/9/9/9/9/1R7/2R6/5K3 w" in 4;
    double_chariots_against_elephants: "4k4/9/4b4/9/6b2/9/9/R8/1R7/3K5 w" in 3;
    /// 马后炮
    cannon_behind_the_horse: "3aka3/9/9/1N7/9/9/9/1C7/4p4/2p2K3 w" in 2;
    /// 单兵擒王
    pawn_against_the_bare_king: "4k4/9/9/9/2P6/9/9/9/9/3K5 w" in 6;
    /// 重炮
    double_cannons: "2baka3/9/9/9/9/4C4/9/7C1/r8/3K5 w" in 1;
    /// 闷宫
    smothered_king: "3ak4/4a4/9/9/9/9/9/1C7/9/5K3 w" in 1;
    /// 卧槽马
    horse_in_the_manger: "2baka3/9/4b4/1N7/9/9/9/7R1/9/4K4 w" in 2;
    /// 挂角马
    horse_on_the_palace_corner: "3aka3/9/9/9/2N6/9/9/7R1/9/3K5 w" in 4;
    /// 铁门栓
    iron_bolt: "2baka3/4n4/4b4/9/9/9/9/4C1R2/9/5K3 w" in 2;
    horse_against_the_bare_king: "4k4/9/9/9/9/9/9/9/9/1N1K5 w" in 6;
    chariot_against_two_advisors: "3aka3/9/9/9/9/9/9/9/9/R2K5 w" in 5;
    chariot_against_a_horse: "4k4/9/2n6/9/9/9/9/9/9/R2K5 w" in 5;
}

endings! { wins:
    cannon_and_advisor_against_the_bare_king: "4k4/9/9/9/9/9/9/1C7/9/3K1A3 w";
    chariot_against_two_elephants: "2b1k1b2/9/9/9/9/9/9/9/9/R2K5 w";
    chariot_against_two_advisors_and_an_elephant: "3aka3/9/4b4/9/9/9/9/9/9/R2K5 w";
    two_pawns_against_two_advisors: "3aka3/9/9/2P3P2/9/9/9/9/9/3K5 w";
    two_pawns_against_two_elephants: "2b1k1b2/9/9/2P3P2/9/9/9/9/9/3K5 w";
    /// 七步擒士
    horse_against_an_advisor: "4k4/4a4/9/9/9/9/9/9/9/1N1K5 w";
    chariot_against_an_advisor_and_two_elephants: "2b1ka3/9/4b4/9/9/9/9/9/9/R2K5 w";
    chariot_against_a_cannon: "4k4/9/4c4/9/9/9/9/9/9/R2K5 w";
    chariot_against_a_horse_and_an_advisor: "4ka3/9/2n6/9/9/9/9/9/9/R2K5 w";
    chariot_against_a_horse_and_two_advisors: "3aka3/9/2n6/9/9/9/9/9/9/R2K5 w";
    cannon_and_advisor_against_two_advisors: "3aka3/9/9/9/9/9/9/1C7/4A4/3K5 w";
    horse_and_pawn_against_two_advisors_and_an_elephant: "3aka3/9/4b4/9/2P6/9/9/9/9/1N1K5 w";
    chariot_and_pawn_against_the_full_guard: "2bak4/4a4/4b4/9/4P4/9/9/9/9/R2K5 w";
    horse_and_cannon_against_the_full_guard: "2bak4/4a4/4b4/9/9/9/9/1C7/4A4/1N1K5 w";
    two_horses_against_the_full_guard: "2bak4/4a4/4b4/9/9/9/9/9/9/1N1K3N1 w";
    /// 海底捞月
    chariot_and_cannon_against_a_chariot: "3k5/9/9/9/3r5/9/9/4R4/9/2C1K4 w";
}

endings! { is_held:
    chariot_against_the_full_guard: "2bak4/4a4/4b4/9/9/9/9/9/9/R2K5 w";
    pawn_against_an_advisor: "4k4/9/5a3/9/2P6/9/9/9/9/3K5 w";
    pawn_against_an_elephant: "4k4/9/4b4/9/6P2/9/9/9/9/3K5 w";
    pawn_on_the_last_rank: "1P7/4k4/9/9/9/9/9/9/9/3K5 w";
    horse_against_two_advisors: "4ka3/4a4/9/9/9/9/9/9/9/1N1K5 w";
    cannon_and_elephant_against_the_bare_king: "4k4/9/9/9/9/9/9/1C2B4/9/3K5 w";
    chariot_against_a_chariot_on_the_centre_file: "4k4/9/4r4/9/9/9/9/3R5/9/3K5 w";
    /// 炮三士
    chariot_against_a_cannon_and_two_advisors: "3kc4/4a4/3a5/9/9/9/9/9/9/R4K3 w";
    two_chariots_against_a_chariot_and_the_full_guard: "2bak4/4a4/4b4/6r2/9/9/9/9/9/R2K4R w";
    horse_against_two_elephants: "2b1k4/9/4b4/9/9/9/9/9/9/1N1K5 w";
    cannon_and_the_full_guard_against_two_elephants: "2b1k4/9/4b4/9/9/9/9/1C2B4/4A4/2BAK4 w";
    two_pawns_against_two_advisors_and_an_elephant: "3ak4/4a4/4b4/9/2P3P2/9/9/9/9/3K5 w";
    horse_and_pawn_against_the_full_guard: "2bak4/4a4/4b4/9/4P4/9/9/9/9/1N1K5 w";
    horse_against_an_advisor_and_an_elephant: "4k4/4a4/4b4/9/9/9/9/9/9/1N1K5 w";
}
