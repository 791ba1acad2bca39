//! A line with packed boards among its words, such as `a17f 53..7... 534678... ED=1.2`, and the text beside them.

use super::texts::missing;
use super::weight::Weight;
use super::{Seen, Sight, Sighting, likeness};
use crate::cells::{Expected, is_blank_mark};
use crate::problem::Problem;
use crate::record::{Record, Unchecked};
use crate::words::{self, end_of, offset_of, rules};

impl Sight<'_> {
    /// The words of a line that are boards, what is missing after them, and what stands beside them.
    pub(super) fn line_of_words(self, number: u64, line: &str, words: &[&str]) -> Vec<Sighting> {
        let mut all: Vec<_> = words.iter().map(|word| self.word(number, word)).collect();
        if all.iter().filter_map(Sighting::board).all(|record| record.board.is_err()) {
            // These are the pieces of one board that a stray separator broke.
            all.truncate(1);
        }
        let last = end_of(words[words.len() - 1], line);
        let (rest, comment) = line[last..].split_at(line[last..].find('#').unwrap_or(line.len() - last));
        let lost = if let &[only] = words { self.lost_answer(number, only, rest) } else { None };
        if line.len() > words.iter().map(|word| word.len()).sum::<usize>() + 4 {
            let starts = [0].into_iter().chain(words.iter().map(|word| end_of(word, line)));
            let ends = words
                .iter()
                .map(|word| offset_of(word, line))
                .chain([last + if lost.is_some() { 0 } else { rest.len() }]);
            starts.zip(ends).for_each(|(start, end)| self.beside(number, &line[start..end], &mut all));
            all.extend(self.comment(number, comment));
        }
        all.extend(lost.map(|why| Sighting::of_board(number, Err(why), &[], 9)));
        all
    }

    /// Why the rest of a puzzle's line is a damaged answer.
    fn lost_answer(self, number: u64, puzzle: &str, after: &str) -> Option<Problem> {
        let word = match &self.habits.joint {
            // Among lines such as `board:1:answer`, `board:0` rightly has no answer, and `board:1` has lost it.
            Some(joint) => {
                let rest = after.strip_prefix(joint).or(joint.starts_with(after.trim_end()).then_some(""))?;
                words::words(rest).next().unwrap_or_default()
            }
            // What is left of a full board, where no other line shows that answers follow.
            None if !self.expected.is_quoted => {
                let is_cut = |word: &&str| {
                    likeness::is_scrap(word, 24, self.expected) && !word.contains(is_blank_mark)
                };
                let is_digits = |rest: &&str| rest.bytes().all(|byte| matches!(byte, b'1'..=b'9'));
                let promised = after.strip_prefix(words::ONE_SOLUTION).filter(is_digits);
                promised.filter(|_| self.habits.body.is_none()).or(words::words(after).find(is_cut))?
            }
            None => return None,
        };
        let sight = Self { expected: Expected { cells: Some(puzzle.len()), ..self.expected }, ..self };
        let cut = likeness::is_scrap(word, 10, self.expected)
            .then(|| sight.word(number, word).claim()?.board.err());
        Some(cut.flatten().unwrap_or_else(|| missing("answer", word)))
    }

    /// Adds what the text beside these sightings on their line shows: the rules that it names, and any other board.
    pub(super) fn beside(self, line: u64, text: &str, sightings: &mut Vec<Sighting>) {
        if self.expected.is_quoted {
            return;
        }
        let names = rules::in_label("", text);
        for sighting in sightings.iter_mut().filter(|_| !names.is_empty()) {
            if let Seen::Board(record) = &mut sighting.seen {
                Unchecked::add(&mut record.unchecked, names.iter().map(|word| Unchecked::name(word)));
            }
        }
        let stray =
            |(record, weight, cells)| Sighting::new(line, Seen::Stray(record), weight).with_cells(cells);
        sightings.extend(self.boards_amid(&text.replace('#', " ")).map(stray));
    }

    pub fn comment(self, line: u64, comment: &str) -> Vec<Sighting> {
        if self.expected.is_quoted || comment.len() < 5 {
            return Vec::new();
        }
        let has_board = likeness::is_lone_row(comment)
            || self
                .boards_amid(&comment.replace("//", " ").replace('#', " "))
                .any(|(_, weight, _)| weight > Weight::Faint);
        let names = rules::in_label("", comment).into_iter().map(|word| Seen::CommentedName(word.into()));
        let seen = names.chain(has_board.then_some(Seen::CommentedBoard));
        seen.map(|seen| Sighting::new(line, seen, Weight::Near).with_cells(0)).collect()
    }

    /// The boards in a text that is no place for one. A few numbers that make no board are more likely ratings or moves.
    fn boards_amid(self, text: &str) -> impl Iterator<Item = (Record, Weight, usize)> {
        let sight = Self { expected: self.expected.of_shape(None), ..self };
        let mut sightings =
            if likeness::may_hold_board(text.as_bytes()) { sight.quoted(text) } else { Vec::new() };
        sightings.retain(|sighting| sighting.cells >= 64 || sighting.board().is_some_and(Record::is_sound));
        let scraps =
            words::words(text).filter(|word| word.len() < 64 && likeness::is_scrap(word, 24, self.expected));
        sightings.extend(scraps.map(|scrap| self.word(0, scrap)));
        sightings.into_iter().filter_map(|sighting| match sighting.seen {
            Seen::Board(record) => Some((record, sighting.weight, sighting.cells)),
            _ => None,
        })
    }
}
