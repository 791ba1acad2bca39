//! A verdict's evidence as the page shows it: marks on cells, the report crate's sentences, chains as walks, and fixes
//! as edits.

use sudoku_check::{Board, Cell, Status};
use sudoku_check_report::json::Object;
use sudoku_check_report::{Answer, Chain, Edit, Figure, Finding, Fix, Note, Symbols};

use super::Json;
use super::cells::{self, Places};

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

/// Marks and findings have a kind, which is mostly the key of their evidence in a JSON record.
#[derive(Clone)]
pub struct Evidence<'a> {
    puzzle: &'a Board,
    places: &'a Places,
    symbols: &'a Symbols,
    marks: Vec<Json>,
    marked_rules: Vec<usize>,
    findings: Vec<Json>,
    fixes: Vec<Json>,
    figures: Vec<Json>,
}

impl<'a> Evidence<'a> {
    pub fn new(puzzle: &'a Board, places: &'a Places, symbols: &'a Symbols) -> Self {
        let (marks, marked_rules, findings, fixes, figures) = Default::default();
        Self { puzzle, places, symbols, marks, marked_rules, findings, fixes, figures }
    }

    /// Adds a sentence that is about no cell.
    pub fn say(&mut self, kind: &str, text: &str) {
        self.findings.push(Json::of(|finding| _ = finding.put("kind", kind).put("text", text)));
    }

    pub fn draw(&mut self, figure: Figure) {
        self.figures
            .push(Json::of(|it| _ = it.put("svg", figure.svg()).put_some("caption", figure.caption())));
    }

    pub fn add_entries(&mut self, answer: &Answer<'_>) {
        let explanation = answer.explanation_of("your grid", self.symbols);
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
        let blanks = self.puzzle.cells().count() - self.puzzle.givens().count();
        for mut note in causes.chain(explanation.notes) {
            // While a puzzle is being typed in, every blank is open, and a mark on each would say nothing.
            if note.key == "undetermined" && note.cells.len() == blanks {
                note.cells.clear();
            }
            match note.fix {
                // A rule that was not read may leave nothing to fix.
                Some(_) if is_open(finding) => {}
                Some(fix) => self.add_fix(fix, &note.text),
                None => self.add(note),
            }
        }
    }

    fn add(&mut self, note: Note) {
        if MARKED.contains(&note.key) {
            self.marks.extend(self.marks_on(note.key, &note.cells));
            self.marked_rules.extend(note.rules);
        }
        match &note.chain {
            Some(chain) => self.add_chain(note.key, chain),
            None => self.say(note.key, &note.text),
        }
    }

    /// A chain's digits may be right ones, so its finding names none, and they wait in its walk.
    fn add_chain(&mut self, kind: &str, chain: &Chain) {
        let placed = chain.entry.map(|(cell, digit)| (cell, self.symbols.spell(digit)));
        let (text, start) = match &placed {
            Some((cell, digit)) => {
                (format!("{cell} cannot be {digit}"), format!("suppose that {cell} is {digit}"))
            }
            None => {
                ("the givens force digits that lead to a dead end".into(), "start from the givens".into())
            }
        };
        let supposed = self.marks_on("wrong", placed.map(|(cell, _)| cell).as_slice());
        let frame = |text: &str, kind, marked: &[Cell], digit: Option<Edit>| {
            let (marks, edit) =
                ([supposed.clone(), self.marks_on(kind, marked)].concat(), digit.map(|it| self.edit(&it)));
            Json::of(|frame| _ = frame.put("text", text).put("marks", &marks[..]).put_some("edit", edit))
        };
        let (mut first, mut frames) = (chain.end.clone(), vec![frame(&start, "step", &[], None)]);
        for (cell, digit, text) in &chain.steps {
            _ = first.set(*cell, None);
            frames.push(frame(text, "step", &[*cell], Some((*cell, Some(*digit)))));
        }
        frames.push(frame(&format!("now {}", chain.dead_end), "dead_end", &chain.stuck, None));
        self.findings.push(Json::of(|finding| {
            finding.put("kind", kind).put("text", text).put_object("walk", |walk| {
                walk.put("start", &self.places.values(&first)[..]).put("frames", &frames[..]);
            });
        }));
    }

    /// An extra cell takes no given on the page, so a fix that needs one is only told.
    fn add_fix(&mut self, Fix { goal, mut choices, .. }: Fix, sentence: &str) {
        choices.retain(|edits| edits.iter().all(|(cell, _)| !cell.is_extra()));
        let text = if choices.is_empty() { sentence.into() } else { format!("{goal}:") };
        let choices = Vec::from_iter(choices.iter().map(|edits| self.choice(edits)));
        self.fixes.push(Json::of(|fix| _ = fix.put("text", text).put("choices", &choices[..])));
    }

    /// Puts the keys of a `Verdict`, but for its heading.
    pub fn put(&self, finding: &Finding<'_>, verdict: &mut Object<'_>) {
        let report = finding.report();
        let candidates = report.and_then(|report| report.candidates()).map(|all| {
            self.places.map(|cell| {
                let digits = all.get(self.puzzle.index_of(cell)?)?;
                Some(Vec::from_iter(digits.iter().map(|&digit| cells::value(self.puzzle, Some(digit)))))
            })
        });
        let solution = report.and_then(|report| report.solution()).map(|it| self.places.values(it));
        let drawing =
            (!self.marked_rules.is_empty()).then(|| cells::drawing(self.puzzle, &self.marked_rules));
        let candidates = candidates.as_ref().map(|all| Vec::from_iter(all.iter().map(Vec::as_slice)));
        verdict.put("marks", &self.marks[..]).put("findings", &self.findings[..]);
        verdict.put("fixes", &self.fixes[..]).put("figures", &self.figures[..]).put_some("drawing", drawing);
        verdict.put_some("solution", solution.as_deref()).put_some("candidates", candidates.as_deref());
    }

    fn choice(&self, edits: &[Edit]) -> Json {
        let spelled = |&(cell, digit): &Edit| match digit {
            Some(digit) => format!("{cell}\u{a0}=\u{a0}{}", self.symbols.spell(digit)),
            None => cell.to_string(),
        };
        let verb = if edits.iter().all(|(_, digit)| digit.is_none()) { "Remove " } else { "" };
        let label = format!("{verb}{}", edits.iter().map(spelled).collect::<Vec<_>>().join(", "));
        let edits = Vec::from_iter(edits.iter().map(|edit| self.edit(edit)));
        Json::of(|choice| _ = choice.put("label", label).put("edits", &edits[..]))
    }

    fn edit(&self, &(cell, digit): &Edit) -> Json {
        let value = cells::value(self.puzzle, digit);
        Json::of(|edit| _ = edit.put_some("cell", self.places.number(cell)).put("value", value))
    }

    fn marks_on(&self, kind: &str, marked: &[Cell]) -> Vec<Json> {
        let mark = |&cell| Json::of(|it| _ = it.put("kind", kind).put_some("cell", self.places.number(cell)));
        marked.iter().map(mark).collect()
    }
}

/// Whether a board is undecided for what was not read, rather than for want of budget.
pub fn is_open(finding: &Finding<'_>) -> bool {
    finding.status() == Status::Undecided && finding.report().is_some()
}
