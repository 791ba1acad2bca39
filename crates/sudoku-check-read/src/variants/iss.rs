//! The text of the Interactive Sudoku Solver (ISS): items such as `.Cage~7~R1C1~R1C2`, each a type and its arguments.

use sudoku_check::{Cell, Rule, RuleKind as Kind};

use super::draft::{
    DOTS, Draft, Failure, Outcome, are_neighbours, grouped, malformed, refused, too_many_rules, unknown_rule,
    usual_box,
};
use crate::problem::{Problem, Setting, excerpt};

/// More arguments than the largest puzzle that may be checked can have.
const MAX_ARGUMENTS: usize = 1 << 17;
/// Hardly any whole puzzle has fewer.
const FEWEST_ARGUMENTS: usize = 12;

/// What an item's arguments are.
#[derive(Clone, Copy)]
enum Form {
    Flag(Kind),
    Cells(Kind),
    /// A number, then cells.
    Valued(Kind),
    /// Cells, of which each two neighbours get the rule, with this value.
    Pairs(Kind, Option<i32>),
    /// A row or column, its clue from the left or top, and its clue from the right or bottom.
    Outside(Kind),
    Own(fn(&mut Draft, &[&str]) -> Result<(), Failure>),
    /// The item is read with the whole puzzle in view, or sets no rule.
    Aside,
}

const TYPES: &[(&str, Form)] = &[
    ("", Form::Aside),
    ("AllDifferent", Form::Cells(Kind::ExtraRegion)),
    ("And", Form::Aside),
    ("AntiConsecutive", Form::Flag(Kind::NonConsecutive)),
    ("AntiKing", Form::Flag(Kind::AntiKing)),
    ("AntiKnight", Form::Flag(Kind::AntiKnight)),
    ("Arrow", Form::Own(|draft, cells| arrow(draft, 1, cells))),
    ("Between", Form::Cells(Kind::BetweenLine)),
    ("BlackDot", Form::Pairs(Kind::Ratio, None)),
    ("Cage", Form::Valued(Kind::Killer)),
    ("Diagonal", Form::Own(diagonal)),
    ("DisjointSets", Form::Aside),
    ("DoubleArrow", Form::Cells(Kind::DoubleArrow)),
    ("End", Form::Aside),
    ("Entropic", Form::Cells(Kind::EntropicLine)),
    ("EqualSum", Form::Own(equal_sum)),
    ("Given", Form::Aside),
    ("GreaterThan", Form::Pairs(Kind::GreaterThan, None)),
    ("Indexing", Form::Own(indexing)),
    ("Jigsaw", Form::Aside),
    ("LittleKiller", Form::Own(little_killer)),
    ("Lockout", Form::Valued(Kind::LockoutLine)),
    ("Modular", Form::Valued(Kind::ModularLine)),
    ("NoBoxes", Form::Aside),
    ("Palindrome", Form::Cells(Kind::Palindrome)),
    ("PillArrow", Form::Own(pill_arrow)),
    ("Quad", Form::Own(quad)),
    ("RegionSumLine", Form::Own(region_sum_line)),
    ("Renban", Form::Cells(Kind::Renban)),
    ("SameValues", Form::Own(same_values)),
    ("Sandwich", Form::Own(|draft, args| outside(draft, Kind::Sandwich, &[at(args, 1), at(args, 0)]))),
    ("SearchPriority", Form::Aside),
    ("Shape", Form::Aside),
    ("Skyscraper", Form::Outside(Kind::Skyscraper)),
    ("StrictKropki", Form::Aside),
    ("StrictXV", Form::Aside),
    ("Sum", Form::Own(sum)),
    ("Thermo", Form::Cells(Kind::Thermometer)),
    ("V", Form::Pairs(Kind::Xv, Some(5))),
    ("Whisper", Form::Own(whisper)),
    ("WhiteDot", Form::Pairs(Kind::Difference, None)),
    ("Windoku", Form::Flag(Kind::Windoku)),
    ("X", Form::Pairs(Kind::Xv, Some(10))),
    ("XSum", Form::Outside(Kind::XSum)),
    ("Zipper", Form::Cells(Kind::ZipperLine)),
];

fn form_of(name: &str) -> Option<Form> {
    TYPES.iter().find(|(known, _)| *known == name).map(|&(_, form)| form)
}

