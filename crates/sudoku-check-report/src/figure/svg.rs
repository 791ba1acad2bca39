//! A figure as SVG.
//!
//! It has no style sheet, id or script, so any number can stand in one page, under any content security policy.
//! Its colours are presentation attributes, which the weakest CSS rule overrides, and its shapes are drawn in
//! `currentColor`. So a theme is `fill` on `.sc-paper`, and `color` on `.sc-board` (lines and givens), `.sc-entry`,
//! `.sc-label`, `.sc-fault`, `.sc-suggestion`, `.sc-open`, `.sc-step` and `.sc-rule`.

use sudoku_check::{Cell, Digit};

use super::legend::Legend;
use super::pen::{Pen, Point, text_width};
use super::{Figure, Mark, outside};
use crate::escape::markup;
use crate::terms;

/// The side of a cell, in the SVG's units. One is a pixel unless the page says otherwise.
const CELL: usize = 36;

/// Room for the numbers of the rows and columns.
const MARGIN: usize = 20;

/// The width and height that a cell's pencil marks may take, and the size of their font where there are few.
const PENCIL_ROOM: f32 = 31.0;
const LARGEST_PENCIL: f32 = 12.0;

const INK: &str = "#1b1b1f";
pub(super) const PAPER: &str = "#fff";
pub(super) const FAULT: &str = "#b91c1c";
const ENTRY: &str = "#1d4ed8";
const LABEL: &str = "#63636e";

/// Where the grid lies in a figure's SVG. Lengths are in its units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// The number of rows, with those that extra cells take under the grid.
    pub rows: usize,
    /// The number of columns.
    pub columns: usize,
    /// The side of a cell.
    pub cell: usize,
    /// The distance from the grid to each edge.
    pub margin: usize,
}

impl Layout {
    /// The width and the height of the whole figure.
    pub fn size(self) -> [usize; 2] {
        [self.columns, self.rows].map(|count| count * self.cell + 2 * self.margin)
    }

    /// The x and y of the middle of a cell.
    pub(super) fn centre(self, cell: Cell) -> (usize, usize) {
        let middle = |index| self.margin + index * self.cell + self.cell / 2;
        (middle(cell.column()), middle(cell.row()))
    }
}

impl Mark {
    const ALL: [Self; 3] = [Self::Fault, Self::Suggestion, Self::Open];

    /// The attributes of its shapes and of the digits inside them.
    fn attributes(self) -> String {
        let (class, colour) = match self {
            Self::Fault => ("fault", FAULT),
            Self::Suggestion => ("suggestion", "#166534"),
            Self::Open => ("open", "#92400e"),
        };
        format!(r#"class="sc-{class}" color="{colour}""#)
    }

    fn meaning(self) -> &'static str {
        match self {
            Self::Fault => "Framed",
            Self::Suggestion => "Ringed",
            Self::Open => "Not the same in all solutions",
        }
    }

