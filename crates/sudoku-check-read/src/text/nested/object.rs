//! What an object is: a cell, a puzzle with its answer, or a wrapper around boards.

use sudoku_check::Shape;

use super::context::{Context, lacks_key};
use super::value::{Item, Value, is_full};
use crate::cells::Token;
use crate::columns::{Choice, Column};
use crate::findings::Findings;
use crate::names::Role;
use crate::{Record, field, refusals};

fn is_answer_key(key: &str) -> bool {
    Role::of(key) == Role::Answer
}

pub(super) fn reduce(mut items: Vec<Item>, context: &mut Context, findings: &mut Findings) -> Value {
    if items.is_empty() {
        context.has_empty_object = true;
        return Value::Cell(Token::Empty, None);
    } else if let Some(cell) = cell(&items, findings) {
        return cell;
    } else if let Some(message) = super::chat::message(&mut items) {
        return message;
    }
    let mut found: Vec<Vec<Record>> = Vec::with_capacity(items.len());
    for item in &mut items {
        let is_aside =
            matches!(item.value, Value::Text(_) | Value::Row(_)) && Role::of(item.name()) == Role::Aside;
        found.push(if is_aside { Vec::new() } else { item.records(findings) });
    }
    if found.iter().all(Vec::is_empty) {
        return context.without_board(items, findings);
    } else if let Some(refusal) = refusal(&items, context) {
        findings.refuse(&refusal);
        return Value::Other;
    }
    let shape = box_shape(&items).filter(|_| findings.options.shape.is_none());
    for written in found.iter_mut().flatten().filter_map(|record| record.board.as_mut().ok()) {
        if let Some(board) = shape.and_then(|shape| written.board.clone().with_shape(shape).ok()) {
            written.board = board;
        }
    }
    Value::Boards(paired(items, found, context, findings))
}

fn member<'a>(items: &'a [Item], keys: &[&str]) -> Option<&'a Value> {
    let is_named = |item: &&Item| keys.iter().any(|key| key.eq_ignore_ascii_case(item.name()));
    items.iter().find(is_named).map(|item| &item.value)
}

fn integer(items: &[Item], keys: &[&str]) -> Option<i64> {
    match member(items, keys)? {
        Value::Cell(cell, _) => cell.integer(),
        _ => None,
    }
}

/// The cell that an object such as `{"value": 3, "row": 0, "col": 2}` stands for.
fn cell(items: &[Item], findings: &mut Findings) -> Option<Value> {
    let &Value::Cell(mut cell, _) = member(items, &["value", "val", "v", "digit"])? else { return None };
    let may_hold_board = |item: &Item| match &item.value {
        Value::Text(text) => text.len() >= 16,
        value => matches!(value, Value::Boards(_)),
    };
    if items.iter().any(may_hold_board) {
        return None;
    }
    let given = member(items, &["given", "fixed", "isGiven", "is_given", "isFixed", "readonly", "prefilled"]);
    if matches!(given, Some(Value::Text(flag)) if flag.eq_ignore_ascii_case("false")) && !cell.is_blank() {
        findings
            .warn("cells that are not marked as given are a player's entries; only the givens are checked");
        cell = Token::Empty;
    }
    let position = match member(items, &["position", "pos"]) {
        Some(Value::Row(pair)) if pair.len() == 2 => pair[0].integer().zip(pair[1].integer()),
        _ => integer(items, &["row", "r", "y"]).zip(integer(items, &["column", "col", "c", "x"])),
    };
    Some(Value::Cell(if cell.is_blank() && given.is_some() { Token::Empty } else { cell }, position))
}

/// Why an object that holds boards is not classic Sudoku.
fn refusal(items: &[Item], context: &Context) -> Option<String> {
    if context.has_empty_object && member(items, &["size"]).is_some() && member(items, &["grid"]).is_some() {
        return Some(refusals::F_PUZZLES.into());
    }
    items.iter().find_map(|item| match &item.value {
        Value::Text(text) => refusals::variant(item.name(), Some(text)),
        Value::Cell(cell, _) if cell.is_blank() => None,
        Value::Nothing => None,
        _ => refusals::variant(item.name(), None),
    })
}

fn box_shape(items: &[Item]) -> Option<Shape> {
    let height = integer(items, &["box_rows", "box_height", "boxHeight", "boxRows"])?;
    let width = integer(items, &["box_cols", "box_width", "boxWidth", "boxCols"])?;
    Shape::new(height.try_into().ok()?, width.try_into().ok()?).ok()
}

