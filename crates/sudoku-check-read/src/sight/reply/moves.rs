//! A reply that has no board, but **moves** such as `r1c1: 5` or `R1C1 = 5`.

use std::ops::Range;

use sudoku_check::{Board, Cell};

use crate::cells::{Found, Written};

/// What may stand around the sign of a move: spaces, emphasis and quotes.
const PADDING: [char; 6] = [' ', '*', '`', '"', '\'', '$'];

/// The puzzle after the moves of a text, if it has any.
///
/// A move that only repeats a given or an earlier move is dropped, so that none can be had for nothing. A blank that
/// gets two different digits stays blank, so that such a reply never passes.
pub(super) fn played(text: &str, puzzle: &Board) -> Option<Found> {
    let mut stated = moves_in(text).peekable();
    stated.peek()?;
    let (mut first, mut board, mut moves) = (puzzle.clone(), puzzle.clone(), Vec::new());
    for (_, [row, column, value]) in stated {
        let (grid, cell) = (puzzle.grid(), Cell::new(row.wrapping_sub(1), column.wrapping_sub(1)));
        let Some(digit) = grid.digit(value).filter(|_| puzzle.index_of(cell).is_some()) else {
            let (rows, columns) = (grid.rows(), grid.columns());
            return Some(Err(format!(
                "the move r{row}c{column}={value} does not fit a {rows}x{columns} board"
            )
            .into()));
        };
        match first.get(cell) {
            Some(old) if old == digit => continue,
            Some(_) => board.set(cell, puzzle.get(cell).and(Some(digit))).ok()?,
            None => first.set(cell, Some(digit)).and(board.set(cell, Some(digit))).ok()?,
        }
        moves.push((cell, digit));
    }
    Some(Ok(Written { moves: Some(moves.into()), ..board.without_rules().into() }))
}

/// The text without its moves, if it has any.
pub(super) fn without(text: &str) -> Option<String> {
    let (mut rest, mut done) = (String::new(), 0);
    for (place, _) in moves_in(text) {
        rest.extend([&text[done..place.start], "move"]);
        done = place.end;
    }
    (done > 0).then(|| rest + &text[done..])
}

/// Where a move stands, and its row, column and digit.
type Stated = (Range<usize>, [usize; 3]);

fn moves_in(text: &str) -> impl Iterator<Item = Stated> {
    text.match_indices(['r', 'R']).filter_map(|(at, _)| move_at(text, at))
}

/// The move whose `r` is here. In `r1c1 + r1c2 = 7` there is none.
fn move_at(text: &str, at: usize) -> Option<Stated> {
    let is_start =
        !text[..at].ends_with(char::is_alphanumeric) && !text[..at].trim_end_matches(PADDING).ends_with('+');
    let (row, rest) = number(&text[at + 1..]).filter(|_| is_start)?;
    let (column, rest) = number(rest.strip_prefix(['c', 'C'])?)?;
    let rest = rest.trim_start_matches(PADDING).strip_prefix([':', '='])?.trim_start_matches(PADDING);
    let (value, rest) = number(rest)?;
    (!rest.starts_with(char::is_alphabetic)).then_some((at..text.len() - rest.len(), [row, column, value]))
}

/// The short number that a text starts with, and the rest.
fn number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok().filter(|_| digits.len() <= 3)?, rest))
}
