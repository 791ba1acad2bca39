//! Which column of a table, or key of an object, is the puzzle and which the answer.

use crate::cells::is_blank_mark;
use crate::error::excerpt;
use crate::findings::Findings;
use crate::names::{Meaning, Role};
use crate::{Error, ErrorKind, Options, field, refusals};

/// How many rows decide the columns.
pub(crate) const SAMPLE: usize = 64;

/// Whether a value is a verdict or a count, as under `answer` in a test of validity or under `solutions`.
pub(crate) fn is_flag_or_count(value: &str) -> bool {
    const FLAGS: &str = "true false yes no valid invalid unique multiple solvable unsolvable";
    value.len() < 12
        && (FLAGS.split(' ').any(|flag| flag.eq_ignore_ascii_case(value.trim_end_matches('.')))
            || value.parse().is_ok_and(f64::is_finite))
}

/// What the first rows of a table hold in one column.
#[derive(Clone, Debug, Default)]
pub(crate) struct Column {
    pub name: String,
    /// How many values are boards, or nearly.
    pub boards: usize,
    /// How many of those have no blank.
    pub full: usize,
    /// How many values are not empty.
    pub filled: usize,
    /// How many values are verdicts or counts.
    pub flags: usize,
    /// How many boards have been through a floating-point number.
    pub rounded: usize,
    /// The refusal, if the column sets variant rules.
    pub variant: Option<String>,
}

impl Column {
    /// Counts a value, and returns whether it is a board. Only if `takes_text` may that have separators of its own.
    pub fn add(&mut self, value: &str, takes_text: bool, scratch: &mut Findings) -> bool {
        self.filled += usize::from(!value.is_empty());
        self.flags += usize::from(is_flag_or_count(value));
        self.variant = self.variant.take().or_else(|| refusals::variant(&self.name, Some(value)));
        let is_full = if field::is_packed(value, scratch) {
            self.rounded += usize::from(refusals::is_zero_filled(value) || refusals::is_rounded_board(value));
            Some(!value.contains(is_blank_mark))
        } else if takes_text {
            field::records(value, scratch)
                .pop()
                .map(|record| record.board().is_ok_and(|board| board.is_full()))
        } else {
            None
        };
        self.boards += usize::from(is_full.is_some());
        self.full += usize::from(is_full == Some(true));
        is_full.is_some()
    }

