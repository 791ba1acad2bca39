//! Hands out a file's chunks to any number of threads.
//!
//! Each call of `read` has three steps. It *loads* a numbered block and does all that needs no other block, in
//! parallel. It then waits its turn to *finish* what depends on the blocks before it: numbering, and records that
//! straddle blocks. Last it *seals* the chunk, in parallel again.

#[cfg(any(feature = "npy", feature = "parquet", feature = "xlsx"))]
mod binary;
pub(crate) mod chunk;
mod input;
mod signature;
mod stream;
#[cfg(test)]
mod tests;
mod turns;
mod utf16;
pub mod values;

use std::io::Read;
use std::path::Path;
use std::sync::{Condvar, Mutex, PoisonError};

use crate::account::ledger::Ledger;
use crate::options::{Format, Options};
use crate::pair::Unpaired;
use crate::parse::profile::Profile;
use crate::problem::error::{Error, ErrorKind, Warning};
use crate::problem::{Problem, Setting};
use crate::record::Record;
use crate::sight::evidence;
use crate::source::chunk::{Chunk, Source};
use crate::source::input::{Input, Progress};
use crate::source::stream::TextSource;
use crate::source::turns::{lock, lock_when};
use crate::syntax::text_of;

/// Streams the records of one file.
///
/// ```
/// use sudoku_check::{Checker, Requirement, Status};
/// use sudoku_check_read::{Chunk, Options, Reader};
///
/// let reader = Reader::new(&b"1..4..1..1..4..1\n11..............\n"[..], &Options::default())?;
/// let (mut chunk, mut statuses) = (Chunk::default(), Vec::new());
/// while reader.read(&mut chunk) {
///     statuses.extend(Checker::new(Requirement::Valid).check_many(&chunk.boards()));
///     assert_eq!(chunk.error(), None);
/// }
/// assert_eq!(statuses, [Status::Valid, Status::Conflict]);
/// # Ok::<(), sudoku_check_read::Error>(())
/// ```
pub struct Reader {
    source: Box<dyn Source>,
    progress: Progress,
    turn: Mutex<Turn>,
    turn_passed: Condvar,
}

#[derive(Default)]
struct Turn {
    sequence: u64,
    records: u64,
    skipped_lines: u64,
    ended: bool,
    /// Whether the file was plainly meant to hold boards.
    names_boards: bool,
    /// The file's warnings and errors so far. The errors are reported after its last record.
    remarks: Ledger,
    /// `None` if no answers are looked for.
    unpaired: Option<Unpaired>,
    allows_unchecked: bool,
    answers: Option<Box<Records>>,
}

