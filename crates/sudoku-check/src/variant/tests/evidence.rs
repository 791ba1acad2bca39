//! Each status and each kind of evidence, against its definition on the solutions that the plain search finds.

use std::collections::HashMap;

use fastrand::Rng;

use super::definitions::{fillings, obeying};
use super::puzzles::puzzle;
use super::{kinds, side};
use crate::search::with;
use crate::{Board, Cell, Checker, Digit, Repair, Report, Requirement, RuleKind, Status};

fn solutions(board: &Board) -> Vec<Vec<u8>> {
    obeying(board, fillings(board, usize::MAX).unwrap())
}

fn without(board: &Board, givens: &[Cell], places: &[usize]) -> Board {
    let rules = board.rules().iter().enumerate().filter(|(place, _)| !places.contains(place));
    let board = givens.iter().fold(board.clone(), |board, &cell| with(&board, cell, None));
    board.clone().without_rules().with_rules(rules.map(|(_, rule)| rule.clone())).unwrap()
}

fn givens(board: &Board) -> Vec<Cell> {
    board.givens().map(|(cell, _)| cell).collect()
}

fn rules(board: &Board) -> Vec<usize> {
    let is_clue = |kind| !matches!(kind, RuleKind::Regions | RuleKind::NoBoxes);
    (0..board.rules().len()).filter(|&place| is_clue(board.rules()[place].kind())).collect()
}

/// The givens and the rules without which, each alone, the number of solutions passes the test.
fn clues_where(board: &Board, test: impl Fn(usize) -> bool) -> (Vec<Cell>, Vec<usize>) {
    let (mut givens, mut rules) = (givens(board), rules(board));
    givens.retain(|&cell| test(solutions(&without(board, &[cell], &[])).len()));
    rules.retain(|&place| test(solutions(&without(board, &[], &[place])).len()));
    (givens, rules)
}

fn assert_repairs(board: &Board, report: &Report, cells: impl Iterator<Item = Cell>) {
    let writes = cells.flat_map(|cell| (1..=4).filter_map(Digit::new).map(move |digit| (cell, digit)));
    let expected: Vec<_> =
        writes.filter(|&(cell, digit)| solutions(&with(board, cell, Some(digit))).len() == 1).collect();
    let found: Vec<_> = report.repairs().unwrap().iter().map(|it| (it.cell(), it.digit())).collect();
    assert_eq!(found, expected, "{board:?}");
}

fn assert_unsolvable(board: &Board, report: &Report) {
    let suspects = (report.suspects().unwrap().to_vec(), report.suspect_rules().unwrap().to_vec());
    assert_eq!(suspects, clues_where(board, |count| count > 0), "{board:?}");
    let (mut other_givens, mut other_rules) = (givens(board), rules(board));
    other_givens.retain(|cell| !report.core().unwrap().contains(cell));
    other_rules.retain(|place| !report.core_rules().unwrap().contains(place));
    let core = without(board, &other_givens, &other_rules);
    assert!(solutions(&core).is_empty(), "{board:?}");
    assert_eq!(clues_where(&core, |count| count > 0), (givens(&core), rules(&core)), "{board:?}");
    assert_repairs(board, report, givens(board).into_iter());
}

fn assert_ambiguous(board: &Board, report: &Report, all: &[Vec<u8>]) {
    let varies = |cell: &Cell| {
        all.iter().any(|it| it[4 * cell.row() + cell.column()] != all[0][4 * cell.row() + cell.column()])
    };
    assert_eq!(report.undetermined().unwrap(), board.shape().cells().filter(varies).collect::<Vec<_>>());
    assert_repairs(board, report, board.shape().cells().filter(|&cell| board.get(cell).is_none()));
    let additions = report.additions().unwrap();
    let add = |board: Board, given: &Repair| with(&board, given.cell(), Some(given.digit()));
    let fuller = additions.iter().fold(board.clone(), add);
    assert_eq!(solutions(&fuller).len(), 1, "{board:?}");
    assert!(
        additions.iter().all(|given| solutions(&with(&fuller, given.cell(), None)).len() > 1),
        "{board:?}"
    );
}

#[test]
fn statuses_and_evidence_equal_their_definitions() {
    let (rng, checker, mut seen) =
        (&mut Rng::with_seed(4), Checker::new(Requirement::Minimal), HashMap::new());
    let mut kept_redundant = 0;
    // Flatmates need nine digits.
    for &kind in RuleKind::ALL.iter().filter(|&&kind| kind != RuleKind::DutchFlatmates).cycle().take(800) {
        let limit = [1, 2, 4, 12, 600][rng.usize(..5)];
        let (board, fillings) = puzzle(side(4), &kinds(kind, 4, rng), limit, rng);
        let answer = board.with_values(&fillings[rng.usize(..fillings.len())][..]);
        let (all, report) = (obeying(&board, fillings), checker.explain(&board));
        *seen.entry(report.status()).or_insert(0) += 1;
        match (report.status(), all.len()) {
            (Status::Conflict, 0) => assert!(!report.violations().is_empty(), "{board:?}"),
            (Status::Unsolvable, 0) => assert_unsolvable(&board, &report),
            (Status::Ambiguous, 2..) => assert_ambiguous(&board, &report, &all),
            (status @ (Status::Minimal | Status::Redundant), 1) => {
                let redundant = (report.redundant().to_vec(), report.redundant_rules().unwrap().to_vec());
                assert_eq!(redundant, clues_where(&board, |count| count == 1), "{board:?}");
                assert_eq!(status == Status::Minimal, redundant.0.is_empty());
                assert_eq!(report.solution().unwrap().values(), all[0]);
                let removed = report.removal_rules().unwrap();
                let plainer = without(&board, &[], removed);
                let rest = clues_where(&plainer, |count| count == 1).1;
                assert_eq!((solutions(&plainer), rest), (all.clone(), vec![]), "{board:?}");
                kept_redundant += redundant.1.len() - removed.len();
                let thinner = without(&board, report.removals().unwrap_or_default(), &[]);
                assert_eq!(
                    (solutions(&thinner), clues_where(&thinner, |count| count == 1).0),
                    (all.clone(), vec![])
                );
            }
            other => panic!("{other:?}: {board:?}"),
        }
        let stands = |index: usize| all.iter().any(|solution| solution[index] == answer.values()[index]);
        let wrong: Vec<Cell> =
            (0..16).filter(|&index| !stands(index)).map(|it| side(4).cell_at(it)).collect();
        let score = checker.explain_answer(&board, &answer.clone().without_rules());
        assert_eq!(score.wrong(), (!all.is_empty()).then_some(&wrong[..]), "{board:?}");
    }
    assert!(seen.len() == 5 && seen.values().all(|&count| count >= 5), "{seen:?}");
    assert!(kept_redundant > 0);
}
