//! Rewrites the many ways to nest a board into two: a list of cells or rows, and a text.
//!
//! | From | To |
//! | --- | --- |
//! | `[{"value": 5}, {"value": 3}, ...]` | `[5, 3, ...]` |
//! | `{"row1": [...], "row2": [...]}`, `{"c0": 5, "c1": 3, ...}`, `{"0": ..., "1": ...}` | a list |
//! | `{"puzzle": {"a": ..., "b": ...}, "solution": {"a": ..., "b": ...}}` | a list under each key |
//! | `<row>...</row><row>...</row>`, one key repeated | a list under that key |
//! | `[{"role": "user", ...}, {"role": "assistant", ...}]` | `{"prompt": ..., "assistant reply": ...}` for each puzzle |
//! | `{"type": "board", "board": ..., "status": ...}`, our own output | the same without its verdict and evidence |
//! | `"{\"board\": ...}"`, a value as the text of a field | that value |
//! | `{"53..7...": "534..."}`, a board as a key | `[["53..7...", "534..."]]` |
//! | `["line\n", "line\n"]`, as in a notebook | one text |

use std::borrow::Cow;

use super::lists::cell;
use super::{evidence, likeness, may_hold_board};
use crate::cells::{Expected, Token};
use crate::syntax::json;
use crate::syntax::value::{Member, Node, Value};
use crate::variants;
use crate::words::roles::{self, Adds, Meaning, Role};

pub(crate) const REPLY: &str = "assistant reply";

/// The keys of a chat message's text.
const CONTENT: [&str; 3] = ["content", "value", "parts"];

pub(crate) fn tidy(node: &mut Node<'_>, key: &str) {
    match &mut node.value {
        // The short cut for a row of digits.
        Value::List(items) if items.iter().all(|item| item.text().is_some_and(|text| text.len() == 1)) => {}
        Value::List(items) => {
            items.iter_mut().filter(|item| item.is_nested()).for_each(|item| tidy(item, ""));
            tidy_list(node, key);
        }
        // A reply that is an object is one answer, in which the last board stands.
        Value::Text(text) if text.starts_with(['[', '{']) && text.len() > 16 => {
            let is_data = ["['", "[\"", "[{"].iter().any(|start| text.starts_with(start))
                || text.starts_with('{') && Role::of(key) == Role::Puzzle;
            if let Some(parsed) = is_data.then(|| json::parse(text)).flatten() {
                *node = parsed.on_line(node.line);
                tidy(node, "text");
            }
        }
        _ => tidy_object(node),
    }
}

/// A board that is a key goes beside its value, as in a list of pairs.
pub(crate) fn tidy_key((key, node): &mut Member<'_>) {
    let is_small = matches!(key.len(), 16 | 36) && key.bytes().all(|byte| matches!(byte, b'.' | b'0'..=b'6'));
    if (key.len() > 64 || is_small) && likeness::is_nearly_board(key, Expected::default()) {
        let value = Node::new(node.line, std::mem::replace(&mut node.value, Value::Null));
        node.value = Value::List(vec![Node::of_text(node.line, std::mem::take(key)), value]);
    }
}

/// Whether an object is a record in our own notation, which says all of itself and is held to no other.
pub(crate) fn is_own_record(node: &Node<'_>) -> bool {
    let is_own = |(key, _): &Member<'_>| OWN_KEYS.contains(&&**key);
    node.members().first().is_some_and(is_own)
        && node.members().iter().all(is_own)
        && (node.get(&["id"]).is_none() || node.get(&["type"]).and_then(Node::text) == Some("board"))
        && node
            .get(&["type", "box", "digits", "unchecked"])
            .or(node.get(&["rules"]).filter(|rules| rules.is_nested()))
            .is_some()
        && node.get(&["board"]).and_then(Node::text).is_some()
}

const OWN_KEYS: [&str; 11] =
    ["type", "id", "board", "rows", "columns", "digits", "box", "rules", "unchecked", "answer", "key"];

/// Leaves of a line of our own JSON only what was read from the input.
fn drop_verdict(node: &mut Node<'_>) {
    let board_of = |record: &Node<'_>| {
        let why = record.get(&["message"]).and_then(Node::text).unwrap_or("the record holds no board");
        let malformed = Value::Board(Box::new(Err(crate::problem::escaped(why, 400).into())));
        record.get(&["board"]).map_or(Node::new(record.line, malformed), |board| board.clone().into_owned())
    };
    let board = board_of(node);
    let Value::Object(members) = &mut node.value else { return };
    members.retain(|(key, _)| OWN_KEYS.contains(&&**key) && key != "board");
    for (_, child) in members.iter_mut().filter(|(key, _)| key == "answer" || key == "key") {
        *child = board_of(child);
    }
    members.push(("board".into(), board));
}

