//! The checker's ways to judge the entries of answers, alone or in a batch.

use super::{Checker, Grader};
use crate::{AnswerStatus, Batch, Board, Encoding, Entries, Requirement, Score, Status, Tokens};

impl Checker {
    /// What [`score`](crate::score) gives, with [`Score::wrong`] and [`Score::reasons`]. Each search for those may take
    /// a sixteenth of the budget. The requirement plays no part. For further answers, keep a [`Grader`].
    ///
    /// ```
    /// use sudoku_check::{Cell, Checker, Requirement};
    ///
    /// let (puzzle, answer) = ("12.43.1.2.4.4..1".parse()?, "12343.1.2.4.42.1".parse()?);
    /// let score = Checker::new(Requirement::Valid).explain_answer(&puzzle, &answer);
    /// assert_eq!(score.wrong(), Some(&[Cell::new(3, 1)][..]));
    /// assert_eq!((score.entries().blanks(), score.entries().filled(), score.entries().right()), (7, 2, 1));
    /// # Ok::<(), sudoku_check::BoardError>(())
    /// ```
    pub fn explain_answer(&self, puzzle: &Board, answer: &Board) -> Score {
        self.grader(puzzle).explain(answer)
    }

    /// What [`Checker::explain_answer`] gives each of several answers to one puzzle, which is solved only once.
    pub fn explain_answers<'a>(
        &self,
        puzzle: &Board,
        answers: impl IntoIterator<Item = &'a Board>,
    ) -> Vec<Score> {
        let grader = self.grader(puzzle);
        answers.into_iter().map(|answer| grader.explain(answer)).collect()
    }

    /// The [`Score::entries`] that [`Checker::explain_answer`] gives each puzzle's answer, much faster. A run of
    /// equal puzzles is solved once.
    ///
    /// A missing or malformed answer fills nothing, and a malformed puzzle has no blanks.
    pub fn count_entries(&self, puzzles: &Batch<'_>, answers: &Batch<'_>) -> Vec<Entries> {
        let (shape, size) = (puzzles.shape(), puzzles.shape().cell_count());
        let (mut puzzle, mut answer) = (vec![0; size], vec![0; size]);
        let mut counts = vec![Entries::default(); puzzles.len()];
        // The puzzles that must be solved, end to end, and each answer to them with its puzzle's place there.
        let (mut distinct, mut pending) = (Vec::new(), Vec::new());
        for (index, status) in crate::score_many(puzzles, answers).into_iter().enumerate() {
            if !puzzles.decode(index, &mut puzzle) {
                continue;
            }
            if status == AnswerStatus::Malformed || !answers.decode(index, &mut answer) {
                answer.fill(0);
            }
            counts[index] = Entries::of(&puzzle, &answer, (status.passed()).then_some(&answer));
            if !status.passed() && counts[index].filled() > 0 {
                if !distinct.ends_with(&puzzle) {
                    distinct.extend_from_slice(&puzzle);
                }
                pending.push((index, distinct.len() - size));
            }
        }
        let starts: Vec<usize> = (0..distinct.len()).step_by(size).collect();
        let batch = Batch::at_offsets(&distinct, &starts, shape, Encoding::Integers(Tokens::Digits));
        let budget = self.evidence_search(&Board::empty(shape)).budget;
        let reports = Self { requirement: Requirement::Unique, budget, ..*self }.report_many(&batch);
        let mut grader: Option<Grader> = None;
        for (index, start) in pending {
            let puzzle = &distinct[start..][..size];
            answers.decode(index, &mut answer);
            match reports.statuses()[start / size] {
                Status::Unique => {
                    counts[index] = Entries::of(puzzle, &answer, Some(reports.solutions(start / size)));
                }
                Status::Ambiguous => {
                    let board = |values: &[u8]| Board::from_values(shape, values);
                    let solutions = reports.solutions(start / size).chunks(size).map(board);
                    grader.take_if(|grader| grader.puzzle().values() != puzzle);
                    let grader = grader
                        .get_or_insert_with(|| self.grader(&board(puzzle)).knowing(solutions.collect()));
                    counts[index] = grader.entries(&board(&answer));
                }
                Status::Undecided => counts[index] = counts[index].undecided(),
                _ => {}
            }
        }
        counts
    }
}
