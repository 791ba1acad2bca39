//! Free text. Each line goes to the first notation that claims it, so one file may mix notations.

use super::evidence::Stretch;
use super::grid::{Grids, Line, Row};
use super::literals::{NEAR, Taken};
use super::texts::missing;
use super::{Seen, Sight, Sighted, Sighting, Weight, likeness, refusals};
use crate::cells::{Expected, Token};
use crate::options::Format;
use crate::problem::Problem;
use crate::record::Record;
use crate::syntax::{Halt, Rest, json, text_of};
use crate::variants::{self, Wrapped};
use crate::words;

/// What free text shows, a part at a time.
pub(crate) enum Part<'p> {
    /// A grid, or all that one line shows.
    Line(Vec<Sighting>),
    /// A literal, and the number of its lines.
    Value(&'p Sighted<'p>, usize),
    /// Text on this line that may say what the next board is, and name its rules.
    Title(u64, &'p str),
    /// Text that may say what the next board is, and names no rule of it: a comment, or the start of its line.
    Label(&'p str),
    /// So many lines that hold no board.
    Skipped(usize),
}

/// What is looked for in free text, and where its parts go.
pub(crate) struct Page<'a> {
    pub sight: Sight<'a>,
    pub take: &'a mut dyn FnMut(Part<'_>),
}

impl Page<'_> {
    pub(super) fn show(&mut self, sightings: Vec<Sighting>) {
        if !sightings.is_empty() {
            (self.take)(Part::Line(sightings));
        }
    }

    fn malformed(&mut self, line: u64, why: impl Into<Problem>, weight: Weight) {
        self.show(vec![Sighting::new(line, Seen::Board(Record::malformed(line, why)), weight)]);
    }
}

/// What the lines so far have left open.
#[derive(Default)]
pub(crate) struct Lines {
    grids: Grids,
    /// The digits in the lines that no notation has claimed.
    pub(super) stretch: Stretch,
    /// The last unclaimed lines, if each could be a row in unknown symbols: the first one's number, and their cells.
    strange: Option<(u64, Vec<Vec<Token>>)>,
    /// A variant puzzle that may go on, with its first line's number and its text so far.
    wrapped: Option<(Wrapped, u64, String)>,
    /// Whether this is a section of an `.sdk` file that holds pencil marks or colours.
    in_other_section: bool,
    /// The first of the empty lines just passed that hold an answer's place, unless they end the file.
    empty_from: Option<u64>,
}

impl Lines {
    /// Whether the lines to come will be read as if there had been none before.
    pub fn is_at_rest(&self) -> bool {
        let Self { grids, stretch, strange, wrapped, in_other_section, empty_from } = self;
        grids.width().is_none()
            && stretch.is_empty()
            && strange.is_none()
            && wrapped.is_none()
            && !in_other_section
            && empty_from.is_none()
    }

    pub(super) fn read_all(page: &mut Page<'_>, mut rest: Rest<'_>) {
        let mut lines = Self::default();
        while let (false, Ok((length, _))) = (rest.bytes.is_empty(), lines.step(page, rest)) {
            rest = rest.after(length);
        }
        lines.close(page);
    }

    /// Reads a line, or a value that starts in it.
    pub fn step<'t>(&mut self, page: &mut Page<'_>, rest: Rest<'t>) -> Result<Taken<'t>, Halt> {
        let near = rest.first(NEAR).bytes;
        let is_long_value = near.len() == NEAR
            && !near.contains(&b'\n')
            && (json::start(&near[..NEAR / 2]).is_some() || near.starts_with(b"<tr"));
        let line = if is_long_value { near } else { &rest.bytes[..rest.line_length()?] };
        if let Some(row) = self.plain_row(page, line) {
            self.strange = None;
            self.row(page, rest.line, row);
            return Ok((line.len(), None));
        } else if page.sight.options.allows(Format::Json)
            && !self.in_other_section
            && self.wrapped.is_none()
            && let Some(start) = json::start(line)
            && let Some(taken) = self.literal(page, rest, start)?
        {
            return Ok(taken);
        }
        if let Some(length) = html_row(rest, line.len())? {
            self.lines(page, rest.line, &text_of(&rest.bytes[..length]).replace(['\r', '\n'], " "));
            return Ok((length, None));
        }
        let length = if is_long_value { rest.line_length()? } else { line.len() };
        let line = text_of(&rest.bytes[..length]);
        self.lines(page, rest.line, &line);
        if !line.ends_with('\n') && page.sight.habits.side.is_some() && is_in_quotes(&line) {
            page.show(vec![Sighting::new(rest.line, Seen::Damage(json::CUT_SHORT.into()), Weight::Near)]);
        }
        Ok((length, None))
    }

