//! Every kernel against the plain rule.

use fastrand::Rng;

use crate::testing::{solved, thinned};
use crate::{AnswerStatus, Batch, Board, Encoding, Kernel, Shape, Status, Tokens, score};

const ENCODINGS: [Encoding; 4] = [
    Encoding::Text,
    Encoding::Integers(Tokens::Digits),
    Encoding::Integers(Tokens::ZeroBased),
    Encoding::Integers(Tokens::Hrm),
];

fn plain_status(batch: &Batch<'_>, index: usize) -> Status {
    assert_eq!(batch.board(index), batch.plain_board(index));
    let Ok(board) = batch.plain_board(index) else { return Status::Malformed };
    let conflict = board.first_conflict();
    for kernel in Kernel::available() {
        assert_eq!(kernel.has_conflict(&board), conflict.is_some(), "{kernel}: {board}");
    }
    match conflict {
        Some(_) => Status::Conflict,
        None if board.is_full() => Status::Solved,
        None => Status::Incomplete,
    }
}

/// The plain statuses, after asserting that every kernel gives the same.
fn agreed_statuses(batch: &Batch<'_>) -> Vec<Status> {
    let expected: Vec<Status> = (0..batch.len()).map(|index| plain_status(batch, index)).collect();
    for kernel in Kernel::available() {
        let found = kernel.screen(batch, Status::Incomplete, Status::Solved);
        assert_eq!(found.len(), expected.len(), "{kernel}");
        for (index, (found, expected)) in found.iter().zip(&expected).enumerate() {
            assert_eq!(found, expected, "{kernel}, board {index}: {:?}", batch.board(index));
        }
    }
    expected
}

fn packed(bytes: &[u8], shape: Shape, encoding: Encoding) -> Batch<'_> {
    Batch::strided(bytes, shape.cell_count(), shape, encoding).unwrap()
}

fn encoded(board: &Board, encoding: Encoding) -> Vec<u8> {
    match encoding {
        Encoding::Text => board.to_string().into_bytes(),
        Encoding::Integers(Tokens::Digits) => board.values().to_vec(),
        Encoding::Integers(Tokens::ZeroBased) => {
            board.values().iter().map(|value| value.wrapping_sub(1)).collect()
        }
        Encoding::Integers(Tokens::Hrm) => board.values().iter().map(|value| value + 1).collect(),
    }
}

fn count(statuses: &[Status], status: Status) -> usize {
    statuses.iter().filter(|&&found| found == status).count()
}

/// The encoded board, sometimes with a cell overwritten by another cell or by any byte.
fn damaged(board: &Board, encoding: Encoding, rng: &mut Rng) -> Vec<u8> {
    let mut bytes = encoded(board, encoding);
    let [to, from] = [(); 2].map(|()| rng.usize(..bytes.len()));
    match rng.u8(..6) {
        0 | 1 => bytes[to] = bytes[from],
        2 => bytes[to] = rng.u8(..),
        _ => {}
    }
    bytes
}

fn shapes() -> impl Iterator<Item = Shape> {
    [(3, 3), (2, 2), (2, 3), (3, 2), (4, 4), (12, 2), (5, 5)]
        .into_iter()
        .map(|(h, w)| Shape::new(h, w).unwrap())
}

#[test]
fn the_best_kernel_is_the_one_expected_of_this_cpu() {
    use std::io::Write;
    let names: Vec<String> = Kernel::available().map(|kernel| kernel.to_string()).collect();
    // Written past the test harness's capture, so that every run shows what it covered.
    writeln!(std::io::stderr(), "kernels under test: {}", names.join(", ")).unwrap();
    assert_eq!(names.last().unwrap(), "portable");
    assert_eq!(Kernel::best().to_string(), std::env::var("EXPECTED_KERNEL").unwrap_or(names[0].clone()));
}

#[test]
fn every_pair_of_cells_with_every_digit() {
    let mut bytes = Vec::new();
    for digit in b'1'..=b'9' {
        for second in 0..81 {
            for first in 0..second {
                bytes.extend((0..81).map(|cell| if cell == first || cell == second { digit } else { b'.' }));
            }
        }
    }
    let statuses = agreed_statuses(&packed(&bytes, Shape::CLASSIC, Encoding::Text));
    // Each cell has 20 peers.
    assert_eq!(count(&statuses, Status::Conflict), 9 * 81 * 20 / 2);
}

