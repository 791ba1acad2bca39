//! The reasons for wrong entries: how many get one, how long those are, and how long they take.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use sudoku_check::{Board, Checker, Digit, Requirement};

use crate::timing::seconds;

#[derive(clap::Args)]
pub struct Options {
    /// Files of puzzles that have one solution, one a line
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// How many puzzles of each file to take, evenly spread
    #[arg(long, value_name = "N", default_value = "1000")]
    puzzles: std::num::NonZeroUsize,
}

pub fn run(options: &Options) -> Result<()> {
    println!(
        "\nEach wrong entry that clashes with no given, alone. Medians, and in brackets 99th percentiles"
    );
    println!(
        "\n| Puzzles | Entries | With a reason | Steps | Milliseconds |\n| --- |{}",
        " ---: |".repeat(4)
    );
    for path in &options.files {
        let name = path.display();
        let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {name}"))?;
        let stride = text.lines().count().div_ceil(options.puzzles.get()).max(1);
        let (mut lengths, mut times) = (Vec::new(), Vec::new());
        for (line, number) in text.lines().zip(1..).step_by(stride) {
            explain_each(line, &mut lengths, &mut times).with_context(|| format!("{name}:{number}"))?;
        }
        let (count, share) = (times.len(), 100.0 * lengths.len() as f64 / times.len().max(1) as f64);
        let (steps, milliseconds) = (spread(lengths, 0), spread(times, 3));
        println!("| {name} | {count} | {share:.1}% | {steps} | {milliseconds} |");
    }
    Ok(())
}

/// Adds the milliseconds of each wrong entry, and the length of its reason if it has one. The puzzle is solved anew
/// for each, as it is for a single answer.
fn explain_each(line: &str, lengths: &mut Vec<f64>, times: &mut Vec<f64>) -> Result<()> {
    let (checker, puzzle): (_, Board) = (Checker::new(Requirement::Unique), line.parse()?);
    let report = checker.check(&puzzle);
    let solution = report.solution().with_context(|| format!("the puzzle is {}", report.status()))?;
    for cell in puzzle.shape().cells().filter(|&cell| puzzle.get(cell).is_none()) {
        for digit in (1..=puzzle.shape().side() as u8).filter_map(Digit::new) {
            let mut answer = puzzle.clone();
            answer.set(cell, Some(digit))?;
            if solution.get(cell) == Some(digit) || !answer.is_valid() {
                continue;
            }
            let time = seconds(|| {
                let score = checker.explain_answer(&puzzle, &answer);
                ensure!(
                    score.wrong().is_none_or(|wrong| wrong == [cell]),
                    "{cell}={digit} is taken for right"
                );
                let reason = score.reasons().and_then(|entries| entries.first()?.reason());
                lengths.extend(reason.map(|reason| reason.steps().len() as f64));
                Ok(())
            })?;
            times.push(time * 1e3);
        }
    }
    Ok(())
}

/// The median and the 99th percentile, with this many decimals.
fn spread(mut values: Vec<f64>, decimals: usize) -> String {
    values.sort_by(f64::total_cmp);
    match [50, 99].map(|percent| values.get(values.len() * percent / 100)) {
        [Some(median), Some(high)] => format!("{median:.decimals$} ({high:.decimals$})"),
        _ => String::new(),
    }
}
