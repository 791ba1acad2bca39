use std::fmt;

use super::Cell;
use crate::names::named_enum;

named_enum! {
    /// The kinds of [`Unit`].
    pub enum UnitKind {
        /// A row. Rows run from the top.
        Row = "row",
        /// A column. Columns run from the left.
        Column = "column",
        /// A box. Boxes run row by row.
        Box = "box",
        /// A region of a jigsaw, which has them in place of boxes. Regions run as its rule lists them.
        Region = "region",
    }
}

/// A group of cells in which no digit may repeat. It displays from 1: the top row is `row 1`.
///
/// Where boards overlap, rows and columns have the numbers of the whole sheet, and boxes those of their own board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Unit {
    kind: UnitKind,
    index: usize,
    corner: Option<[u8; 2]>,
}

impl Unit {
    pub(crate) const fn new(kind: UnitKind, index: usize) -> Self {
        Self { kind, index, corner: None }
    }

    /// The same unit of the board with this top left corner.
    pub(crate) const fn of_board(self, corner: Cell) -> Self {
        Self { corner: Some([corner.row() as u8, corner.column() as u8]), ..self }
    }

    /// The top left corner of its board, where several overlap.
    pub fn corner(self) -> Option<Cell> {
        self.corner.map(|[row, column]| Cell::new(row.into(), column.into()))
    }

    /// Whether this is a row, a column, a box or a region.
    pub const fn kind(self) -> UnitKind {
        self.kind
    }

    /// The place among the units of its kind, counted from 0.
    pub const fn index(self) -> usize {
        self.index
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.index + 1)?;
        self.corner().map_or(Ok(()), |corner| write!(f, " of the board at {corner}"))
    }
}
