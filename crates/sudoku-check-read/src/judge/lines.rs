//! Free text. Each line goes to the first notation that claims it, so one file may mix notations.

use super::literals::{NEAR, Taken};
use super::values::missing;
use super::{Judge, refusals};
use crate::cells::Token;
use crate::error::Topic;
use crate::grammar::{Halt, Rest, json, text_of};
use crate::grid::{Grids, Line, Row};
use crate::likeness;
use crate::options::Format;
use crate::record::Record;
use crate::text;
use crate::variants::{self, Wrapped};

/// What the lines so far have left open.
#[derive(Default)]
pub(crate) struct Lines {
    grids: Grids,
    /// The last unclaimed lines, if each could be a row in unknown symbols: the first one's number, and their cells.
    strange: Option<(u64, Vec<Vec<Token>>)>,
    /// A variant puzzle that may go on, with its first line's number and its text so far.
    wrapped: Option<(Wrapped, u64, String)>,
    /// Whether this is a section of an `.sdk` file that holds no puzzle.
    in_other_section: bool,
    /// The first of the empty lines just passed that hold an answer's place, unless they end the file.
    empty_from: Option<u64>,
}

impl Lines {
    /// Whether the lines to come will be read as if there had been none before.
    pub fn is_at_rest(&self) -> bool {
        let Self { grids, strange, wrapped, in_other_section, empty_from } = self;
        grids.width().is_none()
            && strange.is_none()
            && wrapped.is_none()
            && !in_other_section
            && empty_from.is_none()
    }

    pub(super) fn read_all(judge: &mut Judge<'_>, mut rest: Rest<'_>) {
        let mut lines = Self::default();
        while let (false, Ok((length, _))) = (rest.bytes.is_empty(), lines.step(judge, rest)) {
            rest = rest.after(length);
        }
        lines.close(judge);
    }

    /// Reads a line, or a value that starts in it.
    pub fn step<'t>(&mut self, judge: &mut Judge<'_>, rest: Rest<'t>) -> Result<Taken<'t>, Halt> {
        let near = rest.first(NEAR).bytes;
        let is_long_value =
            near.len() == NEAR && !near.contains(&b'\n') && json::start(&near[..NEAR / 2]).is_some();
        let line = if is_long_value { near } else { &rest.bytes[..rest.line_length()?] };
        if let Some(row) = self.plain_row(judge, line) {
            self.strange = None;
            self.row(judge, rest.line, row);
            return Ok((line.len(), None));
        } else if judge.profile.options.allows(Format::Json)
            && !self.in_other_section
            && self.wrapped.is_none()
            && let Some(start) = json::start(line)
            && let Some(taken) = self.literal(judge, rest, start)?
        {
            return Ok(taken);
        }
        let length = if is_long_value { rest.line_length()? } else { line.len() };
        let line = text_of(&rest.bytes[..length]);
        self.lines(judge, rest.line, &line);
        if !line.ends_with('\n') {
            judge.audit_end(rest.line, &line);
        }
        Ok((length, None))
    }

    /// The short cut for the usual row of a grid, which no other notation would claim.
    fn plain_row(&self, judge: &Judge<'_>, line: &[u8]) -> Option<Row> {
        let is_free = self.wrapped.is_none() && !self.in_other_section && self.empty_from.is_none();
        (line.len() < 44
            && is_free
            && judge.expected.symbols.is_none()
            && judge.profile.options.allows(Format::Grid))
        .then_some(())?;
        Row::plain(str::from_utf8(line).ok()?.trim_end_matches(['\r', '\n']))
    }

