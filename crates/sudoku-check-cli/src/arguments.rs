//! The flags.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::IsTerminal;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::sync::LazyLock;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, ValueEnum};
use sudoku_check::{Checker, Kernel, Requirement, Shape, Tokens, Workers};
use sudoku_check_read as read;
use sudoku_check_report::{Judge, Sameness, Summary};

use crate::glob::check_glob;

const AFTER_HELP: &str = "\
Examples:
  sudoku-check puzzles.txt                      does any board repeat a digit?
  sudoku-check --require unique puzzles.txt     has each exactly one solution?
  sudoku-check --board 1..4..1..1..4..1         check one board, here a 4x4
  sudoku-check --format json test.csv           judge a data set and its answers
  sudoku-check inputs.npy --answers output.npy  judge a model's answers
  sudoku-check --against train.csv test.csv     which were in the training set?
  sudoku-check --format github puzzles/         annotate a directory's faults in CI

Exit status:
  0  all was checked, and every record passed
  1  a puzzle or an answer is at fault
  2  the check is not complete: bad usage, a file that is unreadable, refused or
     holds no board, a board or a rule that was seen and not judged, an undecided
     board, output cut off, or a warning with --strict";

const READING: &str = "Reading (detected unless given)";

static VERSION: LazyLock<String> =
    LazyLock::new(|| format!("{} ({} kernel)", env!("CARGO_PKG_VERSION"), Kernel::best()));

/// Checks Sudoku boards in whatever file they came in, and shows why one is wrong.
#[derive(Parser)]
#[command(name = "sudoku-check", bin_name = "sudoku-check", version = VERSION.as_str(), after_help = AFTER_HELP)]
#[command(args_override_self = true, max_term_width = 100)]
pub struct Arguments {
    /// Files or directories to check. '-', or no FILE with input piped, is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// Check a board typed here. Repeatable
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub board: Vec<String>,

    /// In directories, read only the files that match PATTERN, such as '*.csv'. '!PATTERN' leaves files out.
    /// Repeatable
    #[arg(long, value_name = "PATTERN", value_parser = check_glob)]
    pub glob: Vec<String>,

    /// What each board must be: free of repeats (valid), also full (solved), with a solution (solvable), with
    /// exactly one (unique), or unique with no given to spare (minimal)
    #[arg(long, value_name = "WHAT", default_value_t, value_parser = one_of(Requirement::ALL))]
    pub require: Requirement,

    /// Rules that every board has, with commas between: diagonal, anti-knight, anti-king, non-consecutive,
    /// disjoint-groups, windoku, no-boxes, or any other that needs no cells. Repeatable
    #[arg(long, value_name = "NAMES", value_parser = check_rules)]
    rules: Vec<String>,

    /// Judge the board at the same position in FILE as each board's answer
    #[arg(long, value_name = "FILE")]
    pub answers: Option<PathBuf>,

    /// Fail a board that repeats an earlier one: cell for cell (exact), with its digits renamed and its lines
    /// reordered or transposed (equivalent), or as a unique puzzle with an equivalent solution (same-solution)
    #[arg(long, value_name = "HOW", value_parser = one_of(&Sameness::ALL))]
    pub duplicates: Option<Sameness>,

    /// Also look for duplicates in this file or directory, which is not itself checked. Repeatable. Alone it means --duplicates
    /// equivalent
    #[arg(long, value_name = "FILE")]
    pub against: Vec<PathBuf>,

    /// Steps of search for each board, after which it is undecided
    #[arg(long, value_name = "N", default_value_t = Checker::DEFAULT_BUDGET)]
    pub budget: u64,

    /// Take what was read for all that there is. What was seen and not judged is then a warning, and rules that were
    /// not read change no status
    #[arg(long)]
    pub allow_unchecked: bool,

    /// Exit with status 2 if there is any warning
    #[arg(long)]
    pub strict: bool,

    /// Threads to use. The output is the same for any number [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,

    /// Which records to print
    #[arg(long, value_name = "WHICH", default_value = "failed", help_heading = "Output")]
    pub show: Show,

    /// Draw the first 20 records (human), or the first 500 on a web page (html), or print one a line: FILE:LINE: status: why (short), JSON Lines (json),
    /// the board, then a comma and its answer (line), its line or row as it stands in the file (source), or an
    /// annotation for GitHub Actions (github)
    #[arg(long, default_value = "human", help_heading = "Output")]
    pub format: Format,

    /// Add the costly evidence (which givens or entries are wrong, why, and what would mend them) to json, short and github
    /// too, and name each file of a directory that is skipped
    #[arg(long, help_heading = "Output")]
    pub explain: bool,

    /// Count each printed board's solutions, stopping at N. It changes no status
    #[arg(long, value_name = "N", help_heading = "Output")]
    pub count: Option<NonZeroU64>,

    /// Add the number of boards of each size, and with each number of givens, to the summary
    #[arg(long, help_heading = "Output")]
    pub stats: bool,

    /// Print the completion script for a shell
    #[arg(long, value_name = "SHELL", exclusive = true, help_heading = "Output")]
    pub completions: Option<clap_complete::Shell>,

    /// The height and width of a box, such as 3x2
    #[arg(long = "box", value_name = "HxW", help_heading = READING)]
    shape: Option<Shape>,

    /// How integers in arrays stand for cells
    #[arg(long, value_parser = one_of(Tokens::ALL), help_heading = READING)]
    tokens: Option<Tokens>,

    /// The same for the answers alone
    #[arg(long, value_name = "TOKENS", value_parser = one_of(Tokens::ALL), help_heading = READING)]
    answer_tokens: Option<Tokens>,

