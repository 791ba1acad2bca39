pub(crate) mod definitions;
mod evidence;
mod general;
mod grids;
mod patterns;
pub(crate) mod puzzles;

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use fastrand::Rng;

use self::definitions::{Grid, Plan, fillings, obeying};
use self::puzzles::puzzle;
use crate::search::Search;
use crate::testing::{solved, thinned};
use crate::workers::{Alone, Job, Workers};
use crate::{AnswerStatus, Board, Cell, Checker, Digit, Kernel, Requirement, Rule, RuleKind, Shape, Status};

fn side(side: usize) -> Shape {
    Shape::for_any_side(side).unwrap()
}

fn cells(names: &str) -> Vec<Cell> {
    names.split(' ').map(|name| name.parse().unwrap()).collect()
}

/// All but the last two kinds, which set the cells. `grids.rs` has those.
pub(crate) fn clue_kinds() -> &'static [RuleKind] {
    RuleKind::ALL.strip_suffix(&[RuleKind::Grids, RuleKind::ExtraCells]).unwrap()
}

/// One kind, and up to `more` others: of that kind too, or of any that has cells.
fn kinds(first: RuleKind, more: usize, rng: &mut Rng) -> Vec<RuleKind> {
    let local: Vec<_> = clue_kinds().iter().copied().filter(|kind| !kind.is_global()).collect();
    let is_alike = !first.is_global() && rng.bool();
    let others =
        (0..rng.usize(..=more)).map(|_| if is_alike { first } else { local[rng.usize(..local.len())] });
    [first].into_iter().chain(others).collect()
}

/// Returns how many solutions there are.
fn assert_searches_right(board: &Board, fillings: Vec<Vec<u8>>) -> usize {
    let mut found = Vec::new();
    Search::new(Kernel::best(), u64::MAX, &Alone)
        .visit(board, u64::MAX, |values| found.push(values.to_vec()))
        .unwrap();
    found.sort();
    assert!(found == obeying(board, fillings), "{} solutions of {board:?}", found.len());
    found.len()
}

#[test]
fn the_search_finds_just_the_fillings_that_obey_each_kind_of_rule() {
    let rng = &mut Rng::with_seed(1);
    for &kind in clue_kinds() {
        let (mut solvable, mut narrowed) = (0, 0);
        for (length, rounds) in [(4, 24), (5, 8), (6, 12), (7, 2), (8, 2), (9, 8), (12, 1), (16, 1), (18, 1)]
        {
            for _ in 0..rounds {
                let (board, all) = puzzle(side(length), &kinds(kind, 3, rng), 600 / (length / 4).pow(2), rng);
                let (before, after) = (all.len(), assert_searches_right(&board, all));
                solvable += usize::from(after > 0);
                narrowed += usize::from(after < before);
            }
        }
        assert!(solvable >= 5 && narrowed >= 5, "{kind}: {solvable}, {narrowed}");
    }
}

#[test]
fn what_follows_from_many_sums_loses_no_solution() {
    use RuleKind::*;
    let (rng, mut solvable) = (&mut Rng::with_seed(2), 0);
    for round in 0..400 {
        let pool = [Killer, Killer, Killer, Killer, Arrow, LittleKiller, RegionSumLine, ZipperLine, Xv, Sum];
        let mut kinds: Vec<_> = (0..rng.usize(3..12)).map(|_| pool[rng.usize(..pool.len())]).collect();
        // Further houses give further sums.
        kinds.extend([Diagonal, NegativeDiagonal, DisjointGroups].get(rng.usize(..8)));
        let (board, all) = puzzle(side([4, 4, 5, 6, 6, 9][round % 6]), &kinds, 600, rng);
        solvable += usize::from(assert_searches_right(&board, all) > 0);
    }
    assert!(solvable > 100, "{solvable}");
}

#[test]
fn nested_rules_of_every_kind_lose_no_solution() {
    let (rng, mut narrowed) = (&mut Rng::with_seed(7), 0);
    for round in 0..1000 {
        let (board, all) = puzzle(side([4, 4, 4, 5, 6, 6, 9][round % 7]), &[RuleKind::AnyOf; 2], 300, rng);
        narrowed += usize::from((1..all.len()).contains(&assert_searches_right(&board, all)));
    }
    assert!(narrowed > 400, "{narrowed}");
}

