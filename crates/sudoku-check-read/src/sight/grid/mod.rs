//! Boards that are written one row a line. This module reports what it sees, and gives no verdict.
//!
//! Rows queue up until some other text ends the run, and are then cut into *pictures*: the rows of one board with
//! its rulers and labels. A *gap* is what stands between two rows: a rule, or an empty line, which is stronger. A
//! picture ends only at a gap that is as strong as any inside it, so a grid that lacks a row cannot borrow one from
//! the next.

mod boxes;
mod line;
mod picture;
mod row;
#[cfg(test)]
mod tests;

use sudoku_check::Shape;

pub(crate) use line::{Line, is_header};
pub(crate) use picture::median;
#[cfg(feature = "xlsx")]
pub(crate) use row::cell;
pub(crate) use row::{Row, is_candidates, is_float};

use self::picture::{Picture, ruler_length};
use crate::cells::{Expected, Token, sheet};
use crate::sight::likeness;

/// The most rows of a picture: a 25x25 board and two rulers.
const TALLEST: usize = 27;

/// How many rows wait before the first picture is cut from an endless run.
const WINDOW: usize = 100;

/// What some rows are, from their first line on.
#[derive(Clone, Debug)]
pub(crate) enum Candidate {
    /// A square of cells, and the shape of its boxes if a frame shows it.
    Square { line: u64, cells: Vec<Token>, is_packed: bool, boxes: Option<Shape> },
    /// Rows that make no square.
    Ragged { line: u64, rows: Vec<Vec<Token>> },
    /// So many titles, rulers or rows of one mark.
    Lines(usize),
}

#[derive(Clone, Default)]
pub(crate) struct Grids {
    rows: Vec<Row>,
    /// The gap since the last row.
    gap: u8,
    /// What has been cut from the queue, for the judge to take.
    pub candidates: Vec<Candidate>,
}

/// A queued row as one reading sees it: with its place in the queue and the gap before it.
#[derive(Clone, Copy)]
struct Seen<'a> {
    row: &'a Row,
    index: usize,
    gap: u8,
}

impl Grids {
    /// The width of the last row, if a run of rows is open.
    pub fn width(&self) -> Option<usize> {
        self.rows.last().map(|row| row.cells.len())
    }

    /// Notes a rule.
    pub fn rule(&mut self) {
        self.gap = self.gap.saturating_add(1);
    }

    /// Notes an empty line, which ends a picture that is complete.
    pub fn empty_line(&mut self, expected: Expected<'_>) {
        self.gap = self.gap.saturating_add(2).min(100);
        let (rows, width) = (&self.rows, self.width().unwrap_or(0));
        let strongest = || rows[1..].iter().map(|row| row.gap).max().unwrap_or(0);
        // If every row is set apart, a ruler and all but the last row look complete.
        let may_go_on = || strongest() > self.gap || strongest() > 1 && ruler_length(&rows[0]).is_some();
        let is_picture = || Picture::new(&rows.iter().collect::<Vec<_>>()).boards(expected).is_some();
        // A whole grid between empty lines also ends any damaged one before it.
        let follows_damage = || {
            rows.iter()
                .rposition(|row| row.gap > 0)
                .is_some_and(|at| rows[at].gap > 1 && is_plain_square(&rows[at..], expected))
        };
        if (width.min(9).saturating_sub(2).max(4)..=TALLEST).contains(&rows.len())
            && !may_go_on()
            && (is_plain_square(rows, expected) || is_picture())
            || follows_damage()
        {
            self.close(expected);
        }
    }

    pub fn push(&mut self, line: u64, row: Row, expected: Expected<'_>) {
        // Words alone are an empty row's label only under a ruler or another labelled row.
        let is_unlabelled = |last: &Row| !last.cells.contains(&Token::Word) && ruler_length(last).is_none();
        if row.is_only_words() && self.rows.last().is_some_and(is_unlabelled) {
            self.candidates.push(Candidate::Lines(1));
            return self.close(expected);
        }
        self.rows.push(Row { line, gap: std::mem::take(&mut self.gap), ..row });
        if self.rows.len() == WINDOW {
            self.cut(false, expected);
        }
    }

    /// Cuts all the queued rows.
    pub fn close(&mut self, expected: Expected<'_>) {
        while !self.rows.is_empty() {
            self.cut(true, expected);
        }
    }

    /// Cuts the first picture off the queue.
    fn cut(&mut self, is_closed: bool, expected: Expected<'_>) {
        let used = first_picture(&self.rows, is_closed, expected, &mut self.candidates);
        self.rows.drain(..used.max(1));
    }
}

