//! The fast path: proves that lines have a file's usual layout, so that their boards are checked where they stand.
//!
//! It needs no state, so blocks are proved in parallel. A line is proved only if the recognisers would read it as
//! exactly these boards, with no warning. Every other line is left to them.

mod template;

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x32};
use sudoku_check::Shape;

pub(super) use self::template::{Keys, Template};
use super::survey::Survey;
use super::table::Table;
use super::{is_comment, line};
use crate::Format;
use crate::findings::Findings;

/// The proved lines of one block.
#[derive(Debug, Default)]
pub(crate) struct Proof {
    pub boards: Vec<usize>,
    /// Empty, or as long as `boards`.
    pub answers: Vec<usize>,
    pub runs: Vec<Run>,
}

/// Consecutive proved lines.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub bytes: Range<usize>,
    /// Their places in [`Proof::boards`].
    pub records: Range<usize>,
}

pub(crate) struct Layout {
    pub shape: Shape,
    table: Table,
    /// What the lines are held to in place of the table, if they are JSON.
    template: Option<Template>,
}

impl Layout {
    pub fn of(survey: &Survey, findings: &Findings) -> Option<Self> {
        let options = &findings.options;
        let shape = options.shape.or(Shape::for_cell_count(findings.usual_cells.unwrap_or(81)).ok())?;
        let bare = Table { delimiter: ' ', width: 1, ..Table::default() };
        let table = survey.table.as_ref().or(survey.words.as_ref()).cloned().unwrap_or(bare);
        let is_read = options.allows(Format::Lines) || table.has_roles || survey.template.is_some();
        let template = survey.template.clone();
        (is_read && shape.side() <= 9 && options.symbols.is_none()).then_some(Self { shape, table, template })
    }

    /// Proves what it can of the lines that start and end in this block.
    pub fn prove(&self, bytes: &[u8], proof: &mut Proof) {
        proof.boards.clear();
        proof.answers.clear();
        proof.runs.clear();
        // A constant size lets the compiler unroll the check of the cells.
        dispatch!(Level::new(), simd => match self.shape.side() {
            9 => self.prove_side::<_, 9>(simd, bytes, proof),
            8 => self.prove_side::<_, 8>(simd, bytes, proof),
            6 => self.prove_side::<_, 6>(simd, bytes, proof),
            _ => self.prove_side::<_, 4>(simd, bytes, proof),
        });
    }

    /// This and all that it calls with `simd` are inlined, so that they are compiled for the CPU's instructions.
    #[inline(always)]
    fn prove_side<S: Simd, const SIDE: usize>(&self, simd: S, bytes: &[u8], proof: &mut Proof) {
        let may_be_bare = self.table.puzzle == 0 && self.table.answer.is_none() && self.template.is_none();
        let mut at = 0;
        while let Some(length) = memchr::memchr(b'\n', &bytes[at..]) {
            at += length + 1;
            let (start, first) = (at, proof.boards.len());
            loop {
                if may_be_bare {
                    at = bare_lines::<S, SIDE>(simd, bytes, at, b"\n", &mut proof.boards);
                    at = bare_lines::<S, SIDE>(simd, bytes, at, b"\r\n", &mut proof.boards);
                }
                let fields = match &self.template {
                    Some(template) => template.fields(
                        bytes,
                        at,
                        SIDE * SIDE,
                        #[inline(always)]
                        |cells| is_board::<S, SIDE>(simd, cells),
                    ),
                    None => self.fields::<S, SIDE>(simd, bytes, at),
                };
                let Some((puzzle, answer, end)) = fields else { break };
                proof.boards.push(puzzle);
                proof.answers.extend(answer);
                at = end;
            }
            if at > start {
                proof.runs.push(Run { bytes: start..at, records: first..proof.boards.len() });
            }
        }
    }

    /// The offsets of a line's puzzle, of its answer and of the next line.
    #[inline(always)]
    fn fields<S: Simd, const SIDE: usize>(
        &self,
        simd: S,
        bytes: &[u8],
        mut at: usize,
    ) -> Option<(usize, Option<usize>, usize)> {
        let Table { width, puzzle: puzzle_column, answer: answer_column, has_roles, .. } = self.table;
        let delimiter = self.table.delimiter as u8;
        let first = *bytes.get(at)?;
        let is_plain_start = first.is_ascii_alphanumeric() || matches!(first, b'.' | b'"');
        if !is_plain_start && !starts_plainly(&bytes[at..]) {
            return None;
        }
        let spaces = |at: usize| match bytes.get(at) {
            Some(b' ') if delimiter != b' ' => leading_spaces(&bytes[at..]),
            _ => 0,
        };
        let (mut puzzle, mut answer) = (None, None);
        for column in 0.. {
            at += spaces(at);
            let is_quoted = *bytes.get(at)? == b'"';
            at += usize::from(is_quoted);
            if column == puzzle_column || Some(column) == answer_column {
                is_board::<S, SIDE>(simd, bytes.get(at..at + SIDE * SIDE)?).then_some(())?;
                *(if column == puzzle_column { &mut puzzle } else { &mut answer }) = Some(at);
                at += SIDE * SIDE;
            } else {
                let is_ahead = puzzle.is_none() || answer.is_some() != answer_column.is_some();
                at += self.other_field(simd, &bytes[at..], is_quoted, is_ahead)?;
            }
            if is_quoted {
                (*bytes.get(at)? == b'"').then_some(())?;
                at += 1;
            }
            at += spaces(at);
            match bytes[at..] {
                [byte, ..] if byte == delimiter => at += 1,
                [b'\n', ..] | [b'\r', b'\n', ..] => {
                    let is_complete = answer.is_some() == answer_column.is_some();
                    let is_too_wide = has_roles && column >= width;
                    let end = at + 1 + usize::from(bytes[at] == b'\r');
                    return (is_complete && !is_too_wide).then_some((puzzle?, answer, end));
                }
                _ => break,
            }
        }
        None
    }

