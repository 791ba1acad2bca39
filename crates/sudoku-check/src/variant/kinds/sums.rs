//! Rules about totals.

use crate::Cell;
use crate::variant::automaton::Automaton;
use crate::variant::lowering::Lowering;
use crate::variant::{Constraint, Rule, sets};

pub(super) fn sum(to: &mut Lowering<'_>, rule: &Rule) {
    let coefficients = rule.values.iter().copied().chain(std::iter::repeat(1));
    if let Some(total) = rule.value {
        to.add(Constraint::Sum { terms: to.terms(&rule.cells, coefficients), total });
    }
}

pub(super) fn arrow(to: &mut Lowering<'_>, rule: &Rule) {
    let bulb = to.terms(&rule.cells, (0..rule.cells.len() as u32).rev().map(|power| 10_i32.pow(power)));
    let paths = rule.groups.iter().map(|path| to.terms(path, std::iter::repeat(1)));
    to.add(Constraint::EqualSums { sides: [bulb].into_iter().chain(paths).collect() });
    to.allow(&rule.cells[1..], |digit| digit < 10);
}

pub(super) fn region_sum_line(to: &mut Lowering<'_>, rule: &Rule) {
    let layout = to.layout;
    let cells: Vec<Cell> =
        rule.cells.iter().copied().filter(|&cell| layout.region_of(cell).is_some()).collect();
    if cells.is_empty() {
        return to.refuse("none of its cells is in a box or a region".into());
    }
    to.equal_sums(cells.chunk_by(|&a, &b| layout.region_of(a) == layout.region_of(b)));
}

/// A state is what the run totals so far, and on a loop also what it did before the first cell.
pub(super) fn runs(to: &mut Lowering<'_>, rule: &Rule, is_loop: bool) {
    let total = rule.value.unwrap_or(1) as usize;
    let is_closed = |state: usize| state / total == state % total;
    let next = |state: usize, digit: usize| {
        let sum = state % total + digit;
        (sum <= total).then_some(state - state % total + sum % total)
    };
    let count = if is_loop { total * total } else { total };
    to.accept(&rule.cells, &Automaton::of(count, to.grid, is_closed, is_closed, next));
    if to.range().contains(&0) {
        // Zeros alone would pass for no run at all.
        to.contain(&rule.cells, [(to.digits(|digit| digit > 0), 1)]);
    }
}

/// One case for each two cells that may hold the lowest digit and the highest.
pub(super) fn lunchbox(to: &mut Lowering<'_>, rule: &Rule) {
    let (cells, total) = (&rule.cells[..], rule.value.unwrap_or_default());
    let cases = (0..cells.len()).flat_map(|last| (0..last).map(move |first| (first, last)));
    let (lowest, highest) = to.range().into_inner();
    let has_room = |&(first, last): &(usize, usize)| {
        let count = (last - first - 1) as i32;
        (count * (2 * lowest + count + 1) / 2..=count * (2 * highest - count - 1) / 2).contains(&total)
    };
    to.distinct(cells);
    to.any_of(cases.filter(has_room), |to, (first, last)| {
        let filling = &cells[first + 1..last];
        let line = [&[cells[first]], filling, &cells[..first], &cells[last + 1..], &[cells[last]]].concat();
        to.add(Constraint::Ends { cells: to.indexes(&line), inside: true, gap: 0 });
        if !filling.is_empty() {
            to.sum(filling, total);
        }
    });
}

pub(super) fn rellik(to: &mut Lowering<'_>, rule: &Rule) {
    let (cells, total) = (to.set(&rule.cells), rule.value.unwrap_or_default() as usize);
    let grid = to.grid;
    let avoids_total = |set| !sets::has_subset_totalling(sets::from_one(set, grid), total);
    let found = to.afford(|effort| sets::growing(grid.digit_count(), avoids_total, cells.len(), effort));
    to.distinct(&rule.cells);
    to.add(Constraint::Sets { cells, sets: found.unwrap_or_default() });
}
