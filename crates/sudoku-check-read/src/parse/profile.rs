//! What the start of a file says about all of it. It is made once, by `survey`, and every thread shares it.

use sudoku_check::Rule;

use crate::account::ledger::Ledger;
use crate::account::{Account, Terms};
use crate::cells::Expected;
use crate::options::Options;
use crate::pair::Order;
use crate::pair::columns::Table;
use crate::problem::error::{Error, ErrorKind};
use crate::sight::{Habits, Sight};
use crate::syntax::Syntax;
use crate::variants;

#[derive(Clone, Debug, Default)]
pub(crate) struct Profile {
    pub options: Options,
    /// The rules that the options give every board.
    pub rules: Vec<Rule>,
    pub syntax: Syntax,
    /// The names of a delimited table's columns.
    pub header: Header,
    pub tables: Vec<Table>,
    pub habits: Habits,
    pub order: Order,
    /// Whether no record can be another's answer.
    pub is_apart: bool,
    pub terms: Terms,
    /// Whether the head shows nothing at all, so that the rest need only be searched for signs of a board.
    pub is_barren: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Header {
    /// The header's own line, or 0 if the columns have no names.
    pub line: u64,
    pub names: Vec<String>,
    /// The first row's first field, such as an id, by which a row is known that ends before its board.
    pub first_field: String,
    /// The lines that `--format source` prints above the rows.
    pub lines: Vec<u64>,
}

impl Profile {
    /// The profile of a file of which nothing has been seen.
    pub fn new(options: &Options) -> Result<Self, Error> {
        let rules = options.rules.as_deref().map(variants::named_rules).transpose();
        let rules = rules.map_err(|problem| Error::new(ErrorKind::Options, problem))?.unwrap_or_default();
        let rules = [rules, options.typed_rules.clone()].concat();
        Ok(Self { options: options.resolved()?, rules, ..Self::default() })
    }

    pub fn expected(&self) -> Expected<'_> {
        let Options { shape, tokens, answer_tokens, .. } = self.options;
        let of_any_shape = Expected {
            shape: None,
            cells: self.habits.cells,
            tokens: answer_tokens.filter(|_| self.habits.holds_answers).or(tokens),
            symbols: self.options.symbols.as_deref(),
            counts_from_zero: self.habits.counts_from_zero,
            has_rules: !self.rules.is_empty() || self.options.regions_column.is_some(),
            is_quoted: false,
        };
        if shape.is_some() { of_any_shape.of_shape(shape) } else { of_any_shape }
    }

    pub fn sight(&self) -> Sight<'_> {
        Sight { options: &self.options, habits: &self.habits, expected: self.expected(), quotes: 0 }
    }

    pub fn account<'a>(&'a self, ledger: &'a mut Ledger) -> Account<'a> {
        Account { options: &self.options, rules: &self.rules, terms: self.terms, ledger }
    }

    /// Says that the file holds answers, each of which holds its place.
    pub fn expect_answers(&mut self) {
        (self.habits.holds_answers, self.order, self.terms.least) =
            (true, Order::NoPuzzles, Default::default());
        self.habits.is_double_spaced |= self.header.names.len() > 1;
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
