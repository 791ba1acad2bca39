//! What it does to a verdict that a puzzle may have more rules than were read.
//!
//! More rules can only take solutions away. So a conflict or a lack of solutions stands, and little else does.

use sudoku_check::{Board, Status};
use sudoku_check_read::{Unchecked, UncheckedKind};

use crate::{Case, Judge, inert};

/// How much of a rules text a sentence quotes, and how many unchecked things it lists.
const LONGEST_QUOTE: usize = 60;
const MOST_LISTED: usize = 4;

impl Judge {
    /// Whether the rules that were read may not be all. `status` is the one that they give, if it is known.
    pub(crate) fn is_open(&self, case: &Case<'_>, status: Option<Status>) -> bool {
        let Ok(board) = case.board else { return false };
        // Where the typed rules leave one solution, a rules text nearly always restates them.
        let is_restated = || {
            case.unchecked.iter().all(|item| item.kind() == UncheckedKind::Words)
                && !board.is_full()
                && self.is_unique(case, board, status)
        };
        !self.allows_unchecked && (case.loose_end.is_some() || !case.unchecked.is_empty() && !is_restated())
    }

    fn is_unique(&self, case: &Case<'_>, board: &Board, status: Option<Status>) -> bool {
        match status {
            Some(Status::Unique | Status::Minimal | Status::Redundant) => true,
            Some(Status::Conflict | Status::Unsolvable | Status::Ambiguous | Status::Undecided) => false,
            _ => {
                self.once(case, |known| &known.is_unique, || self.checker.count_solutions(board, 2) == Ok(1))
            }
        }
    }

    /// Why there is no verdict, where the rules that were read give this one.
    pub(crate) fn why_open(&self, case: &Case<'_>, read: &str) -> String {
        if let Some(loose_end) = case.loose_end {
            return loose_end.into();
        }
        let advice = (self.spelling)("allow-unchecked", None)
            .map(|flag| format!("; if that sets no rule, pass {flag}"));
        let unread = unread(case.unchecked).unwrap_or_default();
        format!("it is {read} by the rules that were read, but {unread}{}", advice.unwrap_or_default())
    }
}

/// "this was not read: a drawn line, the name "killer""
pub(crate) fn unread(unchecked: &[Unchecked]) -> Option<String> {
    let phrase = |item: &Unchecked| {
        let start: String = item.text().chars().take(LONGEST_QUOTE).collect();
        let quote = inert(&start.replace(['\n', '\r'], " "))
            + if start.len() < item.text().len() { "…" } else { "" };
        match item.kind() {
            UncheckedKind::Words => format!("the rules text \"{quote}\""),
            UncheckedKind::Name => format!("the rule that \"{quote}\" names"),
            _ => quote,
        }
    };
    let listed = unchecked.iter().take(MOST_LISTED).map(phrase).collect::<Vec<_>>().join(", ");
    let rest = unchecked.len().checked_sub(MOST_LISTED + 1).map(|rest| format!(" and {} more", rest + 1));
    (!unchecked.is_empty()).then(|| format!("this was not read: {listed}{}", rest.unwrap_or_default()))
}
