//! The general rules: their faults, their limits, and the cells that they blame.

use super::{cells, side};
use crate::{Board, Checker, Requirement, Rule, RuleKind as Kind};

fn regex(pattern: &str, names: &str) -> Rule {
    Rule::new(Kind::Regex).with_cells(cells(names)).with_pattern(pattern)
}

fn error(length: usize, rule: Rule) -> (Option<usize>, String) {
    let error = Board::empty(side(length)).with_rules([rule]).unwrap_err();
    (error.rule(), error.cause().into())
}

#[test]
fn a_bad_pattern_is_told_by_its_place() {
    for (pattern, cause) in [
        ("12)", "')', at place 3 of its pattern, closes no bracket"),
        ("(12", "the end of its pattern stands where ')' belongs"),
        ("1[2", "the end of its pattern stands where a digit of this board belongs"),
        ("15", "'5', at place 2 of its pattern, stands where a digit of this board belongs"),
        ("0", "'0', at place 1 of its pattern, stands where a digit of this board belongs"),
        ("*", "'*', at place 1 of its pattern, stands where a digit of this board belongs"),
        ("[]", "']', at place 2 of its pattern, stands where a digit of this board belongs"),
        ("[3-1]", "']', at place 5 of its pattern, follows a range that falls"),
        ("1{,2}", "',', at place 3 of its pattern, stands where a number belongs"),
        ("1{3,2}", "'}', at place 6 of its pattern, ends a range that falls"),
    ] {
        assert_eq!(error(4, regex(pattern, "r1c1 r1c2")), (Some(0), cause.into()));
    }
}

#[test]
fn bad_fields_are_told_also_in_a_nested_rule() {
    let on = |kind, names| Rule::new(kind).with_cells(cells(names));
    let nested = |rule| Rule::new(Kind::AnyOf).with_rules([on(Kind::Odd, "r1c1"), rule]);
    for (rule, cause) in [
        (on(Kind::Table, "r1c1 r1c2").with_tuples([[1, 2, 3]]), "in tuple 1, it has 3 numbers, expected 2"),
        (on(Kind::Table, "r1c1").with_tuples([[1], [5]]), "in tuple 2, a digit is 1 to 4, not 5"),
        (on(Kind::Table, "r1c1").with_groups([cells("r1c2")]), "it takes cells or groups, not both"),
        (on(Kind::Regex, "r1c1"), "it needs a pattern"),
        (on(Kind::Odd, "r1c1").with_tuples([[1]]), "it takes no tuples"),
        (on(Kind::Odd, "r1c1").with_rules([on(Kind::Odd, "r1c2")]), "it takes no rules"),
        (on(Kind::LookAndSay, "r1c1").with_tuples([[1, 2], [0, 2]]), "2 is listed twice"),
        (on(Kind::EqualityCage, "r1c1"), "it needs an even number of cells, and has 1"),
        (nested(on(Kind::Even, "r1c5")), "in its rule 2 (even), r1c5 is off the board"),
        (
            nested(Rule::new(Kind::NoBoxes)),
            "in its rule 2 (no-boxes), it sets the grid, and cannot be nested",
        ),
    ] {
        assert_eq!(error(4, rule), (Some(0), cause.into()));
    }
}

#[test]
fn what_would_grow_past_a_limit_is_refused_and_blames_no_rule() {
    let nested = |depth| {
        (0..depth).fold(Rule::new(Kind::Diagonal), |rule, _| Rule::new(Kind::AnyOf).with_rules([rule]))
    };
    assert!(Board::empty(side(4)).with_rules([nested(Rule::MAX_DEPTH)]).is_ok());
    let all: Vec<_> = side(25).cells().collect();
    for (rule, start) in [
        (nested(Rule::MAX_DEPTH + 1), "rules are nested more than 16 deep"),
        (regex(&"(".repeat(50_000), "r1c1"), "a pattern is nested more than 16 deep"),
        (regex(&format!("1{}", "*".repeat(50_000)), "r1c1"), "a pattern is nested more than 16 deep"),
        (regex("((){99999999999999999999}){9999999}", "r1c1"), "a pattern has more than 8192 pieces"),
        (regex("(.?){2500}", "r1c1"), "the rules bear on more than"),
        (Rule::new(Kind::SumLoop).with_cells(all.clone()).with_value(100), "the rules bear on more than"),
        (
            Rule::new(Kind::RellikCage).with_cells(all[..12].to_vec()).with_value(300),
            "the rules bear on more than",
        ),
        (Rule::new(Kind::CountingCircles).with_cells(all[..160].to_vec()), "the rules bear on more than"),
        (
            Rule::new(Kind::Table).with_cells(cells("r1c1")).with_tuples(vec![[1]; 1 << 21]),
            "the rules' tuples",
        ),
    ] {
        let (rule, cause) = error(25, rule);
        assert!(rule.is_none() && cause.starts_with(start), "{cause}");
    }
}

#[test]
fn a_long_line_is_blamed_only_where_it_fails() {
    let line = regex("([12][34])*", "r1c1 r1c2 r1c3 r1c4 r2c1 r2c2");
    let board = "1.2432..........".parse::<Board>().unwrap().with_rules([line]).unwrap();
    assert_eq!(board.violations()[0].cells(), cells("r2c1"));
    let line = Rule::new(Kind::SumLine).with_cells(cells("r1c1 r1c2 r1c3 r1c4 r2c4 r2c3")).with_value(5);
    let board = "1.43............".parse::<Board>().unwrap().with_rules([line]).unwrap();
    assert_eq!(board.violations()[0].cells(), cells("r1c3 r1c4"));
}

#[test]
fn a_choice_narrows_cells_with_no_guess() {
    let any_of = |names: &str, digits: [i32; 2]| {
        let is = |digit| Rule::new(Kind::Candidates).with_cells(cells(names)).with_values([digit]);
        Rule::new(Kind::AnyOf).with_rules(digits.map(is))
    };
    let count = |rules: &[Rule]| {
        let board = Board::empty(side(4)).with_rules(rules.to_vec()).unwrap();
        Checker::new(Requirement::Unique).with_budget(0).count_solutions(&board, 2).ok()
    };
    assert_eq!(count(&[any_of("r1c1", [1, 2]), any_of("r1c1", [3, 4])]), Some(0));
    assert_eq!(count(&[any_of("r1c1", [1, 2])]), None);
}

#[test]
fn names_and_the_order_of_nested_rules_make_no_other_puzzle() {
    let board = |name, names: [&str; 2]| {
        let rule = Rule::new(Kind::AnyOf).with_rules(names.map(|names| regex("12", names))).with_name(name);
        Board::empty(side(4)).with_rules([rule]).unwrap().with_sorted_rules()
    };
    assert_eq!(board("pair", ["r1c1 r1c2", "r2c1 r2c2"]), board("", ["r2c1 r2c2", "r1c1 r1c2"]));
    assert_ne!(board("", ["r1c1 r1c2", "r2c1 r2c2"]), board("", ["r1c2 r1c1", "r2c1 r2c2"]));
}
