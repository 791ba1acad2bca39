//! The one judge. Lines, grids and values come here, and leave as records, warnings, refusals or skipped lines.
//!
//! ```text
//! lines ---> words, cells, grids ----+
//!   |                                +--> records --> settle --> ledger
//!   +-----> tidy -> rows -> values --+                             ^
//! table ------^              | a text is read again as lines       |
//!                            +--> audit: what no record claims ----+
//! ```
//!
//! A text inside a value, such as a prompt or a reply, is *quoted*. Prose is usual there, so it is not audited.

mod audit;
mod cells;
mod fields;
mod frames;
mod lines;
mod literals;
pub(crate) mod refusals;
mod rows;
mod rules;
mod table;
mod tidy;
mod values;
mod words;

use std::sync::LazyLock;

pub(crate) use audit::{is_harmless, may_hold_board};
pub(crate) use frames::Frames;
pub(crate) use lines::Lines;

use crate::cells::Expected;
use crate::error::Topic;
use crate::grammar::Rest;
use crate::ledger::Ledger;
use crate::problem::Problem;
use crate::profile::Profile;
use crate::record::Record;
use crate::value::Node;

/// Quotes that are nested deeper than this are not meant as boards.
const DEEPEST_QUOTE: u8 = 3;

pub(crate) struct Judge<'a> {
    pub profile: &'a Profile,
    pub expected: Expected<'a>,
    pub ledger: &'a mut Ledger,
    /// The records that are not yet in the ledger.
    found: Vec<Record>,
    /// The fields of the last row whose rules went on its boards.
    rules_read: Vec<String>,
    /// Whether the boards in hand come with rules, so that a variant's name is only their label.
    has_variants: bool,
    /// In a quoted text: how deeply it is quoted, and the line of the file that it stands on.
    quote: Option<(u8, u64)>,
    /// How many values are being judged, one inside another.
    depth: usize,
}

impl<'a> Judge<'a> {
    pub fn new(profile: &'a Profile, ledger: &'a mut Ledger) -> Self {
        Self {
            profile,
            expected: profile.expected(),
            ledger,
            found: Vec::new(),
            rules_read: Vec::new(),
            has_variants: profile.has_variants,
            quote: None,
            depth: 0,
        }
    }

    /// Judges a whole value that stands in this place. See [`crate::columns`].
    pub fn document(&mut self, mut node: Node<'_>, place: &str) {
        self.tidy(&mut node, "");
        self.value(&node, place, true);
    }

    /// Takes a record that a binary format has read by itself.
    #[cfg(feature = "npy")]
    pub fn accept(&mut self, record: Option<Record>) {
        self.found.extend(record);
        self.settle();
    }

    /// Moves the records so far to the ledger, with what the options add to each.
    pub fn settle(&mut self) {
        let mut found = std::mem::take(&mut self.found);
        for mut record in found.drain(..) {
            record.answer.take_if(|_| !self.profile.options.wants_answers());
            if let Some(doubt) = record.board.as_mut().ok().and_then(|written| written.doubt.take()) {
                self.warn(Topic::Encoding, record.line, || doubt.problem());
            }
            if let Some(doubt) = record.answer.iter_mut().flatten().find_map(|written| written.doubt.take()) {
                self.warn(Topic::Encoding, record.line, || doubt.problem().of_answer());
            }
            if let Some(record) = self.with_rules(record, &self.profile.rules) {
                self.ledger.push(record);
            }
        }
        self.found = found;
    }

    /// The records that some judging gives, taken aside.
    fn collect(&mut self, judge: impl FnOnce(&mut Self)) -> Vec<Record> {
        let before = self.found.len();
        judge(self);
        self.found.split_off(before)
    }

    /// Judges with other expectations.
    fn expecting<T>(&mut self, expected: Expected<'a>, judge: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.expected, expected);
        let result = judge(self);
        self.expected = outer;
        result
    }

    /// The records of a text that is quoted on this line. Their own lines count from its start.
    fn quoted(&mut self, line: u64, text: &str) -> Vec<Record> {
        static UNSEEN: LazyLock<Profile> = LazyLock::new(Profile::default);
        let (depth, line) = self.quote.unwrap_or((0, line));
        if depth == DEEPEST_QUOTE {
            return Vec::new();
        }
        // Exports leave `\n` for a line break. In JSON it belongs to a string.
        let unescaped: String;
        let text = if text.contains("\\n") {
            let lines = text.split_inclusive('\n');
            unescaped = lines
                .map(|line| if line.contains("\":") { line.into() } else { line.replace("\\n", "\n") })
                .collect();
            &unescaped
        } else {
            text
        };
        let outer = (std::mem::replace(&mut self.profile, &UNSEEN), self.quote.replace((depth + 1, line)));
        let was_refused = self.ledger.refusal.is_some();
        let expected = Expected { is_quoted: true, ..self.expected.of_shape(self.expected.shape) };
        let records =
            self.expecting(expected, |judge| judge.collect(|judge| Lines::read_all(judge, Rest::all(text))));
        (self.profile, self.quote) = outer;
        // A reply may show pencil marks on its way to a board.
        self.ledger.refusal.take_if(|_| !was_refused && !records.is_empty());
        records
    }

    pub fn malformed(&mut self, line: u64, why: impl Into<Problem>) {
        self.found.push(Record::malformed(line, why));
    }

    pub fn skip(&mut self, lines: usize) {
        self.ledger.skipped_lines += if self.quote.is_none() { lines as u64 } else { 0 };
    }

    pub fn warn<P: Into<Problem>>(&mut self, topic: Topic, line: u64, problem: impl FnOnce() -> P) {
        self.ledger.warn(topic, self.quote.map_or(line, |(_, line)| line), problem);
    }

    pub fn refuse(&mut self, line: u64, problem: Problem) {
        self.ledger.refuse(self.quote.map_or(line, |(_, line)| line), problem);
    }
}