#[test]
fn many_repeats_do_not_cancel_out_in_a_sum() {
    let (mut rng, mut bytes) = (Rng::with_seed(7), Vec::new());
    for round in 0..20_000 {
        // One box of a few high digits, with or without repeats, is copied along a band, a stack or everywhere.
        let mut cells = *b"123456789";
        let (least, has_repeats) = (rng.u8(b'1'..=b'9'), round % 2 == 0);
        rng.shuffle(&mut cells);
        let cells = cells.map(|cell| if has_repeats { rng.u8(least - 1..=b'9') } else { cell });
        let cells = cells.map(|cell| if cell < least { b'.' } else { cell });
        let boxes = [0o001, 0o007, 0o111, 0o777, rng.u16(..)][round % 5];
        bytes.extend((0..81).map(|at| {
            if boxes >> (at / 27 * 3 + at % 9 / 3) & 1 == 1 { cells[at / 9 % 3 * 3 + at % 3] } else { b'.' }
        }));
    }
    let statuses = agreed_statuses(&packed(&bytes, Shape::CLASSIC, Encoding::Text));
    assert!(count(&statuses, Status::Conflict) > 15_000 && count(&statuses, Status::Incomplete) > 2_000);
}

#[test]
fn every_byte_in_every_cell() {
    let board = solved(Shape::CLASSIC, &mut Rng::with_seed(1));
    for (encoding, legal_bytes) in ENCODINGS.into_iter().zip([11, 10, 9, 10]) {
        let mut bytes = encoded(&board, encoding).repeat(81 * 256);
        for (index, board) in bytes.chunks_mut(81).enumerate() {
            board[index / 256] = index as u8;
        }
        let statuses = agreed_statuses(&packed(&bytes, Shape::CLASSIC, encoding));
        assert_eq!(count(&statuses, Status::Malformed), 81 * (256 - legal_bytes));
        assert_eq!(count(&statuses, Status::Solved), 81);
    }
}

#[test]
fn one_bad_board_at_every_lane_and_in_the_tail() {
    let good = encoded(&solved(Shape::CLASSIC, &mut Rng::with_seed(2)), Encoding::Text);
    let faults = [(good[79], Status::Conflict), (b'.', Status::Incomplete), (b'x', Status::Malformed)];
    for len in [1, 15, 16, 17, 31, 32, 33, 63, 64, 65, 130] {
        for (bad, (byte, status)) in (0..len).flat_map(|bad| faults.map(|fault| (bad, fault))) {
            let mut bytes = good.repeat(len);
            bytes[bad * 81 + 80] = byte;
            let mut expected = vec![Status::Solved; len];
            expected[bad] = status;
            for kernel in Kernel::available() {
                let batch = packed(&bytes, Shape::CLASSIC, Encoding::Text);
                assert_eq!(kernel.screen(&batch, Status::Incomplete, Status::Solved), expected, "{kernel}");
            }
        }
    }
}

#[test]
fn lines_at_every_stride_with_one_out_of_step() {
    let mut rng = Rng::with_seed(6);
    for stride in 81..=84 {
        let board = solved(Shape::CLASSIC, &mut rng);
        let line = |_| [damaged(&board, Encoding::Text, &mut rng), vec![b'\n'; stride - 81]].concat();
        let bytes: Vec<u8> = (0..130).flat_map(line).collect();
        let even: Vec<usize> = (0..130).map(|index| index * stride).collect();
        for end in [bytes.len(), 63 * stride + 81, 63 * stride + 80] {
            agreed_statuses(&Batch::at_offsets(&bytes[..end], &even, Shape::CLASSIC, Encoding::Text));
        }
        for lane in 0..66 {
            let mut offsets = even.clone();
            offsets[lane] = [usize::MAX, even[lane] + 1, even[129]][lane % 3];
            agreed_statuses(&Batch::at_offsets(&bytes, &offsets, Shape::CLASSIC, Encoding::Text));
        }
    }
}

