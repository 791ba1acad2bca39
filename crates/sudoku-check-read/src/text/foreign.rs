//! Boards in symbols that no recogniser knows. Their shape gives them away, so they are reported, not skipped.

use std::collections::{BTreeSet, VecDeque};

use sudoku_check::Shape;

use crate::cells::Token;

/// A longer line is not looked at.
const LONGEST: usize = 400;

/// The last lines that have equally many symbols, each with its number.
#[derive(Default)]
pub(crate) struct Squares {
    rows: VecDeque<(u64, Vec<Token>)>,
    /// The last line that was no row to the grids, which judge a square that they were given whole.
    last_stray: u64,
}

impl Squares {
    /// Takes a line. If that completes a board of mostly unknown symbols, returns its first line and its cells.
    pub fn push(
        &mut self,
        number: u64,
        line: &str,
        row_width: Option<usize>,
        symbols: Option<&str>,
    ) -> Option<(u64, Vec<Token>)> {
        let is_frame = |symbol| matches!(symbol, ' ' | '\t' | '|' | ',' | ';' | '\u{2500}'..='\u{257f}');
        let cells: Vec<_> =
            line.chars().take(LONGEST).filter(|&symbol| !is_frame(symbol)).map(Token::Symbol).collect();
        let width = cells.len();
        // A `#` makes the rest of a row look like a remark.
        let is_row = row_width.is_some_and(|taken| taken == width || !line.contains('#'));
        if cells.iter().all(|cell| matches!(cell, Token::Symbol('-' | '+' | '='))) {
            return None;
        } else if self.rows.front().is_some_and(|(_, first)| first.len() != width) {
            self.clear();
        }
        if !is_row {
            self.last_stray = number;
        }
        if width == 81 {
            return (!is_row && is_foreign(&cells, symbols)).then_some((number, cells));
        }
        Shape::for_side(width).ok()?;
        self.rows.push_back((number, cells));
        if self.rows.len() < width {
            return None;
        }
        let (first, mut cells) = self.rows.pop_front().filter(|&(first, _)| self.last_stray >= first)?;
        cells.extend(self.rows.iter().flat_map(|(_, row)| row));
        is_foreign(&cells, symbols).then_some((first, cells)).inspect(|_| self.clear())
    }

    /// Forgets the lines if a record starts in or after them.
    pub fn note_record(&mut self, line: Option<u64>) {
        if self.rows.front().is_some_and(|&(first, _)| line >= Some(first)) {
            self.clear();
        }
    }

    pub fn clear(&mut self) {
        self.rows.clear();
    }
}

/// Whether a square has about as many symbols as a board, and an unknown one in most rows.
pub(crate) fn is_foreign(cells: &[Token], symbols: Option<&str>) -> bool {
    let side = cells.len().isqrt();
    let has_unknown = |row: &&[Token]| row.iter().any(|cell| !cell.fits(side, symbols));
    // The lines of a log differ in few places.
    let is_constant =
        |&column: &usize| cells[column..].iter().step_by(side).all(|&cell| cell == cells[column]);
    if 2 * cells.chunks(side).filter(has_unknown).count() <= side
        || (0..side).filter(is_constant).count() > side / 4
    {
        return false;
    }
    let alphabet: BTreeSet<Token> = cells.iter().copied().collect();
    let is_letter = |cell: &&Token| matches!(cell, Token::Symbol('a'..='z' | 'A'..='Z')) && !cell.is_blank();
    alphabet.iter().all(|cell| matches!(cell, Token::Symbol(_)))
        && (side / 2 + 1..=side + 1).contains(&alphabet.len())
        && alphabet.iter().filter(is_letter).count() <= side
}
