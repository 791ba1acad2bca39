//! A file's records, a chunk at a time.

use std::io;
use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sudoku_check_read::{Chunk, Error, ErrorKind, Reader, Warning};

use crate::board::Found;
use crate::messages::with_keywords;
use crate::parse;
use crate::reading::Reading;

/// A record's index, line, sheet, board and answer.
type Fields = (u64, Option<u64>, Option<String>, Found, Option<Found>);

/// An open file.
#[pyclass(module = "sudoku_check._native")]
pub struct File {
    path: PathBuf,
    reader: Reader,
    chunk: Chunk,
}

#[pymethods]
impl File {
    #[new]
    fn new(
        py: Python<'_>,
        path: PathBuf,
        reading: &Reading,
        input: Option<&str>,
        symbols: Option<String>,
        puzzle_column: Option<String>,
        answer_column: Option<String>,
    ) -> PyResult<Self> {
        let mut options = reading.options.clone();
        options.input = input.map(|name| parse("input", name)).transpose()?;
        (options.symbols, options.puzzle_column, options.answer_column) =
            (symbols, puzzle_column, answer_column);
        let reader = py.detach(|| Reader::open(&path, &options)).map_err(|error| raised(&path, &error))?;
        Ok(Self { path, reader, chunk: Chunk::default() })
    }

    /// The next records and their warnings, or `None` at the end. An error follows the records before it.
    fn read(&mut self, py: Python<'_>) -> PyResult<Option<(Vec<Fields>, Vec<String>)>> {
        if let Some(error) = self.chunk.error() {
            return Err(raised(&self.path, error));
        }
        let fields = |record| {
            let (board, answer) = Found::in_record(&record);
            (record.index(), record.line(), record.sheet().map(Into::into), board, answer)
        };
        let placed = |warning: &Warning| match warning.line() {
            Some(line) => format!("{}:{line}: {}", self.path.display(), with_keywords(warning)),
            None => format!("{}: {}", self.path.display(), with_keywords(warning)),
        };
        Ok(py.detach(|| {
            self.reader.read(&mut self.chunk).then(|| {
                let records = (0..).map_while(|index| self.chunk.record(index));
                (records.map(fields).collect(), self.chunk.warnings().iter().map(placed).collect())
            })
        }))
    }
}

fn raised(path: &std::path::Path, error: &Error) -> PyErr {
    let message = format!("{}: {}", path.display(), with_keywords(error));
    match error.kind() {
        ErrorKind::Io(kind) => io::Error::new(kind, message).into(),
        _ => PyValueError::new_err(message),
    }
}
