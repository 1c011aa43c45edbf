//! Textbook endings to practise against the engine. Red moves first in each.

use serde::Serialize;

use crate::board::Position;

#[derive(Serialize)]
pub(in crate::play::xiangqi) struct Endgame {
    /// In English and in Chinese. The English one names it in stored games.
    pub(in crate::play::xiangqi) names: [&'static str; 2],
    pub(super) fen: &'static str,
    #[serde(flatten)]
    pub(super) goal: Goal,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(tag = "goal", content = "moves", rename_all = "camelCase")]
pub(super) enum Goal {
    /// In so many moves.
    Mate(usize),
    Win,
    /// With Black.
    Hold,
    /// The moves of a solution, or one that is as good.
    Best,
}

impl Endgame {
    /// Its position, if tables are to judge it.
    pub(in crate::play::xiangqi) fn ending(&self) -> Option<Position> {
        self.fen.parse().ok().filter(|_| matches!(self.goal, Goal::Win | Goal::Hold))
    }
}

pub(in crate::play::xiangqi) fn endgame(name: &str) -> Option<&'static Endgame> {
    ENDGAMES.iter().find(|endgame| endgame.names[0] == name)
}

const fn entry(goal: Goal, chinese: &'static str, english: &'static str, fen: &'static str) -> Endgame {
    Endgame { names: [english, chinese], fen, goal }
}

#[rustfmt::skip]
pub(in crate::play::xiangqi) const ENDGAMES: &[Endgame] = &[
    entry(Goal::Mate(1), "重炮", "Double cannons", "2baka3/9/9/9/9/4C4/9/7C1/r8/3K5 w"),
    entry(Goal::Mate(1), "闷宫", "The smothered king", "3ak4/4a4/9/9/9/9/9/1C7/9/5K3 w"),
    entry(Goal::Mate(2), "马后炮", "Cannon behind the horse", "3aka3/9/9/1N7/9/9/9/1C7/4p4/2p2K3 w"),
    entry(Goal::Mate(2), "卧槽马", "Horse in the manger", "2baka3/9/4b4/1N7/9/9/9/7R1/9/4K4 w"),
    entry(Goal::Mate(2), "铁门栓", "The iron bolt", "2baka3/4n4/4b4/9/9/9/9/4C1R2/9/5K3 w"),
    entry(Goal::Mate(4), "双车错", "Double chariots", "3ak4/4a4/4b4/9/9/9/9/1R7/2R6/5K3 w"),
    entry(Goal::Mate(4), "挂角马", "Horse on the palace corner", "3aka3/9/9/9/2N6/9/9/7R1/9/3K5 w"),
    entry(Goal::Win, "单兵擒王", "Pawn against the bare king", "4k4/9/9/9/2P6/9/9/9/9/3K5 w"),
    entry(Goal::Win, "单马擒王", "Horse against the bare king", "4k4/9/9/9/9/9/9/9/9/1N1K5 w"),
    entry(Goal::Win, "炮仕胜单将", "Cannon and advisor against the king", "4k4/9/9/9/9/9/9/1C7/9/3K1A3 w"),
    entry(Goal::Win, "单车胜双士", "Chariot against two advisors", "3aka3/9/9/9/9/9/9/9/9/R2K5 w"),
    entry(Goal::Win, "单车胜双象", "Chariot against two elephants", "2b1k1b2/9/9/9/9/9/9/9/9/R2K5 w"),
    entry(Goal::Win, "单车胜单马", "Chariot against a horse", "4k4/9/2n6/9/9/9/9/9/9/R2K5 w"),
    entry(Goal::Win, "单车胜单缺象", "Chariot against advisors and an elephant", "3aka3/9/4b4/9/9/9/9/9/9/R2K5 w"),
    entry(Goal::Win, "双兵胜双士", "Two pawns against two advisors", "3aka3/9/9/2P3P2/9/9/9/9/9/3K5 w"),
    entry(Goal::Win, "双兵胜双象", "Two pawns against two elephants", "2b1k1b2/9/9/2P3P2/9/9/9/9/9/3K5 w"),
    entry(Goal::Hold, "士象全和单车", "The full guard against a chariot", "2bak4/4a4/4b4/9/9/9/9/9/9/R2K5 w"),
    entry(Goal::Hold, "单士和单兵", "Advisor against a pawn", "4k4/9/5a3/9/2P6/9/9/9/9/3K5 w"),
    entry(Goal::Hold, "单象和单兵", "Elephant against a pawn", "4k4/9/4b4/9/6P2/9/9/9/9/3K5 w"),
    entry(Goal::Hold, "双士和单马", "Two advisors against a horse", "4ka3/4a4/9/9/9/9/9/9/9/1N1K5 w"),
];

#[cfg(test)]
mod tests {
    use super::super::OwnTables;
    use super::*;
    use crate::{Engine, Game, Limits, Rules};

    #[test]
    fn each_goal_is_the_best_that_can_be_had() {
        let (mut engine, tables) = (Engine::with_hash(4).unwrap(), OwnTables::new(None));
        for endgame in ENDGAMES {
            let game: Game = endgame.fen.parse().unwrap();
            assert_eq!(game.verdict(Rules::default()), None, "{}", endgame.fen);
            if let Goal::Mate(moves) = endgame.goal {
                let solution = engine.solve(&game, &Limits::nodes(2_000_000));
                assert_eq!((solution.line.len(), solution.is_shortest), (2 * moves - 1, true), "{}", endgame.fen);
            } else {
                let value = tables.covering(game.position()).unwrap().settled(&game, Rules::default()).unwrap();
                assert_eq!((value.is_win(), value.is_loss()), (endgame.goal == Goal::Win, false), "{}", endgame.fen);
            }
        }
    }
}
