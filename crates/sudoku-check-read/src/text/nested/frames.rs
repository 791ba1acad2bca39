//! The lists and objects that are open, and how much of them is held.

use super::context::Place;
use super::value::{Item, Value};
use super::{Nested, list, object, stop};
use crate::cells::Token;
use crate::findings::Findings;
use crate::names::Role;
use crate::refusals;
use crate::text::LONGEST;

const DEEPEST: usize = 64;

/// A list or object that has taken this many bytes is no board, and hands on the boards that it holds.
const HELD: u64 = 1 << 20;

/// The same for a list of puzzles or of answers, which may yet be paired with another, and for what holds it.
const HELD_TO_PAIR: u64 = LONGEST as u64;

/// The most items that are held in all, however short they are.
const MOST_ITEMS: usize = 1 << 20;

/// A list or object that is open.
pub(super) struct Frame {
    pub opener: u8,
    pub line: Option<u64>,
    pub items: Vec<Item>,
    /// The key of the next item.
    key: Option<String>,
    /// The position from which `items` have been held.
    since: u64,
    /// Whether this is the parentheses of a call, such as `np.int64(5)` or `array([...], dtype=int8)`.
    is_call: bool,
    /// Whether earlier items were handed on, so that the rest is no board of its own.
    is_long: bool,
    /// Whether there has been a list of boards under a puzzle's key, and one under an answer's.
    has_lists: [bool; 2],
    /// Whether such a list was handed on before it closed, so that it cannot be paired.
    has_split_list: bool,
}

impl Frame {
    /// The current key's place in `has_lists`, if it names puzzles or answers.
    fn role(&self) -> Option<usize> {
        let role = Role::of(self.key.as_deref()?);
        [Role::Puzzle, Role::Answer].iter().position(|&known| known == role)
    }

    /// Notes that the value under the current key is a list of boards, and returns whether the key gives it a role.
    fn note_list(&mut self) -> bool {
        self.role().inspect(|&role| self.has_lists[role] = true).is_some()
    }
}

/// Whether an object is a column of a data frame, which pandas writes with its index for keys.
fn is_column(items: &[Item], key: Option<&str>) -> bool {
    key.is_some_and(|key| matches!(Role::of(key), Role::Puzzle | Role::Answer))
        && items.iter().all(|item| item.name().parse::<u64>().is_ok())
}

/// Whether an object is a row of a data frame of cells, whose keys count its columns.
fn is_numbered_row(items: &[Item]) -> bool {
    items.len() > 3
        && items.iter().enumerate().all(|(at, item)| item.cell().is_some() && item.name().parse() == Ok(at))
}

/// The place of a value inside these frames.
fn place(around: &[Frame]) -> Place {
    match around {
        [.., owner, Frame { opener: b'[', .. }] => (around.len(), owner.key.clone()),
        _ => (around.len(), None),
    }
}

impl Nested {
    pub(super) fn make_key(&mut self) {
        let Some(frame) = self.open.last_mut() else { return };
        frame.key = frame
            .items
            .pop_if(|item| item.may_be_key())
            .map(|item| item.value.into_text())
            .or(frame.key.take());
    }

    pub(super) fn open(&mut self, opener: u8, is_call: bool, findings: &mut Findings) {
        if self.open.len() == DEEPEST {
            self.open.clear();
            return stop("values are nested deeper than the limit of 64", findings);
        } else if let Some(parent) = self.open.last_mut().filter(|_| is_call) {
            // The function's name is no item, but it took the key.
            parent.key = parent.items.pop().and_then(|name| name.key);
        }
        self.open.push(Frame {
            opener,
            line: findings.line,
            items: Vec::new(),
            key: None,
            since: self.position,
            is_call,
            is_long: false,
            has_lists: [false; 2],
            has_split_list: false,
        });
    }

    /// Closes the innermost frame. Returns its cells if it is an outermost value and a single row.
    pub(super) fn close(&mut self, findings: &mut Findings) -> Option<Vec<Token>> {
        let frame = self.open.pop()?;
        let (line, current) = (frame.line, std::mem::replace(&mut findings.line, frame.line));
        let (parent, is_long) = (self.open.last(), frame.is_long);
        if frame.has_split_list && frame.has_lists == [true; 2] {
            findings.refuse(refusals::LONG_LISTS);
        }
        let key = parent.and_then(|parent| parent.key.as_deref());
        self.context.place = place(&self.open);
        let value = if frame.is_call {
            frame.items.into_iter().next().map_or(Value::Nothing, |item| item.value)
        } else if !frame.items.is_empty() && is_column(&frame.items, key) {
            list::reduce_part(frame.items, key, findings)
        } else if frame.items.iter().any(|item| item.key.is_some())
            && !(key.is_none() && is_numbered_row(&frame.items))
            || frame.opener == b'{' && frame.items.is_empty()
        {
            object::reduce(frame.items, &mut self.context, findings)
        } else if frame.is_long {
            list::reduce_part(frame.items, key, findings)
        } else {
            self.outermost_lists += usize::from(parent.is_none());
            let may_be_pair = key.is_none() && (parent.is_some() || self.is_list_a_line);
            list::reduce(frame.items, key, may_be_pair, &mut self.context, findings)
        };
        let row = match value {
            _ if self.is_open() => {
                self.push(value, line, findings);
                None
            }
            Value::Row(cells) if line == current => Some(cells),
            value => {
                let records = value.into_records(findings);
                if records.is_empty() && !is_long && line < current {
                    findings.skipped_lines += current.zip(line).map_or(0, |(last, first)| last - first + 1);
                }
                findings.records.extend(records);
                self.was_one_line = line == current;
                None
            }
        };
        findings.line = current;
        row
    }

    pub(super) fn push(&mut self, value: Value, line: Option<u64>, findings: &mut Findings) {
        let Some(frame) = self.open.last_mut() else { return };
        if matches!(&value, Value::Boards(records) if records.len() > 1 && records[0].answer.is_none()) {
            frame.note_list();
        }
        frame.items.push(Item { key: frame.key.take(), line, value });
        let (held, count) = (self.position - frame.since, frame.items.len());
        let has_list = frame.has_lists.contains(&true);
        let is_too_long = || match &self.open[..] {
            _ if has_list => held > 2 * HELD_TO_PAIR + HELD,
            [.., owner, _] if held <= HELD_TO_PAIR => owner.role().is_none(),
            _ => true,
        };
        let are_too_many = || self.open.iter().map(|frame| frame.items.len()).sum::<usize>() > MOST_ITEMS;
        if held > HELD && count > 1 && is_too_long() || count.is_multiple_of(4096) && are_too_many() {
            self.hand_on(findings);
        }
    }

    /// Hands on what the open frames hold, outermost first, so that the records stay in order.
    fn hand_on(&mut self, findings: &mut Findings) {
        for depth in 0..self.open.len() {
            self.context.place = place(&self.open[..depth]);
            let (around, [frame, ..]) = self.open.split_at_mut(depth) else { break };
            let key = around.last().and_then(|parent| parent.key.as_deref());
            let mut items = std::mem::take(&mut frame.items);
            frame.items.extend(items.pop_if(|item| item.may_be_key()));
            (frame.since, frame.is_long) = (self.position, true);
            let value = match items.iter().any(|item| item.key.is_some()) && !is_column(&items, key) {
                true => object::reduce(items, &mut self.context, findings),
                false => list::reduce_part(items, key, findings),
            };
            let records = value.into_records(findings);
            findings.records.extend(records);
            frame.has_split_list |= frame.note_list();
        }
    }
}
