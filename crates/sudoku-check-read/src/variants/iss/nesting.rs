//! The rules of a run of items, in which `Or`, `And` and `Replicate` enclose others up to an `End`.

use std::slice::Iter;

use sudoku_check::{Cell, Rule, RuleKind as Kind};

use super::items::{Item, at};
use super::packed;
use super::types::{Context, Form};
use crate::variants::draft::{Draft, Failure, malformed, refused};

type Rules = Result<Vec<Rule>, Failure>;

/// All the rules of a puzzle's items.
pub(super) fn rules(context: &mut Context<'_>, items: &[Item<'_>]) -> Rules {
    let rules = Nesting { context, items: items.iter(), open: Vec::new() }.all()?;
    Ok(rules.into_iter().map(|rule| in_place(context.draft, rule)).collect())
}

/// A rule that will not be moved again. In ISS, a run of cells in no region is a piece of a region sum line too.
fn in_place(draft: &Draft, rule: Rule) -> Rule {
    if rule.kind() == Kind::RegionSumLine && rule.cells().iter().any(|&cell| draft.region_of(cell).is_none())
    {
        let pieces = rule.cells().chunk_by(|&a, &b| draft.region_of(a) == draft.region_of(b));
        return match Vec::from_iter(pieces.map(<[Cell]>::to_vec)) {
            pieces if pieces.len() > 1 => Rule::new(Kind::EqualSums).with_groups(pieces),
            _ => Rule::new(Kind::AllOf),
        };
    }
    let nested = Vec::from_iter(rule.rules().iter().map(|rule| in_place(draft, rule.clone())));
    if nested.is_empty() { rule } else { rule.with_rules(nested) }
}

struct Nesting<'a, 'c> {
    context: &'a mut Context<'c>,
    items: Iter<'a, Item<'a>>,
    /// The items that have yet to end, the innermost last.
    open: Vec<&'a Item<'a>>,
}

impl<'a> Nesting<'a, '_> {
    /// The next item of the innermost run.
    fn next(&mut self) -> Result<Option<&'a Item<'a>>, Failure> {
        match (self.items.next(), self.open.last()) {
            (Some(item), None) if item.name == "End" => Err(item.blame(malformed("nothing is open"))),
            (None, Some(open)) => {
                Err(open.blame(malformed("the End is missing, so the text may be cut short")))
            }
            (item, _) => Ok(item.filter(|item| item.name != "End")),
        }
    }

    /// The rules up to the end of the run. A clue replaces an earlier one of its kind at the same spot.
    fn all(&mut self) -> Rules {
        let (mut rules, mut clues) = (Vec::<Rule>::new(), Vec::<usize>::new());
        while let Some(item) = self.next()? {
            for rule in self.item(item)? {
                let is_same = |&place: &usize| {
                    rules[place].kind() == rule.kind() && rules[place].cells() == rule.cells()
                };
                if item.form.has_one_spot() {
                    if let Some(earlier) = clues.iter().position(is_same) {
                        rules.remove(clues.remove(earlier));
                        clues[earlier..].iter_mut().for_each(|place| *place -= 1);
                    }
                    clues.push(rules.len());
                }
                rules.push(rule);
            }
        }
        Ok(rules)
    }

    /// Each item is a branch, unless it says nothing at all.
    fn any(&mut self) -> Rules {
        let mut branches = Vec::new();
        while let Some(item) = self.next()? {
            let mut rules = self.item(item)?;
            if rules.len() == 1 || rules.is_empty() && !matches!(item.form, Form::Encloses) {
                branches.append(&mut rules);
            } else {
                branches.push(Rule::new(Kind::AllOf).with_rules(rules));
            }
        }
        Ok(vec![Rule::new(Kind::AnyOf).with_rules(branches)])
    }

    fn item(&mut self, item: &'a Item<'a>) -> Rules {
        let is_replicated = self.open.iter().any(|open| open.name == "Replicate");
        match item.form {
            Form::Flag(_) | Form::Whole if !self.open.is_empty() => {
                Err(item.blame(malformed("a rule of the whole grid stands before an End")))
            }
            Form::Outside(_) if is_replicated => {
                Err(item.blame(malformed("a clue outside the grid is replicated")))
            }
            Form::Encloses if self.open.len() == Rule::MAX_DEPTH => {
                Err(item.blame(refused(format!("rules are nested more than {} deep", Rule::MAX_DEPTH))))
            }
            Form::Encloses => {
                self.open.push(item);
                let rules = if item.name == "Or" { self.any() } else { self.all() }?;
                self.open.pop();
                if item.name != "Replicate" {
                    return Ok(rules);
                }
                self.copies(&rules, &item.args).map_err(|failure| item.blame(failure))
            }
            form => self.context.read(form, &item.args).map_err(|failure| item.blame(failure)),
        }
    }

    /// The rules, moved from an origin to each cell that a bit string marks.
    fn copies(&mut self, rules: &[Rule], args: &[&str]) -> Rules {
        let origin =
            self.context.cell(Some(at(args, 1)).filter(|name| !name.is_empty()).unwrap_or("R1C1"))?;
        let targets = self.context.blocks.onwards(origin);
        let mut copies = Vec::new();
        for place in packed::set_bits(at(args, 0))? {
            let target = *targets.get(place).ok_or_else(|| malformed("a marked cell is off the grid"))?;
            for rule in rules {
                let copy = self.context.copy(rule)?;
                copies.push(moved(self.context, copy, origin, target)?);
            }
        }
        Ok(copies)
    }
}

fn moved(context: &Context<'_>, rule: Rule, origin: Cell, target: Cell) -> Result<Rule, Failure> {
    let shift = |cell: &Cell| {
        let offset = context.blocks.offset(origin, *cell);
        let moved = offset.and_then(|(down, right)| context.blocks.step(target, down, right));
        moved.ok_or_else(|| malformed(format!("the copy at {target} takes {cell} off the grid")))
    };
    let list = |cells: &[Cell]| cells.iter().map(shift).collect::<Result<Vec<_>, _>>();
    let cells = list(rule.cells())?;
    let groups = rule.groups().iter().map(|group| list(group)).collect::<Result<Vec<_>, _>>()?;
    let rules =
        rule.rules().iter().map(|rule| moved(context, rule.clone(), origin, target)).collect::<Rules>()?;
    Ok(rule.with_cells(cells).with_groups(groups).with_rules(rules))
}
