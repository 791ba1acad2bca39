//! Finds the board that a model gives as its answer.

mod grids;
mod markup;
mod moves;
mod rows;

use memchr::memmem;
use sudoku_check::{Board, Shape};

pub(super) use self::grids::on_grid_of;
use self::markup::without_markup;
use self::rows::plain;
use crate::cells::Found;

const TAGS: [&str; 3] = ["<answer>", "<final_answer>", "<solution>"];

/// The words that offer a board beside the one before, and those that take the one before back.
const CHOICES: [&str; 6] = ["or", "either", "alternatively", "alternative", "another", "otherwise"];
const SECOND_THOUGHTS: [&str; 14] = [
    "no",
    "not",
    "wait",
    "wrong",
    "mistake",
    "error",
    "actually",
    "sorry",
    "oops",
    "final",
    "corrected",
    "correction",
    "fix",
    "fixed",
];

/// A search of one reply.
pub(crate) struct Search<'a> {
    pub shape: Shape,
    /// The puzzle, which a reply may quote before or after its answer.
    pub puzzle: Option<&'a Board>,
    /// Gives the boards in a plain text, each with its line from 1.
    pub read: &'a mut dyn FnMut(&str) -> Vec<(u64, Found)>,
}

impl Search<'_> {
    /// The answer, or `None` if the reply shows no board and no sign of where one should be.
    pub fn answer(&mut self, reply: &str) -> Option<Found> {
        // Only ASCII changes case, so positions carry over.
        let lower = reply.to_ascii_lowercase();
        let spoken = after_thoughts(&lower);
        let (reply, lower) = (&reply[spoken.clone()], &lower[spoken]);
        self.tagged(reply, lower).or_else(|| self.boxed(reply)).or_else(|| {
            let board = self.untagged(reply);
            board
                .as_ref()
                .is_none_or(|found| self.is_aside(found))
                .then(|| {
                    let last_words = lower.rfind("final answer").map(|at| &reply[at..]);
                    last_words.and_then(|text| self.moves(text)).or_else(|| self.moves(reply))
                })
                .flatten()
                .or(board)
        })
    }

    fn moves(&self, text: &str) -> Option<Found> {
        moves::played(text, self.puzzle?)
    }

    fn tagged(&mut self, reply: &str, lower: &str) -> Option<Found> {
        let starts =
            |tag: &'static str| memmem::find_iter(lower.as_bytes(), tag).map(move |start| (start, tag));
        let mut tags: Vec<_> = TAGS.into_iter().flat_map(starts).collect();
        tags.sort_unstable();
        let (mut end, mut explained_at, mut last) = (reply.len(), None, None::<Found>);
        for (start, tag) in tags.into_iter().rev() {
            let inside = start + tag.len();
            let closed = lower[inside..end]
                .find(&tag.replace('<', "</"))
                .map(|length| &reply[inside..inside + length]);
            // A reply that was stopped at the closing tag lacks it.
            let open = (end == reply.len()).then(|| &reply[inside..]);
            let tagged = closed.or(open).unwrap_or_default();
            let is_cut_off = closed.is_none() && open.is_some_and(|rest| rest.trim().is_empty());
            let is_answer = tag != "<solution>";
            let found =
                self.last_board(tagged, is_answer).or_else(|| self.moves(tagged).filter(|_| is_answer));
            if let Some(last) = last {
                let is_withdrawn =
                    words(&reply[inside + tagged.len()..end]).any(|word| is_one_of(word, &SECOND_THOUGHTS));
                let is_rival =
                    is_answer && !is_withdrawn && found.is_some_and(|found| are_rivals(&found, &last));
                return Some(if is_rival { two_answers() } else { last });
            } else if found.is_some() {
                last = found;
            } else if is_cut_off || !(is_placeholder(tagged) || closed.is_none() && follows_mention(tagged)) {
                // Some models put their working in `<solution>` tags, and the board after them.
                match tag {
                    "<solution>" => explained_at = explained_at.or(Some(start)),
                    _ => return no_board(&format!("{tag} tags hold")),
                }
            }
            end = start;
        }
        let Some(rest) = explained_at.filter(|_| last.is_none()).map(|at| &reply[at..]) else { return last };
        self.last_board(rest, false).or_else(|| self.moves(rest)).or(no_board("<solution> tags hold"))
    }

    fn boxed(&mut self, reply: &str) -> Option<Found> {
        const MARK: &str = "\\boxed{";
        let mut end = reply.len();
        for start in memmem::rfind_iter(reply.as_bytes(), MARK) {
            let inside = start + MARK.len();
            let boxed = up_to_closing_brace(&reply[inside..std::mem::replace(&mut end, start)]);
            if let Some(found) = self.last_board(boxed, true) {
                // `\boxed{A} or \boxed{B}` offers both.
                let before = reply[..start].rsplit_once(MARK).map_or("", |(_, before)| before);
                let earlier = up_to_closing_brace(before);
                let is_choice = offers_choice(&before[earlier.len()..]);
                let is_rival = is_choice
                    && self.last_board(earlier, true).is_some_and(|other| are_rivals(&other, &found));
                return Some(if is_rival { two_answers() } else { found });
            }
            // A box around a digit or a row is a step on the way. Any other is the answer, unless a board follows.
            let text = without_markup(boxed);
            let digits = text.bytes().filter(u8::is_ascii_digit).count();
            if digits > 2 * self.shape.side() - 1
                || self.moves(boxed).is_some()
                || digits == 0 && !is_placeholder(&text)
            {
                return self
                    .last_board(&reply[inside + boxed.len()..], false)
                    .or_else(|| {
                        // Each move may have a box of its own.
                        self.moves(
                            &Vec::from_iter(reply.split(MARK).skip(1).map(up_to_closing_brace)).join("\n"),
                        )
                    })
                    .or(no_board("\\boxed{} holds"));
            }
        }
        None
    }

    /// Only the last board counts, so a long reply is read from its end, in ever longer tails.
    fn untagged(&mut self, reply: &str) -> Option<Found> {
        let mut wanted = self.shape.cell_count();
        loop {
            let tail = tail(reply, wanted);
            let found = self.last_board(tail, false);
            if tail.len() == reply.len() || found.as_ref().is_some_and(|found| !self.is_aside(found)) {
                return found;
            }
            wanted = 4 * wanted.max(tail.bytes().filter(u8::is_ascii_digit).count());
        }
    }

    /// The last board of a text. If the text `is_answer` and nothing else, it may hold only one full board.
    fn last_board(&mut self, text: &str, is_answer: bool) -> Option<Found> {
        let found = self.last_likeness(text, is_answer)?;
        // A few moves have as many characters as a damaged board.
        match found.is_err().then(|| moves::without(text)).flatten() {
            Some(rest) => self.last_likeness(&rest, is_answer),
            None => Some(found),
        }
    }

    fn last_likeness(&mut self, text: &str, is_answer: bool) -> Option<Found> {
        let side = self.shape.side();
        let is_usual = self.puzzle.is_none_or(|puzzle| puzzle.grid().is_usual());
        let text = if is_usual { plain(text, side) } else { without_markup(text) };
        let mut found = (self.read)(&text);
        // Cells at the very end that add no board are the start of one.
        let before =
            text.trim_end_matches(|symbol: char| symbol.is_ascii_digit() || " \n,|[]".contains(symbol));
        let scrap = text[before.len()..].split(|symbol: char| !symbol.is_ascii_digit());
        let cells: usize =
            scrap.map(|number| if side > 9 { number.len().min(1) } else { number.len() }).sum();
        let is_in_word = !text[before.len()..].starts_with([' ', '\n']);
        if (side + 1..side * side).contains(&cells)
            && !is_in_word
            && !found.is_empty()
            && (self.read)(before) == found
        {
            return Some(Err("the reply ends in the middle of a board".into()));
        }
        let Some(last) = found.iter().rposition(|(_, found)| !self.is_aside(found)) else {
            let quoted = found.iter().rposition(|(_, found)| self.is_puzzle(found));
            return Some(found.swap_remove(quoted.or(found.len().checked_sub(1))?).1);
        };
        let (line, answer) = found.swap_remove(last);
        let mut earlier = found[..last].iter().rev().filter(|(_, found)| !self.is_aside(found));
        let is_offered = |&(from, _): &(u64, Found)| {
            let between = text.lines().take(line as usize).skip(from as usize - 1);
            is_answer || offers_choice(&between.collect::<Vec<_>>().join(" "))
        };
        // With no word between them, nothing says that an earlier board is only working.
        let is_bare = !is_answer && !text.contains(char::is_alphabetic);
        let rival = earlier
            .find(|(_, other)| are_rivals(other, &answer) || is_bare && other.is_ok() && *other != answer);
        Some(if rival.is_some_and(|rival| is_bare || is_offered(rival)) { two_answers() } else { answer })
    }

    fn is_puzzle(&self, found: &Found) -> bool {
        found
            .as_ref()
            .ok()
            .zip(self.puzzle)
            .is_some_and(|(found, puzzle)| found.board.values() == puzzle.values() && !puzzle.is_full())
    }

    /// Whether a board is the puzzle, a rule that reads as an empty board, or a check that each row has every digit.
    fn is_aside(&self, found: &Found) -> bool {
        let (values, side) =
            (found.as_ref().map_or(&[][..], |written| written.board.values()), self.shape.side());
        let counts_up = |row: &[u8]| row.iter().copied().eq(1..=side as u8);
        self.is_puzzle(found)
            || !values.is_empty()
                && (values.iter().all(|&value| value == 0) || values.chunks(side).all(counts_up))
    }
}

