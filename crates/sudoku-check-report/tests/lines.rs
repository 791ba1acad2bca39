//! The templates of `json::Lines` write what the plain code does.

use sudoku_check::{Checker, Requirement};
use sudoku_check_read::{Chunk, Options, Reader};
use sudoku_check_report::json::Lines;
use sudoku_check_report::{Judge, Verdicts};

const SOLUTION: &[u8; 81] =
    b"534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/// Boards of every status, with answers or not, among lines that are no 9x9 board.
fn file(with_answers: bool, with_ids: bool) -> Vec<u8> {
    let (mut rng, mut text) = (fastrand::Rng::with_seed(1), Vec::new());
    if with_ids {
        text.extend(if with_answers { &b"id,puzzle,solution\n"[..] } else { b"id,puzzle\n" });
    }
    for _ in 0..1100 {
        if with_ids {
            text.extend(b"p1\\a"[..rng.usize(..5)].iter().chain(b","));
        }
        let shift = rng.u8(..9);
        let solution = SOLUTION.map(|digit| b'1' + (digit - b'1' + shift) % 9);
        let kept = rng.u8(50..110);
        let mut boards = [solution.map(|digit| if rng.u8(..100) < kept { digit } else { b'.' }), solution];
        for board in &mut boards {
            if rng.u8(..4) == 0 {
                board[rng.usize(..81)] = rng.u8(b'1'..=b'9');
            }
        }
        match rng.u8(..50) {
            0 => text.extend(b"# a comment"),
            1 => text.extend(&boards[0][1..]),
            2 => text.extend(b"1..4..1..1..4..1"),
            _ => text.extend(boards[..1 + usize::from(with_answers)].join(&b',')),
        }
        text.push(b'\n');
    }
    text
}

#[test]
fn every_line_is_the_plain_one() {
    let name = r#"a,"index":7,"line":7,"board":"é"#;
    let forms = [[false, false], [true, false], [false, true], [true, true]];
    for (&requirement, [with_answers, with_ids]) in
        Requirement::ALL.iter().flat_map(|each| forms.map(|form| (each, form)))
    {
        let judge = Judge::new(Checker::new(requirement));
        let (reader, mut chunk) = (
            Reader::from_bytes(file(with_answers, with_ids), &Options::default()).unwrap(),
            Chunk::default(),
        );
        let mut count = 0;
        while reader.read(&mut chunk) {
            for (start, keeps_solutions) in
                [(0, true), (chunk.len() * 9 / 10, true), (chunk.len() * 9 / 10, false)]
            {
                let verdicts = Verdicts::of_part(&chunk, start..chunk.len(), &judge, keeps_solutions);
                let mut lines = Lines::new(name, &chunk, &verdicts, &judge);
                for index in start..chunk.len() {
                    let (record, mut plain, mut quick) =
                        (chunk.record(index).unwrap(), Vec::new(), Vec::new());
                    judge.record((&record).into()).write_json(name, &record, &mut plain);
                    lines.write(index - start, None, &mut quick);
                    assert_eq!(String::from_utf8(quick).unwrap(), String::from_utf8(plain).unwrap() + "\n");
                    count += 1;
                }
            }
        }
        assert!(count > 1100);
    }
}
