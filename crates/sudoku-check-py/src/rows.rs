//! One slice of a batch, as `_rows.py` hands it over, and the [`Batch`] that the kernels take.

use std::borrow::Cow;

use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyList;
use sudoku_check::{Batch, Board, Encoding, Shape, Tokens};
use sudoku_check_read::values::{SAMURAI_SIDE, Value};

use crate::cells::{Given, is_text};
use crate::reading::Reading;
use crate::typed::Purpose;

/// A byte that is no cell in any encoding.
const NO_CELL: u8 = 0x7f;

type Integers<'py> = PyReadonlyArray1<'py, i64>;

/// The rows, still owned by Python.
#[derive(FromPyObject)]
pub enum Rows<'py> {
    Objects(Bound<'py, PyList>),
    Bytes(PyReadonlyArray2<'py, u8>),
    Integers(PyReadonlyArray2<'py, i64>),
    /// Strings of 81 bytes each, back to back.
    Lines((PyReadonlyArray1<'py, u8>,)),
    /// Arrow's data buffers, then each string's buffer, start and length.
    Strings(Vec<PyReadonlyArray1<'py, u8>>, Integers<'py>, Integers<'py>, Integers<'py>),
}

/// The rows, readable without the GIL.
pub enum View<'a> {
    Objects(Vec<Given>),
    Bytes(Shape, &'a [u8]),
    Integers(Shape, &'a [i64]),
    Lines(&'a [[u8; 81]]),
    /// The strings, and their buffer if they share one.
    Strings(Vec<&'a [u8]>, Option<&'a [u8]>),
}

/// Boards of one shape. A row that does not fit is malformed here, so its [`View::given`] decides.
pub struct Packed<'a> {
    bytes: Cow<'a, [u8]>,
    /// Where the boards start, unless they stand back to back.
    offsets: Option<Vec<usize>>,
    shape: Shape,
    encoding: Encoding,
}

/// The length of each row that is text, and `other` for the rest.
#[pyfunction]
pub fn text_lengths<'py>(rows: &Bound<'py, PyList>, other: usize) -> Bound<'py, PyArray1<i64>> {
    let length =
        |row: Bound<'_, PyAny>| (if is_text(&row) { row.len().unwrap_or(other) } else { other }) as i64;
    PyArray1::from_iter(rows.py(), rows.iter().map(length))
}

impl Rows<'_> {
    pub fn view(&self, purpose: Purpose) -> PyResult<View<'_>> {
        let shape = |width| Shape::for_cell_count(width).map_err(|e| PyValueError::new_err(e.to_string()));
        Ok(match self {
            Self::Objects(list) => {
                View::Objects(list.iter().map(|object| Given::of(&object, purpose)).collect::<PyResult<_>>()?)
            }
            Self::Bytes(array) => View::Bytes(shape(array.shape()[1])?, array.as_slice()?),
            Self::Integers(array) => View::Integers(shape(array.shape()[1])?, array.as_slice()?),
            Self::Lines((bytes,)) => View::Lines(bytes.as_slice()?.as_chunks().0),
            Self::Strings(buffers, places, starts, lengths) => {
                let buffers =
                    buffers.iter().map(|buffer| buffer.as_slice()).collect::<Result<Vec<_>, _>>()?;
                let spans = places.as_slice()?.iter().zip(starts.as_slice()?).zip(lengths.as_slice()?);
                let string = |((&place, &start), &length): ((&i64, &i64), &i64)| {
                    buffers.get(place as usize)?.get(start as usize..)?.get(..length as usize)
                };
                let strings = spans.map(|span| string(span).unwrap_or_default()).collect();
                View::Strings(strings, buffers.first().copied().filter(|_| buffers.len() == 1))
            }
        })
    }
}

impl<'a> View<'a> {
    pub fn len(&self) -> usize {
        match self {
            Self::Objects(values) => values.len(),
            Self::Bytes(shape, bytes) => bytes.len() / shape.cell_count(),
            Self::Integers(shape, integers) => integers.len() / shape.cell_count(),
            Self::Lines(lines) => lines.len(),
            Self::Strings(strings, _) => strings.len(),
        }
    }

    pub fn given(&self, index: usize) -> Cow<'_, Given> {
        let text = |bytes| Given::Other(Value::Text(String::from_utf8_lossy(bytes).into()));
        let cells = |shape: &Shape| index * shape.cell_count()..(index + 1) * shape.cell_count();
        Cow::Owned(match self {
            Self::Objects(values) => return Cow::Borrowed(&values[index]),
            Self::Bytes(shape, bytes) => {
                Given::Integers(*shape, bytes[cells(shape)].iter().map(|&byte| byte.into()).collect())
            }
            Self::Integers(shape, integers) => Given::Integers(*shape, integers[cells(shape)].into()),
            Self::Lines(lines) => text(&lines[index]),
            Self::Strings(strings, _) => text(strings[index]),
        })
    }

    pub fn all(&self) -> impl Iterator<Item = Cow<'_, Given>> {
        (0..self.len()).map(|index| self.given(index))
    }

    pub fn pack(&self, reading: &Reading) -> Packed<'a> {
        let mut packed = self.pack_all(reading);
        if reading.may_doubt_zero() {
            let usual = || (0..self.len()).map(|index| index * packed.shape.cell_count()).collect();
            let offsets = packed.offsets.take().unwrap_or_else(usual).into_iter().zip(self.all());
            let offset =
                |(at, given): (_, Cow<'_, Given>)| if given.may_count_from_zero() { usize::MAX } else { at };
            packed.offsets = Some(offsets.map(offset).collect());
        }
        packed
    }

    fn pack_all(&self, reading: &Reading) -> Packed<'a> {
        let (tokens, boxed) = (reading.options.tokens.unwrap_or_default(), reading.options.shape);
        let values = Encoding::Integers(Tokens::Digits);
        let none_fits = || Packed::lines((0..self.len()).map(|_| &[][..]), None);
        match *self {
            // A batch carries no rules.
            _ if !reading.options.typed_rules.is_empty() => none_fits(),
            Self::Bytes(usual, _) | Self::Integers(usual, _)
                if boxed.map_or(usual.side() == SAMURAI_SIDE, |shape| shape.side() != usual.side()) =>
            {
                none_fits()
            }
            Self::Bytes(usual, bytes) => {
                let encoding = Encoding::Integers(tokens);
                Packed { bytes: bytes.into(), offsets: None, shape: boxed.unwrap_or(usual), encoding }
            }
            Self::Integers(usual, integers) => {
                let decode = |&integer| tokens.decode(integer, usual.side()).unwrap_or(NO_CELL);
                let bytes = integers.iter().map(decode).collect();
                Packed { bytes, offsets: None, shape: boxed.unwrap_or(usual), encoding: values }
            }
            Self::Lines(lines) if boxed.is_none_or(|shape| shape == Shape::CLASSIC) => Packed {
                bytes: lines.as_flattened().into(),
                offsets: None,
                shape: Shape::CLASSIC,
                encoding: Encoding::Text,
            },
            Self::Lines(lines) => Packed::lines(lines.iter().map(|line| &line[..]), boxed),
            Self::Strings(ref strings, Some(buffer)) => Packed::in_place(strings, buffer, boxed),
            Self::Strings(ref strings, None) => Packed::lines(strings.iter().copied(), boxed),
            Self::Objects(ref objects) => {
                let lines: Vec<_> = objects.iter().map(|value| line_of(value, tokens)).collect();
                Packed::lines(lines.iter().map(AsRef::as_ref), boxed)
            }
        }
    }
}

