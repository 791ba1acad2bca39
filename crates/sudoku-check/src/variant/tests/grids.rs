//! Other grids than the usual square, against the plain search.

use std::collections::{BTreeSet, HashSet};
use std::ops::RangeInclusive;

use fastrand::Rng;

use super::definitions::{Plan, fillings};
use super::evidence::assert_evidence;
use super::puzzles::{opened, with_kinds};
use super::{assert_judges_right, assert_searches_right, cells, clue_kinds, kinds};
use crate::search::with;
use crate::{Board, Cause, Cell, Checker, DeadEnd, Digit, Grid, Requirement, Rule, RuleKind, Status};

fn empty(rows: usize, columns: usize, digits: RangeInclusive<usize>, corners: &str, extras: &str) -> Board {
    let rules = [(RuleKind::Grids, corners), (RuleKind::ExtraCells, extras)];
    let rules = rules
        .into_iter()
        .filter(|it| !it.1.is_empty())
        .map(|(kind, names)| Rule::new(kind).with_cells(cells(names)));
    Board::new(Grid::new(rows, columns, digits).unwrap(), rules).unwrap()
}

/// Small enough for every filling of a thinner board to be listed.
fn small_grids() -> Vec<Board> {
    vec![
        empty(4, 4, 0..=3, "", ""),
        empty(4, 4, 2..=5, "", ""),
        empty(2, 4, 1..=4, "", ""),
        empty(4, 2, 0..=4, "", ""),
        empty(2, 4, 0..=3, "", "VA1 VA2"),
        empty(4, 4, 1..=4, "", "VB"),
        empty(4, 6, 1..=4, "r1c1 r1c3", ""),
        empty(5, 5, 0..=3, "r1c1 r2c2", ""),
        empty(6, 6, 1..=4, "r1c1 r3c3", ""),
    ]
}

fn all_grids() -> Vec<Board> {
    let larger = [
        empty(4, 6, 1..=6, "", ""),
        empty(6, 4, 0..=5, "", ""),
        empty(5, 5, 1..=9, "", ""),
        empty(6, 6, 0..=8, "", "VA VB1 VB2"),
        empty(9, 9, 0..=8, "", ""),
        empty(4, 4, 0..=11, "", ""),
        empty(15, 15, 1..=9, "r1c1 r7c7", ""),
        empty(21, 21, 1..=9, "r1c1 r1c13 r7c7 r13c1 r13c13", "VX"),
    ];
    small_grids().into_iter().chain(larger).collect()
}

/// Some solution, which the plain search confirms.
fn solved(empty: &Board, rng: &mut Rng) -> Board {
    let (checker, cells) =
        (Checker::new(Requirement::Solvable).with_budget(10_000), Vec::from_iter(empty.cells()));
    let mut board = empty.clone();
    for _ in 0..8 {
        let digit = empty.grid().digit_at(rng.usize(..empty.grid().digit_count()));
        let fuller = with(&board, cells[rng.usize(..cells.len())], Some(digit));
        board = if checker.check(&fuller).passed() { fuller } else { board };
    }
    let solution = checker.check(&board).solution().unwrap().clone();
    assert_eq!(fillings(&solution, 1), Some(vec![solution.all_values().to_vec()]));
    solution
}

#[test]
fn every_rule_is_searched_and_judged_by_its_definition_on_every_grid() {
    let (rng, mut narrowing) = (&mut Rng::with_seed(21), BTreeSet::new());
    for empty in all_grids() {
        let (rounds, mut solvable) = (if empty.values().len() > 40 { 1 } else { 4 }, 0);
        for &kind in clue_kinds()[1..].iter().cycle().take(rounds * clue_kinds().len()) {
            let full = with_kinds(solved(&empty, rng), &kinds(kind, 2, rng), rng);
            let (board, all) = opened(full, 50 * rounds, rng);
            assert_judges_right(&board, &all[..all.len().min(8)], rng);
            let (before, after) = (all.len(), assert_searches_right(&board, all));
            solvable += usize::from(after > 0);
            narrowing.extend(board.rules().iter().map(Rule::kind).filter(|_| (1..before).contains(&after)));
        }
        assert!(solvable > 20 * rounds, "{solvable} of {empty:?}");
    }
    assert!(narrowing.len() > 60, "{narrowing:?}");
}

