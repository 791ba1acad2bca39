//! SudokuPad's own format, in links that start with `scl` or `ctc`. It has givens, regions and often a solution, but
//! its rules are only words and drawings.
//!
//! It is JSON, or a shorter dialect: `{ce:[[,{v:6},,]],re:[[[0,0],[0,1]]],l:[{c:#0}]}`.

use sudoku_check::Board;

use super::draft::{Draft, FOG_LIGHTS, Failure, Outcome, Puzzle, each, is_on, metadata_in, number, refused};
use crate::problem::excerpt;
use crate::record::UncheckedKind;
use crate::syntax::value::Node;
use crate::words::is_one_of;

const CELLS: [&str; 2] = ["cells", "ce"];
const VALUE: [&str; 2] = ["value", "v"];

/// The keys that set no rule, in a puzzle and in its metadata.
const ASIDE: &str =
    "cells ce regions re id cellSize cs videos vd author source date foglight triggereffect settings";

/// Each kind of drawing, with its keys.
const DRAWINGS: [(&str, &str); 4] =
    [("line", "lines l"), ("arrow", "arrows a"), ("shape", "overlays o"), ("shape", "underlays u")];

pub(super) fn is_puzzle(node: &Node) -> bool {
    node.get(&CELLS).is_some()
}

/// A text in the dialect as our reader of JSON takes it. An empty place in a list is `{}`, and `f` is false.
pub(super) fn respelled(text: &str) -> String {
    let (mut plain, mut is_quoted, mut symbols) = (String::new(), false, text.chars().peekable());
    while let Some(symbol) = symbols.next() {
        let is_value = plain.ends_with(':');
        plain.extend((is_quoted || symbol != '#').then_some(symbol));
        match (symbol, symbols.peek()) {
            ('\\', _) => plain.extend(symbols.next()),
            ('\'', _) => is_quoted = !is_quoted,
            _ if is_quoted => {}
            ('[' | ',', Some(',' | ']')) => plain.push_str("{}"),
            ('f', Some(',' | '}')) if is_value => plain.push_str("alse"),
            _ => {}
        }
    }
    plain
}

pub(super) fn read(puzzle: &Node) -> Outcome {
    let rows = puzzle.get(&CELLS).map(Node::items).unwrap_or_default();
    if let Some(row) = rows.iter().find(|row| row.items().len() != rows.len()) {
        return Err(refused(format!("a {}x{} grid is not checked", rows.len(), row.items().len())));
    }
    let mut reading = Reading { draft: Draft::new(rows.len())?, solution: None };
    reading.regions(puzzle.get(&["regions", "re"]))?;
    reading.givens(rows)?;
    puzzle.members().iter().try_for_each(|(key, node)| reading.key(key, node))?;
    Ok(Puzzle { answer: reading.solution.map(Ok), ..reading.draft.finish()? })
}

struct Reading {
    draft: Draft,
    solution: Option<Board>,
}

impl Reading {
    /// A margin for clues is part of the grid, and only shows in regions that are too small.
    fn regions(&mut self, regions: Option<&Node>) -> Result<(), Failure> {
        let (side, draft) = (self.draft.width(), &mut self.draft);
        let odd = || {
            refused(format!("this {side}x{side} grid has a margin or unusual regions, and is not checked"))
        };
        let mut labels = vec![None; draft.grid.shape().cell_count()];
        for (label, region) in regions.map(Node::items).unwrap_or_default().iter().enumerate() {
            for pair in region.items() {
                let cell = match each(pair, number)?[..] {
                    [row, column] => draft.cell_at(row as isize + 1, column as isize + 1).ok_or_else(odd)?,
                    _ => return Err(odd()),
                };
                if labels[draft.index_of(cell)].replace(label).is_some() {
                    return Err(odd());
                }
            }
        }
        draft.add_layout(labels).map_err(|_| odd())
    }

