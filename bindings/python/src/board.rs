//! A game in progress.

use hanxin::{Color, Move, Square};
use pyo3::prelude::*;

use crate::value_error;

#[pyclass]
pub(crate) struct Board(pub(crate) hanxin_common::Board);

/// A move's place in Python's list of all of them, which spares it making a string for each.
pub(crate) fn index(mv: Move) -> u16 {
    let place = |square: Square| u16::from(square.rank() * 9 + square.file());
    place(mv.from()) * 90 + place(mv.to())
}

#[pymethods]
impl Board {
    #[new]
    fn new(line: &str) -> PyResult<Board> {
        hanxin_common::Board::new(line).map(Board).map_err(value_error)
    }

    fn copy(&self) -> Board {
        Board(self.0.clone())
    }

    fn parse(&self, text: &str) -> PyResult<u16> {
        self.0.parse(text).map(index).map_err(value_error)
    }

    fn push(&mut self, text: &str) -> PyResult<u16> {
        self.0.push(text).map(index).map_err(value_error)
    }

    fn pop(&mut self) -> Option<u16> {
        self.0.pop().map(index)
    }

    fn legal_moves(&self) -> Vec<u16> {
        self.0.position().legal_moves().into_iter().map(index).collect()
    }

    fn line(&self) -> String {
        self.0.game().to_string()
    }

    fn fen(&self) -> String {
        self.0.position().to_string()
    }

    fn key(&self) -> u64 {
        self.0.position().key()
    }

    fn is_red_to_move(&self) -> bool {
        self.0.position().side_to_move() == Color::Red
    }

    fn is_check(&self) -> bool {
        self.0.position().in_check()
    }

    fn counters(&self) -> (u32, u32) {
        (self.0.position().halfmove_clock(), self.0.position().move_number())
    }

    fn ask(&self, question: &str) -> PyResult<String> {
        self.0.ask(question).map_err(value_error)
    }
}
