//! What each rule means on a full grid, and a plain search by those meanings. This shares no code with the crate.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::patterns;
use crate::{Board, Cell, Rule, RuleKind, Shape};

/// The cells and units of a board, each in reading order.
pub struct Plan {
    pub empty: Board,
    pub digits: RangeInclusive<i32>,
    /// Those of the grid, and then the extra ones.
    pub cells: Vec<Cell>,
    /// The cells of each board.
    boards: Vec<Vec<Cell>>,
    /// The rows and columns.
    pub lines: Vec<Vec<Cell>>,
    boxes: Vec<Vec<Cell>>,
    pub regions: Vec<Vec<Cell>>,
}

fn split(cells: &[Cell], key: impl Fn(&Cell) -> (usize, usize)) -> Vec<Vec<Cell>> {
    let keys = BTreeSet::from_iter(cells.iter().map(&key));
    keys.into_iter().map(|own| cells.iter().copied().filter(|cell| key(cell) == own).collect()).collect()
}

impl Plan {
    pub fn of(board: &Board) -> Self {
        let (grid, shape, rules) = (board.grid(), board.shape(), board.rules());
        let find = |kind| rules.iter().find(|rule| rule.kind() == kind);
        let block = |corner: &Cell, rows: usize, columns: usize| {
            Vec::from_iter(
                (0..rows * columns)
                    .map(|at| Cell::new(corner.row() + at / columns, corner.column() + at % columns)),
            )
        };
        let boards = match find(RuleKind::Grids) {
            Some(rule) => {
                rule.cells().iter().map(|it| block(it, grid.digit_count(), grid.digit_count())).collect()
            }
            None => vec![block(&Cell::new(0, 0), grid.rows(), grid.columns())],
        };
        let extras = find(RuleKind::ExtraCells).into_iter().flat_map(Rule::cells);
        let cells = BTreeSet::from_iter(boards.iter().flatten().chain(extras).copied()).into_iter().collect();
        let (mut lines, mut boxes) = (Vec::new(), Vec::new());
        for own in &boards {
            lines.extend([split(own, |it| (it.row(), 0)), split(own, |it| (0, it.column()))].concat());
            let (top, left) = (own[0].row(), own[0].column());
            boxes.extend(split(own, |it| {
                ((it.row() - top) / shape.box_height(), (it.column() - left) / shape.box_width())
            }));
        }
        let mut regions = find(RuleKind::Regions)
            .or(find(RuleKind::NoBoxes))
            .map_or(boxes.clone(), |it| it.groups().to_vec());
        regions.iter_mut().for_each(|region| region.sort());
        let empty = Board::new(grid, rules.iter().filter(|rule| rule.kind().is_layout()).cloned()).unwrap();
        let digits = grid.lowest().get().into()..=grid.highest().get().into();
        Self { empty, digits, cells, boards, lines, boxes, regions }
    }

    pub fn drawn(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().copied().filter(|cell| !cell.is_extra())
    }

    pub fn index(&self, cell: Cell) -> Option<usize> {
        self.cells.binary_search(&cell).ok()
    }

    pub fn units(&self) -> impl Iterator<Item = &Vec<Cell>> {
        self.lines.iter().chain(&self.regions)
    }
}

/// A value for each cell of a plan, where 1 is the lowest digit.
pub struct Grid<'a> {
    pub plan: &'a Plan,
    pub values: &'a [u8],
}

pub fn boxes(shape: Shape) -> Vec<Vec<Cell>> {
    let (height, width) = (shape.box_height(), shape.box_width());
    let owner = |cell: &Cell| cell.row() / height * height + cell.column() / width;
    (0..shape.side()).map(|index| shape.cells().filter(|cell| owner(cell) == index).collect()).collect()
}

pub fn regions(shape: Shape, rules: &[Rule]) -> Vec<Vec<Cell>> {
    let find = |kind| rules.iter().find(|rule| rule.kind() == kind);
    let mut regions =
        find(RuleKind::Regions).or(find(RuleKind::NoBoxes)).map_or(boxes(shape), |it| it.groups().to_vec());
    regions.iter_mut().for_each(|region| region.sort());
    regions
}