impl Reader {
    /// Opens a file, a named pipe or a device, and reads enough of it to tell its format.
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        let profile = Profile::new(options)?;
        Self::from_input(Input::open(path.as_ref(), options.input == Some(Format::Lines))?, profile)
    }

    /// Starts on a stream, and reads enough of it to tell its format.
    ///
    /// With [`Format::Lines`], a line that has arrived is read without waiting for more.
    pub fn new(stream: impl Read + Send + 'static, options: &Options) -> Result<Self, Error> {
        let profile = Profile::new(options)?;
        Self::from_input(Input::stream(stream, options.input == Some(Format::Lines))?, profile)
    }

    /// Starts on a file that is in memory.
    pub fn from_bytes(bytes: Vec<u8>, options: &Options) -> Result<Self, Error> {
        Self::new(std::io::Cursor::new(bytes), options)
    }

    pub(crate) fn from_input(input: Input, mut profile: Profile) -> Result<Self, Error> {
        let (progress, names_boards) = (input.progress(), names_boards(&input.head));
        let options = &profile.options;
        // On a pipe, each line is answered before the next arrives. Our own records hold their own answers.
        profile.is_apart = options.input == Some(Format::Lines)
            || !options.wants_answers()
            || memchr::memmem::find(&input.head[..input.head.len().min(4096)], br#""type":"board""#)
                .is_some();
        let unpaired = (options.answer_column.is_none() && !profile.is_apart).then(Unpaired::default);
        let turn =
            Turn { names_boards, unpaired, allows_unchecked: options.allows_unchecked, ..Turn::default() };
        let format = profile
            .options
            .input
            .map_or_else(|| signature::format_of(&input.head), |format| Ok(Some(format)))?;
        let source: Box<dyn Source> = match format {
            #[cfg(feature = "npy")]
            Some(Format::Npy) => Box::new(crate::source::binary::npy::Npy::new(input, profile)?),
            #[cfg(feature = "parquet")]
            Some(Format::Parquet) => Box::new(crate::source::binary::parquet::Parquet::new(input, profile)?),
            #[cfg(feature = "xlsx")]
            Some(Format::Xlsx) => Box::new(crate::source::binary::xlsx::Xlsx::new(input, profile)?),
            #[allow(unreachable_patterns, reason = "only builds that lack a feature get here")]
            Some(format @ (Format::Npy | Format::Parquet | Format::Xlsx)) => {
                return Err(Error::refused(format!(
                    "{format} files are not read here, but the sudoku-check command reads them"
                )));
            }
            _ => Box::new(TextSource::new(input, profile).map_err(|error| error.with_trace(names_boards))?),
        };
        Ok(Self { source, progress, turn: Mutex::new(turn), turn_passed: Condvar::new() })
    }

    /// Pairs each record with the one at the same position in `answers`, in place of its own answer.
    ///
    /// Where `answers` has an answer column, that is taken. An empty or damaged row there holds its place, as a
    /// malformed answer. If one file is longer, an error follows the records that were paired.
    pub fn with_answers(self, mut answers: Self) -> Self {
        answers.source.expect_answers();
        (lock(&self.turn).unpaired, lock(&answers.turn).unpaired) = (None, None);
        lock(&self.turn).answers = Some(Box::new(Records::new(answers)));
        self
    }

    /// Fills the chunk with the next records, or returns `false` at the end of the file.
    ///
    /// Any number of threads may call this at once, each with its own chunk. What the chunks hold does not depend
    /// on the number of threads, and [`Chunk::sequence`] gives their order.
    pub fn read(&self, chunk: &mut Chunk) -> bool {
        chunk.clear();
        if lock(&self.turn).ended {
            return false;
        }
        let _guard = EndOnPanic(self);
        chunk.sequence = self.source.load(chunk);
        let is_due = |turn: &Turn| turn.ended || turn.sequence == chunk.sequence;
        let sleep = |turn| self.turn_passed.wait(turn).unwrap_or_else(PoisonError::into_inner);
        let mut turn = lock_when(&self.turn, is_due, sleep);
        if turn.ended {
            chunk.clear();
            return false;
        }
        self.source.finish(chunk);
        turn.pass(chunk);
        drop(turn);
        self.turn_passed.notify_all();
        chunk.seal();
        true
    }

    /// The number of bytes consumed, and the file's size if it is known. Both count compressed bytes.
    pub fn progress(&self) -> (u64, Option<u64>) {
        self.progress.get()
    }

    /// The records one by one, on this thread, and then the errors, loose ends among them. It gives no warnings.
    pub fn records(self) -> impl Iterator<Item = Result<Record, Error>> + Send + Sync {
        let mut records = Records::new(self);
        std::iter::from_fn(move || records.next(&mut Vec::new()))
    }
}

impl Turn {
    fn pass(&mut self, chunk: &mut Chunk) {
        chunk.first = self.records;
        self.skipped_lines += chunk.skipped_lines();
        if let Some((line, doubt)) =
            self.unpaired.as_mut().and_then(|all| all.take(chunk.len(), |at| chunk.record_without_id(at)))
        {
            chunk.ledger.loose_end(line, doubt, self.allows_unchecked);
        }
        let is_whole = chunk.is_last && chunk.error.is_none();
        if let Some(answers) = &mut self.answers
            && let Err(error) = pair(chunk, answers)
        {
            chunk.ledger.truncate(chunk.paired.len());
            chunk.error = Some(error);
        }
        let (known, remarks) = (self.remarks.warnings.len(), &mut self.remarks);
        chunk.ledger.errors.drain(..).for_each(|error| remarks.fail(error));
        chunk
            .ledger
            .warnings
            .drain(..)
            .for_each(|warning| remarks.warn(warning.line.unwrap_or(0), warning.problem));
        chunk.ledger.warnings.extend_from_slice(&remarks.warnings[known..]);
        self.records += chunk.len() as u64;
        self.sequence += 1;
        self.ended = chunk.is_last || chunk.error.is_some();
        if self.ended {
            let is_empty = is_whole && self.records == 0 && remarks.errors.is_empty();
            let empty = is_empty.then(|| {
                no_board(self.skipped_lines).with_trace(self.names_boards || !remarks.warnings.is_empty())
            });
            chunk.errors.extend(remarks.errors.drain(..).chain(empty.or(chunk.error.take())));
        }
    }
}

