//! The fast path: records that differ from one in the file's head only in their cells, ids and labels.
//!
//! A *template* is such a record's text, cut into parts. Each part is of fixed length, and is followed by a *slot*
//! whose length varies:
//!
//! ```text
//! {"id": 17, "level": "easy", "board": [[5,3,0,...]]}\n
//! \_____/  \__________/    \___________________________/   parts: fixed bytes, compared sixteen at a time
//!        17            easy              5 3 0              slots; cells, at fixed offsets in their part
//! ```
//!
//! A template knows no format. `learn` asks the parser which bytes are cells and which do not matter, so a record that
//! matches is one that the parser would read the same way. Any other is left to the parser.

mod learn;
mod slot;

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};
use sudoku_check::Shape;

pub(crate) use learn::Regularity;

use self::slot::{Recent, Slot};
use crate::account::ledger::{self, IdFinder, Ledger};
use crate::cells::plain::is_board;

#[derive(Debug)]
struct Template {
    shape: Shape,
    parts: Vec<Part>,
    has_answer: bool,
    has_id: bool,
    /// Whether each record is one line, whose bytes are asked for.
    keeps_source: bool,
    /// The number of lines before the record's own first line, of all its lines, and of those that are skipped.
    lead: u64,
    lines: u64,
    skipped_lines: u64,
}

#[derive(Debug, Default)]
struct Part {
    length: usize,
    /// How far its checks and cells reach, which may be past its end.
    reach: usize,
    checks: Vec<Check>,
    /// The puzzle's cells, and the answer's, if they are in this part.
    boards: [Option<Cells>; 2],
    /// The offsets of the id's start and end, if they are in this part.
    id: [Option<usize>; 2],
    slot: Option<Slot>,
}

/// How many bytes are compared or gathered at a time.
const WINDOW: usize = 16;

#[inline(always)]
fn window<S: Simd>(simd: S, bytes: &[u8], offset: usize) -> u8x16<S> {
    u8x16::from_slice(simd, &bytes[offset..][..WINDOW])
}

#[inline(always)]
fn is_zero<S: Simd>(bytes: u8x16<S>) -> bool {
    bytes.simd_eq(0).all_true()
}

/// A window of bytes, of which those under the mask are fixed.
#[derive(Clone, Copy, Debug)]
struct Check {
    offset: usize,
    mask: [u8; WINDOW],
    value: [u8; WINDOW],
}

impl Check {
    #[inline(always)]
    fn difference<S: Simd>(&self, simd: S, bytes: &[u8]) -> u8x16<S> {
        window(simd, bytes, self.offset) & window(simd, &self.mask, 0) ^ window(simd, &self.value, 0)
    }
}

/// A window of bytes, of which those at `picks` are a board's cells from `first` on.
#[derive(Debug)]
struct Gather {
    offset: usize,
    picks: [u8; WINDOW],
    first: u8,
}

#[derive(Debug)]
enum Cells {
    /// Side by side from this offset, so that they are checked where they stand.
    Packed(usize),
    Apart(Vec<Gather>),
}

impl IdFinder for Template {
    fn next_id(&self, block: &[u8], at: &mut usize) -> Range<usize> {
        let mut id = [0; 2];
        for Part { length, id: edges, slot, .. } in &self.parts {
            id = [0, 1].map(|edge| edges[edge].map_or(id[edge], |offset| *at + offset));
            *at += length;
            *at +=
                slot.map_or(0, |slot| block[*at..].iter().take_while(|&&byte| slot.kind.has(byte)).count());
        }
        id[0]..id[1]
    }
}

