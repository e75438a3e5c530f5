//! Designs as users write them. Each check has one that trips it, and a near miss that does not.

mod bullets;
mod files;
mod layouts;
mod rosters;
mod sequences;
mod stories;
mod worlds;

use oomph_genre::{Design, Report, Source};
use serde_json::{Value, json};

fn try_load(design: &Value) -> Result<Design, Vec<oomph_genre::Diagnostic>> {
    Design::load(Source::new("design.jsonc", format!("{design:#}")))
}

fn load(design: &Value) -> Design {
    try_load(design).unwrap_or_else(|errors| panic!("{errors:#?}"))
}

fn check(design: &Value) -> Report {
    load(design).check()
}

/// The messages of the findings with this name.
fn found(design: &Value, name: &str) -> Vec<String> {
    let findings = check(design).findings.into_iter();
    (findings.filter(|it| it.name == name).map(|it| it.message)).collect()
}

/// The name and message of the first error that keeps a design from loading.
fn refusal(design: &Value) -> String {
    let error = &try_load(design).expect_err("it loads")[0];
    format!("{}: {}", error.name, error.message)
}

/// A copy with one value replaced or added. The path is a JSON pointer.
fn with(design: &Value, path: &str, value: Value) -> Value {
    let mut design = design.clone();
    let (parent, key) = path.rsplit_once('/').unwrap();
    match design.pointer_mut(parent).unwrap() {
        Value::Array(list) if key == "-" => list.push(value),
        Value::Array(list) => list[key.parse::<usize>().unwrap()] = value,
        object => object[key] = value,
    }
    design
}

/// Asserts that `faulty` draws exactly this finding, and `near_miss` none of that name.
#[track_caller]
fn trips(name: &str, message: &str, faulty: &Value, near_miss: &Value) {
    assert_eq!(found(faulty, name), [message]);
    assert_eq!(found(near_miss, name), [""; 0]);
}