fn no_board(skipped_lines: u64) -> Error {
    let lines = match skipped_lines {
        0 => return Error::new(ErrorKind::NoBoard, "no board found: there is nothing to check"),
        1 => "1 line".into(),
        count => format!("{count} lines"),
    };
    let cause = format!(
        "no board found in its {lines} of text: a 9x9 board is a line of 81 cells, a grid of 9 rows or a nested list"
    );
    let problem =
        Problem::new(cause).suggest("for symbols other than digits, pass {}", &[(Setting::Symbols, None)]);
    Error::new(ErrorKind::NoBoard, problem)
}

/// Whether a file's first line has a key or a column such as `puzzle`, or it is a page that speaks of Sudoku
/// and has digits like givens.
fn names_boards(head: &[u8]) -> bool {
    let line = head[..head.len().min(256)].split(|&byte| byte == b'\n').next().unwrap_or_default();
    let mut fields = line.split(|byte| b",;\t{[:".contains(byte)).map(|field| text_of(field.trim_ascii()));
    fields.clone().count() > 1
        && fields.any(|field| ["puzzle", "puzzle_id"].contains(&field.trim_matches('"')))
        || line.starts_with(b"<")
            && ["<html", "udoku"].iter().all(|word| memchr::memmem::find(head, word.as_bytes()).is_some())
            && evidence::has_digits_like_givens(head)
}

/// Every record of a text in any of the text formats. It is an error if there is none, or if there is a loose end.
pub fn read_text(text: &str, options: &Options) -> Result<Vec<Record>, Error> {
    Reader::from_bytes(text.into(), options)?.records().collect()
}

/// Gives each record of the chunk the next of the answers.
fn pair(chunk: &mut Chunk, answers: &mut Records) -> Result<(), Error> {
    let mut warnings = Vec::new();
    let mut next = |answers: &mut Records| answers.next(&mut warnings).transpose().map_err(Error::in_answers);
    let unequal = |shorter: &str, count: u64, longer: &str, hint: &str| {
        let message = format!("the {shorter} end after {count}, but there are more {longer}");
        Error::new(ErrorKind::UnequalLength, message + "; the two files must be of equal length" + hint)
    };
    while chunk.paired.len() < chunk.len() {
        let count = chunk.first + chunk.paired.len() as u64;
        let Some(record) = next(answers)? else {
            let hint = match lock(&answers.reader.turn).skipped_lines {
                0 => "",
                _ => {
                    ". Text before the first answer, or between grids, was skipped and holds no answer's place"
                }
            };
            return Err(unequal("answers", count, "puzzles", hint));
        };
        chunk.paired.push(record.answer.unwrap_or(record.board).map_err(|why| match record.line {
            0 => why.of_answer(),
            line => why.of_answer().map_cause(|cause| format!("{cause} (line {line} of the answers)")),
        }));
    }
    if chunk.is_last && chunk.error.is_none() && next(answers)?.is_some() {
        return Err(unequal("puzzles", chunk.first + chunk.len() as u64, "answers", ""));
    }
    for Warning { problem, .. } in warnings {
        chunk.ledger.warn(0, problem.of_answer().map_cause(|cause| format!("in the answers: {cause}")));
    }
    Ok(())
}

/// A reader taken record by record.
struct Records {
    reader: Reader,
    chunk: Chunk,
    next: usize,
}

impl Records {
    fn new(reader: Reader) -> Self {
        Self { reader, chunk: Chunk::default(), next: 0 }
    }

    fn next(&mut self, warnings: &mut Vec<Warning>) -> Option<Result<Record, Error>> {
        loop {
            if let Some(record) = self.chunk.record(self.next) {
                self.next += 1;
                return Some(Ok(record));
            }
            if !self.chunk.errors.is_empty() {
                return Some(Err(self.chunk.errors.remove(0)));
            }
            self.next = 0;
            if !self.reader.read(&mut self.chunk) {
                return None;
            }
            warnings.append(&mut self.chunk.ledger.warnings);
        }
    }
}

/// Keeps a panic in the caller's stream from leaving the other threads waiting for its turn.
struct EndOnPanic<'a>(&'a Reader);

impl Drop for EndOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            lock(&self.0.turn).ended = true;
            self.0.turn_passed.notify_all();
        }
    }
}
