//! Validity in plain code: no digit twice in a unit, and no rule broken. The kernels are tested against this.

use std::fmt;

use crate::grid::ones;
use crate::kernel::survey;
use crate::sort::sort;
use crate::{Batch, Board, Cell, Digit, Fault, Kernel, Shape, Unit, Violation};

/// A digit that appears more than once in a unit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Conflict {
    unit: Unit,
    digit: Digit,
    cells: Vec<Cell>,
}

impl Conflict {
    /// The row, column, box or region.
    pub fn unit(&self) -> Unit {
        self.unit
    }

    /// The digit that repeats.
    pub fn digit(&self) -> Digit {
        self.digit
    }

    /// Every cell of the unit that holds the digit, row by row: at least two.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells: Vec<String> = self.cells.iter().map(Cell::to_string).collect();
        let times = if cells.len() == 2 { "twice".to_owned() } else { format!("{} times", cells.len()) };
        write!(f, "{} appears {times} in {} ({})", self.digit, self.unit, cells.join(", "))
    }
}

impl std::error::Error for Conflict {}

impl Board {
    /// Whether no digit repeats in a row, column or box, and none of the board's [rules](Board::rules) is broken.
    /// On a classic board it does not allocate.
    ///
    /// A valid board may still have no solution, or several: [`Checker`](crate::Checker) tells.
    pub fn is_valid(&self) -> bool {
        match self.variant() {
            None => !Kernel::best().has_conflict(self),
            Some(variant) => {
                self.first_conflict().is_none() && variant.violations(self.all_values()).next().is_none()
            }
        }
    }

    /// Every place where the board breaks one of its [rules](Board::rules), in their order. A rule is judged once
    /// its cells are filled, and sooner where that is plain, but never while it can still be met.
    pub fn violations(&self) -> Vec<Violation> {
        self.variant().map_or_else(Vec::new, |variant| variant.violations(self.all_values()).collect())
    }

    /// The first of [`Board::conflicts`], without looking for the others.
    pub fn first_conflict(&self) -> Option<Conflict> {
        self.find_conflicts().next()
    }

    /// Every conflict: those in rows, then columns, then boxes or regions, and by digit within a unit.
    pub fn conflicts(&self) -> Vec<Conflict> {
        let mut conflicts = Vec::<Conflict>::new();
        let Some(values) = self.as_classic() else {
            for new in self.find_conflicts() {
                // Where boards overlap, two of their rows can have the same repeat.
                let is_same = |old: &Conflict| old.unit.kind() == new.unit.kind() && old.cells == new.cells;
                if new.unit.corner().is_none() || !conflicts.iter().any(is_same) {
                    conflicts.push(new);
                }
            }
            return conflicts;
        };
        survey::visit_conflicts(values, |unit, digit, cells| {
            conflicts.push(Conflict { unit, digit, cells: cells.to_vec() })
        });
        conflicts
    }

    /// The other cells that `digit` would clash with if it were written in `cell`, row by row: those that hold
    /// it in a unit, and those that a rule forbids beside it. A cell off the board clashes with nothing.
    pub fn clashes(&self, cell: Cell, digit: Digit) -> Vec<Cell> {
        let mut cells = self.seen_from(cell);
        cells.retain(|&other| self.get(other) == Some(digit));
        if let Some(mut written) = self.variant().map(|_| self.clone())
            && written.set(cell, Some(digit)).is_ok()
        {
            let violations = written.violations().into_iter();
            let clashes = violations.filter(|found| matches!(found.fault(), Fault::Repeat(_) | Fault::Pair));
            clashes
                .filter(|clash| clash.cells().contains(&cell))
                .for_each(|clash| cells.extend(clash.cells()));
        }
        cells.retain(|&other| other != cell);
        sort(&mut cells);
        cells.dedup();
        cells
    }

    fn find_conflicts(&self) -> impl Iterator<Item = Conflict> {
        let values = self.all_values();
        self.units().flat_map(move |(unit, members)| {
            let bits = members.clone().map(|index| (1_u32 << values[index]) >> 1);
            let (_, repeated) =
                bits.fold((0, 0), |(seen, repeated), bit| (seen | bit, repeated | seen & bit));
            ones(repeated).map(move |place| {
                let holding = members.clone().filter(|&index| usize::from(values[index]) == place + 1);
                let cells = holding.map(|index| self.cell_at(index)).collect();
                Conflict { unit, digit: self.grid().digit_at(place), cells }
            })
        })
    }
}

impl Batch<'_> {
    /// Shows `visit` the unit, digit and cells of each of a board's [conflicts](Board::conflicts), in that order. On
    /// 9x9 boards it does not allocate. A malformed board has none.
    #[doc(hidden)]
    pub fn visit_conflicts(&self, index: usize, mut visit: impl FnMut(Unit, Digit, &[Cell])) {
        let mut values = [0; 81];
        if self.shape() == Shape::CLASSIC && self.decode(index, &mut values) {
            survey::visit_conflicts(&values, visit);
        } else if let Ok(board) = self.board(index) {
            board.find_conflicts().for_each(|conflict| visit(conflict.unit, conflict.digit, &conflict.cells));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{solved, thinned};

    #[test]
    fn the_conflicts_of_a_classic_board_are_those_that_the_plain_code_finds() {
        let rng = &mut fastrand::Rng::with_seed(1);
        let mut boards = vec![Board::from_values(Shape::CLASSIC, [9; 81])];
        for round in 0..3000 {
            let mut values = thinned(&solved(Shape::CLASSIC, rng), rng.f64(), rng).values().to_vec();
            (0..round % 40).for_each(|_| values[rng.usize(..81)] = rng.u8(1..=9));
            boards.push(Board::from_values(Shape::CLASSIC, values));
        }
        for board in boards {
            assert_eq!(board.conflicts(), board.find_conflicts().collect::<Vec<_>>(), "{board:?}");
            assert_eq!(visited(&board.to_string(), 9), board.conflicts(), "{board:?}");
        }
    }

    #[test]
    fn a_batch_shows_the_conflicts_of_any_shape_and_none_of_a_malformed_board() {
        let small = "11..1...........";
        assert_eq!(visited(small, 4), small.parse::<Board>().unwrap().conflicts());
        assert_eq!(visited(small, 4).len(), 3);
        assert_eq!(visited(&format!("{:.<81}", "11?"), 9), []);
    }

    fn visited(text: &str, side: usize) -> Vec<Conflict> {
        let batch = Batch::strided(
            text.as_bytes(),
            side * side,
            Shape::for_side(side).unwrap(),
            crate::Encoding::Text,
        );
        let mut conflicts = Vec::new();
        batch.unwrap().visit_conflicts(0, |unit, digit, cells| {
            conflicts.push(Conflict { unit, digit, cells: cells.to_vec() })
        });
        conflicts
    }
}