/// A value as the line of a batch. One that is no plain line comes out malformed, to be read on its own.
fn line_of(value: &Given, tokens: Tokens) -> Cow<'_, [u8]> {
    match value {
        Given::Other(Value::Text(text)) => text.as_bytes().into(),
        Given::Characters(cells) if tokens == Tokens::Digits => cells.into(),
        Given::Integers(_, integers) => integers
            .iter()
            .map(|&token| tokens.decode(token, 9).map_or(NO_CELL, |value| b'0' + value))
            .collect(),
        _ => Cow::default(),
    }
}

/// Whether a line can stand in a batch. Above 9x9, only the reader can tell a line's alphabet.
fn fits(line: &[u8], shape: Shape) -> bool {
    line.len() == shape.cell_count() && shape.side() <= 9
}

/// The board that a batch would take this line for.
pub fn bare_line(line: &[u8], boxed: Option<Shape>) -> Option<Board> {
    let shape =
        if line.len() == 81 { boxed.unwrap_or(Shape::CLASSIC) } else { shape_of([line].into_iter(), boxed) };
    fits(line, shape).then(|| Batch::at_offsets(line, &[0], shape, Encoding::Text).board(0).ok())?
}

fn shape_of<'a>(mut lines: impl Iterator<Item = &'a [u8]>, boxed: Option<Shape>) -> Shape {
    let usual =
        || lines.find_map(|line| Shape::for_cell_count(line.len()).ok().filter(|&shape| fits(line, shape)));
    boxed.or_else(usual).unwrap_or(Shape::CLASSIC)
}

impl<'a> Packed<'a> {
    /// Lines that are all slices of `buffer`, with no copy.
    fn in_place(lines: &[&[u8]], buffer: &'a [u8], boxed: Option<Shape>) -> Self {
        let shape = shape_of(lines.iter().copied(), boxed);
        let offset = |line: &&[u8]| {
            if fits(line, shape) { line.as_ptr().addr() - buffer.as_ptr().addr() } else { usize::MAX }
        };
        Self {
            bytes: buffer.into(),
            offsets: Some(lines.iter().map(offset).collect()),
            shape,
            encoding: Encoding::Text,
        }
    }

    fn lines<'b>(lines: impl ExactSizeIterator<Item = &'b [u8]> + Clone, boxed: Option<Shape>) -> Self {
        let shape = shape_of(lines.clone(), boxed);
        let mut bytes = Vec::with_capacity(lines.len() * shape.cell_count());
        for line in lines {
            if fits(line, shape) {
                bytes.extend_from_slice(line);
            } else {
                bytes.resize(bytes.len() + shape.cell_count(), NO_CELL);
            }
        }
        Self { bytes: bytes.into(), offsets: None, shape, encoding: Encoding::Text }
    }

    pub fn batch(&self) -> Batch<'_> {
        match &self.offsets {
            Some(offsets) => Batch::at_offsets(&self.bytes, offsets, self.shape, self.encoding),
            None => Batch::strided(&self.bytes, self.shape.cell_count(), self.shape, self.encoding)
                .expect("the stride is the size of a board"),
        }
    }
}
