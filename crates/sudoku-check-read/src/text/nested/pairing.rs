//! Which member of an object is the puzzle and which its answer, and the records that they make.

use super::context::Context;
use super::value::{Item, Value, is_full};
use crate::cells::Token;
use crate::columns::{Choice, Column};
use crate::error::excerpt;
use crate::findings::Findings;
use crate::names::{Meaning, Role};
use crate::record::Found;
use crate::{Record, field, refusals};

/// A member of an object or list, and the boards that it holds.
pub(super) struct Member {
    pub item: Item,
    pub records: Vec<Record>,
}

impl Member {
    fn role(&self) -> Role {
        Role::of(self.item.name())
    }

    /// The number of its boards, unless they are records with answers of their own.
    fn boards(&self) -> usize {
        if self.records.iter().any(|record| record.answer.is_some()) { 0 } else { self.records.len() }
    }

    fn text(&mut self) -> String {
        std::mem::replace(&mut self.item.value, Value::Other).into_text()
    }
}

/// The records of an object, with the answers under one key joined to the puzzles under another.
pub(super) fn records(
    mut members: Vec<Member>,
    context: &mut Context,
    findings: &mut Findings,
) -> Vec<Record> {
    if members.iter().any(|member| member.role() == Role::Answer) {
        for member in members.iter_mut().filter(|member| member.role() == Role::Puzzle) {
            if let Value::Text(prompt) = &member.item.value {
                field::drop_examples(prompt, &mut member.records);
            }
        }
    }
    let roles = held_roles(&mut members, context).inspect(|&(puzzle, answer)| {
        let left =
            (0..members.len()).find(|&at| members[at].boards() > 0 && at != puzzle && Some(at) != answer);
        let names =
            || members.iter().map(|member| Column { name: member.item.name().into(), ..Column::default() });
        if left.is_some() && !findings.options.names_column() {
            Choice { puzzle, answer, left }.warn_of_left(&names().collect::<Vec<_>>(), findings);
        }
    });
    let roles = roles.or_else(|| chosen_roles(&members, context, findings));
    let Some((puzzle, answer)) = roles else {
        return members.into_iter().flat_map(|member| member.records).collect();
    };
    let is_reply = findings.holds_answers && members[puzzle].role() == Role::Answer && answer.is_none();
    if let (Member { item: Item { value: Value::Text(reply), .. }, records }, true) =
        (&mut members[puzzle], is_reply)
    {
        // A reply may repeat the puzzle before it answers.
        let last = records.pop().map(|last| field::answer(reply, &last.board, findings));
        *records = last.map(|board| Record::new(findings.line, board)).into_iter().collect();
    }
    let mut records = Vec::new();
    if members[puzzle].boards() == 1
        && (members[puzzle].role() == Role::Puzzle || is_reply || answer.is_some())
    {
        records =
            context.note_puzzle(members.iter().map(|member| member.item.name()), members[puzzle].item.name());
    }
    // Without an answer or an option, `{"easy": ..., "hard": ...}` is two puzzles.
    if answer.is_some() || findings.options.names_column() {
        records.extend(joined(&mut members, puzzle, answer, findings));
        // Records of their own under another key are in no column.
        members.retain(|member| member.boards() == 0);
    }
    records.extend(members.into_iter().flat_map(|member| member.records));
    records
}

/// The members under the keys that held the puzzle and the answer before. One that is missing is added.
fn held_roles(members: &mut Vec<Member>, context: &Context) -> Option<(usize, Option<usize>)> {
    let (puzzle_key, answer_key) = context.pair_keys()?;
    let position = |key| members.iter().position(|member| member.item.name() == key);
    let (puzzle, answer) = (position(puzzle_key), position(answer_key));
    let is_attempt = |key: &str| Meaning::of(key).is_attempt;
    let is_rival = |member: &Member| {
        let key = member.item.name();
        member.boards() > 0
            && match member.role() {
                Role::Answer => {
                    key != answer_key && !is_attempt(answer_key) && (answer.is_none() || is_attempt(key))
                }
                Role::Puzzle => puzzle.is_none(),
                _ => false,
            }
    };
    let is_own_record = |at: usize| members[at].boards() < members[at].records.len();
    if puzzle.or(answer).is_none() || members.iter().any(is_rival) || puzzle.is_some_and(is_own_record) {
        return None;
    }
    let mut add = |key: &str, board: Option<Found>| {
        let line = members[0].item.line;
        let item = Item { key: Some(key.into()), line, value: Value::Nothing };
        members.push(Member {
            item,
            records: board.into_iter().map(|board| Record::new(line, board)).collect(),
        });
        members.len() - 1
    };
    let puzzle = puzzle.unwrap_or_else(|| add(puzzle_key, Some(Err(lacks_key(puzzle_key)))));
    Some((puzzle, Some(answer.unwrap_or_else(|| add(answer_key, None)))))
}