fn differ(digits: &[i32]) -> bool {
    (0..digits.len()).all(|i| !digits[..i].contains(&digits[i]))
}

fn same(numbers: impl Iterator<Item = i32>) -> bool {
    numbers.collect::<Vec<_>>().windows(2).all(|pair| pair[0] == pair[1])
}

fn total(digits: &[i32]) -> i32 {
    digits.iter().sum()
}

fn count(digits: &[i32], digit: i32) -> usize {
    digits.iter().filter(|&&other| other == digit).count()
}

fn sorted(mut digits: Vec<i32>) -> Vec<i32> {
    digits.sort();
    digits
}

fn splits_into(digits: &[i32], sum: i32) -> bool {
    digits.is_empty()
        || (1..=digits.len()).any(|end| total(&digits[..end]) == sum && splits_into(&digits[end..], sum))
}

fn has_subset(digits: &[i32], sum: i32) -> bool {
    sum == 0
        || sum > 0 && (0..digits.len()).any(|first| has_subset(&digits[first + 1..], sum - digits[first]))
}

impl Grid<'_> {
    /// Every row and column, from both ends.
    fn numbers(&self) -> Vec<Vec<i32>> {
        let lines = self.plan.lines.iter().map(|line| self.read(line));
        lines.flat_map(|line| [line.iter().rev().copied().collect(), line]).collect()
    }

    fn squares_meet(&self, sets: usize, is_in: impl Fn(i32, usize) -> bool) -> bool {
        self.plan.drawn().all(|corner| {
            let square =
                [0, 1, 2, 3].map(|i| self.get(Cell::new(corner.row() + i / 2, corner.column() + i % 2)));
            square.contains(&None)
                || (0..sets).all(|set| square.iter().flatten().any(|&digit| is_in(digit, set)))
        })
    }

    /// Whether an automaton gets from a state to one that accepts, by these columns of its tuples.
    fn leads_on(rule: &Rule, state: i32, columns: &[i32]) -> bool {
        let Some((&column, rest)) = columns.split_first() else { return rule.values().contains(&state) };
        let mut targets =
            rule.tuples().iter().filter(|row| row[0] == state).filter_map(|row| row.get(column as usize));
        targets.any(|&next| next > 0 && Self::leads_on(rule, next, rest))
    }

    fn get(&self, cell: Cell) -> Option<i32> {
        Some(i32::from(self.values[self.plan.index(cell)?]) + self.plan.digits.start() - 1)
    }

    fn at(&self, cell: Cell) -> i32 {
        self.get(cell).unwrap()
    }

    pub fn read(&self, cells: &[Cell]) -> Vec<i32> {
        cells.iter().map(|&cell| self.at(cell)).collect()
    }

    fn differ_where(&self, test: impl Fn(Cell) -> bool) -> bool {
        differ(&self.read(&self.plan.drawn().filter(|&cell| test(cell)).collect::<Vec<_>>()))
    }

    /// Whether the test holds for any two cells that are so many rows and columns apart, in either order.
    fn all_apart(&self, rows: usize, columns: usize, test: impl Fn(Cell, Cell) -> bool) -> bool {
        let (rows, columns) = (rows as isize, columns as isize);
        self.plan.drawn().all(|a| {
            let steps = [(rows, columns), (rows, -columns), (columns, rows), (columns, -rows)];
            steps.into_iter().all(|(down, right)| {
                let b = Cell::new(a.row().wrapping_add_signed(down), a.column().wrapping_add_signed(right));
                self.get(b).is_none() || test(a, b) && test(b, a)
            })
        })
    }

    /// The number that a rule of this kind on these cells would show, if it shows one.
    pub fn clue(&self, rule: &Rule) -> Option<i32> {
        let digits = self.read(rule.cells());
        Some(match rule.kind() {
            RuleKind::Sum if !rule.values().is_empty() => {
                digits.iter().zip(rule.values()).map(|(a, b)| a * b).sum()
            }
            RuleKind::Killer | RuleKind::Sum | RuleKind::LittleKiller | RuleKind::Xv => total(&digits),
            RuleKind::XSum => total(digits.get(..digits[0] as usize)?),
            RuleKind::Skyscraper => (0..digits.len())
                .filter(|&i| digits[..i].iter().chain(&[0]).all(|&before| before < digits[i]))
                .count() as i32,
            RuleKind::Lunchbox | RuleKind::Sandwich => {
                let place =
                    |digit: Option<&i32>| digits.iter().position(|other| Some(other) == digit).unwrap();
                let (a, b) = (place(digits.iter().min()), place(digits.iter().max()));
                (a.min(b) + 1..a.max(b)).map(|place| digits[place]).sum()
            }
            RuleKind::NumberedRoom => *digits.get((digits[0] as usize).wrapping_sub(1))?,
            RuleKind::HiddenSkyscraper => digits.windows(2).find(|pair| pair[1] < pair[0])?[1],
            RuleKind::FullRank | RuleKind::FullRankWithTies => {
                1 + self.numbers().iter().filter(|&other| *other < digits).count() as i32
            }
            _ => return None,
        })
    }

    pub fn obeys(&self, rule: &Rule) -> bool {
        let (cells, groups, value) = (rule.cells(), rule.groups(), rule.value());
        let (grid, lowest) = (self.plan.empty.grid(), *self.plan.digits.start());
        let n = grid.digit_count() as i32;
        let digits = &self.read(cells)[..];
        let mut once = cells.to_vec();
        once.sort();
        once.dedup();
        let once = &self.read(&once)[..];
        let diagonals = |is_on: fn(usize, usize, usize) -> bool| {
            self.plan.boards.iter().all(|own| {
                let side = own.len().isqrt();
                differ(&Vec::from_iter(
                    (0..own.len()).filter(|at| is_on(at / side, at % side, side)).map(|at| self.at(own[at])),
                ))
            })
        };
        let rising = || diagonals(|row, column, side| row + column == side - 1);
        let falling = || diagonals(|row, column, _| row == column);
        let unequal = |a, b| self.at(a) != self.at(b);
        let unmarked = |test: &dyn Fn(i32, i32) -> bool| {
            let is_marked = |a, b| groups.iter().any(|pair| pair.contains(&a) && pair.contains(&b));
            self.all_apart(0, 1, |a, b| test(self.at(a), self.at(b)) || is_marked(a, b))
        };
        let beside = |test: fn(i32, i32) -> bool| {
            self.all_apart(0, 1, |a, b| {
                !cells.contains(&a) || cells.contains(&b) || test(self.at(a), self.at(b))
            })
        };
        let steps = |test: &dyn Fn(i32, i32) -> bool| digits.windows(2).all(|pair| test(pair[0], pair[1]));
        let cycles = |length: usize, class: &dyn Fn(i32) -> i32| {
            let classes: Vec<i32> = digits.iter().map(|&digit| class(digit)).collect();
            classes.windows(length.min(classes.len())).all(differ)
        };
        let ends = || (digits[0].min(digits[digits.len() - 1]), digits[0].max(digits[digits.len() - 1]));
        let inner = || &digits[1..digits.len() - 1];
        let or_boxes = || if self.plan.regions.is_empty() { &self.plan.boxes } else { &self.plan.regions };
        let points = |units: &[Vec<Cell>]| {
            units.iter().all(|unit| {
                let held = self.read(unit);
                let holds = |place: usize| {
                    held.get((held[place] as usize).wrapping_sub(1)) == Some(&(place as i32 + 1))
                };
                (0..unit.len()).filter(|&place| cells.contains(&unit[place])).all(holds)
            })
        };
        let third = (f64::from(n) / 3.0).round() as i32;
        let band = |digit: i32| i32::from(digit - lowest >= third) + i32::from(digit - lowest >= n - third);
        let tuples = rule.tuples();
        let lists =
            || groups.iter().map(|group| self.read(group)).chain(groups.is_empty().then(|| digits.to_vec()));
        match rule.kind() {
            RuleKind::Regions => groups.iter().all(|region| differ(&self.read(region))),
            RuleKind::NoBoxes | RuleKind::Grids | RuleKind::ExtraCells => true,
            RuleKind::Diagonal => rising() && falling(),
            RuleKind::PositiveDiagonal => rising(),
            RuleKind::NegativeDiagonal => falling(),
            RuleKind::AntiKnight => self.all_apart(1, 2, unequal),
            RuleKind::AntiKing => self.all_apart(1, 1, unequal) && self.all_apart(0, 1, unequal),
            RuleKind::Windoku => {
                let (height, width) = (grid.shape().box_height(), grid.shape().box_width());
                let starts = |size: usize, side: usize| {
                    (1..side).step_by(size + 1).filter(move |start| start + size < side)
                };
                starts(height, grid.rows()).all(|top| {
                    starts(width, grid.columns()).all(|left| {
                        self.differ_where(|it| {
                            (top..top + height).contains(&it.row())
                                && (left..left + width).contains(&it.column())
                        })
                    })
                })
            }
            RuleKind::DisjointGroups => {
                let regions = or_boxes();
                (0..regions[0].len())
                    .all(|place| differ(&regions.iter().map(|it| self.at(it[place])).collect::<Vec<_>>()))
            }
            RuleKind::NonConsecutive => unmarked(&|a, b| a + 1 != b),
            RuleKind::NonRatio => unmarked(&|a, b| a * value.unwrap_or(2) != b),
            RuleKind::NonXv => unmarked(&|a, b| ![5, 10].contains(&(a + b))),
            RuleKind::Candidates => digits.iter().all(|digit| rule.values().contains(digit)),
            RuleKind::Odd => digits.iter().all(|digit| digit % 2 == 1),
            RuleKind::Even => digits.iter().all(|digit| digit % 2 == 0),
            RuleKind::ExtraRegion => differ(once),
            RuleKind::Killer => differ(once) && (value.is_none() || value == self.clue(rule)),
            RuleKind::Sum
            | RuleKind::LittleKiller
            | RuleKind::Xv
            | RuleKind::Sandwich
            | RuleKind::XSum
            | RuleKind::Skyscraper
            | RuleKind::NumberedRoom
            | RuleKind::HiddenSkyscraper
            | RuleKind::FullRankWithTies => value == self.clue(rule),
            RuleKind::EqualSums => same(groups.iter().map(|group| total(&self.read(group)))),
            RuleKind::Arrow => {
                let bulb = digits.iter().fold(0, |number, digit| 10 * number + digit);
                digits[1..].iter().all(|&digit| digit < 10)
                    && groups.iter().all(|path| total(&self.read(path)) == bulb)
            }
            RuleKind::Thermometer => steps(&|a, b| a < b),
            RuleKind::SlowThermometer => steps(&|a, b| a <= b),
            RuleKind::Palindrome => digits.iter().eq(digits.iter().rev()),
            RuleKind::BetweenLine => inner().iter().all(|&digit| ends().0 < digit && digit < ends().1),
            RuleKind::LockoutLine => {
                let (low, high) = ends();
                high - low >= value.unwrap_or(n / 2)
                    && inner().iter().all(|digit| !(low..=high).contains(digit))
            }
            RuleKind::Renban => {
                differ(once)
                    && once.iter().max().unwrap() - once.iter().min().unwrap() + 1 == once.len() as i32
            }
            RuleKind::Nabner => differ(once) && once.iter().all(|digit| !once.contains(&(digit + 1))),
            RuleKind::Whisper => steps(&|a, b| (a - b).abs() >= value.unwrap_or(n - n / 2)),
            RuleKind::EntropicLine => cycles(3, &band),
            RuleKind::ModularLine => cycles(value.unwrap_or(3) as usize, &|digit| digit % value.unwrap_or(3)),
            RuleKind::ZipperLine => {
                let last = digits.len() - 1;
                same((0..=last).map(|i| if 2 * i == last { digits[i] } else { digits[i] + digits[last - i] }))
            }
            RuleKind::DoubleArrow => ends().0 + ends().1 == total(inner()),
            RuleKind::RegionSumLine => {
                let owner = |cell| self.plan.regions.iter().position(|region| region.contains(cell));
                let owned: Vec<_> =
                    cells.iter().filter_map(|cell| Some((owner(cell)?, self.at(*cell)))).collect();
                same(owned.chunk_by(|a, b| a.0 == b.0).map(|piece| piece.iter().map(|it| it.1).sum()))
            }
            RuleKind::Quadruple | RuleKind::ContainAtLeast => {
                rule.values().iter().all(|&digit| count(once, digit) >= count(rule.values(), digit))
            }
            RuleKind::Minimum => beside(|a, b| a < b),
            RuleKind::Maximum => beside(|a, b| a > b),
            RuleKind::GreaterThan => digits[0] > digits[1],
            RuleKind::Clone => groups.iter().all(|copy| self.read(copy) == self.read(&groups[0])),
            RuleKind::Difference => ends().1 - ends().0 == value.unwrap_or(1),
            RuleKind::Ratio => ends().1 == ends().0 * value.unwrap_or(2),
            RuleKind::RowIndexer => points(&split(&Vec::from_iter(self.plan.drawn()), |it| (0, it.column()))),
            RuleKind::ColumnIndexer => points(&split(&Vec::from_iter(self.plan.drawn()), |it| (it.row(), 0))),
            RuleKind::BoxIndexer => points(&self.plan.regions),
            RuleKind::Table => lists().all(|list| tuples.contains(&list)),
            RuleKind::Regex => patterns::matches(rule.pattern().unwrap(), digits),
            RuleKind::Automaton => {
                let read = lists().collect::<Vec<_>>().join(&(lowest + n));
                Self::leads_on(rule, 1, &Vec::from_iter(read.iter().map(|digit| digit - lowest + 1)))
            }
            RuleKind::AnyOf => rule.rules().iter().any(|rule| self.obeys(rule)),
            RuleKind::AllOf => rule.rules().iter().all(|rule| self.obeys(rule)),
            RuleKind::SameValues => lists().all(|list| sorted(list) == sorted(self.read(&groups[0]))),
            RuleKind::ContainExact => {
                rule.values().iter().all(|&digit| count(once, digit) == count(rule.values(), digit))
            }
            RuleKind::LookAndSay => tuples.iter().all(|said| count(once, said[1]) as i32 == said[0]),
            RuleKind::CountingCircles => once.iter().all(|&digit| count(once, digit) as i32 == digit),
            RuleKind::CountDistinct => {
                self.plan.digits.clone().filter(|digit| digits[1..].contains(digit)).count() as i32
                    == digits[0]
            }
            RuleKind::ValueIndexing => {
                digits[1] > 0 && digits.get(1 + digits[1] as usize) == Some(&digits[0])
            }
            RuleKind::SumLine => splits_into(digits, value.unwrap()),
            RuleKind::SumLoop => (0..digits.len())
                .any(|cut| splits_into(&[&digits[cut..], &digits[..cut]].concat(), value.unwrap())),
            RuleKind::Lunchbox => differ(digits) && value == self.clue(rule),
            RuleKind::RellikCage => differ(once) && !has_subset(once, value.unwrap()),
            RuleKind::EqualityCage => {
                let half = |test: &dyn Fn(i32) -> bool| {
                    2 * once.iter().filter(|&&it| test(it)).count() == once.len()
                };
                differ(once)
                    && half(&|it| it % 2 == 1)
                    && half(&|it| it - lowest < n / 2)
                    && half(&|it| it - lowest >= n - n / 2)
            }
            RuleKind::SequenceLine => same(digits.windows(2).map(|pair| pair[1] - pair[0])),
            RuleKind::GroupLine => {
                let set_of = |digit| tuples.iter().position(|set| set.contains(&digit));
                digits.iter().all(|&digit| set_of(digit).is_some())
                    && cycles(tuples.len(), &|digit| set_of(digit).unwrap() as i32)
            }
            RuleKind::FullRank => {
                value == self.clue(rule)
                    && self.numbers().iter().filter(|&other| other == digits).count() == 1
            }
            RuleKind::NoRankTies => {
                let numbers = self.numbers();
                (0..numbers.len()).all(|i| !numbers[..i].contains(&numbers[i]))
            }
            RuleKind::GlobalEntropy => self.squares_meet(3, |digit, set| band(digit) == set as i32),
            RuleKind::GlobalMod => self.squares_meet(3, |digit, set| digit % 3 == set as i32),
            RuleKind::GlobalGroups => {
                self.squares_meet(tuples.len(), |digit, set| tuples[set].contains(&digit))
            }
            RuleKind::AntiTaxicab => self.plan.drawn().all(|a| {
                let steps = |b: Cell| (a.row().abs_diff(b.row()) + a.column().abs_diff(b.column())) as i32;
                self.plan.drawn().all(|b| a == b || unequal(a, b) || steps(b) != self.at(a))
            }),
            RuleKind::DutchFlatmates => self.plan.drawn().filter(|&cell| self.at(cell) == 5).all(|cell| {
                let holds = |row: usize, digit| self.get(Cell::new(row, cell.column())) == Some(digit);
                holds(cell.row().wrapping_sub(1), 1) || holds(cell.row() + 1, 9)
            }),
            RuleKind::NonDifference => unmarked(&|a, b| Some(a - b) != value),
            RuleKind::DutchWhisper => steps(&|a, b| (a - b).abs() >= n - n / 2 - 1),
            RuleKind::NonSum => unmarked(&|a, b| Some(a + b) != value),
        }
    }
}

