//! Seeded random boards with every kind of rule.

use sudoku_check::{Requirement, RuleKind};
use sudoku_check_report::{Symbols, describe_rules};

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
        // Regions are the grid's own lines, and a digit takes the place of its cell's candidates.
        assert!(is_drawn || [RuleKind::Regions, RuleKind::Candidates].contains(&kind), "{board:?}");
        assert!(!svg.contains("NaN") && svg.matches("<g").count() == svg.matches("</g>").count());
    }
}
