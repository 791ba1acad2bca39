//! Which digits each cell has in some solution. A **candidate** is a digit in a cell.
//!
//! A candidate is **settled** by a solution that has it, or by a search that finds none. A solution settles one in
//! every cell, so each search is steered towards those that are still **wanted**. What is known is kept, also when
//! the budget ends, so that the next question about the board starts from it.

use std::collections::HashSet;

use super::options::{Options, ones};
use super::{OutOfBudget, Search, learning};
use crate::variant::Digits;
use crate::{Board, Cell, Digit};

/// What is known of the candidates of a board that has no conflict. The lists have one set of digits a cell.
#[derive(Clone, Debug)]
pub(crate) struct Candidates {
    board: Board,
    /// Not ruled out.
    possible: Vec<Digits>,
    /// In one of the solutions at least, and in two.
    seen: Vec<Digits>,
    seen_twice: Vec<Digits>,
    solutions: HashSet<Box<[u8]>>,
    /// Asked about, and not settled.
    wanted: Vec<Digits>,
    /// Whether a cell is done with once it has been seen with two digits.
    two_are_enough: bool,
}

/// The candidates that are to be settled.
#[derive(Clone, Copy)]
pub(crate) enum Question<'a> {
    All,
    /// As many as tell whether each cell has more than one.
    WhichCellsVary,
    /// The digits of another board of this side.
    DigitsOf(&'a Board),
}

impl Candidates {
    /// What the givens and some of the solutions show.
    pub fn of(board: &Board, solutions: &[Board]) -> Self {
        let (options, none) = (Options::of(board), vec![0; board.values().len()]);
        let mut candidates = Self {
            board: board.clone(),
            possible: board.shape().cells().map(|cell| options.possible(cell)).collect(),
            seen: none.clone(),
            seen_twice: none.clone(),
            solutions: HashSet::new(),
            wanted: none,
            two_are_enough: false,
        };
        solutions.iter().for_each(|solution| candidates.note(solution.values()));
        candidates
    }

    /// Settles the candidates that the question is about. Those that are known already take no search.
    pub fn settle(&mut self, search: &mut Search, question: Question<'_>) -> Result<(), OutOfBudget> {
        self.two_are_enough = matches!(question, Question::WhichCellsVary);
        match question {
            Question::DigitsOf(board) => {
                self.wanted
                    .iter_mut()
                    .zip(board.values())
                    .for_each(|(wanted, value)| *wanted = (1 << value) >> 1);
            }
            _ => self.wanted.fill(Digits::MAX),
        }
        self.drop_settled();
        if self.wanted.iter().all(|&digits| digits == 0) {
            return Ok(());
        }
        let board = self.narrowed();
        match board.variant() {
            Some(variant) => search.solver(variant).seek(board.values(), &mut search.budget, self)?,
            None if board.shape().side() > 9 => learning::seek(&board, &mut search.budget, self)?,
            None => self.try_each(search, board)?,
        }
        // No solution has what is still wanted.
        (0..self.wanted.len()).for_each(|cell| self.rule_out(cell, self.wanted[cell]));
        Ok(())
    }

    /// Solves the board with each wanted candidate in turn. Up to 9x9 a search is too quick to be worth resuming.
    fn try_each(&mut self, search: &mut Search, board: Board) -> Result<(), OutOfBudget> {
        let mut givens = board.values().to_vec();
        for cell in 0..givens.len() {
            while let Some(digit) = ones(self.wanted[cell]).next() {
                givens[cell] = digit as u8 + 1;
                let trial = board.with_values(&givens[..]);
                if !trial.is_valid() || search.visit(&trial, 1, |solution| self.note(solution))? == 0 {
                    self.rule_out(cell, 1 << digit);
                }
            }
            givens[cell] = self.certain_value(cell);
        }
        Ok(())
    }

    /// The board with each cell filled that is known to be the same in all solutions, which shortens a search.
    pub fn narrowed(&self) -> Board {
        self.board.with_values((0..self.seen.len()).map(|cell| self.certain_value(cell)).collect::<Vec<_>>())
    }

    fn certain_value(&self, cell: usize) -> u8 {
        match self.possible[cell] {
            only if only.is_power_of_two() && only == self.seen[cell] => only.trailing_zeros() as u8 + 1,
            _ => self.board.values()[cell],
        }
    }

    /// Takes a solution, which may be known already.
    pub fn note(&mut self, solution: &[u8]) {
        if self.solutions.insert(solution.into()) {
            for ((seen, twice), value) in self.seen.iter_mut().zip(&mut self.seen_twice).zip(solution) {
                *twice |= *seen & 1 << (value - 1);
                *seen |= 1 << (value - 1);
            }
            self.drop_settled();
        }
    }

    fn rule_out(&mut self, cell: usize, digits: Digits) {
        self.possible[cell] &= !digits;
        self.wanted[cell] &= !digits;
    }

    fn drop_settled(&mut self) {
        for ((wanted, &possible), &seen) in self.wanted.iter_mut().zip(&self.possible).zip(&self.seen) {
            let is_done = self.two_are_enough & (seen & seen.wrapping_sub(1) != 0);
            *wanted &= if is_done { 0 } else { possible & !seen };
        }
    }

    pub(super) fn wanted(&self) -> &[Digits] {
        &self.wanted
    }

    /// For each cell, the digits that it has been seen with.
    pub fn lists(&self) -> Vec<Vec<Digit>> {
        let list = |&digits: &Digits| ones(digits).map(Digit::from_index).collect();
        self.seen.iter().map(list).collect()
    }

    /// The cells that have been seen with more than one digit.
    pub fn varying(&self) -> Vec<Cell> {
        let cells = self.board.shape().cells().zip(&self.seen);
        cells.filter(|(_, digits)| digits.count_ones() > 1).map(|(cell, _)| cell).collect()
    }

    pub fn is_possible(&self, cell: Cell, digit: Digit) -> bool {
        self.lists_digit(&self.possible, cell, digit)
    }

    pub fn is_seen_twice(&self, cell: Cell, digit: Digit) -> bool {
        self.lists_digit(&self.seen_twice, cell, digit)
    }

    fn lists_digit(&self, list: &[Digits], cell: Cell, digit: Digit) -> bool {
        self.board.shape().index_of(cell).is_some_and(|cell| list[cell] >> (digit.get() - 1) & 1 == 1)
    }
}
