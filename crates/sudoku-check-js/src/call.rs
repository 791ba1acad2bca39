//! One call of a function of the package, with its options.

use std::slice;

use sudoku_check::{Batch, Encoding, Shape, Status};
use sudoku_check_read::values::{self, Value};
use sudoku_check_read::{Chunk, Error, Reader, Record};
use sudoku_check_report::json::{self, Object};
use sudoku_check_report::{Case, Parsed, spelled};
use wasm_bindgen::prelude::*;

use crate::options::{Settings, for_file, for_value, placed};

const CELLS: usize = Shape::CLASSIC.cell_count();

/// `js/values.ts` builds each argument on a stack, items before their list, and a function takes them from there.
#[wasm_bindgen]
pub struct Call {
    settings: Settings,
    stack: Vec<Value>,
    /// Whether some board of the batch has shown that 0 is no digit.
    counts_from_one: bool,
    warnings: Vec<String>,
    file: Option<Reader>,
    chunk: Chunk,
}

#[wasm_bindgen]
impl Call {
    /// From the options' names and values in turn.
    #[wasm_bindgen(constructor)]
    pub fn new(pairs: Vec<String>) -> Result<Self, JsError> {
        let settings = Settings::parse(&pairs).map_err(thrown)?;
        let (stack, counts_from_one, warnings, file, chunk) = Default::default();
        Ok(Self { settings, stack, counts_from_one, warnings, file, chunk })
    }

    /// Pushes a number, or a null.
    pub fn number(&mut self, number: Option<f64>) {
        self.stack.push(number.map_or(Value::Null, Value::Number));
    }

    /// Pushes a text.
    pub fn text(&mut self, text: String) {
        self.stack.push(Value::Text(text));
    }

    /// Makes a list of this many of the last values.
    pub fn list(&mut self, count: usize) {
        let items = self.stack.split_off(self.stack.len().saturating_sub(count));
        self.stack.push(Value::List(items));
    }

    /// Makes an object of as many of the last values as there are keys.
    pub fn object(&mut self, keys: Vec<String>) {
        let members = self.stack.split_off(self.stack.len().saturating_sub(keys.len()));
        self.stack.push(Value::Object(keys.into_iter().zip(members).collect()));
    }

    /// Replaces what has been built of the argument at this place by the reason why it is malformed.
    pub fn fail(&mut self, place: usize, why: String) {
        self.stack.truncate(place);
        self.stack.push(Value::Foreign(why));
    }

    /// Takes the option `rules`. Left to the first board, an unknown rule would pass an empty batch.
    #[wasm_bindgen(js_name = takeRules)]
    pub fn take_rules(&mut self) -> Result<(), JsError> {
        let rules = values::rules(&self.pop()).map_err(|why| thrown(format!("rules: {}", why.cause())))?;
        self.settings.reading.typed_rules = rules;
        Ok(())
    }

    /// The warnings since this was last called.
    #[wasm_bindgen(js_name = takeWarnings)]
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// Takes a board of a batch, and says whether its last digit, or `tokens`, shows what 0 is in all of them.
    #[wasm_bindgen(js_name = settlesZero)]
    pub fn settles_zero(&mut self) -> bool {
        let board = self.pop();
        let board = self.parsed(&board).board;
        self.counts_from_one = self.settings.reading.tokens.is_some()
            || board.is_ok_and(|board| board.values().contains(&(board.shape().side() as u8)));
        self.counts_from_one
    }

    /// A `Report`.
    pub fn check(&mut self) -> String {
        let (_, record) = self.read();
        self.settings.judge.record(record.case()).json()
    }

    /// For boards of 81 characters each, their statuses' places in `statusTable`. `malformed` means that the board
    /// must go through `check`, as all must if an option changes how boards are read.
    #[wasm_bindgen(js_name = checkPacked)]
    pub fn check_packed(&self, bytes: &[u8]) -> Result<Vec<u8>, JsError> {
        let batch = lines(bytes)?;
        if !self.settings.reads_plainly() {
            return Ok(vec![Status::Malformed as u8; batch.len()]);
        }
        let statuses = self.settings.judge.checker().check_many(&batch).into_iter().zip(bytes.chunks(CELLS));
        Ok(statuses
            .map(|(status, line)| if self.doubts(line) { Status::Malformed } else { status } as u8)
            .collect())
    }

    /// A `Score`, of a puzzle, a reply and a key.
    pub fn score(&mut self) -> String {
        let (key, reply, (value, puzzle)) = (self.pop(), self.pop(), self.read());
        let Settings { judge, reading, .. } = &self.settings;
        let puzzle = puzzle.with_key(&value, &key, reading, for_value);
        let answer =
            puzzle.board.as_ref().map_err(String::clone).and_then(|board| {
                values::answer(&reply, board, reading).map_err(|why| spelled(&why, for_value))
            });
        let doubt = values::doubt_tokens(slice::from_ref(&reply), reading);
        self.warnings.extend(doubt.map(|doubt| spelled(&doubt, for_value)));
        let case =
            Case { moves: answer.as_ref().ok().and_then(|(_, moves)| moves.as_deref()), ..puzzle.case() };
        let judge = judge.clone().with_costly_evidence(true);
        judge.answer(case, answer.as_ref().map(|(board, _)| board).map_err(String::as_str)).json()
    }

