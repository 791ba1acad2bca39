//! Many boards in one borrowed buffer.

use std::ops::Range;

use crate::grid::value_of;
use crate::{Board, BoardError, Shape, Tokens};

/// How the bytes of a [`Batch`] stand for cells, one byte a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// The symbols that [`Board`] parses: for 9x9, `1`-`9`, and `.` or `0` for a blank.
    Text,
    /// Unsigned integers.
    Integers(Tokens),
}

impl Encoding {
    /// The value of a byte on a board of this side, where 0 is a blank.
    pub(crate) fn decode(self, byte: u8, side: usize) -> Option<u8> {
        match self {
            Self::Text => value_of(byte.into(), side),
            Self::Integers(tokens) => tokens.decode(byte.into(), side),
        }
    }

    /// [`Self::decode`] for a whole board, in loops that vectorise. False if a byte has no value.
    #[inline(always)]
    pub(crate) fn decode_all(self, bytes: &[u8], side: usize, values: &mut [u8]) -> bool {
        fn fill(bytes: &[u8], values: &mut [u8], value_of: impl Fn(u8) -> u8) {
            values.iter_mut().zip(bytes).for_each(|(value, &byte)| *value = value_of(byte));
        }
        match self {
            Self::Text if side <= 9 => fill(bytes, values, |byte| if byte == b'.' { 0 } else { byte ^ b'0' }),
            Self::Text => fill(bytes, values, |byte| self.decode(byte, side).unwrap_or(u8::MAX)),
            Self::Integers(Tokens::Digits) => fill(bytes, values, |byte| byte),
            Self::Integers(Tokens::ZeroBased) => fill(bytes, values, |byte| byte.saturating_add(1)),
            Self::Integers(Tokens::Hrm) => fill(bytes, values, |byte| byte.wrapping_sub(1)),
        }
        usize::from(values.iter().fold(0, |most, &value| value.max(most))) <= side
    }
}

/// A view of many boards of one shape, each a run of bytes, row by row. Nothing is copied.
///
/// The bytes between boards are not looked at. A board that holds an illegal byte, or runs past the end of the
/// buffer, is [`Status::Malformed`](crate::Status::Malformed) in its place. 9x9 boards take the vector kernels.
///
/// ```
/// use sudoku_check::{Batch, Checker, Encoding, Requirement, Shape, Status};
///
/// let lines = b"1..4..1..1..4..1\n11..............\n1..4..1..?..4..1\n";
/// let batch = Batch::strided(lines, 17, Shape::for_side(4)?, Encoding::Text)?;
/// let statuses = Checker::new(Requirement::Valid).check_many(&batch);
/// assert_eq!(statuses, [Status::Valid, Status::Conflict, Status::Malformed]);
/// assert_eq!(Checker::new(Requirement::Valid).check_many(&batch.slice(1..9)), statuses[1..]);
/// # Ok::<(), sudoku_check::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Batch<'a> {
    bytes: &'a [u8],
    starts: Starts<'a>,
    shape: Shape,
    encoding: Encoding,
}

#[derive(Clone, Copy, Debug)]
enum Starts<'a> {
    Stride(usize),
    Offsets(&'a [usize]),
}

impl<'a> Batch<'a> {
    /// The boards that start every `stride` bytes, such as 81 for an array or 82 for lines. The stride may not
    /// be shorter than a board.
    pub fn strided(
        bytes: &'a [u8],
        stride: usize,
        shape: Shape,
        encoding: Encoding,
    ) -> Result<Self, BoardError> {
        if stride < shape.cell_count() {
            return Err(BoardError::CellCount { found: stride, expected: Some(shape.cell_count()) });
        }
        Ok(Self { bytes, starts: Starts::Stride(stride), shape, encoding })
    }

    /// The boards that start at these offsets. An offset past the end, such as `usize::MAX`, holds the place of
    /// a board that is missing.
    pub fn at_offsets(bytes: &'a [u8], offsets: &'a [usize], shape: Shape, encoding: Encoding) -> Self {
        Self { bytes, starts: Starts::Offsets(offsets), shape, encoding }
    }

