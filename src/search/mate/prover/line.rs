//! Reading the line of play out of a proof.

use super::state::State;
use super::{Child, Prover};
use crate::board::Move;

impl Prover<'_> {
    /// The moves of a mate that has been proved within `left` plies, last first.
    ///
    /// No defence holds out for longer than the line does: where it comes out shorter than was proved, the other
    /// defences are looked at again.
    pub(super) fn line(&mut self, left: u8) -> Option<Vec<Move>> {
        let (attacks, first) = (self.attacks(), self.children.len());
        if !self.position.has_legal_move() {
            return Some(Vec::new());
        }
        self.expand(left);
        let mut children = self.children.split_off(first);
        // Parts of the proof may have been overwritten.
        if attacks && children.iter().all(|child| child.state.proof != 0) {
            self.settle(left);
            self.expand(left);
            children = self.children.split_off(first);
        }
        for child in children.iter_mut().filter(|child| !attacks && child.state.proof != 0) {
            child.state = self.after(child.mv, |this| this.settle(left - 1));
            (child.state.proof == 0).then_some(())?;
        }
        children.retain(|child| child.state.proof == 0);
        let mut lines: Vec<Option<Vec<Move>>> = vec![None; children.len()];
        loop {
            let length = |index: &usize| i32::from(children[*index].state.plies);
            let index = (0..children.len())
                .max_by_key(|index| (if attacks { -length(index) } else { length(index) }, lines[*index].is_some()))?;
            let Child { mv, state } = children[index];
            if let Some(mut line) = lines[index].take() {
                self.children.extend(children);
                let state = self.combine(first).0;
                self.children.truncate(first);
                self.record(state, 0);
                line.push(mv);
                return Some(line);
            }
            let line = self.after(mv, |this| this.line(state.plies))?;
            let run = self.after(mv, |this| this.proofs.get(this.position.key()).map(|known| known.run));
            children[index].state = State::mate(line.len() as u8, run.unwrap_or(line.len() as u8));
            lines[index] = Some(line);
        }
    }
}
