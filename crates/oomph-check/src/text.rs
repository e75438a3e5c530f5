//! Numbers and names in sentences.

use std::fmt::Display;

use crate::study::FRAME_S;

/// A number to two places, without trailing zeros.
pub(crate) fn number(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

pub(crate) fn seconds(length_s: f64) -> String {
    format!("{} s", number(length_s))
}

pub(crate) fn frames(length_s: f64) -> String {
    let frames = (length_s / FRAME_S * 10.0).round() / 10.0;
    format!("{frames} frame{}", if frames == 1.0 { "" } else { "s" })
}

/// `1 rule`, `2 rules`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A user's name for something, safe on one line of a terminal or in a comment.
pub(crate) fn one_line(text: impl Display) -> String {
    let breaks = |letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}');
    text.to_string().replace(breaks, " ")
}

/// The first few names, in backticks.
pub(crate) fn listed(names: impl IntoIterator<Item = impl Display>) -> String {
    const MOST: usize = 12;
    let mut names = names.into_iter();
    let first = names.by_ref().take(MOST).map(|name| format!("`{name}`"));
    let first = first.collect::<Vec<_>>().join(", ");
    match names.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}

/// Text that Markdown shows as it is, even in a table.
pub(crate) fn plain(text: impl Display) -> String {
    let mut escaped = String::new();
    for letter in one_line(text).chars() {
        if "\\`*_[]<>|#&~$!".contains(letter) {
            escaped.push('\\');
        }
        escaped.push(letter);
    }
    escaped
}

/// A name as a Markdown code span, or as plain text if no span can hold it.
pub(crate) fn code(text: impl Display) -> String {
    let text = one_line(text);
    match text.contains(['`', '|', '<']) || text.trim().is_empty() {
        true => plain(text),
        false => format!("`{text}`"),
    }
}

/// A Markdown table of cells that are already escaped.
pub(crate) fn table(head: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows = rows
        .into_iter()
        .map(|row| format!("| {} |\n", row.join(" | ")));
    let rule = "---|".repeat(head.len());
    format!(
        "| {} |\n|{rule}\n{}",
        head.join(" | "),
        rows.collect::<String>()
    )
}
