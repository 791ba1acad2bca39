//! What a value is: a board, a list of boards, or a text with boards in it. Objects go on to `rows`.

use sudoku_check::{Board, Shape};

use super::cells::{ENTRIES, shape_fault};
use super::{Judge, refusals};
use crate::cells::{self, Expected, Found, Token, is_null};
use crate::columns::{self, Naming};
use crate::error::Topic;
use crate::grammar::json;
use crate::grid::{self, Line};
use crate::likeness;
use crate::names::Meaning;
use crate::problem::{Problem, excerpt};
use crate::record::Record;
use crate::reply::Search;
use crate::text;
use crate::value::{Member, Node, Value};
use crate::variants;

/// A list such as `[id, puzzle, solution, level]` has no more items than this.
const LONGEST_TUPLE: usize = 14;

/// The cell that a value could be.
pub(super) fn cell(node: &Node<'_>) -> Option<Token> {
    let token = match &node.value {
        Value::Null => Token::Empty,
        &Value::Number(number) => return Some(Token::from_float(number)),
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
pub(super) fn row_of_cells(node: &Node<'_>) -> Option<Vec<Token>> {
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

/// Whether these would be a board's cells, if the few lists among them were cells or lost their brackets.
fn has_list_for_cell(items: &[Node<'_>]) -> bool {
    let flattened = || items.iter().map(|item| item.items().len().max(1)).sum();
    4 * items.iter().filter_map(cell).count() > 3 * items.len()
        && [items.len(), flattened()].into_iter().any(|count| Shape::for_cell_count(count).is_ok())
        && !items.iter().any(super::may_hold_board)
}

/// What to say of a text that should be a board and is plainly none.
pub(super) fn missing(what: &str, value: &str) -> Problem {
    match value.trim() {
        value if value.is_empty() || is_null(value) => format!("the {what} is empty").into(),
        value if refusals::exponent(value).is_some() => {
            refusals::rounded().map_cause(|cause| format!("{}: {cause}", excerpt(value)))
        }
        value => format!("the {what} is {}, which is no board", excerpt(value)).into(),
    }
}

/// The same for any value.
pub(super) fn missing_value(what: &str, node: &Node<'_>) -> Problem {
    match (&node.value, node.fault()) {
        (_, Some((_, why))) => why.into(),
        (Value::Text(text), _) => missing(what, text),
        (Value::Number(number), _) => missing(what, &number.to_string()),
        _ if node.children().next().is_none() => missing(what, ""),
        _ => format!("the {what} is a list or object that holds no board").into(),
    }
}

impl Judge<'_> {
    /// Judges a value that is tidy. A list that `may_be_tuple` is no field, so it may be a row of its own.
    pub(super) fn value(&mut self, node: &Node<'_>, place: &str, may_be_tuple: bool) {
        let before = self.found.len();
        self.depth += 1;
        match &node.value {
            // A row's fields are judged more than once, so rows within rows would take exponential time.
            _ if self.depth > 4 && node.is_deeper_than(8) => {
                node.children().for_each(|child| self.value(child, place, true));
                if node.members().len() > 1 && self.found.len() > before {
                    self.warn(Topic::Unpaired, node.line, || {
                        "this object is nested so deeply that its boards are checked with no answer or rules"
                    });
                }
            }
            Value::Text(text) => self.text(node.line, text),
            Value::Object(members) => match variants::in_object(node) {
                Some(outcome) => self.variant(node.line, outcome),
                None => self.row(node.line, members, place, Naming::Keys),
            },
            _ => match self.board_of(node) {
                Some(board) => self.found.push(Record::new(node.line, board)),
                None if may_be_tuple && self.tuple(node, place) => {}
                None => self.list(node.items(), place, may_be_tuple),
            },
        }
        self.depth -= 1;
        // Broken syntax may have swallowed a board.
        let is_among_boards = self.found.len() > before || self.profile.side.is_some();
        let is_reported =
            |line| self.found.last().is_some_and(|last| last.line == line && last.board.is_err());
        if self.quote.is_none()
            && is_among_boards
            && self.found[before..].iter().all(Record::is_sound)
            && let Some((line, why)) = node.fault().filter(|&(line, _)| !is_reported(line))
        {
            self.malformed(line, why);
        }
    }

    /// The board that a list is, or nearly is: of cells, or of rows.
    pub fn board_of(&mut self, node: &Node<'_>) -> Option<Found> {
        let (items, expected) = (node.items(), self.expected);
        let is_ellipsis = |item: &Node<'_>| item.text() == Some("...");
        if let Value::Board(board) = &node.value {
            return Some((**board).clone());
        } else if items.len() > 4
            && items[1..items.len() - 1].iter().any(is_ellipsis)
            && items.iter().filter(|item| item.is_nested() || cell(item).is_some()).count() > 3
        {
            self.refuse(node.line, refusals::shortened());
            return None;
        }
        let (cells, is_packed) = match row_of_cells(node) {
            Some(cells) => (likeness::is_nearly_flat(&cells, expected).then_some(Ok(cells))?, false),
            None if has_list_for_cell(items) => {
                return Some(Err("a list or object stands in place of a cell".into()));
            }
            None => self.matrix(items)?,
        };
        let is_nan = |item: &Node<'_>| matches!(item.value, Value::Number(number) if number.is_nan());
        Some(match (node.fault(), cells) {
            (Some((_, why)), _) if !expected.is_quoted || why != json::UNCLOSED => Err(why.into()),
            (_, Err(why)) => Err(why.into()),
            (_, Ok(cells)) if items.iter().any(|item| is_nan(item) || item.items().iter().any(is_nan)) => {
                cells::check_nan(&cells, expected.tokens.unwrap_or_default())
                    .and_then(|()| expected.board(&cells, false))
            }
            (_, Ok(cells)) => expected.board(&cells, is_packed),
        })
    }

    /// The cells of the board whose rows are these lists or texts, and whether they were packed.
    fn matrix(&self, items: &[Node<'_>]) -> Option<(Result<Vec<Token>, String>, bool)> {
        let (expected, mut is_packed) = (self.expected, false);
        let items = items
            .split_last()
            .filter(|(last, _)| matches!(last.value, Value::Fault(_)))
            .map_or(items, |(_, rows)| rows);
        let row = |item: &Node<'_>| match (&item.value, row_of_cells(item)) {
            (Value::List(cells), _) if cells.is_empty() => Some(Vec::new()),
            (Value::Text(text), _) if text.len() < 100 => {
                match Line::parse(text.trim_end_matches('\n'), Some(items.len()), expected) {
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
        let (height, width) = (items.len(), grid::median(rows.iter().flatten().map(Vec::len)));
        let side = if width == height { width.max(9) } else { width };
        // Rows that lost their brackets must not cost the whole boards beside them.
        let is_nested_board =
            |item: &Node<'_>| item.items().len() == width && item.items().iter().all(super::tidy::is_row);
        let is_board = likeness::is_nearly_square(height, width, expected)
            && !items.iter().any(is_nested_board)
            && 4 * rows.iter().flatten().count() >= 3 * height
            && likeness::is_mostly_cells(rows.iter().flatten().flatten(), side, expected)
            && !(width.abs_diff(16) <= 2
                && likeness::are_small_boards(rows.iter().flatten().map(Vec::as_slice), expected));
        let lengths = rows.iter().map(|row| row.as_ref().map(Vec::len));
        is_board.then(|| {
            match height == width
                && expected.has_side(width)
                && lengths.clone().all(|length| length == Some(width))
            {
                true => {
                    (Ok(rows.iter().flatten().map(Vec::as_slice).collect::<Vec<_>>().concat()), is_packed)
                }
                false => (Err(shape_fault(lengths, width)), is_packed),
            }
        })
    }

    /// Judges a list such as `[id, puzzle, solution]` as a row, if it or its neighbours pair two boards.
    fn tuple(&mut self, node: &Node<'_>, place: &str) -> bool {
        let items = node.items();
        if !(2..=LONGEST_TUPLE).contains(&items.len())
            || items.iter().any(|item| matches!(item.value, Value::Object(_)) || item.is_deeper_than(3))
        {
            return false;
        }
        let fields: Vec<_> =
            items.iter().enumerate().map(|(at, item)| (columns::unnamed(at).into(), item)).collect();
        self.fields(node.line, &fields, &format!("{place}[{}]", items.len()), Naming::Items)
    }

    /// Judges each item. Where most are boards, or the list's name promises boards, each other is a damaged one.
    pub(super) fn list(&mut self, items: &[Node<'_>], place: &str, may_be_tuple: bool) {
        let (item_place, before) = (format!("{place}[]"), self.found.len());
        // Among boards, a run of cells is one that lost its brackets.
        let is_loose = |item: &Node<'_>| item.text().is_some() && cell(item).is_some();
        let mut boardless = Vec::new();
        let (mut holders, mut nulls, mut count) = (0, 0, 0);
        for run in items.chunk_by(|one, next| is_loose(one) && is_loose(next)) {
            let start = self.found.len();
            match run.len() > 27 {
                true => self.found.extend(self.loose_board(run, place)),
                false => self.item(&run[0], &item_place),
            }
            holders += usize::from(
                self.found.len() > start && !matches!(run[0].value, Value::Object(_) | Value::Fault(_)),
            );
            nulls += usize::from(run[0].value == Value::Null);
            count += 1;
            boardless.extend((self.found.len() == start).then_some((start, run)));
        }
        let is_tuple = nulls == 0 && (holders < 2 || holders == 2 && may_be_tuple && place.ends_with("[]"));
        let is_of_boards = Meaning::of(place).promises_board || 2 * holders > count - nulls && !is_tuple;
        let mut found = self.found.split_off(before).into_iter();
        let mut taken = before;
        for (start, run) in boardless.into_iter().filter(|_| holders > 0 && !self.expected.is_quoted) {
            self.found.extend(found.by_ref().take(start - std::mem::replace(&mut taken, start)));
            self.found.extend(self.missing_item(&run[0], is_of_boards || run.len() > 3));
        }
        self.found.extend(found);
    }

    /// The board that a run of cells in a list is.
    fn loose_board(&self, run: &[Node<'_>], place: &str) -> Option<Record> {
        self.expected.shape_of(run.len()).ok()?;
        let cells: Vec<_> = run.iter().filter_map(cell).collect();
        // Larger numbers are ratings if they have a key, and the indices of cells if they all differ.
        let has_repeat = || (1..cells.len()).any(|at| cells[..at].contains(&cells[at]));
        let is_board = likeness::is_mostly_cells(cells.iter(), run.len().isqrt(), self.expected)
            || place.is_empty() && has_repeat();
        is_board.then(|| Record::new(run[0].line, self.expected.board(&cells, false)))
    }

    /// Judges an item of a list, in the place of that list's items.
    pub fn item(&mut self, item: &Node<'_>, place: &str) {
        let before = self.found.len();
        self.value(item, place, true);
        if let (Some(text), true) = (item.text(), self.found.len() == before) {
            self.title(item.line, text);
        } else if item.value == Value::Null
            && let Some(roles) = self.profile.table(place).and_then(|table| table.roles.as_ref())
        {
            self.malformed(item.line, super::fields::lacks(&roles.puzzle));
        }
    }

    /// The malformed record for an item of a list of boards that holds none.
    pub fn missing_item(&self, item: &Node<'_>, should_be_board: bool) -> Option<Record> {
        let is_scrap = match item.text() {
            Some(text) => likeness::is_scrap(text, 15, self.expected),
            None => [item]
                .into_iter()
                .chain(item.items())
                .any(|list| list.items().len() > 7 && row_of_cells(list).is_some()),
        };
        let why = match item.value {
            Value::List(_) if is_scrap => "the list lacks the shape or the digits of a board".into(),
            Value::Object(_) => return None,
            Value::List(_) if item.items().iter().any(Node::is_nested) => return None,
            _ => (is_scrap || should_be_board).then(|| missing_value("board", item))?,
        };
        Some(Record::malformed(item.line, why))
    }

    /// Judges a text, which is one packed board or is in any notation.
    fn text(&mut self, line: u64, value: &str) {
        let word = value.trim();
        if word.len() < 8 {
        } else if let Some(outcome) = self.variant_in(word) {
            self.variant(line, outcome);
        } else if likeness::is_nearly_board(word, self.expected) {
            let board = self.word(line, word);
            self.found.push(Record::new(line, board));
        } else if refusals::is_rounded_board(word) {
            self.refuse(line, refusals::rounded());
        } else if let Some(cells) = text::with_space_blanks(value)
            .filter(|cells| cells.len() == 81)
            .or_else(|| self.saved_game(line, word))
        {
            self.found.push(Record::new(line, self.expected.board(&cells, true)));
        } else if word.len() >= 34
            || likeness::may_hold_board(word.as_bytes())
            || word.len() >= 16 && word.contains(['\n', '/'])
        {
            let records = self.quoted(line, value);
            self.found.extend(records.into_iter().map(|record| Record { line, ..record }));
        }
    }

    /// The givens of a game that OpenSudoku saved, which is `version: N` and then `value|notes|editable|` for each cell.
    fn saved_game(&mut self, line: u64, text: &str) -> Option<Vec<Token>> {
        let (_, cells) = text.strip_prefix("version: ")?.split_once(char::is_whitespace)?;
        let fields: Vec<_> = cells.split('|').collect();
        if fields.chunks_exact(3).any(|cell| cell[2] != "0" && cell[0].trim() != "0") {
            self.warn(Topic::Entries, line, || ENTRIES);
        }
        let given = |cell: &[&str]| if cell[2] == "0" { Token::parse(cell[0]) } else { Token::Symbol('0') };
        Some(fields.chunks_exact(3).map(given).collect())
    }

    /// The answers to a puzzle in a value: one, or one for each item of a list.
    pub(super) fn answers(&mut self, node: &Node<'_>, puzzle: &Found) -> Vec<Found> {
        // A table's field holds a list as its text.
        let parsed = node
            .text()
            .filter(|text| text.starts_with("['") || text.starts_with("[\""))
            .and_then(json::parse);
        let list = parsed.as_ref().unwrap_or(node);
        let is_several = !list.items().is_empty()
            && !super::fields::is_flag(list)
            && !list.items().iter().any(super::tidy::is_row)
            && cell(&list.items()[0]).is_none_or(|_| row_of_cells(list).is_none() || list.items().len() < 9);
        match is_several && self.board_of(list).is_none() {
            true => list.items().iter().flat_map(|item| self.answers(item, puzzle)).collect(),
            false => vec![self.answer(node, puzzle)],
        }
    }

    /// The answer to a puzzle in a value, which may be a model's whole reply.
    pub(super) fn answer(&mut self, node: &Node<'_>, puzzle: &Found) -> Found {
        let puzzle = puzzle.as_ref().ok().map(|written| &written.board);
        let tokens = self.profile.options.answer_tokens.or(self.expected.tokens);
        let expected = Expected {
            tokens,
            ..puzzle.map_or(self.expected, |puzzle| self.expected.of_shape(Some(puzzle.shape())))
        };
        // In an object, what a model gave outranks a stored solution.
        let rank = |(key, child): &&Member<'_>| {
            let (meaning, holds_board) = (Meaning::of(key), super::may_hold_board(child));
            let is_attempt =
                ["text", "content"].contains(&&**key) || meaning.promises_board && meaning.is_attempt;
            (is_attempt, holds_board, meaning.promises_board || key == "message")
        };
        let inner =
            node.members().iter().max_by_key(rank).filter(|member| rank(member) != (false, false, false));
        let node = inner.map_or(node, |(_, child)| child);
        let found = self.expecting(expected, |judge| match (node.text().map(str::trim), puzzle) {
            (Some(text), Some(puzzle))
                if !likeness::is_nearly_board(text, expected) && !refusals::is_rounded_board(text) =>
            {
                judge.reply(node.line, text, puzzle.shape(), Some(puzzle))
            }
            _ => judge.collect(|judge| judge.value(node, "", false)).pop().map(|record| record.board),
        });
        found.unwrap_or_else(|| Err(missing_value("value", node))).map_err(Problem::of_answer)
    }

    /// The answer in a model's reply.
    pub fn reply(&mut self, line: u64, reply: &str, shape: Shape, puzzle: Option<&Board>) -> Option<Found> {
        self.expecting(self.expected.of_shape(Some(shape)), |judge| {
            let boards = |Record { line, board, answer, .. }| {
                [Some(board), answer].into_iter().flatten().map(move |board| (line, board))
            };
            // A variant's notation gives its own shape.
            let fits = |(_, found): &(u64, Found)| {
                found.as_ref().map_or(true, |written| written.board.shape() == shape)
            };
            let mut read =
                |text: &str| judge.quoted(line, text).into_iter().flat_map(boards).filter(fits).collect();
            Search { shape, puzzle, read: &mut read }.answer(reply)
        })
    }
}
