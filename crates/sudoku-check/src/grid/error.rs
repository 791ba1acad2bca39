use std::fmt;

use super::Cell;

/// Why a [`Board`](crate::Board), a [`Shape`](super::Shape), a [`Cell`] or a [`Batch`](crate::Batch) could not be built.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardError {
    /// The boxes are not at least 2x2 with at most 25 cells.
    BoxSize,
    /// The boxes do not tile the grid, or have more cells than there are digits.
    BoxFit,
    /// No [`Grid`](super::Grid) has these rows, columns and digits.
    GridSize,
    /// No shape has this side.
    #[non_exhaustive]
    Side {
        /// The side.
        found: usize,
    },
    /// The board has the wrong number of cells.
    #[non_exhaustive]
    CellCount {
        /// How many it has.
        found: usize,
        /// How many it should have, if its shape is known.
        expected: Option<usize>,
    },
    /// A row has the wrong number of cells.
    #[non_exhaustive]
    RowLength {
        /// The row, counted from 0.
        row: usize,
        /// How many it has.
        found: usize,
        /// How many it should have.
        expected: usize,
    },
    /// A character is neither a blank nor a digit of the board.
    #[non_exhaustive]
    Symbol {
        /// Where it stands.
        cell: Cell,
        /// The character.
        found: char,
    },
    /// An integer is neither a blank nor a digit of the board.
    #[non_exhaustive]
    Value {
        /// Where it stands.
        cell: Cell,
        /// The integer.
        found: i64,
    },
    /// A cell lies off the board.
    #[non_exhaustive]
    OffBoard {
        /// The cell.
        cell: Cell,
    },
    /// A text is not the name of a cell.
    CellName,
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BoxSize => write!(f, "a box is HxW, such as 2x3: at least 2x2, with at most 25 cells"),
            Self::BoxFit => {
                write!(f, "the boxes must tile the grid, with no more cells than there are digits")
            }
            Self::GridSize => {
                write!(f, "a grid has 4 to 25 digits from 0 to 25, and its longer side has 4 to 99 cells")
            }
            Self::CellName => write!(f, "a cell is named by its row and column, from 1, such as r2c7"),
            Self::Side { found } => {
                write!(f, "no board has side {found}: a side is 4 to 25, and not a prime")
            }
            Self::CellCount { found, expected: Some(expected) } => {
                write!(f, "{found} cells, expected {expected}")
            }
            Self::CellCount { found, expected: None } => {
                write!(f, "{found} cells make no board: a 9x9 board has 81, and a side is 4 to 25")
            }
            Self::RowLength { row, found, expected } => {
                write!(f, "row {} has {found} cells, expected {expected}", row + 1)
            }
            Self::Symbol { cell, found } => {
                write!(f, "{found:?} at {cell} is not a digit of this board or a blank")
            }
            Self::Value { cell, found } => {
                write!(f, "{found} at {cell} is not a digit of this board or a blank")
            }
            Self::OffBoard { cell } => write!(f, "{cell} is off the board"),
        }
    }
}

impl std::error::Error for BoardError {}
