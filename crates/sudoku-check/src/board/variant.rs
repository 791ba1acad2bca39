//! A board's own grid, rules and regions.

use std::sync::Arc;

use super::Board;
use crate::variant::{Layout, Variant};
use crate::{BoardError, Cell, Grid, Rule, RuleError, RuleKind, Unit};

impl Board {
    /// A board of blanks on any grid, with these rules.
    ///
    /// ```
    /// use sudoku_check::{Board, Cell, Grid, Rule, RuleKind};
    ///
    /// let twins = Rule::new(RuleKind::Grids).with_cells([Cell::new(0, 0), Cell::new(2, 2)]);
    /// let board = Board::new(Grid::new(6, 6, 1..=4)?, [twins])?;
    /// assert_eq!(board.to_string(), "....##....##............##....##....");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(grid: Grid, rules: impl IntoIterator<Item = Rule>) -> Result<Self, RuleError> {
        let variant = Variant::new(grid, rules.into_iter().take(Rule::MAX_COUNT + 1).collect())?;
        let (values, is_classic) =
            (vec![0; variant.layout.cells.len()], variant.rules.is_empty() && grid.is_usual());
        Ok(Self {
            shape: grid.shape(),
            values: values.into(),
            variant: (!is_classic).then(|| Arc::new(variant)),
        })
    }

    /// The same board with these rules after those that it has. Everything that takes a board honours them.
    ///
    /// ```
    /// use sudoku_check::{Board, Cell, Rule, RuleKind};
    ///
    /// let cage = Rule::new(RuleKind::Killer).with_cells([Cell::new(0, 0), Cell::new(0, 1)]).with_value(4);
    /// let board = "12..............".parse::<Board>()?.with_rules([cage])?;
    /// assert!(!board.is_valid());
    /// assert_eq!(board.violations()[0].cells(), board.rules()[0].cells());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// A board with a prime side and no regions gets `no-boxes` as its last rule. A rule that sets the grid is not
    /// listed a second time.
    pub fn with_rules(self, rules: impl IntoIterator<Item = Rule>) -> Result<Self, RuleError> {
        let mut rules = Vec::from_iter(rules.into_iter().take(Rule::MAX_COUNT + 1));
        let own = self.rules().iter().filter(|own| !(own.kind().is_layout() && rules.contains(own)));
        rules.splice(..0, Vec::from_iter(own.cloned()));
        // Only the extra cells can change, and each keeps its name.
        let mut board = Self::new(self.grid(), rules)?;
        board.values[..self.values().len()].copy_from_slice(self.values());
        for cell in (self.values().len()..self.values.len()).map(|index| self.cell_at(index)) {
            _ = board.set(cell, self.get(cell));
        }
        Ok(board)
    }

    /// The same digits on the grid and under the rules of another board, which has as many rows and columns. The two
    /// share the rules, which are not checked or prepared again.
    pub fn with_rules_of(self, other: &Self) -> Result<Self, BoardError> {
        let ([own, grid], has_extras) =
            ([&self, other].map(Self::grid), |it: &Self| it.values().len() < it.values.len());
        if (own.rows(), own.columns()) != (grid.rows(), grid.columns()) {
            return Err(BoardError::CellCount {
                found: self.values().len(),
                expected: Some(other.values().len()),
            });
        } else if own.is_usual() && grid.is_usual() && !has_extras(&self) && !has_extras(other) {
            return Ok(Self { shape: other.shape, values: self.values, variant: other.variant.clone() });
        }
        let mut board = other.with_values(vec![0; other.values.len()]);
        self.givens().try_for_each(|(cell, digit)| board.set(cell, Some(digit)))?;
        Ok(board)
    }

    /// The same grid under rows, columns and boxes alone. A sheet keeps the rule that places its boards.
    #[must_use]
    pub fn without_rules(self) -> Self {
        if self.grid().is_usual() {
            return if self.is_classic() { self } else { Self::from_values(self.shape, self.values()) };
        }
        self.with_some_rules(self.rules().iter().filter(|rule| rule.kind() == RuleKind::Grids).cloned())
    }

    /// Whether it has the usual grid and no rules, as the boards of a [`Batch`](crate::Batch) have.
    #[inline]
    pub fn is_classic(&self) -> bool {
        self.variant.is_none()
    }

    /// Its rows, columns, digits and boxes.
    #[inline]
    pub fn grid(&self) -> Grid {
        self.layout().map_or(self.shape.into(), |layout| layout.grid)
    }

    /// Every cell: those of the grid row by row, and then the extra ones. A gap is none.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.values.len()).map(|index| self.cell_at(index))
    }

    /// A cell's place among [`Self::cells`], unless the board lacks it.
    #[inline]
    pub fn index_of(&self, cell: Cell) -> Option<usize> {
        self.layout().map_or_else(|| self.shape.index_of(cell), |layout| layout.index_of(cell))
    }

    #[inline]
    pub(crate) fn cell_at(&self, index: usize) -> Cell {
        self.layout().map_or_else(|| self.shape.cell_at(index), |layout| layout.cells[index])
    }

    /// The rules beyond rows, columns and boxes. A classic board has none.
    pub fn rules(&self) -> &[Rule] {
        self.variant().map_or(&[], |variant| &variant.rules)
    }

    /// The box or region that holds a cell, counted from 0, if there is one.
    pub fn region_of(&self, cell: Cell) -> Option<usize> {
        match self.layout() {
            Some(layout) => layout.region_of(cell),
            None => self.shape.index_of(cell).map(|_| self.shape.units_of(cell)[2].index()),
        }
    }

    /// The same board with its rules, and the cells within each, in an order that does not depend on how they were
    /// listed. Two boards are the same puzzle if they are equal after this.
    #[must_use]
    pub fn with_sorted_rules(self) -> Self {
        match self.variant().map(|variant| variant.sorted_rules()) {
            Some(rules) => self.with_some_rules(rules),
            None => self,
        }
    }

    /// The same grid under some of the board's rules. It keeps its extra cells if it keeps the rules for them.
    pub(crate) fn with_some_rules(&self, rules: impl IntoIterator<Item = Rule>) -> Self {
        let board = Self::new(self.grid(), rules);
        debug_assert!(board.is_ok(), "each rule was accepted before");
        board.map_or_else(|_| self.clone(), |it| Self { values: self.values[..it.values.len()].into(), ..it })
    }

    pub(crate) fn variant(&self) -> Option<&Arc<Variant>> {
        self.variant.as_ref()
    }

    /// The values of a 9x9 board with no rules, which is what the kernels take.
    pub(crate) fn as_classic(&self) -> Option<&[u8; 81]> {
        self.values.as_array().filter(|_| self.variant.is_none())
    }

    #[inline]
    pub(crate) fn layout(&self) -> Option<&Layout> {
        self.variant().map(|variant| &variant.layout)
    }

    /// Other values on the same grid and under the same rules.
    pub(crate) fn with_values(&self, values: impl Into<Box<[u8]>>) -> Self {
        let values = values.into();
        debug_assert_eq!(values.len(), self.values.len());
        Self { shape: self.shape, values, variant: self.variant.clone() }
    }

    /// The rows, then the columns, then the boxes or regions, each with the places of its cells.
    pub(crate) fn units(&self) -> impl Iterator<Item = (Unit, impl Iterator<Item = usize> + Clone)> {
        let (shape, layout) = (self.shape, self.layout());
        (0..layout.map_or(3 * shape.side(), Layout::unit_count)).map(move |place| {
            let (unit, members) =
                layout.map_or_else(|| (shape.unit_at(place), &[][..]), |it| it.unit_at(place));
            let index = move |at: usize| match members.get(at) {
                Some(&index) => index.into(),
                None => shape.index_of(shape.cell_in(unit, at)).unwrap_or_default(),
            };
            (unit, (0..layout.map_or(shape.side(), |_| members.len())).map(index))
        })
    }

    /// The cells of one of the board's units, row by row. It has none for another board's.
    pub fn cells_of(&self, unit: Unit) -> Vec<Cell> {
        let members = self.units().find(|(own, _)| *own == unit).into_iter().flat_map(|(_, members)| members);
        members.map(|index| self.cell_at(index)).collect()
    }

    /// The cells that share a unit with this one, some of them twice, and itself.
    pub(crate) fn seen_from(&self, cell: Cell) -> Vec<Cell> {
        let Some(index) = self.index_of(cell) else { return Vec::new() };
        if self.is_classic() {
            return self
                .shape
                .units_of(cell)
                .into_iter()
                .flat_map(|unit| self.shape.cells_of(unit))
                .collect();
        }
        let shared = self.units().filter(|(_, members)| members.clone().any(|member| member == index));
        shared.flat_map(|(_, members)| members).map(|index| self.cell_at(index)).collect()
    }
}
