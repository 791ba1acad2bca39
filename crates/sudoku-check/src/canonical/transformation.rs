//! The steps from a board to an equivalent one.

use std::fmt;

use super::search::Arrangement;
use crate::{Board, Cell, Digit, Shape};

/// A way to disguise a board: transpose it or not, then reorder its rows and columns, then rename its digits.
///
/// It displays as those steps in words, without the ones that change nothing. [`transformation`](super::transformation())
/// finds one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transformation {
    shape: Shape,
    transposed: bool,
    rows: Vec<usize>,
    columns: Vec<usize>,
    digits: Vec<Digit>,
}

impl Transformation {
    pub(super) fn identity(shape: Shape) -> Self {
        let (lines, digits) = (0..shape.side(), (1..=shape.side() as u8).filter_map(Digit::new).collect());
        Self { shape, transposed: false, rows: lines.clone().collect(), columns: lines.collect(), digits }
    }

    /// From one board to their common form, and backwards from there to the other.
    pub(super) fn between(from: &Arrangement, to: &Arrangement) -> Self {
        let shape = from.form.shape();
        let lines = |from: &[u8], to: &[u8]| {
            let mut lines = vec![0; shape.side()];
            for place in 0..shape.side() {
                lines[usize::from(to[place])] = usize::from(from[place]);
            }
            lines
        };
        let mut rows = lines(&from.path.rows, &to.path.rows);
        let mut columns = lines(&from.path.columns, &to.path.columns);
        if to.path.transposed {
            std::mem::swap(&mut rows, &mut columns);
        }
        let transposed = from.path.transposed != to.path.transposed;
        Self { shape, transposed, rows, columns, digits: renaming(from, to) }
    }

    /// The board after these steps, or `None` if they are for another shape, or would move it from under its rules.
    pub fn apply(&self, board: &Board) -> Option<Board> {
        let value = |cell: Cell| {
            let (row, column) = (self.rows[cell.row()], self.columns[cell.column()]);
            let source = if self.transposed { Cell::new(column, row) } else { Cell::new(row, column) };
            board.get(source).map_or(0, |digit| self.digits[usize::from(digit.get()) - 1].get())
        };
        (board.shape() == self.shape && (board.is_classic() || *self == Self::identity(self.shape)))
            .then(|| board.with_values(self.shape.cells().map(value).collect::<Vec<_>>()))
    }

    /// Whether rows and columns trade places first.
    pub fn transposed(&self) -> bool {
        self.transposed
    }

    /// Row `i` of the result is row `rows()[i]` of the board, once it is transposed if it is to be.
    pub fn rows(&self) -> &[usize] {
        &self.rows
    }

    /// Column `i` of the result is column `columns()[i]` of the board, once it is transposed if it is to be.
    pub fn columns(&self) -> &[usize] {
        &self.columns
    }

    /// What each digit becomes: 1 becomes `digits()[0]`, and so on.
    pub fn digits(&self) -> &[Digit] {
        &self.digits
    }
}

/// Pairs the digits that have the same name in the form. A digit on neither board stays as it is, and the other
/// missing digits pair off in order.
fn renaming(from: &Arrangement, to: &Arrangement) -> Vec<Digit> {
    let digits = (1..=from.form.shape().side() as u8).filter_map(Digit::new);
    let names = |digit: &Digit| (from.path.names.get(digit.get()), to.path.names.get(digit.get()));
    let mut spare = digits.clone().filter(|digit| matches!(names(digit), (Some(_), None)));
    let rename = |digit| match names(&digit) {
        (None, None) => Some(digit),
        (None, Some(_)) => spare.next(),
        (name, _) => digits.clone().find(|other| names(other).1 == name),
    };
    digits.clone().filter_map(rename).collect()
}

impl fmt::Display for Transformation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut steps = Vec::new();
        if self.transposed {
            steps.push("transpose".to_owned());
        }
        for (name, lines) in [("rows", &self.rows), ("columns", &self.columns)] {
            if !lines.is_sorted() {
                let order: Vec<_> = lines.iter().map(|line| (line + 1).to_string()).collect();
                steps.push(format!("take the {name} in the order {}", order.join(" ")));
            }
        }
        let changed = (1..).zip(&self.digits).filter(|(old, new)| *old != new.get());
        let renames: Vec<_> = changed.map(|(old, new)| format!("{old} to {new}")).collect();
        if !renames.is_empty() {
            steps.push(format!("rename {}", renames.join(", ")));
        }
        if steps.is_empty() { f.pad("change nothing") } else { f.pad(&steps.join(", then ")) }
    }
}
