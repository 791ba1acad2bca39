//! The words by which a title, a label, a key or a rules text names a variant.

use sudoku_check::{Rule, RuleKind as Kind};

use super::{end_of, is_one_of, letter_runs, offset_of};

/// Where a word is a variant's name.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Scope {
    Anywhere,
    /// In a prompt too, where "81 consecutive digits" and "an arrow" name nothing.
    Prompts,
    /// In a rules text. Elsewhere it must stand beside "sudoku", or be a whole label.
    Rules,
    /// Only beside "sudoku" or "anti", or as a whole label.
    Compounds,
}

/// A word, its scope, the rules that it names, and the others whose description may use it.
const NAMES: [(&str, Scope, &[Kind], &[Kind]); 33] = {
    use Kind::*;
    use Scope::{Anywhere, Compounds, Prompts, Rules};
    [
        ("diagonal", Anywhere, &[Diagonal, PositiveDiagonal, NegativeDiagonal], &[LittleKiller, AntiKing]),
        ("disjoint", Anywhere, &[DisjointGroups], &[]),
        ("killer", Anywhere, &[Killer], &[LittleKiller, Sum]),
        ("jigsaw", Anywhere, &[Regions], &[]),
        ("thermo", Anywhere, &[Thermometer, SlowThermometer], &[]),
        ("knight", Anywhere, &[AntiKnight], &[]),
        ("antiknight", Anywhere, &[AntiKnight], &[]),
        ("antiking", Anywhere, &[AntiKing], &[]),
        ("kropki", Anywhere, &[Difference, Ratio], &[]),
        ("windoku", Anywhere, &[Windoku], &[ExtraRegion]),
        ("samurai", Anywhere, &[Grids], &[]),
        ("gattai", Anywhere, &[Grids], &[]),
        ("twodoku", Anywhere, &[Grids], &[]),
        ("renban", Anywhere, &[Renban], &[]),
        ("nonconsecutive", Anywhere, &[NonConsecutive], &[]),
        ("cage", Prompts, &[Killer], &[Sum, ExtraRegion, Clone, LookAndSay]),
        ("arrow", Rules, &[Arrow, DoubleArrow], &[LittleKiller, Minimum, Maximum, GreaterThan]),
        ("irregular", Rules, &[Regions], &[]),
        ("sandwich", Rules, &[Sandwich], &[]),
        ("palindrome", Rules, &[Palindrome], &[]),
        ("whisper", Rules, &[Whisper, DutchWhisper], &[]),
        ("quadruple", Rules, &[Quadruple], &[]),
        ("skyscraper", Rules, &[Skyscraper], &[HiddenSkyscraper]),
        (
            "consecutive",
            Rules,
            &[NonConsecutive],
            &[Difference, Renban, Nabner, EntropicLine, ModularLine, GroupLine],
        ),
        ("king", Rules, &[AntiKing], &[]),
        ("overlapping", Compounds, &[Grids], &[]),
        ("hyper", Compounds, &[Windoku], &[ExtraRegion]),
        ("x", Compounds, &[Diagonal], &[]),
        ("xv", Compounds, &[Xv], &[]),
        ("odd", Compounds, &[Odd], &[]),
        ("even", Compounds, &[Even], &[]),
        ("than", Compounds, &[GreaterThan], &[]),
        ("regions", Compounds, &[Regions], &[]),
    ]
};

/// A longer text is a paragraph, and no title or label.
const LONGEST_LABEL: usize = 120;

fn entry(word: &str) -> Option<&'static (&'static str, Scope, &'static [Kind], &'static [Kind])> {
    let first = word.as_bytes().first()?.to_ascii_lowercase();
    NAMES.iter().filter(|(stem, ..)| stem.as_bytes()[0] == first).find(|(stem, ..)| {
        let endings = if stem.len() > 4 { "s ly meter meters sudoku cage sum dot groups" } else { "s" };
        word.split_at_checked(stem.len()).is_some_and(|(start, ending)| {
            start.eq_ignore_ascii_case(stem) && (ending.is_empty() || is_one_of(ending, endings))
        })
    })
}

