//! The audit of what no record claims: other lines, comments, the rest of a board's line, and other columns.
//!
//! What looks like part of a board is a malformed record. A whole board where none is read gets a warning.

use super::{Judge, refusals};
use crate::cells::{Expected, Token};
use crate::error::Topic;
use crate::likeness;
use crate::names;
use crate::problem::{Problem, Setting, excerpt};
use crate::record::Record;
use crate::text;
use crate::value::{Node, Value};

pub(super) const CUT_SHORT: &str = "the file ends in the middle of this value, so it may be cut short";

/// Whether the audit of this text would find nothing. The fast paths ask this of every field that they pass over.
pub(crate) fn is_harmless(text: &[u8]) -> bool {
    !likeness::may_hold_board(text)
        && str::from_utf8(text).is_ok_and(|text| {
            names::variant_in_title(text).or(names::variants_in_rules(text).next()).is_none()
                && !likeness::is_lone_row(text)
        })
}

/// The cheap test for a value: whether it may be or hold a board.
pub(crate) fn may_hold_board(node: &Node<'_>) -> bool {
    match &node.value {
        Value::Text(text) => likeness::may_hold_board(text.as_bytes()) || refusals::is_rounded_board(text),
        Value::List(items) if items.len() >= 16 => true,
        Value::List(items)
            if items.len() >= 4 && (items[1].items().len() >= 4 || super::tidy::is_row(&items[1])) =>
        {
            true
        }
        Value::Board(_) => true,
        _ => node.children().any(may_hold_board),
    }
}