/// Whether a line starts as an item does. The dots and letters of a 16x16 board, `.AB..C`, do not.
pub(super) fn is_opening(line: &str) -> bool {
    // An empty item may come first.
    let Some(item) = line.strip_prefix("..").or(line.strip_prefix('.')) else { return false };
    let (name, rest) =
        item.split_at(item.find(|symbol: char| !symbol.is_ascii_alphabetic()).unwrap_or(item.len()));
    match name.as_bytes() {
        [] => rest.starts_with("~R") || rest.starts_with("~r"),
        [b'A'..=b'Z', ..] if rest.starts_with('~') => true,
        [b'A'..=b'Z', b'a'..=b'z', ..] => rest.trim_start().chars().next().is_none_or(|next| next == '.'),
        _ => false,
    }
}

/// Whether a line belongs to the ISS text before it, which may be broken anywhere.
pub(super) fn is_continuation(line: &str) -> bool {
    let is_cell = matches!(line.as_bytes(), [b'R' | b'r', _, b'C' | b'c', _, ..]);
    let is_part = |byte: u8| byte.is_ascii_alphanumeric() || b".~_-=% \t".contains(&byte);
    let is_items = (is_cell || line.starts_with('_') || line.contains('~')) && line.bytes().all(is_part);
    line.is_empty() || line == "." || line.starts_with('#') || is_opening(line) || is_items
}

