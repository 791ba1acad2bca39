//! What a Python value says, copied out so that it can be read without the GIL.

use std::borrow::Cow;
use std::iter::successors;

use pyo3::exceptions::PyException;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyInt, PyList, PySequence, PyString, PyTuple};
use sudoku_check::{Cell, Shape};
use sudoku_check_read::values::{self, LONGEST_CELL, Value};
use sudoku_check_report::Parsed;

use crate::board::PyBoard;
use crate::lists;
use crate::typed::{Purpose, typed};

/// A list may contain itself.
const MOST_DIMENSIONS: usize = 8;

/// One value that should be a board. The usual forms of cells are kept as a batch can take them.
#[derive(Clone, PartialEq)]
pub enum Given {
    /// The cells of a board of this shape, row by row.
    Integers(Shape, Vec<i64>),
    /// The same for a 9x9 board whose cells are all `"."` or one of `"1"` to `"9"`.
    Characters([u8; 81]),
    /// A puzzle that is already read.
    Read(Box<Parsed>),
    /// Lists that make no square, and why. They may still answer a puzzle on another grid.
    Oblong(Value, String),
    Other(Value),
}

impl Given {
    /// Only an interrupt is an error. Whatever else the object raises makes it malformed.
    pub fn of(object: &Bound<'_, PyAny>, purpose: Purpose) -> PyResult<Self> {
        match Self::try_of(object, purpose) {
            Err(error) if error.is_instance_of::<PyException>(object.py()) => {
                Ok(Self::malformed(format!("it could not be read ({error})")))
            }
            Ok(Self::Other(Value::Foreign(why))) if matches!(purpose, Purpose::Reply) => {
                let lists = plain(object).and_then(|lists| typed(&lists, purpose));
                Ok(lists
                    .map_or_else(|_| Self::malformed(why.clone()), |lists| Self::Oblong(lists, why.clone())))
            }
            given => given,
        }
    }

    fn malformed(why: String) -> Self {
        Self::Other(Value::Foreign(why))
    }

    /// As the reader takes it.
    pub fn value(&self) -> Cow<'_, Value> {
        Cow::Owned(match self {
            Self::Integers(_, cells) => {
                Value::List(cells.iter().map(|&it| Value::Number(it as f64)).collect())
            }
            Self::Characters(cells) => line_of_cells(cells),
            Self::Read(_) => Value::Null,
            Self::Oblong(_, why) => Value::Foreign(why.clone()),
            Self::Other(value) => return Cow::Borrowed(value),
        })
    }

    /// Whether these are bare cells whose 0 may be a digit, which only the reader can say.
    pub fn may_count_from_zero(&self) -> bool {
        match self {
            Self::Integers(_, cells) => values::may_count_from_zero(cells.iter().copied()),
            Self::Other(Value::Text(line)) => values::line_may_count_from_zero(line.as_bytes()),
            _ => false,
        }
    }

    fn try_of(object: &Bound<'_, PyAny>, purpose: Purpose) -> PyResult<Self> {
        let symbols = lists::Symbols::shared(object.py());
        if let Some(cells) = lists::cells_of(object, |cell| symbols.of(cell)) {
            return Ok(Self::Characters(cells));
        }
        let object = &plain(object)?;
        if let Some(cells) = lists::cells_of(object, |cell| cell.cast_exact::<PyInt>().ok()?.extract().ok()) {
            return Ok(Self::Integers(Shape::CLASSIC, cells.into()));
        }
        if let Some(text) = text_of(object) {
            return Ok(Self::Other(Value::Text(text)));
        } else if object.is_none() {
            return Ok(Self::Other(Value::Null));
        } else if let Ok(read) = object.cast::<PyBoard>() {
            return Ok(Self::Read(read.get().0.clone().into()));
        }
        let Some(items) = items_of(object)? else {
            return Ok(match typed(object, purpose)? {
                row @ Value::Object(_) => Self::Other(row),
                _ => {
                    let name = object.get_type().name()?;
                    Self::malformed(format!("expected text, a list, an array or a dict, not {name}"))
                }
            });
        };
        let is_line = |item: &Bound<'_, PyAny>| item.len().is_ok_and(|length| length > LONGEST_CELL);
        let are_lines = items.iter().all(is_text) && items.iter().any(is_line);
        let is_object = |item| !is_sequence(item) && matches!(typed(item, purpose), Ok(Value::Object(_)));
        if are_lines || items.first().is_some_and(is_object) {
            return typed(object, purpose).map(Self::Other);
        }
        let mut cells = Vec::new();
        if !items.iter().any(is_sequence) {
            cells = items;
        } else if let Some(why) = wrong_dimensions(&items) {
            return Ok(Self::malformed(why));
        } else if let Err(error) = Shape::for_any_side(items.len()) {
            return Ok(Self::malformed(error.to_string()));
        } else {
            for (number, row) in (1..).zip(&items) {
                let row = items_of(row)?.unwrap_or_default();
                if row.len() != items.len() {
                    let (found, expected) = (row.len(), items.len());
                    return Ok(Self::malformed(format!(
                        "row {number} has {found} cells, expected {expected}"
                    )));
                }
                cells.extend(row);
            }
        }
        Ok(Self::of_cells(&cells).unwrap_or_else(Self::malformed))
    }

    fn of_cells(cells: &[Bound<'_, PyAny>]) -> Result<Self, String> {
        let square =
            Shape::for_any_side(cells.len().isqrt()).ok().filter(|shape| shape.cell_count() == cells.len());
        let shape = square
            .map_or_else(|| Shape::for_cell_count(cells.len()), Ok)
            .map_err(|error| error.to_string())?;
        let value = |(cell, object): (Cell, _)| {
            cell_of(object)
                .ok_or_else(|| format!("{} at {cell} is not a digit of this board or a blank", shown(object)))
        };
        let values = shape.cells().zip(cells).map(value).collect::<Result<Vec<_>, _>>()?;
        let integer = |value: &Value| if let Value::Number(it) = *value { Some(it as i64) } else { None };
        Ok(match values.iter().map(integer).collect() {
            Some(integers) => Self::Integers(shape, integers),
            None => Self::Other(Value::List(values)),
        })
    }
}