impl Judge<'_> {
    /// Audits a line that holds no board.
    pub(super) fn unclaimed(&mut self, number: u64, line: &str) {
        let (habits, expected) = (&self.profile.habits, self.expected);
        let is_move = |rest: &str| rest.len() > 2 && rest.bytes().all(|byte| byte.is_ascii_digit());
        // Where the other lines have their boards, even a few cells are what is left of one.
        let usual_position = habits.body.filter(|&(first, _)| first < number).map(|(_, position)| position);
        let is_scrap = |&(position, word): &(usize, &str)| {
            likeness::is_scrap(word, if Some(position) == usual_position { 10 } else { 24 }, expected)
                && (word.len() >= 24 || habits.body.is_some())
        };
        if line.bytes().filter(|byte| matches!(byte, b'.' | b'0'..=b'9')).count() < 3
            && expected.cells.is_none_or(|cells| cells <= 81)
        {
            // Most prose has too few digits for any of the rest.
        } else if line.split([',', ';', '\t']).any(|field| refusals::is_rounded_board(field.trim())) {
            self.refuse(number, refusals::rounded());
        } else if expected.is_quoted || self.profile.options.input.is_some() && habits.body.is_none() {
        } else if line.strip_prefix(['I', 'E']).is_some_and(is_move) {
            self.warn(Topic::SavedState, number, || "the saved moves are not checked, only the givens");
        } else if self.profile.side.is_some()
            && let Some((_, scrap)) = text::words(line).enumerate().find(is_scrap)
        {
            let expected = Expected { cells: expected.cells.or(Some(81)), ..expected };
            return self.malformed(number, expected.wrong_count(scrap.replace('/', "").len()));
        } else if self.profile.side.is_some() && line.len() > 80 && likeness::has_loose_cells(line) {
            return self.malformed(number, "this line has the cells of a board, but not its shape");
        }
        self.title(number, line);
        self.skip(1);
    }

    /// Reports a last line that stops inside the quotes around a board, as `solution: "534` does.
    pub(super) fn audit_end(&mut self, number: u64, line: &str) {
        let before = line.trim_end_matches(|symbol: char| symbol == '.' || symbol.is_ascii_digit());
        let is_open = ['"', '\''].into_iter().any(|quote| {
            let key = before.strip_suffix(quote).filter(|key| key.matches(quote).count().is_multiple_of(2));
            key.is_some_and(|key| key.trim_end().ends_with([':', '=']))
        });
        if is_open
            && self.quote.is_none()
            && self.profile.side.is_some()
            && self.found.iter().all(Record::is_sound)
        {
            self.malformed(number, CUT_SHORT);
        }
    }

    /// Warns of a long run of cells that nothing divides into boards.
    pub(super) fn audit_cells(&mut self, line: u64, cells: &[Token]) {
        if self.profile.side.is_some() && likeness::are_cells_of_boards(cells) {
            self.warn(Topic::LooseCells, line, || {
                Problem::new("these single digits may be boards, which are not checked")
                    .advise("write each board as a line, a grid or a list of its own")
            });
        }
    }

    /// Reports bytes that no text has, as a hole in the file or a part in another encoding leaves.
    pub fn audit_bytes(&mut self, line: u64, bytes: &[u8]) {
        let is_control = |byte: &&u8| **byte < b' ' && !matches!(byte, b'\t'..=b'\r' | 0x1a | 0x1b);
        if bytes.iter().filter(is_control).count() >= 8 {
            self.malformed(
                line,
                "there are NULs or other control bytes here, so boards may be overwritten or in UTF-16",
            );
        }
    }

    /// Warns of a title or a label that names a variant.
    pub fn title(&mut self, line: u64, text: &str) {
        if self.quote.is_none()
            && let Some(word) = names::variant_in_title(text)
        {
            self.warn_of_variant(line, word);
        }
    }

    pub(super) fn warn_of_variant(&mut self, line: u64, word: &str) {
        if self.profile.rules.is_empty() && !self.has_variants {
            self.warn(Topic::VariantName, line, || {
                Problem::new(format!(
                    "{} may name a variant, and only rows, columns and boxes are checked",
                    excerpt(word)
                ))
                .suggest("to check more, pass {}", &[(Setting::Rules, None)])
            });
        }
    }

    /// Warns of answers in a list that nothing pairs with their puzzles.
    pub(super) fn warn_of_answers(&mut self, line: u64) {
        self.warn(Topic::Unpaired, line, || {
            Problem::new("this list seems to hold answers, but each of its boards is checked alone")
                .suggest("to have them judged, put them in a file for {}", &[(Setting::Answers, None)])
        });
    }

    pub fn comment(&mut self, line: u64, comment: &str) {
        self.title(line, comment);
        if self.quote.is_none() && likeness::is_lone_row(comment)
            || self.holds_other_board(
                Topic::Comment,
                line,
                &comment.replace("//", " ").replace('#', " "),
                &[],
            )
        {
            self.warn(Topic::Comment, line, || "a board in this comment is not checked");
        }
    }

    /// Audits the text beside these records on their line.
    pub(super) fn beside(&mut self, line: u64, text: &str, records: &[Record]) {
        self.title(line, text);
        if self.holds_other_board(Topic::Beside, line, &text.replace('#', " "), records) {
            self.warn(Topic::Beside, line, || {
                Problem::new("another board on this line is not checked").advise("give it its own line")
            });
        }
    }

    fn holds_other_board(&mut self, topic: Topic, line: u64, text: &str, kept: &[Record]) -> bool {
        if self.quote.is_some() || !likeness::may_hold_board(text.as_bytes()) || self.ledger.has_warned(topic)
        {
            return false;
        }
        let mark = self.ledger.mark();
        let records = self.expecting(self.expected.of_shape(None), |judge| judge.quoted(line, text));
        self.ledger.rewind(mark);
        // A few numbers that make no board are more likely a list of ratings or moves.
        let is_long = || text::words(text).any(|word| word.len() >= 64) || likeness::has_loose_cells(text);
        records.iter().any(|record| is_another(record, kept) && (record.board.is_ok() || is_long()))
    }
}

/// Whether a record holds a board that is worth a warning: not one of those kept, a mask of ones and zeros, or an
/// id that happens to spell a small full board.
pub(super) fn is_another(record: &Record, kept: &[Record]) -> bool {
    // Comparing with all of a long list would take quadratic time.
    let kept = &kept[..kept.len().min(crate::SAMPLE)];
    let boards = |record| [Record::board(record)].into_iter().chain(record.answer());
    boards(record).any(|board| {
        let Ok(board) = board else { return true };
        let mut digits = board.values().iter().filter(|&&digit| digit > 0);
        let is_mask = digits.next().is_none_or(|first| digits.all(|digit| digit == first))
            && !(2..board.shape().side()).contains(&board.givens().count());
        let is_id = board.is_full()
            && board.shape().side() == 4
            && kept.iter().flat_map(boards).flatten().any(|kept| kept.shape().side() > 4);
        !is_mask
            && !is_id
            && !kept.iter().flat_map(boards).flatten().any(|kept| kept.values() == board.values())
    })
}
