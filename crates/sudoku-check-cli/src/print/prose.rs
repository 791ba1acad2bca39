//! `--format human` and `short`, and the summary in words.

use std::fmt::Display;
use std::io::{self, Write};

use sudoku_check::{AnswerStatus, Requirement};

use super::{MOST_DRAWN, Printer};
use crate::arguments::{Arguments, Format};
use crate::explain::{Explanation, Symbols, counted};
use crate::position::Position;
use crate::summary::{Outcome, Summary};
use crate::verdicts::Finding;

impl Printer<'_> {
    pub(super) fn human(&self, finding: &Finding, out: &mut impl Write) -> io::Result<()> {
        let position = Position::of(&finding.record).long(self.input, finding.record.sheet());
        let symbols = symbols(finding);
        for explanation in self.explanations(finding, &symbols) {
            writeln!(out, "{}", explanation.coloured(Some(&position), &symbols))?;
        }
        let Some(repeat) = self.repeat(finding) else { return Ok(()) };
        // Two files may write their digits differently, so a pair is drawn in those that a transformation names.
        let symbols: Symbols<'_> =
            if repeat.figures.len() > 1 { &|digit| digit.to_string() } else { &symbols };
        writeln!(out, "{}", repeat.coloured(Some(&position), symbols))
    }

    pub(super) fn short(&self, finding: &Finding, out: &mut impl Write) -> io::Result<()> {
        let parts: Vec<String> = self
            .explanations(finding, &symbols(finding))
            .chain(self.repeat(finding))
            .map(|part| part.one_line())
            .collect();
        writeln!(
            out,
            "{}: {}{}",
            self.position(finding),
            parts.join("; "),
            Position::of(&finding.record).remark(finding.record.sheet())
        )
    }

    fn repeat(&self, finding: &Finding) -> Option<Explanation> {
        Some(self.comparison.as_ref()?.explain(finding.record.board().ok()?, finding.repeat.as_ref()?))
    }

    /// What made the record fail or, if it passed, all its verdicts.
    fn explanations(&self, finding: &Finding, symbols: Symbols<'_>) -> impl Iterator<Item = Explanation> {
        let record = &finding.record;
        let board = (finding.status.passed() == finding.passed).then(|| {
            match record
                .board()
                .and_then(|board| Ok((board, finding.report(self.checker, self.costly_evidence)?)))
            {
                Ok((board, report)) => Explanation::of_board(board, &report, self.checker, symbols),
                Err(why) => Explanation::new(finding.status.name(), false, why),
            }
        });
        let answer_counts = (finding.answer_status == Some(AnswerStatus::Correct)) == finding.passed;
        let answer = match (record.board(), record.answer().filter(|_| answer_counts)) {
            (Ok(puzzle), Some(answer)) => Some(Explanation::of_answer(puzzle, answer, symbols)),
            _ => None,
        };
        board.into_iter().chain(answer)
    }
}

fn symbols(finding: &Finding) -> impl Fn(sudoku_check::Digit) -> String {
    |digit| finding.record.symbol(digit).to_string()
}

pub(super) fn summary(summary: &Summary, arguments: &Arguments, out: &mut impl Write) -> io::Result<()> {
    if summary.boards == 0 {
        // The errors have said it all.
        return Ok(());
    }
    let undrawn = summary.shown(arguments.show).saturating_sub(MOST_DRAWN);
    if arguments.format == Format::Human && undrawn > 0 {
        writeln!(out, "{} not drawn: --format short lists them all", counted(undrawn, "more record"))?;
    }
    let (boards, statuses) = (counted(summary.boards, "board"), counts(summary.statuses()));
    writeln!(out, "{boards}: {} passed, {} failed ({statuses})", summary.passed, summary.failed())?;
    let answered: u64 = summary.answers().map(|(_, count)| count).sum();
    if answered > 0 {
        let unanswered = summary.boards - answered;
        let rest = if unanswered > 0 {
            format!("; {} without one", counted(unanswered, "board"))
        } else {
            String::new()
        };
        writeln!(out, "answers: {}{rest}", counts(summary.answers()))?;
    }
    if arguments.duplicates.is_some() {
        let tally = summary.duplicates;
        write!(out, "duplicates: {} within the input", tally.within)?;
        if !arguments.against.is_empty() {
            write!(
                out,
                ", {} found among {} of --against",
                tally.against,
                counted(summary.against_boards, "board")
            )?;
        }
        if tally.uncompared > 0 {
            write!(out, "; {} not compared", counted(tally.uncompared, "board"))?;
        }
        writeln!(out)?;
    }
    if summary.skipped_lines > 0 {
        writeln!(out, "skipped: {} with no board", counted(summary.skipped_lines, "line"))?;
    }
    if summary.errors > 0 {
        writeln!(out, "the check is not complete: {} above", counted(summary.errors, "error"))?;
    }
    if arguments.require == Requirement::Valid && summary.outcome() == Outcome::Passed {
        writeln!(out, "valid does not mean solvable: --require unique checks for exactly one solution")?;
    }
    Ok(())
}

fn counts(counts: impl Iterator<Item = (impl Display, u64)>) -> String {
    counts.map(|(status, count)| format!("{count} {status}")).collect::<Vec<_>>().join(", ")
}
