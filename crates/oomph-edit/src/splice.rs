//! The smallest changes of text that add, replace or remove a value.
//!
//! jsonc-parser's own editable tree spreads an object over several lines when it gains a key, and
//! an effect is one line. It also holds one top-level value, where a rule file may have many.

use std::ops::Range;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};
use oomph_format::{Data, Node};
use serde_json::Value;

use crate::json;

const BLANK: [char; 2] = [' ', '\t'];

fn newline(text: &str) -> &'static str {
    match text.find('\n') {
        Some(at) if text[..at].ends_with('\r') => "\r\n",
        _ => "\n",
    }
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |end| end + 1)
}

fn indent_at(text: &str, at: usize) -> &str {
    let line = &text[line_start(text, at)..];
    &line[..line.len() - line.trim_start_matches(BLANK).len()]
}

fn starts_line(text: &str, at: usize) -> bool {
    line_start(text, at) + indent_at(text, at).len() == at
}

/// One level of the file's own indentation.
fn unit(text: &str) -> &str {
    let mut indents = text.lines().filter_map(|line| {
        let rest = line.trim_start_matches(BLANK);
        let indent = &line[..line.len() - rest.len()];
        (!indent.is_empty() && rest.starts_with(['"', '{'])).then_some(indent)
    });
    indents.next().unwrap_or("  ")
}

