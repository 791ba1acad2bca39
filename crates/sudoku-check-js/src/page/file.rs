//! The check of a whole file, which is read in pieces and may be of any size.

use std::collections::{BTreeMap, HashMap};
use std::io;

use sudoku_check::{AnswerStatus, Checker};
use sudoku_check_read::{Chunk, Error, ErrorKind, Options, Reader, Record};
use sudoku_check_report::{
    Answer, Comparison, Duplicates, Finding, Form, Judge, Parsed, Repeat, Sameness, Summary, Symbols,
    Verdicts,
};
use wasm_bindgen::prelude::*;

use super::sheet::sheet_of;
use super::{Json, no_settings, reply};
use crate::options::placed;

/// The page lists this many failed records of each kind. The report has them all.
const MOST_ROWS: u64 = 600;

/// Posts a tally after each chunk, and writes what `--format json` prints. `duplicates` is `exact`, `equivalent`,
/// or empty to allow them.
#[wasm_bindgen(js_name = checkFile)]
pub fn check_file(name: &str, require: &str, duplicates: &str) -> Result<(), JsError> {
    let judge = Judge::new(Checker::new(require.parse()?)).with_spelling(no_settings);
    let sameness = Sameness::ALL.into_iter().find(|sameness| sameness.name() == duplicates);
    let mut run = Run {
        name,
        comparison: sameness.map(|sameness| Comparison::new(sameness, &judge, Checker::DEFAULT_BUDGET)),
        judge,
        summary: Summary::default(),
        kinds: BTreeMap::new(),
        seen: HashMap::new(),
        met_large_board: false,
    };
    run.summary.duplicates = sameness.map(|_| Duplicates::default());
    match Reader::new(Stream { at: 0 }, &Options::default()) {
        Ok(reader) => {
            let mut chunk = Chunk::default();
            while reader.read(&mut chunk) {
                run.check(&chunk, reader.progress().0);
                chunk.errors().iter().for_each(|error| run.fail(error));
            }
        }
        Err(error) => run.fail(&error),
    }
    super::write((run.summary.json() + "\n").as_bytes());
    Ok(())
}

/// The job's file.
struct Stream {
    at: u64,
}

impl io::Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = super::read(self.at as f64, buffer.len())
            .map_err(|_| io::Error::other("the file could not be read; if it has changed, open it again"))?;
        self.at += bytes.len() as u64;
        bytes.as_slice().read(buffer)
    }
}

/// A record's number, and its line if it has one.
type Position = (u64, Option<u64>);

struct Run<'a> {
    name: &'a str,
    judge: Judge,
    summary: Summary,
    /// The number of failed records of each kind.
    kinds: BTreeMap<&'static str, u64>,
    /// The first record of each class of duplicates.
    seen: HashMap<Form, Position>,
    comparison: Option<Comparison>,
    met_large_board: bool,
}

