//! SVG shapes, placed by cell. They take their colour from the group that they stand in.

use std::collections::BTreeSet;
use std::fmt;

use sudoku_check::Cell;

use super::svg::{Layout, PAPER};

/// The four steps to a neighbour, as x and y.
pub(super) const SIDES: [(isize, isize); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Point(pub f32, pub f32);

impl Point {
    pub fn moved(self, Self(x, y): Self, times: f32) -> Self {
        Self(self.0 + x * times, self.1 + y * times)
    }

    /// The step of length 1 towards another point.
    pub fn heading(self, to: Self) -> Self {
        let Self(x, y) = to.moved(self, -1.0);
        Self(0.0, 0.0).moved(Self(x, y), 1.0 / x.hypot(y).max(1.0))
    }

    pub fn towards(self, to: Self, distance: f32) -> Self {
        self.moved(self.heading(to), distance)
    }

    pub fn of_step((x, y): (isize, isize)) -> Self {
        Self(x as f32, y as f32)
    }

    fn rounded(self) -> [f32; 2] {
        [self.0, self.1].map(|length| (length * 10.0).round() / 10.0)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y] = self.rounded();
        write!(f, "{x} {y}")
    }
}

/// The cell a step away, which may be off the grid.
pub(super) fn neighbour(cell: Cell, (x, y): (isize, isize)) -> Cell {
    Cell::new(cell.row().wrapping_add_signed(y), cell.column().wrapping_add_signed(x))
}

/// Shapes so far. Each is a thin outline unless its `paint` has other attributes.
pub(super) struct Pen {
    pub layout: Layout,
    pub shapes: String,
    /// The labels, which go over the shapes of every rule.
    pub labels: String,
}

impl Pen {
    pub const SOLID: &str = r#"fill="currentColor" stroke="none""#;

    pub fn new(layout: Layout) -> Self {
        Self { layout, shapes: String::new(), labels: String::new() }
    }

    pub fn at(&self, cell: Cell) -> Point {
        let (x, y) = self.layout.centre(cell);
        Point(x as f32, y as f32)
    }

    pub fn along(&self, cells: &[Cell]) -> Vec<Point> {
        cells.iter().map(|&cell| self.at(cell)).collect()
    }

    pub fn middle(&self, cells: &[Cell]) -> Point {
        cells.iter().fold(Point(0.0, 0.0), |sum, &cell| sum.moved(self.at(cell), 1.0 / cells.len() as f32))
    }

    pub fn line(&mut self, points: &[Point], paint: &str) {
        // The first point stands twice, so that a line of one is a dot.
        let steps: Vec<String> = points.iter().take(1).chain(points).map(Point::to_string).collect();
        self.shapes += &format!(r#"<path d="M{}" {paint}/>"#, steps.join("L"));
    }

    /// A `>` whose tip points along a heading.
    pub fn chevron(&mut self, tip: Point, heading: Point, size: f32) {
        let barb = |side| tip.moved(heading, -size).moved(Point(-heading.1, heading.0), side);
        self.line(&[barb(-size), tip, barb(size)], "");
    }

    pub fn circle(&mut self, centre: Point, radius: f32, paint: &str) {
        let [x, y] = centre.rounded();
        self.shapes += &format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#);
    }

    /// The rectangle that reaches this far beyond two of its opposite corners.
    pub fn rectangle(&mut self, [a, b]: [Point; 2], reach: f32, paint: &str) {
        let [x, y] = Point(a.0.min(b.0) - reach, a.1.min(b.1) - reach).rounded();
        let [width, height] =
            Point((a.0 - b.0).abs() + 2.0 * reach, (a.1 - b.1).abs() + 2.0 * reach).rounded();
        self.shapes += &format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {paint}/>"#);
    }

    pub fn text(&mut self, centre: Point, size: f32, text: &str, paint: &str) {
        let [x, y] = centre.rounded();
        self.shapes +=
            &format!(r#"<text x="{x}" y="{y}" dy=".35em" font-size="{size}" {paint}>{text}</text>"#);
    }

    /// Text on a patch of bare paper, which hides the lines behind it.
    pub fn label(&mut self, centre: Point, size: f32, text: &str) {
        let half = (text_width(text, size) - size) / 2.0;
        let ends = [-half, half].map(|x| centre.moved(Point(x, 0.0), 1.0));
        let mut pen = Self::new(self.layout);
        pen.rectangle(ends, size * 0.45, &format!(r#"class="sc-paper" fill="{PAPER}" stroke="none""#));
        pen.text(centre, size, text, Self::SOLID);
        self.labels += &pen.shapes;
    }

    pub fn shade(&mut self, cells: impl IntoIterator<Item = Cell>) {
        for cell in BTreeSet::from_iter(cells) {
            let paint = format!(r#"{} fill-opacity=".25""#, Self::SOLID);
            self.rectangle([self.at(cell); 2], self.layout.cell as f32 / 2.0, &paint);
        }
    }

    /// The outline of some cells, a little inside their edges.
    pub fn outline(&mut self, cells: &[Cell], inset: f32, paint: &str) {
        let (cells, half) = (BTreeSet::from_iter(cells.iter().copied()), self.layout.cell as f32 / 2.0);
        let mut path = String::new();
        for (&cell, out) in cells.iter().flat_map(|cell| SIDES.map(|out| (cell, out))) {
            let end = |along| {
                let next = neighbour(cell, along);
                // The outline turns inwards, runs on, or turns outwards.
                let reach = match (cells.contains(&next), cells.contains(&neighbour(next, out))) {
                    (false, _) => half - inset,
                    (true, false) => half,
                    (true, true) => half + inset,
                };
                self.at(cell).moved(Point::of_step(out), half - inset).moved(Point::of_step(along), reach)
            };
            if !cells.contains(&neighbour(cell, out)) {
                path += &format!("M{}L{}", end((out.1, -out.0)), end((-out.1, out.0)));
            }
        }
        self.shapes += &format!(r#"<path d="{path}" {paint}/>"#);
    }
}

/// About how wide digits are.
pub(super) fn text_width(text: &str, size: f32) -> f32 {
    (text.chars().count() as f32 * 0.62 + 0.2) * size
}
