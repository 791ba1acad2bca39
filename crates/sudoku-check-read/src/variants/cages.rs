//! Killer cages as apps and benchmarks keep them beside a board: `[{"cells": [[0, 0], [0, 1]], "sum": 3}]`.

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

    /// Their rules on a board of this side. The numbers start from 0 if one is 0, and from 1 if one would otherwise be
    /// off the board. Otherwise there is a doubt.
    pub fn rules(&self, side: usize) -> Result<Vec<Rule>, Problem> {
        let numbers = self.0.iter().flat_map(|(_, places)| places).flat_map(|place| match *place {
            Place::Name(_) => Vec::new(),
            Place::Pair(pair) => pair.map(|line| (line, side)).into(),
            Place::Index(index) => vec![(index, side * side)],
        });
        let first = match numbers.clone().map(|(number, _)| number).min() {
            None | Some(0) => 0,
            _ if numbers.clone().any(|(number, count)| number >= count) => 1,
            _ => {
                let problem = Problem::new("the cells of these cages may count from 0 or from 1");
                return Err(problem.advise("name them as in \"r1c1\""));
            }
        };
        let cell = |place: &Place| match *place {
            Place::Name(cell) => cell,
            Place::Pair([row, column]) => Cell::new(row - first, column - first),
            Place::Index(index) => Cell::new((index - first) / side, (index - first) % side),
        };
        let rule = |(total, places): &(i32, Vec<Place>)| {
            Rule::new(RuleKind::Killer).with_cells(places.iter().map(cell)).with_value(*total)
        };
        Ok(self.0.iter().map(rule).collect())
    }
}

fn cage(node: &Node) -> Option<(i32, Vec<Place>)> {
    let mut others = node.members().iter().filter(|(key, value)| !is_one_of(key, ASIDE) && value.is_set());
    let (_, total) = others.next().filter(|(key, _)| is_one_of(key, TOTALS) && others.next().is_none())?;
    let places = node.get(&["cells"])?.items().iter().map(place).collect::<Option<Vec<_>>>()?;
    Some((number(total).ok()?, places)).filter(|(_, places)| !places.is_empty())
}

fn place(node: &Node) -> Option<Place> {
    let number = |node: &Node| usize::try_from(number(node).ok()?).ok();
    match (node.items(), node.get(&["row", "r"]).zip(node.get(&["column", "col", "c"]))) {
        ([row, column], _) | (_, Some((row, column))) => Some(Place::Pair([number(row)?, number(column)?])),
        _ => number(node).map(Place::Index).or_else(|| node.text()?.parse().ok().map(Place::Name)),
    }
}
