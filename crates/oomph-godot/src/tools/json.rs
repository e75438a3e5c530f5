//! What passes between the tools' scripts and Rust.

use godot::classes::Json;
use godot::prelude::*;
use oomph_edit::{Refusal, Subject};
use serde_json::Value;

pub(super) fn subject_of(key: &GString) -> Subject {
    let key = key.to_string();
    let (section, name) = key.split_once('/').unwrap_or((&key, ""));
    Subject::new(section, name)
}

pub(super) fn key_of(subject: &Subject) -> String {
    format!("{}/{}", subject.section, subject.name)
}

pub(super) fn variant(value: Value) -> Variant {
    Json::parse_string(&value.to_string())
}

pub(super) fn said(result: Result<(), Refusal>) -> GString {
    GString::from(&result.err().map(|it| it.0).unwrap_or_default())
}

pub(super) fn value_of(variant: &Variant) -> Value {
    // Unsorted, so that keys are written as the script gave them.
    let text = Json::stringify_ex(variant).sort_keys(false).done();
    serde_json::from_str(&text.to_string()).unwrap_or_default()
}