pub(super) fn is_text(text: &str) -> bool {
    let is_flag = |item: &str| {
        matches!(form_of(item.trim()), Some(Form::Flag(_)))
            || ["NoBoxes", "DisjointSets"].contains(&item.trim())
    };
    text.starts_with(['.', '#'])
        && lines(text)
            .next()
            .is_some_and(|line| is_opening(line) && (text.contains('~') || line.split('.').any(is_flag)))
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

type Item<'a> = (&'a str, Form, Vec<&'a str>);

/// All the lines of a text are one puzzle, as in ISS. If they look like several, that is a doubt.
pub(super) fn read(text: &str) -> Outcome {
    let is_whole = |line: &str| line.starts_with('.') && line.matches('~').count() >= FEWEST_ARGUMENTS;
    let is_list = lines(text).nth(1).is_some() && lines(text).all(is_whole) && !text.contains("\n ");
    let mut puzzle = read_items(&lines(text).flat_map(str::split_whitespace).collect::<String>())?;
    let shapes = lines(text).filter(|line| line.contains(".Shape~")).count();
    puzzle.doubt = (is_list || shapes > 1).then(|| {
        Problem::new(format!("{} lines of ISS text were read as one puzzle", lines(text).count()))
            .suggest("if each is a puzzle, pass {}", &[(Setting::Input, Some("lines"))])
    });
    Ok(puzzle)
}

fn read_items(text: &str) -> Outcome {
    if text.bytes().filter(|byte| b".~".contains(byte)).count() > MAX_ARGUMENTS {
        return Err(too_many_rules());
    }
    let text = text.strip_prefix('.').ok_or_else(|| malformed("ISS text starts with a dot"))?;
    let items = text.split('.').map(|item| {
        let mut parts = item.split('~');
        let name = parts.next().unwrap_or_default();
        Ok((name, form_of(name).ok_or_else(|| unknown_rule(name))?, parts.collect()))
    });
    let items: Vec<Item> = items.collect::<Result<_, _>>()?;
    let has = |wanted: &str| items.iter().any(|(name, ..)| *name == wanted);

    let mut draft = Draft::new(side(&items)?)?;
    add_layout(&mut draft, &items, has("NoBoxes"), has("DisjointSets"))?;
    add_givens(&mut draft, &items)?;
    for (name, form, args) in &items {
        add(&mut draft, *form, args).map_err(|failure| failure.within(name))?;
    }
    if has("StrictKropki") {
        draft.add_negative(Rule::new(Kind::NonConsecutive), DOTS)?;
        draft.add_negative(Rule::new(Kind::NonRatio), DOTS)?;
    }
    if has("StrictXV") {
        draft.add_negative(Rule::new(Kind::NonXv), &[Kind::Xv])?;
    }
    draft.finish()
}

fn arguments_of<'a>(items: &'a [Item], names: &'a [&str]) -> impl Iterator<Item = &'a [&'a str]> {
    items.iter().filter(|(name, ..)| names.contains(name)).map(|(.., args)| args.as_slice())
}

fn side(items: &[Item]) -> Result<usize, Failure> {
    let mut shapes = arguments_of(items, &["Shape"]);
    let Some(shape) = shapes.next() else { return Ok(9) };
    if shapes.any(|other| other != shape) {
        return Err(malformed(
            "two Shape items differ; ISS text holds one puzzle, however many lines it has",
        ));
    }
    let (rows, columns) = at(shape, 0).split_once('x').unwrap_or((at(shape, 0), ""));
    let has_usual_digits = ["", rows].contains(&at(shape, 1).trim_start_matches("1-"));
    rows.parse().ok().filter(|_| rows == columns && has_usual_digits && at(shape, 2).is_empty()).ok_or_else(
        || refused(format!("the Shape {} is not a square with digits from 1", excerpt(&shape.join("~")))),
    )
}

/// Jigsaw pieces replace the boxes only where there are none. Disjoint sets always follow the usual boxes.
fn add_layout(draft: &mut Draft, items: &[Item], no_boxes: bool, disjoint: bool) -> Result<(), Failure> {
    let (shape, side) = (draft.shape, draft.side());
    let (mut lacks_boxes, mut has_regions) = (no_boxes || shape.box_height() == 1, false);
    let mut extra = Vec::new();
    for args in arguments_of(items, &["Jigsaw"]) {
        let labels = args.last().copied().unwrap_or_default();
        let count = labels.chars().count();
        if count != side * side {
            return Err(malformed(format!("the Jigsaw layout has {count} cells, expected {}", side * side)));
        }
        let groups = grouped(side, labels.chars().map(Some)).into_iter().map(|(_, cells)| cells);
        // One group of another size holds the cells that are in no piece.
        let (pieces, others): (Vec<_>, Vec<_>) = groups.partition(|cells| cells.len() == side);
        if let [first, _, ..] = &others[..] {
            let (cell, count) = (first[0], first.len());
            return Err(malformed(format!("the Jigsaw piece at {cell} has {count} cells, expected {side}")));
        } else if lacks_boxes && !pieces.is_empty() {
            draft.add(Rule::new(Kind::Regions).with_groups(pieces))?;
            (lacks_boxes, has_regions) = (false, true);
        } else {
            extra.extend(pieces);
        }
    }
    if lacks_boxes {
        draft.add(Rule::new(Kind::NoBoxes))?;
    }
    if disjoint && has_regions {
        let boxes = grouped(side, shape.cells().map(|cell| Some(usual_box(shape, cell))));
        extra.extend((0..side).map(|place| boxes.iter().map(|(_, cells)| cells[place]).collect()));
    } else if disjoint {
        draft.add(Rule::new(Kind::DisjointGroups))?;
    }
    extra.into_iter().try_for_each(|cells| draft.add(Rule::new(Kind::ExtraRegion).with_cells(cells)))
}

/// Each argument, such as `R1C1_2_4`, lists the digits that a cell may hold. All lists of a cell apply.
fn add_givens(draft: &mut Draft, items: &[Item]) -> Result<(), Failure> {
    let side = draft.side();
    let mut allowed: Vec<Vec<i32>> = vec![(1..=side as i32).collect(); side * side];
    for argument in arguments_of(items, &["", "Given"]).flatten().filter(|argument| !argument.is_empty()) {
        let (name, digits) = argument.split_once('_').unwrap_or((argument, ""));
        let (cell, digits) = (cell(draft, name)?, numbers(digits.split('_'))?);
        digits.iter().try_for_each(|&digit| draft.digit(cell, digit).map(drop))?;
        allowed[cell.row() * side + cell.column()].retain(|digit| digits.contains(digit));
    }
    draft.shape.cells().zip(allowed).try_for_each(|(cell, digits)| {
        let is_every_other = |first| digits.iter().copied().eq((first..=side as i32).step_by(2));
        match [(1, Kind::Odd), (2, Kind::Even)].into_iter().find(|&(first, _)| is_every_other(first)) {
            Some((_, parity)) => draft.add(Rule::new(parity).with_cells([cell])),
            None => draft.allow(cell, digits),
        }
    })
}

fn add(draft: &mut Draft, form: Form, args: &[&str]) -> Result<(), Failure> {
    match form {
        Form::Flag(kind) => draft.add(Rule::new(kind)),
        Form::Cells(kind) => draft.add(Rule::new(kind).with_cells(cells(draft, args)?)),
        Form::Valued(kind) => {
            let is_any_total = kind == Kind::Killer && ["", "0"].contains(&at(args, 0));
            let value = if is_any_total { None } else { Some(number(at(args, 0))?) };
            draft.add(Rule::new(kind).with_value(value).with_cells(cells(draft, rest(args))?))
        }
        Form::Pairs(kind, value) => {
            let (count, mut earlier) = (draft.rules.len(), Vec::new());
            for cell in cells(draft, args)? {
                // A cell counts only where it is first listed, so a line that ends on its first cell is no loop.
                if earlier.contains(&cell) {
                    continue;
                }
                for &other in earlier.iter().filter(|&&other| are_neighbours(other, cell)) {
                    draft.add(Rule::new(kind).with_cells([other, cell]).with_value(value))?;
                }
                earlier.push(cell);
            }
            if draft.rules.len() == count { Err(malformed("no two cells are neighbours")) } else { Ok(()) }
        }
        Form::Outside(kind) => outside(draft, kind, args),
        Form::Own(read) => read(draft, args),
        Form::Aside => Ok(()),
    }
}

fn diagonal(draft: &mut Draft, args: &[&str]) -> Result<(), Failure> {
    match number(at(args, 0))? {
        1 => draft.add(Rule::new(Kind::PositiveDiagonal)),
        -1 => draft.add(Rule::new(Kind::NegativeDiagonal)),
        other => Err(malformed(format!("the direction is {other}, expected 1 or -1"))),
    }
}

fn arrow(draft: &mut Draft, bulb_length: usize, args: &[&str]) -> Result<(), Failure> {
    let mut bulb = cells(draft, args)?;
    let path = bulb.split_off(bulb_length.min(bulb.len()));
    bulb.sort();
    draft.add(Rule::new(Kind::Arrow).with_cells(bulb).with_groups([path]))
}

fn pill_arrow(draft: &mut Draft, args: &[&str]) -> Result<(), Failure> {
    match number(at(args, 0))? {
        length @ 2..=3 => arrow(draft, length as usize, rest(args)),
        other => Err(malformed(format!("the pill has {other} cells, expected 2 or 3"))),
    }
}

/// The gap may be left out, and is then 5 at every size.
fn whisper(draft: &mut Draft, args: &[&str]) -> Result<(), Failure> {
    let (gap, args) = number(at(args, 0)).map_or((5, args), |gap| (gap, rest(args)));
    draft.add(Rule::new(Kind::Whisper).with_value(gap).with_cells(cells(draft, args)?))
}

/// The total may go on with each cell's coefficient: `0_=_2_-1`.
fn sum(draft: &mut Draft, args: &[&str]) -> Result<(), Failure> {
    let (total, coefficients) = at(args, 0).split_once("_=_").unwrap_or((at(args, 0), ""));
    let rule = Rule::new(Kind::Sum).with_value(number(total)?).with_values(numbers(coefficients.split('_'))?);
    draft.add(rule.with_cells(cells(draft, rest(args))?))
}

fn equal_sum(draft: &mut Draft, args: &[&str]) -> Result<(), Failure> {
    let groups = args.split(|&argument| argument == "-").map(|group| cells(draft, group));
    draft.add(Rule::new(Kind::EqualSums).with_groups(groups.collect::<Result<Vec<_>, _>>()?))
}

/// In ISS, a run of cells that are in no jigsaw piece counts as a piece of the line too.
fn region_sum_line(draft: &mut Draft, args: &[&str]) -> Result<(), Failure> {
    let cells = cells(draft, args)?;
    let regions =
        draft.rules.first().filter(|rule| rule.kind() == Kind::Regions).map_or(&[][..], Rule::groups);
    let region_of = |cell: &Cell| regions.iter().position(|region| region.contains(cell));
    let pieces: Vec<_> = cells.chunk_by(|a, b| region_of(a) == region_of(b)).map(<[Cell]>::to_vec).collect();
    if pieces.len() > 1 && cells.iter().any(|cell| region_of(cell).is_none()) {
        return draft.add(Rule::new(Kind::EqualSums).with_groups(pieces));
    }
    draft.add(Rule::new(Kind::RegionSumLine).with_cells(cells))
}

/// Sets of one cell each are clones. Larger sets hold the same digits in any order, which is another rule.
fn same_values(draft: &mut Draft, args: &[&str]) -> Result<(), Failure> {
    if usize::try_from(number(at(args, 0))?) != Ok(rest(args).len()) {
        return Err(unknown_rule("SameValues"));
    }
    draft.add(Rule::new(Kind::Clone).with_groups(cells(draft, rest(args))?.into_iter().map(|cell| [cell])))
}

fn indexing(draft: &mut Draft, args: &[&str]) -> Result<(), Failure> {
    let kind = match at(args, 0) {
        "R" => Kind::RowIndexer,
        "C" => Kind::ColumnIndexer,
        other => return Err(malformed(format!("the direction is {}, expected R or C", excerpt(other)))),
    };
    add(draft, Form::Cells(kind), rest(args))
}

fn quad(draft: &mut Draft, args: &[&str]) -> Result<(), Failure> {
    let corner = cell(draft, at(args, 0))?;
    let cells = (0..4).map(|i| Cell::new(corner.row() + i / 2, corner.column() + i % 2));
    let digits = numbers(rest(args).iter().copied())?;
    replace(draft, Rule::new(Kind::Quadruple).with_cells(cells).with_values(digits))
}

/// The diagonal's first cell is on an edge, and each edge has its direction.
fn little_killer(draft: &mut Draft, args: &[&str]) -> Result<(), Failure> {
    let (first, last) = (cell(draft, at(args, 1))?, draft.side() as isize);
    let start = (first.row() as isize + 1, first.column() as isize + 1);
    let step = match start {
        (row, 1) if row < last => (1, 1),
        (1, _) => (1, -1),
        (row, column) if row < last && column == last => (-1, -1),
        (row, column) if row == last && (2..last).contains(&column) => (-1, 1),
        _ => return Err(malformed(format!("no diagonal starts at {first}"))),
    };
    let rule = Rule::new(Kind::LittleKiller).with_value(number(at(args, 0))?);
    replace(draft, rule.with_cells(draft.ray(start, step)))
}

fn outside(draft: &mut Draft, kind: Kind, args: &[&str]) -> Result<(), Failure> {
    let name = at(args, 0);
    let mut line = match name.as_bytes() {
        [b'R' | b'r', row] => draft.ray((coordinate(*row), 1), (0, 1)),
        [b'C' | b'c', column] => draft.ray((1, coordinate(*column)), (1, 0)),
        _ => Vec::new(),
    };
    if line.is_empty() {
        return Err(malformed(format!("{} is no row or column of the grid", excerpt(name))));
    }
    for clue in [at(args, 1), at(args, 2)] {
        if !clue.is_empty() {
            replace(draft, Rule::new(kind).with_value(number(clue)?).with_cells(line.clone()))?;
        }
        line.reverse();
    }
    Ok(())
}

/// Adds a clue in place of an earlier one at the same spot.
fn replace(draft: &mut Draft, clue: Rule) -> Result<(), Failure> {
    draft.rules.retain(|rule| rule.kind() != clue.kind() || rule.cells() != clue.cells());
    draft.add(clue)
}

fn at<'a>(args: &[&'a str], index: usize) -> &'a str {
    args.get(index).copied().unwrap_or_default()
}

fn rest<'a>(args: &'a [&'a str]) -> &'a [&'a str] {
    args.get(1..).unwrap_or_default()
}

fn number(text: &str) -> Result<i32, Failure> {
    text.parse().map_err(|_| malformed(format!("{} is not a number", excerpt(text))))
}

fn numbers<'a>(texts: impl Iterator<Item = &'a str>) -> Result<Vec<i32>, Failure> {
    texts.filter(|text| !text.is_empty()).map(number).collect()
}

/// A row or column is one symbol: `1`-`9`, then `a`-`g`. Anything else gives 0, which is off the grid.
fn coordinate(symbol: u8) -> isize {
    char::from(symbol).to_digit(36).unwrap_or(0) as isize
}

fn cell(draft: &Draft, name: &str) -> Result<Cell, Failure> {
    match name.as_bytes() {
        &[b'R' | b'r', row, b'C' | b'c', column] => draft.cell_at(coordinate(row), coordinate(column)),
        _ => None,
    }
    .ok_or_else(|| draft.no_cell(name))
}

fn cells(draft: &Draft, names: &[&str]) -> Result<Vec<Cell>, Failure> {
    names.iter().map(|name| cell(draft, name)).collect()
}
