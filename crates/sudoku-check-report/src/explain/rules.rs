//! The evidence about a variant's rules, in sentences.

use sudoku_check::{Board, Cell, Conflict, Fault, Report, RuleKind as Kind, Violation};

use super::{Note, counted, words};
use crate::{Figure, Mark, Symbols, terms};

/// How many broken rules a reason lists before it counts the rest. The figure marks them all.
const MOST_VIOLATIONS: usize = 4;
/// The same for the digits that break one rule.
const MOST_DIGITS: usize = 6;

/// What is true of a board with no conflict.
pub(super) fn unbroken(board: &Board) -> &'static str {
    if board.rules().iter().all(|rule| rule.kind() == Kind::Grids) {
        "no digit repeats"
    } else {
        "no rule is broken"
    }
}

/// The repeats and the broken rules on a figure's board, and the figure with them marked.
pub(super) fn broken(
    figure: Figure,
    conflicts: &[Conflict],
    violations: &[Violation],
    symbols: &Symbols,
) -> (Vec<Note>, Figure) {
    let repeats = (!conflicts.is_empty()).then(|| {
        let cells = Vec::from_iter(conflicts.iter().flat_map(Conflict::cells).copied());
        Note::new("conflicts", words::conflicts(conflicts, symbols)).on(&cells)
    });
    let places = Vec::from_iter(violations.iter().map(Violation::rule));
    let faults = (!violations.is_empty()).then(|| {
        let names = terms::names(figure.puzzle());
        let phrase = |found: &Violation| violation(found, &names[found.rule()], &figure, symbols);
        let mut phrases = Vec::from_iter(violations.iter().take(MOST_VIOLATIONS).map(phrase));
        if violations.len() > MOST_VIOLATIONS {
            let rest = (violations.len() - MOST_VIOLATIONS) as u64;
            phrases.push(format!("and {} against the rules", counted(rest, "more fault")));
        }
        let cells = Vec::from_iter(violations.iter().flat_map(Violation::cells).copied());
        Note::new("violations", phrases.join("; ")).on(&cells).on_rules(&places)
    });
    let notes = Vec::from_iter(repeats.into_iter().chain(faults));
    let figure = figure.marking(Mark::Fault, notes.iter().flat_map(|note| note.cells.iter().copied()));
    (notes, figure.marking_rules(places))
}

/// "the 15 cage at r1c1 adds up to 17"
fn violation(violation: &Violation, name: &str, figure: &Figure, symbols: &Symbols) -> String {
    let (rule, cells) = (&figure.puzzle().rules()[violation.rule()], violation.cells());
    let kind = rule.kind();
    let held = |&cell: &Cell| Some(format!("{} at {cell}", symbols.spell(figure.board().get(cell)?)));
    let mut digits: Vec<String> = cells.iter().filter_map(held).collect();
    if digits.len() > MOST_DIGITS {
        let rest = digits.drain(MOST_DIGITS - 1..).len();
        digits.push(format!("{rest} more digits"));
    }
    let meaning = || terms::meaning(rule, figure.puzzle().grid());
    let total = |found: String, bound: &str, expected: i64| match kind {
        Kind::Skyscraper => format!("{name} sees {found}"),
        Kind::CountDistinct => format!("{name} counts {found} different, but its first digit is {expected}"),
        Kind::Arrow => format!("{name} adds up to {found}, but its bulb asks for {bound}{expected}"),
        _ if rule.value().is_some() => format!("{name} adds up to {found}"),
        _ => format!("one part of {name} adds up to {bound}{expected}, and another to {found}"),
    };
    // The fault of a rule that holds others is one of theirs, which its own words would not fit.
    match if rule.rules().is_empty() { violation.fault() } else { Fault::Other } {
        Fault::Total { found, expected } => total(found.to_string(), "", expected),
        Fault::TooHigh { least, expected } => total(format!("at least {least}"), "at most ", expected),
        Fault::TooLow { most, expected } => total(format!("at most {most}"), "at least ", expected),
        Fault::Missing(digit) => format!("{name} has no room for {}", symbols.spell(digit)),
        Fault::Repeat(digit) => {
            let is_line = matches!(
                kind,
                Kind::Diagonal | Kind::PositiveDiagonal | Kind::NegativeDiagonal | Kind::Renban
            );
            let place =
                format!("{} {}", if is_line { "on" } else { "in" }, terms::one_of_many(kind).unwrap_or(name));
            let times = if cells.len() == 2 { "twice".to_owned() } else { format!("{} times", cells.len()) };
            format!("{} appears {times} {place} ({})", symbols.spell(digit), words::all(cells))
        }
        _ if kind == Kind::ExtraCells => format!("no digits in {name} fit the grid"),
        _ if digits.is_empty() => format!("{name} cannot be met ({})", meaning()),
        _ => {
            let verb = if digits.len() == 1 { "breaks" } else { "break" };
            format!("{} {verb} {name} ({})", words::and(digits), meaning())
        }
    }
}

/// Which rules the puzzle would be better without.
pub(super) fn dispensable(board: &Board, report: &Report) -> impl Iterator<Item = Note> {
    let without = |places: &[usize]| match &terms::names_at(board, places)[..] {
        [name] => format!("without {name}"),
        names => format!("without any one of these: {}", names.join(", ")),
    };
    // A rule that sets the grid is never taken away.
    let has_clues = board.rules().iter().any(|rule| !rule.kind().is_layout());
    let suspects = report.suspect_rules().filter(|_| has_clues).map(|places| {
        let text = match places {
            [] => "removing one rule is not enough to give it a solution".to_owned(),
            _ => format!("it has a solution {}", without(places)),
        };
        Note::new("suspect_rules", text).on_rules(places)
    });
    let spare = report.redundant_rules().unwrap_or_default();
    let each = (!spare.is_empty()).then(|| {
        Note::new("redundant_rules", format!("the solution stays unique {}", without(spare))).on_rules(spare)
    });
    let together = report.removal_rules().filter(|_| spare.len() > 1).map(|places| {
        let text = match &terms::names_at(board, places)[..] {
            [name] => format!("without {name}, and with all the givens, every other rule is needed"),
            names => format!(
                "with all the givens, these {} rules can go together, and then every other one is needed: {}",
                names.len(),
                names.join(", ")
            ),
        };
        Note::new("removal_rules", text).on_rules(places)
    });
    [suspects, each, together].into_iter().flatten()
}
