//! Which column of a table is the puzzle and which are answers, in every format: those that most of its rows take for that.
//!
//! A *table* is all the rows in one *place*: the path of the keys around them, which is empty for the rows of a CSV
//! file or of JSON Lines. A column is a path within a row, such as `metadata.puzzle`.

use crate::options::Options;
use crate::problem::error::{Error, ErrorKind};
use crate::problem::{Problem, Setting, excerpt};
use crate::sight::Weight;
use crate::words::is_one_of;
use crate::words::roles::{self, Meaning, Role};

/// A table has no more columns than this that matter.
const MOST_COLUMNS: usize = 256;

/// The place of a row that is held to no table.
pub(crate) const NO_PLACE: &str = "\0";

/// What some rows hold in one column. Each count is of rows.
#[derive(Clone, Debug, Default)]
pub(crate) struct Column {
    pub path: String,
    /// With a board, or nearly one.
    pub boards: usize,
    /// With the row's puzzle.
    pub puzzles: usize,
    /// With an answer to it.
    pub answers: usize,
    /// With a jigsaw layout.
    pub layouts: usize,
    /// With a verdict or a count, such as `true` or `2`, or with rows of its own.
    pub flags: usize,
    /// With any value.
    pub filled: usize,
    /// With a board that has been through a floating-point number.
    pub rounded: usize,
}

impl Column {
    /// Under the usual names, the rows of classic puzzles may be most, or all that have been seen.
    fn has_layouts(&self) -> bool {
        2 * self.layouts > self.filled
            || is_one_of(&self.path, "regions layout") && (self.layouts > 0 || self.filled == 0)
    }
}

/// How the rows of a table name their columns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Naming {
    Keys,
    /// Delimited text with no header, and lists such as `[id, puzzle, solution]`.
    Fields,
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub place: String,
    pub columns: Vec<Column>,
    pub rows: usize,
    /// The line of the first row with a board.
    pub first_line: u64,
    /// That of its weightiest board.
    pub weight: Weight,
    /// `None` if each board of a row is a record of its own, as in `{"easy": ..., "hard": ...}`.
    pub roles: Option<Roles>,
}

/// The paths of the columns that make a record.
#[derive(Clone, Debug)]
pub(crate) struct Roles {
    pub puzzle: String,
    pub answers: Vec<String>,
    pub key: Option<String>,
    pub regions: Option<String>,
    pub id: Option<String>,
}

impl Table {
    /// Adds the counts of more rows in the same place.
    pub fn add(&mut self, other: Self) {
        (self.rows, self.weight) = (self.rows + other.rows, self.weight.max(other.weight));
        for new in other.columns {
            let Some(column) = self.columns.iter_mut().find(|column| column.path == new.path) else {
                let most = if new.boards > 0 { 2 * MOST_COLUMNS } else { MOST_COLUMNS };
                self.columns.extend((self.columns.len() < most).then_some(new));
                continue;
            };
            column.boards += new.boards;
            column.puzzles += new.puzzles;
            column.answers += new.answers;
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
            let path = roles::joined(&self.place.replace("[]", ""), &column.path).to_lowercase();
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

    /// Whether its rows lie in the value at this path of a row in that place.
    pub fn is_within(&self, place: &str, path: &str) -> bool {
        self.place.strip_prefix(&roles::joined(place, path)).is_some_and(|rest| rest.starts_with(['[', '.']))
    }

    /// Whether all rows but one have a board at this path.
    pub fn always_has_board(&self, path: &str) -> bool {
        self.column(path).is_some_and(|column| column.boards + 1 >= self.rows && column.boards > 1)
    }

    /// The path at which a row must have a board.
    pub fn holder(&self) -> Option<&str> {
        let always = || self.columns.iter().find(|column| column.boards == self.rows && self.rows > 1);
        self.roles.as_ref().map(|roles| &*roles.puzzle).or_else(|| Some(&always()?.path))
    }

    pub fn chosen(mut self, options: &Options) -> Self {
        self.roles = self.choose(options);
        self
    }

    fn choose(&self, options: &Options) -> Option<Roles> {
        let named = |name: &Option<String>| {
            name.as_ref().filter(|name| *name != "none").and_then(|name| self.named(name))
        };
        let (answer, key) = (named(&options.answer_column), named(&options.key_column));
        let regions =
            named(&options.regions_column).or(self.columns.iter().find(|column| column.has_layouts()));
        let is_free =
            |column: &&Column| [regions, answer, key].iter().flatten().all(|taken| taken.path != column.path);
        let free = || self.columns.iter().filter(is_free);
        let is_answer = |column: &Column| Role::of(&column.path) == Role::Answer;
        let votes: usize = self.columns.iter().map(|column| column.puzzles).sum();
        let is_settled = 2 * votes >= self.rows || answer.or(regions).is_some();
        let voted = free()
            .rev()
            .filter(|column| is_settled && column.boards > 0)
            .filter(|column| column.puzzles > 0 || Role::of(&column.path) != Role::Aside)
            .max_by_key(|column| (!is_answer(column), column.puzzles));
        // Beside the answers, a column that is named for the puzzles holds them, even if its first values are empty.
        let is_empty = |column: &&Column| {
            let meaning = Meaning::of(&column.path);
            column.filled == 0 && meaning.role == Role::Puzzle && meaning.promises_board
        };
        let empty = free()
            .find(is_empty)
            .filter(|_| voted.is_none_or(is_answer) && self.columns.iter().any(|column| column.puzzles > 0));
        let puzzle = named(&options.puzzle_column).or(empty).or(voted)?;
        let has_answers = |column: &&Column| match Meaning::of(&column.path) {
            _ if column.path == puzzle.path => false,
            // A model may well get none of the first answers into the shape of a board.
            Meaning { role: Role::Answer, promises_board, .. } if !is_answer(puzzle) => {
                column.boards > 0 || promises_board && column.flags == 0
            }
            _ => column.answers > 0 && 4 * column.answers >= column.filled && 2 * column.filled >= self.rows,
        };
        let path = |column: &Column| column.path.clone();
        let answers = match &options.answer_column {
            Some(_) => Vec::from_iter(answer.map(path)),
            None => free().filter(has_answers).map(path).collect(),
        };
        let usual_id = || free().find(|column| column.boards == 0 && column.path.eq_ignore_ascii_case("id"));
        let id = if options.id_column.is_some() { named(&options.id_column) } else { usual_id() }.map(path);
        Some(Roles { puzzle: path(puzzle), answers, key: key.map(path), regions: regions.map(path), id })
    }
}

pub(super) fn lacks(path: &str) -> Problem {
    format!("the record lacks the key {}, which the others have", label(path)).into()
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
        (Setting::KeyColumn, options.key_column.as_ref().filter(|name| *name != "none")),
        (Setting::IdColumn, options.id_column.as_ref().filter(|name| *name != "none")),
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