    /// The short cut for the usual row of a grid, which no other notation would claim.
    fn plain_row(&self, page: &Page<'_>, line: &[u8]) -> Option<Row> {
        let is_free = self.wrapped.is_none() && !self.in_other_section && self.empty_from.is_none();
        (line.len() < 44
            && is_free
            && page.sight.expected.symbols.is_none()
            && page.sight.options.allows(Format::Grid))
        .then_some(())?;
        Row::plain(str::from_utf8(line).ok()?.trim_end_matches(['\r', '\n']))
    }

    /// Reads a line with its line end. A lone CR among other line ends divides it, though editors do not count that.
    pub fn lines(&mut self, page: &mut Page<'_>, number: u64, text: &str) {
        // A packed board stays with the rest of its line, which may hold its answer.
        let has_no_word = |_: &String| likeness::board_words(text, page.sight.expected).is_empty();
        let divided = words::with_string_rows(text).filter(has_no_word);
        let text = divided.as_deref().filter(|_| !words::is_comment(text)).unwrap_or(text);
        for line in text.trim_end_matches(['\r', '\n']).split(['\r', '\n']) {
            let line = words::clean(line);
            if let Some((wrapped, _, text)) = &mut self.wrapped
                && text.len() < crate::syntax::LONGEST
                && wrapped.takes(&line)
            {
                text.extend(["\n", &line]);
                continue;
            }
            self.unwrap(page);
            match Wrapped::opened_by(&line).filter(|_| page.sight.options.input != Some(Format::Lines)) {
                Some(wrapped) => self.wrapped = Some((wrapped, number, line.into())),
                None => self.line(page, number, &line),
            }
        }
    }

    fn unwrap(&mut self, page: &mut Page<'_>) {
        let Some((_, first, text)) = self.wrapped.take() else { return };
        match page.sight.variant_in(first, &text) {
            Some(mut sightings) => {
                if page.sight.habits.classic_boards > 0 && variants::is_bare_rules(&text) {
                    let problem =
                        Problem::new("these rules have no givens, and may be meant for a board before them");
                    let problem = problem.advise("write the givens as ISS does, as in .~R1C1_5");
                    sightings.push(Sighting::new(first, Seen::Doubt(problem), Weight::Firm));
                }
                self.boards(page, sightings);
            }
            None => (first..).zip(text.lines()).for_each(|(number, line)| self.line(page, number, line)),
        }
    }

    /// Ends whatever is open before a table's row.
    pub fn before_row(&mut self, page: &mut Page<'_>) {
        self.close(page);
        (self.empty_from, self.strange, _) = (None, None, self.stretch.clear());
    }

    /// Shows the boards of a line, after whatever was open.
    fn boards(&mut self, page: &mut Page<'_>, sightings: Vec<Sighting>) {
        self.close(page);
        self.stretch.clear();
        page.show(sightings);
    }

    /// Ends whatever is open.
    pub fn close(&mut self, page: &mut Page<'_>) {
        self.unwrap(page);
        self.grids.close(page.sight.expected);
        self.show_grids(page);
    }

    fn show_grids(&mut self, page: &mut Page<'_>) {
        for candidate in self.grids.candidates.drain(..) {
            let sighting = page.sight.candidate(candidate).inspect(|_| self.stretch.clear());
            (page.take)(sighting.map_or_else(Part::Skipped, |sighting| Part::Line(vec![sighting])));
        }
    }

