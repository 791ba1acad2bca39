//! Chains of forced digits, and the digits that are still possible.

use sudoku_check::{Board, Cause, Digit, Reason, WrongEntry};

use super::{Object, Value, Written, symbol_of};
use crate::Symbols;
use crate::explain::Teller;

/// A puzzle's `reason`.
pub(super) fn of_puzzle<'a>(puzzle: &'a Board, reason: &'a Reason) -> impl Value + 'a {
    Written(move |out| {
        Object::write(out, |object| put_chain(reason, &Teller::new(puzzle, &Symbols::default()), object))
    })
}

/// An answer's `reasons`. An entry that has none has only its cell and digit.
pub(super) fn of_entries<'a>(puzzle: &'a Board, entries: &'a [WrongEntry]) -> impl Value + 'a {
    Written(move |out| {
        let symbols = Symbols::default();
        let teller = Teller::new(puzzle, &symbols);
        super::write_list(entries, out, |entry, out| {
            Object::write(out, |object| {
                object.put("cell", entry.cell()).put("digit", entry.digit().get());
                entry.reason().into_iter().for_each(|reason| put_chain(reason, &teller, object));
            });
        });
    })
}

fn put_chain(reason: &Reason, teller: &Teller<'_>, object: &mut Object<'_>) {
    let steps = Written(|out| {
        super::write_list(reason.steps(), out, |step, out| {
            let rule = match (step.cause(), step.rules()) {
                (Cause::OnlyPlaceInRule(rule), _) | (_, &[rule]) => Some(rule + 1),
                _ => None,
            };
            Object::write(out, |object| {
                object.put("cell", step.cell()).put("digit", step.digit().get());
                object.put("because", teller.step(step)).put_some("rule", rule);
            });
        });
    });
    object.put("steps", steps).put("dead_end", teller.dead_end(reason));
}

/// The digits of each place in a board's rectangle as one string, which is empty for a gap.
pub(super) fn of_candidates<'a>(board: &'a Board, candidates: &'a [Vec<Digit>]) -> impl Value + 'a {
    Written(move |out| {
        super::write_list(&Vec::from_iter(board.grid().places()), out, |&cell, out| {
            let digits = board.index_of(cell).into_iter().flat_map(|index| &candidates[index]);
            out.push(b'"');
            out.extend(digits.map(|digit| if *digit == Digit::ZERO { b'0' } else { symbol_of(digit.get()) }));
            out.push(b'"');
        });
    })
}
