//! What the name of a column or key says of its values, and what a label says of the board after it.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::{is_one_of, letter_runs, rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Puzzle,
    Answer,
    /// A mask, pencil marks or the like: shaped like a board, and none.
    Aside,
    /// A model's thoughts on the way to its answer.
    Working,
    Unknown,
}

impl Role {
    pub fn of(path: &str) -> Self {
        Meaning::of(path).role
    }
}

/// How sure it is that the answers under a name are stored solutions rather than a model's, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Origin {
    Model,
    Unknown,
    /// As under `answer` or `output`.
    Either,
    Stored,
}

/// What a value that is set under a name adds to classic Sudoku.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Adds {
    /// Only the rules that its text names.
    Nothing,
    /// The rule of that name, as under `anti_knight` or `cages`.
    Rule,
    /// Rules in our own notation, or in words.
    Rules,
    /// Any variant that it calls itself, as under `variant`.
    Variant,
    Drawing,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Meaning {
    pub role: Role,
    /// Whether the name promises a board so firmly that any other value there is a missing board.
    pub promises_board: bool,
    pub origin: Origin,
    /// Whether it is a word such as `grid`, which may as well name a solution as a puzzle.
    pub is_vague: bool,
    pub adds: Adds,
}

const ASIDES: &str =
    "mask candidate pencil pencilmark note earmark color colour fixed editable locked history weight";
const WORKING: &str = "reasoning thinking thought cot scratchpad rationale explanation step trace";
const PUZZLES: &str =
    "puzzle quiz question clue given input problem mission initial prompt instruction system";
const VAGUE: &str = "board grid sudoku";
const STORED: &str = "solution solved label target truth expected gold";
const EITHER: &str = "answer result output complet";
const ATTEMPTS: &str = "response completion generation predict reply";
const PROMISES: &str = "puzzle quizze question board solution answer pred prediction response completion generation reply output";

impl Meaning {
    /// The meaning of a name, or of a path such as `solution.grid`. Rows repeat their names, so recent ones are kept.
    pub fn of(path: &str) -> Self {
        thread_local!(static KNOWN: RefCell<BTreeMap<String, Meaning>> = const { RefCell::new(BTreeMap::new()) });
        let path = path.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        let path = &path[path.ceil_char_boundary(path.len().saturating_sub(128))..];
        KNOWN.with_borrow_mut(|known| match known.get(path) {
            Some(&meaning) => meaning,
            None => {
                if known.len() == 256 {
                    known.clear();
                }
                *known.entry(path.into()).or_insert(Self::of_path(path))
            }
        })
    }

    /// Whether the name is a puzzle's and nothing else's.
    pub fn is_puzzle(self) -> bool {
        self.role == Role::Puzzle && !self.is_vague
    }

    /// The last name decides, unless it says less than the one before.
    fn of_path(path: &str) -> Self {
        let mut names = path.rsplit('.').map(Self::of_name);
        let mut last = names.next().unwrap_or_else(|| Self::of_name(""));
        if last.adds == Adds::Rule && rules::is_symmetry(path) && path.to_lowercase().ends_with("diagonal") {
            last.adds = Adds::Nothing;
        }
        let yields = last.role == Role::Unknown || last.is_vague;
        match names.find(|outer| outer.role != Role::Unknown) {
            Some(outer) if yields => Self { role: outer.role, origin: outer.origin, ..last },
            Some(outer) if outer.origin == Origin::Model => Self { origin: Origin::Model, ..last },
            _ => last,
        }
    }

