//! Saving, refusing to, and going back.

use std::fs;

use oomph_edit::Subject;

use crate::{Desk, HIT, rule};

#[test]
fn the_encoding_and_its_mark_stay() {
    let encodings: [fn(&str) -> Vec<u8>; _] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let text = format!("\u{feff}{HIT}");
        let mut desk = Desk::new(encode(&text));
        desk.set(&rule("hit"), "effect/0/frames", 9);
        desk.save().unwrap();
        assert_eq!(
            fs::read(desk.path()).unwrap(),
            encode(&text.replace(": 4 ", ": 9 "))
        );
        assert_eq!(fs::read_dir(desk.folder.path()).unwrap().count(), 2);
    }
}

#[test]
fn a_file_that_saving_would_damage_is_left_alone() {
    let bytes = [b"// caf\xe9\n", HIT.as_bytes()].concat();
    let mut desk = Desk::new(&bytes);
    desk.set(&rule("hit"), "effect/0/frames", 9);
    assert!(desk.save().unwrap_err().0.contains("UTF-8"));
    assert_eq!(fs::read(desk.path()).unwrap(), bytes);
}

#[test]
fn a_change_on_disk_is_never_overwritten() {
    let theirs = HIT.replace("0.30", "0.90");
    for is_noticed in [false, true] {
        let mut desk = Desk::new(HIT);
        desk.set(&rule("hit"), "effect/0/frames", 9);
        fs::write(desk.path(), &theirs).unwrap();
        assert!(!is_noticed || desk.draft.follow(&desk.disk, &["res://juice.jsonc".into()]));
        assert!(desk.save().unwrap_err().0.contains("changed on disk"));
        assert_eq!(desk.draft.unsaved().count(), 1);
        desk.draft.revert(&desk.disk);
        desk.set(&rule("hit"), "effect/0/frames", 9);
        assert_eq!(desk.saved(), theirs.replace(": 4 ", ": 9 "));
    }
}

#[test]
fn undo_crosses_saves_but_not_a_change_from_outside() {
    let mut desk = Desk::new(HIT);
    let start = desk.draft.snapshot();
    desk.draft.remove(&desk.disk, &rule("hit")).unwrap();
    assert!(!desk.saved().contains("hit"));
    desk.draft.restore(&desk.disk, &start).unwrap();
    assert_eq!(desk.saved(), HIT);
    fs::write(desk.path(), "{}").unwrap();
    assert!(desk.draft.restore(&desk.disk, &start).is_err());
    assert_eq!(desk.saved(), "{}");
}

#[test]
fn a_value_that_would_not_load_is_refused_with_its_fix() {
    let mut desk = Desk::new(HIT);
    let refusal = desk
        .draft
        .set(&desk.disk, &rule("hit"), "effect/1/trauma", &7.into());
    assert!(refusal.unwrap_err().0.contains("from 0 to 1"));
    for path in ["", "effect/9/frames", "nothing"] {
        assert!(
            desk.draft
                .set(&desk.disk, &rule("hit"), path, &1.into())
                .is_err()
        );
    }
    assert_eq!(desk.draft.unsaved().count(), 0);
}

#[test]
fn resetting_the_last_change_takes_its_override_away() {
    let mut desk = Desk::new(HIT);
    let camera = Subject::new("cameras", "default");
    let changes = [
        (&camera, "window/0"),
        (&camera, "window/1"),
        (&rule("hit"), "effect/1/trauma"),
    ];
    for (subject, path) in changes {
        desk.set(subject, path, 1);
    }
    for (subject, path) in changes {
        assert!(desk.draft.has_changed(subject), "{path}");
        desk.draft.reset(&desk.disk, subject, path).unwrap();
    }
    assert_eq!(desk.saved(), HIT);
}

#[test]
fn a_bare_profile_says_how_to_change_it() {
    let mut desk = Desk::with(&[], "impact");
    let refusal = desk
        .draft
        .set(&desk.disk, &rule("impact_damaged"), "chance", &0.into());
    assert!(
        refusal
            .unwrap_err()
            .0
            .contains(r#"{ "extends": "impact" }"#)
    );
}

#[test]
fn create_never_overwrites() {
    let desk = Desk::new(HIT);
    assert!(oomph_edit::create(&desk.path(), "{}").is_err());
    assert_eq!(fs::read_to_string(desk.path()).unwrap(), HIT);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_permissions_hold() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let mut desk = Desk::new(HIT);
    let real = desk.folder.path().join("real.jsonc");
    fs::rename(desk.path(), &real).unwrap();
    symlink(&real, desk.path()).unwrap();
    desk.set(&rule("hit"), "chance", 0.5);
    fs::set_permissions(&real, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(desk.save().unwrap_err().0.contains("read-only"));
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    assert!(desk.saved().contains("chance") && desk.path().is_symlink());
    assert_eq!(
        fs::metadata(real).unwrap().permissions().mode() & 0o777,
        0o640
    );
}
