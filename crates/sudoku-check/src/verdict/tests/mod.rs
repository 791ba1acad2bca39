mod ambiguity;
mod budget;
mod candidates;
mod evidence;
mod moves;
mod reasons;
mod replay;
mod statuses;

use std::collections::HashSet;
use std::sync::LazyLock;

use fastrand::Rng;

use crate::search::{reference, with};
use crate::testing::{solved, thinned};
use crate::variant::tests::definitions::obeying;
use crate::variant::tests::puzzles::puzzle;
use crate::{
    Batch, Board, Cell, Checker, Digit, Encoding, Kernel, Requirement, Rule, RuleKind, Shape, Status, Tokens,
};

const SEARCHED: [Requirement; 3] = [Requirement::Solvable, Requirement::Unique, Requirement::Minimal];

fn shape(name: &str) -> Shape {
    name.parse().unwrap()
}

fn digits(shape: Shape) -> impl Iterator<Item = Digit> {
    (1..=shape.side() as u8).filter_map(Digit::new)
}

fn any_move(shape: Shape, rng: &mut Rng) -> (Cell, Digit) {
    (
        shape.cell_at(rng.usize(..shape.cell_count())),
        crate::Grid::from(shape).digit_at(rng.usize(..shape.side())),
    )
}

fn with_move(board: &Board, (cell, digit): (Cell, Digit)) -> Board {
    with(board, cell, Some(digit))
}

/// The board that starts with these symbols and is blank after them.
fn padded(start: &str, side: usize) -> Board {
    format!("{start:.<0$}", side * side).parse().unwrap()
}

fn reference_count(board: &Board) -> usize {
    reference::solutions(board, 2).len()
}

/// The givens without which the board has a number of solutions, up to 2, that passes the test.
fn givens_where(board: &Board, test: impl Fn(usize) -> bool) -> Vec<Cell> {
    let cells = board.givens().map(|(cell, _)| cell);
    cells.filter(|&cell| test(reference_count(&with(board, cell, None)))).collect()
}

fn assert_solves(solution: &Board, board: &Board) {
    assert!(solution.is_full() && solution.is_valid() && solution.shape() == board.shape(), "{solution:?}");
    assert!(board.givens().all(|(cell, digit)| solution.get(cell) == Some(digit)), "{solution:?} {board:?}");
}

/// Runs `call` on a batch of the boards.
fn batched<T>(boards: &[Board], call: impl FnOnce(&Batch<'_>) -> T) -> T {
    let (bytes, shape) =
        (boards.iter().flat_map(Board::values).copied().collect::<Vec<_>>(), boards[0].shape());
    call(&Batch::strided(&bytes, shape.cell_count(), shape, Encoding::Integers(Tokens::Digits)).unwrap())
}

fn check_many(checker: &Checker, boards: &[Board]) -> Vec<Status> {
    batched(boards, |batch| checker.check_many(batch))
}

/// A full board with none of the regularity of [`solved`].
fn full(shape: Shape, rng: &mut Rng) -> Board {
    let report = Checker::new(Requirement::Solvable).check(&thinned(&solved(shape, rng), 0.15, rng));
    report.solution().unwrap().clone()
}

/// The board with another digit in one cell, given or blank, that clashes with nothing, if any can be found.
fn mistyped(board: &Board, rng: &mut Rng) -> Board {
    let shape = board.shape();
    let mut typos =
        (0..1000).map(|_| (shape.cell_at(rng.usize(..shape.cell_count())), rng.u8(1..=shape.side() as u8)));
    let typo = typos.find_map(|(cell, value)| {
        let digit = Digit::new(value).filter(|&digit| board.get(cell) != Some(digit))?;
        board.clashes(cell, digit).is_empty().then(|| with(board, cell, Some(digit)))
    });
    typo.unwrap_or_else(|| board.clone())
}

/// A board with one solution and no given to spare.
fn minimal(shape: Shape, rng: &mut Rng) -> Board {
    let checker = Checker::new(Requirement::Unique);
    let mut cells: Vec<Cell> = shape.cells().collect();
    rng.shuffle(&mut cells);
    cells.into_iter().fold(full(shape, rng), |board, cell| {
        let thinner = with(&board, cell, None);
        if checker.check(&thinner).passed() { thinner } else { board }
    })
}

/// Boards with 0, 1 and many solutions, from full down to as sparse as the reference search can bear.
fn boards(shape: Shape, count: usize, rng: &mut Rng) -> Vec<Board> {
    let sparsest = match shape.side() {
        ..=6 => 0.0,
        7..=9 => 0.33,
        10..=12 => 0.47,
        13..=16 => 0.55,
        _ => 0.68,
    };
    let board = |index| {
        let keep = sparsest + (1.0 - sparsest) * rng.f64().powi(2);
        let board = match index % 10 {
            0 | 1 if shape.side() <= 10 => minimal(shape, rng),
            2 if shape.side() <= 10 => {
                let puzzle = minimal(shape, rng);
                with(&puzzle, puzzle.givens().next().unwrap().0, None)
            }
            _ if shape.side() > 16 => thinned(&solved(shape, rng), keep, rng),
            _ => thinned(&full(shape, rng), keep, rng),
        };
        if index % 2 == 0 { board } else { mistyped(&board, rng) }
    };
    (0..count).map(board).collect()
}

/// Boards of several sides, with and without rules, each with all the solutions that a plain search finds.
static CASES: LazyLock<Vec<(Board, Vec<Board>)>> = LazyLock::new(|| {
    const LIMIT: usize = 300;
    let (rng, mut cases) = (&mut Rng::with_seed(11), Vec::new());
    for (name, count) in [("2x2", 120), ("2x3", 120), ("3x3", 40), ("3x4", 10)] {
        let classic = boards(shape(name), count, rng).into_iter();
        cases.extend(
            classic.map(|it| (it.clone(), reference::solutions(&it, LIMIT))).filter(|it| it.1.len() < LIMIT),
        );
        for round in 0..2 * count {
            let pool =
                if round % 2 == 0 { crate::variant::tests::clue_kinds() } else { &replay::PLAIN_KINDS };
            let kinds: Vec<_> = (0..rng.usize(1..=4)).map(|_| pool[rng.usize(..pool.len())]).collect();
            let (board, fillings) = puzzle(shape(name), &kinds, LIMIT, rng);
            let all = obeying(&board, fillings).into_iter().map(|values| board.with_values(values)).collect();
            cases.push((board, all));
        }
    }
    cases
});
