//! Which digits each cell has in some solution. A **candidate** is a digit in a cell.
//!
//! A candidate is **settled** by a solution that has it, or by a search that finds none. A solution settles one in
//! every cell, so each search is steered towards those that are still **wanted**. What is known is kept, also when
//! the budget ends, so that the next question about the board starts from it.

use std::collections::HashSet;

use super::options::Options;
use super::{OutOfBudget, Search, learning};
use crate::grid::ones;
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
    enough: Enough,
}

/// What is to be found out.
#[derive(Clone, Copy)]
pub(crate) enum Question<'a> {
    /// Which candidates are in a solution.
    All,
    /// The same for the digits of another board on this grid.
    DigitsOf(&'a Board),
    /// Which cells have more than one digit.
    WhichCellsVary,
    /// Which candidates are in just one solution.
    WhichAreRare,
}

/// What must be seen before a candidate is wanted no more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Enough {
    OneSolution,
    TwoSolutions,
    /// One solution, or any two digits in its cell.
    TwoDigits,
}

impl Candidates {
    /// What the givens and some of the solutions show.
    pub fn of(board: &Board, solutions: &[Board]) -> Self {
        let (options, none) = (Options::of(board), vec![0; board.all_values().len()]);
        let mut candidates = Self {
            board: board.clone(),
            possible: board.cells().map(|cell| options.possible(cell)).collect(),
            seen: none.clone(),
            seen_twice: none.clone(),
            solutions: HashSet::new(),
            wanted: none,
            enough: Enough::OneSolution,
        };
        solutions.iter().for_each(|solution| candidates.note(solution.all_values()));
        candidates
    }

    /// Settles the candidates that the question is about. Those that are known already take no search.
    pub fn settle(&mut self, search: &mut Search, question: Question<'_>) -> Result<(), OutOfBudget> {
        self.enough = match question {
            Question::All | Question::DigitsOf(_) => Enough::OneSolution,
            Question::WhichAreRare => Enough::TwoSolutions,
            Question::WhichCellsVary => Enough::TwoDigits,
        };
        match question {
            Question::DigitsOf(board) => {
                self.wanted
                    .iter_mut()
                    .zip(board.all_values())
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
            Some(variant) => {
                search.solver(variant).seek(board.all_values(), &mut search.budget, search.crew, self)?
            }
            // This search does not keep out of the solutions that it has found, so it cannot look for a second.
            None if board.shape().side() > 9 && self.enough != Enough::TwoSolutions => {
                learning::seek(&board, &mut search.budget, search.crew, self)?
            }
            None => self.try_each(search, board)?,
        }
        // No further solution has what is still wanted.
        (0..self.wanted.len()).for_each(|cell| self.give_up(cell, self.wanted[cell]));
        Ok(())
    }

    /// Solves the board with each wanted candidate in turn. Up to 9x9 a search is too quick to be worth resuming.
    fn try_each(&mut self, search: &mut Search, board: Board) -> Result<(), OutOfBudget> {
        let (mut givens, limit) =
            (board.all_values().to_vec(), 1 + u64::from(self.enough == Enough::TwoSolutions));
        for cell in 0..givens.len() {
            while let Some(digit) = ones(self.wanted[cell]).next() {
                givens[cell] = digit as u8 + 1;
                let trial = board.with_values(&givens[..]);
                if !trial.is_valid() || search.visit(&trial, limit, |solution| self.note(solution))? < limit {
                    self.give_up(cell, 1 << digit);
                }
            }
            givens[cell] = self.certain_value(cell);
        }
        Ok(())
    }

    /// The board with each cell filled that is known to be the same in all solutions, which shortens a search.
    fn narrowed(&self) -> Board {
        self.board.with_values((0..self.seen.len()).map(|cell| self.certain_value(cell)).collect::<Vec<_>>())
    }

    fn certain_value(&self, cell: usize) -> u8 {
        match self.possible[cell] {
            only if only.is_power_of_two() && only == self.seen[cell] => only.trailing_zeros() as u8 + 1,
            _ => self.board.all_values()[cell],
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

    /// Takes candidates that are in no solution but those that were noted.
    fn give_up(&mut self, cell: usize, digits: Digits) {
        self.possible[cell] &= !digits | self.seen[cell];
        self.wanted[cell] &= !digits;
    }

    fn drop_settled(&mut self) {
        let seen = if self.enough == Enough::TwoSolutions { &self.seen_twice } else { &self.seen };
        for ((wanted, &possible), &seen) in self.wanted.iter_mut().zip(&self.possible).zip(seen) {
            let is_done = (self.enough == Enough::TwoDigits) & (seen & seen.wrapping_sub(1) != 0);
            *wanted &= if is_done { 0 } else { possible & !seen };
        }
    }

    pub(super) fn possible(&self) -> &[Digits] {
        &self.possible
    }

    pub(super) fn wanted(&self) -> &[Digits] {
        &self.wanted
    }

    /// For each cell, the digits that it has been seen with.
    pub fn lists(&self) -> Vec<Vec<Digit>> {
        let list = |&digits: &Digits| ones(digits).map(|bit| self.board.grid().digit_at(bit)).collect();
        self.seen.iter().map(list).collect()
    }

    /// The cells that have been seen with more than one digit.
    pub fn varying(&self) -> Vec<Cell> {
        let cells = self.board.cells().zip(&self.seen);
        cells.filter(|(_, digits)| digits.count_ones() > 1).map(|(cell, _)| cell).collect()
    }

    /// The candidates that have been seen in just one solution.
    pub fn rare(&self) -> impl Iterator<Item = (Cell, Digit)> {
        let cells = self.board.cells().zip(self.seen.iter().zip(&self.seen_twice));
        cells.flat_map(move |(cell, (seen, twice))| {
            ones(seen & !twice).map(move |bit| (cell, self.board.grid().digit_at(bit)))
        })
    }

    pub fn is_possible(&self, cell: Cell, digit: Digit) -> bool {
        self.lists_digit(&self.possible, cell, digit)
    }

    pub fn is_seen_twice(&self, cell: Cell, digit: Digit) -> bool {
        self.lists_digit(&self.seen_twice, cell, digit)
    }

    fn lists_digit(&self, list: &[Digits], cell: Cell, digit: Digit) -> bool {
        let place = self.board.index_of(cell).zip(self.board.grid().place_of(digit));
        place.is_some_and(|(cell, bit)| list[cell] >> bit & 1 == 1)
    }
}
