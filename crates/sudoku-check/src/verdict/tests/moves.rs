use super::*;
use crate::OutOfBudget;

#[test]
fn moves_are_right_until_no_solution_has_them_all_or_one_leaves_the_key() {
    let (rng, checker, mut seen) =
        (&mut Rng::with_seed(15), Checker::new(Requirement::Valid), HashSet::new());
    for (puzzle, all) in CASES.clone() {
        let (shape, grader) = (puzzle.shape(), checker.grader(&puzzle));
        let mut grids = vec![solved(shape, rng)];
        grids.extend((0..all.len().min(3)).map(|_| all[rng.usize(..all.len())].clone()));
        for key in [None, None, grids.first(), grids.last()] {
            let play = |_| match (any_move(shape, rng), &grids[rng.usize(1.min(all.len())..grids.len())]) {
                (stray, _) if rng.u8(..16) == 0 => stray,
                ((cell, _), grid) => (cell, grid.get(cell).unwrap()),
            };
            let moves: Vec<_> = (0..12).map(play).collect();
            let kept = |grid: &Board| moves.iter().take_while(|it| grid.get(it.0) == Some(it.1)).count();
            let right = all.iter().map(kept).max().unwrap_or(0).min(key.map_or(12, kept));
            let found = grader.moves(&moves, key).unwrap();
            assert_eq!((found.count(), found.right()), (12, right), "{puzzle:?} {moves:?} {key:?}");
            seen.insert(right);
        }
    }
    assert_eq!(seen.len(), 13);
}

#[test]
fn a_move_that_does_not_fit_on_the_board_is_wrong() {
    let (grader, digit) =
        (Checker::new(Requirement::Valid).grader(&padded("", 4)), |it| Digit::new(it).unwrap());
    for stray in
        [(Cell::new(4, 0), digit(2)), (Cell::new(0, usize::MAX), digit(2)), (Cell::new(1, 1), digit(5))]
    {
        let moves = [(Cell::new(0, 0), digit(1)), stray, (Cell::new(3, 3), digit(1))];
        assert_eq!(grader.moves(&moves, None).map(|it| (it.count(), it.right())), Ok((3, 1)));
    }
}

#[test]
fn moves_need_no_budget_where_the_key_solves_the_puzzle() {
    let key = solved(Shape::CLASSIC, &mut Rng::with_seed(16));
    let grader = Checker::new(Requirement::Valid).with_budget(0).grader(&padded("", 9));
    let moves: Vec<_> = key.givens().take(5).collect();
    assert_eq!(grader.moves(&moves, Some(&key)).map(|it| it.right()), Ok(5));
    assert_eq!(grader.moves(&moves, None), Err(OutOfBudget));
}
