//! The board that a list is, or nearly is: of cells, or of rows.

use sudoku_check::{Board, Shape};

use super::cells::shape_fault;
use super::grid::{self, Line, Row};
use super::tidy::is_row;
use super::weight::Weight;
use super::{Seen, Sight, Sighting, evidence, likeness, refusals};
use crate::cells::{self, Found, Token, is_null, sheet};
use crate::syntax::json;
use crate::syntax::value::{Node, Value};

/// The cell that a value could be.
pub(crate) fn cell(node: &Node<'_>) -> Option<Token> {
    let token = match &node.value {
        Value::Null => Token::Empty,
        &Value::Number(number) => return Some(Token::from_float(number)),
        &Value::Entry(digit) => Token::Entry(digit),
        // Any longer text, such as `1234` or `1___`, is a row.
        Value::Text(text) if text.chars().nth(3).is_none() && text != "..." => Token::parse(text),
        Value::Text(text)
            if is_null(text)
                || text.len() < 32 && (grid::is_float(text) || text.starts_with(['“', '”', '‘', '’'])) =>
        {
            Token::parse(text)
        }
        _ => Token::Word,
    };
    (token != Token::Word).then_some(token)
}

/// The items of a list as cells, if most are cells and none could be more.
pub(crate) fn row_of_cells(node: &Node<'_>) -> Option<Vec<Token>> {
    let items = node.items();
    let is_more = |item: &Node<'_>| {
        item.is_nested()
            || matches!(item.value, Value::Board(_))
            || item.text().is_some_and(|text| text.len() >= 16)
    };
    let mut cells = Vec::with_capacity(items.len());
    for item in items {
        cells.push(cell(item).or_else(|| (!is_more(item)).then_some(Token::Word))?);
    }
    (2 * cells.iter().filter(|&&cell| cell == Token::Word).count() < cells.len()).then_some(cells)
}

/// The rows of cells in a text or a list, on a grid with digits up to `highest`. Cells in one run are one row.
pub(crate) fn rows_of(node: &Node<'_>, highest: usize) -> Option<Vec<Vec<Token>>> {
    if let Some(text) = node.text() {
        let lines = text.lines().filter(|line| !sheet::is_frame(line));
        return Some(lines.map(|line| crate::words::cells_in(line, highest)).collect());
    }
    let cells = |list: &Node<'_>| list.items().iter().map(cell).collect::<Option<Vec<_>>>();
    let row = |item: &Node<'_>| {
        item.text().map(|text| crate::words::cells_in(text, highest)).or_else(|| cells(item))
    };
    let is_list = !node.items().is_empty() && node.fault().is_none();
    cells(node).map(|all| vec![all]).or_else(|| node.items().iter().map(row).collect()).filter(|_| is_list)
}

/// The board that a text or a list is, on the grid of another.
pub(crate) fn on_grid_of(model: &Board, node: &Node<'_>) -> Option<Found> {
    let rows = rows_of(node, model.grid().highest().get().into())?;
    Some(sheet::spread(model, &rows).map_err(Into::into).and_then(|cells| sheet::filled(model, &cells)))
}

