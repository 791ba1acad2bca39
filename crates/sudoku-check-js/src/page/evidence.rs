//! A verdict's evidence as the page shows it: marks on cells, the report crate's sentences, and fixes as edits.

use sudoku_check::{Board, Cell, Digit, Status};
use sudoku_check_report::json::Object;
use sudoku_check_report::{Answer, Edit, Figure, Finding, Fix, Note, Symbols};

use super::Json;
use super::sheet::blank;

/// The kinds of evidence whose cells and rules the page marks.
const MARKED: [&str; 9] = [
    "conflicts",
    "violations",
    "changed_givens",
    "wrong",
    "dead_end",
    "core",
    "suspects",
    "undetermined",
    "redundant",
];

/// Marks and sentences have a kind, which is the key of their evidence in a JSON record.
#[derive(Clone)]
pub struct Evidence<'a> {
    puzzle: &'a Board,
    symbols: &'a Symbols,
    marks: Vec<(&'static str, Cell)>,
    marked_rules: Vec<usize>,
    sentences: Vec<(&'static str, String)>,
    fixes: Vec<Fix>,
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
        let explanation = answer.explanation(self.symbols);
        // Blank cells are no fault in a game that is going on.
        let faults = explanation.causes.into_iter().filter(|cause| MARKED.contains(&cause.key));
        faults.chain(explanation.notes).for_each(|note| self.add(note));
    }

    pub fn add_givens(&mut self, finding: &Finding<'_>) {
        let explanation = finding.explanation(self.symbols);
        // The open cells say more than where two of the solutions differ.
        let has_open_cells = explanation.notes.iter().any(|note| note.key == "undetermined");
        let causes =
            explanation.causes.into_iter().filter(|cause| cause.key != "solutions" || !has_open_cells);
        let blanks = self.puzzle.shape().cell_count() - self.puzzle.givens().count();
        for mut note in causes.chain(explanation.notes) {
            // While a puzzle is being typed in, every blank is open, and a mark on each would say nothing.
            if note.key == "undetermined" && note.cells.len() == blanks {
                note.cells.clear();
            }
            match note.fix {
                // A rule that was not read may leave nothing to fix.
                Some(_) if is_open(finding) => {}
                Some(fix) => self.fixes.push(fix),
                None => self.add(note),
            }
        }
    }

    fn add(&mut self, note: Note) {
        if MARKED.contains(&note.key) {
            self.marks.extend(note.cells.iter().map(|&cell| (note.key, cell)));
            self.marked_rules.extend(note.rules);
        }
        self.sentences.push((note.key, note.text));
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
        let fixes = self.fixes.iter().map(|Fix { goal, choices, .. }| {
            let choices: Vec<_> = choices.iter().map(|edits| self.choice(edits)).collect();
            Json::of(|fix| _ = fix.put("text", format!("{goal}:")).put("choices", &choices[..]))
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

/// The lines and clues as SVG, with these rules marked as at fault.
pub fn drawing(puzzle: &Board, faults: impl IntoIterator<Item = usize>) -> String {
    Figure::new(&blank(puzzle), &Symbols::default()).marking_rules(faults).svg()
}
