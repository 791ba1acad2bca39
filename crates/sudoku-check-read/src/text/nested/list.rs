//! What a list is: a row, a board of rows or of cells, or a list of boards.

use sudoku_check::{Board, Shape};

use super::context::Context;
use super::pairing::{self, Member};
use super::value::{Item, Value, is_full};
use crate::cells::{self, Token};
use crate::findings::Findings;
use crate::names::{Meaning, Role, plain_name};
use crate::record::Found;
use crate::text::grid::{Line, median, shape_fault};
use crate::text::line;
use crate::{Record, field, refusals};

/// Reduces a list, which may be the value of `key`. If `may_be_pair`, two boards may be a puzzle and its answer.
pub(super) fn reduce(
    items: Vec<Item>,
    key: Option<&str>,
    may_be_pair: bool,
    context: &mut Context,
    findings: &mut Findings,
) -> Value {
    let is_cell = |item: &&Item| item.cell().is_some();
    let is_ellipsis = |item: &Item| matches!(&item.value, Value::Text(text) if text == "...");
    let is_array = |item: &Item| !matches!(item.value, Value::Text(_));
    let cell_count = items.iter().filter(is_cell).count();
    if items.is_empty() {
        return Value::Nothing;
    } else if key.is_some_and(|key| Role::of(key) == Role::Aside) {
        return Value::Other;
    } else if items.len() > 4
        && items[1..items.len() - 1].iter().any(is_ellipsis)
        && items.iter().filter(|item| is_array(item)).count() > 3
    {
        findings.refuse(refusals::SHORTENED);
        return Value::Other;
    } else if let Some(board) = sparse(&items, key, findings) {
        return one(board, findings);
    } else if let Some(value) = super::chat::list(&items, key, findings) {
        return value;
    }
    let holds_board = |item: &Item| match &item.value {
        Value::Text(text) => text.len() >= 16,
        value => matches!(value, Value::Boards(_) | Value::Row(_) | Value::Message(..)),
    };
    if 2 * cell_count > items.len()
        && (cell_count > 8 && items.len() - cell_count < 3 && !has_boards(&items)
            || !items.iter().any(holds_board))
    {
        return flat(items.iter().map(|item| item.cell().unwrap_or(Token::Word)).collect(), findings);
    } else if let Some(board) = matrix(&items, findings) {
        return one(board, findings);
    }
    let is_rows =
        2 * items.iter().filter(|item| matches!(&item.value, Value::Row(row) if row.len() > 3)).count()
            > items.len();
    let mut members = members(items, findings);
    let records = match key.is_none().then(|| pair_positions(&members, may_be_pair, context)).flatten() {
        Some([puzzle, answer]) => pairing::joined(&mut members, puzzle, Some(answer), findings),
        None => boards(members, key, may_be_pair, findings),
    };
    match records.is_empty() {
        true if is_rows => Value::Scrap,
        true => Value::Other,
        false => Value::Boards(records),
    }
}

/// Where a list such as `[id, puzzle, solution]` has its puzzle and its answer: as its neighbours do, or by its boards.
fn pair_positions(members: &[Member], may_be_pair: bool, context: &mut Context) -> Option<[usize; 2]> {
    let holders: Vec<_> = (0..members.len()).filter(|&at| !members[at].records.is_empty()).take(3).collect();
    if let Some((place, length, positions)) = &context.pair_list
        && (place, *length) == (&context.place, members.len())
        && !holders.is_empty()
        && holders.iter().all(|at| positions.contains(at))
    {
        return Some(*positions);
    }
    let [first, second] = holders[..] else { return None };
    let ([puzzle], [answer]) = (&members[first].records[..], &members[second].records[..]) else {
        return None;
    };
    let is_plain = puzzle.is_solved_by(answer);
    if is_plain {
        context.pair_list = Some((context.place.clone(), members.len(), [first, second]));
    }
    (is_plain || may_be_pair && is_answer_to(puzzle, answer)).then_some([first, second])
}

/// Makes the last record the answer of the one before.
pub(super) fn join_pair(records: &mut Vec<Record>) {
    let answer = records.pop().map(|answer| answer.board);
    let puzzle = records.pop().map(|puzzle| puzzle.with_answer(answer));
    records.extend(puzzle);
}

/// Whether the second board is full, or else the first with more cells filled.
pub(super) fn is_answer_to(puzzle: &Record, answer: &Record) -> bool {
    let adds_cells = |(puzzle, answer): (&Board, &Board)| {
        let (puzzle, answer) = (puzzle.to_string(), answer.to_string());
        puzzle != answer
            && puzzle.len() == answer.len()
            && puzzle.bytes().zip(answer.bytes()).all(|(given, cell)| given == b'.' || given == cell)
    };
    !is_full(puzzle)
        && puzzle.answer.is_none()
        && (is_full(answer) || puzzle.board().ok().zip(answer.board().ok()).is_some_and(adds_cells))
}

