//! `--format html`: one page to send to an editor, with no script and nothing to fetch.
//!
//! The summary comes first and is known last, so the records are held until the run ends.

use std::io::{self, Write};

use sudoku_check_report::{Explanation, counted, markup};

use crate::outcome::Outcome;
use crate::remark::Remark;

/// How many records the page draws, and how many remarks it lists.
pub(super) const MOST_LISTED: u64 = 500;

const HEAD: &str = r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width">
<title>Sudoku check</title>
<style>
body { font: 15px/1.45 system-ui, sans-serif; color: #1b1b1f; background: #fff; max-width: 50em; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }
h1 { font-size: 1.6em; margin: 0 }
h2 { font-size: 1.1em; margin: 0 0 .3em }
pre { font: inherit; white-space: pre-wrap }
section { border-top: 1px solid #85858f; margin-top: 1.2em; padding-top: .8em; break-inside: avoid }
section > div > div { margin: .3em 0; break-inside: avoid }
figure { max-width: 45%; break-inside: avoid }
figcaption { color: #4a4a55; text-align: center }
svg { display: block; max-width: 100%; height: auto }
.failed h1, .failed b { color: #b91c1c }
.passed h1, .passed b { color: #166534 }
.incomplete h1 { color: #92400e }
@media print { body { font-size: 10pt; max-width: none; margin: 0 } svg { max-height: 6cm; width: auto } }
</style>
"#;

/// Writes a record's part of the page.
pub(super) fn record(
    position: &str,
    passed: bool,
    parts: &[Explanation],
    out: &mut Vec<u8>,
) -> io::Result<()> {
    let (class, parts) =
        (if passed { "passed" } else { "failed" }, String::from_iter(parts.iter().map(Explanation::html)));
    writeln!(out, r#"<section class="{class}"><h2>{}</h2>{parts}</section>"#, markup(position))
}

/// All of the page but its summary.
#[derive(Default)]
pub struct Page {
    records: Vec<u8>,
    remarks: Vec<String>,
    unlisted_remarks: u64,
}

impl Page {
    pub(super) fn add(&mut self, records: &mut Vec<u8>, remarks: &[Remark]) {
        self.records.append(records);
        let listed = remarks.len().min(MOST_LISTED as usize - self.remarks.len());
        self.remarks
            .extend(remarks[..listed].iter().map(|remark| format!("{}: {remark}", remark.level.name())));
        self.unlisted_remarks += (remarks.len() - listed) as u64;
    }

    /// `summary` is in plain lines.
    pub(super) fn write(&self, outcome: Outcome, summary: &str, out: &mut impl Write) -> io::Result<()> {
        let (class, headline) = match outcome {
            Outcome::Passed => ("passed", "Every record passed"),
            Outcome::Failed => ("failed", "Some records failed"),
            Outcome::Incomplete => ("incomplete", "The check is not complete"),
        };
        let unlisted = (self.unlisted_remarks > 0).then(|| counted(self.unlisted_remarks, "more remark"));
        let lines = self.remarks.iter().chain(&unlisted).map(String::as_str).chain(summary.lines());
        let lines = Vec::from_iter(lines.map(markup)).join("\n");
        writeln!(out, r#"{HEAD}<header class="{class}"><h1>{headline}</h1><pre>{lines}</pre></header>"#)?;
        out.write_all(&self.records)?;
        writeln!(out, "</html>")?;
        out.flush()
    }
}
