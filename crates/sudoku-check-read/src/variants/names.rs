//! What setters call the rules.

use sudoku_check::{Rule, RuleKind as Kind};

use super::draft::Failure;
use crate::cells::sheet::samurai_rule;
use crate::problem::{Problem, excerpt};

/// How alike two names must be, from 0 to 1, for one to be suggested for the other.
const NEAR: f64 = 0.84;

/// The name of `grids` with the usual five corners.
pub(super) const SAMURAI: &str = "samurai";

/// Other names for a kind, and the value that they stand for.
const ALIASES: [(&str, Kind, Option<i32>); 18] = [
    ("thermo", Kind::Thermometer, None),
    ("slow-thermo", Kind::SlowThermometer, None),
    ("cage killer-cage", Kind::Killer, None),
    ("german-whisper", Kind::Whisper, None),
    ("parity", Kind::ModularLine, Some(2)),
    ("entropy", Kind::EntropicLine, None),
    ("white-dot white-kropki kropki-white", Kind::Difference, Some(1)),
    ("black-dot black-kropki kropki-black", Kind::Ratio, Some(2)),
    ("all-different", Kind::ExtraRegion, None),
    ("quad", Kind::Quadruple, None),
    ("anti-consecutive", Kind::NonConsecutive, None),
    ("disjoint-set", Kind::DisjointGroups, None),
    ("little-killer-sum", Kind::LittleKiller, None),
    ("sandwich-sum", Kind::Sandwich, None),
    ("ten-line", Kind::SumLine, Some(10)),
    ("rellik", Kind::RellikCage, None),
    ("or", Kind::AnyOf, None),
    ("and", Kind::AllOf, None),
];

fn all() -> impl Iterator<Item = (&'static str, Kind, Option<i32>)> {
    let aliases =
        ALIASES.iter().flat_map(|&(names, kind, value)| names.split(' ').map(move |it| (it, kind, value)));
    Kind::ALL.iter().map(|&kind| (kind.name(), kind, None)).chain(aliases)
}

/// Every name of a rule, in its usual spelling.
pub fn rule_names() -> impl Iterator<Item = &'static str> {
    all().map(|(name, ..)| name)
}

fn letters(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(|byte| !b" -_".contains(byte)).map(|byte| byte.to_ascii_lowercase())
}

/// `German Whispers` and `german_whisper_line` have one stem.
fn stem(name: &str) -> String {
    let word = String::from_iter(letters(name).take(64).map(char::from));
    let word = word.trim_end_matches('s');
    word.strip_suffix("line").filter(|start| *start != "sum").unwrap_or(word).trim_end_matches('s').into()
}

/// The rule of this name, with no fields but those that the name may stand for.
pub(super) fn rule_named(name: &str) -> Result<Rule, Failure> {
    if name.eq_ignore_ascii_case(SAMURAI) {
        return Ok(samurai_rule());
    }
    let found = all().find(|known| letters(known.0).eq(letters(name))).or_else(|| {
        let own = stem(name);
        all().find(|known| stem(known.0) == own)
    });
    found.map(|(_, kind, value)| Rule::new(kind).with_value(value)).ok_or_else(|| unknown_rule(name))
}

pub(super) fn nearest(name: &str) -> Option<&'static str> {
    let own = stem(name);
    let names = all().map(|(known, ..)| known).chain([SAMURAI]);
    let likenesses = names.map(|known| (strsim::jaro_winkler(&own, &stem(known)), known));
    likenesses.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|best| best.0 >= NEAR).map(|best| best.1)
}

pub(super) fn unknown_rule(name: &str) -> Failure {
    let problem = Problem::new(format!("the rule {} is not one that can be checked", excerpt(name)));
    Failure::Refused(match nearest(name) {
        Some(known) => problem.advise(format!("the nearest is `{known}`")),
        None => problem.advise("remove it to check the rest"),
    })
}
