//! The sightings of a text in a value: one packed board, a setter's notation, or a prompt or reply in any notation.

use std::sync::LazyLock;

use sudoku_check::{Board, Shape};

use super::evidence::Stretch;
use super::reply::{self, Search};
use super::weight::Weight;
use super::{Habits, Lines, Page, Part, Seen, Sight, Sighted, Sighting, likeness, refusals};
use crate::cells::{Expected, Found, Token, Written, is_null, sheet};
use crate::options::Options;
use crate::problem::{Problem, excerpt};
use crate::record::Record;
use crate::syntax::Rest;
use crate::syntax::value::{Node, Value};
use crate::variants::{self, Failure, Outcome, Puzzle};
use crate::words;

/// A text that is quoted in more texts than this is not read, which bounds the stack.
const DEEPEST_QUOTE: u8 = 3;

/// What to say of a text that should be a board and is plainly none.
pub(super) fn missing(what: &str, value: &str) -> Problem {
    match value.trim() {
        value if value.is_empty() || is_null(value) => format!("the {what} is empty").into(),
        value if refusals::exponent(value).is_some() => {
            refusals::rounded().map_cause(|cause| format!("{}: {cause}", excerpt(value)))
        }
        value => format!("the {what} is {}, which is no board", excerpt(value)).into(),
    }
}

/// The same for any value.
pub(crate) fn missing_value(what: &str, node: &Node<'_>) -> Problem {
    match (&node.value, node.fault()) {
        (_, Some((_, why))) => why.into(),
        (Value::Text(text), _) => missing(what, text),
        (Value::Number(number), _) => missing(what, &number.to_string()),
        (Value::List(items), _) if super::lists::row_of_cells(node).is_some() && items.len() > 7 => {
            "the list lacks the shape or the digits of a board".into()
        }
        _ if node.children().next().is_none() => missing(what, ""),
        _ => format!("the {what} is a list or object that holds no board").into(),
    }
}

impl<'a> Sight<'a> {
    pub(super) fn text(self, line: u64, value: &str) -> Vec<Sighting> {
        let word = value.trim();
        if word.len() < 8 {
            Vec::new()
        } else if let Some(sightings) = self.variant_in(line, word) {
            sightings.into_iter().map(|sighting| sighting.on_line(line)).collect()
        } else if likeness::is_nearly_board(word, self.expected) {
            vec![self.word(line, word)]
        } else if refusals::is_rounded_board(word) {
            vec![Sighting::new(line, Seen::Refused(refusals::rounded()), Weight::Near)]
        } else if let Some(cells) =
            words::with_space_blanks(value).filter(|cells| cells.len() == 81).or_else(|| saved_game(word))
        {
            vec![Sighting::of_board(line, self.expected.board(&cells, true), &cells, 9)]
        } else if !self.expected.is_quoted && likeness::is_scrap(word, 24, self.expected) {
            vec![self.word(line, word)]
        } else if word.len() >= 34
            || likeness::may_hold_board(word.as_bytes())
            || word.len() >= 16 && word.contains(['\n', '/'])
        {
            self.quoted(value).into_iter().map(|sighting| sighting.on_line(line)).collect()
        } else {
            Vec::new()
        }
    }

