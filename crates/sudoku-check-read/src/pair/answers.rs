//! What the other fields of a puzzle's row are to it: answers, its key, saved games, repeats and examples.

use sudoku_check::Board;

use super::Pairing;
use super::columns::{Roles, Table};
use super::fields::{Field, is_flag, is_prose};
use crate::cells::Found;
use crate::record::{Record, Unchecked, UncheckedKind};
use crate::sight::{Excuse, Seen, Sighted, Sighting, Weight, missing_value, tidy};
use crate::syntax::value::Value;
use crate::words::is_one_of;
use crate::words::roles::{Meaning, Origin, Role};

impl Pairing<'_> {
    /// A row's answers and its key, unless it has no field for answers.
    pub(super) fn answers_in(
        &self,
        fields: &[&Field<'_, '_>],
        beside: Option<&Field<'_, '_>>,
        puzzle: Option<&Record>,
        roles: &Roles,
        table: Option<&Table>,
    ) -> Option<(Vec<Found>, Option<Found>)> {
        let is_held = |field: &Field<'_, '_>| roles.answers.iter().any(|path| *path == field.path);
        let is_answer = |field: &&Field<'_, '_>| {
            let (meaning, is_new) =
                (field.meaning(), || table.is_none_or(|table| table.column(&field.path).is_none()));
            roles.regions.as_deref() != Some(&field.path)
                && (is_held(field)
                    || meaning.role == Role::Answer
                        && meaning.promises_board
                        && !is_flag(field.value.node)
                        && is_new()
                    || beside.zip(puzzle).is_some_and(|(beside, puzzle)| field.has_answer(beside, puzzle)))
        };
        let mut fields: Vec<_> = fields
            .iter()
            .copied()
            .filter(|field| is_answer(field) || roles.key.as_deref() == Some(&field.path))
            .collect();
        let is_chosen = self.options.answer_column.is_some();
        // Beside what a model gave, or may have, the surest stored solution is the key.
        let origin = |path: &str, is_held: bool| {
            if is_chosen && is_held { Origin::Model } else { Meaning::of(path).origin }
        };
        let origins = fields.iter().map(|field| origin(&field.path, is_held(field)));
        // A stored solution never stands in for a model's answer that the row lacks.
        let has_model = roles.answers.iter().any(|path| origin(path, true) == Origin::Model);
        let least = origins
            .chain(has_model.then_some(Origin::Model))
            .min()
            .or(roles.answers.first().map(|_| Origin::Stored))?;
        let rank = |field: &Field<'_, '_>| match &self.options.key_column {
            Some(_) => (roles.key.as_deref() == Some(&field.path)).then_some(Origin::Stored),
            None => Some(origin(&field.path, is_held(field)))
                .filter(|&own| own > least.max(Origin::Unknown) && field.leaf().is_some()),
        };
        let key = (0..fields.len())
            .rev()
            .filter(|&at| rank(fields[at]).is_some())
            .max_by_key(|&at| rank(fields[at]));
        let (key, board) = (key.map(|at| fields.remove(at)), puzzle.and_then(|puzzle| puzzle.board().ok()));
        if is_chosen {
            fields
                .extract_if(.., |field| !is_held(field))
                .for_each(|field| field.value.excuse(Excuse::Chosen));
        }
        if !self.options.wants_answers() {
            key.iter().for_each(|key| key.value.excuse(Excuse::Chosen));
            return None;
        }
        let key = key.and_then(|key| answers(key.value, board).pop());
        let all = merged(fields.iter().map(|field| field.value), board);
        Some(match (all.is_empty(), fields.is_empty() && roles.answers.is_empty()) {
            // A key with no answer beside it is the answer.
            (true, true) => (vec![key?], None),
            (true, false) => (vec![Err("the value is empty".into())], key),
            _ => (all, key),
        })
    }

    /// Settles what else a row's fields show, beside the puzzle that is the entry at `start`.
    pub(super) fn repeats_and_states(&mut self, start: usize, fields: &[&Field<'_, '_>], roles: &Roles) {
        let Some(puzzle) = self.entries.get_mut(start).map(|entry| &mut entry.record) else { return };
        let is_reply = |meaning: Meaning| meaning.role == Role::Answer && meaning.origin < Origin::Stored;
        let has_reply = fields.iter().any(|field| is_reply(field.meaning()));
        for field in fields.iter().filter(|field| roles.regions.as_deref() != Some(&field.path)) {
            // With no reply after it, a full grid at the end of the working is the model's last word.
            let mut last = None;
            if !has_reply && field.meaning().role == Role::Working {
                field.value.visit_open("", &mut |_, seen| last = seen.board().cloned().or(last.take()));
            }
            let is_last =
                |seen: &Sighting| seen.board().is_some_and(|own| own.is_full() && last.as_ref() == Some(own));
            field.value.visit_open("", &mut |_, sighting| match (&sighting.seen, field.meaning().role) {
                (_, Role::Working) if !is_last(sighting) => sighting.excuse(Excuse::Working),
                (Seen::Board(other), _) if puzzle.is_repeated_by(other) => {
                    // A link has the rules that the bare givens lack.
                    let other = sighting.claim().unwrap_or_else(|| other.clone());
                    if puzzle.board().is_ok_and(|board| board.is_classic()) {
                        puzzle.board = other.board;
                    }
                    Unchecked::add(&mut puzzle.unchecked, other.unchecked);
                    puzzle.answer = puzzle.answer.take().or(other.answer);
                }
                (Seen::ShortLink(_), _) => sighting.excuse(Excuse::Repeat),
                (Seen::Marks(_), _) => sighting.excuse(Excuse::Aside),
                (Seen::Damage(_), _) => {}
                _ if self.options.names_column() => sighting.excuse(Excuse::Chosen),
                (Seen::Refused(why), _) if sighting.weight == Weight::Firm => {
                    sighting.excuse(Excuse::Repeat);
                    Unchecked::add(
                        &mut puzzle.unchecked,
                        [Unchecked::new(UncheckedKind::Drawing, why.cause())],
                    );
                }
                (_, Role::Puzzle) if is_prose(field.value) => excuse_example(sighting),
                (Seen::Board(other), _) if puzzle.is_answered_by(other) => {
                    let (state, written) =
                        (sighting.claim().and_then(|state| state.board.ok()), puzzle.board.as_mut());
                    // Of a game's history, the first state with a repeat is the one to show.
                    let written =
                        written.ok().filter(|written| written.state.as_deref().is_none_or(Board::is_valid));
                    written
                        .into_iter()
                        .zip(state)
                        .for_each(|(written, state)| written.state = Some(state.board.into()));
                }
                (_, Role::Aside) if sighting.weight < Weight::Firm => sighting.excuse(Excuse::Aside),
                _ => {}
            });
        }
    }
}