    /// Reads a line with its line end. A lone CR among other line ends divides it, though editors do not count that.
    pub fn lines(&mut self, judge: &mut Judge<'_>, number: u64, text: &str) {
        if let Some(rows) = text::sql_rows(text) {
            return self.sql_rows(judge, number, &rows);
        }
        // A packed board stays with the rest of its line, which may hold its answer.
        let has_no_word = |_: &String| likeness::board_words(text, judge.expected).is_empty();
        let divided = text::with_string_rows(text).filter(has_no_word);
        let text = divided.as_deref().filter(|_| !text::is_comment(text)).unwrap_or(text);
        for line in text.trim_end_matches(['\r', '\n']).split(['\r', '\n']) {
            let line = text::clean(line);
            if let Some((wrapped, _, text)) = &mut self.wrapped
                && text.len() < crate::grammar::LONGEST
                && wrapped.takes(&line)
            {
                text.extend(["\n", &line]);
                continue;
            }
            self.unwrap(judge);
            match Wrapped::opened_by(&line).filter(|_| judge.profile.options.input != Some(Format::Lines)) {
                Some(wrapped) => self.wrapped = Some((wrapped, number, line.into())),
                None => self.line(judge, number, &line),
            }
        }
    }

    /// Reads the rows of one statement as lines. Each must have as many boards as most of them have.
    fn sql_rows(&mut self, judge: &mut Judge<'_>, number: u64, rows: &[&str]) {
        self.close(judge);
        if !rows.iter().any(|row| likeness::may_hold_board(row.as_bytes())) {
            return judge.skip(1);
        }
        let counts: Vec<_> =
            rows.iter().map(|row| likeness::board_words(row, judge.expected).len()).collect();
        let usual = crate::majority(counts.iter().copied().filter(|&count| count > 0)).unwrap_or(0);
        for (row, count) in rows.iter().zip(counts) {
            match count < usual {
                true => {
                    judge.malformed(number, "a board is missing or cut short in one of this statement's rows")
                }
                false => self.lines(judge, number, row),
            }
        }
    }

    fn unwrap(&mut self, judge: &mut Judge<'_>) {
        let Some((_, first, text)) = self.wrapped.take() else { return };
        match variants::in_text(&text) {
            Some(outcome) => {
                self.close(judge);
                judge.variant(first, outcome);
            }
            None => (first..).zip(text.lines()).for_each(|(number, line)| self.line(judge, number, line)),
        }
    }

