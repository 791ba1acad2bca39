//! Rules about the order of the digits on a line.

use crate::Cell;
use crate::sort::sort;
use crate::variant::automaton::Automaton;
use crate::variant::lowering::Lowering;
use crate::variant::{Digits, Rule};

/// The pairs of cells that are this far apart on a path.
pub(super) fn apart(path: &[Cell], distance: usize) -> impl Iterator<Item = [Cell; 2]> {
    path.windows(distance + 1).map(move |window| [window[0], window[distance]])
}

/// The pairs of cells that are equally far from the ends of a path.
pub(super) fn mirrored(path: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    path.iter().zip(path.iter().rev()).take(path.len() / 2).map(|(&a, &b)| [a, b])
}

pub(super) fn nabner(to: &mut Lowering<'_>, rule: &Rule) {
    let mut cells = rule.cells.clone();
    sort(&mut cells);
    cells.dedup();
    to.pairs((1..cells.len()).flat_map(|distance| apart(&cells, distance)), |a, b| a.abs_diff(b) >= 2);
}

/// The digits fall into classes, and no class repeats in as many successive cells as there are classes.
pub(super) fn cycle(to: &mut Lowering<'_>, path: &[Cell], classes: &[Digits]) {
    let (window, lowest) = (classes.len(), *to.range().start());
    let class = |digit: i32| classes.iter().position(|set| set >> (digit - lowest) & 1 == 1);
    to.pairs((1..window).flat_map(|distance| apart(path, distance)), |a, b| class(a) != class(b));
    to.implied(|to| {
        to.pairs(apart(path, window), |a, b| class(a) == class(b));
        path.windows(window).for_each(|cells| to.contain(cells, classes.iter().map(|&set| (set, 1))));
    });
}

pub(super) fn value_indexing(to: &mut Lowering<'_>, rule: &Rule) {
    let &[first, pointer, ref targets @ ..] = &rule.cells[..] else { return };
    to.any_of((1..=*to.range().end()).zip(targets), |to, (distance, &target)| {
        to.allow(&[pointer], |digit| digit == distance);
        to.pairs([[first, target]], |a, b| a == b);
    });
}

/// A state is the last two digits, each plus 1, with 0 for one that has not been read.
pub(super) fn sequence(to: &mut Lowering<'_>, rule: &Rule) {
    let base = *to.range().end() as usize + 2;
    let next = |state: usize, digit: usize| {
        let (before, last, digit) = (state / base, state % base, digit + 1);
        (before == 0 || before + digit == 2 * last).then_some(last * base + digit)
    };
    to.accept(&rule.cells, &Automaton::of(base * base, to.grid, |state| state == 0, |_| true, next));
}
