//! Boards that are written one row a line.
//!
//! Rows queue up until some other text ends the run, and are then cut into pictures. A picture ends only at a gap
//! that is as strong as any inside it, so a grid that lacks a row cannot borrow one from the next.

mod boxes;
mod line;
mod picture;
mod row;

use sudoku_check::Shape;

pub(crate) use line::Line;
pub(crate) use picture::{median, shape_fault};
pub(crate) use row::Row;

use self::picture::{Picture, ruler_length};
use super::foreign::is_foreign;
use crate::cells::{self, Token};
use crate::findings::Findings;
use crate::refusals;

/// The most rows of a picture: a 25x25 board and two rulers.
const TALLEST: usize = 27;

/// How many rows wait before the first picture is cut from an endless run.
const WINDOW: usize = 100;

#[derive(Default)]
pub(crate) struct Grids {
    rows: Vec<Row>,
    /// The gap since the last row.
    gap: u8,
    /// The cells of the last board, which pencil marks may repeat.
    last: Vec<Token>,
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

    /// Notes a rule, of strength 1, or an empty line, of strength 2.
    pub fn gap(&mut self, strength: u8) {
        self.gap = (self.gap + strength).min(100);
    }

    pub fn push(&mut self, row: Row, findings: &mut Findings) {
        // Words alone are an empty row's label only under a ruler or another labelled row.
        let is_unlabelled = |last: &Row| !last.cells.contains(&Token::Word) && ruler_length(last).is_none();
        if row.is_only_words() && self.rows.last().is_some_and(is_unlabelled) {
            findings.skipped_lines += 1;
            return self.close(findings);
        }
        self.rows.push(Row { line: findings.line, gap: std::mem::take(&mut self.gap), ..row });
        if self.rows.len() == WINDOW {
            self.cut(false, findings);
        }
    }

    /// Reads all the queued rows.
    pub fn close(&mut self, findings: &mut Findings) {
        while !self.rows.is_empty() {
            self.cut(true, findings);
        }
    }

    /// Reads the first picture of the queue.
    fn cut(&mut self, is_closed: bool, findings: &mut Findings) {
        let line = findings.line;
        let mut rows = std::mem::take(&mut self.rows);
        let used = self.read_first(&rows, is_closed, findings);
        rows.drain(..used.max(1));
        (self.rows, findings.line) = (rows, line);
    }

    /// Reads the first picture of the rows, and returns how many it has.
    fn read_first(&mut self, rows: &[Row], is_closed: bool, findings: &mut Findings) -> usize {
        findings.line = rows[0].line;
        if let Some(cells) = boxes::cells(rows) {
            let rows: Vec<_> = rows[..cells.len().isqrt()].iter().collect();
            self.read_board(cells, &rows, findings);
            return rows.len();
        }
        let filled = || rows.iter().filter(|row| !row.is_empty());
        let is_wide = |row: &&Row| row.cells.len().abs_diff(16) <= 2;
        if is_wide(&&rows[0])
            && !rows[0].is_empty()
            && findings.options.input.is_none()
            && cells::are_small_boards(
                filled().take(16).take_while(is_wide).map(|row| &row.cells[..]),
                findings,
            )
        {
            let board = decoder(&rows[0])(&rows[0].cells, findings);
            findings.push(board);
            return 1;
        }
        // An empty row or a row of dashes is a row only on a board that writes its blanks that way.
        let uses = |mark: Token| filled().take(TALLEST).any(|row| row.cells.contains(&mark));
        let has_marks = filled()
            .take(TALLEST)
            .flat_map(|row| &row.cells)
            .any(|&cell| cell.is_blank() && cell != Token::Empty);
        let may_be_row = |row: &Row| match row.cells[0] {
            Token::Empty => !has_marks,
            mark => uses(mark),
        };
        // A spreadsheet pads a short title, such as `A` or `12`, to the width of the grid.
        let is_title = |row: &Row| {
            let side = row.cells.len().max(9);
            row.lone_cell()
                .is_some_and(|cell| has_marks || !cell.fits(side, findings.options.symbols.as_deref()))
        };
        let with_empty = view(rows, |row| !row.is_empty() || may_be_row(row));
        let without_empty = view(rows, |row| !row.is_empty());
        let without_titles = view(rows, |row| if row.is_empty() { may_be_row(row) } else { !is_title(row) });
        let views = [&with_empty, &without_empty, &without_titles];
        let fit = views.into_iter().find_map(|seen| Some((fitting(seen, is_closed)?, seen)));
        // A run of nothing but separators is an empty board only if that is all the file holds so far.
        if let Some(((end, picture, boards), seen)) = fit
            && (filled().next().is_some() || self.last.is_empty() && rows.len() == 9)
        {
            findings.skipped_lines +=
                rows[..seen[0].index].iter().filter(|row| !row.is_empty()).count() as u64;
            findings.line = picture.rows[0].line;
            boards.into_iter().for_each(|cells| self.read_board(cells, &picture.rows, findings));
            return seen[end - 1].index + 1;
        } else if rows[0].is_empty() {
            return 1;
        }
        let end = end_of_damaged(&with_empty, is_closed);
        let picture = picture_of(&with_empty[..end]);
        if self.is_nearly_board(&picture, findings) {
            findings.push(Err(picture.fault()));
        } else {
            findings.skipped_lines += end as u64;
        }
        with_empty[end - 1].index + 1
    }