/// The names in a text, of those within a scope.
fn within(text: &str, scope: Scope) -> Vec<&str> {
    let names = |&word: &&str| {
        let Some(&(stem, own_scope, ..)) = entry(word) else { return false };
        let (start, end) = (&text[..offset_of(word, text)], &text[end_of(word, text)..]);
        // The `x` of `9x9 Sudoku` has no neighbour, and nor has the first word of a sentence.
        let is_gap = |symbol| matches!(symbol, ' ' | '-' | '_');
        let (start, end) = (start.trim_end_matches(is_gap), end.trim_start_matches(is_gap));
        let mut earlier = start.rsplit(|symbol: char| !symbol.is_alphabetic());
        let (before, next) =
            (earlier.next().unwrap_or(""), end.split(|c: char| !c.is_alphabetic()).next().unwrap_or(""));
        let is_named = own_scope <= scope
            || word.len() == text.len() && word.len() > 4 && stem != "regions"
            || is_one_of(before, "sudoku samurai anti non") && !is_one_of(stem, "regions even than")
            || is_one_of(next, "sudoku samurai");
        // "No diagonal may hold a digit twice" is a rule, and "no diagonal constraint" is none.
        let denial = if is_one_of(before, "a an any the") { earlier.next().unwrap_or("") } else { before };
        let is_denied = is_one_of(denial, "no not without nor")
            && (next.is_empty() || is_one_of(next, "sudoku rule rules constraint constraints or and"));
        let is_other = match stem {
            "x" => is_one_of(next, "wing wings"),
            "diagonal" => is_symmetry(next) || letter_runs(tail(start)).last().is_some_and(is_symmetry),
            "killer" => is_level(tail(start)) || is_level(next),
            _ => false,
        };
        is_named && !is_denied && !is_other
    };
    letter_runs(text).filter(names).take(64).collect()
}

/// Whether a name is of a puzzle whose cages are no killer's: they may multiply, and repeat a digit.
pub(crate) fn has_other_cages(name: &str) -> bool {
    let has = |known: &str| {
        name.as_bytes().windows(known.len()).any(|part| part.eq_ignore_ascii_case(known.as_bytes()))
    };
    name.len() <= LONGEST_LABEL && ["kenken", "calcudoku", "mathdoku"].into_iter().any(has)
}

/// The last few words of a text.
fn tail(text: &str) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(16))..]
}

/// Whether a text speaks of difficulty, of which "killer" is a level.
fn is_level(text: &str) -> bool {
    letter_runs(text).last().is_some_and(|word| is_one_of(word, "difficulty level rating grade tier"))
}

/// Whether a text speaks of the givens' symmetry, which may be diagonal.
pub(super) fn is_symmetry(text: &str) -> bool {
    text.as_bytes().windows(4).any(|part| part.eq_ignore_ascii_case(b"symm"))
}

/// The names in a title, or in the value under a key.
pub(crate) fn in_label<'t>(path: &str, text: &'t str) -> Vec<&'t str> {
    let mut names = if text.len() <= LONGEST_LABEL { within(text, Scope::Anywhere) } else { Vec::new() };
    names.retain(|word| match entry(word).map(|entry| entry.0) {
        _ if letter_runs(path).any(|key| is_one_of(key, "author setter")) => false,
        Some("killer") => !is_level(path),
        Some("diagonal") => !path.rsplit('.').take(2).any(is_symmetry),
        _ => true,
    });
    names
}

/// The names in a prompt or a rules text, less those that may describe one of these rules.
pub(crate) fn in_text<'t>(text: &'t str, scope: Scope, rules: &[Rule]) -> Vec<&'t str> {
    within(text, scope).into_iter().filter(|word| !describes(word, rules)).collect()
}

pub(crate) fn describes(word: &str, rules: &[Rule]) -> bool {
    let has = |kinds: &[Kind]| rules.iter().any(|rule| kinds.contains(&rule.kind()));
    entry(word).is_some_and(|(_, _, named, described)| has(named) || has(described))
}

/// Whether a key, such as `isDiagonal` or `cages`, is a rule's name.
pub(crate) fn is_key(key: &str) -> bool {
    let name: String = letter_runs(key).filter(|word| !is_one_of(word, "is has use")).collect();
    !in_label("", key).is_empty()
        || entry(&name).is_some_and(|(stem, ..)| !is_one_of(stem, "x king hyper odd even than"))
        || is_one_of(name.trim_end_matches('s'), "extraregion littlekillersum betweenline inequalitie")
}

/// Whether these rules are all that a name, such as `Killer` or `anti_knight`, stands for.
pub(crate) fn is_among(name: &str, rules: &[Rule]) -> bool {
    let has = |kinds: &[Kind]| rules.iter().any(|rule| kinds.contains(&rule.kind()));
    let mut entries = letter_runs(name).filter_map(entry).peekable();
    entries.peek().is_some() && entries.all(|(_, _, named, _)| has(named))
}

/// Whether a line of free text is a rules text that adds to the normal rules.
pub(crate) fn is_stated_in(line: &str) -> bool {
    let is_labelled = line.get(..6).is_some_and(|start| start.eq_ignore_ascii_case("rules:"));
    (is_labelled || line.contains("udoku rules apply")) && !says_classic(line)
}

/// Whether a rules text says no more than that the normal rules apply.
pub(crate) fn says_classic(text: &str) -> bool {
    const WORDS: &str = "classic classical standard normal regular vanilla default usual none sudoku rules apply \
                         fill in the a an grid board with digit digits number numbers from to through so that such each \
                         every row rows column columns and or box boxes block subgrid contains contain must exactly \
                         once all of place";
    // The `x` of `9x9` is no word.
    let is_size = |word: &str| text[..offset_of(word, text)].ends_with(|last: char| last.is_ascii_digit());
    letter_runs(text).all(|word| is_one_of(word, WORDS) || word == "x" && is_size(word))
}
