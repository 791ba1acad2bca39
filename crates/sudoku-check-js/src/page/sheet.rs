//! The check of the board that the page shows.

use sudoku_check::{AnswerStatus, Board, Checker, Digit, Requirement, Status, score};
use sudoku_check_read::values::{self, Value};
use sudoku_check_read::{Options, Record};
use sudoku_check_report::json::Object;
use sudoku_check_report::{Case, Finding, Judge, Parsed, Symbols};
use wasm_bindgen::prelude::*;

use super::evidence::{Evidence, drawing, is_open};
use super::{Json, no_settings, reply};

/// Posts the puzzle, then its verdict, and then the verdict again with the evidence that takes further searches.
#[wasm_bindgen(js_name = checkSheet)]
pub fn check_sheet(
    text: String,
    givens: Option<String>,
    entries: Option<String>,
    symbols: Option<String>,
    minimal: bool,
) {
    let (text, options) = (Value::Text(text), Options::default());
    let mut parsed = Parsed::of_value(&text, &options, false, no_settings);
    if let Some(symbols) = symbols {
        parsed.symbols = Symbols::new(symbols.split_ascii_whitespace());
    }
    match Sheet::new(parsed, givens, entries) {
        Ok(sheet) => sheet.check(if minimal { Requirement::Minimal } else { Requirement::Unique }),
        Err(why) => reply(|reply| {
            let is_several = values::read(&text, &options, false).records.len() > 1;
            reply.put("problem", why).put("several", is_several).put("done", true);
        }),
    }
}

/// A file's record as the page opens it. A right answer is left out, since the text box and the address would show it.
pub(super) fn sheet_of(record: &Record) -> Option<Json> {
    let (mut parsed, board) = (Parsed::of_record(record, no_settings), record.board().ok()?);
    parsed.answer = take_answer(&mut parsed).filter(|answer| !score(board, answer).passed()).map(Ok);
    let unless_empty = |text: String| Some(text).filter(|text| !text.is_empty());
    Some(Json::of(|sheet| {
        sheet.put("puzzle", parsed.text()).put_some("warnings", unless_empty(parsed.warnings.join("\n")));
        sheet.put_some("symbols", unless_empty(parsed.symbols.listed().join(" ")));
    }))
}

/// Takes out the answer that came with a board, and its key, which the page does not show. What is lost is a warning.
fn take_answer(parsed: &mut Parsed) -> Option<Board> {
    let is_right = |key: Board| parsed.board.as_ref().is_ok_and(|board| score(board, &key).passed());
    if parsed.key.take().is_some_and(|key| !key.is_ok_and(is_right)) {
        parsed.warnings.push("the stored solution that came with it does not solve it".into());
    }
    let warn = |why| parsed.warnings.push(format!("the answer that came with it was not checked: {why}"));
    parsed.answer.take()?.map_err(warn).ok()
}

struct Sheet {
    /// The puzzle with all that came with it, but its answer and its key.
    record: Parsed,
    puzzle: Board,
    /// The givens with the entries.
    answer: Board,
    /// Whether the text came with a right solution. That is not shown as entries, which would give it away.
    hides_solution: bool,
}

impl Sheet {
    fn new(mut record: Parsed, givens: Option<String>, entries: Option<String>) -> Result<Self, String> {
        let (board, stored) = (record.board.clone()?, take_answer(&mut record));
        let puzzle = givens.map_or(Ok(board.clone()), |givens| filled(blank(&board), &givens))?;
        let hides_solution = stored.as_ref().is_some_and(|stored| score(&puzzle, stored).passed());
        let answer = match entries {
            Some(entries) => filled(puzzle.clone(), &entries)?,
            None => stored.filter(|_| !hides_solution).unwrap_or_else(|| puzzle.clone()),
        };
        let answer = answer.with_rules_of(&puzzle).map_err(|error| error.to_string())?;
        record.board = Ok(puzzle.clone());
        // No text can hold a loose end, but a warning outlasts the page's rewriting of the text.
        record.warnings.extend(record.loose_end.clone());
        Ok(Self { record, puzzle, answer, hides_solution })
    }

