//! Rules about the numbers that rows and columns spell from either end.

use crate::variant::automaton::Automaton;
use crate::variant::lowering::Lowering;
use crate::variant::rank::Rank;
use crate::variant::{Constraint, Rule};
use crate::{Cell, UnitKind};

/// The lines from the left, from the right, from the top and from the bottom, if each holds every digit.
fn edges(to: &mut Lowering<'_>, rule: &Rule) -> Option<[Vec<Vec<Cell>>; 4]> {
    if [to.grid.rows(), to.grid.columns()] != [to.grid.digit_count(); 2] {
        to.decline(rule, "on a square with as many digits as rows");
        return None;
    }
    let [rows, columns] = [UnitKind::Row, UnitKind::Column].map(|kind| to.units(&[kind]));
    let reversed =
        |lines: Vec<Vec<Cell>>| lines.into_iter().map(|line| line.into_iter().rev().collect()).collect();
    Some([rows.clone(), reversed(rows), columns.clone(), reversed(columns)])
}

pub(super) fn clue(to: &mut Lowering<'_>, rule: &Rule, allows_ties: bool) {
    let lesser = rule.value.unwrap_or(1) - 1;
    let first = lesser / 4 + to.range().start();
    let starts_right = |digit| digit == first;
    let Some(edges) = edges(to, rule) else { return };
    let mut others = edges.into_iter().filter(|lines| !lines.contains(&rule.cells));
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
pub(super) fn no_ties(to: &mut Lowering<'_>, rule: &Rule) {
    // It reads two lines by turns. State 0 is a tie so far, and a digit, plus 1, waits for the other line's.
    let differ = *to.range().end() as usize + 2;
    let next = |state, digit| {
        Some(if state == 0 {
            digit + 1
        } else if state == digit + 1 {
            0
        } else {
            differ
        })
    };
    let automaton = Automaton::of(differ + 1, to.grid, |state| state == 0, |state| state == differ, next);
    let Some([left, right, top, bottom]) = edges(to, rule) else { return };
    let Some(paths) = to.unroll(&automaton, &vec![to.all_digits(); 2 * left[0].len()]) else { return };
    for (place, (row, column)) in left.iter().zip(&top).enumerate() {
        let of_row = right[..place].iter().chain(&top).chain(&bottom).map(|other| (row, other));
        for (first, second) in of_row.chain(bottom[..place].iter().map(|other| (column, other))) {
            to.spell(&Vec::from_iter(first.iter().zip(second).flat_map(|(&a, &b)| [a, b])), &paths);
        }
    }
}
