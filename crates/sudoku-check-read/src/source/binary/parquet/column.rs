//! One column of a row group, decoded in batches.
//!
//! Parquet stores each *leaf* of a nested schema as a flat run of values. Beside each value, its definition level
//! says how much of its path is not null, and its repetition level in which of the path's lists it starts a new item.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parquet::basic::{ConvertedType, Repetition};
use parquet::column::reader::{ColumnReader, get_column_reader};
use parquet::data_type::{ByteArray, FixedLenByteArray};
use parquet::errors::{ParquetError, Result};
use parquet::file::reader::RowGroupReader;
use parquet::schema::types::Type;
use sudoku_check::{Shape, Tokens};

use super::ahead::Ahead;
use super::guard::Pages;
use crate::cells::plain::is_plain;
use crate::syntax::value::{Node, Value, number_text};
use crate::syntax::{DEEPEST, text_of};

/// A list of numbers that is far longer than the largest board is reported by its start.
const MOST_NUMBERS: usize = 4097;

#[derive(Clone)]
pub(super) enum Step {
    Key(String),
    /// A list, which has an item if the definition level is at least this.
    List(i16),
}

/// Adds the path to each leaf of a field, in the order of the columns.
pub(super) fn paths(
    field: &Type,
    within: Option<ConvertedType>,
    mut level: i16,
    mut path: Vec<Step>,
    all: &mut Vec<Vec<Step>>,
) {
    let info = field.get_basic_info();
    path.extend(within.is_none().then(|| Step::Key(field.name().into())));
    level = level.saturating_add((info.repetition() != Repetition::REQUIRED).into());
    path.extend((info.repetition() == Repetition::REPEATED).then_some(Step::List(level)));
    path.truncate(DEEPEST);
    if field.is_primitive() {
        return all.push(path);
    }
    // A list is a group around a repeated group around its item. Old writers repeat the item itself.
    let is_middle =
        within == Some(ConvertedType::LIST) && field.get_fields().len() == 1 && field.name() != "array";
    let within = (is_middle || info.converted_type() == ConvertedType::LIST).then(|| info.converted_type());
    field.get_fields().iter().for_each(|inner| paths(inner, within, level, path.clone(), all));
}

pub(super) struct Decoder {
    pub pages: Arc<Ahead>,
    reader: ColumnReader,
    budget: Arc<AtomicU64>,
    /// The definition level of a value that is not null.
    defined: i16,
    is_unsigned: bool,
}

/// Some rows of one leaf.
#[derive(Default)]
pub(super) struct Values {
    defined: i16,
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
    strings: Vec<ByteArray>,
    numbers: Vec<f64>,
    /// The levels of the current row, and its values that are not null.
    levels: Range<usize>,
    values: Range<usize>,
}

impl Decoder {
    pub fn new(group: &dyn RowGroupReader, index: usize) -> Result<Self> {
        let column = group.metadata().column(index).column_descr_ptr();
        let (defined, budget) = (column.max_def_level(), Arc::<AtomicU64>::default());
        let level_kinds = usize::from(defined > 0) + usize::from(column.max_rep_level() > 0);
        let is_unsigned = matches!(column.converted_type(), ConvertedType::UINT_32 | ConvertedType::UINT_64);
        let pages = Arc::new(Ahead::new(group.get_column_page_reader(index)?));
        let guarded = Pages { pages: pages.clone(), ends_row: false, level_kinds, values: budget.clone() };
        Ok(Self { pages, reader: get_column_reader(column, Box::new(guarded)), budget, defined, is_unsigned })
    }

    /// Decodes the next rows, all of which must be there.
    pub fn decode(&mut self, rows: usize) -> Result<Values> {
        self.budget.store(0, Relaxed);
        let (mut batch, is_unsigned) =
            (Values { defined: self.defined, ..Values::default() }, self.is_unsigned);
        macro_rules! read {
            ($reader:ident, $into:ident, $convert:expr) => {{
                let mut values = Vec::with_capacity(rows);
                let read = $reader.read_records(
                    rows,
                    Some(&mut batch.definitions),
                    Some(&mut batch.repetitions),
                    &mut values,
                )?;
                batch.$into = values.into_iter().map($convert).collect();
                read.0
            }};
        }
        let read = match &mut self.reader {
            ColumnReader::ByteArrayColumnReader(reader) => read!(reader, strings, |string| string),
            ColumnReader::FixedLenByteArrayColumnReader(reader) => {
                read!(reader, strings, <ByteArray as From<FixedLenByteArray>>::from)
            }
            ColumnReader::BoolColumnReader(reader) => read!(reader, numbers, f64::from),
            ColumnReader::Int32ColumnReader(reader) => read!(reader, numbers, |value| if is_unsigned {
                f64::from(value as u32)
            } else {
                value.into()
            }),
            ColumnReader::Int64ColumnReader(reader) => {
                read!(reader, numbers, |value| if is_unsigned { value as u64 as f64 } else { value as f64 })
            }
            ColumnReader::Int96ColumnReader(reader) => read!(reader, numbers, |_| 0.5),
            ColumnReader::FloatColumnReader(reader) => read!(reader, numbers, f64::from),
            ColumnReader::DoubleColumnReader(reader) => read!(reader, numbers, f64::from),
        };
        (read == rows)
            .then_some(batch)
            .ok_or_else(|| ParquetError::General("a column has fewer rows than the file claims".into()))
    }
}

