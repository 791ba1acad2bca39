//! `is_valid_sudoku_board`. It takes about a microsecond, so no Python stands between it and its caller.

use pyo3::exceptions::{PyException, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyList, PyString};
use sudoku_check::{Cell, DropInError};

use crate::cells::shown;

const SYMBOLS: [char; 10] = ['.', '1', '2', '3', '4', '5', '6', '7', '8', '9'];

/// CPython shares its one-character strings, so nearly every cell is one of ten objects, found here by its
/// address. Any other cell, or one whose slot was taken, is read by value.
static SHARED: PyOnceLock<[Option<SharedSymbol>; SLOTS]> = PyOnceLock::new();
const SLOTS: usize = 256;

type SharedSymbol = (Py<PyString>, char);

fn slot(object: &Bound<'_, PyAny>) -> usize {
    object.as_ptr().addr() / 8 % SLOTS
}

/// Whether a 9x9 board repeats no digit in a row, column or box. A valid board may still be unsolvable.
///
/// A cell is "." or one of 1-9, as a string or an integer. Any other cell is a ValueError that names it.
#[pyfunction]
pub fn is_valid_sudoku_board(sudoku_board: &Bound<'_, PyAny>) -> PyResult<bool> {
    let py = sudoku_board.py();
    let plain = |error: DropInError| PyException::new_err(error.to_string());
    if sudoku_board.len()? != 9 {
        return Err(plain(DropInError::Rows));
    }
    let mut rows = Vec::with_capacity(9);
    for index in 0..9 {
        let row = item(sudoku_board, index)?;
        if row.len()? != 9 {
            return Err(plain(DropInError::Columns));
        }
        rows.push(row);
    }
    let shared = SHARED.get_or_init(py, || {
        let mut shared = [const { None }; SLOTS];
        for symbol in SYMBOLS {
            let text = PyString::new(py, symbol.encode_utf8(&mut [0; 4]));
            shared[slot(&text)] = Some((text.clone().unbind(), symbol));
        }
        shared
    });
    let mut symbols = [['.'; 9]; 9];
    for (row, cells) in rows.iter().enumerate() {
        for (column, symbol) in symbols[row].iter_mut().enumerate() {
            let object = item(cells, column)?;
            *symbol = match &shared[slot(&object)] {
                Some((text, symbol)) if object.is(text) => *symbol,
                _ => symbol_of(&object).ok_or_else(|| {
                    let (cell, found) = (Cell::new(row, column), shown(&object));
                    PyValueError::new_err(format!("Cell {cell} must be 1-9 or \".\", not {found}."))
                })?,
            };
        }
    }
    sudoku_check::is_valid_sudoku_board(&symbols).map_err(plain)
}

#[inline]
fn item<'py>(sequence: &Bound<'py, PyAny>, index: usize) -> PyResult<Bound<'py, PyAny>> {
    match sequence.cast_exact::<PyList>() {
        Ok(list) => list.get_item(index),
        Err(_) => sequence.get_item(index),
    }
}

fn symbol_of(object: &Bound<'_, PyAny>) -> Option<char> {
    if let Ok(text) = object.cast::<PyString>() {
        return text.to_str().ok()?.parse().ok().filter(|symbol| SYMBOLS.contains(symbol));
    }
    let digit =
        object.extract::<usize>().ok().filter(|&digit| digit > 0 && !object.is_instance_of::<PyBool>())?;
    SYMBOLS.get(digit).copied()
}