    fn shape(self, (x, y): (usize, usize)) -> String {
        let reach = CELL / 2 - 3;
        let square =
            format!(r#"<rect x="{}" y="{}" width="{2}" height="{2}""#, x - reach, y - reach, 2 * reach);
        match self {
            Self::Fault => format!("{square}/>"),
            Self::Suggestion => format!(r#"<circle cx="{x}" cy="{y}" r="{reach}"/>"#),
            Self::Open => format!(r#"{square} stroke="none"/>"#),
        }
    }
}

impl Figure {
    /// Where the grid lies in [`Self::svg`], for a page that lays its own controls over it.
    pub fn layout(&self) -> Layout {
        Layout {
            rows: self.spots.rows,
            columns: self.spots.columns,
            cell: CELL,
            margin: MARGIN + outside::room(self.puzzle.rules()) + self.legend().room(),
        }
    }

    pub(super) fn legend(&self) -> Legend {
        Legend::of(&self.puzzle, self.spots.columns * CELL + 2 * MARGIN)
    }

    /// The figure as an `<svg>` element, which is also a whole SVG file. The caption is its title, and is not drawn.
    pub fn svg(&self) -> String {
        let layout @ Layout { columns, cell, margin, .. } = self.layout();
        let (rows, [width, height]) = (self.puzzle.grid().rows(), layout.size());
        let title = match self.caption() {
            Some(caption) => format!("{rows} by {columns} Sudoku: {}", markup(caption)),
            None => format!("{rows} by {columns} Sudoku"),
        };
        let [under, over, totals] = self.clue_layers(layout);
        // From the back to the front.
        [
            format!(r#"<svg xmlns="http://www.w3.org/2000/svg" class="sc-board" role="img" color="{INK}" "#),
            format!(r#"viewBox="0 0 {width} {height}" width="{width}" height="{height}" "#),
            format!(r#"data-side="{columns}" data-cell="{cell}" data-margin="{margin}" "#),
            r#"font-family="system-ui,sans-serif" text-anchor="middle">"#.to_owned(),
            format!("<title>{title}</title><desc>{}</desc>", markup(&self.description())),
            format!(r#"<rect class="sc-paper" width="{width}" height="{height}" rx="4" fill="{PAPER}"/>"#),
            under,
            self.marks_layer(layout),
            self.grid_layer(layout),
            over,
            totals,
            self.digits_layer(layout),
            self.pencil_layer(layout),
            self.steps_layer(layout),
            self.labels_layer(layout),
            "</svg>".to_owned(),
        ]
        .concat()
    }

    /// The figure in words, for someone who cannot see it.
    fn description(&self) -> String {
        let grid = self.puzzle.grid();
        let spell = |&digit: &Digit| self.symbols.spell(digit);
        let spoken = |cell| match self.pencil_marks.get(&cell) {
            Some(digits) => Vec::from_iter(digits.iter().map(spell)).join(" or "),
            None if self.puzzle.index_of(cell).is_none() => "gap".to_owned(),
            None => self.board.get(cell).as_ref().map_or("blank".to_owned(), spell),
        };
        let steps = self.steps.iter().map(|(cell, number)| format!("Step {number}: {cell}."));
        let extras = self.extras().map(|cell| format!("{cell}: {}.", spoken(cell)));
        let rows = (0..grid.rows()).map(|row| {
            let cells: Vec<String> =
                (0..grid.columns()).map(|column| spoken(Cell::new(row, column))).collect();
            format!("Row {}: {}.", row + 1, cells.join(", "))
        });
        let marks = Mark::ALL.into_iter().filter_map(|mark| {
            let cells: Vec<String> = self.cells_with(mark).map(|cell| cell.to_string()).collect();
            (!cells.is_empty()).then(|| format!("{}: {}.", mark.meaning(), cells.join(", ")))
        });
        let rules = terms::describe_rules(&self.puzzle).into_iter().enumerate().map(|(place, rule)| {
            format!(
                "{} {}, {rule}.",
                if self.marked_rules.contains(&place) { "Faulty rule" } else { "Rule" },
                place + 1
            )
        });
        marks.chain(steps).chain(rows).chain(extras).chain(rules).collect::<Vec<_>>().join(" ")
    }

    fn extras(&self) -> impl Iterator<Item = Cell> {
        self.puzzle.cells().skip(self.puzzle.values().len())
    }

    fn cells_with(&self, mark: Mark) -> impl Iterator<Item = Cell> {
        self.puzzle.cells().filter(move |&cell| self.mark(cell) == Some(mark))
    }

    fn marks_layer(&self, layout: Layout) -> String {
        let paint = r#"fill="currentColor" fill-opacity=".12" stroke="currentColor" stroke-width="2""#;
        let group = |mark: Mark| {
            let shapes: String =
                self.cells_with(mark).map(|cell| mark.shape(layout.centre(self.spots.spot(cell)))).collect();
            (!shapes.is_empty()).then(|| format!("<g {} {paint}>{shapes}</g>", mark.attributes()))
        };
        Mark::ALL.into_iter().filter_map(group).collect()
    }

    fn grid_layer(&self, Layout { rows, columns, cell, margin }: Layout) -> String {
        let at = |index: usize| margin + index * cell;
        let lines = |is_drawn: &dyn Fn(Cell, bool) -> bool| {
            let mut path = String::new();
            let across = (0..=rows).map(|line| (false, line, columns));
            for (is_upright, line, length) in across.chain((0..=columns).map(|line| (true, line, rows))) {
                let edge = |along| if is_upright { Cell::new(along, line) } else { Cell::new(line, along) };
                let edges: Vec<usize> =
                    (0..length).filter(|&along| is_drawn(edge(along), is_upright)).collect();
                for run in edges.chunk_by(|a, b| a + 1 == *b) {
                    let (start, way) = (edge(run[0]), if is_upright { 'v' } else { 'h' });
                    path += &format!("M{} {}{way}{}", at(start.column()), at(start.row()), run.len() * cell);
                }
            }
            path
        };
        format!(
            r#"<g class="sc-grid" fill="none" stroke="currentColor" stroke-linecap="square"><path class="sc-cells" stroke-opacity=".45" d="{}"/><path class="sc-boxes" stroke-width="2.5" d="{}"/></g>"#,
            lines(&|spot, is_upright| Self::sides(spot, is_upright)
                .iter()
                .any(|&it| self.cell_at(it).is_some())),
            lines(&|cell, is_upright| self.has_border(cell, is_upright)),
        )
    }

    /// Givens are bold and entries are not, so they differ without colour too.
    fn digits_layer(&self, layout: Layout) -> String {
        let font = if self.symbols.width(self.puzzle.grid()) > 1 { CELL / 2 } else { CELL * 5 / 8 };
        let digit = |cell| {
            let symbol = markup(&self.symbol(cell).filter(|_| !self.pencil_marks.contains_key(&cell))?);
            let is_given = self.board.get(cell).is_some() && self.board.get(cell) == self.puzzle.get(cell);
            let look = match self.mark(cell) {
                Some(mark) => mark.attributes(),
                None if is_given => r#"class="sc-given""#.to_owned(),
                None => format!(r#"class="sc-entry" color="{ENTRY}""#),
            };
            let (weight, (x, y)) =
                (if is_given { r#" font-weight="bold""# } else { "" }, layout.centre(self.spots.spot(cell)));
            Some(format!(
                r#"<text {look}{weight} fill="currentColor" x="{x}" y="{y}" dy=".35em">{symbol}</text>"#
            ))
        };
        let digits: String = self.puzzle.cells().filter_map(digit).collect();
        format!(r#"<g class="sc-digits" font-size="{font}">{digits}</g>"#)
    }

    /// Pencil marks stand in the middle of their cell, in a few lines, as the corner may hold a cage's total.
    fn pencil_layer(&self, layout: Layout) -> String {
        let mut pen = Pen::new(layout);
        for (&cell, digits) in &self.pencil_marks {
            // A character is about half as wide as it is high.
            let line_count = (self.pencil_text(digits).chars().count() / 2 + 1).isqrt();
            let lines = digits.chunks(digits.len().div_ceil(line_count).max(1));
            let lines = Vec::from_iter(lines.map(|line| self.pencil_text(line)));
            let widest = lines.iter().map(|line| text_width(line, 1.0)).fold(0.0, f32::max);
            let size = (PENCIL_ROOM / widest.max(lines.len() as f32)).floor().min(LARGEST_PENCIL);
            for (index, line) in lines.iter().enumerate() {
                let down = index as f32 - (lines.len() - 1) as f32 / 2.0;
                pen.text(
                    pen.at(self.spots.spot(cell)).moved(Point(0.0, size), down),
                    size,
                    &markup(line),
                    "",
                );
            }
        }
        group(&Mark::Open.attributes(), &pen.shapes)
    }

    /// Each step's number stands in the top right corner of its cell.
    fn steps_layer(&self, layout: Layout) -> String {
        let mut pen = Pen::new(layout);
        for (&cell, number) in &self.steps {
            let (corner, paper) = (
                pen.at(self.spots.spot(cell)).moved(Point(1.0, -1.0), 12.0),
                format!(r#"class="sc-paper" fill="{PAPER}""#),
            );
            pen.circle(corner, 7.0, "");
            pen.text(corner, if *number < 100 { 9.0 } else { 7.0 }, &number.to_string(), &paper);
        }
        group(&format!(r#"class="sc-step" color="{ENTRY}" font-weight="bold""#), &pen.shapes)
    }

    /// The numbers of the rows and columns, and the names of the extra cells, by which sentences name cells.
    fn labels_layer(&self, layout: Layout) -> String {
        let (edge, grid, mut pen) = (MARGIN / 2, self.puzzle.grid(), Pen::new(layout));
        let pair = |index| {
            let (along, number) = (layout.centre(Cell::new(index, index)).0, index + 1);
            let spots = [
                (index < grid.columns()).then_some((along, edge)),
                (index < grid.rows()).then_some((edge, along)),
            ];
            spots
                .into_iter()
                .flatten()
                .map(move |(x, y)| format!(r#"<text x="{x}" y="{y}" dy=".35em">{number}</text>"#))
        };
        let labels: String = (0..grid.rows().max(grid.columns())).flat_map(pair).collect();
        for cell in self.extras() {
            pen.text(pen.at(self.spots.spot(cell)).moved(Point(0.0, 1.0), 13.0), 7.0, &cell.to_string(), "");
        }
        format!(
            r#"<g class="sc-label" color="{LABEL}" fill="currentColor" font-size="11">{labels}{}</g>"#,
            pen.shapes
        )
    }
}

fn group(attributes: &str, shapes: &str) -> String {
    if shapes.is_empty() {
        String::new()
    } else {
        format!(r#"<g {attributes} fill="currentColor">{shapes}</g>"#)
    }
}
