//! The costly evidence about which clues matter. A clue is a given or a rule. Each kind is its definition, put to the
//! search one thinner board at a time.

use crate::search::{Search, with};
use crate::{Board, Cell, DeadEnd, OutOfBudget};

/// Some of a board's givens, and the places of some of its rules. Those that set the grid are no clues.
#[derive(Clone)]
pub(super) struct Clues {
    pub givens: Vec<Cell>,
    pub rules: Vec<usize>,
}

impl Clues {
    pub fn of(board: &Board) -> Self {
        let rules = (0..board.rules().len()).filter(|&place| !board.rules()[place].kind().is_layout());
        Self { givens: board.givens().map(|(cell, _)| cell).collect(), rules: rules.collect() }
    }
}

#[derive(Clone, Copy)]
enum Clue {
    Given(Cell),
    Rule(usize),
}

/// Clues of an unsolvable board that have no solution together, and have one without any one of them.
///
/// It drops each clue that the rest can do without. A board is hardest when it is only just unsolvable, so the
/// clues that are quick to judge go first, which leaves a small board for the others.
pub(super) fn core(
    search: &mut Search,
    board: &Board,
    dead_end: Option<DeadEnd>,
) -> Result<Clues, OutOfBudget> {
    let Clues { givens, mut rules } = Clues::of(board);
    let involves = dead_end.map(|dead_end| dead_end.involves(board));
    let (related, unrelated): (Vec<Cell>, Vec<Cell>) =
        givens.into_iter().partition(|&given| involves.as_ref().is_none_or(|involves| involves(given)));
    let mut core = unrelated.into_iter().fold(board.clone(), |core, given| with(&core, given, None));
    let mut pending: Vec<Clue> =
        rules.iter().copied().map(Clue::Rule).chain(related.into_iter().map(Clue::Given)).collect();
    let mut effort: u64 = 0;
    while !pending.is_empty() {
        for clue in std::mem::take(&mut pending) {
            let smaller = match clue {
                Clue::Given(cell) => with(&core, cell, None),
                Clue::Rule(dropped) => {
                    let is_kept = |place| place != dropped && rules.binary_search(&place).is_ok();
                    with_rules_where(search, &board.with_values(core.all_values()), is_kept)?
                }
            };
            match search.at_most(effort, |search| search.is_solvable(&smaller)) {
                Ok(true) => {}
                Ok(false) => {
                    core = smaller;
                    rules.retain(|&place| !matches!(clue, Clue::Rule(dropped) if dropped == place));
                }
                Err(OutOfBudget) if search.budget > 0 => pending.push(clue),
                Err(OutOfBudget) => return Err(OutOfBudget),
            }
        }
        effort = effort.saturating_mul(16).max(1024);
    }
    Ok(Clues { rules, ..Clues::of(&core) })
}

/// Those of these givens of an unsolvable board without which, each alone, it is solvable. They are in every core.
pub(super) fn suspect_givens(
    search: &mut Search,
    board: &Board,
    givens: &[Cell],
) -> Result<Vec<Cell>, OutOfBudget> {
    let mut suspects = Vec::new();
    for &given in givens {
        if search.is_solvable(&with(board, given, None))? {
            suspects.push(given);
        }
    }
    Ok(suspects)
}

/// Those of these rules without which, each alone, a count up to `limit` finds one solution: up to 1 the board is then
/// solvable, and up to 2 unique.
pub(super) fn rules_without_which(
    search: &mut Search,
    board: &Board,
    rules: &[usize],
    limit: u64,
) -> Result<Vec<usize>, OutOfBudget> {
    let mut found = Vec::new();
    for &dropped in rules {
        let smaller = with_rules_where(search, board, |place| place != dropped)?;
        if search.count(&smaller, limit)? == 1 {
            found.push(dropped);
        }
    }
    Ok(found)
}

/// Takes each of the `redundant` rules in turn from a board with one solution, unless that lets in another, and lists
/// those that went. The first is known to go.
pub(super) fn removal_rules(
    search: &mut Search,
    board: &Board,
    redundant: &[usize],
) -> Result<Vec<usize>, OutOfBudget> {
    let mut removed = Vec::from_iter(redundant.first().copied());
    for &dropped in redundant.iter().skip(1) {
        let is_kept = |place| place != dropped && removed.binary_search(&place).is_err();
        let smaller = with_rules_where(search, board, is_kept)?;
        if search.count(&smaller, 2)? == 1 {
            removed.push(dropped);
        }
    }
    Ok(removed)
}

/// The board with its grid, and those other rules whose places pass the test. Preparing them costs steps.
fn with_rules_where(
    search: &mut Search,
    board: &Board,
    is_kept: impl Fn(usize) -> bool,
) -> Result<Board, OutOfBudget> {
    search.spend(board.variant().map_or(0, |variant| variant.size + board.values().len()) as u64)?;
    let kept =
        board.rules().iter().enumerate().filter(|&(place, rule)| rule.kind().is_layout() || is_kept(place));
    Ok(board.with_some_rules(kept.map(|(_, rule)| rule.clone())))
}