impl Template {
    /// Takes the records that match, from `at` on in a block. Moves `at` and `line` past them.
    fn take(self: &Arc<Self>, block: &[u8], at: &mut usize, line: &mut u64, ledger: &mut Ledger) {
        let (start, first, answers) = (*at, ledger.len(), ledger.answers.len());
        ledger.start_run(*line + self.lead, self.lines, self.has_answer);
        // A constant size lets the compiler unroll the check of the cells.
        *at = dispatch!(Level::new(), simd => match self.shape.side() {
            9 => self.take_side::<_, 9>(simd, block, *at, ledger),
            8 => self.take_side::<_, 8>(simd, block, *at, ledger),
            6 => self.take_side::<_, 6>(simd, block, *at, ledger),
            _ => self.take_side::<_, 4>(simd, block, *at, ledger),
        });
        let count = (ledger.len() - first) as u64;
        if count == 0 {
            ledger.parts.pop();
            ledger.answers.truncate(answers);
        } else if let (true, Some((_, ledger::Part::InPlace { ids, .. }))) =
            (self.has_id, ledger.parts.last_mut())
        {
            *ids = Some((self.clone(), start));
        }
        if self.keeps_source {
            let lines = (first..).zip(block[start..*at].split_inclusive(|&byte| byte == b'\n'));
            ledger.sources.extend(lines.map(|(index, line)| (index..index + 1, line.into())));
        }
        *line += count * self.lines;
        ledger.skipped_lines += count * self.skipped_lines;
    }

    /// Whether the text starts with a record that matches.
    fn matches(self: &Arc<Self>, text: &[u8]) -> bool {
        let mut at = 0;
        self.take(text, &mut at, &mut 0, &mut Ledger::default());
        at > 0
    }

    /// This and all that it calls with `simd` are inlined, so that they are compiled for the CPU's instructions.
    #[inline(always)]
    fn take_side<S: Simd, const SIDE: usize>(
        &self,
        simd: S,
        block: &[u8],
        mut at: usize,
        ledger: &mut Ledger,
    ) -> usize {
        // Bare lines are most of all input, and get a loop with nothing else in it.
        if let [Part { length, reach, checks, boards: [Some(Cells::Packed(0)), None], slot: None, .. }] =
            &self.parts[..]
            && let &[check] = &checks[..]
        {
            let (start, stride, reach) = (at, *length, *reach.max(&(SIDE * SIDE)));
            while let Some(line) = block.get(at..at + reach)
                && is_zero(check.difference(simd, line)) & is_board::<S, SIDE>(simd, line)
            {
                at += stride;
            }
            ledger.boards.extend((0..(at - start) / stride).map(|index| start + index * stride));
            return at;
        }
        let (mut recent, mut scratch) = (Recent::default(), [0; _]);
        loop {
            let gathered = ledger.gathered.len();
            let Some(([puzzle, answer], end)) =
                self.record::<S, SIDE>(simd, block, at, &mut ledger.gathered, &mut recent, &mut scratch)
            else {
                ledger.gathered.truncate(gathered);
                return at;
            };
            ledger.boards.push(puzzle);
            if self.has_answer {
                ledger.answers.push(answer);
            }
            at = end;
        }
    }

    /// The offsets of a record's puzzle and answer, and its end.
    #[inline(always)]
    fn record<'b, S: Simd, const SIDE: usize>(
        &self,
        simd: S,
        block: &'b [u8],
        mut at: usize,
        gathered: &mut Vec<u8>,
        recent: &mut Recent<'b>,
        scratch: &mut [u8; 256 + WINDOW],
    ) -> Option<([usize; 2], usize)> {
        let mut offsets = [0; 2];
        for part in &self.parts {
            let bytes = block.get(at..at + part.reach)?;
            let mut differences = u8x16::splat(simd, 0);
            for check in &part.checks {
                differences |= check.difference(simd, bytes);
            }
            is_zero(differences).then_some(())?;
            for (offset, cells) in offsets.iter_mut().zip(&part.boards) {
                let cells = match cells {
                    None => continue,
                    Some(Cells::Packed(start)) => {
                        *offset = at + start;
                        &bytes[*start..]
                    }
                    Some(Cells::Apart(gathers)) => {
                        let start = gathered.len();
                        // Each window is stored whole, and the next overwrites what is no cell.
                        for Gather { offset, picks, first } in gathers {
                            let picked = window(simd, bytes, *offset).swizzle_dyn(window(simd, picks, 0));
                            picked.store_slice(&mut scratch[usize::from(*first)..][..WINDOW]);
                        }
                        gathered.extend_from_slice(&scratch[..SIDE * SIDE]);
                        *offset = block.len() + start;
                        &gathered[start..]
                    }
                };
                is_board::<S, SIDE>(simd, cells).then_some(())?;
            }
            at += part.length;
            if let Some(slot) = &part.slot {
                at += slot.length(&block[at..], recent)?;
            }
        }
        Some((offsets, at))
    }
}
