//! The rules check over a batch.

use crate::{AnswerStatus, Batch, Kernel, Status, score};

impl Kernel {
    /// Each board's status under the rules alone: `Malformed`, `Conflict`, or else `partial` if it has a blank
    /// and `full` if not.
    pub(crate) fn screen(self, batch: &Batch<'_>, partial: Status, full: Status) -> Vec<Status> {
        let status = |index| match batch.board(index) {
            Err(_) => Status::Malformed,
            Ok(board) if !board.is_valid() => Status::Conflict,
            Ok(board) if board.is_full() => full,
            Ok(_) => partial,
        };
        (0..batch.len()).map(status).collect()
    }

    pub(crate) fn score_many(self, puzzles: &Batch<'_>, answers: &Batch<'_>) -> Vec<AnswerStatus> {
        let status = |index| match (puzzles.board(index), answers.board(index)) {
            (Ok(puzzle), Ok(answer)) => score(&puzzle, &answer).status(),
            _ => AnswerStatus::Malformed,
        };
        (0..puzzles.len()).map(status).collect()
    }
}
