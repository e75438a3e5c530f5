//! The effect kinds, as docs/reference.md has them. That page is the manifest: a test of `oomph-check` holds it so.

use anyhow::{Context, Result};
use pulldown_cmark::{Event, Options, Parser};
use serde_json::{Map, Value, json};

use crate::shell;

pub fn page() -> Result<String> {
    let page = std::fs::read_to_string(shell::root().join("docs/reference.md"))?;
    Ok(page.replace("\r\n", "\n"))
}

/// Each kind by its name, with its `channel`, its `about`, and its `keys` as a table with a head.
pub fn kinds() -> Result<Map<String, Value>> {
    let page = page()?;
    let effects = page
        .split("\n## ")
        .find_map(|it| it.strip_prefix("Effects\n"));
    let mut sections = effects
        .context("the reference has no effects")?
        .split("\n### ");
    let channels = rows(sections.next().unwrap_or_default());
    let mut kinds = Map::new();
    for section in sections {
        let mut paragraphs = section.split("\n\n");
        let name = paragraphs.next().unwrap_or_default();
        let channel = (channels.iter())
            .find(|row| row[1].split(", ").any(|it| it == name))
            .with_context(|| format!("the reference gives `{name}` no channel"))?;
        let about = plain(paragraphs.next().unwrap_or_default());
        let kind = json!({ "channel": channel[0], "about": about, "keys": rows(section) });
        kinds.insert(name.into(), kind);
    }
    Ok(kinds)
}

/// The cells of every table in a text.
pub fn rows(markdown: &str) -> Vec<Vec<String>> {
    let lines = markdown.lines().filter_map(|it| it.strip_prefix("| "));
    let cells = |line: &str| {
        line.trim_end_matches(" |")
            .split(" | ")
            .map(plain)
            .collect()
    };
    lines.map(cells).collect()
}

/// Without its markup.
pub fn plain(markdown: &str) -> String {
    let texts = Parser::new_ext(markdown, Options::empty()).filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(text.to_string()),
        _ => None,
    });
    texts.collect()
}