/// Whether these would be a board's cells, if the few lists among them were cells or lost their brackets.
fn has_list_for_cell(items: &[Node<'_>]) -> bool {
    let flattened = || items.iter().map(|item| item.items().len().max(1)).sum();
    4 * items.iter().filter_map(cell).count() > 3 * items.len()
        && [items.len(), flattened()].into_iter().any(|count| Shape::for_cell_count(count).is_ok())
        && !items.iter().any(super::may_hold_board)
}

impl Sight<'_> {
    /// What a list is as a whole, unless it is only its items.
    pub fn list(self, node: &Node<'_>) -> Option<Sighting> {
        let (line, items, expected) = (node.line, node.items(), self.expected);
        let is_ellipsis = |item: &Node<'_>| item.text() == Some("...");
        if let Value::Board(board) = &node.value {
            return Some(Sighting::of_board(line, (**board).clone(), &[], 9));
        } else if items.len() > 4
            && items[1..items.len() - 1].iter().any(is_ellipsis)
            && items.iter().filter(|item| item.is_nested() || cell(item).is_some()).count() > 3
        {
            return Some(Sighting::new(line, Seen::Refused(refusals::shortened()), Weight::Near));
        } else if let Some(sighting) = evidence::in_objects(node) {
            return Some(sighting);
        }
        let (cells, fault, is_packed) = match row_of_cells(node) {
            Some(cells) => (likeness::is_nearly_flat(&cells, expected).then_some(cells)?, None, false),
            None if has_list_for_cell(items) => {
                let why = "a list or object stands in place of a cell".into();
                (items.iter().map(|item| cell(item).unwrap_or(Token::Word)).collect(), Some(why), false)
            }
            None => self.matrix(items)?,
        };
        let is_nan = |item: &Node<'_>| matches!(item.value, Value::Number(number) if number.is_nan());
        let found = match (node.fault(), fault) {
            (Some((_, why)), _) if !expected.is_quoted || why != json::UNCLOSED => Err(why.into()),
            (_, Some(why)) => Err(why.into()),
            _ if items.iter().any(|item| is_nan(item) || item.items().iter().any(is_nan)) => {
                cells::check_nan(&cells, expected.tokens.unwrap_or_default())
                    .and_then(|()| expected.board(&cells, false))
            }
            _ => expected.board(&cells, is_packed),
        };
        let width = items.get(1).map_or(0, |row| row.items().len());
        Some(Sighting::of_board(
            line,
            found,
            &cells,
            if width > 3 { width } else { self.width_of(cells.len()) },
        ))
    }

    /// What a run of cells among the other items of a list is: a board that has lost its brackets, or a piece of one.
    pub(super) fn run(self, run: &[Node<'_>]) -> Sighting {
        let cells: Vec<_> = run.iter().take(1000).filter_map(cell).collect();
        let found = match self.expected.shape_of(run.len()) {
            Ok(_) if run.len() > 27 => self.expected.board(&cells, false),
            _ => Err("the list lacks the shape or the digits of a board".into()),
        };
        Sighting::of_board(run[0].line, found, &cells, self.width_of(cells.len()))
    }

    /// The cells of the board whose rows are these lists or texts, what is wrong with its shape, and whether they were packed.
    fn matrix(self, items: &[Node<'_>]) -> Option<(Vec<Token>, Option<String>, bool)> {
        let (expected, mut is_packed) = (self.expected, false);
        let items = items
            .split_last()
            .filter(|(last, _)| matches!(last.value, Value::Fault(_)))
            .map_or(items, |(_, rows)| rows);
        let row = |item: &Node<'_>| match (&item.value, row_of_cells(item)) {
            (Value::List(cells), _) if cells.is_empty() => Some(Vec::new()),
            (Value::Text(text), _) if text.len() < 100 => {
                let parse = || Line::parse(text.trim_end_matches('\n'), Some(items.len()), expected);
                match Row::with_gaps(text).map_or_else(parse, Line::Cells) {
                    Line::Cells(row) => {
                        is_packed |= row.is_packed;
                        Some(row.cells)
                    }
                    _ => None,
                }
            }
            (_, cells) => cells,
        };
        let rows: Vec<_> =
            items.iter().take(64).map(row).map(|row| row.filter(|row| row.len() <= 27)).collect();
        let whole = Vec::from_iter(rows.iter().flatten().map(Vec::as_slice));
        if let Some((cells, fault)) = sheet::samurai_cells(&whole).filter(|_| whole.len() == items.len()) {
            return Some((cells, fault, true));
        }
        let (height, width) = (items.len(), grid::median(rows.iter().flatten().map(Vec::len)));
        let side = if width == height { width.max(9) } else { width };
        // Rows that lost their brackets must not cost the whole boards beside them.
        let is_nested_board =
            |item: &Node<'_>| item.items().len() == width && item.items().iter().all(is_row);
        let is_board = likeness::is_nearly_square(height, width, expected)
            && !items.iter().any(is_nested_board)
            && 4 * rows.iter().flatten().count() >= 3 * height
            && likeness::is_mostly_cells(rows.iter().flatten().flatten(), side, expected)
            && !(width.abs_diff(16) <= 2
                && likeness::are_small_boards(rows.iter().flatten().map(Vec::as_slice), expected));
        let lengths = rows.iter().map(|row| row.as_ref().map(Vec::len));
        let is_square = height == width
            && expected.has_side(width)
            && lengths.clone().all(|length| length == Some(width));
        is_board.then(|| (whole.concat(), (!is_square).then(|| shape_fault(lengths, width)), is_packed))
    }
}
