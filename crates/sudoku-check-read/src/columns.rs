//! Which column of a table, or key of an object, is the puzzle and which the answer.

use crate::cells::is_blank_mark;
use crate::error::excerpt;
use crate::findings::Findings;
use crate::{Error, ErrorKind, Options, field, refusals};

/// What a column's name says of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Puzzle,
    Answer,
    /// A mask, pencil marks or the like: shaped like a board, and none.
    Aside,
    Unknown,
}

impl Role {
    pub fn of(name: &str) -> Self {
        const ASIDES: &str =
            "mask candidate pencil note earmark color colour fixed editable locked history weight";
        // A masked board is the puzzle itself.
        let name = plain_name(name).replace("masked", "").replace("weighted", "");
        let has = |words: &str| words.split(' ').any(|word| name.contains(word));
        // The last word decides between `solution_mask` and `candidate_solution`.
        let ends_with = |words: &str| words.split(' ').any(|word| name.trim_end_matches('s').ends_with(word));
        if has(ASIDES) && !ends_with("solution answer puzzle") {
            Self::Aside
        } else if has("unsolved") {
            Self::Puzzle
        } else if has(
            "solution solved answer label target output response complet generation predict truth result reply",
        ) || ends_with("pred")
        {
            Self::Answer
        } else if has(
            "puzzle quiz question board grid clue given input problem sudoku mission initial prompt",
        ) {
            Self::Puzzle
        } else {
            Self::Unknown
        }
    }
}

/// A name in lower case, without its spaces and punctuation.
pub(crate) fn plain_name(name: &str) -> String {
    name.chars().filter(|symbol| symbol.is_alphanumeric()).take(64).flat_map(char::to_lowercase).collect()
}

/// Whether a name promises a board so firmly that any other value there is a missing board.
pub(crate) fn promises_board(name: &str) -> bool {
    const NAMES: &str = "puzzle quizze question board solution answer pred prediction response completion generation reply output";
    let name = plain_name(name);
    let name = name.strip_prefix("model").unwrap_or(&name);
    NAMES.split(' ').any(|known| known == name || Some(known) == name.strip_suffix('s'))
}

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
    /// Whether further columns hold boards, and no option says which to take.
    pub leaves_boards: bool,
}

impl Choice {
    /// Chooses by content, with names as the tie-break. It is `None` if no column holds boards.
    pub fn among(columns: &[Column], rows: usize, options: &Options) -> Result<Option<Self>, Error> {
        let role = |index: usize| Role::of(&columns[index].name);
        let is_full = |index: usize| 2 * columns[index].full > columns[index].boards;
        let holds_boards = |&index: &usize| match (&columns[index], role(index)) {
            (_, Role::Aside) => false,
            (column, Role::Unknown) => column.boards > 0 && 2 * column.boards >= rows,
            (column, _) if column.boards > 0 => true,
            // A model may well get none of the first answers into the shape of a board.
            (column, Role::Answer) => column.flags == 0 && promises_board(&column.name),
            (column, _) => column.filled == 0 && promises_board(&column.name),
        };
        let mut candidates: Vec<usize> = (0..columns.len()).filter(holds_boards).collect();
        if candidates.iter().all(|&index| columns[index].boards == 0) && options.puzzle_column.is_none() {
            return Ok(None);
        }
        let named = |flag, name: Option<&str>| name.map(|name| find(columns, flag, name)).transpose();
        let wants_answer = options.answer_column.as_deref() != Some("none");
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
        let as_answer =
            |&index: &usize| (columns[index].boards == 0, role(index) != Role::Answer, !is_full(index));
        let is_answer = |&index: &usize| !is_full(puzzle) || is_full(index) || role(index) == Role::Answer;
        let found =
            candidates.iter().copied().filter(is_answer).min_by_key(as_answer).filter(|_| wants_answer);
        let taken = 1 + usize::from(answer.or(found).is_some());
        let with_boards = (0..columns.len()).filter(holds_boards).filter(|&index| columns[index].boards > 0);
        let leaves_boards =
            options.answer_column.is_none() && options.puzzle_column.is_none() && with_boards.count() > taken;
        Ok(Some(Self { puzzle, answer: answer.or(found), leaves_boards }))
    }

    /// Says so if boards are left unchecked.
    pub fn warn(self, columns: &[Column], findings: &mut Findings) {
        let name = |index: usize| match columns[index].name.as_str() {
            "" => (index + 1).to_string(),
            name => excerpt(name),
        };
        if self.leaves_boards {
            let answer =
                self.answer.map_or(String::new(), |index| format!(" and {} as its answer", name(index)));
            findings.warn_with(
                "columns",
                format!(
                    "only {} is checked as the puzzle{answer}, though more columns hold boards; \
                     choose with --puzzle-column and --answer-column",
                    name(self.puzzle)
                ),
            );
        }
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