    /// The number of solutions, up to the limit.
    #[wasm_bindgen(js_name = countSolutions)]
    pub fn count_solutions(&mut self) -> Result<f64, JsError> {
        let limit =
            self.settings.limit.ok_or_else(|| thrown("a limit is needed, such as { limit: 1000 }"))?;
        let ((_, record), judge) = (self.read(), &self.settings.judge);
        let board = record.doubt(judge).map_or(record.board, Err).map_err(thrown)?;
        let count =
            judge.checker().count_solutions(&board, limit).map_err(|_| thrown(judge.out_of_budget()))?;
        Ok(count as f64)
    }

    /// The canonical form, as text that reads back.
    pub fn canonical(&mut self) -> Result<String, JsError> {
        self.read().1.canonical(self.settings.reading.allows_unchecked).map_err(thrown)
    }

    /// Starts on a file.
    pub fn open(&mut self, bytes: Vec<u8>) -> Result<(), JsError> {
        self.file =
            Some(Reader::from_bytes(bytes, &self.settings.reading).map_err(|error| refusal(&[error]))?);
        Ok(())
    }

    /// The file's next `FileRecord`s, until it ends. The errors follow all the records.
    #[wasm_bindgen(js_name = nextRecords)]
    pub fn next_records(&mut self) -> Result<Option<String>, JsError> {
        if let errors @ [_, ..] = self.chunk.errors() {
            return Err(refusal(errors));
        }
        if !self.file.as_ref().is_some_and(|file| file.read(&mut self.chunk)) {
            return Ok(None);
        }
        self.warnings
            .extend(self.chunk.warnings().iter().map(|it| placed(it.line(), it.problem(), for_file)));
        let records: Vec<_> = (0..).map_while(|index| self.chunk.record(index)).map(FileRecord).collect();
        Ok(Some(Object::string(|object| {
            object.put("records", &records[..]);
        })))
    }

    fn pop(&mut self) -> Value {
        self.stack.pop().unwrap_or(Value::Null)
    }

    /// Takes a board, and its warnings.
    fn read(&mut self) -> (Value, Parsed) {
        let value = self.pop();
        let mut parsed = self.parsed(&value);
        self.warnings.append(&mut parsed.warnings);
        (value, parsed)
    }

    fn parsed(&self, value: &Value) -> Parsed {
        // A bare line needs none of the reader's detection, which costs more than most checks.
        if let Value::Text(line) = value
            && line.len() == CELLS
            && self.settings.reads_plainly()
            && !self.doubts(line.as_bytes())
            && let Some(board) = lines(line.as_bytes()).ok().and_then(|batch| batch.board(0).ok())
        {
            return Ok(board).into();
        }
        Parsed::of_value(value, &self.settings.reading, self.counts_from_one, for_value)
    }

    fn doubts(&self, line: &[u8]) -> bool {
        !self.counts_from_one && values::line_may_count_from_zero(line)
    }
}

/// Classic boards of one byte a cell, end to end.
fn lines(bytes: &[u8]) -> Result<Batch<'_>, JsError> {
    Ok(Batch::strided(bytes, CELLS, Shape::CLASSIC, Encoding::Text)?)
}

/// `Results` with every status once.
#[wasm_bindgen(js_name = statusTable)]
pub fn status_table() -> String {
    let (names, passed): (Vec<_>, Vec<_>) =
        Status::ALL.iter().map(|status| (status.name(), status.passed())).unzip();
    Object::string(|object| {
        object.put("status", &names[..]).put("passed", &passed[..]);
    })
}

struct FileRecord(Record);

impl json::Value for FileRecord {
    fn write(&self, out: &mut Vec<u8>) {
        let parsed = Parsed::of_record(&self.0, for_file);
        let parts = [
            ("", Some(&parsed.board)),
            ("in the answer, ", parsed.answer.as_ref()),
            ("in the key, ", parsed.key.as_ref()),
        ];
        let message =
            parts.iter().find_map(|&(place, part)| Some(format!("{place}{}", part?.as_ref().err()?)));
        Object::write(out, |object| {
            object.put("index", self.0.index()).put_some("line", self.0.line());
            parsed.put(object.put_some("id", self.0.id()));
            object.put_some("message", message);
        });
    }
}

fn thrown(why: impl AsRef<str>) -> JsError {
    JsError::new(why.as_ref())
}

/// One error for all of a file's, a line each.
fn refusal(errors: &[Error]) -> JsError {
    thrown(
        Vec::from_iter(errors.iter().map(|error| placed(error.line(), error.problem(), for_file))).join("\n"),
    )
}
