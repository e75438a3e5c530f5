//! The stored files, and calling the command.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

pub fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/released/version_1/{name}"))
}

pub fn stored_text(name: &str) -> String {
    fs::read_to_string(stored(name)).unwrap()
}

pub fn write(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

pub fn oomph(folder: &Path, call: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_oomph"));
    command.current_dir(folder).args(call.split_whitespace());
    command.output().unwrap()
}

/// Each JSON value that a call prints.
pub fn printed(folder: &Path, call: &str) -> Vec<Value> {
    let output = oomph(folder, call).stdout;
    let values = serde_json::Deserializer::from_slice(&output).into_iter();
    values.map(Result::unwrap).collect()
}

/// What `old` has and `new` lacks. `new` may have more keys, and more items in a list.
pub fn lost(path: &str, old: &Value, new: &Value) -> Vec<String> {
    match (old, new) {
        (Value::Object(old), Value::Object(_)) => (old.iter())
            .flat_map(|(key, old)| lost(&format!("{path}/{key}"), old, &new[key]))
            .collect(),
        (Value::Array(old), Value::Array(new)) if !old.iter().any(Value::is_number) => (old.iter())
            .filter(|old| !new.iter().any(|new| lost("", old, new).is_empty()))
            .map(|old| format!("{path} no longer has {old}"))
            .collect(),
        _ if old == new => Vec::new(),
        _ => vec![format!("{path} was {old}, and is {new}")],
    }
}