impl Values {
    /// Moves on to the next row, at first to the first.
    #[inline]
    pub fn advance(&mut self) {
        let (start, first) = (self.levels.end, self.values.end);
        let end = start
            + 1
            + self
                .repetitions
                .get(start + 1..)
                .unwrap_or_default()
                .iter()
                .take_while(|&&level| level > 0)
                .count();
        let set = self
            .definitions
            .get(start..end)
            .map_or(1, |levels| levels.iter().filter(|&&level| level == self.defined).count());
        (self.levels, self.values) = (start..end, first..first + set);
    }

    /// The row's texts.
    pub fn strings(&self) -> &[ByteArray] {
        self.strings.get(self.values.clone()).unwrap_or_default()
    }

    /// The row's numbers.
    pub fn numbers(&self) -> &[f64] {
        self.numbers.get(self.values.clone()).unwrap_or_default()
    }

    /// Appends the row's cells if it is a board that needs no parsing: a packed one, or a list of digits or of rows.
    #[inline]
    pub fn pack(&self, shape: Shape, tokens: Tokens, cells: &mut Vec<u8>) -> bool {
        if let ([string], true) = (self.strings(), self.repetitions.is_empty()) {
            cells.extend_from_slice(if is_plain(string.data(), shape) {
                string.data()
            } else {
                return false;
            });
            return true;
        }
        let (side, start) = (shape.side(), cells.len());
        let numbers =
            self.numbers.get(self.values.clone()).filter(|numbers| numbers.len() == self.levels.len());
        let Some((numbers, levels)) = numbers.zip(self.repetitions.get(self.levels.clone())) else {
            return false;
        };
        let is_row = |row: &[i16]| row[0] < 2 && row[1..].iter().all(|&level| level == 2);
        let digit =
            |&number: &f64| tokens.decode(number as i64, side).filter(|_| number as i64 as f64 == number);
        cells.extend(numbers.iter().take(shape.cell_count() + 1).map_while(digit).map(|digit| b'0' + digit));
        (numbers.len(), cells.len() - start) == (shape.cell_count(), shape.cell_count())
            && side <= 9
            && (levels[1..].iter().all(|&level| level == 1) || levels.chunks(side).all(is_row))
    }

    /// Puts the row's values in their places in its node.
    pub fn insert<'a>(&'a self, path: &'a [Step], row: &mut Node<'a>) {
        let (mut indices, mut values) = ([0; DEEPEST], self.values.clone());
        for at in self.levels.clone().take(if self.strings.is_empty() { MOST_NUMBERS } else { usize::MAX }) {
            let level = self.definitions.get(at).copied().unwrap_or(self.defined);
            if let Some(depth @ 1..=DEEPEST) = self.repetitions.get(at).map(|&level| level as usize) {
                indices[depth - 1] += 1;
                indices[depth..path.len().max(depth)].fill(0);
            }
            let Some(node) = reach(row, path, level, &indices) else { continue };
            let Some(index) = (level == self.defined).then(|| values.next()).flatten() else { continue };
            node.value = match (self.strings.get(index), self.numbers.get(index)) {
                (Some(string), _) => Value::Text(text_of(string.data())),
                // A number this long is a board, or was one.
                (_, Some(&number)) if number.abs() >= 1e12 && self.repetitions.is_empty() => {
                    Value::Text(number_text(number).into())
                }
                (_, number) => number.map_or(Value::Null, |&number| Value::Number(number)),
            };
        }
    }
}

/// The node at the end of a path, which is made as far as it is defined.
fn reach<'n, 'a>(
    node: &'n mut Node<'a>,
    path: &'a [Step],
    level: i16,
    indices: &[usize],
) -> Option<&'n mut Node<'a>> {
    let Some((step, rest)) = path.split_first() else { return Some(node) };
    if node.value == Value::Null {
        node.value =
            if matches!(step, Step::Key(_)) { Value::Object(Vec::new()) } else { Value::List(Vec::new()) };
    }
    match (step, &mut node.value) {
        (Step::Key(name), Value::Object(members)) => {
            if members.last().is_none_or(|(key, _)| key != name) {
                members.push((name.into(), Node::new(0, Value::Null)));
            }
            reach(&mut members.last_mut()?.1, rest, level, indices)
        }
        (&Step::List(defined), Value::List(items)) if level >= defined => {
            items.resize(items.len().max(indices[0] + 1), Node::new(0, Value::Null));
            reach(&mut items[indices[0]], rest, level, &indices[1..])
        }
        _ => None,
    }
}