pub(super) fn lacks_key(key: &str) -> String {
    format!("the record lacks the key {}, which the others have", excerpt(key))
}

/// The puzzle and the answer as a table with this one row would have them.
fn chosen_roles(
    members: &[Member],
    context: &mut Context,
    findings: &mut Findings,
) -> Option<(usize, Option<usize>)> {
    let column = |member: &Member| {
        let is_damaged = member.records.is_empty() && context.stands_for_board(&member.item);
        Column {
            name: member.item.name().into(),
            boards: member.boards(),
            full: member.records.iter().filter(|record| is_full(record)).count(),
            filled: usize::from(!is_damaged),
            flags: usize::from(!is_damaged),
            ..Column::default()
        }
    };
    let columns: Vec<Column> = members.iter().map(column).collect();
    let choice = Choice::among(&columns, 1, &findings.options).ok().flatten()?;
    findings.unused_column_option = false;
    let (puzzles, is_asked) = (&columns[choice.puzzle], findings.options.names_column());
    let holders = columns.iter().filter(|column| column.boards > 0).count();
    // In a reply, the last answer stands.
    let last = members.iter().rposition(|member| member.role() == Role::Answer && member.boards() > 0);
    let last = last.filter(|&at| findings.is_quoted() && at != choice.puzzle);
    let answer = last.or(choice.answer).filter(|&at| {
        let answers = &columns[at];
        let is_named = members[at].role() == Role::Answer
            && (members[choice.puzzle].role() != Role::Answer || puzzles.full == 0);
        let looks_solved = holders == 2 && (puzzles.full, answers.full, answers.boards) == (0, 1, 1);
        let is_all_null = match &members[at].item.value {
            Value::Row(cells) => cells.iter().all(|&cell| cell == Token::Empty),
            value => matches!(value, Value::Nothing),
        };
        let is_parallel = puzzles.boards <= 1 || answers.boards == puzzles.boards || is_all_null;
        if is_named && !is_parallel && answers.boards > usize::from(!answers.name.ends_with('s')) {
            findings.refuse(refusals::UNEQUAL_LISTS);
        }
        if (is_asked || is_named) && puzzles.boards == 1 && answers.boards > 0 {
            context.note_answer(&puzzles.name, &answers.name);
        }
        (is_asked || is_named || looks_solved) && is_parallel
    });
    if answer.is_some() {
        choice.warn(&columns, findings);
    }
    Some((choice.puzzle, answer))
}

/// Takes the puzzles of one member, each with its answer from another.
pub(super) fn joined(
    members: &mut [Member],
    puzzle: usize,
    answer: Option<usize>,
    findings: &mut Findings,
) -> Vec<Record> {
    let mut puzzles = std::mem::take(&mut members[puzzle].records);
    if puzzles.is_empty() {
        puzzles.push(Record::new(findings.line, Err(field::missing("puzzle", &members[puzzle].text()))));
    }
    let Some(member) = answer.map(|at| &mut members[at]) else { return puzzles };
    let is_text = matches!(member.item.value, Value::Text(_) | Value::Message(..));
    let (mut answers, text) = (std::mem::take(&mut member.records), member.text());
    match &puzzles[..] {
        [puzzle] if answers.is_empty() || is_text && (answers.len() > 1 || text.contains([' ', '\n'])) => {
            answers = vec![Record::new(None, field::answer(&text, &puzzle.board, findings))];
        }
        // Each of several listed answers is judged against the one puzzle.
        [puzzle] => puzzles = vec![puzzle.clone(); answers.len()],
        _ => {}
    }
    let mut answers = answers.into_iter().map(|record| record.answer.unwrap_or(record.board));
    let mut next = || answers.next().unwrap_or_else(|| Err(field::missing("value", "")));
    puzzles.into_iter().map(|puzzle| puzzle.with_answer(Some(next()))).collect()
}
