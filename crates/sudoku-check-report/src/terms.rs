//! What setters call each rule, and what it asks.

use std::collections::BTreeMap;

use sudoku_check::{Board, Cell, Rule, RuleKind as Kind};

/// A sentence for each of a board's rules, in their order: "the 15 cage at r1c1: its digits differ and add up to 15".
pub fn describe_rules(board: &Board) -> Vec<String> {
    let describe = |(name, rule)| format!("{name}: {}", meaning(rule, board.shape().side()));
    names(board).into_iter().zip(board.rules()).map(describe).collect()
}

/// A name for each of a board's rules. Those that would share one get a cell that the others lack, or else their
/// number: "the thermometer at r1c1 that reaches r1c4", "the thermometer at r1c1 (rule 2)".
pub(crate) fn names(board: &Board) -> Vec<String> {
    let names = Vec::from_iter(board.rules().iter().map(name));
    // The places of the rules with each name, and of those of them on each cell.
    let mut owners = BTreeMap::<(&str, Option<Cell>), Vec<usize>>::new();
    for (place, (name, rule)) in names.iter().zip(board.rules()).enumerate() {
        for cell in cells_of(rule).map(Some).chain([None]) {
            owners.entry((name, cell)).or_default().push(place);
        }
    }
    let distinct = |(place, (name, rule)): (usize, (&String, &Rule))| {
        let is_own = |cell| owners[&(name.as_str(), cell)].iter().all(|&owner| owner == place);
        if is_own(None) {
            return name.clone();
        }
        match cells_of(rule).filter(|&cell| is_own(Some(cell))).last() {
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
    let noun = match rule.kind() {
        Kind::Regions => return "the regions".into(),
        Kind::PositiveDiagonal => return "the rising diagonal".into(),
        Kind::NegativeDiagonal => return "the falling diagonal".into(),
        Kind::NonRatio => return "the negative black dot rule".into(),
        Kind::NonXv => return "the negative XV rule".into(),
        kind if kind.is_global() => return format!("the {kind} rule"),
        Kind::Killer => valued("cage"),
        Kind::Sum => valued("sum"),
        Kind::LittleKiller => valued("little killer"),
        Kind::Sandwich => valued("sandwich"),
        Kind::XSum => valued("X-sum"),
        Kind::Skyscraper => valued("skyscraper clue"),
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
    match (rule.kind(), rule.cells()) {
        (Kind::Difference | Kind::Ratio | Kind::Xv | Kind::GreaterThan, [a, b]) => {
            format!("the {noun} between {a} and {b}")
        }
        (Kind::Sandwich | Kind::XSum | Kind::Skyscraper, &[first, second, ..]) => {
            format!("the {noun} {}", beside(first, second))
        }
        // A cage's total stands in its top left cell.
        (Kind::Killer, cells) => {
            cells.iter().min().map_or(noun.clone(), |cell| format!("the {noun} at {cell}"))
        }
        _ => cells_of(rule).next().map_or(noun.clone(), |cell| format!("the {noun} at {cell}")),
    }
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
pub(crate) fn cells_of(rule: &Rule) -> impl Iterator<Item = Cell> {
    let is_local = !rule.kind().is_global() && rule.kind() != Kind::Regions;
    rule.cells().iter().chain(rule.groups().iter().flatten()).copied().filter(move |_| is_local)
}

/// The value that a kind of rule has if none is given.
pub(crate) fn usual_value(kind: Kind, side: usize) -> Option<i32> {
    match kind {
        Kind::Difference => Some(1),
        Kind::Ratio | Kind::NonRatio => Some(2),
        Kind::ModularLine => Some(3),
        Kind::LockoutLine => Some(side as i32 / 2),
        Kind::Whisper => Some(side.div_ceil(2) as i32),
        _ => None,
    }
}

/// What a rule asks, as a clause that follows its name.
pub(crate) fn meaning(rule: &Rule, side: usize) -> String {
    let value = rule.value().or(usual_value(rule.kind(), side)).unwrap_or_default();
    let values = rule.values().iter().map(i32::to_string).collect::<Vec<_>>().join(", ");
    let unmarked =
        if rule.groups().is_empty() { "neighbours" } else { "neighbours with no mark between them" };
    match rule.kind() {
        Kind::Regions => "they replace the boxes, and no digit repeats in one".into(),
        Kind::NoBoxes => "digits may repeat in a box".into(),
        Kind::Diagonal => "no digit repeats on a long diagonal".into(),
        Kind::AntiKnight => "cells a knight's move apart differ".into(),
        Kind::AntiKing => "cells a king's move apart differ".into(),
        Kind::Windoku => "no digit repeats in a window".into(),
        Kind::DisjointGroups => "no digit has the same place in two boxes".into(),
        Kind::NonConsecutive => format!("{unmarked} are not consecutive"),
        Kind::NonRatio => format!("{unmarked} are not in the ratio 1:{value}"),
        Kind::NonXv => format!("{unmarked} add up to neither 5 nor 10"),
        Kind::Candidates if values.is_empty() => "no digit is allowed".into(),
        Kind::Candidates => format!("the digit is one of {values}"),
        Kind::Odd | Kind::Even => format!("the digit is {}", rule.kind()),
        Kind::Killer if value > 0 => format!("its digits differ and add up to {value}"),
        Kind::Killer | Kind::ExtraRegion | Kind::PositiveDiagonal | Kind::NegativeDiagonal => {
            "its digits differ".into()
        }
        Kind::Sum if !values.is_empty() => format!("its digits, times {values}, add up to {value}"),
        Kind::Sum | Kind::LittleKiller | Kind::Xv => format!("its digits add up to {value}"),
        Kind::EqualSums => "its parts have one total".into(),
        Kind::Arrow => "its digits add up to the number in its bulb".into(),
        Kind::Thermometer => "its digits rise at every step from the bulb".into(),
        Kind::SlowThermometer => "its digits never fall from the bulb".into(),
        Kind::Palindrome => "it reads the same from both ends".into(),
        Kind::BetweenLine => "its digits lie between those at its ends".into(),
        Kind::LockoutLine => format!("its ends differ by at least {value}, and its digits lie outside them"),
        Kind::Renban => "its digits are consecutive, in any order".into(),
        Kind::Nabner => "no two of its digits are equal or consecutive".into(),
        Kind::Whisper => format!("neighbours on it differ by at least {value}"),
        Kind::EntropicLine => "any three in a row on it are a low, a middle and a high digit".into(),
        Kind::ModularLine => format!("any {value} in a row on it leave different remainders by {value}"),
        Kind::ZipperLine => {
            "digits equally far from its middle have one total, which a middle cell holds".into()
        }
        Kind::DoubleArrow => "its digits have the total of its two ends".into(),
        Kind::RegionSumLine => "it has one total in each region that it passes through".into(),
        Kind::Sandwich => format!("the digits between 1 and {side} add up to {value}"),
        Kind::XSum => format!("the first X digits add up to {value}, where X is the first"),
        Kind::Skyscraper => format!("the count of digits higher than all before them is {value}"),
        Kind::Quadruple => format!("the cells around it hold {values}"),
        Kind::Minimum => "it is less than its unmarked neighbours".into(),
        Kind::Maximum => "it is greater than its unmarked neighbours".into(),
        Kind::GreaterThan => "the first digit is greater".into(),
        Kind::Clone => "its copies are equal, cell by cell".into(),
        Kind::Difference => format!("the digits differ by {value}"),
        Kind::Ratio => format!("the digits are in the ratio 1:{value}"),
        Kind::RowIndexer => "it names the row in which its column has the number of its own row".into(),
        Kind::ColumnIndexer => "it names the column in which its row has the number of its own column".into(),
        Kind::BoxIndexer => "it names the place at which its box has the number of its own place".into(),
        _ => UNDESCRIBED.into(),
    }
}

/// For a kind that a later version of the core adds.
const UNDESCRIBED: &str = "it must hold";

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_has_a_meaning() {
        for &kind in Kind::ALL {
            assert_ne!(meaning(&Rule::new(kind), 9), UNDESCRIBED, "{kind}");
        }
    }

    #[test]
    fn usual_values_are_those_of_the_core() {
        for (&kind, side) in Kind::ALL.iter().flat_map(|kind| [(kind, 4), (kind, 9)]) {
            let Some(usual) = usual_value(kind, side) else { continue };
            let cells = [Cell::new(0, 0), Cell::new(0, 1)].into_iter().filter(|_| !kind.is_global());
            let rule = Rule::new(kind).with_cells(cells);
            for second in 2..=side {
                let board: Board = format!("1{second}{}", ".".repeat(side * side - 2)).parse().unwrap();
                let holds =
                    |value| board.clone().with_rules([rule.clone().with_value(value)]).unwrap().is_valid();
                assert_eq!(holds(None), holds(Some(usual)), "{kind} on {board}");
            }
        }
    }
}
