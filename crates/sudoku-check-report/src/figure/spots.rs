//! Where each cell is drawn. A cell of the grid is its own **spot**. The extra cells stand under the grid, after an
//! empty row, and those with other letters start a new row.

use std::collections::BTreeMap;

use sudoku_check::{Board, Cell, Rule};

#[derive(Clone, Debug, Default)]
pub(super) struct Spots {
    /// The rows that the grid and the extra cells take.
    pub rows: usize,
    pub columns: usize,
    /// The spot of each extra cell, and the other way round.
    spots: BTreeMap<Cell, Cell>,
    extras: BTreeMap<Cell, Cell>,
}

impl Spots {
    pub fn of(puzzle: &Board) -> Self {
        let mut all =
            Self { rows: puzzle.grid().rows(), columns: puzzle.grid().columns(), ..Self::default() };
        let extras = Vec::from_iter(puzzle.cells().skip(puzzle.values().len()));
        all.rows += usize::from(!extras.is_empty());
        for row in extras.chunk_by(|a, b| a.row() == b.row()).flat_map(|group| group.chunks(all.columns)) {
            all.spots.extend((0..).zip(row).map(|(column, &cell)| (cell, Cell::new(all.rows, column))));
            all.rows += 1;
        }
        all.extras = all.spots.iter().map(|(&cell, &spot)| (spot, cell)).collect();
        all
    }

    pub fn spot(&self, cell: Cell) -> Cell {
        self.spots.get(&cell).copied().unwrap_or(cell)
    }

    /// What stands at a spot, which is no cell of the puzzle if that is empty.
    pub fn cell(&self, spot: Cell) -> Cell {
        self.extras.get(&spot).copied().unwrap_or(spot)
    }

    /// The same rule on the spots of its cells.
    pub fn placed(&self, rule: &Rule) -> Rule {
        let spots = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&cell| self.spot(cell)));
        let moved = rule
            .clone()
            .with_cells(spots(rule.cells()))
            .with_groups(rule.groups().iter().map(|it| spots(it)));
        moved.with_rules(rule.rules().iter().map(|rule| self.placed(rule)))
    }
}
