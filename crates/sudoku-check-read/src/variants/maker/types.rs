//! The rules of each type of constraint. Cells, edges, corners and the cells around the grid are numbered row by row.

use sudoku_check::{Cell, Rule, RuleKind as Kind};

use crate::problem::excerpt;
use crate::record::UncheckedKind;
use crate::syntax::value::Node;
use crate::variants::draft::{
    Draft, Failure, each, field, grouped, is_on, look_and_say, malformed, number, refused,
};
use crate::words::is_one_of;

pub(super) const GIVENS: i32 = 0;
pub(super) const REGIONS: i32 = 1;
pub(super) const NON_CONSECUTIVE: i32 = 15;
pub(super) const DIFFERENCE: i32 = 200;
pub(super) const RATIO: i32 = 201;
pub(super) const XV: i32 = 202;
pub(super) const ROWS_AND_COLUMNS: i32 = 2003;

/// The keys of all the types that give rules. Any other may change what one means.
const KEYS: &str = "type name style disabled solverIgnored cells lines clues cages groups regions thermometers slow \
                    bulbsWithArrows minDifference singleRegionTotals negative overrideNegativeDifferences \
                    overrideNegativeRatios areas";

/// The rule of one entry of a list, or `None` if it is incomplete or has no sure meaning.
type Entry = Result<Option<Rule>, Failure>;

pub(super) fn name(kind: i32, node: &Node) -> String {
    let own = node.get(&["name"]).or_else(|| node.get(&["definition"])?.get(&["name"])).and_then(Node::text);
    format!("Sudoku Maker's constraint {}", own.map_or_else(|| format!("of type {kind}"), excerpt))
}

pub(super) fn add(draft: &mut Draft, kind: i32, node: &Node) -> Result<(), Failure> {
    let mut list = |key: &str, read: &dyn Fn(&Draft, &Node) -> Entry| {
        each(field(node, key)?, Ok)?.into_iter().try_for_each(|entry| match read(draft, entry)? {
            Some(rule) => draft.add(rule),
            None => {
                draft.leave(UncheckedKind::Clue, &format!("a clue of {}", name(kind, node)));
                Ok(())
            }
        })
    };
    let mut lines = |rule: Rule| list("lines", &|draft, path| line(draft, &rule, path));
    match kind {
        GIVENS | REGIONS | NON_CONSECUTIVE | ROWS_AND_COLUMNS => Ok(()),
        10 => draft.add(Rule::new(Kind::NegativeDiagonal)),
        11 => draft.add(Rule::new(Kind::PositiveDiagonal)),
        12 => draft.add(Rule::new(Kind::AntiKing)),
        13 => draft.add(Rule::new(Kind::AntiKnight)),
        14 => draft.add(Rule::new(Kind::DisjointGroups)),
        16 => draft.add(Rule::new(Kind::GlobalGroups).with_tuples(sets(node)?)),
        100 => list("cells", &|draft, id| Ok(Some(Rule::new(Kind::Even).with_cells([cell(draft, id)?])))),
        101 => list("cells", &|draft, id| Ok(Some(Rule::new(Kind::Odd).with_cells([cell(draft, id)?])))),
        102 => draft.add_patches(Kind::Maximum, cells(draft, field(node, "cells")?)?),
        103 => draft.add_patches(Kind::Minimum, cells(draft, field(node, "cells")?)?),
        DIFFERENCE => list("clues", &|draft, clue| edge(draft, Kind::Difference, clue)),
        RATIO => list("clues", &|draft, clue| edge(draft, Kind::Ratio, clue)),
        XV => list("clues", &|draft, clue| edge(draft, Kind::Xv, clue)),
        300 => {
            let rule = Rule::new(if is_on(node, "slow") { Kind::SlowThermometer } else { Kind::Thermometer });
            list("thermometers", &|draft, path| line(draft, &rule, path))
        }
        301 => list("cages", &cage),
        302 => list("groups", &|draft, group| {
            let copies = cells(draft, group)?.into_iter().map(|cell| [cell]);
            Ok((copies.len() > 1).then(|| Rule::new(Kind::Clone).with_groups(copies)))
        }),
        303 => list("clues", &quadruple),
        304 => list("cages", &|draft, cage| {
            let cells = cells(draft, field(cage, "cells")?)?;
            Ok(cage.get(&["value"]).and_then(|clue| Some(look_and_say(clue.text()?).ok()?.with_cells(cells))))
        }),
        305 => area(draft, Kind::ExtraRegion, node),
        400 => lines(Rule::new(Kind::Renban)),
        401 => lines(Rule::new(Kind::Whisper).with_value(number(field(node, "minDifference")?)?)),
        402 => lines(Rule::new(Kind::Palindrome)),
        403 => lines(Rule::new(Kind::BetweenLine)),
        404 => list("lines", &|draft, path| region_sums(draft, path, is_on(node, "singleRegionTotals"))),
        405 => lines(Rule::new(Kind::SequenceLine)),
        406 => lines(Rule::new(Kind::GroupLine).with_tuples(sets(node)?)),
        407 => lines(Rule::new(Kind::LockoutLine)),
        408 => list("bulbsWithArrows", &arrow),
        409 => lines(Rule::new(Kind::DoubleArrow)),
        500 => list("clues", &|draft, clue| outside(draft, Kind::LittleKiller, clue)),
        501 => list("clues", &|draft, clue| outside(draft, Kind::Sandwich, clue)),
        502 => list("clues", &|draft, clue| outside(draft, Kind::XSum, clue)),
        503 => list("clues", &|draft, clue| outside(draft, Kind::Skyscraper, clue)),
        504 => list("clues", &|draft, clue| outside(draft, Kind::NumberedRoom, clue)),
        600 => area(draft, Kind::RowIndexer, node),
        601 => area(draft, Kind::ColumnIndexer, node),
        1000 => {
            draft.leave(UncheckedKind::Code, &format!("the script of {}", name(kind, node)));
            return Ok(());
        }
        2000..=2002 => {
            let drawn =
                ["line", "cage", "symbol"].into_iter().filter(|shape| is_on(node, &format!("{shape}s")));
            drawn.for_each(|shape| draft.leave(UncheckedKind::Drawing, &format!("a drawn {shape}")));
            return Ok(());
        }
        // Fog hides cells, and is no rule.
        4000 | 4001 => return Ok(()),
        _ => Err(refused(format!("{} is not one that can be checked", name(kind, node)))),
    }?;
    for (key, _) in node.members().iter().filter(|(key, value)| value.is_set() && !is_one_of(key, KEYS)) {
        draft.leave(UncheckedKind::Clue, &format!("the setting {} of {}", excerpt(key), name(kind, node)));
    }
    Ok(())
}

