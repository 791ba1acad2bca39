//! Which column of a table is the puzzle and which the answer, in every format.
//!
//! A *table* is all the rows in one *place*: the path of the keys around them, which is empty for the rows of a CSV
//! file or of JSON Lines. A column is a path within a row, such as `metadata.puzzle`.

use crate::error::{Error, ErrorKind};
use crate::names::{self, Meaning, Role};
use crate::options::Options;
use crate::problem::{Problem, Setting, excerpt};

/// A table has no more columns than this that matter.
const MOST_COLUMNS: usize = 256;

/// What some rows hold in one column. Each count is of rows.
#[derive(Clone, Debug, Default)]
pub(crate) struct Column {
    pub path: String,
    /// With a board, or nearly one.
    pub boards: usize,
    /// With a board that has no blank.
    pub full: usize,
    /// With a board that answers another column's.
    pub answers: usize,
    /// With a list of several boards.
    pub lists: usize,
    /// With a jigsaw layout.
    pub layouts: usize,
    /// With a verdict or a count, such as `true` or `2`.
    pub flags: usize,
    /// With any value.
    pub filled: usize,
    /// With a board that has been through a floating-point number.
    pub rounded: usize,
}

/// How the rows of a table name their columns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Naming {
    Keys,
    /// Delimited text with no header, whose second board is the answer to the first, whatever it holds.
    Fields,
    /// Lists such as `[id, puzzle, solution]`, which may as well be lists of boards.
    Items,
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub place: String,
    pub naming: Naming,
    pub columns: Vec<Column>,
    pub rows: usize,
    /// The line of the first row with a board.
    pub first_line: u64,
    /// `None` if each board of a row is a record of its own, as in `{"easy": ..., "hard": ...}`.
    pub roles: Option<Roles>,
}

/// The paths of the columns that make a record.
#[derive(Clone, Debug)]
pub(crate) struct Roles {
    pub puzzle: String,
    pub answer: Option<String>,
    pub regions: Option<String>,
}

impl Table {
    /// Adds the counts of more rows in the same place.
    pub fn add(&mut self, other: Self) {
        self.rows += other.rows;
        for new in other.columns {
            let Some(column) = self.columns.iter_mut().find(|column| column.path == new.path) else {
                let most = if new.boards > 0 { 2 * MOST_COLUMNS } else { MOST_COLUMNS };
                self.columns.extend((self.columns.len() < most).then_some(new));
                continue;
            };
            column.boards += new.boards;
            column.full += new.full;
            column.answers += new.answers;
            column.lists += new.lists;
            column.layouts += new.layouts;
            column.flags += new.flags;
            column.filled += new.filled;
            column.rounded += new.rounded;
        }
    }

    pub fn column(&self, path: &str) -> Option<&Column> {
        self.columns.iter().find(|column| column.path == path)
    }

    /// The column that an option names: by its path, its last name, its number, or an object around it.
    pub fn named(&self, name: &str) -> Option<&Column> {
        let name = name.trim();
        let find = |is_it: &dyn Fn(&Column) -> bool| self.columns.iter().find(|column| is_it(column));
        let ends_with_name = |column: &Column| {
            let path = names::joined(&self.place.replace("[]", ""), &column.path).to_lowercase();
            path.strip_suffix(&name.to_lowercase())
                .is_some_and(|outer| outer.is_empty() || outer.ends_with('.'))
        };
        find(&|column| column.path == name)
            .or_else(|| find(&|column| column.boards > 0 && ends_with_name(column)))
            .or_else(|| find(&ends_with_name))
            .or_else(|| self.columns.get(name.parse::<usize>().ok()?.checked_sub(1)?))
            .or_else(|| {
                find(&|column| {
                    column.boards > 0
                        && column.path.strip_prefix(name).is_some_and(|rest| rest.starts_with('.'))
                })
            })
    }

    /// Chooses the columns by their content, with their names as the tie-break.
    pub fn chosen(mut self, options: &Options) -> Self {
        self.roles = self.choose(options);
        self
    }

    fn choose(&self, options: &Options) -> Option<Roles> {
        let named = |name: &Option<String>| name.as_ref().and_then(|name| self.named(name));
        let is_layout = |column: &&Column| 2 * column.layouts > self.rows;
        let regions = named(&options.regions_column).or(self.columns.iter().find(is_layout));
        let named_answer = named(&options.answer_column).filter(|_| options.wants_answers());
        let is_free = |column: &&Column| {
            [regions, named_answer].iter().flatten().all(|taken| taken.path != column.path)
        };
        let mut candidates: Vec<_> =
            self.columns.iter().filter(is_free).filter(|column| self.holds_boards(column)).collect();
        let as_puzzle = |column: &&Column| {
            let Meaning { role, is_vague, .. } = Meaning::of(&column.path);
            (
                is_full(column),
                role == Role::Answer,
                role != Role::Puzzle,
                column.boards == 0,
                column.answers > 0,
                is_vague,
            )
        };
        let may_be_puzzle = |column: &&Column| column.boards > 0 || Role::of(&column.path) != Role::Answer;
        let named_puzzle = named(&options.puzzle_column);
        let puzzle =
            named_puzzle.or(candidates.iter().copied().filter(may_be_puzzle).min_by_key(as_puzzle))?;
        candidates.retain(|column| column.path != puzzle.path);
        // Beside a stored solution, what a model gave is the answer to judge.
        let as_answer = |column: &&Column| {
            let Meaning { role, is_attempt, .. } = Meaning::of(&column.path);
            (!is_attempt, column.boards == 0, role != Role::Answer, !is_full(column))
        };
        let found =
            candidates.iter().copied().filter(|column| self.may_answer(column, puzzle)).min_by_key(as_answer);
        let answer = named_answer.or(found);
        // In `{"easy": ..., "hard": ...}` and `{"puzzle1": ..., "puzzle2": ...}`, no board outranks the other.
        let is_rival = |column: &&Column| {
            let (rival, chosen) = (Meaning::of(&column.path), Meaning::of(&puzzle.path));
            column.boards > 0
                && (chosen.role != Role::Puzzle
                    || puzzle.lists > 0
                    || rival.role == Role::Puzzle && rival.is_vague == chosen.is_vague)
        };
        let is_settled = answer.is_some() || named_puzzle.is_some() || regions.is_some();
        (is_settled || self.naming != Naming::Items && !candidates.iter().any(is_rival)).then(|| Roles {
            puzzle: puzzle.path.clone(),
            answer: answer.filter(|_| options.wants_answers()).map(|column| column.path.clone()),
            regions: regions.map(|column| column.path.clone()),
        })
    }

