//! An explanation as terminal text. Marks are brackets, so it reads well with no colour.

use anstyle::{AnsiColor, Style};
use sudoku_check::{Cell, Digit};

use super::{Explanation, Figure, Symbols};

const FAILED: Style = AnsiColor::Red.on_default().bold();
const PASSED: Style = AnsiColor::Green.on_default().bold();
const FAINT: Style = Style::new().dimmed();

/// Two boards up to this side fit next to each other in 80 columns.
const MOST_SIDE_BY_SIDE: usize = 9;

impl Explanation {
    /// The lines of the report, with ANSI colours.
    pub fn coloured(&self, position: Option<&str>, symbols: Symbols<'_>) -> String {
        let style = if self.passed { PASSED } else { FAILED };
        let mut lines = vec![format!("{style}{}{style:#}: {}", self.status, self.why)];
        lines.extend(position.map(|position| format!("  {FAINT}-->{FAINT:#} {position}")));
        let across = if self.figures.iter().all(|figure| figure.board.shape().side() <= MOST_SIDE_BY_SIDE) {
            2
        } else {
            1
        };
        for figures in self.figures.chunks(across) {
            let drawings = figures.iter().map(|figure| figure.lines(symbols));
            let beside = |left: Vec<String>, right: Vec<String>| {
                left.iter().zip(right).map(|(l, r)| format!("{l}  {r}")).collect()
            };
            lines.extend(drawings.reduce(beside).unwrap_or_default());
        }
        lines.extend(self.notes.iter().map(|note| format!("  {FAINT}={FAINT:#} {note}")));
        lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
    }

    /// The lines of the report, without colours.
    pub fn plain(&self, symbols: Symbols<'_>) -> String {
        anstream::adapter::strip_str(&self.coloured(None, symbols)).to_string()
    }
}

impl Figure {
    /// Lines of equal width.
    fn lines(&self, symbols: Symbols<'_>) -> Vec<String> {
        let shape = self.board.shape();
        let side = shape.side();
        let symbol_widths =
            (1..=side as u8).filter_map(Digit::new).map(|digit| symbols(digit).chars().count());
        // Room for the widest symbol or column number.
        let width = symbol_widths.fold(side.to_string().len(), usize::max);
        let across = |cell: &dyn Fn(usize) -> String, between: &str| {
            let cells: Vec<String> = (0..side).map(cell).collect();
            cells.chunks(shape.box_width()).map(<[String]>::concat).collect::<Vec<_>>().join(between)
        };
        let rule = |left: char, between: &str, right: char| {
            format!("    {FAINT}{left}{}{right}{FAINT:#}", across(&|_| "─".repeat(width + 2), between))
        };
        let bar = format!("{FAINT}│{FAINT:#}");
        let numbers = across(&|column| format!(" {:>width$} ", column + 1), " ");
        let mut lines =
            vec![format!("     {FAINT}{}{FAINT:#}  ", &numbers[..numbers.len() - 1]), rule('┌', "┬", '┐')];
        for row in 0..side {
            if row > 0 && row % shape.box_height() == 0 {
                lines.push(rule('├', "┼", '┤'));
            }
            let cells = across(&|column| self.cell(Cell::new(row, column), width, symbols), &bar);
            lines.push(format!("{FAINT}{:>3}{FAINT:#} {bar}{cells}{bar}", row + 1));
        }
        lines.push(rule('└', "┴", '┘'));
        lines
    }

    fn cell(&self, cell: Cell, width: usize, symbols: Symbols<'_>) -> String {
        let symbol = self.board.get(cell).map_or(".".to_owned(), symbols);
        if self.marked.contains(&cell) {
            format!("{FAILED}[{symbol:>width$}]{FAILED:#}")
        } else {
            format!(" {symbol:>width$} ")
        }
    }
}
