//! What the searches are asked about.

/// A 9x9 board with no conflict, and perhaps one given turned into its opposite.
#[derive(Clone, Copy, Debug)]
pub(super) struct Puzzle {
    /// Row by row, with 0 for a blank.
    pub(super) givens: [u8; 81],
    /// A blank cell, and a value that it may not take.
    pub(super) banned: Option<(usize, u8)>,
}

impl Puzzle {
    pub(super) fn new(givens: [u8; 81]) -> Self {
        Self { givens, banned: None }
    }

    /// The puzzle whose solutions are those that the given at `cell` alone rules out. The given is needed exactly
    /// if there is one, and that is cheaper to learn than a count: the known solution is not found again.
    pub(super) fn denying(mut givens: [u8; 81], cell: usize) -> Self {
        let value = std::mem::take(&mut givens[cell]);
        Self { givens, banned: Some((cell, value)) }
    }
}
