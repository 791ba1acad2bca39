//! A row of any format becomes one record, or one for each of its answers. Its other values are audited.
//!
//! Rows are held to the columns that the survey chose for their table. A row of a table that the survey did not see, or
//! with boards under better names, chooses its own.

use super::audit::is_another;
use super::fields::{
    Field, answers_by_position, column, drop_number_columns, find, flatten, is_table, lacks,
};
use super::tidy::REPLY;
use super::values::{missing_value, row_of_cells};
use super::{Judge, may_hold_board, refusals};
use crate::columns::{self, Column, Naming, Roles, Table};
use crate::error::Topic;
use crate::grammar::Syntax;
use crate::likeness;
use crate::names::{self, Meaning, Role, Variant};
use crate::problem::{Problem, Setting};
use crate::record::Record;
use crate::value::{Member, Node, Value};

impl Judge<'_> {
    pub(super) fn row(&mut self, line: u64, members: &[Member<'_>], place: &str, naming: Naming) {
        // In `puzzle: ..., solution: ..., puzzle: ...`, the key that comes again starts the next row.
        let has_role = |(key, _): &&Member<'_>| matches!(Role::of(key), Role::Puzzle | Role::Answer);
        let first = members.iter().find(has_role).map(|(key, _)| key);
        let starts =
            (0..members.len()).filter(|&at| Some(&members[at].0) == first).skip(1).chain([members.len()]);
        let mut start = 0;
        for end in starts {
            let (mut fields, mut rows) = (Vec::with_capacity(end - start), Vec::new());
            flatten(&members[start..end], "", &mut fields, &mut rows);
            drop_number_columns(&mut fields);
            let before = self.found.len();
            self.rules_read.clear();
            self.fields(if start == 0 { line } else { members[start].1.line }, &fields, place, naming);
            let read = std::mem::take(&mut self.rules_read);
            for (path, node) in &rows {
                self.key(node.line, path, node);
                self.value(node, &(names::joined(place, &names::stem(path)) + "[]"), false);
            }
            if self.found.len() > before
                && self.refuses_rules(&fields, |path| read.iter().any(|known| known == path))
            {
                self.found.truncate(before);
            }
            start = end;
        }
    }

    /// Judges a row. Returns `false` if it is a list that pairs nothing, and is yet to be judged.
    pub(super) fn fields(
        &mut self,
        line: u64,
        fields: &[Field<'_, '_>],
        place: &str,
        naming: Naming,
    ) -> bool {
        let has_rules = self.expected.has_rules
            || fields.iter().any(|(path, node)| names::is_rules(path) && node.is_set());
        self.expecting(crate::cells::Expected { has_rules, ..self.expected }, |judge| {
            let table = judge.profile.table(place);
            match table.and_then(|table| Some((table, table.roles.as_ref()?))) {
                Some((table, roles)) if judge.is_held_to(roles, fields, place, naming) => {
                    judge.with_roles(line, fields, table, roles)
                }
                _ => return judge.by_content(line, fields, place, naming),
            }
            true
        })
    }

    /// Whether a row is one of its table's, rather than one with boards under other names.
    fn is_held_to(&mut self, roles: &Roles, fields: &[Field<'_, '_>], place: &str, naming: Naming) -> bool {
        let has = |path: &String| find(fields, path).is_some();
        let (has_puzzle, has_answer) = (has(&roles.puzzle), roles.answer.as_ref().is_some_and(has));
        let is_attempt = roles.answer.as_ref().is_some_and(|answer| Meaning::of(answer).is_attempt);
        let is_rival = |(path, node): &&Field<'_, '_>| {
            let is_chosen = *path == roles.puzzle || roles.answer.as_deref() == Some(path);
            let meaning = || Meaning::of(path);
            !is_chosen
                && may_hold_board(node)
                && (!has_puzzle
                    || naming == Naming::Items
                    || meaning().role == Role::Answer && !is_attempt && (!has_answer || meaning().is_attempt))
        };
        let is_named = self.profile.options.names_column() && has_puzzle;
        let mark = self.ledger.mark();
        let has_rival =
            !is_named && fields.iter().filter(is_rival).any(|field| !self.records(field, place).is_empty());
        self.ledger.rewind(mark);
        (has_puzzle || has_answer) && !has_rival
    }

    fn records(&mut self, (path, node): &Field<'_, '_>, place: &str) -> Vec<Record> {
        match node.value {
            Value::Null | Value::Number(_) | Value::Fault(_) => Vec::new(),
            _ if Meaning::of(path).variant != Variant::Never
                && !node.is_nested()
                && !may_hold_board(node) =>
            {
                Vec::new()
            }
            _ => self.collect(|judge| judge.value(node, &names::joined(place, path), false)),
        }
    }

    /// Judges a row as a table with this one row would have it.
    fn by_content(&mut self, line: u64, fields: &[Field<'_, '_>], place: &str, naming: Naming) -> bool {
        let mark = self.ledger.mark();
        let found: Vec<_> = fields.iter().map(|field| self.records(field, place)).collect();
        let holders = found.iter().filter(|records| !records.is_empty()).count();
        let is_puzzle = |record: &Record| record.board.is_ok() && !record.is_full();
        let puzzles =
            found.iter().find(|records| records.iter().any(is_puzzle)).map_or(&[][..], |records| records);
        let parallel: Vec<_> = found.iter().map(|records| answers_by_position(puzzles, records)).collect();
        let is_parallel = parallel.contains(&true);
        let is_several = |records: &Vec<Record>| {
            records.len() > 1 && !is_parallel || records.iter().any(|record| record.answer.is_some())
        };
        if naming == Naming::Items && (holders > 2 || found.iter().any(is_several)) {
            return false;
        }
        let first = puzzles.iter().find(|record| is_puzzle(record));
        let columns =
            (0..fields.len()).map(|at| column(&fields[at], &found[at], first, parallel[at])).collect();
        let own = Table { place: place.into(), naming, columns, rows: 1, first_line: line, roles: None };
        let is_asked =
            self.profile.options.puzzle_column.as_ref().is_some_and(|name| own.named(name).is_some());
        if let Some(tally) =
            self.ledger.tally.as_mut().filter(|_| self.quote.is_none() && (holders > 0 || is_asked))
        {
            if tally.len() < crate::SAMPLE && tally.iter().all(|table| table.place != place) {
                tally.push(Table { columns: Vec::new(), rows: 0, ..own.clone() });
            }
            tally.iter_mut().filter(|table| table.place == place).for_each(|table| table.add(own.clone()));
        }
        let usual = self.profile.table(place);
        let has_boards = own.columns.iter().any(|column| column.boards > 0 || column.layouts > 0);
        // Neighbours that pair nothing say more than this row does.
        let own = if usual.is_some_and(|usual| usual.roles.is_none() && naming != Naming::Keys) {
            own
        } else {
            own.chosen(&self.profile.options)
        };
        match own.roles.clone().filter(|_| has_boards) {
            Some(mut roles) => {
                // In a reply, the last answer stands.
                let is_answer = |column: &&Column| {
                    column.boards > 0 && Role::of(&column.path) == Role::Answer && column.path != roles.puzzle
                };
                let last = own.columns.iter().rfind(is_answer).filter(|_| self.quote.is_some());
                roles.answer = last.map(|column| column.path.clone()).or(roles.answer);
                self.ledger.rewind(mark);
                self.with_roles(line, fields, &own, &roles);
            }
            None if holders == 0 => {
                return self.without_board(line, fields, usual) || naming != Naming::Items;
            }
            None if naming == Naming::Items => return false,
            None => self.each(fields, found, usual),
        }
        true
    }

    /// Makes each board of a row a record.
    fn each(&mut self, fields: &[Field<'_, '_>], found: Vec<Vec<Record>>, usual: Option<&Table>) {
        let before = self.found.len();
        let holders: Vec<_> = fields
            .iter()
            .zip(&found)
            .filter(|(_, records)| !records.is_empty())
            .map(|((path, _), _)| &**path)
            .collect();
        // As in `{"p1": ..., "p2": ...}`, where `p3` must be a board too.
        let series =
            holders.get(1).map(|path| names::stem(path)).filter(|stem| *stem == names::stem(holders[0]));
        let usual_holders = usual
            .iter()
            .flat_map(|table| &table.columns)
            .filter(|column| column.boards > 0)
            .map(|column| &*column.path);
        let has_only_asides =
            holders.iter().copied().chain(usual_holders).all(|path| Role::of(path) == Role::Aside);
        for (field @ (path, node), records) in fields.iter().zip(found) {
            let is_in_series = || {
                !node.is_nested()
                    && series.as_ref().is_some_and(|stem| *stem == names::stem(path) && stem != path)
            };
            let is_scrap = || {
                !holders.is_empty()
                    && node.text().is_some_and(|text| likeness::is_scrap(text, 24, self.expected))
            };
            let is_always_board = |table: &Table| {
                table.rows > 1
                    && table
                        .column(path)
                        .is_some_and(|column| column.boards + 1 >= table.rows && column.boards > 1)
            };
            // A prompt may show the puzzle that another key holds.
            let is_repeat = fields.len() < 64
                && Role::of(path) == Role::Puzzle
                && node.text().is_some_and(|text| text.contains(' '))
                && !records.iter().any(|record| is_another(record, &self.found[before..]));
            let is_missing = records.is_empty()
                && (usual.is_some_and(is_always_board)
                    || self.quote.is_none() && (is_in_series() || is_scrap()));
            self.key(node.line, path, node);
            if is_missing {
                self.malformed(node.line, missing_value("board", node));
            } else if Role::of(path) == Role::Aside && !has_only_asides && !is_table(field, &records) {
                self.warn_of_column(field, &records, &[]);
            } else if !is_repeat {
                self.found.extend(records);
            }
        }
    }

    /// Reports a row with no board, if it has the keys of the rows that have one.
    fn without_board(&mut self, line: u64, fields: &[Field<'_, '_>], usual: Option<&Table>) -> bool {
        fields.iter().for_each(|(path, node)| self.key(node.line, path, node));
        let Some(table) = usual else { return false };
        let shared = fields.iter().filter(|(path, _)| table.column(path).is_some()).count();
        // An object before the first record may be a heading, unless it has just the keys of one.
        let is_heading =
            line < table.first_line && (shared + 1 < table.columns.len().max(2) || fields.len() == 1);
        let holder = table.roles.as_ref().map(|roles| &roles.puzzle).or(table
            .columns
            .iter()
            .find(|column| column.boards == table.rows)
            .map(|column| &column.path));
        let holder = holder.filter(|_| {
            2 * shared >= fields.len() && !is_heading && (table.roles.is_some() || table.rows > 1)
        });
        let why = holder.map(|path| {
            find(fields, path).map_or_else(|| lacks(path).into(), |node| missing_value("puzzle", node))
        });
        self.found.extend(why.map(|why| Record::malformed(line, why)));
        holder.is_some()
    }

    fn with_roles(&mut self, line: u64, fields: &[Field<'_, '_>], table: &Table, roles: &Roles) {
        let (place, options) = (&table.place, &self.profile.options);
        let answer_field = roles.answer.as_ref().map(|path| find(fields, path));
        let puzzle_field = fields.iter().find(|(path, _)| *path == roles.puzzle);
        let mut puzzles =
            puzzle_field.map(|field| self.puzzles(field, place, answer_field.is_some())).unwrap_or_default();
        if puzzles.is_empty() {
            let (is_lone, has_board) = (
                fields.len() == 1 && table.columns.len() > 1,
                answer_field.flatten().is_some_and(may_hold_board),
            );
            if line < table.first_line && is_lone && table.naming == Naming::Keys && !has_board {
                return;
            } else if puzzle_field.is_none() && !has_board {
                self.without_board(line, fields, Some(table));
                return;
            }
            let what = if Role::of(&roles.puzzle) == Role::Answer { "value" } else { "puzzle" };
            let why = puzzle_field
                .map_or_else(|| lacks(&roles.puzzle).into(), |(_, node)| missing_value(what, node));
            puzzles.push(Record::malformed(puzzle_field.map_or(line, |(_, node)| node.line), why));
        }
        let (puzzles, rules_read) = self.with_row_rules(puzzles, fields, roles);
        let null = Node::new(line, Value::Null);
        let records = match answer_field {
            Some(answers) => self.answered(puzzles, answers.unwrap_or(&null)),
            None => puzzles,
        };
        if let Some(doubt) = table.doubt().filter(|_| {
            !options.names_column() && self.quote.is_none() && roles.answer.as_deref() != Some(REPLY)
        }) {
            self.warn(Topic::AnswerColumn, line, || doubt);
        }
        // Of two fields with one name, only the first is chosen.
        let chosen = [Some(&roles.puzzle), roles.answer.as_ref(), roles.regions.as_ref()]
            .map(|path| find(fields, path?));
        let is_chosen = |node: &Node<'_>| chosen.iter().flatten().any(|&chosen| std::ptr::eq(chosen, node));
        let mut own_rows = Vec::new();
        let has_rules = |record: &Record| record.board().is_ok_and(|board| !board.rules().is_empty());
        let outer = std::mem::replace(&mut self.has_variants, records.iter().any(has_rules));
        if Meaning::of(&roles.puzzle).hints_at_variant && self.quote.is_none() {
            self.warn_of_variant(line, &roles.puzzle);
        }
        for field @ (path, node) in fields.iter().filter(|(_, node)| !is_chosen(node)) {
            self.key(node.line, path, node);
            let is_debris = path.is_empty() && !records.iter().all(Record::is_sound);
            let is_settled = is_debris
                || options.names_column()
                || self.quote.is_some()
                || self.ledger.has_warned(Topic::OtherColumn);
            if may_hold_board(node) && !names::is_rules(path) && (node.is_nested() || !is_settled) {
                let mark = self.ledger.mark();
                let others = self.records(field, place);
                if is_table(field, &others) {
                    own_rows.extend(others);
                } else {
                    self.ledger.rewind(mark);
                    self.warn_of_column(field, if is_settled { &[] } else { &others }, &records);
                }
            }
        }
        self.found.extend(records.into_iter().chain(own_rows));
        (self.rules_read, self.has_variants) = (rules_read, outer);
    }

    fn warn_of_column(&mut self, (path, node): &Field<'_, '_>, others: &[Record], kept: &[Record]) {
        let text = node.text().unwrap_or_default();
        // Masks and pencil marks are no boards, so there only a board that lost or gained a few cells is one.
        let may_be_damaged = Role::of(path) != Role::Aside
            || (1..=4).contains(&text.len().abs_diff(81)) && likeness::is_scrap(text, 24, self.expected);
        // Lists of one length are compared by position.
        let beside = |at: usize| if others.len() == kept.len() { &kept[at..=at] } else { kept };
        if others
            .iter()
            .enumerate()
            .any(|(at, other)| (may_be_damaged || other.board.is_ok()) && is_another(other, beside(at)))
        {
            let has_rows = matches!(self.profile.syntax, Syntax::Table(_)) && text.contains('\n');
            self.warn(Topic::OtherColumn, node.line, || {
                let problem =
                    Problem::new(format!("{} holds boards too, which are not checked", columns::label(path)))
                        .suggest(
                            "choose with {} and {}",
                            &[(Setting::PuzzleColumn, None), (Setting::AnswerColumn, None)],
                        );
                if has_rows {
                    problem.advise("if they are the next rows, remove the stray quote before them")
                } else {
                    problem
                }
            });
        }
    }

    /// The puzzles in a field. A prompt may show examples too: its puzzle is the last board with blanks.
    fn puzzles(
        &mut self,
        field @ (path, node): &Field<'_, '_>,
        place: &str,
        has_answer: bool,
    ) -> Vec<Record> {
        let mut records = self.records(field, place);
        let Some(text) = node.text().filter(|text| records.len() > 1 || text.contains([' ', '\n'])) else {
            return records;
        };
        let count = records.len() + records.iter().filter(|record| record.answer.is_some()).count();
        let words = text
            .split_whitespace()
            .filter(|word| word.len() > 1 && word.chars().all(char::is_alphabetic))
            .count();
        let shape = records.last().and_then(|last| last.board().ok()).map(|board| board.shape());
        let has_blanks = |record: &Record| record.board.is_ok() && !record.is_full();
        if let Some(shape) = shape.filter(|_| Role::of(path) == Role::Answer && self.profile.holds_answers) {
            // A reply may repeat the puzzle before it answers.
            self.reply(node.line, text, shape, None)
                .map(|board| Record::new(node.line, board))
                .into_iter()
                .collect()
        } else if let Some(at) = records
            .iter()
            .rposition(has_blanks)
            .filter(|_| count > 1 && words > if has_answer { 0 } else { 4 })
        {
            let puzzle = vec![records.remove(at).with_answer(None)];
            if records.iter().any(|example| has_blanks(example) && is_another(example, &puzzle)) {
                self.warn(
                    Topic::Examples,
                    node.line,
                    || "of several puzzles in a prompt, only the last is checked",
                );
            }
            puzzle
        } else if count > 1 && has_answer {
            vec![Record::malformed(node.line, format!("the field holds {count} boards, expected one"))]
        } else {
            records
        }
    }

    /// One puzzle with each of its answers, or each of several with the answer at its position.
    fn answered(&mut self, mut puzzles: Vec<Record>, node: &Node<'_>) -> Vec<Record> {
        if let [puzzle] = &puzzles[..] {
            let answers = self.answers(node, &puzzle.board);
            let puzzles = std::iter::repeat_n(puzzles.remove(0), answers.len());
            return puzzles.zip(answers).map(|(puzzle, answer)| puzzle.with_answer(Some(answer))).collect();
        }
        let (answers, null) = (node.items(), Node::new(node.line, Value::Null));
        if answers.len() != puzzles.len()
            && node.is_set()
            && row_of_cells(node).is_none_or(|cells| !cells.iter().all(|cell| cell.is_blank()))
        {
            self.refuse(node.line, refusals::unpaired_lists("they differ in length"));
            return puzzles;
        }
        let answered = |(at, puzzle): (usize, Record)| {
            let answer = self.answer(answers.get(at).unwrap_or(&null), &puzzle.board);
            puzzle.with_answer(Some(answer))
        };
        puzzles.into_iter().enumerate().map(answered).collect()
    }
}
