//! A row of results, apart from how it is written.

use crate::analysis::cells::Value;

/// The fields in the order in which they are written. Those up to `Bm` follow from the input alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Field {
    Line,
    MultiPv,
    Id,
    Ply,
    Played,
    Fen,
    Bm,
    Found,
    BestMove,
    Cp,
    Mate,
    Shortest,
    ShortestByChecks,
    Win,
    Draw,
    Loss,
    Depth,
    Nodes,
    Pv,
    Error,
    Tablebase,
    File,
    Game,
    Status,
    Sound,
    Shorter,
    Duals,
    AllDuals,
    Remark,
}

impl Field {
    pub(super) fn name(self) -> &'static str {
        match self {
            Field::Line => "line",
            Field::MultiPv => "multipv",
            Field::Id => "id",
            Field::Fen => "fen",
            Field::Bm => "bm",
            Field::Found => "found",
            Field::BestMove => "bestmove",
            Field::Cp => "cp",
            Field::Mate => "mate",
            Field::Shortest => "shortest",
            Field::ShortestByChecks => "shortest_by_checks",
            Field::Win => "win",
            Field::Draw => "draw",
            Field::Loss => "loss",
            Field::Depth => "depth",
            Field::Nodes => "nodes",
            Field::Pv => "pv",
            Field::Error => "error",
            Field::Tablebase => "tablebase",
            Field::Ply => "ply",
            Field::Played => "played",
            Field::File => "file",
            Field::Game => "game",
            Field::Status => "status",
            Field::Sound => "sound",
            Field::Shorter => "shorter",
            Field::Duals => "duals",
            Field::AllDuals => "all_duals",
            Field::Remark => "remark",
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Row([Option<Value>; Field::Remark as usize + 1]);

impl Row {
    /// `game` is 0 for a whole file.
    pub(super) fn at(file: &str, game: usize, line: usize) -> Row {
        let mut row = Row::default();
        row.set(Field::Line, Value::count(line));
        row.set(Field::File, Value::Text(file.to_owned()));
        row.0[Field::Game as usize] = (game > 0).then(|| Value::count(game));
        row
    }

    /// The best move, and the line that it starts.
    pub(super) fn set_line(&mut self, moves: Vec<String>) {
        self.set(Field::BestMove, Value::text(moves.first()));
        self.set(Field::Pv, Value::Moves(moves));
    }

    pub(super) fn mark_tablebase(&mut self, is_from_tablebase: bool) {
        self.0[Field::Tablebase as usize] = is_from_tablebase.then_some(Value::Flag(true));
    }

    pub(super) fn set(&mut self, field: Field, value: Value) {
        self.0[field as usize] = Some(value);
    }

    pub(super) fn get(&self, field: Field) -> Option<&Value> {
        self.0[field as usize].as_ref()
    }

    pub(super) fn number(&self, field: Field) -> Option<i64> {
        if let Some(&Value::Number(number)) = self.get(field) { Some(number) } else { None }
    }

    pub(super) fn is_set(&self, field: Field) -> bool {
        self.get(field) == Some(&Value::Flag(true))
    }
}
