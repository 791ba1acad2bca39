//! The few words above the board. Each meaning fits on one line of a small phone.

use sudoku_check::Status;
use sudoku_check_report::Finding;
use sudoku_check_report::json::Object;

use super::evidence::is_open;

const PARTLY_CHECKED: &str = "Not all was checked: see the details.";

/// How a player's entries stand.
#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    OnTrack,
    Mistaken,
    Solved,
}

pub struct Heading<'a> {
    tone: &'static str,
    headline: &'a str,
    meaning: &'static str,
    /// Whether the givens are valid, solvable and unique, as far as that is known.
    steps: &'static [bool],
}

impl<'a> Heading<'a> {
    pub fn new(finding: &Finding<'_>, progress: Option<Progress>) -> Self {
        const SOUND: &[bool] = &[true; 3];
        let (tone, headline, meaning, steps): (_, _, _, &[bool]) = match finding.status() {
            Status::Conflict => ("bad", "Breaks a rule", "It cannot be solved as it stands.", &[false; 3]),
            Status::Unsolvable => {
                ("bad", "No solution", "No clash, but it cannot be finished.", &[true, false, false])
            }
            Status::Ambiguous => {
                ("doubt", "More than one solution", "It needs more clues.", &[true, true, false])
            }
            Status::Unique => ("good", "Exactly one solution", "This is a sound puzzle.", SOUND),
            Status::Minimal => ("good", "Exactly one solution", "It is sound, and needs every given.", SOUND),
            Status::Redundant => {
                ("doubt", "Needless givens", "It has one solution, but is not minimal.", SOUND)
            }
            _ if is_open(finding) => ("doubt", "Undecided", PARTLY_CHECKED, &[]),
            _ => ("doubt", "Too hard to decide", "The search ran out of budget.", &[true]),
        };
        let (tone, headline, meaning) = match progress {
            None => (tone, headline, meaning),
            Some(Progress::OnTrack) => ("good", "No mistakes so far", "It can still be solved from here."),
            Some(Progress::Solved) => ("good", "Solved", "Every entry is right."),
            // A slip in copying the givens can make another sound puzzle.
            Some(Progress::Mistaken) => {
                ("bad", "There is a mistake", "If the givens are as printed, an entry is wrong.")
            }
        };
        Self { tone, headline, meaning, steps }
    }

    /// The same, where the user has said that nothing unread is a rule.
    pub fn on_trust(self) -> Self {
        Self {
            meaning: if self.tone == "bad" { self.meaning } else { "If these are all the rules." },
            ..self
        }
    }

    /// The same, where something that was not read could overturn it.
    pub fn partly_checked(self) -> Self {
        Self { tone: if self.tone == "good" { "doubt" } else { self.tone }, meaning: PARTLY_CHECKED, ..self }
    }

    /// The same, for a record that failed in its file, however sound its board is.
    pub fn failed(self, headline: &'a str) -> Self {
        Self { tone: "bad", headline, meaning: "That is why this record failed in its file.", ..self }
    }

    pub fn put(&self, object: &mut Object<'_>) {
        object.put("tone", self.tone).put("headline", self.headline);
        object.put("meaning", self.meaning).put("steps", self.steps);
    }
}
