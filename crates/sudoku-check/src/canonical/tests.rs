use std::collections::{BTreeSet, HashMap, HashSet};

use fastrand::Rng;

use super::{canonical, transformation};
use crate::testing::{shuffled, solved, thinned};
use crate::{Board, Cell, Shape, Unit};

const BOXES: [(usize, usize); 6] = [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3)];

fn shape(height: usize, width: usize) -> Shape {
    Shape::new(height, width).unwrap()
}

fn drawn(shape: Shape, mut value: impl FnMut(usize, usize) -> usize) -> Board {
    let values: Vec<_> = shape.cells().map(|cell| value(cell.row(), cell.column()) as u8).collect();
    Board::from_values(shape, values)
}

fn transposed(board: &Board) -> Board {
    let shape = shape(board.shape().box_width(), board.shape().box_height());
    drawn(shape, |row, column| board.values()[column * shape.side() + row].into())
}

fn disguised(board: &Board, rng: &mut Rng) -> Board {
    let square = board.shape().box_height() == board.shape().box_width();
    if square && rng.bool() { shuffled(&transposed(board), rng) } else { shuffled(board, rng) }
}

/// The `kind`th of several kinds of board. Most have many lines of equal weight, so that the search has work to do.
fn sample(shape: Shape, kind: usize, rng: &mut Rng) -> Board {
    let (side, height, width) = (shape.side(), shape.box_height(), shape.box_width());
    let (grid, most) = (solved(shape, rng), rng.usize(1..=side));
    let digit = |row: usize, column: usize| usize::from(grid.values()[row * side + column]);
    match kind % KINDS {
        0 => thinned(&grid, rng.f64(), rng),
        1 => thinned(&grid, 0.08, rng),
        2 => drawn(shape, |_, _| rng.usize(0..=most)),
        // Full and in conflict, from a grid whose lines all weigh the same.
        3 => {
            let mut values = grid.values().to_vec();
            for _ in 0..rng.usize(..side * 2) {
                values.swap(rng.usize(..side * side), rng.usize(..side * side));
            }
            Board::from_values(shape, values)
        }
        4 => drawn(shape, |row, column| if digit(row, column) <= most { digit(row, column) } else { 0 }),
        5 => drawn(shape, |row, column| digit(row, column) % most + 1),
        6 => {
            let (down, across) = (rng.usize(1..=height), rng.usize(1..=width));
            let (step, first) = (rng.usize(..side), rng.usize(..2));
            drawn(shape, |row, column| (row / down * step + column / across) % most + first)
        }
        _ => {
            let (noise, rows) = (thinned(&grid, 0.5, rng), rng.usize(..side));
            drawn(shape, |row, column| if row < rows { row % most } else { noise.values()[column].into() })
        }
    }
}

const KINDS: usize = 8;

fn permutations(len: usize) -> Vec<Vec<usize>> {
    (0..len).fold(vec![vec![]], |shorter, item| {
        let insert = |order: &[usize], at| [&order[..at], &[item], &order[at..]].concat();
        shorter.iter().flat_map(|order| (0..=item).map(move |at| insert(order, at))).collect()
    })
}

/// Every order of the lines that keeps each group of `size` together.
fn line_orders(side: usize, size: usize) -> Vec<Vec<usize>> {
    let together = |group: &[usize]| group.iter().all(|line| line / size == group[0] / size);
    permutations(side).into_iter().filter(|order| order.chunks(size).all(together)).collect()
}

/// The weights of the rows, straight from the definition.
fn row_weights(board: &Board) -> Vec<usize> {
    let (shape, side) = (board.shape(), board.shape().side());
    let digits = |line: Unit, in_box: Unit| -> BTreeSet<_> {
        let segment = shape.cells_of(line).filter(|&cell| shape.units_of(cell)[2] == in_box);
        segment.filter_map(|cell| board.get(cell)).collect()
    };
    let segments_of = |cell| {
        let [row, column, in_box] = shape.units_of(cell);
        [(row, in_box), (column, in_box)]
    };
    let segments: HashMap<_, _> =
        shape.cells().flat_map(segments_of).map(|s| (s, digits(s.0, s.1))).collect();
    let count = |segment| segments.values().filter(|&digits| *digits == segments[&segment]).count();
    let weight = |cell| segments_of(cell).map(count).iter().product::<usize>();
    (0..side).map(|row| (0..side).map(|column| weight(Cell::new(row, column))).sum()).collect()
}

