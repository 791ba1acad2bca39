//! A board's units and rules, listed by cell. Unlike the search's model it has nothing that is only implied, so
//! that each struck digit has a cause that a person can see.

use crate::sort::sort_by_key;
use crate::variant::Constraint;
use crate::{Board, Unit};

/// Cells that must all differ. It is a **house** if it is large enough to hold every digit.
pub(super) struct Area {
    pub cells: Vec<usize>,
    pub origin: Origin,
}

#[derive(Clone, Copy)]
pub(super) enum Origin {
    Unit(Unit),
    Rule(usize),
}

/// Any other part of a rule.
pub(super) struct Condition {
    pub rule: usize,
    pub constraint: Constraint,
    /// Each once.
    pub cells: Vec<usize>,
}

pub(super) struct Frame {
    /// The houses come first, and the units first of all.
    pub areas: Vec<Area>,
    pub house_count: usize,
    pub conditions: Vec<Condition>,
    /// By cell, the places in those lists.
    pub areas_of: Vec<Vec<usize>>,
    pub conditions_of: Vec<Vec<usize>>,
}

impl Frame {
    pub fn of(board: &Board) -> Self {
        let units = board
            .units()
            .map(|(unit, members)| Area { cells: members.collect(), origin: Origin::Unit(unit) });
        let (mut areas, mut conditions): (Vec<_>, _) = (units.collect(), Vec::new());
        let parts = board.variant().into_iter().flat_map(|variant| &variant.parts);
        for part in parts.filter(|part| !part.implied) {
            let mut add = |constraint: Constraint| {
                conditions.push(Condition { rule: part.rule, cells: constraint.cells(), constraint })
            };
            match &part.constraint {
                distinct @ Constraint::Distinct { .. } => {
                    areas.push(Area { cells: distinct.cells(), origin: Origin::Rule(part.rule) });
                }
                // One rule can have all the pairs of the board, and a step bears on few.
                Constraint::Pairs { pairs, table } => {
                    pairs
                        .iter()
                        .for_each(|&pair| add(Constraint::Pairs { pairs: vec![pair], table: table.clone() }));
                }
                other => add(other.clone()),
            }
        }
        let is_house = |area: &Area| area.cells.len() == board.grid().digit_count();
        sort_by_key(&mut areas, |area| !is_house(area));
        Self {
            house_count: areas.partition_point(is_house),
            areas_of: by_cell(board, areas.iter().map(|area| &area.cells)),
            conditions_of: by_cell(board, conditions.iter().map(|condition| &condition.cells)),
            areas,
            conditions,
        }
    }
}

fn by_cell<'a>(board: &Board, lists: impl Iterator<Item = &'a Vec<usize>>) -> Vec<Vec<usize>> {
    let mut places = vec![Vec::new(); board.all_values().len()];
    for (place, cells) in lists.enumerate() {
        cells.iter().for_each(|&cell| places[cell].push(place));
    }
    places
}