    /// Refuses a table with variant rules, or whose boards were all rounded.
    pub fn refusal(columns: &[Self]) -> Result<(), Error> {
        let refusal = |column: &Self| {
            let is_rounded = column.rounded >= column.boards.max(3);
            column.variant.clone().or(is_rounded.then(|| refusals::NUMBER.into()))
        };
        columns.iter().find_map(refusal).map_or(Ok(()), |refusal| Err(Error::refused(refusal)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub puzzle: usize,
    pub answer: Option<usize>,
    /// A further column that holds boards, if no option says which to take.
    pub left: Option<usize>,
}

impl Choice {
    /// Chooses by content, with names as the tie-break. It is `None` if no column holds boards.
    pub fn among(columns: &[Column], rows: usize, options: &Options) -> Result<Option<Self>, Error> {
        let roles: Vec<_> = columns.iter().map(|column| Role::of(&column.name)).collect();
        let role = |index: usize| roles[index];
        let is_full = |index: usize| 2 * columns[index].full > columns[index].boards;
        let holds_boards = |&index: &usize| match (&columns[index], role(index)) {
            (_, Role::Aside) => false,
            (column, Role::Unknown) => column.boards > 0 && 2 * column.boards >= rows,
            (column, _) if column.boards > 0 => true,
            // A model may well get none of the first answers into the shape of a board.
            (column, Role::Answer) => column.flags == 0 && Meaning::of(&column.name).promises_board,
            (column, _) => column.filled == 0 && Meaning::of(&column.name).promises_board,
        };
        let mut candidates: Vec<usize> = (0..columns.len()).filter(holds_boards).collect();
        if candidates.iter().all(|&index| columns[index].boards == 0) && options.puzzle_column.is_none() {
            return Ok(None);
        }
        let named = |flag, name: Option<&str>| name.map(|name| find(columns, flag, name)).transpose();
        let wants_answer = options.wants_answers();
        let answer = named("--answer-column", options.answer_column.as_deref().filter(|_| wants_answer))?;
        candidates.retain(|&index| Some(index) != answer);
        let as_puzzle = |&index: &usize| {
            let is_answer = role(index) == Role::Answer;
            (
                is_full(index),
                is_answer,
                role(index) != Role::Puzzle,
                std::cmp::Reverse(columns[index].boards > 0),
            )
        };
        let possible = candidates
            .iter()
            .copied()
            .filter(|&index| role(index) != Role::Answer || columns[index].boards > 0);
        let puzzle = named("--puzzle-column", options.puzzle_column.as_deref())?;
        let Some(puzzle) = puzzle.or(possible.min_by_key(as_puzzle)) else {
            return Err(Error::new(
                ErrorKind::Options,
                "--answer-column names the only column that holds boards",
            ));
        };
        // Someone who asks for the solutions to be checked as boards does not want the puzzles as their answers.
        candidates.retain(|&index| index != puzzle && (role(index) != Role::Puzzle || is_full(index)));
        // Beside a stored solution, what a model gave is the answer to judge.
        let as_answer = |&index: &usize| {
            let is_attempt = Meaning::of(&columns[index].name).is_attempt;
            (!is_attempt, columns[index].boards == 0, role(index) != Role::Answer, !is_full(index))
        };
        let is_answer = |&index: &usize| !is_full(puzzle) || is_full(index) || role(index) == Role::Answer;
        let found =
            candidates.iter().copied().filter(is_answer).min_by_key(as_answer).filter(|_| wants_answer);
        let answer = answer.or(found);
        let is_left = |&index: &usize| columns[index].boards > 0 && index != puzzle && Some(index) != answer;

        let left = (0..columns.len()).filter(holds_boards).find(is_left).filter(|_| !options.names_column());
        Ok(Some(Self { puzzle, answer, left }))
    }

    /// Says so if boards may be left unchecked, or if the answers may be none.
    pub fn warn(self, columns: &[Column], findings: &mut Findings) {
        let name = |index| name(columns, index);
        let is_empty_answer = |column: &Column| column.filled == 0 && Role::of(&column.name) == Role::Answer;
        let doubt = match (self.answer, columns.iter().position(is_empty_answer)) {
            (Some(answer), _) if columns[answer].boards == 0 => Some(format!(
                "{} is judged as the answer, though its first values are no boards; if it is none, pass --answer-column none",
                name(answer)
            )),
            (None, Some(empty)) => Some(format!(
                "{} is not checked, as its first values are empty; if it holds answers, name it with --answer-column",
                name(empty)
            )),
            _ if columns.iter().filter(|column| column.boards == 0 && column.filled > 0).count() >= 81 => {
                Some(format!(
                    "only {} is checked, not the columns that hold a cell each; remove it to check those",
                    name(self.puzzle)
                ))
            }
            _ => None,
        };
        if let Some(doubt) = doubt.filter(|_| !findings.options.names_column()) {
            findings.warn_with("doubt", doubt);
        }
        self.warn_of_left(columns, findings);
    }

    pub fn warn_of_left(self, columns: &[Column], findings: &mut Findings) {
        let name = |index| name(columns, index);
        if let Some(left) = self.left {
            let answer =
                self.answer.map_or(String::new(), |index| format!(" and {} as its answer", name(index)));
            findings.warn_with(
                "columns",
                format!(
                    "only {} is checked as the puzzle{answer}, though {} holds boards too; \
                     choose with --puzzle-column and --answer-column",
                    name(self.puzzle),
                    name(left)
                ),
            );
        }
    }
}

fn name(columns: &[Column], index: usize) -> String {
    match columns[index].name.as_str() {
        "" => format!("column {}", index + 1),
        name => excerpt(name),
    }
}

fn find(columns: &[Column], flag: &str, name: &str) -> Result<usize, Error> {
    let by_number = || name.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < columns.len());
    let exact = columns.iter().position(|column| column.name == name);
    let loose = || columns.iter().position(|column| column.name.eq_ignore_ascii_case(name.trim()));
    exact.or_else(loose).or_else(by_number).ok_or_else(|| {
        let named = columns.iter().filter(|column| !column.name.is_empty());
        let names: Vec<_> = named.take(12).map(|column| excerpt(&column.name)).collect();
        let choices = if names.is_empty() { String::new() } else { format!("{}, or ", names.join(", ")) };
        let count = columns.len();
        let message =
            format!("{flag}: there is no column {}; give {choices}a number up to {count}", excerpt(name));
        Error::new(ErrorKind::Options, message)
    })
}
