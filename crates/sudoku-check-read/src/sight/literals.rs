//! A list or object that opens in a line of free text, as in `board = [[5, 3, ...` or a line of JSON.

use super::grid::Row;
use super::lists::row_of_cells;
use super::tidy::tidy;
use super::{Lines, Page, Part, Seen, Sighted, Sighting, likeness};
use crate::syntax::value::{Member, Node, Value};
use crate::syntax::{Halt, Piece, Rest, WHOLE, json, text_of};
use crate::words;

/// How far into a line a value must start to be read without waiting for the line's end, and how much of the line
/// after a value is taken along with it.
pub(super) const NEAR: usize = 256;

/// How many bytes were read, and the start of a value that is too long to read whole.
pub(super) type Taken<'t> = (usize, Option<Member<'t>>);

impl Lines {
    /// Reads the value that opens at `start`, or returns `None` if its bracket is only part of the line's text.
    pub(super) fn literal<'t>(
        &mut self,
        page: &mut Page<'_>,
        rest: Rest<'t>,
        start: usize,
    ) -> Result<Option<Taken<'t>>, Halt> {
        let (before, sight) = (text_of(&rest.bytes[..start]), page.sight);
        let is_quoted = sight.expected.is_quoted;
        if words::is_comment(&words::clean(&before))
            || !likeness::board_words(&before, sight.expected).is_empty()
        {
            return Ok(None);
        }
        let (is_data, is_assigned) = (starts_nested(&rest.bytes[start..]), before.trim_end().ends_with('='));
        let step = match json::piece(rest.after(start), if is_quoted { usize::MAX } else { WHOLE }) {
            // Brackets in prose that are never closed add up to any depth.
            Err(Halt::Stop(_)) if is_quoted || !is_data => return Ok(None),
            step => step?,
        };
        let mut end = start + step.length;
        let mut node = match step.piece {
            Piece::Open(member, _)
                if is_data || is_assigned || rest.first(start + NEAR).bytes.contains(&b'"') =>
            {
                self.close(page);
                self.around(page, rest.line, &before);
                return Ok(Some((end, Some(member))));
            }
            Piece::Member((_, node)) if is_data || node.fault().is_none() => node,
            _ => return Ok(None),
        };
        let second =
            second_list(rest.after(end)).filter(|_| !node.items().is_empty() && !is_quoted).transpose()?;
        let mut after = rest_of_line(rest.after(end))?;
        // A list a line may be a grid's row, but not one in a sentence or after `Column 1:`.
        let is_labelled = Row::without_label(before.trim()).trim_matches(['-', '*', ',']).is_empty()
            || before.contains('=');
        let is_row = |cells: &Vec<_>| {
            (4..=27).contains(&cells.len()) && is_labelled && rest.after(end).line == rest.line
        };
        if let Some(cells) = row_of_cells(&node).filter(is_row) {
            self.row(page, rest.line, Row::of_fields(cells));
            return Ok(Some((end + after.len(), None)));
        }
        // Other brackets with no board are read again as lines, where ids such as `1004,` would pass for a grid's rows.
        let texts = || node.items().iter().map(Node::text).collect::<Option<Vec<_>>>();
        let is_whole = match &node.value {
            Value::Object(_) => before.trim().is_empty(),
            _ => is_assigned && texts().is_some_and(|items| likeness::is_column_of_numbers(&items)),
        };
        tidy(&mut node, "");
        let value = Sighted::of("", &node, sight);
        let counts =
            |sighting: &Sighting| !matches!(sighting.seen, Seen::Damage(_)) || sight.habits.side.is_some();
        if !is_whole && !value.has(&counts) {
            return Ok(None);
        }
        // Two lists on a line are a puzzle and its answer, as two packed boards are.
        let pair = second.and_then(|(length, node)| {
            let ([first], second) = (value.sightings(), sight.list(&node)?) else { return None };
            let (puzzle, answer) = (first.board()?, second.board()?);
            (puzzle.is_answered_by(answer) || answer.is_full() && puzzle.is_puzzle())
                .then(|| (length, vec![first.clone(), second]))
        });
        if let Some((length, _)) = pair {
            end += length;
            after = rest_of_line(rest.after(end))?;
        }
        self.close(page);
        self.stretch.clear();
        self.around(page, rest.line, &before);
        let remark = text_of(after);
        let (title, comment) = remark.split_at(remark.find(['#', '/']).unwrap_or(remark.len()));
        (page.take)(Part::Title(rest.line, title));
        let comments =
            step.comments.iter().map(|(line, comment)| (*line, &**comment)).chain([(rest.line, comment)]);
        comments.for_each(|(line, comment)| page.show(sight.comment(line, comment)));
        let lines = (rest.after(end).line - rest.line) as usize + 1;
        (page.take)(pair.map_or(Part::Value(&value, lines), |(_, pair)| Part::Line(pair)));
        Ok(Some((end + after.len(), None)))
    }

    /// Shows the text before a value on its line, such as the name of its variable.
    fn around(&mut self, page: &mut Page<'_>, line: u64, before: &str) {
        if !before.trim().is_empty() {
            let mut strays = Vec::new();
            page.sight.beside(line, before, &mut strays);
            page.show(strays);
            (page.take)(Part::Title(line, before.split('=').next().unwrap_or(before)));
        }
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
