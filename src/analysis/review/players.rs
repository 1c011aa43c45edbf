//! Each player's moves over many games.

use std::collections::BTreeMap;

use unicode_width::UnicodeWidthStr;

use super::Review;
use super::judgement::Summary;
use crate::analysis::cells::{Cells, RowFormat, Value};
use crate::analysis::names::folded;
use crate::board::Color;

const COLUMNS: &str = "player games moves best inaccuracies mistakes blunders mean_loss";

/// By their folded names.
#[derive(Default)]
pub(crate) struct Players(BTreeMap<String, Player>);

#[derive(Default)]
struct Player {
    /// As it was first met.
    name: String,
    /// For the columns from `games` to `blunders`.
    counts: [usize; 6],
    /// In percent of a game.
    loss: f64,
}

impl Players {
    /// Players with no name count as one.
    pub(super) fn add(&mut self, review: &Review) {
        for color in Color::BOTH {
            let name = review
                .record
                .tag(&color.to_string())
                .filter(|name| name.contains(char::is_alphanumeric))
                .unwrap_or("?");
            let player =
                self.0.entry(folded(name)).or_insert_with(|| Player { name: name.to_owned(), ..Player::default() });
            let Summary { moves, best, marks: [inaccuracies, mistakes, blunders], mean_loss } =
                Summary::of(&review.judgements, color);
            player
                .counts
                .iter_mut()
                .zip([1, moves, best, inaccuracies, mistakes, blunders])
                .for_each(|(sum, count)| *sum += count);
            player.loss += mean_loss * moves as f64;
        }
    }

    fn cells(&self) -> impl Iterator<Item = Cells> {
        self.0.values().map(|Player { name, counts, loss }| {
            let mean = Value::Real((loss / counts[1].max(1) as f64 * 10.0).round() / 10.0);
            let values = [Value::text(Some(name))].into_iter().chain(counts.map(Value::count)).chain([mean]);
            COLUMNS.split(' ').zip(values).collect()
        })
    }

    pub(crate) fn rows(&self, format: RowFormat) -> String {
        self.cells().fold(format.header(COLUMNS), |text, cells| text + &format.line(COLUMNS, &cells))
    }

    pub(crate) fn table(&self) -> String {
        let width = self.0.values().map(|player| player.name.width()).fold("player".len(), usize::max);
        let line = |cells: Vec<String>| {
            let figures =
                cells.iter().zip(COLUMNS.split(' ')).skip(1).map(|(cell, name)| format!("  {cell:>0$}", name.len()));
            format!(
                "{}{}{}\n",
                cells[0],
                " ".repeat(width.saturating_sub(cells[0].width())),
                String::from_iter(figures)
            )
        };
        let rows = self.cells().map(|cells| cells.iter().map(|(_, value)| value.plain()).collect());
        [COLUMNS.split(' ').map(str::to_owned).collect()].into_iter().chain(rows).map(line).collect()
    }
}
