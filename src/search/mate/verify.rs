//! Checking a given solution: whether it holds, whether there is a shorter one, and where there is a second.

use super::allowance::Allowance;
use super::prover::{LONGEST, Proof};
use super::solver::Solver;
use crate::board::Move;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Soundness {
    Sound,
    /// The line does not end with its first mover giving mate.
    NoMate,
    /// After the line's move of this index, there is no mate in the moves that are left. This defence may show why.
    Refuted(usize, Option<Move>),
    /// After it there is no mate by checks in time, and the effort ran out on other mates.
    NotByChecks(usize),
    Unproved,
}

#[derive(Clone, Debug)]
pub(crate) struct Verification {
    pub(crate) soundness: Soundness,
    /// Duals: moves that mate as soon as the line's move of that index.
    pub(crate) duals: Vec<(usize, Move)>,
    /// Whether it is proved that there are no others.
    pub(crate) has_all_duals: bool,
}

/// Whether there is a mate in time after this move, in place of the line's move of that index.
#[derive(Clone, Copy)]
struct Question {
    index: usize,
    mv: Move,
    answer: Option<bool>,
}

impl Solver<'_> {
    /// The line of a mate within `plies` that starts with `mv`.
    pub(crate) fn mate_by(mut self, mv: Move, plies: usize) -> Option<Vec<Move>> {
        for share in [0.5, 1.0] {
            if let Proof::Mate(line) = self.prover.decide_after(&[mv], plies.checked_sub(1)?, self.allowance(share)) {
                return Some([vec![mv], line].concat());
            }
            self.prover.allow_quiet_moves();
        }
        None
    }

    /// The moves of `line` are legal.
    pub(crate) fn verify(mut self, line: &[Move]) -> Verification {
        let (mut position, mut questions) = (self.game.position().clone(), Vec::new());
        for (index, &mv) in line.iter().enumerate() {
            if index % 2 == 0 && line.len() <= LONGEST {
                questions.extend(position.legal_moves().into_iter().map(|mv| Question { index, mv, answer: None }));
            }
            position.make(mv);
        }
        let bare = |soundness| Verification { soundness, duals: Vec::new(), has_all_duals: false };
        if line.len().is_multiple_of(2) || position.has_legal_move() {
            return bare(Soundness::NoMate);
        } else if questions.is_empty() {
            return bare(Soundness::Unproved);
        }
        // The short ones are quick, and their proofs serve the longer.
        questions.reverse();
        let is_given = |question: &&mut Question| question.mv == line[question.index];
        self.settle(line, questions.iter_mut().filter(is_given).collect(), 0.3);
        self.settle(line, questions.iter_mut().collect(), 0.5);
        let first_failure = |questions: &mut [Question]| {
            questions.iter_mut().filter(is_given).filter(|it| it.answer == Some(false)).map(|it| it.index).min()
        };
        let by_checks = first_failure(&mut questions);
        questions.iter_mut().for_each(|question| question.answer = question.answer.filter(|&mates| mates));
        self.prover.allow_quiet_moves();
        self.settle(line, questions.iter_mut().filter(is_given).collect(), 0.85);
        let soundness = match (first_failure(&mut questions), by_checks) {
            (Some(index), _) => Soundness::Refuted(index, self.defence(line, index)),
            _ if questions.iter_mut().filter(is_given).all(|question| question.answer.is_some()) => Soundness::Sound,
            (None, Some(index)) => Soundness::NotByChecks(index),
            (None, None) => Soundness::Unproved,
        };
        self.settle(line, questions.iter_mut().collect(), 1.0);
        let duals = questions
            .iter()
            .rev()
            .filter(|question| question.answer == Some(true) && question.mv != line[question.index]);
        Verification {
            soundness,
            duals: duals.map(|question| (question.index, question.mv)).collect(),
            has_all_duals: questions.iter().all(|question| question.answer.is_some()),
        }
    }

    /// Gives each open question more and more nodes in turn, so that a hard one cannot take all the effort.
    fn settle(&mut self, line: &[Move], mut open: Vec<&mut Question>, share: f64) {
        let all = self.allowance(share);
        for nodes in (11..40).step_by(2).map(|bits| 1_u64 << bits) {
            open.retain(|question| question.answer.is_none());
            for question in &mut open {
                if all.is_spent(self.prover.nodes) {
                    return;
                }
                let allowance = Allowance { nodes: all.nodes.min(self.prover.nodes + nodes), ..all };
                let moves = [&line[..question.index], &[question.mv]].concat();
                question.answer = match self.prover.decide_after(&moves, line.len() - moves.len(), allowance) {
                    Proof::Mate(_) => Some(true),
                    Proof::NoMate => Some(false),
                    Proof::Unknown => None,
                };
            }
        }
    }

    fn defence(&mut self, line: &[Move], index: usize) -> Option<Move> {
        let (mut position, played, allowance) = (self.game.position().clone(), &line[..=index], self.allowance(1.0));
        for &mv in played {
            position.make(mv);
        }
        let left = line.len().checked_sub(index + 2)?;
        let holds = |&reply: &Move| {
            matches!(self.prover.decide_after(&[played, &[reply]].concat(), left, allowance), Proof::NoMate)
        };
        position.legal_moves().into_iter().find(holds)
    }
}