fn no_board(marks: &str) -> Option<Found> {
    Some(Err(format!("the {marks} no board of the puzzle's size").into()))
}

fn two_answers() -> Found {
    Err("the reply offers two different answers".into())
}

/// Whether two answers are different full boards, or have moves and differ in a cell that both fill.
fn are_rivals(one: &Found, other: &Found) -> bool {
    let (Ok(one), Ok(other)) = (one, other) else { return false };
    let mut cells = one.board.values().iter().zip(other.board.values());
    match one.moves.is_some() || other.moves.is_some() {
        true => cells.any(|(&one, &other)| one != other && one.min(other) > 0),
        false => one.board.is_full() && other.board.is_full() && one.board != other.board,
    }
}

/// Whether the text between two boards is a few words such as "or else".
fn offers_choice(text: &str) -> bool {
    let spoken = || text.split(|symbol: char| !symbol.is_alphabetic()).filter(|word| word.len() > 1);
    spoken().nth(12).is_none()
        && spoken().any(|word| is_one_of(word, &CHOICES))
        && !spoken().any(|word| is_one_of(word, &SECOND_THOUGHTS))
}

/// The end of a reply that has at least this many digits, from a line of prose that no board stands near.
fn tail(reply: &str, wanted: usize) -> &str {
    let (mut start, mut digits, mut prose) = (reply.len(), 0, 0);
    for line in reply.split_inclusive('\n').rev() {
        let count = |wanted: fn(&u8) -> bool| line.bytes().filter(wanted).count();
        let (numerals, letters) = (count(u8::is_ascii_digit), count(u8::is_ascii_alphabetic));
        let is_prose = letters >= 2 * numerals && count(|byte| b"[]{}|&\"".contains(byte)) == 0;
        prose = if is_prose && digits >= wanted { prose + letters } else { 0 };
        (start, digits) = (start - line.len(), digits + numerals);
        if prose > 80 {
            break;
        }
    }
    &reply[start..]
}