/// Reduces items that cannot be one board: part of a long list, or a column of a data frame.
pub(super) fn reduce_part(items: Vec<Item>, key: Option<&str>, findings: &mut Findings) -> Value {
    Value::Boards(boards(members(items, findings), key, false, findings))
}

fn members(items: Vec<Item>, findings: &mut Findings) -> Vec<Member> {
    let items = if has_boards(&items) { with_loose_cells_joined(items, findings) } else { items };
    items.into_iter().map(|mut item| Member { records: item.records(findings), item }).collect()
}

fn one(board: Found, findings: &Findings) -> Value {
    Value::Boards(vec![Record::new(findings.line, board)])
}

fn has_boards(items: &[Item]) -> bool {
    items.iter().any(|item| matches!(item.value, Value::Boards(_)))
}

/// The items, with each long run of cells as one: among boards, that is a board that lost its brackets.
fn with_loose_cells_joined(items: Vec<Item>, findings: &mut Findings) -> Vec<Item> {
    let (mut joined, mut items) = (Vec::new(), items.into_iter().peekable());
    while items.peek().is_some() {
        let run: Vec<_> = std::iter::from_fn(|| items.next_if(|item| item.cell().is_some())).collect();
        if run.len() > 27 && run.iter().any(|item| item.cell() != Some(Token::Empty)) {
            let line = std::mem::replace(&mut findings.line, run[0].line);
            let value = flat(run.iter().filter_map(Item::cell).collect(), findings);
            joined.push(Item { key: None, line: std::mem::replace(&mut findings.line, line), value });
        } else {
            joined.extend(run);
        }
        joined.extend(items.next());
    }
    joined
}

/// The boards in the items. Where most items are boards, or the key says so, each of the others is a damaged one.
fn boards(
    members: Vec<Member>,
    key: Option<&str>,
    may_be_pair: bool,
    findings: &mut Findings,
) -> Vec<Record> {
    let (items, found): (Vec<_>, Vec<_>) =
        members.into_iter().map(|member| (member.item, member.records)).unzip();
    let with_boards = found.iter().filter(|records| !records.is_empty()).count();
    // Under `solutions` or `responses`, each item holds a place.
    let is_column = key.is_some_and(|key| Meaning::of(key).promises_board)
        && found.iter().flatten().all(|record| record.answer.is_none());
    let nulls = items.iter().filter(|item| matches!(item.value, Value::Cell(Token::Empty, _))).count();
    let is_scrap = |value: &Value| match value {
        Value::Text(text) => line::is_scrap(text),
        value => matches!(value, Value::Scrap),
    };
    let is_list_of_boards = 2 * with_boards > items.len() - nulls;
    // `[id, puzzle, solution, level]` is one record with labels.
    let mut records = found.iter().flatten();
    let is_record = nulls == 0
        && match (records.next(), records.next(), records.next()) {
            (Some(first), Some(second), None) => may_be_pair || is_answer_to(first, second),
            (_, second, _) => second.is_none(),
        };
    let or_missing = |(item, records): (Item, Vec<Record>)| match item.value {
        // A reply may repeat the puzzle before it answers.
        Value::Text(_) | Value::Message(..)
            if records.len() > 1 && key.is_some_and(|key| Meaning::of(key).is_attempt) =>
        {
            records.into_iter().last().into_iter().collect()
        }
        _ if !records.is_empty() || with_boards == 0 || findings.is_quoted() => records,
        ref value if !is_column && !is_scrap(value) && (!is_list_of_boards || is_record) => records,
        Value::Other => records,
        Value::Scrap => {
            vec![Record::new(item.line, Err("the list lacks the shape or the digits of a board".into()))]
        }
        Value::Row(row) => vec![Record::new(item.line, cells::from_fields(&row, findings))],
        value => vec![Record::new(item.line, Err(field::missing("board", &value.into_text())))],
    };
    items.into_iter().zip(found).flat_map(or_missing).collect()
}

fn is_mostly_cells<'a>(cells: impl Iterator<Item = &'a Token>, side: usize, findings: &Findings) -> bool {
    let symbols = findings.options.symbols.as_deref();
    cells.map(|cell| if cell.fits(side, symbols) { 1 } else { -3 }).sum::<i64>() >= 0
}

/// Whether something of about this many cells may be the board that a reply is searched for.
fn is_of_interest(count: usize, findings: &Findings) -> bool {
    !findings.is_quoted() || findings.usual_cells.is_none_or(|cells| count > cells / 2 && count < 2 * cells)
}