    fn line(&mut self, page: &mut Page<'_>, number: u64, line: &str) {
        let trimmed = line.trim_matches([' ', '\x1a', '\0']);
        if trimmed.is_empty() {
            return self.empty_line(page, number);
        }
        let empty_from = self.empty_from.take().unwrap_or(number);
        // A value has no comments that could excuse a board.
        let expected = page.sight.expected;
        let is_quoted_board = || expected.is_quoted && !likeness::board_words(line, expected).is_empty();
        if self.section(page, number, trimmed) {
            return (page.take)(Part::Skipped(1));
        } else if let Some(row) = Row::with_gaps(line) {
            return self.row(page, number, row);
        } else if words::is_comment(line) && !trimmed.trim_matches('#').is_empty() && !is_quoted_board() {
            self.close(page);
            page.show(page.sight.comment(number, line));
            (page.take)(Part::Label(trimmed));
            // A row whose blanks are `#` looks like a comment.
            if trimmed.matches('#').count() <= 2 || expected.is_quoted || !self.strange(page, number, trimmed)
            {
                (page.take)(Part::Skipped(1));
            }
            return;
        }
        (empty_from..number).for_each(|empty| page.malformed(empty, missing("value", ""), Weight::Firm));
        if let Some(sightings) = page.sight.variant_in(number, line) {
            self.boards(page, sightings);
        } else if variants::find_link(line).is_some() {
            self.links(page, number, line);
        } else if let Some(refusal) = refusals::of_line(line) {
            self.boards(page, vec![Sighting::new(number, Seen::Refused(refusal), Weight::Near)]);
        } else if self.cells(page, number, line) {
            self.strange = None;
        } else {
            self.close(page);
            // The lines of a block comment name no rule of the boards in the code.
            if trimmed.starts_with("/*") || trimmed.starts_with("* ") && line.starts_with(' ') {
                page.show(page.sight.comment(number, line));
                return (page.take)(Part::Skipped(1));
            }
            self.other(page, number, trimmed);
        }
    }

    /// Reads each link in a line of prose or Markdown, with the text before it.
    fn links(&mut self, page: &mut Page<'_>, number: u64, mut line: &str) {
        while let Some(link) = variants::find_link(line) {
            let mut sightings = page.sight.variant_in(number, &line[link.clone()]).unwrap_or_default();
            let after = Some(&line[link.end..]).filter(|after| variants::find_link(after).is_none());
            [&line[..link.start]]
                .into_iter()
                .chain(after)
                .for_each(|text| page.sight.beside(number, text, &mut sightings));
            self.boards(page, sightings);
            line = &line[link.end..];
        }
    }

    pub fn empty_line(&mut self, page: &mut Page<'_>, number: u64) {
        self.grids.empty_line(page.sight.expected);
        self.show_grids(page);
        let habits = page.sight.habits;
        let is_in_body = habits.body.is_some_and(|(first, _)| first <= number || (number, first) == (1, 2));
        if habits.holds_answers && is_in_body && !habits.is_double_spaced {
            self.empty_from.get_or_insert(number);
        }
    }

    /// Whether a line is a section's title, or lies in a section that holds no board.
    fn section(&mut self, page: &mut Page<'_>, number: u64, line: &str) -> bool {
        let is_title = |title: &&str| {
            title.bytes().take_while(u8::is_ascii_alphabetic).count() > 3
                && (self.in_other_section || title.bytes().all(|byte| byte.is_ascii_alphabetic()))
        };
        let Some(title) = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')).filter(is_title)
        else {
            return self.in_other_section;
        };
        self.close(page);
        self.in_other_section = words::is_one_of(title, "pencilmarks colours colors");
        (page.take)(Part::Title(number, line));
        true
    }

