//! A board: its grid, its rules and what is written in it.

mod variant;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::grid::{symbol_of, value_of};
use crate::variant::Variant;
use crate::{BoardError, Cell, Digit, Shape, Tokens};

/// Cells that are each blank or hold a digit. It may break the rules: see [`Board::is_valid`].
///
/// It parses from and displays as one line, row by row: `.` for a blank, then `1`-`9` and `A`-`P`. Parsing also
/// takes lower case and, up to side 9, `0` for a blank. The `sudoku-check-read` crate reads every other notation.
/// A board may carry [rules](Board::with_rules) of its own, which that line leaves out. On [another
/// grid](Board::new) it displays with `#` for each gap, and does not parse.
///
/// ```
/// use sudoku_check::Board;
///
/// let board = Board::from_rows(&[[1, 0, 0, 4], [0, 0, 1, 0], [0, 1, 0, 0], [4, 0, 0, 1]])?;
/// assert_eq!(board.to_string(), "1..4..1..1..4..1");
/// assert_eq!(board, "1004001001004001".parse()?);
/// # Ok::<(), sudoku_check::BoardError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    shape: Shape,
    /// The [values](Self::values) of all its cells, the extra ones too.
    values: Box<[u8]>,
    /// `None` on the usual grid with no rules but rows, columns and boxes.
    variant: Option<Arc<Variant>>,
}

impl Board {
    /// A board of blanks.
    pub fn empty(shape: Shape) -> Self {
        Self::from_values(shape, vec![0; shape.cell_count()])
    }

    /// The board with these cells, row by row, in the usual shape for their number.
    pub fn from_integers<T: Copy + Into<i64>>(integers: &[T], tokens: Tokens) -> Result<Self, BoardError> {
        let shape = Shape::for_cell_count(integers.len())?;
        Self::decode(
            shape,
            integers.iter().map(|&integer| integer.into()),
            |token| tokens.decode(token, shape.side()),
            |cell, found| BoardError::Value { cell, found },
        )
    }

    /// The board of this shape with these digits, row by row, where 0 is a blank.
    pub fn from_digits(shape: Shape, digits: &[u8]) -> Result<Self, BoardError> {
        if digits.len() != shape.cell_count() {
            return Err(BoardError::CellCount { found: digits.len(), expected: Some(shape.cell_count()) });
        }
        Self::decode(
            shape,
            digits.iter().copied(),
            |digit| (usize::from(digit) <= shape.side()).then_some(digit),
            |cell, found| BoardError::Value { cell, found: found.into() },
        )
    }

    /// The board with these rows of digits, where 0 is a blank, in the usual shape for their number.
    pub fn from_rows<T: Copy + Into<i64>>(rows: &[impl AsRef<[T]>]) -> Result<Self, BoardError> {
        let expected = Shape::for_side(rows.len())?.side();
        let mut integers = Vec::with_capacity(expected * expected);
        for (row, cells) in rows.iter().map(AsRef::as_ref).enumerate() {
            if cells.len() != expected {
                return Err(BoardError::RowLength { row, found: cells.len(), expected });
            }
            integers.extend_from_slice(cells);
        }
        Self::from_integers(&integers, Tokens::Digits)
    }

    /// The same cells in other boxes, such as 3x2 for 2x3. The side must stay the same.
    pub fn with_shape(self, shape: Shape) -> Result<Self, BoardError> {
        if self.grid().is_usual() && shape.side() != self.shape.side() {
            return Err(BoardError::CellCount {
                found: self.values.len(),
                expected: Some(shape.cell_count()),
            });
        }
        if shape == self.shape {
            return Ok(self);
        }
        if self.is_classic() {
            return Ok(Self { shape, ..self });
        }
        // Rules such as `windoku` stand for other cells in other boxes.
        let empty = Self::new(self.grid().with_shape(shape)?, self.rules().to_vec());
        Ok(Self { values: self.values, ..empty.map_err(|_| BoardError::BoxSize)? })
    }

