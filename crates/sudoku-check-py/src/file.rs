//! A file's records, a chunk at a time.

use std::io;
use std::path::{Path, PathBuf};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sudoku_check_read::{Chunk, Error, ErrorKind, Problem, Reader, Warning};
use sudoku_check_report::{Parsed, spelled};

use crate::argument;
use crate::board::Found;
use crate::reading::Reading;
use crate::spelling::for_file;

/// A record's index, line, sheet, id, board and answer.
type Fields = (u64, Option<u64>, Option<String>, Option<String>, Found, Option<Found>);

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
        input: Option<&Bound<'_, PyAny>>,
        symbols: Option<&Bound<'_, PyAny>>,
        columns: [Option<Bound<'_, PyAny>>; 5],
    ) -> PyResult<Self> {
        let mut options = reading.options.clone();
        options.input = input.map(|name| argument("input", "table", name)).transpose()?;
        options.symbols = symbols.map(|symbols| argument("symbols", "ABCD", symbols)).transpose()?;
        let [puzzles, answers, keys, ids, regions] = columns;
        options.puzzle_column = puzzles.map(|name| column("puzzle_column", &name)).transpose()?;
        options.answer_column = answers.map(|name| column("answer_column", &name)).transpose()?;
        options.key_column = keys.map(|name| column("key_column", &name)).transpose()?;
        options.id_column = ids.map(|name| column("id_column", &name)).transpose()?;
        options.regions_column = regions.map(|name| column("regions_column", &name)).transpose()?;
        let reader = py.detach(|| Reader::open(&path, &options)).map_err(|error| raised(&path, &[error]))?;
        Ok(Self { path, reader, chunk: Chunk::default() })
    }

    /// The next records and their warnings, or `None` at the end. The errors follow all the records.
    fn read(&mut self, py: Python<'_>) -> PyResult<Option<(Vec<Fields>, Vec<String>)>> {
        if let errors @ [_, ..] = self.chunk.errors() {
            return Err(raised(&self.path, errors));
        }
        let fields = |record| {
            let (board, answer) = Found::both(Parsed::of_record(&record, for_file));
            (
                record.index(),
                record.line(),
                record.sheet().map(Into::into),
                record.id().map(Into::into),
                board,
                answer,
            )
        };
        let placed = |warning: &Warning| placed(&self.path, warning.line(), warning.problem());
        Ok(py.detach(|| {
            self.reader.read(&mut self.chunk).then(|| {
                let records = (0..).map_while(|index| self.chunk.record(index));
                (records.map(fields).collect(), self.chunk.warnings().iter().map(placed).collect())
            })
        }))
    }
}

/// A column's name, or its number from 1.
fn column(keyword: &str, value: &Bound<'_, PyAny>) -> PyResult<String> {
    value.extract().map(|number: i64| number.to_string()).or_else(|_| argument(keyword, "grid", value))
}

fn placed(path: &Path, line: Option<u64>, problem: &Problem) -> String {
    let line = line.map(|line| format!(":{line}")).unwrap_or_default();
    format!("{}{line}: {}", path.display(), spelled(problem, for_file))
}

/// One exception for all of a file's errors, a line each. Any that ended the file is the last.
fn raised(path: &Path, errors: &[Error]) -> PyErr {
    let lines: Vec<_> = errors.iter().map(|error| placed(path, error.line(), error.problem())).collect();
    match errors.last().map(Error::kind) {
        Some(ErrorKind::Io(kind)) => io::Error::new(kind, lines.join("\n")).into(),
        _ => PyValueError::new_err(lines.join("\n")),
    }
}
