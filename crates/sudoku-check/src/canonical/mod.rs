//! One board to stand for all the disguises of a puzzle.
//!
//! The order that defines the form is chosen to be quick to minimise. The [`weights`] of the lines settle
//! nearly all of a puzzle's arrangement by sorting ([`lines`]), and a [`search`] breaks the ties that remain.
//! Most 9x9 boards have so few ties that `kernel::canonical` tries them all instead, where the CPU has AVX2.

mod lines;
mod names;
mod search;
#[cfg(test)]
mod tests;
mod transformation;
mod weights;

use std::fmt;

pub use transformation::Transformation;

use crate::{Batch, Board, Shape};
use search::Arrangement;

/// The side of the largest board that has a canonical form.
const MAX_SIDE: usize = 9;

/// The board that stands for all those equivalent to this one: two boards have the same canonical form exactly
/// when they are equivalent. The board may be empty, full or in conflict.
///
/// Boards are *equivalent* if one becomes the other by renaming the digits, reordering the bands, the stacks and
/// the lines inside them, and, if the boxes are square, transposing.
///
/// The form is safe to store, because its definition will not change. A *segment* is the part of a row or
/// column inside one box, and its *count* is the number of segments on the board with the same set of digits. A cell
/// weighs the product of its two segments' counts, and a line the sum of its cells. The form is the equivalent board
/// with the lexicographically smallest list of
///
/// 1. the weights of the rows, from the top,
/// 2. then the weights of the columns, from the left,
/// 3. then the cells, stack by stack and in each stack row by row, with 0 for a blank.
///
/// A board with [rules](Board::rules), of any side, is equivalent only to the same givens with the same rules. Its
/// form is [`Board::with_sorted_rules`].
///
/// A puzzle or a full grid takes a microsecond or less, and the most repetitive boards take milliseconds.
///
/// ```
/// use sudoku_check::canonical;
///
/// let form = canonical(&"12.....3........".parse()?)?;
/// assert_eq!(form, canonical(&"..4...2....1....".parse()?)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn canonical(board: &Board) -> Result<Board, TooLarge> {
    if !is_classic(board) {
        return Ok(board.clone().with_sorted_rules());
    }
    match board.as_classic() {
        Some(values) => Ok(Board::from_values(board.shape(), form_of_9x9(values))),
        None => Ok(arrange(board)?.form),
    }
}

impl Batch<'_> {
    /// The values of the [`canonical`] form of a well-formed 9x9 board. It seldom allocates.
    #[doc(hidden)]
    #[inline]
    pub fn canonical_values(&self, index: usize) -> Option<[u8; 81]> {
        let mut values = [0; 81];
        self.decode(index, &mut values).then(|| form_of_9x9(&values))
    }
}

#[inline]
fn form_of_9x9(values: &[u8; 81]) -> [u8; 81] {
    #[cfg(target_arch = "x86_64")]
    if let Some(form) = crate::Kernel::best().canonical_classic(values) {
        return form;
    }
    let form = search::smallest::<3, 3>(&Board::from_values(Shape::CLASSIC, *values)).form;
    form.values().first_chunk().copied().unwrap_or(*values)
}

/// A transformation that turns `from` into `to`, or `None` if they are not [equivalent](canonical). Boards of
/// different shapes never are.
///
/// ```
/// use sudoku_check::{Board, transformation};
///
/// let (from, to): (Board, Board) = ("12.3..4.........".parse()?, "..4.21.3........".parse()?);
/// let steps = transformation(&from, &to)?.expect("they are equivalent");
/// assert_eq!(steps.to_string(), "take the rows in the order 2 1 3 4, then rename 1 to 2, 2 to 1");
/// assert_eq!(steps.apply(&from), Some(to));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn transformation(from: &Board, to: &Board) -> Result<Option<Transformation>, TooLarge> {
    if !is_classic(from) || !is_classic(to) {
        let is_same = from.clone().with_sorted_rules() == to.clone().with_sorted_rules();
        return Ok(is_same.then(|| Transformation::identity(from.shape())));
    }
    let (from, to) = (arrange(from)?, arrange(to)?);
    Ok((from.form == to.form).then(|| Transformation::between(&from, &to)))
}

fn is_classic(board: &Board) -> bool {
    board.is_classic() && board.shape().box_height() > 1
}

/// Each shape gets its own copy of the search, so that the loops over a box unroll.
fn arrange(board: &Board) -> Result<Arrangement, TooLarge> {
    let shape = board.shape();
    Ok(match (shape.box_height(), shape.box_width()) {
        (2, 2) => search::smallest::<2, 2>(board),
        (2, 3) => search::smallest::<2, 3>(board),
        (3, 2) => search::smallest::<3, 2>(board),
        (2, 4) => search::smallest::<2, 4>(board),
        (4, 2) => search::smallest::<4, 2>(board),
        (3, 3) => search::smallest::<3, 3>(board),
        _ => return Err(TooLarge { shape }),
    })
}

/// The error of asking for the canonical form of a board larger than 9x9.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TooLarge {
    shape: Shape,
}

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = self.shape.side();
        write!(
            f,
            "equivalence is decided for boards up to {MAX_SIDE}x{MAX_SIDE}, and this one is {side}x{side}"
        )
    }
}

impl std::error::Error for TooLarge {}
