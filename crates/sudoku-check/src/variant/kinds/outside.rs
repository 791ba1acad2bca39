//! Clues beside a row or column. A [plain](Lowering::is_plain) line has a constraint of its own for most.

use super::sums;
use crate::variant::automaton::Automaton;
use crate::variant::lowering::Lowering;
use crate::variant::{Constraint, Rule};

pub(super) fn sandwich(to: &mut Lowering<'_>, rule: &Rule) {
    if !to.is_plain(&rule.cells) {
        return sums::lunchbox(to, rule);
    }
    to.add(Constraint::Sandwich { cells: to.indexes(&rule.cells), total: rule.value.unwrap_or_default() });
}

pub(super) fn x_sum(to: &mut Lowering<'_>, rule: &Rule) {
    let (cells, total) = (&rule.cells[..], rule.value.unwrap_or_default());
    if to.is_plain(cells) {
        return to.add(Constraint::XSum { cells: to.indexes(cells), total });
    }
    to.any_of(to.range().filter(|&x| x as usize <= cells.len()), |to, x| {
        to.allow(&cells[..1], |digit| digit == x);
        to.sum(&cells[..x as usize], total);
    });
}

/// A state is how many are seen so far, and the highest of them.
pub(super) fn skyscraper(to: &mut Lowering<'_>, rule: &Rule) {
    let (cells, count) = (&rule.cells[..], rule.value.unwrap_or_default());
    if to.is_plain(cells) {
        return to.add(Constraint::Skyscraper { cells: to.indexes(cells), count });
    }
    let base = *to.range().end() as usize + 1;
    let next = |state: usize, digit: usize| match (state / base, state % base) {
        (seen, highest) if digit > highest => (seen < cells.len()).then_some((seen + 1) * base + digit),
        _ => Some(state),
    };
    let accepts = |state| state / base == count as usize;
    to.accept(cells, &Automaton::of((cells.len() + 1) * base, to.grid, |state| state == 0, accepts, next));
}

/// A state is one more than the highest digit so far, until one is hidden.
pub(super) fn hidden_skyscraper(to: &mut Lowering<'_>, rule: &Rule) {
    let (clue, done) = (rule.value.unwrap_or_default() as usize, *to.range().end() as usize + 2);
    // A line holds the clue's digit just once, so the search need not look for it anywhere else.
    let next = |state: usize, digit: usize| match digit == clue {
        true => (digit + 1 < state && state != done).then_some(done),
        false => (state == done || digit >= state).then_some((digit + 1).max(state)),
    };
    to.accept(
        &rule.cells,
        &Automaton::of(done + 1, to.grid, |state| state == 0, |state| state == done, next),
    );
}
