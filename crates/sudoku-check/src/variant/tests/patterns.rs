//! What a pattern matches, by plain recursion on its text, and random patterns.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use fastrand::Rng;

type Places = BTreeSet<usize>;

pub fn matches(pattern: &str, digits: &[i32]) -> bool {
    ends(pattern, digits, &Places::from([0])).contains(&digits.len())
}

/// The places outside all round brackets, and then the end.
fn outer_places(pattern: &str) -> impl Iterator<Item = usize> {
    let depth = |at: usize| pattern[..at].matches('(').count() - pattern[..at].matches(')').count();
    (0..=pattern.len()).filter(move |&at| depth(at) == 0)
}

/// Where a match can end that starts at one of these places.
fn ends(pattern: &str, digits: &[i32], starts: &Places) -> Places {
    if let Some(bar) = outer_places(pattern).find(|&at| pattern[at..].starts_with('|')) {
        return &ends(&pattern[..bar], digits, starts) | &ends(&pattern[bar + 1..], digits, starts);
    }
    let (piece, rest) = pattern.split_at(match pattern.chars().next() {
        None => return starts.clone(),
        Some('(') => outer_places(pattern).nth(1).unwrap(),
        Some('[') => pattern.find(']').unwrap() + 1,
        Some(_) => 1,
    });
    let once = |starts: &Places| match piece.strip_prefix('(') {
        Some(inner) => ends(&inner[..inner.len() - 1], digits, starts),
        None => starts
            .iter()
            .filter(|&&at| digits.get(at).is_some_and(|&it| allows(piece, it)))
            .map(|at| at + 1)
            .collect(),
    };
    let many = digits.len() + 3;
    let (times, rest) = match rest.chars().next() {
        Some('*') => (0..=many, &rest[1..]),
        Some('+') => (1..=many, &rest[1..]),
        Some('?') => (0..=1, &rest[1..]),
        Some('{') => {
            let (inner, rest) = rest[1..].split_once('}').unwrap();
            let (least, most) = inner.split_once(',').unwrap_or((inner, inner));
            (least.parse().unwrap()..=most.parse().unwrap_or(many), rest)
        }
        _ => (1..=1, rest),
    };
    let (mut places, mut after) = (starts.clone(), Places::new());
    for count in 0..=*times.end() {
        after.extend(places.iter().filter(|_| times.contains(&count)));
        places = if count < *times.end() && !places.is_empty() { once(&places) } else { Places::new() };
    }
    ends(rest, digits, &after)
}

fn allows(class: &str, digit: i32) -> bool {
    let symbols: Vec<char> = class.chars().collect();
    let value = |symbol: char| symbol.to_digit(36).map(|value| value as i32);
    let in_range = |part: &[char]| part[1] == '-' && (value(part[0])..=value(part[2])).contains(&Some(digit));
    let is_listed =
        symbols.iter().any(|&symbol| value(symbol) == Some(digit)) || symbols.windows(3).any(in_range);
    class == "." || is_listed != class.contains('^')
}

pub fn any_pattern(digits: &RangeInclusive<i32>, depth: usize, rng: &mut Rng) -> String {
    let symbol = |digit: i32| char::from_digit(digit as u32, 36).unwrap();
    let piece = |rng: &mut Rng| {
        let (a, b) = (rng.i32(digits.clone()), rng.i32(digits.clone()));
        let piece = match rng.u8(..if depth > 0 { 8 } else { 6 }) {
            0 => symbol(a).to_ascii_uppercase().to_string(),
            1 => ".".into(),
            2 => format!("[^{}{}]", symbol(a), symbol(b)),
            3 => format!("[^{}-{}]", symbol(a.min(b)), symbol(a.max(b))),
            4 | 5 => {
                format!("[{}-{}{}]", symbol(a.min(b)), symbol(a.max(b)), symbol(rng.i32(digits.clone())))
            }
            _ => format!("({})", any_pattern(digits, depth - 1, rng)),
        };
        piece + ["", "", "", "*", "*", "+", "?", "{2}", "{0,2}", "{1,3}", "{2,}", "{0}"][rng.usize(..12)]
    };
    let option = |rng: &mut Rng| (0..rng.usize(..5)).map(|_| piece(rng)).collect::<String>();
    (0..rng.usize(1..=2)).map(|_| option(rng)).collect::<Vec<_>>().join("|")
}
