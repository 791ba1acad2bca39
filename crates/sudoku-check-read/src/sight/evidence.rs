//! Signs of a board in any notation: a quick test that spares most files the parser, and the net under the parser.
//!
//! Both look for a *stretch*: digits and dots in words such as `5`, `53.` or `53..7....`, with few other words between
//! them. A word that keeps coming back, as a key or a call around each cell does, breaks no stretch. Nor does one so
//! short that it may be a large board's cell.

use super::weight::{Weight, census};
use super::{Seen, Sighting, tidy};
use crate::problem::Problem;
use crate::syntax::value::Node;

/// No 9x9 puzzle with one solution has fewer givens, or fewer than 8 different ones. A test's board may lack two more.
const FEWEST_GIVENS: usize = 17;
const FEWEST_DIFFERENT: u32 = 6;
/// One digit in so many may repeat in its row or column, in a board that no notation has read.
const REPEATS: usize = 10;
/// A stretch may have so many other words, and one more for each row's worth of cells.
const STRANGERS: usize = 2;
/// A shorter file is quicker read than judged by its looks, and may be one board in symbols of its own.
const SHORT_FILE: usize = 1 << 10;

#[derive(Clone, Default)]
pub(crate) struct Stretch {
    /// The last cells, with 0 for a blank, and the line of the first.
    cells: Vec<u8>,
    line: u64,
    /// The hashes of the last few other words, and how many there have been.
    recent: [u32; 8],
    strangers: usize,
    /// Whether it has had any text since the last board.
    has_begun: bool,
}

impl Stretch {
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    pub fn clear(&mut self) {
        self.cells.clear();
        self.has_begun = false;
    }

