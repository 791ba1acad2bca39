use super::*;
use crate::Evidence;
use crate::search::{Candidates, Question, Search};

#[test]
fn candidates_and_what_is_taken_from_them_equal_their_definitions() {
    let (checker, mut ambiguous) = (Checker::new(Requirement::Unique), HashSet::new());
    for (board, all) in CASES.clone() {
        let shape = board.shape();
        let count = |cell, digit| all.iter().filter(|it| it.get(cell) == Some(digit)).count();
        let list = |cell| digits(shape).filter(|&digit| count(cell, digit) > 0).collect::<Vec<_>>();
        let expected: Vec<_> = shape.cells().map(list).collect();
        assert_eq!(checker.candidates(&board).unwrap(), expected, "{board:?}");
        if all.len() < 2 {
            continue;
        }
        ambiguous.insert((shape.side(), board.rules().is_empty()));
        let varying: Vec<Cell> = shape.cells().filter(|&cell| list(cell).len() > 1).collect();
        let writes = shape.cells().flat_map(|cell| digits(shape).map(move |digit| (cell, digit)));
        let repairs: Vec<_> = writes.filter(|&(cell, digit)| count(cell, digit) == 1).collect();
        let report = checker.explain(&board);
        let found: Vec<_> = report.repairs().unwrap().iter().map(|it| (it.cell(), it.digit())).collect();
        assert_eq!(report.candidates().unwrap(), expected, "{board:?}");
        assert_eq!((report.undetermined().unwrap(), found), (&varying[..], repairs), "{board:?}");

        // The smaller question is asked only after the whole one has run out, at any point.
        for budget in [0, 3, 30] {
            let (mut known, search) =
                (Candidates::of(&board, &[]), |it| Search::new(Kernel::best(), it, &crate::workers::Alone));
            known.settle(&mut search(budget), Question::All).ok();
            known.settle(&mut search(u64::MAX), Question::WhichCellsVary).unwrap();
            assert_eq!(known.varying(), varying, "{board:?}");
        }
    }
    assert!(
        [4, 6, 9, 12]
            .iter()
            .all(|&side| ambiguous.contains(&(side, true)) && ambiguous.contains(&(side, false)))
    );
}

#[test]
fn the_candidates_of_a_sparse_board_are_those_that_can_each_be_completed() {
    let (rng, checker) = (&mut Rng::with_seed(12), Checker::new(Requirement::Solvable));
    let cage =
        Rule::new(RuleKind::Killer).with_cells((0..3).map(|column| Cell::new(0, column))).with_value(7);
    let mut boards = vec![Board::empty(Shape::CLASSIC).with_rules([cage]).unwrap()];
    boards.extend(["2x3", "3x3", "2x5", "3x4"].map(|name| thinned(&full(shape(name), rng), 0.3, rng)));
    for board in &boards {
        let stands = |cell, digit| {
            board.get(cell).is_none_or(|it| it == digit)
                && checker.check(&with(board, cell, Some(digit))).passed()
        };
        let list = |cell| digits(board.shape()).filter(|&digit| stands(cell, digit)).collect::<Vec<_>>();
        let expected: Vec<_> = board.shape().cells().map(list).collect();
        assert_eq!(checker.candidates(board).unwrap(), expected, "{board:?}");
    }
    assert_eq!(checker.candidates(&boards[0]).unwrap()[0], [1, 2, 4].map(|it| Digit::new(it).unwrap()));
}

#[test]
fn undetermined_cells_are_found_within_a_budget_that_is_too_small_for_the_candidates() {
    let report = Checker::new(Requirement::Unique).with_budget(16 * 20_000).explain(&padded("123", 16));
    assert!(report.omitted().contains(&Evidence::Candidates));
    assert_eq!((report.candidates(), report.undetermined().map(<[_]>::len)), (None, Some(253)));
}