    /// Reads a line of boards, or of one board's cells, or one row of a grid.
    fn cells(&mut self, page: &mut Page<'_>, number: u64, line: &str) -> bool {
        // A short label, such as `s:`, has only symbols that a large board's row could have.
        if line
            .strip_suffix(':')
            .is_some_and(|label| label.len() < 4 && label.bytes().all(|byte| byte.is_ascii_alphabetic()))
        {
            return false;
        }
        let (options, habits, expected) = (page.sight.options, page.sight.habits, page.sight.expected);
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
                self.boards(page, page.sight.line_of_words(number, line, &[first]));
                return true;
            }
        }
        let parsed = if is_long { Line::Other } else { Line::parse(line, self.grids.width(), expected) };
        let is_spaced =
            reads_lines && words.is_empty() && !matches!(&parsed, Line::Cells(row) if row.cells.len() == 81);
        match (parsed, is_spaced.then(|| words::with_space_blanks(line)).flatten()) {
            (_, Some(cells)) => self.boards(page, page.sight.line_of_cells(number, &cells, true)),
            (Line::Cells(row), _)
                if row.is_whole_board(false) && line.matches('[').count() > line.matches(']').count() =>
            {
                let width = page.sight.width_of(row.cells.len());
                self.boards(
                    page,
                    vec![Sighting::of_board(number, Err(json::UNCLOSED.into()), &row.cells, width)],
                );
            }
            (Line::Cells(row), _) if reads_grids || reads_lines && row.is_whole_board(true) => {
                self.row(page, number, row)
            }
            (Line::Rule, _) => self.grids.rule(),
            _ if words.is_empty() => return false,
            _ => {
                self.close(page);
                (page.take)(Part::Label(
                    line[..words::offset_of(words[0], line)].trim_end_matches(words::QUOTES),
                ));
                self.boards(page, page.sight.line_of_words(number, line, &words));
            }
        }
        true
    }

    /// Takes a line's cells: a whole board's, or a row's.
    pub(super) fn row(&mut self, page: &mut Page<'_>, number: u64, row: Row) {
        let (options, expected) = (page.sight.options, page.sight.expected);
        if options.allows(Format::Lines)
            && row.is_whole_board(expected.cells == Some(16) || !options.allows(Format::Grid))
        {
            let cells = &row.cells[usize::from(page.sight.habits.has_index)..];
            self.boards(page, page.sight.line_of_cells(number, cells, row.is_packed));
        } else {
            self.grids.push(number, row, expected);
            self.show_grids(page);
        }
    }

    /// Reads a spreadsheet's row that is in no table: a grid's row, or cells with texts of their own.
    #[cfg(feature = "xlsx")]
    pub fn fields(&mut self, page: &mut Page<'_>, number: u64, fields: &[std::borrow::Cow<'_, str>]) {
        let row = Row::of_fields(fields.iter().map(|field| super::grid::cell(field)).collect());
        match Line::of_row(row, self.grids.width(), page.sight.expected) {
            Line::Cells(row)
                if fields.iter().all(|field| {
                    field.len() < 9
                        || !likeness::is_scrap(field, 4, page.sight.expected)
                            && !likeness::may_hold_board(field.as_bytes())
                            && field.parse::<f64>().is_err()
                }) =>
            {
                self.row(page, number, row)
            }
            _ => fields
                .iter()
                .filter(|field| !field.is_empty())
                .for_each(|field| self.lines(page, number, field)),
        }
    }

    /// Deals with a line that no notation claims as it stands.
    fn other(&mut self, page: &mut Page<'_>, number: u64, line: &str) {
        let Sight { options, habits, expected, .. } = page.sight;
        let sought = expected.cells.filter(|&cells| expected.is_quoted && cells <= 81);
        let is_in_body = habits.body.is_some_and(|(first, _)| first < number);
        // As in `puzzle: 5 3 0 0 7 ...`.
        let labelled = || {
            let (label, cells) = line.rsplit_once([':', '='])?;
            let Line::Cells(row) = Line::parse(cells, None, expected) else { return None };
            (row.is_whole_board(false) && !row.cells.contains(&Token::Word)).then_some((label, row))
        };
        if let Some(cells) = sought.and_then(|cells| words::in_sentence(line, cells)) {
            self.boards(page, page.sight.line_of_cells(number, &cells, true));
        } else if habits.holds_answers && is_in_body && !line.starts_with("```") {
            page.malformed(number, missing("value", line), Weight::Firm);
        } else if let Some((label, row)) =
            (line.len() > 60 && options.allows(Format::Lines)).then(labelled).flatten()
        {
            (page.take)(Part::Title(number, label));
            self.boards(page, page.sight.line_of_cells(number, &row.cells, row.is_packed));
        } else if expected.is_quoted || options.input.is_some() || !self.strange(page, number, line) {
            self.unclaimed(page, number, line);
        }
    }

    /// Looks for what is left of a board in a line that holds none.
    fn unclaimed(&mut self, page: &mut Page<'_>, number: u64, line: &str) {
        let Sight { options, habits, expected, .. } = page.sight;
        // Where the other lines have their boards, even a few cells are what is left of one.
        let usual_position = habits.body.filter(|&(first, _)| first < number).map(|(_, position)| position);
        let is_scrap = |&(position, word): &(usize, &str)| {
            likeness::is_scrap(word, if Some(position) == usual_position { 10 } else { 24 }, expected)
                && (word.len() >= 24 || habits.body.is_some())
        };
        if line.bytes().filter(|byte| matches!(byte, b'.' | b'0'..=b'9')).count() < 3
            && expected.cells.is_none_or(|cells| cells <= 81)
        {
            // Most prose has too few digits for any of the rest.
        } else if line.split([',', ';', '\t']).any(|field| refusals::is_rounded_board(field.trim())) {
            page.show(vec![Sighting::new(number, Seen::Refused(refusals::rounded()), Weight::Near)]);
        } else if habits.side.is_some()
            && (options.input.is_none() || habits.body.is_some())
            && let Some((_, scrap)) = words::words(line).enumerate().find(is_scrap)
        {
            let cells: Vec<_> = scrap.chars().filter(|&symbol| symbol != '/').map(Token::from_char).collect();
            let why = Expected { cells: expected.cells.or(Some(81)), ..expected }.wrong_count(cells.len());
            return self.boards(page, vec![Sighting::of_board(number, Err(why), &cells, 9)]);
        }
        // A reply's working is full of digits.
        if !expected.is_quoted || expected.shape.is_none() {
            page.show(Vec::from_iter(self.stretch.unclaimed(number, line)));
        }
        (page.take)(Part::Title(number, line));
        (page.take)(Part::Skipped(1));
    }

    /// Shows the board that this line completes, if it is in unknown symbols, so that only its shape gives it away.
    fn strange(&mut self, page: &mut Page<'_>, number: u64, line: &str) -> bool {
        let is_frame = |symbol| matches!(symbol, ' ' | '\t' | '|' | ',' | ';' | '\u{2500}'..='\u{257f}');
        let cells = || line.chars().take(400).filter(|&symbol| !is_frame(symbol)).map(Token::Symbol);
        let is_words = || line.contains(char::is_uppercase) && line.contains(char::is_lowercase);
        let width = cells().count();
        let (first, mut rows) =
            self.strange.take().filter(|(_, rows)| rows[0].len() == width).unwrap_or((number, Vec::new()));
        let height = match width {
            9 | 16 | 25 if !is_words() => width,
            81 => 1,
            _ => return false,
        };
        rows.push(cells().collect());
        if rows.len() < height {
            self.strange = Some((first, rows));
            return false;
        }
        let (cells, expected) = (rows.concat(), page.sight.expected);
        let is_board = likeness::is_foreign(&cells, expected.symbols);
        page.show(Vec::from_iter(
            is_board.then(|| Sighting::of_board(first, expected.board(&cells, true), &cells, width)),
        ));
        is_board
    }
}

