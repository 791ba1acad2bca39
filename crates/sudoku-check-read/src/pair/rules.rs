//! Rules beyond rows, columns and boxes. One that is read goes on its board, and any other is listed as unchecked.

use std::ops::RangeInclusive;

use sudoku_check::{Board, Cell, Grid, Rule, RuleKind, Shape};

use super::Pairing;
use super::columns::Roles;
use super::fields::{Field, find, is_prose};
use crate::cells::sheet;
use crate::problem::excerpt;
use crate::record::{Record, Unchecked, UncheckedKind as Kind};
use crate::sight::{Seen, Sighting, digits_in};
use crate::syntax::value::{Node, Value};
use crate::variants::{self, Cages, Failure};
use crate::words::is_one_of;
use crate::words::roles::{self, Adds, Meaning, Role};
use crate::words::rules::{self, Scope};

/// The rule that the key of some boards names, as `killer_puzzles` does.
pub(super) fn of_key(path: &str) -> Vec<Unchecked> {
    let names = path.split('.').filter(|name| Meaning::of(name).adds == Adds::Rule);
    names.map(Unchecked::name).collect()
}

/// What may be a rule in a value that holds no board.
pub(super) fn of_value(path: &str, node: &Node<'_>) -> Vec<Unchecked> {
    let (key, mut found) = (path.rsplit('.').next().unwrap_or(path), Vec::new());
    if !node.is_set() {
        return found;
    }
    match (Meaning::of(path).adds, node.text()) {
        _ if variants::is_named_layout(key, node) => {
            found.push(Unchecked::new(Kind::Clue, &format!("the regions under {}", excerpt(key))))
        }
        (Adds::Rule, Some(text)) if text.len() < 6 => found.push(Unchecked::name(key)),
        (Adds::Rule, _) if matches!(node.value, Value::Number(_)) => found.push(Unchecked::name(key)),
        (Adds::Drawing, _) => {
            found.push(Unchecked::new(Kind::Drawing, &format!("the drawings under {}", excerpt(key))))
        }
        (Adds::Rule | Adds::Rules, _) => {
            found.push(Unchecked::new(Kind::Clue, &format!("the clues under {}", excerpt(key))))
        }
        // A variant may have a name that no list of words knows.
        (Adds::Variant, Some(text)) if !rules::says_classic(text) => found.push(Unchecked::name(text)),
        (_, Some(text)) if rules::has_other_cages(text) => found.push(Unchecked::name(text)),
        (_, Some(text)) => found.extend(rules::in_label(path, text).into_iter().map(Unchecked::name)),
        _ => {
            node.items().iter().for_each(|item| Unchecked::add(&mut found, of_value(path, item)));
            for (key, member) in node.members() {
                Unchecked::add(&mut found, of_value(&roles::joined(path, key), member));
            }
        }
    }
    found
}

/// Whether the value in a column of layouts is one. That of a classic puzzle is empty, or says so.
fn states_layout(node: &Node<'_>) -> bool {
    let is_classic = |text: &str| text.starts_with(char::is_alphabetic) && rules::says_classic(text);
    node.is_set() && !node.text().is_some_and(is_classic)
}

/// What a row's fields say of all its boards.
#[derive(Default)]
struct Stated<'s> {
    shape: Option<Shape>,
    digits: Option<RangeInclusive<usize>>,
    /// Rows and columns that differ, and whose cells could be taken for a square's.
    oblong: Option<(usize, usize)>,
    rules: Vec<Result<Vec<Rule>, Failure>>,
    cages: Option<Cages>,
    unchecked: Vec<Unchecked>,
    /// The rules texts and prompts, whose words may only describe the rules that a board has.
    texts: Vec<(&'s str, Scope)>,
}

