//! Which costly evidence goes with which status, and the budget of each kind.

use super::clues::{self, Clues};
use super::report::Costly;
use super::{Checker, Report, Status, ambiguity, chain, repairs};
use crate::search::{Candidates, Question, Search};
use crate::{Board, DeadEnd, Evidence, OutOfBudget};

impl Checker {
    /// What [`Checker::check`] reports, and the costly evidence too, from [`Report::core`] on. Each kind may take a
    /// further sixteenth of the budget.
    pub fn explain(&self, board: &Board) -> Report {
        self.explain_report(self.check(board), board)
    }

    /// Adds the costly evidence to `report`, which must be the one on this board.
    #[doc(hidden)]
    pub fn explain_report(&self, report: Report, board: &Board) -> Report {
        if !board.is_valid()
            || report.solutions.iter().any(|solution| {
                solution.grid() != board.grid() || solution.all_values().len() != board.all_values().len()
            })
        {
            return report;
        }
        let mut inquiry = Inquiry { checker: self, board, found: Costly::default() };
        match report.status {
            Status::Unsolvable => inquiry.unsolvable(report.dead_end),
            Status::Ambiguous => inquiry.ambiguous(&report.solutions),
            Status::Minimal => inquiry.needless_rules(),
            Status::Redundant => {
                let givens = report.redundant.iter().copied();
                inquiry.found.removals =
                    inquiry.ask(Evidence::Removals, |search| ambiguity::removals(search, board, givens));
                inquiry.needless_rules();
            }
            _ => {}
        }
        let costly = (inquiry.found != Costly::default()).then(|| Box::new(inquiry.found));
        Report { costly, ..report }
    }
}

/// The costly evidence on one board, as it is gathered.
struct Inquiry<'a> {
    checker: &'a Checker,
    board: &'a Board,
    found: Costly,
}

impl Inquiry<'_> {
    /// Gives one kind its own budget, and notes if that runs out.
    fn ask<T>(
        &mut self,
        kind: Evidence,
        find: impl FnOnce(&mut Search) -> Result<T, OutOfBudget>,
    ) -> Option<T> {
        find(&mut self.checker.evidence_search(self.board))
            .inspect_err(|_| self.found.omitted.push(kind))
            .ok()
    }

    fn unsolvable(&mut self, dead_end: Option<DeadEnd>) {
        let (board, has_rules) = (self.board, !self.board.rules().is_empty());
        self.found.reason = self.ask(Evidence::Reason, |search| chain::reason(search, board)).flatten();
        let core = self.ask(Evidence::Core, |search| clues::core(search, board, dead_end));
        if has_rules {
            self.found.core_rules =
                self.ask(Evidence::CoreRules, |_| Ok(core.as_ref().ok_or(OutOfBudget)?.rules.clone()));
        }
        self.found.core = core.as_ref().map(|core| core.givens.clone());
        let Clues { givens, rules } = core.unwrap_or_else(|| Clues::of(board));
        let suspects = self.ask(Evidence::Suspects, |search| clues::suspect_givens(search, board, &givens));
        if has_rules {
            self.found.suspect_rules = self
                .ask(Evidence::SuspectRules, |search| clues::rules_without_which(search, board, &rules, 1));
        }
        self.found.repairs = self.ask(Evidence::Repairs, |search| {
            repairs::changes(search, board, suspects.as_deref().ok_or(OutOfBudget)?)
        });
        self.found.suspects = suspects;
    }

    /// Each kind goes on from what is known of the candidates. If all are settled, `undetermined` takes no search.
    fn ambiguous(&mut self, solutions: &[Board]) {
        let (board, mut known) = (self.board, Candidates::of(self.board, solutions));
        self.found.candidates = self
            .ask(Evidence::Candidates, |search| known.settle(search, Question::All))
            .map(|()| known.lists());
        self.found.undetermined = self
            .ask(Evidence::Undetermined, |search| known.settle(search, Question::WhichCellsVary))
            .map(|()| known.varying());
        let repairs = self.ask(Evidence::Repairs, |search| repairs::completions(search, board, &mut known));
        self.found.additions = self.ask(Evidence::Additions, |search| {
            ambiguity::additions(search, board, repairs.as_deref().ok_or(OutOfBudget)?)
        });
        self.found.repairs = repairs;
    }

    fn needless_rules(&mut self) {
        let board = self.board;
        if board.rules().is_empty() {
            return;
        }
        let redundant = self.ask(Evidence::RedundantRules, |search| {
            clues::rules_without_which(search, board, &Clues::of(board).rules, 2)
        });
        self.found.removal_rules = self.ask(Evidence::RemovalRules, |search| {
            clues::removal_rules(search, board, redundant.as_deref().ok_or(OutOfBudget)?)
        });
        self.found.redundant_rules = redundant;
    }
}
