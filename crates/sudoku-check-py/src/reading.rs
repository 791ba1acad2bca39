//! From a [`Given`] to a record, under the keywords that say how to read one.

use std::borrow::Cow;
use std::slice;

use pyo3::prelude::*;
use sudoku_check::{Board, Tokens};
use sudoku_check_read::Options;
use sudoku_check_read::values::{self, Answer, SAMURAI_SIDE, Value};
use sudoku_check_report::json::one_line;
use sudoku_check_report::{Parsed, spelled};

use crate::argument;
use crate::board::Found;
use crate::cells::{Given, line_of_cells};
use crate::rows::{Rows, bare_line};
use crate::rules::{Prepared, rules_of};
use crate::spelling::for_value;
use crate::typed::{Purpose, typed};

/// How values are read as boards.
#[pyclass(module = "sudoku_check._native", frozen)]
pub struct Reading {
    pub options: Options,
    /// Whether some board of the batch has shown that 0 is no digit.
    counts_from_one: bool,
    prepared: Prepared,
}

/// Whether a column of this name may hold a rule of its row's puzzle.
#[pyfunction]
pub fn states_rules(name: &str) -> bool {
    values::states_rules(name)
}

#[pymethods]
impl Reading {
    #[new]
    #[pyo3(signature = (tokens, r#box, answer_tokens, rules, allow_unchecked, counts_from_one=false))]
    pub fn new(
        tokens: Option<&Bound<'_, PyAny>>,
        r#box: Option<&Bound<'_, PyAny>>,
        answer_tokens: Option<&Bound<'_, PyAny>>,
        rules: Option<&Bound<'_, PyAny>>,
        allow_unchecked: bool,
        counts_from_one: bool,
    ) -> PyResult<Self> {
        let mut options = Options::default();
        options.tokens = tokens.map(|name| argument("tokens", "hrm", name)).transpose()?;
        options.shape = r#box.map(|name| argument("box", "3x2", name)).transpose()?;
        options.answer_tokens =
            answer_tokens.map(|name| argument("answer_tokens", "hrm", name)).transpose()?;
        options.typed_rules = rules.map(rules_of).transpose()?.unwrap_or_default();
        options.allows_unchecked = allow_unchecked;
        Ok(Self { options, counts_from_one, prepared: Prepared::default() })
    }

    #[getter]
    fn counts_from_one(&self) -> bool {
        self.counts_from_one
    }

    /// The same for a batch in which 0 is no digit.
    fn counting_from_one(&self) -> Self {
        Self { options: self.options.clone(), counts_from_one: true, prepared: Prepared::default() }
    }

    /// Whether `tokens`, or the last digit on one of these boards, says what 0 is.
    fn settles_zero(&self, py: Python<'_>, rows: Rows<'_>) -> PyResult<bool> {
        let (rows, reading) = (rows.view(Purpose::Puzzle)?, self.counting_from_one());
        let has_last_digit = |board: Board| board.values().contains(&(board.shape().side() as u8));
        let settles = || {
            let packed = rows.pack(&reading);
            let alone = |index| reading.record(&rows.given(index)).board.ok();
            let board = |index| packed.batch().board(index).ok().or_else(|| alone(index));
            (0..rows.len()).filter_map(board).any(has_last_digit)
        };
        Ok(self.options.tokens.is_some() || py.detach(settles))
    }

    /// The board, the answer if the value holds one too, and the warnings.
    fn read(&self, value: &Bound<'_, PyAny>) -> PyResult<(Found, Option<Found>, Vec<String>)> {
        let mut parsed = self.record(&Given::of(value, Purpose::Puzzle)?);
        let warnings = std::mem::take(&mut parsed.warnings);
        let (board, answer) = Found::both(parsed);
        Ok((board, answer, warnings))
    }

    /// The puzzle with its key, the answer, and the warnings.
    fn read_pair(
        &self,
        puzzle: &Bound<'_, PyAny>,
        answer: &Bound<'_, PyAny>,
        key: &Bound<'_, PyAny>,
    ) -> PyResult<(Found, Found, Vec<String>)> {
        let (py, puzzle) = (puzzle.py(), Given::of(puzzle, Purpose::Puzzle)?);
        let (answer, key) = (Given::of(answer, Purpose::Reply)?, Given::of(key, Purpose::Reply)?);
        Ok(py.detach(|| {
            let mut parsed = self.puzzle(&puzzle, &key);
            let found = parsed.board.as_ref().map_err(String::clone);
            let found = found.and_then(|puzzle| self.answer(&answer, puzzle));
            let mut warnings = std::mem::take(&mut parsed.warnings);
            warnings.extend(self.doubt(slice::from_ref(&answer.value())));
            let (found, moves) =
                found.map_or_else(|why| (Err(why), None), |(board, moves)| (Ok(board), moves));
            (Found::both(parsed).0, Found::both(found.into()).0.with_moves(moves), warnings)
        }))
    }

