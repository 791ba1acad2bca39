//! Explains a board's status.

use sudoku_check::{Board, Cell, Repair, Report, Status};

use super::{Explanation, Note, counted, rules, words};
use crate::unchecked::unread;
use crate::{Figure, Finding, Mark, Symbols};

impl Finding<'_> {
    /// Explains the board's status, whatever its answer's.
    pub fn explanation(&self, symbols: &Symbols) -> Explanation {
        let mut explanation = match self.board.zip(self.report()) {
            Some((board, report)) => Evidence { board, report, symbols }
                .explain()
                .with_rule_notes(board, report)
                .unless_turned(board, self.judge, |turned| self.judge.checker.check(turned).passed()),
            None => Explanation::new(self.status().name(), false, self.message().unwrap_or_default()),
        };
        match (self.message(), self.report()) {
            (Some(why), Some(_)) => {
                let read = std::mem::replace(&mut explanation.why, why.into());
                explanation.notes.insert(
                    0,
                    Note { key: "unchecked", text: format!("by the rules that were read, {read}") },
                );
                (explanation.status, explanation.passed) = (self.status().name(), false);
            }
            _ if explanation.passed => explanation.note("unchecked", unread(self.unchecked)),
            _ => explanation.why.extend(unread(self.unchecked).map(|unread| format!("; {unread}"))),
        }
        explanation.note(
            "count",
            self.judge.count.filter(|_| self.board.is_some()).map(|limit| match self.count() {
                Some(count) if count == limit => format!("it has at least {}", counted(count, "solution")),
                Some(count) => format!("it has {}", counted(count, "solution")),
                None => "the search ran out of budget before its solutions were counted".to_owned(),
            }),
        );
        explanation
    }
}

struct Evidence<'a> {
    board: &'a Board,
    report: &'a Report,
    symbols: &'a Symbols,
}

