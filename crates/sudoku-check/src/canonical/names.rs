//! Renames digits in order of appearance, which gives the smallest cells that an arrangement can have.

use super::MAX_SIDE;

const UNNAMED: u8 = u8::MAX;

/// The new names of the values met so far. A blank stays 0.
#[derive(Clone, Copy)]
pub(super) struct Names {
    by_value: [u8; 16],
    /// The digits in the order that they were met.
    met: [u8; MAX_SIDE],
    len: u8,
}

impl Default for Names {
    fn default() -> Self {
        let by_value = std::array::from_fn(|value| if value == 0 { 0 } else { UNNAMED });
        Self { by_value, met: [0; MAX_SIDE], len: 0 }
    }
}

impl Names {
    /// The name of a value, if it has been met.
    pub(super) fn get(&self, value: u8) -> Option<u8> {
        Some(self.by_value[usize::from(value & 15)]).filter(|&name| name != UNNAMED)
    }

    /// The name of a value, which is the next free one if the value is new.
    #[inline(always)]
    pub(super) fn meet(&mut self, value: u8) -> u8 {
        self.get(value).unwrap_or_else(|| {
            self.met[usize::from(self.len)] = value;
            self.len += 1;
            self.by_value[usize::from(value & 15)] = self.len;
            self.len
        })
    }

    /// How many digits have been met.
    pub(super) fn len(&self) -> u8 {
        self.len
    }

    /// Forgets all but the first `len` digits.
    #[inline(always)]
    pub(super) fn truncate(&mut self, len: u8) {
        while self.len > len {
            self.len -= 1;
            self.by_value[usize::from(self.met[usize::from(self.len)] & 15)] = UNNAMED;
        }
    }
}
