//! The ways in which an engine can lose a game off the board.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum FaultKind {
    Time,
    IllegalMove,
    Crash,
    Hang,
    Flood,
    ClosedPipe,
}

impl FaultKind {
    pub(crate) const ALL: [FaultKind; 6] = {
        use FaultKind::*;
        [Time, IllegalMove, Crash, Hang, Flood, ClosedPipe]
    };

    /// Its field in the JSON report.
    pub(crate) fn key(self) -> &'static str {
        match self {
            FaultKind::Time => "time",
            FaultKind::IllegalMove => "illegal_move",
            FaultKind::Crash => "crash",
            FaultKind::Hang => "hang",
            FaultKind::Flood => "flood",
            FaultKind::ClosedPipe => "closed_pipe",
        }
    }

    pub(crate) fn because(self, deed: impl Into<String>) -> Failure {
        Failure::Fault { kind: self, deed: deed.into() }
    }
}

/// Why an engine did not do as it was asked.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    /// The engine is to blame. The deed reads on from its name: "closed its output".
    #[error("{deed}")]
    Fault { kind: FaultKind, deed: String },
    /// The system would not start it, which must not count as a loss.
    #[error("cannot be started: {0}")]
    Launch(String),
    #[error("was stopped")]
    Stopped,
}
