//! Chat transcripts, in which a user's message holds the puzzle and the model's last one its answer.

use super::value::{Item, Value};
use crate::findings::Findings;
use crate::{Record, field};

/// The message that an object such as `{"role": "user", "content": "..."}` is.
pub(super) fn message(items: &mut [Item]) -> Option<Value> {
    let [first, second] = items else { return None };
    let (speaker, content) =
        if matches!(first.name(), "role" | "from") { (first, second) } else { (second, first) };
    match (speaker.name(), &speaker.value, content.name()) {
        ("role" | "from", Value::Text(speaker), "content" | "value")
            if matches!(content.value, Value::Text(_)) =>
        {
            let is_reply = matches!(speaker.as_str(), "assistant" | "gpt" | "model");
            Some(Value::Message(std::mem::replace(&mut content.value, Value::Other).into_text(), is_reply))
        }
        _ => None,
    }
}

/// The record of a list of messages that ends with a reply to a puzzle.
pub(super) fn record(items: &[Item], findings: &mut Findings) -> Option<Record> {
    let [earlier @ .., Item { value: Value::Message(reply, true), .. }] = items else { return None };
    let puzzle = earlier.iter().rev().find_map(|item| match &item.value {
        Value::Message(prompt, false) => field::puzzle(prompt, findings),
        _ => None,
    })?;
    // Earlier replies may answer other puzzles.
    if earlier.iter().any(|item| matches!(item.value, Value::Message(_, true))) {
        findings.warn("of a chat with several replies, only the last is judged");
    }
    let answer = field::answer(reply, &puzzle, findings);
    Some(Record::new(findings.line, puzzle).with_answer(Some(answer)))
}
