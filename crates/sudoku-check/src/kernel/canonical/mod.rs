//! The [canonical form](crate::canonical()) of most 9x9 boards, in AVX2 and with no search.
//!
//! The weights usually fix the whole arrangement, but for a pair or two of lines that weigh the same. So each way to
//! order those pairs is read whole, with no branch, and the smallest is the form. Other boards are left to the search.

mod read;
mod weigh;

use std::arch::x86_64::*;
use std::array::from_fn;
use std::mem::transmute;

use super::{Isa, Kernel};
use read::Reading;

/// Row `i` of a board in the low half of register `i`, and column `i` in the high half. Each has seven spare bytes.
type Lines = [__m256i; 9];

/// In a shuffle, a byte that becomes 0.
const X: u8 = 128;

impl Kernel {
    /// The values of a board's form, or `None` if it takes a search, or this kernel lacks the instructions.
    pub(crate) fn canonical_classic(self, values: &[u8; 81]) -> Option<[u8; 81]> {
        match self.0 {
            // SAFETY: both kernels prove that the CPU has the features.
            Isa::Avx512 | Isa::Avx2 => unsafe { smallest(values) },
            Isa::Portable => None,
        }
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2")]
fn smallest(values: &[u8; 81]) -> Option<[u8; 81]> {
    let mut form = [0; 81];
    let lines = load(values);
    let [rows, columns] = weigh::weigh(&lines);
    let sorted = [weigh::sort(rows)?, weigh::sort(columns)?];
    if sorted[0].weights == sorted[1].weights {
        return None;
    }
    let transposed = sorted[1].weights < sorted[0].weights;
    let (rows, columns) = (sorted[usize::from(transposed)], sorted[usize::from(!transposed)]);
    let order = u128::from(rows.order) | u128::from(columns.order) << 64;
    let pairs = u128::from(rows.pairs) | u128::from(columns.pairs) << 64;

    let (mut best, mut swaps) = (None::<Reading>, pairs);
    loop {
        let changes = (order ^ order >> 4) & (swaps * 15);
        let order = order ^ changes ^ changes << 4;
        let reading = Reading::new(&lines, transposed, order as u64, (order >> 64) as u64);
        if best.as_ref().is_none_or(|best| reading.is_less(best)) {
            reading.write(&mut form);
            best = Some(reading);
        }
        if swaps == 0 {
            return Some(form);
        }
        // The next subset of the pairs.
        swaps = (swaps - 1) & pairs;
    }
}

#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2")]
fn load(values: &[u8; 81]) -> Lines {
    let mut rows = [_mm_srli_si128::<7>(register(values.last_chunk().copied().unwrap_or_default())); 9];
    for (row, cells) in rows[..8].iter_mut().enumerate() {
        *cells = register(values[9 * row..].first_chunk().copied().unwrap_or_default());
    }

    // Eight rows are transposed by interleaving bytes, pairs and fours, which leaves two columns in each register.
    let interleave = |pairs: [__m128i; 4]| {
        let [a, b, c, d] = pairs;
        let left = (_mm_unpacklo_epi16(a, b), _mm_unpacklo_epi16(c, d));
        let right = (_mm_unpackhi_epi16(a, b), _mm_unpackhi_epi16(c, d));
        [
            _mm_unpacklo_epi32(left.0, left.1),
            _mm_unpackhi_epi32(left.0, left.1),
            _mm_unpacklo_epi32(right.0, right.1),
            _mm_unpackhi_epi32(right.0, right.1),
        ]
    };
    let [a, b, c, d] = interleave(from_fn(|pair| _mm_unpacklo_epi8(rows[2 * pair], rows[2 * pair + 1])));
    let [e, ..] = interleave(from_fn(|pair| _mm_unpackhi_epi8(rows[2 * pair], rows[2 * pair + 1])));
    let mut lines = [_mm256_setzero_si256(); 9];
    for (index, line) in lines.iter_mut().enumerate() {
        let (two, last) = ([a, b, c, d, e][index / 2], _mm_set1_epi8(values[72 + index] as i8));
        let column =
            if index % 2 == 0 { _mm_unpacklo_epi64(two, last) } else { _mm_unpackhi_epi64(two, last) };
        *line = _mm256_set_m128i(column, rows[index]);
    }
    lines
}

#[inline(always)]
fn register(bytes: [u8; 16]) -> __m128i {
    // SAFETY: any bits make a register.
    unsafe { transmute(bytes) }
}

/// A register with these bytes in each half.
#[inline(always)]
fn both(bytes: [u8; 16]) -> __m256i {
    // SAFETY: any bits make a register.
    unsafe { transmute([bytes; 2]) }
}

#[inline(always)]
fn bytes_of<const N: usize>(registers: [__m256i; N]) -> [[u8; 32]; N] {
    // SAFETY: a register has no padding, and any bits make bytes.
    registers.map(|register| unsafe { transmute(register) })
}
