//! The check of the board that the page shows.

use sudoku_check::{AnswerStatus, Board, Checker, Requirement, Status, score};
use sudoku_check_read::values::{self, Value};
use sudoku_check_read::{Options, Record};
use sudoku_check_report::json::Object;
use sudoku_check_report::{Case, Finding, Judge, Parsed, Symbols, describe_rules};
use wasm_bindgen::prelude::*;

use super::cells::{self, Places};
use super::evidence::{Evidence, is_open};
use super::heading::{Heading, Progress};
use super::{Json, controls, failure, field, reply};

/// Posts the puzzle, then its verdict, and then the verdict again with the evidence that takes further searches.
#[wasm_bindgen(js_name = checkSheet)]
pub fn check_sheet() {
    let (text, options) = (Value::Text(field("puzzle").unwrap_or_default()), Options::default());
    match Sheet::new(Parsed::of_value(&text, &options, false, controls)) {
        Ok(sheet) => sheet.check(),
        Err(why) => reply(|reply| {
            match values::read(&text, &options, false).records.len() {
                0 | 1 => reply.put("state", "unread").put("problem", why),
                count => {
                    reply.put("state", "several").put("problem", format!("the text holds {count} boards"))
                }
            }
            .put("done", true);
        }),
    }
}

/// A file's record as the page opens it. Unless its answer is to be shown, a right solution is left out, since the
/// text box and the address would give it away.
pub(super) fn sheet_of(record: &Record, shows_answer: bool) -> Option<Json> {
    let (mut parsed, board) = (Parsed::of_record(record, controls), record.board().ok()?);
    let [answer, key] = take_solutions(&mut parsed);
    let is_wrong = |solution: &Board| !score(board, solution).passed();
    parsed.answer = if shows_answer { answer } else { key.or(answer).filter(is_wrong) }.map(Ok);
    let unless_empty = |text: String| Some(text).filter(|text| !text.is_empty());
    Some(Json::of(|sheet| {
        sheet.put("puzzle", parsed.text()).put_some("warnings", unless_empty(parsed.warnings.join("\n")));
        sheet.put_some("symbols", unless_empty(parsed.symbols.listed().join(" ")));
        sheet.put_some("require", field("require").filter(|name| name == Requirement::Minimal.name()));
        sheet.put_some("stored", shows_answer.then_some("shown"));
    }))
}

/// Takes out the answer and the key that came with a board. One that is malformed becomes a warning.
fn take_solutions(parsed: &mut Parsed) -> [Option<Board>; 2] {
    [(parsed.answer.take(), "solution"), (parsed.key.take(), "key")].map(|(found, name)| {
        let warn = |why| parsed.warnings.push(format!("the {name} that came with it was not checked: {why}"));
        found?.map_err(warn).ok()
    })
}

struct Sheet {
    /// The puzzle with all that came with it, but its answer and its key.
    record: Parsed,
    puzzle: Board,
    places: Places,
    /// The givens with the entries.
    grid: Board,
    /// The solution that came with the text. As entries it would give the puzzle away, or pass for the player's mistake.
    stored: Option<Board>,
    /// Whether the entries were for another grid.
    has_stray_entries: bool,
}

impl Sheet {
    fn new(mut record: Parsed) -> Result<Self, String> {
        let (board, [answer, key]) = (record.board.clone()?, take_solutions(&mut record));
        let puzzle =
            field("givens").map_or(Some(board.clone()), |it| cells::filled(cells::blank(&board), &it));
        let puzzle = puzzle.ok_or("the link is damaged: its digits do not fit its board")?;
        let (game, stored) = match (answer, key) {
            (answer, key) if field("stored").is_some() => (key.or(answer), None),
            (Some(answer), None) if answer.is_full() => (None, Some(answer)),
            both => both,
        };
        let mut has_stray_entries = false;
        let grid = match field("entries").map(|entries| cells::filled(puzzle.clone(), &entries)) {
            Some(None) => {
                has_stray_entries = true;
                None
            }
            entered => entered.flatten().or(game),
        };
        let grid =
            grid.unwrap_or_else(|| puzzle.clone()).with_rules_of(&puzzle).map_err(|it| it.to_string())?;
        record.board = Ok(puzzle.clone());
        if let Some(symbols) = field("symbols") {
            record.symbols = Symbols::new(symbols.split_ascii_whitespace());
        }
        // No text can hold a loose end, but a warning outlasts the page's rewriting of the text.
        record.warnings.extend(record.loose_end.clone());
        let carried = field("warnings").unwrap_or_default();
        let is_new = |line: &&str| !line.is_empty() && !record.warnings.iter().any(|known| known == line);
        let carried = Vec::from_iter(carried.lines().filter(is_new).map(String::from));
        record.warnings.extend(carried);
        Ok(Self { record, places: Places::of(&puzzle), puzzle, grid, stored, has_stray_entries })
    }