    fn of_name(spelled: &str) -> Self {
        let is_any =
            |name: &str, known| is_one_of(name, known) || is_one_of(name.trim_end_matches('s'), known);
        let name = letter_runs(spelled).collect::<String>().to_lowercase();
        let has = |parts: &str| parts.split(' ').any(|part| name.contains(part));
        // The last word decides between `solution_mask` and `candidate_solution`.
        let ends_with = |parts: &str| parts.split(' ').any(|part| name.trim_end_matches('s').ends_with(part));
        let is_about = |known| {
            letter_runs(spelled).any(|word| is_any(word, known)) && !ends_with("solution answer puzzle")
        };
        let is_attempt = has(ATTEMPTS) || ends_with("pred attempt");
        let is_stored = has(STORED) || is_any(&name, "sol soln");
        let role = match () {
            () if is_about(ASIDES) || is_any(&name, "isgiven isclue isinitial") => Role::Aside,
            // As in `cot_response` and `prediction_step_1000`.
            () if is_about(WORKING) && !ends_with(PROMISES) && !(is_attempt && has("step")) => Role::Working,
            () if has("unsolved") => Role::Puzzle,
            () if is_attempt || is_stored || has(EITHER) || name == "ans" => Role::Answer,
            () if has(PUZZLES) || has(VAGUE) => Role::Puzzle,
            () => Role::Unknown,
        };
        let origin = match role {
            Role::Answer if is_attempt || has("model llm extracted") => Origin::Model,
            Role::Answer if is_stored => Origin::Stored,
            Role::Answer => Origin::Either,
            _ if name == "key" => Origin::Stored,
            _ => Origin::Unknown,
        };
        let adds = match () {
            () if is_any(&name, "rule ruleset extrarule specialrule ruletext rulestext constraint") => {
                Adds::Rules
            }
            () if is_any(&name, "variant") => Adds::Variant,
            () if name == "visualelements" => Adds::Drawing,
            () if rules::is_key(spelled) => Adds::Rule,
            () => Adds::Nothing,
        };
        let promises_board = is_any(&name, PROMISES)
            || origin == Origin::Model && ends_with(PROMISES)
            || name.ends_with("predicted");
        Self {
            role,
            promises_board,
            origin,
            is_vague: role == Role::Puzzle && !has(PUZZLES) && !has("unsolved"),
            adds,
        }
    }
}

/// What the text or the key before a board says that it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Label {
    #[default]
    None,
    /// Any other words, by a sum of their letters.
    Title(u32),
    Puzzle,
    Answer,
    /// It is one of a list of answers.
    Answers,
    /// The state of a saved game.
    State,
}

impl Label {
    /// The label in a text such as `Solution 2:`, `### Response` or `const solved =`. A Markdown fence is none.
    pub fn of_text(text: &str) -> Self {
        if text.len() > 48 || text.starts_with("```") {
            return Self::None;
        }
        let (words, last) = (letter_runs(text), letter_runs(text).last().unwrap_or_default());
        // "Has a unique solution" and "Solutions: 1" speak of the puzzle before them.
        let is_bare = || {
            words.clone().count() < 5
                && !words.clone().any(|word| is_one_of(word, "a no not one unique multiple has of and with"))
                && !text.rsplit_once([':', '=']).is_some_and(|(_, value)| value.contains(char::is_numeric))
        };
        match () {
            () if last.is_empty() => Self::None,
            () if last.len() > 5
                && is_one_of(last, "solution solved answer response output")
                && is_bare() =>
            {
                Self::Answer
            }
            () if last.len() > 6 && is_one_of(last, "solutions answers responses") && is_bare() => {
                Self::Answers
            }
            () if ["solution to ", "solution for ", "answer to "]
                .iter()
                .any(|start| text.to_lowercase().contains(start))
                && text.ends_with(|last: char| last == ':' || last.is_numeric()) =>
            {
                Self::Answer
            }
            () if text == "[State]" => Self::State,
            () => Self::Title(
                words.flat_map(str::bytes).fold(0, |sum, byte| sum.rotate_left(5) ^ u32::from(byte)),
            ),
        }
    }

    pub fn of_path(path: &str) -> Self {
        match Meaning::of(path) {
            meaning if meaning.is_puzzle() => Self::Puzzle,
            meaning if meaning.role == Role::Answer => Self::Answer,
            _ => Self::None,
        }
    }

    /// Whether the board belongs to a puzzle before it.
    pub fn follows_puzzle(self) -> bool {
        matches!(self, Self::Answer | Self::Answers | Self::State)
    }
}

/// Whether a path ends in this name.
pub(crate) fn ends_in(path: &str, name: &str) -> bool {
    path.rsplit('.').next().is_some_and(|last| last.eq_ignore_ascii_case(name))
}

/// A name without its numbers, which the keys `level1` and `level2` share.
pub(crate) fn stem(name: &str) -> String {
    name.replace(|symbol: char| symbol.is_ascii_digit(), "")
}

/// A path with one more name.
pub(crate) fn joined(path: &str, name: &str) -> String {
    if path.is_empty() || name.is_empty() { [path, name].concat() } else { [path, ".", name].concat() }
}

/// Whether a chat's speaker is the model, or `None` if the name is no speaker's.
pub(crate) fn is_model(speaker: &str) -> Option<bool> {
    let is_model = is_one_of(speaker, "assistant gpt model ai");
    (is_model || is_one_of(speaker, "user human system developer tool")).then_some(is_model)
}

/// Whether a path ends in the key of our own notation for rules.
pub(crate) fn is_rules(path: &str) -> bool {
    ends_in(path, "rules")
}