/// The object's records, with the answers under one key joined to the puzzles under another.
fn paired(
    mut items: Vec<Item>,
    mut found: Vec<Vec<Record>>,
    context: &mut Context,
    findings: &mut Findings,
) -> Vec<Record> {
    let column = |(item, records): (&Item, &Vec<Record>)| {
        let is_unpaired = records.iter().all(|record| record.answer.is_none());
        let is_damaged = records.is_empty() && context.stands_for_board(item);
        Column {
            name: item.name().into(),
            boards: if is_unpaired { records.len() } else { 0 },
            full: records.iter().filter(|record| is_full(record)).count(),
            filled: usize::from(!is_damaged),
            flags: usize::from(!is_damaged),
            ..Column::default()
        }
    };
    // A prompt shows more boards than its puzzle.
    let has_answer = items.iter().any(|item| is_answer_key(item.name()));
    for (item, records) in items.iter().zip(&mut found).filter(|_| has_answer) {
        if let (Value::Text(text), Role::Puzzle) = (&item.value, Role::of(item.name())) {
            field::drop_examples(text, records);
        }
    }
    let columns: Vec<Column> = items.iter().zip(&found).map(column).collect();
    let choice = Choice::among(&columns, 1, &findings.options).ok().flatten();
    let is_asked = findings.options.puzzle_column.is_some() || findings.options.answer_column.is_some();
    findings.unused_column_option &= choice.is_none();
    let Some(choice) = choice else { return unpaired(items, found, context, findings) };
    // The keys keep the roles that they had in the records before, whichever board has blanks here.
    let position = |key| columns.iter().position(|column| column.name == key && column.boards == 1);
    let (puzzle, answer) =
        match context.pair_keys().and_then(|(puzzle, answer)| position(puzzle).zip(position(answer))) {
            Some((puzzle, answer)) if choice.puzzle == answer => (puzzle, Some(answer)),
            _ => (choice.puzzle, choice.answer),
        };
    // `{"easy": ..., "hard": ...}` is two puzzles.
    let holders = columns.iter().filter(|column| column.boards > 0).count();
    let answer = answer.filter(|&answer| {
        let is_named = is_answer_key(&columns[answer].name)
            && (!is_answer_key(&columns[puzzle].name) || columns[puzzle].full == 0);
        let looks_solved =
            holders == 2 && (columns[puzzle].full, columns[answer].full, columns[answer].boards) == (0, 1, 1);
        let is_parallel = found[answer].len() == found[puzzle].len().max(1) || found[puzzle].len() == 1;
        let is_list =
            found[answer].len() > 1 || found[answer].len() == 1 && columns[answer].name.ends_with('s');
        if is_named && is_list && !is_parallel && found[puzzle].len() > 1 {
            findings.refuse(refusals::UNEQUAL_LISTS);
        }
        (is_asked || is_named || looks_solved) && is_parallel
    });
    let role = Role::of(&columns[puzzle].name);
    let is_reply = findings.holds_answers && role == Role::Answer;
    if let (Value::Text(reply), true) = (&items[puzzle].value, is_reply && answer.is_none()) {
        // A reply may repeat the puzzle before it answers.
        let last = found[puzzle].pop().map(|last| field::answer(reply, &last.board, findings));
        found[puzzle] = last.map(|board| Record::new(findings.line, board)).into_iter().collect();
    }
    let mut earlier = Vec::new();
    if found[puzzle].len() == 1 && (role == Role::Puzzle || is_reply || answer.is_some()) {
        earlier = context.note_puzzle(&items, puzzle);
    }
    match answer {
        None if !is_asked => return [earlier, unpaired(items, found, context, findings)].concat(),
        Some(at) if found[puzzle].len() == 1 && (is_asked || is_answer_key(&columns[at].name)) => {
            context.note_answer(&columns[puzzle].name, &columns[at].name);
        }
        _ => {}
    }
    let is_list = answer.is_some_and(|at| found[at].len() > 1 && matches!(items[at].value, Value::Boards(_)));
    let mut text_of = |index: usize| std::mem::replace(&mut items[index].value, Value::Other).into_text();
    let mut puzzles = std::mem::take(&mut found[puzzle]);
    if puzzles.is_empty() {
        puzzles.push(Record::new(findings.line, Err(field::missing("puzzle", &text_of(puzzle)))));
    }
    if let Some(answer) = answer {
        let answers = std::mem::take(&mut found[answer]);
        let answers: Vec<_> = match (&puzzles[..], text_of(answer)) {
            // Each of several listed solutions is judged against the one puzzle.
            ([puzzle], _) if is_list => {
                puzzles = vec![puzzle.clone(); answers.len()];
                answers.into_iter().map(|record| record.board).collect()
            }
            ([puzzle], text) if answers.len() != 1 || text.contains([' ', '\n']) => {
                vec![field::answer(&text, &puzzle.board, findings)]
            }
            _ => answers.into_iter().map(|record| record.board).collect(),
        };
        puzzles = puzzles
            .into_iter()
            .zip(answers)
            .map(|(puzzle, answer)| puzzle.with_answer(Some(answer)))
            .collect();
    }
    choice.warn(&columns, findings);
    // Records of their own under another key are in no column.
    let has_answers = |records: &Vec<Record>| records.iter().any(|record| record.answer.is_some());
    puzzles.extend(found.into_iter().filter(has_answers).flatten());
    puzzles.splice(..0, earlier);
    puzzles
}

/// The records of an object with no pair. Where its neighbours have a puzzle and an answer, one is missing here.
fn unpaired(
    mut items: Vec<Item>,
    mut found: Vec<Vec<Record>>,
    context: &Context,
    findings: &mut Findings,
) -> Vec<Record> {
    if let Some((puzzle_key, answer_key)) = context.pair_keys() {
        let [puzzle, answer] =
            [puzzle_key, answer_key].map(|key| items.iter().position(|item| item.name() == key));
        let is_alone = found.iter().flatten().count() == 1;
        if let Some([record]) = puzzle.or(answer.filter(|_| is_alone)).map(|at| &mut found[at][..])
            && record.answer.is_none()
        {
            record.answer = Some(match puzzle {
                Some(_) => {
                    let text = answer.map_or(String::new(), |at| items.swap_remove(at).value.into_text());
                    field::answer(&text, &record.board, findings)
                }
                None => std::mem::replace(&mut record.board, Err(lacks_key(puzzle_key))),
            });
        }
    }
    found.into_iter().flatten().collect()
}
