//! The arguments that ISS packs in base64: bit strings, patterns and automata.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use sudoku_check::{Rule, RuleKind};

use crate::problem::excerpt;
use crate::variants::draft::{Failure, malformed, too_many_rules};

/// ISS itself writes no automaton with more states.
const MAX_STATES: usize = 1 << 12;

fn bytes(text: &str) -> Result<Vec<u8>, Failure> {
    const CONFIG: GeneralPurposeConfig = GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true);
    const BASE64: GeneralPurpose = GeneralPurpose::new(&base64::alphabet::URL_SAFE, CONFIG);
    BASE64.decode(text).map_err(|_| malformed(format!("{} is not base64", excerpt(text))))
}

fn bit(bytes: &[u8], place: usize) -> Option<bool> {
    Some(bytes.get(place / 8)? >> (7 - place % 8) & 1 == 1)
}

/// The places of the bits that are set in a bit string, whose symbols each hold six from the lowest up.
pub(super) fn set_bits(text: &str) -> Result<Vec<usize>, Failure> {
    let text = text.trim_end_matches('=');
    let bytes = bytes(&[text, &"AAA"[..text.len().wrapping_neg() % 4]].concat())?;
    Ok((0..6 * text.len()).filter(|place| bit(&bytes, place / 6 * 6 + 5 - place % 6) == Some(true)).collect())
}

/// Older links have a pattern percent-encoded.
pub(super) fn pattern(text: &str) -> Result<String, Failure> {
    Ok(match text.contains('%') {
        true => percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned(),
        false => String::from_utf8_lossy(&bytes(text)?).into_owned(),
    })
}

/// Numbers of any width, each with its highest bit first.
struct Fields {
    bytes: Vec<u8>,
    at: usize,
}

impl Fields {
    fn has(&self, width: usize) -> bool {
        self.at + width <= 8 * self.bytes.len()
    }

    fn next(&mut self, width: usize) -> Result<usize, Failure> {
        let mut places = self.at..self.at + width;
        self.at += width;
        let number =
            places.try_fold(0, |number, place| Some(2 * number + usize::from(bit(&self.bytes, place)?)));
        number.ok_or_else(|| malformed("the automaton is cut short"))
    }
}

/// An `automaton` rule with no cells yet, for a board with this many digits.
///
/// ISS numbers its states from 0, and may start in several. Here they are numbered from 2, and state 1 stands for all
/// the starts.
pub(super) fn automaton(text: &str, digits: usize) -> Result<Rule, Failure> {
    let rule = Rule::new(RuleKind::Automaton);
    if text.is_empty() {
        return Ok(rule);
    }
    let mut fields = Fields { bytes: bytes(text)?, at: 0 };
    let (format, width, symbols) = (fields.next(2)?, fields.next(4)? + 1, fields.next(4)? + 1);
    let (starts, accepting) = (fields.next(width)?, fields.next(width)?);
    if format > 1 {
        return Err(malformed(format!("the automaton's format is {format}, expected 0 or 1")));
    } else if starts + accepting > MAX_STATES {
        return Err(too_many_rules());
    }
    let mut accepted = Vec::from_iter(starts..starts + accepting);
    for start in (0..starts).rev() {
        accepted.extend((fields.next(1)? == 1).then_some(start));
    }
    let head_width = if format == 0 { fields.next(4)? } else { symbols };
    let symbol_width = (symbols - 1).max(1).ilog2() as usize + 1;

    let (mut tuples, mut state) = (Vec::new(), 0);
    while head_width > 0 && fields.has(head_width) {
        // The head is a count of moves that each name their symbol, or else a mask of the symbols that have one.
        let (head, mut moves) = (fields.next(head_width)?, Vec::new());
        for place in (0..if format == 0 { head } else { symbols })
            .filter(|place| format == 0 || head >> place & 1 == 1)
        {
            moves.push((if format == 0 { fields.next(symbol_width)? } else { place }, fields.next(width)?));
        }
        if !moves.is_empty() && state >= MAX_STATES || moves.iter().any(|&(_, target)| target >= MAX_STATES) {
            return Err(too_many_rules());
        }
        // The symbol after the digits is the gap.
        let symbols = digits + usize::from(symbols > digits);
        for from in [state + 2].into_iter().chain((state < starts).then_some(1)) {
            tuples.extend(rows(from, &moves, symbols));
        }
        state += 1;
    }
    let start = accepted.iter().any(|&state| state < starts).then_some(1);
    Ok(rule
        .with_tuples(tuples)
        .with_values(start.into_iter().chain(accepted.iter().map(|&it| it as i32 + 2))))
}

/// As many tuples for a state as its symbol with the most moves needs.
fn rows(from: usize, moves: &[(usize, usize)], symbols: usize) -> Vec<Vec<i32>> {
    let (mut rows, mut used) = (Vec::new(), vec![0; symbols]);
    for &(symbol, target) in moves.iter().filter(|&&(symbol, _)| symbol < symbols) {
        if used[symbol] == rows.len() {
            rows.push([vec![from as i32], vec![0; symbols]].concat());
        }
        rows[used[symbol]][1 + symbol] = target as i32 + 2;
        used[symbol] += 1;
    }
    rows
}
