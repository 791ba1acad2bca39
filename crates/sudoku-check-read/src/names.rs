//! What the name of a column or key says of its values, and what a title says of its boards.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::text::{end_of, offset_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Puzzle,
    Answer,
    /// A mask, pencil marks or the like: shaped like a board, and none.
    Aside,
    Unknown,
}

impl Role {
    pub fn of(path: &str) -> Self {
        Meaning::of(path).role
    }
}

/// Which values under a name add a rule to classic Sudoku.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variant {
    Never,
    /// Any that is set, as under `anti_knight`.
    IfSet,
    /// A text that names a variant, as under `type`.
    IfNamed,
    /// That, or any list, as under `constraints`.
    IfNamedOrList,
    /// A list: a `region` with a name is a place, as in a table of players.
    IfList,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Meaning {
    pub role: Role,
    /// Whether the name promises a board so firmly that any other value there is a missing board.
    pub promises_board: bool,
    /// Whether it names what a model gave, rather than a stored solution.
    pub is_attempt: bool,
    /// Whether it is a word such as `grid`, which may as well name a solution as a puzzle.
    pub is_vague: bool,
    pub variant: Variant,
    /// Whether the name has a variant's word in it, as `knightsMove` has.
    pub hints_at_variant: bool,
}

const ASIDES: &str =
    "mask candidate pencil pencilmark note earmark color colour fixed editable locked history weight";
const PUZZLES: &str = "puzzle quiz question clue given input problem mission initial prompt";
const VAGUE: &str = "board grid sudoku";
const SOLUTIONS: &str = "solution solved answer label target truth result output complet";
const ATTEMPTS: &str = "response completion generation predict reply";
const PROMISES: &str = "puzzle quizze question board solution answer pred prediction response completion generation reply output";
const RULES: &str = "antiknight antiking nonconsecutive diagonal killer killercage cage arrow thermo thermometer \
                     regions extraregion jigsaw disjointgroup sandwich sandwichsum littlekillersum kropki kropkidot xv \
                     palindrome renban whisper betweenline quadruple inequalitie windoku visualelement";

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

    /// The last name decides, unless it says less than the one before.
    fn of_path(path: &str) -> Self {
        let mut names = path.rsplit('.').map(Self::of_name);
        let mut last = names.next().unwrap_or_else(|| Self::of_name(""));
        if is_symmetry(path, path.rsplit('.').next().unwrap_or_default()) {
            (last.variant, last.hints_at_variant) = (Variant::Never, false);
        }
        let yields = last.role == Role::Unknown || last.is_vague;
        match names.find(|outer| outer.role != Role::Unknown) {
            Some(outer) if yields => Self { role: outer.role, is_attempt: outer.is_attempt, ..last },
            Some(outer) => Self {
                is_attempt: last.role == Role::Answer && (last.is_attempt || outer.is_attempt),
                ..last
            },
            None => last,
        }
    }

    fn of_name(name: &str) -> Self {
        let is_one_of = |name: &str, names: &str| {
            names.split_whitespace().any(|known| known == name || Some(known) == name.strip_suffix('s'))
        };
        let (words, hints_at_variant): (Vec<_>, _) =
            (words(name).map(str::to_lowercase).collect(), variant_in_title(name).is_some());
        let name = words.concat();
        let has = |parts: &str| parts.split(' ').any(|part| name.contains(part));
        // The last word decides between `solution_mask` and `candidate_solution`.
        let ends_with = |parts: &str| parts.split(' ').any(|part| name.trim_end_matches('s').ends_with(part));
        let is_attempt = has(ATTEMPTS) || ends_with("pred");
        let role = match () {
            () if words.iter().any(|word| is_one_of(word, ASIDES))
                && !ends_with("solution answer puzzle") =>
            {
                Role::Aside
            }
            () if has("unsolved") => Role::Puzzle,
            () if is_attempt || has(SOLUTIONS) || is_one_of(&name, "sol soln ans") => Role::Answer,
            () if has(PUZZLES) || has(VAGUE) => Role::Puzzle,
            () => Role::Unknown,
        };
        let is_attempt = role == Role::Answer && (is_attempt || has("model llm extracted"));
        let variant = match &*name {
            "ruleset" | "variant" | "variants" | "type" => Variant::IfNamed,
            "rules" | "extrarules" | "constraint" | "constraints" => Variant::IfNamedOrList,
            "region" => Variant::IfList,
            _ if is_one_of(without_verb(&name), RULES) => Variant::IfSet,
            _ => Variant::Never,
        };
        Self {
            role,
            promises_board: is_one_of(&name, PROMISES)
                || is_attempt && (ends_with(PROMISES) || ends_with("predicted")),
            is_attempt,
            is_vague: role == Role::Puzzle && !has(PUZZLES) && !has("unsolved"),
            variant,
            hints_at_variant,
        }
    }
}

/// The runs of letters in a text, also divided before each capital of `camelCase`.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let (start, mut was_lower) = (rest.trim_start_matches(|symbol: char| !symbol.is_alphabetic()), false);
        let ends = |symbol: char| {
            let is_hump =
                std::mem::replace(&mut was_lower, symbol.is_ascii_lowercase()) && symbol.is_ascii_uppercase();
            is_hump || !symbol.is_alphabetic()
        };
        let word;
        (word, rest) = start.split_at(start.find(ends).unwrap_or(start.len()));
        (!word.is_empty()).then_some(word)
    })
}

/// Words that name a variant wherever they stand beside boards.
const VARIANTS: [&str; 13] = [
    "disjoint",
    "diagonal",
    "killer",
    "jigsaw",
    "thermo",
    "knight",
    "antiknight",
    "antiking",
    "kropki",
    "windoku",
    "samurai",
    "renban",
    "nonconsecutive",
];

