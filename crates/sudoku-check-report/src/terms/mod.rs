//! What setters call each rule, and what it asks.

mod meaning;

use std::collections::BTreeMap;

use sudoku_check::{Board, Cell, Rule, RuleKind as Kind};

pub(crate) use self::meaning::{meaning, usual_value};
use crate::escape::inert;

/// A sentence for each of a board's rules, in their order: "the 15 cage at r1c1: its digits differ and add up to 15".
pub fn describe_rules(board: &Board) -> Vec<String> {
    let describe = |(name, rule)| format!("{name}: {}", meaning(rule, board.grid()));
    names(board).into_iter().zip(board.rules()).map(describe).collect()
}

/// A name for each of a board's rules. Those that would share one get a cell that the others lack, or else their
/// number: "the thermometer at r1c1 that reaches r1c4", "the thermometer at r1c1 (rule 2)".
pub(crate) fn names(board: &Board) -> Vec<String> {
    let names = Vec::from_iter(board.rules().iter().map(name));
    // The places of the rules with each name, and of those of them on each cell.
    let mut owners = BTreeMap::<(&str, Option<Cell>), Vec<usize>>::new();
    for (place, (name, rule)) in names.iter().zip(board.rules()).enumerate() {
        for cell in cells_of(rule).into_iter().map(Some).chain([None]) {
            owners.entry((name, cell)).or_default().push(place);
        }
    }
    let distinct = |(place, (name, rule)): (usize, (&String, &Rule))| {
        let is_own = |cell| owners[&(name.as_str(), cell)].iter().all(|&owner| owner == place);
        if is_own(None) {
            return name.clone();
        }
        match cells_of(rule).into_iter().rfind(|&cell| is_own(Some(cell))) {
            Some(cell) => format!("{name} that reaches {cell}"),
            None => format!("{name} (rule {})", place + 1),
        }
    };
    names.iter().zip(board.rules()).enumerate().map(distinct).collect()
}

/// The names of the rules at these places.
pub(crate) fn names_at(board: &Board, places: &[usize]) -> Vec<String> {
    let names = names(board);
    places.iter().map(|&place| names[place].clone()).collect()
}

/// One of the groups of cells, for a rule that makes several.
pub(crate) fn one_of_many(kind: Kind) -> Option<&'static str> {
    match kind {
        Kind::Diagonal => Some("a diagonal"),
        Kind::Windoku => Some("a window"),
        Kind::DisjointGroups => Some("a disjoint group"),
        _ => None,
    }
}

