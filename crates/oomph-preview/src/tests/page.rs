//! The page, in headless Chromium.

use std::fs;

use oomph::Rules;
use serde_json::json;
use tempfile::TempDir;

use super::browser::{Browser, DESKTOP, PHONE};
use super::{preview, rules};
use crate::{Folder, Named, Preview};

const TWO_SHAKES: &str = r#"[
    {"id": "small", "trigger": "hit", "effect": {"type": "camera_shake", "trauma": 0.2}},
    {"id": "big", "trigger": "hit", "effect": [
        {"type": "camera_shake", "trauma": 0.5},
        {"type": "popup", "text": "+{score}"},
        {"type": "emit", "name": "a_name_that_is_wider_than_all_that_is_left_of_its_lane", "delay_s": 0.7}]}
]"#;

/// Opens the page with no other file beside it. The folder holds what the preview wrote.
fn opened(preview: &Preview, size: [u32; 2], hash: &str) -> (Browser, TempDir) {
    let out = tempfile::tempdir().unwrap();
    let summary = preview.write(&Folder::new(out.path(), false)).unwrap();
    let alone = out.path().join("alone");
    fs::create_dir(&alone).unwrap();
    fs::rename(summary.page, alone.join("page.html")).unwrap();
    let mut browser = Browser::new(size);
    browser.open(&alone.join("page.html"), hash);
    (browser, out)
}

fn compared(old: Rules, new: Rules) -> Preview {
    let (mut preview, name) = (preview(new), "old.jsonc".into());
    preview.against = Some(Named { name, rules: old });
    preview
}

#[test]
fn the_page_plays_steps_and_keeps_text_as_text() {
    let awkward = "</script><img src=x onerror=alert(1)> & <!--DATA-->";
    let rules = json!([
        {"id": "a", "trigger": "hit", "note": awkward, "effect": [
            {"type": "hit_flash", "frames": 3}, {"type": "play_sound", "cue": "hit_light"}]},
        {"id": awkward, "trigger": awkward, "effect": {"type": "emit", "name": awkward}},
    ]);
    let (mut page, out) = opened(
        &preview(Rules::parse(rules.to_string()).unwrap()),
        DESKTOP,
        "",
    );
    assert_eq!(page.see("progress.has('Loaded 1 of 2')"), true);
    assert_eq!(page.text("#loading"), "");
    assert_eq!(page.text("figcaption"), "Juice off\nJuice on");
    page.until("one('#scrubber').value > 5");
    page.seek(23);
    assert_eq!(page.see("isEnemyWhite()"), json!([false, false]));
    page.press("ArrowRight");
    assert_eq!(page.see("isEnemyWhite()"), json!([false, true]));
    page.click("one('#forward')");
    assert_eq!(page.text("#clock"), "frame +1 · +17 ms");
    let running = page.see("all('.row:has(.running) span').map((it) => it.firstChild.data)");
    assert_eq!(running, json!(["hit_flash", "play_sound: hit_light"]));
    (0..3).for_each(|_| page.press("ArrowRight"));
    page.click("one('#back')");
    assert_eq!(page.text("#clock"), "frame +3 · +50 ms");
    assert_eq!(page.see("isEnemyWhite()"), json!([false, false]));
    let lanes = "time\ncamera\nscreen\ntarget\nworld\nsound\npad\ngame";
    assert_eq!(page.text(".lane h2"), lanes);
    assert_eq!(page.text("#remarks li"), awkward);
    assert_eq!(page.text("nav a"), format!("hit\n{awkward}"));

    page.click("one('#play')");
    page.click("one('#sound')");
    page.until("played");
    let heard: Vec<f64> =
        serde_json::from_value(page.see("[...played.getChannelData(1)]")).unwrap();
    assert_eq!(
        heard.iter().position(|it| it.abs() > 0.01).unwrap() / 800,
        24
    );
    let wav = hound::WavReader::open(out.path().join("hit.wav")).unwrap();
    let right = wav.into_samples::<i16>().skip(1).step_by(2);
    let (mut signal, mut noise) = (0.0, 0.0);
    for (truth, heard) in right.map(|it| f64::from(it.unwrap()) / 32767.0).zip(heard) {
        (signal, noise) = (signal + truth * truth, noise + (truth - heard).powi(2));
    }
    assert!(signal > 300.0 * noise, "{}", signal / noise);

    page.press("ArrowDown");
    page.until("texts('.row').length === 1");
    page.click("one('.row')");
    assert!(page.text(".row").starts_with(&format!("emit: {awkward}")));
    assert!(page.text("#detail").contains(&format!("Rule {awkward},")));
    assert_eq!(page.see("document.images.length"), 0);
}

#[test]
fn a_keyboard_reaches_each_bar_and_keeps_the_clip_after_a_click() {
    let (mut page, _out) = opened(&preview(Rules::parse(TWO_SHAKES).unwrap()), DESKTOP, "");
    page.see("one('#scrubber').focus()");
    for source in ["Rule small, in rules, line 2", "Rule big, in rules, line 4"] {
        page.press("Tab");
        assert!(page.text("#detail").contains(source), "{source}");
    }
    let hovered = "Promise.all(all('.bar').slice(0, 2).map(async (it) => \
        document.elementFromPoint(...await reach(it)).closest('[title]').title.split(',')[0]))";
    assert_eq!(page.see(hovered), json!(["Rule small", "Rule big"]));

    for control in [
        "one('#close')",
        "one('#forward')",
        "one('nav a')",
        "one('#speed')",
    ] {
        page.click(control);
        // A choice from the menu leaves the focus on it.
        page.see("document.activeElement.matches('select') && [one('#speed').blur(), one('#speed').focus()]");
        page.seek(30);
        page.press("ArrowRight");
        assert_eq!(page.text("#clock"), "frame +7 · +117 ms", "{control}");
        page.see(&format!("{control}.focus()"));
        page.press(" ");
        assert!(page.is_playing(), "{control}");
    }
    assert_eq!(
        page.see("[one('#close').ariaPressed, one('#speed').value]"),
        json!(["true", "1"])
    );
    // A control that Tab has reached keeps its keys.
    page.see("one('#speed').focus()");
    page.press("Tab");
    page.press(" ");
    assert_eq!(page.see("one('#close').ariaPressed"), "false");
    assert!(page.is_playing());
}

