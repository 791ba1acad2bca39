//! The check of whole files, which are read in pieces and may be of any size. They are one run, as in the command.

use std::collections::{BTreeMap, HashMap};
use std::io;

use sudoku_check::{Checker, Requirement};
use sudoku_check_read::{Chunk, Error, Options, Reader, Record};
use sudoku_check_report::{Comparison, Duplicates, Finding, Form, Judge, Parsed, Repeat, Summary, Verdicts};
use wasm_bindgen::prelude::*;

use super::failure::{self, Kind};
use super::sheet::sheet_of;
use super::{Json, cells, controls, field, reply};
use crate::options::placed;

/// The page lists this many failed records of each kind. The report has them all.
const MOST_ROWS: u64 = 600;

/// Posts a tally after each chunk, and writes what `--format json` prints. A name with a `/` is a folder's file.
#[wasm_bindgen(js_name = checkFiles)]
pub fn check_files(names: Vec<String>) -> Result<(), JsError> {
    let requirement = field("require").unwrap_or_default().parse()?;
    let judge = Judge::new(Checker::new(requirement)).with_spelling(controls);
    let (summary, kinds, seen, news) = Default::default();
    let comparison = failure::comparison(&judge);
    let mut run =
        Run { names: &names, file: 0, judge, comparison, summary, kinds, seen, news, has_refused: false };
    run.summary.duplicates = run.comparison.as_ref().map(|_| Duplicates::default());
    for file in 0..names.len() {
        (run.file, run.has_refused) = (file, false);
        run.check_file();
    }
    if run.summary.boards + run.summary.errors == 0 {
        run.summary.errors += 1;
        run.news.notes.push(Json::of(|note| _ = note.put("text", "no file holds a board")));
    }
    run.post();
    super::write((run.summary.json() + "\n").as_bytes());
    Ok(())
}

/// One of the job's files.
struct Stream {
    file: usize,
    at: u64,
}

impl io::Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = super::read(self.file, self.at as f64, buffer.len())
            .map_err(|_| io::Error::other("the file could not be read; if it has changed, open it again"))?;
        self.at += bytes.len() as u64;
        bytes.as_slice().read(buffer)
    }
}

/// A record, as a duplicate is shown beside it.
#[derive(Clone)]
struct Original {
    file: usize,
    index: u64,
    line: Option<u64>,
    givens: Box<str>,
}

/// The record that another repeats, or why that could not be compared.
type Repeated = Result<Original, String>;

/// What the page has not been told yet.
#[derive(Default)]
struct News {
    rows: Vec<Json>,
    notes: Vec<Json>,
    first: Option<Json>,
}

struct Run<'a> {
    names: &'a [String],
    /// The file that is being read.
    file: usize,
    judge: Judge,
    comparison: Option<Comparison>,
    summary: Summary,
    /// The number of failed records of each kind.
    kinds: BTreeMap<&'static str, u64>,
    /// The first record of each class of duplicates.
    seen: HashMap<Form, Original>,
    news: News,
    /// Whether this file has had a board that could not be compared. One error says it for all of them.
    has_refused: bool,
}

