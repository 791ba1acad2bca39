//! Chat transcripts, in which a user's message holds the puzzle and the model's last one its answer.

use super::value::{Item, Value};
use crate::findings::Findings;
use crate::names::Role;
use crate::{Record, field};

/// The message that an object such as `{"role": "user", "content": "..."}` is, or wraps.
pub(super) fn message(items: &mut [Item]) -> Option<Value> {
    let position = |keys: &[&str]| items.iter().position(|item| keys.contains(&item.name()));
    let text = |at: usize| if let Value::Text(text) = &items[at].value { Some(text.as_str()) } else { None };
    let (content, is_reply) = match position(&["role", "from"]).and_then(text) {
        Some(speaker) => (position(&["content", "value"])?, field::is_model(speaker)?),
        None if position(&["type"]).and_then(text) == Some("text") && items.len() == 2 => {
            (position(&["text"])?, false)
        }
        None if items.iter().all(|item| Role::of(item.name()) == Role::Unknown) => {
            let wrapped = position(&["message", "choices"])?;
            (wrapped, matches!(items[wrapped].value, Value::Message(_, true)).then_some(true)?)
        }
        None => return None,
    };
    let value = &mut items[content].value;
    (!matches!(value, Value::Boards(_)))
        .then(|| Value::Message(std::mem::replace(value, Value::Other).into_text(), is_reply))
}

/// What a list of messages is: the parts of one message, or a chat with a reply to a puzzle.
pub(super) fn list(items: &[Item], key: Option<&str>, findings: &mut Findings) -> Option<Value> {
    let message = |item| match item {
        &Item { value: Value::Message(ref text, is_reply), .. } => Some((text.as_str(), is_reply)),
        _ => None,
    };
    let messages: Vec<_> = items.iter().filter_map(message).collect();
    let &(_, is_reply) = messages.first()?;
    if key == Some("content") || items.len() == 1 {
        let texts: Vec<_> = messages.iter().map(|&(text, _)| text).collect();
        return Some(Value::Message(texts.join("\n"), is_reply));
    }
    let (puzzle, answer) = field::chat(&messages, findings)?;
    Some(Value::Boards(vec![Record::new(findings.line, puzzle).with_answer(Some(answer))]))
}
