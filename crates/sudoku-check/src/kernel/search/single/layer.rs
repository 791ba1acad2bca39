//! One cell of each box in a vector register, on x86 CPUs with AVX2.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::layers::Layers;
use super::{Guess, Search, Stop};
use crate::kernel::search::puzzle::Puzzle;
use crate::kernel::{Isa, Kernel};

/// A lane of 16 bits for each box, as four bands of four stacks. The fourth of each repeats the first.
///
/// Holding a layer proves that the CPU has AVX2, and with `AVX512` also the forms of the same instructions that have
/// three inputs and twice the registers: the first layer comes from a [`Kernel`], and every other from a layer. They
/// are fast only where they are inlined into [`Layer::start`] or [`Layer::explore`].
#[derive(Clone, Copy)]
pub(super) struct Layer<const AVX512: bool>(__m256i);

/// A register of constants.
macro_rules! constant {
    ([$lane_type:ty; $lanes:literal], |$lane:ident| $value:expr) => {
        const {
            let (mut lanes, mut $lane) = ([0; $lanes], 0usize);
            while $lane < $lanes {
                lanes[$lane] = $value as $lane_type;
                $lane += 1;
            }
            transmute::<[$lane_type; $lanes], __m256i>(lanes)
        }
    };
}

/// Defines methods from their instructions.
macro_rules! instructions {
    ($($(#[$doc:meta])* fn $method:ident($($argument:tt)*) -> $result:ty $body:block)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub(super) fn $method($($argument)*) -> $result {
            // SAFETY: `self` proves that the CPU has the instructions, and any bits are valid for a register and for
            // its lanes. None takes a pointer.
            unsafe { $body }
        }
    )*};
}

/// Compiles a function for the instructions that a layer proves, and calls it.
macro_rules! compiled {
    (($($name:ident: $type:ty),*) $body:block) => {{
        #[target_feature(enable = "avx2,bmi1,bmi2")]
        fn avx2<const AVX512: bool>($($name: $type),*) -> Result<(), Stop> $body
        #[target_feature(enable = "avx512f,avx512bw,avx512vl,bmi1,bmi2")]
        fn avx512<const AVX512: bool>($($name: $type),*) -> Result<(), Stop> $body
        // SAFETY: the layers among the arguments prove that the CPU has the features.
        unsafe { if AVX512 { avx512($($name),*) } else { avx2($($name),*) } }
    }};
}

impl<const AVX512: bool> Layer<AVX512> {
    /// A layer, if this is the kernel that runs on it.
    pub(super) fn new(kernel: Kernel) -> Option<Self> {
        let isa = if AVX512 { Isa::Avx512 } else { Isa::Avx2 };
        // SAFETY: any bits make a register.
        (kernel.0 == isa).then(|| Self(unsafe { std::mem::zeroed() }))
    }

    /// Searches a puzzle, in code that is compiled for this layer's instructions.
    pub(super) fn start(self, search: &mut Search<'_>, puzzle: &Puzzle) -> Result<(), Stop> {
        let proof = self;
        compiled!((proof: Layer<AVX512>, search: &mut Search<'_>, puzzle: &Puzzle) {
            Layer::explore(&mut Layers::new(proof, puzzle), search, None)
        })
    }

    /// [`Search::explore`], likewise.
    #[inline(always)]
    pub(super) fn explore(
        layers: &mut Layers<AVX512>,
        search: &mut Search<'_>,
        cause: Option<Guess>,
    ) -> Result<(), Stop> {
        compiled!((layers: &mut Layers<AVX512>, search: &mut Search<'_>, cause: Option<Guess>) {
            search.explore(layers, cause)
        })
    }

