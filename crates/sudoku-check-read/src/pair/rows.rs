//! A row of any format becomes one record, or one for each of its answers.
//!
//! Rows are held to the columns that the survey chose for their table, so that an empty or garbled value there is
//! malformed. A row of a table that the survey did not see, or with its puzzle under another name, chooses its own.

use super::columns::{self, Column, Naming, Roles, Table};
use super::fields::{Field, find, flatten, is_flag, is_prose, subject};
use super::{Entry, Pairing};
use crate::record::Record;
use crate::sight::{Excuse, Sighted, Sighting, Weight, digits_in, missing_value, refusals, tidy};
use crate::words::is_one_of;
use crate::words::roles::{self, Adds, Label, Meaning, Role};

impl Pairing<'_> {
    pub(super) fn object(&mut self, object: &Sighted<'_>, place: &str, naming: Naming) {
        let place = if tidy::is_own_record(object.node) { columns::NO_PLACE } else { place };
        // In `puzzle: ..., solution: ..., puzzle: ...`, the key that comes again starts the next row.
        let has_role = |member: &&Sighted<'_>| matches!(Role::of(member.key), Role::Puzzle | Role::Answer);
        let (first, mut seen) = (object.children.iter().find(has_role).map(|member| member.key), 0);
        let mut rest = &object.children[..];
        while !rest.is_empty() {
            let starts_row = |member: &Sighted<'_>| {
                seen += usize::from(Some(member.key) == first);
                seen == 2
            };
            let (members, mut fields) =
                (rest.split_off(..rest.iter().position(starts_row).unwrap_or(rest.len())), Vec::new());
            let members = members.unwrap_or_default();
            flatten(members, "", &mut fields);
            let is_first = std::ptr::eq(members.as_ptr(), object.children.as_ptr());
            self.row(if is_first { object.node.line } else { members[0].node.line }, &fields, place, naming);
            seen = 0;
        }
    }

    pub(super) fn row(&mut self, line: u64, fields: &[Field<'_, '_>], place: &str, naming: Naming) {
        let (start, table) = (self.entries.len(), self.table(place));
        if self.parallel(line, fields, place) {
            return;
        }
        let is_held = |roles: &&Roles| {
            let is_puzzle =
                |field: &Field<'_, '_>| field.value.has(&|seen| seen.board().is_some_and(Record::is_puzzle));
            find(fields, &roles.puzzle)
                .is_some_and(|field| field.leaf().is_some() || !field.value.has_board())
                || fields.iter().any(|field| {
                    roles.answers.iter().any(|path| *path == field.path) && field.value.has_board()
                }) && !fields.iter().any(is_puzzle)
        };
        let own;
        let roles = match table.and_then(|table| table.roles.as_ref()).filter(is_held) {
            Some(roles) => Some((roles, Weight::Firm)),
            None => {
                own = table_of(line, fields, place, naming).chosen(self.options);
                let is_asked =
                    self.options.puzzle_column.as_ref().is_some_and(|name| own.named(name).is_some());
                let has_boards = own.columns.iter().any(|column| column.boards + column.layouts > 0);
                self.rows
                    .iter_mut()
                    .filter(|_| has_boards || is_asked)
                    .for_each(|rows| rows.push(own.clone()));
                own.roles.as_ref().filter(|_| has_boards).map(|roles| (roles, own.weight))
            }
        };
        match roles {
            Some((roles, weight)) => self.with_roles(line, fields, place, roles, weight),
            None => self.each(line, fields, place, table),
        }
        self.add_rules(start, line, fields, roles.map(|(roles, _)| roles));
    }

    /// Makes a row of each position, if the fields are columns: a list of puzzles beside lists of as many other values.
    fn parallel(&mut self, line: u64, fields: &[Field<'_, '_>], place: &str) -> bool {
        let boards = |field: &Field<'_, '_>, is_it: fn(&Record) -> bool| {
            let has = |item: &&Sighted<'_>| item.has(&|sighting| sighting.board().is_some_and(is_it));
            field.value.children.iter().filter(has).count()
        };
        let lists =
            || fields.iter().filter(|field| !field.value.is_object() && field.value.children.len() > 1);
        let is_of_puzzles = |field: &&Field<'_, '_>| {
            matches!(field.meaning().role, Role::Puzzle | Role::Unknown)
                && 2 * boards(field, Record::is_puzzle) >= field.value.children.len()
        };
        let Some(puzzles) = lists().find(is_of_puzzles).filter(|_| fields.len() > 1) else { return false };
        let count = puzzles.value.children.len();
        let is_column = |field: &&Field<'_, '_>| {
            let is_range = field.value.key == "digits" && digits_in(field.value.node).is_some();
            !field.value.is_object() && field.value.node.items().len() == count && !is_range
        };
        let is_missing =
            |field: &&Field<'_, '_>| field.meaning().role == Role::Answer && !field.value.node.is_set();
        let is_beside = |field: &Field<'_, '_>| {
            let has_answers = field.meaning().role == Role::Answer && !is_flag(field.value.node)
                || 2 * boards(field, Record::is_full) >= count;
            field.path != puzzles.path
                && is_column(&field)
                && (has_answers || !field.value.has_board() || field.is_layout() || field.value.is_leaf())
                || is_missing(&field) && field.meaning().promises_board
        };
        let is_rival =
            |field: &Field<'_, '_>| field.path != puzzles.path && is_of_puzzles(&field) && !is_beside(field);
        let has_rows = puzzles
            .value
            .children
            .iter()
            .any(|item| item.has(&|seen| seen.board().is_some_and(Record::is_full)));
        if !fields.iter().any(is_beside)
            || lists().any(is_rival)
            || has_rows && !puzzles.value.children[0].is_leaf()
        {
            return false;
        }
        let (start, row_place) = (self.entries.len(), format!("{place}[=]"));
        // Beside 81 puzzles, a list of 81 ratings is a column, and no board.
        fields
            .iter()
            .filter(is_column)
            .filter(|field| field.value.is_leaf())
            .for_each(|field| field.value.excuse(Excuse::Aside));
        for at in 0..count {
            let mut row: Vec<_> = fields.iter().filter(is_missing).cloned().collect();
            for Field { path, value } in fields.iter().filter(is_column) {
                match value.children.get(at).filter(|_| value.children.len() == count) {
                    Some(item) if item.is_object() => flatten(&item.children, path, &mut row),
                    Some(value) => row.push(Field { path: (&**path).into(), value }),
                    None => {}
                }
            }
            let (before, line) = (self.entries.len(), puzzles.value.children[at].node.line);
            self.row(line, &row, &row_place, Naming::Keys);
            if self.entries.len() == before {
                let item = puzzles.value.children[at].claim();
                self.entries.push(Entry::malformed(line, missing_value("board", item), Weight::Near));
            }
        }
        let others: Vec<_> = fields.iter().filter(|field| !is_column(field)).cloned().collect();
        self.each(line, &others, place, None);
        self.add_rules(start, line, &others, None);
        true
    }

    /// Makes each board of a row a record. A row with none is malformed if it has the keys of the rows that have one.
    fn each(&mut self, line: u64, fields: &[Field<'_, '_>], place: &str, table: Option<&Table>) {
        let (start, holders) = (self.entries.len(), || fields.iter().filter(|field| field.value.has_board()));
        // As in `{"p1": ..., "p2": ...}`, where `p3` must be a board too.
        let mut stems = holders().filter(|field| field.value.is_leaf()).map(|field| roles::stem(&field.path));
        let series = stems.next().filter(|stem| stems.next().as_ref() == Some(stem));
        let has_others = holders().any(|field| field.meaning().role != Role::Aside);
        // Beside `easy`, `killer` is a level of difficulty.
        let has_levels = holders().any(|field| is_one_of(&field.path, "easy medium hard expert"));
        for field @ Field { path, value } in fields {
            let is_repeat = |seen: &Sighting| {
                let is_known = |other| {
                    self.entries[start..].iter().take(64).any(|entry| entry.record.is_repeated_by(other))
                };
                seen.board().is_some_and(is_known)
            };
            let is_expected = || {
                series
                    .as_ref()
                    .is_some_and(|stem| *stem == roles::stem(path) && stem != path && !value.node.is_nested())
                    || table.is_some_and(|table| table.always_has_board(path)) && has_others
            };
            if field.meaning().role == Role::Aside && has_others && value.is_leaf() {
                value
                    .sightings()
                    .iter()
                    .filter(|seen| seen.weight < Weight::Firm)
                    .for_each(|seen| seen.excuse(Excuse::Aside));
            } else if field.meaning().is_puzzle() && is_prose(value) && subject(value).is_some_and(is_repeat)
            {
                value.excuse(Excuse::Repeat);
            } else if field.meaning().adds != Adds::Nothing && !value.has_likely_board() {
            } else if value.has_board() || self.tables.iter().any(|table| table.is_within(place, path)) {
                let inner = roles::joined(
                    place,
                    &if value.is_object() { roles::stem(path) + "[]" } else { path.to_string() },
                );
                self.keyed(if has_levels && path == "killer" { "" } else { path }, value, &inner);
            } else if is_expected() {
                self.entries.push(Entry::malformed(
                    value.node.line,
                    missing_value("board", value.claim()),
                    Weight::Near,
                ));
            }
        }
        let shared =
            |table: &Table| fields.iter().filter(|field| table.column(&field.path).is_some()).count();
        // An object before the first record may be a heading, unless it has just the keys of one.
        let is_row = |table: &&Table| {
            let is_heading = line < table.first_line
                && (shared(table) + 1 < table.columns.len().max(2) || fields.len() == 1);
            self.entries.len() == start && 2 * shared(table) >= fields.len() && !is_heading
        };
        if let Some(path) = table.filter(is_row).and_then(Table::holder) {
            let why = find(fields, path)
                .map_or_else(|| columns::lacks(path), |field| missing_value("puzzle", field.value.claim()));
            self.entries.push(Entry::malformed(line, why, Weight::Firm));
        }
    }

    fn with_roles(
        &mut self,
        line: u64,
        fields: &[Field<'_, '_>],
        place: &str,
        roles: &Roles,
        weight: Weight,
    ) {
        let (start, field) = (self.entries.len(), find(fields, &roles.puzzle));
        let seen = field.and_then(Field::leaf).and_then(subject).and_then(Sighting::board);
        let is_refused = field.is_some_and(|field| field.value.has(&Sighting::is_objection));
        let is_heading =
            self.table(place).is_some_and(|table| line < table.first_line && table.columns.len() > 1);
        if seen.is_none() && (is_refused || is_heading && fields.len() == 1 && !fields[0].value.has_board()) {
            return fields
                .iter()
                .filter(|other| other.path != roles.puzzle)
                .for_each(|other| other.value.excuse(Excuse::Repeat));
        }
        let others = || fields.iter().filter(|other| field.is_none_or(|field| !std::ptr::eq(field, *other)));
        let (rows, others): (Vec<_>, Vec<_>) = others().partition(|other| other.has_rows(seen));
        let answers = self.answers_in(&others, field, seen, roles, self.table(place));
        match field.and_then(Field::leaf).filter(|_| seen.is_some()) {
            Some(leaf) => self.puzzle_in(leaf, &roles.puzzle, answers.is_some()),
            None => {
                let what = if Role::of(&roles.puzzle) == Role::Answer { "value" } else { "puzzle" };
                let why = field.map_or_else(
                    || columns::lacks(&roles.puzzle),
                    |field| missing_value(what, field.value.claim()),
                );
                self.entries.push(Entry::malformed(
                    field.map_or(line, |field| field.value.node.line),
                    why,
                    weight,
                ));
            }
        }
        self.repeats_and_states(start, &others, roles);
        if let Some((answers, key)) = answers
            && let Some(puzzle) = self.entries.pop()
        {
            let mut record = puzzle.record.clone().with_key(key.or(puzzle.record.answer.clone()));
            for answer in answers {
                self.entries.push(puzzle.with_record(record.clone().with_answer(Some(answer))));
                record.board.iter_mut().for_each(|written| written.state = None);
            }
        }
        let is_own = place == columns::NO_PLACE;
        let (weight, label) =
            if is_own { (Weight::Firm, Label::Puzzle) } else { (weight, Label::of_path(&roles.puzzle)) };
        let id = roles.id.as_ref().and_then(|path| find(fields, path)?.id());
        for entry in &mut self.entries[start..] {
            (entry.weight, entry.label, entry.record.id) = (entry.weight.max(weight), label, id.clone());
        }
        for Field { path, value } in rows {
            self.keyed(path, value, &roles::joined(place, path));
        }
    }

    /// Takes the puzzle of a row's leaf. In a prompt, the sound boards around it are examples.
    fn puzzle_in(&mut self, leaf: &Sighted<'_>, path: &str, has_answers: bool) {
        let (mut boards, is_prose): (Vec<_>, _) = (leaf.boards().collect(), is_prose(leaf));
        let shape = boards.last().and_then(|last| last.board()?.board().ok()).map(|board| board.shape());
        if let Some(shape) =
            shape.filter(|_| is_prose && leaf.sight.habits.holds_answers && Role::of(path) == Role::Answer)
        {
            // In a file of answers, a reply may repeat the puzzle before it answers.
            let found = leaf.sight.reply(leaf.claim().text().unwrap_or_default(), shape, None);
            let found = found.unwrap_or_else(|| Err(missing_value("value", leaf.node)));
            return self.entries.push(Entry {
                record: Record::new(leaf.node.line, found),
                weight: Weight::Firm,
                label: Label::None,
            });
        } else if has_answers || is_prose && Role::of(path) == Role::Puzzle {
            let at =
                subject(leaf).and_then(|last| boards.iter().position(|&board| std::ptr::eq(last, board)));
            let at = at.unwrap_or(0);
            let kept: Vec<_> = boards.drain(at..if has_answers { at + 1 } else { boards.len() }).collect();
            boards.iter().filter(|_| is_prose).for_each(|board| super::answers::excuse_example(board));
            boards = kept;
        }
        self.text(&boards, is_prose);
    }
}

