//! Makes records of sightings: which board is the puzzle, which are its answers, and what rules it has.
//!
//! Content decides, and names only break ties: a full grid in a puzzle's row, line or text is its answer, whatever it
//! is called. Pairing claims the sightings that it uses, and leaves the rest to the account.

mod answers;
pub(crate) mod columns;
mod fields;
mod rows;
mod rules;
mod sequence;

pub(crate) use rules::with_rules;
pub(crate) use sequence::{Order, Sequence, Unpaired};
use sudoku_check::Rule;

use self::columns::{Naming, Table};
use self::fields::Field;
use crate::options::Options;
use crate::problem::Problem;
use crate::record::{Record, Unchecked};
use crate::sight::{Excuse, Seen, Sighted, Sighting, Weight, likeness, missing_value};
use crate::syntax::value::Value;
use crate::words::roles::{Label, Meaning};

/// A list such as `[id, puzzle, solution, level]` has no more items than this.
const LONGEST_TUPLE: usize = 14;

/// A record on its way to the account.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub record: Record,
    pub weight: Weight,
    pub label: Label,
}

impl Entry {
    fn of(sighting: &Sighting) -> Option<Self> {
        Some(Self { record: sighting.claim()?, weight: sighting.weight, label: Label::None })
    }

    pub fn malformed(line: u64, why: impl Into<Problem>, weight: Weight) -> Self {
        Self { record: Record::malformed(line, why), weight, label: Label::None }
    }

    fn with_record(&self, record: Record) -> Self {
        Self { record, weight: self.weight, label: self.label }
    }
}

/// The pairing of one piece of a file.
pub(crate) struct Pairing<'a> {
    options: &'a Options,
    /// The rules that the options give every board.
    rules: &'a [Rule],
    tables: &'a [Table],
    pub entries: Vec<Entry>,
    /// What may be a rule of the boards that follow, as a heading with no board has it.
    pub titles: Vec<(u64, Unchecked)>,
    /// The doubts and refusals that pairing adds to those that were sighted.
    pub objections: Vec<Sighting>,
    /// Each row as a table of its own, while the head of a file is surveyed.
    pub rows: Option<Vec<Table>>,
}

impl<'a> Pairing<'a> {
    pub fn new(options: &'a Options, rules: &'a [Rule], tables: &'a [Table], tallies: bool) -> Self {
        let (entries, titles, objections) = Default::default();
        Self { options, rules, tables, entries, titles, objections, rows: tallies.then(Vec::new) }
    }

