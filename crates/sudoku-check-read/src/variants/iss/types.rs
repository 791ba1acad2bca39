//! Each type of item, and the rules that its arguments give.

use std::collections::BTreeSet;

use sudoku_check::{Cell, Rule, RuleKind as Kind};

use super::grid::Blocks;
use super::items::at;
use super::packed;
use crate::problem::excerpt;
use crate::variants::draft::{Draft, Failure, look_and_say, malformed, refused, too_many_rules};

type Rules = Result<Vec<Rule>, Failure>;
type Read = fn(&mut Context<'_>, &[&str]) -> Rules;

/// The most cells and numbers that may be copied, as a short text can ask for a rule many times over. It is past what
/// the core takes.
const MAX_COPIED: usize = 1 << 21;

/// What an item's arguments are.
#[derive(Clone, Copy)]
pub(super) enum Form {
    Flag(Kind),
    Cells(Kind),
    /// A number, then cells.
    Valued(Kind),
    /// Cells, of which each two neighbours get the rule, with this value.
    Pairs(Kind, Option<i32>),
    /// A clue outside the grid.
    Outside(Read),
    Quad,
    Own(Read),
    /// It opens or ends a run of items.
    Encloses,
    /// It is read with the whole puzzle in view.
    Whole,
}

impl Form {
    pub fn has_one_spot(self) -> bool {
        matches!(self, Self::Outside(_) | Self::Quad)
    }
}

pub(super) fn form_of(name: &str) -> Option<Form> {
    use Form::{Cells, Flag, Outside, Own, Pairs, Valued};
    Some(match name {
        "" | "Given" => Own(givens),
        "AllDifferent" => Cells(Kind::ExtraRegion),
        "AntiConsecutive" => Flag(Kind::NonConsecutive),
        "AntiKing" => Flag(Kind::AntiKing),
        "AntiKnight" => Flag(Kind::AntiKnight),
        "AntiTaxicab" => Flag(Kind::AntiTaxicab),
        "Arrow" => Own(|to, cells| arrow(to, 1, cells)),
        "Between" => Cells(Kind::BetweenLine),
        "Binary" => Own(|to, args| pairs(to, &swapped(at(args, 0)), rest(args), false)),
        "BinaryX" => Own(|to, args| pairs(to, &swapped(at(args, 0)), rest(args), true)),
        "BlackDot" => Pairs(Kind::Ratio, None),
        "Cage" => Valued(Kind::Killer),
        "ContainAtLeast" => Own(|to, args| contain(to, Kind::ContainAtLeast, args)),
        "ContainExact" => Own(|to, args| contain(to, Kind::ContainExact, args)),
        "CountDistinct" => Cells(Kind::CountDistinct),
        "CountingCircles" => {
            Own(|to, cells| Ok(vec![Rule::new(Kind::CountingCircles).with_cells(to.set(cells)?)]))
        }
        "Diagonal" => Own(diagonal),
        "DoubleArrow" => Cells(Kind::DoubleArrow),
        "DutchFlatmates" => Flag(Kind::DutchFlatmates),
        "Entropic" => Cells(Kind::EntropicLine),
        "EqualSum" => Own(|to, args| Ok(vec![Rule::new(Kind::EqualSums).with_groups(to.segments(args)?)])),
        "EqualityCage" => Own(|to, cells| Ok(vec![Rule::new(Kind::EqualityCage).with_cells(to.set(cells)?)])),
        "FullRank" => Outside(|to, args| outside(to, to.rank, args)),
        "GlobalEntropy" => Flag(Kind::GlobalEntropy),
        "GlobalMod" => Flag(Kind::GlobalMod),
        "GreaterThan" => Pairs(Kind::GreaterThan, None),
        "HiddenSkyscraper" => Outside(|to, args| outside(to, Kind::HiddenSkyscraper, args)),
        "Indexing" => Own(indexing),
        "LittleKiller" => Outside(little_killer),
        "Lockout" => Valued(Kind::LockoutLine),
        "LookAndSay" => Own(|to, args| Ok(vec![look_and_say(at(args, 0))?.with_cells(to.set(rest(args))?)])),
        "Lunchbox" => Own(|to, args| valued_set(to, Kind::Lunchbox, args)),
        "Modular" => Valued(Kind::ModularLine),
        "NFA" => Own(automaton),
        "NumberedRoom" => Outside(|to, args| outside(to, Kind::NumberedRoom, args)),
        "Pair" => Own(|to, args| pairs(to, at(args, 0), rest(args), false)),
        "PairX" => Own(|to, args| pairs(to, at(args, 0), rest(args), true)),
        "Palindrome" => Cells(Kind::Palindrome),
        "PillArrow" => Own(pill_arrow),
        "Quad" => Form::Quad,
        "Regex" => Own(regex),
        "RegionSumLine" => Cells(Kind::RegionSumLine),
        "RellikCage" => Own(|to, args| valued_set(to, Kind::RellikCage, args)),
        "Renban" => Cells(Kind::Renban),
        "SameValues" => Own(same_values),
        "Sandwich" => Outside(|to, args| outside(to, Kind::Sandwich, &[at(args, 1), at(args, 0)])),
        "Skyscraper" => Outside(|to, args| outside(to, Kind::Skyscraper, args)),
        "Sum" => Own(sum),
        "SumLine" => Own(|to, args| match args {
            [args @ .., "LOOP"] => to.read(Valued(Kind::SumLoop), args),
            _ => to.read(Valued(Kind::SumLine), args),
        }),
        "Thermo" => Cells(Kind::Thermometer),
        "V" => Pairs(Kind::Xv, Some(5)),
        "ValueIndexing" => Cells(Kind::ValueIndexing),
        "Whisper" => Own(whisper),
        "WhiteDot" => Pairs(Kind::Difference, None),
        "Windoku" => Flag(Kind::Windoku),
        "X" => Pairs(Kind::Xv, Some(10)),
        "XSum" => Outside(|to, args| outside(to, Kind::XSum, args)),
        "Zipper" => Cells(Kind::ZipperLine),
        "And" | "End" | "Or" | "Replicate" => Form::Encloses,
        "DisjointSets" | "FullRankTies" | "Jigsaw" | "NoBoxes" | "SearchPriority" | "Shape" => Form::Whole,
        "RegionSameValues" | "RegionSize" | "StrictKropki" | "StrictXV" | "Var" => Form::Whole,
        _ => return None,
    })
}

/// What an item is read against.
pub(super) struct Context<'a> {
    /// It has its regions, and no other rules yet.
    pub draft: &'a Draft,
    pub blocks: &'a Blocks,
    /// The kind of a full rank clue.
    rank: Kind,
    /// What is left of [`MAX_COPIED`].
    room: usize,
}

