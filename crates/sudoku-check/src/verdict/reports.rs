//! The verdicts on a batch, with the solutions that were found on the way.

use std::ops::Range;

use super::{Checker, Report};
use crate::{Batch, Board, Shape, Status};

/// The statuses of a batch, and the solutions that its reports show. It comes from [`Checker::report_many`].
#[derive(Clone, Debug)]
pub struct Reports {
    checker: Checker,
    shape: Shape,
    statuses: Vec<Status>,
    /// Solutions, end to end. Some that were found on the way belong to no report.
    values: Vec<u8>,
    /// Where those of each board are. Empty if no board was solved.
    spans: Vec<Range<usize>>,
}

impl Checker {
    /// What [`Checker::check_many`] finds, with the solutions kept, for boards whose reports are wanted too.
    ///
    /// ```
    /// use sudoku_check::{Batch, Checker, Encoding, Requirement, Shape, Status};
    ///
    /// let batch = Batch::strided(b"12.43.1.2.4.4..1", 16, Shape::for_side(4)?, Encoding::Text)?;
    /// let reports = Checker::new(Requirement::Unique).report_many(&batch);
    /// assert_eq!(reports.statuses(), [Status::Unique]);
    /// assert_eq!(reports.report(0, &batch.board(0)?).solution(), Some(&"1234341221434321".parse()?));
    /// # Ok::<(), sudoku_check::BoardError>(())
    /// ```
    pub fn report_many(&self, batch: &Batch<'_>) -> Reports {
        let (mut values, mut spans) = (Vec::new(), Vec::new());
        let statuses = self.decide_many(
            batch,
            Some(&mut |index, solutions| {
                if spans.is_empty() {
                    spans = vec![0..0; batch.len()];
                    values.reserve(batch.len() * solutions.len());
                }
                spans[index] = values.len()..values.len() + solutions.len();
                values.extend_from_slice(solutions);
            }),
        );
        Reports { checker: self.clone(), shape: batch.shape(), statuses, values, spans }
    }
}

impl Reports {
    /// The status of each board.
    pub fn statuses(&self) -> &[Status] {
        &self.statuses
    }

    /// The values of the solutions in a board's report, end to end: none, one, or two if it is ambiguous.
    pub fn solutions(&self, index: usize) -> &[u8] {
        self.spans.get(index).map_or(&[], |span| &self.values[span.clone()])
    }

    /// What [`Checker::check`] reports of `board`, which must be the one at this index, without solving it again.
    /// A redundant board is searched again, to list its redundant givens. So is a board that the batch could not
    /// hold: one that it calls malformed, or one with rules.
    pub fn report(&self, index: usize, board: &Board) -> Report {
        match self.statuses.get(index).filter(|_| board.is_classic()) {
            Some(Status::Malformed | Status::Conflict | Status::Redundant) | None => {
                self.checker.check(board)
            }
            Some(&status) => {
                let solutions = self.solutions(index).chunks(self.shape.cell_count());
                Report::searched(
                    status,
                    board,
                    solutions.map(|values| Board::from_values(self.shape, values)).collect(),
                )
            }
        }
    }
}
