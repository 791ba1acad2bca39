//! What each key of an f-puzzles object holds, and the rules in one entry of its list.

use sudoku_check::{Cell, Rule, RuleKind as Kind};

use crate::problem::excerpt;
use crate::syntax::value::Node;
use crate::variants::draft::{Draft, Failure, each, field, malformed, number};

type Rules = Result<Vec<Rule>, Failure>;

#[derive(Clone, Copy)]
pub(super) enum Form {
    Flag(Kind),
    /// A list, with the function that reads one entry.
    Entries(Kind, fn(&Draft, Kind, &Node) -> Rules),
    /// A list of cells that are below, or above, their neighbours.
    Extremes(Kind),
    /// It is about neighbours with no mark between them, and is read last.
    Negative,
    /// A list of shapes with no typed meaning.
    Drawing,
    Metadata,
    Solution,
    Prose,
    /// It is read with the grid, or sets no rule.
    Aside,
}

impl Form {
    pub fn is_rule(self) -> bool {
        matches!(self, Self::Flag(_) | Self::Entries(..) | Self::Extremes(_) | Self::Negative)
    }
}

pub(super) fn form_of(key: &str) -> Option<Form> {
    use Form::{Entries, Flag};
    Some(match key {
        "antiking" => Flag(Kind::AntiKing),
        "antiknight" => Flag(Kind::AntiKnight),
        "arrow" => Entries(Kind::Arrow, arrow),
        "betweenline" => Entries(Kind::BetweenLine, lines),
        "boxindexer" => Entries(Kind::BoxIndexer, area),
        "clone" => Entries(Kind::Clone, clone),
        "columnindexer" => Entries(Kind::ColumnIndexer, area),
        "diagonal+" => Flag(Kind::PositiveDiagonal),
        "diagonal-" => Flag(Kind::NegativeDiagonal),
        "difference" => Entries(Kind::Difference, area),
        "disjointgroups" => Flag(Kind::DisjointGroups),
        "doublearrow" => Entries(Kind::DoubleArrow, lines),
        "entropicline" => Entries(Kind::EntropicLine, lines),
        "even" => Entries(Kind::Even, single),
        "extraregion" => Entries(Kind::ExtraRegion, area),
        "killercage" => Entries(Kind::Killer, cage),
        "littlekillersum" => Entries(Kind::LittleKiller, outside),
        "lockout" => Entries(Kind::LockoutLine, lines),
        "maximum" => Form::Extremes(Kind::Maximum),
        "minimum" => Form::Extremes(Kind::Minimum),
        "modularline" => Entries(Kind::ModularLine, lines),
        "nabner" => Entries(Kind::Nabner, lines),
        "odd" => Entries(Kind::Odd, single),
        "palindrome" => Entries(Kind::Palindrome, lines),
        "quadruple" => Entries(Kind::Quadruple, area),
        "ratio" => Entries(Kind::Ratio, area),
        "regionsumline" => Entries(Kind::RegionSumLine, lines),
        "renban" => Entries(Kind::Renban, lines),
        "rowindexer" => Entries(Kind::RowIndexer, area),
        "sandwichsum" => Entries(Kind::Sandwich, outside),
        "skyscraper" => Entries(Kind::Skyscraper, outside),
        "slowthermometer" => Entries(Kind::SlowThermometer, lines),
        "sum" => Entries(Kind::Sum, area),
        "thermometer" => Entries(Kind::Thermometer, lines),
        "whispers" => Entries(Kind::Whisper, lines),
        "xsum" => Entries(Kind::XSum, outside),
        "xv" => Entries(Kind::Xv, xv),
        "zipperline" => Entries(Kind::ZipperLine, lines),
        "cage" | "circle" | "line" | "rectangle" | "text" => Form::Drawing,
        "metadata" => Form::Metadata,
        "solution" => Form::Solution,
        "rules" | "ruleset" => Form::Prose,
        "negative" | "nonconsecutive" => Form::Negative,
        "size" | "grid" | "title" | "author" => Form::Aside,
        "disabledlogic" | "truecandidatesoptions" | "highlightConflicts" => Form::Aside,
        "foglight" | "fogofwar" | "triggereffect" => Form::Aside,
        _ => return None,
    })
}

/// Whether an entry may mean more than its rules say: a bulb with no arrow, or a cage with `<10` for its total.
pub(super) fn is_partly_read(kind: Kind, entry: &Node, rules: &[Rule]) -> bool {
    rules.is_empty() || kind == Kind::Killer && value(entry).is_some_and(|total| total.integer().is_none())
}

/// An entry's value, unless it is missing or empty.
fn value<'a>(entry: &'a Node) -> Option<&'a Node<'a>> {
    entry.get(&["value"]).filter(|value| value.is_set() || value.integer().is_some())
}

fn name(node: &Node) -> String {
    excerpt(node.text().unwrap_or_default())
}

/// The row and column in a name such as `R0C3`, which may be outside the grid.
fn place(node: &Node) -> Option<(isize, isize)> {
    let (row, column) = node.text()?.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
    Some((row.parse::<u8>().ok()?.into(), column.parse::<u8>().ok()?.into()))
}

