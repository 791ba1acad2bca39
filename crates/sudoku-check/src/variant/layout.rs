//! The model of a grid: its cells, where each is drawn, and its units.
//!
//! A cell's **index** is its place among the cells that there are, so the search sees no gaps. Two 4x4 boards at r1c1
//! and r3c3, with two extra cells:
//!
//! ```text
//!  0  1  2  3  #  #
//!  4  5  6  7  #  #
//!  8  9 10 11 12 13
//! 14 15 16 17 18 19
//!  #  # 20 21 22 23
//!  #  # 24 25 26 27     VA1 is 28, and VA2 is 29
//! ```

use std::ops::Range;

use super::{Index, Rule, RuleKind};
use crate::sort::sort;
use crate::{Cell, Grid, Unit, UnitKind};

#[derive(Clone)]
pub(crate) struct Layout {
    pub grid: Grid,
    /// The top left cell of each board. There is one, but on a sheet.
    pub corners: Vec<Cell>,
    /// By index.
    pub cells: Vec<Cell>,
    /// How many of them are in the grid.
    pub drawn: usize,
    /// The rows, the columns, and the boxes or regions, each with its stretch of `members`.
    units: Vec<(Unit, Range<usize>)>,
    /// The cells of each unit, in reading order.
    members: Vec<Index>,
    first_region: usize,
    /// By index, the first region that has the cell.
    owners: Vec<Option<Index>>,
}

impl Layout {
    /// The cells that these rules give, once the fields of `grids` and `extra-cells` have been checked.
    pub(super) fn of_cells(grid: Grid, rules: &[Rule]) -> Self {
        let of_kind = |kind| rules.iter().filter(move |rule| rule.kind == kind).flat_map(|rule| &rule.cells);
        let (mut corners, [height, width]) =
            (Vec::from_iter(of_kind(RuleKind::Grids).copied()), grid.board_size());
        corners.extend(corners.is_empty().then_some(Cell::new(0, 0)));
        sort(&mut corners);
        let is_covered = |cell: &Cell| {
            corners.iter().any(|corner| {
                cell.row().wrapping_sub(corner.row()) < height
                    && cell.column().wrapping_sub(corner.column()) < width
            })
        };
        let mut cells = Vec::with_capacity(grid.rows() * grid.columns());
        grid.places().filter(is_covered).for_each(|cell| cells.push(cell));
        let drawn = cells.len();
        cells.extend(of_kind(RuleKind::ExtraCells));
        sort(&mut cells[drawn..]);
        cells.dedup();
        let (units, members) = (Vec::with_capacity(3 * height.max(width)), Vec::with_capacity(3 * drawn));
        Self { grid, corners, drawn, units, members, first_region: 0, owners: vec![None; cells.len()], cells }
    }

    /// Adds the units, once all the rules have been checked. Regions go before `no-boxes`.
    pub(super) fn add_units(&mut self, rules: &[Rule]) {
        let ([height, width], corners) = (self.grid.board_size(), self.corners.clone());
        for &corner in &corners {
            for row in corner.row()..corner.row() + height {
                self.add_block(
                    Unit::new(UnitKind::Row, row),
                    corner,
                    Cell::new(row, corner.column()),
                    [1, width],
                );
            }
        }
        for &corner in &corners {
            for column in corner.column()..corner.column() + width {
                let start = Cell::new(corner.row(), column);
                self.add_block(Unit::new(UnitKind::Column, column), corner, start, [height, 1]);
            }
        }
        self.first_region = self.units.len();
        let find = |kind| rules.iter().find(|rule| rule.kind == kind);
        match find(RuleKind::Regions).or_else(|| find(RuleKind::NoBoxes)) {
            Some(rule) => {
                rule.groups.iter().enumerate().for_each(|(place, cells)| self.add_region(place, cells))
            }
            None => corners.into_iter().for_each(|corner| self.add_boxes(corner)),
        }
        for (owner, (_, members)) in self.units[self.first_region..].iter().enumerate().rev() {
            self.members[members.clone()]
                .iter()
                .for_each(|&it| self.owners[usize::from(it)] = Some(owner as Index));
        }
    }

    /// Adds a rectangle of the board at `corner`. The cells in a row of it have successive indexes.
    fn add_block(&mut self, unit: Unit, corner: Cell, start: Cell, [height, width]: [usize; 2]) {
        let first = self.members.len();
        for row in start.row()..start.row() + height {
            let left = self.index(Cell::new(row, start.column()));
            self.members.extend(left..left + width as Index);
        }
        self.units.push((
            if self.grid.is_sheet() { unit.of_board(corner) } else { unit },
            first..self.members.len(),
        ));
    }

    fn add_boxes(&mut self, corner: Cell) {
        let (shape, earlier) = (self.grid.shape(), self.first_region..self.units.len());
        for (place, start) in self.box_starts(corner).enumerate() {
            // Boards share the boxes in which they overlap.
            let is_same =
                |(_, members): &(Unit, Range<usize>)| self.members[members.start] == self.index(start);
            if !self.units[earlier.clone()].iter().any(is_same) {
                let size = [shape.box_height(), shape.box_width()];
                self.add_block(Unit::new(UnitKind::Box, place), corner, start, size);
            }
        }
    }

    fn add_region(&mut self, place: usize, cells: &[Cell]) {
        let first = self.members.len();
        cells.iter().for_each(|&cell| self.members.push(self.index(cell)));
        sort(&mut self.members[first..]);
        self.units.push((Unit::new(UnitKind::Region, place), first..self.members.len()));
    }

    /// The top left cell of each box of the board at this corner, whether or not regions replace them.
    pub fn box_starts(&self, corner: Cell) -> impl Iterator<Item = Cell> + use<> {
        let ([height, width], shape) = (self.grid.board_size(), self.grid.shape());
        let rows = (corner.row()..corner.row() + height).step_by(shape.box_height());
        let columns = (corner.column()..corner.column() + width).step_by(shape.box_width());
        rows.flat_map(move |row| columns.clone().map(move |column| Cell::new(row, column)))
    }

    #[inline(always)]
    pub fn index_of(&self, cell: Cell) -> Option<usize> {
        match self.grid.contains(cell) {
            true if self.drawn == self.grid.rows() * self.grid.columns() => {
                Some(cell.row() * self.grid.columns() + cell.column())
            }
            false if self.drawn == self.cells.len() => None,
            _ => self.search(cell),
        }
    }

    /// Apart, so that the usual case is small enough to inline.
    #[inline(never)]
    fn search(&self, cell: Cell) -> Option<usize> {
        self.cells.binary_search(&cell).ok()
    }

    /// The index of a cell that is known to be there.
    #[inline(always)]
    pub fn index(&self, cell: Cell) -> Index {
        self.index_of(cell).unwrap_or_default() as Index
    }

    pub fn unit_count(&self) -> usize {
        self.units.len()
    }

    pub fn unit_at(&self, place: usize) -> (Unit, &[Index]) {
        (self.units[place].0, &self.members[self.units[place].1.clone()])
    }

    /// The cells of each unit of these kinds.
    pub fn units(&self, kinds: &[UnitKind]) -> impl Iterator<Item = &[Index]> {
        let units = self.units.iter().filter(|(unit, _)| kinds.contains(&unit.kind()));
        units.map(|(_, members)| &self.members[members.clone()])
    }

    /// The place of a cell's box or region among them all.
    pub fn region_of(&self, cell: Cell) -> Option<usize> {
        self.owners[self.index_of(cell)?].map(usize::from)
    }
}
