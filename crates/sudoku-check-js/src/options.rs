//! The package's options, which arrive as pairs of strings.

use std::cell::RefCell;
use std::fmt::Display;
use std::str::FromStr;

use sudoku_check::{Checker, Requirement, Shape};
use sudoku_check_read::{Options, Problem, values};
use sudoku_check_report::{Judge, Spelling, spelled};
use wasm_bindgen::prelude::*;

pub struct Settings {
    pub judge: Judge,
    pub reading: Options,
    pub limit: Option<u64>,
}

impl Settings {
    /// From names and values in turn. `call.ts` has checked the names.
    pub fn parse(pairs: &[String]) -> Result<Self, String> {
        let pairs = Pairs(pairs.as_chunks().0);
        let requirement = pairs.get("require")?.unwrap_or(Requirement::Valid);
        let budget = pairs.number("budget", 0)?.unwrap_or(Checker::DEFAULT_BUDGET);
        let allows_unchecked = pairs.get("allowUnchecked")?.unwrap_or(false);
        let judge = kept_judge(requirement, budget)
            .allowing_unchecked(allows_unchecked)
            .with_costly_evidence(pairs.get("explain")?.unwrap_or(false))
            .with_count(pairs.number("count", 1)?)
            .with_spelling(for_value);
        let mut reading = Options::default();
        reading.shape = pairs.get("box")?;
        reading.tokens = pairs.get("tokens")?;
        reading.answer_tokens = pairs.get("answerTokens")?;
        reading.input = pairs.get("input")?;
        reading.symbols = pairs.get("symbols")?;
        reading.puzzle_column = pairs.get("puzzleColumn")?;
        reading.answer_column = pairs.get("answerColumn")?;
        reading.key_column = pairs.get("keyColumn")?;
        reading.id_column = pairs.get("idColumn")?;
        reading.regions_column = pairs.get("regionsColumn")?;
        reading.allows_unchecked = allows_unchecked;
        Ok(Self { judge, reading, limit: pairs.number("limit", 1)? })
    }

    /// Whether 81 digits and dots are the classic board that they look like.
    pub fn reads_plainly(&self) -> bool {
        let Options { shape, tokens, typed_rules, .. } = &self.reading;
        shape.is_none_or(|shape| shape == Shape::CLASSIC) && tokens.is_none() && typed_rules.is_empty()
    }
}

/// The last call's judge if it fits, since that remembers the hard puzzles whose answers it has scored.
fn kept_judge(requirement: Requirement, budget: u64) -> Judge {
    thread_local!(static LAST: RefCell<Option<((Requirement, u64), Judge)>> = const { RefCell::new(None) });
    LAST.with_borrow_mut(|last| {
        last.take_if(|(settings, _)| *settings != (requirement, budget));
        let new = || ((requirement, budget), Judge::new(Checker::new(requirement).with_budget(budget)));
        last.get_or_insert_with(new).1.clone()
    })
}

/// What `rules` may name, with spaces between. The package's types are written from it.
#[wasm_bindgen(js_name = ruleNames)]
pub fn rule_names() -> String {
    Vec::from_iter(values::rule_names()).join(" ")
}

struct Pairs<'a>(&'a [[String; 2]]);

impl Pairs<'_> {
    fn text(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|[key, _]| key == name).map(|[_, value]| value.as_str())
    }

    fn get<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, String> {
        self.text(name).map(|text| text.parse().map_err(|error| format!("{name}: {error}"))).transpose()
    }

    /// A whole number. `Infinity` is the largest.
    fn number(&self, name: &str, least: u64) -> Result<Option<u64>, String> {
        let parse = |text: &str| match text.parse::<f64>() {
            Ok(number) if number >= least as f64 && number == number.floor() => Ok(number as u64),
            _ => Err(format!("{name} must be a whole number, {least} or more, not {text}")),
        };
        self.text(name).map(parse).transpose()
    }
}

/// A file's problem, after its line if it has one.
pub fn placed(line: Option<u64>, problem: &Problem, spelling: Spelling) -> String {
    line.map(|line| format!("line {line}: ")).unwrap_or_default() + &spelled(problem, spelling)
}

/// A setting in advice, as an option of `read`: `answerColumn: "none"`.
pub fn for_file(setting: &str, value: Option<&str>) -> Option<String> {
    let name = match setting.split_once('-') {
        Some((first, rest)) => format!("{first}{}{}", rest.get(..1)?.to_uppercase(), rest.get(1..)?),
        None if setting == "answers" => return None,
        None => setting.to_owned(),
    };
    let value =
        value.map(|value| format!("{value:?}")).or((setting == "allow-unchecked").then(|| "true".into()));
    Some(value.map_or_else(|| format!("`{name}`"), |value| format!("{{ {name}: {value} }}")))
}

/// The same for the other functions, which lack the options that are about files.
pub fn for_value(setting: &str, value: Option<&str>) -> Option<String> {
    for_file(setting, value).filter(|_| {
        ["box", "tokens", "answer-tokens", "rules", "budget", "allow-unchecked"].contains(&setting)
    })
}
