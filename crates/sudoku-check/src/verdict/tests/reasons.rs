use std::mem::discriminant;

use super::replay::Replay;
use super::*;
use crate::{Cause, Reason};

/// Replays reasons, and notes what kinds they are of.
#[derive(Default)]
struct Tally {
    reasons: Vec<Reason>,
    /// The sides of those that are long for their side, and whether their boards are classic.
    long: HashSet<(usize, bool)>,
    unexplained: usize,
}

impl Tally {
    fn check(&mut self, board: &Board, reason: Option<&Reason>) {
        let Some(reason) = reason else {
            assert!(board.is_valid() && !Replay::of(board).comes_to_a_dead_end(|_, _| true), "{board:?}");
            self.unexplained += 1;
            return;
        };
        Replay::of(board).assert_holds(reason);
        self.long.extend(
            (reason.steps().len() > board.shape().side() / 6)
                .then_some((board.shape().side(), board.rules().is_empty())),
        );
        self.reasons.push(reason.clone());
    }

    fn assert_varied(&self, kinds_of_dead_end: usize) {
        let steps = || self.reasons.iter().flat_map(Reason::steps);
        let causes: HashSet<_> = steps().map(|step| discriminant::<Cause>(&step.cause())).collect();
        let dead_ends: HashSet<_> = self.reasons.iter().map(|it| discriminant(&it.dead_end())).collect();
        assert_eq!((causes.len(), dead_ends.len()), (3, kinds_of_dead_end));
        assert!(steps().any(|step| step.rules().len() > 1) && self.unexplained > 0);
        for side in [4, 6, 9] {
            assert!(self.long.contains(&(side, true)) && self.long.contains(&(side, false)), "{side}");
        }
    }
}

#[test]
fn the_reason_of_an_unsolvable_board_replays_and_is_missing_only_where_there_is_none() {
    let (rng, checker) = (&mut Rng::with_seed(13), Checker::new(Requirement::Solvable));
    let mut tally = Tally::default();
    for (puzzle, _) in CASES.iter().filter(|it| it.0.shape().side() <= 9) {
        for board in [puzzle.clone(), mistyped(puzzle, rng), mistyped(puzzle, rng), mistyped(puzzle, rng)] {
            match checker.explain(&board) {
                report if report.status() == Status::Unsolvable => tally.check(&board, report.reason()),
                report => assert_eq!(report.reason(), None),
            }
        }
    }
    tally.assert_varied(3);
}

#[test]
fn the_first_wrong_entries_have_reasons_that_replay() {
    let (rng, checker) = (&mut Rng::with_seed(14), Checker::new(Requirement::Valid));
    let (mut tally, mut apart) = (Tally::default(), 0);
    for (puzzle, all) in CASES.clone() {
        let (shape, grader) = (puzzle.shape(), checker.grader(&puzzle));
        for (strays, share) in [(0, 0.0), (0, 0.0), (1, 0.1), (shape.side(), 0.4)] {
            let mut answer = mistyped(&puzzle, rng);
            for cell in shape.cells().filter(|&cell| puzzle.get(cell).is_none() && !all.is_empty()) {
                if rng.f64() < share {
                    answer.set(cell, all[rng.usize(..all.len())].get(cell)).unwrap();
                }
            }
            (0..strays).for_each(|_| answer = with_move(&answer, any_move(shape, rng)));
            let score = grader.explain(&answer);
            assert_eq!((score.reasons().is_none(), score.omitted()), (all.is_empty(), &[][..]), "{puzzle:?}");
            let Some(reasons) = score.reasons() else { continue };

            let entries = answer.givens().filter(|&(cell, _)| puzzle.get(cell).is_none());
            let (right, wrong): (Vec<_>, Vec<_>) =
                entries.partition(|&(cell, digit)| all.iter().any(|it| it.get(cell) == Some(digit)));
            assert_eq!(score.wrong().unwrap(), wrong.iter().map(|it| it.0).collect::<Vec<_>>());
            let explained: Vec<_> = reasons.iter().map(|it| (it.cell(), it.digit())).collect();
            assert_eq!(explained, wrong[..wrong.len().min(3)], "{puzzle:?} {answer:?}");
            let is_shared =
                all.iter().any(|it| right.iter().all(|&(cell, digit)| it.get(cell) == Some(digit)));
            apart += usize::from(!is_shared && !wrong.is_empty());
            let sound =
                right.iter().filter(|_| is_shared).fold(puzzle.clone(), |it, &one| with_move(&it, one));
            for entry in reasons {
                tally.check(&with(&sound, entry.cell(), Some(entry.digit())), entry.reason());
            }
        }
    }
    tally.assert_varied(5);
    assert!(apart > 0);
}
