//! Gives each line of a text to the recogniser that claims it.

use super::foreign::Squares;
use super::grid::{Grids, Line, Row};
use super::nested::{self, Nested};
use super::survey::Survey;
use super::table::Rows;
use super::{clean, is_comment, line};
use crate::cells::{self, Token};
use crate::findings::Findings;
use crate::{Format, Record, field, refusals};

pub(crate) struct Parser {
    pub findings: Findings,
    pub survey: Survey,
    grids: Grids,
    nested: Nested,
    rows: Rows,
    squares: Squares,
    /// Whether this is a section of an `.sdk` file that holds no puzzle.
    in_other_section: bool,
    /// The first of the empty lines just passed that hold an answer's place, unless they end the file.
    empty_from: Option<u64>,
    /// The last line that held all the cells of a board apart, and their number.
    last_flat: Option<(u64, usize)>,
}

impl Parser {
    pub fn new(findings: Findings, survey: Survey, nested: Nested) -> Self {
        Self {
            findings,
            survey,
            last_flat: None,
            grids: Grids::default(),
            nested,
            squares: Squares::default(),
            rows: Rows::default(),
            in_other_section: false,
            empty_from: None,
        }
    }

    /// Reads one line, without its line end.
    pub fn read(&mut self, number: u64, line: &str) {
        let line = clean(line);
        match &self.survey.table {
            Some(table)
                if !self.nested.is_open()
                    && (self.rows.is_open() || line.contains('"') && !is_comment(&line)) =>
            {
                for (number, row) in self.rows.push(number, &line, table.delimiter) {
                    self.read_row(number, &row);
                }
            }
            _ => self.read_row(number, &line),
        }
    }

    /// Reads a piece of a line that is too long to hold, or returns `false` if only a whole line makes sense.
    pub fn read_piece(&mut self, number: u64, piece: &str, is_first: bool, is_last: bool) -> bool {
        let starts_value = || nested::start(piece).is_some_and(|at| at < 64) && self.survey.table.is_none();
        if is_first
            && !(self.findings.options.allows(Format::Json) && (self.nested.is_open() || starts_value()))
        {
            return false;
        }
        self.findings.line = Some(number);
        self.close_grids();
        self.nested.read(piece, is_last, &mut self.findings);
        true
    }

    /// Prepares for lines that are plain boards, or returns `false` if the next line would not be read as one.
    pub fn settle(&mut self) -> bool {
        let is_free = !(self.nested.is_open()
            || self.rows.is_open()
            || self.in_other_section
            || self.empty_from.is_some())
            && self
                .survey
                .template
                .as_ref()
                .is_none_or(|template| self.nested.keys().as_ref() == Some(&template.keys));
        if is_free {
            self.squares.clear();
            self.close_grids();
        }
        is_free
    }

    pub fn close_grids(&mut self) {
        self.grids.close(&mut self.findings);
    }

    pub fn end(&mut self) {
        for (number, row) in self.rows.abandon() {
            self.read_row(number, &row);
        }
        self.close_grids();
        self.nested.abandon(&mut self.findings);
    }

    fn read_row(&mut self, number: u64, line: &str) {
        self.recognise(number, line);
        let is_watched = self.findings.options.input.is_none() && !self.findings.is_quoted();
        if is_watched && !self.nested.is_open() && !self.in_other_section {
            self.report_foreign(number, line);
        }
    }

    /// Reports the board that this line completes, if it has given no record because of its symbols.
    fn report_foreign(&mut self, number: u64, line: &str) {
        let last_line = |findings: &Findings| findings.records.last().and_then(|record| record.line);
        if last_line(&self.findings) == Some(number) {
            return self.squares.clear();
        }
        self.squares.note_record(last_line(&self.findings));
        let (row_width, symbols) = (self.grids.width(), self.findings.options.symbols.as_deref());
        if let Some((first, cells)) = self.squares.push(number, line, row_width, symbols) {
            self.close_grids();
            if last_line(&self.findings) < Some(first) {
                let board = cells::from_characters(&cells, &mut self.findings);
                self.findings.records.push(Record::new(Some(first), board));
            }
        }
    }

