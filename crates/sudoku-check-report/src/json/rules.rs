//! A board's rules and the evidence about them. The reader takes `rules` back as they are written here.

use sudoku_check::{Report, Rule, Violation};

use super::{Object, Value};

/// Adds the keys that name rules by their places, which JSON counts from 1.
pub(super) fn put_evidence(report: &Report, object: &mut Object<'_>) {
    object.put_any("violations", report.violations());
    for (key, places) in [
        ("core_rules", report.core_rules()),
        ("suspect_rules", report.suspect_rules()),
        ("redundant_rules", report.redundant_rules()),
        ("removal_rules", report.removal_rules()),
    ] {
        let places = places.map(|places| places.iter().map(|place| place + 1).collect::<Vec<_>>());
        object.put_some(key, places.as_deref());
    }
}

impl Value for Rule {
    fn write(&self, out: &mut Vec<u8>) {
        let groups: Vec<_> = self.groups().iter().map(Vec::as_slice).collect();
        let tuples: Vec<_> = self.tuples().iter().map(Vec::as_slice).collect();
        Object::write(out, |object| {
            object
                .put("rule", self.kind().name())
                .put_some("name", self.name())
                .put_any("cells", self.cells())
                .put_any("groups", &groups);
            object.put_some("value", self.value()).put_any("values", self.values());
            object
                .put_any("tuples", &tuples)
                .put_some("pattern", self.pattern())
                .put_any("rules", self.rules());
        });
    }
}

impl Value for Violation {
    fn write(&self, out: &mut Vec<u8>) {
        Object::write(out, |object| {
            object.put("rule", self.rule() + 1).put("cells", self.cells());
        });
    }
}
