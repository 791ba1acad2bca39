//! The corners of cells, in which totals and other labels stand, so that none covers another.

use std::collections::{BTreeMap, BTreeSet};

use sudoku_check::{Cell, Rule, RuleKind};

use super::pen::{Pen, Point, neighbour, text_width};

/// The size of a cage's total, and of other small numbers.
pub(super) const SMALL: f32 = 9.0;

/// As x and y, in the order in which they are taken. The top right one may hold the number of a step.
const CORNERS: [(isize, isize); 4] = [(-1, -1), (-1, 1), (1, 1), (1, -1)];

/// Cages that share a cell lie inside each other, up to this many.
const MOST_DEPTHS: usize = 4;

pub(super) struct Corners {
    taken: BTreeSet<(Cell, (isize, isize))>,
    /// By cell, a bit for each depth at which an outline runs around it.
    depths: BTreeMap<Cell, u32>,
}

impl Corners {
    /// Those under the rules' quadruples are taken from the start.
    pub fn of(rules: &[Rule]) -> Self {
        let mut taken = BTreeSet::new();
        for cells in rules.iter().filter(|rule| rule.kind() == RuleKind::Quadruple).map(Rule::cells) {
            let inwards = |cell: Cell, line: fn(Cell) -> usize| {
                if cells.iter().any(|&other| line(other) > line(cell)) { 1 } else { -1 }
            };
            taken.extend(
                cells.iter().map(|&cell| (cell, (inwards(cell, Cell::column), inwards(cell, Cell::row)))),
            );
        }
        Self { taken, depths: BTreeMap::new() }
    }

    /// How many outlines the next one around these cells lies within.
    pub fn depth(&mut self, cells: &[Cell]) -> usize {
        let used = cells.iter().filter_map(|cell| self.depths.get(cell)).fold(0, |used, own| used | own);
        let depth = (used.trailing_ones() as usize).min(MOST_DEPTHS - 1);
        cells.iter().for_each(|&cell| *self.depths.entry(cell).or_default() |= 1 << depth);
        depth
    }

    /// Writes a text in the first free corner of these cells, or else in the very first.
    pub fn label(&mut self, pen: &mut Pen, cells: &[Cell], text: &str) {
        let size = ((pen.layout.cell - 4) as f32 / text_width(text, 1.0)).floor().clamp(7.0, SMALL);
        let width = text_width(text, size);
        // A wide one fills both corners of its edge, and may reach into the next cell.
        let spots = |&(cell, (x, y)): &(Cell, (isize, isize))| {
            let all = [(cell, (x, y)), (cell, (-x, y)), (neighbour(cell, (-x, 0)), (x, y))];
            all.into_iter().take(1 + (width / (pen.layout.cell / 2) as f32) as usize)
        };
        let mut all = cells.iter().flat_map(|&cell| CORNERS.map(|corner| (cell, corner)));
        let free = all.clone().find(|spot| spots(spot).all(|it| !self.taken.contains(&it)));
        let Some(spot @ (cell, (x, y))) = free.or(all.next()).filter(|_| !text.is_empty()) else { return };
        self.taken.extend(spots(&spot));
        let offset = Point(x as f32 * (16.0 - width / 2.0), y as f32 * 12.0);
        pen.label(pen.at(cell).moved(offset, 1.0), size, text);
    }
}
