//! The items that say what the grid is: `Shape`, `RegionSize`, `NoBoxes`, `Jigsaw` and `Var`.

use std::collections::BTreeMap;

use sudoku_check::{Cell, Grid, Rule, RuleKind as Kind};

use super::items::{Item, at, named};
use crate::problem::excerpt;
use crate::variants::draft::{Draft, Failure, grouped, malformed, refused, usual_box};

/// The item of a kind that a puzzle has just one of.
fn only<'a>(items: &'a [Item<'a>], name: &'a str) -> Result<Option<&'a Item<'a>>, Failure> {
    let first = named(items, name).next();
    match named(items, name).find(|other| first.is_some_and(|first| other.args != first.args)) {
        Some(other) => Err(other.blame(malformed(
            "an earlier one differs; ISS text holds one puzzle, however many lines it has",
        ))),
        None => Ok(first),
    }
}

/// The grid of `6x8`, `6x6~9` or `9x9~0-8`.
fn shape(args: &[&str]) -> Option<Grid> {
    let (rows, columns) = at(args, 0).split_once('x')?;
    let (rows, columns): (usize, usize) = (rows.parse().ok()?, columns.parse().ok()?);
    let digits = match at(args, 1).split_once('-').unwrap_or(("1", at(args, 1))) {
        ("1", "") => 1..=rows.max(columns),
        (lowest, highest) => lowest.parse().ok()?..=highest.parse().ok()?,
    };
    Grid::new(rows, columns, digits)
        .ok()
        .filter(|grid| !grid.is_sheet() && ["", "Sudoku"].contains(&at(args, 2)))
}

/// A draft with its regions, and with the rules that depend on which those are.
///
/// Jigsaw pieces replace the boxes only where there are none. Disjoint sets always follow the usual boxes.
pub(super) fn draft(items: &[Item]) -> Result<Draft, Failure> {
    let item = only(items, "Shape")?;
    let usual = shape(item.map_or(&["9x9"], |item| &item.args)).ok_or_else(|| {
        let shape = excerpt(&item.map(|item| item.args.join("~")).unwrap_or_default());
        let failure = refused(format!(
            "the Shape {shape} is not a grid of 4 to 25 digits that differ in each row and column"
        ));
        item.map_or(failure.clone(), |item| item.blame(failure))
    })?;
    let size = only(items, "RegionSize")?.map_or(Ok(usual.shape().side()), |item| {
        let size = at(&item.args, 0).parse().ok().filter(|size| (1..=usual.digit_count()).contains(size));
        size.ok_or_else(|| item.blame(malformed(format!("the size is not 1 to {}", usual.digit_count()))))
    })?;
    let (boxed, has) = (usual.with_box_size(size), |name| named(items, name).next().is_some());
    let (grid, mut draft) = (boxed.unwrap_or(usual), Draft::on(boxed.unwrap_or(usual)));
    // ISS's windows have as many cells as there are digits, unless a size is given.
    if has("Windoku") && if has("RegionSize") { boxed.is_none() } else { size != grid.digit_count() } {
        return Err(refused("Windoku is checked only where its windows are like the boxes"));
    }
    let (mut lacks_boxes, mut has_regions, mut extra) =
        (has("NoBoxes") || boxed.is_none(), false, Vec::new());
    let boxes = Vec::from_iter(grouped(
        grid.columns(),
        grid.places().map(|cell| boxed.map(|_| usual_box(grid, cell))),
    ));
    let mut units = Vec::from_iter(boxes.iter().filter(|_| !lacks_boxes).map(|(_, cells)| cells.clone()));
    for item in named(items, "Jigsaw") {
        let pieces =
            pieces(item.args.last().copied().unwrap_or_default(), grid, size).map_err(|it| item.blame(it))?;
        units.extend(pieces.iter().cloned());
        if lacks_boxes && !pieces.is_empty() && (size == grid.digit_count() || !grid.is_usual()) {
            draft.add(Rule::new(Kind::Regions).with_groups(pieces))?;
            (lacks_boxes, has_regions) = (false, true);
        } else {
            extra.extend(pieces);
        }
    }
    if lacks_boxes {
        draft.add(Rule::new(Kind::NoBoxes))?;
    }
    if has("DisjointSets") && has_regions {
        extra.extend((0..size).map(|place| boxes.iter().map(|(_, cells)| cells[place]).collect()));
    } else if has("DisjointSets") && (boxed.is_some() || grid.shape().box_height() == 1) {
        draft.add(Rule::new(Kind::DisjointGroups))?;
    }
    let extra = extra.into_iter().filter(|cells| !cells.is_empty());
    extra.map(|cells| Rule::new(Kind::ExtraRegion).with_cells(cells)).try_for_each(|rule| draft.add(rule))?;
    if has("RegionSameValues") {
        same_values(grid, units).map_or(Ok(()), |rule| draft.add(rule))?;
    }
    Ok(draft)
}

