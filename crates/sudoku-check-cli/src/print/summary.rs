//! The summary, which ends a run.

use std::fmt::Display;
use std::io::{self, Write};

use sudoku_check::Requirement;
use sudoku_check_report::{Summary, counted};

use super::{Page, most_drawn};
use crate::arguments::{Arguments, Format};
use crate::outcome::Outcome;

/// The length of a histogram's longest bar.
const BAR: u64 = 40;

pub fn summary(summary: &Summary, arguments: &Arguments, page: &Page) -> io::Result<()> {
    match arguments.format {
        Format::Json => writeln!(io::stdout(), "{}", summary.json()).and_then(|()| io::stdout().flush()),
        Format::Html => {
            let mut words = Vec::new();
            in_words(summary, arguments, &mut words)?;
            let outcome = Outcome::of(summary, arguments.strict);
            page.write(outcome, &String::from_utf8_lossy(&words), &mut io::stdout().lock())?;
            io::stderr().write_all(&words)
        }
        _ => in_words(summary, arguments, &mut io::stderr().lock()),
    }
}

fn in_words(summary: &Summary, arguments: &Arguments, out: &mut impl Write) -> io::Result<()> {
    if summary.boards == 0 {
        // The errors have said it all.
        return Ok(());
    }
    let undrawn = arguments.show.count_in(summary).saturating_sub(most_drawn(arguments.format));
    if arguments.format.draws() && undrawn > 0 {
        writeln!(out, "{} not drawn: --format short lists them all", counted(undrawn, "more record"))?;
    }
    let (boards, statuses) = (counted(summary.boards, "board"), summary.statuses_in_words());
    writeln!(out, "{boards}: {} passed, {} failed ({statuses})", summary.passed, summary.failed())?;
    for line in summary.details(!arguments.against.is_empty()) {
        writeln!(out, "{line}")?;
    }
    if let Some(stats) = &summary.stats {
        histogram("size", stats.sides().map(|(side, count)| (format!("{side}x{side}"), count)), out)?;
        histogram("givens", stats.givens(), out)?;
    }
    if summary.warnings > 0 {
        let effect = if arguments.strict { "--strict fails the run for " } else { "see " };
        writeln!(out, "{effect}{} above", counted(summary.warnings, "warning"))?;
    }
    if summary.errors > 0 {
        writeln!(out, "the check is not complete: {} above", counted(summary.errors, "error"))?;
    }
    if arguments.require == Requirement::Valid && Outcome::of(summary, arguments.strict) == Outcome::Passed {
        writeln!(out, "valid does not mean solvable: --require unique checks for exactly one solution")?;
    }
    Ok(())
}

fn histogram(
    title: &str,
    counts: impl Iterator<Item = (impl Display, u64)> + Clone,
    out: &mut impl Write,
) -> io::Result<()> {
    let Some(most) = counts.clone().map(|(_, count)| count).max() else { return Ok(()) };
    let width = most.to_string().len().max("boards".len());
    writeln!(out, "{title:>6}  {:>width$}", "boards")?;
    for (label, count) in counts {
        writeln!(out, "{label:>6}  {count:>width$}  {}", "█".repeat((BAR * count).div_ceil(most) as usize))?;
    }
    Ok(())
}
