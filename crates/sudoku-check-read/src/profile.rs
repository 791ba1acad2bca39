//! What the start of a file says about all of it. It is made once, by `survey`, and every thread shares it.

use sudoku_check::Rule;

use crate::cells::Expected;
use crate::columns::Table;
use crate::error::{Error, ErrorKind};
use crate::grammar::Syntax;
use crate::options::Options;
use crate::variants;

#[derive(Clone, Debug, Default)]
pub(crate) struct Profile {
    pub options: Options,
    /// The rules that the options give every board.
    pub rules: Vec<Rule>,
    /// Whether this is a file of answers, where a line with no board is a missing answer.
    pub holds_answers: bool,
    pub syntax: Syntax,
    /// The names of a delimited table's columns.
    pub header: Header,
    pub tables: Vec<Table>,
    pub habits: Habits,
    /// The side of most boards, if there are any.
    pub side: Option<usize>,
    pub counts_from_zero: bool,
    /// Whether the first boards have rules of their own, so that a variant's name is no surprise.
    pub has_variants: bool,
    /// The most boards in one of the first records with no rules: 2 if it has an answer.
    pub classic_boards: usize,
    /// Whether a pencilmark grid repeats the board before it, as saved games do.
    pub has_marks_after_boards: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Header {
    /// The header's own line, or 0 if the columns have no names.
    pub line: u64,
    pub names: Vec<String>,
    /// The first row's first field, such as an id, by which a row is known that ends before its board.
    pub first_field: String,
}

/// How a file of free text writes its lines.
#[derive(Clone, Debug, Default)]
pub(crate) struct Habits {
    /// The number of cells in most packed boards.
    pub cells: Option<usize>,
    /// If most lines from some point on are boards: that line, and how many words stand before each board.
    pub body: Option<(u64, usize)>,
    /// Whether an empty line follows every line of text.
    pub is_double_spaced: bool,
    /// What stands between each puzzle and its answer, such as `:1:`.
    pub joint: Option<String>,
    /// Whether the answers stand before their puzzles, if several lines have shown it.
    pub is_answer_first: Option<bool>,
    /// Whether a number that counts the lines stands before each board's separate cells.
    pub has_index: bool,
}

impl Profile {
    /// The profile of a file of which nothing has been seen.
    pub fn new(options: &Options) -> Result<Self, Error> {
        let rules = options.rules.as_deref().map(variants::named_rules).transpose();
        let rules = rules.map_err(|problem| Error::new(ErrorKind::Options, problem))?.unwrap_or_default();
        Ok(Self { options: options.resolved()?, rules, ..Self::default() })
    }

    pub fn expected(&self) -> Expected<'_> {
        let Options { shape, tokens, answer_tokens, .. } = self.options;
        let of_any_shape = Expected {
            shape: None,
            cells: self.habits.cells,
            tokens: answer_tokens.filter(|_| self.holds_answers).or(tokens),
            symbols: self.options.symbols.as_deref(),
            counts_from_zero: self.counts_from_zero,
            has_rules: !self.rules.is_empty() || self.options.regions_column.is_some(),
            is_quoted: false,
        };
        if shape.is_some() { of_any_shape.of_shape(shape) } else { of_any_shape }
    }

    /// The last line that the profile speaks of. Up to there, the same text may be a heading and later a damaged row.
    pub fn last_line(&self) -> u64 {
        let first_lines = self.tables.iter().map(|table| table.first_line);
        first_lines.chain(self.habits.body.map(|(first, _)| first)).fold(self.header.line, u64::max)
    }

    pub fn table(&self, place: &str) -> Option<&Table> {
        self.tables.iter().find(|table| table.place == place)
    }
}
