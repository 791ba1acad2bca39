//! What a front end asks for.

use sudoku_check::{Board, Checker, Requirement, Shape};

/// How a front end names a setting in advice, with a value if the advice has one: `("box", Some("3x2"))` may be
/// `--box 3x2` or `box="3x2"`. A setting has the name of its flag. `None` drops the advice.
pub type Spelling = fn(setting: &str, value: Option<&str>) -> Option<String>;

/// A checker, with the evidence that is wanted beyond its status.
#[derive(Clone, Debug)]
pub struct Judge {
    pub(crate) checker: Checker,
    pub(crate) costly: bool,
    pub(crate) count: Option<u64>,
    pub(crate) allows_unchecked: bool,
    pub(crate) spelling: Spelling,
}

impl Judge {
    /// A judge that gives the cheap evidence, and advice that names the command's flags.
    pub fn new(checker: Checker) -> Self {
        let flag: Spelling = |setting, value| {
            Some(value.map_or_else(|| format!("--{setting}"), |value| format!("--{setting} {value}")))
        };
        Self { checker, costly: false, count: None, allows_unchecked: false, spelling: flag }
    }

    /// The same judge, with or without the evidence that takes further searches.
    #[must_use]
    pub fn with_costly_evidence(self, costly: bool) -> Self {
        Self { costly, ..self }
    }

    /// The same judge, also counting each board's solutions up to this limit.
    #[must_use]
    pub fn with_count(self, count: Option<u64>) -> Self {
        Self { count, ..self }
    }

    /// The same judge, taking what was read for all that there is, or not.
    #[must_use]
    pub fn allowing_unchecked(self, allows_unchecked: bool) -> Self {
        Self { allows_unchecked, ..self }
    }

    /// The same judge, with advice in a front end's own terms.
    #[must_use]
    pub fn with_spelling(self, spelling: Spelling) -> Self {
        Self { spelling, ..self }
    }

    /// The checker behind the statuses.
    pub fn checker(&self) -> &Checker {
        &self.checker
    }

    /// Whether a status takes a search for solutions.
    pub fn searches(&self) -> bool {
        !matches!(self.checker.requirement(), Requirement::Valid | Requirement::Solved)
    }

    /// Whether one search of this board may take long enough for a person to notice.
    pub fn is_hard(board: &Board) -> bool {
        board.shape().side() > Shape::CLASSIC.side() || !board.rules().is_empty()
    }

    /// Why a search gave no verdict, and what to do about it.
    pub fn out_of_budget(&self) -> String {
        let advice =
            (self.spelling)("budget", None).map(|budget| format!("; a larger {budget} may decide it"));
        format!("the search ran out of budget{}", advice.unwrap_or_default())
    }
}
