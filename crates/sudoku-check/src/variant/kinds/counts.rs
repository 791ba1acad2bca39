//! Rules about how often digits occur.

use crate::Cell;
use crate::grid::ones;
use crate::variant::lowering::Lowering;
use crate::variant::{Constraint, Digits, Rule, sets};

/// Each digit of a list, with how often it stands there.
pub(super) fn listed(to: &Lowering<'_>, values: &[i32]) -> Vec<(Digits, usize)> {
    let counts =
        to.range().map(|digit| (to.bit(digit), values.iter().filter(|&&value| value == digit).count()));
    counts.filter(|&(_, count)| count > 0).collect()
}

pub(super) fn at_least(to: &mut Lowering<'_>, rule: &Rule) {
    to.contain(&rule.cells, listed(to, &rule.values));
}

/// If all the cells that are left hold other digits, then these have no more than their counts.
pub(super) fn exactly(to: &mut Lowering<'_>, cells: &[Cell], mut needs: Vec<(Digits, usize)>) {
    let absent: Digits = needs.iter().filter(|need| need.1 == 0).map(|need| need.0).sum();
    let others = needs.iter().fold(to.all_digits(), |others, need| others & !need.0);
    needs.push((others, to.set(cells).len().saturating_sub(needs.iter().map(|need| need.1).sum())));
    to.contain(cells, needs);
    if absent != 0 {
        to.implied(|to| {
            to.add(Constraint::Allowed { cells: to.set(cells), digits: to.all_digits() & !absent })
        });
    }
}

/// The digits that occur add up to the number of cells.
pub(super) fn circles(to: &mut Lowering<'_>, rule: &Rule) {
    let (count, digits) = (to.set(&rule.cells).len(), sets::from_one(to.all_digits(), to.grid));
    let total = count as i64..=count as i64;
    let sizes = 1..=digits.count_ones() as usize;
    let found = to.afford(|effort| {
        sizes
            .map(|size| sets::totalling(digits, size, total.clone(), *effort / count))
            .collect::<Option<Vec<_>>>()
    });
    to.any_of(found.into_iter().flatten().flatten(), |to, set| {
        to.allow(&rule.cells, |digit| set << 1 >> digit & 1 == 1);
        to.contain(&rule.cells, Vec::from_iter(ones(set << 1).map(|digit| (to.bit(digit as i32), digit))));
    });
}

pub(super) fn equality(to: &mut Lowering<'_>, rule: &Rule) {
    let (count, ends) = (to.set(&rule.cells).len(), to.range().start() + to.range().end());
    if count % 2 == 1 {
        return to.refuse(format!("it needs an even number of cells, and has {count}"));
    }
    let parities = [0, 1].map(|parity| to.digits(|digit| digit % 2 == parity));
    let halves = [to.digits(|digit| 2 * digit < ends), to.digits(|digit| 2 * digit > ends)];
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