    /// The files' format
    #[arg(long, value_name = "FORMAT", value_parser = one_of(read::Format::ALL), help_heading = READING)]
    input: Option<read::Format>,

    /// One character for each digit, in order, such as 0123456789ABCDEF
    #[arg(long, value_name = "CHARS", help_heading = READING)]
    symbols: Option<String>,

    /// The column or key of the puzzles: a name, a path such as data.grid, or a number from 1
    #[arg(long, value_name = "NAME", help_heading = READING)]
    puzzle_column: Option<String>,

    /// The column or key of the answers: a name, a path, a number from 1, or 'none'
    #[arg(long, value_name = "NAME", help_heading = READING)]
    answer_column: Option<String>,

    /// The column or key of the stored solutions beside a model's answers, or 'none'
    #[arg(long, value_name = "NAME", help_heading = READING)]
    key_column: Option<String>,

    /// The column or key that names each puzzle, or 'none' [default: the one called id]
    #[arg(long, value_name = "NAME", help_heading = READING)]
    id_column: Option<String>,

    /// The column or key of each board's jigsaw regions, such as AABBAABBCCDDCCDD
    #[arg(long, value_name = "NAME", help_heading = READING)]
    regions_column: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Show {
    Failed,
    Passed,
    All,
    None,
}

impl Show {
    pub fn includes(self, passed: bool) -> bool {
        self == Self::All || self == if passed { Self::Passed } else { Self::Failed }
    }

    /// How many of a run's records this selects.
    pub fn count_in(self, summary: &Summary) -> u64 {
        u64::from(self.includes(true)) * summary.passed + u64::from(self.includes(false)) * summary.failed()
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Human,
    Short,
    Json,
    Line,
    Source,
    Github,
    Html,
}

impl Format {
    /// Whether it draws the first few records, with their costly evidence.
    pub fn draws(self) -> bool {
        matches!(self, Self::Human | Self::Html)
    }
}

/// Parses one of a library's named values, and lists them in the help and the completions.
fn one_of<T: Display + Clone + Send + Sync>(all: &'static [T]) -> impl TypedValueParser<Value = T> {
    let named = |name: String| all.iter().find(|value| value.to_string() == name).cloned().ok_or(name);
    PossibleValuesParser::new(all.iter().map(T::to_string)).try_map(named)
}

/// The value of `--rules`, if the reader knows its names. Otherwise every file would give the same error.
fn check_rules(names: &str) -> Result<String, read::Problem> {
    read::values::rules(&read::values::Value::Text(names.into())).map(|_| names.into())
}

impl Arguments {
    /// The arguments, if they make sense together.
    pub fn checked(arguments: impl IntoIterator<Item = OsString>) -> Result<Self, clap::Error> {
        let mut arguments = Self::try_parse_from(arguments)?;
        let fail = |why: &str| Err(Self::conflict(why));
        if arguments.files.is_empty() && arguments.board.is_empty() && arguments.completions.is_none() {
            if std::io::stdin().is_terminal() {
                return fail("nothing to check: name a FILE, give --board, or pipe boards in");
            }
            arguments.files.push("-".into());
        }
        if !arguments.against.is_empty() {
            arguments.duplicates.get_or_insert(Sameness::Equivalent);
        }
        if arguments.standard_inputs() > 1 {
            return fail("standard input can be read only once");
        }
        Ok(arguments)
    }

    pub fn conflict(why: &str) -> clap::Error {
        Self::command().error(ErrorKind::ArgumentConflict, why)
    }

    /// Whether a duplicate may be drawn beside a first board that looks different.
    pub fn draws_disguises(&self) -> bool {
        self.format.draws() && self.show != Show::None && self.duplicates != Some(Sameness::Exact)
    }

    /// How many times `-` stands for a file.
    pub fn standard_inputs(&self) -> usize {
        let paths = self.files.iter().chain(&self.answers).chain(&self.against);
        paths.filter(|path| path.as_os_str() == "-").count()
    }

    pub fn threads(&self) -> usize {
        /// More threads than this only cost memory.
        const MOST: usize = 256;
        self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from).min(MOST)
    }

    pub fn judge(&self, workers: &'static dyn Workers) -> Judge {
        Judge::new(Checker::new(self.require).with_budget(self.budget).with_workers(workers))
            .with_costly_evidence(self.explain || self.format.draws())
            .allowing_unchecked(self.allow_unchecked)
            .with_count(self.count.map(u64::from))
    }

    pub fn read_options(&self) -> read::Options {
        let mut options = read::Options::default();
        options.shape = self.shape;
        options.tokens = self.tokens;
        options.answer_tokens = self.answer_tokens;
        options.input = self.input;
        options.symbols = self.symbols.clone();
        options.puzzle_column = self.puzzle_column.clone();
        options.answer_column = self.answer_column.clone();
        options.key_column = self.key_column.clone();
        let prints_ids = self.show != Show::None && !matches!(self.format, Format::Line | Format::Source);
        options.id_column = self.id_column.clone().or_else(|| (!prints_ids).then(|| "none".into()));
        options.allows_unchecked = self.allow_unchecked;
        options.rules = (!self.rules.is_empty()).then(|| self.rules.join(","));
        options.regions_column = self.regions_column.clone();
        options.keeps_source = self.format == Format::Source && self.show != Show::None;
        options
    }

    /// How the file of `--answers` is read.
    pub fn answers_options(&self) -> read::Options {
        let mut options = self.read_options();
        options.tokens = self.answer_tokens.or(self.tokens);
        (options.regions_column, options.key_column, options.id_column) = (None, None, None);
        options.keeps_source = false;
        options
    }
}
