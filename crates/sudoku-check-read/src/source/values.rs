//! One value in memory, as the Python and JavaScript packages hand it over. This is no public interface.

use std::slice;

use sudoku_check::{Board, Cell, Digit, Rule, Shape};

use super::{Reader, no_board};
use crate::account::ledger::Ledger;
pub use crate::cells::sheet::SAMURAI_SIDE;
use crate::cells::{Doubt, Found, Token, Written, doubt_of_all, from_tokens};
use crate::options::Options;
use crate::pair::Sequence;
use crate::pair::columns::Naming;
use crate::parse::flow::Flow;
use crate::parse::profile::Profile;
use crate::problem::error::{Error, Warning};
use crate::problem::{Problem, Setting};
use crate::record::Record;
use crate::sight::{lists, missing_value, tidy};
use crate::syntax::json;
use crate::syntax::value::{self, Node};
pub use crate::variants::rule_names;
use crate::variants::{self, Failure};
use crate::words::roles::{self, Adds, Meaning};

/// Lists and objects may be nested this deep. The caller sees to that, since one of its values may hold itself.
pub const DEEPEST: usize = crate::syntax::DEEPEST;

/// A longer text is no cell.
pub const LONGEST_CELL: usize = 3;

/// A value of a program.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// `None`, `null` or `undefined`.
    Null,
    /// An integer or a float.
    Number(f64),
    /// A string, or a boolean as `true` or `false`.
    Text(String),
    /// A list, a tuple or an array.
    List(Vec<Value>),
    /// A dict, or an object by its attributes.
    Object(Vec<(String, Value)>),
    /// Why it is none of these. That spoils the whole value, unless it stands beside the text of a chat.
    Foreign(String),
}

impl Value {
    fn node(&self) -> Node<'_> {
        let value = match self {
            Self::Null => value::Value::Null,
            Self::Number(number) => value::Value::Number(*number),
            Self::Text(text) => value::Value::Text(text.into()),
            Self::List(items) => value::Value::List(items.iter().map(Self::node).collect()),
            Self::Object(members) => {
                value::Value::Object(members.iter().map(|(key, item)| (key.into(), item.node())).collect())
            }
            Self::Foreign(why) => value::Value::Fault(why.into()),
        };
        Node::new(0, value)
    }

    fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The texts of a list that holds nothing else.
    fn texts(&self) -> Option<Vec<&str>> {
        if let Self::List(items) = self { items.iter().map(Self::text).collect() } else { None }
    }

    fn cell(&self) -> Option<Token> {
        match self {
            Self::Null => Some(Token::Empty),
            Self::Number(number) if number.is_nan() => Some(Token::Word),
            Self::Number(number) => Some(Token::from_float(*number)),
            _ => self.text().filter(|text| text.chars().nth(LONGEST_CELL).is_none()).map(Token::parse),
        }
    }

    /// The cells of a flat list, or of a square of rows. One value is one board, so this asks for no likeness.
    fn cells(&self) -> Option<Vec<Token>> {
        let Self::List(items) = self else { return None };
        let flat = |items: &[Self]| items.iter().map(Self::cell).collect::<Option<Vec<_>>>();
        let row = |row: &Self| {
            let cells = match row {
                Self::List(items) => flat(items)?,
                _ => row.text()?.chars().map(Token::from_char).collect(),
            };
            (cells.len() == items.len()).then_some(cells)
        };
        flat(items).or_else(|| Some(items.iter().map(row).collect::<Option<Vec<_>>>()?.concat()))
    }
}

/// All that a value holds.
#[derive(Debug, Default)]
pub struct Reading {
    /// Its records.
    pub records: Vec<Record>,
    /// Its warnings.
    pub warnings: Vec<Warning>,
    /// Its refusals and loose ends, or that it has no board.
    pub errors: Vec<Error>,
}

