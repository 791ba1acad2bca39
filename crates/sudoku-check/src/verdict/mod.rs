//! From a board and a requirement to a status and its evidence.

mod report;
mod status;

pub use report::Report;
pub use status::{Requirement, Status};

use crate::{Batch, Board, Kernel};

/// Checks boards against one [`Requirement`].
#[derive(Clone, Debug)]
pub struct Checker {
    requirement: Requirement,
    kernel: Kernel,
}

impl Checker {
    /// A checker on the fastest kernel that this CPU has.
    pub fn new(requirement: Requirement) -> Self {
        Self { requirement, kernel: Kernel::best() }
    }

    /// The same checker on another kernel.
    #[must_use]
    pub fn with_kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// One board's status, with its evidence.
    pub fn check(&self, board: &Board) -> Report {
        if !board.is_valid() {
            return Report { status: Status::Conflict, conflicts: board.conflicts() };
        }
        let status = match self.requirement {
            Requirement::Valid => Status::Valid,
            Requirement::Solved if board.is_full() => Status::Solved,
            Requirement::Solved => Status::Incomplete,
        };
        Report { status, conflicts: Vec::new() }
    }

    /// The status that [`Checker::check`] gives each board, much faster and without the evidence.
    pub fn check_many(&self, batch: &Batch<'_>) -> Vec<Status> {
        match self.requirement {
            Requirement::Valid => self.kernel.screen(batch, Status::Valid, Status::Valid),
            Requirement::Solved => self.kernel.screen(batch, Status::Incomplete, Status::Solved),
        }
    }
}