    /// All that a quoted text shows, in order. Its lines count from its start.
    pub(super) fn quoted(self, text: &str) -> Vec<Sighting> {
        // It may be in any notation, whatever its file is in.
        static UNSEEN: LazyLock<(Options, Habits)> = LazyLock::new(Default::default);
        if self.quotes == DEEPEST_QUOTE {
            return Vec::from_iter(Stretch::default().unclaimed(1, text));
        }
        // Exports leave `\n` for a line break. In JSON it belongs to a string.
        let unescape =
            |line: &str| if line.contains("\":") { line.into() } else { line.replace("\\n", "\n") };
        let text = if text.contains("\\n") {
            &text.split_inclusive('\n').map(unescape).collect::<String>()
        } else {
            text
        };
        let expected = Expected { is_quoted: true, ..self.expected.of_shape(self.expected.shape) };
        let (options, habits) = &*UNSEEN;
        let (mut all, sight) = (Vec::new(), Sight { options, habits, expected, quotes: self.quotes + 1 });
        let mut take = |part: Part<'_>| match part {
            Part::Line(sightings) => all.extend(sightings),
            Part::Value(value, _) => value.visit_open("", &mut |_, sighting| all.push(sighting.clone())),
            _ => {}
        };
        Lines::read_all(&mut Page { sight, take: &mut take }, Rest::all(text));
        all.retain(|sighting| !matches!(sighting.seen, Seen::Damage(_)));
        all
    }

    /// The same for the boards of a record in our own notation, which spells every size in one way.
    pub(super) fn exact(self, record: &Node<'_>) -> Self {
        const DIGITS: &str = "123456789ABCDEFGHIJKLMNOP";
        let text = record.get(&["board"]).and_then(Node::text).unwrap_or_default();
        let symbols = DIGITS.get(..text.len().isqrt()).filter(|digits| {
            digits.len() > 9 && text.chars().all(|symbol| symbol == '.' || digits.contains(symbol))
        });
        // Only our own output is sure not to be a sheet with blanks for its gaps.
        let cells = || Vec::from_iter(text.chars().map(Token::Symbol));
        let symbols = symbols
            .filter(|_| record.get(&["type", "box"]).is_some() || !sheet::has_many_small_digits(&cells()));
        let symbols = self.expected.symbols.or(symbols);
        Self { expected: Expected { symbols, ..self.expected.of_shape(self.expected.shape) }, ..self }
    }

    /// What a long list of numbers shows. As many as a board has cells are a damaged one, unless they are indices.
    pub(super) fn numbers(self, list: &Node<'_>) -> Option<Sighting> {
        let (items, mut stretch) = (list.items(), Stretch::default());
        let has_repeat =
            || (1..items.len()).any(|at| items[..at].iter().any(|item| item.value == items[at].value));
        if items.len() > 27
            && self.expected.shape_of(items.len()).is_ok()
            && !self.expected.is_quoted
            && super::lists::row_of_cells(list).is_some()
            && has_repeat()
        {
            return Some(self.run(items));
        }
        list.items().iter().take(1 << 12).find_map(|item| stretch.unclaimed(item.line, item.text()?))
    }

    /// The variant puzzle that a text is. Where classic records are written alike, digits that could be a jigsaw's
    /// layout are a board with conflicts.
    pub(super) fn variant_in(self, line: u64, text: &str) -> Option<Vec<Sighting>> {
        let boards = if Shape::for_cell_count(text.len()).is_ok() { 1 } else { 2 };
        let is_classic = || {
            boards <= self.habits.classic_boards
                && text.len() <= 2 * 81 + 1
                && !text.contains(char::is_alphabetic)
                && text.matches(words::is_separator).count() < boards
        };
        let outcome = variants::in_text(text).filter(|_| !is_classic())?;
        let fault = outcome.as_ref().err().filter(|_| text.contains('\n'));
        Some(self.variant(fault.map_or(line, |fault| fault.line_from(line)), outcome, text.len()))
    }

    /// The sightings of a setter's notation of this length.
    pub(super) fn variant(self, line: u64, outcome: Outcome, length: usize) -> Vec<Sighting> {
        let (seen, weight, doubt) = match outcome {
            Ok(Puzzle { board, answer, unchecked, state, doubt }) => {
                let written = Written { state: state.map(Box::new), ..board.into() };
                let answer = answer.filter(|_| self.options.answer_column.is_none());
                let record = Record::new(line, Ok(written))
                    .with_answer(answer.map(|answer| answer.map(Written::from)));
                (
                    Seen::Board(Record { unchecked, ..record }),
                    if doubt.is_some() { Weight::Sound } else { Weight::Firm },
                    doubt,
                )
            }
            Err(Failure::Malformed(why)) => {
                // A short line of `<` and `>` is seldom a damaged killer.
                (
                    Seen::Board(Record::malformed(line, why)),
                    if length > 100 { Weight::Firm } else { Weight::Sound },
                    None,
                )
            }
            Err(Failure::Refused(why)) => (Seen::Refused(why), Weight::Firm, None),
            Err(Failure::ShortLink(why)) => (Seen::ShortLink(why), Weight::Near, None),
        };
        [seen]
            .into_iter()
            .chain(doubt.map(Seen::Doubt))
            .map(|seen| Sighting::new(line, seen, weight).with_cells(length.max(81)))
            .collect()
    }

    /// The answer to a puzzle in a value, which may be a model's whole reply.
    pub fn answer(self, value: &Sighted<'_>, puzzle: Option<&Board>) -> Found {
        let (node, tokens) = (value.claim(), self.options.answer_tokens.or(self.expected.tokens));
        let expected = puzzle.map_or(self.expected, |puzzle| self.expected.of_shape(Some(puzzle.shape())));
        let sight = Self { expected: Expected { tokens, ..expected }, ..self };
        let last = |sightings: &[Sighting]| {
            sightings.iter().rev().find_map(Sighting::board).map(|last| last.board.clone())
        };
        let found = match (node.text().map(str::trim), puzzle) {
            (Some(text), Some(puzzle)) if !puzzle.grid().is_usual() => {
                sight.reply(text, puzzle.shape(), Some(puzzle))
            }
            (None, Some(puzzle)) if !puzzle.grid().is_usual() => super::lists::on_grid_of(puzzle, node),
            (Some(text), Some(puzzle))
                if !likeness::is_nearly_board(text, expected) && !refusals::is_rounded_board(text) =>
            {
                sight.reply(text, puzzle.shape(), Some(puzzle))
            }
            (Some(text), _) => last(&sight.text(node.line, text)),
            _ => {
                let is_fit = |found: &Found| tokens == self.expected.tokens && found.is_ok();
                last(value.sightings())
                    .filter(is_fit)
                    .or_else(|| last(Sighted::of("", node, sight).sightings()))
            }
        };
        found.unwrap_or_else(|| Err(missing_value("value", node))).map_err(Problem::of_answer)
    }

    /// The answer in a model's reply.
    pub fn reply(self, reply: &str, shape: Shape, puzzle: Option<&Board>) -> Option<Found> {
        if let Some(model) = puzzle.filter(|puzzle| !puzzle.grid().is_usual()) {
            return Search { shape, puzzle, read: &mut |text| reply::on_grid_of(model, text) }.answer(reply);
        }
        let sight = Self { expected: self.expected.of_shape(Some(shape)), ..self };
        let boards = |sighting: Sighting| match sighting.seen {
            Seen::Board(Record { board, answer, .. }) => {
                [Some(board), answer].map(|found| Some((sighting.line, found?)))
            }
            _ => [None, None],
        };
        // A variant's notation gives its own shape.
        let fits =
            |(_, found): &(u64, Found)| found.as_ref().map_or(true, |written| written.board.shape() == shape);
        let mut read =
            |text: &str| sight.quoted(text).into_iter().flat_map(boards).flatten().filter(fits).collect();
        Search { shape, puzzle, read: &mut read }.answer(reply)
    }
}

/// The cells of a game that OpenSudoku saved, which is `version: N` and then `value|notes|editable|` for each cell.
fn saved_game(text: &str) -> Option<Vec<Token>> {
    let (_, cells) = text.strip_prefix("version: ")?.split_once(char::is_whitespace)?;
    let cell = |fields: &[&str]| match fields[0].trim().parse() {
        Ok(digit @ 1..) if fields[2] != "0" => Token::Entry(digit),
        _ => Token::parse(fields[0]),
    };
    Some(cells.split('|').collect::<Vec<_>>().chunks_exact(3).map(cell).collect())
}
