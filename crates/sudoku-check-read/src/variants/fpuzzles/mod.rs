//! The JSON of f-puzzles: a `grid` of cells, and a key for each type of rule, such as
//! `"killercage": [{"cells": ["R1C1", "R1C2"], "value": "7"}]`.
//!
//! The format has no specification. Its meanings are those of the programs that import it, which
//! `docs/variants.md` names.

mod grid;
mod keys;

use std::collections::BTreeSet;

use sudoku_check::{Board, Rule, RuleKind as Kind};

use self::keys::Form;
use super::draft::{DOTS, Draft, FOG_LIGHTS, Failure, Outcome, Puzzle, each, is_on, metadata_in};
use super::names::unknown_rule;
use crate::problem::{Problem, escaped, excerpt};
use crate::record::UncheckedKind;
use crate::syntax::value::{Node, Value};

/// Many apps also keep a `grid` of objects, so one more trait of f-puzzles is needed.
pub(super) fn is_puzzle(node: &Node) -> bool {
    let Some(grid) = node.get(&["grid"]) else { return false };
    let mut cells = grid.items().iter().flat_map(Node::items).peekable();
    let is_own = |cell: &Node| cell.members().is_empty() || cell.get(grid::OWN_KEYS).is_some();
    let has_rule = || node.members().iter().any(|(key, _)| keys::form_of(key).is_some_and(Form::is_rule));
    cells.peek().is_some_and(|cell| matches!(cell.value, Value::Object(_)))
        && (has_rule()
            || node.get(&["size"]).is_some() && (node.get(&["ruleset"]).is_some() || cells.any(is_own)))
}

pub(super) fn read(puzzle: &Node) -> Outcome {
    let (draft, state) = grid::read(puzzle)?;
    let mut reading = Reading { draft, puzzle, solution: None };
    for (key, node) in puzzle.members().iter().filter(|(_, node)| node.is_set()) {
        reading.key(key, node).map_err(|failure| failure.within(escaped(key, 32)))?;
    }
    reading.negatives()?;
    let Reading { draft, solution, .. } = reading;
    let has_entries = state.iter().zip(&draft.digits).any(|(&digit, &given)| digit > given);
    let state = Board::from_digits(draft.grid.shape(), &state).ok().filter(|_| has_entries);
    Ok(Puzzle { answer: solution, state, ..draft.finish()? })
}

struct Reading<'a> {
    puzzle: &'a Node<'a>,
    draft: Draft,
    solution: Option<Result<Board, Problem>>,
}