/// The ways to fill a board by its rows, columns and regions alone, unless there are more than `limit`.
pub fn fillings(board: &Board, limit: usize) -> Option<Vec<Vec<u8>>> {
    fn extend(values: &mut [u8], units: &[Vec<usize>], side: u8, limit: usize, found: &mut Vec<Vec<u8>>) {
        let mut taken = vec![0_u32; values.len()];
        for unit in units {
            let digits = unit.iter().fold(0, |digits, &cell| digits | 1 << values[cell]);
            unit.iter().for_each(|&cell| taken[cell] |= digits);
        }
        let has_room = |unit: &Vec<usize>| {
            let open = |&cell: &usize| if values[cell] == 0 { !taken[cell] } else { 1 << values[cell] };
            (unit.iter().map(open).fold(0, |all, one| all | one) >> 1 & ((1 << side) - 1)).count_ones()
                as usize
                >= unit.len()
        };
        if !units.iter().all(has_room) {
            return;
        }
        let blanks = (0..values.len()).filter(|&cell| values[cell] == 0);
        let Some(cell) = blanks.max_by_key(|&cell| taken[cell].count_ones()) else {
            return found.push(values.to_vec());
        };
        for digit in (1..=side).filter(|digit| taken[cell] >> digit & 1 == 0) {
            values[cell] = digit;
            if found.len() <= limit {
                extend(values, units, side, limit, found);
            }
        }
        values[cell] = 0;
    }
    let (plan, mut values, mut found) = (Plan::of(board), board.all_values().to_vec(), Vec::new());
    let indexes = |unit: &Vec<Cell>| unit.iter().map(|&cell| plan.index(cell).unwrap()).collect();
    let (side, units): (_, Vec<Vec<usize>>) =
        (board.grid().digit_count(), plan.units().map(indexes).collect());
    let givens =
        |unit: &Vec<usize>| unit.iter().map(|&cell| values[cell].into()).filter(|&it| it != 0).collect();
    if units.iter().map(givens).all(|digits: Vec<i32>| differ(&digits)) {
        extend(&mut values, &units, side as u8, limit, &mut found);
    }
    (found.len() <= limit).then_some(found)
}

/// Those of the fillings that obey all the board's rules, in order.
pub fn obeying(board: &Board, mut fillings: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
    let plan = &Plan::of(board);
    fillings.retain(|values| board.rules().iter().all(|rule| Grid { plan, values }.obeys(rule)));
    fillings.sort();
    fillings
}