/// Reads a text, or a list of its lines, as a file in any format, and any other value as a board or a row of such a
/// file. `counts_from_one` says that another board of its batch has shown that 0 is no digit.
pub fn read(value: &Value, options: &Options, counts_from_one: bool) -> Reading {
    let mut all = if let Some(cells) = value.cells() {
        entered(options, |flow| enter_cells(&cells, flow))
    } else if let Some(text) = value.text().map(String::from).or_else(|| Some(value.texts()?.join("\n"))) {
        read_file(text, options)
    } else {
        let mut node = unreported(value.node());
        let fault =
            node.fault().map(|(_, why)| why).or((*value == Value::Null).then_some("the value is missing"));
        let fault = fault.map(Problem::from);
        tidy::tidy(&mut node, "");
        entered(options, |flow| match fault {
            Some(why) => flow.account().enter(Record::malformed(0, why)),
            None => flow.document(&node, "", Naming::Keys),
        })
    };
    let board = all.records.first().and_then(|record| record.board().ok());
    if let Some(board) = board.filter(|_| counts_from_one && all.errors.len() + all.warnings.len() > 0) {
        let settled = Doubt::ZeroBased(board.shape().side() as u8).problem();
        all.errors.retain(|error| error.problem().cause() != settled.cause());
        all.warnings.retain(|warning| warning.problem().cause() != settled.cause());
    }
    all.errors.extend((all.records.is_empty() && all.errors.is_empty()).then(|| no_board(0)));
    all
}

