//! A run of records that one thread checks as a batch.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use sudoku_check::{Batch, Encoding, Shape, Tokens};

use crate::account::ledger::{Ledger, PLACEHOLDER, Part};
use crate::cells::{Found, Symbols, Written};
use crate::problem::error::{Error, Warning};
use crate::record::{Record, id_in};
use crate::syntax::value::number_text;

/// Consecutive records of a file, as [`Reader::read`](crate::Reader::read) leaves them. Reuse one for each thread.
#[derive(Debug, Default)]
pub struct Chunk {
    pub(crate) sequence: u64,
    /// The number of records in the chunks before this one.
    pub(crate) first: u64,
    /// A block of the file, and after it the boards that were not usable as they stood.
    pub(crate) bytes: Vec<u8>,
    /// How the boards that stand in `bytes` are written.
    pub(crate) form: Option<(Shape, Encoding)>,
    pub(crate) ledger: Ledger,
    /// Where the id of each record that stands in `bytes` is.
    pub(crate) id_places: OnceLock<Vec<Range<usize>>>,
    /// Those ids themselves, in a format that has them as numbers. NaN is none.
    pub(crate) numeric_ids: Vec<f64>,
    pub(crate) guess: Guess,
    /// The answers from another file, one a record.
    pub(crate) paired: Vec<Found>,
    /// The error that keeps the file from being read any further.
    pub(crate) error: Option<Error>,
    /// That error and all the others of the file, in its last chunk.
    pub(crate) errors: Vec<Error>,
    pub(crate) is_last: bool,
}

/// The middle of a block of text, read before the blocks ahead of it were.
#[derive(Debug, Default)]
pub(crate) struct Guess {
    /// Where it starts and ends, each as an offset and a line.
    pub span: Option<[(usize, u64); 2]>,
    pub ledger: Ledger,
}

/// A file in one of the formats.
pub(crate) trait Source: Send + Sync {
    /// Loads the next block into the chunk and returns its number. Any thread may call this at any time.
    fn load(&self, chunk: &mut Chunk) -> u64;

    /// Completes a loaded chunk. Calls come in the order of the blocks.
    fn finish(&self, _chunk: &mut Chunk) {}

    /// Says that the file holds answers.
    fn expect_answers(&mut self);
}

impl Chunk {
    /// The chunk's place in its file: 0, 1, 2 and so on, with no gaps.
    pub fn sequence(&self) -> u64 {
        self.sequence
    }

    /// The number of records.
    pub fn len(&self) -> usize {
        self.ledger.len()
    }

    /// Whether there is no record. Later chunks may still have some.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A record's [index](Record::index), [line](Record::line) and [sheet](Record::sheet), without a copy of its board.
    #[inline]
    pub fn position(&self, index: usize) -> Option<(u64, Option<u64>, Option<&str>)> {
        let number = self.first + index as u64 + 1;
        Some(match self.part(index)? {
            (_, Part::Parsed(record)) => (number, record.line(), record.sheet()),
            (start, Part::InPlace { line, step, .. }) => {
                (number, Some(line + step * (index - start) as u64).filter(|&line| line > 0), None)
            }
        })
    }