fn assert_judges_right(board: &Board, all: &[Vec<u8>], rng: &mut Rng) {
    let plan = &Plan::of(board);
    for values in all {
        let obeys = |place: &usize| Grid { plan, values }.obeys(&board.rules()[*place]);
        let broken: Vec<usize> = (0..board.rules().len()).filter(|place| !obeys(place)).collect();
        let places = |board: &Board| board.violations().iter().map(|it| it.rule()).collect::<Vec<_>>();
        let full = board.with_values(&values[..]);
        let mut reported = places(&full);
        reported.dedup();
        assert_eq!((&reported, full.is_valid()), (&broken, broken.is_empty()), "{full:?}");
        let keep = rng.f64();
        let partial =
            board.with_values(Vec::from_iter(values.iter().map(|&it| if rng.f64() < keep { it } else { 0 })));
        assert!(!places(&partial).iter().any(obeys), "{partial:?}");

        let score = crate::score(board, &full);
        let status = if broken.is_empty() { AnswerStatus::Correct } else { AnswerStatus::Conflict };
        assert_eq!((score.status(), score.violations()), (status, &full.violations()[..]));
    }
}

#[test]
fn a_rule_is_broken_on_a_full_grid_by_its_definition_and_never_while_it_can_be_met() {
    let rng = &mut Rng::with_seed(3);
    for &kind in clue_kinds() {
        for length in [4, 4, 4, 5, 6, 6, 9, 9, 12] {
            let (board, all) = puzzle(side(length), &kinds(kind, 2, rng), 30, rng);
            assert_judges_right(&board, &all, rng);
        }
    }
}

#[test]
fn the_published_numbers_of_grids_are_counted() {
    let count = |length, first_row: &str, rules: &[RuleKind]| {
        let mut values: Vec<u8> = first_row.bytes().map(|digit| digit - b'0').collect();
        values.resize(length * length, 0);
        let board = Board::from_digits(side(length), &values).unwrap();
        let board = rules.iter().fold(board, |board, &kind| board.with_rules([Rule::new(kind)]).unwrap());
        Checker::new(Requirement::Valid).count_solutions(&board, u64::MAX).unwrap()
    };
    assert_eq!(count(4, "", &[RuleKind::NoBoxes]), 576);
    assert_eq!(count(4, "", &[RuleKind::Diagonal]), 48);
    assert_eq!(count(5, "12345", &[RuleKind::NoBoxes]), 161_280 / 120);
    assert_eq!(count(5, "12345", &[]), 161_280 / 120);
    // The "miracle" rules.
    assert_eq!(count(9, "", &[RuleKind::AntiKing, RuleKind::AntiKnight, RuleKind::NonConsecutive]), 72);
}

/// These take thousands of contradictions, so the search starts again several times.
#[test]
fn no_solution_is_lost_or_repeated_when_the_search_starts_again() {
    let rng = &mut Rng::with_seed(5);
    let latin = |rules: Vec<Rule>| Board::empty(side(5)).with_rules(rules).unwrap();
    let all = fillings(&latin(vec![]), usize::MAX).unwrap();
    for _ in 0..3 {
        let mut cells: Vec<Cell> = side(5).cells().collect();
        rng.shuffle(&mut cells);
        // The first treats all digits alike, and the second does not.
        let regions = cells
            .chunks(5)
            .take(3)
            .map(|cells| Rule::new(RuleKind::ExtraRegion).with_cells(cells[..4].to_vec()));
        let sums = cells
            .chunks(6)
            .take(3)
            .map(|cells| Rule::new(RuleKind::Sum).with_cells(cells.to_vec()).with_value(18));
        for board in [latin(regions.collect()), latin(sums.collect())] {
            assert_searches_right(&board, all.clone());
            let mut candidates = vec![BTreeSet::new(); 25];
            for solution in obeying(&board, all.clone()) {
                candidates
                    .iter_mut()
                    .zip(solution)
                    .for_each(|(digits, value)| digits.extend(Digit::new(value)));
            }
            let expected: Vec<_> = candidates.into_iter().map(Vec::from_iter).collect();
            assert_eq!(Checker::new(Requirement::Valid).candidates(&board), Ok(expected));
        }
    }
}

