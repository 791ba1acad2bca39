//! NumPy's `.npy` arrays. Bytes are checked where they stand; other types are narrowed to bytes in parallel.

mod header;

use std::io::Read;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use sudoku_check::{Encoding, Shape, Tokens};

use self::header::{Header, Kind};
use super::{Store, Tail};
use crate::cells::{self, Token};
use crate::parse::profile::Profile;
use crate::problem::error::{Error, ErrorKind};
use crate::record::Record;
use crate::sight::likeness;
use crate::source::chunk::{Chunk, Source};
use crate::source::input::{Blocks, Input, Progress};

pub(crate) struct Npy {
    values: Values,
    array: Array,
    profile: Profile,
    /// The number of records in a block.
    per_block: usize,
}

#[derive(Clone, Copy)]
struct Array {
    kind: Kind,
    shape: Shape,
    records: u64,
    /// The boards in a record: 1, or 2 for a puzzle and its answer.
    boards: usize,
}

enum Values {
    InOrder(Blocks),
    /// In Fortran order each cell is a strip across all the records.
    Strips {
        store: Store,
        start: u64,
        dimensions: Vec<u64>,
        next: AtomicU64,
        progress: Progress,
    },
}

impl Npy {
    pub fn new(input: Input, profile: Profile) -> Result<Self, Error> {
        let header = Header::parse(&input.head)?;
        let (array, dimensions) = Array::new(&header, &input.head[header.length..], &profile)?;
        let per_block = (input.block_size / array.record_size()).max(1);
        let values = if header.is_fortran_order {
            let (progress, store) = (input.progress(), Store::new(input, "an array in Fortran order")?);
            let held = store.len().saturating_sub(header.length as u64) / array.record_size() as u64;
            if held < array.records {
                return Err(array.cut_short(held));
            }
            Values::Strips {
                store,
                start: header.length as u64,
                dimensions,
                next: AtomicU64::new(0),
                progress,
            }
        } else {
            Values::InOrder(input.into_blocks(header.length, per_block * array.record_size()))
        };
        Ok(Self { values, array, profile, per_block })
    }

    fn load_values(&self, chunk: &mut Chunk) -> u64 {
        let (store, start, dimensions, number, progress) = match &self.values {
            Values::InOrder(blocks) => return blocks.load(chunk),
            Values::Strips { store, start, dimensions, next, progress } => {
                (store, start, dimensions, next.fetch_add(1, Relaxed), progress)
            }
        };
        let (size, record_size) = (self.array.kind.size, self.array.record_size());
        let first = self.array.records.min(number * self.per_block as u64);
        let count = (self.array.records - first).min(self.per_block as u64) as usize;
        chunk.bytes.resize(count * record_size, 0);
        chunk.is_last = count < self.per_block;
        let mut strip = vec![0; count * size];
        for cell in 0..record_size / size {
            // The strips are ordered by the cell's indices read backwards.
            let reverse =
                |(place, rest), dimension: &u64| (place * dimension + rest % dimension, rest / dimension);
            let (place, _) = dimensions.iter().rev().fold((0, cell as u64), reverse);
            let offset = start + (place * self.array.records + first) * size as u64;
            if let Err(error) = Tail(store, offset).read_exact(&mut strip) {
                chunk.error = Some(error.into());
                chunk.bytes.clear();
            }
            for (record, value) in chunk.bytes.chunks_exact_mut(record_size).zip(strip.chunks_exact(size)) {
                record[cell * size..][..size].copy_from_slice(value);
            }
        }
        progress.add(chunk.bytes.len());
        number
    }

    /// The tokens of the puzzles, and of the answers if each record has one.
    fn tokens(&self) -> impl Iterator<Item = Option<Tokens>> + Clone {
        let tokens = self.profile.expected().tokens;
        [tokens, self.profile.options.answer_tokens.or(tokens)].into_iter().take(self.array.boards)
    }

    /// Refuses to guess when the first boards look like tokens other than digits.
    fn check_tokens(&self, bytes: &[u8]) -> Result<(), Error> {
        let Array { kind, shape, boards, .. } = self.array;
        let board = |values| {
            let mut board = Vec::new();
            kind.cells(values, &mut board);
            board
        };
        for (at, _) in
            self.tokens().enumerate().filter(|(_, tokens)| tokens.is_none() && !kind.is_character())
        {
            let all = bytes.chunks_exact(shape.cell_count() * kind.size).skip(at).step_by(boards);
            if let Some(problem) =
                cells::doubt_of_all(all.map(board), shape.side()).map(|doubt| doubt.problem())
            {
                return Err(Error::new(
                    ErrorKind::Options,
                    if at == 0 { problem } else { problem.of_answer() },
                ));
            }
        }
        Ok(())
    }