/// The definition, tried on every arrangement. Of the renamings, the one in order of appearance is the smallest.
fn brute_force(board: &Board, row_orders: &[Vec<usize>], column_orders: &[Vec<usize>]) -> Board {
    let (shape, side, width) = (board.shape(), board.shape().side(), board.shape().box_width());
    let mut reading: Vec<_> = shape.cells().collect();
    reading.sort_by_key(|cell| cell.column() / width);
    let (mut best, mut key) = (vec![usize::MAX], Vec::new());
    for board in [board.clone(), transposed(board)].iter().filter(|board| board.shape() == shape) {
        let (down, across) = (row_weights(board), row_weights(&transposed(board)));
        for (rows, columns) in row_orders.iter().flat_map(|rows| column_orders.iter().map(move |c| (rows, c)))
        {
            key.clear();
            key.extend(rows.iter().map(|&row| down[row]).chain(columns.iter().map(|&column| across[column])));
            let (mut names, mut named) = ([0; 10], 0);
            key.extend(reading.iter().map(|cell| {
                let value = usize::from(board.values()[rows[cell.row()] * side + columns[cell.column()]]);
                if value != 0 && names[value] == 0 {
                    named += 1;
                    names[value] = named;
                }
                names[value]
            }));
            if key < best {
                best.clone_from(&key);
            }
        }
    }
    drawn(shape, |row, column| best[2 * side + (column / width * side + row) * width + column % width])
}

fn compare_with_brute_force(shape: Shape, kinds: impl Iterator<Item = usize>) {
    let mut rng = Rng::with_seed(1);
    let rows = line_orders(shape.side(), shape.box_height());
    let columns = line_orders(shape.side(), shape.box_width());
    for kind in kinds {
        let board = sample(shape, kind, &mut rng);
        assert_eq!(canonical(&board).unwrap(), brute_force(&board, &rows, &columns), "{board:?}");
    }
}

#[test]
fn small_boards_match_brute_force() {
    compare_with_brute_force(shape(2, 2), 0..2000);
    compare_with_brute_force(shape(2, 3), 0..200);
    compare_with_brute_force(shape(3, 2), 0..200);
}

#[test]
fn large_boards_match_brute_force() {
    compare_with_brute_force(shape(2, 4), 0..KINDS);
    compare_with_brute_force(shape(4, 2), 0..KINDS);
    compare_with_brute_force(Shape::CLASSIC, [0, 3, 4].into_iter());
}