    /// Ends whatever is open before the records of a table's row, if `read` finds that the line is one.
    pub fn before_row(&mut self, judge: &mut Judge<'_>, read: impl FnOnce(&mut Judge<'_>) -> bool) -> bool {
        let mut is_row = false;
        let records = judge.collect(|judge| is_row = read(judge));
        if is_row {
            self.close(judge);
            self.empty_from = None;
        }
        judge.found.extend(records);
        is_row
    }

    /// Ends whatever is open.
    pub fn close(&mut self, judge: &mut Judge<'_>) {
        self.unwrap(judge);
        self.grids.close(judge.expected);
        self.judge_grids(judge);
    }

    fn judge_grids(&mut self, judge: &mut Judge<'_>) {
        self.grids.candidates.drain(..).for_each(|candidate| judge.candidate(candidate));
    }

    fn line(&mut self, judge: &mut Judge<'_>, number: u64, line: &str) {
        let trimmed = line.trim_matches([' ', '\x1a', '\0']);
        if trimmed.is_empty() {
            return self.empty_line(judge, number);
        }
        let empty_from = self.empty_from.take().unwrap_or(number);
        // A value has no comments that could excuse a board.
        let expected = judge.expected;
        let is_quoted_board = || expected.is_quoted && !likeness::board_words(line, expected).is_empty();
        if self.section(judge, number, trimmed) {
            self.close(judge);
            return judge.skip(1);
        } else if text::is_comment(line) && !trimmed.trim_matches('#').is_empty() && !is_quoted_board() {
            self.close(judge);
            judge.comment(number, line);
            // A row whose blanks are `#` looks like a comment.
            return if trimmed.matches('#').count() > 2 {
                self.other(judge, number, trimmed)
            } else {
                judge.skip(1)
            };
        }
        (empty_from..number).for_each(|empty| judge.malformed(empty, missing("value", "")));
        if let Some(outcome) = judge.variant_in(line) {
            self.close(judge);
            judge.variant(number, outcome);
        } else if variants::find_link(line).is_some() {
            self.close(judge);
            judge.line_of_links(number, line);
        } else if let Some(refusal) = refusals::of_line(line) {
            self.close(judge);
            judge.refuse(number, refusal);
        } else if self.cells(judge, number, line) {
            self.strange = None;
        } else {
            self.close(judge);
            self.other(judge, number, trimmed);
        }
    }

    pub fn empty_line(&mut self, judge: &mut Judge<'_>, number: u64) {
        self.grids.empty_line(judge.expected);
        self.judge_grids(judge);
        let (profile, habits) = (judge.profile, &judge.profile.habits);
        let is_in_body = habits.body.is_some_and(|(first, _)| first <= number || (number, first) == (1, 2));
        if profile.holds_answers && is_in_body && !habits.is_double_spaced && profile.header.names.len() <= 1
        {
            self.empty_from.get_or_insert(number);
        }
    }

    /// Whether a line is a section's title, or lies in a section that holds no puzzle.
    fn section(&mut self, judge: &mut Judge<'_>, number: u64, line: &str) -> bool {
        let is_title = |title: &&str| title.len() > 3 && title.bytes().all(|byte| byte.is_ascii_alphabetic());
        let Some(title) = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')).filter(is_title)
        else {
            return self.in_other_section;
        };
        let others = ["state", "pencilmarks", "colours", "colors"];
        self.in_other_section = others.iter().any(|other| other.eq_ignore_ascii_case(title));
        if self.in_other_section {
            judge.warn(
                Topic::SavedState,
                number,
                || "the saved state and pencil marks are not checked, only the givens",
            );
        }
        judge.title(number, title);
        true
    }

    /// Reads a line of boards, or of one board's cells, or one row of a grid.
    fn cells(&mut self, judge: &mut Judge<'_>, number: u64, line: &str) -> bool {
        let (options, habits, expected) = (&judge.profile.options, &judge.profile.habits, judge.expected);
        let (reads_lines, reads_grids) = (options.allows(Format::Lines), options.allows(Format::Grid));
        let words = if reads_lines { likeness::board_words(line, expected) } else { Vec::new() };
        let expects_small = expected.cells == Some(16) || !reads_grids;
        // In a file of lines, the start of a board is no grid's row.
        let is_long =
            words.first().is_some_and(|word| word.len() > 25 || expects_small || expected.has_rules);
        if !is_long
            && reads_lines
            && expected.cells.is_some()
            && !expected.is_quoted
            && self.grids.width().is_none()
        {
            let is_in_body = habits.body.is_some_and(|(first, _)| first < number);
            let first = line.split([',', ';']).next().unwrap_or_default().trim();
            let is_cut = likeness::is_scrap(first, if is_in_body { 6 } else { 15 }, expected);
            if is_cut && (is_in_body || expected.cells == Some(81) && !matches!(first.len(), 6 | 16)) {
                judge.line_of_words(number, line, &[first]);
                return true;
            }
        }
        let parsed = if is_long { Line::Other } else { Line::parse(line, self.grids.width(), expected) };
        let is_spaced =
            reads_lines && words.is_empty() && !matches!(&parsed, Line::Cells(row) if row.cells.len() == 81);
        match (parsed, is_spaced.then(|| text::with_space_blanks(line)).flatten()) {
            (_, Some(cells)) => {
                self.close(judge);
                judge.line_of_cells(number, &cells, true);
            }
            (Line::Cells(row), _)
                if row.is_whole_board(false) && line.matches('[').count() > line.matches(']').count() =>
            {
                self.close(judge);
                judge.malformed(number, json::UNCLOSED);
            }
            (Line::Cells(row), _) if reads_grids || reads_lines && row.is_whole_board(true) => {
                self.row(judge, number, row)
            }
            (Line::Rule, _) => self.grids.rule(),
            _ if words.is_empty() => return false,
            _ => {
                self.close(judge);
                judge.line_of_words(number, line, &words);
            }
        }
        true
    }

    /// Takes a line's cells: a whole board's, or a row's.
    pub(super) fn row(&mut self, judge: &mut Judge<'_>, number: u64, row: Row) {
        let (options, expected) = (&judge.profile.options, judge.expected);
        if options.allows(Format::Lines)
            && row.is_whole_board(expected.cells == Some(16) || !options.allows(Format::Grid))
        {
            self.close(judge);
            judge.line_of_cells(
                number,
                &row.cells[usize::from(judge.profile.habits.has_index)..],
                row.is_packed,
            );
        } else {
            self.grids.push(number, row, expected);
            self.judge_grids(judge);
        }
    }

    /// Reads a spreadsheet's row that is in no table: a grid's row, or cells with texts of their own.
    #[cfg(feature = "xlsx")]
    pub fn fields(&mut self, judge: &mut Judge<'_>, number: u64, fields: &[std::borrow::Cow<'_, str>]) {
        let row = Row::of_fields(fields.iter().map(|field| crate::grid::cell(field)).collect());
        match Line::of_row(row, self.grids.width(), judge.expected) {
            Line::Cells(row)
                if fields.iter().all(|field| {
                    field.len() < 9
                        || !likeness::is_scrap(field, 4, judge.expected)
                            && !likeness::may_hold_board(field.as_bytes())
                            && field.parse::<f64>().is_err()
                }) =>
            {
                self.row(judge, number, row)
            }
            _ => fields
                .iter()
                .filter(|field| !field.is_empty())
                .for_each(|field| self.lines(judge, number, field)),
        }
    }

    /// Deals with a line that no notation claims as it stands.
    fn other(&mut self, judge: &mut Judge<'_>, number: u64, line: &str) {
        let (profile, expected) = (judge.profile, judge.expected);
        let sought = expected.cells.filter(|&cells| expected.is_quoted && cells <= 81);
        let is_in_body = profile.habits.body.is_some_and(|(first, _)| first < number);
        // As in `puzzle: 5 3 0 0 7 ...`.
        let labelled = || match Line::parse(line.rsplit_once([':', '='])?.1, None, expected) {
            Line::Cells(row) if row.is_whole_board(false) && !row.cells.contains(&Token::Word) => Some(row),
            _ => None,
        };
        if let Some(cells) = sought.and_then(|cells| text::in_sentence(line, cells)) {
            judge.line_of_cells(number, &cells, true);
        } else if profile.holds_answers && is_in_body && !line.starts_with("```") {
            judge.malformed(number, missing("value", line));
        } else if let Some(row) =
            (line.len() > 60 && profile.options.allows(Format::Lines)).then(labelled).flatten()
        {
            judge.line_of_cells(number, &row.cells, row.is_packed);
        } else if expected.is_quoted || profile.options.input.is_some() || !self.strange(judge, number, line)
        {
            judge.unclaimed(number, line);
        }
    }

    /// Reports the board that this line completes, if only its shape gives it away: it is in unknown symbols, or has one
    /// cell a line.
    fn strange(&mut self, judge: &mut Judge<'_>, number: u64, line: &str) -> bool {
        let is_frame = |symbol| matches!(symbol, ' ' | '\t' | '|' | ',' | ';' | '\u{2500}'..='\u{257f}');
        let cells = || line.chars().take(400).filter(|&symbol| !is_frame(symbol)).map(Token::Symbol);
        let is_words = || line.contains(char::is_uppercase) && line.contains(char::is_lowercase);
        let width = cells().count();
        let (first, mut rows) =
            self.strange.take().filter(|(_, rows)| rows[0].len() == width).unwrap_or((number, Vec::new()));
        let height = match width {
            9 | 16 | 25 if !is_words() => width,
            81 => 1,
            1 if cells().all(|cell| cell.fits(9, None)) => 81,
            _ => return false,
        };
        rows.push(cells().collect());
        if rows.len() < height {
            self.strange = Some((first, rows));
            return false;
        }
        let cells = rows.concat();
        judge.audit_cells(first, &cells);
        let is_board = likeness::is_foreign(&cells, judge.expected.symbols);
        judge.found.extend(is_board.then(|| Record::new(first, judge.expected.board(&cells, true))));
        is_board
    }
}