impl<'s> Stated<'s> {
    fn of(fields: &[Field<'s, '_>], roles: Option<&Roles>) -> Self {
        let mut all = Self::default();
        let get = |names: &str| {
            fields.iter().find(|field| is_one_of(field.value.key, names)).map(|field| field.value.node)
        };
        let size = |names: &str| usize::try_from(get(names)?.integer()?).ok();
        if fields.iter().any(|field| field.value.key.starts_with("box")) {
            let sized = || {
                Shape::new(
                    size("box_rows box_height boxHeight boxRows")?,
                    size("box_cols box_width boxWidth boxCols")?,
                )
                .ok()
            };
            all.shape = get("box").and_then(|node| node.text()?.parse().ok()).or_else(sized);
        }
        all.oblong = size("rows height").and_then(|rows| Some((rows, size("columns cols width")?))).filter(
            |&(rows, columns)| {
                rows != columns
                    && rows.min(columns) > 1
                    && rows.max(columns) <= 25
                    && Shape::for_cell_count(rows * columns).is_ok()
            },
        );
        // Beside a verdict, the digits of extra cells are those of a solution.
        let gives_extras = || get("status").and(get("pass passed")).is_none();
        for field @ Field { path, value } in fields {
            let (node, meaning) = (value.node, field.meaning());
            let is_puzzle = roles.is_some_and(|roles| roles.puzzle == *path);
            if meaning.adds == Adds::Rules && !is_puzzle {
                match (variants::rules_of(node), node.text()) {
                    (Some(listed), _) if roles::is_rules(path) || listed.is_ok() => all.rules.push(listed),
                    (None, Some(text)) if rules::says_classic(text) => {}
                    (None, Some(text)) => {
                        all.unchecked.push(Unchecked::new(Kind::Words, text));
                        all.texts.push((text, Scope::Rules));
                    }
                    _ => all.unchecked.extend(of_value(path, node)),
                }
            } else if all.cages.is_none()
                && let Some(cages) = Cages::under(path, node)
            {
                all.cages = Some(cages);
                value.claim();
            } else if let Some(cell) = path.strip_prefix("extra.").and_then(|name| name.parse::<Cell>().ok())
            {
                let is_given = node.value != Value::Null && gives_extras();
                all.rules.extend(is_given.then(|| variants::given_extra(cell, node)));
            } else if value.key == "digits"
                && let Some(digits) = digits_in(node)
            {
                all.digits = Some(digits);
            } else if roles::ends_in(path, "unchecked") {
                all.unchecked.extend(variants::unchecked_of(value.claim()));
            } else if (is_puzzle || meaning.is_puzzle()) && is_prose(value) {
                all.texts.extend(node.text().map(|text| (text, Scope::Prompts)));
            } else if is_puzzle {
                all.unchecked.extend(of_key(path));
            } else if !(value.is_settled() || meaning.role == Role::Working || value.has_likely_board())
                && roles.is_none_or(|roles| roles.regions.as_deref() != Some(path))
            {
                Unchecked::add(&mut all.unchecked, of_value(path, node));
            }
        }
        let has_extras = all.rules.iter().flatten().flatten().any(|rule| rule.kind() == RuleKind::ExtraCells);
        if has_extras && gives_extras() && get("extra").is_some_and(Node::is_set) {
            all.unchecked.push(Unchecked::new(Kind::Clue, "the digits under \"extra\""));
        }
        all.cages.take_if(|_| all.unchecked.iter().any(|item| rules::has_other_cages(item.text())));
        all
    }
}

