//! A run of rows taken as one picture: without its rulers, labels and margins, it must be square.

use super::Row;
use crate::cells::{Expected, Token};

pub(super) struct Picture<'a> {
    pub rows: Vec<&'a Row>,
    /// The cells of each row that belong to the board.
    pub cells: Vec<&'a [Token]>,
}

impl<'a> Picture<'a> {
    pub fn new(mut rows: &[&'a Row]) -> Self {
        // A ruler is a valid row too, so it is dropped only if it is drawn differently or is one row too many.
        let is_extra = |ruler: &Row, others: &[&Row]| {
            let corners: Vec<_> = others.iter().filter_map(|row| row.cells.first().copied()).collect();
            let has_margin = is_labels(&corners[..corners.len().min(ruler.cells.len().saturating_sub(1))])
                || corners.iter().all(|&cell| cell == Token::Empty);
            let is_different = ruler.is_framed() != others[others.len() / 2].is_framed();
            ruler_length(ruler).is_some_and(|length| match length == ruler.cells.len() {
                true => is_different || others.len() >= length,
                false => is_different || has_margin || others.len() >= ruler.cells.len(),
            })
        };
        if let [rest @ .., last] = rows
            && rest.len() > 1
            && last.is_framed() != rest[rest.len() / 2].is_framed()
            && is_extra(last, rest)
        {
            rows = rest;
        }
        if let [first, rest @ ..] = rows
            && rest.len() > 1
            && is_extra(first, rest)
        {
            rows = rest;
        }
        if let [rest @ .., last] = rows
            && rest.len() > 1
            // The row too many may be a Markdown table's empty header.
            && !rest[0].is_empty()
            && is_extra(last, rest)
        {
            rows = rest;
        }
        let mut picture =
            Self { rows: rows.to_vec(), cells: rows.iter().map(|row| &row.cells[..]).collect() };
        picture.trim();
        picture
    }

    /// Drops labels and empty margins on either side.
    fn trim(&mut self) {
        let height = self.cells.len();
        // Where blanks have a mark, empty fields at the end are only stray separators.
        if !(height > 9 && self.cells.iter().all(|row| row.len() == height))
            && self
                .cells
                .iter()
                .flat_map(|row| row.iter().skip(1))
                .any(|&cell| cell.is_blank() && cell != Token::Empty)
        {
            for row in &mut self.cells {
                while let [rest @ .., Token::Empty] = row {
                    *row = rest;
                }
            }
        }
        let mut labels = 0;
        // Nine columns are a 9x9 board that lacks rows, not a smaller one with margins.
        while self.width() > height.max(1)
            && (self.width() != 9 || height == 4)
            && self.cells.iter().all(|row| !row.is_empty())
        {
            let first: Vec<_> = self.cells.iter().map(|row| row[0]).collect();
            let last: Vec<_> = self.cells.iter().map(|row| row[row.len() - 1]).collect();
            let is_empty = |column: &[Token]| column.iter().all(|&cell| cell == Token::Empty);
            labels += usize::from(is_labels(&first) || is_labels(&last));
            let drops_first = match (is_empty(&first), is_empty(&last)) {
                _ if self.width() == 18 || labels > 2 => break,
                _ if is_labels(&first) => true,
                _ if is_labels(&last) => false,
                // Either could be the margin, and the other a column of blanks.
                (true, true) if self.width() == height + 1 => break,
                (_, true) => false,
                (true, _) => true,
                _ => break,
            };
            self.cells
                .iter_mut()
                .for_each(|row| *row = if drops_first { &row[1..] } else { &row[..row.len() - 1] });
        }
    }

    /// The width of most rows.
    pub fn width(&self) -> usize {
        median(self.cells.iter().map(|row| row.len()))
    }

    /// The cells of the picture's board, or of its 9x9 boards side by side, if it has no fault of shape.
    pub fn boards(&self, expected: Expected<'_>) -> Option<Vec<Vec<Token>>> {
        let (side, width) = (self.cells.len(), self.cells.first()?.len());
        if !expected.has_side(side) || self.cells.iter().any(|row| row.len() != width) {
            return None;
        }
        // Spreadsheets set boxes and boards apart with empty columns.
        let is_used = |&column: &usize| self.cells.iter().any(|row| row[column] != Token::Empty);
        let columns: Vec<usize> = match width {
            _ if width == side || side == 9 && width.is_multiple_of(9) => (0..width).collect(),
            _ if side == 9 => (0..width).filter(is_used).collect(),
            _ => return None,
        };
        let has_large_digits =
            || self.cells.iter().copied().flatten().filter(|cell| !cell.fits(9, None)).count() > 9;
        // A 9x9 board below and beside an empty margin is no larger board.
        let has_margins = self.cells[0]
            .iter()
            .chain(self.cells.iter().map(|row| &row[0]))
            .all(|&cell| cell == Token::Empty);
        if side > 9
            && has_margins
            && self
                .cells
                .iter()
                .copied()
                .flatten()
                .all(|cell| cell.fits(9, None) && cell.integer() != Some(10))
        {
            return None;
        }
        if columns.is_empty()
            || !columns.len().is_multiple_of(side)
            || columns.len() > side && has_large_digits()
        {
            return None;
        }
        let board =
            |columns: &[usize]| self.cells.iter().flat_map(|row| columns.iter().map(|&at| row[at])).collect();
        Some(columns.chunks(side).map(board).collect())
    }
}

pub(crate) fn median(values: impl Iterator<Item = usize>) -> usize {
    let mut values: Vec<usize> = values.collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or(0)
}

/// The number of columns that a row counts off, if it is a ruler such as `1 2 3 4`, perhaps after a corner.
pub(super) fn ruler_length(row: &Row) -> Option<usize> {
    let is_padding = |cell: &Token| matches!(cell, Token::Empty | Token::Word);
    let start = row.cells.iter().position(|cell| !is_padding(cell))?;
    let end = row.cells.iter().rposition(|cell| !is_padding(cell))?;
    Some(end + 1 - start).filter(|_| is_counting(&row.cells[start..=end]))
}

fn is_labels(column: &[Token]) -> bool {
    let letter = |cell: &Token| matches!(cell, Token::Symbol(symbol) if symbol.is_ascii_alphabetic() && !cell.is_blank());
    let is_lettered = column.iter().all(|cell| *cell == Token::Word || letter(cell))
        && column.iter().filter(|cell| letter(cell)).is_sorted();
    let is_bullets = column.len() == 9 && column.iter().all(|cell| *cell == Token::Symbol('-'));
    column.len() > 2 && (is_counting(column) || is_lettered || is_bullets)
}

/// Whether cells count up from 0, 1 or A.
fn is_counting(cells: &[Token]) -> bool {
    let number = |cell: &Token| match cell {
        Token::Symbol(symbol) => symbol.to_digit(36).map(i64::from),
        _ => cell.integer(),
    };
    let first = cells.first().and_then(number).filter(|first| matches!(first, 0 | 1 | 10));
    cells.len() > 2
        && first.is_some_and(|first| (first..).zip(cells).all(|(count, cell)| number(cell) == Some(count)))
}