fn flat(cells: Vec<Token>, findings: &mut Findings) -> Value {
    let count = cells.len();
    let is_near =
        [36, 81, 162, 256, 625].iter().any(|&cells: &usize| cells.abs_diff(count) <= cells.isqrt() + 1);
    let is_sized = is_near || Shape::for_cell_count(count).is_ok() || count.is_multiple_of(81);
    if count <= 27 {
        Value::Row(cells)
    } else if is_sized
        && is_of_interest(count, findings)
        && is_mostly_cells(cells.iter(), count.isqrt().max(9), findings)
    {
        one(cells::from_fields(&cells, findings), findings)
    } else if is_mostly_cells(cells.iter(), 25, findings) {
        Value::Scrap
    } else {
        Value::Other
    }
}

/// The board whose rows are the items, which are lists or strings.
fn matrix(items: &[Item], findings: &mut Findings) -> Option<Found> {
    let mut is_packed = false;
    let row = |item: &Item| match &item.value {
        Value::Row(row) => Some(row.clone()),
        Value::Nothing => Some(Vec::new()),
        Value::Text(text) if text.len() < 100 => match Line::parse(text, Some(items.len()), findings) {
            Line::Cells(row) if row.cells.len() <= 27 => {
                is_packed |= row.is_packed;
                Some(row.cells)
            }
            _ => None,
        },
        _ => None,
    };
    let rows: Vec<Option<Vec<Token>>> = items.iter().map(row).collect();
    let (height, width) = (rows.len(), median(rows.iter().flatten().map(Vec::len)));
    let is_near = width > 3
        && (height.abs_diff(width) <= 1 + width / 8 || width == 9 && (height > 4 || !findings.is_quoted()));
    if !is_near
        || 4 * rows.iter().flatten().count() < 3 * height
        || !is_of_interest(height * width, findings)
        || !is_mostly_cells(
            rows.iter().flatten().flatten(),
            if width == height { width.max(9) } else { width },
            findings,
        )
        || cells::are_small_boards(rows.iter().flatten().map(Vec::as_slice), findings)
    {
        return None;
    }
    Some(match rows.iter().position(|row| row.as_ref().is_none_or(|row| row.len() != width)) {
        Some(index) => Err(match &rows[index] {
            Some(row) => format!("row {} has {} cells, expected {width}", index + 1, row.len()),
            None => format!("row {} is not a list of cells", index + 1),
        }),
        None if height != width || Shape::for_side(width).is_err() => Err(shape_fault(height, width)),
        None => {
            let cells: Vec<Token> = rows.into_iter().flatten().flatten().collect();
            if is_packed {
                cells::from_characters(&cells, findings)
            } else {
                cells::from_fields(&cells, findings)
            }
        }
    })
}

/// The 9x9 board whose filled cells are the items, each with its row and column.
fn sparse(items: &[Item], key: Option<&str>, findings: &mut Findings) -> Option<Found> {
    let placed = |item: &Item| match item.value {
        Value::Cell(cell, Some((row, column))) => Some((row, column, cell)),
        _ => None,
    };
    let placed: Vec<_> = items.iter().map(placed).collect::<Option<_>>()?;
    let coordinates = || placed.iter().flat_map(|&(row, column, _)| [row, column]);
    let (least, most) = (coordinates().min()?, coordinates().max()?);
    let is_board_key = key
        .is_none_or(|key| Role::of(key) == Role::Puzzle || ["cells", "squares"].contains(&&*plain_name(key)));
    let is_one_line =
        placed.iter().all(|cell| cell.0 == placed[0].0) || placed.iter().all(|cell| cell.1 == placed[0].1);
    if !is_board_key || is_one_line || !(7..=9).contains(&most) || !(0..most).contains(&least) {
        return None;
    }
    let first = match (least, most) {
        (0, 9) => return Some(Err("the cells' positions run from 0 to 9, which is off a 9x9 board".into())),
        (0, _) => 0,
        (_, 9) => 1,
        _ => {
            return Some(Err(
                "the cells' positions could count from 0 or from 1; write the board as rows".into()
            ));
        }
    };
    let mut cells = [None; 81];
    for (row, column, cell) in placed {
        let (row, column) = ((row - first) as usize, (column - first) as usize);
        if cells[row * 9 + column].replace(cell).is_some() {
            return Some(Err(format!("r{}c{} is listed twice", row + 1, column + 1)));
        }
    }
    let cells = cells.map(|cell| cell.filter(|cell| !cell.is_blank()).unwrap_or(Token::Empty));
    Some(cells::from_fields(&cells, findings))
}
