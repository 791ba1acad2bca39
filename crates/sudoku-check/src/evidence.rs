//! The names of the costly evidence.

use crate::names::named_enum;

named_enum! {
    /// A kind of costly evidence, as [`Report::omitted`](crate::Report::omitted) and
    /// [`Score::omitted`](crate::Score::omitted) list it. Its name is that of its method, and its key in JSON.
    pub enum Evidence {
        /// [`Report::reason`](crate::Report::reason).
        Reason = "reason",
        /// [`Report::core`](crate::Report::core).
        Core = "core",
        /// [`Report::core_rules`](crate::Report::core_rules).
        CoreRules = "core_rules",
        /// [`Report::suspects`](crate::Report::suspects).
        Suspects = "suspects",
        /// [`Report::suspect_rules`](crate::Report::suspect_rules).
        SuspectRules = "suspect_rules",
        /// [`Report::candidates`](crate::Report::candidates).
        Candidates = "candidates",
        /// [`Report::undetermined`](crate::Report::undetermined).
        Undetermined = "undetermined",
        /// [`Report::repairs`](crate::Report::repairs).
        Repairs = "repairs",
        /// [`Report::additions`](crate::Report::additions).
        Additions = "additions",
        /// [`Report::removals`](crate::Report::removals).
        Removals = "removals",
        /// [`Report::redundant_rules`](crate::Report::redundant_rules).
        RedundantRules = "redundant_rules",
        /// [`Report::removal_rules`](crate::Report::removal_rules).
        RemovalRules = "removal_rules",
        /// [`Score::wrong`](crate::Score::wrong), and with it the count of right entries.
        Wrong = "wrong",
        /// [`Score::reasons`](crate::Score::reasons).
        Reasons = "reasons",
        /// [`Grader::moves`](crate::Grader::moves), which has an error in place of a list.
        Moves = "moves",
    }
}
