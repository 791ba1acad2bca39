//! One column of a row group, read in batches, with each row's value as text.

use std::borrow::Cow;
use std::io::Write;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parquet::basic::Type;
use parquet::column::reader::{ColumnReader, get_column_reader};
use parquet::data_type::{ByteArray, FixedLenByteArray};
use parquet::errors::{ParquetError, Result};
use parquet::file::reader::RowGroupReader;
use parquet::schema::types::ColumnDescriptor;
use sudoku_check::{Shape, Tokens};

use super::ahead::Ahead;
use super::guard::Pages;
use crate::binary::number_text;

/// Whether a column has strings, numbers or lists of them, which can be boards.
pub(super) fn may_hold_boards(column: &ColumnDescriptor) -> bool {
    !matches!(column.physical_type(), Type::BOOLEAN | Type::INT96)
}

pub(super) struct Leaf {
    pub pages: Arc<Ahead>,
    reader: ColumnReader,
    budget: Arc<AtomicU64>,
    /// The definition level of a value that is not null, and the depth of the lists.
    levels: (i16, i16),
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
    strings: Vec<ByteArray>,
    numbers: Vec<f64>,
    /// The next level, and the next value that is not null.
    next: (usize, usize),
    /// The last list or number, as text.
    list: Vec<u8>,
    /// The levels of the last list, and its first value.
    last: (Range<usize>, usize),
}

impl Leaf {
    pub fn new(group: &dyn RowGroupReader, index: usize) -> Result<Self> {
        let column = group.metadata().column(index).column_descr_ptr();
        let levels = (column.max_def_level(), column.max_rep_level());
        let (budget, level_kinds) =
            (Arc::<AtomicU64>::default(), usize::from(levels.0 > 0) + usize::from(levels.1 > 0));
        let pages = Arc::new(Ahead::new(group.get_column_page_reader(index)?));
        let guarded = Pages { pages: pages.clone(), ends_row: false, level_kinds, values: budget.clone() };
        Ok(Self {
            pages,
            reader: get_column_reader(column, Box::new(guarded)),
            budget,
            levels,
            definitions: Vec::new(),
            repetitions: Vec::new(),
            strings: Vec::new(),
            numbers: Vec::new(),
            next: (0, 0),
            list: Vec::new(),
            last: (0..0, 0),
        })
    }

    /// Decodes the next rows, all of which must be there.
    pub fn decode(&mut self, rows: usize) -> Result<()> {
        self.budget.store(0, Relaxed);
        self.definitions.clear();
        self.repetitions.clear();
        self.strings.clear();
        self.numbers.clear();
        self.next = (0, 0);
        let (definitions, repetitions) = (Some(&mut self.definitions), Some(&mut self.repetitions));
        macro_rules! converted {
            ($reader:ident, $into:ident, $convert:expr) => {{
                let mut values = Vec::new();
                let read = $reader.read_records(rows, definitions, repetitions, &mut values)?;
                self.$into.extend(values.into_iter().map($convert));
                read
            }};
        }
        let (read, ..) = match &mut self.reader {
            ColumnReader::ByteArrayColumnReader(reader) => {
                reader.read_records(rows, definitions, repetitions, &mut self.strings)?
            }
            ColumnReader::FixedLenByteArrayColumnReader(reader) => {
                converted!(reader, strings, <ByteArray as From<FixedLenByteArray>>::from)
            }
            ColumnReader::Int32ColumnReader(reader) => converted!(reader, numbers, f64::from),
            ColumnReader::Int64ColumnReader(reader) => converted!(reader, numbers, |value| value as f64),
            ColumnReader::FloatColumnReader(reader) => converted!(reader, numbers, f64::from),
            ColumnReader::DoubleColumnReader(reader) => converted!(reader, numbers, f64::from),
            _ => (0, 0, 0),
        };
        match read == rows {
            true => Ok(()),
            false => Err(ParquetError::General("a column has fewer rows than the file claims".into())),
        }
    }

