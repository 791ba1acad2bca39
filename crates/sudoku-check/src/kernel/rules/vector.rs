//! The byte vector that the rules kernels are written against.
//!
//! Code on vectors is always inlined into an entry point that enables the CPU's features. Closures would not
//! inherit them, so none handles a vector.

/// The lanes of the widest vector.
pub(super) const MAX_LANES: usize = 64;

/// A vector of 16-byte blocks. Holding one proves that the CPU has its instructions, so the methods that make
/// a new one take `self` too.
pub(super) trait Vector: Copy {
    const LANES: usize;

    /// The vector whose blocks are `block(0)`, `block(1)` and so on.
    fn gather<'a>(self, block: impl Fn(usize) -> &'a [u8; 16]) -> Self;
    /// Writes the first `LANES` bytes.
    fn store(self, bytes: &mut [u8; MAX_LANES]);
    /// Within each block, the bytes of the two vectors' low halves in turn.
    fn interleave_low(self, other: Self) -> Self;
    /// The same for the high halves.
    fn interleave_high(self, other: Self) -> Self;
    /// Within each block, the bytes of `self` at `indices`, which are below 16.
    fn look_up(self, indices: Self) -> Self;
    fn wrapping_add(self, other: Self) -> Self;
    fn saturating_add(self, other: Self) -> Self;
    fn wrapping_sub(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;

    /// The bits that at least two of the three have.
    #[inline(always)]
    fn majority(self, b: Self, c: Self) -> Self {
        self.and(b).or(self.or(b).and(c))
    }

    /// Hints that this address will be read soon. It need not be valid.
    #[inline(always)]
    fn prefetch(_address: *const u8) {}

    #[inline(always)]
    fn in_every_block(self, block: [u8; 16]) -> Self {
        self.gather(|_| &block)
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> Self {
        self.in_every_block([byte; 16])
    }
}

/// Implements the methods of [`Vector`] that are one instruction on two registers.
macro_rules! lanewise {
    ($($method:ident = $intrinsic:ident,)*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            // SAFETY: `self` proves that the CPU has the instruction, which touches no memory.
            Self(unsafe { $intrinsic(self.0, other.0) })
        }
    )*};
}

pub(super) use lanewise;

/// A `for` loop written out in full. Only then does an array of vectors stay in registers.
macro_rules! unrolled {
    ($index:ident in 0..3, $body:expr) => { unrolled!($index in [0 1 2], $body) };
    ($index:ident in 0..8, $body:expr) => { unrolled!($index in [0 1 2 3 4 5 6 7], $body) };
    ($index:ident in 0..9, $body:expr) => { unrolled!($index in [0 1 2 3 4 5 6 7 8], $body) };
    ($index:ident in [$($value:literal)*], $body:expr) => { $({ let $index: usize = $value; $body; })* };
}

pub(super) use unrolled;

/// A perfect shuffle of the bytes of 8 or 16 rows, in each block. It rotates the bits of (row, byte) by one, so four
/// of them transpose 16 rows.
#[inline(always)]
pub(super) fn shuffled<V: Vector, const ROWS: usize>(before: [V; ROWS]) -> [V; ROWS] {
    let mut rows = before;
    unrolled!(row in 0..8, if row < ROWS / 2 {
        rows[2 * row] = before[row].interleave_low(before[row + ROWS / 2]);
        rows[2 * row + 1] = before[row].interleave_high(before[row + ROWS / 2]);
    });
    rows
}

/// The union of three sets. What two of them share is added to `repeats`.
#[inline(always)]
pub(super) fn merge<V: Vector>([a, b, c]: [V; 3], repeats: &mut V) -> V {
    *repeats = repeats.or(a.majority(b, c));
    a.or(b).or(c)
}
