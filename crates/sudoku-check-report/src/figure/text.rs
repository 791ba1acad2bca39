//! A figure as terminal text. Marks are brackets, so it reads well with no colour.

use std::collections::BTreeSet;

use anstyle::{AnsiColor, Style};
use sudoku_check::Cell;

use super::pen::neighbour;
use super::{Figure, Mark};
use crate::escape::inert;
use crate::terms;

/// The least room for the rows' numbers, to the left of the grid.
const LABEL: usize = 3;

/// A drawing with pencil marks takes no more columns than this. A cell with too many for that shows `?`.
const WIDEST: usize = 120;

const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// The room that each cell of a column has for what stands in it, and for the bracket or the step's number after that.
#[derive(Clone, Copy)]
struct Room {
    symbol: usize,
    after: usize,
}

impl Room {
    fn width(self) -> usize {
        1 + self.symbol + self.after
    }
}

/// The styles of terminal text.
pub(crate) struct Palette {
    pub failed: Style,
    pub passed: Style,
    pub faint: Style,
    step: Style,
}

impl Palette {
    pub const PLAIN: Self =
        Self { failed: Style::new(), passed: Style::new(), faint: Style::new(), step: Style::new() };
    pub const COLOURED: Self = Self {
        failed: AnsiColor::Red.on_default().bold(),
        passed: AnsiColor::Green.on_default().bold(),
        faint: Style::new().dimmed(),
        step: AnsiColor::Cyan.on_default().bold(),
    };
}

