//! Evidence as phrases, in the file's own symbols.

use std::fmt::Display;

use sudoku_check::{Board, Cell, Conflict, Digit};

use crate::Symbols;

/// How many items a reason lists before it counts the rest. The figure marks them all.
const MOST_CELLS: usize = 8;
const MOST_CONFLICTS: usize = 4;

/// A number with a noun whose plural ends in "s": "1 board", "2 boards".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn list(items: impl ExactSizeIterator<Item = impl Display>, most: usize) -> String {
    let rest = items.len().saturating_sub(most);
    let listed = items.take(most).map(|item| item.to_string()).collect::<Vec<_>>().join(", ");
    if rest > 0 { format!("{listed} and {rest} more") } else { listed }
}

/// "r1c1, r5c2"
pub(super) fn all(items: impl IntoIterator<Item = impl Display, IntoIter: ExactSizeIterator>) -> String {
    list(items.into_iter(), usize::MAX)
}

/// "a, b and c"
pub(super) fn and(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// "2 givens (r1c1, r5c2)"
pub(super) fn counted_cells(cells: &[Cell], noun: &str) -> String {
    format!("{} ({})", counted(cells.len() as u64, noun), list(cells.iter(), MOST_CELLS))
}

/// "r1c1=4, r5c2=7"
pub(super) fn placements(
    placements: impl ExactSizeIterator<Item = (Cell, Digit)>,
    symbols: &Symbols,
) -> String {
    all(placements.map(|(cell, digit)| format!("{cell}={}", symbols.spell(digit))))
}

/// "8 appears twice in column 1 (r1c1, r4c1) and twice in box 1 (r1c1, r3c3)"
pub(super) fn conflicts(conflicts: &[Conflict], symbols: &Symbols) -> String {
    let mut by_digit: Vec<&Conflict> = conflicts.iter().take(MOST_CONFLICTS).collect();
    by_digit.sort_by_key(|conflict| conflict.digit());
    let place = |conflict: &&Conflict| match conflict.cells() {
        cells @ [_, _] => format!("twice in {} ({})", conflict.unit(), all(cells)),
        cells => format!("{} times in {} ({})", cells.len(), conflict.unit(), all(cells)),
    };
    let digit = |group: &[&Conflict]| {
        let places: Vec<String> = group.iter().map(place).collect();
        format!("{} appears {}", symbols.spell(group[0].digit()), places.join(" and "))
    };
    let mut phrases: Vec<String> = by_digit.chunk_by(|a, b| a.digit() == b.digit()).map(digit).collect();
    if conflicts.len() > MOST_CONFLICTS {
        phrases.push(format!("and {}", counted((conflicts.len() - MOST_CONFLICTS) as u64, "more conflict")));
    }
    phrases.join("; ")
}

/// "4 for the given 5 at r1c1, a blank for the given 3 at r1c2"
pub(super) fn changes(cells: &[Cell], puzzle: &Board, answer: &Board, symbols: &Symbols) -> String {
    let held =
        |board: &Board, cell| board.get(cell).map_or("a blank".to_owned(), |digit| symbols.spell(digit));
    let change = |&cell| format!("{} for the given {} at {cell}", held(answer, cell), held(puzzle, cell));
    list(cells.iter().map(change), MOST_CONFLICTS)
}