fn tidy_object(node: &mut Node<'_>) {
    match node.members().iter().find(|(key, _)| key == "type").and_then(|(_, kind)| kind.text()) {
        Some("board") if node.get(&["status"]).and(node.get(&["pass"])).is_some() => {
            return drop_verdict(node);
        }
        Some("summary") if node.get(&["statuses"]).is_some() => node.value = Value::Object(Vec::new()),
        _ => {}
    }
    let (false, Value::Object(members)) = (variants::is_object(node), &mut node.value) else { return };
    members.iter_mut().for_each(tidy_key);
    if !members.is_empty() && members.iter().all(|(key, _)| key.is_empty()) {
        drop_keys(node);
        return tidy(node, "");
    }
    let is_plain = |child: &Node<'_>| {
        !child.is_nested() && !child.text().is_some_and(|text| text.starts_with(['[', '{']))
    };
    for (key, child) in
        members.iter_mut().filter(|(key, child)| !is_plain(child) && !variants::is_rules_key(key))
    {
        tidy(child, key);
        if speaker(child).is_some() {
            child.value = Value::Text(content(child).into());
        }
    }
    drop_index(members);
    if members.windows(2).any(|pair| pair[0].0 == pair[1].0) {
        let join = |run: Vec<Member<'_>>| {
            let (key, line) = (run[0].0.to_string(), run[0].1.line);
            let mut list =
                Node::new(line, Value::List(run.into_iter().map(|(_, node)| node.into_owned()).collect()));
            tidy_list(&mut list, &key);
            vec![(key.into(), list)]
        };
        *members = grouped(std::mem::take(members), |run, next| run[0].0 == next.0, join);
    }
    let is_indexed = !members.is_empty() && members.iter().all(|(key, _)| key.parse::<u64>().is_ok());
    let is_numbered = |member: &Member<'_>| member.0.contains(|symbol: char| symbol.is_ascii_digit());
    let count = members.len();
    if members.iter().filter(|member| is_numbered(member)).nth(3).is_some() {
        // The names `A1` to `I9` are one run, and `p0` to `p80` and `s0` to `s80` are two.
        let goes_on = |run: &[Member<'_>], next: &Member<'_>| {
            let last = &run[run.len() - 1];
            let starts_row =
                run.len().is_multiple_of(9) && run.len() < 81 && next.0.len() == 2 && last.0.len() == 2;
            is_numbered(last)
                && is_numbered(next)
                && (starts_row || have_one_stem(&last.0, &next.0) && roles::stem(&next.0).len() < 16)
        };
        *members = grouped(std::mem::take(members), goes_on, |run| numbered(run, count));
    }
    let is_wrapper = |(key, child): &Member<'_>| {
        ["cells", "cols", "cell", "col", "td"].contains(&&**key)
            && child.items().len() <= 27
            && (is_row(child) || key == "td" && child.is_nested())
    };
    if members.len() == 1
        && count > 1
        && members[0].1.is_nested()
        && Role::of(&members[0].0) != Role::Answer
        && is_numbered(&members[0])
    {
        *node = members.remove(0).1;
    } else if is_indexed && members.len() == count {
        drop_keys(node);
    } else if let Some(at) = members.iter().position(is_wrapper)
        && members.len() <= 2
        && !members.iter().any(|member| !is_wrapper(member) && is_row(&member.1))
    {
        *node = members.swap_remove(at).1;
    }
}

