//! OpenSudoku's XML, where a board is the `data` attribute of a `<game>` or `<sudoku>` tag.

use super::line;
use crate::cells::{self, Token};
use crate::field;
use crate::findings::Findings;
use crate::record::Found;

/// A quote that is open for longer than this is a stray one.
const LONGEST_TAG: usize = 4096;

/// Whether a text starts as such a file.
pub(crate) fn is_opensudoku(head: &str) -> bool {
    head.trim_start().starts_with('<')
        && ["<opensudoku", "<sudoku data="].iter().any(|tag| head.contains(tag))
}

#[derive(Default)]
pub(crate) struct Xml {
    in_comment: bool,
    /// The start of a tag whose `>` stood in an attribute's quotes.
    open_tag: Option<(Option<u64>, String)>,
    /// How many elements are open.
    depth: usize,
}

impl Xml {
    /// Reads the text up to a `>`, which starts on the findings' line.
    pub fn read(&mut self, text: &str, findings: &mut Findings) {
        let joined;
        let text = match self.open_tag.take() {
            Some((line, start)) => {
                (findings.line, joined) = (line, format!("{start}>{text}"));
                &joined
            }
            None => text,
        };
        let (before, tag) = text.split_once('<').unwrap_or((text, ""));
        if self.in_comment || tag.starts_with("!--") {
            self.in_comment = !text.ends_with("--");
            return;
        } else if ends_in_quotes(tag) && text.len() < LONGEST_TAG {
            self.open_tag = Some((findings.line, text.into()));
            return;
        } else if tag.starts_with('/') {
            self.depth = self.depth.saturating_sub(1);
        } else if tag.starts_with(char::is_alphabetic) && !tag.ends_with('/') {
            self.depth += 1;
        }
        if let Some(("game" | "sudoku", attributes)) = tag.split_once(char::is_whitespace) {
            findings.line = findings.line.map(|line| line + before.matches('\n').count() as u64);
            let data = attributes_of(attributes).find_map(|(name, value)| value.filter(|_| name == "data"));
            if let Some(board) = board(data.unwrap_or_default(), findings) {
                findings.push(board);
            }
        }
    }

    pub fn is_complete(&self) -> bool {
        self.depth == 0 && self.open_tag.is_none()
    }
}

/// Each attribute's name and value. A value whose quote is not closed is `None`, and the last.
fn attributes_of(mut text: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    std::iter::from_fn(move || {
        let start = text.find(['"', '\''])?;
        let name = text[..start].trim().trim_end_matches('=').trim();
        let closed = text[start + 1..].split_once(&text[start..=start]);
        text = closed.map_or("", |(_, rest)| rest);
        Some((name, closed.map(|(value, _)| value)))
    })
}

fn ends_in_quotes(tag: &str) -> bool {
    tag.starts_with(char::is_alphabetic) && attributes_of(tag).any(|(_, value)| value.is_none())
}

fn board(data: &str, findings: &mut Findings) -> Option<Found> {
    let Some(saved) = data.strip_prefix("version: 1") else {
        return match data.trim() {
            "" => Some(Err(field::missing("game's data", data))),
            _ if data.starts_with("version") => {
                findings
                    .refuse("only version 1 of OpenSudoku's saved games is read; export the puzzles alone");
                None
            }
            data => line::board(data, findings),
        };
    };
    // Each cell is `value|notes|editable|`.
    let fields: Vec<_> = saved.trim_start_matches("&#10;").split('|').collect();
    let given = |cell: &[&str]| {
        if cell[2] == "0" {
            return Token::parse(cell[0]);
        } else if cell[0].trim() != "0" {
            findings.warn("the game holds a player's entries; only the givens are checked");
        }
        Token::Symbol('0')
    };
    let givens: Vec<_> = fields.chunks_exact(3).map(given).collect();
    Some(cells::from_characters(&givens, findings))
}
