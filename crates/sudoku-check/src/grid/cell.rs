use std::fmt;
use std::str::FromStr;

use super::BoardError;

/// A place on a board. Cells sort row by row, and display and parse from 1: `Cell::new(0, 2)` is `r1c3`.
///
/// An **extra** cell stands outside the grid. Its name is `V`, one to six capitals and perhaps a number, as in `VA1`.
/// It sorts after the others, and its row and column mean nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: usize,
    column: usize,
}

/// The row of an extra cell is this plus its letters, as a number of [`LETTERS`] places in base 27. Its column is its
/// number, or 0.
const EXTRA: usize = 1 << 30;
const LETTERS: u32 = 6;

impl Cell {
    /// The cell in this row and column, both counted from 0.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The row, counted from 0.
    pub const fn row(self) -> usize {
        self.row
    }

    /// The column, counted from 0.
    pub const fn column(self) -> usize {
        self.column
    }

    /// Whether it stands outside the grid.
    pub const fn is_extra(self) -> bool {
        self.row > EXTRA && self.row < EXTRA + 27_usize.pow(LETTERS)
    }

    /// Whether the two share an edge.
    pub fn touches(self, other: Self) -> bool {
        !self.is_extra()
            && matches!((self.row.abs_diff(other.row), self.column.abs_diff(other.column)), (0, 1) | (1, 0))
    }

    fn extra(name: &str) -> Option<Self> {
        let (letters, number) = name.split_at(name.bytes().take_while(u8::is_ascii_uppercase).count());
        let spare = (LETTERS as usize).checked_sub(letters.len()).filter(|_| !letters.is_empty())?;
        let code = letters.bytes().fold(0, |code, letter| 27 * code + usize::from(letter - b'A') + 1);
        let column = if number.is_empty() { 0 } else { index(number)? + 1 };
        Some(Self::new(EXTRA + code * 27_usize.pow(spare as u32), column))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_extra() {
            return write!(f, "r{}c{}", self.row.saturating_add(1), self.column.saturating_add(1));
        }
        let codes = (0..LETTERS).rev().map(|place| ((self.row - EXTRA) / 27_usize.pow(place) % 27) as u8);
        write!(
            f,
            "V{}",
            String::from_iter(codes.filter(|&code| code > 0).map(|code| char::from(b'A' + code - 1)))
        )?;
        if self.column > 0 { write!(f, "{}", self.column) } else { Ok(()) }
    }
}

impl FromStr for Cell {
    type Err = BoardError;

    fn from_str(name: &str) -> Result<Self, BoardError> {
        let numbers = name.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
        numbers
            .and_then(|(row, column)| Some(Self::new(index(row)?, index(column)?)))
            .filter(|cell| !cell.is_extra())
            .or_else(|| Self::extra(name.strip_prefix('V')?))
            .ok_or(BoardError::CellName)
    }
}

fn index(digits: &str) -> Option<usize> {
    digits.parse::<usize>().ok().filter(|_| !digits.starts_with('+'))?.checked_sub(1)
}