    fn givens(&mut self, rows: &[Node]) -> Result<(), Failure> {
        for (cell, node) in self.draft.grid.places().zip(rows.iter().flat_map(Node::items)) {
            let is_given = node.get(&["given"]).is_none_or(Node::is_set);
            for (key, value) in node.members() {
                match value.integer() {
                    Some(digit) if VALUE.contains(&&**key) && is_given => {
                        let digit = self.digit(digit)?;
                        self.draft.give(cell, digit.into())?;
                    }
                    _ if key == "given" || !value.is_set() => {}
                    _ => self.draft.leave(UncheckedKind::Clue, &format!("a cell's {}", excerpt(key))),
                }
            }
        }
        Ok(())
    }

    /// Which digits a puzzle has is only said in words.
    fn digit(&self, number: i64) -> Result<u8, Failure> {
        let side = self.draft.width();
        let digit = u8::try_from(number).ok().filter(|&digit| (1..=side).contains(&digit.into()));
        digit.ok_or_else(|| {
            refused(format!("this puzzle has a {number}, and only the digits 1 to {side} are checked"))
        })
    }

    /// A key of the puzzle or of its metadata.
    fn key(&mut self, key: &str, node: &Node) -> Result<(), Failure> {
        let text = node.text().unwrap_or_default();
        match key {
            _ if !node.is_set() || is_one_of(key, ASIDE) || key.starts_with("msg") => {}
            "metadata" => node.members().iter().try_for_each(|(key, node)| self.key(key, node))?,
            "cages" | "ca" => node.items().iter().try_for_each(|cage| self.cage(cage))?,
            "title" | "t" => self.draft.note_label("title", text),
            "rules" => node.visit(&mut |part| self.draft.note_words(part.text().unwrap_or_default())),
            "solution" => self.solution(text)?,
            "norowcol" => {
                return Err(refused("a grid in which digits may repeat in a row or column is not checked"));
            }
            _ => match DRAWINGS.iter().find(|(_, keys)| is_one_of(key, keys)) {
                // Penpa's converter marks the grid's place with a shape that is not seen.
                Some(_)
                    if node
                        .items()
                        .iter()
                        .all(|it| it.get(&["class"]).and_then(Node::text) == Some("board-position")) => {}
                Some((shape, _)) => self.draft.leave(UncheckedKind::Drawing, &format!("a drawn {shape}")),
                None if key.starts_with("anti") => self.draft.leave(UncheckedKind::Name, key),
                None => self.draft.leave(UncheckedKind::Clue, &format!("the puzzle's {}", excerpt(key))),
            },
        }
        Ok(())
    }

    /// A cage is a drawing, unless it holds metadata or lights fog.
    fn cage(&mut self, cage: &Node) -> Result<(), Failure> {
        let text = cage.get(&VALUE).and_then(Node::text).unwrap_or_default();
        if let Some((key, text)) = metadata_in(text) {
            return self.key(key, &Node::of_text(cage.line, text));
        } else if !FOG_LIGHTS.contains(&text) && CELLS.iter().chain(&VALUE).any(|key| is_on(cage, key)) {
            self.draft.leave(UncheckedKind::Drawing, "a drawn cage");
        }
        Ok(())
    }

    fn solution(&mut self, text: &str) -> Result<(), Failure> {
        let digits: Option<Vec<u32>> = text.trim().chars().map(|symbol| symbol.to_digit(36)).collect();
        match digits.filter(|digits| digits.len() == self.draft.digits.len()) {
            Some(digits) => {
                let digits = digits
                    .into_iter()
                    .map(|digit| self.digit(digit.into()))
                    .collect::<Result<Vec<_>, _>>()?;
                self.solution = Board::from_digits(self.draft.grid.shape(), &digits).ok();
            }
            None => {
                self.draft.leave(UncheckedKind::Clue, "a stored solution that is not a digit for each cell")
            }
        }
        Ok(())
    }
}
