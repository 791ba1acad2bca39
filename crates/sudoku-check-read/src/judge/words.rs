//! A line with packed boards among its words, such as `a17f 53..7... 534678... ED=1.2`.

use super::Judge;
use super::values::missing;
use crate::cells::{Expected, is_blank_mark};
use crate::error::Topic;
use crate::likeness;
use crate::record::Record;
use crate::text::{self, end_of};

impl Judge<'_> {
    /// Judges the words of a line that are boards. Two are a puzzle and its answer.
    pub(super) fn line_of_words(&mut self, number: u64, line: &str, words: &[&str]) {
        // HoDoKu's library lines are `:technique:candidates:board:deleted candidates:...`.
        if line.starts_with(':') && line.split(':').nth(4).is_some_and(|deleted| !deleted.trim().is_empty()) {
            self.warn(Topic::SavedState, number, || "deleted candidates are not checked, only the givens");
        }
        let mut records = self.records_of_words(number, line, words);
        if line.len() > words.iter().map(|word| word.len()).sum::<usize>() + 4 {
            let starts = [0].into_iter().chain(words.iter().map(|word| end_of(word, line)));
            let ends = words.iter().map(|word| text::offset_of(word, line)).chain([line.len()]);
            starts.zip(ends).for_each(|(start, end)| self.beside(number, &line[start..end], &records));
        }
        self.found.append(&mut records);
    }

    /// The record of one board, or of a puzzle and its answer, or else one for each board.
    fn records_of_words(&mut self, number: u64, line: &str, words: &[&str]) -> Vec<Record> {
        let habits = &self.profile.habits;
        let mut records: Vec<_> =
            words.iter().map(|word| Record::new(number, self.word(number, word))).collect();
        if records.iter().all(|record| record.board.is_err()) {
            // These are the pieces of one board that a stray separator broke.
            records.truncate(1);
        }
        let after = |word: &str| line[end_of(word, line)..].split('#').next().unwrap_or_default();
        match (words, &habits.joint) {
            (&[first, second], _) if records.len() == 2 => {
                let has_blanks = |word: &str| word.matches(is_blank_mark).count() > 3;
                // In a reply, the order says which board stands.
                let is_reversed = first.len() == second.len()
                    && !first.contains(is_blank_mark)
                    && has_blanks(second)
                    && !self.expected.is_quoted;
                let answer = records.remove(usize::from(!habits.is_answer_first.unwrap_or(is_reversed)));
                records = vec![records.remove(0).with_answer(Some(answer.board))];
            }
            // Among lines such as `board:1:answer`, `board:0` rightly has no answer, and `board:1` has lost it.
            (&[only], Some(joint)) => {
                let after = after(only);
                if let Some(rest) =
                    after.strip_prefix(joint).or(joint.starts_with(after.trim_end()).then_some(""))
                {
                    let word = text::words(rest).next().unwrap_or_default();
                    let is_cut = likeness::is_scrap(word, 10, self.expected);
                    records[0].answer =
                        Some(if is_cut { self.word(number, word) } else { Err(missing("answer", word)) });
                }
            }
            // What is left of a full board, where no other line shows that answers follow.
            (&[only], None) if !self.expected.is_quoted => {
                let is_cut = |word: &&str| {
                    likeness::is_scrap(word, 24, self.expected) && !word.contains(is_blank_mark)
                };
                let after = after(only);
                let is_digits = |rest: &&str| rest.bytes().all(|byte| matches!(byte, b'1'..=b'9'));
                let promised = after
                    .strip_prefix(text::ONE_SOLUTION)
                    .filter(is_digits)
                    .filter(|_| habits.body.is_none());
                records[0].answer =
                    promised.or(text::words(after).find(is_cut)).map(|word| match word.len() {
                        0..10 => Err(missing("answer", word)),
                        count => {
                            Err(Expected { cells: Some(only.len()), ..self.expected }.wrong_count(count))
                        }
                    });
            }
            _ if records.iter().zip(&records[1..]).any(|(puzzle, next)| puzzle.is_answered_by(next)) => {
                self.warn_of_answers(number)
            }
            _ => {}
        }
        records
    }
}
