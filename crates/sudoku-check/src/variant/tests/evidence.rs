//! Each status and each kind of evidence, against its definition on the solutions that the plain search finds.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;

use super::definitions::{Plan, fillings, obeying};
use super::puzzles::puzzle;
use super::{clue_kinds, kinds, side};
use crate::search::with;
use crate::{Board, Cell, Checker, Repair, Report, Requirement, RuleKind, Status};

fn solutions(board: &Board) -> Vec<Vec<u8>> {
    obeying(board, fillings(board, usize::MAX).unwrap())
}

fn without(board: &Board, givens: &[Cell], places: &[usize]) -> Board {
    let rules = board.rules().iter().enumerate().filter(|(place, _)| !places.contains(place));
    let board = givens.iter().fold(board.clone(), |board, &cell| with(&board, cell, None));
    Board::new(board.grid(), rules.map(|(_, rule)| rule.clone())).unwrap().with_values(board.all_values())
}

fn givens(board: &Board) -> Vec<Cell> {
    board.givens().map(|(cell, _)| cell).collect()
}

fn rules(board: &Board) -> Vec<usize> {
    let is_clue = |kind| {
        !matches!(kind, RuleKind::Regions | RuleKind::NoBoxes | RuleKind::Grids | RuleKind::ExtraCells)
    };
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
    let writes = cells
        .flat_map(|cell| (0..=25).filter_map(|it| board.grid().digit(it)).map(move |digit| (cell, digit)));
    let expected: Vec<_> =
        writes.filter(|&(cell, digit)| solutions(&with(board, cell, Some(digit))).len() == 1).collect();
    let found: Vec<_> = report.repairs().unwrap().iter().map(|it| (it.cell(), it.digit())).collect();
    assert_eq!(found, expected, "{board:?}");
}

fn assert_unsolvable(board: &Board, report: &Report) {
    let suspects = (report.suspects().unwrap().to_vec(), report.suspect_rules().unwrap_or_default().to_vec());
    assert_eq!(suspects, clues_where(board, |count| count > 0), "{board:?}");
    let (mut other_givens, mut other_rules) = (givens(board), rules(board));
    other_givens.retain(|cell| !report.core().unwrap().contains(cell));
    other_rules.retain(|place| !report.core_rules().unwrap_or_default().contains(place));
    let core = without(board, &other_givens, &other_rules);
    assert!(solutions(&core).is_empty(), "{board:?}");
    assert_eq!(clues_where(&core, |count| count > 0), (givens(&core), rules(&core)), "{board:?}");
    assert_repairs(board, report, givens(board).into_iter());
}

fn assert_ambiguous(board: &Board, report: &Report, all: &[Vec<u8>]) {
    let cells = Plan::of(board).cells;
    let digits = |index: usize| {
        let values = BTreeSet::from_iter(all.iter().map(|solution| solution[index]));
        Vec::from_iter(
            values
                .into_iter()
                .map(|value| board.grid().digit(value + board.grid().lowest().get() - 1).unwrap()),
        )
    };
    assert_eq!(report.candidates().unwrap(), Vec::from_iter((0..cells.len()).map(digits)), "{board:?}");
    let varying = (0..cells.len()).filter(|&index| digits(index).len() > 1).map(|index| cells[index]);
    assert_eq!(report.undetermined().unwrap(), Vec::from_iter(varying));
    assert_repairs(board, report, cells.into_iter().filter(|&cell| board.get(cell).is_none()));
    let additions = report.additions().unwrap();
    let add = |board: Board, given: &Repair| with(&board, given.cell(), Some(given.digit()));
    let fuller = additions.iter().fold(board.clone(), add);
    assert_eq!(solutions(&fuller).len(), 1, "{board:?}");
    assert!(
        additions.iter().all(|given| solutions(&with(&fuller, given.cell(), None)).len() > 1),
        "{board:?}"
    );
}

/// Returns the report, whose status and evidence have been compared with the fillings that obey the rules.
pub(super) fn assert_evidence(board: &Board, fillings: Vec<Vec<u8>>, rng: &mut Rng) -> Report {
    let checker = Checker::new(Requirement::Minimal);
    let answer = board.with_values(&fillings[rng.usize(..fillings.len())][..]).without_rules();
    let (all, report) = (obeying(board, fillings), checker.explain(board));
    match (report.status(), all.len()) {
        (Status::Conflict, 0) => assert!(!report.violations().is_empty(), "{board:?}"),
        (Status::Unsolvable, 0) => assert_unsolvable(board, &report),
        (Status::Ambiguous, 2..) => assert_ambiguous(board, &report, &all),
        (status @ (Status::Minimal | Status::Redundant), 1) => {
            let redundant =
                (report.redundant().to_vec(), report.redundant_rules().unwrap_or_default().to_vec());
            assert_eq!(redundant, clues_where(board, |count| count == 1), "{board:?}");
            assert_eq!(status == Status::Minimal, redundant.0.is_empty());
            assert_eq!(report.solution().unwrap().all_values(), all[0]);
            let plainer = without(board, &[], report.removal_rules().unwrap_or_default());
            let rest = clues_where(&plainer, |count| count == 1).1;
            assert_eq!((solutions(&plainer), rest), (all.clone(), vec![]), "{board:?}");
            let thinner = without(board, report.removals().unwrap_or_default(), &[]);
            assert_eq!(
                (solutions(&thinner), clues_where(&thinner, |count| count == 1).0),
                (all.clone(), vec![])
            );
        }
        other => panic!("{other:?}: {board:?}"),
    }
    let stands = |index: usize| all.iter().any(|solution| solution[index] == answer.values()[index]);
    let wrong = Vec::from_iter((0..).zip(Plan::of(board).drawn()).filter(|it| !stands(it.0)).map(|it| it.1));
    let score = checker.explain_answer(board, &answer);
    assert_eq!(score.wrong(), (!all.is_empty()).then_some(&wrong[..]), "{board:?}");
    assert_eq!(score.passed(), all.iter().any(|solution| solution.starts_with(answer.values())), "{board:?}");
    report
}

#[test]
fn statuses_and_evidence_equal_their_definitions() {
    let (rng, mut seen, mut kept_redundant) = (&mut Rng::with_seed(4), HashMap::new(), 0);
    // Flatmates need nine digits.
    for &kind in clue_kinds().iter().filter(|&&kind| kind != RuleKind::DutchFlatmates).cycle().take(800) {
        let limit = [1, 2, 4, 12, 600][rng.usize(..5)];
        let (board, fillings) = puzzle(side(4), &kinds(kind, 4, rng), limit, rng);
        let report = assert_evidence(&board, fillings, rng);
        *seen.entry(report.status()).or_insert(0) += 1;
        kept_redundant +=
            report.redundant_rules().map_or(0, |all| all.len() - report.removal_rules().unwrap().len());
    }
    assert!(seen.len() == 5 && seen.values().all(|&count| count >= 5), "{seen:?}");
    assert!(kept_redundant > 0);
}
