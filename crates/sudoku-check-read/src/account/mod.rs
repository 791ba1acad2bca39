//! The account, which no branch can skip. It is the only writer of records and remarks to the ledger.
//!
//! Each sighting that pairing has neither claimed nor excused ends here as a malformed record, a refusal, a warning
//! or a *loose end*: something that was seen and not judged, or that has two readings. Only what is too faint for its
//! file is let go.

pub(crate) mod ledger;

use sudoku_check::{Board, Rule};

use self::ledger::Ledger;
use crate::cells::{Doubt, Written};
use crate::options::Options;
use crate::pair::{self, Entry, columns};
use crate::problem::error::{Error, ErrorKind};
use crate::problem::{Problem, Setting, excerpt};
use crate::record::{Record, UncheckedKind};
use crate::sight::{Seen, Sighting, Weight, refusals};
use crate::variants::Failure;
use crate::words::rules;

/// What the head of a file says of the sightings in all of it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Terms {
    /// The least weight that counts.
    pub least: Weight,
    pub has_boards: bool,
    /// Whether some board has shown that `0` is no digit.
    pub counts_from_one: bool,
    /// Whether a pencilmark grid repeats the board before it, as saved games do.
    pub has_marks_after_boards: bool,
}

pub(crate) struct Account<'a> {
    pub options: &'a Options,
    /// The rules that the options give every board.
    pub rules: &'a [Rule],
    pub terms: Terms,
    pub ledger: &'a mut Ledger,
}

impl Account<'_> {
    /// Accounts for a sighting that is left over beside these entries, under this key.
    pub fn leftover(&mut self, key: &str, sighting: &Sighting, entries: &mut Vec<Entry>) {
        let (line, weight) = (sighting.line, sighting.weight);
        let is_noise = match &sighting.seen {
            Seen::Damage(_) => {
                entries.iter().any(|entry| !entry.record.is_sound())
                    || entries.is_empty() && !self.terms.has_boards
            }
            // Beside a puzzle, a picture of other regions than its boxes is a rule.
            Seen::Board(Record { board: Ok(Written { board, doubt: Some(Doubt::Layout), .. }), .. }) => {
                let is_boxed = |(cell, label)| {
                    board.shape().cells().zip(board.values()).all(|(other, value)| {
                        (value == label) == (board.region_of(other) == board.region_of(cell))
                    })
                };
                entries.is_empty() || board.shape().cells().zip(board.values()).all(is_boxed)
            }
            _ => weight <= Weight::Faint || weight < self.terms.least,
        };
        self.ledger.notes.iter_mut().for_each(|notes| notes.add(sighting, is_noise));
        if is_noise {
            return;
        }
        match &sighting.seen {
            Seen::Damage(why) => {
                let weight = entries.iter().map(|entry| entry.weight).max().unwrap_or(weight);
                let at = entries.partition_point(|entry| entry.record.line <= line);
                entries.insert(at, Entry::malformed(line, why.clone(), weight));
            }
            Seen::Board(Record { board: Ok(written), .. }) if written.doubt == Some(Doubt::Layout) => {
                self.loose_end(line, Doubt::Layout.problem());
            }
            Seen::Board(_) if !key.is_empty() => {
                let columns = [(Setting::PuzzleColumn, None), (Setting::AnswerColumn, None)];
                let problem =
                    Problem::new(format!("{} holds a board that is not checked", columns::label(key)));
                self.loose_end(line, problem.suggest("choose the columns with {} and {}", &columns));
            }
            Seen::Board(_) | Seen::Stray(_) => {
                self.loose_end(
                    line,
                    Problem::new("another board on this line is not checked").advise("give it its own line"),
                );
            }
            Seen::Doubt(why) | Seen::ShortLink(why) => self.loose_end(line, why.clone()),
            Seen::Refused(why) => self.ledger.fail(Error::refused(why.clone()).at(line)),
            Seen::Marks(digits) => {
                let keeps = |board: &Board| {
                    board.values().iter().zip(digits).all(|(&given, &digit)| given == 0 || given == digit)
                };
                let follows =
                    self.ledger.records(0).next_back().is_some_and(|last| last.board().is_ok_and(keeps));
                match &mut self.ledger.notes {
                    Some(notes) if follows => notes.has_marks_after_boards = true,
                    _ if self.terms.has_marks_after_boards => {}
                    _ => self.ledger.fail(Error::refused(refusals::pencilmarks()).at(line)),
                }
            }
            Seen::CommentedBoard => self.ledger.warn(line, "a board in this comment is not checked".into()),
            Seen::CommentedName(word) if rules::is_among(word, self.rules) => {}
            Seen::CommentedName(word) => {
                let problem = Problem::new(format!(
                    "{} in this comment may name a rule, which is not checked",
                    excerpt(word)
                ));
                self.ledger.warn(line, problem.suggest("to check it, pass {}", &[(Setting::Rules, None)]));
            }
        }
    }

    pub fn loose_end(&mut self, line: u64, problem: Problem) {
        self.ledger.loose_end(line, problem, self.options.allows_unchecked);
    }

    /// Enters a record, with what the options add to it.
    pub fn enter(&mut self, mut record: Record) {
        let line = record.line;
        if !self.options.wants_answers() {
            (record.answer, record.key) = (None, None);
        }
        if !self.rules.is_empty() {
            let id = record.id.clone();
            record = match pair::with_rules(record, None, self.rules.into()) {
                Ok(record) => record,
                Err(Failure::Malformed(why)) => Record { id, ..Record::malformed(line, why) },
                Err(Failure::Refused(why) | Failure::ShortLink(why)) => {
                    return self.ledger.fail(Error::refused(why).at(line));
                }
            };
        }
        // An answer that is read the wrong way fails, so its doubt makes no pass wrong.
        if let Some(doubt @ Doubt::ZeroBased(_)) =
            record.answer.iter_mut().flatten().find_map(|written| written.doubt.take())
        {
            self.ledger.warn(line, doubt.problem().of_answer());
        }
        let Ok(written) = &mut record.board else {
            record.unchecked.clear();
            return self.ledger.push(record);
        };
        let has = written.board.rules();
        record
            .unchecked
            .retain(|item| item.kind() != UncheckedKind::Name || !rules::is_among(item.text(), has));
        match written.doubt.take() {
            Some(Doubt::ZeroBased(_)) if self.terms.counts_from_one => {}
            // As a puzzle it would have one solution, which is this grid.
            Some(doubt @ Doubt::ZeroAsDigit) if written.board.is_valid() => {
                self.ledger.warn(line, doubt.problem())
            }
            Some(doubt) => self.loose_end(line, doubt.problem()),
            None => {}
        }
        // A saved game is an answer only if it repeats a digit, which is all that fails it.
        let state = written.state.take().and_then(|state| state.with_rules_of(&written.board).ok());
        let state = state.filter(|state| {
            self.options.answer_column.is_none() && written.board.is_valid() && !state.is_valid()
        });
        let game = state.map(|state| record.clone().with_answer(Some(Ok(state.without_rules().into()))));
        if game.is_none() || record.answer.is_some() {
            self.ledger.push(record);
        }
        game.into_iter().for_each(|game| self.ledger.push(game));
    }
}

impl Ledger {
    /// Enters a loose end, which is an error unless the caller allows it.
    pub fn loose_end(&mut self, line: u64, problem: Problem, is_allowed: bool) {
        if is_allowed {
            return self.warn(line, problem);
        }
        let problem = problem.suggest("to go by what was read, pass {}", &[(Setting::AllowUnchecked, None)]);
        self.fail(Error::new(ErrorKind::LooseEnd, problem).at(line));
    }
}