fn square(cells: Vec<Token>, rows: &[&Row]) -> Candidate {
    Candidate::Square {
        line: rows[0].line,
        cells,
        is_packed: rows[0].is_packed,
        boxes: boxes::shape(rows, rows[0].stacks),
    }
}

/// Whether the rows are a small board's cells and nothing else, so that no other reading need be tried.
fn is_plain_square(rows: &[Row], expected: Expected<'_>) -> bool {
    let is_plain = |cell: &Token| matches!(cell, Token::Symbol('.' | '0'..='9'));
    rows.len() <= 9
        && expected.has_side(rows.len())
        && rows.iter().all(|row| row.cells.len() == rows.len() && row.cells.iter().all(is_plain))
        && rows.iter().all(|row| row.is_framed() == rows[0].is_framed())
}

/// Adds the candidates in the first picture of the rows, and returns how many rows it has.
fn first_picture(
    rows: &[Row],
    is_closed: bool,
    expected: Expected<'_>,
    candidates: &mut Vec<Candidate>,
) -> usize {
    let plain = || rows.iter().map(|row| &row.cells[..]).collect::<Vec<_>>().concat();
    if let Some(cells) = is_plain_square(rows, expected).then(plain).or_else(|| boxes::cells(rows)) {
        let rows: Vec<_> = rows[..cells.len().isqrt()].iter().collect();
        candidates.push(square(cells, &rows));
        return rows.len();
    }
    let filled = || rows.iter().filter(|row| !row.is_empty());
    let first = || filled().take(sheet::SAMURAI_SIDE).map(|row| &row.cells[..]);
    if rows[0].cells.len() > 16 && sheet::samurai_cells(&Vec::from_iter(first())).is_some() {
        candidates.push(Candidate::Ragged { line: rows[0].line, rows: first().map(Vec::from).collect() });
        let last = (1..).zip(rows).filter(|(_, row)| !row.is_empty()).nth(sheet::SAMURAI_SIDE - 1);
        return last.map_or(rows.len(), |(count, _)| count);
    }
    let is_wide = |row: &&Row| row.cells.len().abs_diff(16) <= 2;
    let wide = filled().take(16).take_while(is_wide).map(|row| &row.cells[..]);
    if is_wide(&&rows[0]) && !rows[0].is_empty() && likeness::are_small_boards(wide, expected) {
        candidates.push(square(rows[0].cells.clone(), &[&rows[0]]));
        return 1;
    }
    // An empty row or a row of dashes is a row only on a board that writes its blanks that way.
    let first_cells = || filled().take(TALLEST).flat_map(|row| &row.cells);
    let has_marks = first_cells().any(|&cell| cell.is_blank() && cell != Token::Empty);
    let may_be_row = |row: &Row| match row.cells.first() {
        None | Some(Token::Empty) => !has_marks,
        Some(mark) => first_cells().any(|cell| cell == mark),
    };
    // A spreadsheet pads a short title, such as `A` or `12`, to the width of the grid.
    let is_title = |row: &Row| {
        row.lone_cell().is_some_and(|cell| has_marks || !cell.fits(row.cells.len().max(9), expected.symbols))
    };
    let with_empty = view(rows, |row| !row.is_empty() || may_be_row(row));
    let without_empty = view(rows, |row| !row.is_empty());
    let without_titles = view(rows, |row| if row.is_empty() { may_be_row(row) } else { !is_title(row) });
    let views = [&with_empty, &without_empty, &without_titles];
    let fit = views.into_iter().find_map(|seen| Some((fitting(seen, is_closed, expected)?, seen)));
    // A run of nothing but separators is an empty board only if that is all the file holds so far.
    if let Some(((end, picture, boards), seen)) = fit
        && (filled().next().is_some() || rows.len() == 9 && rows[0].line < 9)
    {
        candidates.push(Candidate::Lines(rows[..seen[0].index].iter().filter(|row| !row.is_empty()).count()));
        candidates.extend(boards.into_iter().map(|cells| square(cells, &picture.rows)));
        return seen[end - 1].index + 1;
    } else if rows[0].is_empty() {
        return 1;
    }
    let end = end_of_damaged(&with_empty, is_closed, expected);
    let picture = picture_of(&with_empty[..end]);
    let mut cells = picture.cells.iter().copied().flatten();
    let is_filler = picture.rows.iter().all(|row| ruler_length(row).is_some())
        || cells.next().is_none_or(|first| cells.all(|cell| cell == first))
        || picture.rows.len() == 1 && picture.rows[0].lone_cell().is_some();
    candidates.push(match is_filler {
        true => Candidate::Lines(end),
        false => Candidate::Ragged {
            line: rows[0].line,
            rows: picture.cells.iter().map(|row| row.to_vec()).collect(),
        },
    });
    with_empty[end - 1].index + 1
}

