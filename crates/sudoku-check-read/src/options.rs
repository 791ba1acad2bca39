//! What the caller can say about a file instead of having it detected.

use std::fmt;
use std::str::FromStr;

use sudoku_check::{Rule, Shape, Tokens};

use crate::problem::error::{Error, ErrorKind};
use crate::problem::{Problem, Setting};

/// Overrides for what is otherwise detected. The default detects everything.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The shape of every board (`--box`). A board of another side is malformed.
    pub shape: Option<Shape>,
    /// How integers stand for cells (`--tokens`).
    pub tokens: Option<Tokens>,
    /// The file's format (`--input`).
    pub input: Option<Format>,
    /// One character for each digit, in order, such as `0123456789ABCDEF` (`--symbols`).
    pub symbols: Option<String>,
    /// The column or key that holds the puzzle: its name, a path such as `meta.puzzle`, or a column's number from 1
    /// (`--puzzle-column`).
    pub puzzle_column: Option<String>,
    /// The column or key that holds the answer, or `none` to judge no answer (`--answer-column`).
    pub answer_column: Option<String>,
    /// The column or key that holds a stored solution beside a model's answer, or `none` (`--key-column`).
    pub key_column: Option<String>,
    /// The column or key that names each puzzle, or `none`. By default it is the one called `id` (`--id-column`).
    pub id_column: Option<String>,
    /// Whether to take what was read for all that there is, so that loose ends are warnings (`--allow-unchecked`).
    pub allows_unchecked: bool,
    /// How integers stand for the cells of answers, if not as `tokens` says (`--answer-tokens`).
    pub answer_tokens: Option<Tokens>,
    /// The names of rules that every board has, such as `diagonal,anti-knight` (`--rules`).
    pub rules: Option<String>,
    /// The column or key that holds each board's jigsaw layout (`--regions-column`).
    pub regions_column: Option<String>,
    /// Whether chunks keep the lines of their records for [`Chunk::source`](crate::Chunk::source), which is slower.
    pub keeps_source: bool,
    /// More rules that every board has, which the Python and JavaScript packages were given as values.
    #[doc(hidden)]
    pub typed_rules: Vec<Rule>,
}

impl Options {
    /// These options, checked, with the shape that the symbols imply.
    pub(crate) fn resolved(&self) -> Result<Self, Error> {
        let Some(symbols) = &self.symbols else { return Ok(self.clone()) };
        let fail = |why: String| {
            let advice = "give {} each digit once, without the blank";
            Error::new(ErrorKind::Options, Problem::new(why).suggest(advice, &[(Setting::Symbols, None)]))
        };
        let count = symbols.chars().count();
        let shape = match self.shape {
            Some(shape) if shape.side() == count => shape,
            Some(shape) => {
                return Err(fail(format!(
                    "there are {count} symbols, but the boxes hold {} digits",
                    shape.side()
                )));
            }
            None => Shape::for_side(count).map_err(|error| fail(error.to_string()))?,
        };
        match symbols.char_indices().find(|&(at, symbol)| symbols[..at].contains(symbol)) {
            Some((_, symbol)) => Err(fail(format!("the symbols list {symbol:?} twice"))),
            None => Ok(Self { shape: Some(shape), ..self.clone() }),
        }
    }

    pub(crate) fn names_column(&self) -> bool {
        self.puzzle_column.is_some() || self.answer_column.is_some()
    }

    /// Whether the caller has said how the boards are written, and so that there are some.
    pub(crate) fn describes_boards(&self) -> bool {
        self.input.is_some() || self.symbols.is_some() || self.puzzle_column.is_some()
    }

    pub(crate) fn wants_answers(&self) -> bool {
        self.answer_column.as_deref() != Some("none")
    }

    /// Whether boards in this format are looked for.
    pub(crate) fn allows(&self, format: Format) -> bool {
        self.input.is_none_or(|input| input == format)
    }
}

/// A way to store boards. Any of them may be compressed with gzip or zstd.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// One board a line, perhaps among other fields.
    Lines,
    /// One row of a board a line.
    Grid,
    /// Delimited columns, with one board in a field.
    Table,
    /// JSON, JSON Lines, Python literals and printed NumPy arrays.
    Json,
    /// OpenSudoku's XML.
    OpenSudoku,
    /// A NumPy `.npy` array.
    Npy,
    /// A Parquet table.
    Parquet,
    /// An Excel workbook.
    Xlsx,
    /// YAML.
    Yaml,
    /// TOML.
    Toml,
    /// Any XML.
    Xml,
}

impl Format {
    /// Every format.
    pub const ALL: &'static [Self] = &[
        Self::Lines,
        Self::Grid,
        Self::Table,
        Self::Json,
        Self::OpenSudoku,
        Self::Npy,
        Self::Parquet,
        Self::Xlsx,
        Self::Yaml,
        Self::Toml,
        Self::Xml,
    ];

    /// The name that the command line and Python use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Lines => "lines",
            Self::Grid => "grid",
            Self::Table => "table",
            Self::Json => "json",
            Self::OpenSudoku => "opensudoku",
            Self::Npy => "npy",
            Self::Parquet => "parquet",
            Self::Xlsx => "xlsx",
            Self::Yaml => "yaml",
            Self::Toml => "toml",
            Self::Xml => "xml",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|format| format.name() == name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|format| format.name()).collect();
            Error::new(ErrorKind::Options, format!("{name:?} is not one of {}", names.join(", ")))
        })
    }
}
