//! Reads a text file on any number of threads, with the same result as on one.
//!
//! A block is cut at a fixed offset, so the thread that loads it cannot know where its first record starts. It
//! *guesses*, reads on until a sound record leaves its parser at rest, and keeps all that it reads from there. Then, in
//! the order of the blocks, the file's own parser reads the *seam*: the end of the last block and the start of this
//! one. If it comes to rest at the same byte, the guess was right and is taken over. If not, it reads the block itself.
//!
//! ```text
//!        block 7               |               block 8
//!  ...guess of block 7 ] carry | ^ first guess  [ guess of block 8...
//!                      \------------ seam -----/
//! ```

use std::sync::Mutex;

use sudoku_check::Encoding;

use crate::account::ledger::Ledger;
use crate::parse::Parser;
use crate::parse::profile::Profile;
use crate::problem::error::Error;
use crate::source::chunk::{Chunk, Guess, Source};
use crate::source::input::{Blocks, Input};
use crate::source::no_board;
use crate::source::turns::lock;
use crate::survey::survey;
use crate::syntax::{LONGEST, WHOLE};
use crate::template::Regularity;

/// The line from which a guess counts. It is past any line that the profile speaks of.
const FAR_LINE: u64 = 1 << 40;

/// After so many lines with no point of rest, a guess is given up.
const LONGEST_SEARCH: u64 = 1000;

/// How far past its goal the seam first looks. Few pieces need more than a byte, and a line needs its end.
const LOOKAHEAD: usize = 1 << 10;

/// How much of a file that shows no board is surveyed.
const LONGEST_PREAMBLE: usize = 1 << 20;

pub(crate) struct TextSource {
    blocks: Blocks,
    profile: Profile,
    /// `None` in a short file.
    regularity: Option<Regularity>,
    /// Whether lines end in a lone CR.
    has_returns: bool,
    state: Mutex<State>,
}

struct State {
    parser: Parser,
    /// The bytes after the last piece that was read.
    carry: Vec<u8>,
    /// The carry's length when it last held no whole piece. A long one is tried again only when that has doubled.
    tried: usize,
    /// Whether there has been no board yet, so that text with no sign of one is passed over.
    is_barren: bool,
}

/// Turns lone CRs into line feeds, if the head has no other line ends.
fn has_returns(head: &[u8]) -> bool {
    !head.contains(&b'\n') && head.contains(&b'\r')
}

fn to_line_feeds(bytes: &mut [u8]) {
    bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
}

impl TextSource {
    pub fn new(mut input: Input, profile: Profile) -> Result<Self, Error> {
        let has_returns = has_returns(&input.head);
        let trial = loop {
            if has_returns {
                to_line_feeds(&mut input.head);
            }
            let trial = survey(&input.head, input.is_whole(), profile.clone())?;
            let limit = if trial.is_stalled { LONGEST } else { LONGEST_PREAMBLE };
            if !((trial.is_stalled || trial.is_empty()) && input.head.len() <= limit && input.grow()?) {
                break trial;
            }
        };
        if trial.profile.is_barren
            && trial.is_thorough
            && input.is_whole()
            && !trial.profile.options.names_column()
        {
            let text = input.head.trim_ascii();
            return Err(no_board(
                memchr::memchr_iter(b'\n', text).count() as u64 + u64::from(!text.is_empty()),
            ));
        }
        let (profile, size) = (trial.accepted()?, input.block_size);
        let regularity = (4 * input.head.len() >= size && !profile.is_barren)
            .then(|| Regularity::of(&input.head, &profile));
        let state = Mutex::new(State {
            parser: Parser::new(),
            carry: Vec::new(),
            tried: 0,
            is_barren: profile.is_barren,
        });
        Ok(Self { blocks: input.into_blocks(0, size), profile, regularity, has_returns, state })
    }

    /// Reads the middle of a block, from the first sound or known record after a guessed start to the last point of rest.
    fn guess(&self, regularity: &Regularity, block: &[u8], Guess { span, ledger }: &mut Guess) {
        let opening =
            (!regularity.opening.is_empty()).then(|| memchr::memmem::find(block, &regularity.opening));
        let Some(start) = opening.flatten().or_else(|| memchr::memchr(b'\n', block)).map(|before| before + 1)
        else {
            return;
        };
        let (mut parser, mut mark) = (regularity.resting.copy_at(FAR_LINE), ledger.mark());
        parser.is_in_line = block[start - 1] != b'\n';
        ledger.clear();
        parser.run(&self.profile, ledger, (&block[start..], false), |parser, ledger, read| {
            let is_sound = || {
                ledger
                    .records(0)
                    .next_back()
                    .is_some_and(|last| last.is_sound() && (last.answer.is_some() || !regularity.has_answers))
            };
            let mut at = start + *read;
            if parser.is_at_rest()
                && parser.is_beside(&regularity.resting)
                && (span.is_some()
                    || self.profile.habits.side.is_none()
                    || is_sound()
                    || regularity.knows(&block[at..]))
            {
                let [_, end] = span.get_or_insert_with(|| {
                    ledger.clear();
                    [(at, parser.line); 2]
                });
                regularity.take(parser, block, &mut at, ledger);
                (*end, *read, mark) = ((at, parser.line), at - start, ledger.mark());
            }
            // Past the end of a list, only the file's own parser knows what is around it.
            parser.is_as_deep_as(&regularity.resting)
                && (span.is_some() || parser.line < FAR_LINE + LONGEST_SEARCH)
        });
        ledger.rewind(mark);
    }

