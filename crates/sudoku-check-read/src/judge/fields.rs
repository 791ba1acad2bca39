//! A *field* is a value of a row with its dotted path. This finds a row's fields, and what each shows of its column.

use std::borrow::Cow;

use super::tidy::REPLY;
use super::values::row_of_cells;
use super::{may_hold_board, refusals};
use crate::columns::{self, Column};
use crate::names::{self, Meaning, Role, Variant};
use crate::record::Record;
use crate::value::{Member, Node, Value};
use crate::variants;

pub(super) type Field<'n, 't> = (Cow<'n, str>, &'n Node<'t>);

pub(super) fn lacks(path: &str) -> String {
    format!("the record lacks the key {}, which the others have", columns::label(path))
}

/// Adds an object's values. Those that are rows of their own, as in `{"a": {"grid": ...}, "b": {"grid": ...}}`, go to `rows`.
pub(super) fn flatten<'n, 't>(
    members: &'n [Member<'t>],
    prefix: &str,
    fields: &mut Vec<Field<'n, 't>>,
    rows: &mut Vec<Field<'n, 't>>,
) {
    let mut objects = members
        .iter()
        .map(|(_, node)| node)
        .filter(|node| !node.members().is_empty() && may_hold_board(node));
    let are_alike = |(first, second): (&Node<'_>, &Node<'_>)| {
        first.members().iter().any(|(key, node)| {
            matches!(Role::of(key), Role::Puzzle | Role::Unknown)
                && may_hold_board(node)
                && second.get(&[key]).is_some()
        })
    };
    let are_rows = objects.next().zip(objects.next()).is_some_and(are_alike)
        && members.iter().all(|(key, _)| Role::of(key) != Role::Answer);
    for (key, node) in members {
        let path = if prefix.is_empty() { Cow::from(&**key) } else { names::joined(prefix, key).into() };
        match node.members() {
            [] => fields.push((path, node)),
            _ if Meaning::of(key).variant != Variant::Never || variants::is_object(node) => {
                fields.push((path, node))
            }
            // An object with no key is an item of a list in which the next one lost its `{`.
            _ if are_rows || key.is_empty() => rows.push((path, node)),
            inner => flatten(inner, &path, fields, rows),
        }
    }
}

/// Beside a list of 81 boards, a list of 81 ratings is a column, and no board.
pub(super) fn drop_number_columns(fields: &mut Vec<Field<'_, '_>>) {
    let is_of_boards = |items: &&[Node<'_>]| {
        items.len() >= 16
            && may_hold_board(&items[0])
            && row_of_cells(&items[0]).is_none_or(|cells| cells.len() > 25)
    };
    let Some(length) = fields.iter().map(|(_, node)| node.items()).find(is_of_boards).map(<[_]>::len) else {
        return;
    };
    fields.retain(|(path, node)| {
        let Meaning { role, variant, .. } = Meaning::of(path);
        (node.items().len(), role, variant) != (length, Role::Unknown, Variant::Never) || !is_flag(node)
    });
}

pub(super) fn find<'n, 't>(fields: &[Field<'n, 't>], path: &str) -> Option<&'n Node<'t>> {
    fields.iter().find(|(known, _)| known == path).map(|&(_, node)| node)
}

/// Whether a value is a verdict or a count, as under `answer` in a test of validity or under `solutions`.
pub(super) fn is_flag(node: &Node<'_>) -> bool {
    const FLAGS: &str = "true false yes no valid invalid unique multiple solvable unsolvable";
    match &node.value {
        Value::Text(text) if text.len() < 12 => {
            let text = text.trim();
            FLAGS.split(' ').any(|flag| flag.eq_ignore_ascii_case(text.trim_end_matches('.')))
                || text.parse().is_ok_and(f64::is_finite)
        }
        Value::Number(number) => number.is_finite(),
        Value::List(items) => !items.is_empty() && items.iter().all(is_flag),
        _ => false,
    }
}

/// Whether a field's records are rows of their own, and so in no column of the row around them.
pub(super) fn is_table((path, node): &Field<'_, '_>, records: &[Record]) -> bool {
    let has_rows = node.items().iter().any(|item| !item.members().is_empty());
    node.is_nested() && records.iter().any(|record| record.answer.is_some()) && !variants::is_object(node)
        || has_rows && !matches!(Role::of(path), Role::Puzzle | Role::Answer)
}

/// Whether two lists have one length, and at least half of the second are full boards that answer the first's.
pub(super) fn answers_by_position(puzzles: &[Record], others: &[Record]) -> bool {
    let is_pair = |(puzzle, other): &(&Record, &Record)| other.is_full() && puzzle.is_answered_by(other);
    puzzles.len() > 1
        && puzzles.len() == others.len()
        && 2 * puzzles.iter().zip(others).filter(is_pair).count() >= puzzles.len()
}

/// What one row shows of a column. `first` is the row's first board with blanks.
pub(super) fn column(
    field @ (path, node): &Field<'_, '_>,
    records: &[Record],
    first: Option<&Record>,
    is_parallel: bool,
) -> Column {
    let meaning = Meaning::of(path);
    let is_layout = match node.text() {
        Some(text) => meaning.role != Role::Answer && !meaning.promises_board && variants::is_layout(text),
        None => {
            ["regions", "jigsaw"].contains(&&**path)
                && (node.items().len() >= 4 || path == "regions" && node.items().iter().any(may_hold_board))
        }
    };
    let has_boards = !(records.is_empty() || is_table(field, records) || is_layout && first.is_some());
    let is_full = if meaning.role == Role::Answer {
        records.iter().any(Record::is_full)
    } else {
        records.iter().all(Record::is_full)
    };
    let is_rounded = |text: &str| refusals::is_zero_filled(text) || refusals::is_rounded_board(text);
    let has_one_a_cell = first
        .and_then(|first| first.board().ok())
        .is_some_and(|board| board.shape().cell_count() == node.items().len());
    let is_empty = !node.is_set() && !is_flag(node);
    Column {
        path: path.to_string(),
        boards: has_boards.into(),
        full: (has_boards && is_full).into(),
        answers: (has_boards
            && first.is_some_and(|first| {
                is_parallel
                    || records
                        .first()
                        .into_iter()
                        .chain(records.last())
                        .any(|record| first.is_answered_by(record))
            }))
        .into(),
        lists: (has_boards && node.is_nested() && (records.len() > 1 || node.items().len() == 1)).into(),
        layouts: (is_layout && !has_boards).into(),
        flags: (!has_boards
            && (is_flag(node) && !has_one_a_cell && !path.ends_with(REPLY) || !records.is_empty()))
        .into(),
        filled: (!is_empty).into(),
        rounded: node.text().is_some_and(is_rounded).into(),
    }
}
