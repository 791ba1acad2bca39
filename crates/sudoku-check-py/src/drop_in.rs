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
type Shared = [Option<(Py<PyString>, char)>; SLOTS];
const SLOTS: usize = 256;

fn shared(py: Python<'_>) -> &'static Shared {
    static SHARED: PyOnceLock<Shared> = PyOnceLock::new();
    SHARED.get_or_init(py, || {
        let mut shared = [const { None }; SLOTS];
        for symbol in SYMBOLS {
            let text = PyString::new(py, symbol.encode_utf8(&mut [0; 4]));
            shared[slot(&text)] = Some((text.clone().unbind(), symbol));
        }
        shared
    })
}

fn slot(object: &Bound<'_, PyAny>) -> usize {
    object.as_ptr().addr() / 8 % SLOTS
}

/// Whether a 9x9 board repeats no digit in a row, column or box. A valid board may still be unsolvable.
///
/// A cell is "." or one of 1-9, as a string or an integer. Any other cell is a ValueError that names it.
#[pyfunction]
pub fn is_valid_sudoku_board(sudoku_board: &Bound<'_, PyAny>) -> PyResult<bool> {
    if sudoku_board.len()? != 9 {
        return Err(plain(DropInError::Rows));
    }
    let shared = shared(sudoku_board.py());
    let (mut symbols, mut foreign) = ([['.'; 9]; 9], None);
    for (row, symbols) in symbols.iter_mut().enumerate() {
        let cells = match sudoku_board.cast_exact::<PyList>() {
            Ok(list) => list.get_item(row)?,
            Err(_) => sudoku_board.get_item(row)?,
        };
        // A later row of the wrong length comes before a foreign cell, so that error waits.
        let by_value = |column, object: &Bound<'_, PyAny>| {
            symbol_of(object).unwrap_or_else(|| {
                foreign.get_or_insert_with(|| (Cell::new(row, column), shown(object)));
                '.'
            })
        };
        match cells.cast_exact::<PyList>() {
            Ok(list) => read_row(list.len(), |column| list.get_item(column), shared, by_value, symbols)?,
            Err(_) => read_row(cells.len()?, |column| cells.get_item(column), shared, by_value, symbols)?,
        }
    }
    if let Some((cell, found)) = foreign {
        return Err(PyValueError::new_err(format!("Cell {cell} must be 1-9 or \".\", not {found}.")));
    }
    sudoku_check::is_valid_sudoku_board(&symbols).map_err(plain)
}

/// Generic, so that the loop over a list is unrolled and never asks for the row's type.
#[inline(always)]
fn read_row<'py>(
    length: usize,
    item: impl Fn(usize) -> PyResult<Bound<'py, PyAny>>,
    shared: &Shared,
    mut by_value: impl FnMut(usize, &Bound<'py, PyAny>) -> char,
    symbols: &mut [char; 9],
) -> PyResult<()> {
    if length != 9 {
        return Err(plain(DropInError::Columns));
    }
    for (column, symbol) in symbols.iter_mut().enumerate() {
        let object = item(column)?;
        *symbol = match &shared[slot(&object)] {
            Some((text, symbol)) if object.is(text) => *symbol,
            _ => by_value(column, &object),
        };
    }
    Ok(())
}

fn plain(error: DropInError) -> PyErr {
    PyException::new_err(error.to_string())
}

#[cold]
fn symbol_of(object: &Bound<'_, PyAny>) -> Option<char> {
    if let Ok(text) = object.cast::<PyString>() {
        return text.to_str().ok()?.parse().ok().filter(|symbol| SYMBOLS.contains(symbol));
    }
    let digit =
        object.extract::<usize>().ok().filter(|&digit| digit > 0 && !object.is_instance_of::<PyBool>())?;
    SYMBOLS.get(digit).copied()
}