impl Pairing<'_> {
    /// Gives the entries from `start` on the boxes, regions and rules that their row's fields state.
    pub(super) fn add_rules(
        &mut self,
        start: usize,
        line: u64,
        fields: &[Field<'_, '_>],
        roles: Option<&Roles>,
    ) {
        let Stated { shape, digits, oblong, rules, cages, unchecked, texts } = Stated::of(fields, roles);
        let layout =
            roles.and_then(|roles| find(fields, roles.regions.as_ref()?)).map(|field| field.value.claim());
        let (shape, layout) =
            (shape.filter(|_| self.options.shape.is_none()), layout.filter(|node| states_layout(node)));
        // A grid is read only from the object that has the board, and under its usual keys.
        let unread_grid = |own: Grid| {
            let digits =
                digits.as_ref().filter(|&it| *it != (own.lowest().get().into()..=own.highest().get().into()));
            let oblong = oblong.filter(|&it| it != (own.rows(), own.columns()) && it.0 * it.1 != own.rows());
            let texts = [
                digits.map(|digits| format!("the digits {} to {}", digits.start(), digits.end())),
                oblong.map(|(rows, columns)| format!("the size of {rows} rows by {columns} columns")),
            ];
            texts.into_iter().flatten().map(|text| Unchecked::new(Kind::Clue, &text))
        };
        if self.entries.len() == start {
            // A heading's rules are not read, since only the boards of its own row are sure to have them.
            let has_rules =
                cages.is_some() || rules.iter().any(|listed| !listed.as_ref().is_ok_and(Vec::is_empty));
            let typed = has_rules.then(|| Unchecked::new(Kind::Clue, "the rules of a heading"));
            return self.titles.extend(
                unchecked
                    .into_iter()
                    .chain(typed)
                    .chain(unread_grid(Shape::CLASSIC.into()))
                    .map(|item| (line, item)),
            );
        } else if shape.is_none()
            && digits.is_none()
            && oblong.is_none()
            && layout.is_none()
            && rules.is_empty()
            && cages.is_none()
            && unchecked.is_empty()
            && texts.is_empty()
        {
            return;
        }
        let listed = rules.into_iter().collect::<Result<Vec<_>, _>>().map(|lists| lists.concat());
        for mut entry in self.entries.split_off(start) {
            let regions = |grid| layout.map(|layout| variants::regions_of(layout, grid)).transpose();
            let grid = entry.record.board().ok().map(Board::grid);
            let (line, id) = (entry.record.line, entry.record.id.clone());
            let cages = cages.as_ref().zip(grid).map_or(Ok(Vec::new()), |(cages, grid)| {
                match grid.rows() == grid.columns() {
                    true => cages.rules(grid.rows()),
                    false => Err("cages beside a board are read only if it is square".into()),
                }
            });
            let cages = cages.unwrap_or_else(|doubt| {
                Unchecked::add(&mut entry.record.unchecked, [Unchecked::new(Kind::Clue, "the cages")]);
                self.objections.push(Sighting::new(line, Seen::Doubt(doubt), entry.weight));
                Vec::new()
            });
            let rules = grid.map_or(Ok(Vec::new()), |grid| {
                Ok([listed.clone()?, cages, Vec::from_iter(regions(grid)?)].concat())
            });
            entry.record = match rules.and_then(|rules| with_rules(entry.record, shape, rules)) {
                Ok(record) => record,
                Err(Failure::Malformed(why)) => Record { id, ..Record::malformed(line, why) },
                Err(Failure::Refused(why) | Failure::ShortLink(why)) => {
                    self.objections.push(Sighting::new(line, Seen::Refused(why), entry.weight));
                    continue;
                }
            };
            let unread = entry.record.board().ok().map(Board::grid).into_iter().flat_map(&unread_grid);
            let has = [entry.record.board().map_or(&[][..], |board| board.rules()), self.rules].concat();
            let names = texts
                .iter()
                .flat_map(|&(text, scope)| rules::in_text(text, scope, &has))
                .map(Unchecked::name);
            Unchecked::add(&mut entry.record.unchecked, unchecked.iter().cloned().chain(names).chain(unread));
            self.entries.push(entry);
        }
    }
}

/// The record with these boxes, and with these rules too.
pub(crate) fn with_rules(
    mut record: Record,
    shape: Option<Shape>,
    rules: Vec<Rule>,
) -> Result<Record, Failure> {
    let Ok(written) = &mut record.board else { return Ok(record) };
    if let Some(board) = shape.and_then(|shape| written.board.clone().with_shape(shape).ok()) {
        written.board = board;
    }
    let grid = written.board.grid();
    if grid.is_usual()
        && grid.rows() > 9
        && let Some(corners) = rules.iter().find(|rule| rule.kind() == RuleKind::Grids)
    {
        // It was taken for one large board.
        let sheet = Grid::new(grid.rows(), grid.columns(), 1..=9).map_err(variants::malformed)?;
        let empty =
            variants::empty_board(sheet, [written.board.rules(), std::slice::from_ref(corners)].concat())?;
        *written = sheet::filled(&empty, &sheet::cells_of(&written.board)).map_err(Failure::Malformed)?;
    }
    if !rules.is_empty() {
        written.board = variants::with_rules(written.board.clone(), rules)?;
    }
    let (answer, key) = (record.answer.take(), record.key.take());
    Ok(record.with_answer(answer).with_key(key.map(|key| *key)))
}
