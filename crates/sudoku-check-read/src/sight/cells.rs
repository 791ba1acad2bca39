//! The sightings of cells that have been found: a packed word, a line of separate cells, or a grid.

use sudoku_check::{Board, Shape};

use super::grid::{self, Candidate};
use super::weight::Weight;
use super::{Seen, Sight, Sighting, likeness, refusals};
use crate::cells::{Doubt, Expected, Found, Token, Written, sheet};
use crate::words;

impl Sight<'_> {
    /// The board in a word of one character a cell.
    pub(super) fn word(self, line: u64, word: &str) -> Sighting {
        let is_plain = word.len() == 81
            && self.expected.cells.is_none_or(|cells| cells == 81)
            && self.expected.symbols.is_none()
            && word.contains('9');
        if let Some(board) = is_plain.then(|| word.parse::<Board>().ok()).flatten() {
            return Sighting::of_packed(line, Ok(board.into()), word, &[], 9);
        }
        let (givens, has_entries) = words::packed_cells(word);
        let (count, mut is_entry) = (givens.chars().count(), false);
        let cell = |symbol: char| match std::mem::replace(&mut is_entry, has_entries && symbol == '+') {
            true => symbol.to_digit(10).map(|digit| Token::Entry(digit as u8)),
            false => (!is_entry).then(|| Token::from_char(symbol)),
        };
        let cells: Vec<_> =
            if has_entries { word } else { &givens }.chars().filter_map(cell).take(4097).collect();
        let is_number =
            word.bytes().all(|byte| byte.is_ascii_digit()) && !word.starts_with('0') && word.contains('0');
        let found = self.of_line(&cells, true).map_err(|problem| {
            match is_number && count < self.expected.cells.unwrap_or(81) && !self.expected.is_quoted {
                true => problem.advise("if it was stored as a number, its leading zeros are lost"),
                false => problem,
            }
        });
        Sighting::of_packed(line, found, word, &cells, self.width_of(count))
    }

    /// The width of the rows that so many cells in a line would have.
    pub(super) fn width_of(self, count: usize) -> usize {
        let nearest =
            [9, 4, 6, 12, 16, 25].into_iter().min_by_key(|side: &usize| (side * side).abs_diff(count));
        nearest.filter(|side| (side * side).abs_diff(count) <= side / 2).or(self.habits.side).unwrap_or(9)
    }

    /// The board of a line's cells. A line that was cut short can have a smaller board's length.
    fn of_line(self, cells: &[Token], is_packed: bool) -> Found {
        let (count, found) = (cells.len(), self.expected.board(cells, is_packed));
        match (self.expected.cells, found) {
            (Some(usual), Ok(written)) if count < usual && written.board.is_valid() => {
                Ok(Written { doubt: Some(Doubt::Cut), ..written })
            }
            (Some(usual), _) if count < usual || (usual, count) == (81, 100) => {
                Err(self.expected.wrong_count(count))
            }
            (_, found) => found,
        }
    }

    /// A line of separate cells: one board, or a puzzle and its answer.
    pub(super) fn line_of_cells(self, line: u64, mut cells: &[Token], is_packed: bool) -> Vec<Sighting> {
        let is_size = |count: usize| count.isqrt().pow(2) == count && self.expected.has_side(count.isqrt());
        let is_pair = |count: usize| count.is_multiple_of(2) && is_size(count / 2) && count != 200;
        // A label at either end, or the empty field after a last separator, is no cell.
        while !is_size(cells.len())
            && !is_pair(cells.len())
            && let [Token::Word, rest @ ..] | [rest @ .., Token::Word | Token::Empty] = cells
            && (rest.len().saturating_sub(2)..=rest.len()).any(|count| is_size(count) || is_pair(count))
        {
            cells = rest;
        }
        let board = |cells| {
            Sighting::of_board(line, self.of_line(cells, is_packed), cells, self.width_of(cells.len()))
        };
        cells
            .chunks(if is_pair(cells.len()) { cells.len() / 2 } else { cells.len() }.max(1))
            .map(board)
            .collect()
    }

    /// What some rows are, or else how many lines they have.
    pub(super) fn candidate(self, candidate: Candidate) -> Result<Sighting, usize> {
        match candidate {
            Candidate::Square { line, cells, is_packed, boxes } => {
                self.square(line, &cells, is_packed, boxes)
            }
            Candidate::Ragged { line, rows } => {
                let (width, side) = (grid::median(rows.iter().map(Vec::len)), self.habits.side);
                if let Some((cells, fault)) =
                    sheet::samurai_cells(&Vec::from_iter(rows.iter().map(Vec::as_slice)))
                {
                    let found =
                        fault.map_or_else(|| self.expected.board(&cells, true), |why| Err(why.into()));
                    return Ok(Sighting::of_board(line, found, &cells, width));
                } else if let Some(refusal) = refusals::of_rows(&rows) {
                    return Ok(Sighting::new(line, Seen::Refused(refusal), Weight::Near));
                }
                let why = if !likeness::is_nearly_grid(&rows, width, side, self.expected) {
                    return Err(rows.len());
                } else if rows.len() == 1 && width > side.unwrap_or(25) {
                    Expected { cells: side.map(|side| side * side), ..self.expected }.wrong_count(width)
                } else {
                    shape_fault(rows.iter().map(|row| Some(row.len())), width).into()
                };
                let width = if rows.len() == 1 { self.width_of(width) } else { width };
                Ok(Sighting::of_board(line, Err(why), &rows.concat(), width))
            }
            Candidate::Lines(count) => Err(count),
        }
    }

    fn square(
        self,
        line: u64,
        cells: &[Token],
        is_packed: bool,
        boxes: Option<Shape>,
    ) -> Result<Sighting, usize> {
        let (side, expected) = (cells.len().isqrt(), self.expected);
        let is_board = side > 6
            || likeness::is_mostly_cells(cells.iter(), side, expected)
            || !expected.is_quoted && likeness::is_foreign(cells, None);
        if side == 9 && cells.iter().filter(|&&cell| grid::is_candidates(cell)).count() > 3 {
            let digit =
                |cell: &Token| cell.integer().filter(|digit| (1..=9).contains(digit)).unwrap_or(0) as u8;
            Ok(Sighting::new(line, Seen::Marks(cells.iter().map(digit).collect()), Weight::Near))
        } else if is_board && likeness::is_of_interest(cells.len(), expected) {
            let drawn = boxes.filter(|_| expected.shape.is_none());
            let found = expected.of_shape(drawn.or(expected.shape)).board(cells, is_packed);
            Ok(Sighting::of_board(line, found, cells, side))
        } else {
            Err(side)
        }
    }
}

/// What keeps rows of these lengths, most of them `width`, from being a board. `None` is a row that has no cells.
pub(super) fn shape_fault(lengths: impl ExactSizeIterator<Item = Option<usize>>, width: usize) -> String {
    let height = lengths.len();
    let rows = if height == 1 { "1 row".into() } else { format!("{height} rows") };
    match ((1..).zip(lengths).find(|&(_, length)| length != Some(width)), Shape::for_side(width)) {
        (Some((row, Some(length))), _) => format!("row {row} has {length} cells, expected {width}"),
        (Some((row, None)), _) => format!("row {row} is not a list of cells"),
        (_, Err(error)) if height == width => error.to_string(),
        (_, Ok(_)) if height != 9 => format!("{rows} of {width} cells, expected {width} rows"),
        _ => format!("{rows} of {width} cells: a board has as many rows as columns"),
    }
}
