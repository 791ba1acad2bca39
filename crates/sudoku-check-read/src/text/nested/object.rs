//! What an object is: a cell, a row, a puzzle with its answer, or a wrapper around boards.

use sudoku_check::Shape;

use super::context::Context;
use super::pairing::{self, Member};
use super::value::{Item, Value};
use crate::cells::Token;
use crate::findings::Findings;
use crate::names::Role;
use crate::refusals;

pub(super) fn reduce(mut items: Vec<Item>, context: &mut Context, findings: &mut Findings) -> Value {
    if items.is_empty() {
        context.has_empty_object = true;
        return Value::Cell(Token::Empty, None);
    } else if let Some(cell) = cell(&items, findings) {
        return cell;
    } else if let Some(message) = super::chat::message(&mut items) {
        return message;
    }
    let mut found = Vec::with_capacity(items.len());
    for item in &mut items {
        let is_aside =
            matches!(item.value, Value::Text(_) | Value::Row(_)) && Role::of(item.name()) == Role::Aside;
        found.push(if is_aside { Vec::new() } else { item.records(findings) });
    }
    if found.iter().all(Vec::is_empty) {
        if let (Some(Value::Row(row)), true) = (member(&items, &["cells", "cols"]), items.len() <= 2) {
            return Value::Row(row.clone());
        }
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
    let members = items.into_iter().zip(found).map(|(item, records)| Member { item, records });
    Value::Boards(pairing::records(members.collect(), context, findings))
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
    let &Value::Cell(mut cell, _) = member(items, &["value", "val", "v", "digit", "number"])? else {
        return None;
    };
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
