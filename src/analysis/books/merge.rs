//! Several books of any kind as one of our own.

use std::collections::{HashSet, VecDeque};

use crate::book::{Book, BookMove, Mirrored};
use crate::runs::Observer;

/// Each move has the sums of its weights and counts. Lines are followed for `depth` plies, through the moves of any book.
pub(crate) fn merge(books: &[Book], depth: usize, observer: &dyn Observer) -> anyhow::Result<Book> {
    let (mut merged, mut seen) = (Book::default(), HashSet::new());
    let roots = books.iter().flat_map(|book| &book.roots);
    merged.roots = roots.filter(|root| seen.insert(Mirrored::new(root).key())).cloned().collect();
    let mut queue = VecDeque::from_iter(merged.roots.iter().map(|root| (root.clone(), 0)));
    observer.begin(None, "positions");
    while let Some((position, ply)) = queue.pop_front() {
        let (at, mut moves) = (Mirrored::new(&position), Vec::<BookMove>::new());
        for entry in books.iter().map(|book| book.try_moves_at(&at)).collect::<Result<Vec<_>, _>>()?.concat() {
            match moves.iter_mut().find(|sum| at.is_same_move(sum.mv, entry.mv)) {
                Some(sum) => {
                    sum.weight = sum.weight.saturating_add(entry.weight);
                    sum.results = std::array::from_fn(|n| sum.results[n].saturating_add(entry.results[n]));
                }
                None => moves.push(entry),
            }
        }
        if !moves.is_empty() {
            let next =
                moves.iter().map(|entry| at.after(entry.mv)).filter(|next| ply + 1 < depth && seen.insert(next.key()));
            queue.extend(next.map(|next| (next.position, ply + 1)));
            merged
                .entries
                .insert(at.key(), moves.iter().map(|entry| BookMove { mv: at.orient(entry.mv), ..*entry }).collect());
            observer.advance(1);
        }
    }
    merged.roots.retain(|root| merged.entries.contains_key(&Mirrored::new(root).key()));
    anyhow::ensure!(!merged.roots.is_empty(), "the book has no move for the starting position");
    Ok(merged)
}