fn tidy_list(node: &mut Node<'_>, key: &str) {
    let (line, Value::List(items)) = (node.line, &mut node.value) else { return };
    let is_line =
        |item: &Node<'_>| item.text().is_some_and(|text| text.find('\n') == Some(text.len().wrapping_sub(1)));
    let is_text_part = |item: &Node<'_>| item.get(&["text"]).is_some();
    if matches!(&items[..], [all @ .., last] if !all.is_empty() && all.iter().all(is_line) && last.text().is_some())
        && Role::of(key) == Role::Unknown
    {
        node.value = Value::Text(items.iter().filter_map(Node::text).collect::<String>().into());
    } else if !items.iter().any(|item| matches!(item.value, Value::Object(_))) {
    } else if CONTENT.contains(&key) && items.iter().any(is_text_part) {
        // A tool's call has its arguments under `input`.
        let arguments = items.iter().flat_map(|item| item.get(&["input"])).flat_map(Node::children);
        let texts = items.iter().filter_map(|item| item.get(&["text"])).chain(arguments);
        let texts: Vec<_> = texts.filter_map(Node::text).collect();
        node.value = Value::Text(texts.join("\n").into());
    } else if items.iter().all(|item| speaker(item).is_some()) {
        node.value = chat(line, items);
    } else if items.len() >= 4
        && items.iter().all(|item| {
            is_cell_object(item) || item.get(&VALUE_KEYS).is_none_or(|value| cell(value).is_none())
        })
        && 4 * items.iter().filter(|item| is_cell_object(item) || cell(item).is_some()).count()
            > 3 * items.len()
    {
        let positions: Option<Vec<_>> = items.iter().map(position).collect();
        let objects = items.iter_mut().filter(|item| is_cell_object(item));
        let has_values = objects.fold(false, |seen, item| {
            *item = cell_value(item);
            seen || item.value != Value::Null
        });
        let is_board_key = Role::of(key) != Role::Unknown || ["", "cell", "cells", "squares"].contains(&key);
        match positions {
            // Positions alone are no board, not even an empty one.
            Some(_) if !has_values => items.clear(),
            Some(positions) if is_board_key => {
                let malformed = |why: String| Value::Board(Box::new(Err(why.into())));
                placed(items, &positions)
                    .into_iter()
                    .for_each(|placed| node.value = placed.map_or_else(malformed, Value::List));
            }
            _ => {}
        }
    }
}

