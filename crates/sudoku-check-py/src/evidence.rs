//! Reports, scores and explanations as plain Python data, with the names and spelling of the command's JSON.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use sudoku_check::{Board, Cell, Conflict, Repair, Report, Score};
use sudoku_check_cli::explain::{Explanation, Figure};

use crate::board::PyBoard;
use crate::messages::with_keywords;

type Cells = Vec<String>;

/// A figure's box height and width, and each cell's symbol with whether it is marked.
type Drawn = (usize, usize, Vec<(String, bool)>);

/// The command's text, then its parts: the reason, the figures and the notes.
pub type Explained = (String, String, Vec<Drawn>, Vec<String>);

pub fn cheap<'py>(py: Python<'py>, report: &Report) -> PyResult<Bound<'py, PyDict>> {
    let fields = PyDict::new(py);
    fields.set_item("status", report.status().name())?;
    fields.set_item("conflicts", conflicts(report.conflicts()))?;
    fields.set_item("solution", report.solution().map(Board::to_string))?;
    let solutions = report.solutions().map(|[one, other]| (one.to_string(), other.to_string()));
    fields.set_item("solutions", solutions)?;
    fields.set_item("redundant", cells(report.redundant()))?;
    fields.set_item("dead_end", report.dead_end().map(|dead_end| dead_end.to_string()))?;
    Ok(fields)
}

/// The core, the suspects and the repairs.
pub type Costly = (Option<Cells>, Option<Cells>, Option<Vec<(String, u8)>>);

pub fn costly(report: &Report) -> Costly {
    let repair = |repair: &Repair| (repair.cell().to_string(), repair.digit().get());
    let repairs = report.repairs().map(|repairs| repairs.iter().map(repair).collect());
    (report.core().map(cells), report.suspects().map(cells), repairs)
}

pub fn faults<'py>(py: Python<'py>, score: &Score) -> PyResult<Bound<'py, PyDict>> {
    let fields = PyDict::new(py);
    fields.set_item("status", score.status().name())?;
    fields.set_item("changed_givens", cells(score.changed_givens()))?;
    fields.set_item("conflicts", conflicts(score.conflicts()))?;
    fields.set_item("unfilled", cells(score.unfilled()))?;
    Ok(fields)
}

/// An explanation, in the symbols of the board that it is about.
pub fn explanation(explanation: &Explanation, about: &PyBoard) -> Explained {
    let symbol = |digit| about.symbol(digit);
    let drawn = |Figure { board, marked }: &Figure| {
        let cell = |cell| (board.get(cell).map(symbol).unwrap_or_default(), marked.contains(&cell));
        (board.shape().box_height(), board.shape().box_width(), board.shape().cells().map(cell).collect())
    };
    let figures = explanation.figures.iter().map(drawn).collect();
    let notes = explanation.notes.iter().map(with_keywords).collect();
    (with_keywords(explanation.plain(&symbol)), explanation.why.clone(), figures, notes)
}

fn conflicts(conflicts: &[Conflict]) -> Vec<(&'static str, usize, u8, Cells)> {
    let fields = |conflict: &Conflict| {
        let unit = conflict.unit();
        (unit.kind().name(), unit.index() + 1, conflict.digit().get(), cells(conflict.cells()))
    };
    conflicts.iter().map(fields).collect()
}

fn cells(cells: &[Cell]) -> Cells {
    cells.iter().map(Cell::to_string).collect()
}