impl Reading<'_> {
    fn key(&mut self, key: &str, node: &Node) -> Result<(), Failure> {
        match keys::form_of(key) {
            Some(Form::Flag(kind)) => self.draft.add(Rule::new(kind))?,
            Some(Form::Entries(kind, read)) => {
                for entry in each(node, Ok)? {
                    let rules = read(&self.draft, kind, entry)?;
                    if keys::is_partly_read(kind, entry, &rules) {
                        let clue = entry.get(&["value"]).and_then(Node::text).filter(|clue| !clue.is_empty());
                        let clue = clue.map_or("that is incomplete".into(), excerpt);
                        self.draft.leave(UncheckedKind::Clue, &format!("the {kind} clue {clue}"));
                    }
                    rules.into_iter().try_for_each(|rule| self.draft.add(rule))?;
                }
            }
            Some(Form::Extremes(kind)) => {
                let cells = each(node, |entry| keys::cell_of(&self.draft, entry))?;
                self.draft.add_patches(kind, cells)?
            }
            Some(Form::Drawing) => {
                each(node, Ok)?.into_iter().try_for_each(|entry| self.drawing(key, entry))?
            }
            Some(Form::Metadata) => {
                node.members().iter().try_for_each(|(key, node)| self.metadata(key, node))?
            }
            Some(Form::Solution) => self.solution = grid::solution(&self.draft, node),
            Some(Form::Prose) if !node.is_nested() => self.draft.note_words(node.text().unwrap_or_default()),
            Some(Form::Aside) if key == "title" => {
                self.draft.note_label(key, node.text().unwrap_or_default())
            }
            Some(Form::Negative | Form::Aside) => {}
            // A rule is a flag or a list. Any other text is a title or the like.
            None if key.starts_with("anti") && node.text() == Some("1") => {
                self.draft.leave(UncheckedKind::Name, key)
            }
            None if node.text().is_some_and(|text| !text.eq_ignore_ascii_case("true")) => {
                self.draft.note_label(key, node.text().unwrap_or_default());
            }
            None | Some(Form::Prose) => return Err(unknown_rule(key)),
        }
        Ok(())
    }

    /// SudokuPad keeps a solution, the rules in words, a few flags and much else as metadata.
    fn metadata(&mut self, name: &str, node: &Node) -> Result<(), Failure> {
        match keys::form_of(name).filter(|_| node.is_set()) {
            Some(Form::Flag(_) | Form::Solution | Form::Prose) => return self.key(name, node),
            None | Some(Form::Aside) => {}
            Some(_) => self.draft.leave(UncheckedKind::Name, name),
        }
        Ok(())
    }

    /// A drawing may be a rule, unless it shows one that is typed too, lights fog, or is a cage that holds metadata.
    fn drawing(&mut self, key: &str, entry: &Node) -> Result<(), Failure> {
        let text = |key| entry.get(&[key]).and_then(Node::text).unwrap_or_default();
        if let Some((name, value)) = metadata_in(text("value")).filter(|_| key == "cage") {
            return self.metadata(name, &Node::of_text(entry.line, value));
        }
        let source = text("fromConstraint").to_lowercase().replace(' ', "");
        let shown = match &*source {
            "" if is_on(entry, "isLLConstraint") => &["lockout"][..],
            "" if is_on(entry, "isNewConstraint") => {
                &["renban", "whispers", "entropicline", "slowthermometer"]
            }
            "germanwhispers" | "dutchwhispers" => &["whispers"],
            "entropic" => &["entropicline"],
            source => &[source],
        };
        let is_typed = |key: &&str| keys::form_of(key).is_some_and(Form::is_rule) && is_on(self.puzzle, key);
        if !shown.iter().any(is_typed) && !FOG_LIGHTS.contains(&text("value")) {
            self.draft.leave(UncheckedKind::Drawing, &format!("a drawn {key}"));
        }
        Ok(())
    }

    /// The rules about neighbours with no mark between them, which come last since they list the marks.
    fn negatives(&mut self) -> Result<(), Failure> {
        let draft = &mut self.draft;
        if is_on(self.puzzle, "nonconsecutive") {
            draft.add_negative(Rule::new(Kind::NonConsecutive), DOTS)?;
        }
        let Some(names) = self.puzzle.get(&["negative"]).filter(|names| names.is_set()) else {
            return Ok(());
        };
        for name in BTreeSet::from_iter(each(names, |name| Ok(name.text().unwrap_or_default()))?) {
            match name {
                "xv" => draft.add_negative(Rule::new(Kind::NonXv), &[Kind::Xv, Kind::Sum])?,
                "ratio" => {
                    let dots = draft.rules.iter().filter(|rule| rule.kind() == Kind::Ratio);
                    let mut ratios: BTreeSet<_> =
                        dots.map(|dot| dot.value().filter(|&ratio| ratio != 2)).collect();
                    ratios.extend(ratios.is_empty().then_some(None));
                    for ratio in ratios {
                        draft.add_negative(Rule::new(Kind::NonRatio).with_value(ratio), DOTS)?;
                    }
                }
                // Fog hides cells, and is no rule.
                "foglight" => {}
                _ => return Err(unknown_rule(&format!("negative {name}"))),
            }
        }
        Ok(())
    }
}
