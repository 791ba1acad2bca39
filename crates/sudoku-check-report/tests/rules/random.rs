//! Seeded random boards with every kind of rule.

use std::collections::BTreeSet;

use sudoku_check::{Checker, Requirement, RuleKind};
use sudoku_check_report::{Judge, Symbols, describe_rules};

use crate::{judge, random_board};

#[test]
fn every_rule_is_named_and_drawn() {
    let (judge, mut random) = (judge(Requirement::Valid), fastrand::Rng::with_seed(12));
    for &kind in RuleKind::ALL.iter().flat_map(|kind| [kind; 8]) {
        let board = random_board(kind, &mut random);
        let explanation = judge.record((&board).into()).explanation(&Symbols::default());
        assert!(!explanation.why().is_empty() && !explanation.why().contains("  "), "{board:?}");

        let svg = explanation.figures[0].svg();
        assert!(describe_rules(&board).iter().all(|sentence| svg.contains(sentence)), "{board:?}");
        let is_drawn = svg.contains(&format!("sc-rule sc-{kind}")) || svg.contains(&format!(">{kind}"));
        // Regions and cells are the grid's own lines, and a digit takes the place of its cell's candidates.
        assert!(
            is_drawn || kind.is_layout() && kind != RuleKind::NoBoxes || kind == RuleKind::Candidates,
            "{board:?}"
        );
        assert!(!svg.contains("NaN") && svg.matches("<g").count() == svg.matches("</g>").count());
    }
}

#[test]
fn chains_and_pencil_marks_keep_the_grid_straight() {
    let judge = Judge::new(Checker::new(Requirement::Unique).with_budget(20_000)).with_costly_evidence(true);
    let (mut random, mut seen) = (fastrand::Rng::with_seed(19), [0; 2]);
    for &kind in RuleKind::ALL.iter().flat_map(|kind| [kind; 6]) {
        let board = random_board(kind, &mut random);
        let finding = judge.record((&board).into());
        let record: serde_json::Value = serde_json::from_str(&finding.json()).unwrap();
        seen.iter_mut()
            .zip(["reason", "candidates"])
            .for_each(|(seen, key)| *seen += record.get(key).iter().len());
        let mut explanation = finding.explanation(&Symbols::default());
        assert!(!explanation.html().contains("NaN"));
        for figure in std::mem::take(&mut explanation.figures) {
            explanation.figures = vec![figure];
            let text = explanation.text();
            let widths = text
                .lines()
                .filter(|line| line.ends_with(['│', '┐', '┤', '┘']))
                .map(|line| line.chars().count());
            let is_rectangle = board.cells().eq(board.grid().places());
            assert!(BTreeSet::from_iter(widths).len() <= 1 || !is_rectangle, "{text}");
        }
    }
    assert!(seen.iter().all(|&count| count > 5), "{seen:?}");
}
