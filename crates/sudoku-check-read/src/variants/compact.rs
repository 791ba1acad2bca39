//! The one-line forms of the Sudoku forums, for 9x9 puzzles: two for killers, and one for pencil marks.

use sudoku_check::{Cell, Rule, RuleKind};

use super::draft::{Draft, Outcome, grouped, malformed};
use crate::problem::{Problem, excerpt};
use crate::syntax::value::Node;

const SIDE: usize = 9;
pub(super) const CELLS: usize = SIDE * SIDE;

/// The symbols of a short killer that point to another cell of the cage, each with its step down and right.
const POINTERS: [(u8, (isize, isize)); 8] = [
    (b'<', (0, -1)),
    (b'>', (0, 1)),
    (b'^', (-1, 0)),
    (b'v', (1, 0)),
    (b'`', (-1, -1)),
    (b'\'', (-1, 1)),
    (b',', (1, -1)),
    (b'.', (1, 1)),
];
/// The symbols of a short killer for the totals from 0, which is any total.
const TOTALS: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";

pub(super) fn symbols(text: &str) -> impl Iterator<Item = u8> {
    text.bytes().filter(|byte| !byte.is_ascii_whitespace())
}

fn step_of(symbol: u8) -> Option<(isize, isize)> {
    POINTERS.iter().find(|(pointer, _)| *pointer == symbol).map(|&(_, step)| step)
}

/// Whether a text has only a short killer's symbols, with at least this many straight pointers.
pub(super) fn has_pointers(text: &str, least: usize) -> bool {
    text.bytes().filter(|byte| matches!(byte, b'<' | b'>' | b'^' | b'v')).count() >= least
        && symbols(text).all(|symbol| TOTALS.contains(&symbol) || step_of(symbol).is_some())
}

/// A killer such as `B<7<^^…`, in which each cell holds its cage's total or points towards it.
pub(super) fn short_killer(text: &str) -> Option<Outcome> {
    if !(CELLS / 2..4 * CELLS).contains(&text.len()) || !has_pointers(text, 1) {
        return None;
    }
    let symbols = Some(Vec::from_iter(symbols(text))).filter(|symbols| symbols.len() < 100)?;
    // Text of another length is a damaged killer only if it is full of straight pointers.
    if symbols.len() != CELLS && !has_pointers(text, SIDE) {
        return None;
    }
    // A classic board may mark its blanks with one pointer, but has no second one and, below 10x10, no letters.
    let mut marks = symbols.iter().filter(|symbol| !symbol.is_ascii_digit());
    let first = marks.next();
    (marks.any(|mark| Some(mark) != first) && symbols.iter().any(|symbol| TOTALS.contains(symbol)))
        .then(|| short_cages(&symbols))
}

fn short_cages(symbols: &[u8]) -> Outcome {
    if symbols.len() != CELLS {
        return Err(malformed(format!("the killer has {} cells, expected {CELLS}", symbols.len())));
    }
    let mut draft = Draft::new(SIDE)?;
    let symbol_at = |cell: Cell| symbols[cell.row() * SIDE + cell.column()];
    let head_of = |start: Cell| {
        let mut cell = start;
        for _ in 0..CELLS {
            let Some((down, right)) = step_of(symbol_at(cell)) else { return Ok(Some(cell)) };
            let next = draft.cell_at(cell.row() as isize + 1 + down, cell.column() as isize + 1 + right);
            cell =
                next.ok_or_else(|| malformed(format!("the killer's pointer at {cell} leaves the grid")))?;
        }
        Err(malformed(format!("the killer's pointers from {start} go round in a circle")))
    };
    let heads = draft.grid.places().map(head_of).collect::<Result<Vec<_>, _>>()?;
    for (head, cells) in grouped(SIDE, heads) {
        let total = TOTALS.iter().position(|&symbol| symbol == symbol_at(head)).filter(|&total| total > 0);
        if total.is_some() || cells.len() > 1 {
            draft.add(Rule::new(RuleKind::Killer).with_cells(cells).with_value(total.map(|t| t as i32)))?;
        }
    }
    draft.finish()
}

/// What follows the head of a long killer, and whether the diagonals count.
pub(super) fn long_body(text: &str) -> Option<(&str, bool)> {
    let body = |head, has_diagonals| Some((text.strip_prefix(head)?, has_diagonals));
    body("3x3::k:", false).or(body("3x3:d:k:", true))
}

/// A killer such as `3x3::k:2817:2817:…`, in which each cell is 256 times its cage's total plus the cage's number.
pub(super) fn long_killer(body: &str, has_diagonals: bool) -> Outcome {
    let body: String = body.split_whitespace().collect();
    let count = body.split_terminator(':').count();
    if count != CELLS {
        return Err(malformed(format!("the killer has {count} cells, expected {CELLS}")));
    }
    let code_of = |code: &str| match code.parse::<u16>() {
        Ok(code) => Ok((code >= 256).then_some(code)),
        Err(_) => Err(malformed(format!("the killer has {} where a cage's code belongs", excerpt(code)))),
    };
    let codes = body.split_terminator(':').map(code_of).collect::<Result<Vec<_>, _>>()?;
    let cages = grouped(SIDE, codes);
    let mut draft = Draft::new(SIDE)?;
    if has_diagonals {
        draft.add(Rule::new(RuleKind::Diagonal))?;
    }
    for (code, cells) in &cages {
        if cages.iter().any(|(other, _)| other != code && other % 256 == code % 256) {
            return Err(malformed(format!("the killer's cage at {} has two totals", cells[0])));
        }
        draft.add(Rule::new(RuleKind::Killer).with_cells(cells.clone()).with_value(i32::from(code / 256)))?;
    }
    draft.finish()
}

/// Whether a value is a cage, or a list of cages, such as `{"result": 3, "indices": [[1, 1], [1, 2]]}`.
pub(super) fn is_cage_list(node: &Node) -> bool {
    let cage = node.items().first().unwrap_or(node);
    cage.get(&["result"]).is_some()
        && cage.get(&["indices"]).is_some_and(|cells| cells.items().iter().any(Node::is_nested))
}

/// Nine characters a cell, which are its candidates and dots or zeros: `1.3.....9`.
pub(super) fn pencil_marks(text: &str) -> Option<Outcome> {
    if text.len() != CELLS * SIDE || !text.bytes().all(|byte| matches!(byte, b'.' | b'0'..=b'9')) {
        return None;
    }
    let digits_of =
        |marks: &[u8]| marks.iter().map(|&mark| i32::from(mark) - 48).filter(|&d| d > 0).collect();
    Some(marked(text.as_bytes().chunks(SIDE).map(digits_of).collect()))
}

fn marked(marks: Vec<Vec<i32>>) -> Outcome {
    let mut draft = Draft::new(SIDE)?;
    let is_in_order = marks.iter().all(|digits| digits.is_sorted_by(|a, b| a < b));
    draft.grid.places().zip(marks).try_for_each(|(cell, digits)| draft.allow(cell, digits))?;
    let mut puzzle = draft.finish()?;
    if !is_in_order {
        puzzle.doubt = Some(Problem::new(
            "these 729 characters were read as one board's pencil marks, though their digits are out of order; \
             if they are nine boards, put each on its own line",
        ));
    }
    Ok(puzzle)
}
