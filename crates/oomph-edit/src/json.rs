//! Values, between their place in a file and their plain form.

use oomph_format::{Data, Node, Place, Reader, Source};
use serde_json::Value;

/// A file's top-level values.
pub(crate) fn parse(text: &str) -> Vec<Node> {
    Reader::new(Source::new("", text)).parse()
}

pub(crate) fn value(node: &Node) -> Value {
    match &node.data {
        Data::Null => Value::Null,
        Data::Bool(boolean) => (*boolean).into(),
        Data::Number(number) => (*number).into(),
        Data::Text(text) => text.as_str().into(),
        Data::List(items) => items.iter().map(value).collect(),
        Data::Object(entries) => (entries.iter())
            .map(|entry| (entry.key.to_string(), value(&entry.value)))
            .collect(),
    }
}

pub(crate) fn value_at(place: &Place) -> Value {
    parse(place.text()).first().map(value).unwrap_or_default()
}

/// On one line, spaced as the built-in profiles are.
pub(crate) fn written(value: &Value) -> String {
    match value {
        Value::Number(number) => {
            // Seven digits drop the dust of a slider's sums, and of single precision.
            let number = number.as_f64().unwrap_or_default();
            let tidy = format!("{number:.6e}").parse().unwrap_or(number);
            (if number.fract() == 0.0 { number } else { tidy } + 0.0).to_string()
        }
        Value::Array(items) => {
            let items: Vec<_> = items.iter().map(written).collect();
            format!("[{}]", items.join(", "))
        }
        Value::Object(entries) if !entries.is_empty() => {
            let entry = |(key, value): (&String, _)| pair(key, &written(value));
            let entries: Vec<_> = entries.iter().map(entry).collect();
            format!("{{ {} }}", entries.join(", "))
        }
        _ => value.to_string(),
    }
}

pub(crate) fn pair(key: &str, value: &str) -> String {
    format!("{}: {value}", Value::from(key))
}

/// A path one step longer. Steps are escaped as in a JSON Pointer, since keys can be a user's own.
pub(crate) fn join(path: &str, step: impl ToString) -> String {
    let step = step.to_string().replace('~', "~0").replace('/', "~1");
    if path.is_empty() {
        step
    } else {
        format!("{path}/{step}")
    }
}

pub(crate) fn steps(path: &str) -> Vec<String> {
    let steps = path.split('/').filter(|_| !path.is_empty());
    steps
        .map(|step| step.replace("~1", "/").replace("~0", "~"))
        .collect()
}

pub(crate) fn child<'a>(node: &'a Node, step: &str) -> Option<&'a Node> {
    match &node.data {
        Data::List(items) => items.get(step.parse::<usize>().ok()?),
        _ => node.get(step),
    }
}

/// The value at the end of a path that is not empty, and the one that holds it.
pub(crate) fn descend<'a>(node: &'a Node, path: &str) -> Option<(&'a Node, &'a Node)> {
    let mut steps = steps(path).into_iter();
    let first = (node, child(node, &steps.next()?)?);
    steps.try_fold(first, |(_, node), step| Some((node, child(node, &step)?)))
}

pub(crate) fn children(node: &Node) -> Vec<&Node> {
    match &node.data {
        Data::List(items) => items.iter().collect(),
        _ => node.entries().iter().map(|entry| &entry.value).collect(),
    }
}

/// The value that starts at this byte, and the one that holds it.
pub(crate) fn find(top: &[Node], start: usize) -> Option<(Option<&Node>, &Node)> {
    let holds = |node: &&Node| node.range.contains(&start);
    let mut found = (None, top.iter().find(holds)?);
    while found.1.range.start != start {
        found = (Some(found.1), children(found.1).into_iter().find(holds)?);
    }
    Some(found)
}