pub(super) fn excuse_example(sighting: &Sighting) {
    if sighting.board().is_some_and(|example| example.board().is_ok_and(Board::is_valid)) {
        sighting.excuse(Excuse::Example);
    }
}

/// The answers of several fields. Those that hold the same board are one, but the items of one list never merge.
fn merged<'s>(fields: impl Iterator<Item = &'s Sighted<'s>>, puzzle: Option<&Board>) -> Vec<Found> {
    let is_same = |one: &Found, other: &Found| match (one, other) {
        (Ok(one), Ok(other)) => one.board.values() == other.board.values(),
        _ => one.is_err() && other.is_err(),
    };
    let mut all = Vec::<Found>::new();
    for field in fields {
        let mut unmatched: Vec<_> = (0..all.len()).collect();
        for answer in answers(field, puzzle) {
            // Two long lists are compared by position.
            match unmatched.iter().take(crate::SAMPLE).position(|&at| is_same(&all[at], &answer)) {
                Some(at) => drop(unmatched.remove(at)),
                None => all.push(answer),
            }
        }
    }
    all
}

/// The answers in a value: none if it is empty, or one, or one for each item of a list.
fn answers(value: &Sighted<'_>, puzzle: Option<&Board>) -> Vec<Found> {
    let or_missing = |value: &Sighted<'_>, found: Vec<Found>| match found.is_empty() {
        true => vec![Err(missing_value("value", value.claim()))],
        false => found,
    };
    let node = value.node;
    if value.is_object() {
        let is_answer = |member: &&Sighted<'_>| match Meaning::of(member.key) {
            Meaning { role: Role::Working | Role::Aside, .. } => (member.excuse(Excuse::Working), false).1,
            meaning if meaning.is_puzzle() => false,
            meaning => {
                meaning.origin == Origin::Model && meaning.promises_board
                    || member.has(&|seen| seen.weight > Weight::Faint && seen.board().is_some())
            }
        };
        let is_text = |member: &&Sighted<'_>| {
            is_one_of(member.key, "text content message") || Meaning::of(member.key).promises_board
        };
        let mut members: Vec<_> = value.children.iter().filter(is_answer).collect();
        members.extend(value.children.iter().find(is_text).filter(|_| members.is_empty()));
        merged(members.into_iter(), puzzle)
    } else if value.is_leaf()
        || is_flag(node)
        || node.items().iter().any(tidy::is_row) && !value.children.iter().any(Sighted::has_board)
    {
        let is_empty = node.value == Value::Null || !node.is_set() && !is_flag(node);
        Vec::from_iter((!is_empty).then(|| value.sight.answer(value, puzzle)))
    } else {
        value.children.iter().flat_map(|item| or_missing(item, answers(item, puzzle))).collect()
    }
}
