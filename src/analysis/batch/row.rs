//! A row of results, apart from how it is written.

/// The fields in the order in which they are written. Those up to `Bm` follow from the input alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Field {
    Line,
    MultiPv,
    Id,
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
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(untagged)]
pub(super) enum Value {
    Null,
    Flag(bool),
    Number(i64),
    Text(String),
    Moves(Vec<String>),
}

impl Value {
    pub(super) fn count(count: impl TryInto<i64>) -> Value {
        Value::Number(count.try_into().unwrap_or(i64::MAX))
    }

    /// The value as one line of text that cannot steer a terminal.
    pub(super) fn plain(&self) -> String {
        match self {
            Value::Null => String::new(),
            Value::Flag(flag) => flag.to_string(),
            Value::Number(number) => number.to_string(),
            Value::Text(text) => text.replace(char::is_control, " "),
            Value::Moves(moves) => moves.join(" "),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Row([Option<Value>; Field::Tablebase as usize + 1]);

impl Row {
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
