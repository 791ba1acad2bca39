//! [`Vector`] for NEON.
//!
//! The vector's field is private, and only the entry points make one from nothing. So wherever one exists, the
//! CPU has NEON.

use std::arch::aarch64::*;

use super::vector::{MAX_LANES, Vector, lanewise};
use super::{Faults, Job, lanes, single};

#[target_feature(enable = "neon")]
pub(super) fn faults_neon(job: &Job<'_>) -> Vec<Faults> {
    lanes::faults(Neon(vdupq_n_u8(0)), job)
}

#[target_feature(enable = "neon")]
pub(super) fn has_conflict_neon(values: &[u8; 81]) -> bool {
    single::has_conflict(Neon(vdupq_n_u8(0)), values)
}

#[derive(Clone, Copy)]
struct Neon(uint8x16_t);

impl Vector for Neon {
    const LANES: usize = 16;

    lanewise! {
        interleave_low = vzip1q_u8,
        interleave_high = vzip2q_u8,
        look_up = vqtbl1q_u8,
        wrapping_add = vaddq_u8,
        saturating_add = vqaddq_u8,
        wrapping_sub = vsubq_u8,
        min = vminq_u8,
        max = vmaxq_u8,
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
