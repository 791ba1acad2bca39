//! From a [`Value`] to a board, under the `tokens` and `box` arguments.

use std::io::Cursor;
use std::slice;

use pyo3::prelude::*;
use sudoku_check::{Board, Shape};
use sudoku_check_read::{Chunk, Error, ErrorKind, Options, Reader, Record, find_answer};

use crate::argument;
use crate::board::{Found, PyBoard};
use crate::cells::Value;
use crate::messages::for_value;
use crate::rows::Rows;

/// How values are read as boards.
#[pyclass(module = "sudoku_check._native", frozen)]
pub struct Reading {
    pub options: Options,
}

#[pymethods]
impl Reading {
    #[new]
    pub fn new(tokens: Option<&Bound<'_, PyAny>>, r#box: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let mut options = Options::default();
        options.tokens = tokens.map(|name| argument("tokens", "hrm", name)).transpose()?;
        options.shape = r#box.map(|name| argument("box", "3x2", name)).transpose()?;
        Ok(Self { options })
    }

    /// The board, the answer if the text holds one too, and the warnings.
    fn read(&self, value: &Bound<'_, PyAny>) -> PyResult<(Found, Option<Found>, Vec<String>)> {
        let value = Value::of(value)?;
        let mut warnings = Vec::from_iter(self.other_tokens(slice::from_ref(&value)));
        let (board, answer) = self.in_shape(&value, self.options.shape, &mut warnings);
        Ok((board, answer, warnings))
    }

    /// The warnings for a few rows.
    fn warnings(&self, rows: Rows<'_>) -> PyResult<Vec<String>> {
        let rows = rows.view()?;
        let values = rows.values();
        let (mut warnings, packed) = (Vec::from_iter(self.other_tokens(&values)), rows.pack(self));
        // The reader has nothing to say of a row that a batch takes as it is.
        for (_, value) in values.iter().enumerate().filter(|&(index, _)| packed.batch().board(index).is_err())
        {
            self.in_shape(value, self.options.shape, &mut warnings);
        }
        Ok(warnings)
    }

    /// The only warning that applies to answers, for a few of them.
    fn answers_warning(&self, rows: Rows<'_>) -> PyResult<Option<String>> {
        Ok(self.other_tokens(&rows.view()?.values()))
    }

    /// The answer, and its warning.
    fn read_answer(&self, value: &Bound<'_, PyAny>, puzzle: &PyBoard) -> PyResult<(Found, Option<String>)> {
        let answer = Value::of(value)?;
        let found = value.py().detach(|| self.answer(&answer, puzzle.board.shape()));
        Ok((found, self.other_tokens(slice::from_ref(&answer))))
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
        self.in_shape(value, self.options.shape, &mut Vec::new())
    }

    /// The answer to a puzzle of this shape. Text may be a model's whole reply.
    pub fn answer(&self, value: &Value, shape: Shape) -> Found {
        match value {
            Value::Text(reply) | Value::Reply(reply) => find_answer(reply, shape).into(),
            _ => self.in_shape(value, Some(shape), &mut Vec::new()).0,
        }
    }

    /// Why the command would not take these integers for digits. Its reader is asked, as if of a NumPy file.
    fn other_tokens(&self, values: &[Value]) -> Option<String> {
        let mut boards: Vec<_> = values.iter().filter_map(Value::integers).collect();
        let side = boards.first().filter(|_| self.options.tokens.is_none())?.0.side();
        boards.retain(|(shape, _)| shape.side() == side);
        // Nearly all boards run up to the last digit, and are spared the reader.
        if boards.iter().all(|(_, integers)| integers.iter().max() == Some(&(side as i64))) {
            return None;
        }
        let count = boards.len();
        let header =
            format!("{{'descr': '<i8', 'fortran_order': False, 'shape': ({count}, {side}, {side})}}\n");
        let mut file =
            [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes()].concat();
        file.extend(
            boards.iter().flat_map(|(_, integers)| *integers).flat_map(|integer| integer.to_le_bytes()),
        );
        let error = records(file, &Options::default(), &mut Vec::new()).err()?;
        (error.kind() == ErrorKind::Options).then(|| for_value(error))
    }

    fn in_shape(
        &self,
        value: &Value,
        shape: Option<Shape>,
        warnings: &mut Vec<String>,
    ) -> (Found, Option<Found>) {
        match value {
            Value::Text(text) => self.text(text.clone(), shape, warnings),
            Value::Integers(usual, integers) => {
                let board = Board::from_integers(integers, self.options.tokens.unwrap_or_default());
                (board.and_then(|board| board.with_shape(shape.unwrap_or(*usual))).into(), None)
            }
            // The reader knows the blanks and alphabets that people use, so it gets these cells as JSON.
            Value::Symbols(usual, symbols) => {
                let rows: Vec<_> = symbols.chunks(usual.side()).collect();
                self.text(format!("{rows:?}"), shape.or(Some(*usual)), warnings)
            }
            Value::Reply(_) => {
                (Found::Malformed("chat messages can only be the answer in score".into()), None)
            }
            Value::Malformed(why) => (Found::Malformed(why.clone()), None),
        }
    }

    fn text(&self, text: String, shape: Option<Shape>, warnings: &mut Vec<String>) -> (Found, Option<Found>) {
        let mut options = self.options.clone();
        options.shape = shape;
        let known = warnings.len();
        let why = match records(text.into(), &options, warnings).as_deref() {
            Ok([record]) => return Found::in_record(record),
            Ok(records) => match records.iter().find_map(|record| record.board().err()) {
                Some(why) => why.into(),
                None => format!("the text holds {} boards, expected one", records.len()),
            },
            Err(error) => error.to_string(),
        };
        // They are about how boards were checked, and none was.
        warnings.truncate(known);
        (Found::Malformed(why), None)
    }
}

/// Every record of a file in memory. Warnings that are new are added to `warnings`.
fn records(file: Vec<u8>, options: &Options, warnings: &mut Vec<String>) -> Result<Vec<Record>, Error> {
    let reader = Reader::new(Cursor::new(file), options)?;
    let (mut chunk, mut records) = (Chunk::default(), Vec::new());
    while reader.read(&mut chunk) {
        records.extend((0..).map_while(|index| chunk.record(index)));
        for warning in chunk.warnings().iter().map(for_value) {
            if !warnings.contains(&warning) {
                warnings.push(warning);
            }
        }
        if let Some(error) = chunk.error() {
            return Err(error.clone());
        }
    }
    Ok(records)
}
