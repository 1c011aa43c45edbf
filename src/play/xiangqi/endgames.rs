//! Textbook endings to practise against the engine. Red moves first in each.

use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Endgame {
    /// In English and in Chinese.
    names: [&'static str; 2],
    fen: &'static str,
    goal: Goal,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
enum Goal {
    /// With Red, in a few moves.
    Mate,
    /// With Red.
    Win,
    /// With Black.
    Hold,
}

const fn endgame(goal: Goal, chinese: &'static str, english: &'static str, fen: &'static str) -> Endgame {
    Endgame { names: [english, chinese], fen, goal }
}

#[rustfmt::skip]
pub(super) const ALL: &[Endgame] = &[
    endgame(Goal::Mate, "重炮", "Double cannons", "2baka3/9/9/9/9/4C4/9/7C1/r8/3K5 w"),
    endgame(Goal::Mate, "闷宫", "The smothered king", "3ak4/4a4/9/9/9/9/9/1C7/9/5K3 w"),
    endgame(Goal::Mate, "马后炮", "Cannon behind the horse", "3aka3/9/9/1N7/9/9/9/1C7/4p4/2p2K3 w"),
    endgame(Goal::Mate, "卧槽马", "Horse in the manger", "2baka3/9/4b4/1N7/9/9/9/7R1/9/4K4 w"),
    endgame(Goal::Mate, "铁门栓", "The iron bolt", "2baka3/4n4/4b4/9/9/9/9/4C1R2/9/5K3 w"),
    endgame(Goal::Mate, "双车错", "Double chariots", "3ak4/4a4/4b4/9/9/9/9/1R7/2R6/5K3 w"),
    endgame(Goal::Mate, "挂角马", "Horse on the palace corner", "3aka3/9/9/9/2N6/9/9/7R1/9/3K5 w"),
    endgame(Goal::Win, "单兵擒王", "Pawn against the bare king", "4k4/9/9/9/2P6/9/9/9/9/3K5 w"),
    endgame(Goal::Win, "单马擒王", "Horse against the bare king", "4k4/9/9/9/9/9/9/9/9/1N1K5 w"),
    endgame(Goal::Win, "炮仕胜单将", "Cannon and advisor against the king", "4k4/9/9/9/9/9/9/1C7/9/3K1A3 w"),
    endgame(Goal::Win, "单车胜双士", "Chariot against two advisors", "3aka3/9/9/9/9/9/9/9/9/R2K5 w"),
    endgame(Goal::Win, "单车胜双象", "Chariot against two elephants", "2b1k1b2/9/9/9/9/9/9/9/9/R2K5 w"),
    endgame(Goal::Win, "单车胜单马", "Chariot against a horse", "4k4/9/2n6/9/9/9/9/9/9/R2K5 w"),
    endgame(Goal::Win, "单车胜单缺象", "Chariot against advisors and an elephant", "3aka3/9/4b4/9/9/9/9/9/9/R2K5 w"),
    endgame(Goal::Win, "双兵胜双士", "Two pawns against two advisors", "3aka3/9/9/2P3P2/9/9/9/9/9/3K5 w"),
    endgame(Goal::Win, "双兵胜双象", "Two pawns against two elephants", "2b1k1b2/9/9/2P3P2/9/9/9/9/9/3K5 w"),
    endgame(Goal::Hold, "士象全和单车", "The full guard against a chariot", "2bak4/4a4/4b4/9/9/9/9/9/9/R2K5 w"),
    endgame(Goal::Hold, "单士和单兵", "Advisor against a pawn", "4k4/9/5a3/9/2P6/9/9/9/9/3K5 w"),
    endgame(Goal::Hold, "单象和单兵", "Elephant against a pawn", "4k4/9/4b4/9/6P2/9/9/9/9/3K5 w"),
    endgame(Goal::Hold, "双士和单马", "Two advisors against a horse", "4ka3/4a4/9/9/9/9/9/9/9/1N1K5 w"),
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Engine, Game, Limits, Rules};

    #[test]
    fn each_can_be_played_and_the_mates_are_there() {
        let mut engine = Engine::with_hash(4).unwrap();
        for endgame in ALL {
            let game: Game = endgame.fen.parse().unwrap();
            assert_eq!(game.verdict(Rules::default()), None, "{}", endgame.fen);
            if endgame.goal == Goal::Mate {
                let solution = engine.solve(&game, &Limits { mate: Some(4), ..Limits::nodes(2_000_000) });
                assert!(!solution.line.is_empty(), "{}", endgame.fen);
            }
        }
    }
}