/// What one row shows of its columns.
fn table_of(line: u64, fields: &[Field<'_, '_>], place: &str, naming: Naming) -> Table {
    let has_layout =
        fields.iter().filter(|field| field.is_layout() || field.value.has_board()).nth(1).is_some();
    let is_layout = |field: &Field<'_, '_>| has_layout && field.is_layout();
    let holders = || {
        let leaves = fields
            .iter()
            .filter(|field| !is_layout(field))
            .filter_map(|field| Some((field, subject(field.leaf()?)?)));
        leaves.filter_map(|(field, seen)| Some((field, seen, seen.board()?)))
    };
    let rank = |&(field, seen, record): &(&Field<'_, '_>, &Sighting, &Record)| {
        let Meaning { role, is_vague, adds, .. } = field.meaning();
        let is_aside = matches!(role, Role::Aside | Role::Working)
            || role == Role::Unknown && seen.weight == Weight::Faint;
        let givens = record.board().map_or(0, |board| board.givens().count());
        let name = (role == Role::Answer, role != Role::Puzzle, adds != Adds::Nothing);
        (
            is_aside,
            record.is_full(),
            name,
            is_prose(field.value),
            is_vague,
            if naming == Naming::Fields { 0 } else { givens },
        )
    };
    let puzzle = holders().min_by_key(rank);
    // In `{"easy": ..., "hard": ...}` and `{"puzzle1": ..., "puzzle2": ...}`, no board outranks the other.
    let is_rival = |other @ (rival, _, board): (&Field<'_, '_>, &Sighting, &Record)| {
        let Some((field, _, record)) = puzzle.filter(|(field, ..)| !std::ptr::eq(*field, rival)) else {
            return false;
        };
        let (rival_name, name) = (rival.meaning(), field.meaning());
        let is_series = roles::stem(&rival.path) == roles::stem(&field.path);
        naming == Naming::Keys
            && !rank(&other).0
            && !rival.has_answer(field, record)
            && !is_prose(rival.value)
            && (is_series
                || !record.is_answered_by(board)
                    && (name.role != Role::Puzzle || !record.is_repeated_by(board)))
            && (name.role != Role::Puzzle
                || rival_name.role == Role::Puzzle && rival_name.is_vague == name.is_vague)
    };
    let has_rows = || {
        fields.iter().any(|field| {
            field.has_rows(None) && field.value.has(&|seen| seen.board().is_some_and(Record::is_puzzle))
        })
    };
    let puzzle = puzzle.filter(|(field, _, record)| {
        !holders().any(is_rival)
            && (record.is_puzzle() && field.meaning().role == Role::Puzzle || !has_rows())
    });
    let column = |field: &Field<'_, '_>| {
        let (node, is_puzzle) =
            (field.value.node, puzzle.is_some_and(|(puzzle, ..)| std::ptr::eq(puzzle, field)));
        let has_rows = field.has_rows(puzzle.map(|(.., record)| record));
        let has_board = !has_rows && !is_layout(field) && field.value.has_board();
        let answers = |(beside, _, record): (&Field<'_, '_>, _, &Record)| match naming {
            // With no names to go by, a second board is an answer, whatever it holds.
            Naming::Fields => field.value.has(&|seen| {
                seen.weight > Weight::Faint || seen.cells == puzzle.map_or(0, |puzzle| puzzle.1.cells)
            }),
            Naming::Keys => field.has_answer(beside, record),
        };
        let is_rounded = |text: &str| refusals::is_zero_filled(text) || refusals::is_rounded_board(text);
        Column {
            path: field.path.to_string(),
            boards: has_board.into(),
            puzzles: is_puzzle.into(),
            answers: (has_board && !is_puzzle && puzzle.is_some_and(answers)).into(),
            layouts: is_layout(field).into(),
            flags: (has_rows || !has_board && is_flag(node) && !field.path.ends_with(tidy::REPLY)).into(),
            filled: (node.is_set() || is_flag(node)).into(),
            rounded: node.text().is_some_and(is_rounded).into(),
        }
    };
    // A name such as `puzzle` vouches for what stands under it.
    let weight = |(field, seen, _): (&Field<'_, '_>, &Sighting, _)| match (
        field.meaning().promises_board,
        seen.weight,
    ) {
        (false, weight) => weight,
        (true, Weight::Faint | Weight::Near) => Weight::Sound,
        (true, _) => Weight::Firm,
    };
    let (columns, weight) =
        (fields.iter().map(column).collect(), holders().map(weight).max().unwrap_or_default());
    Table { place: place.into(), columns, rows: 1, first_line: line, weight, roles: None }
}
