//! The files shown in the manual load. Its Rust runs as doc tests.

use std::fs;
use std::path::{Path, PathBuf};

use oomph::Rules;
use oomph::trace::Recording;

fn pages() -> impl Iterator<Item = PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let files = fs::read_dir(root.join("docs")).unwrap();
    (files.map(|it| it.unwrap().path()))
        .filter(|it| it.extension().is_some_and(|it| it == "md"))
        .chain([root.join("README.md")])
}

fn blocks(pages: impl Iterator<Item = PathBuf>, language: &str) -> Vec<String> {
    let mut found = Vec::new();
    for page in pages {
        let text = fs::read_to_string(page).unwrap();
        let inside = text.split("```").skip(1).step_by(2);
        found.extend(inside.filter_map(|block| block.strip_prefix(language).map(String::from)));
    }
    assert!(!found.is_empty());
    found
}

#[test]
fn every_example_loads() {
    // That page shows design files, which `oomph-genre` tests.
    for block in blocks(pages().filter(|it| !it.ends_with("genre.md")), "jsonc") {
        let is_one_key = block.trim_start().starts_with('"');
        let text = match is_one_key {
            true => format!("{{{block}}}"),
            false => block,
        };
        let rules = Rules::parse(&text).unwrap_or_else(|error| panic!("{text}\n{error}"));
        // The files that examples name are the reader's own.
        let mut warnings = rules.warnings().iter();
        assert!(warnings.all(|it| it.name == "missing-file"), "{text}");
    }
    for block in blocks(pages(), "jsonl") {
        Recording::parse("events", block).unwrap();
    }
}

/// The part of a link that leads to this heading on GitHub.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase();
    let kept = |it: &char| it.is_alphanumeric() || " -_".contains(*it);
    String::from_iter(words.chars().filter(kept)).replace(' ', "-")
}

#[test]
fn every_link_and_picture_leads_somewhere() {
    let mut broken = Vec::new();
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String = text.split("```").step_by(2).collect();
        let links = prose.split("](").skip(1);
        let links = links.filter_map(|it| it.split(')').next());
        for link in links.filter(|it| !it.contains("://")) {
            let (file, part) = link.split_once('#').unwrap_or((link, ""));
            let path = match file {
                "" => page.clone(),
                file => page.with_file_name(file),
            };
            let has_heading = || {
                let text = fs::read_to_string(&path).unwrap();
                (text.lines()).any(|it| it.starts_with('#') && anchor(it) == part)
            };
            if !(path.exists() && (part.is_empty() || has_heading())) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
