//! An open page keeps up with each version of the rules.

use std::fs;
use std::sync::atomic::AtomicBool;

use oomph::Rules;
use serde_json::json;

use super::browser::{Browser, DESKTOP};
use super::preview;
use crate::{Folder, Live, Preview};

fn version(frames: u32) -> Preview {
    let rules = json!([
        {"id": "a", "trigger": "jump", "effect": {"type": "blink"}},
        {"id": "b", "trigger": "hit", "effect": {"type": "hit_flash", "frames": frames}},
    ]);
    preview(Rules::parse(rules.to_string()).unwrap())
}

#[test]
fn an_open_page_plays_what_was_edited_and_outlasts_an_error() {
    let (out, go) = (tempfile::tempdir().unwrap(), AtomicBool::new(false));
    let (mut live, mut page) = (
        Live::new(Folder::new(out.path(), false)),
        Browser::new(DESKTOP),
    );
    let shown = live.show(&version(3), &go, |path| {
        page.open(path, "");
        assert!(page.is_playing());
        assert_eq!(page.text("#loading"), "Rendered 0 of 2");
    });
    assert_eq!(shown.unwrap().unwrap().clips.len(), 2);
    page.until("!one('#loading')");

    // What was edited comes before all else.
    let shown = live.show(&version(7), &go, |_| {
        page.until("texts('.row')[0] === 'hit_flash 7 f'")
    });
    let path = shown.unwrap().unwrap().page;
    assert!(page.is_playing());

    let good = fs::read(&path).unwrap();
    live.fail("error: <b>oops").unwrap();
    page.until("texts('#errors pre')[0] === 'error: <b>oops'");
    assert!(page.is_playing() && page.text(".row") == "hit_flash 7 f");
    let stopped = live.show(&version(8), &AtomicBool::new(true), |_| {
        panic!("it went on")
    });
    assert!(stopped.unwrap().is_none() && fs::read(&path).unwrap() == good);

    live.show(&version(7), &go, |_| {}).unwrap();
    page.until("!one('#errors')");
}

#[test]
fn a_watch_leaves_a_script_of_the_users_alone() {
    let out = tempfile::tempdir().unwrap();
    fs::write(out.path().join("watch.js"), "mine").unwrap();
    let mut live = Live::new(Folder::new(out.path(), false));
    let refused = live.show(&version(3), &AtomicBool::new(false), |_| {});
    assert!(refused.unwrap_err().contains("watch.js"));
    assert_eq!(fs::read_dir(out.path()).unwrap().count(), 1);
}
