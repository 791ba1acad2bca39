//! What is wrong, and what to do about it, as data that each front end spells its own way.

pub(crate) mod error;

use std::fmt;

/// Something that the user can set: a flag of the command, a keyword in Python.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Setting {
    /// [`Options::shape`](crate::Options::shape).
    Box,
    /// [`Options::tokens`](crate::Options::tokens).
    Tokens,
    /// [`Options::answer_tokens`](crate::Options::answer_tokens).
    AnswerTokens,
    /// [`Options::input`](crate::Options::input).
    Input,
    /// [`Options::symbols`](crate::Options::symbols).
    Symbols,
    /// [`Options::puzzle_column`](crate::Options::puzzle_column).
    PuzzleColumn,
    /// [`Options::answer_column`](crate::Options::answer_column).
    AnswerColumn,
    /// A file of answers: [`Reader::with_answers`](crate::Reader::with_answers).
    Answers,
    /// [`Options::rules`](crate::Options::rules).
    Rules,
    /// [`Options::regions_column`](crate::Options::regions_column).
    RegionsColumn,
    /// [`Options::key_column`](crate::Options::key_column).
    KeyColumn,
    /// [`Options::allows_unchecked`](crate::Options::allows_unchecked).
    AllowUnchecked,
    /// [`Options::id_column`](crate::Options::id_column).
    IdColumn,
}

impl Setting {
    /// The command's flag, without its dashes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Box => "box",
            Self::Tokens => "tokens",
            Self::AnswerTokens => "answer-tokens",
            Self::Input => "input",
            Self::Symbols => "symbols",
            Self::PuzzleColumn => "puzzle-column",
            Self::AnswerColumn => "answer-column",
            Self::Answers => "answers",
            Self::Rules => "rules",
            Self::RegionsColumn => "regions-column",
            Self::KeyColumn => "key-column",
            Self::IdColumn => "id-column",
            Self::AllowUnchecked => "allow-unchecked",
        }
    }
}

/// A setting, and the value to give it if the advice knows one.
pub(crate) type Use = (Setting, Option<&'static str>);

/// A cause and its remedies. It displays with the command's flags; [`Self::spelled`] gives other spellings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem(Box<Parts>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Parts {
    cause: String,
    /// Each remedy's wording, with `{}` where each of its settings stands.
    remedies: Vec<(String, Vec<Use>)>,
    /// All of it as the command spells it, which `Record::board` lends out.
    text: String,
    /// How many lines below the first of its text the cause stands.
    depth: u64,
}

impl Problem {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        let cause = cause.into();
        Self(Box::new(Parts { text: cause.clone(), cause, remedies: Vec::new(), depth: 0 }))
    }

    /// Adds a remedy that needs no setting.
    pub(crate) fn advise(self, wording: impl Into<String>) -> Self {
        self.suggest(wording, &[])
    }

    /// Adds a remedy whose wording has `{}` for each of these settings.
    pub(crate) fn suggest(mut self, wording: impl Into<String>, settings: &[Use]) -> Self {
        self.0.remedies.push((wording.into(), settings.into()));
        self.respelled()
    }

    /// The same with other words around its cause.
    pub(crate) fn map_cause(mut self, reword: impl FnOnce(&str) -> String) -> Self {
        self.0.cause = reword(&self.0.cause);
        self.respelled()
    }

    /// The same, so many lines below the first of the text that has it.
    pub(crate) fn lower(mut self, lines: u64) -> Self {
        self.0.depth = lines;
        self
    }

    pub(crate) fn depth(&self) -> u64 {
        self.0.depth
    }

    /// The same, said of an answer, whose tokens have a setting of their own.
    pub(crate) fn of_answer(mut self) -> Self {
        let settings = self.0.remedies.iter_mut().flat_map(|(_, settings)| settings);
        settings.filter(|used| used.0 == Setting::Tokens).for_each(|used| used.0 = Setting::AnswerTokens);
        self.respelled()
    }

    fn respelled(mut self) -> Self {
        self.0.text = self.spelled(|setting, value| match value {
            Some(value) => Some(format!("--{} {value}", setting.name())),
            None => Some(format!("--{}", setting.name())),
        });
        self
    }

    /// What is wrong, with no advice. Text from the file is escaped in it.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The cause and the remedies, with each setting and its value as `spell` writes them. A remedy is left out if
    /// `spell` gives `None` for one of its settings.
    pub fn spelled(&self, spell: impl Fn(Setting, Option<&str>) -> Option<String>) -> String {
        let remedy = |(wording, settings): &(String, Vec<Use>)| {
            let mut words = wording.splitn(settings.len() + 1, "{}");
            let start = format!("; {}", words.next()?);
            let add = |text: String, &(setting, value)| Some(text + &spell(setting, value)? + words.next()?);
            settings.iter().try_fold(start, add)
        };
        self.0.remedies.iter().filter_map(remedy).fold(self.0.cause.clone(), |text, remedy| text + &remedy)
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0.text
    }
}

impl From<String> for Problem {
    fn from(cause: String) -> Self {
        Self::new(cause)
    }
}

impl From<&str> for Problem {
    fn from(cause: &str) -> Self {
        Self::new(cause)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl std::error::Error for Problem {}

/// The start of a file's text, quoted and safe to print.
pub(crate) fn excerpt(text: &str) -> String {
    format!("\"{}\"", escaped(text, 32))
}

/// Up to `limit` characters of a text that may come from a file, safe to print.
pub(crate) fn escaped(text: &str, limit: usize) -> String {
    let mut symbols = text.chars();
    let mut start = String::new();
    for symbol in symbols.by_ref().take(limit) {
        match symbol {
            '\'' | '"' => start.push(symbol),
            _ => start.extend(symbol.escape_debug()),
        }
    }
    start + if symbols.next().is_some() { "…" } else { "" }
}
