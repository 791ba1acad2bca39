//! Full rank: each row and column spells a number from either end, and a clue is the rank of one among them all.
//!
//! The lines that start on one edge of the grid start with every digit once. So the first digit of a line settles
//! its rank to within four, and it has just one **rival** on each other edge, which starts with the same digit.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::sync::Arc;

use crate::Cell;
use crate::variant::automaton::Automaton;
use crate::variant::lowering::Lowering;
use crate::variant::{Paths, Rule};

/// The lines from the left, from the right, from the top and from the bottom.
fn edges(to: &Lowering<'_>) -> [Vec<Vec<Cell>>; 4] {
    let reversed =
        |lines: Vec<Vec<Cell>>| lines.into_iter().map(|line| line.into_iter().rev().collect()).collect();
    [to.rows(), reversed(to.rows()), to.columns(), reversed(to.columns())]
}

fn interleaved(a: &[Cell], b: &[Cell]) -> Vec<Cell> {
    a.iter().zip(b).flat_map(|(&a, &b)| [a, b]).collect()
}

/// The ways for two interleaved numbers of this length to compare in one of these orders.
fn comparison(to: &mut Lowering<'_>, length: usize, orders: &[Ordering]) -> Option<Arc<Paths>> {
    // State 0 is a tie so far, a digit waits for the other number's, and the last state has decided.
    let decided = to.highest() as usize + 1;
    let next = |state: usize, digit: usize| match state.cmp(&digit) {
        _ if state == 0 || state == decided => Some(state.max(digit)),
        Equal => Some(0),
        order => orders.contains(&order).then_some(decided),
    };
    let accepts = |state| state == decided || state == 0 && orders.contains(&Equal);
    let automaton = Automaton::of(decided + 1, to.all_digits(), |state| state == 0, accepts, next);
    to.unroll(&automaton, &vec![to.all_digits(); 2 * length])
}

pub(super) fn clue(to: &mut Lowering<'_>, rule: &Rule, allows_ties: bool) {
    let (own, rank) = (&rule.cells, rule.value.unwrap_or(1) - 1);
    let starts_right = |digit| digit == rank / 4 + 1;
    let not_less: &[_] = if allows_ties { &[Equal, Greater] } else { &[Greater] };
    let [Some(less), Some(not_less)] =
        [&[Less], not_less].map(|orders| comparison(to, own.len() - 1, orders))
    else {
        return;
    };
    let others: Vec<_> = edges(to).into_iter().filter(|lines| !lines.contains(own)).collect();
    to.allow(&own[..1], starts_right);
    // One case for each choice of the edges whose rivals are less.
    to.any_of((0..8_u32).filter(|edges| edges.count_ones() as i32 == rank % 4), |to, edges| {
        for (edge, lines) in others.iter().enumerate() {
            to.any_of(lines, |to, rival| {
                to.allow(&rival[..1], starts_right);
                to.spell(
                    &interleaved(&rival[1..], &own[1..]),
                    if edges >> edge & 1 == 1 { &less } else { &not_less },
                );
            });
        }
    });
}

/// Two lines that start on one edge cannot tie, and two that tie do so from their other ends too.
pub(super) fn no_ties(to: &mut Lowering<'_>) {
    let [left, right, top, bottom] = edges(to);
    let Some(different) = comparison(to, left[0].len(), &[Less, Greater]) else { return };
    for (firsts, seconds, is_mirror) in
        [(&left, &right, true), (&top, &bottom, true), (&left, &top, false), (&left, &bottom, false)]
    {
        for (place, first) in firsts.iter().enumerate() {
            let seconds = if is_mirror { &seconds[..place] } else { seconds };
            seconds.iter().for_each(|second| to.spell(&interleaved(first, second), &different));
        }
    }
}
