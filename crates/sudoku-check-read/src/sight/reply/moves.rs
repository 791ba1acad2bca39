//! A reply that has no board, but **moves** such as `r1c1: 5` or `R1C1 = 5`.

use std::collections::HashSet;
use std::ops::Range;

use sudoku_check::{Board, Cell};

use crate::cells::{Found, Written};

/// What may stand around the sign of a move: spaces, emphasis and quotes.
const PADDING: [char; 8] = [' ', '\t', '\u{a0}', '*', '`', '"', '\'', '$'];
const SIGNS: [&str; 6] = [":", "=>", "=", "->", "→", "："];

/// The puzzle after the moves of a text, if it has any.
///
/// A move that only repeats a given or an earlier move is dropped, so that none can be had for nothing. A blank that
/// gets two different digits stays blank, so that such a reply never passes. Nor does one with a hedge.
pub(super) fn played(text: &str, puzzle: &Board) -> Option<Found> {
    let mut stated = moves_in(text).peekable();
    stated.peek()?;
    let (mut first, mut board, mut moves) = (puzzle.clone(), puzzle.clone(), Vec::new());
    let mut made = HashSet::new();
    for (place, [row, column, value]) in stated {
        if is_hedged(&text[place.end..]) {
            return Some(Err(format!("the move for r{row}c{column} gives no single digit").into()));
        }
        let (grid, cell) = (puzzle.grid(), Cell::new(row.wrapping_sub(1), column.wrapping_sub(1)));
        let Some(digit) = grid.digit(value).filter(|_| puzzle.index_of(cell).is_some()) else {
            let (rows, columns) = (grid.rows(), grid.columns());
            return Some(Err(format!(
                "the move r{row}c{column}={value} does not fit a {rows}x{columns} board"
            )
            .into()));
        };
        match first.get(cell) {
            old if !made.insert((cell, digit)) || old == Some(digit) => continue,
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

/// The move whose `r` is here. There is none in `r1c1 + r1c2 = 7` or `not r1c1 = 7`.
fn move_at(text: &str, at: usize) -> Option<Stated> {
    let (row, column, rest) =
        cell_at(&text[at..]).filter(|_| !text[..at].ends_with(char::is_alphanumeric))?;
    let rest = rest.trim_start_matches(PADDING);
    let rest = SIGNS.iter().find_map(|sign| rest.strip_prefix(sign))?.trim_start_matches(PADDING);
    let (value, rest) = number(rest.strip_prefix(['[', '{', '(']).unwrap_or(rest))?;
    let before = text[..at].trim_end_matches(PADDING);
    let operand = before.strip_suffix(['-', '/', '=', '×']).unwrap_or(before).trim_end_matches(PADDING);
    let word = operand.rsplit(|symbol: char| !symbol.is_ascii_alphanumeric()).next().unwrap_or_default();
    let is_part = before.ends_with('+') || word.eq_ignore_ascii_case("not") || cell_at(word).is_some();
    let place = at..text.len() - rest.len();
    (!is_part && !rest.starts_with(char::is_alphabetic)).then_some((place, [row, column, value]))
}

/// The row and column that a text starts with, and the rest.
fn cell_at(text: &str) -> Option<(usize, usize, &str)> {
    let (row, rest) = number(text.strip_prefix(['r', 'R'])?)?;
    let (column, rest) = number(rest.strip_prefix(['c', 'C'])?)?;
    Some((row, column, rest))
}

/// Whether the text after a move's digit joins another to it, as in `3 or 4`, `3/4` and `3.5`.
fn is_hedged(rest: &str) -> bool {
    let spaced = rest.trim_start_matches(PADDING);
    let joints = ["or", "OR", "and", "/", ",", "-", "+"];
    let next = joints
        .iter()
        .find_map(|joint| spaced.strip_prefix(joint))
        .map(|next| next.trim_start_matches(PADDING));
    next.or(rest.strip_prefix('.')).and_then(number).is_some()
}

/// The number that a text starts with, and the rest. One that no board has is cut down to 9999.
fn number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((if digits.len() > 4 { 9999 } else { digits.parse().ok()? }, rest))
}
