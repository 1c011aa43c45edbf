//! The score sheet: a record, and the one line through it that is on show.

use std::iter::successors;

use super::{files, messages};
use crate::board::{Move, Position};
use crate::play::refusal::Refusal;
use crate::records::{NodeId, Notation, Record};
use crate::rules::Game;

const MOST_PLIES: usize = 20_000;

pub(super) fn write_moves(moves: impl Iterator<Item = Move>) -> String {
    Vec::from_iter(moves.map(|mv| mv.to_string())).join(" ")
}

pub(super) fn read_moves(text: &str) -> Option<Vec<Move>> {
    text.split_whitespace().map(|word| word.parse().ok()).collect()
}

#[derive(Clone)]
pub(super) struct Scoresheet {
    pub(super) record: Record,
    /// From the root to the end of the line, so a ply is a place in it.
    line: Vec<NodeId>,
    /// Where the game stands. What lies beyond can be redone.
    pub(super) ply: usize,
}

impl Scoresheet {
    /// The main line, at its end.
    pub(super) fn new(record: Record) -> Scoresheet {
        let mut scoresheet = Scoresheet { record, line: Vec::new(), ply: 0 };
        scoresheet.show_main_line();
        scoresheet
    }

    pub(super) fn line(&self) -> &[NodeId] {
        &self.line
    }

    pub(super) fn plies(&self) -> usize {
        self.line.len() - 1
    }

    pub(super) fn node(&self, ply: usize) -> Result<NodeId, Refusal> {
        self.line.get(ply).copied().ok_or_else(Refusal::stale)
    }

    pub(super) fn position(&self, ply: usize) -> Position {
        self.record.position_at(self.line[ply.min(self.plies())])
    }

    pub(super) fn moves(&self) -> impl Iterator<Item = Move> {
        self.line.iter().filter_map(|&node| self.record.move_to(node))
    }

    /// Where some moves lead: on the line if they are its own, or else anywhere in the record.
    pub(super) fn find(&self, moves: &[Move]) -> Option<NodeId> {
        if self.moves().take(moves.len()).eq(moves.iter().copied()) {
            return Some(self.line[moves.len()]);
        }
        let step = |nodes: Vec<NodeId>, &mv: &Move| nodes.into_iter().flat_map(|node| self.played(node, mv)).collect();
        moves.iter().fold(vec![NodeId::ROOT], step).first().copied()
    }

    /// The nodes to which a move leads from `parent`. A fork makes two.
    fn played(&self, parent: NodeId, mv: Move) -> impl Iterator<Item = NodeId> {
        self.record.children(parent).filter(move |&node| self.record.move_to(node) == Some(mv))
    }

    /// Adds the comments and the variations of another record of the same game.
    pub(super) fn graft(&mut self, other: &Record) {
        let mut pending = vec![(NodeId::ROOT, NodeId::ROOT)];
        while let Some((own, theirs)) = pending.pop() {
            if !other.comment(theirs).is_empty() {
                self.record.set_comment(own, other.comment(theirs));
            }
            let mut seen = Vec::new();
            for (child, mv) in other.children(theirs).filter_map(|child| Some((child, other.move_to(child)?))) {
                let known = self.played(own, mv).nth(seen.iter().filter(|&&earlier| earlier == mv).count());
                let may_add = other.start() == self.record.start();
                pending.extend(
                    known.or_else(|| may_add.then(|| self.record.play(own, mv).ok())?).map(|node| (node, child)),
                );
                seen.push(mv);
            }
        }
    }

    pub(super) fn game(&self, ply: usize) -> Game {
        let mut game = Game::new(self.record.start().clone());
        for mv in self.moves().take(ply) {
            game.play(mv).expect("a record holds only legal moves");
        }
        game
    }

    pub(super) fn show_main_line(&mut self) {
        self.continue_with(0, NodeId::ROOT);
        self.ply = self.plies();
    }

    /// Puts `node` at `ply`, and its own line after it.
    fn continue_with(&mut self, ply: usize, node: NodeId) {
        self.line.truncate(ply);
        self.line.extend(successors(Some(node), |&node| self.record.children(node).next()));
    }

    /// For each move of the line, its place among those that are recorded in its position.
    pub(super) fn choices(&self) -> Vec<usize> {
        let place = |&[parent, played]: &[NodeId; 2]| self.record.children(parent).position(|child| child == played);
        self.line.array_windows().filter_map(place).collect()
    }

    /// Shows another of the moves that lead to `ply`.
    pub(super) fn choose(&mut self, ply: usize, choice: usize) -> Result<(), Refusal> {
        let parent = self.node(ply.wrapping_sub(1))?;
        let node = self.record.children(parent).nth(choice).ok_or_else(Refusal::stale)?;
        self.continue_with(ply, node);
        self.ply = self.plies();
        Ok(())
    }

    /// Plays a move after `ply`. Whatever was there stays, as the main line or as a variation.
    pub(super) fn play(&mut self, ply: usize, mv: Move) -> Result<(), Refusal> {
        let parent = self.node(ply)?;
        let shown = self.line.get(ply + 1).copied();
        let known =
            shown.into_iter().chain(self.record.children(parent)).find(|&node| self.record.move_to(node) == Some(mv));
        let node = match known {
            Some(node) => node,
            None if ply >= MOST_PLIES => {
                return Err(Refusal::rule("limit", "the game is at the limit of 20,000 plies"));
            }
            None => self
                .record
                .play(parent, mv)
                .map_err(|error| messages::illegal(error, self.position(ply).side_to_move()))?,
        };
        if shown != Some(node) {
            self.continue_with(ply + 1, node);
        }
        self.ply = ply + 1;
        Ok(())
    }

    /// Makes the line the main one, as far as `ply`.
    pub(super) fn promote(&mut self, ply: usize) {
        self.line.iter().take(ply.saturating_add(1)).for_each(|&node| self.record.promote(node));
    }

    /// Repeats the move that leads to `ply` as a variation, and shows that. PGN has no other way to tell where a game
    /// ended from what might have followed. With `may_reuse`, a variation that already repeats it will do.
    pub(super) fn fork(&mut self, ply: usize, may_reuse: bool) {
        let node = self.line[ply];
        let (Some(parent), Some(mv)) = (self.record.parent(node), self.record.move_to(node)) else { return };
        let known = self.played(parent, mv).find(|&twin| may_reuse && twin != node);
        if let Some(twin) = known.or_else(|| self.record.play(parent, mv).ok()) {
            self.continue_with(ply, twin);
        }
    }

    pub(super) fn remove(&mut self, ply: usize) -> Result<(), Refusal> {
        let (parent, node) = (self.node(ply.wrapping_sub(1))?, self.node(ply)?);
        self.record.remove(node);
        self.continue_with(ply - 1, parent);
        self.ply = self.plies();
        Ok(())
    }

    /// Makes a change, unless it fails or leaves a record too large or too deep to be opened again.
    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Scoresheet) -> Result<(), Refusal>) -> Result<(), Refusal> {
        let mut edited = self.clone();
        change(&mut edited)?;
        let read_back = files::read(edited.record.to_pgn(Notation::Iccs).as_bytes(), 0)?;
        if let Some(flaw) = read_back.flaws().first() {
            return Err(Refusal::rule("limit", flaw.cause()));
        }
        *self = edited;
        Ok(())
    }
}
