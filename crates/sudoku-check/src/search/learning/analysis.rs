//! From a contradiction to a clause that prevents it: resolution back to the first unique implication point.

use super::clauses::Clauses;
use super::trail::{Literal, Reason, Trail};

/// What a contradiction teaches.
pub(super) struct Lesson {
    /// All false. Only the first is of the last level, and the second is the latest of the others.
    pub clause: Vec<Literal>,
    /// The number of levels in the clause.
    pub glue: usize,
    /// The candidates that led to the contradiction.
    pub involved: Vec<usize>,
}

/// Explains a false clause that has a literal of the last level. `seen` is all false before and after.
pub(super) fn analyse(
    false_clause: Vec<Literal>,
    trail: &Trail,
    clauses: &Clauses,
    seen: &mut [bool],
) -> Lesson {
    let (mut clause, mut involved) = (Vec::new(), Vec::new());
    let mut causes = false_clause;
    let mut unresolved = 0;
    let mut position = trail.literals.len();
    let turning_point = loop {
        for cause in causes.drain(..) {
            // One placed candidate rules out many, so naming it in their stead makes the clause much shorter.
            let cause = match trail.reasons[cause.candidate()] {
                Reason::Rival(rival) => !rival,
                _ => cause,
            };
            let level = trail.level_of(cause);
            if level > 0 && !std::mem::replace(&mut seen[cause.candidate()], true) {
                involved.push(cause.candidate());
                if level == trail.level() {
                    unresolved += 1;
                } else {
                    clause.push(cause);
                }
            }
        }
        position -= 1;
        while !seen[trail.literals[position].candidate()] {
            position -= 1;
        }
        unresolved -= 1;
        if unresolved == 0 {
            break trail.literals[position];
        }
        add_causes(trail.literals[position], trail, clauses, &mut causes);
    };

    // A literal that the others imply adds nothing.
    clause.retain(|&literal| {
        causes.clear();
        !add_causes(!literal, trail, clauses, &mut causes)
            || causes.iter().any(|&cause| !seen[cause.candidate()] && trail.level_of(cause) > 0)
    });
    involved.iter().for_each(|&candidate| seen[candidate] = false);

    clause.push(!turning_point);
    clause.sort_by_key(|&literal| std::cmp::Reverse(trail.level_of(literal)));
    let glue = clause.chunk_by(|&a, &b| trail.level_of(a) == trail.level_of(b)).count();
    Lesson { clause, glue, involved }
}

/// Appends the false literals that forced this one. Returns false if it was assumed.
fn add_causes(literal: Literal, trail: &Trail, clauses: &Clauses, causes: &mut Vec<Literal>) -> bool {
    match trail.reasons[literal.candidate()] {
        Reason::Assumed => return false,
        Reason::Rival(rival) => causes.push(!rival),
        Reason::LastOf(group) => {
            let (cover, group) = (&trail.cover, usize::from(group));
            causes.extend(cover.members(group, cover.used[group] & !cover.live[group]).map(Literal::placed));
        }
        Reason::Clause(clause) => causes.extend(&clauses.literals(clause)[1..]),
    }
    true
}
