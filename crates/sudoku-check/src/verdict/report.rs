use crate::{Conflict, Status};

/// A board's status with the evidence for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub(super) status: Status,
    pub(super) conflicts: Vec<Conflict>,
}

impl Report {
    /// The verdict.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether the board is what was required.
    pub fn passed(&self) -> bool {
        self.status.passed()
    }

    /// With `Conflict`: every unit and digit that repeats.
    pub fn conflicts(&self) -> &[Conflict] {
        &self.conflicts
    }
}
