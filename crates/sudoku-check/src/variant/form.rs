//! The fields that a kind of rule takes, and the check that a rule has just those.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{Layout, Rule};
use crate::sort::sort;
use crate::{BoardError, Cell, Grid};

/// These two keep every sum within an `i32`.
const MAX_VALUE: i32 = 1_000_000;
const MAX_COEFFICIENT: i32 = 1000;
const MAX_STATE: i32 = 1 << 16;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cells {
    None,
    /// One or more, in any order.
    Set,
    /// The same, and each is an extra cell.
    Extras,
    /// At least this many, in order.
    Path(usize),
    Two,
    /// The digits of a number.
    Pill,
    /// A whole row or column, from either end.
    Line,
    /// Any number, in order, with one at least here or in the groups.
    OrGroups,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Groups {
    None,
    /// At least this many, none of them empty.
    Sets(usize),
    /// Two or more of one length.
    Matching,
    /// Any number of pairs that share an edge.
    Neighbours,
    /// No cell is in two. On the usual grid each is as large as a row, and on any other no larger than the digits are many.
    Regions,
    /// Two or more of one length, each in any order.
    Alike,
    /// Any number, each in order.
    Lists,
    /// The same, and they are in order too.
    Series,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Values {
    None,
    Digits,
    /// One for each cell, or none at all.
    Coefficients,
    States,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tuples {
    None,
    /// Each has a digit for each cell.
    Rows,
    /// One or more sets of digits.
    Sets,
    /// The same, and no digit is in two.
    Classes,
    /// Each is a count and a digit.
    Counts,
    /// Each is a state, the state that each digit leads to, and perhaps the one that a gap leads to.
    Moves,
}

pub(super) struct Form {
    cells: Cells,
    groups: Groups,
    value: Option<RangeInclusive<i32>>,
    needs_value: bool,
    values: Values,
    tuples: Tuples,
    has_pattern: bool,
    has_rules: bool,
    allows_repeats: bool,
}

impl Form {
    pub const BARE: Self = Self::on(Cells::None);

    pub const fn on(cells: Cells) -> Self {
        Self {
            cells,
            groups: Groups::None,
            value: None,
            needs_value: false,
            values: Values::None,
            tuples: Tuples::None,
            has_pattern: false,
            has_rules: false,
            allows_repeats: true,
        }
    }

    pub fn groups(self, groups: Groups) -> Self {
        Self { groups, ..self }
    }

    pub fn value_from(self, least: i32) -> Self {
        self.value_in(least.max(-MAX_VALUE)..=MAX_VALUE)
    }

    pub fn value_in(self, range: RangeInclusive<i32>) -> Self {
        Self { value: Some(range), needs_value: true, ..self }
    }

    /// The value may be left out.
    pub fn optional(self) -> Self {
        Self { needs_value: false, ..self }
    }

    pub fn values(self, values: Values) -> Self {
        Self { values, ..self }
    }

    pub fn tuples(self, tuples: Tuples) -> Self {
        Self { tuples, ..self }
    }

    pub fn pattern(self) -> Self {
        Self { has_pattern: true, ..self }
    }

    pub fn rules(self) -> Self {
        Self { has_rules: true, ..self }
    }

    /// No cell stands twice in its cells, or in one of its groups.
    pub fn no_repeats(self) -> Self {
        Self { allows_repeats: false, ..self }
    }

    pub fn needs_nothing(&self) -> bool {
        self.cells == Cells::None
            && matches!(self.groups, Groups::None | Groups::Neighbours)
            && self.tuples == Tuples::None
            && !(self.needs_value || self.has_rules)
    }

    /// Sorts the lists whose order means nothing.
    pub fn sort(&self, rule: &mut Rule) {
        if matches!(self.cells, Cells::Set | Cells::Extras) {
            sort(&mut rule.cells);
        }
        if !matches!(self.groups, Groups::Matching | Groups::Lists | Groups::Series) {
            rule.groups.iter_mut().for_each(|group| sort(group));
        }
        if self.groups != Groups::Series {
            sort(&mut rule.groups);
        }
        if matches!(self.values, Values::Digits | Values::States) {
            sort(&mut rule.values);
        }
        if matches!(self.tuples, Tuples::Sets | Tuples::Classes) {
            rule.tuples.iter_mut().for_each(|set| sort(set));
        }
        sort(&mut rule.tuples);
    }

    pub fn check(&self, rule: &Rule, layout: &Layout) -> Result<(), String> {
        let grid = layout.grid;
        if let Some(cell) = rule.all_cells().find(|&cell| layout.index_of(cell).is_none()) {
            let in_gap = grid.contains(cell).then(|| format!("{cell} is in a gap between the boards"));
            return Err(in_gap.unwrap_or_else(|| BoardError::OffBoard { cell }.to_string()));
        } else if self.cells == Cells::OrGroups && rule.all_cells().next().is_none() {
            return Err("it has no cells".into());
        } else if self.cells == Cells::OrGroups && !rule.cells.is_empty() && !rule.groups.is_empty() {
            return Err("it takes cells or groups, not both".into());
        } else if self.has_pattern != rule.pattern.is_some() {
            return Err(if self.has_pattern { "it needs a pattern" } else { "it takes no pattern" }.into());
        }
        let digits = grid.lowest().get().into()..=grid.highest().get().into();
        self.check_cells(&rule.cells, layout)?;
        self.check_groups(&rule.groups, grid)?;
        if !self.allows_repeats {
            rule.groups.iter().chain([&rule.cells]).try_for_each(|cells| each_once(cells.clone()))?;
        }
        self.check_value(rule.value)?;
        self.check_values(rule, &digits)?;
        self.check_tuples(rule, &digits)?;
        self.check_rules(&rule.rules, layout)
    }

    fn check_cells(&self, cells: &[Cell], layout: &Layout) -> Result<(), String> {
        let found = cells.len();
        Err(match self.cells {
            Cells::None if found > 0 => "it takes no cells".into(),
            Cells::Set | Cells::Extras | Cells::Path(_) | Cells::Pill if found == 0 => {
                "it has no cells".into()
            }
            Cells::Extras if !cells.iter().all(|cell| cell.is_extra()) => {
                "an extra cell is named `V`, one to six capitals and perhaps a number, as in VA1".into()
            }
            Cells::Path(least) if found < least => {
                format!("it needs at least {least} cells, and has {found}")
            }
            Cells::Two if found != 2 => format!("it needs 2 cells, and has {found}"),
            Cells::Pill if found > 4 => format!("a bulb has at most 4 cells, and this one has {found}"),
            Cells::Line if !is_line(cells, layout) => {
                "its cells must be a whole row or column, in order".into()
            }
            _ => return Ok(()),
        })
    }

    fn check_groups(&self, groups: &[Vec<Cell>], grid: Grid) -> Result<(), String> {
        let least = match self.groups {
            Groups::None if !groups.is_empty() => return Err("it takes no groups".into()),
            Groups::None | Groups::Neighbours | Groups::Lists | Groups::Series => 0,
            Groups::Regions => 1,
            Groups::Matching | Groups::Alike => 2,
            Groups::Sets(least) => least,
        };
        if groups.len() < least {
            return Err(format!("it needs {least} or more groups of cells, and has {}", groups.len()));
        }
        for (number, group) in (1..).zip(groups) {
            let (found, first, side) = (group.len(), groups[0].len(), grid.digit_count());
            return Err(match self.groups {
                Groups::Series => continue,
                _ if found == 0 => format!("group {number} has no cells"),
                Groups::Matching | Groups::Alike if found != first => {
                    format!("group {number} has {found} cells, and group 1 has {first}")
                }
                Groups::Neighbours if !matches!(group[..], [a, b] if a.touches(b)) => {
                    format!("group {number} is not two cells that share an edge")
                }
                Groups::Regions if group.iter().any(|cell| cell.is_extra()) => {
                    format!("region {number} has an extra cell")
                }
                Groups::Regions if found > side || found < side && grid.is_usual() => {
                    format!("region {number} has {found} cells, expected {side}")
                }
                _ => continue,
            });
        }
        if self.groups == Groups::Regions { each_once(groups.concat()) } else { Ok(()) }
    }

    fn check_value(&self, value: Option<i32>) -> Result<(), String> {
        match (value, &self.value) {
            (None, _) if self.needs_value => Err("it needs a value".into()),
            (Some(_), None) => Err("it takes no value".into()),
            (Some(value), Some(range)) => within("its value", value, range),
            (None, _) => Ok(()),
        }
    }

    fn check_values(&self, rule: &Rule, digits: &RangeInclusive<i32>) -> Result<(), String> {
        let (values, cells) = (rule.values.len(), rule.cells.len());
        let (name, range) = match self.values {
            Values::Digits => ("a digit", digits.clone()),
            Values::States => ("a state", 1..=MAX_STATE),
            _ if values == 0 => return Ok(()),
            Values::None => return Err("it takes no values".into()),
            Values::Coefficients if values == cells => ("a coefficient", -MAX_COEFFICIENT..=MAX_COEFFICIENT),
            Values::Coefficients => return Err(format!("it has {values} coefficients for {cells} cells")),
        };
        rule.values.iter().try_for_each(|&value| within(name, value, &range))
    }

    fn check_tuples(&self, rule: &Rule, digits: &RangeInclusive<i32>) -> Result<(), String> {
        let all_within =
            |name, numbers: &[i32], range| numbers.iter().try_for_each(|&it| within(name, it, range));
        let (states, count) = (0..=MAX_STATE, digits.clone().count());
        let width = rule.groups.first().unwrap_or(&rule.cells).len();
        match self.tuples {
            Tuples::None if !rule.tuples.is_empty() => return Err("it takes no tuples".into()),
            Tuples::Sets | Tuples::Classes | Tuples::Counts if rule.tuples.is_empty() => {
                return Err("it needs tuples".into());
            }
            Tuples::Rows if rule.groups.iter().any(|group| group.len() != width) => {
                return Err("its groups are not all of one length".into());
            }
            Tuples::Classes => each_once(rule.tuples.concat())?,
            Tuples::Counts => each_once(rule.tuples.iter().filter_map(|tuple| tuple.get(1)).collect())?,
            _ => {}
        }
        (1..).zip(&rule.tuples).try_for_each(|(number, tuple)| {
            let expected = |what: &str| Err(format!("it has {} numbers, expected {what}", tuple.len()));
            match (self.tuples, &tuple[..]) {
                (Tuples::Rows, _) if tuple.len() != width => expected(&width.to_string()),
                (Tuples::Counts, &[count, digit]) => {
                    within("a count", count, &(0..=MAX_VALUE)).and(within("a digit", digit, digits))
                }
                (Tuples::Counts, _) => expected("a count and a digit"),
                (Tuples::Moves, [from, to @ ..]) if (count..=count + 1).contains(&to.len()) => {
                    within("a state", *from, &(1..=MAX_STATE)).and(all_within("a state", to, &states))
                }
                (Tuples::Moves, _) => expected("a state, and one for each digit"),
                (_, []) => expected("a digit at least"),
                _ => all_within("a digit", tuple, digits),
            }
            .map_err(|cause| format!("in tuple {number}, {cause}"))
        })
    }

    fn check_rules(&self, rules: &[Rule], layout: &Layout) -> Result<(), String> {
        (1..).zip(rules).try_for_each(|(number, rule)| {
            let checked = match rule.kind {
                _ if !self.has_rules => return Err("it takes no rules".into()),
                kind if kind.is_layout() => Err("it sets the grid, and cannot be nested".into()),
                kind => kind.form().check(rule, layout),
            };
            checked.map_err(|cause| format!("in its rule {number} ({}), {cause}", rule.kind))
        })
    }
}

fn each_once<T: Ord + Display>(mut items: Vec<T>) -> Result<(), String> {
    sort(&mut items);
    let twice = items.windows(2).find(|pair| pair[0] == pair[1]);
    twice.map_or(Ok(()), |twice| Err(format!("{} is listed twice", twice[0])))
}

fn within(name: &str, value: i32, range: &RangeInclusive<i32>) -> Result<(), String> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(format!("{name} is {} to {}, not {value}", range.start(), range.end()))
}

fn is_line(cells: &[Cell], layout: &Layout) -> bool {
    let (Some(&first), Some(&last)) = (cells.first(), cells.last()) else { return false };
    let (start, end, [height, width]) = (first.min(last), first.max(last), layout.grid.board_size());
    let spans = |corner: &Cell| {
        let (down, across) =
            (start.row().wrapping_sub(corner.row()), start.column().wrapping_sub(corner.column()));
        across == 0
            && down < height
            && cells.len() == width
            && end == Cell::new(start.row(), start.column() + width - 1)
            || down == 0
                && across < width
                && cells.len() == height
                && end == Cell::new(start.row() + height - 1, start.column())
    };
    layout.corners.iter().any(spans) && cells.windows(2).all(|pair| pair[0].touches(pair[1]))
}

/// Checks that a square board fits at each of these top left corners.
pub(super) fn check_corners(corners: &[Cell], grid: Grid) -> Result<(), String> {
    let (rows, columns, side) = (grid.rows(), grid.columns(), grid.digit_count());
    let is_off = |it: &&Cell| !grid.contains(**it) || it.row() + side > rows || it.column() + side > columns;
    match corners.iter().find(is_off) {
        Some(corner) => {
            Err(format!("the {side}x{side} board at {corner} runs off the {rows}x{columns} sheet"))
        }
        None => each_once(corners.to_vec()),
    }
}
