//! The native part of the Python package. `hanxin/_hanxin.pyi` gives its types, and the modules beside that wrap it.

mod board;
mod engine;
mod files;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

fn value_error(error: impl Into<hanxin_common::Error>) -> PyErr {
    PyValueError::new_err(error.into().0)
}

#[pymodule]
mod _hanxin {
    #[pymodule_export]
    use crate::{
        board::Board,
        engine::{Engine, Job},
        files::{Book, Games, Tablebase, to_dhtmlxq, to_pgn, to_xqf},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
