//! Explains an answer's status.

use sudoku_check::{AnswerStatus, Board, Cell, score};

use super::{Explanation, Note, rules, words};
use crate::{Answer, Figure, Mark, Symbols};

impl Answer<'_> {
    /// Explains the answer's status.
    pub fn explanation(&self, symbols: &Symbols) -> Explanation {
        self.explanation_of("the answer", symbols)
    }

    /// The same for what has this name.
    pub(super) fn explanation_of(&self, name: &str, symbols: &Symbols) -> Explanation {
        let (Some(puzzle), Some(answer), Some(found)) = (self.puzzle, self.board, self.score()) else {
            let place = if self.puzzle.is_some() { format!("in {name}, ") } else { String::new() };
            let why = format!("{place}{}", self.message().unwrap_or_default());
            return Explanation::new(self.status().name(), self.passed(), why);
        };
        let plain = Figure::new(puzzle, symbols).showing(answer);
        let figure = |faults: &[Cell]| plain.clone().marking(Mark::Fault, faults.iter().copied());
        let at = |key, cells: &[Cell], why: String| (vec![Note::new(key, why).on(cells)], figure(cells));
        let saying = |why| at("status", &[], why);
        let (causes, faulty) = match self.status() {
            AnswerStatus::ChangedGiven => {
                let changes = words::changes(found.changed_givens(), puzzle, answer, symbols);
                at("changed_givens", found.changed_givens(), format!("{name} has {changes}"))
            }
            AnswerStatus::Conflict => {
                let (mut causes, faulty) =
                    rules::broken(figure(&[]), found.conflicts(), found.violations(), symbols);
                causes.iter_mut().take(1).for_each(|first| first.text.insert_str(0, &format!("in {name}, ")));
                (causes, faulty)
            }
            AnswerStatus::Incomplete => {
                let blanks = words::counted_cells(found.unfilled(), "blank cell");
                at("unfilled", found.unfilled(), format!("{name} has {blanks}"))
            }
            AnswerStatus::Differs => {
                saying(format!("{name} breaks no rule that was read, but is not the stored solution"))
            }
            AnswerStatus::Undecided => saying(self.message().unwrap_or_default().into()),
            _ if self.off_key.is_some() => saying(format!("{name} is the stored solution")),
            _ => saying(format!("{name} solves the puzzle")),
        };

        let mut explanation = Explanation::because(self.status().name(), self.passed(), causes);
        explanation.figures = match self.wrong().unwrap_or_default() {
            [] => vec![faulty],
            // Blanks are plain to see, and marks on them would hide the slip.
            wrong if matches!(self.status(), AnswerStatus::Incomplete | AnswerStatus::Differs) => {
                vec![figure(wrong)]
            }
            wrong => {
                vec![faulty.captioned(name), figure(wrong).captioned("its wrong digits")]
            }
        };
        explanation.notes.extend(self.of_entries(answer, symbols));
        explanation.unless_turned(puzzle, self.judge, |turned| score(turned, answer).passed())
    }

    /// Which of the digits that were filled in are wrong.
    fn of_entries(&self, answer: &Board, symbols: &Symbols) -> Option<Note> {
        let wrong = self.wrong().filter(|_| !self.passed() && self.filled() > 0)?;
        let entries: Vec<_> = answer.givens().filter(|(cell, _)| wrong.contains(cell)).collect();
        let listed = words::placements(entries.into_iter(), symbols);
        let text = match (wrong.len(), self.filled()) {
            (0, _) => self.of_right_entries(answer)?.into(),
            (1, 1) => format!("the digit filled in is wrong: {listed}"),
            (1, filled) => format!("1 of the {filled} digits filled in is wrong: {listed}"),
            (count, filled) => format!("{count} of the {filled} digits filled in are wrong: {listed}"),
        };
        Some(Note::new("wrong", text).on(wrong))
    }

    /// Each entry is judged alone, so where a puzzle has several solutions, right ones may still not fit together.
    fn of_right_entries(&self, answer: &Board) -> Option<&'static str> {
        let mut filled_in = self.puzzle?.clone();
        for (cell, digit) in answer.givens() {
            filled_in.set(cell, filled_in.get(cell).or(Some(digit))).ok()?;
        }
        Some(match self.judge.checker.count_solutions(&filled_in, 1).ok()? {
            0 => "each digit filled in belongs to some solution, but no solution has them all",
            _ => "every digit filled in is right",
        })
    }
}
