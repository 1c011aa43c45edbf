//! A book of our own in other programs' forms.

use super::build::positions;
use crate::book::foreign::obk;
use crate::book::{Book, BookMove, Mirrored};
use crate::records::{NodeId, Record};

pub(crate) fn to_obk(book: &Book) -> anyhow::Result<Vec<u8>> {
    Ok(obk::write(
        positions(book).into_iter().map(|at| (book.moves_at(&at), at)).map(|(moves, at)| (at.position, moves)),
    )?)
}

/// A game for each first move, with the rest as variations. A position's moves stand once, after the shortest way to it.
pub(crate) fn to_records(book: &Book) -> anyhow::Result<Vec<Record>> {
    let (mut ways, mut records) = (book.ways(), Vec::new());
    for root in &book.roots {
        for first in book.moves(root) {
            let mut record = Record::new(root.clone());
            record.set_tag("Event", "Opening book");
            let mut pending = vec![(NodeId::ROOT, Mirrored::new(root), first)];
            while let Some((parent, at, BookMove { mv, weight, results: [wins, draws, losses] })) = pending.pop() {
                let (node, next) = (record.play(parent, mv)?, at.after(mv));
                record.add_comment(node, &format!("weight {weight}, +{wins} ={draws} -{losses}"));
                if ways.get(&next.key()) == Some(&Some((at.key(), at.orient(mv)))) {
                    ways.remove(&next.key());
                    pending.extend(book.moves_at(&next).into_iter().rev().map(|entry| (node, next.clone(), entry)));
                }
            }
            records.push(record);
        }
    }
    Ok(records)
}
