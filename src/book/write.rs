//! Writing a book's text.

use std::collections::{HashMap, VecDeque};
use std::fmt::Write;

use super::text::{MAGIC, VERSION};
use super::{Book, BookMove, Mirrored};
use crate::board::{Move, Position};

impl Book {
    /// The text, with each position's moves written once, under the shortest and then heaviest way to it.
    pub(crate) fn to_text(&self, comment: &str) -> String {
        let mut text = format!("{MAGIC} {VERSION}\n");
        text.extend(comment.lines().map(|line| format!("# {line}\n")));
        text += "# move, weight, and the wins, draws and losses of the side that plays it\n";
        let mut ways = self.ways();
        for root in &self.roots {
            let _ = if *root == Position::start() { writeln!(text, "startpos") } else { writeln!(text, "{root}") };
            self.write_moves(&Mirrored::new(root), None, 0, &mut ways, &mut text);
        }
        text
    }

    /// For each position, the position and move by which it is first reached. A root has none.
    pub(crate) fn ways(&self) -> HashMap<u64, Option<(u64, Move)>> {
        let mut queue: VecDeque<Mirrored> = self.roots.iter().map(Mirrored::new).collect();
        let mut ways: HashMap<_, _> = queue.iter().map(|root| (root.key(), None)).collect();
        let mut unplayed = VecDeque::new();
        while let Some(at) = queue.pop_front().or_else(|| unplayed.pop_front()) {
            for entry in self.moves_at(&at) {
                let next = at.after(entry.mv);
                if self.entries.contains_key(&next.key()) && !ways.contains_key(&next.key()) {
                    ways.insert(next.key(), Some((at.key(), at.orient(entry.mv))));
                    if entry.weight > 0 { &mut queue } else { &mut unplayed }.push_back(next);
                }
            }
        }
        ways
    }

    fn write_moves(
        &self,
        at: &Mirrored,
        way: Option<(u64, Move)>,
        ply: usize,
        ways: &mut HashMap<u64, Option<(u64, Move)>>,
        text: &mut String,
    ) {
        if ways.get(&at.key()) != Some(&way) {
            return;
        }
        ways.remove(&at.key());
        for BookMove { mv, weight, results: [wins, draws, losses] } in self.moves_at(at) {
            let _ = writeln!(text, "{:ply$}{mv} {weight} {wins} {draws} {losses}", "");
            self.write_moves(&at.after(mv), Some((at.key(), at.orient(mv))), ply + 1, ways, text);
        }
    }
}
