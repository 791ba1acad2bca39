//! What a front end asks for.

use std::sync::{Arc, OnceLock};

use sudoku_check::{Board, Checker, Entries, Report, Requirement, Shape};

use crate::Case;
use crate::memory::{Memory, Searches};

/// How a front end names a setting in advice, with a value if the advice has one: `("box", Some("3x2"))` may be
/// `--box 3x2` or `box="3x2"`. A setting has the name of its flag. `None` drops the advice.
pub type Spelling = fn(setting: &str, value: Option<&str>) -> Option<String>;

/// A checker, with the evidence that is wanted beyond its status. It and its clones search a hard puzzle only once for
/// all its answers.
#[derive(Clone, Debug)]
pub struct Judge {
    pub(crate) checker: Checker,
    pub(crate) costly: bool,
    pub(crate) count: Option<u64>,
    pub(crate) allows_unchecked: bool,
    pub(crate) spelling: Spelling,
    memory: Memory,
}

impl Judge {
    /// A judge that gives the cheap evidence, and advice that names the command's flags.
    pub fn new(checker: Checker) -> Self {
        let flag: Spelling = |setting, value| {
            Some(value.map_or_else(|| format!("--{setting}"), |value| format!("--{setting} {value}")))
        };
        Self {
            checker,
            costly: false,
            count: None,
            allows_unchecked: false,
            spelling: flag,
            memory: Memory::default(),
        }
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
        board.shape().side() > Shape::CLASSIC.side() || !board.is_classic()
    }

    /// Counts the entries of any number of answers to one puzzle, which is quicker than to explain them.
    pub fn entries_of(&self, puzzle: &Board) -> impl Fn(&Board) -> Entries + use<> {
        let searches = self.searches_of(puzzle);
        move |answer| searches.grader.entries(answer)
    }

    pub(crate) fn searches_of(&self, puzzle: &Board) -> Arc<Searches> {
        match Self::is_hard(puzzle) {
            true => self.memory.of(puzzle, &self.checker),
            false => Searches::new(puzzle, &self.checker),
        }
    }

    /// The result of a search of a record's puzzle. It is remembered if other records may answer the same puzzle.
    #[inline]
    pub(crate) fn once<T: Clone>(
        &self,
        case: &Case<'_>,
        slot: fn(&Searches) -> &OnceLock<T>,
        search: impl FnOnce() -> T,
    ) -> T {
        match case.board.ok().filter(|_| case.answer.is_some()) {
            Some(puzzle) => self.remembered(puzzle, slot, search),
            None => search(),
        }
    }

    /// The result of a search of a puzzle, which is kept if the puzzle is hard.
    #[inline]
    pub(crate) fn remembered<T: Clone>(
        &self,
        puzzle: &Board,
        slot: fn(&Searches) -> &OnceLock<T>,
        search: impl FnOnce() -> T,
    ) -> T {
        match Self::is_hard(puzzle) {
            true => slot(&self.searches_of(puzzle)).get_or_init(search).clone(),
            false => search(),
        }
    }

    /// The checker's report on a record's board, unless that is malformed.
    pub(crate) fn check(&self, case: &Case<'_>) -> Option<Report> {
        let board = case.board.ok()?;
        let check = || self.checker.check(board);
        Some(if self.searches() { self.once(case, |known| &known.report, check) } else { check() })
    }

    /// Why a search gave no verdict, and what to do about it.
    pub fn out_of_budget(&self) -> String {
        let advice =
            (self.spelling)("budget", None).map(|budget| format!("; a larger {budget} may decide it"));
        format!("the search ran out of budget{}", advice.unwrap_or_default())
    }
}