    /// The puzzle with its key, and with the rules that these other columns of its row state.
    fn read_row(
        &self,
        puzzle: &Bound<'_, PyAny>,
        key: &Bound<'_, PyAny>,
        columns: &Bound<'_, PyAny>,
    ) -> PyResult<Found> {
        let (puzzle, key) = (Given::of(puzzle, Purpose::Puzzle)?, Given::of(key, Purpose::Reply)?);
        let mut parsed = self.record(&puzzle);
        if let (Ok(board), Value::Object(mut row)) = (&parsed.board, typed(columns, Purpose::Puzzle)?) {
            let mut options = self.options.clone();
            let cells = if board.grid().is_usual() {
                (options.shape, options.tokens) = (Some(board.shape()), Some(Tokens::Digits));
                options.typed_rules = board.rules().into();
                Value::List(board.values().iter().map(|&value| Value::Number(value.into())).collect())
            } else {
                options.typed_rules.clear();
                Value::Text(one_line(board))
            };
            row.insert(0, ("puzzle".into(), cells));
            let stated = Parsed::of_value(&Value::Object(row), &options, true, for_value);
            (parsed.board, parsed.loose_end) = (stated.board, parsed.loose_end.or(stated.loose_end));
            parsed.unchecked.extend(stated.unchecked);
        }
        Ok(Found::both(parsed.with_key(&puzzle.value(), &key.value(), &self.options, for_value)).0)
    }

    /// The warnings for a few rows, and for a few answers if there are any.
    fn warnings(&self, rows: Rows<'_>, answers: Option<Rows<'_>>) -> PyResult<Vec<String>> {
        let mut warnings = Vec::new();
        for warning in rows.view(Purpose::Puzzle)?.all().flat_map(|given| self.record(&given).warnings) {
            if !warnings.contains(&warning) {
                warnings.push(warning);
            }
        }
        if let Some(answers) = answers {
            let answers = answers.view(Purpose::Reply)?;
            warnings.extend(self.doubt(&Vec::from_iter(answers.all().map(|it| it.value().into_owned()))));
        }
        Ok(warnings)
    }

    /// Each row's canonical form, or `None` if it has none.
    fn canonical_many(&self, py: Python<'_>, rows: Rows<'_>) -> PyResult<Vec<Option<String>>> {
        let rows = rows.view(Purpose::Puzzle)?;
        Ok(py.detach(|| {
            let packed = rows.pack(self);
            let form = |index| {
                let board = packed.batch().board(index).ok();
                let record = board.map_or_else(|| self.record(&rows.given(index)), |board| Ok(board).into());
                record.canonical(self.options.allows_unchecked).ok()
            };
            (0..rows.len()).map(form).collect()
        }))
    }
}

impl Reading {
    /// How the answers to these boards are packed. One that is read the wrong way fails, so its 0 needs no doubt.
    pub fn for_answers(&self) -> Self {
        let mut options = Options::default();
        (options.shape, options.tokens) =
            (self.options.shape, self.options.answer_tokens.or(self.options.tokens));
        Self { options, counts_from_one: true, prepared: Prepared::default() }
    }

    pub fn may_doubt_zero(&self) -> bool {
        !self.counts_from_one && self.options.tokens.is_none()
    }

    pub fn record(&self, given: &Given) -> Parsed {
        let read = |value: &Value| Parsed::of_value(value, &self.options, self.counts_from_one, for_value);
        match (given, self.bare(given)) {
            (Given::Read(parsed), _) => (**parsed).clone(),
            (_, Some(board)) if !self.may_doubt_zero() || !given.may_count_from_zero() => Ok(board).into(),
            // As text, it might be taken for a number.
            (Given::Other(Value::Text(line)), Some(_)) => read(&line_of_cells(line.as_bytes())),
            _ => read(&given.value()),
        }
    }

    /// The record as a puzzle to be answered, with the key that is given or its own.
    pub fn puzzle(&self, given: &Given, key: &Given) -> Parsed {
        let parsed = self.record(given);
        match parsed.unchecked.is_empty() {
            true => parsed,
            false => parsed.with_key(&given.value(), &key.value(), &self.options, for_value),
        }
    }

    /// The answer to a puzzle. Text may be a model's whole reply.
    pub fn answer(&self, given: &Given, puzzle: &Board) -> Result<Answer, String> {
        let tokens = self.options.answer_tokens.or(self.options.tokens).unwrap_or_default();
        if let Given::Integers(_, integers) = given
            && puzzle.grid().is_usual()
            && let Ok(board) =
                Board::from_integers(integers, tokens).and_then(|it| it.with_shape(puzzle.shape()))
        {
            return Ok((board, None));
        }
        let value = match given {
            Given::Oblong(lists, _) if !puzzle.grid().is_usual() => Cow::Borrowed(lists),
            _ => given.value(),
        };
        values::answer(&value, puzzle, &self.options).map_err(|problem| spelled(&problem, for_value))
    }

    fn doubt(&self, answers: &[Value]) -> Option<String> {
        values::doubt_tokens(answers, &self.options).map(|doubt| spelled(&doubt, for_value))
    }

    /// The board of sound cells in one of the usual forms, which need none of the reader's detection.
    fn bare(&self, given: &Given) -> Option<Board> {
        let Options { shape, tokens, typed_rules, .. } = &self.options;
        let board = match given {
            Given::Other(Value::Text(line)) if tokens.is_none() => bare_line(line.as_bytes(), *shape)?,
            Given::Characters(line) if tokens.is_none() => bare_line(line, *shape)?,
            Given::Integers(usual, integers) if usual.side() != SAMURAI_SIDE => {
                let board = Board::from_integers(integers, tokens.unwrap_or_default()).ok()?;
                board.with_shape(shape.unwrap_or(*usual)).ok()?
            }
            _ => return None,
        };
        if typed_rules.is_empty() { Some(board) } else { self.prepared.put_on(board, typed_rules) }
    }
}
