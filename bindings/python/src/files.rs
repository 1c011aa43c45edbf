//! Game files, books and endgame tables.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use hanxin::{Color, Outcome};
use pyo3::prelude::*;

use crate::board::{Board, index};
use crate::value_error;

#[pyclass(frozen)]
pub(crate) struct Games(Mutex<hanxin_common::Games>);

#[pymethods]
impl Games {
    #[staticmethod]
    fn open(path: PathBuf, encoding: Option<&str>) -> PyResult<Games> {
        hanxin_common::Games::open(&path, encoding).map(Mutex::new).map(Games).map_err(value_error)
    }

    #[staticmethod]
    fn from_bytes(bytes: &[u8], name: &str, encoding: Option<&str>) -> PyResult<Games> {
        hanxin_common::Games::from_bytes(bytes.to_vec(), name, encoding).map(Mutex::new).map(Games).map_err(value_error)
    }

    fn read(&self, py: Python<'_>) -> PyResult<Option<String>> {
        py.detach(|| self.0.lock().unwrap_or_else(PoisonError::into_inner).next()).transpose().map_err(value_error)
    }
}

#[pyfunction]
pub(crate) fn to_pgn(request: &str) -> PyResult<String> {
    hanxin_common::to_pgn(request).map_err(value_error)
}

#[pyfunction]
pub(crate) fn to_dhtmlxq(game: &str) -> PyResult<String> {
    hanxin_common::to_dhtmlxq(game).map_err(value_error)
}

#[pyfunction]
pub(crate) fn to_xqf(game: &str) -> PyResult<Vec<u8>> {
    hanxin_common::to_xqf(game).map_err(value_error)
}

/// `None` stands for the built-in book.
#[pyclass(frozen)]
pub(crate) struct Book(Option<hanxin::Book>);

#[pymethods]
impl Book {
    #[new]
    fn new(path: Option<PathBuf>) -> PyResult<Book> {
        path.map(hanxin::Book::load).transpose().map(Book).map_err(value_error)
    }

    /// Each move with its weight, and its wins, draws and losses.
    fn moves(&self, board: &Board) -> Vec<(u16, u32, [u32; 3])> {
        let moves = self.0.as_ref().unwrap_or_else(|| hanxin::Book::built_in()).moves(board.0.position());
        moves.into_iter().map(|entry| (index(entry.mv), entry.weight, entry.results)).collect()
    }
}

#[pyclass(frozen)]
pub(crate) struct Tablebase(hanxin::Tablebase);

#[pymethods]
impl Tablebase {
    #[new]
    fn new(folder: PathBuf) -> PyResult<Tablebase> {
        hanxin::Tablebase::open(folder).map(Tablebase).map_err(value_error)
    }

    /// 1, 0 or -1 for the side to move, a best line, and whether perpetual check decides it.
    fn probe(&self, board: &Board) -> PyResult<Option<(i8, Vec<u16>, bool)>> {
        let position = board.0.position();
        let sign = |winner: Color| if winner == position.side_to_move() { 1 } else { -1 };
        Ok(self.0.probe(position).map_err(value_error)?.map(|found| {
            let wdl = if let Outcome::Win(winner) = found.outcome { sign(winner) } else { 0 };
            (wdl, found.line.into_iter().map(index).collect(), found.by_perpetual_check)
        }))
    }
}
