use serde_json::{Value, json};
use sudoku_check::{Board, Requirement, Rule, RuleKind as Kind};
use sudoku_check_report::{Symbols, describe_rules};

use crate::{board, cells, judge, on};

fn outcome(requirement: Requirement, board: &Board, answer: Option<&Board>) -> (String, Value) {
    let judge = judge(requirement);
    let finding = judge.record(sudoku_check_report::Case::new(Ok(board), answer.map(Ok)));
    (finding.explanations(&Symbols::default())[0].one_line(), serde_json::from_str(&finding.json()).unwrap())
}

#[test]
fn a_broken_rule_is_named_as_a_setter_would() {
    let row = "r1c1 r1c2 r1c3 r1c4";
    for (start, rule, why) in [
        ("34", on(Kind::Killer, "r1c2 r1c1").with_value(5), "the 5 cage at r1c1 adds up to 7"),
        ("4", on(Kind::Killer, "r1c1 r1c2").with_value(3), "the 3 cage at r1c1 adds up to at least 5"),
        (".1....1", on(Kind::Killer, "r1c2 r2c3"), "1 appears twice in the cage at r1c2 (r1c2, r2c3)"),
        ("1.........1", Rule::new(Kind::Diagonal), "1 appears twice on a diagonal (r1c1, r3c3)"),
        (
            "32",
            on(Kind::Thermometer, "r1c1 r1c2"),
            "3 at r1c1 and 2 at r1c2 break the thermometer at r1c1 (its digits rise at every step from the bulb)",
        ),
        (
            "1.....1",
            Rule::new(Kind::AntiKnight),
            "1 at r1c1 and 1 at r2c3 break the anti-knight rule (cells a knight's move apart differ)",
        ),
        ("2", on(Kind::Odd, "r1c1"), "2 at r1c1 breaks the odd circle at r1c1 (the digit is odd)"),
        ("12", on(Kind::Xv, "r1c1 r1c2").with_value(5), "the V between r1c1 and r1c2 adds up to 3"),
        (
            "412",
            on(Kind::Arrow, "r1c1").with_groups([cells("r1c2 r1c3")]),
            "the arrow at r1c1 adds up to 3, but its bulb asks for 4",
        ),
        (
            "1243",
            on(Kind::RegionSumLine, row),
            "one part of the region sum line at r1c1 adds up to 3, and another to 7",
        ),
        ("1243", on(Kind::Skyscraper, row).with_value(2), "the 2 skyscraper clue left of row 1 sees 3"),
        ("1243", on(Kind::Sandwich, row).with_value(5), "the 5 sandwich left of row 1 adds up to 2"),
        ("12", on(Kind::Quadruple, "r1c1 r1c2").with_values([3]), "the quadruple at r1c1 has no room for 3"),
        (
            "123",
            on(Kind::CountDistinct, row),
            "the count-distinct line at r1c1 counts at least 2 different, but its first digit is 1",
        ),
        (
            "13",
            on(Kind::Table, "r1c1 r1c2").with_tuples([[1, 2], [2, 3]]).with_name("Steps"),
            "1 at r1c1 and 3 at r1c2 break the rule \"Steps\" at r1c1 (its digits must be one of (1, 2), (2, 3))",
        ),
        (
            "23",
            Rule::new(Kind::AnyOf).with_rules([on(Kind::Odd, "r1c1"), on(Kind::Even, "r1c2")]),
            "2 at r1c1 and 3 at r1c2 break the any-of rule at r1c1 (one of these must hold: the odd circle at r1c1, the even square at r1c2)",
        ),
        (
            "12",
            Rule::new(Kind::AnyOf).with_rules([Rule::new(Kind::AllOf)
                .with_rules([on(Kind::Killer, "r1c1 r1c2").with_value(7), on(Kind::Odd, "r1c1")])]),
            "1 at r1c1 and 2 at r1c2 break the any-of rule at r1c1 (one of these must hold: the 7 cage at r1c1 with the odd circle at r1c1)",
        ),
        (
            "",
            on(Kind::Regex, "r1c1").with_pattern("12"),
            "the pattern at r1c1 cannot be met (its digits must match 12)",
        ),
    ] {
        assert_eq!(outcome(Requirement::Valid, &board(start, [rule]), None).0, format!("conflict: {why}"));
    }
}