    /// The same for its [id](Record::id).
    #[inline]
    pub fn id(&self, index: usize) -> Option<Cow<'_, str>> {
        match (&self.part(index)?.1, self.id_places.get_or_init(|| self.find_ids()).get(index)) {
            (Part::Parsed(record), _) => record.id().map(Cow::from),
            (_, Some(place)) => id_in(str::from_utf8(&self.bytes[place.clone()]).ok()?).map(Cow::from),
            _ => self.numeric_ids.get(index).filter(|id| !id.is_nan()).map(|&id| number_text(id).into()),
        }
    }

    /// Whether any record may have an id.
    #[doc(hidden)]
    pub fn has_ids(&self) -> bool {
        self.id_places.get_or_init(|| self.find_ids()).len() + self.numeric_ids.len() > 0
            || self.ledger.records(0).any(|record| record.id.is_some())
    }

    fn find_ids(&self) -> Vec<Range<usize>> {
        let (mut places, parts) = (Vec::new(), &self.ledger.parts);
        for ((start, part), end) in
            parts.iter().zip(parts.iter().skip(1).map(|next| next.0).chain([self.len()]))
        {
            if let &Part::InPlace { ids: Some((ref finder, mut at)), .. } = part {
                places.resize(*start, 0..0);
                places.extend((*start..end).map(|_| finder.next_id(&self.bytes, &mut at)));
            }
        }
        places
    }

    #[inline]
    fn part(&self, index: usize) -> Option<&(usize, Part)> {
        let parts = &self.ledger.parts;
        (index < self.len()).then(|| &parts[parts.partition_point(|&(start, _)| start <= index) - 1])
    }

    /// A copy of one record, counted from 0 in this chunk.
    #[inline]
    pub fn record(&self, index: usize) -> Option<Record> {
        let mut record = self.record_without_id(index)?;
        record.id = record.id.take().or_else(|| self.id(index).map(Into::into));
        Some(record)
    }

    /// The same, with no search of the chunk for its ids.
    pub(crate) fn record_without_id(&self, index: usize) -> Option<Record> {
        let ((start, part), answers) = (self.part(index)?, &self.ledger.answers);
        let copy = |batch: Batch<'_>| {
            let symbols =
                if batch.shape().side() <= 9 { Symbols::STANDARD } else { Symbols::Numbers { first: 1 } };
            let board = batch.board(index).map_err(|error| error.to_string())?;
            Ok(Written { symbols, ..board.into() })
        };
        let mut record = match part {
            Part::Parsed(record) => record.clone(),
            Part::InPlace { line, step, .. } => {
                let has_answer = answers.get(index).is_some_and(|&offset| offset != PLACEHOLDER);
                Record {
                    answer: has_answer.then(|| copy(self.batch(answers))),
                    ..Record::new(line + step * (index - start) as u64, copy(self.boards()))
                }
            }
        };
        record.index = self.first + index as u64 + 1;
        Some(match self.paired.get(index) {
            // Where the rules were not all read, only the stored solution can judge an answer.
            Some(answer) if record.key.is_none() && !record.unchecked.is_empty() => {
                record.clone().with_key(record.answer).with_answer(Some(answer.clone()))
            }
            Some(answer) => record.with_answer(Some(answer.clone())),
            None => record,
        })
    }

    /// The line or row that a record stands in, every byte, with its line end. It is `None` if the record has no line
    /// or row to itself, as in a grid or a JSON document, or without [`Options::keeps_source`](crate::Options).
    pub fn source(&self, index: usize) -> Option<&[u8]> {
        let sources = &self.ledger.sources;
        let (records, bytes) = sources.get(sources.partition_point(|(records, _)| records.end <= index))?;
        records.contains(&index).then_some(bytes)
    }

    /// With [`Options::keeps_source`](crate::Options), a table's header row if it is in this chunk.
    pub fn header(&self) -> &[u8] {
        &self.ledger.header
    }

    /// Every record's board, for the batch kernels.
    ///
    /// A board that is malformed, has rules, a key or something [unchecked](Record::unchecked), or is not of the chunk's prevailing shape, is malformed in the batch:
    /// ask [`Self::record`] for it.
    pub fn boards(&self) -> Batch<'_> {
        self.batch(&self.ledger.boards)
    }

    /// Every record's answer, or `None` if no record has one. An answer that is missing, or that
    /// [`Self::boards`] would not carry, is malformed in the batch.
    pub fn answers(&self) -> Option<Batch<'_>> {
        (!self.ledger.answers.is_empty()).then(|| self.batch(&self.ledger.answers))
    }

    /// The number of lines that hold text but no board: titles, comments, headers.
    pub fn skipped_lines(&self) -> u64 {
        self.ledger.skipped_lines
    }

    /// What is worth knowing about this part of the file. No warning comes twice in a file.
    pub fn warnings(&self) -> &[Warning] {
        &self.ledger.warnings
    }

    /// The first of [`Self::errors`].
    pub fn error(&self) -> Option<&Error> {
        self.errors.first()
    }

    /// Why the file is not all checked: its refusals and loose ends, and what kept it from being read to its end.
    /// They come in its last chunk.
    pub fn errors(&self) -> &[Error] {
        &self.errors
    }

    fn batch<'a>(&'a self, offsets: &'a [usize]) -> Batch<'a> {
        let (shape, encoding) = self.form.unwrap_or((Shape::CLASSIC, Encoding::Text));
        Batch::at_offsets(&self.bytes, offsets, shape, encoding)
    }

    /// Forgets the records. The buffer keeps its length, so that the next block need not zero it.
    pub(crate) fn clear(&mut self) {
        self.ledger.clear();
        self.paired.clear();
        self.numeric_ids.clear();
        self.id_places.take();
        self.errors.clear();
        (self.form, self.guess.span, self.error, self.is_last) = (None, None, None, false);
    }

    /// Writes the parsed boards into the buffer, so that the batches carry them too.
    pub(crate) fn seal(&mut self) {
        let shapes = self.ledger.records(0).filter_map(|record| Some(record.board().ok()?.shape()));
        let form =
            self.form.unwrap_or_else(|| (crate::majority(shapes).unwrap_or(Shape::CLASSIC), Encoding::Text));
        self.form = Some(form);
        let has_answers = self.ledger.records(0).any(|record| record.answer.is_some());
        let Ledger { boards, answers, parts, .. } = &mut self.ledger;
        if has_answers || !answers.is_empty() || !self.paired.is_empty() {
            answers.resize(boards.len(), PLACEHOLDER);
        }
        for (index, part) in parts {
            let Part::Parsed(record) = part else { continue };
            if record.key.is_none() && record.unchecked.is_empty() {
                boards[*index] = spell(&record.board, form, &mut self.bytes);
            }
            if let Some(answer) = &record.answer {
                answers[*index] = spell(answer, form, &mut self.bytes);
            }
        }
        for (offset, answer) in answers.iter_mut().zip(&self.paired) {
            *offset = spell(answer, form, &mut self.bytes);
        }
    }
}

/// Appends a board to the buffer and returns its offset. A chunk never holds `Tokens::ZeroBased`, whose blank is no byte.
fn spell(found: &Found, (shape, encoding): (Shape, Encoding), bytes: &mut Vec<u8>) -> usize {
    let board = found.as_ref().ok().map(|written| &written.board);
    let Some(board) = board.filter(|board| board.shape() == shape && board.is_classic()) else {
        return PLACEHOLDER;
    };
    let (start, values) = (bytes.len(), board.values());
    match encoding {
        Encoding::Text if shape.side() <= 9 => bytes.extend(values.iter().map(|value| value + b'0')),
        Encoding::Text => {
            bytes.extend(values.iter().map(|&value| b".123456789ABCDEFGHIJKLMNOP"[usize::from(value)]));
        }
        Encoding::Integers(Tokens::Hrm) => bytes.extend(values.iter().map(|value| value + 1)),
        _ => bytes.extend_from_slice(values),
    }
    start
}