/// A line of one byte a cell, as a list.
pub fn line_of_cells(line: &[u8]) -> Value {
    Value::List(line.iter().map(|&cell| Value::Text(char::from(cell).into())).collect())
}

fn cell_of(object: &Bound<'_, PyAny>) -> Option<Value> {
    if object.is_exact_instance_of::<PyInt>() {
        return object.extract().ok().map(|integer: i32| Value::Number(integer.into()));
    } else if let Some(text) = text_of(object) {
        return (text.chars().count() <= LONGEST_CELL).then_some(Value::Text(text));
    } else if object.is_none() {
        return Some(Value::Null);
    } else if object.is_instance_of::<PyBool>() {
        return None;
    }
    let number: f64 = object.extract().ok()?;
    (number.fract() == 0.0 && number.abs() < 1e15).then_some(Value::Number(number))
}

/// Why nested lists are no board, if their dimensions tell. Those are taken from the first item at each depth.
fn wrong_dimensions(rows: &[Bound<'_, PyAny>]) -> Option<String> {
    let firsts = successors(rows.first().cloned(), |list| list.get_item(0).ok()).take_while(is_sequence);
    let inner: Vec<_> = firsts.take(MOST_DIMENSIONS).filter_map(|list| list.len().ok()).collect();
    let side = if inner == [rows.len()] { Shape::for_any_side } else { Shape::for_side };
    (inner.len() > 1 || inner.len() == 1 && side(rows.len()).is_err()).then(|| {
        let inner: Vec<_> = inner.iter().map(usize::to_string).collect();
        format!(
            "shape ({}, {}) is not a board's, such as (81,) or (9, 9); \
             drop a batch's axis, or take the argmax of one-hot cells",
            rows.len(),
            inner.join(", ")
        )
    })
}

/// The start of an object's `repr`, for a message.
pub fn shown(object: &Bound<'_, PyAny>) -> String {
    let Ok(text) = object.repr() else { return "the value".into() };
    let text = text.to_string_lossy();
    text.chars().take(40).chain(text.chars().nth(40).map(|_| '…')).collect()
}

pub fn is_text(object: &Bound<'_, PyAny>) -> bool {
    object.is_instance_of::<PyString>() || object.is_instance_of::<PyBytes>()
}

pub fn text_of(object: &Bound<'_, PyAny>) -> Option<String> {
    match object.cast::<PyString>() {
        Ok(text) => Some(text.to_string_lossy().into()),
        Err(_) => object.cast::<PyBytes>().ok().map(|bytes| String::from_utf8_lossy(bytes.as_bytes()).into()),
    }
}

fn is_sequence(object: &Bound<'_, PyAny>) -> bool {
    object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>()
}

/// An array or a tensor as lists. Any other object stays as it is.
pub fn plain<'py>(object: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let py = object.py();
    let is_plain = object.is_exact_instance_of::<PyInt>() || object.is_instance_of::<PyString>();
    if is_plain || is_sequence(object) || !object.hasattr(intern!(py, "__array__"))? {
        return Ok(object.clone());
    }
    py.import("numpy")?.call_method1("asanyarray", (object,))?.call_method0("tolist")
}

/// The items of a sequence, or the characters of a row that is a string.
fn items_of<'py>(object: &Bound<'py, PyAny>) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
    if object.cast::<PySequence>().is_err() {
        return Ok(None);
    }
    object.try_iter()?.map(|item| plain(&item?)).collect::<PyResult<_>>().map(Some)
}