impl Run<'_> {
    fn check_file(&mut self) {
        let reader = match Reader::new(Stream { file: self.file, at: 0 }, &Options::default()) {
            Ok(reader) => reader,
            Err(error) => return self.fail(&[error], true),
        };
        let mut chunk = Chunk::default();
        while reader.read(&mut chunk) {
            self.check(&chunk);
            self.fail(chunk.errors(), chunk.is_empty());
            self.post();
        }
    }

    /// A folder's file with no trace of a board is only counted.
    fn fail(&mut self, errors: &[Error], is_empty: bool) {
        if is_empty
            && self.names[self.file].contains('/')
            && errors.first().is_some_and(Error::shows_no_board)
        {
            self.summary.skipped_files += 1;
            return;
        }
        self.summary.errors += errors.len() as u64;
        errors.iter().for_each(|error| self.note(&placed(error.line(), error.problem(), controls), true));
    }

    /// `is_carried` says that it may hold for any board of the file.
    fn note(&mut self, text: &str, is_carried: bool) {
        let text = self.in_file(self.file, text);
        let file = is_carried.then_some(self.file);
        self.news.notes.push(Json::of(|note| _ = note.put("text", text).put_some("file", file)));
    }

    fn check(&mut self, chunk: &Chunk) {
        for warning in chunk.warnings() {
            self.note(&placed(warning.line(), warning.problem(), controls), true);
        }
        let repeats = self.repeats(chunk);
        let verdicts = Verdicts::of(chunk, &self.judge).with_repeats(repeats.keys().copied());
        if let Some(record) = chunk.record(0).filter(|_| self.summary.boards == 0) {
            let sheet = sheet_of(&record, false);
            self.news.first = Some(Json::of(|it| _ = it.put("file", self.file).put_some("sheet", sheet)));
        }
        self.summary.add(&verdicts);
        self.summary.skipped_lines += chunk.skipped_lines();
        self.summary.warnings += chunk.warnings().len() as u64;

        let mut report = Vec::new();
        let failed = (0..chunk.len()).filter(|&index| !verdicts.passed(index));
        for (index, record) in failed.filter_map(|index| Some((index, chunk.record(index)?))) {
            let (parsed, repeated) = (Parsed::of_record(&record, controls), repeats.get(&index));
            let repeat = repeated.map(|repeated| match repeated {
                Ok(first) => Repeat::Of { file: &self.names[first.file], index: first.index },
                Err(why) => Repeat::Uncompared(why),
            });
            let finding = self.judge.decided(parsed.case(), verdicts.boards()[index]).with_repeat(repeat);
            finding.write_json(&self.names[self.file], &record, &mut report);
            report.push(b'\n');
            // A record that fails in two ways is listed under both.
            let as_repeat = repeated.map(|it| if it.is_ok() { Kind::Duplicate } else { Kind::Uncompared });
            for kind in Kind::all_of(&finding).chain(as_repeat) {
                let count = self.kinds.entry(kind.label()).or_default();
                *count += 1;
                if *count <= MOST_ROWS {
                    let row = self.row(kind, &record, &finding, repeated.filter(|_| Some(kind) == as_repeat));
                    self.news.rows.push(row);
                }
            }
        }
        super::write(&report);
    }

    /// The chunk's records that are not new, by their indexes in it.
    fn repeats(&mut self, chunk: &Chunk) -> BTreeMap<usize, Repeated> {
        let mut repeats = BTreeMap::new();
        let (Some(comparison), Some(counts)) = (&self.comparison, &mut self.summary.duplicates) else {
            return repeats;
        };
        for (at, record) in (0..).map_while(|index| chunk.record(index)).enumerate() {
            let Ok(board) = record.board() else { continue };
            let (file, index, line) = (self.file, record.index(), record.line());
            match comparison.form(board.clone(), record.unchecked()) {
                Ok(None) => {}
                Ok(Some(form)) => {
                    let new = || Original { file, index, line, givens: cells::spelled(board).into() };
                    let first = self.seen.entry(form).or_insert_with(new);
                    if (first.file, first.index) != (file, index) {
                        counts.within += 1;
                        repeats.insert(at, Ok(first.clone()));
                    }
                }
                Err(why) => {
                    counts.uncompared += 1;
                    repeats.insert(at, Err(format!("cannot look for duplicates: {why}")));
                }
            }
        }
        if let Some(why) = repeats.values().find_map(|it| it.as_ref().err()).filter(|_| !self.has_refused) {
            self.note(why, false);
            self.summary.errors += 1;
            self.has_refused = true;
        }
        repeats
    }

    fn row(&self, kind: Kind, record: &Record, finding: &Finding<'_>, repeated: Option<&Repeated>) -> Json {
        let original = repeated.and_then(|it| it.as_ref().ok());
        let original = original.map(|it| (self.place(it.file, it.index, it.line), &*it.givens));
        let why = match (&original, repeated) {
            (Some((place, _)), _) => format!("it repeats {place}"),
            (_, Some(Err(why))) => why.clone(),
            _ => kind.why(record, finding),
        };
        let failure = (!kind.shows_on_the_board()).then(|| {
            Json::of(|failure| {
                failure.put("failed", kind.label()).put("why", &why);
                if let Some((place, givens)) = &original {
                    failure
                        .put("place", place)
                        .put("original", givens)
                        .put_some("duplicates", field("duplicates"));
                }
            })
        });
        let id = record.id().map(|id| format!(" ({id})")).unwrap_or_default();
        Json::of(|row| {
            row.put("kind", kind.label())
                .put("place", self.place(self.file, record.index(), record.line()) + &id);
            row.put("why", &why).put("file", self.file).put_some("failure", failure);
            row.put_some("sheet", sheet_of(record, kind == Kind::Answer));
        })
    }

    fn place(&self, file: usize, index: u64, line: Option<u64>) -> String {
        let place = match line {
            Some(line) if line == index => format!("line {line}"),
            Some(line) => format!("board {index}, line {line}"),
            None => format!("board {index}"),
        };
        self.in_file(file, &place)
    }

    /// The text after its file's name, if there are several files.
    fn in_file(&self, file: usize, text: &str) -> String {
        if self.names.len() > 1 { format!("`{}`: {text}", self.names[file]) } else { text.into() }
    }

    fn post(&mut self) {
        let (News { rows, notes, first }, summary) = (std::mem::take(&mut self.news), &self.summary);
        let is_clear = summary.failed() == 0 && summary.errors == 0;
        let tone = match () {
            () if summary.failed() > 0 => "bad",
            () if summary.errors + summary.skipped_lines > 0 => "doubt",
            () => "good",
        };
        let mut details = summary.details(false);
        if is_clear && self.judge.checker().requirement() == Requirement::Valid {
            details
                .push("valid does not mean solvable: choose Unique to check for exactly one solution".into());
        }
        reply(|reply| {
            reply.put_object("tally", |tally| {
                tally
                    .put("boards", summary.boards)
                    .put("passed", summary.passed)
                    .put("errors", summary.errors);
                tally.put("tone", tone).put("details", &details[..]);
                tally.put_object("kinds", |kinds| {
                    self.kinds.iter().for_each(|(kind, n)| _ = kinds.put(kind, n))
                });
                tally.put("rows", &rows[..]).put("notes", &notes[..]).put_some("first", first);
            });
        });
    }
}
