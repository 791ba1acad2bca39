//! Explains an answer's status.

use std::cell::OnceCell;

use sudoku_check::{AnswerStatus, Board, Cell, DeadEnd, Score, WrongEntry, score};

use super::{Explanation, Note, Teller, omitted, rules, words};
use crate::{Answer, Figure, Mark, Symbols};

impl Answer<'_> {
    /// Explains the answer's status.
    pub fn explanation(&self, symbols: &Symbols) -> Explanation {
        self.explanation_of("the answer", symbols)
    }

    /// The same for what has this name.
    pub fn explanation_of(&self, name: &str, symbols: &Symbols) -> Explanation {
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
        explanation.notes.extend(self.of_moves(symbols));
        explanation.notes.extend(self.of_entries(answer, symbols));
        self.add_reasons(puzzle, symbols, &mut explanation);
        explanation.notes.extend(omitted::note(&self.omitted(), self.judge));
        explanation.unless_turned(puzzle, self.judge, |turned| score(turned, answer).passed())
    }

    /// Which of the digits that were filled in are wrong.
    fn of_entries(&self, answer: &Board, symbols: &Symbols) -> Option<Note> {
        let wrong = self.wrong().filter(|_| !self.passed() && self.filled() > 0)?;
        let entries: Vec<_> = answer.givens().filter(|(cell, _)| wrong.contains(cell)).collect();
        let listed = words::placements(entries.into_iter(), symbols);
        let text = match (wrong.len(), self.filled()) {
            (0, _) => self.of_right_entries()?.into(),
            (1, 1) => format!("the digit filled in is wrong: {listed}"),
            (1, filled) => format!("1 of the {filled} digits filled in is wrong: {listed}"),
            (count, filled) => format!("{count} of the {filled} digits filled in are wrong: {listed}"),
        };
        Some(Note::new("wrong", text).on(wrong))
    }

    /// Each entry is judged alone, so where a puzzle has several solutions, right ones may still not fit together.
    fn of_right_entries(&self) -> Option<&'static str> {
        Some(match self.is_solvable(&self.with_right_entries()?)? {
            true => "every digit filled in is right",
            false => "each digit filled in belongs to some solution, but no solution has them all",
        })
    }

    fn with_right_entries(&self) -> Option<Board> {
        let (mut filled_in, wrong) = (self.puzzle?.clone(), self.wrong()?);
        for (cell, digit) in self.board?.givens().filter(|(cell, _)| !wrong.contains(cell)) {
            filled_in.set(cell, filled_in.get(cell).or(Some(digit))).ok()?;
        }
        Some(filled_in)
    }

    fn is_solvable(&self, board: &Board) -> Option<bool> {
        self.judge.checker.count_solutions(board, 1).ok().map(|count| count > 0)
    }

    fn of_moves(&self, symbols: &Symbols) -> Option<Note> {
        let (moves, right) = (self.placements, self.moves()?.right());
        let &(cell, digit) = moves.get(right)?;
        let (number, count, placed) =
            (right + 1, moves.len(), words::placements([(cell, digit)].into_iter(), symbols));
        Some(
            Note::new("moves", format!("move {number} of {count} is the first that is wrong: {placed}"))
                .on(&[cell]),
        )
    }

    /// Adds why each of the first wrong entries is wrong.
    fn add_reasons(&self, puzzle: &Board, symbols: &Symbols, explanation: &mut Explanation) {
        // The causes have already named an entry's clash.
        let is_news = |entry: &&WrongEntry| {
            let dead_end = entry.reason().map(|reason| reason.dead_end());
            self.status() != AnswerStatus::Conflict
                || !matches!(dead_end, Some(DeadEnd::Repeat { .. } | DeadEnd::Broken { .. }))
        };
        let (teller, start) = (Teller::new(puzzle, symbols), OnceCell::new());
        // A chain starts from the right entries too, if they share a solution.
        let sound = || self.with_right_entries().filter(|board| self.is_solvable(board) != Some(false));
        for entry in self.score().and_then(Score::reasons).unwrap_or_default().iter().filter(is_news) {
            let placed = (entry.cell(), entry.digit());
            let Some(reason) = entry.reason() else {
                let placed = words::placements([placed].into_iter(), symbols);
                let text = format!("forced digits alone do not show why {placed} is wrong");
                explanation.notes.push(Note::new("reasons", text).on(&[entry.cell()]));
                continue;
            };
            let (note, figure) =
                teller.tell(reason, start.get_or_init(sound).as_ref().unwrap_or(puzzle), Some(placed));
            explanation.notes.push(note);
            explanation.figures.extend(figure);
        }
    }
}