    fn check(&self, requirement: Requirement) {
        reply(|reply| {
            reply.put_object("puzzle", |object| self.put_puzzle(object));
        });
        let quick = Judge::new(Checker::new(requirement)).with_spelling(no_settings);
        let thorough = quick.clone().with_costly_evidence(true);
        let finding = quick.record(self.record.case());
        let mut entries = Evidence::new(&self.puzzle, &self.record.symbols);
        let progress = self.progress(&finding, &thorough, &mut entries);
        let post = |finding, done| {
            let mut evidence = entries.clone();
            evidence.add_givens(finding);
            if self.hides_solution {
                let verdict = if is_open(finding) { "breaks no rule that was read" } else { "is right" };
                evidence.remark(&format!("the solution that came with it {verdict}"));
            }
            reply(|reply| {
                reply.put("done", done).put_object("verdict", |verdict| {
                    verdict.put_some("progress", progress);
                    evidence.put(finding, verdict);
                });
            });
        };
        let has_more =
            finding.report().is_some_and(|read| !matches!(read.status(), Status::Conflict | Status::Unique));
        post(&finding, !has_more);
        if has_more {
            post(&thorough.record(self.record.case()), true);
        }
    }

    /// How the entries stand, where the givens have this finding. The evidence is added to `evidence`.
    fn progress(
        &self,
        finding: &Finding<'_>,
        judge: &Judge,
        evidence: &mut Evidence<'_>,
    ) -> Option<&'static str> {
        let status = finding.status();
        if self.answer == self.puzzle || status == Status::Conflict {
            return None;
        }
        let answer = judge.answer(Case::from(&self.puzzle), Ok(&self.answer));
        evidence.add_entries(&answer);
        let wrong = answer.score().and_then(|score| score.wrong());
        let progress = match answer.status() {
            _ if status == Status::Unsolvable => None,
            AnswerStatus::Correct => Some("solved"),
            AnswerStatus::Incomplete if wrong.is_none_or(<[_]>::is_empty) => {
                // With several solutions, each entry may be from a different one.
                match Checker::new(Requirement::Solvable).check(&self.answer).status() {
                    Status::Undecided => None,
                    status => Some(if status.passed() { "on-track" } else { "mistaken" }),
                }
            }
            _ => Some("mistaken"),
        };
        // A rule that was not read can only make more entries wrong.
        progress.filter(|&progress| {
            !is_open(finding) || progress == "mistaken" && self.record.loose_end.is_none()
        })
    }

    fn put_puzzle(&self, object: &mut Object<'_>) {
        let Self { puzzle, answer, .. } = self;
        let side = puzzle.shape().side();
        let symbols: Vec<_> =
            (1..).map_while(Digit::new).take(side).map(|digit| self.record.symbols.spell(digit)).collect();
        let entry = |(&given, &value): (&u8, &u8)| if given == 0 { value } else { 0 };
        let entries: Vec<u8> = puzzle.values().iter().zip(answer.values()).map(entry).collect();
        let rules = sudoku_check_report::describe_rules(puzzle);
        object.put("side", side).put("symbols", &symbols[..]);
        object.put("givens", puzzle.values()).put("entries", &entries[..]);
        object.put("drawing", drawing(puzzle, [])).put("text", self.record.text());
        object.put("rules", &rules[..]).put("warnings", &self.record.warnings[..]);
    }
}

/// The same grid and rules with no digit.
pub(super) fn blank(board: &Board) -> Board {
    let empty = Board::empty(board.shape());
    empty.clone().with_rules_of(board).unwrap_or(empty)
}

/// The board with its blanks filled from a link's field: a character a cell, as a number in base 36 or a dot.
fn filled(mut board: Board, values: &str) -> Result<Board, String> {
    let damaged = || "the link is damaged: its digits do not fit its board".to_owned();
    let mut cells = board.shape().cells();
    for character in values.chars() {
        let cell = cells.next().ok_or_else(damaged)?;
        if character != '.' && board.get(cell).is_none() {
            let digit =
                character.to_digit(36).and_then(|value| Digit::new(value as u8)).ok_or_else(damaged)?;
            board.set(cell, Some(digit)).map_err(|_| damaged())?;
        }
    }
    Ok(board)
}