/// The row and column of a number, in a grid of this width.
fn place(id: &Node, width: usize) -> Result<(isize, isize), Failure> {
    let (id, width) = (number(id)? as isize, width as isize);
    Ok((id.div_euclid(width), id.rem_euclid(width)))
}

fn off_grid(what: &str, id: &Node) -> Failure {
    malformed(format!("{what} {} is not one of the grid", id.integer().unwrap_or_default()))
}

fn cell(draft: &Draft, id: &Node) -> Result<Cell, Failure> {
    let (row, column) = place(id, draft.width())?;
    draft.cell_at(row + 1, column + 1).ok_or_else(|| off_grid("cell", id))
}

fn cells(draft: &Draft, ids: &Node) -> Result<Vec<Cell>, Failure> {
    each(ids, |id| cell(draft, id))
}

/// A clue's number, unless it has none.
fn value(clue: &Node) -> Option<i32> {
    number(clue.get(&["value"])?).ok()
}

/// A constraint's sets of digits, in each of which bit 1 stands for the digit 1.
fn sets(node: &Node) -> Result<Vec<Vec<i32>>, Failure> {
    each(field(node, "groups")?, |set| {
        number(set).map(|bits| (0..31).filter(|bit| bits >> bit & 1 == 1).collect())
    })
}

fn area(draft: &mut Draft, kind: Kind, node: &Node) -> Result<(), Failure> {
    match cells(draft, field(node, "cells")?)? {
        cells if cells.is_empty() => Ok(()),
        cells => draft.add(Rule::new(kind).with_cells(cells)),
    }
}

/// The editor does not say what a line means that comes back to a cell, nor one whose sets share a digit. Where only
/// the steps from cell to cell matter, the first is plain.
fn line(draft: &Draft, rule: &Rule, path: &Node) -> Entry {
    let cells = cells(draft, path)?;
    let is_stepwise =
        matches!(rule.kind(), Kind::Whisper | Kind::SlowThermometer) || rule.tuples().len() == 2;
    let is_sure = (is_stepwise || !has_repeat(cells.clone())) && !has_repeat(rule.tuples().concat());
    Ok((is_sure && cells.len() > 1).then(|| rule.clone().with_cells(cells)))
}

