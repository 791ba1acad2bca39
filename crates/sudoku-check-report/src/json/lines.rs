//! The command's JSON Lines, for a run of a chunk's records.
//!
//! Deciding an easy board takes a tenth of a microsecond, and writing its record key by key several times that. But
//! the records of 9x9 boards with one status differ only in two numbers, an id and cells. So the first is written
//! in the plain way and kept as a **template**, and each later one is a copy with those overwritten.

use std::ops::Range;

use sudoku_check::{AnswerStatus, Batch, Shape, Status};
use sudoku_check_read::Chunk;

use super::{Object, Slot, Slots, Value, close, record, symbol_of};
use crate::{Judge, Repeat, Verdicts};

/// Writes the records that some [`Verdicts`] are of.
pub struct Lines<'a> {
    file: &'a str,
    chunk: &'a Chunk,
    verdicts: &'a Verdicts,
    judge: &'a Judge,
    has_ids: bool,
    /// By status, without and with a correct answer.
    templates: [[Option<Template>; 2]; Status::ALL.len()],
}

struct Template {
    /// A whole line or, if its evidence varies in length, the line up to there.
    bytes: Vec<u8>,
    is_whole: bool,
    index: Number,
    /// `None` in a file without lines.
    line: Option<Number>,
    /// The place of the id, whose length varies. `None` if the record has none.
    id: Option<Range<usize>>,
    /// How far before the end the cells of the board start, then those of each solution, then those of the answer.
    boards: Vec<usize>,
}

/// The place of a number in a template, and the numbers that have as many digits.
struct Number {
    place: Range<usize>,
    fits: Range<u64>,
}

impl<'a> Lines<'a> {
    /// The verdicts must be of this chunk of `file`, and from the judge's checker.
    pub fn new(file: &'a str, chunk: &'a Chunk, verdicts: &'a Verdicts, judge: &'a Judge) -> Self {
        Self { file, chunk, verdicts, judge, has_ids: chunk.has_ids(), templates: Default::default() }
    }

    /// Appends the line of the record at this index of the verdicts.
    pub fn write(&mut self, index: usize, repeat: Option<Repeat<'_>>, out: &mut Vec<u8>) {
        let (kind, start) = (self.kind(index).filter(|_| repeat.is_none()), out.len());
        let template = kind.and_then(|(status, answered)| self.templates[status][answered].as_ref());
        if template.and_then(|template| self.copy(template, index, out)).is_some() {
            return;
        }
        out.truncate(start);
        let Some(record) = self.chunk.record(self.verdicts.start + index) else { return };
        let finding = self.verdicts.finding(index, &record, self.judge).with_repeat(repeat);
        let is_classic = || self.chunk.boards().decode(self.verdicts.start + index, &mut [0; 81]);
        let (kind, mut slots) = (kind.filter(|_| record.sheet().is_none() && is_classic()), Slots::new());
        finding.write_noting(self.file, &record, out, kind.map(|_| &mut slots));
        out.push(b'\n');
        if let Some((status, answered)) = kind {
            let is_whole = finding.status().passed() || finding.status() == Status::Ambiguous;
            self.templates[status][answered] = Template::of(out, start, slots, is_whole);
        }
    }

    /// Which template a record would take, if any.
    #[inline]
    fn kind(&self, index: usize) -> Option<(usize, usize)> {
        let status = *self.verdicts.boards().get(index)?;
        let answer = self.verdicts.answers().get(index).copied().flatten();
        let has_more = match status {
            Status::Malformed | Status::Undecided => true,
            _ if status.passed() => answer.is_some_and(|answer| answer != AnswerStatus::Correct),
            _ => answer.is_some() || self.judge.costly,
        };
        let is_plain =
            !has_more && self.judge.count.is_none() && self.chunk.boards().shape() == Shape::CLASSIC;
        is_plain.then_some((status as usize, answer.is_some().into()))
    }

