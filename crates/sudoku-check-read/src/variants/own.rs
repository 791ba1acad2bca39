//! Our own notation: the `rules` of a JSON record, and the names that `--rules` takes.

use sudoku_check::{Cell, Rule, RuleKind};

use super::draft::{Failure, each, malformed, number, refused, shown, too_many_rules};
use super::names::{SAMURAI, nearest, rule_named};
use crate::problem::{Problem, excerpt};
use crate::record::{Unchecked, UncheckedKind};
use crate::syntax::json;
use crate::syntax::value::{Node, Value};

/// The rules under a `rules` key, or `None` if it holds prose.
pub(crate) fn rules_of(node: &Node) -> Option<Result<Vec<Rule>, Failure>> {
    match &node.value {
        _ if !node.is_set() => Some(Ok(Vec::new())),
        Value::Text(text) if text.trim_start().starts_with(['[', '{']) => match json::parse(text) {
            Some(node) => rules_of(&node),
            None => Some(Err(malformed(format!("the rules {} are not JSON", excerpt(text))))),
        },
        Value::Text(text) if is_prose(text) => None,
        Value::Text(text) => {
            let names = text.split(',').map(|name| Node::of_text(node.line, name.trim()));
            rules_of(&Node::new(node.line, Value::List(names.take(Rule::MAX_COUNT + 1).collect())))
        }

        Value::List(items) if items.len() > Rule::MAX_COUNT => Some(Err(too_many_rules())),
        Value::List(items) => Some(list(&Vec::from_iter(items))),
        // XML has an element for each rule, which may be its name alone.
        Value::Object(members) if matches!(&members[..], [(_, only)] if only.is_nested()) => {
            rules_of(&members[0].1)
        }
        Value::Object(members)
            if members.len() > 1 && members.iter().all(|(key, _)| *key == members[0].0) =>
        {
            rules_of(&Node::new(node.line, Value::List(node.children().cloned().collect())))
        }
        Value::Object(_) | Value::Fault(_) => Some(rule(node).map(|rule| vec![rule])),
        Value::Null | Value::Number(_) | Value::Entry(_) | Value::Board(_) => None,
    }
}

/// Whether a text names no rule, or one such as `killer` whose clues must stand elsewhere.
fn is_prose(text: &str) -> bool {
    let mut named = text.split(',').filter_map(|name| rule_named(name).ok()).peekable();
    named.peek().is_none() || named.any(|rule| !is_whole(&rule))
}

/// Whether a name alone has made the rule.
fn is_whole(rule: &Rule) -> bool {
    rule.kind().is_global() || !rule.cells().is_empty()
}

/// The rule for a digit under `extra`. A board's line has no place for it.
pub(crate) fn given_extra(cell: Cell, digit: &Node) -> Result<Vec<Rule>, Failure> {
    Ok(vec![Rule::new(RuleKind::Candidates).with_cells([cell]).with_values([number(digit)?])])
}

/// What a record lists under `unchecked`. An item of any other form is no less unchecked.
pub(crate) fn unchecked_of(node: &Node) -> Vec<Unchecked> {
    let item = |item: &Node| {
        let text = |key| item.get(&[key]).and_then(Node::text);
        let kind = text("kind").and_then(UncheckedKind::named).unwrap_or(UncheckedKind::Clue);
        Unchecked::new(kind, text("text").or(item.text()).unwrap_or("an item of `unchecked`"))
    };
    let parsed = node.text().and_then(json::parse);
    parsed.as_ref().unwrap_or(node).items().iter().map(item).collect()
}

/// The rules in a list such as `diagonal,anti-knight`.
pub(crate) fn named_rules(names: &str) -> Result<Vec<Rule>, Problem> {
    let named = |name: &str| {
        rule_named(name).ok().filter(is_whole).ok_or_else(|| {
            let known: Vec<_> = RuleKind::ALL
                .iter()
                .filter(|kind| kind.is_global())
                .map(|k| k.name())
                .chain([SAMURAI])
                .collect();
            let problem =
                Problem::new(format!("the rule {} is not one of {}", excerpt(name), known.join(", ")));
            match nearest(name).filter(|near| known.contains(near)) {
                Some(near) => problem.advise(format!("the nearest is `{near}`")),
                None => problem,
            }
        })
    };
    names.split(',').map(str::trim).filter(|name| !name.is_empty()).map(named).collect()
}

fn rule(node: &Node) -> Result<Rule, Failure> {
    if let Some(Value::Fault(why)) = node.children().chain([node]).map(|n| &n.value).find(is_fault) {
        return Err(malformed(why));
    }
    let name = node.get(&["rule"]).unwrap_or(node).text();
    let name =
        name.ok_or_else(|| refused(r#"a rule lacks its name, as in {"rule":"killer","cells":[…]}"#))?;
    // A table gives every rule every field, with nulls where it has none.
    let mut fields = node.members().iter().filter(|(_, field)| field.value != Value::Null);
    fields.try_fold(rule_named(name)?, |rule, (key, field)| match &**key {
        "rule" => Ok(rule),
        "cells" => Ok(rule.with_cells(each(field, cell)?)),
        "groups" => Ok(rule.with_groups(each(field, |group| each(group, cell))?)),
        "value" => match (rule.value(), number(field)?) {
            (Some(own), other) if own != other => Err(malformed(format!("its value is {own}, not {other}"))),
            (_, value) => Ok(rule.with_value(value)),
        },
        "values" => Ok(rule.with_values(each(field, number)?)),
        "tuples" => Ok(rule.with_tuples(each(field, |tuple| each(tuple, number))?)),
        "pattern" => Ok(rule.with_pattern(text(field)?)),
        "name" => Ok(rule.with_name(text(field)?)),
        "rules" => Ok(rule.with_rules(list(&each(field, Ok)?)?)),
        _ => Err(malformed(format!(
            "{} is not one of cells, groups, value, values, tuples, pattern, rules, name",
            excerpt(key)
        ))),
    })
}

fn list(items: &[&Node]) -> Result<Vec<Rule>, Failure> {
    let numbered =
        |(item, place): (&&Node, _)| rule(item).map_err(|failure| failure.within(format!("rule {place}")));
    items.iter().zip(1..).map(numbered).collect()
}

fn text<'a>(node: &'a Node) -> Result<&'a str, Failure> {
    node.text().ok_or_else(|| malformed(format!("{} stands where a text belongs", shown(node))))
}

fn is_fault(value: &&Value) -> bool {
    matches!(value, Value::Fault(_))
}

fn cell(node: &Node) -> Result<Cell, Failure> {
    let name = node.text().unwrap_or_default();
    name.parse().map_err(|why| malformed(format!("{} is no cell: {why}", excerpt(name))))
}