    fn holds_boards(&self, column: &Column) -> bool {
        let Meaning { role, promises_board, .. } = Meaning::of(&column.path);
        match role {
            Role::Aside => false,
            Role::Unknown => 2 * column.boards >= self.rows || column.answers > 0,
            _ if column.boards > 0 => true,
            // A model may well get none of the first answers into the shape of a board.
            Role::Answer => promises_board && column.flags == 0,
            Role::Puzzle => promises_board && column.filled == 0,
        }
    }

    fn may_answer(&self, column: &Column, puzzle: &Column) -> bool {
        let (role, puzzle_role) = (Role::of(&column.path), Role::of(&puzzle.path));
        // Only a list answers a list: in `{"log": [...], "solution": ...}` nothing is paired.
        let is_parallel =
            puzzle.lists == 0 || column.lists > 0 || column.boards == 0 || column.path.ends_with('s');
        // `{"a": {"puzzle": ...}, "b": {"puzzle": ...}}` has two puzzles, even if one is full.
        let is_twin = names::stem(&column.path) == names::stem(&puzzle.path) && role != Role::Unknown;
        let looks_solved = column.answers > 0 || is_full(column) && !is_full(puzzle) && column.lists == 0;
        is_parallel
            && !is_twin
            && match (self.naming, role) {
                (Naming::Fields, _) => !is_full(puzzle) || is_full(column),
                // A whole file of two boards is a pair only if the second keeps most givens.
                (Naming::Items, _) if self.rows == 1 && !self.place.contains("[]") => column.answers > 0,
                (_, Role::Answer) => puzzle_role != Role::Answer || !is_full(puzzle),
                _ => looks_solved,
            }
    }

    /// Why the choice of the answer's column may be wrong.
    pub fn doubt(&self) -> Option<Problem> {
        let is_empty_answer = |column: &&Column| column.filled == 0 && Role::of(&column.path) == Role::Answer;
        Some(match &self.roles.as_ref()?.answer {
            Some(path) => {
                self.column(path).filter(|column| column.boards == 0)?;
                Problem::new(format!(
                    "{} is judged as the answer, though its first values are no boards",
                    label(path)
                ))
                .suggest("if it is none, pass {}", &[(Setting::AnswerColumn, Some("none"))])
            }
            None => {
                let path = &self.columns.iter().find(is_empty_answer)?.path;
                Problem::new(format!("{} is not checked, as its first values are empty", label(path)))
                    .suggest("if it holds answers, name it with {}", &[(Setting::AnswerColumn, None)])
            }
        })
    }
}

fn is_full(column: &Column) -> bool {
    2 * column.full > column.boards
}

/// A column as a message names it.
pub(crate) fn label(path: &str) -> String {
    match path.strip_prefix('#').filter(|number| number.parse::<usize>().is_ok()) {
        Some(number) => format!("column {number}"),
        None => excerpt(path),
    }
}

/// The path of a column that has no name, counted from 0.
pub(crate) fn unnamed(index: usize) -> String {
    format!("#{}", index + 1)
}

/// Refuses an option that names no column of these tables.
pub(crate) fn check_options(tables: &[Table], options: &Options) -> Result<(), Error> {
    let answer = options.answer_column.as_ref().filter(|_| options.wants_answers());
    let named = [
        (Setting::PuzzleColumn, options.puzzle_column.as_ref()),
        (Setting::AnswerColumn, answer),
        (Setting::RegionsColumn, options.regions_column.as_ref()),
    ];
    for (setting, name) in named.into_iter().filter_map(|(setting, name)| Some((setting, name?))) {
        let mut having = tables.iter().filter(|table| table.named(name).is_some()).peekable();
        let problem = if having.peek().is_none() {
            let columns = tables.iter().flat_map(|table| &table.columns);
            let names: Vec<_> = columns.take(16).map(|column| label(&column.path)).collect();
            let cause = match names.is_empty() {
                true => format!("there is no column {}, as the file has no columns or keys", excerpt(name)),
                false => format!("there is no column {}, only {}", excerpt(name), names.join(", ")),
            };
            Problem::new(cause)
        } else if having.all(|table| table.roles.is_none()) {
            Problem::new(format!("{} is the only column that holds boards", excerpt(name)))
        } else {
            continue;
        };
        return Err(Error::new(ErrorKind::Options, problem.suggest("change or drop {}", &[(setting, None)])));
    }
    Ok(())
}