impl<'a> Context<'a> {
    pub fn new(draft: &'a Draft, blocks: &'a Blocks, rank: Kind) -> Self {
        Self { draft, blocks, rank, room: MAX_COPIED }
    }

    pub fn read(&mut self, form: Form, args: &[&str]) -> Rules {
        Ok(vec![match form {
            Form::Flag(kind) => Rule::new(kind),
            Form::Cells(kind) => Rule::new(kind).with_cells(self.cells(args)?),
            Form::Valued(kind) => {
                let is_any_total = kind == Kind::Killer && ["", "0"].contains(&at(args, 0));
                let value = if is_any_total { None } else { Some(number(at(args, 0))?) };
                Rule::new(kind).with_value(value).with_cells(self.cells(rest(args))?)
            }
            Form::Quad => {
                let corner = self.cell(at(args, 0))?;
                let cells =
                    (0..4).map(|i| self.blocks.step(corner, i / 2, i % 2)).collect::<Option<Vec<_>>>();
                let cells =
                    cells.ok_or_else(|| malformed(format!("the square at {corner} runs off the board")))?;
                Rule::new(Kind::Quadruple).with_cells(cells).with_values(numbers(rest(args).iter().copied())?)
            }
            Form::Pairs(kind, value) => return neighbours(self, Rule::new(kind).with_value(value), args),
            Form::Outside(read) | Form::Own(read) => return read(self, args),
            Form::Encloses | Form::Whole => return Ok(Vec::new()),
        }])
    }