impl Evidence<'_> {
    fn explain(&self) -> Explanation {
        let Self { board, report, symbols } = *self;
        let sound = rules::unbroken(board);
        match report.status() {
            Status::Valid => self.saying(sound).drawing(self.figure()),
            Status::Solved => {
                self.saying(format!("every cell is filled, and {sound}")).drawing(self.figure())
            }
            Status::Solvable => self.solved("there is at least one solution", "a solution"),
            Status::Unique => self.solved("there is exactly one solution", "its solution"),
            Status::Minimal => {
                self.solved("there is exactly one solution, and every given is needed", "its solution")
            }
            Status::Conflict => {
                let (why, figure) =
                    rules::broken(self.figure(), report.conflicts(), report.violations(), symbols);
                self.saying(why).drawing(figure)
            }
            Status::Incomplete => {
                let blanks: Vec<Cell> =
                    board.shape().cells().filter(|&cell| board.get(cell).is_none()).collect();
                self.saying(words::counted_cells(&blanks, "blank cell"))
                    .drawing(self.figure().marking(Mark::Fault, blanks))
            }
            Status::Redundant => self.redundant(),
            Status::Unsolvable => self.unsolvable(),
            Status::Ambiguous => self.ambiguous(),
            _ => self.saying("there is no verdict"),
        }
    }

    fn saying(&self, why: impl Into<String>) -> Explanation {
        Explanation::new(self.report.status().name(), self.report.passed(), why)
    }

    fn figure(&self) -> Figure {
        Figure::new(self.board, self.symbols)
    }

    fn solved(&self, why: &str, caption: &str) -> Explanation {
        match self.report.solution().filter(|_| !self.board.is_full()) {
            Some(solution) => self
                .saying(why)
                .drawing(self.figure().captioned("the puzzle"))
                .drawing(self.figure().showing(solution).captioned(caption)),
            None => self.saying(why).drawing(self.figure()),
        }
    }

    fn redundant(&self) -> Explanation {
        let spare = self.report.redundant();
        let why = match spare {
            [cell] => format!("the solution stays unique without the given at {cell}"),
            _ => format!(
                "the solution stays unique without any one of {}",
                words::counted_cells(spare, "given")
            ),
        };
        let each = self.figure().marking(Mark::Fault, spare.iter().copied());
        let Some(removals) = self.report.removals().filter(|_| spare.len() > 1) else {
            return self.saying(why).drawing(each);
        };
        let together = self.figure().marking(Mark::Suggestion, removals.iter().copied());
        let mut explanation = self
            .saying(why)
            .drawing(each.captioned("any one can go"))
            .drawing(together.captioned("these can all go"));
        explanation.note(
            "removals",
            match removals {
                [cell] => format!("without the given at {cell}, every other one is needed"),
                _ => format!(
                    "these {} givens can all go together, and then every other one is needed: {}",
                    removals.len(),
                    words::all(removals)
                ),
            },
        );
        explanation
    }

    fn unsolvable(&self) -> Explanation {
        let report = self.report;
        let why = report.dead_end().map(|dead_end| words::dead_end(dead_end, self.symbols));
        let core = report.core().unwrap_or_default();
        let mut explanation = self
            .saying(why.unwrap_or(format!("{}, but there is no solution", rules::unbroken(self.board))))
            .drawing(self.figure().marking(Mark::Fault, core.iter().copied()));
        explanation.note(
            "core",
            match core {
                [] => None,
                [cell] => Some(format!("the given at {cell} cannot be right")),
                _ => Some(format!("these {} givens cannot all be right: {}", core.len(), words::all(core))),
            },
        );
        explanation.note(
            "suspects",
            report.suspects().filter(|_| self.board.givens().count() > 0).map(|suspects| match suspects {
                [] => "removing one given is not enough to give it a solution".to_owned(),
                [cell] => format!("it has a solution without the given at {cell}"),
                _ => format!("it has a solution without any one of these givens: {}", words::all(suspects)),
            }),
        );
        // With no suspect, the note above has already said that one change is too few.
        if report.suspects().is_none_or(|suspects| !suspects.is_empty()) {
            explanation.note(
                "repairs",
                report.repairs().map(|repairs| match repairs {
                    [] => "no change to one given leaves exactly one solution".to_owned(),
                    [_] => {
                        format!("it has exactly one solution after this change: {}", self.placements(repairs))
                    }
                    _ => format!(
                        "it has exactly one solution after any one of these changes: {}",
                        self.placements(repairs)
                    ),
                }),
            );
        }
        explanation
    }

    fn ambiguous(&self) -> Explanation {
        let mut explanation = self.saying("there are several solutions");
        if let Some([one, other]) = self.report.solutions() {
            let differing: Vec<Cell> =
                one.shape().cells().filter(|&cell| one.get(cell) != other.get(cell)).collect();
            explanation.why +=
                &format!(", two of which differ in {}", words::counted_cells(&differing, "cell"));
            for (solution, caption) in [(one, "one solution"), (other, "another")] {
                let figure = self.figure().showing(solution).marking(Mark::Fault, differing.iter().copied());
                explanation = explanation.drawing(figure.captioned(caption));
            }
        }
        if let Some(open) = self.report.undetermined() {
            let figure = self.figure().marking(Mark::Open, open.iter().copied());
            explanation.figures.push(figure.captioned("cells left open"));
            let cells = words::counted_cells(open, "cell");
            explanation.note("undetermined", format!("{cells} are not the same in all solutions"));
        }
        explanation.note(
            "repairs",
            self.report.repairs().map(|repairs| match repairs {
                [] => "one more given is not enough to leave exactly one solution".to_owned(),
                _ => format!(
                    "it has exactly one solution with any one of these givens added: {}",
                    self.placements(repairs)
                ),
            }),
        );
        if let Some(additions) = self.report.additions() {
            explanation.figures.extend(self.with_added(additions));
            // A single one is among the repairs above.
            explanation.note(
                "additions",
                (additions.len() > 1).then(|| {
                    let (count, listed) = (additions.len(), self.placements(additions));
                    format!("it has exactly one solution with these {count} givens added together: {listed}")
                }),
            );
        }
        explanation
    }

    fn with_added(&self, additions: &[Repair]) -> Option<Figure> {
        let mut mended = self.board.clone();
        additions.iter().try_for_each(|added| mended.set(added.cell(), Some(added.digit()))).ok()?;
        let cells = additions.iter().map(|added| added.cell());
        Some(self.figure().showing(&mended).marking(Mark::Suggestion, cells).captioned("one way to mend it"))
    }

    fn placements(&self, repairs: &[Repair]) -> String {
        words::placements(repairs.iter().map(|repair| (repair.cell(), repair.digit())), self.symbols)
    }
}
