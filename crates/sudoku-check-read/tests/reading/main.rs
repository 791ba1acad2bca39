//! Reads boards in every notation, whole and damaged, through the public interface.

mod answers;
#[cfg(feature = "npy")]
mod arrays;
mod audit;
mod beside;
mod damage;
mod documents;
mod dropped;
mod forms;
mod frames;
mod grids;
mod ids;
mod lines;
mod moves;
mod nested;
mod pairing;
#[cfg(feature = "parquet")]
mod parquet;
mod planted;
mod properties;
mod replies;
mod streams;
mod tables;
mod unchecked;
#[cfg(feature = "xlsx")]
mod workbooks;

use std::io::Cursor;

use sudoku_check::{Board, Shape};
use sudoku_check_read::{Chunk, Error, ErrorKind, Options, Reader, Record, find_answer_to};

const PUZZLE: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const PAIR: &str = "PUZZLE SOLUTION";

/// All that a reader gives.
#[derive(Debug, Default)]
struct Reading {
    records: Vec<Record>,
    warnings: Vec<String>,
    /// The first error that is no loose end.
    error: Option<Error>,
    loose_ends: Vec<String>,
    skipped_lines: u64,
}

impl Reading {
    fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self::with(bytes, |_| {})
    }

    fn with(bytes: impl AsRef<[u8]>, set: impl FnOnce(&mut Options)) -> Self {
        let mut options = Options::default();
        set(&mut options);
        Self::from(Reader::new(Cursor::new(bytes.as_ref().to_vec()), &options))
    }

    fn from(reader: Result<Reader, Error>) -> Self {
        let (mut reading, mut chunk) = (Self::default(), Chunk::default());
        match reader {
            Err(error) => reading.error = Some(error),
            Ok(reader) => {
                while reader.read(&mut chunk) {
                    reading.records.extend((0..chunk.len()).filter_map(|index| chunk.record(index)));
                    reading.warnings.extend(chunk.warnings().iter().map(ToString::to_string));
                    reading.skipped_lines += chunk.skipped_lines();
                    let (loose_ends, others): (Vec<_>, Vec<_>) =
                        chunk.errors().iter().cloned().partition(|error| error.kind() == ErrorKind::LooseEnd);
                    reading.loose_ends.extend(loose_ends.iter().map(ToString::to_string));
                    reading.error = others.into_iter().next();
                }
            }
        }
        reading
    }

    /// Each record as its board and its answer, with the two usual boards by name and `!` before a fault.
    fn spelled(&self) -> Vec<String> {
        let spell = |board: Result<&Board, &str>| match board {
            Ok(board) => board.to_string().replace(PUZZLE, "PUZZLE").replace(SOLUTION, "SOLUTION"),
            Err(why) => format!("!{why}"),
        };
        let both = |record: &Record| {
            [record.board()].into_iter().chain(record.answer()).map(spell).collect::<Vec<_>>()
        };
        self.records.iter().map(|record| both(record).join(" ")).collect()
    }

    /// What the records list as unchecked.
    fn unchecked(&self) -> Vec<&str> {
        self.records.iter().flat_map(Record::unchecked).map(|item| item.text()).collect()
    }

    /// Whether the command would exit 0.
    fn passes(&self) -> bool {
        self.error.is_none() && self.loose_ends.is_empty() && self.records.iter().all(passes)
    }

    /// Asserts the records, and that nothing is left in doubt.
    #[track_caller]
    fn is(&self, expected: &[&str]) -> &Self {
        assert_eq!((&self.loose_ends[..], self.unchecked()), (&[][..], vec![]));
        self.has(expected)
    }

    /// Asserts the records, and that there is no error but loose ends.
    #[track_caller]
    fn has(&self, expected: &[&str]) -> &Self {
        assert_eq!(self.error, None);
        assert_eq!(self.spelled(), expected);
        self
    }

    /// Asserts a loose end.
    #[track_caller]
    fn stops(&self, words: &str) -> &Self {
        assert!(
            self.loose_ends.iter().any(|why| why.contains(words)),
            "{words}: {:?} {:?}",
            self.loose_ends,
            self.spelled()
        );
        self
    }

    /// Asserts that some record lists this as unchecked.
    #[track_caller]
    fn leaves(&self, words: &str) -> &Self {
        assert!(
            self.unchecked().iter().any(|text| text.contains(words)),
            "{words}: {:?} {:?}",
            self.unchecked(),
            self.loose_ends
        );
        self
    }

    #[track_caller]
    fn fails(&self, words: &str) -> &Self {
        assert!(
            self.error.as_ref().is_some_and(|error| error.to_string().contains(words)),
            "{words}: {self:?}"
        );
        self
    }

    #[track_caller]
    fn warns(&self, words: &str) {
        assert!(
            matches!(&self.warnings[..], [warning] if warning.contains(words)),
            "{words}: {:?}",
            self.warnings
        );
    }
}

/// Asserts that each text gives its records, with nothing in doubt, and lists all the texts that do not.
#[track_caller]
fn assert_read(cases: &[(String, &[&str])]) {
    let fault = |(text, expected): &(String, &[&str])| {
        let reading = Reading::of(text);
        let is_quiet =
            reading.warnings.is_empty() && reading.loose_ends.is_empty() && reading.unchecked().is_empty();
        let is_right = reading.spelled() == *expected && reading.error.is_none() && is_quiet;
        (!is_right).then(|| {
            format!(
                "{text}\n=> {:?} {:?} {:?}\n",
                reading.spelled(),
                reading.error,
                (&reading.warnings, &reading.loose_ends)
            )
        })
    };
    let faults: Vec<_> = cases.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// A line's cells as rows, with this blank.
fn rows(line: &str, blank: &str) -> forms::Rows {
    let cells: Vec<_> =
        line.chars().map(|cell| if cell == '.' { blank.into() } else { cell.to_string() }).collect();
    cells.chunks(cells.len().isqrt()).map(<[String]>::to_vec).collect()
}

fn passes(record: &Record) -> bool {
    let solves = |answer: Result<&Board, _>| {
        record.board().and_then(|puzzle| Ok(sudoku_check::score(puzzle, answer?).passed())) == Ok(true)
    };
    record.board().is_ok_and(Board::is_valid)
        && record.unchecked().is_empty()
        && record.answer().into_iter().chain(record.key()).all(solves)
}

/// The answer in a reply to an empty puzzle of this shape.
fn find_answer(reply: &str, shape: Shape) -> Result<Board, String> {
    find_answer_to(reply, &Board::empty(shape)).map_err(|why| why.to_string())
}
