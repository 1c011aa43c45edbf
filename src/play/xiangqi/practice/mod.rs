//! Exercises: textbook endings and puzzles, in which each move of the student is judged.

mod coach;
mod course;
mod endgames;
mod setting;
mod tables;

pub(super) use coach::Judged;
pub(super) use endgames::{ENDGAMES, endgame};
pub(super) use setting::puzzle_of;
pub(super) use tables::OwnTables;
