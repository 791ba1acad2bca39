//! The rules check beside the scalar baseline, the speed of RAM and `wc -l`.

use std::hint::black_box;

use anyhow::{Result, ensure};
use fastrand::Rng;
use sudoku_check::{Batch, Board, Checker, Encoding, Kernel, Requirement, Shape};

use crate::data;
use crate::timing::{self, Contestant, medians, medians_of, process, seconds, sudoku_check};

const ROUNDS: usize = 9;
/// The data repeats after this many boards: far more than any cache holds.
const DISTINCT: usize = 1_000_000;

pub fn run() -> Result<()> {
    let valid = lines("\n", 0.0);
    kernels("492 MB in RAM", &valid.repeat(6), 1)?;
    kernels("A block of 262 KB in the cache", &valid[..82 * 3200], 500)?;
    one_at_a_time(&valid[..82 * 10_000])?;
    println!(
        "\n| Command, 10 M lines | Time, x `wc -l` | With `--threads 1` | M boards a second | Peak MiB |"
    );
    println!("| --- | ---: | ---: | ---: | ---: |");
    whole_command("LF", &valid, &[0])?;
    whole_command("CRLF", &lines("\r\n", 0.0), &[0])?;
    whole_command("Half in conflict", &lines("\n", 0.5), &[1])
}

fn lines(ending: &str, conflict_share: f64) -> Vec<u8> {
    let rng = &mut Rng::with_seed(1);
    let mut bytes = Vec::new();
    for _ in 0..DISTINCT {
        let mut board = data::puzzle(&data::solution(rng), rng);
        if rng.f64() < conflict_share {
            let cell = rng.usize(..81);
            (board[cell], board[(cell + 27) % 81]) = (b'7', b'7');
        }
        bytes.extend(board.iter().chain(ending.as_bytes()));
    }
    bytes
}

/// The scalar baseline: a branch-free loop with a table.
#[inline(never)]
fn baseline_is_valid(board: &[u8]) -> bool {
    const BIT: [u16; 256] = {
        let (mut table, mut digit) = ([0; 256], 0);
        while digit < 9 {
            table[b'1' as usize + digit] = 1 << digit;
            digit += 1;
        }
        table
    };
    let board = &board[..81];
    let (mut columns, mut boxes, mut repeats) = ([0; 9], [0; 9], 0);
    for row in 0..9 {
        let mut in_row = 0;
        for column in 0..9 {
            let bit = BIT[usize::from(board[row * 9 + column])];
            let in_box = &mut boxes[row / 3 * 3 + column / 3];
            repeats |= bit & (in_row | columns[column] | *in_box);
            in_row |= bit;
            columns[column] |= bit;
            *in_box |= bit;
        }
    }
    repeats == 0
}

/// A contestant that must find all of `expected` boards valid.
fn counting<'a>(expected: usize, count_valid: impl Fn() -> usize + 'a) -> Contestant<'a> {
    Box::new(move || {
        ensure!(count_valid() == expected, "a valid board was not found valid");
        Ok(())
    })
}

/// Times so many passes over the bytes.
fn kernels(name: &str, bytes: &[u8], passes: usize) -> Result<()> {
    let batch = Batch::strided(bytes, 82, Shape::CLASSIC, Encoding::Text)?;
    let mut names = vec!["Reading the bytes".to_owned(), "Scalar baseline".to_owned()];
    let read = move || {
        let words = black_box(bytes).as_chunks::<8>().0.iter();
        black_box(words.fold(0, |all, &word| all ^ u64::from_ne_bytes(word)));
        Ok(())
    };
    let baseline = || bytes.chunks(82).filter(|line| baseline_is_valid(line)).count();
    let mut contestants = vec![Box::new(read), counting(batch.len(), baseline)];
    for kernel in Kernel::available() {
        let checker = Checker::new(Requirement::Valid).with_kernel(kernel);
        let count = move || checker.check_many(&batch).iter().filter(|status| status.passed()).count();
        contestants.push(counting(batch.len(), count));
        names.push(format!("Kernel {kernel}"));
    }
    let turn = |index: usize| seconds(|| (0..passes).try_for_each(|_| contestants[index]()));
    let times = medians_of(ROUNDS, names.len(), turn)?;
    println!("\n| {name}, one thread | M boards a second | Share of reading | x baseline |");
    println!("| --- | ---: | ---: | ---: |");
    for (name, time) in names.iter().zip(&times) {
        let rate = (passes * batch.len()) as f64 / time / 1e6;
        println!("| {name} | {rate:.1} | {:.0}% | {:.1} |", 100.0 * times[0] / time, times[1] / time);
    }
    Ok(())
}

fn one_at_a_time(bytes: &[u8]) -> Result<()> {
    let boards = str::from_utf8(bytes)?.lines().map(str::parse).collect::<Result<Vec<Board>, _>>()?;
    let baseline = || black_box(bytes).chunks(82).filter(|line| baseline_is_valid(line)).count();
    let ours = || black_box(&boards).iter().filter(|board| board.is_valid()).count();
    let times = medians(201, &mut [counting(boards.len(), baseline), counting(boards.len(), ours)])?;
    let nanoseconds = times[1] * 1e9 / boards.len() as f64;
    println!("\nOne board a call: {nanoseconds:.0} ns, {:.1} x baseline", times[0] / times[1]);
    Ok(())
}

fn whole_command(name: &str, bytes: &[u8], exit_status: &[i32]) -> Result<()> {
    let file = data::file(|out| (0..10).try_for_each(|_| out.write_all(bytes)))?;
    let mut contestants = [
        process(timing::wc(file.path()), &[0]),
        process(sudoku_check(&[], file.path())?, exit_status),
        process(sudoku_check(&["--threads", "1"], file.path())?, exit_status),
    ];
    let times = medians(ROUNDS, &mut contestants)?;
    let rate = 10.0 * DISTINCT as f64 / times[1] / 1e6;
    let mebibytes = timing::peak_memory(&sudoku_check(&[], file.path())?)? >> 20;
    println!(
        "| {name} | {:.2} | {:.2} | {rate:.0} | {mebibytes} |",
        times[1] / times[0],
        times[2] / times[0]
    );
    Ok(())
}
