//! The function of LeetCode's problem 36, "Valid Sudoku".

use std::fmt;

use crate::{Board, Cell, Shape};

/// Why [`is_valid_sudoku_board`] could not give a verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DropInError {
    /// There are not nine rows.
    Rows,
    /// A row does not have nine cells.
    Columns,
    /// A cell is not one of `1`-`9` and `.`.
    #[non_exhaustive]
    Cell {
        /// Where it stands.
        cell: Cell,
        /// What it holds.
        found: String,
    },
}

impl fmt::Display for DropInError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rows => f.write_str("Number of rows must be 9."),
            Self::Columns => f.write_str("Number of columns must be 9."),
            Self::Cell { cell, found } => write!(f, "Cell {cell} must be 1-9 or \".\", not {found:?}."),
        }
    }
}

impl std::error::Error for DropInError {}

/// A cell of [`is_valid_sudoku_board`]: a `char`, a `&str` or a `String`.
pub trait CellText: sealed::Sealed {}

impl<T: sealed::Sealed> CellText for T {}

mod sealed {
    pub trait Sealed: ToString {
        /// The cell's character, if it has exactly one.
        fn symbol(&self) -> Option<char>;
    }

    impl Sealed for char {
        fn symbol(&self) -> Option<char> {
            Some(*self)
        }
    }

    impl Sealed for &str {
        fn symbol(&self) -> Option<char> {
            self.parse().ok()
        }
    }

    impl Sealed for String {
        fn symbol(&self) -> Option<char> {
            self.as_str().symbol()
        }
    }
}

/// Whether a 9x9 board of `1`-`9` and `.` repeats no digit in a row, column or box.
///
/// Any other cell, such as `0` or `10`, is an error rather than one more digit. A valid board may still be
/// unsolvable.
///
/// ```
/// use sudoku_check::is_valid_sudoku_board;
///
/// let mut rows = [["."; 9]; 9];
/// rows[0][0] = "5";
/// assert_eq!(is_valid_sudoku_board(&rows), Ok(true));
/// rows[2][2] = "5";
/// assert_eq!(is_valid_sudoku_board(&rows), Ok(false));
/// assert_eq!(is_valid_sudoku_board(&rows[..8]).unwrap_err().to_string(), "Number of rows must be 9.");
/// ```
pub fn is_valid_sudoku_board<C: CellText>(rows: &[impl AsRef<[C]>]) -> Result<bool, DropInError> {
    if rows.len() != 9 {
        return Err(DropInError::Rows);
    }
    if rows.iter().any(|row| row.as_ref().len() != 9) {
        return Err(DropInError::Columns);
    }
    let mut values = [0; 81];
    for (values, cells) in values.as_chunks_mut::<9>().0.iter_mut().zip(rows) {
        for (value, text) in values.iter_mut().zip(cells.as_ref()) {
            *value = text.symbol().map_or(u8::MAX, |symbol| u8::try_from(symbol).unwrap_or(u8::MAX));
        }
    }
    // With no branch for a cell, these passes vectorise. Every symbol but a blank or a digit ends up above 9.
    for value in &mut values {
        *value = if *value == b'.' { 0 } else { value.wrapping_sub(b'1').saturating_add(1) };
    }
    if values.iter().fold(0, |most, &value| value.max(most)) > 9 {
        let index = values.iter().take_while(|&&value| value <= 9).count();
        let (row, column) = (index / 9, index % 9);
        let found = rows[row].as_ref()[column].to_string();
        return Err(DropInError::Cell { cell: Cell::new(row, column), found });
    }
    Ok(Board::from_values(Shape::CLASSIC, values).is_valid())
}