    /// The number of boards.
    pub fn len(&self) -> usize {
        match self.starts {
            Starts::Stride(stride) => self.bytes.len().div_ceil(stride),
            Starts::Offsets(offsets) => offsets.len(),
        }
    }

    /// Whether there is no board.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The boards in this range, less any part of it that lies past the end.
    #[must_use]
    pub fn slice(&self, range: Range<usize>) -> Self {
        let end = range.end.min(self.len());
        let start = range.start.min(end);
        match self.starts {
            Starts::Stride(stride) => {
                let offset = |index: usize| index.saturating_mul(stride).min(self.bytes.len());
                Self { bytes: &self.bytes[offset(start)..offset(end)], ..*self }
            }
            Starts::Offsets(offsets) => Self { starts: Starts::Offsets(&offsets[start..end]), ..*self },
        }
    }

    /// The shape of every board.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// A copy of one board, or why it is malformed. A board past the end has no cells.
    pub fn board(&self, index: usize) -> Result<Board, BoardError> {
        // A known length needs no loop, and a copy is allocated faster than zeros are.
        let mut classic = [0; 81];
        if self.shape == Shape::CLASSIC && self.decode(index, &mut classic) {
            return Ok(Board::from_values(self.shape, classic));
        }
        let mut values = vec![0; self.shape.cell_count()];
        if self.decode(index, &mut values) {
            Ok(Board::from_values(self.shape, values))
        } else {
            self.plain_board(index)
        }
    }

    /// Fills `values` with a board's [values](Board::values), without allocating. False if the board is malformed,
    /// or has another number of cells.
    #[inline(always)]
    pub fn decode(&self, index: usize, values: &mut [u8]) -> bool {
        let bytes =
            self.bytes_from(index).get(..values.len()).filter(|_| values.len() == self.shape.cell_count());
        bytes.is_some_and(|bytes| self.encoding.decode_all(bytes, self.shape.side(), values))
    }

    /// [`Self::board`] a cell at a time, which finds the cause of an error.
    pub(crate) fn plain_board(&self, index: usize) -> Result<Board, BoardError> {
        let (shape, bytes) = (self.shape, self.bytes_from(index));
        if bytes.len() < shape.cell_count() {
            return Err(BoardError::CellCount { found: bytes.len(), expected: Some(shape.cell_count()) });
        }
        let cells = &bytes[..shape.cell_count()];
        match self.encoding {
            Encoding::Text => Board::from_symbols(shape, cells.iter().copied().map(char::from)),
            Encoding::Integers(tokens) => Board::from_integers(cells, tokens)?.with_shape(shape),
        }
    }

    pub(crate) fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// The buffer, after filling `offsets` with the starts of a few boards from `first` on. Those of missing
    /// boards lie past its end.
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    #[inline(always)]
    pub(crate) fn locate(&self, first: usize, offsets: &mut [usize]) -> &'a [u8] {
        let end = self.bytes.len();
        match self.starts {
            Starts::Stride(stride) => {
                let (start, stride) = (first.saturating_mul(stride).min(end), stride.min(end));
                offsets.iter_mut().enumerate().for_each(|(index, offset)| *offset = start + index * stride);
            }
            Starts::Offsets(all) => {
                let rest = all.get(first..).unwrap_or_default();
                match rest.get(..offsets.len()) {
                    Some(enough) => offsets.copy_from_slice(enough),
                    None => {
                        offsets.fill(end);
                        offsets[..rest.len()].copy_from_slice(rest);
                    }
                }
            }
        }
        self.bytes
    }

    /// The buffer from the start of a board on.
    #[inline(always)]
    pub(crate) fn bytes_from(&self, index: usize) -> &'a [u8] {
        let start = match self.starts {
            Starts::Stride(stride) => index.saturating_mul(stride),
            Starts::Offsets(offsets) => offsets.get(index).copied().unwrap_or(usize::MAX),
        };
        self.bytes.get(start..).unwrap_or_default()
    }
}
