//! Rules beyond rows, columns and boxes.
//!
//! A [`Rule`] is plain data. When rules are attached to a board, each is checked against its [`form`] and turned by
//! the table in [`kinds`] into a few [`constraint`]s. [`violation`] judges those on the digits that are written,
//! and the search propagates them.

mod automaton;
mod constraint;
mod form;
mod kinds;
mod layout;
mod lowering;
pub(crate) mod rank;
mod rule;
pub(crate) mod sets;
#[cfg(test)]
pub(crate) mod tests;
mod violation;

use std::hash::{Hash, Hasher};

pub(crate) use automaton::Paths;
pub(crate) use constraint::{Constraint, Digits, Index, Part, Table, Term};
pub use kinds::RuleKind;
pub(crate) use layout::Layout;
pub use rule::{Rule, RuleError};
pub use violation::{Fault, Violation};

use self::lowering::{Lowering, Refusal};
use crate::Grid;

/// The most cells, numbers and nested rules that a board's rules may list between them.
const MAX_LISTED: usize = 1 << 16;
/// The most numbers in their tuples, with the bytes of their patterns and names.
const MAX_TABULATED: usize = 1 << 20;

/// The most boards on a sheet.
const MAX_BOARDS: usize = 64;

/// A board's grid and rules, and all that follows from them alone. Boards with the same rules share one.
pub(crate) struct Variant {
    pub rules: Vec<Rule>,
    pub layout: Layout,
    /// In the order of the rules.
    pub parts: Vec<Part>,
    /// How many cells the parts list, with a share for unrolling their automata.
    pub size: usize,
}

impl Variant {
    pub fn new(grid: Grid, mut rules: Vec<Rule>) -> Result<Self, RuleError> {
        // So that the rules say all there is to say about a board with a prime side.
        let sets_regions = |rule: &Rule| matches!(rule.kind, RuleKind::Regions | RuleKind::NoBoxes);
        if grid.shape().box_height() == 1 && !rules.iter().any(sets_regions) {
            rules.push(Rule::new(RuleKind::NoBoxes));
        }
        let layout = checked_layout(grid, &rules)?;
        let mut lowering = Lowering::new(&layout);
        for (place, rule) in rules.iter().enumerate() {
            lowering.run(place, rule).map_err(|refusal| match refusal {
                Refusal::Senseless(cause) => error_in(&rules, place, cause),
                Refusal::Limit(cause) => too_many(cause),
            })?;
        }
        let (parts, size) = lowering.finish();
        Ok(Self { rules, layout, parts, size })
    }

    /// The same rules in an order that does not depend on how they were listed, and without their names.
    pub fn sorted_rules(&self) -> Vec<Rule> {
        let mut rules = self.rules.clone();
        sort(&mut rules);
        rules
    }
}

fn sort(rules: &mut Vec<Rule>) {
    for rule in &mut *rules {
        rule.name = None;
        rule.kind.form().sort(rule);
        sort(&mut rule.rules);
    }
    crate::sort::sort(rules);
    rules.dedup();
}

fn checked_layout(grid: Grid, rules: &[Rule]) -> Result<Layout, RuleError> {
    if rules.len() > Rule::MAX_COUNT {
        return Err(too_many(format!("a board may have at most {} rules", Rule::MAX_COUNT)));
    }
    check_size(rules, 0, &mut [MAX_LISTED, MAX_TABULATED]).map_err(too_many)?;
    let places = |kind| (0..rules.len()).filter(move |&place| rules[place].kind == kind);
    for (kind, what) in [(RuleKind::Regions, "regions"), (RuleKind::Grids, "corners")] {
        if let Some(second) = places(kind).nth(1) {
            return Err(error_in(rules, second, format!("the board has its {what} already")));
        }
    }
    match places(RuleKind::Grids).next() {
        Some(place) if rules[place].cells.len() > MAX_BOARDS => {
            return Err(too_many(format!("a sheet may have at most {MAX_BOARDS} boards")));
        }
        Some(place) => {
            form::check_corners(&rules[place].cells, grid).map_err(|it| error_in(rules, place, it))?
        }
        None if grid.is_sheet() => {
            let (rows, columns, digits) = (grid.rows(), grid.columns(), grid.digit_count());
            return Err(too_many(format!(
                "a {rows}x{columns} grid with only {digits} digits needs the rule `grids`"
            )));
        }
        None => {}
    }
    let mut layout = Layout::of_cells(grid, rules);
    let count = layout.cells.len();
    if count > Grid::MAX_CELLS {
        return Err(too_many(format!(
            "a board may have at most {} cells, and this one has {count}",
            Grid::MAX_CELLS
        )));
    }
    for (place, rule) in rules.iter().enumerate() {
        rule.kind.form().check(rule, &layout).map_err(|cause| error_in(rules, place, cause))?;
    }
    layout.add_units(rules);
    Ok(layout)
}

/// Takes what the rules list and tabulate from the room that is left for each.
fn check_size(rules: &[Rule], depth: usize, room: &mut [usize; 2]) -> Result<(), String> {
    rules.iter().try_for_each(|rule| {
        if depth > Rule::MAX_DEPTH {
            return Err(format!("rules are nested more than {} deep", Rule::MAX_DEPTH));
        }
        let empty_groups = rule.groups.iter().filter(|group| group.is_empty()).count();
        let listed = rule.all_cells().count() + empty_groups + rule.values.len() + rule.rules.len();
        let numbers = rule.tuples.iter().map(|tuple| tuple.len().max(1));
        let bytes = [&rule.pattern, &rule.name].into_iter().flatten().map(|text| text.len());
        room[0] = (room[0].checked_sub(listed))
            .ok_or_else(|| format!("the rules list more than {MAX_LISTED} cells and numbers in all"))?;
        room[1] = (room[1].checked_sub(numbers.chain(bytes).sum())).ok_or_else(|| {
            format!("the rules' tuples and patterns hold more than {MAX_TABULATED} numbers in all")
        })?;
        check_size(&rule.rules, depth + 1, room)
    })
}

fn error_in(rules: &[Rule], place: usize, cause: String) -> RuleError {
    RuleError { rule: Some((place, rules[place].kind)), cause }
}

fn too_many(cause: String) -> RuleError {
    RuleError { rule: None, cause }
}

impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        self.layout.grid == other.layout.grid && self.rules == other.rules
    }
}

impl Eq for Variant {}

impl Hash for Variant {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.layout.grid, &self.rules).hash(state);
    }
}
