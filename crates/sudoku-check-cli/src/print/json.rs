//! `--format json`. These types are the format: `docs/cli.md` describes each key.

use std::fmt::Display;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use sudoku_check::{Board, Cell, Conflict, DeadEnd, Repair, Report, Score, Shape};

use super::Printer;
use crate::arguments::Arguments;
use crate::duplicates::Repeat;
use crate::summary::Summary;
use crate::verdicts::Finding;

#[derive(Serialize)]
#[serde(tag = "type", rename = "board")]
struct RecordJson<'a> {
    file: &'a str,
    index: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sheet: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Spelled<&'a Board>>,
    /// Only boxes that are not the usual ones for the side.
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    shape: Option<Spelled<Shape>>,
    status: &'static str,
    pass: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<&'a str>,
    #[serde(flatten)]
    evidence: Option<EvidenceJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<AnswerJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    duplicate_of: Option<FirstJson<'a>>,
}

#[derive(Serialize)]
struct FirstJson<'a> {
    file: &'a str,
    index: u64,
}

#[derive(Serialize)]
struct EvidenceJson<'a> {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    conflicts: Vec<ConflictJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Spelled<&'a Board>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<[Spelled<&'a Board>; 2]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    redundant: Cells,
    #[serde(skip_serializing_if = "Option::is_none")]
    dead_end: Option<Spelled<DeadEnd>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    core: Option<Cells>,
    #[serde(skip_serializing_if = "Option::is_none")]
    suspects: Option<Cells>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repairs: Option<Vec<RepairJson>>,
}

#[derive(Serialize)]
struct AnswerJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Spelled<&'a Board>>,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<&'a str>,
    #[serde(flatten)]
    faults: Option<FaultsJson>,
}

#[derive(Serialize)]
struct FaultsJson {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    changed_givens: Cells,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    conflicts: Vec<ConflictJson>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unfilled: Cells,
}

#[derive(Serialize)]
struct ConflictJson {
    unit: &'static str,
    index: usize,
    digit: u8,
    cells: Cells,
}

#[derive(Serialize)]
struct RepairJson {
    cell: Spelled<Cell>,
    digit: u8,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "summary")]
struct SummaryJson {
    boards: u64,
    passed: u64,
    failed: u64,
    #[serde(serialize_with = "as_object")]
    statuses: Vec<(&'static str, u64)>,
    #[serde(serialize_with = "as_object", skip_serializing_if = "Vec::is_empty")]
    answers: Vec<(&'static str, u64)>,
    #[serde(flatten)]
    duplicates: Option<DuplicatesJson>,
    skipped_lines: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    errors: Option<u64>,
}

#[derive(Serialize)]
struct DuplicatesJson {
    duplicates: u64,
    duplicates_within: u64,
    duplicates_against: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    against_boards: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    uncompared: Option<u64>,
}

impl Printer<'_> {
    pub(super) fn json(&self, finding: &Finding, out: &mut impl Write) -> io::Result<()> {
        let record = &finding.record;
        let (report, score) = (finding.report(self.checker, self.costly_evidence), finding.score());
        let answer = finding.answer_status.zip(score).map(|(status, score)| AnswerJson {
            board: record.answer().and_then(Result::ok).map(Spelled),
            status: status.name(),
            faults: score.as_ref().ok().map(faults),
            message: score.err(),
        });
        let shape = record.board().ok().map(Board::shape);
        let (duplicate_of, uncompared) = match &finding.repeat {
            Some(Repeat::Of(first)) => {
                (Some(FirstJson { file: &first.source.name, index: first.position.index }), None)
            }
            Some(Repeat::Unknown(why)) => (None, Some(why.as_str())),
            None => (None, None),
        };
        let json = RecordJson {
            file: &self.input.name(),
            index: record.index(),
            line: record.line(),
            sheet: record.sheet(),
            board: record.board().ok().map(Spelled),
            shape: shape.filter(|&shape| Shape::for_side(shape.side()) != Ok(shape)).map(Spelled),
            status: finding.status.name(),
            pass: finding.passed,
            message: report.as_ref().err().copied().or(uncompared),
            evidence: report.as_ref().ok().map(evidence),
            answer,
            duplicate_of,
        };
        write_line(&json, out)
    }
}

pub(super) fn summary(summary: &Summary, arguments: &Arguments, out: &mut impl Write) -> io::Result<()> {
    let tally = summary.duplicates;
    let json = SummaryJson {
        boards: summary.boards,
        passed: summary.passed,
        failed: summary.failed(),
        statuses: summary.statuses().map(|(status, count)| (status.name(), count)).collect(),
        answers: summary.answers().map(|(status, count)| (status.name(), count)).collect(),
        duplicates: arguments.duplicates.map(|_| DuplicatesJson {
            duplicates: tally.total(),
            duplicates_within: tally.within,
            duplicates_against: tally.against,
            against_boards: (summary.against_boards > 0).then_some(summary.against_boards),
            uncompared: (tally.uncompared > 0).then_some(tally.uncompared),
        }),
        skipped_lines: summary.skipped_lines,
        errors: (summary.errors > 0).then_some(summary.errors),
    };
    write_line(&json, out)
}

fn evidence(report: &Report) -> EvidenceJson<'_> {
    let repair = |repair: &Repair| RepairJson { cell: Spelled(repair.cell()), digit: repair.digit().get() };
    EvidenceJson {
        conflicts: conflicts(report.conflicts()),
        solution: report.solution().map(Spelled),
        solutions: report.solutions().map(|solutions| solutions.each_ref().map(Spelled)),
        redundant: cells(report.redundant()),
        dead_end: report.dead_end().map(Spelled),
        core: report.core().map(cells),
        suspects: report.suspects().map(cells),
        repairs: report.repairs().map(|repairs| repairs.iter().map(repair).collect()),
    }
}

fn faults(score: &Score) -> FaultsJson {
    FaultsJson {
        changed_givens: cells(score.changed_givens()),
        conflicts: conflicts(score.conflicts()),
        unfilled: cells(score.unfilled()),
    }
}

fn conflicts(conflicts: &[Conflict]) -> Vec<ConflictJson> {
    let json = |conflict: &Conflict| ConflictJson {
        unit: conflict.unit().kind().name(),
        index: conflict.unit().index() + 1,
        digit: conflict.digit().get(),
        cells: cells(conflict.cells()),
    };
    conflicts.iter().map(json).collect()
}

type Cells = Vec<Spelled<Cell>>;

fn cells(cells: &[Cell]) -> Cells {
    cells.iter().copied().map(Spelled).collect()
}

/// A value that is written as the string that it displays as.
struct Spelled<T>(T);

impl<T: Display> Serialize for Spelled<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

fn as_object<S: Serializer>(pairs: &[(&str, u64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().copied())
}

fn write_line(json: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, json)?;
    writeln!(out)
}