    pub fn copy(&mut self, rule: &Rule) -> Result<Rule, Failure> {
        fn weight(rule: &Rule) -> usize {
            let texts = [rule.pattern(), rule.name()].into_iter().flatten().map(str::len);
            let lists = rule.groups().iter().map(Vec::len).chain(rule.tuples().iter().map(Vec::len));
            let nested = rule.rules().iter().map(weight);
            16 + rule.cells().len() + rule.values().len() + texts.chain(lists).chain(nested).sum::<usize>()
        }
        self.spend(weight(rule)).map(|()| rule.clone())
    }

    fn spend(&mut self, weight: usize) -> Result<(), Failure> {
        self.room.checked_sub(weight).map(|left| self.room = left).ok_or_else(too_many_rules)
    }

    pub fn cell(&self, name: &str) -> Result<Cell, Failure> {
        match name.as_bytes() {
            &[b'R' | b'r', row, b'C' | b'c', column] => {
                self.draft.cell_at(coordinate(row), coordinate(column))
            }
            [b'V', ..] => name.parse().ok().filter(|&cell| self.blocks.has(cell)),
            _ => None,
        }
        .ok_or_else(|| self.draft.no_cell(name))
    }

    fn cells(&self, names: &[&str]) -> Result<Vec<Cell>, Failure> {
        names.iter().map(|name| self.cell(name)).collect()
    }

    /// Cells that are counted. ISS does not say what it means to list one twice.
    fn set(&self, names: &[&str]) -> Result<Vec<Cell>, Failure> {
        let (cells, mut seen) = (self.cells(names)?, BTreeSet::new());
        match cells.iter().find(|&&cell| !seen.insert(cell)) {
            Some(cell) => Err(refused(format!(
                "{cell} is listed twice where cells are counted, which has no sure meaning"
            ))),
            None => Ok(cells),
        }
    }

    fn segments(&self, names: &[&str]) -> Result<Vec<Vec<Cell>>, Failure> {
        names.split(|&name| name == "-").map(|names| self.cells(names)).collect()
    }

    /// A copy of the rule for each list of cells. An empty argument starts another list, and so does `_name`, which
    /// names those after it.
    fn for_lists(
        &mut self,
        rule: &Rule,
        args: &[&str],
        place: impl Fn(&mut Self, Rule, &[&str]) -> Result<Rule, Failure>,
    ) -> Rules {
        let (mut rules, mut rule) = (Vec::new(), rule.clone());
        let is_cell = |arg: &&str| !arg.is_empty() && !arg.starts_with('_');
        for list in args.chunk_by(|a, b| is_cell(a) && is_cell(b)) {
            if let Some(name) = list[0].strip_prefix('_') {
                rule = rule.with_name(&percent_encoding::percent_decode_str(name).decode_utf8_lossy());
            } else if is_cell(&list[0]) {
                let copy = self.copy(&rule)?;
                rules.push(place(self, copy, list)?);
            }
        }
        Ok(rules)
    }
}

/// Each argument, such as `R1C1_2_4`, lists the digits that a cell may hold.
fn givens(to: &mut Context<'_>, args: &[&str]) -> Rules {
    let given = |argument: &&str| {
        let (name, digits) = argument.split_once('_').unwrap_or((argument, ""));
        let (cell, digits) = (to.cell(name)?, numbers(digits.split('_'))?);
        digits.iter().try_for_each(|&digit| to.draft.digit(cell, digit).map(drop))?;
        Ok(Rule::new(Kind::Candidates).with_cells([cell]).with_values(digits))
    };
    args.iter().filter(|argument| !argument.is_empty()).map(given).collect()
}

fn neighbours(to: &mut Context<'_>, rule: Rule, args: &[&str]) -> Rules {
    let (mut rules, mut earlier) = (Vec::new(), Vec::new());
    for cell in to.cells(args)? {
        // A cell counts only where it is first listed, so a line that ends on its first cell is no loop.
        if !earlier.contains(&cell) {
            let others = earlier
                .iter()
                .filter(|&&other| matches!(to.blocks.offset(other, cell), Some((0, -1 | 1) | (-1 | 1, 0))));
            rules.extend(others.map(|&other| rule.clone().with_cells([other, cell])));
            earlier.push(cell);
        }
    }
    if rules.is_empty() { Err(malformed("no two cells are neighbours")) } else { Ok(rules) }
}