    fn table(&self, place: &str) -> Option<&'a Table> {
        self.tables.iter().find(|table| table.place == place)
    }

    /// Pairs a line of free text. `is_answer_first` is `None` unless other lines have shown that this file has pairs.
    pub fn line(&mut self, sightings: &[Sighting], is_answer_first: Option<bool>) {
        let start = self.entries.len();
        self.entries.extend(sightings.iter().filter_map(Entry::of));
        let own = &self.entries[start..];
        for sighting in sightings {
            // An id can spell a small full board.
            let is_id = |stray: &Record| stray.is_full() && sighting.cells == 16 && sightings[0].cells > 16;
            match &sighting.seen {
                Seen::Stray(stray) if own.iter().any(|entry| entry.record.is_repeated_by(stray)) => {
                    sighting.excuse(Excuse::Repeat)
                }
                Seen::Stray(stray) if is_id(stray) => sighting.excuse(Excuse::Aside),
                _ => {}
            }
        }
        let puzzles = || (0..own.len()).filter(|&at| own[at].record.is_puzzle());
        let at = match (own, is_answer_first) {
            ([] | [_], _) => return,
            ([_, _], Some(is_answer_first)) => usize::from(is_answer_first),
            ([first, second], None)
                if first.record.is_stranger_to(&second.record) && first.record.is_puzzle() =>
            {
                let problem =
                    Problem::new("the second board on this line may be a puzzle, or an answer to the first");
                let problem = problem.advise("give each puzzle its own line");
                return self.objections.push(Sighting::new(
                    first.record.line,
                    Seen::Doubt(problem),
                    first.weight,
                ));
            }
            ([first, second], None) => usize::from(
                first.record.is_full() && second.record.board().is_ok_and(|board| !board.is_full()),
            ),
            _ if puzzles().count() == 1 => puzzles().sum(),
            _ => return,
        };
        let mut answers = self.entries.split_off(start);
        let puzzle = answers.remove(at);
        for answer in answers {
            let record = puzzle.record.clone().with_answer(Some(answer.record.board));
            self.entries
                .push(Entry { weight: puzzle.weight.max(answer.weight), ..puzzle.with_record(record) });
        }
    }

    /// Pairs a value that stands in this place. See [`columns`].
    pub fn value(&mut self, value: &Sighted<'_>, place: &str, naming: Naming) {
        if value.is_object() {
            self.object(value, place, naming);
        } else if value.is_leaf() {
            self.text(&value.boards().collect::<Vec<_>>(), fields::is_prose(value));
        } else if !self.tuple(value, place) {
            self.list(value, place);
        }
    }

    /// Pairs a value whose key may say what its boards are, and name their rules.
    pub fn keyed(&mut self, key: &str, value: &Sighted<'_>, place: &str) {
        let start = self.entries.len();
        self.value(value, place, Naming::Keys);
        if key.is_empty() {
            return;
        }
        let label = match Label::of_path(key) {
            Label::Answer if self.entries.len() > start + 1 => Label::Answers,
            label => label,
        };
        for entry in &mut self.entries[start..] {
            entry.label = if entry.label == Label::None { label } else { entry.label };
            Unchecked::add(&mut entry.record.unchecked, rules::of_key(key));
        }
    }

    /// Pairs a list such as `[id, puzzle, solution]` as a row, if it or its neighbours have one puzzle and its answers.
    fn tuple(&mut self, list: &Sighted<'_>, place: &str) -> bool {
        let items = &list.children;
        if !(2..=LONGEST_TUPLE).contains(&items.len()) || !items.iter().all(Sighted::is_leaf) {
            return false;
        }
        let boards: Vec<_> = items.iter().filter_map(fields::subject).filter_map(Sighting::board).collect();
        let mut puzzles = boards.iter().filter(|record| record.is_puzzle());
        let is_row = puzzles.next().is_some_and(|puzzle| {
            let others = || boards.iter().filter(|other| !std::ptr::eq(**other, *puzzle));
            // Outside a list of such lists, one of just boards is a row only if one keeps the puzzle's givens.
            let is_alone = !place.ends_with("[]") && boards.len() == items.len();
            others().all(|other| other.is_full() || puzzle.is_answered_by(other) && boards.len() == 2)
                && others().any(|other| !is_alone || puzzle.is_answered_by(other))
        });
        let place = format!("{place}[{}]", items.len());
        let is_held = self.table(&place).is_some_and(|table| table.roles.is_some());
        if is_row || is_held {
            let fields: Vec<_> = (0..)
                .zip(items)
                .map(|(at, value)| Field { path: columns::unnamed(at).into(), value })
                .collect();
            self.row(list.node.line, &fields, &place, Naming::Fields);
        }
        is_row || is_held
    }

    /// Pairs each item. Where most are boards, or the list's name promises boards, each other is a damaged one.
    fn list(&mut self, list: &Sighted<'_>, place: &str) {
        let (item_place, start) = (format!("{place}[]"), self.entries.len());
        let leaves = || list.children.iter().filter(|item| item.is_leaf());
        let is_whole = |sighting: &Sighting| sighting.board().is_some_and(Record::is_sound);
        let holders = leaves().filter(|item| item.has_likely_board() || item.has(&is_whole)).count();
        let nulls = leaves().filter(|item| item.node.value == Value::Null).count();
        let is_tuple = nulls == 0 && (holders < 2 || holders == 2 && place.ends_with("[]"));
        let is_of_boards = holders > 0
            && (Meaning::of(place).promises_board || 2 * holders > list.children.len() - nulls && !is_tuple);
        for item in &list.children {
            self.item(item, &item_place, is_of_boards, holders > 0);
        }
        // A list's boards vouch for each other.
        let weight = self.entries[start..].iter().map(|entry| entry.weight).max().unwrap_or_default();
        self.entries[start..].iter_mut().for_each(|entry| entry.weight = weight);
    }

    /// Pairs an item of a list, in the place of that list's items.
    pub fn item(&mut self, item: &Sighted<'_>, place: &str, should_be_board: bool, is_among_boards: bool) {
        let (start, node) = (self.entries.len(), item.node);
        self.keyed(item.key, item, place);
        if self.entries.len() > start || item.has(&|sighting| !matches!(sighting.seen, Seen::Damage(_))) {
            return;
        }
        let is_scrap = match node.text() {
            Some(text) => likeness::is_scrap(text, 15, item.sight.expected),
            None => [node]
                .into_iter()
                .chain(node.items())
                .any(|list| list.items().len() > 7 && !list.items()[1].is_nested()),
        };
        let roles = self.table(place).and_then(|table| table.roles.as_ref());
        if let Some(roles) = roles.filter(|_| node.value == Value::Null) {
            self.entries.push(Entry::malformed(node.line, columns::lacks(&roles.puzzle), Weight::Firm));
        } else if (should_be_board || is_among_boards && is_scrap) && !item.is_object() {
            self.entries.push(Entry::malformed(
                node.line,
                missing_value("board", item.claim()),
                Weight::Near,
            ));
        } else if !item.is_object() {
            self.titles.extend(rules::of_value("", node).into_iter().map(|name| (node.line, name)));
        }
    }

    /// Pairs the boards of one text, in which each puzzle is followed by its answers. In prose, the last one stands.
    fn text(&mut self, mut boards: &[&Sighting], is_prose: bool) {
        while let [first, rest @ ..] = boards
            && let Some(puzzle) = Entry::of(first)
        {
            let follows =
                |next: &&&Sighting| next.board().is_some_and(|next| !puzzle.record.is_stranger_to(next));
            let is_open = puzzle.record.is_puzzle() && puzzle.record.answer.is_none();
            let count = if is_open { rest.iter().take_while(follows).count() } else { 0 };
            let is_new =
                |next: &&&Sighting| next.board().is_some_and(|next| !puzzle.record.is_repeated_by(next));
            let mut answers: Vec<_> = rest[..count].iter().filter(is_new).collect();
            rest[..count].iter().for_each(|working| working.excuse(Excuse::Working));
            answers.drain(..if is_prose { answers.len().saturating_sub(1) } else { 0 });
            for answer in answers.iter().filter_map(|answer| answer.claim()) {
                self.entries.push(puzzle.with_record(puzzle.record.clone().with_answer(Some(answer.board))));
            }
            self.entries.extend(answers.is_empty().then_some(puzzle));
            boards = &rest[count..];
        }
    }
}