    instructions! {
        fn splat(self, value: u16) -> Self { Self(_mm256_set1_epi16(value as i16)) }
        /// The index of each box's first cell.
        fn corners(self) -> Self { Self(constant!([u16; 16], |lane| lane / 4 % 3 * 27 + lane % 4 % 3 * 3)) }
        /// Of each box of a board, the cell that is `offset` after its first.
        fn load(self, board: &[u8; 81], offset: usize) -> Self {
            // Eight bytes hold that cell of the three stacks. They start a byte early where they would pass the end.
            let early = usize::from(offset > 0);
            let eight = |band: usize| board[27 * band + offset - early..].first_chunk().copied();
            let band = |band| eight(band).map_or(0, i64::from_le_bytes);
            let picks = constant!([u16; 16], |lane| 0xFF00 | (lane % 8 / 4 * 8 + lane % 4 % 3 * 3));
            let bands = _mm256_setr_epi64x(band(0), band(1), band(2), band(0));
            Self(_mm256_shuffle_epi8(bands, _mm256_add_epi16(picks, self.splat(early as u16).0)))
        }
        fn get(&self, band: usize, stack: usize) -> u16 { transmute::<&__m256i, &[u16; 16]>(&self.0)[4 * band + stack] }

        fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) }
        fn and_not(self, other: Self) -> Self { Self(_mm256_andnot_si256(other.0, self.0)) }
        fn or(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm256_xor_si256(self.0, other.0)) }
        fn add(self, other: Self) -> Self { Self(_mm256_add_epi16(self.0, other.0)) }
        fn sub(self, other: Self) -> Self { Self(_mm256_sub_epi16(self.0, other.0)) }
        fn min(self, other: Self) -> Self { Self(_mm256_min_epu16(self.0, other.0)) }
        fn shift_left(self, bits: i32) -> Self { Self(_mm256_sll_epi16(self.0, _mm_cvtsi32_si128(bits))) }
        /// Every bit in the lanes that are equal, and none in the others.
        fn equals(self, other: Self) -> Self { Self(_mm256_cmpeq_epi16(self.0, other.0)) }
        /// Zero in the lanes where `digits` has none.
        fn where_any(self, digits: Self) -> Self { Self(_mm256_sign_epi16(self.0, digits.0)) }
        /// The bit of each value from 1 to 9, and all nine for 0.
        fn candidates(self) -> Self {
            let low = constant!([u8; 32], |value| if value % 16 == 0 { 255 } else { 1 << (value % 16 - 1) & 255 });
            let high = constant!([u8; 32], |value| value % 16 % 9 == 0);
            let low = Self(_mm256_shuffle_epi8(low, self.or(self.splat(0xFF00)).0));
            low.or(Self(_mm256_shuffle_epi8(high, self.0)).shift_left(8))
        }
        /// How many of the nine bits are set.
        fn count_digits(self) -> Self {
            let counts = constant!([u8; 32], |nibble| (nibble % 16).count_ones());
            let low = Self(_mm256_shuffle_epi8(counts, self.and(self.splat(15)).0));
            let high = Self(_mm256_shuffle_epi8(counts, _mm256_srli_epi16::<4>(self.and(self.splat(255)).0)));
            low.add(high).add(Self(_mm256_srli_epi16::<8>(self.0)))
        }

        /// What each lane's neighbours hold: the next box of its band, going round, and the one after that.
        fn beside(self) -> [Self; 2] {
            let next = constant!([u16; 16], |lane| (lane % 8 / 4 * 4 + (lane % 4 + 1) % 3) * 0x202 + 0x100);
            let last = constant!([u16; 16], |lane| (lane % 8 / 4 * 4 + (lane % 4 + 2) % 3) * 0x202 + 0x100);
            [Self(_mm256_shuffle_epi8(self.0, next)), Self(_mm256_shuffle_epi8(self.0, last))]
        }
        /// The same in its stack.
        fn below(self) -> [Self; 2] {
            let next = Self(_mm256_permute4x64_epi64::<0b01_00_10_01>(self.0));
            [next, Self(_mm256_permute4x64_epi64::<0b10_01_00_10>(self.0))]
        }
        fn any(self) -> bool { _mm256_testz_si256(self.0, self.0) == 0 }
        fn least(self) -> u16 {
            let half = _mm_min_epu16(_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0));
            _mm_cvtsi128_si32(_mm_minpos_epu16(half)) as u16
        }
    }
}
