//! An explanation as a line, as text for a terminal, and as HTML.

use super::Explanation;
use crate::escape::markup;
use crate::figure::Palette;

/// Two figures up to this width fit next to each other in 80 columns.
const MOST_SIDE_BY_SIDE: usize = 39;

impl Explanation {
    /// The status, the reason and the notes, without the figures.
    pub fn one_line(&self) -> String {
        self.notes
            .iter()
            .fold(format!("{}: {}", self.status, self.why()), |line, note| line + "; " + &note.text)
    }

    /// The sentences and the figures, as lines of text.
    pub fn text(&self) -> String {
        self.lines(None, &Palette::PLAIN)
    }

    /// The same with ANSI colours, and with where the record stands.
    pub fn coloured(&self, position: Option<&str>) -> String {
        self.lines(position, &Palette::COLOURED)
    }

    /// The sentences and the figures as a fragment of HTML that needs no style sheet.
    pub fn html(&self) -> String {
        let mut html = format!("<div><div><b>{}</b>: {}</div>", self.status, markup(&self.why()));
        for figure in &self.figures {
            html += r#"<figure style="display:inline-block;vertical-align:top;margin:.5em 1em .5em 0">"#;
            html += &figure.svg();
            html.extend(
                figure.caption().map(|caption| format!("<figcaption>{}</figcaption>", markup(caption))),
            );
            html += "</figure>";
        }
        html.extend(self.notes.iter().map(|note| format!("<div>{}</div>", markup(&note.text))));
        html + "</div>"
    }

    fn lines(&self, position: Option<&str>, palette: &Palette) -> String {
        let (style, faint) = (if self.passed { palette.passed } else { palette.failed }, palette.faint);
        let mut lines = vec![format!("{style}{}{style:#}: {}", self.status, self.why())];
        lines.extend(position.map(|position| format!("  {faint}-->{faint:#} {position}")));
        let are_small = self.figures.iter().all(|figure| figure.text_width() <= MOST_SIDE_BY_SIDE);
        for figures in self.figures.chunks(if are_small { 2 } else { 1 }) {
            let has_captions = figures.iter().any(|figure| figure.caption().is_some());
            let drawings = figures.iter().map(|figure| figure.lines(palette, has_captions));
            let beside = |left: Vec<String>, right: Vec<String>| {
                left.iter().zip(right).map(|(left, right)| format!("{left}  {right}")).collect()
            };
            lines.extend(drawings.reduce(beside).unwrap_or_default());
        }
        lines.extend(self.notes.iter().map(|note| format!("  {faint}={faint:#} {}", note.text)));
        lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
    }
}
