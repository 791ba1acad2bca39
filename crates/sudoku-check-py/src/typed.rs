//! Dicts, lists and chat messages as the reader's values.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyMapping, PySequence};
use sudoku_check_read::values::{DEEPEST, Value};

use crate::cells::{plain, shown, text_of};

/// What a value is read for. Only a reply may be any object, whose attributes are those of a chat message or a part
/// of one: in a puzzle, some other attribute could be a rule.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Puzzle,
    Reply,
}

pub fn typed(object: &Bound<'_, PyAny>, purpose: Purpose) -> PyResult<Value> {
    nested(object, purpose, 0)
}

fn nested(object: &Bound<'_, PyAny>, purpose: Purpose, depth: usize) -> PyResult<Value> {
    if depth > DEEPEST {
        return Err(PyValueError::new_err("it is nested too deeply, or holds itself"));
    }
    let (object, inner) = (&plain(object)?, |item: &Bound<'_, PyAny>| nested(item, purpose, depth + 1));
    Ok(if let Some(text) = text_of(object) {
        Value::Text(text)
    } else if object.is_none() {
        Value::Null
    } else if let Ok(flag) = object.cast::<PyBool>() {
        Value::Text(flag.is_true().to_string())
    } else if let Ok(number) = object.extract() {
        Value::Number(number)
    } else if object.cast::<PySequence>().is_ok() {
        Value::List(object.try_iter()?.map(|item| inner(&item?)).collect::<PyResult<_>>()?)
    } else if let Ok(dict) = object.cast::<PyMapping>() {
        let member = |item: Bound<'_, PyAny>| {
            let (key, value): (Bound<'_, PyAny>, Bound<'_, PyAny>) = item.extract()?;
            Ok((key.str()?.to_string_lossy().into(), inner(&value)?))
        };
        Value::Object(dict.items()?.iter().map(member).collect::<PyResult<_>>()?)
    } else {
        let mut members = Vec::new();
        for name in ["role", "type", "content", "text"].into_iter().filter(|_| purpose == Purpose::Reply) {
            if let Some(attribute) = object.getattr_opt(name)? {
                // A role may be a member of an `Enum`.
                members.push((name.into(), inner(&attribute.getattr_opt("value")?.unwrap_or(attribute))?));
            }
        }
        match members.is_empty() {
            true => Value::Foreign(format!("{} is no text, number, list or dict", shown(object))),
            false => Value::Object(members),
        }
    })
}
