//! The course of an exercise: which move is to be judged, what the engine answers, and how the student stands.

use serde_json::{Value, json};

use super::coach::{Coach, Judged};
use super::endgames::{Endgame, Goal, endgame};
use crate::board::{Color, Move};
use crate::play::game::Task;
use crate::play::xiangqi::setup::{Exercise, Player};
use crate::play::xiangqi::state::{Lapse, Phase, XiangqiState};
use crate::play::xiangqi::view::written;
use crate::rules::Outcome;

impl XiangqiState {
    pub(in crate::play::xiangqi) fn endgame(&self) -> Option<&'static Endgame> {
        if let Exercise::Endgame { name, .. } = self.terms.exercise.as_ref()? { endgame(name) } else { None }
    }

    fn goal(&self) -> Option<Goal> {
        let Exercise::Puzzle { solution, .. } = self.terms.exercise.as_ref()? else {
            return Some(self.endgame()?.goal);
        };
        let mut position = self.scoresheet.record.start().clone();
        let is_legal = solution.iter().all(|word| word.parse().is_ok_and(|mv| position.play(mv).is_ok()));
        let mates = is_legal && solution.len() % 2 == 1 && !position.has_legal_move();
        Some(if mates { Goal::Mate(solution.len().div_ceil(2)) } else { Goal::Best })
    }

    fn student(&self) -> Color {
        if self.player(Color::Red) == Player::Host { Color::Red } else { Color::Black }
    }

    /// The moves of the game itself, with none that was taken back or tried afterwards.
    fn played(&self) -> Vec<String> {
        let plies = if self.phase == Phase::Playing { self.scoresheet.ply } else { usize::MAX };
        self.scoresheet.record.moves().take(plies).map(|mv| mv.to_string()).collect()
    }

    /// Forgets what was found of moves that have been taken back.
    pub(in crate::play::xiangqi) fn update_practice(&mut self) {
        if self.terms.exercise.is_some() && self.phase != Phase::Study {
            let kept = self.played().iter().zip(&self.practice.judged).take_while(|(one, other)| one == other).count();
            self.practice.judged.truncate(kept);
            self.practice.lapse.take_if(|lapse| lapse.ply >= kept);
        }
    }

    /// The plies before the student's first move that has not been judged.
    fn unjudged(&self) -> Option<usize> {
        let is_open = self.terms.exercise.is_some() && self.phase != Phase::Study && self.practice.lapse.is_none();
        let plies = is_open.then(|| self.played().len())?;
        (self.practice.judged.len()..plies).find(|&ply| self.side_at(ply) == self.student())
    }

    /// The solution's move after `ply` plies, if those are the solution's too.
    fn move_of_solution(&self, ply: usize) -> Option<&String> {
        let line = &self.practice.line;
        line.get(ply).filter(|_| self.played().get(..ply) == Some(&line[..ply]))
    }

    pub(in crate::play::xiangqi) fn reply_of_solution(&self) -> Option<String> {
        self.move_of_solution(self.scoresheet.ply).cloned()
    }

    pub(in crate::play::xiangqi) fn judge_student(&self) -> Option<Task<Value>> {
        let (ply, record) = (self.unjudged()?, &self.scoresheet.record);
        let parse = |word: Option<&String>| word.and_then(|word| word.parse::<Move>().ok());
        let mistake = match &self.terms.exercise {
            Some(Exercise::Puzzle { mistake, .. }) if ply == 0 => parse(mistake.as_ref()),
            _ => None,
        };
        let (game, mv, expected) = (record.game_to(ply), record.moves().nth(ply)?, parse(self.move_of_solution(ply)));
        let coach = Coach { game, mv, goal: self.goal()?, expected, mistake, rules: self.engines.rules };
        let engines = self.engines.clone();
        Some(Box::new(move |control| {
            let judged = if expected == Some(mv) {
                Judged { ply, is_kept: true, moves: Vec::new() }
            } else {
                engines.with_engine(None, |engine| coach.judge(engine, engines.tables().as_ref(), control))?
            };
            let mut action = json!(judged);
            action["type"] = "judged".into();
            Ok(action)
        }))
    }

    pub(in crate::play::xiangqi) fn take_judgement(&mut self, Judged { ply, is_kept, moves }: Judged) {
        let (mut played, goal, practice) = (self.played(), self.goal(), &mut self.practice);
        played.truncate(ply.saturating_add(1));
        if !is_kept {
            (practice.lapse, practice.lapses) =
                (Some(Lapse { ply, better: moves.into_iter().next() }), practice.lapses.saturating_add(1));
        } else if !moves.is_empty() {
            practice.line = played.iter().take(ply).cloned().chain(moves).collect();
        }
        if is_kept
            && goal == Some(Goal::Best)
            && played.len() + 1 >= practice.line.len()
            && self.phase == Phase::Playing
        {
            // It is solved, and the student may try what would follow.
            self.phase = Phase::Study;
        }
        practice.judged = played;
    }

    pub(in crate::play::xiangqi) fn retry_target(&self) -> Option<usize> {
        (self.standing()? == "failed").then(|| self.practice.lapse.as_ref().map_or(0, |lapse| lapse.ply))
    }

    fn standing(&self) -> Option<&'static str> {
        let (goal, outcome) = (self.goal()?, self.scoresheet.record.result());
        Some(match outcome {
            _ if self.practice.lapse.is_some() => "failed",
            _ if self.phase == Phase::Study => "solved",
            _ if self.unjudged().is_some() => "judging",
            None => "going",
            Some(Outcome::Win(winner)) if winner == self.student() => "solved",
            Some(Outcome::Draw) if matches!(goal, Goal::Hold | Goal::Best) && !self.practice.judged.is_empty() => {
                "solved"
            }
            Some(_) => "failed",
        })
    }

    pub(in crate::play::xiangqi) fn describe_practice(&self) -> Option<Value> {
        let (mut described, record) = (json!(self.goal()?), &self.scoresheet.record);
        described["standing"] = self.standing().into();
        described["student"] = json!(self.student() as usize);
        described["names"] = json!(self.endgame().map(|endgame| endgame.names));
        described["lapses"] = self.practice.lapses.into();
        described["lapse"] = json!(self.practice.lapse.as_ref().map(|lapse| {
            let position = record.game_to(lapse.ply).position().clone();
            let better = lapse.better.as_ref().and_then(|word| word.parse().ok()).filter(|&mv| position.is_legal(mv));
            let [played, better] =
                [record.moves().nth(lapse.ply), better].map(|mv| mv.map(|mv| written(&position, mv)));
            json!({ "ply": lapse.ply, "played": played, "better": better })
        }));
        Some(described)
    }
}
