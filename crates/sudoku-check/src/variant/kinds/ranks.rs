//! Rules about the numbers that rows and columns spell from either end.

use crate::Cell;
use crate::variant::automaton::Automaton;
use crate::variant::lowering::Lowering;
use crate::variant::rank::Rank;
use crate::variant::{Constraint, Rule};

/// The lines from the left, from the right, from the top and from the bottom.
fn edges(to: &Lowering<'_>) -> [Vec<Vec<Cell>>; 4] {
    let reversed =
        |lines: Vec<Vec<Cell>>| lines.into_iter().map(|line| line.into_iter().rev().collect()).collect();
    [to.rows(), reversed(to.rows()), to.columns(), reversed(to.columns())]
}

pub(super) fn clue(to: &mut Lowering<'_>, rule: &Rule, allows_ties: bool) {
    let lesser = rule.value.unwrap_or(1) - 1;
    let starts_right = |digit| digit == lesser / 4 + 1;
    let mut others = edges(to).into_iter().filter(|lines| !lines.contains(&rule.cells));
    let edges = [(); 3].map(|()| to.indexes(&others.next().unwrap_or_default().concat()));
    let (line, digit) = (to.indexes(&rule.cells), to.digits(starts_right));
    to.allow(&rule.cells[..1], starts_right);
    if digit != 0 {
        to.add(Constraint::Rank(Box::new(Rank {
            line,
            edges,
            digit,
            lesser: lesser as usize % 4,
            allows_ties,
        })));
    }
}

/// Two lines that start on one edge cannot tie, and two that tie do so from their other ends too.
pub(super) fn no_ties(to: &mut Lowering<'_>) {
    // It reads two lines by turns. State 0 is a tie so far, and a digit waits for the other line's.
    let differ = to.highest() as usize + 1;
    let next = |state, digit| {
        Some(if state == 0 {
            digit
        } else if state == digit {
            0
        } else {
            differ
        })
    };
    let automaton =
        Automaton::of(differ + 1, to.all_digits(), |state| state == 0, |state| state == differ, next);
    let [left, right, top, bottom] = edges(to);
    let Some(paths) = to.unroll(&automaton, &vec![to.all_digits(); 2 * left[0].len()]) else { return };
    for (place, (row, column)) in left.iter().zip(&top).enumerate() {
        let of_row = right[..place].iter().chain(&top).chain(&bottom).map(|other| (row, other));
        for (first, second) in of_row.chain(bottom[..place].iter().map(|other| (column, other))) {
            to.spell(&Vec::from_iter(first.iter().zip(second).flat_map(|(&a, &b)| [a, b])), &paths);
        }
    }
}
