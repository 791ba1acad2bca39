//! The names of the rules that no picture tells apart, under the grid. Those that lie on cells have a letter there.

use sudoku_check::{Board, Rule, RuleKind as Kind};

use super::pen::{Pen, Point, text_width};
use crate::escape::markup;
use crate::terms;

const FONT: f32 = 10.0;
const LINE_HEIGHT: usize = 12;
const MOST_LINES: usize = 6;

pub(super) struct Legend {
    /// Each name that has a letter.
    lettered: Vec<String>,
    lines: Vec<String>,
}

/// Whether setters have no picture of their own for a kind.
fn is_named(kind: Kind) -> bool {
    use Kind::*;
    let is_pictured = matches!(kind, Diagonal | PositiveDiagonal | NegativeDiagonal | Windoku);
    // The kinds from `table` on are all rare or general.
    kind.is_global() && !is_pictured || kind >= Table && !kind.is_layout()
}

fn entry(rule: &Rule) -> Option<String> {
    is_named(rule.kind()).then(|| terms::own_name(rule).unwrap_or_else(|| rule.kind().name().into()))
}

pub(super) fn letter(place: usize) -> String {
    let round = Some(place / 26).filter(|&round| round > 0).map(|round| round.to_string());
    format!("{}{}", char::from(b'a' + (place % 26) as u8), round.unwrap_or_default())
}

impl Legend {
    /// Its lines are no wider than this.
    pub fn of(puzzle: &Board, width: usize) -> Self {
        let (mut lettered, mut bare) = (Vec::new(), Vec::new());
        for (rule, name) in puzzle.rules().iter().filter_map(|rule| Some((rule, entry(rule)?))) {
            let list = if terms::cells_of(rule).is_empty() { &mut bare } else { &mut lettered };
            list.extend((!list.contains(&name)).then_some(name));
        }
        let entries = lettered.iter().enumerate().map(|(place, name)| format!("{}: {name}", letter(place)));
        let mut lines: Vec<String> = Vec::new();
        for entry in bare.into_iter().chain(entries) {
            match lines.last_mut() {
                Some(line) if text_width(&format!("{line}, {entry}"), FONT) <= width as f32 => {
                    *line += &format!(", {entry}");
                }
                _ => lines.push(entry),
            }
        }
        if lines.len() > MOST_LINES {
            lines.truncate(MOST_LINES - 1);
            lines.push("…".into());
        }
        Self { lettered, lines }
    }

    /// The room that it needs beyond the one line that the margin holds.
    pub fn room(&self) -> usize {
        self.lines.len().saturating_sub(1) * LINE_HEIGHT
    }

    /// The place of a rule's letter, if it has one.
    pub fn place_of(&self, rule: &Rule) -> Option<usize> {
        let name = entry(rule).filter(|_| !terms::cells_of(rule).is_empty())?;
        self.lettered.iter().position(|known| *known == name)
    }

    pub fn draw(&self, pen: &mut Pen) {
        let [width, height] = pen.layout.size().map(|length| length as f32);
        for (above, line) in self.lines.iter().rev().enumerate() {
            let centre = Point(width / 2.0, height - 9.0 - (above * LINE_HEIGHT) as f32);
            pen.text(centre, (width / text_width(line, 1.0)).floor().min(FONT), &markup(line), Pen::SOLID);
        }
    }
}
