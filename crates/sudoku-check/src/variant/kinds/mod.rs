//! Every kind of rule: its name, the fields that it takes, and the constraints that it stands for.
//!
//! To add a kind, add it to this table. The tests then ask for its plain definition.

mod counts;
mod general;
mod grid;
mod lines;
mod outside;
mod ranks;
mod sums;

use self::lines::{apart, mirrored};
use self::sums::sum;
use super::form::{Cells, Form, Groups, Tuples, Values};
use super::lowering::Lowering;
use super::{Constraint, Digits, Rule};
use crate::names::named_enum;
use crate::{Shape, UnitKind};

macro_rules! rule_kinds {
    ($($(#[$doc:meta])* $kind:ident = $name:literal, $form:expr, $lower:expr;)*) => {
        named_enum! {
            /// The kinds of [`Rule`]. Each names the fields that it takes. N is the number of digits, and
            /// neighbours share an edge.
            #[derive(PartialOrd, Ord)]
            pub enum RuleKind { $($(#[$doc])* $kind = $name,)* }
        }

        impl RuleKind {
            pub(super) fn form(self) -> Form {
                match self { $(Self::$kind => $form,)* }
            }

            pub(super) fn lowering(self) -> fn(&mut Lowering<'_>, &Rule) {
                match self { $(Self::$kind => $lower,)* }
            }
        }
    };
}

impl RuleKind {
    /// Whether the name alone makes a rule, such as `anti-knight`.
    pub fn is_global(self) -> bool {
        self.form().needs_nothing()
    }

    /// Whether it sets the cells or the regions, and so says what the grid is rather than what is written in it.
    pub fn is_layout(self) -> bool {
        matches!(self, Self::Regions | Self::NoBoxes | Self::Grids | Self::ExtraCells)
    }

    /// Whether it speaks of a cell's one row, column or box, or of places in the one grid.
    pub(super) fn needs_one_board(self) -> bool {
        use RuleKind::*;
        matches!(self, Windoku | DisjointGroups | RowIndexer | ColumnIndexer | BoxIndexer | DutchFlatmates)
    }
}

const REGIONS: &[UnitKind] = &[UnitKind::Region, UnitKind::Box];

const SET: Form = Form::on(Cells::Set);
const PATH: Form = Form::on(Cells::Path(1));
const TWO: Form = Form::on(Cells::Two);
const LINE: Form = Form::on(Cells::Line);

rule_kinds! {
    /// The `groups` replace the boxes. Each has N cells, or on an unusual grid at most N. A cell may be in none.
    Regions = "regions", Form::BARE.groups(Groups::Regions), |_, _| {};
    /// There are no boxes.
    NoBoxes = "no-boxes", Form::BARE, |_, _| {};
    /// No digit repeats on either long diagonal, of each board if several overlap.
    Diagonal = "diagonal", Form::BARE, |to, _| [true, false].into_iter().for_each(|up| grid::diagonal(to, up));
    /// No digit repeats on the diagonal from the bottom left.
    PositiveDiagonal = "positive-diagonal", Form::BARE, |to, _| grid::diagonal(to, true);
    /// No digit repeats on the diagonal from the top left.
    NegativeDiagonal = "negative-diagonal", Form::BARE, |to, _| grid::diagonal(to, false);
    /// Cells a knight's move apart differ.
    AntiKnight = "anti-knight", Form::BARE,
        |to, _| to.pairs(to.moves(&[(1, -2), (1, 2), (2, -1), (2, 1)]), |a, b| a != b);
    /// Cells a king's move apart differ.
    AntiKing = "anti-king", Form::BARE,
        |to, _| to.pairs(to.moves(&[(0, 1), (1, -1), (1, 0), (1, 1)]), |a, b| a != b);
    /// No digit repeats in the box-sized windows that start at r2c2, one cell apart.
    Windoku = "windoku", Form::BARE, |to, _| grid::windoku(to);
    /// No digit has the same place, in reading order, in two regions.
    DisjointGroups = "disjoint-groups", Form::BARE, grid::disjoint_groups;
    /// Neighbours are not consecutive, but for the pairs in `groups`.
    NonConsecutive = "non-consecutive", Form::BARE.groups(Groups::Neighbours),
        |to, rule| to.pairs(to.neighbours_except(&rule.groups), |a, b| a.abs_diff(b) != 1);
    /// No digit is `value` (2) times its neighbour, but for the pairs in `groups`.
    NonRatio = "non-ratio", Form::BARE.groups(Groups::Neighbours).value_from(1).optional(),
        |to, rule| to.pairs(to.neighbours_except(&rule.groups), |a, b| !in_ratio(rule, a, b));
    /// Neighbours total neither 5 nor 10, but for the pairs in `groups`.
    NonXv = "non-xv", Form::BARE.groups(Groups::Neighbours),
        |to, rule| to.pairs(to.neighbours_except(&rule.groups), |a, b| a + b != 5 && a + b != 10);
    /// Each of the `cells` holds one of the `values`.
    Candidates = "candidates", SET.values(Values::Digits),
        |to, rule| to.allow(&rule.cells, |digit| rule.values.contains(&digit));
    /// The `cells` are odd.
    Odd = "odd", SET, |to, rule| to.allow(&rule.cells, |digit| digit % 2 == 1);
    /// The `cells` are even.
    Even = "even", SET, |to, rule| to.allow(&rule.cells, |digit| digit % 2 == 0);
    /// No digit repeats in the `cells`.
    ExtraRegion = "extra-region", SET, |to, rule| to.distinct(&rule.cells);
    /// No digit repeats in the `cells`, and they total `value` if there is one. A cell that is listed twice
    /// counts twice.
    Killer = "killer", SET.value_from(1).optional(), |to, rule| { to.distinct(&rule.cells); sum(to, rule) };
    /// The `cells` total `value`, each times its coefficient in `values` if there are any.
    Sum = "sum", PATH.value_from(i32::MIN).values(Values::Coefficients), sum;
    /// The `groups` have one total.
    EqualSums = "equal-sums", Form::BARE.groups(Groups::Sets(2)), |to, rule| to.equal_sums(&rule.groups);
    /// Each of the `groups` totals the number that the `cells` spell, highest digit first.
    Arrow = "arrow", Form::on(Cells::Pill).groups(Groups::Sets(1)), sums::arrow;
    /// The `cells` rise.
    Thermometer = "thermometer", PATH,
        |to, rule| to.add(Constraint::Rising { cells: to.indexes(&rule.cells), step: 1 });
    /// The `cells` never fall.
    SlowThermometer = "slow-thermometer", PATH,
        |to, rule| to.add(Constraint::Rising { cells: to.indexes(&rule.cells), step: 0 });
    /// The `cells` read the same from both ends.
    Palindrome = "palindrome", PATH, |to, rule| to.pairs(mirrored(&rule.cells), |a, b| a == b);
    /// The inner `cells` lie strictly between the two ends.
    BetweenLine = "between-line", Form::on(Cells::Path(2)),
        |to, rule| to.add(Constraint::Ends { cells: to.indexes(&rule.cells), inside: true, gap: 0 });
    /// The ends of the `cells` differ by at least `value` (N/2, rounded down), and the others lie strictly outside
    /// their range.
    LockoutLine = "lockout-line", Form::on(Cells::Path(2)).value_from(0).optional(), |to, rule| {
        let gap = rule.value.unwrap_or(to.count() / 2);
        to.add(Constraint::Ends { cells: to.indexes(&rule.cells), inside: false, gap });
    };
    /// The `cells` hold consecutive digits, each once, in any order.
    Renban = "renban", PATH,
        |to, rule| { to.distinct(&rule.cells); to.add(Constraint::Run { cells: to.set(&rule.cells) }) };
    /// Any two of the `cells` differ by at least 2.
    Nabner = "nabner", PATH, lines::nabner;
    /// Successive `cells` differ by at least `value` (N/2, rounded up).
    Whisper = "whisper", PATH.value_from(0).optional(), |to, rule| {
        let gap = rule.value.unwrap_or((to.count() + 1) / 2);
        to.pairs(apart(&rule.cells, 1), |a, b| (a - b).abs() >= gap);
    };
    /// No two of any three successive `cells` are both low, middle or high. N/3 digits, rounded, are low, and as
    /// many are high.
    EntropicLine = "entropic-line", PATH, |to, rule| lines::cycle(to, &rule.cells, &bands(to));
    /// No two of any `value` (3) successive `cells` leave the same remainder by `value`.
    ModularLine = "modular-line", PATH.value_in(1..=Shape::MAX_SIDE as i32).optional(),
        |to, rule| lines::cycle(to, &rule.cells, &remainders(to, rule.value.unwrap_or(3)));
    /// The `cells` that are equally far from the middle have one total, which a middle cell holds.
    ZipperLine = "zipper-line", PATH, |to, rule| {
        let middle = (rule.cells.len() % 2 == 1).then(|| vec![rule.cells[rule.cells.len() / 2]]);
        to.equal_sums(middle.into_iter().chain(mirrored(&rule.cells).map(Vec::from)));
    };
    /// The two ends of the `cells` have the total of the others.
    DoubleArrow = "double-arrow", Form::on(Cells::Path(2)), |to, rule| {
        if let [first, inner @ .., last] = &rule.cells[..] {
            to.equal_sums([&[*first, *last], inner]);
        }
    };
    /// Cut at the borders of regions, the pieces of the `cells` have one total. Cells in no region are skipped.
    RegionSumLine = "region-sum-line", PATH, sums::region_sum_line;
    /// The `cells`, a diagonal from the clue inwards, total `value`.
    LittleKiller = "little-killer", PATH.value_from(0), sum;
    /// In the `cells`, a row or column, the digits between the lowest and the highest total `value`.
    Sandwich = "sandwich", LINE.value_from(0), outside::sandwich;
    /// The first X of the `cells`, a row or column, total `value`, where X is the first digit.
    XSum = "x-sum", LINE.value_from(0), outside::x_sum;
    /// `value` of the `cells`, a row or column, are greater than 0 and than all before them.
    Skyscraper = "skyscraper", LINE.value_from(0), outside::skyscraper;
    /// The `cells` hold each digit at least as often as `values` lists it.
    Quadruple = "quadruple", SET.values(Values::Digits), counts::at_least;
    /// Each of the `cells` is less than every neighbour that is not one of them.
    Minimum = "minimum", SET, |to, rule| to.pairs(to.border(&rule.cells), |a, b| a < b);
    /// Each of the `cells` is greater than every neighbour that is not one of them.
    Maximum = "maximum", SET, |to, rule| to.pairs(to.border(&rule.cells), |a, b| a > b);
    /// The first of two `cells` is greater.
    GreaterThan = "greater-than", TWO, |to, rule| to.pairs(apart(&rule.cells, 1), |a, b| a > b);
    /// The `groups` are equal, cell by cell.
    Clone = "clone", Form::BARE.groups(Groups::Matching), |to, rule| {
        let copies = rule.groups[1..].iter().flat_map(|copy| rule.groups[0].iter().zip(copy));
        to.pairs(copies.map(|(&a, &b)| [a, b]), |a, b| a == b);
    };
    /// Two `cells` differ by `value` (1).
    Difference = "difference", TWO.value_from(0).optional(),
        |to, rule| to.pairs(apart(&rule.cells, 1), |a, b| (a - b).abs() == rule.value.unwrap_or(1));
    /// One of two `cells` is `value` (2) times the other.
    Ratio = "ratio", TWO.value_from(1).optional(),
        |to, rule| to.pairs(apart(&rule.cells, 1), |a, b| in_ratio(rule, a, b));
    /// Two `cells` total `value`: 10 for an X and 5 for a V.
    Xv = "xv", TWO.value_from(0), sum;
    /// Each of the `cells` holds the row in which its column has the number of its own row.
    RowIndexer = "row-indexer", SET, |to, rule| to.indexers(&rule.cells, &[UnitKind::Column]);
    /// Each of the `cells` holds the column in which its row has the number of its own column.
    ColumnIndexer = "column-indexer", SET, |to, rule| to.indexers(&rule.cells, &[UnitKind::Row]);
    /// Each of the `cells` holds the place, in reading order, at which its region has the number of its own place.
    BoxIndexer = "box-indexer", SET, |to, rule| to.indexers(&rule.cells, REGIONS);
    /// The `cells`, or else each of the `groups`, hold one of the `tuples`.
    Table = "table", Form::on(Cells::OrGroups).groups(Groups::Lists).tuples(Tuples::Rows), general::table;
    /// The `cells` match the whole `pattern`, a regular expression such as `[1-3]+(.9){2}`.
    Regex = "regex", PATH.pattern(), |to, rule| to.match_pattern(&rule.cells, rule.pattern().unwrap_or_default());
    /// The digits of the `cells` lead from state 1 to one of the `values`. Each of the `tuples` is a state and then,
    /// for each digit, the state that it leads to or 0. A state may have several. In place of `cells` there may be
    /// `groups`, which are read in turn, and a further number in a tuple is where the gap between two leads.
    Automaton = "automaton",
        Form::on(Cells::OrGroups).groups(Groups::Series).values(Values::States).tuples(Tuples::Moves),
        general::automaton;
    /// One of the nested `rules` holds at least.
    AnyOf = "any-of", Form::BARE.rules(), |to, rule| to.any_of(&rule.rules, Lowering::lower);
    /// All the nested `rules` hold.
    AllOf = "all-of", Form::BARE.rules(), |to, rule| rule.rules.iter().for_each(|rule| to.lower(rule));
    /// The `groups` hold the same digits, equally often and in any order.
    SameValues = "same-values", Form::BARE.groups(Groups::Alike).no_repeats(), counts::same_values;
    /// The `cells` hold each digit at least as often as `values` lists it.
    ContainAtLeast = "contain-at-least", SET.values(Values::Digits), counts::at_least;
    /// The `cells` hold each digit that `values` lists just that often.
    ContainExact = "contain-exact", SET.values(Values::Digits),
        |to, rule| counts::exactly(to, &rule.cells, counts::listed(to, &rule.values));
    /// Each of the `tuples` is a count and a digit, which the `cells` hold just that often.
    LookAndSay = "look-and-say", SET.tuples(Tuples::Counts), |to, rule| {
        counts::exactly(to, &rule.cells, rule.tuples.iter().map(|said| (to.bit(said[1]), said[0] as usize)).collect());
    };
    /// Each digit in the `cells` is the number of them that hold it.
    CountingCircles = "counting-circles", SET, counts::circles;
    /// The first of the `cells` counts the different digits in the others.
    CountDistinct = "count-distinct", Form::on(Cells::Path(2)),
        |to, rule| to.add(Constraint::Variety { cells: to.indexes(&rule.cells) });
    /// The first digit of the `cells` comes again X places after the second, where X is the second digit.
    ValueIndexing = "value-indexing", Form::on(Cells::Path(3)), lines::value_indexing;
    /// The `cells` can be cut into runs that each total `value`.
    SumLine = "sum-line", PATH.value_in(1..=1000), |to, rule| sums::runs(to, rule, false);
    /// The same for a loop, on which the last of the `cells` is followed by the first.
    SumLoop = "sum-loop", PATH.value_in(1..=100), |to, rule| sums::runs(to, rule, true);
    /// The `cells` differ, and those that stand between the lowest digit and the highest total `value`.
    Lunchbox = "lunchbox", Form::on(Cells::Path(2)).no_repeats().value_from(0), sums::lunchbox;
    /// The `cells` differ, and no one or more of them total `value`.
    RellikCage = "rellik-cage", SET.value_from(1), sums::rellik;
    /// The `cells` differ. Half of them are odd, half are below the middle of the digits, and half above it.
    EqualityCage = "equality-cage", SET, counts::equality;
    /// The `cells` rise or fall by a constant step, which may be 0.
    SequenceLine = "sequence-line", PATH, lines::sequence;
    /// The K `tuples` are sets of digits. Each of the `cells` has its digit from one, and no two of any K successive
    /// cells from the same.
    GroupLine = "group-line", PATH.tuples(Tuples::Classes), |to, rule| {
        to.allow(&rule.cells, |digit| rule.tuples.iter().any(|set| set.contains(&digit)));
        lines::cycle(to, &rule.cells, &sets(to, rule));
    };
    /// The Xth of the `cells`, a row or column, holds `value`, where X is the first digit.
    NumberedRoom = "numbered-room", LINE.value_from(0),
        |to, rule| to.point(&rule.cells, 0, rule.value.unwrap_or_default());
    /// In the `cells`, a row or column, `value` is the first digit that is less than one before it.
    HiddenSkyscraper = "hidden-skyscraper", LINE.value_from(0), outside::hidden_skyscraper;
    /// Of the numbers that all rows and columns spell from either end, that of the `cells` is the `value`th from the
    /// least, and no other equals it.
    FullRank = "full-rank", LINE.value_from(1), |to, rule| ranks::clue(to, rule, false);
    /// The same, but others may equal it: `value` - 1 of the numbers are less.
    FullRankWithTies = "full-rank-with-ties", LINE.value_from(1), |to, rule| ranks::clue(to, rule, true);
    /// The numbers that all rows and columns spell from either end are all different.
    NoRankTies = "no-rank-ties", Form::BARE, ranks::no_ties;
    /// Each 2x2 square holds a low, a middle and a high digit, as an `entropic-line` has them.
    GlobalEntropy = "global-entropy", Form::BARE, |to, _| grid::in_each_square(to, &bands(to));
    /// Each 2x2 square holds a digit with each remainder by 3.
    GlobalMod = "global-mod", Form::BARE, |to, _| grid::in_each_square(to, &remainders(to, 3));
    /// Each 2x2 square holds a digit from each of the `tuples`.
    GlobalGroups = "global-groups", Form::BARE.tuples(Tuples::Sets),
        |to, rule| grid::in_each_square(to, &sets(to, rule));
    /// No two cells that hold a digit X are X steps apart, along rows and columns.
    AntiTaxicab = "anti-taxicab", Form::BARE, |to, _| grid::anti_taxicab(to);
    /// Each 5 has a 1 just above it or a 9 just below it. The digits must be 1 to 9.
    DutchFlatmates = "dutch-flatmates", Form::BARE, |to, _| grid::flatmates(to);
    /// Neighbours do not differ by `value`, but for the pairs in `groups`.
    NonDifference = "non-difference", Form::BARE.groups(Groups::Neighbours).value_from(0),
        |to, rule| to.pairs(to.neighbours_except(&rule.groups), |a, b| Some((a - b).abs()) != rule.value);
    /// Neighbours do not total `value`, but for the pairs in `groups`.
    NonSum = "non-sum", Form::BARE.groups(Groups::Neighbours).value_from(0),
        |to, rule| to.pairs(to.neighbours_except(&rule.groups), |a, b| Some(a + b) != rule.value);
    /// Successive `cells` differ by at least one less than N/2, rounded up.
    DutchWhisper = "dutch-whisper", PATH,
        |to, rule| { let gap = (to.count() - 1) / 2; to.pairs(apart(&rule.cells, 1), |a, b| (a - b).abs() >= gap) };
    /// Boards of N rows and columns stand with their top left corners at the `cells`, and share the cells where they
    /// overlap. The rest of the sheet is gaps.
    Grids = "grids", SET, |_, _| {};
    /// The `cells`, such as `VA1`, stand outside the grid. Each holds a digit, on which only other rules bear.
    ExtraCells = "extra-cells", Form::on(Cells::Extras), |_, _| {};
}

fn in_ratio(rule: &Rule, a: i32, b: i32) -> bool {
    a.max(b) == a.min(b) * rule.value.unwrap_or(2)
}

/// The low, the middle and the high digits.
fn bands(to: &Lowering<'_>) -> [Digits; 3] {
    let third = (to.count() + 1) / 3;
    let low = (1 << third) - 1;
    let high = low << (to.count() - third);
    [low, to.all_digits() & !low & !high, high]
}

/// The digits with each remainder.
fn remainders(to: &Lowering<'_>, modulus: i32) -> Vec<Digits> {
    (0..modulus).map(|remainder| to.digits(|digit| digit % modulus == remainder)).collect()
}

/// The digits of each of a rule's tuples.
fn sets(to: &Lowering<'_>, rule: &Rule) -> Vec<Digits> {
    rule.tuples.iter().map(|set| to.digits(|digit| set.contains(&digit))).collect()
}
