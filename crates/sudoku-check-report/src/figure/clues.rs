//! A variant's rules in SVG, as setters draw them.
//!
//! Each rule is a group with the classes `sc-rule` and `sc-` plus its kind, such as `sc-killer`, and with its
//! sentence as a title. Lines and shading are translucent, so their colours suit dark paper too.

use std::collections::BTreeSet;

use sudoku_check::{Board, Cell, Rule, RuleKind as Kind};

use super::corners::{Corners, SMALL};
use super::pen::{Pen, Point, SIDES, neighbour};
use super::svg::{FAULT, Layout, PAPER};
use super::{Figure, legend, outside};
use crate::escape::markup;
use crate::terms;

const GREY: &str = "#85858f";
/// The radius of a bulb, or of a ring at the end of a line.
const BULB: f32 = 14.0;
/// The colours of the legend's letters in turn, and of cages inside others.
const PALETTE: [&str; 6] = ["#2b8cf0", "#e0701e", "#12a596", "#c13fd6", "#b08c00", "#8a76f0"];
/// How far an arrow's tip stays from the middle of its last cell, where the digit is.
const CLEARANCE: f32 = 12.0;

/// The colour of a kind that is drawn under the grid. The others are drawn over it, in ink.
fn colour(kind: Kind) -> Option<&'static str> {
    Some(match kind {
        Kind::Diagonal | Kind::PositiveDiagonal | Kind::NegativeDiagonal => "#1fa2d0",
        Kind::Whisper | Kind::BoxIndexer => "#16b53a",
        Kind::Renban => "#c13fd6",
        Kind::RegionSumLine | Kind::RowIndexer | Kind::LockoutLine => "#2b8cf0",
        Kind::EntropicLine | Kind::ColumnIndexer => "#f08a4b",
        Kind::ModularLine | Kind::Clone => "#12a596",
        Kind::Nabner => "#d9b300",
        Kind::ZipperLine | Kind::SlowThermometer => "#8a76f0",
        Kind::Thermometer | Kind::Palindrome | Kind::Arrow | Kind::DoubleArrow | Kind::BetweenLine => GREY,
        Kind::Odd | Kind::Even | Kind::ExtraRegion | Kind::Windoku | Kind::Minimum | Kind::Maximum => GREY,
        _ => return None,
    })
}

