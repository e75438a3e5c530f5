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
    for page in [
        "rules",
        "parameters",
        "menus",
        "own-effects",
        "controls",
        "camera",
        "sound",
        "checks",
    ] {
        for block in blocks(&format!("{page}.md"), "jsonc") {
            let rules = Rules::parse(&block).unwrap();
            // The sound files that examples name are the reader's own.
            let mut warnings = rules.warnings().iter();
            assert!(warnings.all(|it| it.name == "missing-file"), "{block}");
        }
    }
    for block in blocks("rust.md", "jsonl") {
        Recording::parse("events", block).unwrap();
    }
}