#[test]
fn a_disguise_has_the_same_form_and_the_form_is_a_disguise() {
    let mut rng = Rng::with_seed(2);
    for (height, width) in BOXES {
        for kind in 0..800 {
            let board = sample(shape(height, width), kind, &mut rng);
            let (form, other) = (canonical(&board).unwrap(), disguised(&board, &mut rng));
            assert_eq!(canonical(&other).unwrap(), form, "{board:?}");
            for target in [form, other] {
                let steps = transformation(&board, &target).unwrap().unwrap();
                assert_eq!(steps.apply(&board), Some(target));
                assert!(height == width || !steps.transposed());
                for (lines, size) in [(steps.rows(), height), (steps.columns(), width)] {
                    assert!(
                        lines.chunks(size).all(|group| group.iter().all(|l| l / size == group[0] / size))
                    );
                    assert_eq!(lines.iter().collect::<HashSet<_>>().len(), height * width);
                }
                assert_eq!(steps.digits().iter().collect::<HashSet<_>>().len(), height * width);
            }
        }
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
fn the_kernel_gives_the_form_that_the_search_finds() {
    let (rng, mut quick) = (&mut Rng::with_seed(3), [0; KINDS]);
    for kind in 0..16_000 {
        let board = sample(Shape::CLASSIC, kind, rng);
        for kernel in crate::Kernel::available() {
            if let Some(form) = kernel.canonical_classic(board.values().as_array().unwrap()) {
                assert_eq!(form, super::arrange(&board).unwrap().form.values(), "{kernel}, {board:?}");
                quick[kind % KINDS] += 1;
            }
        }
    }
    // Puzzles, very sparse boards, and boards in conflict with blanks and without.
    assert!(
        crate::Kernel::available().count() == 1 || quick[..4].iter().all(|&count| count > 100),
        "{quick:?}"
    );
}

#[test]
fn the_288_grids_of_side_4_make_two_classes() {
    let rows = permutations(4);
    let grid = |index: usize| {
        drawn(shape(2, 2), |row, column| rows[index / 24usize.pow(row as u32) % 24][column] + 1)
    };
    let grids: Vec<_> = (0..24usize.pow(4)).map(grid).filter(Board::is_valid).collect();
    assert_eq!(grids.len(), 288);
    assert_eq!(grids.iter().map(|grid| canonical(grid).unwrap()).collect::<HashSet<_>>().len(), 2);
}

#[test]
fn other_boards_have_no_transformation() {
    let board: Board = format!("{:.<36}", "12").parse().unwrap();
    let others = [
        format!("{:.<36}", "11").parse().unwrap(),
        transposed(&board).with_shape(shape(2, 3)).unwrap(),
        board.clone().with_shape(shape(3, 2)).unwrap(),
        format!("{:.<81}", "12").parse().unwrap(),
    ];
    let steps = transformation(&board, &board).unwrap().unwrap();
    for other in others {
        assert_eq!(transformation(&board, &other), Ok(None), "{other:?}");
        assert_eq!(steps.apply(&other).is_some(), other.shape() == board.shape());
    }
}

#[test]
fn boards_above_side_9_are_refused() {
    let (small, large) = (Board::empty(Shape::CLASSIC), Board::empty(shape(2, 5)));
    let error = canonical(&large).unwrap_err();
    assert_eq!(error.to_string(), "equivalence is decided for boards up to 9x9, and this one is 10x10");
    assert_eq!(transformation(&small, &large), Err(error.clone()));
    assert_eq!(transformation(&large, &small), Err(error));
}

#[test]
fn the_words_leave_out_what_does_not_change() {
    let words = |to: &str| {
        let from = "12.3..2.........".parse().unwrap();
        transformation(&from, &to.parse().unwrap()).unwrap().unwrap().to_string()
    };
    assert_eq!(words("12.3..2........."), "change nothing");
    assert_eq!(words("32.1..2........."), "rename 1 to 3, 3 to 1");
    assert_eq!(words("21.3..2........."), "take the columns in the order 2 1 3 4");
    assert_eq!(words("1...2....2..3..."), "transpose");
}

/// People store forms as keys. If this test fails, mend the code and leave the test alone.
#[test]
fn forms_never_change() {
    let pinned = [
        ("1..4..1..1..4..1", "...1.12..21.1..."),
        ("12..5..4...1..3..65..2...3..1.6....4", "12..4..3.1..4....2..56..6..3...5..1."),
        (
            "1..4..7..2...8..3..5...1...6..2.7..1...48...5..3...2.6...4..1..8",
            "12...4....3....524..1....5..7.6...1.5.2.3......867..2...8....3..",
        ),
        (
            "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
            ".12.74.683...8...94...5...7...1..83.546....91......4.....4.61..731.98......2.....",
        ),
        (
            "83..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
            ".12.74.683...8...94...5...7...1..83.546....41......4.....4.61..731.98......2.....",
        ),
        (
            "534678912672195348198342567859761423426853791713924856961537284287419635345286179",
            "123457968456839712789162453367524189942681537518973246235716894691248375874395621",
        ),
    ];
    for (board, form) in pinned {
        assert_eq!(canonical(&board.parse().unwrap()).unwrap().to_string(), form);
    }
}