    /// The next decoded row: a string, a number, a list as a packed board or else as JSON, or nothing for a null.
    #[inline]
    pub fn next_row(&mut self, tokens: Option<Tokens>) -> &[u8] {
        let (level, value) = self.next;
        if self.levels.1 > 0 {
            return self.next_list(tokens);
        }
        let is_set = self.definitions.get(level).is_none_or(|&definition| definition == self.levels.0);
        self.next = (level + 1, value + usize::from(is_set));
        if let Some(&number) = self.numbers.get(value).filter(|_| is_set) {
            self.list = number_text(number).into();
            return &self.list;
        }
        self.strings.get(value).filter(|_| is_set).map_or(&[], ByteArray::data)
    }

    fn next_list(&mut self, tokens: Option<Tokens>) -> &[u8] {
        let (start, value) = self.next;
        let length = 1 + self.repetitions.iter().skip(start + 1).take_while(|&&level| level > 0).count();
        let levels = start..self.definitions.len().min(start + length);
        let set = self
            .definitions
            .get(levels.clone())
            .unwrap_or_default()
            .iter()
            .filter(|&&level| level == self.levels.0)
            .count();
        self.next = (levels.end, value + set);
        self.last = (levels.clone(), value);
        self.list.clear();
        if set > 0 && !(set == length && self.pack(levels.clone(), value, tokens.unwrap_or_default())) {
            self.write_json(levels, value);
        }
        &self.list
    }

    /// The strings of the last row, if it is a list of them. A null is empty.
    pub fn last_strings(&self) -> Vec<Cow<'_, str>> {
        let (levels, first) = self.last.clone();
        let mut strings = self.strings.iter().skip(first).map(|text| String::from_utf8_lossy(text.data()));
        let string = |&level: &i16| if level == self.levels.0 { strings.next() } else { Some("".into()) };
        let levels = self.definitions.get(levels).filter(|_| self.levels.1 == 1 && self.numbers.is_empty());
        levels.unwrap_or_default().iter().map_while(string).collect()
    }

    /// Writes a list of digits that is a whole board, flat or in rows, as that board's line.
    fn pack(&mut self, levels: Range<usize>, first: usize, tokens: Tokens) -> bool {
        let side = Shape::for_cell_count(levels.len()).map_or(0, Shape::side);
        let Some(numbers) = self.numbers.get(first..first + levels.len()).filter(|_| (4..=9).contains(&side))
        else {
            return false;
        };
        let is_row = |row: &[i16]| row[0] < 2 && row[1..].iter().all(|&level| level == 2);
        let is_square =
            self.levels.1 == 1 || self.levels.1 == 2 && self.repetitions[levels].chunks(side).all(is_row);
        let digit =
            |&number: &f64| tokens.decode(number as i64, side).filter(|_| number as i64 as f64 == number);
        self.list.extend(numbers.iter().map_while(digit).map(|digit| b'0' + digit));
        is_square && self.list.len() == numbers.len()
    }

    fn write_json(&mut self, levels: Range<usize>, mut value: usize) {
        let depth = self.levels.1.unsigned_abs().into();
        let brackets = |bracket, count| std::iter::repeat_n(bracket, count);
        self.list.clear();
        // A list far longer than the largest board is reported by its start.
        for level in levels.take(4096) {
            let reopened = usize::saturating_sub(depth, self.repetitions[level].unsigned_abs().into());
            if !self.list.is_empty() {
                self.list.extend(brackets(b']', reopened).chain([b',']));
            }
            self.list.extend(brackets(b'[', reopened));
            let is_set = self.definitions[level] == self.levels.0;
            // Writing to a vector cannot fail.
            let _ = match (self.numbers.get(value), self.strings.get(value)) {
                (Some(number), _) if is_set => write!(self.list, "{number}"),
                (_, Some(text)) if is_set => {
                    write!(self.list, "{:?}", String::from_utf8_lossy(&text.data()[..text.len().min(1024)]))
                }
                _ => write!(self.list, "null"),
            };
            value += usize::from(is_set);
        }
        self.list.extend(brackets(b']', depth));
    }
}
