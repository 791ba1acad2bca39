//! The rules check, tuned. These kernels only flag boards; [`crate::rules`] explains the flagged ones.

#[cfg(target_arch = "aarch64")]
mod aarch64;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod lanes;
mod portable;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod single;
#[cfg(test)]
mod tests;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86_64;

use super::Isa;
use crate::{AnswerStatus, Batch, Board, Kernel, Shape, Status};

/// The faults of one board, as bits.
type Faults = u8;
const CONFLICT: Faults = 1;
const BLANK: Faults = 2;
const ILLEGAL: Faults = 4;
const CHANGED_GIVEN: Faults = 8;

/// Boards to check and, if they are answers, the puzzles whose givens they must keep.
#[derive(Clone, Copy)]
struct Job<'a> {
    len: usize,
    boards: Batch<'a>,
    puzzles: Option<Batch<'a>>,
}

impl Kernel {
    pub(crate) fn has_conflict(self, board: &Board) -> bool {
        match (self.0, <&[u8; 81]>::try_from(board.values())) {
            // SAFETY: a `Kernel` holds only instruction sets that the CPU reported, and `Avx512` includes AVX2.
            #[cfg(target_arch = "x86_64")]
            (Isa::Avx512 | Isa::Avx2, Ok(values)) => unsafe { x86_64::has_conflict_avx2(values) },
            // SAFETY: as above.
            #[cfg(target_arch = "aarch64")]
            (Isa::Neon, Ok(values)) => unsafe { aarch64::has_conflict_neon(values) },
            _ => portable::has_conflict(board.shape(), board.values()),
        }
    }

    /// Each board's status under the rules alone: `Malformed`, `Conflict`, or else `partial` if it has a blank
    /// and `full` if not.
    pub(crate) fn screen(self, batch: &Batch<'_>, partial: Status, full: Status) -> Vec<Status> {
        let job = Job { len: batch.len(), boards: *batch, puzzles: None };
        self.first_faults(
            &job,
            &[(ILLEGAL, Status::Malformed), (CONFLICT, Status::Conflict), (BLANK, partial)],
            full,
        )
    }

    /// Each answer's status, in its puzzle's boxes.
    pub(crate) fn score_many(self, puzzles: &Batch<'_>, answers: &Batch<'_>) -> Vec<AnswerStatus> {
        if puzzles.shape().side() != answers.shape().side() {
            return vec![AnswerStatus::Malformed; puzzles.len()];
        }
        let job = Job { len: puzzles.len(), boards: *answers, puzzles: Some(*puzzles) };
        let ranking = [
            (ILLEGAL, AnswerStatus::Malformed),
            (CHANGED_GIVEN, AnswerStatus::ChangedGiven),
            (CONFLICT, AnswerStatus::Conflict),
            (BLANK, AnswerStatus::Incomplete),
        ];
        self.first_faults(&job, &ranking, AnswerStatus::Correct)
    }

    /// For each board, the status of the first fault in `ranking` that it has, or else `faultless`.
    fn first_faults<S: Copy, const N: usize>(
        self,
        job: &Job<'_>,
        ranking: &[(Faults, S); N],
        faultless: S,
    ) -> Vec<S> {
        let status = |faults: Faults| {
            ranking
                .iter()
                .rfold(faultless, |later, &(fault, status)| if faults & fault != 0 { status } else { later })
        };
        self.faults(job).into_iter().map(status).collect()
    }

    fn faults(self, job: &Job<'_>) -> Vec<Faults> {
        match if job.boards.shape() == Shape::CLASSIC { self.0 } else { Isa::Portable } {
            // SAFETY: a `Kernel` holds only instruction sets that the CPU reported.
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512 => unsafe { x86_64::faults_avx512(job) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2 => unsafe { x86_64::faults_avx2(job) },
            // SAFETY: as above.
            #[cfg(target_arch = "aarch64")]
            Isa::Neon => unsafe { aarch64::faults_neon(job) },
            Isa::Portable => portable::faults(job),
        }
    }
}
