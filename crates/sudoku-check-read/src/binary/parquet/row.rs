//! A row that is no plain board: damaged, in another notation, a list of answers or a chat.

use std::borrow::Cow;

use super::column::Leaf;
use crate::findings::Findings;
use crate::{Record, field};

/// The records of a row that is not plain: one, or one for each of a list of answers.
pub(super) fn records(
    (puzzle, answer): (String, Option<String>),
    puzzles: &Leaf,
    answers: Option<&Leaf>,
    findings: &mut Findings,
) -> Vec<Record> {
    let text = whole_texts(puzzles).map_or(puzzle, |prompts| prompts.join("\n"));
    let puzzle = field::puzzle(&text, findings).unwrap_or_else(|| Err(field::missing("puzzle", &text)));
    let Some(answer) = answer else { return vec![Record::new(None, puzzle)] };
    let record = |text: &Cow<'_, str>| {
        Record::new(None, puzzle.clone()).with_answer(Some(field::answer(text, &puzzle, findings)))
    };
    answers.and_then(whole_texts).unwrap_or(vec![answer.into()]).iter().map(record).collect()
}

/// The strings of the last row, unless they are the rows or cells of one board.
fn whole_texts(leaf: &Leaf) -> Option<Vec<Cow<'_, str>>> {
    let texts = leaf.last_strings();
    let longest = texts.iter().map(|text| text.len()).max()?;
    let may_be_rows = texts.len() >= 6 && longest <= 4 * texts.len();
    (longest >= 16 && !may_be_rows).then_some(texts)
}

pub(super) fn chat(texts: &Leaf, speakers: &Leaf, findings: &mut Findings) -> Record {
    let (texts, speakers) = (texts.last_strings(), speakers.last_strings());
    let messages =
        texts.iter().zip(&speakers).map(|(text, speaker)| (&**text, field::is_model(speaker) == Some(true)));
    match field::chat(&messages.collect::<Vec<_>>(), findings) {
        Some((puzzle, answer)) => Record::new(None, puzzle).with_answer(Some(answer)),
        None => Record::new(None, Err("the chat holds no puzzle with a reply after it".into())),
    }
}
