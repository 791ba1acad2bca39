//! Rules about how often digits occur.

use crate::Cell;
use crate::search::ones;
use crate::variant::lowering::Lowering;
use crate::variant::{Constraint, Digits, Rule, sets};

/// Each digit of a list, with how often it stands there.
pub(super) fn listed(values: &[i32]) -> impl Iterator<Item = (Digits, usize)> {
    let digits = values.iter().fold(0_u32, |digits, value| digits | 1 << (value - 1));
    ones(digits).map(|bit| (1 << bit, values.iter().filter(|&&value| value == bit as i32 + 1).count()))
}

pub(super) fn at_least(to: &mut Lowering<'_>, rule: &Rule) {
    to.contain(&rule.cells, listed(&rule.values));
}

/// If all the cells that are left hold other digits, then these have no more than their counts.
pub(super) fn exactly(to: &mut Lowering<'_>, cells: &[Cell], counts: impl Iterator<Item = (Digits, usize)>) {
    let mut needs: Vec<_> = counts.collect();
    let absent: Digits = needs.iter().filter(|need| need.1 == 0).map(|need| need.0).sum();
    let others = needs.iter().fold(to.all_digits(), |others, need| others & !need.0);
    needs.push((others, to.set(cells).len().saturating_sub(needs.iter().map(|need| need.1).sum())));
    to.contain(cells, needs);
    if absent != 0 {
        to.implied(|to| to.allow(cells, |digit| absent >> (digit - 1) & 1 == 0));
    }
}

/// The digits that occur add up to the number of cells.
pub(super) fn circles(to: &mut Lowering<'_>, rule: &Rule) {
    let (count, digits) = (to.set(&rule.cells).len(), to.all_digits());
    let total = count as i64..=count as i64;
    let sizes = 1..=digits.count_ones() as usize;
    let found = to.afford(|effort| {
        sizes
            .map(|size| sets::totalling(digits, size, total.clone(), *effort / count))
            .collect::<Option<Vec<_>>>()
    });
    to.any_of(found.into_iter().flatten().flatten(), |to, set| {
        to.allow(&rule.cells, |digit| set >> (digit - 1) & 1 == 1);
        to.contain(&rule.cells, ones(set).map(|bit| (1 << bit, bit + 1)));
    });
}

pub(super) fn equality(to: &mut Lowering<'_>, rule: &Rule) {
    let (count, highest) = (to.set(&rule.cells).len(), to.highest());
    if count % 2 == 1 {
        return to.refuse(format!("it needs an even number of cells, and has {count}"));
    }
    let parities = [0, 1].map(|parity| to.digits(|digit| digit % 2 == parity));
    let halves = [to.digits(|digit| 2 * digit <= highest), to.digits(|digit| 2 * digit > highest + 1)];
    to.distinct(&rule.cells);
    for sets in [parities, halves] {
        to.contain(&rule.cells, sets.map(|set| (set, count / 2)));
    }
}

pub(super) fn same_values(to: &mut Lowering<'_>, rule: &Rule) {
    for (place, group) in rule.groups.iter().enumerate().skip(1) {
        // Each is held against a few before it. One would do, and the others help the search.
        for (distance, other) in rule.groups[..place].iter().rev().take(4).enumerate() {
            let only = |own: &[Cell], other: &[Cell]| {
                own.iter().filter(|cell| !other.contains(cell)).copied().collect()
            };
            let cells: Vec<Cell> = [only(other, group), only(group, other)]
                .into_iter()
                .flat_map(|half: Vec<Cell>| half)
                .collect();
            let add = |to: &mut Lowering<'_>| to.add(Constraint::SameDigits { cells: to.indexes(&cells) });
            if distance == 0 { add(to) } else { to.implied(add) }
        }
    }
}
