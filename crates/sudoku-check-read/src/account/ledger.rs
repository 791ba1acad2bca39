//! What the account has found in a stretch of a file.

use std::fmt::Debug;
use std::ops::Range;
use std::sync::Arc;

use crate::pair::Entry;
use crate::pair::columns::Table;
use crate::problem::Problem;
use crate::problem::error::{Error, Warning};
use crate::record::Record;
use crate::sight::{Seen, Sighting, Weight};

/// The offset of a board that does not stand in the buffer.
pub(crate) const PLACEHOLDER: usize = usize::MAX;

/// A file gets no more warnings than this, and no more errors.
const MOST_REMARKS: usize = 20;

#[derive(Debug, Default)]
pub(crate) struct Ledger {
    /// The offset of each record's board in the chunk's buffer.
    pub boards: Vec<usize>,
    /// The same for the answers. It stops after the last one that stands in the buffer.
    pub answers: Vec<usize>,
    /// Each part with the index of its first record.
    pub parts: Vec<(usize, Part)>,
    /// The cells that templates took from between separators, which go after the buffer.
    pub gathered: Vec<u8>,
    /// The bytes of each line or row, if they are asked for, with the records that it gave.
    pub sources: Vec<(Range<usize>, Box<[u8]>)>,
    pub header: Vec<u8>,
    pub skipped_lines: u64,
    pub warnings: Vec<Warning>,
    /// The refusals and loose ends. The rest of the file is still read.
    pub errors: Vec<Error>,
    /// `Some` while the head of a file is surveyed.
    pub notes: Option<Notes>,
}

/// What a survey learns from.
#[derive(Debug, Default)]
pub(crate) struct Notes {
    pub entries: Vec<Entry>,
    pub tables: Vec<Table>,
    /// About how many cells were sighted.
    pub cells: usize,
    /// The weight of the weightiest refusal or doubt.
    pub objection: Option<Weight>,
    pub has_marks_after_boards: bool,
    pub has_broken_syntax: bool,
}

impl Notes {
    pub(super) fn add(&mut self, leftover: &Sighting, is_noise: bool) {
        self.has_broken_syntax |= matches!(leftover.seen, Seen::Damage(_));
        if !is_noise && (leftover.is_objection() || matches!(leftover.seen, Seen::Board(_))) {
            self.objection = self.objection.max(Some(leftover.weight));
        }
    }

    pub fn add_rows(&mut self, rows: Vec<Table>) {
        for row in rows {
            match self.tables.iter_mut().find(|table| table.place == row.place) {
                Some(table) => table.add(row),
                None => self.tables.extend((self.tables.len() < crate::SAMPLE).then_some(row)),
            }
        }
    }
}

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "there are few runs, and a box would slow each parsed record")]
pub(crate) enum Part {
    /// Records that stand in the buffer, from this line on, each so many lines after the last.
    InPlace {
        line: u64,
        step: u64,
        /// What finds their ids, and the offset of the first record.
        ids: Option<(Arc<dyn IdFinder>, usize)>,
    },
    Parsed(Record),
}

/// Few ids are ever shown, so those of a run are found only when one is asked for.
pub(crate) trait IdFinder: Debug + Send + Sync {
    /// Where the id of the record at this offset stands. Moves the offset past the record.
    fn next_id(&self, block: &[u8], at: &mut usize) -> Range<usize>;
}

/// The length of a ledger at some point.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mark {
    records: usize,
    skipped_lines: u64,
    warnings: usize,
    errors: usize,
}

impl Ledger {
    pub fn len(&self) -> usize {
        self.boards.len()
    }

    pub(super) fn push(&mut self, record: Record) {
        self.parts.push((self.len(), Part::Parsed(record)));
        self.boards.push(PLACEHOLDER);
    }

    /// Starts a run of records that stand in the buffer. The caller adds their offsets.
    pub fn start_run(&mut self, line: u64, step: u64, has_answers: bool) {
        self.parts.push((self.len(), Part::InPlace { line, step, ids: None }));
        if has_answers {
            self.answers.resize(self.len(), PLACEHOLDER);
        }
    }

    /// The records that were parsed, from this index on.
    pub fn records(&self, from: usize) -> impl DoubleEndedIterator<Item = &Record> {
        let parts = &self.parts[self.parts.partition_point(|&(start, _)| start < from)..];
        parts.iter().filter_map(|(_, part)| if let Part::Parsed(record) = part { Some(record) } else { None })
    }

    /// Adds a warning, unless there is one like it.
    pub fn warn(&mut self, line: u64, problem: Problem) {
        if self.warnings.len() < MOST_REMARKS && self.warnings.iter().all(|known| known.problem != problem) {
            self.warnings.push(Warning { line: (line > 0).then_some(line), problem });
        }
    }

    /// The same for an error.
    pub fn fail(&mut self, error: Error) {
        if self.errors.len() < MOST_REMARKS
            && self.errors.iter().all(|known| known.problem() != error.problem())
        {
            self.errors.push(error);
        }
    }

    pub fn mark(&self) -> Mark {
        let (warnings, errors) = (self.warnings.len(), self.errors.len());
        Mark { records: self.len(), skipped_lines: self.skipped_lines, warnings, errors }
    }

    /// Forgets all that came after the mark.
    pub fn rewind(&mut self, mark: Mark) {
        self.truncate(mark.records);
        self.skipped_lines = mark.skipped_lines;
        self.warnings.truncate(mark.warnings);
        self.errors.truncate(mark.errors);
    }

    pub fn truncate(&mut self, records: usize) {
        self.boards.truncate(records);
        self.answers.truncate(records);
        self.parts.truncate(self.parts.partition_point(|&(start, _)| start < records));
        self.sources.truncate(self.sources.partition_point(|(range, _)| range.start < records));
    }

    pub fn clear(&mut self) {
        self.rewind(Mark::default());
        self.gathered.clear();
        self.header.clear();
    }

    /// Takes over the account of the next stretch, whose line `from` is line `to` of the file. This one must have
    /// gathered no cells.
    pub fn append(&mut self, next: &mut Self, from: u64, to: u64) {
        let (first, moved) = (self.len(), |line: u64| line - from + to);
        if !next.answers.is_empty() {
            self.answers.resize(first, PLACEHOLDER);
            self.answers.append(&mut next.answers);
        }
        self.boards.append(&mut next.boards);
        std::mem::swap(&mut self.gathered, &mut next.gathered);
        self.parts.extend(next.parts.drain(..).map(|(start, mut part)| {
            let (Part::InPlace { line, .. } | Part::Parsed(Record { line, .. })) = &mut part;
            *line = moved(*line);
            (first + start, part)
        }));
        let sources = next.sources.drain(..);
        self.sources.extend(sources.map(|(range, bytes)| (first + range.start..first + range.end, bytes)));
        self.skipped_lines += next.skipped_lines;
        next.warnings.drain(..).for_each(|warning| self.warn(warning.line.map_or(0, moved), warning.problem));
        next.errors.drain(..).for_each(|error| self.fail(error.clone().at(error.line().map_or(0, moved))));
    }
}
