//! Explains a board's status.

use sudoku_check::{Board, Cell, Repair, Report, Status};

use super::{Edit, Explanation, Note, Teller, chain, counted, omitted, rules, words};
use crate::unchecked::unread;
use crate::{Figure, Finding, Mark, Symbols, terms};

impl Finding<'_> {
    /// Explains the board's status, whatever its answer's.
    pub fn explanation(&self, symbols: &Symbols) -> Explanation {
        let mut explanation = match self.board.zip(self.report()) {
            Some((board, report)) => {
                let mut explanation =
                    Evidence { board, report, symbols, is_costly: self.judge.costly }.explain();
                explanation.notes.extend(rules::dispensable(board, report));
                explanation.notes.extend(omitted::note(report.omitted(), self.judge));
                explanation
                    .unless_turned(board, self.judge, |turned| self.judge.checker.check(turned).passed())
            }
            None => Explanation::new(self.status().name(), false, self.message().unwrap_or_default()),
        };
        match (self.message(), self.report()) {
            (Some(why), Some(_)) => {
                let mut read = std::mem::replace(&mut explanation.causes, vec![Note::new("unchecked", why)]);
                read[0].text.insert_str(0, "by the rules that were read, ");
                explanation.notes.splice(..0, read);
                (explanation.status, explanation.passed) = (self.status().name(), false);
            }
            _ if explanation.passed => explanation.note("unchecked", unread(self.unchecked)),
            _ => explanation.causes.extend(unread(self.unchecked).map(|text| Note::new("unchecked", text))),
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
    /// Whether the costly evidence was looked for.
    is_costly: bool,
}

impl Evidence<'_> {
    fn explain(&self) -> Explanation {
        let Self { board, report, symbols, .. } = *self;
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
                let (causes, figure) =
                    rules::broken(self.figure(), report.conflicts(), report.violations(), symbols);
                Explanation::because(report.status().name(), false, causes).drawing(figure)
            }
            Status::Incomplete => {
                let blanks: Vec<Cell> =
                    board.cells().filter(|&cell| !cell.is_extra() && board.get(cell).is_none()).collect();
                self.because(Note::new("status", words::counted_cells(&blanks, "blank cell")).on(&blanks))
                    .drawing(self.figure().marking(Mark::Fault, blanks))
            }
            Status::Redundant => self.redundant(),
            Status::Unsolvable => self.unsolvable(),
            Status::Ambiguous => self.ambiguous(),
            _ => self.saying("there is no verdict"),
        }
    }

    fn saying(&self, why: impl Into<String>) -> Explanation {
        self.because(Note::new("status", why))
    }

    fn because(&self, cause: Note) -> Explanation {
        Explanation::because(self.report.status().name(), self.report.passed(), vec![cause])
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
        let explanation = self.because(Note::new("redundant", why).on(spare));
        let each = self.figure().marking(Mark::Fault, spare.iter().copied());
        let Some(removals) = self.report.removals().filter(|_| spare.len() > 1) else {
            return explanation.drawing(each);
        };
        let together = self.figure().marking(Mark::Suggestion, removals.iter().copied());
        let mut explanation = explanation
            .drawing(each.captioned("any one can go"))
            .drawing(together.captioned("these can all go"));
        explanation.notes.push(match removals {
            [cell] => {
                Note::new("removals", format!("without the given at {cell}, every other one is needed"))
                    .on(removals)
            }
            _ => Note::fixing(
                "removals",
                format!(
                    "these {} givens can all go together, and then every other one is needed",
                    removals.len()
                ),
                &words::all(removals),
                vec![removals.iter().map(|&cell| (cell, None)).collect()],
            ),
        });
        explanation
    }

    fn unsolvable(&self) -> Explanation {
        let Self { board, report, symbols, .. } = *self;
        let mut explanation = match report.dead_end() {
            Some(dead_end) => {
                let text = Teller::new(board, symbols).fault(dead_end);
                self.because(Note::new("dead_end", text).on(&chain::stuck_cells(dead_end, board)))
            }
            None => self.saying(format!("{}, but there is no solution", rules::unbroken(board))),
        };
        let (givens, rules) = (report.core().unwrap_or_default(), report.core_rules().unwrap_or_default());
        self.add_reason(&mut explanation);
        let core = self.figure().marking(Mark::Fault, givens.iter().copied()).marking_rules(rules.to_vec());
        let is_second = !explanation.figures.is_empty() && report.core().is_some();
        explanation.figures.push(if is_second { core.captioned("clues at odds") } else { core });
        explanation.notes.extend(self.core(givens, rules));
        let suspects = report.suspects().filter(|_| board.givens().count() > 0);
        explanation.notes.extend(suspects.map(|suspects| {
            let text = match suspects {
                [] => "removing one given is not enough to give it a solution".to_owned(),
                [cell] => format!("it has a solution without the given at {cell}"),
                _ => format!("it has a solution without any one of these givens: {}", words::all(suspects)),
            };
            Note::new("suspects", text).on(suspects)
        }));
        // With no suspect, the note above has already said that one change is too few.
        let repairs = report.repairs().filter(|_| report.suspects().is_none_or(|cells| !cells.is_empty()));
        explanation.notes.extend(repairs.map(|repairs| match repairs {
            [] => Note::new("repairs", "no change to one given leaves exactly one solution"),
            [_] => self.any_of(repairs, "it has exactly one solution after this change"),
            _ => self.any_of(repairs, "it has exactly one solution after any one of these changes"),
        }));
        explanation
    }

    fn add_reason(&self, explanation: &mut Explanation) {
        let is_unknown = !self.is_costly || self.report.omitted().contains(&sudoku_check::Evidence::Reason);
        match self.report.reason() {
            // A dead end that shows at once is the cause itself.
            _ if self.report.dead_end().is_some() || is_unknown => {}
            Some(reason) => {
                let (note, figure) = Teller::new(self.board, self.symbols).tell(reason, self.board, None);
                explanation.notes.push(note);
                explanation.figures.extend(figure);
            }
            None => explanation.note("reason", "forced digits alone do not show why".to_owned()),
        }
    }

    /// The givens of a core are at fault only together with its rules, so one sentence names both.
    fn core(&self, givens: &[Cell], rules: &[usize]) -> Option<Note> {
        let mut clues = terms::names_at(self.board, rules);
        clues.extend(match givens {
            [] => None,
            [cell] => Some(format!("the given at {cell}")),
            _ => Some(format!("the givens at {}", words::all(givens))),
        });
        let text = match (rules.len(), givens.len()) {
            (0, 0) => return None,
            (0, 1) => format!("{} cannot be right", words::and(clues)),
            (0, count) => format!("these {count} givens cannot all be right: {}", words::all(givens)),
            (1, 0) => format!("{} cannot be met", words::and(clues)),
            (1, 1) | (2, 0) => format!("{} cannot both be right", words::and(clues)),
            _ => format!("{} cannot all be right", words::and(clues)),
        };
        Some(Note::new("core", text).on(givens).on_rules(rules))
    }

    fn ambiguous(&self) -> Explanation {
        let Some([one, other]) = self.report.solutions() else {
            return self.saying("there are several solutions");
        };
        let differing = Vec::from_iter(one.cells().filter(|&cell| one.get(cell) != other.get(cell)));
        let cells = words::counted_cells(&differing, "cell");
        let why = format!("there are several solutions, two of which differ in {cells}");
        let mut explanation = self.because(Note::new("solutions", why).on(&differing));
        for (solution, caption) in [(one, "one solution"), (other, "another")] {
            let figure = self.figure().showing(solution).marking(Mark::Fault, differing.iter().copied());
            explanation.figures.push(figure.captioned(caption));
        }
        if let Some(open) = self.report.undetermined() {
            explanation.figures.push(match self.report.candidates() {
                Some(candidates) => self.figure().pencilling(candidates).captioned("possible digits"),
                None => self.figure().marking(Mark::Open, open.iter().copied()).captioned("cells left open"),
            });
            let text = format!("{} are not the same in all solutions", words::counted_cells(open, "cell"));
            explanation.notes.push(Note::new("undetermined", text).on(open));
        }
        explanation.notes.extend(self.report.repairs().map(|repairs| match repairs {
            [] => Note::new("repairs", "one more given is not enough to leave exactly one solution"),
            _ => self.any_of(repairs, "it has exactly one solution with any one of these givens added"),
        }));
        if let Some(additions) = self.report.additions() {
            explanation.figures.extend(self.with_added(additions));
            // A single one is among the repairs above.
            explanation.notes.extend((additions.len() > 1).then(|| {
                let goal = format!(
                    "it has exactly one solution with these {} givens added together",
                    additions.len()
                );
                Note::fixing(
                    "additions",
                    goal,
                    &self.placements(additions),
                    vec![additions.iter().map(edit).collect()],
                )
            }));
        }
        explanation
    }

    fn any_of(&self, repairs: &[Repair], goal: &str) -> Note {
        let choices = repairs.iter().map(|repair| vec![edit(repair)]).collect();
        Note::fixing("repairs", goal.into(), &self.placements(repairs), choices)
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

fn edit(repair: &Repair) -> Edit {
    (repair.cell(), Some(repair.digit()))
}