#[test]
fn a_shared_search_gives_the_same_whoever_runs_its_parts() {
    static MOST_JOBS: AtomicUsize = AtomicUsize::new(0);
    #[derive(Debug)]
    struct Backwards;
    impl Workers for Backwards {
        fn run(&self, jobs: &mut [Job<'_>]) {
            MOST_JOBS.fetch_max(jobs.len(), Ordering::Relaxed);
            std::thread::scope(|scope| jobs.iter_mut().rev().for_each(|job| _ = scope.spawn(job)));
        }
    }
    let sum = Rule::new(RuleKind::Sum).with_cells(cells("r1c1 r2c2 r3c4")).with_value(7);
    let board = Board::empty(side(5)).with_rules([sum]).unwrap();
    let search = |workers, budget| {
        let (mut search, mut found) = (Search::new(Kernel::best(), budget, workers), Vec::new());
        (search.visit(&board, 2000, |values| found.push(values.to_vec())), found, search.budget)
    };
    let (count, all, _) = search(&Alone, u64::MAX);
    assert_eq!(count, Ok(2000));
    for budget in [100, 1000, 1001, 3000, 1 << 40] {
        let alone = search(&Alone, budget);
        assert!(all.starts_with(&alone.1) && alone == search(&Backwards, budget), "{budget}");
    }
    assert!(MOST_JOBS.load(Ordering::Relaxed) > 1);
}

#[test]
fn more_rules_than_the_search_has_slots_or_totals_for_are_all_kept() {
    let rng = &mut Rng::with_seed(6);
    let grid = solved(Shape::CLASSIC, rng);
    let sum = |rng: &mut Rng, error: i32| {
        let cells: Vec<Cell> = (0..8).map(|_| Shape::CLASSIC.cell_at(rng.usize(..81))).collect();
        let total: u8 = cells.iter().map(|&cell| grid.get(cell).unwrap().get()).sum();
        Rule::new(RuleKind::Sum).with_cells(cells).with_value(i32::from(total) + error)
    };
    let sums: Vec<Rule> = (0..400).map(|_| sum(rng, 0)).collect();
    let (checker, board) =
        (Checker::new(Requirement::Unique), thinned(&grid, 0.25, rng).with_rules(sums).unwrap());
    assert_eq!(checker.check(&board).solution().unwrap().values(), grid.values());
    for _ in 0..10 {
        assert_eq!(checker.count_solutions(&board.clone().with_rules([sum(rng, 1)]).unwrap(), 2), Ok(0));
    }
}

#[test]
fn empty_boards_of_every_side_are_ambiguous_with_a_few_rules() {
    for length in 4..=25 {
        let cage = Rule::new(RuleKind::Killer).with_cells(cells("r1c1 r1c2")).with_value(5);
        let board =
            Board::empty(side(length)).with_rules([cage, Rule::new(RuleKind::NegativeDiagonal)]).unwrap();
        let report = Checker::new(Requirement::Unique).with_budget(1_000_000).check(&board);
        assert_eq!(report.status(), Status::Ambiguous, "{length}");
        assert!(report.solutions().unwrap().iter().all(|it| it.is_valid() && it.rules() == board.rules()));
    }
}

#[test]
fn a_spent_budget_leaves_a_board_with_rules_undecided() {
    let board = Board::empty(Shape::CLASSIC).with_rules([Rule::new(RuleKind::Diagonal)]).unwrap();
    assert_eq!(Checker::new(Requirement::Unique).with_budget(3).check(&board).status(), Status::Undecided);
}

#[test]
fn a_bad_rule_is_refused_with_its_place_and_cause() {
    let error = |rule: Rule| {
        let rules = [Rule::new(RuleKind::AntiKing), rule];
        Board::empty(side(4)).with_rules(rules).unwrap_err().to_string()
    };
    let on = |kind, names| Rule::new(kind).with_cells(cells(names));
    assert_eq!(error(on(RuleKind::Killer, "r1c1 r5c1")), "rule 2 (killer): r5c1 is off the board");
    assert_eq!(error(on(RuleKind::Xv, "r1c1 r1c2")), "rule 2 (xv): it needs a value");
    assert_eq!(error(on(RuleKind::Odd, "r1c1").with_value(3)), "rule 2 (odd): it takes no value");
    assert_eq!(
        error(on(RuleKind::Quadruple, "r1c1").with_values([5])),
        "rule 2 (quadruple): a digit is 1 to 4, not 5"
    );
    assert_eq!(
        error(Rule::new(RuleKind::Regions).with_groups([cells("r1c1 r1c2 r1c3")])),
        "rule 2 (regions): region 1 has 3 cells, expected 4"
    );
    let endless = Board::empty(side(4)).with_rules(std::iter::repeat(on(RuleKind::Odd, "r1c1")));
    assert_eq!(endless.unwrap_err().to_string(), "a board may have at most 4096 rules");
}

#[test]
fn a_board_with_rules_is_equivalent_only_to_the_same_puzzle() {
    let plain: Board = "1...............".parse().unwrap();
    let with = |board: &Board, cage, is_cage_first: bool| {
        let mut rules = [Rule::new(RuleKind::Diagonal), Rule::new(RuleKind::Killer).with_cells(cells(cage))];
        rules.rotate_left(is_cage_first.into());
        board.clone().with_rules(rules).unwrap()
    };
    let (board, relisted) = (with(&plain, "r1c1 r2c3", false), with(&plain, "r2c3 r1c1", true));
    assert_eq!(crate::canonical(&board), crate::canonical(&relisted));
    assert_eq!(crate::transformation(&board, &relisted).unwrap().unwrap().apply(&board), Some(board.clone()));
    let renamed: Board = "2...............".parse().unwrap();
    for other in [plain.clone(), with(&plain, "r1c1 r2c4", false), with(&renamed, "r1c1 r2c3", false)] {
        assert_ne!(crate::canonical(&board), crate::canonical(&other));
        assert_eq!(crate::transformation(&board, &other), Ok(None));
    }
    assert_eq!(crate::transformation(&plain, &renamed).unwrap().unwrap().apply(&board), None);
}