/// Where the text after the model's thoughts is. Thoughts that never end were cut off before the answer.
fn after_thoughts(lower: &str) -> std::ops::Range<usize> {
    let end_of = |tag: &str| memmem::rfind(lower.as_bytes(), tag.as_bytes()).map_or(0, |at| at + tag.len());
    let start = if memmem::find(lower.as_bytes(), b"</think").is_some() {
        end_of("</think>").max(end_of("</thinking>"))
    } else {
        0
    };
    // In the middle of a sentence, the tag is only spoken of.
    let opens = |&at: &usize| {
        !lower[start..at].trim_end_matches(' ').ends_with(char::is_alphabetic)
            && ["<think>", "<thinking>"].iter().any(|tag| lower[at..].starts_with(tag))
    };
    start
        ..memmem::find_iter(&lower.as_bytes()[start..], "<think")
            .map(|at| start + at)
            .find(opens)
            .unwrap_or(lower.len())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |symbol: char| symbol.is_whitespace() || ".…,[]{}()<>_*`'\"".contains(symbol);
    text.split(is_gap).filter(|word| !word.is_empty())
}

fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether the text in tags only repeats the instructions or points back, as `...` and `see above` do.
fn is_placeholder(text: &str) -> bool {
    let known = [
        "above", "and", "answer", "as", "see", "shown", "board", "final", "goes", "grid", "here", "my",
        "solution", "the", "your",
    ];
    words(text).all(|word| is_one_of(word, &known))
}

/// Whether the text after an opening tag shows that the tag is only spoken of.
fn follows_mention(text: &str) -> bool {
    words(text).next().is_some_and(|word| is_one_of(word, &["tag", "tags", "block", "format", "section"]))
}

fn up_to_closing_brace(text: &str) -> &str {
    let mut depth = 1;
    let closes = |symbol| {
        depth += i64::from(symbol == '{') - i64::from(symbol == '}');
        depth == 0
    };
    text.split(closes).next().unwrap_or(text)
}