/// Words that do so only in a text about rules, beside "sudoku", or as a whole label: a program's help has arrow keys.
const COMMON_WORDS: [&str; 10] =
    ["cage", "arrow", "irregular", "sandwich", "palindrome", "whisper", "consecutive", "hyper", "king", "x"];

fn is_form_of(word: &str, stem: &str) -> bool {
    let endings: &[_] =
        if stem.len() > 4 { &["", "s", "ly", "meter", "meters", "sudoku"] } else { &["", "s"] };
    word.split_at_checked(stem.len()).is_some_and(|(start, ending)| {
        start.eq_ignore_ascii_case(stem) && endings.iter().any(|known| known.eq_ignore_ascii_case(ending))
    })
}

/// The words by which a statement of rules names variants.
pub(crate) fn variants_in_rules(text: &str) -> impl Iterator<Item = &str> {
    let stems = || VARIANTS.iter().chain(&COMMON_WORDS).filter(|stem| stem.len() > 1);
    words(text).filter(move |word| stems().any(|stem| is_form_of(word, stem)))
}

/// Whether a path ends in this name.
pub(crate) fn ends_in(path: &str, name: &str) -> bool {
    path.len().checked_sub(name.len()).is_some_and(|at| {
        matches!(path.as_bytes()[..at], [] | [.., b'.'])
            && path.as_bytes()[at..].eq_ignore_ascii_case(name.as_bytes())
    })
}

/// Whether a path ends in the key of our own notation for rules.
pub(crate) fn is_rules(path: &str) -> bool {
    ends_in(path, "rules")
}

/// Whether a word or a key, such as `knight` or `meta.isDiagonal`, names the rule that has this name.
pub(crate) fn is_name_of(path: &str, rule: &str) -> bool {
    let subject = |name: &str| {
        let letters = words(name).collect::<String>().to_lowercase();
        let name = without_verb(&letters);
        name.strip_prefix("anti").unwrap_or(name).trim_end_matches('s').to_owned()
    };
    let (word, rule) = (subject(path.rsplit('.').next().unwrap_or(path)), subject(rule));
    let others = [("jigsaw", "region"), ("disjoint", "disjointgroup"), ("consecutive", "nonconsecutive")];
    is_form_of(&word, &rule) || is_form_of(&rule, &word) || others.contains(&(&word, &rule))
}

/// A name such as `isdiagonal` without its first word.
fn without_verb(name: &str) -> &str {
    ["is", "has", "use"].iter().find_map(|verb| name.strip_prefix(verb)).unwrap_or(name)
}

/// Whether a statement of rules says no more than "Normal sudoku rules apply".
pub(crate) fn says_classic(text: &str) -> bool {
    const WORDS: &str = "classic classical standard normal regular vanilla default none sudoku rules apply";
    // The `x` of `9x9` is no word.
    let is_size = |word: &str| text[..offset_of(word, text)].ends_with(|last: char| last.is_ascii_digit());
    words(text).all(|word| {
        WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(word)) || word == "x" && is_size(word)
    })
}

/// The word by which a title or a label names a variant. A paragraph is no title.
pub(crate) fn variant_in_title(text: &str) -> Option<&str> {
    let is = |word: &str, known: &str| word.eq_ignore_ascii_case(known);
    let is_common = |word: &str| COMMON_WORDS.iter().any(|stem| is_form_of(word, stem));
    // Givens may have a diagonal symmetry, and X-Wing is a technique.
    let is_excused = |word: &str| {
        let (before, next) =
            (words(&text[..offset_of(word, text)]).last(), words(&text[offset_of(word, text)..]).nth(1));
        is(word, "x") && next.is_some_and(|next| is_form_of(next, "wing"))
            || is_form_of(word, "diagonal") && before.into_iter().chain(next).any(names_symmetry)
    };
    let mut last = &text[..0];
    words(if text.len() <= 120 { text } else { "" }).find_map(|word| {
        let before = std::mem::replace(&mut last, word);
        // The `x` of `9x9 Sudoku` is no neighbour of the word after it.
        let is_next = || {
            let gap = &text[end_of(before, text)..offset_of(word, text)];
            gap.trim_matches([' ', '-', '_']).is_empty()
        };
        let is_named = word.len() > 5 && VARIANTS.iter().any(|stem| is_form_of(word, stem))
            || word.len() > 4 && word.len() == text.len() && is_common(word)
            || ["sudoku", "anti", "non"].iter().any(|known| is(before, known))
                && is_common(word)
                && is_next();
        let follows_name = || is(word, "sudoku") && is_common(before) && is_next();
        is_named.then_some(word).or_else(|| follows_name().then_some(before)).filter(|word| !is_excused(word))
    })
}

/// Whether a text at this path says that the givens have a diagonal symmetry, as those of a classic puzzle may.
pub(crate) fn is_symmetry(path: &str, text: &str) -> bool {
    path.rsplit('.').take(2).any(names_symmetry)
        && words(text).any(|word| word.to_lowercase().ends_with("diagonal"))
}

fn names_symmetry(text: &str) -> bool {
    text.as_bytes().windows(4).any(|part| part.eq_ignore_ascii_case(b"symm"))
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
    let is_model = ["assistant", "gpt", "model"].contains(&speaker);
    (is_model || ["user", "human", "system", "developer", "tool"].contains(&speaker)).then_some(is_model)
}

/// Whether a chat message with this role, such as `assistant`, is the model's.
pub fn is_model_role(role: &str) -> bool {
    is_model(role) == Some(true)
}
