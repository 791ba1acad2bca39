//! The clues that stand outside the grid, in SVG.

use std::collections::BTreeMap;

use sudoku_check::{Cell, Rule, RuleKind as Kind};

use super::pen::{Pen, Point};
use crate::terms;

/// The width of one row of clues around the grid.
const BAND: usize = 30;
/// Clues that share a place stand behind each other, up to this many.
const MOST_BANDS: usize = 4;

/// Where a clue stands.
pub(super) struct Spot {
    first: Cell,
    /// The way that the clue looks, as x and y.
    step: (isize, isize),
    /// The number of clues between it and the grid.
    band: usize,
}

/// The room that the clues need on each side of the grid.
pub(super) fn room(rules: &[Rule]) -> usize {
    spots(rules).flatten().map(|spot| (spot.band + 1) * BAND).max().unwrap_or(0)
}

/// The spot of each rule that has one.
pub(super) fn spots(rules: &[Rule]) -> impl Iterator<Item = Option<Spot>> {
    let mut taken = BTreeMap::new();
    rules.iter().map(move |rule| {
        let is_outside = rule.kind() == Kind::LittleKiller || terms::is_beside_line(rule.kind());
        let place = |cell: &Cell| (cell.column() as isize, cell.row() as isize);
        let first = *rule
            .cells()
            .first()
            .filter(|_| is_outside && !rule.cells().iter().any(|cell| cell.is_extra()))?;
        let (x, y) = place(&first);
        let step = match rule.cells().get(1).map(place) {
            Some(second) => ((second.0 - x).signum(), (second.1 - y).signum()),
            // A diagonal of one cell cuts off a corner. Its clue stands to the left or right.
            None => (if x == 0 { 1 } else { -1 }, if y == 0 { -1 } else { 1 }),
        };
        let count = taken.entry((x - step.0, y - step.1)).or_insert(0);
        *count += 1;
        Some(Spot { first, step, band: MOST_BANDS.min(*count) - 1 })
    })
}

impl Spot {
    /// An X-sum is ringed and a skyscraper clue is framed, to tell them from a sandwich. The rest have a letter.
    pub fn draw(&self, rule: &Rule, letter: &str, pen: &mut Pen) {
        let step = Point::of_step(self.step);
        let centre = pen.at(self.first).moved(step, -((pen.layout.cell + self.band * BAND) as f32));
        match rule.kind() {
            Kind::XSum => pen.circle(centre, 12.0, ""),
            Kind::Skyscraper => pen.rectangle([centre; 2], 10.0, ""),
            Kind::LittleKiller => {
                let tip = centre.moved(step, 15.5);
                pen.line(&[centre.moved(step, 8.5), tip], "");
                pen.chevron(tip, centre.heading(tip), 3.5);
            }
            _ => {}
        }
        let letter = (!letter.is_empty()).then(|| format!(r#"<tspan font-size="9">{letter} </tspan>"#));
        let text = format!("{}{}", letter.unwrap_or_default(), rule.value().unwrap_or_default());
        pen.text(centre, 14.0, &text, Pen::SOLID);
    }
}