    fn read_board(&mut self, cells: Vec<Token>, rows: &[&Row], findings: &mut Findings) {
        let side = cells.len().isqrt();
        if side == 9 && cells.iter().filter(|&&cell| row::is_candidates(cell)).count() > 3 {
            let keeps_given = |(given, cell): (&Token, &Token)| given.is_blank() || given == cell;
            if self.last.len() == 81 && self.last.iter().zip(&cells).all(keeps_given) {
                findings.warn("the pencil marks after the board are not checked");
            } else {
                findings.refuse(refusals::PENCILMARKS);
            }
        } else if is_of_interest(side, findings)
            && (side > 6
                || is_mostly_cells(&cells, side, findings)
                || !findings.is_quoted() && is_foreign(&cells, None))
        {
            let mut board = decoder(rows[0])(&cells, findings);
            if let (Ok(written), None, Some(drawn)) =
                (&mut board, findings.options.shape, boxes::shape(rows, rows[0].stacks))
                && let Ok(board) = written.board.clone().with_shape(drawn)
            {
                written.board = board;
            }
            findings.push(board);
            self.last = cells;
        } else {
            findings.skipped_lines += side as u64;
        }
    }

    /// Whether rows that make no board are a damaged one, rather than numbers that happen to stand there.
    fn is_nearly_board(&self, picture: &Picture<'_>, findings: &Findings) -> bool {
        let (height, width) = (picture.cells.len(), picture.width());
        let cells = picture.cells.concat();
        let is_filler = picture.rows.iter().all(|row| ruler_length(row).is_some())
            || cells.iter().all(|&cell| cell == cells[0])
            || height == 1 && picture.rows[0].lone_cell().is_some();
        let is_expected = width == 9
            || height == 9 && picture.cells.iter().any(|row| row.len() == 9)
            || width * width == self.last.len();
        let is_large_enough = match findings.is_quoted() {
            true => 2 * height > width && height > 2 && is_of_interest(width, findings),
            false => {
                is_expected || height > 2 && (Shape::for_side(width).is_ok() || height.abs_diff(width) <= 1)
            }
        };
        width > 3 && is_large_enough && !is_filler && is_mostly_cells(&cells, width, findings)
    }
}

fn decoder(row: &Row) -> fn(&[Token], &mut Findings) -> crate::record::Found {
    if row.is_packed { cells::from_characters } else { cells::from_fields }
}

/// Whether a picture of this width may be the board that a reply is searched for.
fn is_of_interest(width: usize, findings: &Findings) -> bool {
    !findings.is_quoted() || findings.options.shape.is_none_or(|shape| shape.side().abs_diff(width) <= 1)
}

fn is_mostly_cells(cells: &[Token], side: usize, findings: &Findings) -> bool {
    let fits = |cell: &&Token| cell.fits(side, findings.options.symbols.as_deref());
    // On a 9x9 board, one unknown symbol is the author's own blank mark.
    let own_blank =
        cells.iter().find(|cell| !fits(cell)).filter(|cell| side == 9 && matches!(cell, Token::Symbol(_)));
    4 * cells.iter().filter(|cell| fits(cell) || Some(*cell) == own_blank).count() >= 3 * cells.len()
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
fn fitting<'a>(seen: &[Seen<'a>], is_closed: bool) -> Option<(usize, Picture<'a>, Vec<Vec<Token>>)> {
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
            if let Some(boards) = picture.boards() {
                return Some((end, picture, boards));
            }
        }
    }
    None
}

/// How many of the first rows belong together, given that they are no well-formed picture.
fn end_of_damaged(seen: &[Seen<'_>], is_closed: bool) -> usize {
    let width = median(seen.iter().take(9).map(|seen| seen.row.cells.len()));
    let side = if (9..=11).contains(&width) { 9 } else { width.min(25) };
    // A title of digits, or a scrap, may stand before a whole grid.
    let precedes_grid = |&end: &usize| {
        let differs = |title: &Seen<'_>| {
            title.row.cells.len() != width || title.row.is_packed != seen[end].row.is_packed
        };
        fitting(&seen[end..], is_closed).is_some_and(|(length, ..)| {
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