    /// Reads the carry, and the block up to the goal or a little past it. Returns how much of the block is read, or
    /// `None` if all of it has gone into the carry.
    fn seam(
        &self,
        state: &mut State,
        block: &[u8],
        is_final: bool,
        goal: usize,
        ledger: &mut Ledger,
    ) -> Result<Option<usize>, Error> {
        let State { parser, carry, tried, .. } = state;
        let (held, mut done) = (carry.len(), 0);
        for reach in [block.len().min(goal + LOOKAHEAD), block.len()] {
            carry.extend_from_slice(&block[carry.len() - held..reach]);
            let is_final = is_final && reach == block.len();
            if *tried <= WHOLE || carry.len() >= 2 * *tried || carry.len() > LONGEST || is_final {
                let is_short = |_: &mut Parser, _: &mut Ledger, read: &mut usize| done + *read < held + goal;
                let (read, error) = parser.run(&self.profile, ledger, (&carry[done..], is_final), is_short);
                error.map_or(Ok(()), Err)?;
                done += read;
                *tried = if reach == block.len() { carry.len() - done } else { 0 };
            }
            if done >= held + goal {
                (*tried, _) = (0, carry.clear());
                return Ok(Some(done - held));
            }
        }
        carry.drain(..done);
        Ok(None)
    }

    fn read_in_order(&self, state: &mut State, chunk: &mut Chunk) -> Result<(), Error> {
        let Chunk { bytes: block, ledger, guess, .. } = chunk;
        // After an error, the last line was cut by it and not by the file's author.
        let is_final = chunk.is_last && chunk.error.is_none();
        let goal = guess.span.map_or(0, |[(start, _), _]| start);
        let Some(mut start) = self.seam(state, block, is_final, goal, ledger)? else { return Ok(()) };
        let parser = &mut state.parser;
        if let (Some([(_, from), (end, last)]), Some(regularity)) = (guess.span, &self.regularity)
            && start == goal
            && regularity.is_past_sample(parser)
            && parser.is_at_rest()
            && parser.is_beside(&regularity.resting)
        {
            ledger.append(&mut guess.ledger, from, parser.line);
            (start, parser.line, parser.is_in_line) =
                (end, parser.line + last - from, block[end - 1] != b'\n');
        }
        let mut sign = 0;
        let (read, error) =
            parser.run(&self.profile, ledger, (&block[start..], is_final), |parser, ledger, read| {
                let mut at = start + *read;
                self.regularity.iter().for_each(|regularity| regularity.take(parser, block, &mut at, ledger));
                state.is_barren &= ledger.len() == 0;
                if state.is_barren {
                    parser.skip_to_sign(block, &mut at, &mut sign, ledger);
                }
                *read = at - start;
                true
            });
        state.carry.extend_from_slice(&block[start + read..]);
        error.map_or(Ok(()), Err)
    }
}

impl Source for TextSource {
    fn load(&self, chunk: &mut Chunk) -> u64 {
        let number = self.blocks.load(chunk);
        if self.has_returns {
            to_line_feeds(&mut chunk.bytes);
        }
        if let Some(regularity) = self.regularity.as_ref().filter(|_| number > 0) {
            self.guess(regularity, &chunk.bytes, &mut chunk.guess);
        }
        number
    }

    fn finish(&self, chunk: &mut Chunk) {
        let state = &mut *lock(&self.state);
        let stop = self.read_in_order(state, chunk).err();
        if chunk.error.is_some() {
            state.parser.end(&self.profile, &mut chunk.ledger);
        }
        chunk.error = chunk.error.take().or(stop);
        chunk.bytes.extend_from_slice(&chunk.ledger.gathered);
        chunk.form =
            self.regularity.as_ref().and_then(Regularity::shape).map(|shape| (shape, Encoding::Text));
    }

    fn expect_answers(&mut self) {
        self.profile.expect_answers();
        if let Some(regularity) =
            self.regularity.as_mut().filter(|_| self.profile.options.answer_tokens.is_some())
        {
            regularity.forget_templates();
        }
    }
}
