//! Seeded boards for the benchmarks, as text.

use std::array;
use std::io::{BufWriter, Write};

use anyhow::Result;
use fastrand::Rng;
use tempfile::NamedTempFile;

pub type Line = [u8; 81];

/// A full, valid board: one pattern, with its digits and lines shuffled.
pub fn solution(rng: &mut Rng) -> Line {
    let mut lines = || -> [usize; 9] {
        let mut orders = [[0, 1, 2]; 4];
        orders.iter_mut().for_each(|order| rng.shuffle(order));
        array::from_fn(|line| orders[3][line / 3] * 3 + orders[line / 3][line % 3])
    };
    let (rows, columns) = (lines(), lines());
    let mut digits = *b"123456789";
    rng.shuffle(&mut digits);
    array::from_fn(|cell| digits[(rows[cell / 9] * 3 + rows[cell / 9] / 3 + columns[cell % 9]) % 9])
}

/// About 30 of a solution's cells.
pub fn puzzle(solution: &Line, rng: &mut Rng) -> Line {
    solution.map(|digit| if rng.u8(..81) < 30 { digit } else { b'.' })
}

/// A temporary file of whatever `write` writes.
pub fn file(write: impl FnOnce(&mut dyn Write) -> std::io::Result<()>) -> Result<NamedTempFile> {
    let file = NamedTempFile::new()?;
    let mut writer = BufWriter::with_capacity(1 << 20, file.reopen()?);
    write(&mut writer)?;
    // Otherwise the write-back would run during the measurement.
    writer.into_inner()?.sync_all()?;
    Ok(file)
}