    fn check(&self) {
        reply(|reply| _ = reply.put_object("puzzle", |object| self.put_puzzle(object)));
        let is_minimal = field("require").is_some_and(|name| name == Requirement::Minimal.name());
        let checker = Checker::new(if is_minimal { Requirement::Minimal } else { Requirement::Unique });
        let quick = Judge::new(checker).with_spelling(controls);
        let thorough = quick.clone().with_costly_evidence(true);
        // The user vouches for the rules alone, so a loose end stays one.
        let is_trusted = field("rules").is_some() && !self.record.unchecked.is_empty();
        let case =
            Case { unchecked: if is_trusted { &[] } else { &self.record.unchecked }, ..self.record.case() };
        let finding = quick.record(case);

        let mut lasting = Evidence::new(&self.puzzle, &self.places, &self.record.symbols);
        failure::explain(&self.record, &self.puzzle, &quick, &mut lasting);
        if self.has_stray_entries {
            lasting.say("note", "the entries do not fit this board, and are left off it");
        }
        let is_stale = self.stored.as_ref().map(|stored| !score(&self.puzzle, stored).passed());
        if is_stale == Some(true) {
            lasting
                .say("stored", "the stored solution does not solve this puzzle, and is left off the board");
        }
        let progress = self.progress(&finding, &thorough, &mut lasting);

        let (mut heading, failed) = (Heading::new(&finding, progress), field("failed"));
        if is_trusted {
            heading = heading.on_trust();
        }
        if let Some(headline) = &failed {
            heading = heading.failed(headline);
        }
        if !self.record.warnings.is_empty() {
            heading = heading.partly_checked();
        }
        let post = |finding, done| {
            let mut evidence = lasting.clone();
            evidence.add_givens(finding);
            if is_stale == Some(false) {
                let verdict = if is_open(finding) { "breaks no rule that was read" } else { "is right" };
                evidence.say("remark", &format!("the solution that came with it {verdict}"));
            }
            reply(|reply| {
                reply.put("done", done).put_object("verdict", |verdict| {
                    evidence.put(finding, verdict.put_object("heading", |object| heading.put(object)));
                });
            });
        };
        let has_more =
            finding.report().is_some_and(|read| !matches!(read.status(), Status::Conflict | Status::Unique));
        post(&finding, !has_more);
        if has_more {
            post(&thorough.record(case), true);
        }
    }

    /// How the entries stand, where the givens have this finding. The evidence is added to `evidence`.
    fn progress(
        &self,
        finding: &Finding<'_>,
        judge: &Judge,
        evidence: &mut Evidence<'_>,
    ) -> Option<Progress> {
        let status = finding.status();
        if self.grid == self.puzzle || status == Status::Conflict {
            return None;
        }
        let answer = judge.answer(Case::from(&self.puzzle), Ok(&self.grid));
        evidence.add_entries(&answer);
        let wrong = answer.score().and_then(|score| score.wrong());
        let progress = match answer.status() {
            _ if status == Status::Unsolvable => None,
            AnswerStatus::Correct => Some(Progress::Solved),
            AnswerStatus::Incomplete if wrong.is_none_or(<[_]>::is_empty) => {
                // With several solutions, each entry may be from a different one.
                match Checker::new(Requirement::Solvable).check(&self.grid).status() {
                    Status::Undecided => None,
                    status => Some(if status.passed() { Progress::OnTrack } else { Progress::Mistaken }),
                }
            }
            _ => Some(Progress::Mistaken),
        };
        // A rule that was not read can only make more entries wrong.
        progress.filter(|&progress| {
            !is_open(finding) || progress == Progress::Mistaken && self.record.loose_end.is_none()
        })
    }

    fn put_puzzle(&self, object: &mut Object<'_>) {
        let Self { puzzle, places, record, .. } = self;
        let givens = places.values(puzzle);
        let entry = |(&given, value): (&u8, u8)| if given == 0 { value } else { 0 };
        let entries = Vec::from_iter(givens.iter().zip(places.values(&self.grid)).map(entry));
        places.put(puzzle, &record.symbols, object);
        object.put("givens", &givens[..]).put("entries", &entries[..]);
        object.put("drawing", cells::drawing(puzzle, &[])).put("text", record.text());
        object.put("rules", &describe_rules(puzzle)[..]).put("unchecked", &record.unchecked[..]);
        object.put("warnings", &record.warnings[..]);
    }
}