/// Where lines meet, by those that leave upwards (1), downwards (2), to the left (4) and to the right (8).
const JOINTS: [char; 16] = [' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];

impl Figure {
    /// The number of columns that the drawing takes.
    pub(crate) fn text_width(&self) -> usize {
        let gaps = (0..=self.spots.columns).filter(|&line| self.has_gap(line, true)).count();
        self.indent() + self.rooms().into_iter().map(Room::width).sum::<usize>() + gaps
    }

    /// Lines of equal width, the first of which may be kept for the caption.
    pub(crate) fn lines(&self, palette: &Palette, with_caption: bool) -> Vec<String> {
        let (side, indent, rooms, faint) = (self.spots.columns, self.indent(), self.rooms(), palette.faint);
        let gaps: Vec<bool> = (0..=side).map(|line| self.has_gap(line, true)).collect();
        let across = |gap: &dyn Fn(usize) -> String, cell: &dyn Fn(usize) -> String| -> String {
            let pair =
                |column: usize| [gaps[column].then(|| gap(column)), (column < side).then(|| cell(column))];
            (0..=side).flat_map(pair).flatten().collect()
        };
        let in_faulty_rules: BTreeSet<Cell> = self
            .marked_rules()
            .filter_map(|place| self.puzzle.rules().get(place))
            .flat_map(terms::cells_of)
            .collect();
        let numbers =
            across(&|_| " ".into(), &|column| self.placed(" ", &(column + 1).to_string(), "", rooms[column]));
        let mut lines = Vec::new();
        if with_caption {
            let (caption, room) = (inert(self.caption().unwrap_or_default()), numbers.len());
            lines.push(format!("{:indent$}{caption:room$}", ""));
        }
        let (labels, rest) = numbers[1..].split_at(numbers.trim_end().len() - 1);
        lines.push(format!("{:indent$} {faint}{labels}{faint:#}{rest}", ""));
        for row in 0..=self.spots.rows {
            let at = |column| Cell::new(row, column);
            if self.has_gap(row, false) {
                let edge = |column: usize| {
                    if self.has_border(at(column), false) { "─" } else { " " }.repeat(rooms[column].width())
                };
                let rule = across(&|column| self.joint(at(column)).into(), &edge);
                let (rule, rest) = rule.split_at(rule.trim_end().len());
                lines.push(format!("{:indent$}{faint}{rule}{faint:#}{rest}", ""));
            }
            if row < self.spots.rows {
                let bar = |column| match self.has_border(at(column), true) {
                    true => format!("{faint}│{faint:#}"),
                    false => " ".into(),
                };
                let cell = |column: usize| match self.cell_at(at(column)) {
                    Some(cell) => {
                        self.cell_text(cell, in_faulty_rules.contains(&cell), rooms[column], palette)
                    }
                    None => " ".repeat(rooms[column].width()),
                };
                let (label, room) = (self.label(row), indent - 1);
                let style = if label.is_empty() { Style::new() } else { faint };
                lines.push(format!("{style}{label:>room$}{style:#} {}", across(&bar, &cell)));
            }
        }
        lines
    }

    /// A row's number, or the name of the extra cell that it starts with.
    fn label(&self, row: usize) -> String {
        match row < self.puzzle.grid().rows() {
            true => (row + 1).to_string(),
            false => self.cell_at(Cell::new(row, 0)).map(|cell| cell.to_string()).unwrap_or_default(),
        }
    }

    /// The columns to the left of the grid.
    fn indent(&self) -> usize {
        1 + (self.puzzle.grid().rows()..self.spots.rows)
            .map(|row| self.label(row).len())
            .fold(LABEL, usize::max)
    }

    /// Room for the widest symbol or column number.
    fn symbol_width(&self) -> usize {
        self.symbols.width(self.puzzle.grid()).max(self.spots.columns.to_string().len())
    }

    /// Whether a line of the grid takes room, which it does if a border runs along any of it.
    fn has_gap(&self, line: usize, is_upright: bool) -> bool {
        let edge = |along| if is_upright { Cell::new(along, line) } else { Cell::new(line, along) };
        let length = if is_upright { self.spots.rows } else { self.spots.columns };
        (0..length).any(|along| self.has_border(edge(along), is_upright))
    }

    /// What stands at a cell's top left corner.
    fn joint(&self, cell: Cell) -> char {
        let ways = [((0, -1), true), ((0, 0), true), ((-1, 0), false), ((0, 0), false)];
        let bits =
            ways.map(|(step, is_upright)| usize::from(self.has_border(neighbour(cell, step), is_upright)));
        JOINTS[bits.iter().rev().fold(0, |sum, bit| 2 * sum + bit)]
    }

    fn rooms(&self) -> Vec<Room> {
        let mut rooms = vec![Room { symbol: self.symbol_width(), after: 1 }; self.spots.columns];
        for &cell in self.pencil_marks.keys().chain(self.steps.keys()) {
            let Room { symbol, after } = &mut rooms[self.spots.spot(cell).column()];
            *symbol = self.content(cell).chars().count().max(*symbol);
            *after = self.step_number(cell).map_or(0, |number| number.chars().count()).max(*after);
        }
        rooms
    }

    /// A cell's digit or pencil marks. Where any digit can stand, those are a range such as `1-9`.
    fn content(&self, cell: Cell) -> String {
        let side = self.spots.columns;
        let marks = self.pencil_marks.get(&cell).map(|digits| match digits[..] {
            [first, .., last] if digits.len() == self.puzzle.grid().digit_count() => {
                format!("{}-{}", self.symbols.spell(first), self.symbols.spell(last))
            }
            _ => self.pencil_text(digits),
        });
        let fits = |marks: &String| 1 + LABEL + side * (marks.chars().count() + 2) + side < WIDEST;
        marks.filter(fits).or_else(|| self.symbol(cell)).unwrap_or_else(|| ".".to_owned())
    }

    fn step_number(&self, cell: Cell) -> Option<String> {
        let raised = |digit: u8| SUPERSCRIPTS[usize::from(digit - b'0')];
        self.steps.get(&cell).map(|number| number.to_string().bytes().map(raised).collect())
    }

    fn placed(&self, open: &str, content: &str, close: &str, room: Room) -> String {
        let marked =
            format!("{open}{content:>width$}{close:after$}", width = self.symbol_width(), after = room.after);
        format!("{marked:^width$}", width = room.width())
    }

    fn cell_text(&self, cell: Cell, is_in_faulty_rule: bool, room: Room, palette: &Palette) -> String {
        let number = self.step_number(cell);
        let (style, open, close) = match (self.mark(cell), &number) {
            (Some(Mark::Fault), _) => (palette.failed, "[", "]"),
            (Some(Mark::Suggestion), _) => (palette.passed, "(", ")"),
            (Some(Mark::Open), _) => (palette.failed, " ", ""),
            (None, Some(number)) => (palette.step, " ", number.as_str()),
            _ if is_in_faulty_rule => (palette.failed, "{", "}"),
            _ => (Style::new(), " ", ""),
        };
        format!("{style}{}{style:#}", self.placed(open, &self.content(cell), close, room))
    }
}