fn diagonal(_: &mut Context<'_>, args: &[&str]) -> Rules {
    match number(at(args, 0))? {
        1 => Ok(vec![Rule::new(Kind::PositiveDiagonal)]),
        -1 => Ok(vec![Rule::new(Kind::NegativeDiagonal)]),
        other => Err(malformed(format!("the direction is {other}, expected 1 or -1"))),
    }
}

fn arrow(to: &mut Context<'_>, bulb_length: usize, args: &[&str]) -> Rules {
    let mut bulb = to.cells(args)?;
    let path = bulb.split_off(bulb_length.min(bulb.len()));
    bulb.sort();
    Ok(vec![Rule::new(Kind::Arrow).with_cells(bulb).with_groups([path])])
}

fn pill_arrow(to: &mut Context<'_>, args: &[&str]) -> Rules {
    match number(at(args, 0))? {
        length @ 2..=3 => arrow(to, length as usize, rest(args)),
        other => Err(malformed(format!("the pill has {other} cells, expected 2 or 3"))),
    }
}

/// The gap may be left out, and is then 5 at every size.
fn whisper(to: &mut Context<'_>, args: &[&str]) -> Rules {
    let (gap, args) = number(at(args, 0)).map_or((5, args), |gap| (gap, rest(args)));
    Ok(vec![Rule::new(Kind::Whisper).with_value(gap).with_cells(to.cells(args)?)])
}

/// The total may go on with each cell's coefficient: `0_=_2_-1`.
fn sum(to: &mut Context<'_>, args: &[&str]) -> Rules {
    let (total, coefficients) = at(args, 0).split_once("_=_").unwrap_or((at(args, 0), ""));
    let rule = Rule::new(Kind::Sum).with_value(number(total)?).with_values(numbers(coefficients.split('_'))?);
    Ok(vec![rule.with_cells(to.cells(rest(args))?)])
}

fn valued_set(to: &mut Context<'_>, kind: Kind, args: &[&str]) -> Rules {
    Ok(vec![Rule::new(kind).with_value(number(at(args, 0))?).with_cells(to.set(rest(args))?)])
}

fn contain(to: &mut Context<'_>, kind: Kind, args: &[&str]) -> Rules {
    let digits = at(args, 0).split('_').map(number).collect::<Result<Vec<_>, _>>()?;
    Ok(vec![Rule::new(kind).with_values(digits).with_cells(to.set(rest(args))?)])
}

/// A count of sets, and all their cells. Sets of one cell each are clones.
fn same_values(to: &mut Context<'_>, args: &[&str]) -> Rules {
    let (count, names) = (number(at(args, 0))?, rest(args));
    let size = usize::try_from(count)
        .ok()
        .map(|count| count.min(names.len()))
        .filter(|&count| names.len().is_multiple_of(count));
    let size = size.and_then(|count| names.len().checked_div(count)).filter(|&size| size > 0);
    let size =
        size.ok_or_else(|| malformed(format!("{} cells make no {count} sets of one size", names.len())))?;
    let sets = names.chunks(size).map(|names| to.set(names)).collect::<Result<Vec<_>, _>>()?;
    Ok(vec![Rule::new(if size == 1 { Kind::Clone } else { Kind::SameValues }).with_groups(sets)])
}

fn indexing(to: &mut Context<'_>, args: &[&str]) -> Rules {
    let kind = match at(args, 0) {
        "R" => Kind::RowIndexer,
        "C" => Kind::ColumnIndexer,
        other => return Err(malformed(format!("the direction is {}, expected R or C", excerpt(other)))),
    };
    to.read(Form::Cells(kind), rest(args))
}

