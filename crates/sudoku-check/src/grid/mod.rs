//! The words for a board's parts, and the rectangle that it is drawn in.

mod cell;
mod digit;
mod error;
mod shape;
mod tokens;
mod unit;

use std::ops::RangeInclusive;

pub use cell::Cell;
pub use digit::Digit;
pub(crate) use digit::{ones, symbol_of, value_of};
pub use error::BoardError;
pub use shape::Shape;
pub use tokens::Tokens;
pub use unit::{Unit, UnitKind};

/// A board's rows, columns, digits and boxes. A [`Shape`] gives the usual grid, which is a square with the digits
/// from 1 to its side.
///
/// A row that is shorter than the digits are many leaves some out. One that is longer is a row of a **sheet**, on
/// which the rule [`grids`](crate::RuleKind::Grids) places square boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    shape: Shape,
    rows: u8,
    columns: u8,
    lowest: u8,
    highest: u8,
}

impl Grid {
    /// The most cells that a board may have, extra ones included. A sheet's gaps are none.
    pub const MAX_CELLS: usize = 1024;

    /// The most rows or columns of a sheet.
    pub const MAX_SPAN: usize = 99;

    /// The grid with the usual boxes for its longer side, or for its digits if it is a sheet. If those do not tile
    /// it, it has boxes of one row, as a [prime side](Shape::for_any_side) has.
    pub fn new(rows: usize, columns: usize, digits: RangeInclusive<usize>) -> Result<Self, BoardError> {
        let (count, (lowest, highest)) =
            (digits.clone().take(Shape::MAX_SIDE + 1).count(), digits.into_inner());
        let side = rows.max(columns).min(count);
        if highest.max(count) > Shape::MAX_SIDE
            || rows.min(columns) == 0
            || rows.max(columns) > Self::MAX_SPAN
        {
            return Err(BoardError::GridSize);
        }
        let shape = Shape::of_one_row(side).ok_or(BoardError::GridSize)?;
        let [rows, columns, lowest, highest] = [rows, columns, lowest, highest].map(|number| number as u8);
        let grid = Self { shape, rows, columns, lowest, highest };
        Ok(grid.with_box_size(side).unwrap_or(grid))
    }

    /// The same grid in the squarest boxes of this many cells that tile it, wide before tall, if any do.
    pub fn with_box_size(self, size: usize) -> Option<Self> {
        let heights =
            (2..=size.min(Shape::MAX_SIDE).isqrt()).rev().filter(|&height| size.is_multiple_of(height));
        let shapes =
            heights.flat_map(|height| [Shape::new(height, size / height), Shape::new(size / height, height)]);
        shapes.flatten().find_map(|shape| self.with_shape(shape).ok())
    }

    /// The same grid in these boxes, which must tile it and have no more cells than there are digits.
    pub fn with_shape(self, shape: Shape) -> Result<Self, BoardError> {
        let [rows, columns] = self.board_size();
        let tiles = rows.is_multiple_of(shape.box_height()) && columns.is_multiple_of(shape.box_width());
        match shape == self.shape || tiles && shape.side() <= self.digit_count() {
            true => Ok(Self { shape, ..self }),
            false => Err(BoardError::BoxFit),
        }
    }

    /// Its boxes.
    pub const fn shape(self) -> Shape {
        self.shape
    }

    /// The number of rows.
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The number of columns.
    pub const fn columns(self) -> usize {
        self.columns as usize
    }

    /// The lowest digit.
    pub const fn lowest(self) -> Digit {
        self.digit_at(0)
    }

    /// The highest digit.
    pub const fn highest(self) -> Digit {
        Digit::of(self.highest)
    }

    /// The number of digits.
    pub const fn digit_count(self) -> usize {
        (self.highest - self.lowest) as usize + 1
    }

    /// The digit of this value, if it is one of the grid's.
    pub fn digit(self, value: impl TryInto<u8>) -> Option<Digit> {
        value.try_into().ok().filter(|value| (self.lowest..=self.highest).contains(value)).map(Digit::of)
    }

    /// Every place in the rectangle, row by row. On a sheet some are gaps.
    pub fn places(self) -> impl Iterator<Item = Cell> {
        (0..self.rows()).flat_map(move |row| (0..self.columns()).map(move |column| Cell::new(row, column)))
    }

    /// Whether a cell lies in the rectangle.
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row() < self.rows() && cell.column() < self.columns()
    }

    /// Whether its shape says all there is to say of it.
    pub fn is_usual(self) -> bool {
        self == self.shape.into()
    }

    /// Whether it has more rows or columns than digits.
    pub fn is_sheet(self) -> bool {
        self.rows().max(self.columns()) > self.digit_count()
    }

    /// The rows and columns of the grid, or of each board on a sheet.
    pub fn board_size(self) -> [usize; 2] {
        if self.is_sheet() { [self.digit_count(); 2] } else { [self.rows(), self.columns()] }
    }

    /// The digit at this place among its digits, counted from 0. That is its bit in a set of digits.
    pub(crate) const fn digit_at(self, place: usize) -> Digit {
        Digit::of(self.lowest + place as u8)
    }

    /// The inverse of [`Self::digit_at`].
    pub(crate) fn place_of(self, digit: Digit) -> Option<usize> {
        self.digit(digit.get()).map(|digit| usize::from(digit.get() - self.lowest))
    }
}

impl From<Shape> for Grid {
    fn from(shape: Shape) -> Self {
        let side = shape.side() as u8;
        Self { shape, rows: side, columns: side, lowest: 1, highest: side }
    }
}