    /// The length of a field that cannot change how its line is read. `is_ahead` says that a board is yet to come.
    #[inline(always)]
    fn other_field<S: Simd>(&self, simd: S, bytes: &[u8], is_quoted: bool, is_ahead: bool) -> Option<usize> {
        let delimiter = if is_quoted { b'"' } else { self.table.delimiter as u8 };
        let is_end = |&byte: &u8| byte == delimiter || byte == b'"' || byte < b' ' && byte != b'\t';
        // Most fields end within one vector, which finds the end without a branch on their length.
        let mut skipped = 0;
        if let Some(start) = bytes.get(..16) {
            let start = u8x16::from_slice(simd, start);
            let may_end = start.simd_eq(delimiter) | start.simd_eq(b'"') | start.simd_lt(b' ');
            skipped = (may_end.to_bitmask() | 1 << 16).trailing_zeros() as usize;
        }
        let field = &bytes[..skipped + bytes[skipped..].iter().position(is_end)?];
        if self.table.has_roles {
            return Some(field.len());
        }
        let shortest = line::shortest_beside(self.shape.cell_count());
        let has_long_word =
            field.len() >= shortest && field.split(|&byte| byte == b' ').any(|word| word.len() >= shortest);
        let has_syntax = is_ahead && field.iter().any(|byte| b"#[{(".contains(byte));
        (!has_long_word && !has_syntax).then_some(field.len())
    }
}

#[cold]
fn leading_spaces(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|&&byte| byte == b' ').count()
}

/// Whether a line starts as neither a comment nor a HoDoKu library line.
#[cold]
fn starts_plainly(bytes: &[u8]) -> bool {
    let start = bytes.iter().position(|byte| !b" \t".contains(byte)).map_or(&[][..], |at| &bytes[at..]);
    let start = start.get(..2).and_then(|start| str::from_utf8(start).ok());
    start.is_some_and(|start| start.is_ascii() && !start.starts_with([':', '#']) && !is_comment(start))
}

/// Proves lines that are a board and this line end, and returns where they stop.
#[inline(always)]
fn bare_lines<S: Simd, const SIDE: usize>(
    simd: S,
    bytes: &[u8],
    at: usize,
    end: &[u8],
    boards: &mut Vec<usize>,
) -> usize {
    let stride = SIDE * SIDE + end.len();
    let mut count = 0;
    for line in bytes[at..].chunks_exact(stride) {
        if line[SIDE * SIDE..] != *end || !is_board::<S, SIDE>(simd, line) {
            break;
        }
        count += 1;
    }
    boards.extend((0..count).map(|index| at + index * stride));
    at + count * stride
}

/// Whether these bytes are exactly a board of this shape that needs no parsing.
pub(crate) fn is_plain(cells: &[u8], shape: Shape) -> bool {
    cells.len() == shape.cell_count()
        && dispatch!(Level::new(), simd => match shape.side() {
            9 => is_board::<_, 9>(simd, cells),
            8 => is_board::<_, 8>(simd, cells),
            6 => is_board::<_, 6>(simd, cells),
            4 => is_board::<_, 4>(simd, cells),
            _ => false,
        })
}

/// Whether all of a board's bytes are `.` or digits up to `SIDE`. This runs on every byte of a file, and no plain
/// loop compiles to vector instructions reliably.
#[inline(always)]
fn is_board<S: Simd, const SIDE: usize>(simd: S, cells: &[u8]) -> bool {
    let cells = &cells[..SIDE * SIDE];
    if cells.len() < 32 {
        are_cells::<S, u8x16<S>>(simd, cells, SIDE as u8)
    } else {
        are_cells::<S, u8x32<S>>(simd, cells, SIDE as u8)
    }
}

#[inline(always)]
fn are_cells<S: Simd, V: SimdInt<S, Element = u8>>(simd: S, cells: &[u8], side: u8) -> bool {
    let mut most = V::splat(simd, 0);
    for block in 0..cells.len().div_ceil(V::LEN) {
        // The last block overlaps the one before.
        let bytes = V::from_slice(simd, &cells[(block * V::LEN).min(cells.len() - V::LEN)..][..V::LEN]);
        // Flipping the lowest bit puts `.` next to the digits, so one range holds them all. It also swaps each
        // even digit with the next, so an even side must rule out the digit past its last.
        most = most.max((bytes ^ V::splat(simd, 1)) - V::splat(simd, b'.' ^ 1));
        if side.is_multiple_of(2) && bytes.simd_eq(V::splat(simd, b'1' + side)).any_true() {
            return false;
        }
    }
    most.simd_le(V::splat(simd, (side | 1) + 1)).all_true()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_in_every_cell_is_plain_only_if_the_core_reads_it() {
        for shape in [4, 6, 8, 9].into_iter().flat_map(Shape::for_side) {
            for (cell, byte) in
                (0..shape.cell_count()).flat_map(|cell| (0..=255).map(move |byte| (cell, byte)))
            {
                let mut cells = vec![b'.'; shape.cell_count()];
                cells[cell] = byte;
                let batch =
                    sudoku_check::Batch::at_offsets(&cells, &[0], shape, sudoku_check::Encoding::Text);
                assert_eq!(is_plain(&cells, shape), batch.board(0).is_ok(), "{shape}: {byte} in cell {cell}");
            }
        }
    }
}