/// The diagonal's first cell is on an edge, and each edge has its direction.
fn little_killer(to: &mut Context<'_>, args: &[&str]) -> Rules {
    let first = to.cell(at(args, 1))?;
    let [bottom, right] = [to.draft.grid.rows(), to.draft.width()].map(|last| last as isize);
    let start = (first.row() as isize + 1, first.column() as isize + 1);
    let step = match start {
        (row, 1) if row < bottom => (1, 1),
        (1, _) => (1, -1),
        (row, column) if row < bottom && column == right => (-1, -1),
        (row, column) if row == bottom && (2..right).contains(&column) => (-1, 1),
        _ => return Err(malformed(format!("no diagonal starts at {first}"))),
    };
    Ok(vec![
        Rule::new(Kind::LittleKiller).with_value(number(at(args, 0))?).with_cells(to.draft.ray(start, step)),
    ])
}

/// A row or column, its clue from the left or top, and its clue from the right or bottom.
fn outside(to: &Context<'_>, kind: Kind, args: &[&str]) -> Rules {
    let name = at(args, 0);
    // Unlike a cell's, this number is decimal.
    let place = name.get(1..).map_or(0, |place| place.parse::<u8>().map_or(0, isize::from));
    let place = if let &[_, symbol] = name.as_bytes() { coordinate(symbol) } else { place };
    let line = match name.as_bytes() {
        [b'R' | b'r', ..] => to.draft.ray((place, 1), (0, 1)),
        [b'C' | b'c', ..] => to.draft.ray((1, place), (1, 0)),
        _ => Vec::new(),
    };
    if line.is_empty() {
        return Err(malformed(format!("{} is no row or column of the grid", excerpt(name))));
    }
    let ends = [(at(args, 1), line.clone()), (at(args, 2), line.into_iter().rev().collect())];
    let clues = ends.into_iter().filter(|(clue, _)| !clue.is_empty());
    clues.map(|(clue, cells)| Ok(Rule::new(kind).with_value(number(clue)?).with_cells(cells))).collect()
}

/// The older types of pairs have these two symbols the other way round.
fn swapped(key: &str) -> String {
    key.split('-').map(|part| part.replace('_', "-")).collect::<Vec<_>>().join("_")
}

/// A bit for each two digits says whether they may stand in successive cells, or else in any two.
fn pairs(to: &mut Context<'_>, key: &str, args: &[&str], is_any_two: bool) -> Rules {
    let (digits, lowest) = (to.draft.grid.digit_count(), *to.draft.range().start());
    let bits = packed::set_bits(key)?.into_iter().filter(|&bit| bit < digits * digits);
    let tuples: Vec<_> =
        bits.map(|bit| [bit / digits, bit % digits].map(|digit| digit as i32 + lowest)).collect();
    if is_any_two && tuples.iter().any(|&[a, b]| tuples.binary_search(&[b, a]).is_err()) {
        return Err(malformed("the key allows some two digits in one order only"));
    }
    to.for_lists(&Rule::new(Kind::Table).with_tuples(tuples), args, |to, rule, names| {
        let (cells, reach) = (to.cells(names)?, if is_any_two { names.len() } else { 1 });
        to.spend(cells.len().saturating_mul(reach))?;
        let pairs = (1..=reach).flat_map(|apart| cells.iter().zip(&cells[apart..]).map(|(&a, &b)| [a, b]));
        Ok(match cells.len() {
            1 => Rule::new(Kind::AllOf),
            2 => rule.with_cells(cells),
            _ => rule.with_groups(pairs),
        })
    })
}

fn regex(to: &mut Context<'_>, args: &[&str]) -> Rules {
    let rule = Rule::new(Kind::Regex).with_pattern(&packed::pattern(at(args, 0))?);
    to.for_lists(&rule, rest(args), |to, rule, names| Ok(rule.with_cells(to.cells(names)?)))
}

fn automaton(to: &mut Context<'_>, args: &[&str]) -> Rules {
    to.for_lists(
        &packed::automaton(at(args, 0), to.draft.grid.digit_count())?,
        rest(args),
        |to, rule, names| {
            Ok(if names.contains(&"-") {
                rule.with_groups(to.segments(names)?)
            } else {
                rule.with_cells(to.cells(names)?)
            })
        },
    )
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