#[test]
fn random_boards_at_any_offset() {
    let rng = &mut Rng::with_seed(3);
    for (shape, encoding) in shapes().flat_map(|shape| ENCODINGS.map(|encoding| (shape, encoding))) {
        let (mut bytes, mut offsets) = (Vec::new(), vec![usize::MAX]);
        for _ in 0..100_000 / shape.cell_count() {
            bytes.resize(bytes.len() + rng.usize(..4), b'\n');
            offsets.push(bytes.len());
            let board = thinned(&solved(shape, rng), rng.f64() * 1.5, rng);
            bytes.extend(damaged(&board, encoding, rng));
        }
        offsets.push(bytes.len() - shape.cell_count() + 1);
        rng.shuffle(&mut offsets);
        let statuses = agreed_statuses(&Batch::at_offsets(&bytes, &offsets, shape, encoding));
        assert!(
            [Status::Solved, Status::Conflict, Status::Malformed]
                .iter()
                .all(|status| statuses.contains(status))
        );
    }
}

#[test]
fn a_last_board_that_is_cut_short_is_malformed() {
    let bytes = [[b'.'; 82]; 70].concat();
    for (cut, last) in [(0, Status::Incomplete), (1, Status::Incomplete), (2, Status::Malformed)] {
        let batch = Batch::strided(&bytes[..bytes.len() - cut], 82, Shape::CLASSIC, Encoding::Text).unwrap();
        assert_eq!(agreed_statuses(&batch)[68..], [Status::Incomplete, last]);
    }
}

fn agreed_scores(puzzles: &Batch<'_>, answers: &Batch<'_>) -> Vec<AnswerStatus> {
    let plain = |index| match (puzzles.plain_board(index), answers.plain_board(index)) {
        (Ok(puzzle), Ok(answer)) => score(&puzzle, &answer).status(),
        _ => AnswerStatus::Malformed,
    };
    let expected: Vec<AnswerStatus> = (0..puzzles.len()).map(plain).collect();
    for kernel in Kernel::available() {
        assert_eq!(kernel.score_many(puzzles, answers), expected, "{kernel}");
    }
    expected
}

#[test]
fn every_byte_as_the_given_of_every_cell() {
    let answers = encoded(&solved(Shape::CLASSIC, &mut Rng::with_seed(4)), Encoding::Text).repeat(81 * 256);
    let mut puzzles = vec![b'.'; answers.len()];
    for (index, puzzle) in puzzles.chunks_mut(81).enumerate() {
        puzzle[index / 256] = index as u8;
    }
    let [puzzles, answers] = [&puzzles, &answers].map(|bytes| packed(bytes, Shape::CLASSIC, Encoding::Text));
    let statuses = agreed_scores(&puzzles, &answers);
    assert_eq!(statuses.iter().filter(|&&status| status == AnswerStatus::ChangedGiven).count(), 81 * 8);
}

#[test]
fn random_answers_in_mixed_encodings() {
    let rng = &mut Rng::with_seed(5);
    for (shape, encoding) in shapes().flat_map(|shape| ENCODINGS.map(|encoding| (shape, encoding))) {
        let (mut puzzles, mut answers) = (Vec::new(), Vec::new());
        for _ in 0..300 {
            let solution = solved(shape, rng);
            puzzles.extend(damaged(&thinned(&solution, 0.3, rng), Encoding::Text, rng));
            let keep = 1.0 - 0.5 / shape.cell_count() as f64;
            answers.extend(damaged(&thinned(&solution, keep, rng), encoding, rng));
        }
        let too_few = &answers[..answers.len() - shape.cell_count()];
        let statuses =
            agreed_scores(&packed(&puzzles, shape, Encoding::Text), &packed(too_few, shape, encoding));
        assert!(
            encoding != Encoding::Text
                || AnswerStatus::ALL[..=AnswerStatus::Incomplete as usize]
                    .iter()
                    .all(|status| statuses.contains(status))
        );
    }
}

#[test]
fn answers_are_judged_in_the_boxes_of_their_puzzles() {
    let (wide, tall) = (Shape::new(2, 3).unwrap(), Shape::new(3, 2).unwrap());
    let answer = packed(b"123456456123231564564231312645645312", tall, Encoding::Text);
    let score = |shape| agreed_scores(&packed(&[b'.'; 36], shape, Encoding::Text), &answer)[0];
    assert_eq!(score(wide), AnswerStatus::Correct);
    assert_eq!(score(tall), AnswerStatus::Conflict);
    assert_eq!(score(Shape::new(2, 2).unwrap()), AnswerStatus::Malformed);
}