impl Run<'_> {
    fn fail(&mut self, error: &Error) {
        self.summary.errors += 1;
        let key = if error.kind() == ErrorKind::LooseEnd { "looseEnd" } else { "problem" };
        reply(|reply| _ = reply.put(key, placed(error.line(), error.problem(), no_settings)));
    }

    fn check(&mut self, chunk: &Chunk, bytes: u64) {
        let warnings: Vec<_> = chunk
            .warnings()
            .iter()
            .map(|warning| placed(warning.line(), warning.problem(), no_settings))
            .collect();
        let mut notes = Vec::new();
        let repeats = self.repeats(chunk, &mut notes);
        let verdicts = Verdicts::of(chunk, &self.judge).with_repeats(repeats.keys().copied());
        let first = chunk.record(0).filter(|_| self.summary.boards == 0).and_then(|record| sheet_of(&record));
        self.summary.add(&verdicts);
        self.summary.skipped_lines += chunk.skipped_lines();
        self.summary.warnings += (warnings.len() + notes.len()) as u64;
        self.summary.duplicates.iter_mut().for_each(|counts| counts.within += repeats.len() as u64);

        let (mut rows, mut report) = (Vec::new(), Vec::new());
        let failed = (0..chunk.len()).filter(|&index| !verdicts.passed(index));
        for (index, record) in failed.filter_map(|index| Some((index, chunk.record(index)?))) {
            let (parsed, original) = (Parsed::of_record(&record, no_settings), repeats.get(&index));
            let finding = self
                .judge
                .decided(parsed.case(), verdicts.boards()[index])
                .with_repeat(original.map(|&(index, _)| Repeat::Of { file: self.name, index }));
            finding.write_json(self.name, &record, &mut report);
            report.push(b'\n');
            // A record that fails in two ways is listed under both.
            let is_wrong = |answer: &&Answer<'_>| {
                parsed.board.is_ok() && !answer.passed() && answer.status() != AnswerStatus::Undecided
            };
            let kinds = [
                (!finding.status().passed() && !finding.is_keyed()).then(|| finding.status().name()),
                finding.answer().filter(is_wrong).map(|_| "answer"),
                finding.key().filter(is_wrong).map(|_| "key"),
                original.map(|_| "duplicate"),
            ];
            for kind in kinds.into_iter().flatten() {
                let count = self.kinds.entry(kind).or_default();
                *count += 1;
                rows.extend((*count <= MOST_ROWS).then(|| row(kind, &record, &finding, original)));
            }
        }
        super::write(&report);
        reply(|reply| {
            reply.put_object("tally", |tally| {
                tally
                    .put("bytes", bytes)
                    .put("boards", self.summary.boards)
                    .put("passed", self.summary.passed);
                tally.put_object("kinds", |kinds| {
                    self.kinds.iter().for_each(|(kind, n)| _ = kinds.put(kind, n))
                });
                tally.put("rows", &rows[..]).put_some("first", first);
                tally.put("warnings", &warnings[..]).put("notes", &notes[..]);
            });
        });
    }

    /// The record that each of the chunk's duplicates repeats, by the duplicate's index in the chunk.
    fn repeats(&mut self, chunk: &Chunk, notes: &mut Vec<String>) -> BTreeMap<usize, Position> {
        let mut repeats = BTreeMap::new();
        let Some(comparison) = &self.comparison else { return repeats };
        for (index, record) in (0..).map_while(|index| chunk.record(index)).enumerate() {
            let Ok(board) = record.board() else { continue };
            let form = comparison.form(board.clone(), record.unchecked()).unwrap_or_else(|why| {
                if !std::mem::replace(&mut self.met_large_board, true) {
                    notes.push(format!("only exact copies of some boards are found: {why}"));
                }
                Some(Form::Classic(board.clone()))
            });
            let Some(form) = form else { continue };
            let position = (record.index(), record.line());
            let first = *self.seen.entry(form).or_insert(position);
            repeats.extend((first != position).then_some((index, first)));
        }
        repeats
    }
}

fn row(kind: &'static str, record: &Record, finding: &Finding<'_>, original: Option<&Position>) -> Json {
    let symbols = Symbols::of(record);
    let why = match (kind, finding.answer(), original) {
        ("duplicate", _, Some(&first)) => format!("it repeats {}", place(first)),
        ("key", ..) => finding.explanations(&symbols).pop().map(|last| last.why()).unwrap_or_default(),
        ("answer", Some(answer), _) => answer.explanation(&symbols).why(),
        _ => finding.explanation(&symbols).why(),
    };
    Json::of(|row| {
        row.put("kind", kind).put("place", place((record.index(), record.line())));
        row.put("why", why).put_some("sheet", sheet_of(record));
    })
}

fn place((index, line): Position) -> String {
    match line {
        Some(line) if line == index => format!("line {line}"),
        Some(line) => format!("board {index}, line {line}"),
        None => format!("board {index}"),
    }
}
