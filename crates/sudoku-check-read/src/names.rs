//! What the name of a column or key says of its values.

use std::cell::RefCell;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Puzzle,
    Answer,
    /// A mask, pencil marks or the like: shaped like a board, and none.
    Aside,
    Unknown,
}

impl Role {
    pub fn of(name: &str) -> Self {
        Meaning::of(name).role
    }
}

/// Which values under a name add a rule to classic Sudoku.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    None,
    /// Any that is set, as under `anti_knight`.
    Any,
    /// A text that names a variant, as under `type`.
    Named,
    /// That, or any list.
    NamedOrList,
    /// Any but a text: a `region` with a name is a place, as in a table of players.
    List,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Meaning {
    pub role: Role,
    /// Whether the name promises a board so firmly that any other value there is a missing board.
    pub promises_board: bool,
    /// Whether it names what a model gave, rather than a stored solution.
    pub is_attempt: bool,
    pub rule: Rule,
}

const ASIDES: &str = "mask candidate pencil note earmark color colour fixed editable locked history weight";
const PUZZLES: &str =
    "puzzle quiz question board grid clue given input problem sudoku mission initial prompt";
const SOLUTIONS: &str = "solution solved answer label target truth result output complet";
const ATTEMPTS: &str = "response completion generation predict reply";
const PROMISES: &str = "puzzle quizze question board solution answer pred prediction response completion generation reply output";
const RULES: &str = "antiknight antiking nonconsecutive diagonal killer killercage cage arrow thermo thermometer \
                     region extraregion jigsaw disjointgroup sandwich sandwichsum littlekillersum kropki kropkidot xv \
                     palindrome renban whisper betweenline quadruple inequalitie windoku visualelement";

impl Meaning {
    /// JSON repeats its keys in every record, so recent names are remembered.
    pub fn of(name: &str) -> Self {
        thread_local!(static KNOWN: RefCell<BTreeMap<String, Meaning>> = const { RefCell::new(BTreeMap::new()) });
        let name = &name[..name.floor_char_boundary(128)];
        KNOWN.with_borrow_mut(|known| match known.get(name) {
            Some(&meaning) => meaning,
            None => {
                if known.len() == 256 {
                    known.clear();
                }
                *known.entry(name.into()).or_insert(Self::of_plain(&plain_name(name)))
            }
        })
    }

    fn of_plain(name: &str) -> Self {
        let is_one_of = |name: &str, names: &str| {
            names.split_whitespace().any(|known| known == name || Some(known) == name.strip_suffix('s'))
        };
        // A masked board is the puzzle itself.
        let bare = name.replace("masked", "").replace("weighted", "");
        let has = |words: &str| words.split(' ').any(|word| bare.contains(word));
        // The last word decides between `solution_mask` and `candidate_solution`.
        let ends_with = |words: &str| words.split(' ').any(|word| bare.trim_end_matches('s').ends_with(word));
        let is_attempt = has(ATTEMPTS) || ends_with("pred");
        let role = match () {
            () if has(ASIDES) && !ends_with("solution answer puzzle") => Role::Aside,
            () if has("unsolved") => Role::Puzzle,
            () if is_attempt || has(SOLUTIONS) => Role::Answer,
            () if has(PUZZLES) => Role::Puzzle,
            () => Role::Unknown,
        };
        let is_attempt = role == Role::Answer && (is_attempt || has("model llm extracted"));
        let rule = match name {
            "rules" | "ruleset" | "variant" | "type" => Rule::Named,
            "constraints" => Rule::NamedOrList,
            "region" => Rule::List,
            _ if is_one_of(
                ["is", "has", "use"].iter().find_map(|verb| name.strip_prefix(verb)).unwrap_or(name),
                RULES,
            ) =>
            {
                Rule::Any
            }
            _ => Rule::None,
        };
        Self {
            role,
            promises_board: is_one_of(name, PROMISES)
                || is_attempt && (ends_with(PROMISES) || ends_with("predicted")),
            is_attempt,
            rule,
        }
    }
}

/// A name in lower case, without its spaces and punctuation.
pub(crate) fn plain_name(name: &str) -> String {
    name.chars().filter(|symbol| symbol.is_alphanumeric()).take(64).flat_map(char::to_lowercase).collect()
}
