//! From a [`Value`] to a board, under the `tokens` and `box` arguments.

use pyo3::prelude::*;
use sudoku_check::{Board, Shape};
use sudoku_check_read::{Options, find_answer, read_text};

use crate::board::{Found, PyBoard};
use crate::cells::Value;
use crate::parse;
use crate::rows::Rows;

/// How values are read as boards.
#[pyclass(module = "sudoku_check._native", frozen)]
pub struct Reading {
    pub options: Options,
}

#[pymethods]
impl Reading {
    #[new]
    pub fn new(tokens: Option<&str>, r#box: Option<&str>) -> PyResult<Self> {
        let mut options = Options::default();
        options.tokens = tokens.map(|name| parse("tokens", name)).transpose()?;
        options.shape = r#box.map(|name| parse("box", name)).transpose()?;
        Ok(Self { options })
    }

    /// The board, and the answer if the text holds one too.
    fn read(&self, value: &Bound<'_, PyAny>) -> PyResult<(Found, Option<Found>)> {
        Ok(self.record(&Value::of(value)?))
    }

    fn read_answer(&self, value: &Bound<'_, PyAny>, puzzle: &PyBoard) -> PyResult<Found> {
        let answer = Value::of(value)?;
        Ok(value.py().detach(|| self.answer(&answer, puzzle.board.shape())))
    }

    /// Each row's canonical form, or `None` if it has none.
    fn canonical_many(&self, py: Python<'_>, rows: Rows<'_>) -> PyResult<Vec<Option<String>>> {
        let rows = rows.view()?;
        Ok(py.detach(|| {
            let packed = rows.pack(self);
            let form = |index| {
                let board = packed.batch().board(index).ok();
                let board = board.or_else(|| self.record(&rows.value(index)).0.board().ok().cloned())?;
                Some(sudoku_check::canonical(&board).ok()?.to_string())
            };
            (0..rows.len()).map(form).collect()
        }))
    }
}

impl Reading {
    pub fn record(&self, value: &Value) -> (Found, Option<Found>) {
        self.in_shape(value, self.options.shape)
    }

    /// The answer to a puzzle of this shape. Text may be a model's whole reply.
    pub fn answer(&self, value: &Value, shape: Shape) -> Found {
        match value {
            Value::Text(reply) => find_answer(reply, shape).into(),
            _ => self.in_shape(value, Some(shape)).0,
        }
    }

    fn in_shape(&self, value: &Value, shape: Option<Shape>) -> (Found, Option<Found>) {
        match value {
            Value::Text(text) => self.text(text, shape),
            Value::Integers(usual, integers) => {
                let board = Board::from_integers(integers, self.options.tokens.unwrap_or_default());
                (board.and_then(|board| board.with_shape(shape.unwrap_or(*usual))).into(), None)
            }
            // The reader knows the blanks and alphabets that people use, so it gets these cells as JSON.
            Value::Symbols(usual, symbols) => {
                let rows: Vec<_> = symbols.chunks(usual.side()).collect();
                self.text(&format!("{rows:?}"), shape.or(Some(*usual)))
            }
            Value::Malformed(why) => (Found::Malformed(why.clone()), None),
        }
    }

    fn text(&self, text: &str, shape: Option<Shape>) -> (Found, Option<Found>) {
        let mut options = self.options.clone();
        options.shape = shape;
        let why = match read_text(text, &options).as_deref() {
            Ok([record]) => return Found::in_record(record),
            Ok(records) => match records.iter().find_map(|record| record.board().err()) {
                Some(why) => why.into(),
                None => format!("the text holds {} boards, expected one", records.len()),
            },
            Err(error) => error.to_string(),
        };
        (Found::Malformed(why), None)
    }
}
