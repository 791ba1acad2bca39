//! [`Checker`] for Python.

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyType;
use sudoku_check::{AnswerStatus, Board, Checker, Status};
use sudoku_check_report::{Case, Explanation, Judge, Parsed};

use crate::board::{Found, PyBoard};
use crate::reading::Reading;
use crate::rows::Rows;
use crate::typed::Purpose;
use crate::{argument, parse, spelling};

/// The code of a row that `check_many` leaves to `check`: one with an answer, or whose search may take long.
pub const DEFERRED: u8 = u8::MAX;

/// A record as JSON, as text and as HTML.
type Explained = (String, String, String);

fn explained(json: String, explanation: &Explanation) -> Explained {
    (json, explanation.text(), explanation.html())
}

/// A verdict that has a message and no evidence.
#[pyfunction]
pub fn saying(status: &str, message: &str) -> PyResult<Explained> {
    let name = parse::<Status>("status", status).map(Status::name);
    let name = name.or_else(|_| parse::<AnswerStatus>("status", status).map(AnswerStatus::name))?;
    Ok(explained("{}".into(), &Explanation::new(name, false, message)))
}

/// Whether a record with these statuses passes. An answer may come without its board.
#[pyfunction]
pub fn passes(board: Option<&str>, answer: Option<&str>) -> PyResult<bool> {
    let answer = answer.map(|answer| parse("status", answer)).transpose()?;
    Ok(sudoku_check_report::passes(board.map_or(Ok(Status::Valid), |board| parse("status", board))?, answer))
}

/// A record's status, whether it passed, and its JSON.
type Checked = (&'static str, bool, String);

/// A requirement and a budget.
#[pyclass(name = "Checker", module = "sudoku_check._native", frozen)]
pub struct PyChecker {
    pub judge: Judge,
    budget: Option<u64>,
    allows_unchecked: bool,
}

#[pymethods]
impl PyChecker {
    /// A checker that was pickled without `allow_unchecked` went by what was read.
    #[new]
    #[pyo3(signature = (require, budget, allow_unchecked=true))]
    fn new(require: &Bound<'_, PyAny>, budget: Option<u64>, allow_unchecked: bool) -> PyResult<Self> {
        let requirement = argument("require", "unique", require)?;
        let checker = Checker::new(requirement).with_budget(budget.unwrap_or(Checker::DEFAULT_BUDGET));
        let judge =
            Judge::new(checker).with_spelling(spelling::for_value).allowing_unchecked(allow_unchecked);
        Ok(Self { judge, budget, allows_unchecked: allow_unchecked })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (&'static str, Option<u64>, bool)) {
        (
            py.get_type::<Self>(),
            (self.judge.checker().requirement().name(), self.budget, self.allows_unchecked),
        )
    }

    #[getter]
    fn searches(&self) -> bool {
        self.judge.searches()
    }

    /// What [`Self::check`] gives, unless that may take longer than a person waits for Ctrl-C. Without a search
    /// the record is left empty, as it is seldom wanted and [`Self::record`] can make it later.
    fn check_at_once(&self, py: Python<'_>, board: &PyBoard, answer: Option<Found>) -> Option<Checked> {
        if !self.judge.searches() && board.0.unchecked.is_empty() {
            let finding =
                self.judge.record(Case { answer: answer.as_ref().map(Found::board), ..board.0.case() });
            return Some((finding.status().name(), finding.passed(), String::new()));
        }
        (!self.is_slow(&board.0)).then(|| self.check(py, board, answer))
    }

    fn check(&self, py: Python<'_>, board: &PyBoard, answer: Option<Found>) -> Checked {
        py.detach(|| {
            let finding =
                self.judge.record(Case { answer: answer.as_ref().map(Found::board), ..board.0.case() });
            (finding.status().name(), finding.passed(), finding.json())
        })
    }

    /// A board's record as JSON.
    fn record(&self, board: &PyBoard) -> String {
        self.judge.record(board.0.case()).json()
    }

    /// The record, with the costly evidence, of a board that has this status.
    fn explain(&self, py: Python<'_>, board: &PyBoard, status: &str) -> PyResult<Explained> {
        let (judge, status) = (self.judge.clone().with_costly_evidence(true), parse("status", status)?);
        Ok(py.detach(|| {
            let finding = judge.decided(Case { key: None, ..board.0.case() }, status);
            explained(finding.json(), &finding.explanation(&board.0.symbols))
        }))
    }

    /// An answer's status, and its record as JSON.
    fn score(&self, py: Python<'_>, puzzle: Found, answer: Found) -> (&'static str, String) {
        let case = match &puzzle {
            Found::Board(puzzle) => puzzle.0.case(),
            Found::Malformed(why) => Case::new(Err(why), None),
        };
        let score = || {
            let answer = self.judge.answer(case, answer.board());
            (answer.status().name(), answer.json())
        };
        if case.unchecked.is_empty() { score() } else { py.detach(score) }
    }

    /// An answer's record with the costly evidence. Its drawings take longer than that does, so they must be asked for.
    fn explain_answer(&self, py: Python<'_>, puzzle: &PyBoard, answer: Found, draws: bool) -> Explained {
        py.detach(|| {
            let judge = self.judge.clone().with_costly_evidence(true);
            let answer = judge.answer(Case { moves: answer.moves(), ..puzzle.0.case() }, answer.board());
            match draws {
                true => explained(answer.json(), &answer.explanation(&puzzle.0.symbols)),
                false => (answer.json(), String::new(), String::new()),
            }
        })
    }

    fn count_solutions(&self, py: Python<'_>, board: &PyBoard, limit: u64) -> PyResult<u64> {
        py.detach(|| {
            let board = board
                .0
                .doubt(&self.judge)
                .map_or(board.0.board.clone(), Err)
                .map_err(PyValueError::new_err)?;
            let count = self.judge.checker().count_solutions(&board, limit);
            count.map_err(|error| PyRuntimeError::new_err(error.to_string()))
        })
    }

    /// Each row's place in `STATUSES`, or `DEFERRED`.
    fn check_many(&self, py: Python<'_>, rows: Rows<'_>, reading: &Reading) -> PyResult<Vec<u8>> {
        let rows = rows.view(Purpose::Puzzle)?;
        let codes = py.detach(|| {
            let packed = rows.pack(reading);
            if self.is_slow(&Ok(Board::empty(packed.batch().shape())).into()) {
                return vec![DEFERRED; rows.len()];
            }
            let statuses = self.judge.checker().check_many(&packed.batch());
            let mut codes: Vec<u8> = statuses.into_iter().map(|status| status as u8).collect();
            if codes.contains(&(Status::Malformed as u8)) {
                let flagged =
                    codes.iter_mut().enumerate().filter(|(_, code)| **code == Status::Malformed as u8);
                flagged.for_each(|(index, code)| *code = self.code(&reading.record(&rows.given(index))));
            }
            codes
        });
        Ok(codes)
    }
}

impl PyChecker {
    /// Whether a rules text restates the typed rules takes a search too.
    fn is_slow(&self, record: &Parsed) -> bool {
        (self.judge.searches() || !record.unchecked.is_empty())
            && record.board.as_ref().is_ok_and(Judge::is_hard)
    }

    fn code(&self, record: &Parsed) -> u8 {
        match record.board.is_ok()
            && (record.answer.is_some() || record.key.is_some() || self.is_slow(record))
        {
            true => DEFERRED,
            false => self.judge.record(record.case()).status() as u8,
        }
    }
}
