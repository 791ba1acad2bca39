use fastrand::Rng;
use serde_json::Value as Json;

use super::json::parse;
use super::value::{Node, Value};

fn random_text(rng: &mut Rng) -> String {
    let symbols =
        ['a', '1', ' ', '"', '\'', '\\', '/', '#', ',', ':', '[', '}', '\n', '\t', '\x01', 'é', '😀'];
    (0..rng.usize(1..6)).map(|_| rng.choice(symbols).unwrap()).collect()
}

fn random_value(depth: usize, rng: &mut Rng) -> Json {
    match rng.usize(if depth == 0 { 5..7 } else { 0..if depth < 4 { 7 } else { 5 } }) {
        0 => Json::Null,
        1 => rng.bool().into(),
        2 => rng.i32(..).into(),
        3 => ((rng.f64() - 0.5) * 1e30).into(),
        4 => if rng.bool() { random_text(rng) } else { String::new() }.into(),
        5 => (0..rng.usize(..4)).map(|_| random_value(depth + 1, rng)).collect(),
        _ => (0..rng.usize(..4)).map(|_| (random_text(rng), random_value(depth + 1, rng))).collect(),
    }
}

fn is_same(node: &Node<'_>, json: &Json) -> bool {
    match (&node.value, json) {
        (Value::Null, Json::Null) => true,
        (Value::Text(text), Json::String(string)) => text == string,
        (Value::Text(text), Json::Bool(_) | Json::Number(_)) => *text == json.to_string(),
        (Value::List(items), Json::Array(array)) => {
            items.len() == array.len() && items.iter().zip(array).all(|(item, json)| is_same(item, json))
        }
        (Value::Object(members), Json::Object(object)) => {
            members.len() == object.len()
                && members
                    .iter()
                    .all(|(key, node)| object.get(&**key).is_some_and(|json| is_same(node, json)))
        }
        (Value::List(items), Json::Object(object)) => items.is_empty() && object.is_empty(),
        _ => false,
    }
}

#[test]
fn sound_documents_are_read_as_serde_json_reads_them() {
    let mut rng = Rng::with_seed(7);
    for _ in 0..3000 {
        let json = random_value(0, &mut rng);
        let escaped = json.to_string().replace('é', "\\u00e9").replace('😀', "\\ud83d\\ude00");
        for text in [json.to_string(), format!("{json:#}"), escaped] {
            let node = parse(&text);
            assert!(node.as_ref().is_some_and(|node| is_same(node, &json)), "{text}\n{node:?}");
        }
    }
}
