//! An explanation as a line, as text for a terminal, and as HTML.

use super::note::Chain;
use super::{Explanation, Note};
use crate::escape::markup;
use crate::figure::Palette;

/// Two figures stand next to each other if their widths add up to no more, which fits in 80 columns.
const MOST_SIDE_BY_SIDE: usize = 78;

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
        html.extend(self.notes.iter().map(Note::html));
        html + "</div>"
    }

    fn lines(&self, position: Option<&str>, palette: &Palette) -> String {
        let (style, faint) = (if self.passed { palette.passed } else { palette.failed }, palette.faint);
        let mut lines = vec![format!("{style}{}{style:#}: {}", self.status, self.why())];
        lines.extend(position.map(|position| format!("  {faint}-->{faint:#} {position}")));
        let mut rest = &self.figures[..];
        while !rest.is_empty() {
            let are_small =
                matches!(rest, [one, next, ..] if one.text_width() + next.text_width() <= MOST_SIDE_BY_SIDE);
            let figures;
            (figures, rest) = rest.split_at(if are_small { 2 } else { 1 });
            let has_captions = figures.iter().any(|figure| figure.caption().is_some());
            let drawings = figures.iter().map(|figure| figure.lines(palette, has_captions));
            let beside = |left: Vec<String>, right: Vec<String>| {
                left.iter().zip(right).map(|(left, right)| format!("{left}  {right}")).collect()
            };
            lines.extend(drawings.reduce(beside).unwrap_or_default());
        }
        lines.extend(
            self.notes.iter().map(|note| format!("  {faint}={faint:#} {}", note.lines().join("\n    "))),
        );
        lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
    }
}

impl Note {
    /// A chain with no step is one short sentence.
    fn listed_chain(&self) -> Option<&Chain> {
        self.chain.as_ref().filter(|chain| !chain.steps.is_empty())
    }

    fn lines(&self) -> Vec<String> {
        let Some(Chain { start, steps, dead_end, .. }) = self.listed_chain() else {
            return vec![self.text.clone()];
        };
        let steps = steps.iter().zip(1..).map(|((.., step), number)| format!("{number:>2}. {step}"));
        [start.clone()].into_iter().chain(steps).chain([format!("and then {dead_end}")]).collect()
    }

    fn html(&self) -> String {
        let Some(Chain { start, steps, dead_end, .. }) = self.listed_chain() else {
            return format!("<div>{}</div>", markup(&self.text));
        };
        let steps: String = steps.iter().map(|(.., step)| format!("<li>{}</li>", markup(step))).collect();
        format!(
            r#"<div>{}<ol style="margin:0">{steps}</ol>and then {}</div>"#,
            markup(start),
            markup(dead_end)
        )
    }
}
