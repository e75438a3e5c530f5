//! The files shown in the manual load. Its Rust runs as doc tests.

use oomph::Rules;
use oomph::trace::Recording;

fn blocks(page: &str, language: &str) -> Vec<String> {
    let path = format!("{}/../../docs/{page}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    let inside = text.split("```").skip(1).step_by(2);
    let found = inside.filter_map(|block| block.strip_prefix(language));
    let found: Vec<_> = found.map(String::from).collect();
    assert!(!found.is_empty());
    found
}

#[test]
fn every_example_loads() {
    for block in blocks("rules.md", "jsonc") {
        assert!(Rules::parse(block).unwrap().warnings().is_empty());
    }
    for block in blocks("rust.md", "jsonl") {
        Recording::parse("events", block).unwrap();
    }
}
