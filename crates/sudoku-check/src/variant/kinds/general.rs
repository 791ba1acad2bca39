//! The rules from which a setter builds others.

use std::collections::BTreeMap;

use crate::variant::automaton::{Automaton, GAP, Move, State};
use crate::variant::lowering::Lowering;
use crate::variant::{Digits, Rule};
use crate::{Cell, Shape};

/// The rule's cells as one list, or else its groups.
fn lists(rule: &Rule) -> &[Vec<Cell>] {
    if rule.groups.is_empty() { std::slice::from_ref(&rule.cells) } else { &rule.groups }
}

pub(super) fn table(to: &mut Lowering<'_>, rule: &Rule) {
    let (lists, width) = (lists(rule), lists(rule)[0].len());
    if width == 2 {
        let mut is_listed = [[false; Shape::MAX_SIDE + 1]; Shape::MAX_SIDE + 1];
        rule.tuples.iter().for_each(|pair| is_listed[pair[0] as usize][pair[1] as usize] = true);
        return to
            .pairs(lists.iter().map(|pair| [pair[0], pair[1]]), |a, b| is_listed[a as usize][b as usize]);
    }
    // A state for each start of a tuple.
    let (mut states, mut known) = (vec![State { is_start: true, ..State::default() }], BTreeMap::new());
    for tuple in &rule.tuples {
        let last = tuple.iter().fold(0, |from, &digit| {
            *known.entry((from, digit)).or_insert_with(|| {
                let next = states.len();
                states[from].moves.push(Move { to: next as u32, digits: to.bit(digit) });
                states.push(State::default());
                next
            })
        });
        states[last].accepts = true;
    }
    if let Some(paths) = to.unroll(&Automaton(states), &vec![to.all_digits(); width]) {
        lists.iter().for_each(|cells| to.spell(cells, &paths));
    }
}

pub(super) fn automaton(to: &mut Lowering<'_>, rule: &Rule) {
    let count = rule.tuples.iter().flatten().chain(&rule.values).fold(1, |most, &state| most.max(state));
    let mut states = vec![State::default(); count as usize + 1];
    states[1].is_start = true;
    rule.values.iter().for_each(|&state| states[state as usize].accepts = true);
    for tuple in &rule.tuples {
        let reads = (0..to.count()).map(|bit| 1 << bit).chain([GAP]);
        let moves = tuple[1..].iter().zip(reads).filter(|&(&next, _)| next > 0);
        states[tuple[0] as usize].moves.extend(moves.map(|(&next, digits)| Move { to: next as u32, digits }));
    }
    // A gap reads the cell before it once more, whatever that holds.
    let Some(first) = rule.all_cells().next() else { return };
    let (mut cells, mut reads): (Vec<Cell>, Vec<Digits>) = Default::default();
    for (place, list) in lists(rule).iter().enumerate() {
        let gap = (place > 0).then(|| (cells.last().copied().unwrap_or(first), GAP));
        for (cell, read) in gap.into_iter().chain(list.iter().map(|&cell| (cell, to.all_digits()))) {
            cells.push(cell);
            reads.push(read);
        }
    }
    if let Some(paths) = to.unroll(&Automaton(states), &reads) {
        to.spell(&cells, &paths);
    }
}
