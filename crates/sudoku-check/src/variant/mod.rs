//! Rules beyond rows, columns and boxes.
//!
//! A [`Rule`] is plain data. When rules are attached to a board, each is checked against its [`form`] and turned by
//! the table in [`kinds`] into a few [`constraint`]s. [`violation`] judges those on the digits that are written,
//! and the search propagates them.

mod constraint;
mod form;
mod kinds;
mod layout;
mod lowering;
mod rule;
#[cfg(test)]
pub(crate) mod tests;
mod violation;

use std::hash::{Hash, Hasher};

pub(crate) use constraint::{Constraint, Digits, Index, Part, Table, Term};
pub use kinds::RuleKind;
pub(crate) use layout::Layout;
pub use rule::{Rule, RuleError};
pub use violation::{Fault, Violation};

use self::lowering::Lowering;
use crate::Shape;

/// The most cells and numbers that a board's rules may list between them.
const MAX_LISTED: usize = 1 << 16;
/// The same for their constraints, as one word such as `anti-knight` stands for thousands of cells.
const MAX_LOWERED: usize = 1 << 18;

/// A board's rules and all that follows from them alone. Boards with the same rules share one.
pub(crate) struct Variant {
    pub rules: Vec<Rule>,
    pub layout: Layout,
    /// In the order of the rules.
    pub parts: Vec<Part>,
    /// How many cells the parts list.
    pub size: usize,
}

impl Variant {
    pub fn new(shape: Shape, mut rules: Vec<Rule>) -> Result<Self, RuleError> {
        // So that the rules say all there is to say about a board with a prime side.
        if shape.box_height() == 1 && !rules.iter().any(|rule| rule.kind.is_layout()) {
            rules.push(Rule::new(RuleKind::NoBoxes));
        }
        check(shape, &rules)?;
        let layout = Layout::of(shape, &rules);
        let (mut parts, mut size) = (Vec::with_capacity(2 * rules.len()), 0);
        for (place, rule) in rules.iter().enumerate() {
            let first = parts.len();
            Lowering::run(place, rule, &layout, &mut parts)
                .map_err(|cause| error_in(&rules, place, cause))?;
            size += parts[first..].iter().map(|part| part.constraint.size()).sum::<usize>();
            if size > MAX_LOWERED {
                return Err(too_many(format!("the rules bear on more than {MAX_LOWERED} cells in all")));
            }
        }
        Ok(Self { rules, layout, parts, size })
    }

    /// The same rules in an order that does not depend on how they were listed.
    pub fn sorted_rules(&self) -> Vec<Rule> {
        let mut rules = self.rules.clone();
        rules.iter_mut().for_each(|rule| rule.kind.form().sort(rule));
        rules.sort_unstable();
        rules.dedup();
        rules
    }
}

fn check(shape: Shape, rules: &[Rule]) -> Result<(), RuleError> {
    if rules.len() > Rule::MAX_COUNT {
        return Err(too_many(format!("a board may have at most {} rules", Rule::MAX_COUNT)));
    }
    if rules.iter().map(|rule| rule.all_cells().count() + rule.values.len()).sum::<usize>() > MAX_LISTED {
        return Err(too_many(format!("the rules list more than {MAX_LISTED} cells and numbers in all")));
    }
    let mut has_regions = false;
    for (place, rule) in rules.iter().enumerate() {
        rule.kind.form().check(rule, shape).map_err(|cause| error_in(rules, place, cause))?;
        if rule.kind == RuleKind::Regions && std::mem::replace(&mut has_regions, true) {
            return Err(error_in(rules, place, "the board has its regions already".into()));
        }
    }
    Ok(())
}

fn error_in(rules: &[Rule], place: usize, cause: String) -> RuleError {
    RuleError { rule: Some((place, rules[place].kind)), cause }
}

fn too_many(cause: String) -> RuleError {
    RuleError { rule: None, cause }
}

impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules
    }
}

impl Eq for Variant {}

impl Hash for Variant {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.rules.hash(state);
    }
}
