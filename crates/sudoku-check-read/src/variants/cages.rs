//! Killer cages as apps and benchmarks keep them beside a board: `[{"cells": [[0, 0], [0, 1]], "sum": 3}]`.

use std::collections::HashSet;

use sudoku_check::{Cell, Rule, RuleKind};

use super::draft::number;
use crate::problem::Problem;
use crate::syntax::json;
use crate::syntax::value::Node;
use crate::words::is_one_of;

const TOTALS: &str = "sum total value";
/// The other keys of a cage. With any more, such as KenKen's `operation`, it may not be a killer's.
const ASIDE: &str = "cells id name color colour";

/// A cell as it is written, from 0 or from 1.
#[derive(Clone, Copy)]
enum Place {
    Name(Cell),
    Pair([usize; 2]),
    Index(usize),
}

/// Each total with its cells.
pub(crate) struct Cages(Vec<(i32, Vec<Place>)>);

impl Cages {
    pub fn is_key(path: &str) -> bool {
        is_one_of(path.rsplit('.').next().unwrap_or(path), "cages killer_cages killerCages")
    }

    /// `None` if the value has another key, or any other form.
    pub fn under(key: &str, node: &Node) -> Option<Self> {
        Self::is_key(key).then_some(())?;
        let parsed = node.text().and_then(json::parse);
        let cages = parsed.as_ref().unwrap_or(node).items().iter().map(cage).collect::<Option<Vec<_>>>()?;
        (!cages.is_empty() && node.fault().is_none()).then_some(Self(cages))
    }

    /// Their rules on a board of this side.
    pub fn rules(&self, side: usize) -> Result<Vec<Rule>, Problem> {
        let groups = cells(&Vec::from_iter(self.0.iter().map(|(_, places)| &places[..])), side)?;
        let rule = |((total, _), cells): (&(i32, _), Vec<Cell>)| {
            Rule::new(RuleKind::Killer).with_cells(cells).with_value(*total)
        };
        Ok(self.0.iter().zip(groups).map(rule).collect())
    }
}

/// The cells of a list of lists in which none comes twice, as labels would.
pub(super) fn cell_lists(node: &Node, side: usize) -> Option<Vec<Vec<Cell>>> {
    let lists = node.items().iter().map(|list| places(list.get(&["cells"]).unwrap_or(list)));
    let lists = lists.collect::<Option<Vec<_>>>()?;
    let groups = cells(&Vec::from_iter(lists.iter().map(Vec::as_slice)), side).ok()?;
    let different = groups.iter().flatten().collect::<HashSet<_>>().len();
    (different > 2 * side).then_some(groups)
}

/// Numbers start from 0 if one is 0, and from 1 if one would otherwise be off the board. Otherwise there is a doubt,
/// as there is if each index could be a row's digit and a column's.
fn cells(lists: &[&[Place]], side: usize) -> Result<Vec<Vec<Cell>>, Problem> {
    let places = || lists.iter().copied().flatten();
    let numbers = places().flat_map(|place| match *place {
        Place::Name(_) => Vec::new(),
        Place::Pair(pair) => pair.map(|line| (line, side)).into(),
        Place::Index(index) => vec![(index, side * side)],
    });
    let are_digits_from = |first: usize| {
        let fits = |line: usize| (first..first + side).contains(&line);
        places().all(|place| matches!(*place, Place::Index(index) if fits(index / 10) && fits(index % 10)))
    };
    let doubt = |cause| Err(Problem::new(cause).advise("name them as in \"r1c1\""));
    let first = match numbers.clone().map(|(number, _)| number).min() {
        _ if side < 10 && numbers.clone().any(|(number, _)| number >= 10) && (0..=1).any(are_digits_from) => {
            return doubt("the cells of these cages may be indices, or a row's digit and a column's");
        }
        None | Some(0) => 0,
        _ if numbers.clone().any(|(number, count)| number >= count) => 1,
        _ => return doubt("the cells of these cages may count from 0 or from 1"),
    };
    let cell = |place: &Place| match *place {
        Place::Name(cell) => cell,
        Place::Pair([row, column]) => Cell::new(row - first, column - first),
        Place::Index(index) => Cell::new((index - first) / side, (index - first) % side),
    };
    Ok(lists.iter().map(|places| places.iter().map(cell).collect()).collect())
}

fn cage(node: &Node) -> Option<(i32, Vec<Place>)> {
    let mut others = node.members().iter().filter(|(key, value)| !is_one_of(key, ASIDE) && value.is_set());
    let (_, total) = others.next().filter(|(key, _)| is_one_of(key, TOTALS) && others.next().is_none())?;
    Some((number(total).ok()?, places(node.get(&["cells"])?)?))
}

fn places(list: &Node) -> Option<Vec<Place>> {
    list.items().iter().map(place).collect::<Option<Vec<_>>>().filter(|places| !places.is_empty())
}

fn place(node: &Node) -> Option<Place> {
    let number = |node: &Node| usize::try_from(number(node).ok()?).ok();
    match (node.items(), node.get(&["row", "r"]).zip(node.get(&["column", "col", "c"]))) {
        ([row, column], _) | (_, Some((row, column))) => Some(Place::Pair([number(row)?, number(column)?])),
        _ => number(node).map(Place::Index).or_else(|| node.text()?.parse().ok().map(Place::Name)),
    }
}
