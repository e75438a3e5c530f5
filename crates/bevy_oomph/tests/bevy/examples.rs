//! The examples, in a window under Xvfb.

use std::process::Command;

use bevy::asset::RenderAssetUsages;
use bevy::image::{CompressedImageFormats, ImageType};
use bevy::prelude::*;

use crate::picture::{Picture, WHITE, folder};

/// Lets an example play itself, and returns its screenshots.
fn play(example: &str, names: [&str; 3]) -> [Picture; 3] {
    let tests = std::env::current_exe().unwrap();
    let program = tests
        .ancestors()
        .nth(2)
        .unwrap()
        .join("examples")
        .join(example);
    assert!(
        program.exists(),
        "build the examples first, as `cargo test -p bevy_oomph` does"
    );
    let shots = folder().join(example);
    _ = std::fs::remove_dir_all(&shots);
    std::fs::create_dir(&shots).unwrap();
    let output = Command::new("timeout")
        .args(["300", "xvfb-run", "-a"])
        .arg(program)
        .arg(&shots)
        .env("NO_COLOR", "1")
        .output()
        .unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && !log.contains(" ERROR ") && !log.contains("WARN bevy_oomph"),
        "{log}"
    );

    names.map(|name| {
        let bytes = std::fs::read(shots.join(format!("{name}.png"))).unwrap();
        let (png, plain) = (ImageType::Extension("png"), CompressedImageFormats::NONE);
        Picture(
            Image::from_buffer(
                &bytes,
                png,
                plain,
                true,
                default(),
                RenderAssetUsages::MAIN_WORLD,
            )
            .unwrap(),
        )
    })
}

fn is_red([r, g, b]: [u8; 3]) -> bool {
    r > 100 && g < r / 3 * 2 && b < r / 3 * 2
}

fn check(example: &str) {
    let [before, hit, after] = play(example, ["before", "hit", "after"]);
    assert_eq!(
        [&before, &after].map(|it| it.count(|it| it == WHITE)),
        [0; 2]
    );
    assert!(
        hit.count(|it| it == WHITE) > 1000,
        "the enemy is a white silhouette"
    );
    assert!(before.count(is_red) > hit.count(is_red) + 800 && after.count(is_red) > 1000);
}

#[test]
fn the_2d_example_plays_the_demos_rules() {
    check("arena_2d");
}

#[test]
fn the_3d_example_plays_the_demos_rules() {
    check("arena_3d");
}

#[test]
fn the_course_is_run_to_its_end_with_the_hero_in_view() {
    let seen = play("course_3d", ["stairs", "jump", "end"]).map(|it| it.count(is_red));
    assert!(
        seen[2] > 500 && seen[0] > seen[2] * 3 / 2 && seen[1] > seen[2],
        "the side view is further off: {seen:?}"
    );
}
