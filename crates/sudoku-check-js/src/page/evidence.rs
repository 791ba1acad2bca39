//! A verdict's evidence as the page shows it: marks on cells, the report crate's sentences, and fixes as edits.

use sudoku_check::{
    AnswerStatus, Board, Cell, Conflict, DeadEnd, Digit, Repair, Report, Status, UnitKind, Violation,
};
use sudoku_check_report::json::Object;
use sudoku_check_report::{Answer, Figure, Finding, Symbols};

use super::Json;
use super::sheet::blank;

/// A cell, and what a fix puts in it.
type Edit = (Cell, Option<Digit>);

/// Marks and sentences have a kind, which is the key of their evidence in a JSON record.
#[derive(Clone)]
pub struct Evidence<'a> {
    puzzle: &'a Board,
    symbols: &'a Symbols,
    marks: Vec<(&'static str, Cell)>,
    marked_rules: Vec<usize>,
    sentences: Vec<(&'static str, String)>,
    /// What each fix achieves, and its choices.
    fixes: Vec<(String, Vec<Vec<Edit>>)>,
}

impl<'a> Evidence<'a> {
    pub fn new(puzzle: &'a Board, symbols: &'a Symbols) -> Self {
        Self { puzzle, symbols, marks: vec![], marked_rules: vec![], sentences: vec![], fixes: vec![] }
    }

    /// Adds a sentence that is about no cell.
    pub fn remark(&mut self, text: &str) {
        self.sentences.push(("remark", text.into()));
    }

    pub fn add_entries(&mut self, answer: &Answer<'_>) {
        let Some(score) = answer.score() else { return };
        let explanation = answer.explanation(self.symbols);
        let clash = self.mark_clashes(score.conflicts(), score.violations());
        self.mark("changed_givens", score.changed_givens());
        self.mark("wrong", score.wrong().unwrap_or_default());
        self.marked_rules.extend(explanation.figures.iter().flat_map(Figure::marked_rules));
        match answer.status() {
            AnswerStatus::Conflict => self.sentences.push((clash, explanation.why)),
            AnswerStatus::ChangedGiven => self.sentences.push(("changed_givens", explanation.why)),
            // Blank cells are no fault in a game that is going on.
            _ => {}
        }
        self.sentences.extend(explanation.notes.into_iter().map(|note| (note.key, note.text)));
    }

    pub fn add_givens(&mut self, finding: &Finding<'_>) {
        let explanation = finding.explanation(self.symbols);
        let Some(report) = finding.report() else { return self.remark(&explanation.why) };
        let clash = self.mark_clashes(report.conflicts(), report.violations());
        self.mark("dead_end", &self.dead_end(report));
        self.mark("redundant", report.redundant());
        self.mark("core", report.core().unwrap_or_default());
        self.mark("suspects", report.suspects().unwrap_or_default());
        // While a puzzle is being typed in, every blank is open, and a mark on each would say nothing.
        let blanks = self.puzzle.shape().cell_count() - self.puzzle.givens().count();
        self.mark(
            "undetermined",
            report.undetermined().filter(|open| open.len() < blanks).unwrap_or_default(),
        );
        self.marked_rules.extend(explanation.figures.iter().flat_map(Figure::marked_rules));
        let kind = match report.status() {
            Status::Conflict => clash,
            Status::Unsolvable => "dead_end",
            Status::Redundant => "redundant",
            _ => "remark",
        };
        // The open cells say more than where two of the solutions differ.
        let says_more = report.undetermined().is_none() || is_open(finding);
        self.sentences
            .extend(says_more.then_some((if is_open(finding) { "remark" } else { kind }, explanation.why)));
        for note in explanation.notes {
            let choices = choices(note.key, report);
            match note.text.split_once(": ") {
                // A rule that was not read may leave nothing to fix.
                _ if is_open(finding) && !choices.is_empty() => {}
                // The buttons take the place of the list that ends the sentence.
                Some((lead, _)) if !choices.is_empty() => self.fixes.push((format!("{lead}:"), choices)),
                _ => {
                    self.sentences.push((if note.key == "core_rules" { "core" } else { note.key }, note.text))
                }
            }
        }
    }

    fn mark(&mut self, kind: &'static str, cells: &[Cell]) {
        self.marks.extend(cells.iter().map(|&cell| (kind, cell)));
    }

    /// Returns the kind of the sentence that tells of them.
    fn mark_clashes(&mut self, conflicts: &[Conflict], violations: &[Violation]) -> &'static str {
        conflicts.iter().for_each(|conflict| self.mark("conflicts", conflict.cells()));
        violations.iter().for_each(|violation| self.mark("violations", violation.cells()));
        if conflicts.is_empty() { "violations" } else { "conflicts" }
    }

    /// The cell with no digit left, or the blanks of the unit that has no place for one.
    fn dead_end(&self, report: &Report) -> Vec<Cell> {
        let is_stuck = |&cell: &Cell| match report.dead_end() {
            Some(DeadEnd::NoDigit { cell: stuck, .. }) => cell == stuck,
            Some(DeadEnd::NoPlace { unit, .. }) => match unit.kind() {
                UnitKind::Row => cell.row() == unit.index(),
                UnitKind::Column => cell.column() == unit.index(),
                _ => self.puzzle.region_of(cell) == Some(unit.index()),
            },
            _ => false,
        };
        self.puzzle.shape().cells().filter(|&cell| self.puzzle.get(cell).is_none()).filter(is_stuck).collect()
    }

    /// Puts the keys of a `Verdict`.
    pub fn put(&self, finding: &Finding<'_>, verdict: &mut Object<'_>) {
        let marks = self
            .marks
            .iter()
            .map(|&(kind, cell)| Json::of(|mark| _ = mark.put("kind", kind).put("cell", self.number(cell))));
        let findings = self
            .sentences
            .iter()
            .map(|(kind, text)| Json::of(|finding| _ = finding.put("kind", kind).put("text", text)));
        let fixes = self.fixes.iter().map(|(text, choices)| {
            let choices: Vec<_> = choices.iter().map(|edits| self.choice(edits)).collect();
            Json::of(|fix| _ = fix.put("text", text).put("choices", &choices[..]))
        });
        let solutions = finding.report().into_iter().flat_map(|report| {
            report.solution().into_iter().chain(report.solutions().into_iter().flatten()).map(Board::values)
        });
        let marked = !self.marked_rules.is_empty();
        verdict
            .put("status", if is_open(finding) { "unchecked" } else { finding.status().name() })
            .put("marks", &marks.collect::<Vec<_>>()[..])
            .put("findings", &findings.collect::<Vec<_>>()[..])
            .put("fixes", &fixes.collect::<Vec<_>>()[..])
            .put("solutions", &solutions.collect::<Vec<_>>()[..])
            .put_some("drawing", marked.then(|| drawing(self.puzzle, self.marked_rules.iter().copied())));
    }

    fn choice(&self, edits: &[Edit]) -> Json {
        let spelled = |&(cell, digit): &Edit| match digit {
            Some(digit) => format!("{cell}\u{a0}=\u{a0}{}", self.symbols.spell(digit)),
            None => cell.to_string(),
        };
        let verb = if edits.iter().all(|(_, digit)| digit.is_none()) { "Remove " } else { "" };
        let label = format!("{verb}{}", edits.iter().map(spelled).collect::<Vec<_>>().join(", "));
        let edit = |&(cell, digit): &Edit| {
            Json::of(|edit| _ = edit.put("cell", self.number(cell)).put("value", digit.map_or(0, Digit::get)))
        };
        let edits: Vec<_> = edits.iter().map(edit).collect();
        Json::of(|choice| _ = choice.put("label", label).put("edits", &edits[..]))
    }

    fn number(&self, cell: Cell) -> usize {
        cell.row() * self.puzzle.shape().side() + cell.column()
    }
}

/// Whether a board is undecided for what was not read, rather than for want of budget.
pub fn is_open(finding: &Finding<'_>) -> bool {
    finding.status() == Status::Undecided && finding.report().is_some()
}

/// The ways to act on the evidence with this key. Any one of them is enough.
fn choices(key: &str, report: &Report) -> Vec<Vec<Edit>> {
    let placing = |repair: &Repair| (repair.cell(), Some(repair.digit()));
    let mut choices: Vec<Vec<Edit>> = match key {
        "repairs" => {
            report.repairs().unwrap_or_default().iter().map(|repair| vec![placing(repair)]).collect()
        }
        "additions" => vec![report.additions().unwrap_or_default().iter().map(placing).collect()],
        "removals" => vec![report.removals().unwrap_or_default().iter().map(|&cell| (cell, None)).collect()],
        _ => Vec::new(),
    };
    choices.retain(|edits| !edits.is_empty());
    choices
}

/// The lines and clues as SVG, with these rules marked as at fault.
pub fn drawing(puzzle: &Board, faults: impl IntoIterator<Item = usize>) -> String {
    Figure::new(&blank(puzzle), &Symbols::default()).marking_rules(faults).svg()
}