/// The digits that no cell of the grid may hold make no house, and those that are left make smaller ones.
#[test]
fn sums_lose_no_solution_where_the_grid_has_fewer_digits_than_its_extra_cells() {
    let (rng, mut solvable) = (&mut Rng::with_seed(22), 0);
    for round in 0..200 {
        let empty = empty(4, 4, 0..=5, "", "VA");
        let digits = [[1, 2, 3, 4], [0, 2, 3, 5]][round % 2];
        let narrow = Rule::new(RuleKind::Candidates).with_cells(empty.grid().places()).with_values(digits);
        let full = solved(&empty.with_rules([narrow]).unwrap(), rng);
        let pool = [RuleKind::Killer, RuleKind::Killer, RuleKind::Arrow, RuleKind::Sum, RuleKind::Quadruple];
        let (board, all) = opened(with_kinds(full, &pool, rng), 3000, rng);
        solvable += usize::from(assert_searches_right(&board, all) > 0);
    }
    assert!(solvable > 50, "{solvable}");
}

#[test]
fn a_renban_in_a_house_loses_no_solution_whichever_digits_the_house_has() {
    let row = cells("r1c1 r1c2 r1c3 r1c4 r1c5 r1c6");
    for allowed in [[1, 2, 3, 4, 5, 6], [2, 3, 4, 5, 6, 7], [1, 2, 3, 5, 6, 7], [1, 2, 4, 5, 6, 7]] {
        let empty = empty(1, 6, 1..=7, "", "VA");
        let limited = Rule::new(RuleKind::Candidates).with_cells(row.clone()).with_values(allowed);
        let empty = empty.with_rules([limited]).unwrap();
        let all = fillings(&empty, 40_000).unwrap();
        for length in 2..=6 {
            let renban = Rule::new(RuleKind::Renban).with_cells(row[..length].to_vec());
            let count = assert_searches_right(&empty.clone().with_rules([renban]).unwrap(), all.clone());
            // A run in any order, the rest in any order, and any digit in the extra cell.
            let runs = allowed.windows(length).filter(|run| run[length - 1] - run[0] < length as i32).count();
            assert_eq!(
                count,
                runs * (1..=length).chain(1..=6 - length).product::<usize>() * 7,
                "{allowed:?}"
            );
        }
    }
}

#[test]
fn statuses_and_evidence_equal_their_definitions_on_every_small_grid() {
    let rng = &mut Rng::with_seed(23);
    for empty in small_grids() {
        let mut seen = HashSet::new();
        for round in 0..40 {
            let first = clue_kinds()[rng.usize(2..clue_kinds().len())];
            let kinds = if round % 5 == 0 { Vec::new() } else { kinds(first, 3, rng) };
            let limit = [1, 2, 4, 12, 100][rng.usize(..5)];
            let (board, all) = opened(with_kinds(solved(&empty, rng), &kinds, rng), limit, rng);
            seen.insert(assert_evidence(&board, all, rng).status());
        }
        assert!(seen.len() >= 3, "{seen:?} on {empty:?}");
    }
}

