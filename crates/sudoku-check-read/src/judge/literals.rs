//! A list or object that opens in a line of free text, as in `board = [[5, 3, ...` or a line of JSON.

use super::{Judge, Lines, values};
use crate::grammar::{Halt, Piece, Rest, WHOLE, json, text_of};
use crate::grid::Row;
use crate::likeness;
use crate::names::Role;
use crate::record::Record;
use crate::text;
use crate::value::{Member, Node, Value};

/// How far into a line a value must start to be read without waiting for the line's end, and how much of the line
/// after a value is taken along with it.
pub(super) const NEAR: usize = 256;

/// How many bytes were read, and the start of a value that is too long to read whole.
pub(super) type Taken<'t> = (usize, Option<Member<'t>>);

impl Lines {
    /// Reads the value that opens at `start`, or returns `None` if its bracket is only part of the line's text.
    pub(super) fn literal<'t>(
        &mut self,
        judge: &mut Judge<'_>,
        rest: Rest<'t>,
        start: usize,
    ) -> Result<Option<Taken<'t>>, Halt> {
        let before = text_of(&rest.bytes[..start]);
        if text::is_comment(&text::clean(&before))
            || !likeness::board_words(&before, judge.expected).is_empty()
        {
            return Ok(None);
        }
        let whole = if judge.expected.is_quoted { usize::MAX } else { WHOLE };
        let step = match json::piece(rest.after(start), whole) {
            // Brackets in prose that are never closed add up to any depth.
            Err(Halt::Stop(_)) if judge.expected.is_quoted || !starts_nested(&rest.bytes[start..]) => {
                return Ok(None);
            }
            step => step?,
        };
        let (mut end, is_data) = (start + step.length, starts_nested(&rest.bytes[start..]));
        let is_assigned = before.trim_end().ends_with('=');
        let variable = || before.split_once('=').or(before.split_once("<-")).map(|(name, _)| name.trim_end());
        let names_answers = || rest.line > 1 && variable().is_some_and(|name| Role::of(name) == Role::Answer);
        let node = match step.piece {
            Piece::Open(member, _)
                if is_data || is_assigned || rest.first(start + NEAR).bytes.contains(&b'"') =>
            {
                self.close(judge);
                judge.beside(rest.line, &before, &[]);
                if names_answers() {
                    judge.warn_of_answers(rest.line);
                }
                return Ok(Some((end, Some(member))));
            }
            Piece::Member((_, node)) if is_data || node.fault().is_none() => node,
            _ => return Ok(None),
        };
        let second = second_list(rest.after(end))
            .filter(|_| !node.items().is_empty() && !judge.expected.is_quoted)
            .transpose()?;
        let after = rest_of_line(rest.after(second.as_ref().map_or(end, |(length, _)| end + length)))?;
        // A list a line may be a grid's row, but not one in a sentence or after `Column 1:`.
        let is_labelled = Row::without_label(before.trim()).trim_matches(['-', '*', ',']).is_empty()
            || before.contains('=');
        let row = values::row_of_cells(&node).filter(|cells| {
            (4..=27).contains(&cells.len()) && is_labelled && rest.after(end).line == rest.line
        });
        // Other brackets with no board are read again as lines, where ids such as `1004,` would pass for a grid's rows.
        let is_whole = match &node.value {
            Value::Object(_) => before.trim().is_empty(),
            _ => {
                is_assigned
                    && node
                        .items()
                        .iter()
                        .map(Node::text)
                        .collect::<Option<Vec<_>>>()
                        .is_some_and(|items| likeness::is_column_of_numbers(&items))
            }
        };
        let was_refused = judge.ledger.refusal.is_some();
        let mut records =
            if row.is_none() { judge.collect(|judge| judge.document(node, "")) } else { Vec::new() };
        match (records.is_empty(), row) {
            (true, Some(cells)) => self.row(judge, rest.line, Row::of_fields(cells)),
            (true, None) if judge.ledger.refusal.is_some() == was_refused && !is_whole => {
                return Ok(None);
            }
            (true, None) => {
                self.close(judge);
                judge.skip((rest.after(end).line - rest.line) as usize + 1);
            }
            (false, _) => self.close(judge),
        }
        if let ([puzzle], Some((length, node))) = (&records[..], second.as_ref()) {
            // Two lists on a line are a puzzle and its answer, as two packed boards are.
            let answer = judge.board_of(node).map(|board| Record::new(rest.line, board));
            if let Some(answer) =
                answer.filter(|answer| puzzle.is_answered_by(answer) || answer.is_full() && !puzzle.is_full())
            {
                records = vec![records.remove(0).with_answer(Some(answer.board))];
                end += length;
            }
        }
        let after = if second.is_some() { rest_of_line(rest.after(end))? } else { after };
        if records.len() > 1 && records[0].answer.is_none() && names_answers() {
            judge.warn_of_answers(rest.line);
        }
        judge.beside(rest.line, &before, &records);
        judge.title(rest.line, &text_of(after));
        step.comments.iter().for_each(|(line, comment)| judge.comment(*line, comment));
        judge.found.append(&mut records);
        Ok(Some((end + after.len(), None)))
    }
}

/// Whether a bracket is followed by another, a string or a key, as it is in data and is not by a slip of the hand.
fn starts_nested(text: &[u8]) -> bool {
    let inside = text[1..].trim_ascii_start();
    let name = inside.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"_.".contains(byte)).count();
    match inside.get(name) {
        Some(b'!') => inside.get(name + 1) == Some(&b'['),
        Some(b'[' | b'{' | b'"' | b'\'' | b'#' | b'/') => name == 0,
        Some(b'(') => name == 0 || inside[0].is_ascii_alphabetic(),
        next => next == Some(&b':') && text[0] == b'{' && (name < 4 || inside[0].is_ascii_alphabetic()),
    }
}

/// The list that follows another on its line, with the length up to its end.
fn second_list(rest: Rest<'_>) -> Option<Result<(usize, Node<'_>), Halt>> {
    let Some(gap) = rest.first(8).bytes.iter().position(|byte| !b" \t,;|\"".contains(byte)) else {
        return (rest.bytes.len() < 8 && !rest.is_final).then_some(Err(Halt::More));
    };
    match (rest.bytes[gap] == b'[').then(|| json::piece(rest.after(gap), WHOLE))? {
        Ok(step) => match step.piece {
            Piece::Member((_, node)) => Some(Ok((gap + step.length, node))),
            _ => None,
        },
        Err(halt) => (halt == Halt::More).then_some(Err(halt)),
    }
}

/// What follows a value on its line, unless that needs reading as a line of its own.
fn rest_of_line(rest: Rest<'_>) -> Result<&[u8], Halt> {
    let near = rest.first(NEAR);
    match near.line_length() {
        Ok(length) => {
            let line = &near.bytes[..length];
            Ok(if likeness::may_hold_board(line) || json::start(line).is_some() { &[] } else { line })
        }
        Err(_) if rest.bytes.len() > NEAR => Ok(&[]),
        Err(halt) => Err(halt),
    }
}