fn pieces(labels: &str, grid: Grid, size: usize) -> Result<Vec<Vec<Cell>>, Failure> {
    let (count, area) = (labels.chars().count(), grid.rows() * grid.columns());
    if count != area {
        return Err(malformed(format!("the layout has {count} cells, expected {area}")));
    }
    let groups = grouped(grid.columns(), labels.chars().map(Some)).into_iter().map(|(_, cells)| cells);
    // One group of another size holds the cells that are in no piece.
    let (pieces, others): (Vec<_>, Vec<_>) = groups.partition(|cells| cells.len() == size);
    match &others[..] {
        [first, _, ..] => {
            Err(malformed(format!("the piece at {} has {} cells, expected {size}", first[0], first.len())))
        }
        _ => Ok(pieces),
    }
}

/// The largest of the rows, the columns and these regions hold the same digits, which says nothing if that is all.
fn same_values(grid: Grid, mut units: Vec<Vec<Cell>>) -> Option<Rule> {
    for line in [Cell::row, Cell::column] {
        units.extend(
            grouped(grid.columns(), grid.places().map(line).map(Some)).into_iter().map(|(_, cells)| cells),
        );
    }
    let largest = units.iter().map(Vec::len).max().filter(|&size| size < grid.digit_count())?;
    units.retain(|cells| cells.len() == largest);
    (units.len() > 1).then(|| Rule::new(Kind::SameValues).with_groups(units))
}

/// A cell's **block**, row and column. Block 0 is the grid, and each `Var` is another.
type Place = [isize; 3];

/// Where the cells lie, for the rules that go by neighbours or are moved.
#[derive(Default)]
pub(super) struct Blocks {
    places: BTreeMap<Cell, Place>,
    cells: BTreeMap<Place, Cell>,
}

impl Blocks {
    pub fn of(items: &[Item], grid: Grid) -> Result<Self, Failure> {
        let mut blocks = Self::default();
        grid.places().for_each(|cell| _ = blocks.add(cell, [0, cell.row(), cell.column()]));
        for (block, item) in (1..).zip(named(items, "Var")) {
            blocks.add_var(block, &item.args, grid.columns()).map_err(|failure| item.blame(failure))?;
        }
        Ok(blocks)
    }

    /// Returns whether the cell is new.
    fn add(&mut self, cell: Cell, place: [usize; 3]) -> bool {
        let place = place.map(|number| number as isize);
        self.cells.insert(place, cell);
        self.places.insert(cell, place).is_none()
    }

    /// The arguments are a prefix, a label, and a count or rows and columns. A count wraps at the grid's width.
    fn add_var(&mut self, block: usize, args: &[&str], width: usize) -> Result<(), Failure> {
        let number = |text: &str| text.parse::<usize>().ok().filter(|&number| number > 0);
        let size = match at(args, 2).split_once('x') {
            _ if at(args, 2).is_empty() => Some((1, width)),
            Some((rows, width)) => {
                number(rows).zip(number(width)).map(|(rows, width)| (rows.saturating_mul(width), width))
            }
            None => number(at(args, 2)).map(|count| (count, width)),
        };
        let (count, width) =
            size.ok_or_else(|| malformed(format!("{} is no count of cells", excerpt(at(args, 2)))))?;
        if count > Grid::MAX_CELLS - self.places.len() {
            return Err(refused(format!("a board may have at most {} cells", Grid::MAX_CELLS)));
        }
        let prefix = at(args, 0);
        for index in 0..count {
            let name = if count == 1 { format!("V{prefix}") } else { format!("V{prefix}{}", index + 1) };
            let cell = name.parse().ok().filter(|_| prefix.bytes().all(|byte| byte.is_ascii_uppercase()));
            let cell = cell.ok_or_else(|| {
                refused(format!("the prefix {} is not one to six capitals", excerpt(prefix)))
            })?;
            if !self.add(cell, [block, index / width, index % width]) {
                return Err(malformed(format!("an earlier one has {cell} too")));
            }
        }
        Ok(())
    }

    pub fn extras(&self) -> impl Iterator<Item = Cell> {
        self.places.keys().copied().filter(|cell| cell.is_extra())
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.places.contains_key(&cell)
    }

    /// The cell so many rows and columns from another, if its block has one.
    pub fn step(&self, from: Cell, down: isize, right: isize) -> Option<Cell> {
        let [block, row, column] = *self.places.get(&from)?;
        self.cells.get(&[block, row + down, column + right]).copied()
    }

    /// The rows and columns from one cell to another of its block.
    pub fn offset(&self, from: Cell, to: Cell) -> Option<(isize, isize)> {
        let (from, to) = (self.places.get(&from)?, self.places.get(&to)?);
        (from[0] == to[0]).then(|| (to[1] - from[1], to[2] - from[2]))
    }

    /// The cells of a block from this one on, in reading order.
    pub fn onwards(&self, first: Cell) -> Vec<Cell> {
        let rest = self.places.get(&first).map(|&place| self.cells.range(place..[place[0] + 1, 0, 0]));
        rest.into_iter().flatten().map(|(_, &cell)| cell).collect()
    }
}
