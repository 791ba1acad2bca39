//! Rules beyond rows, columns and boxes. One that is read goes on its board, and no other is passed over.

use sudoku_check::{Rule, Shape};

use super::Judge;
use super::fields::Field;
use crate::cells::Written;
use crate::columns::Roles;
use crate::error::Topic;
use crate::names::{self, Meaning, Variant};
use crate::problem::{Problem, Setting, excerpt};
use crate::record::Record;
use crate::text;
use crate::value::{Member, Node};
use crate::variants::{self, Failure, Outcome, Puzzle};

/// The `rules` in the puzzle's own object, or else in the row's.
fn rules_field<'f, 'n, 't>(fields: &'f [Field<'n, 't>], roles: &Roles) -> Option<&'f Field<'n, 't>> {
    let outer = |path| str::rsplit_once(path, '.').map_or("", |(outer, _)| outer);
    let within =
        |wanted: &str| fields.iter().find(|(path, _)| names::is_rules(path) && outer(path) == wanted);
    within(outer(&roles.puzzle)).or_else(|| within(""))
}

impl Judge<'_> {
    /// The variant puzzle that a text is. Where classic records are written alike, digits that could be a jigsaw's
    /// layout are a board with conflicts.
    pub(super) fn variant_in(&self, text: &str) -> Option<Outcome> {
        let boards = if Shape::for_cell_count(text.len()).is_ok() { 1 } else { 2 };
        let is_classic = || {
            boards <= self.profile.classic_boards
                && text.len() <= 2 * 81 + 1
                && !text.contains(char::is_alphabetic)
                && text.matches(text::is_separator).count() < boards
        };
        variants::in_text(text).filter(|_| !is_classic())
    }

    /// Judges a puzzle in one of the variant notations.
    pub(super) fn variant(&mut self, line: u64, outcome: Outcome) {
        match outcome {
            Ok(Puzzle { board, answer, warnings }) => {
                warnings.into_iter().for_each(|warning| self.warn(Topic::UnreadRules, line, || warning));
                let answer = answer.filter(|_| self.profile.options.answer_column.is_none());
                self.found.push(
                    Record::new(line, Ok(board.into()))
                        .with_answer(answer.map(|answer| answer.map(Written::from))),
                );
            }
            // Among boards, a short link only names their source.
            Err(Failure::ShortLink(_)) if self.profile.side.is_some() && !self.profile.has_variants => {
                self.skip(1)
            }
            Err(failure) => {
                let malformed = self.failed(line, failure);
                self.found.extend(malformed);
            }
        }
    }

    /// Judges each link in a line of prose or Markdown, and audits the rest.
    pub(super) fn line_of_links(&mut self, number: u64, mut line: &str) {
        while let Some(link) = variants::find_link(line) {
            self.beside(number, &line[..link.start], &[]);
            variants::in_text(&line[link.clone()])
                .into_iter()
                .for_each(|outcome| self.variant(number, outcome));
            line = &line[link.end..];
        }
        self.beside(number, line, &[]);
    }

    fn failed(&mut self, line: u64, failure: Failure) -> Option<Record> {
        match failure {
            Failure::Malformed(why) => return Some(Record::malformed(line, why)),
            Failure::Refused(why) | Failure::ShortLink(why) => self.refuse(line, why),
        }
        None
    }

    /// The record with these rules too, unless they are refused.
    pub(super) fn with_rules(&mut self, record: Record, rules: &[Rule]) -> Option<Record> {
        let Some(written) = record.board.as_ref().ok().filter(|_| !rules.is_empty()) else {
            return Some(record);
        };
        match variants::with_rules(written.board.clone(), rules.into()) {
            Ok(board) => Some(Record { board: Ok(Written { board, ..written.clone() }), ..record }),
            Err(failure) => self.failed(record.line, failure),
        }
    }

    /// The puzzles of a row, with the boxes, regions and rules that its other fields give, and the paths of the fields
    /// whose rules were read.
    pub(super) fn with_row_rules(
        &mut self,
        puzzles: Vec<Record>,
        fields: &[Field<'_, '_>],
        roles: &Roles,
    ) -> (Vec<Record>, Vec<String>) {
        let get = |keys: &[&str]| {
            fields
                .iter()
                .find(|(path, _)| keys.iter().any(|key| key.eq_ignore_ascii_case(path)))
                .map(|field| field.1)
        };
        let size = |keys: &[&str]| usize::try_from(get(keys)?.integer()?).ok();
        let sized = || {
            Shape::new(
                size(&["box_rows", "box_height", "boxHeight", "boxRows"])?,
                size(&["box_cols", "box_width", "boxWidth", "boxCols"])?,
            )
            .ok()
        };
        let shape = get(&["box"])
            .and_then(|node| node.text()?.parse().ok())
            .or_else(sized)
            .filter(|_| self.expected.shape.is_none());
        let (rules, regions) =
            (rules_field(fields, roles), roles.regions.as_deref().map(|path| get(&[path])));
        if shape.is_none() && rules.is_none() && regions.is_none() {
            return (puzzles, Vec::new());
        }
        let listed = rules.and_then(|(_, node)| self.listed_rules(node));
        let read = rules.filter(|_| listed.is_some()).map(|(path, _)| path.to_string());
        let listed = listed.unwrap_or(Ok(Vec::new()));
        // Beside a list of puzzles, a list of as many layouts gives each its own.
        let layouts = regions.flatten().map(Node::items).filter(|items| {
            let is_layout = |(item, puzzle): (_, &Record)| {
                puzzle.board().is_ok_and(|board| variants::regions_of(item, board.shape().side()).is_ok())
            };
            items.len() == puzzles.len() && items.iter().zip(&puzzles).any(is_layout)
        });
        let with_all = |(at, mut record): (usize, Record)| {
            let Ok(written) = &mut record.board else { return Some(record) };
            if let Some(board) = shape.and_then(|shape| written.board.clone().with_shape(shape).ok()) {
                written.board = board;
            }
            let side = written.board.shape().side();
            let layout = match layouts {
                Some(layouts) => layouts[at].is_set().then(|| variants::regions_of(&layouts[at], side)),
                None => regions.map(|node| variants::regions_of(node.unwrap_or(&Node::of_text(0, "")), side)),
            }
            .transpose();
            match listed.clone().and_then(|listed| Ok([listed, layout?.into_iter().collect()].concat())) {
                Ok(rules) => self.with_rules(record, &rules),
                Err(failure) => self.failed(record.line, failure),
            }
        };
        (
            puzzles.into_iter().enumerate().filter_map(with_all).collect(),
            read.into_iter().chain(roles.regions.clone()).collect(),
        )
    }

    /// The rules under a `rules` key. Words there get a warning, unless they only say that the puzzle is classic.
    fn listed_rules(&mut self, node: &Node<'_>) -> Option<Result<Vec<Rule>, Failure>> {
        let listed = variants::rules_of(node);
        if listed.is_none() && !node.text().is_some_and(names::says_classic) {
            self.warn(Topic::UnreadRules, node.line, || {
                Problem::new("the words under `rules` are not read, so any rule that they add is not checked")
            });
        }
        listed
    }

    /// Audits the name and the text of a field that is not checked, for a variant's name.
    pub(super) fn key(&mut self, line: u64, path: &str, node: &Node<'_>) {
        if self.quote.is_some() || names::is_rules(path) {
        } else if Meaning::of(path).hints_at_variant && node.is_set() {
            self.warn_of_variant(line, path);
        } else {
            let texts = node.items().iter().chain([node]).filter(|node| node.is_set()).filter_map(Node::text);
            for text in texts.filter(|text| !names::is_symmetry(path, text)) {
                // Any other name under `variant` may be one that no list of words knows. A known one is refused.
                let is_unknown = names::ends_in(path, "variant")
                    && !names::says_classic(text)
                    && names::variants_in_rules(text).next().is_none();
                if is_unknown { self.warn_of_variant(line, text) } else { self.title(line, text) }
            }
        }
    }

    /// Refuses the boards beside a field that sets rules in a form that is not read.
    pub(super) fn refuses_rules(&mut self, fields: &[Field<'_, '_>], is_read: impl Fn(&str) -> bool) -> bool {
        let on_board =
            self.found.last().and_then(|last| last.board().ok()).map_or(&[][..], |board| board.rules());
        let is_checked = |word: &str| {
            on_board.iter().chain(&self.profile.rules).any(|rule| names::is_name_of(word, rule.kind().name()))
        };
        let sets_rules = |(path, node): &&Field<'_, '_>| {
            let named = || {
                node.items().iter().chain([*node]).filter_map(Node::text).flat_map(names::variants_in_rules)
            };
            // Beside a board with rules of its own, a word such as `kropki` is only its label.
            let names_more = || {
                on_board.is_empty()
                    && named().any(|word| !is_checked(word) && !names::is_symmetry(path, word))
            };
            let is_list = node.is_nested() && node.is_set();
            let is_rule = match Meaning::of(path).variant {
                Variant::Never => false,
                Variant::IfSet => is_list || node.is_set() && !is_checked(path),
                Variant::IfNamed => names_more(),
                Variant::IfNamedOrList => is_list || names_more(),
                Variant::IfList => is_list,
            };
            is_rule && !is_read(path)
        };
        let Some((path, node)) = fields.iter().find(sets_rules) else { return false };
        let problem =
            Problem::new(format!("{} sets variant rules in a form that is not read", excerpt(path)))
                .advise("remove it to check the rest, or write it as a list under `rules` beside each board")
                .suggest("for a rule such as diagonal, pass {}", &[(Setting::Rules, None)]);
        self.refuse(node.line, problem);
        true
    }

    /// The same for the members of an object around a long list of boards.
    pub fn refuse_rules_around(&mut self, members: &[Member<'_>]) {
        let fields: Vec<Field<'_, '_>> = members.iter().map(|(key, node)| ((&**key).into(), node)).collect();
        self.refuses_rules(&fields, |_| false);
    }
}
