//! A verdict and its evidence, in words and pictures.

mod drawing;
mod words;

use sudoku_check::{AnswerStatus, Board, Cell, Checker, Conflict, Digit, Report, Shape, Status, score};

pub(crate) use words::counted;

/// How each digit is written.
pub type Symbols<'a> = &'a dyn Fn(Digit) -> String;

/// One verdict, ready to be laid out.
pub struct Explanation {
    pub status: &'static str,
    pub passed: bool,
    pub why: String,
    pub figures: Vec<Figure>,
    pub notes: Vec<String>,
}

/// A board with some of its cells marked.
pub struct Figure {
    pub board: Board,
    pub marked: Vec<Cell>,
}

impl Explanation {
    pub fn new(status: &'static str, passed: bool, why: impl Into<String>) -> Self {
        Self { status, passed, why: why.into(), figures: Vec::new(), notes: Vec::new() }
    }

    /// Explains the report that `checker` made of `board`.
    pub fn of_board(board: &Board, report: &Report, checker: &Checker, symbols: Symbols<'_>) -> Self {
        let status = report.status();
        let saying = |why: &str| Self::new(status.name(), status.passed(), why);
        let explanation = match status {
            Status::Valid => saying("no digit repeats").drawing(board, []),
            Status::Solved => saying("every cell is filled, and no digit repeats").drawing(board, []),
            Status::Solvable => saying("there is at least one solution").drawing(board, []),
            Status::Unique => saying("there is exactly one solution").drawing(board, []),
            Status::Minimal => {
                saying("there is exactly one solution, and every given is needed").drawing(board, [])
            }
            Status::Conflict => saying(&words::conflicts(report.conflicts(), symbols))
                .drawing(board, clashing(report.conflicts())),
            Status::Incomplete => {
                let blanks: Vec<Cell> =
                    board.shape().cells().filter(|&cell| board.get(cell).is_none()).collect();
                saying(&words::counted_cells(&blanks, "blank cell")).drawing(board, blanks)
            }
            Status::Redundant => {
                let givens = words::counted_cells(report.redundant(), "given");
                saying(&format!("the solution stays unique without any one of {givens}"))
                    .drawing(board, report.redundant())
            }
            Status::Unsolvable => Self::unsolvable(board, report, symbols),
            Status::Ambiguous => Self::ambiguous(report, symbols),
            _ => return saying("the search ran out of budget"),
        };
        explanation.unless_turned(board, |turned| checker.check(turned).passed())
    }

    /// Judges and explains an answer, or says why it is malformed.
    pub fn of_answer(puzzle: &Board, answer: Result<&Board, &str>, symbols: Symbols<'_>) -> Self {
        let answer = match answer {
            Ok(answer) => answer,
            Err(why) => {
                return Self::new(AnswerStatus::Malformed.name(), false, format!("in the answer, {why}"));
            }
        };
        let found = score(puzzle, answer);
        let status = found.status();
        let saying = |why: String| Self::new(status.name(), status.passed(), why);
        let explanation = match status {
            AnswerStatus::Correct => saying("the answer solves the puzzle".into()).drawing(answer, []),
            AnswerStatus::ChangedGiven => {
                let changes = words::changes(found.changed_givens(), puzzle, answer, symbols);
                saying(format!("the answer has {changes}")).drawing(answer, found.changed_givens())
            }
            AnswerStatus::Conflict => {
                let conflicts = words::conflicts(found.conflicts(), symbols);
                saying(format!("in the answer, {conflicts}")).drawing(answer, clashing(found.conflicts()))
            }
            AnswerStatus::Incomplete => {
                let blanks = words::counted_cells(found.unfilled(), "blank cell");
                saying(format!("the answer has {blanks}")).drawing(answer, found.unfilled())
            }
            _ => saying("the answer is not of the puzzle's size".into()),
        };
        explanation.unless_turned(puzzle, |turned| score(turned, answer).passed())
    }

    /// The status, the reason and the notes, without the pictures.
    pub fn one_line(&self) -> String {
        self.notes.iter().fold(format!("{}: {}", self.status, self.why), |line, note| line + "; " + note)
    }

    pub fn drawing(mut self, board: &Board, marked: impl Into<Vec<Cell>>) -> Self {
        self.figures.push(Figure { board: board.clone(), marked: marked.into() });
        self
    }

    fn unsolvable(board: &Board, report: &Report, symbols: Symbols<'_>) -> Self {
        let why = match report.dead_end() {
            Some(dead_end) => words::dead_end(dead_end, symbols),
            None => "no digit repeats, but there is no solution".into(),
        };
        let mut explanation =
            Self::new(report.status().name(), false, why).drawing(board, report.core().unwrap_or(&[]));
        explanation.notes.extend(report.core().map(words::core));
        explanation.notes.extend(report.suspects().map(words::suspects));
        explanation.notes.extend(report.repairs().map(|repairs| words::repairs(repairs, "changed", symbols)));
        explanation
    }

    fn ambiguous(report: &Report, symbols: Symbols<'_>) -> Self {
        let mut explanation = Self::new(report.status().name(), false, "there are several solutions");
        if let Some([one, other]) = report.solutions() {
            let differing: Vec<Cell> =
                one.shape().cells().filter(|&cell| one.get(cell) != other.get(cell)).collect();
            explanation.why +=
                &format!(", two of which differ in {}", words::counted_cells(&differing, "cell"));
            explanation = explanation.drawing(one, differing.clone()).drawing(other, differing);
        }
        explanation.notes.extend(report.repairs().map(|repairs| words::repairs(repairs, "added", symbols)));
        explanation
    }

    /// Adds a note if the board fails only because its boxes stand the other way.
    fn unless_turned(mut self, board: &Board, passes: impl Fn(&Board) -> bool) -> Self {
        let shape = board.shape();
        if !self.passed
            && let Ok(turned) = Shape::new(shape.box_width(), shape.box_height())
            && turned != shape
            && board.clone().with_shape(turned).is_ok_and(|board| passes(&board))
        {
            self.notes.push(format!("it would pass with its boxes turned: try --box {turned}"));
        }
        self
    }
}

fn clashing(conflicts: &[Conflict]) -> Vec<Cell> {
    conflicts.iter().flat_map(Conflict::cells).copied().collect()
}
