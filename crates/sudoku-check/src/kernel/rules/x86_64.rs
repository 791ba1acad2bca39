//! [`Vector`] for AVX2 and AVX-512BW.
//!
//! The vectors' fields are private, and only the entry points make one from nothing. So wherever one
//! exists, the CPU has its instructions.

use std::arch::x86_64::*;

use super::vector::{MAX_LANES, Vector, lanewise};
use super::{Faults, Job, lanes, single};

#[target_feature(enable = "avx2")]
pub(super) fn faults_avx2(job: &Job<'_>) -> Vec<Faults> {
    lanes::faults(Avx2(_mm256_setzero_si256()), job)
}

#[target_feature(enable = "avx2")]
pub(super) fn has_conflict_avx2(values: &[u8; 81]) -> bool {
    single::has_conflict(Avx2(_mm256_setzero_si256()), values)
}

#[target_feature(enable = "avx512f,avx512bw")]
pub(super) fn faults_avx512(job: &Job<'_>) -> Vec<Faults> {
    lanes::faults(Avx512(_mm512_setzero_si512()), job)
}

#[inline(always)]
fn load(block: &[u8; 16]) -> __m128i {
    // SAFETY: every x86-64 CPU has SSE2, and the unaligned load reads the 16 bytes of `block`.
    unsafe { _mm_loadu_si128(block.as_ptr().cast()) }
}

#[inline(always)]
fn prefetch(address: *const u8) {
    // SAFETY: every x86-64 CPU has SSE, and a prefetch never faults, whatever the address.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

impl Vector for Avx2 {
    const LANES: usize = 32;

    lanewise! {
        interleave_low = _mm256_unpacklo_epi8,
        interleave_high = _mm256_unpackhi_epi8,
        look_up = _mm256_shuffle_epi8,
        wrapping_add = _mm256_add_epi8,
        saturating_add = _mm256_adds_epu8,
        wrapping_sub = _mm256_sub_epi8,
        min = _mm256_min_epu8,
        max = _mm256_max_epu8,
        and = _mm256_and_si256,
        or = _mm256_or_si256,
        xor = _mm256_xor_si256,
    }

    #[inline(always)]
    fn gather<'a>(self, block: impl Fn(usize) -> &'a [u8; 16]) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_setr_m128i(load(block(0)), load(block(1))) })
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8; MAX_LANES]) {
        // SAFETY: `self` proves AVX2, and the unaligned store writes 32 of the 64 bytes.
        unsafe { _mm256_storeu_si256(bytes.as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn prefetch(address: *const u8) {
        prefetch(address);
    }
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Vector for Avx512 {
    const LANES: usize = 64;

    lanewise! {
        interleave_low = _mm512_unpacklo_epi8,
        interleave_high = _mm512_unpackhi_epi8,
        look_up = _mm512_shuffle_epi8,
        wrapping_add = _mm512_add_epi8,
        saturating_add = _mm512_adds_epu8,
        wrapping_sub = _mm512_sub_epi8,
        min = _mm512_min_epu8,
        max = _mm512_max_epu8,
        and = _mm512_and_si512,
        or = _mm512_or_si512,
        xor = _mm512_xor_si512,
    }

    #[inline(always)]
    fn gather<'a>(self, block: impl Fn(usize) -> &'a [u8; 16]) -> Self {
        // SAFETY: `self` proves AVX-512F.
        Self(unsafe {
            let vector = _mm512_castsi128_si512(load(block(0)));
            let vector = _mm512_inserti32x4::<1>(vector, load(block(1)));
            let vector = _mm512_inserti32x4::<2>(vector, load(block(2)));
            _mm512_inserti32x4::<3>(vector, load(block(3)))
        })
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8; MAX_LANES]) {
        // SAFETY: `self` proves AVX-512F, and the unaligned store writes exactly the 64 bytes.
        unsafe { _mm512_storeu_si512(bytes.as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn majority(self, b: Self, c: Self) -> Self {
        // SAFETY: `self` proves AVX-512F.
        Self(unsafe { _mm512_ternarylogic_epi32::<0b1110_1000>(self.0, b.0, c.0) })
    }

    #[inline(always)]
    fn prefetch(address: *const u8) {
        prefetch(address);
    }
}