#[test]
fn an_answer_is_held_to_the_puzzles_rules() {
    let puzzle = board("", [on(Kind::Odd, "r1c1"), on(Kind::Killer, "r1c1 r1c2").with_value(4)]);
    let (line, record) = outcome(Requirement::Valid, &puzzle, Some(&board("1234341221434321", [])));
    assert!(line.starts_with("conflict: in the answer, the 4 cage at r1c1 adds up to 3"), "{line}");
    assert_eq!(record["rules"][1], json!({"rule": "killer", "cells": ["r1c1", "r1c2"], "value": 4}));
    assert_eq!(record["answer"]["violations"], json!([{"rule": 2, "cells": ["r1c1", "r1c2"]}]));
    assert_eq!(describe_rules(&puzzle)[1], "the 4 cage at r1c1: its digits differ and add up to 4");
}

#[test]
fn the_rules_at_fault_are_named_with_the_givens() {
    let puzzle = board("...1", [on(Kind::Odd, "r4c4"), on(Kind::Killer, "r1c1 r1c2").with_value(3)]);
    let (line, record) = outcome(Requirement::Unique, &puzzle, None);
    assert!(line.contains("; the 3 cage at r1c1 and the given at r1c4 cannot both be right;"), "{line}");
    assert!(line.ends_with("; it has a solution without the 3 cage at r1c1"), "{line}");
    assert_eq!([&record["core_rules"], &record["suspect_rules"]], [&json!([2]); 2]);
}

#[test]
fn a_needless_rule_is_named() {
    let (line, record) =
        outcome(Requirement::Minimal, &board("1234341221434321", [on(Kind::Odd, "r1c1")]), None);
    assert!(line.ends_with("; the solution stays unique without the odd circle at r1c1"), "{line}");
    assert_eq!(record["redundant_rules"], json!([1]));
}

#[test]
fn clues_that_start_in_one_cell_have_different_names() {
    let rules = ["r1c1 r1c2 r1c3", "r1c1 r1c2 r2c2", "r1c1 r1c2", "r4c1 r4c2"]
        .map(|cells| on(Kind::Thermometer, cells));
    let sentences = describe_rules(&board("", rules));
    let names =
        sentences.iter().map(|sentence| sentence.split(':').next().unwrap().replace("the thermometer ", ""));
    assert!(names.eq([
        "at r1c1 that reaches r1c3",
        "at r1c1 that reaches r2c2",
        "at r1c1 (rule 3)",
        "at r4c1"
    ]));
}

#[test]
fn rules_that_can_go_together_are_named() {
    let rules = [on(Kind::Odd, "r1c1"), on(Kind::Even, "r1c2")];
    let (line, _) = outcome(Requirement::Minimal, &board("1234341221434321", rules), None);
    assert!(line.ends_with("needed: the odd circle at r1c1, the even square at r1c2"), "{line}");
}

#[test]
fn a_note_has_the_cells_and_the_edits_of_its_sentence() {
    let (judge, puzzle) = (judge(Requirement::Unique), board(".....1..1.43.31.", []));
    let notes = judge.record((&puzzle).into()).explanation(&Symbols::default()).notes;
    assert_eq!((notes[0].key, &notes[0].cells), ("undetermined", &cells("r1c1 r1c3 r2c1 r2c3")));
    let fix = notes[1].fix.as_ref().unwrap();
    assert!(notes[1].text.starts_with(&format!("{}: r1c1=2, r1c1=3", fix.goal)));
    assert_eq!(fix.choices[1], [(cells("r1c1")[0], sudoku_check::Digit::new(3))]);
}
