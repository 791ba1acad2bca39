//! `--duplicates equivalent` beside a peer, and its time and memory as the collection grows.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use fastrand::Rng;
use sudoku_check::{Board, Checker, Requirement};
use tempfile::NamedTempFile;

use crate::data::{self, Line};
use crate::timing::{medians, peak_memory, process, sudoku_check};

const ROUNDS: usize = 5;
const OPTIONS: [&str; 4] = ["--duplicates", "equivalent", "--threads", "1"];

#[derive(clap::Args, Default)]
pub struct Options {
    /// A shell command that reads puzzles, one a line, from standard input
    #[arg(long, value_name = "COMMAND")]
    peer: Option<String>,

    /// More files of puzzles, one a line
    files: Vec<std::path::PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let rng = &mut Rng::with_seed(1);
    let grids = (0..20_000).map(|_| random_grid(rng)).collect::<Result<Vec<_>>>()?;
    let mut puzzles = |count| file(count, || data::puzzle(&grids[rng.usize(..grids.len())], rng));
    let (few, million, ten_million) = (puzzles(200_000)?, puzzles(1_000_000)?, puzzles(10_000_000)?);

    println!("\n| `--duplicates equivalent`, one thread | k boards a second | Peer | x peer |");
    println!("| --- | ---: | ---: | ---: |");
    rate("Puzzles", few.path(), options.peer.as_deref())?;
    for path in &options.files {
        rate(&path.file_stem().unwrap_or_default().to_string_lossy(), path, options.peer.as_deref())?;
    }
    let mut cycle = grids.iter().cycle();
    rate("Full grids", file(grids.len(), || cycle.next().copied().unwrap_or(grids[0]))?.path(), None)?;
    rate("Shuffles of one symmetric grid", file(20_000, || data::solution(rng))?.path(), None)?;

    println!("\n| Distinct puzzles | Seconds | Peak bytes a board |");
    println!("| ---: | ---: | ---: |");
    // Drawing a duplicate needs the first board as it was, which takes the most memory.
    let command =
        |file: &NamedTempFile| sudoku_check(&[&OPTIONS[..], &["--show", "failed"]].concat(), file.path());
    let times = medians(3, &mut [process(command(&million)?, &[0]), process(command(&ten_million)?, &[0])])?;
    for ((millions, file), time) in [(1, &million), (10, &ten_million)].into_iter().zip(times) {
        println!("| {millions} M | {time:.2} | {} |", peak_memory(&command(file)?)? / (millions * 1_000_000));
    }
    Ok(())
}

/// A completion of three boxes that share no line, each filled at random.
fn random_grid(rng: &mut Rng) -> Result<Line> {
    let (mut line, mut digits) = ([b'.'; 81], *b"123456789");
    for corner in [0, 30, 60] {
        rng.shuffle(&mut digits);
        (0..9).for_each(|cell| line[corner + cell / 3 * 9 + cell % 3] = digits[cell]);
    }
    let report = Checker::new(Requirement::Solvable).check(&str::from_utf8(&line)?.parse::<Board>()?);
    Ok(report.solution().context("three such boxes have a solution")?.to_string().as_bytes().try_into()?)
}

fn file(count: usize, mut line: impl FnMut() -> Line) -> Result<NamedTempFile> {
    data::file(|out| (0..count).try_for_each(|_| out.write_all(&line()).and_then(|()| out.write_all(b"\n"))))
}

fn rate(name: &str, path: &Path, peer: Option<&str>) -> Result<()> {
    let thousands = std::fs::read_to_string(path)?.lines().count() as f64 / 1e3;
    let mut contestants = vec![process(sudoku_check(&OPTIONS, path)?, &[0, 1])];
    if let Some(peer) = peer {
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(format!("{peer} < \"$0\"")).arg(path);
        contestants.push(process(shell, &[0]));
    }
    let times = medians(ROUNDS, &mut contestants)?;
    let beside =
        times.get(1).map_or("|".into(), |peer| format!("{:.0} | {:.1}", thousands / peer, peer / times[0]));
    println!("| {name} | {:.0} | {beside} |", thousands / times[0]);
    Ok(())
}
