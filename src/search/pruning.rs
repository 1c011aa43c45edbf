//! The `Pruning` option of UCCI.

/// How selective the search is. Each level adds to the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pruning {
    /// Exact: the score is that of minimax to the depth, with captures played out at the leaves.
    None,
    /// TT cutoffs, correction history, extensions and null move pruning.
    Small,
    /// LMR and IIR.
    Medium,
    /// All the pruning that rests on margins.
    #[default]
    Large,
}