/// A value's text, ready to be put anywhere: each level of its indentation is one tab.
pub(crate) fn lift(text: &str, range: Range<usize>) -> String {
    let (indent, unit) = (indent_at(text, range.start), unit(text));
    let lines = text[range].lines().map(|line| {
        let line = line.strip_prefix(indent).unwrap_or(line);
        let rest = line.trim_start_matches(unit);
        "\t".repeat((line.len() - rest.len()) / unit.len()) + rest
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// Lifted text with this file's line ends and indentation, for a line that has `indent`.
fn settle(text: &str, item: &str, indent: &str) -> String {
    let unit = unit(text);
    let lines = item.split('\n').map(|line| {
        let rest = line.trim_start_matches('\t');
        unit.repeat(line.len() - rest.len()) + rest
    });
    let lines: Vec<_> = lines.collect();
    lines.join(&format!("{}{indent}", newline(text)))
}

/// The same, one level in.
pub(crate) fn nested(item: &str) -> String {
    format!("\n{item}").replace('\n', "\n\t") + "\n"
}

/// The tokens in a range, without comments, and whether each is a comma.
fn tokens(text: &str, range: Range<usize>) -> Vec<(Range<usize>, bool)> {
    let start = range.start;
    let mut scanner = Scanner::new(&text[range], &ScannerOptions::default());
    let mut found = Vec::new();
    while let Ok(Some(token)) = scanner.scan() {
        if !matches!(token, Token::CommentLine(_) | Token::CommentBlock(_)) {
            let range = start + scanner.token_start()..start + scanner.token_end();
            found.push((range, token == Token::Comma));
        }
    }
    found
}

pub(crate) fn replace(text: &mut String, range: Range<usize>, item: &str) {
    let item = settle(text, item, indent_at(text, range.start));
    text.replace_range(range, &item);
}

/// Where a child is written, with its key if it has one.
fn span(parent: &Node, child: &Node) -> Range<usize> {
    let mut entries = parent.entries().iter();
    let entry = entries.find(|entry| entry.value.range == child.range);
    entry.map_or(child.range.start, |entry| entry.key_range.start)..child.range.end
}

/// Adds an item, or a key with its value, at the end of a list or an object.
pub(crate) fn append(text: &mut String, parent: &Node, item: &str) {
    let tokens = tokens(text, parent.range.clone());
    let [.., (last, ends_in_comma), (close, _)] = &tokens[..] else {
        return;
    };
    let is_empty = tokens.len() == 2;
    let (before, after) = match (is_empty, ends_in_comma) {
        (true, _) => ("", ""),
        (_, true) => ("", ","),
        _ => (",", ""),
    };
    if starts_line(text, close.start) {
        let siblings = json::children(parent).into_iter().rev();
        let mut starts = siblings.map(|child| span(parent, child).start);
        let indent = match starts.find(|start| starts_line(text, *start)) {
            Some(start) => indent_at(text, start).to_owned(),
            None => format!("{}{}", indent_at(text, close.start), unit(text)),
        };
        let item = settle(text, item, &indent);
        let line = format!("{indent}{item}{after}{}", newline(text));
        text.insert_str(line_start(text, close.start), &line);
        text.insert_str(last.end, before);
    } else if is_empty {
        let inside = last.end..close.start;
        let comment = text[inside.clone()].trim();
        let item = match item.contains(['{', '\n']) {
            true => format!("{comment}{}", nested(item)),
            false => format!("{comment} {item} "),
        };
        replace(text, inside, &item);
    } else {
        replace(text, last.end..last.end, &format!("{before} {item}{after}"));
    }
}

/// Adds an item to a list, before the one that is at `index`. A comment stays on its item's line.
pub(crate) fn insert(text: &mut String, list: &Node, index: usize, item: &str) {
    let items = json::children(list);
    let Some(next) = items.get(index).map(|it| it.range.start) else {
        return append(text, list, item);
    };
    if !starts_line(text, next) {
        return replace(text, next..next, &format!("{item}, "));
    }
    // The comments on the lines above an item are its own.
    let start = match index.checked_sub(1).map(|it| items[it].range.end) {
        Some(end) => after_line(text, end, next),
        None => after_line(text, list.range.start + 1, next),
    };
    let indent = indent_at(text, next);
    let line = format!("{indent}{},{}", settle(text, item, indent), newline(text));
    text.insert_str(start, &line);
}

/// The start of the first line between two items that is past their comma, and in no comment.
fn after_line(text: &str, from: usize, next: usize) -> usize {
    let comma = tokens(text, from..next).pop().map_or(from, |it| it.0.end);
    let rest = &text[comma..next];
    let end = rest.find('\n').filter(|end| !rest[..*end].contains("/*"));
    end.map_or(line_start(text, next), |end| comma + end + 1)
}

/// Gives an object's key a value. Of a list, only the items that differ are written again.
pub(crate) fn put(text: &mut String, object: &Node, key: &str, value: &Value) {
    let Some(old) = object.get(key) else {
        return append(text, object, &json::pair(key, &json::written(value)));
    };
    let (Data::List(items), Value::Array(wanted)) = (&old.data, value) else {
        return replace(text, old.range.clone(), &json::written(value));
    };
    let had = Vec::from_iter(items.iter().map(|it| json::written(&json::value(it))));
    let wanted = Vec::from_iter(wanted.iter().map(json::written));
    let same = had.iter().zip(&wanted).take_while(|(a, b)| a == b).count();
    if had.len() == wanted.len() {
        for at in (same..had.len()).rev().filter(|at| had[*at] != wanted[*at]) {
            replace(text, items[at].range.clone(), &wanted[at]);
        }
    } else if wanted.get(same + 1..) == Some(&had[same..]) && !had.is_empty() {
        insert(text, old, same, &wanted[same]);
    } else if had.get(same + 1..) == Some(&wanted[same..]) {
        remove(text, Some(old), &items[same]);
    } else {
        replace(text, old.range.clone(), &json::written(value));
    }
}

/// Adds a top-level value after all the others.
pub(crate) fn append_top(text: &mut String, item: &str) {
    let gap = if text.is_empty() || text.ends_with('\n') {
        ""
    } else {
        "\n"
    };
    let item = settle(text, &format!("{gap}{item}\n"), "");
    text.push_str(&item);
}

/// Removes a value, its key and one comma. Comments beside it stay.
pub(crate) fn remove(text: &mut String, parent: Option<&Node>, child: &Node) {
    let span = parent.map_or(child.range.clone(), |parent| span(parent, child));
    let around = parent.map_or(0..text.len(), |parent| parent.range.clone());
    let tokens = tokens(text, around);
    let next = tokens.iter().find(|(at, _)| at.start >= span.end);
    let previous = tokens.iter().rfind(|(at, _)| at.end <= span.start);
    let comma = |token: Option<&(Range<usize>, bool)>| {
        token.filter(|(_, is)| *is).map(|(at, _)| at.clone())
    };
    if let Some(comma) = comma(next) {
        text.replace_range(comma, "");
    }
    let end = text.len() - text[span.end..].trim_start_matches(BLANK).len();
    let line_end = ["\r\n", "\n"]
        .into_iter()
        .find(|it| text[end..].starts_with(it));
    let gone = match (starts_line(text, span.start), line_end) {
        (true, Some(line_end)) => line_start(text, span.start)..end + line_end.len(),
        (true, None) => span.start..end,
        (false, _) => text[..span.start].trim_end_matches(BLANK).len()..span.end,
    };
    text.replace_range(gone, "");
    if let (None, Some(comma)) = (comma(next), comma(previous)) {
        text.replace_range(comma, "");
    }
}

/// Adds an item to what may be a list, or its one item written bare.
pub(crate) fn append_to_many(text: &mut String, many: &Node, item: &str) {
    if many.is_object() {
        let both = format!("{},\n{item}", lift(text, many.range.clone()));
        replace(text, many.range.clone(), &format!("[{}]", nested(&both)));
    } else {
        append(text, many, item);
    }
}
