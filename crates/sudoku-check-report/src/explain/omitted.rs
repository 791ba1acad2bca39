//! The evidence that the budget did not reach.

use sudoku_check::Evidence;

use super::{Note, words};
use crate::Judge;

/// Says what is missing, if anything is.
pub(super) fn note(omitted: &[Evidence], judge: &Judge) -> Option<Note> {
    let mut missing = Vec::from_iter(omitted.iter().map(|&kind| question(kind).to_owned()));
    missing.dedup();
    let advice = (judge.spelling)("budget", None).map(|budget| format!("; try a larger {budget}"));
    let text = format!("the search ran out of budget before it found {}", words::and(missing));
    (!omitted.is_empty()).then(|| Note::new("omitted", text + &advice.unwrap_or_default()))
}

/// What a kind of evidence tells. Kinds that are listed next to each other may share a phrase.
fn question(kind: Evidence) -> &'static str {
    match kind {
        Evidence::Reason | Evidence::Reasons => "the forced digits that show why",
        Evidence::Core | Evidence::CoreRules => "the clues that cannot all be right",
        Evidence::Suspects | Evidence::SuspectRules => "the clues without which it has a solution",
        Evidence::Candidates => "the digits that each cell can have",
        Evidence::Undetermined => "the cells that are left open",
        Evidence::Repairs | Evidence::Additions => "the ways to mend it",
        Evidence::Removals => "the givens that can go together",
        Evidence::RedundantRules => "the needless rules",
        Evidence::RemovalRules => "the rules that can go together",
        Evidence::Wrong => "the wrong digits",
        Evidence::Moves => "the first wrong move",
        _ => kind.name(),
    }
}
