//! Answers, one at a time and in batches.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use sudoku_check::AnswerStatus;
use sudoku_check_cli::explain::Explanation;

use crate::board::{Found, PyBoard};
use crate::evidence;
use crate::reading::Reading;
use crate::rows::Rows;

/// The status and the faults.
#[pyfunction]
pub fn score<'py>(py: Python<'py>, puzzle: &PyBoard, answer: &PyBoard) -> PyResult<Bound<'py, PyDict>> {
    evidence::faults(py, &sudoku_check::score(&puzzle.board, &answer.board))
}

/// The explanation of a score.
#[pyfunction]
pub fn explain_answer(puzzle: &PyBoard, answer: Found) -> evidence::Explained {
    let explanation = Explanation::of_answer(&puzzle.board, answer.board(), &|digit| puzzle.symbol(digit));
    evidence::explanation(&explanation, puzzle)
}

/// Each answer's place in `ANSWER_STATUSES`. There are as many answers as puzzles.
#[pyfunction]
pub fn score_many(
    py: Python<'_>,
    puzzles: Rows<'_>,
    answers: Rows<'_>,
    reading: &Reading,
) -> PyResult<Vec<u8>> {
    let (puzzles, answers) = (puzzles.view()?, answers.view()?);
    let on_its_own = |index| {
        let (puzzle, _) = reading.record(&puzzles.value(index));
        let puzzle = puzzle.board().ok()?;
        let answer = reading.answer(&answers.value(index), puzzle.shape());
        Some(sudoku_check::score(puzzle, answer.board().ok()?).status())
    };
    let code = |(index, status)| match status {
        AnswerStatus::Malformed => on_its_own(index).unwrap_or(status) as u8,
        _ => status as u8,
    };
    let codes = py.detach(|| {
        let statuses =
            sudoku_check::score_many(&puzzles.pack(reading).batch(), &answers.pack(reading).batch());
        statuses.into_iter().enumerate().map(code).collect()
    });
    Ok(codes)
}