/// A chat is each prompt that shows a board, with the last reply to it. The replies before that are working.
fn chat(line: u64, messages: &[Node<'_>]) -> Value<'static> {
    let mut turns = vec![(String::new(), None, Vec::new())];
    for message in messages {
        let (text, last) = (content(message), turns.len() - 1);
        match (speaker(message), &mut turns[last]) {
            (Some(true), (_, reply, _)) => *reply = Some(text),
            (_, (prompt, None, _)) if prompt.is_empty() => *prompt = text,
            (_, (prompt, None, _)) => prompt.extend(["\n\nNext message\n\n", &text]),
            (_, (prompt, ..)) if evidence::has_puzzle(&text, prompt) => turns.push((text, None, Vec::new())),
            (_, (.., others)) => others.push(("later prompt".into(), Node::of_text(line, text))),
        }
        let is_other = |(key, node): &&Member<'_>| !CONTENT.contains(&&**key) && may_hold_board(node);
        let others = message
            .members()
            .iter()
            .filter(is_other)
            .map(|(key, node)| (key.to_string().into(), node.clone().into_owned()));
        turns.last_mut().into_iter().zip([others]).for_each(|(turn, others)| turn.2.extend(others));
    }
    match &mut turns[..] {
        [(prompt, reply, others)] if (prompt.is_empty() || reply.is_none()) && others.is_empty() => {
            Value::Text(reply.take().unwrap_or(std::mem::take(prompt)).into())
        }
        _ => {
            let member =
                |(key, text): (&'static str, Option<String>)| Some((key.into(), Node::of_text(line, text?)));
            let row = |(prompt, reply, others): (_, _, Vec<_>)| {
                let members = [("prompt", Some(prompt)), (REPLY, reply)].into_iter().filter_map(member);
                Node::new(line, Value::Object(members.chain(others).collect()))
            };
            let mut rows: Vec<_> = turns.into_iter().map(row).collect();
            if rows.len() == 1 { rows.remove(0).value } else { Value::List(rows) }
        }
    }
}

fn cell_value(object: &Node<'_>) -> Node<'static> {
    let value = object
        .get(&VALUE_KEYS)
        .map_or(Node::new(object.line, Value::Null), |value| value.clone().into_owned());
    let given = object.get(&["given", "fixed", "isGiven", "is_given", "isFixed", "readonly", "prefilled"]);
    let is_entry = given.and_then(Node::text).is_some_and(|flag| flag.eq_ignore_ascii_case("false"));
    match cell(&value) {
        Some(cell) if cell.is_blank() && given.is_some() => Node::new(object.line, Value::Null),
        Some(cell) if is_entry => {
            let digit = cell.integer().and_then(|digit| digit.try_into().ok());
            digit.map_or(value, |digit| Node::new(object.line, Value::Entry(digit)))
        }
        _ => value,
    }
}

/// Whether a value is a chat message of the model's, or `None` if it is no message.
pub(crate) fn speaker(node: &Node<'_>) -> Option<bool> {
    let has_text = |content: &Node<'_>| matches!(content.value, Value::Text(_) | Value::Null);
    node.get(&CONTENT).filter(|content| has_text(content))?;
    match ["role", "from", "type"].iter().find_map(|key| node.get(&[key]).filter(|role| role.is_set())) {
        Some(role) => roles::is_model(role.text()?),
        // A trainer's completion may leave out the role.
        None => (node.members().len() == 1 && node.get(&["content"]).is_some()).then_some(true),
    }
}

fn content(message: &Node<'_>) -> String {
    message.get(&CONTENT).and_then(Node::text).unwrap_or_default().to_owned()
}

/// Whether a value could be one row of a board: a list of cells, or a text such as `53..7....`.
pub(crate) fn is_row(node: &Node<'_>) -> bool {
    match node.text() {
        Some(text) => {
            let cells = text.bytes().filter(|byte| byte.is_ascii_digit() || b"._*".contains(byte)).count();
            (4..=50).contains(&cells)
                && text.len() < 100
                && !text.contains(char::is_alphabetic)
                && cell(node).is_none()
        }
        None => node.items().len() >= 4 && node.items().iter().all(|item| cell(item).is_some()),
    }
}

/// Makes an object the list of its values.
fn drop_keys(node: &mut Node<'_>) {
    if let Value::Object(members) = &mut node.value {
        node.value = Value::List(members.drain(..).map(|(_, child)| child).collect());
    }
}

/// Makes lists of the columns of a table that pandas wrote, where each is an object with the rows' ids as its keys.
fn drop_index(members: &mut [Member<'_>]) {
    let is_of_puzzles = |(key, node): &Member<'_>| {
        let sample = &node.members()[..node.members().len().min(crate::SAMPLE)];
        let is_like_first = |(id, value): &&Member<'_>| {
            (Role::of(id), value.is_nested()) == (Role::of(&sample[0].0), sample[0].1.is_nested())
                && may_hold_board(value)
        };
        sample.len() > 1
            && Role::of(key) == Role::Puzzle
            && 3 * sample.iter().filter(is_like_first).count() > 2 * sample.len()
    };
    let Some(at) = members.iter().position(is_of_puzzles) else { return };
    let (before, [(_, puzzles), after @ ..]) = members.split_at_mut(at) else { return };

    let mut has_others = false;
    for (key, node) in before.iter_mut().chain(after) {
        let has_ids = node.members().iter().map(|(id, _)| id).eq(puzzles.members().iter().map(|(id, _)| id));
        if has_ids && Role::of(key) != Role::Puzzle {
            drop_keys(node);
            has_others = true;
        }
    }
    if has_others {
        drop_keys(puzzles);
    }
}

fn have_one_stem(one: &str, other: &str) -> bool {
    let letters = |name| str::bytes(name).filter(|byte| !byte.is_ascii_digit());
    letters(one).eq(letters(other))
}

/// The members, with each run of several replaced by what `join` makes of it.
fn grouped<'a>(
    members: Vec<Member<'a>>,
    goes_on: impl Fn(&[Member<'a>], &Member<'a>) -> bool,
    mut join: impl FnMut(Vec<Member<'a>>) -> Vec<Member<'a>>,
) -> Vec<Member<'a>> {
    let (mut all, mut members) = (Vec::new(), members.into_iter().peekable());
    while let Some(first) = members.next() {
        let mut run = vec![first];
        while let Some(next) = members.next_if(|next| goes_on(&run, next)) {
            run.push(next);
        }
        all.extend(if run.len() > 1 { join(run) } else { run });
    }
    all
}

/// Members with numbered keys as one list, under the first key, if they are a board's cells or rows or a row's cells.
fn numbered<'a>(mut run: Vec<Member<'a>>, in_object: usize) -> Vec<Member<'a>> {
    let most_are = |is_it: &dyn Fn(&Node<'_>) -> bool| {
        4 * run.iter().filter(|(_, node)| is_it(node)).count() > 3 * run.len()
    };
    let are_cells = (run.len() == in_object || run.len() > 27)
        && run.len() >= 4
        && run.iter().all(|(_, node)| !may_hold_board(node))
        && (run.len() > 27 && run.len() < in_object
            || most_are(&|node| cell(node).is_some())
            || run.len() > 35);
    let stem = roles::stem(&run[0].0).to_lowercase();
    let are_rows = ["", "r", "row", "line"].contains(&stem.trim_end_matches([' ', '_']))
        && run.len() <= 27
        && run.len() >= 4
        && most_are(&is_row);
    if !are_cells && !are_rows {
        return run;
    }
    let numbers = |key: &str| -> Vec<u64> {
        key.split(|symbol: char| !symbol.is_ascii_digit()).flat_map(str::parse).collect()
    };
    if have_one_stem(&run[0].0, &run[run.len() - 1].0) {
        run.sort_by_cached_key(|(key, _)| numbers(key));
    }
    let has_gap = are_rows
        && !run.is_sorted_by(|earlier, later| {
            numbers(&earlier.0).first().map(|number| number.saturating_add(1))
                == numbers(&later.0).first().copied()
        });
    let list = |members: Vec<Member<'a>>| -> Member<'a> {
        let (key, line): (Cow<'a, str>, _) = (members[0].0.clone(), members[0].1.line);
        let value = match has_gap {
            true => Value::Board(Box::new(Err("the rows are not numbered one after another".into()))),
            false => Value::List(members.into_iter().map(|(_, node)| node).collect()),
        };
        (key, Node::new(line, value))
    };
    // A puzzle and its answer may be numbered on as one run.
    let answer = (run.len() == 162).then(|| run.split_off(81));
    [Some(run), answer].into_iter().flatten().map(list).collect()
}

const VALUE_KEYS: [&str; 5] = ["value", "val", "v", "digit", "number"];

/// Whether an object such as `{"value": 3, "row": 0, "col": 2}` stands for one cell, or as XML has it, for one row.
fn is_cell_object(node: &Node<'_>) -> bool {
    let has_value = node.get(&VALUE_KEYS).map_or(position(node).is_some(), |value| {
        cell(value).is_some() || value.text().is_some() && is_row(value)
    });
    // A second digit or a cage is more than one cell can stand for.
    let is_more = |(key, value): &Member<'_>| {
        let Meaning { role, adds, .. } = Meaning::of(key);
        let is_entry =
            ["user", "entry", "current", "guess", "correct"].iter().any(|start| key.starts_with(start));
        adds == Adds::Rule && value.is_set()
            || (role == Role::Answer || is_entry) && value.integer().is_some()
    };
    matches!(node.value, Value::Object(_))
        && (has_value || node.members().is_empty())
        && !node.members().iter().any(is_more)
        && !may_hold_board(node)
}

pub(super) fn position(cell: &Node<'_>) -> Option<(i64, i64)> {
    match cell.get(&["position", "pos"]).map(Node::items) {
        Some([row, column]) => row.integer().zip(column.integer()),
        _ => cell.get(&["row", "r", "y"])?.integer().zip(cell.get(&["column", "col", "c", "x"])?.integer()),
    }
}

/// The 81 cells of a 9x9 board of which these are listed, each with its row and column.
fn placed<'a>(cells: &[Node<'a>], positions: &[(i64, i64)]) -> Option<Result<Vec<Node<'a>>, String>> {
    let coordinates = || positions.iter().flat_map(|&(row, column)| [row, column]);
    let (least, most) = (coordinates().min()?, coordinates().max()?);
    let is_one_line = positions.iter().all(|at| at.0 == positions[0].0)
        || positions.iter().all(|at| at.1 == positions[0].1);
    if is_one_line || !(7..=9).contains(&most) || !(0..most).contains(&least) {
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
    let mut board = vec![None; 81];
    for (node, (row, column)) in cells.iter().zip(positions) {
        let (row, column) = ((row - first) as usize, (column - first) as usize);
        if board[row * 9 + column].replace(node).is_some() {
            return Some(Err(format!("r{}c{} is listed twice", row + 1, column + 1)));
        }
    }
    let filled =
        |node: Option<&Node<'a>>| node.filter(|node| !cell(node).is_some_and(Token::is_blank)).cloned();
    Some(Ok(board
        .into_iter()
        .map(|node| filled(node).unwrap_or(Node::new(cells[0].line, Value::Null)))
        .collect()))
}