/// "the 15 cage at r1c1", "the white dot between r1c1 and r1c2", "the anti-knight rule"
fn name(rule: &Rule) -> String {
    let valued = |noun: &str| rule.value().map_or(noun.to_owned(), |value| format!("{value} {noun}"));
    let (kind, cells) = (rule.kind(), cells_of(rule));
    let noun = match kind {
        Kind::Table | Kind::Regex | Kind::Automaton | Kind::AnyOf | Kind::AllOf if rule.name().is_some() => {
            "rule".into()
        }
        Kind::Regions => return "the regions".into(),
        Kind::Grids => return "the boards".into(),
        Kind::ExtraCells => return "the extra cells".into(),
        Kind::PositiveDiagonal => return "the rising diagonal".into(),
        Kind::NegativeDiagonal => return "the falling diagonal".into(),
        Kind::NonRatio => return "the negative black dot rule".into(),
        Kind::NonXv => return "the negative XV rule".into(),
        Kind::AnyOf | Kind::AllOf | Kind::SameValues | Kind::ContainAtLeast | Kind::ContainExact => {
            format!("{kind} rule")
        }
        _ if is_everywhere(kind) => format!("{kind} rule"),
        Kind::Killer => valued("cage"),
        Kind::Sum => valued("sum"),
        Kind::LittleKiller => valued("little killer"),
        Kind::Sandwich => valued("sandwich"),
        Kind::XSum => valued("X-sum"),
        Kind::Skyscraper => valued("skyscraper clue"),
        Kind::SumLine | Kind::SumLoop | Kind::Lunchbox | Kind::RellikCage => {
            valued(&kind.name().replace('-', " "))
        }
        Kind::NumberedRoom | Kind::HiddenSkyscraper => valued(&kind.name().replace('-', " ")),
        Kind::FullRank | Kind::FullRankWithTies => format!("rank {}", rule.value().unwrap_or_default()),
        Kind::Regex => "pattern".into(),
        Kind::LookAndSay => "look-and-say cage".into(),
        Kind::CountingCircles => "set of counting circles".into(),
        Kind::CountDistinct | Kind::ValueIndexing => format!("{kind} line"),
        Kind::DutchWhisper => "Dutch whisper line".into(),
        Kind::Difference => "white dot".into(),
        Kind::Ratio => "black dot".into(),
        Kind::Xv => xv_sign(rule).map_or_else(|| valued("pair"), str::to_owned),
        Kind::GreaterThan => "greater-than sign".into(),
        Kind::Candidates => "pencil marking".into(),
        Kind::Odd => "odd circle".into(),
        Kind::Even => "even square".into(),
        Kind::EqualSums => "equal-sum clue".into(),
        kind @ (Kind::Palindrome | Kind::Renban | Kind::Nabner | Kind::Whisper) => format!("{kind} line"),
        kind => kind.name().replace('-', " "),
    };
    let noun = own_name(rule).map_or(noun.clone(), |own| format!("{noun} \"{own}\""));
    let at = |cell: Option<&Cell>| cell.map_or(format!("the {noun}"), |cell| format!("the {noun} at {cell}"));
    match (kind, &cells[..]) {
        (Kind::Difference | Kind::Ratio | Kind::Xv | Kind::GreaterThan, [a, b]) => {
            format!("the {noun} between {a} and {b}")
        }
        (_, &[first, second, ..]) if is_beside_line(kind) => {
            format!("the {noun} {}", beside(first, second))
        }
        // A cage's total stands in its top left cell.
        (Kind::Killer, cells) => at(cells.iter().min()),
        _ => at(cells.first()),
    }
}

/// The setter's own name for a rule, safe to print.
pub(crate) fn own_name(rule: &Rule) -> Option<String> {
    rule.name().map(|name| shortened(name, 32))
}

fn shortened(text: &str, length: usize) -> String {
    let start: String = text.chars().take(length).collect();
    inert(&start) + if start.len() < text.len() { "…" } else { "" }
}

/// Whether its clue stands at the end of a row or column.
pub(crate) fn is_beside_line(kind: Kind) -> bool {
    use Kind::*;
    matches!(
        kind,
        Sandwich | XSum | Skyscraper | NumberedRoom | HiddenSkyscraper | FullRank | FullRankWithTies
    )
}

fn is_everywhere(kind: Kind) -> bool {
    kind.is_global()
        || kind.is_layout()
        || matches!(kind, Kind::GlobalGroups | Kind::NonDifference | Kind::NonSum)
}

/// Where a clue stands that looks at these two cells first.
fn beside(first: Cell, second: Cell) -> String {
    match (first.row() == second.row(), first < second) {
        (true, true) => format!("left of row {}", first.row() + 1),
        (true, false) => format!("right of row {}", first.row() + 1),
        (false, true) => format!("above column {}", first.column() + 1),
        (false, false) => format!("below column {}", first.column() + 1),
    }
}

pub(crate) fn xv_sign(rule: &Rule) -> Option<&'static str> {
    [(5, "V"), (10, "X")].into_iter().find(|&(total, _)| rule.value() == Some(total)).map(|(_, sign)| sign)
}

/// The cells that a clue is drawn on. A rule about the whole grid has none.
pub(crate) fn cells_of(rule: &Rule) -> Vec<Cell> {
    let own = rule.cells().iter().chain(rule.groups().iter().flatten()).copied();
    own.filter(|_| !is_everywhere(rule.kind())).chain(rule.rules().iter().flat_map(cells_of)).collect()
}