fn has_repeat<T: Ord>(mut items: Vec<T>) -> bool {
    items.sort_unstable();
    items.windows(2).any(|pair| pair[0] == pair[1])
}

/// With `is_one_total`, all the visits to a region are one piece.
fn region_sums(draft: &Draft, path: &Node, is_one_total: bool) -> Entry {
    let rule = line(draft, &Rule::new(Kind::RegionSumLine), path)?;
    let rule = rule.filter(|rule| rule.cells().iter().all(|&cell| draft.region_of(cell).is_some()));
    Ok(rule.map(|rule| {
        let labels =
            draft.grid.places().map(|cell| draft.region_of(cell).filter(|_| rule.cells().contains(&cell)));
        match grouped(draft.width(), labels) {
            pieces if is_one_total && pieces.len() > 1 => {
                Rule::new(Kind::EqualSums).with_groups(pieces.into_iter().map(|(_, cells)| cells))
            }
            _ => rule,
        }
    }))
}

fn cage(draft: &Draft, cage: &Node) -> Entry {
    let total = cage.get(&["value"]).filter(|total| total.is_set()).map(number).transpose()?;
    Ok(Some(Rule::new(Kind::Killer).with_cells(cells(draft, field(cage, "cells")?)?).with_value(total)))
}

/// Each row has the edges left of its cells, and then those below them.
fn edge(draft: &Draft, kind: Kind, clue: &Node) -> Entry {
    let id = field(clue, "edge")?;
    let (half_row, column) = place(id, draft.width())?;
    let (row, is_below) = (half_row.div_euclid(2) + 1, half_row.rem_euclid(2));
    let pair = draft.cell_at(row, column + is_below).zip(draft.cell_at(row + is_below, column + 1));
    let (a, b) = pair.ok_or_else(|| off_grid("edge", id))?;
    Ok(value(clue).map(|value| Rule::new(kind).with_cells([a, b]).with_value(value)))
}

fn quadruple(draft: &Draft, clue: &Node) -> Entry {
    let (row, column) = place(field(clue, "corner")?, draft.width() + 1)?;
    let cells = (0..4).filter_map(|i| draft.cell_at(row + i / 2, column + i % 2));
    let digits = each(field(clue, "digits")?, number)?;
    Ok((!digits.is_empty()).then(|| Rule::new(Kind::Quadruple).with_cells(cells).with_values(digits)))
}

/// Each path starts in the bulb.
fn arrow(draft: &Draft, entry: &Node) -> Entry {
    let paths = each(field(entry, "arrows")?, |path| cells(draft, path))?;
    let is_whole = !paths.is_empty() && paths.iter().all(|path| path.len() > 1);
    let rule = Rule::new(Kind::Arrow).with_cells(cells(draft, field(entry, "bulbCells")?)?);
    Ok(is_whole.then(|| rule.with_groups(paths.into_iter().map(|path| path.into_iter().skip(1)))))
}

/// A clue looks along a row or column, or along a `diagonal` that rises (1) or falls (-1).
fn outside(draft: &Draft, kind: Kind, clue: &Node) -> Entry {
    let id = field(clue, "outerCell")?;
    let (row, column) = place(id, draft.width() + 2)?;
    let steps = match kind {
        Kind::LittleKiller => match number(field(clue, "diagonal")?)? {
            1 => &[(1, -1), (-1, 1)][..],
            -1 => &[(1, 1), (-1, -1)],
            other => return Err(malformed(format!("the diagonal is {other}, expected 1 or -1"))),
        },
        _ => &[(0, 1), (0, -1), (1, 0), (-1, 0)],
    };
    let mut rays = steps.iter().map(|&(down, right)| draft.ray((row + down, column + right), (down, right)));
    let cells = rays.find(|cells| !cells.is_empty()).filter(|_| draft.cell_at(row, column).is_none());
    let cells = cells.ok_or_else(|| off_grid("outer cell", id))?;
    // The editor does not say what a 0 is to such a clue, nor what the crusts are of a line that may lack a digit.
    let is_sure = match kind {
        Kind::LittleKiller => true,
        Kind::Sandwich => draft.range() == (1..=cells.len() as i32),
        _ => *draft.range().start() == 1,
    };
    let value = value(clue).filter(|&value| is_sure && (value != 0 || kind == Kind::Sandwich));
    Ok(value.map(|value| Rule::new(kind).with_cells(cells).with_value(value)))
}
