//! `oomph preview --watch`, as a user calls it.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command};
use std::sync::mpsc;
use std::time::Duration;

use super::with_file;

/// Only keeps a broken watch from hanging the tests.
const PATIENCE: Duration = Duration::from_secs(120);

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn rule(signal: &str) -> String {
    format!(r#"{{ "id": "a", "trigger": "{signal}", "effect": {{ "type": "blink" }} }}"#)
}

#[test]
fn a_watch_follows_the_file_and_those_it_extends_through_errors() {
    let folder = with_file("juice.jsonc", rule("first"));
    let at = |name: &str| folder.path().join(name);
    let (output, input) = std::io::pipe().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_oomph"));
    command.current_dir(&folder).args(["preview", "--watch"]);
    command.stdout(input.try_clone().unwrap()).stderr(input);
    let _running = Running(command.spawn().unwrap());
    drop(command);
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(output)
            .lines()
            .try_for_each(|it| sender.send(it))
    });
    let read_to = |words: &str| {
        for words in [words, "Watching juice.jsonc."] {
            while !lines
                .recv_timeout(PATIENCE)
                .expect(words)
                .unwrap()
                .contains(words)
            {}
        }
    };
    let written = |name: &str| fs::read_to_string(at("oomph-preview").join(name)).unwrap();
    read_to("Rendered juice.jsonc: first.");

    // As an editor saves that replaces the file.
    let good = written("index.html");
    fs::write(at("draft"), r#"{ "extends": "feel/base.jsonc" }"#).unwrap();
    fs::rename(at("draft"), at("juice.jsonc")).unwrap();
    read_to("cannot read `feel/base.jsonc`");
    assert!(written("watch.js").contains("cannot read") && written("index.html") == good);

    fs::create_dir(at("feel")).unwrap();
    fs::write(at("feel/base.jsonc"), rule("second")).unwrap();
    read_to("Rendered juice.jsonc: second.");
    fs::write(at("feel/base.jsonc"), rule("third")).unwrap();
    read_to("Rendered juice.jsonc: third.");
    assert!(
        written("index.html").contains("third") && !written("watch.js").contains("cannot read")
    );
}