    /// Takes a text's words until the cells so far are enough, and returns where that was.
    fn take(&mut self, text: &[u8], is_enough: impl Fn(&[u8]) -> bool) -> Option<usize> {
        let is_cell = |byte: &u8| matches!(byte, b'0'..=b'9' | b'.' | b'_');
        let mut at = 0;
        while at < text.len() {
            let is_in_word = |byte: &&u8| byte.is_ascii_alphabetic() || is_cell(byte);
            // Until a stretch starts, only a word with a digit matters.
            if self.cells.is_empty() {
                let is_barren =
                    |block: &&[u8]| !block.iter().fold(false, |seen, byte| seen | byte.is_ascii_digit());
                let near = at + 32 * text[at..].chunks_exact(32).take_while(is_barren).count();
                let digit = near + text[near..].iter().position(u8::is_ascii_digit)?;
                (at, self.strangers) =
                    (digit - text[at..digit].iter().rev().take_while(is_in_word).count(), 0);
            }
            let length = text[at..].iter().take_while(is_in_word).count();
            let word = &text[at..at + length];
            let (word, written) =
                (if matches!(word, b"None" | b"null" | b"NA") { b"." } else { word }, length);
            let length = word.len();
            at += written + 1;
            if word.is_empty() {
            } else if word.iter().all(is_cell)
                && (matches!(length, 1 | 16..) || is_row(word, text.get(at - 1)))
                || word.windows(2).any(|two| two == b"..")
                    && (matches!(length, 12 | 16 | 25 | 82..) || word.iter().all(is_cell))
                || matches!(length, 144 | 256 | 625)
            {
                for byte in word {
                    self.cells.drain(..if self.cells.len() == 2 * 81 { 81 } else { 0 });
                    self.cells.push(char::from(*byte).to_digit(36).map_or(0, |digit| digit.min(31) as u8));
                    if is_enough(&self.cells) {
                        return Some(at.min(text.len()));
                    }
                }
            } else if !self.cells.is_empty() && length > 2 {
                let sign =
                    word.iter().fold(0_u32, |hash, &byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
                if !self.recent.contains(&sign) {
                    self.recent.rotate_right(1);
                    (self.recent[0], self.strangers) = (sign, self.strangers + 1);
                }
                if self.strangers > STRANGERS + self.cells.len() / 9 {
                    self.cells.clear();
                }
            }
        }
        None
    }

    /// Takes text that no notation has claimed, and says so if it completes what looks like a 9x9 board.
    pub fn unclaimed(&mut self, line: u64, text: &str) -> Option<Sighting> {
        // The number in `Grid 7` between two boards is no cell. As one, it would keep such a file off the fast path.
        let is_title = |(word, number): (&str, &str)| {
            word.bytes().all(|byte| byte.is_ascii_alphabetic())
                && number.len() < 9
                && number.parse::<u32>().is_ok()
        };
        if !std::mem::replace(&mut self.has_begun, true) && text.split_once(' ').is_some_and(is_title) {
            return None;
        }
        if self.cells.is_empty() {
            (self.line, self.recent) = (line, [0; 8]);
        }
        self.take(text.as_bytes(), |cells| cells.last_chunk::<81>().is_some_and(|last| is_board(last)))?;
        self.cells.clear();
        Some(unread(self.line, Weight::Near))
    }
}

/// Whether digits could be a board's row, or a box's part of one, unlike most numbers and the items of most lists.
fn is_row(word: &[u8], next: Option<&u8>) -> bool {
    let is_repeat = |&at: &usize| matches!(word[at], b'1'..=b'9') && word[..at].contains(&word[at]);
    let repeats = || (1..word.len()).filter(is_repeat).count();
    match word.len() {
        9 => repeats() < 2,
        3 => matches!(next, Some(b'|' | b'!' | b' ' | b'\r' | b'\n')) && repeats() == 0,
        side @ (4 | 6) => word.iter().all(|&cell| usize::from(cell) <= 48 + side) && repeats() == 0,
        _ => false,
    }
}

/// Whether the last cells are a 4x4 or a 6x6 board, with one conflict at most.
fn ends_in_small_board(cells: &[u8]) -> bool {
    [4, 6].into_iter().any(|side| {
        let last = cells.rchunks_exact(side * side).next();
        last.filter(|last| last.iter().rev().all(|&cell| usize::from(cell) <= side)).is_some_and(|last| {
            let [digits, different, in_rows, in_columns] = census(last, side);
            digits >= side && 2 * different >= side && in_rows.max(in_columns) <= 1
        })
    })
}

fn is_board(cells: &[u8]) -> bool {
    let [digits, different, in_rows, in_columns] = census(cells, 9);
    digits >= FEWEST_GIVENS
        && different > FEWEST_DIFFERENT as usize
        && REPEATS * in_rows.max(in_columns) <= digits
}

/// Whether the last cells could be a board's.
fn has_givens(cells: &[u8]) -> bool {
    // A board for a test may have few givens, but then it has a long run of blanks.
    cells.last_chunk::<81>().is_some_and(|last| {
        is_board(last) || last.ends_with(&[0; 40]) && last.iter().filter(|&&cell| cell > 0).count() > 1
    }) || ends_in_small_board(cells)
        || ends_in_givens(cells)
}

/// Whether the last digits could be a puzzle's givens, which are of many kinds, and neither crowd nor count up.
fn ends_in_givens(cells: &[u8]) -> bool {
    let givens = || cells.iter().rev().filter(|&&cell| cell > 0).take(FEWEST_GIVENS);
    let mut counts = [0_u8; 32];
    cells.len() >= FEWEST_GIVENS && {
        givens().for_each(|&digit| counts[usize::from(digit)] += 1);
        let steps = givens().zip(givens().skip(1)).filter(|(one, next)| one.abs_diff(**next) <= 1).count();
        givens().count() == FEWEST_GIVENS
            && counts.iter().all(|&count| count <= 5)
            && counts.iter().filter(|&&count| count > 0).count() > FEWEST_DIFFERENT as usize
            && 2 * steps < FEWEST_GIVENS
    }
}

fn unread(line: u64, weight: Weight) -> Sighting {
    let problem = Problem::new("these digits look like a board, in a form that is not read")
        .advise("write each board as a line, a grid or a list of its own");
    Sighting::new(line, Seen::Doubt(problem), weight)
}

/// Whether a text has the word "sudoku" or "puzzle".
pub(crate) fn names_sudoku(text: &[u8]) -> bool {
    ["udoku", "UDOKU", "uzzle", "UZZLE"]
        .iter()
        .any(|word| memchr::memmem::find(text, word.as_bytes()).is_some())
}

pub(crate) fn has_digits_like_givens(text: &[u8]) -> bool {
    Stretch::default().take(text, ends_in_givens).is_some()
}

/// Where the first sign of a board in a text ends.
pub(crate) fn first_sign(text: &[u8]) -> Option<usize> {
    let marks = ["N4I", "sclN4", "ctcN4", "~R", ":k:", "┼───┼───┼───┼"]
        .iter()
        .filter_map(|mark| memchr::memmem::find(text, mark.as_bytes()));
    let end = marks.min();
    Stretch::default().take(&text[..end.unwrap_or(text.len())], has_givens).or(end)
}

/// Whether all the head of a file is worth parsing. Lines of one length, or short words, may be boards in any symbols.
pub(crate) fn may_show_board(head: &[u8]) -> bool {
    let start = &head[..head.len().min(4 * SHORT_FILE)];
    let (lines, words) =
        (start.split(|&byte| byte == b'\n'), start.split(|byte| !byte.is_ascii_alphanumeric()));
    let lengths: Vec<_> = lines.map(<[u8]>::len).filter(|&length| length > 3).collect();
    head.len() <= SHORT_FILE
        || 2 * lengths.windows(2).filter(|two| two[0] == two[1]).count() + 2 > lengths.len()
        || words.filter(|word| word.len() > 2).count() < start.len() / 64
        || names_sudoku(head)
        || ["\"grid\"", "\"board\""].iter().any(|key| memchr::memmem::find(head, key.as_bytes()).is_some())
}

/// Whether a later message of a chat sets a puzzle that the earlier one does not.
pub(super) fn has_puzzle(text: &str, earlier: &str) -> bool {
    let digits =
        |text: &str| text.bytes().filter(|byte| matches!(byte, b'.' | b'0'..=b'9')).collect::<Vec<_>>();
    let mut stretch = Stretch::default();
    stretch
        .take(text.as_bytes(), |cells| cells.len() >= 16 && cells.contains(&0) || has_givens(cells))
        .is_some()
        && digits(text) != digits(earlier)
}

/// Says so if a list has an object for each cell of a board, or for each given, in a form that is not read.
pub(super) fn in_objects(list: &Node<'_>) -> Option<Sighting> {
    let has_rows =
        list.items().len() <= 25 && list.items().first().is_some_and(|row| row.members().is_empty());
    let cells: Vec<_> = if has_rows {
        list.items().iter().flat_map(Node::items).collect()
    } else {
        list.items().iter().take(626).collect()
    };
    cells.iter().all(|cell| !cell.members().is_empty()).then_some(())?;
    let reach = cells
        .iter()
        .map(|cell| tidy::position(cell).map(|(row, column)| row.max(column)))
        .min_by_key(|reach| reach.map(|reach| -reach))?;
    let fits = |&side: &usize| {
        reach.map_or(cells.len() == side * side, |reach| reach <= side as i64 && cells.len() <= side * side)
    };
    let side = [4, 6, 9, 12, 16, 25].into_iter().find(fits)?;
    let is_of_digits = |key: &str| {
        let digit = |cell: &&Node<'_>| cell.get(&[key])?.integer();
        let counts = (1..=side as i64)
            .map(|wanted| cells.iter().filter_map(digit).filter(|&digit| digit == wanted).count());
        counts.clone().all(|count| count <= side + side / 3)
            && counts.clone().sum::<usize>() >= side * side / 5
            && 3 * counts.filter(|&count| count > 0).count() > 2 * side
    };
    let keys = cells.iter().take(9).flat_map(|cell| cell.members()).map(|(key, _)| &**key);
    (!cells.iter().any(|cell| super::may_hold_board(cell)) && keys.take(64).any(is_of_digits))
        .then(|| unread(list.line, if side < 9 { Weight::Sound } else { Weight::Firm }))
}