/// The rows, with those that are none counted as rules.
fn view(rows: &[Row], is_row: impl Fn(&Row) -> bool) -> Vec<Seen<'_>> {
    let mut gap = 0_u8;
    let see = |(index, row): (usize, _)| {
        let row: &Row = row;
        gap = gap.saturating_add(row.gap);
        if !is_row(row) {
            gap = gap.saturating_add(1);
            return None;
        }
        Some(Seen { row, index, gap: std::mem::take(&mut gap) })
    };
    rows.iter().enumerate().filter_map(see).collect()
}

fn picture_of<'a>(seen: &[Seen<'a>]) -> Picture<'a> {
    Picture::new(&seen.iter().map(|seen| seen.row).collect::<Vec<_>>())
}

/// The strength of the gap after `end` rows.
fn gap_after(seen: &[Seen<'_>], end: usize) -> u8 {
    seen.get(end).map_or(u8::MAX, |next| next.gap)
}

/// The number of rows before the first gap.
fn run_length(seen: &[Seen<'_>]) -> usize {
    (1..=seen.len()).find(|&end| gap_after(seen, end) > 0).unwrap_or(0)
}

/// Whether the first run is grids of this height with nothing between them.
fn is_stacked(seen: &[Seen<'_>], height: usize, is_closed: bool) -> bool {
    let run = run_length(seen);
    run > height && (run.is_multiple_of(height) || !is_closed && run == seen.len())
}

/// The first rows that are a well-formed picture: their number, the picture and its boards.
fn fitting<'a>(
    seen: &[Seen<'a>],
    is_closed: bool,
    expected: Expected<'_>,
) -> Option<(usize, Picture<'a>, Vec<Vec<Token>>)> {
    let width = seen.get(1)?.row.cells.len();
    let mut strongest = 0;
    for end in 2..=seen.len().min(TALLEST).min(width + 2) {
        strongest = strongest.max(seen[end - 1].gap);
        let ends_unmarked = |next: &Seen<'_>| {
            next.row.cells.len().abs_diff(width) > 1
                || strongest == 0 && (next.row.is_empty() || is_stacked(seen, end, is_closed))
        };
        // Empty lines may set the bands apart, and a rule the boards.
        let inner = || seen[1..end].iter().filter(|inner| inner.gap > 0);
        let is_other_gap =
            gap_after(seen, end) > 0 && inner().count() > 1 && inner().all(|inner| inner.gap == strongest);
        if end >= 4
            && (gap_after(seen, end) >= strongest.max(1)
                || is_other_gap
                || seen.get(end).is_some_and(ends_unmarked))
        {
            let picture = picture_of(&seen[..end]);
            if let Some(boards) = picture.boards(expected) {
                return Some((end, picture, boards));
            }
        }
    }
    None
}

/// How many of the first rows belong together, given that they are no well-formed picture.
fn end_of_damaged(seen: &[Seen<'_>], is_closed: bool, expected: Expected<'_>) -> usize {
    let width = median(seen.iter().take(9).map(|seen| seen.row.cells.len()));
    let side = if (9..=11).contains(&width) { 9 } else { width.min(25) };
    // A title of digits, or a scrap, may stand before a whole grid.
    let precedes_grid = |&end: &usize| {
        let differs = |title: &Seen<'_>| {
            title.row.cells.len() != width || title.row.is_packed != seen[end].row.is_packed
        };
        fitting(&seen[end..], is_closed, expected).is_some_and(|(length, ..)| {
            seen[..end].iter().all(differs)
                || seen[end + 1..end + length].iter().all(|inner| inner.gap < seen[end].gap)
        })
    };
    let ends = 1..=seen.len().min(side + 2);
    let gaps = ends.clone().filter(|&end| gap_after(seen, end) > 0);
    if let Some(end) = ends.filter(|&end| end <= 2 || gap_after(seen, end) > 0).find(precedes_grid) {
        end
    } else if is_stacked(seen, side, is_closed) {
        side
    } else {
        let end = gaps.min_by_key(|&end| (u8::MAX - gap_after(seen, end), end.abs_diff(side)));
        end.unwrap_or_else(|| run_length(seen))
    }
}