    fn recognise(&mut self, number: u64, line: &str) {
        self.findings.line = Some(number);
        self.nested.check_line(line, &mut self.findings);
        if self.nested.is_open() {
            self.nested.read(line, true, &mut self.findings);
        } else if line.trim_matches([' ', '\x1a', '\0']).is_empty() {
            self.grids.gap(2);
            if self.findings.holds_answers
                && self.survey.lines_from.is_some()
                && !self.survey.is_double_spaced
                && self.survey.table.as_ref().is_none_or(|table| table.width == 1)
            {
                let is_in_body = self.survey.lines_from <= Some(number)
                    || number == 1 && self.survey.lines_from == Some(2);
                self.empty_from = self.empty_from.or(is_in_body.then_some(number));
            }
        } else if is_comment(line) && !line.trim().trim_matches('#').is_empty()
            || self.read_section(line.trim())
        {
            self.empty_from = None;
            self.skip();
        } else {
            for empty in self.empty_from.take().unwrap_or(number)..number {
                self.findings.records.push(Record::new(Some(empty), Err(field::missing("value", ""))));
            }
            if !(self.read_table(line) || self.read_nested(line) || self.read_cells(line)) {
                self.read_other(line.trim());
            }
        }
    }

    /// Whether a line is a section's title, or lies in a section that holds no puzzle.
    fn read_section(&mut self, line: &str) -> bool {
        let title = line.strip_prefix('[').and_then(|line| line.strip_suffix(']'));
        let Some(title) =
            title.filter(|title| title.len() > 3 && title.bytes().all(|byte| byte.is_ascii_alphabetic()))
        else {
            return self.in_other_section;
        };
        self.in_other_section = ["state", "pencilmarks", "colours", "colors"]
            .iter()
            .any(|other| other.eq_ignore_ascii_case(title));
        if self.in_other_section {
            self.findings.warn("the saved state and pencil marks are not checked, only the givens");
        }
        true
    }

    fn read_table(&mut self, line: &str) -> bool {
        let Some(table) = &self.survey.table else { return false };
        let before = self.findings.records.len();
        let is_row = table.read(line, &mut self.findings);
        if is_row {
            self.close_grids_before(before);
        }
        is_row
    }

    fn read_nested(&mut self, line: &str) -> bool {
        let Some(start) = nested::start(line).filter(|_| self.findings.options.allows(Format::Json)) else {
            return false;
        };
        if !line::candidates(&line[..start], &self.findings).is_empty() {
            return false;
        }
        let before = self.findings.records.len();
        let was_refused = self.findings.refusal.is_some();
        let rows = self.nested.read(line, true, &mut self.findings);
        let found = self.findings.records.len() - before;
        // In `[1] 53..7...` the brackets hold only a label.
        if !self.nested.is_open() && found == 0 {
            if line[start..].starts_with("{\"") && line[..start].trim().is_empty()
                || self.findings.refusal.is_some() != was_refused
            {
                self.skip();
                return true;
            }
            // Lists in a sentence, or after `Column 1:`, are not the rows of a board.
            let is_labelled = Row::without_label(line[..start].trim()).trim_matches(['-', '*']).is_empty()
                || line[..start].contains('=');
            let has_board = || !line::candidates(line, &self.findings).is_empty();
            if rows.iter().all(|row| row.len() < 4) || !is_labelled || has_board() {
                return false;
            }
            for cells in rows {
                self.grids.push(Row::of_fields(cells), &mut self.findings);
            }
            return true;
        }
        self.close_grids_before(before);
        true
    }

