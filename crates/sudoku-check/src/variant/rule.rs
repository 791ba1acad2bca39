use std::fmt;

use super::RuleKind;
use crate::Cell;

/// A rule beyond rows, columns and boxes. Every kind is made of the same fields, and [`RuleKind`] says which
/// it takes. They are checked when the rule is attached with [`Board::with_rules`](crate::Board::with_rules).
///
/// Each rule stands alone: none changes what another means, but for the two that set the regions.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rule {
    pub(super) kind: RuleKind,
    pub(super) cells: Vec<Cell>,
    pub(super) groups: Vec<Vec<Cell>>,
    pub(super) value: Option<i32>,
    pub(super) values: Vec<i32>,
    pub(super) tuples: Vec<Vec<i32>>,
    pub(super) pattern: Option<Box<str>>,
    pub(super) rules: Vec<Rule>,
    pub(super) name: Option<Box<str>>,
}

impl Rule {
    /// The most rules that a board may have.
    pub const MAX_COUNT: usize = 4096;

    /// How deep rules may be nested in rules, and brackets in a pattern.
    pub const MAX_DEPTH: usize = 16;

    /// A rule with no fields yet.
    pub fn new(kind: RuleKind) -> Self {
        let (cells, groups, values, tuples, rules) = Default::default();
        Self { kind, cells, groups, value: None, values, tuples, pattern: None, rules, name: None }
    }

    /// The same rule on these cells.
    #[must_use]
    pub fn with_cells(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { cells: cells.into_iter().collect(), ..self }
    }

    /// The same rule with these groups of cells.
    #[must_use]
    pub fn with_groups(self, groups: impl IntoIterator<Item = impl IntoIterator<Item = Cell>>) -> Self {
        Self { groups: groups.into_iter().map(Vec::from_iter).collect(), ..self }
    }

    /// The same rule with this number, or with none.
    #[must_use]
    pub fn with_value(self, value: impl Into<Option<i32>>) -> Self {
        Self { value: value.into(), ..self }
    }

    /// The same rule with these numbers.
    #[must_use]
    pub fn with_values(self, values: impl IntoIterator<Item = i32>) -> Self {
        Self { values: values.into_iter().collect(), ..self }
    }

    /// The same rule with these lists of numbers.
    #[must_use]
    pub fn with_tuples(self, tuples: impl IntoIterator<Item = impl IntoIterator<Item = i32>>) -> Self {
        Self { tuples: tuples.into_iter().map(Vec::from_iter).collect(), ..self }
    }

    /// The same rule with this pattern.
    #[must_use]
    pub fn with_pattern(self, pattern: &str) -> Self {
        Self { pattern: Some(pattern.into()), ..self }
    }

    /// The same rule with these rules nested in it.
    #[must_use]
    pub fn with_rules(self, rules: impl IntoIterator<Item = Self>) -> Self {
        Self { rules: rules.into_iter().collect(), ..self }
    }

    /// The same rule under a setter's own name for it, which any kind may have and which changes no meaning.
    #[must_use]
    pub fn with_name(self, name: &str) -> Self {
        Self { name: (!name.is_empty()).then(|| name.into()), ..self }
    }

    /// What the rule is.
    pub fn kind(&self) -> RuleKind {
        self.kind
    }

    /// Its cells, such as a cage or a line.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Its groups of cells, such as the regions of a jigsaw or the paths of an arrow.
    pub fn groups(&self) -> &[Vec<Cell>] {
        &self.groups
    }

    /// Its number, such as a cage's total, if one was given.
    pub fn value(&self) -> Option<i32> {
        self.value
    }

    /// Its list of numbers, such as the digits of a quadruple.
    pub fn values(&self) -> &[i32] {
        &self.values
    }

    /// Its lists of numbers, such as the rows of a table.
    pub fn tuples(&self) -> &[Vec<i32>] {
        &self.tuples
    }

    /// Its pattern, if it has one.
    pub fn pattern(&self) -> Option<&str> {
        self.pattern.as_deref()
    }

    /// The rules that are nested in it.
    pub fn rules(&self) -> &[Self] {
        &self.rules
    }

    /// The setter's own name for it, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The cells of both fields.
    pub(super) fn all_cells(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().chain(self.groups.iter().flatten()).copied()
    }
}

/// Why rules could not be attached to a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleError {
    pub(super) rule: Option<(usize, RuleKind)>,
    pub(super) cause: String,
}

impl RuleError {
    /// The place of the rule at fault, counted from 0, unless the rules are past a limit.
    pub fn rule(&self) -> Option<usize> {
        self.rule.map(|(place, _)| place)
    }

    /// What is wrong, without the rule's place and name.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for RuleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rule {
            Some((place, kind)) => write!(f, "rule {} ({kind}): {}", place + 1, self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for RuleError {}