fn cell(draft: &Draft, node: &Node) -> Result<Cell, Failure> {
    let cell = place(node).and_then(|(row, column)| draft.cell_at(row, column));
    cell.ok_or_else(|| draft.no_cell(node.text().unwrap_or_default()))
}

pub(super) fn cell_of(draft: &Draft, entry: &Node) -> Result<Cell, Failure> {
    cell(draft, field(entry, "cell")?)
}

fn cells_of(draft: &Draft, entry: &Node, key: &str) -> Result<Vec<Cell>, Failure> {
    each(field(entry, key)?, |name| cell(draft, name))
}

/// A path of one cell is what a stray click leaves.
fn paths_of(draft: &Draft, entry: &Node) -> Result<impl Iterator<Item = Vec<Cell>>, Failure> {
    let paths = each(field(entry, "lines")?, |path| each(path, |name| cell(draft, name)))?;
    Ok(paths.into_iter().filter(|path| path.len() > 1))
}

/// A rule with an entry's numbers. The core refuses any that its kind does not take.
fn numbered(kind: Kind, entry: &Node) -> Result<Rule, Failure> {
    let values = entry.get(&["values"]).filter(|values| values.is_set()).map(|values| each(values, number));
    let rule = Rule::new(kind).with_value(value(entry).map(number).transpose()?);
    Ok(rule.with_values(values.transpose()?.unwrap_or_default()))
}

fn single(draft: &Draft, kind: Kind, entry: &Node) -> Rules {
    Ok(vec![Rule::new(kind).with_cells([cell_of(draft, entry)?])])
}

fn area(draft: &Draft, kind: Kind, entry: &Node) -> Rules {
    Ok(vec![numbered(kind, entry)?.with_cells(cells_of(draft, entry, "cells")?)])
}

fn lines(draft: &Draft, kind: Kind, entry: &Node) -> Rules {
    let rule = numbered(kind, entry)?.with_values([]);
    Ok(paths_of(draft, entry)?.map(|path| rule.clone().with_cells(path)).collect())
}

fn cage(draft: &Draft, kind: Kind, entry: &Node) -> Rules {
    let total = value(entry).filter(|total| total.integer().is_some_and(|total| total != 0));
    let rule = Rule::new(kind).with_value(total.map(number).transpose()?);
    Ok(vec![rule.with_cells(cells_of(draft, entry, "cells")?)])
}

/// Each path starts in the bulb.
fn arrow(draft: &Draft, kind: Kind, entry: &Node) -> Rules {
    let paths = paths_of(draft, entry)?.map(|path| path.into_iter().skip(1));
    let rule = Rule::new(kind).with_cells(cells_of(draft, entry, "cells")?).with_groups(paths);
    Ok(Vec::from_iter((!rule.groups().is_empty()).then_some(rule)))
}

fn clone(draft: &Draft, kind: Kind, entry: &Node) -> Rules {
    Ok(vec![
        Rule::new(kind)
            .with_groups([cells_of(draft, entry, "cells")?, cells_of(draft, entry, "cloneCells")?]),
    ])
}

fn xv(draft: &Draft, kind: Kind, entry: &Node) -> Rules {
    let Some(letter) = value(entry) else { return Ok(Vec::new()) };
    let total = match letter.text() {
        Some("X" | "x") => 10,
        Some("V" | "v") => 5,
        _ => return Err(malformed(format!("{} is neither X nor V", name(letter)))),
    };
    Ok(vec![Rule::new(kind).with_cells(cells_of(draft, entry, "cells")?).with_value(total)])
}

/// A clue in row or column 0 or N+1, which looks along a row, a column or, with a `direction`, a diagonal.
fn outside(draft: &Draft, kind: Kind, entry: &Node) -> Rules {
    let (spot, beyond) = (field(entry, "cell")?, draft.width() as isize + 1);
    let (row, column) = place(spot).unwrap_or((1, 1));
    let inwards = |place| isize::from(place == 0) - isize::from(place == beyond);
    let (down, right) = match (kind, entry.get(&["direction"]).and_then(Node::text)) {
        (Kind::LittleKiller, Some("UL")) => (-1, -1),
        (Kind::LittleKiller, Some("UR")) => (-1, 1),
        (Kind::LittleKiller, Some("DL")) => (1, -1),
        (Kind::LittleKiller, Some("DR")) => (1, 1),
        (Kind::LittleKiller, _) => return Err(malformed("a direction is UL, UR, DL or DR")),
        _ => (inwards(row), inwards(column)),
    };
    let cells = draft.ray((row + down, column + right), (down, right));
    if cells.is_empty() || draft.cell_at(row, column).is_some() {
        return Err(malformed(format!(
            "the clue at {} does not look into the grid from outside",
            name(spot)
        )));
    }
    let clue =
        value(entry).filter(|clue| clue.integer().is_some_and(|clue| clue != 0 || kind == Kind::Sandwich));
    clue.map(|clue| Ok(Rule::new(kind).with_cells(cells).with_value(number(clue)?))).into_iter().collect()
}
