//! The few conditions that all rules are made of. Violations and the search know only these.

use crate::Shape;

/// A cell's place on the board, counting row by row.
pub(crate) type Index = u16;

/// A set of digits, in which bit 0 stands for 1.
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
    /// If the cell at `place`, counted from 0, holds `v`, then the `v`th cell holds `place + 1`. The cells are a unit.
    Indexer {
        cells: Vec<Index>,
        place: usize,
    },
    /// The cells of this and the next two are a row or a column.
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
}

impl Constraint {
    /// How many cells it lists.
    pub fn size(&self) -> usize {
        match self {
            Self::Pairs { pairs, .. } => 2 * pairs.len(),
            Self::Sum { terms, .. } => terms.len(),
            Self::EqualSums { sides } => sides.iter().map(Vec::len).sum(),
            Self::Allowed { cells, .. }
            | Self::Distinct { cells }
            | Self::Rising { cells, .. }
            | Self::Run { cells }
            | Self::Contains { cells, .. }
            | Self::Ends { cells, .. }
            | Self::Indexer { cells, .. }
            | Self::Sandwich { cells, .. }
            | Self::XSum { cells, .. }
            | Self::Skyscraper { cells, .. } => cells.len(),
        }
    }

    /// The cells that it bears on, in reading order and each once.
    pub fn cells(&self) -> Vec<usize> {
        let mut cells: Vec<Index> = match self {
            Self::Pairs { pairs, .. } => pairs.concat(),
            Self::Sum { terms, .. } => terms.iter().map(|term| term.0).collect(),
            Self::EqualSums { sides } => sides.iter().flatten().map(|term| term.0).collect(),
            Self::Allowed { cells, .. }
            | Self::Distinct { cells }
            | Self::Rising { cells, .. }
            | Self::Run { cells }
            | Self::Contains { cells, .. }
            | Self::Ends { cells, .. }
            | Self::Indexer { cells, .. }
            | Self::Sandwich { cells, .. }
            | Self::XSum { cells, .. }
            | Self::Skyscraper { cells, .. } => cells.clone(),
        };
        cells.sort_unstable();
        cells.dedup();
        cells.into_iter().map(usize::from).collect()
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