/// The length of the row of an HTML table that starts on this line, which is read as one line.
fn html_row(rest: Rest<'_>, line_length: usize) -> Result<Option<usize>, Halt> {
    const LONGEST: usize = 8 << 10;
    let find = |bytes: &[u8], tag: &str| memchr::memmem::find(bytes, tag.as_bytes());
    if !rest.bytes[..line_length].contains(&b'<') || find(&rest.bytes[..line_length], "<tr").is_none() {
        return Ok(None);
    }
    let Some(end) = find(rest.first(LONGEST).bytes, "</tr>").map(|at| at + "</tr>".len()) else {
        return if rest.is_final || rest.bytes.len() > LONGEST { Ok(None) } else { Err(Halt::More) };
    };
    let after = rest.after(end);
    let tail = &after.bytes[..if after.bytes.starts_with(b"<") { 0 } else { after.line_length()? }];
    Ok(Some(end + if tail.trim_ascii().is_empty() { tail.len() } else { 0 }))
}

/// Whether a last line stops inside the quotes around a board, as `solution: "534` does.
fn is_in_quotes(line: &str) -> bool {
    let before = line.trim_end_matches(|symbol: char| symbol == '.' || symbol.is_ascii_digit());
    ['"', '\''].into_iter().any(|quote| {
        let key = before.strip_suffix(quote).filter(|key| key.matches(quote).count().is_multiple_of(2));
        key.is_some_and(|key| key.trim_end().ends_with([':', '=']))
    })
}