    /// Turns each value into a byte, in place, and adds the records.
    fn narrow(&self, count: usize, chunk: &mut Chunk) {
        let Array { kind, shape, .. } = self.array;
        let (tokens, record_size) = (self.tokens().map(Option::unwrap_or_default), self.array.record_size());
        let (mut cells, mut done) = (Vec::new(), 0);
        for index in 0..count {
            let record = &mut chunk.bytes[index * record_size..][..record_size];
            kind.cells(record, &mut cells);
            let boards = || cells.chunks(shape.cell_count()).zip(tokens.clone());
            let is_sheet = self.profile.expected().is_like_sheet(&cells[..shape.cell_count()]);
            let mut is_plain = !kind.is_character() && !is_sheet && self.profile.rules.is_empty();
            for (bytes, (cells, tokens)) in record.chunks_mut(shape.cell_count()).zip(boards()) {
                for (byte, cell) in bytes.iter_mut().zip(cells) {
                    let value = cell.integer().and_then(|integer| tokens.decode(integer, shape.side()));
                    is_plain &= value.is_some();
                    *byte = value.unwrap_or(0);
                }
            }
            if !is_plain {
                self.push_in_place(std::mem::replace(&mut done, index + 1)..index, Tokens::Digits, chunk);
                let mut found = boards().map(|(cells, tokens)| match kind.is_character() || is_sheet {
                    true => self.profile.expected().board(cells, true),
                    false if cells.contains(&Token::Empty) => cells::check_nan(cells, tokens)
                        .and_then(|()| cells::from_tokens(cells, shape, tokens)),
                    false => cells::from_tokens(cells, shape, tokens),
                });
                let record = found.next().map(|puzzle| Record::new(0, puzzle).with_answer(found.next()));
                record.into_iter().for_each(|record| self.profile.account(&mut chunk.ledger).enter(record));
            }
        }
        self.push_in_place(done..count, Tokens::Digits, chunk);
    }

    fn push_in_place(&self, records: std::ops::Range<usize>, tokens: Tokens, chunk: &mut Chunk) {
        let (shape, stride) = (self.array.shape, self.array.record_size());
        let offsets = |first: usize| records.clone().map(move |index| first + index * stride);
        let has_answers = self.array.boards == 2 && self.profile.options.wants_answers();
        if !records.is_empty() {
            chunk.form = Some((shape, Encoding::Integers(tokens)));
            chunk.ledger.start_run(0, 0, has_answers);
            chunk.ledger.boards.extend(offsets(0));
            chunk.ledger.answers.extend(offsets(shape.cell_count()).take_while(|_| has_answers));
        }
    }
}

impl Source for Npy {
    fn load(&self, chunk: &mut Chunk) -> u64 {
        let number = self.load_values(chunk);
        let (array, before) = (self.array, number * self.per_block as u64);
        if number == 0
            && let Err(error) = self.check_tokens(&chunk.bytes)
        {
            chunk.error = Some(error);
            return number;
        }
        let held = chunk.bytes.len() / array.record_size();
        let count = array.records.saturating_sub(before).min(held as u64) as usize;
        if chunk.bytes.len() > count * array.record_size() && before + count as u64 == array.records {
            chunk.error = Some(Error::refused(
                "more data follows the array, and is not checked; save one array a file",
            ));
        } else if chunk.is_last && before + (count as u64) < array.records {
            chunk.error.get_or_insert(array.cut_short(before + count as u64));
        }
        let tokens = self.profile.expected().tokens.unwrap_or_default();
        let is_alike =
            self.tokens().all(|other| other.unwrap_or_default() == tokens) && self.profile.rules.is_empty();
        match (array.kind.letter, array.kind.size, tokens) {
            (b'u', 1, Tokens::Digits | Tokens::Hrm) if is_alike => {
                self.push_in_place(0..count, tokens, chunk)
            }
            _ => self.narrow(count, chunk),
        }
        number
    }

    fn expect_answers(&mut self) {
        self.profile.expect_answers();
    }
}

impl Array {
    /// The boards in an array of these dimensions, and the dimensions of one record.
    fn new(header: &Header, values: &[u8], profile: &Profile) -> Result<(Self, Vec<u64>), Error> {
        let (kind, expected) = (header.kind, profile.expected());
        let mut dimensions: Vec<u64> = header.dimensions.iter().copied().filter(|&size| size != 1).collect();
        // One puzzle with its answer keeps its axis of records.
        if header.dimensions.starts_with(&[1, 2]) {
            dimensions.insert(0, 1);
        }
        let shape_of = |cells: u64| expected.shape_of(cells.try_into().ok()?).ok();
        let are_small_boards = || {
            let mut cells = Vec::new();
            kind.cells(&values[..values.len().min(256 * kind.size)], &mut cells);
            likeness::are_small_boards(cells.chunks(16), expected)
        };
        let is_square = |side: u64| side <= 25 && shape_of(side * side).is_some();
        let rank = match dimensions[..] {
            [_, 9, 9, 9 | 10] | [_, 10, 9, 9] | [_, 81, 9..=11] => 0,
            [16, 16] if are_small_boards() => 1,
            [.., rows, columns] if rows == columns && is_square(rows) => 2,
            [.., cells] if shape_of(cells).is_some() => 1,
            _ => 0,
        };
        let (outer, board) = dimensions.split_at(dimensions.len() - rank);
        let (records, boards) = match *outer {
            [] => (1, 1),
            [records] => (records, 1),
            [records, 2] => (records, 2),
            _ => (0, 0),
        };
        let Some(shape) = shape_of(board.iter().product()).filter(|_| boards > 0) else {
            let sizes: Vec<_> = header.dimensions.iter().take(8).map(u64::to_string).collect();
            let wanted = expected.shape.unwrap_or(Shape::CLASSIC);
            let (side, cells) = (wanted.side(), wanted.cell_count());
            return Err(Error::refused(format!(
                "an array of shape ({}) holds no boards; reshape it to (N, {cells}) or (N, {side}, {side}), \
                 after an argmax if it is one-hot",
                sizes.join(", ")
            )));
        };
        dimensions.drain(..outer.len().min(1));
        Ok((Self { kind, shape, records, boards }, dimensions))
    }

    fn record_size(self) -> usize {
        self.boards * self.shape.cell_count() * self.kind.size / self.kind.cells
    }

    fn cut_short(self, held: u64) -> Error {
        Error::damaged(
            ".npy file",
            format!("its header promises {} boards, and it holds {held}", self.records),
        )
    }
}