    /// The size of the boxes, and on the usual [grid](Self::grid) of the board too.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The value of each cell of the grid, row by row: 0 for a blank, 1 for the lowest digit, and so on.
    #[inline]
    pub fn values(&self) -> &[u8] {
        self.layout().map_or(&self.values, |layout| &self.values[..layout.drawn])
    }

    /// The same with those of the extra cells.
    pub(crate) fn all_values(&self) -> &[u8] {
        &self.values
    }

    /// The digit in a cell, or `None` if the cell is blank or off the board.
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        self.digit_of(self.values[self.index_of(cell)?])
    }

    #[inline]
    fn digit_of(&self, value: u8) -> Option<Digit> {
        let Some(layout) = self.layout() else { return Digit::new(value) };
        Some(layout.grid.digit_at(usize::from(value).checked_sub(1)?))
    }

    /// Writes a digit in a cell, or blanks it with `None`. The digit may break the rules.
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) -> Result<(), BoardError> {
        let index = self.index_of(cell).ok_or(BoardError::OffBoard { cell })?;
        let value_of = |digit: Digit| match self.grid().place_of(digit) {
            Some(place) => Ok(place as u8 + 1),
            None => Err(BoardError::Value { cell, found: digit.get().into() }),
        };
        self.values[index] = digit.map_or(Ok(0), value_of)?;
        Ok(())
    }

    /// The filled cells with their digits, row by row.
    pub fn givens(&self) -> impl Iterator<Item = (Cell, Digit)> {
        let given = |(index, &value)| self.digit_of(value).map(|digit| (self.cell_at(index), digit));
        self.values.iter().enumerate().filter_map(given)
    }

    /// Whether no cell of the grid is blank. An extra one may be.
    pub fn is_full(&self) -> bool {
        !self.values().contains(&0)
    }

    /// A board of values that are known to fit the shape.
    pub(crate) fn from_values(shape: Shape, values: impl Into<Box<[u8]>>) -> Self {
        let values = values.into();
        debug_assert_eq!(values.len(), shape.cell_count());
        debug_assert!(values.iter().all(|&value| usize::from(value) <= shape.side()));
        Self { shape, values, variant: None }
    }

    /// A board of exactly `shape.cell_count()` items, or the error for the first that has no value.
    pub(crate) fn decode<T: Copy>(
        shape: Shape,
        items: impl Iterator<Item = T>,
        value_of: impl Fn(T) -> Option<u8>,
        error: impl Fn(Cell, T) -> BoardError,
    ) -> Result<Self, BoardError> {
        let mut values = vec![0; shape.cell_count()];
        for (index, (value, item)) in values.iter_mut().zip(items).enumerate() {
            *value = value_of(item).ok_or_else(|| error(shape.cell_at(index), item))?;
        }
        Ok(Self::from_values(shape, values))
    }

    /// A board of exactly `shape.cell_count()` symbols.
    pub(crate) fn from_symbols(
        shape: Shape,
        symbols: impl Iterator<Item = char>,
    ) -> Result<Self, BoardError> {
        let error = |cell, found| BoardError::Symbol { cell, found };
        Self::decode(shape, symbols, |symbol| value_of(symbol, shape.side()), error)
    }
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(line: &str) -> Result<Self, BoardError> {
        let line = line.trim();
        Self::from_symbols(Shape::for_cell_count(line.chars().count())?, line.chars())
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.grid().is_usual() {
            return f.pad(&self.values().iter().map(|&value| symbol_of(value)).collect::<String>());
        }
        let symbol = |cell| match self.get(cell) {
            Some(digit) => digit.to_string(),
            None => if self.index_of(cell).is_some() { "." } else { "#" }.into(),
        };
        f.pad(&self.grid().places().map(symbol).collect::<String>())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rules() {
            rules if !self.grid().is_usual() => write!(f, "Board({:?} {self} {rules:?})", self.grid()),
            [] => write!(f, "Board({} {self})", self.shape),
            rules => write!(f, "Board({} {self} {rules:?})", self.shape),
        }
    }
}
