//! Chat messages, as training libraries pass a model's answer.

use pyo3::prelude::*;
use pyo3::types::PyDict;

/// Whether this is a message: a dict with a role.
pub fn is_message(object: &Bound<'_, PyAny>) -> bool {
    object.cast::<PyDict>().is_ok_and(|dict| dict.contains("role").unwrap_or(false))
}

/// The content of the last message from the assistant.
pub fn reply<'py>(messages: &[Bound<'py, PyAny>]) -> Option<Bound<'py, PyAny>> {
    let is_reply = |message: &&Bound<'_, PyAny>| {
        message.get_item("role").and_then(|role| role.eq("assistant")).unwrap_or(false)
    };
    messages.iter().rfind(is_reply)?.get_item("content").ok()
}