/// Marks a report that comes back as our own output, so that its `solution`, which heeds only the rules that were
/// read, is taken for no key, and its `solutions` and `candidates` for no boards.
fn unreported(mut node: Node<'_>) -> Node<'_> {
    let is_ambiguous = node.get(&["status"]).and_then(Node::text) == Some("ambiguous");
    let is_report = node.get(&["status"]).and(node.get(&["unchecked"])).is_some()
        || is_ambiguous && node.get(&["passed"]).and(node.get(&["solutions"])).is_some();
    if let (true, value::Value::Object(members)) = (is_report, &mut node.value) {
        members.retain(|(_, member)| member.is_set());
        members.splice(
            ..0,
            [("type", "board"), ("pass", "")].map(|(key, text)| (key.into(), Node::of_text(0, text))),
        );
    }
    node
}

fn read_file(text: String, options: &Options) -> Reading {
    let (mut all, mut chunk) = (Reading::default(), super::Chunk::default());
    let reader = Reader::from_bytes(text.into(), options).map_err(|error| all.errors.push(error));
    while reader.as_ref().is_ok_and(|reader| reader.read(&mut chunk)) {
        all.records.extend((0..).map_while(|index| chunk.record(index)));
        all.warnings.extend_from_slice(chunk.warnings());
        all.errors.extend_from_slice(chunk.errors());
    }
    all
}

fn entered(options: &Options, enter: impl FnOnce(&mut Flow<'_>)) -> Reading {
    let mut ledger = Ledger::default();
    match Profile::new(options) {
        Ok(profile) => {
            let flow =
                &mut Flow { profile: &profile, ledger: &mut ledger, sequence: &mut Sequence::default() };
            enter(flow);
            flow.end();
        }
        Err(error) => ledger.fail(error),
    }
    Reading {
        records: ledger.records(0).cloned().collect(),
        warnings: ledger.warnings,
        errors: ledger.errors,
    }
}

/// A program's integers are digits unless `tokens` says otherwise, at any size. Other cells have a file's alphabets.
fn enter_cells(cells: &[Token], flow: &mut Flow<'_>) {
    let (expected, side) = (flow.profile.expected(), cells.len().isqrt());
    let found = match expected.shape_of(cells.len()) {
        Err(_)
            if expected.shape.is_none()
                && side * side == cells.len()
                && Shape::for_any_side(side).is_ok() =>
        {
            let problem = Problem::new(format!("a {side}x{side} board has no boxes"));
            Err(problem.suggest("pass {}, or its regions", &[(Setting::Rules, Some("no-boxes"))]))
        }
        Ok(shape) if cells.iter().all(|cell| cell.integer().is_some()) && !expected.is_like_sheet(cells) => {
            let doubt = doubt_of_all([cells.into()].into_iter(), side).filter(|_| expected.tokens.is_none());
            let found = from_tokens(cells, shape, expected.tokens.unwrap_or_default());
            doubt.iter().filter(|_| found.is_err()).for_each(|doubt| flow.ledger.warn(0, doubt.problem()));
            found.map(|written| Written { doubt, ..written })
        }
        _ => expected.board(cells, false),
    };
    flow.account().enter(Record::new(0, found));
}

/// The same as [`may_count_from_zero`] for a line of digits and dots.
pub fn line_may_count_from_zero(line: &[u8]) -> bool {
    may_count_from_zero(line.iter().map(|&byte| (i64::from(byte) - i64::from(b'0')).max(-1)))
}

/// Whether a board of these integers needs [`read`] because its 0 may be a digit.
pub fn may_count_from_zero(cells: impl ExactSizeIterator<Item = i64> + Clone) -> bool {
    let side = cells.len().isqrt();
    !cells.clone().any(|cell| cell == side as i64)
        && cells.clone().any(|cell| cell == 0)
        && matches!(
            Doubt::of(&Vec::from_iter(cells.map(Token::from_integer)), side),
            Some(Doubt::ZeroBased(_))
        )
}

/// A board, and the moves that made it if its reply had only those.
pub type Answer = (Board, Option<Box<[(Cell, Digit)]>>);

/// The answer to a puzzle in a value: a board, a model's whole reply, a chat message, or a chat.
pub fn answer(value: &Value, puzzle: &Board, options: &Options) -> Result<Answer, Problem> {
    written_answer(value, puzzle, options).map(|written| (written.board, written.moves))
}

fn written_answer(value: &Value, puzzle: &Board, options: &Options) -> Found {
    let reply = match (value.text(), value.texts().filter(|_| value.cells().is_none())) {
        (Some(reply), _) => return in_reply(reply, puzzle),
        (_, Some(lines)) => Some(Ok(lines.join("\n"))),
        _ => reply_in(&value.node()),
    };
    if let Some(reply) = reply {
        return in_reply(&reply?, puzzle);
    }
    if !puzzle.grid().is_usual() {
        let node = value.node();
        let found = lists::on_grid_of(puzzle, &node).unwrap_or_else(|| Err(missing_value("value", &node)));
        return found.map_err(Problem::of_answer);
    }
    let (shape, tokens) = (Some(puzzle.shape()), options.answer_tokens.or(options.tokens));
    // An answer that is read the wrong way fails, so a doubt of its 0 makes no pass wrong.
    let Reading { mut records, errors, .. } =
        read(value, &Options { shape, tokens, ..Options::default() }, true);
    match (errors.first(), records.pop().filter(|_| records.is_empty())) {
        (None, Some(only)) => only.answer.unwrap_or(only.board).map_err(Problem::of_answer),
        (Some(error), _) => Err(error.problem().cause().into()),
        _ => Err("the value holds several boards, expected one".into()),
    }
}

/// What the model said last, if the value is a message or a chat. A trainer's completion may leave out the role.
fn reply_in(node: &Node<'_>) -> Option<Result<String, Problem>> {
    let all = if node.items().is_empty() { slice::from_ref(node) } else { node.items() };
    let mut messages = all.iter().filter(|item| item.get(&["role", "from", "content"]).is_some());
    messages.clone().next()?;
    let is_models = |message: &&Node<'_>| {
        let role =
            ["role", "from", "type"].iter().find_map(|key| message.get(&[key]).filter(|it| it.is_set()));
        role.is_none_or(|role| role.text().and_then(roles::is_model) == Some(true))
    };
    let reply = messages.rfind(is_models).and_then(|message| {
        let mut content = message.get(&["content", "value"])?.clone();
        if content.is_nested() {
            tidy::tidy(&mut content, "content");
        }
        content.text().map(String::from)
    });
    Some(reply.ok_or_else(|| "the chat has no last message from the model with text in it".into()))
}

/// The stored solution in a row or a link: the key that it would have in a file, beside a model's reply.
pub fn key(value: &Value, options: &Options) -> Option<Result<Board, Problem>> {
    let parsed = value.text().filter(|text| text.trim_start().starts_with('{')).and_then(json::parse);
    let mut node = unreported(parsed.unwrap_or_else(|| value.node()));
    tidy::tidy(&mut node, "");
    let mut row = match node.members() {
        [_, ..] if !variants::is_object(&node) => node.members().to_vec(),
        _ => vec![("puzzle".into(), node.clone())],
    };
    // In our own record, `answer` may be a model's.
    row.retain(|(name, _)| name != "answer" || node.get(&["unchecked"]).is_none());
    row.push((tidy::REPLY.into(), Node::of_text(0, "?")));
    let row = Node::new(0, value::Value::Object(row));
    let key = entered(options, |flow| flow.document(&row, "", Naming::Keys)).records.pop()?.key?;
    Some(key.map(|written| written.board))
}

/// The rules in a value: names with commas between, or a list of names and objects.
pub fn rules(value: &Value) -> Result<Vec<Rule>, Problem> {
    if let Some(names) = value.text().map(String::from).or_else(|| Some(value.texts()?.join(","))) {
        return variants::named_rules(&names);
    }
    let node = value.node();
    let rules = variants::rules_of(&node).ok_or_else(|| missing_value("list of rules", &node))?;
    rules.map_err(|(Failure::Malformed(why) | Failure::Refused(why) | Failure::ShortLink(why))| why)
}

/// Whether a column of this name may hold a rule of its row's puzzle.
pub fn states_rules(name: &str) -> bool {
    Meaning::of(name).adds != Adds::Nothing
}

/// Why most of these answers may not be in plain digits.
pub fn doubt_tokens(answers: &[Value], options: &Options) -> Option<Problem> {
    let boards = answers.iter().filter(|_| options.answer_tokens.or(options.tokens).is_none());
    let boards: Vec<_> = boards.filter_map(Value::cells).collect();
    let count = boards.first().map(Vec::len).filter(|count| (16..=625).contains(count))?;
    let doubt = doubt_of_all(boards.into_iter().filter(|board| board.len() == count), count.isqrt())?;
    Some(doubt.problem().of_answer().map_cause(|cause| format!("in the answer, {cause}")))
}

/// The answer to a puzzle in a model's whole reply, or why there is none.
///
/// That is the board in the last `<answer>` or `<solution>` tags or `\boxed{}`, or else the last board of about the
/// puzzle's size, as a line, a grid, a list, a Markdown table or a LaTeX array. If that board is damaged the result is
/// an error, not an earlier board. So it is if the tags hold words such as "I give up", or if the reply offers two
/// different answers. Thoughts in `<think>` tags are ignored, and so is a quotation of the puzzle. With no board
/// but moves such as `r1c1: 5`, it is the puzzle after those.
///
/// ```
/// use sudoku_check_read::find_answer_to;
///
/// let reply = "The puzzle is 1..4..1..1..4..1, so:\n```\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n```\nDone!";
/// assert_eq!(find_answer_to(reply, &"1..4..1..1..4..1".parse()?).unwrap().to_string(), "1234341221434321");
/// # Ok::<(), sudoku_check::BoardError>(())
/// ```
pub fn find_answer_to(reply: &str, puzzle: &Board) -> Result<Board, Problem> {
    in_reply(reply, puzzle).map(|written| written.board)
}

fn in_reply(reply: &str, puzzle: &Board) -> Found {
    let found = Profile::default().sight().reply(reply, puzzle.shape(), Some(puzzle));
    let none = || {
        Err(format!("the reply holds no {}x{} board", puzzle.grid().rows(), puzzle.grid().columns()).into())
    };
    found.unwrap_or_else(none)
}
