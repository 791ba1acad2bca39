//! [`Vector`] for NEON.
//!
//! The vector's field is private, and only the entry point makes one from nothing. So wherever one exists, the
//! CPU has NEON.

use std::arch::aarch64::*;

use super::lanes::{self, MAX_LANES, Vector, lanewise};
use super::{Faults, Job};

#[target_feature(enable = "neon")]
pub(super) fn faults_neon(job: &Job<'_>) -> Vec<Faults> {
    lanes::faults(Neon(vdupq_n_u8(0)), job)
}

#[derive(Clone, Copy)]
struct Neon(uint8x16_t);

impl Vector for Neon {
    const LANES: usize = 16;

    lanewise! {
        interleave_low = vzip1q_u8,
        interleave_high = vzip2q_u8,
        look_up = vqtbl1q_u8,
        wrapping_sub = vsubq_u8,
        min = vminq_u8,
        and = vandq_u8,
        or = vorrq_u8,
        xor = veorq_u8,
    }

    #[inline(always)]
    fn gather<'a>(self, block: impl Fn(usize) -> &'a [u8; 16]) -> Self {
        // SAFETY: `self` proves NEON, and the load reads the 16 bytes of the block.
        Self(unsafe { vld1q_u8(block(0).as_ptr()) })
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8; MAX_LANES]) {
        // SAFETY: `self` proves NEON, and the store writes 16 of the 64 bytes.
        unsafe { vst1q_u8(bytes.as_mut_ptr(), self.0) }
    }
}
