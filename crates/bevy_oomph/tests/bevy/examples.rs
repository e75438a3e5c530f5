//! The examples, in a window under Xvfb.

use std::process::Command;

use bevy::asset::RenderAssetUsages;
use bevy::image::{CompressedImageFormats, ImageType};
use bevy::prelude::*;

use crate::picture::{Picture, WHITE, folder};

fn check(example: &str) {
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

    let [before, hit, after] = ["before", "hit", "after"].map(|name| {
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
    });
    let is_enemy = |[r, g, b]: [u8; 3]| r > 100 && g < r / 3 * 2 && b < r / 3 * 2;
    assert_eq!(
        [&before, &after].map(|it| it.count(|it| it == WHITE)),
        [0; 2]
    );
    assert!(
        hit.count(|it| it == WHITE) > 1000,
        "the enemy is a white silhouette"
    );
    assert!(before.count(is_enemy) > hit.count(is_enemy) + 800 && after.count(is_enemy) > 1000);
}

#[test]
fn the_2d_example_plays_the_demos_rules() {
    check("arena_2d");
}

#[test]
fn the_3d_example_plays_the_demos_rules() {
    check("arena_3d");
}
