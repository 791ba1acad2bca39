use super::*;
use crate::{Evidence, OutOfBudget, Report};

/// Each kind of evidence is as it is with the whole budget, or else missing and listed as omitted.
fn assert_omits_what_it_lacks(report: &Report, whole: &Report) {
    let shown = |report: &Report, kind| match kind {
        Evidence::Reason => format!("{:?}", report.reason()),
        Evidence::Core => format!("{:?}", report.core()),
        Evidence::CoreRules => format!("{:?}", report.core_rules()),
        Evidence::Suspects => format!("{:?}", report.suspects()),
        Evidence::SuspectRules => format!("{:?}", report.suspect_rules()),
        Evidence::Candidates => format!("{:?}", report.candidates()),
        Evidence::Undetermined => format!("{:?}", report.undetermined()),
        Evidence::Repairs => format!("{:?}", report.repairs()),
        Evidence::Additions => format!("{:?}", report.additions()),
        Evidence::Removals => format!("{:?}", report.removals()),
        Evidence::RedundantRules => format!("{:?}", report.redundant_rules()),
        Evidence::RemovalRules => format!("{:?}", report.removal_rules()),
        Evidence::Wrong | Evidence::Reasons | Evidence::Moves => "None".into(),
    };
    assert!(whole.omitted().is_empty() && report.omitted().is_sorted_by_key(|&kind| kind as u8));
    for &kind in Evidence::ALL {
        let expected = if report.omitted().contains(&kind) { "None".into() } else { shown(whole, kind) };
        assert_eq!(shown(report, kind), expected, "{kind}");
    }
}

#[test]
fn every_kind_of_evidence_says_when_it_runs_out_whatever_was_graded_before() {
    let (rng, checker, mut omitted) =
        (&mut Rng::with_seed(17), Checker::new(Requirement::Minimal), HashSet::new());
    for (board, _) in CASES.iter().step_by(3) {
        let answers = [mistyped(board, rng), solved(board.shape(), rng), mistyped(board, rng)];
        let (whole, scores) = (checker.explain(board), checker.explain_answers(board, &answers));
        for budget in [0, 100, 1000, 10_000] {
            let hurried = checker.clone().with_budget(budget);
            let (report, grader) = (hurried.explain(board), hurried.grader(board));
            if report.status() != Status::Undecided {
                assert_omits_what_it_lacks(&report, &whole);
                omitted.extend(report.omitted().iter().copied());
            }
            for (answer, whole) in answers.iter().zip(&scores) {
                let score = grader.explain(answer);
                assert_eq!(score, hurried.explain_answer(board, answer), "{board:?} {answer:?}");
                let (entries, has) = (score.entries(), |kind| !score.omitted().contains(&kind));
                assert_eq!(score.wrong(), whole.wrong().filter(|_| has(Evidence::Wrong)));
                assert_eq!(score.reasons(), whole.reasons().filter(|_| has(Evidence::Reasons)));
                assert_eq!(entries.is_undecided(), !has(Evidence::Wrong) && entries.filled() > 0);
                assert_eq!(grader.entries(answer), entries);
                omitted.extend(score.omitted().iter().copied());
            }
        }
    }
    let never: Vec<_> = Evidence::ALL.iter().filter(|kind| !omitted.contains(kind)).collect();
    assert_eq!(never, [&Evidence::Moves]);
}

#[test]
fn a_short_budget_withholds_answers_and_never_changes_them() {
    let rng = &mut Rng::with_seed(5);
    for (name, count) in [("2x2", 40), ("3x2", 30), ("3x3", 30), ("2x5", 12)] {
        let boards = boards(shape(name), count, rng);
        let (mut undecided, mut withheld) = (0, 0);
        for requirement in SEARCHED {
            let whole: Vec<_> = boards.iter().map(|board| Checker::new(requirement).explain(board)).collect();
            for budget in [0, 1, 5, 40, 1000] {
                let checker = Checker::new(requirement).with_budget(budget);
                for ((board, whole), status) in boards.iter().zip(&whole).zip(check_many(&checker, &boards)) {
                    let report = checker.explain(board);
                    assert_eq!(report.status(), status, "{board:?} with {budget}");
                    if status == Status::Undecided {
                        assert_eq!(report, Report::new(Status::Undecided));
                        undecided += 1;
                        continue;
                    }
                    assert_eq!((status, report.redundant()), (whole.status(), whole.redundant()));
                    assert_omits_what_it_lacks(&report, whole);
                    withheld += usize::from(report != *whole);
                }
            }
        }
        assert!(undecided > 0 && withheld > 0, "{name}");
    }
}

#[test]
fn no_budget_is_needed_where_no_guess_is() {
    let (rng, checker) = (&mut Rng::with_seed(6), Checker::new(Requirement::Unique).with_budget(0));
    for side in [4, 6, 9, 16, 25] {
        let shape = Shape::for_side(side).unwrap();
        assert_eq!(checker.check(&padded("11", side)).status(), Status::Conflict);
        assert_eq!(checker.check(&thinned(&solved(shape, rng), 0.9, rng)).status(), Status::Unique);
        assert_eq!(checker.check(&Board::empty(shape)).status(), Status::Undecided);
    }
}

#[test]
fn counting_without_a_limit_ends_with_the_budget() {
    let checker = Checker::new(Requirement::Valid).with_budget(20_000);
    for side in [8, 9, 10, 25] {
        assert_eq!(checker.count_solutions(&padded("", side), u64::MAX), Err(OutOfBudget));
    }
}