#[test]
fn conflicts_and_chains_of_forced_digits_hold_in_the_units_of_every_grid() {
    let (rng, checker, mut seen) = (&mut Rng::with_seed(24), Checker::new(Requirement::Solvable), [0; 2]);
    for empty in all_grids().iter().cycle().take(600) {
        let (plan, grid) = (Plan::of(empty), empty.grid());
        let (mut board, _) = opened(solved(empty, rng), 4, rng);
        let blanks = Vec::from_iter(plan.drawn().filter(|&cell| board.get(cell).is_none()));
        let Some(&cell) = rng.choice(&blanks) else { continue };
        let digits = || (0..grid.digit_count()).map(|place| grid.digit_at(place));
        let holding = |board: &Board, unit: &[Cell], digit| {
            Vec::from_iter(unit.iter().copied().filter(|&it| board.get(it) == Some(digit)))
        };
        let is_open = |board: &Board, cell: Cell, digit: Digit| {
            board.get(cell).is_none()
                && plan.units().all(|unit| !unit.contains(&cell) || holding(board, unit, digit).is_empty())
        };
        let open =
            Vec::from_iter(digits().filter(|&digit| is_open(&board, cell, digit) || rng.u8(..12) == 0));
        board.set(cell, rng.choice(open)).unwrap();
        let repeats = plan.units().flat_map(|unit| digits().map(|digit| holding(&board, unit, digit)));
        let repeats = BTreeSet::from_iter(repeats.filter(|cells| cells.len() > 1));
        assert_eq!(BTreeSet::from_iter(board.conflicts().iter().map(|it| it.cells().to_vec())), repeats);
        seen[0] += repeats.len();

        let report = checker.explain(&board);
        let Some(reason) = report.reason() else { continue };
        let left =
            |board: &Board, cell| Vec::from_iter(digits().filter(|&digit| is_open(board, cell, digit)));
        let places = |board: &Board, unit, digit| {
            let cells = board.cells_of(unit);
            assert!(cells.len() == grid.digit_count() && plan.units().any(|own| *own == cells));
            assert_eq!(holding(board, &cells, digit), []);
            Vec::from_iter(cells.into_iter().filter(|&cell| is_open(board, cell, digit)))
        };
        for step in reason.steps() {
            match step.cause() {
                Cause::OnlyPlace(unit) => assert_eq!(places(&board, unit, step.digit()), [step.cell()]),
                _ => assert_eq!(left(&board, step.cell()), [step.digit()]),
            }
            board.set(step.cell(), Some(step.digit())).unwrap();
        }
        match reason.dead_end() {
            DeadEnd::NoDigit { cell } => assert_eq!(left(&board, cell), []),
            DeadEnd::NoPlace { unit, digit } => assert_eq!(places(&board, unit, digit), []),
            other => panic!("{other:?} on {board:?}"),
        }
        seen[1] += 1;
    }
    assert!(seen.iter().all(|&count| count > 30), "{seen:?}");
}

#[test]
fn a_full_grid_passes_only_if_its_extra_cells_can_be_filled() {
    // VA equals r1c1 and r2c3, which nothing shows while it is blank.
    let copies = Rule::new(RuleKind::Clone).with_groups(["VA", "r1c1", "r2c3"].map(cells));
    let puzzle = empty(4, 4, 1..=4, "", "VA").with_rules([copies]).unwrap();
    for (grid, status) in [("1234341221434321", Status::Solved), ("1234432121433412", Status::Conflict)] {
        let board = grid.parse::<Board>().unwrap().with_rules_of(&puzzle).unwrap();
        assert_eq!(Checker::new(Requirement::Solved).check(&board).status(), status);
        assert_eq!(Checker::new(Requirement::Valid).check(&board).passed(), status.passed());
    }
}

#[test]
fn a_sheet_has_a_limit_on_cells_and_no_board_off_its_edge() {
    let sheet = |span, corners: Vec<Cell>| {
        Board::new(Grid::new(span, span, 1..=9).unwrap(), [Rule::new(RuleKind::Grids).with_cells(corners)])
    };
    let chain = |count: usize| sheet(99, (0..count).map(|at| Cell::new(6 * at, 6 * at)).collect());
    assert_eq!(Checker::new(Requirement::Unique).check(&chain(14).unwrap()).status(), Status::Ambiguous);
    assert_eq!(
        chain(15).unwrap_err().to_string(),
        "a board may have at most 1024 cells, and this one has 1089"
    );
    assert_eq!(
        sheet(15, cells("r1c1 r8c7")).unwrap_err().cause(),
        "the 9x9 board at r8c7 runs off the 15x15 sheet"
    );
}

#[test]
fn extra_cells_keep_their_names_and_sort_by_them() {
    let names = "r99c99 VA VA1 VA2 VA10 VAB3 VB VZZZZZZ999";
    assert_eq!(Vec::from_iter(cells(names).iter().map(Cell::to_string)).join(" "), names);
    assert!(cells(names).is_sorted());
    for name in ["V", "V1", "VA0", "Va1", "VABCDEFG", "VA1B", "r1100000000c1"] {
        assert!(name.parse::<Cell>().is_err(), "{name}");
    }
}