    /// Reads a line of boards, or of one board's cells, or one row of a grid.
    fn read_cells(&mut self, line: &str) -> bool {
        let findings = &mut self.findings;
        let (reads_lines, reads_grids) =
            (findings.options.allows(Format::Lines), findings.options.allows(Format::Grid));
        let mut words = if reads_lines { line::candidates(line, findings) } else { Vec::new() };
        let missing = self.survey.place_answer(line, &mut words);
        let expects_small = findings.usual_cells == Some(16) || !reads_grids;
        let is_long = words.first().is_some_and(|word| word.len() > 25 || expects_small);
        let parsed = if is_long { Line::Other } else { Line::parse(line, self.grids.width(), findings) };
        let is_in_lines = self.survey.lines_from.is_some_and(|first| Some(first) < findings.line);
        let is_among_lines = reads_lines && findings.usual_cells == Some(81) && !findings.is_quoted();
        let cut_short = line.split([',', ';']).next().map(str::trim).filter(|word| {
            is_in_lines && is_cut_short(word, findings)
                || is_among_lines && line::is_scrap(word) && !matches!(word.len(), 4 | 6 | 16)
        });
        let flat_before =
            self.last_flat.filter(|&(at, _)| Some(at + 1) == findings.line && !findings.is_quoted());
        let spaced = line::with_space_blanks(line)
            .filter(|_| !matches!(&parsed, Line::Cells(row) if row.cells.len() == 81));
        if let (true, true, Some(cells)) = (reads_lines, words.is_empty(), spaced) {
            self.grids.close(findings);
            line::read_cells(&cells, true, findings);
            return true;
        }
        match parsed {
            _ if words.is_empty() && refusals::of_line(line).is_some() => return false,
            _ if !is_long && self.grids.width().is_none() && cut_short.is_some() => {
                line::read(line, cut_short.as_slice(), findings);
            }
            Line::Cells(row) if row.is_whole_board(expects_small) && reads_lines => {
                self.grids.close(findings);
                let [before, after] = self.survey.label_columns;
                let cells =
                    row.cells.get(before..row.cells.len().saturating_sub(after)).unwrap_or(&row.cells);
                line::read_cells(cells, row.is_packed, findings);
                self.last_flat = findings.line.filter(|_| !row.is_packed).map(|at| (at, row.cells.len()));
            }
            Line::Cells(row)
                if flat_before.is_some() && !row.is_packed && !row.is_empty() && row.cells.len() != 9 =>
            {
                let expected = flat_before.map_or(0, |(_, count)| count);
                findings.push(Err(format!("{} cells, expected {expected}", row.cells.len())));
            }
            Line::Cells(row) if reads_grids => self.grids.push(row, findings),
            Line::Header { label_columns } => {
                // pandas prints no name above its index.
                let before = label_columns[0].max(self.survey.label_columns[0]);
                self.survey.label_columns = [before, label_columns[1]];
                self.skip();
            }
            Line::Rule => {
                self.grids.gap(1);
            }
            _ if words.is_empty() => return false,
            _ => {
                self.grids.close(findings);
                line::read(line, &words, findings);
                if let Some(record) =
                    findings.records.last_mut().filter(|record| record.line == findings.line)
                {
                    record.answer = record.answer.take().or(missing);
                }
            }
        }
        true
    }

    /// Deals with a line that no recogniser claims.
    fn read_other(&mut self, line: &str) {
        self.close_grids();
        let findings = &mut self.findings;
        let is_move = line.len() > 3
            && line
                .strip_prefix(['I', 'E'])
                .is_some_and(|rest| rest.bytes().all(|byte| byte.is_ascii_digit()));
        let in_sentence = findings.usual_cells.filter(|&cells| findings.is_quoted() && cells <= 81);
        let is_in_lines = self.survey.lines_from.is_some_and(|first| Some(first) < findings.line);
        if let Some(cells) = in_sentence.and_then(|cells| line::in_sentence(line, cells)) {
            return line::read_cells(&cells, true, findings);
        } else if findings.holds_answers && is_in_lines && !line.starts_with("```") {
            return findings.push(Err(field::missing("value", line)));
        } else if let Some(cells) = labelled_cells(line, findings) {
            return line::read_cells(&cells.cells, cells.is_packed, findings);
        } else if let Some(refusal) = refusals::of_line(line) {
            findings.refuse(refusal);
        } else if is_move {
            findings.warn("the saved moves are not checked, only the givens");
        }
        findings.skipped_lines += 1;
    }

    fn skip(&mut self) {
        self.close_grids();
        self.findings.skipped_lines += 1;
    }

    /// Ends the open grid, whose records go before those from `index` on.
    fn close_grids_before(&mut self, index: usize) {
        if self.grids.width().is_some() {
            let later = self.findings.records.split_off(index);
            self.close_grids();
            self.findings.records.extend(later);
        }
    }
}

/// Whether a word in a file of lines is the start of a board, rather than a count, a time or a grid's row.
fn is_cut_short(word: &str, findings: &Findings) -> bool {
    let (dots, side) = (word.matches('.').count(), findings.usual_cells.unwrap_or(81).isqrt());
    if side > 9 && (word.len() > 25 || word.contains("..")) && !word.trim_matches('.').is_empty() {
        let fits = |symbol| Token::Symbol(symbol).fits(side, findings.options.symbols.as_deref());
        return word.chars().all(fits) && word.contains(char::is_alphanumeric);
    }
    word.len() != 9
        && word.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit())
        && (dots > 1 && word.len() > 3 || dots == 0 && word.len() > 5)
}

/// The separate cells of a whole board after a label, as in `puzzle: 5 3 0 0 7 ...`.
fn labelled_cells(line: &str, findings: &Findings) -> Option<Row> {
    let (_, cells) = line.rsplit_once([':', '=']).filter(|_| findings.options.allows(Format::Lines))?;
    match Line::parse(cells, None, findings) {
        Line::Cells(row) if row.is_whole_board(false) && !row.cells.contains(&Token::Word) => Some(row),
        _ => None,
    }
}
