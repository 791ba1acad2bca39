//! The `rules` keyword.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use sudoku_check::{Board, Rule, Shape};
use sudoku_check_read::values::{self, Value};

use crate::cells::shown;
use crate::typed::{Purpose, typed};

/// From names with commas between, or a list of names and dicts.
pub fn rules_of(keyword: &Bound<'_, PyAny>) -> PyResult<Vec<Rule>> {
    let value @ (Value::Text(_) | Value::List(_)) = typed(keyword, Purpose::Puzzle)? else {
        let forms = r#"a string such as "diagonal,anti-king", or a list of names and dicts"#;
        return Err(PyTypeError::new_err(format!("rules must be {forms}, not {}", shown(keyword))));
    };
    values::rules(&value).map_err(|problem| PyValueError::new_err(format!("rules: {}", problem.cause())))
}

/// An empty board with a call's rules, for each shape so far. Other boards share what it has prepared.
#[derive(Default)]
pub struct Prepared(Mutex<HashMap<Shape, Option<Board>>>);

impl Prepared {
    /// The bare board with these rules, which are the same each time, if they fit it.
    pub fn put_on(&self, board: Board, rules: &[Rule]) -> Option<Board> {
        let (shape, mut known) = (board.shape(), self.0.lock().unwrap_or_else(PoisonError::into_inner));
        let empty = known.entry(shape).or_insert_with(|| Board::empty(shape).with_rules(rules.to_vec()).ok());
        let empty = empty.clone()?;
        drop(known);
        board.with_rules_of(&empty).ok()
    }
}