    /// Appends a record, or gives `None` part of the way if the template does not fit it.
    #[inline]
    fn copy(&self, template: &Template, index: usize, out: &mut Vec<u8>) -> Option<()> {
        let (start, in_chunk) = (out.len(), self.verdicts.start + index);
        let (number, line, None) = self.chunk.position(in_chunk)? else { return None };
        match (&template.id, if self.has_ids { self.chunk.id(in_chunk) } else { None }) {
            (Some(place), Some(id)) => {
                out.extend_from_slice(&template.bytes[..place.start]);
                id.write(out);
                out.extend_from_slice(&template.bytes[place.end..]);
            }
            (None, None) => out.extend_from_slice(&template.bytes),
            _ => return None,
        }
        let copy = &mut out[start..];
        template.index.overwrite(copy, number)?;
        match (&template.line, line) {
            (Some(place), Some(line)) => place.overwrite(copy, line)?,
            (None, None) => {}
            _ => return None,
        }

        let (mut places, mut values, length) = (template.boards.iter(), [0; 81], copy.len());
        let mut overwrite = |values: &[u8; 81]| {
            let cells: &mut [u8; 81] = copy[length - places.next()?..].first_chunk_mut()?;
            cells.iter_mut().zip(values).for_each(|(cell, &value)| *cell = symbol_of(value));
            Some(())
        };
        let decode = |batch: Batch<'_>, values: &mut [u8; 81]| batch.decode(in_chunk, values).then_some(());
        decode(self.chunk.boards(), &mut values)?;
        overwrite(&values)?;
        if !template.is_whole {
            return self.append_evidence(index, out);
        }
        let solutions = self.verdicts.solved.as_ref().map_or(&[][..], |solved| solved.solutions(index));
        solutions.as_chunks().0.iter().try_for_each(&mut overwrite)?;
        if let Some(Some(_)) = self.verdicts.answers().get(index) {
            decode(self.chunk.answers()?, &mut values)?;
            overwrite(&values)?;
        }
        places.next().is_none().then_some(())
    }

    fn append_evidence(&self, index: usize, out: &mut Vec<u8>) -> Option<()> {
        let (batch, in_chunk) = (self.chunk.boards(), self.verdicts.start + index);
        if self.verdicts.boards()[index] == Status::Conflict {
            out.extend_from_slice(br#""conflicts":["#);
            batch.visit_conflicts(in_chunk, |unit, digit, cells| {
                record::write_conflict(unit, digit, cells, out);
                out.push(b',');
            });
            close(out, b']');
            out.extend_from_slice(b"}\n");
            return Some(());
        }
        let object = &mut Object { out, slots: None };
        if self.verdicts.boards()[index] == Status::Unsolvable {
            object.put_some("dead_end", batch.dead_end(in_chunk));
        } else {
            let board = batch.board(in_chunk).ok()?;
            record::put_evidence(&self.verdicts.report(index, &board, self.judge.checker()), object);
        }
        close(out, b'}');
        out.push(b'\n');
        Some(())
    }
}

impl Template {
    /// From the line that starts here in `out`.
    fn of(out: &[u8], start: usize, slots: Slots, is_whole: bool) -> Option<Self> {
        /// Cells in quotes, and a comma.
        const LISTED_BOARD: usize = 81 + 3;
        let (mut index, mut line, mut id, mut boards, mut end) = (None, None, None, Vec::new(), out.len());
        for (slot, value) in slots {
            let place = value.start - start..value.end - start;
            match slot {
                Slot::Index => index = Number::at(place),
                Slot::Line => line = Some(Number::at(place)?),
                Slot::Id => id = Some(place),
                Slot::Board => boards.push(place.start + 1),
                Slot::Boards => boards.extend((place.start + 2..place.end).step_by(LISTED_BOARD)),
                Slot::Pass if is_whole => {}
                Slot::Pass => end = value.end + 1,
            }
        }
        let mut bytes = out[start..end].to_vec();
        if !is_whole {
            // A record with no evidence has its closing brace there.
            *bytes.last_mut()? = b',';
        }
        let boards = boards.into_iter().filter_map(|place| bytes.len().checked_sub(place)).collect();
        Some(Self { bytes, is_whole, index: index?, line, id, boards })
    }
}

/// The two digits of each number below 100.
static PAIRS: [[u8; 2]; 100] = {
    let (mut table, mut number) = ([[0; 2]; 100], 0);
    while number < 100 {
        table[number as usize] = [b'0' + number / 10, b'0' + number % 10];
        number += 1u8;
    }
    table
};

impl Number {
    fn at(place: Range<usize>) -> Option<Self> {
        let least = 10u64.checked_pow(place.len().checked_sub(1)? as u32)?;
        Some(Self { place, fits: least..least.checked_mul(10)? })
    }

    #[inline]
    fn overwrite(&self, copy: &mut [u8], mut number: u64) -> Option<()> {
        self.fits.contains(&number).then_some(())?;
        let (first, pairs) = copy[self.place.clone()].as_rchunks_mut::<2>();
        for pair in pairs.iter_mut().rev() {
            (*pair, number) = (PAIRS[(number % 100) as usize], number / 100);
        }
        first.iter_mut().for_each(|digit| *digit = b'0' + number as u8);
        Some(())
    }
}
