//! The row model. CSV, JSON, YAML, TOML, XML, Parquet and workbooks are all parsed into these values.

use std::borrow::Cow;

use crate::cells::Found;

/// A value, and the line on which it starts.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Node<'a> {
    pub line: u64,
    pub value: Value<'a>,
}

/// An object's key and its value. The key is empty where the text has none.
pub(crate) type Member<'a> = (Cow<'a, str>, Node<'a>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value<'a> {
    Null,
    /// Any scalar of a text format, quoted or not: `7`, `"7"` and `true`. CSV cannot tell those apart, so no format does.
    Text(Cow<'a, str>),
    /// A number of a binary format, or of a program.
    Number(f64),
    List(Vec<Node<'a>>),
    Object(Vec<Member<'a>>),
    /// Where the syntax is broken, and how.
    Fault(Cow<'a, str>),
    /// A digit that a player has filled in.
    Entry(u8),
    /// A board that is already read.
    Board(Box<Found>),
}

impl<'a> Node<'a> {
    pub fn new(line: u64, value: Value<'a>) -> Self {
        Self { line, value }
    }

    pub fn of_text(line: u64, text: impl Into<Cow<'a, str>>) -> Self {
        Self::new(line, Value::Text(text.into()))
    }

    pub fn of_fault(line: u64, why: impl Into<Cow<'a, str>>) -> Self {
        Self::new(line, Value::Fault(why.into()))
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn integer(&self) -> Option<i64> {
        match &self.value {
            Value::Text(text) => text.trim().parse().ok(),
            &Value::Number(number) => (number.fract() == 0.0).then_some(number as i64),
            _ => None,
        }
    }

    /// A list's items, or none.
    pub fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// An object's members, or none.
    pub fn members(&self) -> &[Member<'a>] {
        if let Value::Object(members) = &self.value { members } else { &[] }
    }

    /// A list's items or an object's values.
    pub fn children(&self) -> impl Iterator<Item = &Self> {
        self.items().iter().chain(self.members().iter().map(|(_, node)| node))
    }

    /// Calls `see` with this value and all that it holds, in order.
    pub fn visit<'n>(&'n self, see: &mut impl FnMut(&'n Self)) {
        see(self);
        self.children().for_each(|child| child.visit(see));
    }

    /// The first place where the syntax is broken: its line, and how.
    pub fn fault(&self) -> Option<(u64, &str)> {
        match &self.value {
            Value::Fault(why) => Some((self.line, why)),
            Value::List(items) => items.iter().find_map(Self::fault),
            _ => self.members().iter().find_map(|(_, node)| node.fault()),
        }
    }

    /// The value under the first of an object's keys that is one of these, in any letter case.
    pub fn get(&self, keys: &[&str]) -> Option<&Self> {
        let is_named = |(key, _): &&Member<'a>| keys.iter().any(|known| known.eq_ignore_ascii_case(key));
        self.members().iter().find(is_named).map(|(_, node)| node)
    }

    pub fn is_nested(&self) -> bool {
        matches!(self.value, Value::List(_) | Value::Object(_))
    }

    /// Whether this says yes: anything but a null, a zero, `false` and its like, or an empty list or object.
    pub fn is_set(&self) -> bool {
        let unset = ["", "0", "0.0", "false", "no", "off", "none", "null", "nan", "[]", "{}"];
        match &self.value {
            Value::Null => false,
            Value::Text(text) => !unset.iter().any(|word| word.eq_ignore_ascii_case(text.trim())),
            Value::Number(number) => number.abs() > 0.0,
            Value::List(_) | Value::Object(_) => self.children().next().is_some(),
            Value::Fault(_) | Value::Entry(_) | Value::Board(_) => true,
        }
    }

    /// The same as part of another text, all on that text's line.
    pub fn on_line(mut self, line: u64) -> Node<'static> {
        fn place(node: &mut Node<'_>, line: u64) {
            node.line = line;
            match &mut node.value {
                Value::List(items) => items.iter_mut().for_each(|item| place(item, line)),
                Value::Object(members) => members.iter_mut().for_each(|(_, child)| place(child, line)),
                _ => {}
            }
        }
        place(&mut self, line);
        self.into_owned()
    }

    /// A copy that outlives the text that it was parsed from.
    pub fn into_owned(self) -> Node<'static> {
        let owned = |text: Cow<'_, str>| Cow::Owned(text.into_owned());
        let value = match self.value {
            Value::Null => Value::Null,
            Value::Text(text) => Value::Text(owned(text)),
            Value::Number(number) => Value::Number(number),
            Value::List(items) => Value::List(items.into_iter().map(Node::into_owned).collect()),
            Value::Object(members) => Value::Object(
                members.into_iter().map(|(key, node)| (owned(key), node.into_owned())).collect(),
            ),
            Value::Fault(why) => Value::Fault(owned(why)),
            Value::Entry(digit) => Value::Entry(digit),
            Value::Board(board) => Value::Board(board),
        };
        Node::new(self.line, value)
    }
}

/// A number as a table's field. One past the digits of a float gets the exponent that marks a rounded board.
pub(crate) fn number_text(number: f64) -> String {
    if number.abs() >= 1e17 { format!("{number:E}").replace('E', "E+") } else { number.to_string() }
}