#[test]
fn a_phone_can_read_tap_and_scroll() {
    let (mut page, _out) = opened(&preview(Rules::parse(TWO_SHAKES).unwrap()), PHONE, "");
    assert_eq!(page.text("#payload"), "score: 100");
    assert_eq!(page.see("one('#payload').offsetHeight < 30"), true);
    assert_eq!(
        page.see("[document.documentElement.scrollWidth, unreadable()]"),
        json!([390, []])
    );
    let small = "all('a, button, select, input').filter((it) => Math.min(it.offsetWidth, it.offsetHeight) < 44)";
    assert_eq!(
        page.see(&format!("{small}.map((it) => it.outerHTML)")),
        json!([])
    );

    page.touch("all('.row')[1]", [0.0, 0.0]);
    page.until("texts('#detail').join().includes('Rule big, in rules, line 4')");
    page.touch("one('.row')", [90.0, 0.0]);
    page.until("texts('#play')[0] === 'Play'");
    page.press(" ");
    page.see("reach(one('.row')).then(() => window.scrolled = scrollY)");
    page.touch("one('.row')", [4.0, 150.0]);
    page.until("scrollY < scrolled");
    assert!(page.is_playing());
}

#[test]
fn a_comparison_opens_on_what_changed_and_draws_both_on_one_scale() {
    let with = |trauma: f64| {
        let rules = json!([
            {"id": "same", "trigger": "jump", "effect": {"type": "blink"}},
            {"id": "shake", "trigger": "hit", "effect": {"type": "camera_shake", "trauma": trauma}},
        ]);
        Rules::parse(rules.to_string()).unwrap()
    };
    let (mut page, out) = opened(&compared(with(0.3), with(0.45)), DESKTOP, "");
    assert_eq!(page.text("nav a"), "jump\nhit changed");
    assert_eq!(page.text("[aria-current=true]"), "hit changed");
    assert_eq!(
        page.text("#changes li"),
        "shake › camera_shake › trauma: 0.3 → 0.45"
    );
    let heights = "['.own', '.other'].map((it) => one('.lane:not(.idle) ' + it).getBBox().height)";
    let after = page.see(heights);
    assert!(
        after[0].as_f64() > Some(98.0) && (20.0..70.0).contains(&after[1].as_f64().unwrap()),
        "{after}"
    );

    let links = "all('#files a').map((it) => it.getAttribute('href'))";
    assert_eq!(page.see(links), json!(["hit.png", "hit.gif", "hit.wav"]));
    page.see("(one('#side').value = 0, one('#side').dispatchEvent(new Event('change')))");
    assert_eq!(page.see(heights), json!([after[1], after[0]]));
    assert_eq!(
        page.see(links),
        json!(["hit.before.png", "hit.before.gif", "hit.before.wav"])
    );
    let read = |name: &str| fs::read(out.path().join(name)).unwrap();
    assert!(
        read("hit.before.gif") != read("hit.gif") && read("jump.before.gif") == read("jump.gif")
    );

    page.click("one('nav a')");
    page.until("texts('#changes')[0] === 'Nothing changed in this signal.'");
}

#[test]
fn a_strobe_waits_to_be_played_and_its_findings_follow_the_clock() {
    let strobe = r#"{"type": "flash_overlay", "alpha": 0.8, "frames": 2, "delay_s": 0.2, "repeat": 5, "interval_s": 0.1}"#;
    let mut preview = compared(
        rules("hit", r#"{"type": "hit_flash", "frames": 3}"#),
        rules("hit", strobe),
    );
    preview.flash_limiter = false;
    let (mut page, _out) = opened(&preview, DESKTOP, "");
    assert_eq!(
        page.text("figcaption"),
        "Before: old.jsonc\nAfter: juice.jsonc"
    );
    assert!(!page.is_playing() && page.text("#alert").contains("waits"));
    page.seek(24);
    assert_eq!(page.see("isEnemyWhite()"), json!([true, false]));
    // The fourth flash starts at 0.5 s, and the count still fails as the clip ends.
    page.seek(1000);
    let last = page.text("#clock");
    let finding = format!(
        "failure from frame +30 to {}:",
        last.split(" ·").next().unwrap()
    );
    assert!(
        page.text("#remarks li").starts_with(&finding),
        "{}",
        page.text("#remarks li")
    );
}

#[test]
fn a_link_to_an_unknown_signal_says_so_and_plays_nothing() {
    let (mut page, _out) = opened(
        &preview(rules("café", r#"{"type": "blink"}"#)),
        DESKTOP,
        "#%3Cb%3Ehti",
    );
    assert!(
        page.text("#unknown")
            .starts_with("This preview has no signal “<b>hti”.")
    );
    assert!(!page.is_playing());
    page.click("one('nav a')");
    page.until("!one('#unknown') && texts('#play')[0] === 'Pause'");
    page.see("location.hash = '%'");
    page.until("one('#unknown') && texts('#play')[0] === 'Play'");
}
