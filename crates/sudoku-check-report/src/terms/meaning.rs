//! What each rule asks, in words.

use sudoku_check::{Cell, Grid, Rule, RuleKind as Kind};

use super::{name, shortened};

/// A table's tuples, and the rules in a choice, are counted where they are more than this.
const MOST_LISTED: usize = 4;

/// The value that a kind of rule has if none is given, where the digits are this many.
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
pub(crate) fn meaning(rule: &Rule, grid: Grid) -> String {
    let side = grid.digit_count();
    let value = rule.value().or(usual_value(rule.kind(), side)).unwrap_or_default();
    let list = |numbers: &[i32]| Vec::from_iter(numbers.iter().map(i32::to_string)).join(", ");
    let (values, tuples, rules) = (list(rule.values()), rule.tuples(), rule.rules());
    let bracketed =
        || Vec::from_iter(tuples.iter().take(side).map(|tuple| format!("({})", list(tuple)))).join(", ");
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
        Kind::Sandwich if rule.cells().len() < side => {
            format!("the digits between the lowest and the highest add up to {value}")
        }
        Kind::Sandwich => format!(
            "the digits between {} and {} add up to {value}",
            grid.lowest().get(),
            grid.highest().get()
        ),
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
        Kind::Table => {
            let whose = if rule.groups().is_empty() { "its digits" } else { "the digits of each group" };
            match tuples.len() {
                0 => "no digits are allowed".into(),
                1..=MOST_LISTED => format!("{whose} must be one of {}", bracketed()),
                count => format!("{whose} must be one of its {count} tuples"),
            }
        }
        Kind::Regex => format!("its digits must match {}", shortened(rule.pattern().unwrap_or_default(), 64)),
        Kind::Automaton => "its digits, in order, must be a sequence that it allows".into(),
        Kind::AnyOf | Kind::AllOf => {
            let many = if rule.kind() == Kind::AnyOf { "one" } else { "all" };
            match rules.len() {
                0 if rule.kind() == Kind::AnyOf => "it offers no choice".into(),
                0 => "it asks nothing".into(),
                1..=MOST_LISTED => format!(
                    "{many} of these must hold: {}",
                    Vec::from_iter(rules.iter().map(branch)).join(", ")
                ),
                count => format!("{many} of its {count} rules must hold"),
            }
        }
        Kind::SameValues => "its groups hold the same digits, in any order".into(),
        Kind::ContainAtLeast => format!("its cells hold {values}"),
        Kind::ContainExact => format!("its cells hold {values}, and no more of those digits"),
        Kind::LookAndSay => {
            let said = |said: &Vec<i32>| match said[..] {
                [0, digit] => format!("no {digit}"),
                [1, digit] => format!("just one {digit}"),
                [count, digit] => format!("just {count} {digit}s"),
                _ => String::new(),
            };
            format!("its cells hold {}", Vec::from_iter(tuples.iter().map(said)).join(" and "))
        }
        Kind::CountingCircles => "each digit in a circle counts the circles that hold it".into(),
        Kind::CountDistinct => "its first digit counts the different digits after it".into(),
        Kind::ValueIndexing => "its first digit comes again X places after its second, which is X".into(),
        Kind::SumLine | Kind::SumLoop => format!("it can be cut into runs that each add up to {value}"),
        Kind::Lunchbox => {
            format!("its digits differ, and those between the lowest and the highest add up to {value}")
        }
        Kind::RellikCage => format!("its digits differ, and no one or more of them add up to {value}"),
        Kind::EqualityCage => "its digits differ, as many are odd as even, and as many low as high".into(),
        Kind::SequenceLine => "its digits rise or fall by a constant step".into(),
        Kind::GroupLine => {
            format!("any {} in a row on it have one digit from each of {}", tuples.len(), bracketed())
        }
        Kind::NumberedRoom => format!("the Xth digit is {value}, where X is the first"),
        Kind::HiddenSkyscraper => format!("the first digit that is lower than one before it is {value}"),
        Kind::FullRank | Kind::FullRankWithTies => format!(
            "of all rows and columns, read as numbers from either end, {} are less than this one{}",
            value - 1,
            if rule.kind() == Kind::FullRank { " and no other is equal" } else { "" }
        ),
        Kind::NoRankTies => "no two rows or columns read alike, from either end".into(),
        Kind::GlobalEntropy => "each 2x2 square holds a low, a middle and a high digit".into(),
        Kind::GlobalMod => "each 2x2 square holds a digit with each remainder by 3".into(),
        Kind::GlobalGroups => format!("each 2x2 square holds a digit from each of {}", bracketed()),
        Kind::AntiTaxicab => "no two cells with a digit X are X steps apart".into(),
        Kind::DutchFlatmates => "each 5 has a 1 just above it or a 9 just below it".into(),
        Kind::NonDifference => format!("{unmarked} do not differ by {value}"),
        Kind::NonSum => format!("{unmarked} do not add up to {value}"),
        Kind::DutchWhisper => format!("neighbours on it differ by at least {}", (side - 1) / 2),
        Kind::Grids => {
            let corners = Vec::from_iter(rule.cells().iter().map(Cell::to_string)).join(", ");
            format!("they start at {corners}, and share the cells where they overlap")
        }
        Kind::ExtraCells => "they stand outside the grid, and each holds a digit".into(),
        _ => UNDESCRIBED.into(),
    }
}

/// The name of a nested rule. One that only joins a few others goes by theirs.
fn branch(rule: &Rule) -> String {
    match rule.rules() {
        parts @ [_, ..]
            if rule.kind() == Kind::AllOf && rule.name().is_none() && parts.len() <= MOST_LISTED =>
        {
            Vec::from_iter(parts.iter().map(name)).join(" with ")
        }
        _ => name(rule),
    }
}

/// For a kind that a later version of the core adds.
const UNDESCRIBED: &str = "it must hold";

#[cfg(test)]
mod tests {
    use sudoku_check::{Board, Shape};

    use super::*;

    #[test]
    fn every_kind_has_a_meaning() {
        for &kind in Kind::ALL {
            assert_ne!(meaning(&Rule::new(kind), Shape::CLASSIC.into()), UNDESCRIBED, "{kind}");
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
