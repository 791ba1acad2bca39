//! The items of a text, each with its line.

use super::types::{Form, form_of};
use crate::variants::draft::{Failure, malformed, too_many_rules};
use crate::variants::names::unknown_rule;

/// More arguments than the largest puzzle that may be checked can have.
const MAX_ARGUMENTS: usize = 1 << 17;

/// A text without its comments and white space.
pub(super) struct Joined {
    text: String,
    /// By line, where it ends in that text.
    ends: Vec<usize>,
}

pub(super) struct Item<'a> {
    pub name: &'a str,
    pub form: Form,
    pub args: Vec<&'a str>,
    /// Counted from 0, in a text of several lines.
    line: Option<usize>,
}

impl Joined {
    pub fn of(text: &str) -> Self {
        let mut joined = Self { text: String::with_capacity(text.len()), ends: Vec::new() };
        for line in text.lines() {
            joined.text.extend(line.split_whitespace().filter(|_| !line.trim_start().starts_with('#')));
            joined.ends.push(joined.text.len());
        }
        joined
    }

    pub fn items(&self) -> Result<Vec<Item<'_>>, Failure> {
        if self.text.bytes().filter(|byte| b".~".contains(byte)).count() > MAX_ARGUMENTS {
            return Err(too_many_rules());
        }
        let text = self.text.strip_prefix('.').ok_or_else(|| malformed("ISS text starts with a dot"))?;
        let mut dot = 0;
        let items = text.split('.').map(|item| {
            let line = (self.ends.len() > 1).then(|| self.ends.partition_point(|&end| end <= dot));
            dot += 1 + item.len();
            let mut parts = item.split('~');
            let name = parts.next().unwrap_or_default();
            let form = form_of(name).ok_or_else(|| unknown_rule(name).on_line(line))?;
            Ok(Item { name, form, args: parts.collect(), line })
        });
        items.collect()
    }
}

impl Item<'_> {
    /// The failure, said of this item.
    pub fn blame(&self, failure: Failure) -> Failure {
        failure.within(if self.name.is_empty() { "the givens" } else { self.name }).on_line(self.line)
    }
}

pub(super) fn at<'a>(args: &[&'a str], index: usize) -> &'a str {
    args.get(index).copied().unwrap_or_default()
}

pub(super) fn named<'a>(items: &'a [Item<'a>], name: &'a str) -> impl Iterator<Item = &'a Item<'a>> {
    items.iter().filter(move |item| item.name == name)
}
