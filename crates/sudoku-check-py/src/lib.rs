//! `sudoku_check._native`: the Rust half of the Python package.
//!
//! It turns Python's values into boards, calls the other crates, and returns plain data. The public classes, the
//! slicing of batches and the threads are in `python/sudoku_check`, where `_native.pyi` describes this module.

mod board;
mod cells;
mod checker;
mod drop_in;
mod file;
mod lists;
mod reading;
mod rows;
mod rules;
mod score;
mod spelling;
mod typed;

use std::fmt::Display;
use std::str::FromStr;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;
    use sudoku_check::{AnswerStatus, Status};

    #[pymodule_export]
    use crate::{
        board::PyBoard,
        checker::{PyChecker, passes, saying},
        drop_in::is_valid_sudoku_board,
        file::File,
        reading::{Reading, states_rules},
        rows::text_lengths,
        score::{count_entries, rewards, score_many},
    };

    /// Runs the command and returns its exit status.
    #[pyfunction]
    fn run(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| sudoku_check_cli::run(arguments))
    }

    #[pymodule_init]
    fn add_constants(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let statuses = Status::ALL.iter().map(|status| status.name());
        let answers = AnswerStatus::ALL.iter().map(|status| status.name());
        module.add("STATUSES", statuses.collect::<Vec<_>>())?;
        module.add("ANSWER_STATUSES", answers.collect::<Vec<_>>())?;
        module.add("DEFERRED", crate::checker::DEFERRED)?;
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}

/// The value of a keyword argument, from the name that the command line uses too.
fn parse<T: FromStr<Err: Display>>(keyword: &str, name: &str) -> PyResult<T> {
    name.parse().map_err(|error| PyValueError::new_err(format!("{keyword}: {error}")))
}

/// The same, from what the caller passed, which should be a string like `example`.
fn argument<T: FromStr<Err: Display>>(keyword: &str, example: &str, value: &Bound<'_, PyAny>) -> PyResult<T> {
    let wrong = |_| {
        let value = cells::shown(value);
        PyTypeError::new_err(format!("{keyword} must be a string such as {example:?}, not {value}"))
    };
    parse(keyword, value.extract().map_err(wrong)?)
}
