//! A board that Python can hold and pickle.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyType;
use sudoku_check::{Batch, Board, BoardError, Cell, Digit, Encoding, Shape};
use sudoku_check_read::values::Value;
use sudoku_check_read::{Options, Unchecked, UncheckedKind};
use sudoku_check_report::json::one_line;
use sudoku_check_report::{Judge, Move, Parsed, Symbols};

use crate::spelling::for_value;

/// Each unchecked thing's kind and text.
type Unread = Vec<(String, String)>;

/// Each move's row, column and digit.
type Moves = Vec<(usize, usize, u8)>;

/// A board's line, boxes, symbols, variant, what is unchecked, its loose end, its key and its moves.
type Arguments = (
    String,
    Option<String>,
    Vec<String>,
    Option<String>,
    Unread,
    Option<String>,
    Option<Found>,
    Option<Moves>,
);

/// A record that is not malformed, without its answer. An answer is one of its own, with the moves that made it.
#[pyclass(name = "Board", module = "sudoku_check._native", frozen, from_py_object)]
#[derive(Clone)]
pub struct PyBoard(pub Parsed);

/// A board, or why there is none. Python sees a `Board` or a `str`.
#[derive(FromPyObject)]
#[expect(clippy::large_enum_variant, reason = "nearly all are boards")]
pub enum Found {
    Board(PyBoard),
    Malformed(String),
}

#[pymethods]
impl PyBoard {
    /// From what `__reduce__` gives. The cells are not left to the reader, which guesses a large board's alphabet.
    #[new]
    #[pyo3(signature = (line, r#box, symbols, variant=None, unchecked=None, loose_end=None, key=None, moves=None))]
    #[expect(clippy::too_many_arguments, reason = "stored pickles pass them by position")]
    fn new(
        line: &str,
        r#box: Option<&str>,
        symbols: Vec<String>,
        variant: Option<String>,
        unchecked: Option<Unread>,
        loose_end: Option<String>,
        key: Option<Found>,
        moves: Option<Moves>,
    ) -> PyResult<Self> {
        let invalid = |error: BoardError| PyValueError::new_err(error.to_string());
        let read = |text| Parsed::of_value(&Value::Text(text), &Options::default(), true, for_value).board;
        let board = match variant.map(read).transpose().map_err(PyValueError::new_err)? {
            Some(whole) if !whole.grid().is_usual() => whole,
            ruled => {
                let shape = r#box
                    .map_or_else(|| Shape::for_any_side(line.len().isqrt()), str::parse)
                    .map_err(invalid)?;
                let board = Batch::at_offsets(line.as_bytes(), &[0], shape, Encoding::Text).board(0);
                ruled.iter().fold(board, |board, ruled| board?.with_rules_of(ruled)).map_err(invalid)?
            }
        };
        let item = |(kind, text): &(String, String)| {
            Unchecked::new(UncheckedKind::named(kind).unwrap_or(UncheckedKind::Clue), text)
        };
        let mut parsed = Parsed::from(Ok(board));
        (parsed.symbols, parsed.loose_end) = (Symbols::new(symbols), loose_end);
        parsed.unchecked = unchecked.iter().flatten().map(item).collect();
        parsed.key = key.map(|key| key.board().cloned().map_err(Into::into));
        let played =
            |(row, column, digit)| (Cell::new(row, column), Digit::new(digit).unwrap_or(Digit::ZERO));
        parsed.moves = moves.map(|moves| moves.into_iter().map(played).collect());
        Ok(Self(parsed))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Arguments) {
        let (symbols, loose_end) = (self.0.symbols.listed().into(), self.0.loose_end.clone());
        let numbers = |&(cell, digit): &Move| (cell.row(), cell.column(), digit.get());
        let moves = self.0.moves.as_ref().map(|moves| moves.iter().map(numbers).collect());
        let arguments = (
            self.line(),
            self.shape(),
            symbols,
            self.variant(),
            self.unchecked(),
            loose_end,
            self.key(),
            moves,
        );
        (py.get_type::<Self>(), arguments)
    }

    #[getter]
    fn line(&self) -> String {
        self.0.board.as_ref().map(Board::to_string).unwrap_or_default()
    }

    /// `None` for a prime side, which has no boxes.
    #[getter(r#box)]
    fn shape(&self) -> Option<String> {
        Some(self.0.board.as_ref().ok()?.shape()).filter(|it| it.box_height() > 1).map(|it| it.to_string())
    }

    /// The board with its rules as JSON, if it has any or another grid.
    #[getter]
    fn variant(&self) -> Option<String> {
        self.0.board.as_ref().ok().filter(|board| !board.is_classic()).map(one_line)
    }

    #[getter]
    fn unchecked(&self) -> Unread {
        self.0.unchecked.iter().map(|item| (item.kind().name().into(), item.text().into())).collect()
    }

    #[getter]
    fn key(&self) -> Option<Found> {
        self.0.key.clone().map(|key| Found::alone(key, &self.0.symbols))
    }

    /// The board with only the rules that were read, by which a key is judged.
    #[getter]
    fn as_read(&self) -> Found {
        Found::alone(self.0.board.clone(), &self.0.symbols)
    }

    /// Whether a search may take longer than a person waits for Ctrl-C.
    #[getter]
    pub fn is_hard(&self) -> bool {
        self.0.board.as_ref().is_ok_and(Judge::is_hard)
    }

    fn canonical(&self, allow_unchecked: bool) -> PyResult<String> {
        self.0.canonical(allow_unchecked).map_err(PyValueError::new_err)
    }
}

impl Found {
    /// A record's board, and its answer if it has one.
    pub fn both(mut parsed: Parsed) -> (Self, Option<Self>) {
        let moves = parsed.moves.take();
        let answer =
            parsed.answer.take().map(|answer| Self::alone(answer, &parsed.symbols).with_moves(moves));
        match parsed.board {
            Ok(_) => (Self::Board(PyBoard(parsed)), answer),
            Err(why) => (Self::Malformed(why), answer),
        }
    }

    fn alone(board: Result<Board, String>, symbols: &Symbols) -> Self {
        let mut parsed = Parsed::from(board);
        parsed.symbols = symbols.clone();
        Self::both(parsed).0
    }

    pub fn with_moves(mut self, moves: Option<Box<[Move]>>) -> Self {
        if let Self::Board(answer) = &mut self {
            answer.0.moves = moves;
        }
        self
    }

    pub fn moves(&self) -> Option<&[Move]> {
        if let Self::Board(answer) = self { answer.0.moves.as_deref() } else { None }
    }

    pub fn board(&self) -> Result<&Board, &str> {
        match self {
            Self::Board(found) => found.0.case().board,
            Self::Malformed(why) => Err(why),
        }
    }
}

impl<'py> IntoPyObject<'py> for Found {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self {
            Self::Board(board) => board.into_bound_py_any(py),
            Self::Malformed(why) => why.into_bound_py_any(py),
        }
    }
}
