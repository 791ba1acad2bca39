//! The few conditions that all rules are made of. Violations and the search know only these.

use std::sync::Arc;

use super::Paths;
use super::rank::Rank;
use crate::Shape;
use crate::sort::sort;

/// A cell's place in its board's [`Layout`](super::Layout).
pub(crate) type Index = u16;

/// A set of digits, in which bit 0 stands for the lowest.
pub(crate) type Digits = u32;

/// A cell times a coefficient.
pub(crate) type Term = (Index, i32);

/// For each digit of one cell, the digits that it allows another.
pub(crate) type Table = [Digits; Shape::MAX_SIDE];

#[derive(Clone, Debug)]
pub(crate) enum Constraint {
    /// Each cell holds one of the digits.
    Allowed {
        cells: Vec<Index>,
        digits: Digits,
    },
    /// No digit repeats. No cell is listed twice.
    Distinct {
        cells: Vec<Index>,
    },
    /// In each pair, the first cell's digit allows the second's.
    Pairs {
        pairs: Vec<[Index; 2]>,
        table: Box<Table>,
    },
    Sum {
        terms: Vec<Term>,
        total: i32,
    },
    EqualSums {
        sides: Vec<Vec<Term>>,
    },
    /// Each cell exceeds the one before by `step` or more.
    Rising {
        cells: Vec<Index>,
        step: i32,
    },
    /// The digits span no more than their number. It comes with a `Distinct` on the same cells.
    Run {
        cells: Vec<Index>,
    },
    /// For each need, at least that many cells hold one of its digits. No two needs share a digit, and no cell is
    /// listed twice.
    Contains {
        cells: Vec<Index>,
        needs: Vec<(Digits, usize)>,
    },
    /// The ends differ by `gap` or more, and the other cells are strictly inside their range, or outside it.
    Ends {
        cells: Vec<Index>,
        inside: bool,
        gap: i32,
    },
    /// If the cell at `place`, counted from 0, holds `v`, then the `v`th cell holds the digit. The cells of this and
    /// the next three are a unit that holds every digit, and the lowest is 1.
    Indexer {
        cells: Vec<Index>,
        place: usize,
        digit: Digits,
    },
    Sandwich {
        cells: Vec<Index>,
        total: i32,
    },
    XSum {
        cells: Vec<Index>,
        total: i32,
    },
    Skyscraper {
        cells: Vec<Index>,
        count: i32,
    },
    /// The digits spell one of the paths.
    Automaton {
        cells: Vec<Index>,
        paths: Arc<Paths>,
    },
    /// All the constraints of one branch hold.
    AnyOf {
        branches: Vec<Vec<Constraint>>,
    },
    /// The digits, in any order, are one of the sets. It comes with a `Distinct` on the same cells.
    Sets {
        cells: Vec<Index>,
        sets: Vec<Digits>,
    },
    /// The two halves of the cells hold each digit equally often. No cell is listed twice.
    SameDigits {
        cells: Vec<Index>,
    },
    /// The first cell counts the different digits in the others.
    Variety {
        cells: Vec<Index>,
    },
    /// It comes with an `Allowed` for the first digit of its line.
    Rank(Box<Rank>),
}

/// This many moves of an automaton take about as long to look at as one cell of another constraint.
pub(super) const MOVES_PER_CELL: usize = 16;

impl Constraint {
    /// How many cells it lists, with a share for the moves of an automaton.
    pub fn size(&self) -> usize {
        match self {
            Self::Automaton { cells, paths } => cells.len() + paths.move_count() / MOVES_PER_CELL,
            Self::AnyOf { branches } => {
                branches.len() + branches.iter().flatten().map(Self::size).sum::<usize>()
            }
            Self::Sets { cells, sets } => cells.len() + sets.len(),
            _ => {
                let mut count = 0;
                self.visit_cells(&mut |cells| count += cells.len());
                count
            }
        }
    }

    /// The cells that it bears on, in reading order and each once.
    pub fn cells(&self) -> Vec<usize> {
        let mut all = Vec::new();
        self.visit_cells(&mut |cells| all.extend(cells.iter().map(|&cell| usize::from(cell))));
        sort(&mut all);
        all.dedup();
        all
    }

    fn visit_cells(&self, see: &mut impl FnMut(&[Index])) {
        match self {
            Self::Pairs { pairs, .. } => see(pairs.as_flattened()),
            Self::Sum { terms, .. } => terms.iter().for_each(|term| see(&[term.0])),
            Self::EqualSums { sides } => sides.iter().flatten().for_each(|term| see(&[term.0])),
            Self::AnyOf { branches } => branches.iter().flatten().for_each(|it| it.visit_cells(see)),
            Self::Rank(rank) => see(&rank.edges[0]),
            Self::Allowed { cells, .. }
            | Self::Distinct { cells }
            | Self::Rising { cells, .. }
            | Self::Run { cells }
            | Self::Contains { cells, .. }
            | Self::Ends { cells, .. }
            | Self::Indexer { cells, .. }
            | Self::Sandwich { cells, .. }
            | Self::XSum { cells, .. }
            | Self::Skyscraper { cells, .. }
            | Self::Automaton { cells, .. }
            | Self::Sets { cells, .. }
            | Self::SameDigits { cells }
            | Self::Variety { cells } => see(cells),
        }
    }
}

/// A constraint with the rule that it comes from.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    /// The rule's place.
    pub rule: usize,
    pub constraint: Constraint,
    /// Whether it follows from the rule's other parts, and is only there to help the search.
    pub implied: bool,
}
