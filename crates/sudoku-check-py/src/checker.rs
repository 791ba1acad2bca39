//! [`Checker`] for Python.

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};
use sudoku_check::{Checker, Requirement, Shape, Status};
use sudoku_check_cli::explain::Explanation;

use crate::board::{Found, PyBoard};
use crate::reading::Reading;
use crate::rows::Rows;
use crate::{argument, evidence};

/// The code of a row that `check_many` leaves to `check`: one with an answer, or whose search may take long.
pub const DEFERRED: u8 = u8::MAX;

/// A requirement and a budget.
#[pyclass(name = "Checker", module = "sudoku_check._native", frozen)]
pub struct PyChecker {
    checker: Checker,
    requirement: Requirement,
    budget: Option<u64>,
}

#[pymethods]
impl PyChecker {
    #[new]
    fn new(require: &Bound<'_, PyAny>, budget: Option<u64>) -> PyResult<Self> {
        let requirement = argument("require", "unique", require)?;
        let checker = Checker::new(requirement).with_budget(budget.unwrap_or(Checker::DEFAULT_BUDGET));
        Ok(Self { checker, requirement, budget })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (&'static str, Option<u64>)) {
        (py.get_type::<Self>(), (self.requirement.name(), self.budget))
    }

    #[getter]
    fn searches(&self) -> bool {
        !matches!(self.requirement, Requirement::Valid | Requirement::Solved)
    }

    /// Whether a check of this board may take longer than a person waits for Ctrl-C.
    fn is_slow(&self, board: &PyBoard) -> bool {
        self.is_slow_for(board.board.shape())
    }

    /// The status and the cheap evidence.
    fn check<'py>(&self, py: Python<'py>, board: &PyBoard) -> PyResult<Bound<'py, PyDict>> {
        let check = || self.checker.check(&board.board);
        evidence::cheap(py, &if self.searches() { py.detach(check) } else { check() })
    }

    /// The costly evidence, and the explanation.
    fn explain<'py>(&self, py: Python<'py>, board: &PyBoard) -> PyResult<Bound<'py, PyAny>> {
        let (report, explanation) = py.detach(|| {
            let (report, symbols) = (self.checker.explain(&board.board), |digit| board.symbol(digit));
            let explanation = Explanation::of_board(&board.board, &report, &self.checker, &symbols);
            (report, explanation)
        });
        let both = (evidence::costly(&report), evidence::explanation(&explanation, board));
        Ok(both.into_pyobject(py)?.into_any())
    }

    fn count_solutions(&self, py: Python<'_>, board: &PyBoard, limit: u64) -> PyResult<u64> {
        let count = py.detach(|| self.checker.count_solutions(&board.board, limit));
        count.map_err(|error| PyRuntimeError::new_err(error.to_string()))
    }

    /// Each row's place in `STATUSES`, or `DEFERRED`.
    fn check_many(&self, py: Python<'_>, rows: Rows<'_>, reading: &Reading) -> PyResult<Vec<u8>> {
        let rows = rows.view()?;
        let codes = py.detach(|| {
            let packed = rows.pack(reading);
            if self.is_slow_for(packed.batch().shape()) {
                return vec![DEFERRED; rows.len()];
            }
            let statuses = self.checker.check_many(&packed.batch());
            let mut codes: Vec<u8> = statuses.into_iter().map(|status| status as u8).collect();
            if codes.contains(&(Status::Malformed as u8)) {
                let flagged =
                    codes.iter_mut().enumerate().filter(|(_, code)| **code == Status::Malformed as u8);
                flagged.for_each(|(index, code)| *code = self.code(reading.record(&rows.value(index))));
            }
            codes
        });
        Ok(codes)
    }
}

impl PyChecker {
    fn is_slow_for(&self, shape: Shape) -> bool {
        self.searches() && shape.side() > 9
    }

    fn code(&self, (board, answer): (Found, Option<Found>)) -> u8 {
        match board.board() {
            Err(_) => Status::Malformed as u8,
            Ok(board) if answer.is_some() || self.is_slow_for(board.shape()) => DEFERRED,
            Ok(board) => self.checker.check(board).status() as u8,
        }
    }
}