impl Figure {
    /// The rules that lie under the grid, those that lie over it, and the labels of all.
    pub(super) fn clue_layers(&self, layout: Layout) -> [String; 3] {
        let mut layers = <[String; 3]>::default();
        let rules = &Vec::from_iter(self.puzzle.rules().iter().map(|rule| self.spots.placed(rule)));
        let sentences = terms::describe_rules(&self.puzzle);
        let (legend, mut corners) = (self.legend(), Corners::of(rules));
        for (place, (rule, spot)) in rules.iter().zip(outside::spots(self.puzzle.rules())).enumerate() {
            let (kind, mut pen, lettered) = (rule.kind(), Pen::new(layout), legend.place_of(rule));
            let letter = lettered.map(legend::letter).unwrap_or_default();
            // A colour of its own tells which shape a label belongs to.
            let mut own_ink = None;
            match (spot, lettered) {
                (Some(spot), _) => spot.draw(rule, &letter, &mut pen),
                (None, Some(place)) => {
                    own_ink = Some(PALETTE[place % PALETTE.len()]);
                    self.lettered(rule, &letter, &mut pen, &mut corners);
                }
                (None, None) if matches!(kind, Kind::Killer | Kind::Sum | Kind::EqualSums) => {
                    own_ink = cages(rule, &mut pen, &mut corners).checked_sub(1).map(|depth| PALETTE[depth]);
                }
                (None, None) => self.draw(rule, &mut pen, &mut corners),
            }
            // A rule at fault is also bolder, for those who cannot tell its colour.
            let is_faulty = self.marked_rules.contains(&place);
            let group = |class: &str, ink: Option<&str>, shapes: &str| {
                let (mark, ink, width) = if is_faulty { (" sc-fault", Some(FAULT), 2) } else { ("", ink, 1) };
                let ink = ink.map(|ink| format!(r#" color="{ink}""#)).unwrap_or_default();
                (!shapes.is_empty()).then(|| {
                    let title = markup(&sentences[place]);
                    format!(r#"<g class="sc-rule sc-{class}{mark}"{ink} stroke-width="{width}"><title>{title}</title>{shapes}</g>"#)
                })
            };
            // A rule that is only a label, as an X is, has its class there.
            let class = if pen.shapes.is_empty() { kind.name() } else { "total" };
            let is_over = colour(kind).is_none() && lettered.is_none();
            layers[usize::from(is_over)].extend(group(kind.name(), own_ink.or(colour(kind)), &pen.shapes));
            layers[2].extend(group(class, own_ink, &pen.labels));
        }
        let mut pen = Pen::new(layout);
        legend.draw(&mut pen);
        layers[2] += &pen.shapes;
        // Groups set `color`, and each shape resolves `currentColor` for itself.
        let paint = r#"fill="none" stroke="currentColor" stroke-linecap="round" stroke-linejoin="round""#;
        layers.map(|layer| if layer.is_empty() { layer } else { format!("<g {paint}>{layer}</g>") })
    }

    fn draw(&self, rule: &Rule, pen: &mut Pen, corners: &mut Corners) {
        let (kind, cells, grid) = (rule.kind(), rule.cells(), self.puzzle.grid());
        let points = pen.along(cells);
        let faint = format!(r#"{} fill-opacity=".4""#, Pen::SOLID);
        let unusual =
            rule.value().filter(|&value| Some(value) != terms::usual_value(kind, grid.digit_count()));
        let value = unusual.map(|value| value.to_string()).unwrap_or_default();
        match kind {
            Kind::Grids | Kind::ExtraCells => {}
            Kind::Diagonal => [true, false].into_iter().for_each(|rises| self.diagonals(pen, rises)),
            Kind::PositiveDiagonal | Kind::NegativeDiagonal => {
                self.diagonals(pen, kind == Kind::PositiveDiagonal)
            }
            Kind::Windoku => {
                let shape = self.puzzle.shape();
                let is_inside = |at: usize, step: usize, side: usize| {
                    !at.is_multiple_of(step) && at / step < (side - 1) / step
                };
                let (down, across) = (shape.box_height() + 1, shape.box_width() + 1);
                pen.shade(grid.places().filter(|c| {
                    is_inside(c.row(), down, grid.rows()) && is_inside(c.column(), across, grid.columns())
                }));
            }
            Kind::Candidates => cells.iter().for_each(|&cell| self.candidates(pen, cell, rule.values())),
            Kind::Odd => points.iter().for_each(|&point| pen.circle(point, BULB, &faint)),
            Kind::Even => points.iter().for_each(|&point| pen.rectangle([point; 2], BULB - 1.0, &faint)),
            Kind::ExtraRegion | Kind::Clone | Kind::RowIndexer | Kind::ColumnIndexer | Kind::BoxIndexer => {
                pen.shade(terms::cells_of(rule));
                pen.outline(&terms::cells_of(rule), 1.5, r#"stroke-opacity=".7""#);
            }
            Kind::Minimum | Kind::Maximum => extreme(pen, &self.puzzle, cells, kind == Kind::Maximum),
            Kind::Arrow => arrow(pen, &points, rule.groups()),
            Kind::Thermometer | Kind::SlowThermometer => {
                pen.shapes += r#"<g opacity=".4">"#;
                pen.circle(points[0], BULB, Pen::SOLID);
                pen.line(&points, r#"stroke-width="11""#);
                pen.shapes += "</g>";
            }
            Kind::BetweenLine | Kind::DoubleArrow | Kind::LockoutLine => ringed_line(pen, points, kind),
            Kind::Difference | Kind::Ratio | Kind::Xv | Kind::GreaterThan => sign(pen, rule, &value),
            Kind::Quadruple => self.quadruple(pen, rule),
            _ if !points.is_empty() => pen.line(&points, r#"stroke-width="9" stroke-opacity=".45""#),
            _ => {}
        }
        if matches!(kind, Kind::Whisper | Kind::ModularLine | Kind::LockoutLine) && unusual.is_some() {
            corners.label(pen, cells, &value);
        }
    }

    /// A rule that the legend names: its cells as lines, rings or cages, with its letter and its clue.
    fn lettered(&self, rule: &Rule, letter: &str, pen: &mut Pen, corners: &mut Corners) {
        use Kind::*;
        let (kind, all) = (rule.kind(), terms::cells_of(rule));
        let digits = || String::from_iter(rule.values().iter().take(8).map(|&digit| self.spell(digit)));
        let clue = match kind {
            ContainAtLeast | ContainExact => digits() + if rule.values().len() > 8 { "…" } else { "" },
            LookAndSay => {
                rule.tuples().iter().map(|said| said[0].to_string() + &self.spell(said[1])).collect()
            }
            _ => rule.value().map(|value| value.to_string()).unwrap_or_default(),
        };
        let label = format!("{letter} {clue}");
        let lists = if rule.groups().is_empty() { std::slice::from_ref(&all) } else { rule.groups() };
        let is_path = |cells: &Vec<Cell>| {
            let touch =
                |a: Cell, b: Cell| a.row().abs_diff(b.row()).max(a.column().abs_diff(b.column())) <= 1;
            cells.windows(2).all(|pair| touch(pair[0], pair[1]))
        };
        match kind {
            CountingCircles => {
                pen.along(&all).into_iter().for_each(|point| pen.circle(point, BULB, r#"stroke-width="2""#))
            }
            Table | Regex | Automaton if !lists.iter().all(is_path) => _ = cage(pen, corners, &all, ""),
            AnyOf | AllOf | ContainAtLeast | ContainExact | LookAndSay | RellikCage | EqualityCage
            | SameValues => {
                return lists.iter().for_each(|cells| _ = cage(pen, corners, cells, label.trim_end()));
            }
            _ => {
                // As one group, lines are no darker where they meet.
                pen.shapes += r#"<g opacity=".4">"#;
                for cells in lists.iter().filter(|cells| !cells.is_empty()) {
                    let closing = cells.first().copied().filter(|_| kind == SumLoop);
                    pen.line(
                        &pen.along(&Vec::from_iter(cells.iter().copied().chain(closing))),
                        r#"stroke-width="9""#,
                    );
                }
                // A line that is read from one end starts in a square, which no thermometer does.
                if matches!(kind, Table | Regex | Automaton | CountDistinct | ValueIndexing) {
                    pen.rectangle([pen.at(all[0]); 2], BULB - 4.0, Pen::SOLID);
                }
                pen.shapes += "</g>";
            }
        }
        corners.label(pen, &all, label.trim_end());
    }

    fn spell(&self, digit: i32) -> String {
        self.puzzle.grid().digit(digit).map(|digit| markup(&self.symbols.spell(digit))).unwrap_or_default()
    }

    /// Each digit has its own place in the cell, as on a keypad.
    fn candidates(&self, pen: &mut Pen, cell: Cell, digits: &[i32]) {
        let (grid, is_blank) = (self.puzzle.grid(), self.symbol(self.spots.cell(cell)).is_none());
        let across = (grid.digit_count() as f32).sqrt().ceil();
        let step = ((pen.layout.cell - 4) as f32 / across).floor();
        for &digit in digits.iter().filter(|_| is_blank) {
            let (index, middle) = (digit as f32 - f32::from(grid.lowest().get()), (across - 1.0) / 2.0);
            let offset = Point(index % across - middle, (index / across).floor() - middle);
            pen.text(pen.at(cell).moved(offset, step), step.min(SMALL), &self.spell(digit), Pen::SOLID);
        }
    }

    /// One for each board.
    fn diagonals(&self, pen: &mut Pen, rises: bool) {
        let (cell, rules) = (pen.layout.cell as f32, self.puzzle.rules());
        let length = self.puzzle.grid().board_size()[0] as f32 * cell;
        let (left, right) = if rises { (length, 0.0) } else { (0.0, length) };
        for &corner in
            rules.iter().find(|rule| rule.kind() == Kind::Grids).map_or(&[Cell::new(0, 0)][..], Rule::cells)
        {
            let start = pen.at(corner).moved(Point(cell, cell), -0.5);
            let ends = [Point(0.0, left), Point(length, right)].map(|end| start.moved(end, 1.0));
            pen.line(&ends, r#"stroke-width="2" stroke-opacity=".7""#);
        }
    }

    fn quadruple(&self, pen: &mut Pen, rule: &Rule) {
        let centre = pen.middle(rule.cells());
        pen.circle(centre, 11.0, &format!(r#"class="sc-paper" fill="{PAPER}""#));
        let digits: Vec<String> = rule.values().iter().map(|&digit| self.spell(digit)).collect();
        let rows = digits.chunks(digits.len().div_ceil(2).max(2));
        let middle = (rows.len() as f32 - 1.0) / 2.0;
        for (index, row) in rows.enumerate() {
            pen.text(
                centre.moved(Point(0.0, 8.0), index as f32 - middle),
                SMALL - 1.0,
                &row.join(" "),
                Pen::SOLID,
            );
        }
    }
}

/// Returns how many other outlines they lie within.
fn cages(rule: &Rule, pen: &mut Pen, corners: &mut Corners) -> usize {
    let total = rule.value().map(|value| value.to_string()).unwrap_or_default();
    match rule.kind() {
        Kind::EqualSums => {
            rule.groups().iter().fold(0, |most, group| most.max(cage(pen, corners, group, "=")))
        }
        Kind::Sum => cage(pen, corners, rule.cells(), &format!("Σ{total}")),
        _ => cage(pen, corners, rule.cells(), &total),
    }
}

fn cage(pen: &mut Pen, corners: &mut Corners, cells: &[Cell], label: &str) -> usize {
    let depth = corners.depth(cells);
    let dashes = r#"stroke-dasharray="3 3" stroke-dashoffset="1.5" stroke-linecap="butt""#;
    pen.outline(cells, 4.0 + 2.0 * depth as f32, dashes);
    corners.label(pen, &Vec::from_iter(BTreeSet::from_iter(cells.iter().copied())), label);
    depth
}

/// Shaded cells, with a chevron on each outer edge that points at the lesser digit.
fn extreme(pen: &mut Pen, puzzle: &Board, cells: &[Cell], is_maximum: bool) {
    pen.shade(cells.iter().copied());
    for (&cell, step) in cells.iter().flat_map(|cell| SIDES.map(|step| (cell, step))) {
        let (next, out) = (neighbour(cell, step), Point::of_step(step));
        if puzzle.index_of(next).is_some() && !cells.contains(&next) {
            let (reach, way) = if is_maximum { (16.0, 1.0) } else { (12.5, -1.0) };
            pen.chevron(pen.at(cell).moved(out, reach), Point(out.0 * way, out.1 * way), 3.5);
        }
    }
}

fn arrow(pen: &mut Pen, bulb: &[Point], paths: &[Vec<Cell>]) {
    pen.shapes += r#"<g stroke-width="2">"#;
    let ends = [bulb[0], bulb[bulb.len() - 1]];
    if ends[0].0 == ends[1].0 || ends[0].1 == ends[1].1 {
        pen.rectangle(ends, BULB, &format!(r#"rx="{BULB}""#));
    } else {
        bulb.iter().for_each(|&point| pen.circle(point, BULB, ""));
    }
    for path in paths {
        let mut points = pen.along(path);
        let distance = |point: &&Point| (point.0 - points[0].0).hypot(point.1 - points[0].1) as u32;
        let start = bulb.iter().min_by_key(distance).unwrap_or(&ends[0]).towards(points[0], BULB);
        points.insert(0, start);
        if let [.., before, tip] = &mut points[..] {
            let heading = before.heading(*tip);
            *tip = tip.moved(heading, -CLEARANCE);
            pen.chevron(*tip, heading, 5.0);
        }
        pen.line(&points, "");
    }
    pen.shapes += "</g>";
}

/// A line between two rings, or two diamonds for a lockout line. A double arrow has a head at each.
fn ringed_line(pen: &mut Pen, mut points: Vec<Point>, kind: Kind) {
    pen.shapes += r#"<g stroke-width="2">"#;
    for _ in 0..2 {
        let end = points[0];
        points[0] = end.towards(points[1], BULB);
        if kind == Kind::LockoutLine {
            pen.line(&[0, 1, 2, 3, 0].map(|side| end.moved(Point::of_step(SIDES[side]), BULB + 2.0)), "");
        } else {
            pen.circle(end, BULB, "");
        }
        if kind == Kind::DoubleArrow {
            pen.chevron(points[0], points[0].heading(end), 5.0);
        }
        points.reverse();
    }
    pen.line(&points, "");
    pen.shapes += "</g>";
}

/// A dot or a sign between two cells. Dots are black and white on any paper, since that is their meaning.
fn sign(pen: &mut Pen, rule: &Rule, value: &str) {
    let (centre, [a, b]) = (pen.middle(rule.cells()), [0, 1].map(|index| pen.at(rule.cells()[index])));
    if (a.0 - b.0).hypot(a.1 - b.1) > pen.layout.cell as f32 {
        pen.line(&[a.towards(b, BULB), b.towards(a, BULB)], r#"stroke-opacity=".5""#);
    }
    match rule.kind() {
        Kind::Xv => pen.label(centre, 12.0, terms::xv_sign(rule).unwrap_or(value)),
        Kind::GreaterThan => {
            pen.circle(centre, 5.0, &format!(r#"class="sc-paper" fill="{PAPER}" stroke="none""#));
            pen.chevron(centre.towards(b, 2.5), a.heading(b), 5.0);
        }
        kind => {
            let [fill, ink] = if kind == Kind::Ratio { ["#000", "#fff"] } else { ["#fff", "#000"] };
            pen.circle(centre, if value.is_empty() { 4.5 } else { 6.0 }, &format!(r#"fill="{fill}""#));
            if !value.is_empty() {
                pen.text(centre, SMALL, value, &format!(r#"fill="{ink}" stroke="none""#));
            }
        }
    }
}
