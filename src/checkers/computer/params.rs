//! Every constant that shapes the computer's play. Costs are in points, of which a step is worth about 100.

/// A marble's cost for each step that it has left.
pub(super) const STEP: i32 = 32;
/// And for the square of that number, so that the hindmost are moved first.
pub(super) const STRAGGLING: i32 = 5;
/// And for each half step from the middle line, where the ladders are.
pub(super) const STRAYING: i32 = 7;
/// And for each row into its own corner, where it can be walled in and would help to fill a rival's goal.
pub(super) const LINGERING: i32 = 60;
/// And for being outside the goal.
pub(super) const OUTSIDE: i32 = 4;
/// In a crowd, what a first move from its own corner earns for each of the others' marbles there, and each row in.
pub(super) const URGENCY: i32 = 200;

/// The moves that are tried at a node of each search, by their gain.
pub(super) const DUEL_WIDTH: usize = 20;
pub(super) const CROWD_WIDTH: usize = 10;
/// In a duel, the moves after these are first searched a round less deeply.
pub(super) const DUEL_FULL_MOVES: usize = 4;
/// In a duel, the share of its own gain that a first move counts again, so that a good move is not put off.
pub(super) const HASTE_PERCENT: i32 = 25;
/// In a crowd, what is gained a round later counts for this much.
pub(super) const LATER_PERCENT: i32 = 85;
/// In a crowd, what the rivals' mean gain counts against one's own.
pub(super) const RIVALRY_PERCENT: i32 = 60;
/// A rival's finish counts as a gain of this much.
pub(super) const RIVAL_FINISH: i32 = 2000;

/// For each level, the player's own moves in a line, and the most that is added at random to a move that gains.
pub(super) const LEVELS: [(u8, i32); 3] = [(1, 300), (2, 80), (10, 0)];
/// With so few holes of the goal empty every level plays with care, and looks at least this far.
pub(super) const CLOSING_VACANCIES: usize = 2;
pub(super) const CLOSING_DEPTH: u8 = 4;
/// After so many rounds in which nobody made progress, it advances if it can at all.
pub(super) const PATIENT_ROUNDS: usize = 4;
