use std::fmt;
use std::str::FromStr;

use super::{BoardError, Cell, Unit, UnitKind};

/// The size of a board's boxes, which fixes the side of the usual [grid](super::Grid). It parses from and displays as `HxW`, such as `2x3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_height: u8,
    box_width: u8,
}

impl Shape {
    /// The 9x9 board with 3x3 boxes.
    pub const CLASSIC: Self = Self { box_height: 3, box_width: 3 };

    pub(crate) const MAX_SIDE: usize = 25;

    /// The shape with boxes of this height and width: both at least 2, and their product at most 25.
    pub fn new(box_height: usize, box_width: usize) -> Result<Self, BoardError> {
        if box_height < 2 || box_width < 2 || box_height.saturating_mul(box_width) > Self::MAX_SIDE {
            return Err(BoardError::BoxSize);
        }
        Ok(Self { box_height: box_height as u8, box_width: box_width as u8 })
    }

    /// The usual shape of a board with this side: the squarest boxes that are no taller than wide.
    pub fn for_side(side: usize) -> Result<Self, BoardError> {
        (2..=side.min(Self::MAX_SIDE).isqrt())
            .rfind(|&height| side.is_multiple_of(height))
            .and_then(|height| Self::new(height, side / height).ok())
            .ok_or(BoardError::Side { found: side })
    }

    /// [`Self::for_side`], and for a prime side, such as 5 or 7, boxes of one row. Those add nothing to the rows,
    /// so such a board is meant to have [rules](crate::Board::with_rules).
    pub fn for_any_side(side: usize) -> Result<Self, BoardError> {
        Self::for_side(side).or_else(|error| Self::of_one_row(side).ok_or(error))
    }

    pub(super) fn of_one_row(side: usize) -> Option<Self> {
        (4..=Self::MAX_SIDE).contains(&side).then_some(Self { box_height: 1, box_width: side as u8 })
    }

    /// The usual shape of a board with this many cells.
    pub fn for_cell_count(cell_count: usize) -> Result<Self, BoardError> {
        Self::for_side(cell_count.isqrt())
            .ok()
            .filter(|shape| shape.cell_count() == cell_count)
            .ok_or(BoardError::CellCount { found: cell_count, expected: None })
    }

    /// The number of rows in a box.
    pub const fn box_height(self) -> usize {
        self.box_height as usize
    }

    /// The number of columns in a box.
    pub const fn box_width(self) -> usize {
        self.box_width as usize
    }

    /// The number of rows, of columns, of boxes and of digits.
    pub const fn side(self) -> usize {
        self.box_height() * self.box_width()
    }

    /// The number of cells.
    pub const fn cell_count(self) -> usize {
        self.side() * self.side()
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.cell_count()).map(move |index| self.cell_at(index))
    }

    /// The cell at this place, counting row by row.
    pub(crate) const fn cell_at(self, index: usize) -> Cell {
        Cell::new(index / self.side(), index % self.side())
    }

    /// The inverse of [`Self::cell_at`], or `None` off the board.
    pub(crate) fn index_of(self, cell: Cell) -> Option<usize> {
        let side = self.side();
        (cell.row() < side && cell.column() < side).then(|| cell.row() * side + cell.column())
    }

    /// The rows, then the columns, then the boxes.
    #[cfg(test)]
    pub(crate) fn units(self) -> impl Iterator<Item = Unit> {
        (0..3 * self.side()).map(move |place| self.unit_at(place))
    }

    /// The unit at this place among the rows, the columns and the boxes.
    pub(crate) fn unit_at(self, place: usize) -> Unit {
        Unit::new([UnitKind::Row, UnitKind::Column, UnitKind::Box][place / self.side()], place % self.side())
    }

    /// The row, column and box that hold a cell.
    pub(crate) fn units_of(self, cell: Cell) -> [Unit; 3] {
        let (height, width) = (self.box_height(), self.box_width());
        [
            Unit::new(UnitKind::Row, cell.row()),
            Unit::new(UnitKind::Column, cell.column()),
            Unit::new(UnitKind::Box, cell.row() / height * height + cell.column() / width),
        ]
    }

    /// The cells of a unit, row by row. Only a board knows its regions, so here they are the boxes.
    pub(crate) fn cells_of(self, unit: Unit) -> impl Iterator<Item = Cell> {
        (0..self.side()).map(move |place| self.cell_in(unit, place))
    }

    /// The cell at this place in a unit.
    #[inline]
    pub(crate) fn cell_in(self, unit: Unit, place: usize) -> Cell {
        let (height, width, index) = (self.box_height(), self.box_width(), unit.index());
        match unit.kind() {
            UnitKind::Row => Cell::new(index, place),
            UnitKind::Column => Cell::new(place, index),
            UnitKind::Box | UnitKind::Region => {
                Cell::new(index / height * height + place / width, index % height * width + place % width)
            }
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.box_height, self.box_width)
    }
}

impl FromStr for Shape {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let (height, width) = text.split_once(['x', 'X']).ok_or(BoardError::BoxSize)?;
        let number = |text: &str| text.trim().parse().map_err(|_| BoardError::BoxSize);
        Self::new(number(height)?, number(width)?)
    }
}
