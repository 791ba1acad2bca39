use std::collections::HashSet;
use std::ops::ControlFlow;

use fastrand::Rng;

use super::{Cover, Solver};
use crate::search::{reference, with};
use crate::testing::{shuffled, solved, thinned};
use crate::workers::{Alone, Crew};
use crate::{AnswerStatus, Board, Checker, Requirement, Shape, Status, score};

/// Every solution, and the number of restarts on the way.
fn enumerate(board: &Board) -> (HashSet<Board>, u64) {
    let (mut solver, mut solutions) = (Solver::new(Cover::of(board)), HashSet::new());
    let crew = Crew { workers: &Alone, budget: u64::MAX };
    let outcome = solver.search(&mut { u64::MAX }, crew, &mut |values| {
        assert!(solutions.insert(Board::from_values(board.shape(), values)), "a solution came twice");
        ControlFlow::Continue(())
    });
    assert_eq!(outcome, Ok(()));
    (solutions, solver.restarts)
}

#[test]
fn small_boards_have_the_solutions_of_the_reference() {
    let rng = &mut Rng::with_seed(1);
    for (shape, keep) in [("2x2", 0.1), ("2x3", 0.35), ("3x2", 0.35), ("4x2", 0.45), ("3x3", 0.45)] {
        for _ in 0..30 {
            let board = thinned(&solved(shape.parse().unwrap(), rng), keep, rng);
            assert_eq!(enumerate(&board).0, HashSet::from_iter(reference::solutions(&board, usize::MAX)));
        }
    }
}

#[test]
fn restarts_and_forgetting_lose_no_solution() {
    let mut board: Board =
        "........2.2..5.8.1......3..7.4.9........854......37...18....9....7..9...2...4...8".parse().unwrap();
    // After this many restarts, clauses have been forgotten.
    let mut restarts = 0;
    while restarts < 12 {
        let (first, _) = board.givens().next().unwrap();
        board = with(&board, first, None);
        let solutions;
        (solutions, restarts) = enumerate(&board);
        assert!(solutions.iter().all(|solution| score(&board, solution).status() == AnswerStatus::Correct));
        assert_eq!(
            Checker::new(Requirement::Valid).count_solutions(&board, u64::MAX),
            Ok(solutions.len() as u64)
        );
    }
}

/// Eleven digits are shut out of three boxes of the first row, which leaves them ten cells.
#[test]
fn too_many_digits_for_too_few_cells_take_no_guess() {
    let mut values = vec![0; 625];
    for (stack, digit) in (0..3).flat_map(|stack| (0..11).map(move |digit| (stack, digit))) {
        values[(1 + (digit / 5 + stack) % 4) * 25 + stack * 5 + digit % 5] = digit as u8 + 1;
    }
    let board = shuffled(&Board::from_values(Shape::new(5, 5).unwrap(), values), &mut Rng::with_seed(2));
    let report = Checker::new(Requirement::Solvable).with_budget(0).check(&board);
    assert_eq!((report.status(), report.dead_end()), (Status::Unsolvable, None));
}
