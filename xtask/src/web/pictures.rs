//! The arena's juice, in the browser's screenshots. Each is set beside the same view at rest.

use std::ops::Range;

use anyhow::{Result, ensure};

use super::page::Played;

const WIDTH: i32 = 640;
/// Where `arena_pictures.gd` puts the foe, and a stretch of ground with nothing on it.
const FOE: Area = (408..432, 188..212);
const AROUND_FOE: Area = (360..480, 140..260);
const ABOVE_FOE: Area = (390..450, 120..190);
const GROUND: Area = (220..380, 70..170);
const CORNER: Area = (0..30, 300..330);

type Area = (Range<i32>, Range<i32>);
type Pixel = [u8; 3];

fn pixels(picture: &[Pixel], (xs, ys): Area) -> impl Iterator<Item = Pixel> {
    ys.flat_map(move |y| xs.clone().map(move |x| picture[(y * WIDTH + x) as usize]))
}

/// The offset at which a picture's ground is most like that at rest.
fn shift(rest: &[Pixel], picture: &[Pixel]) -> (i32, i32) {
    let offsets = (-10..=10).flat_map(|x| (-10..=10).map(move |y| (x, y)));
    let unlikeness = |(x, y): &(i32, i32)| -> u32 {
        let (xs, ys) = GROUND;
        let moved = pixels(
            picture,
            (xs.start + x..xs.end + x, ys.start + y..ys.end + y),
        );
        let pairs = pixels(rest, GROUND).zip(moved);
        pairs
            .map(|(a, b)| u32::from(a[1].abs_diff(b[1])).pow(2))
            .sum()
    };
    offsets.min_by_key(unlikeness).unwrap_or_default()
}

pub fn check(played: &Played) -> Result<()> {
    ensure!(
        !played.log.contains("WARNING"),
        "{}\nthe game warned",
        played.log
    );
    let rest = played.screenshot("rest")?;
    type Case = (&'static str, &'static str, Area, fn(&Pixel) -> bool, usize);
    let cases: [Case; 4] = [
        (
            "flash",
            "white",
            FOE,
            |it| it.iter().all(|part| *part > 240),
            200,
        ),
        (
            "kill",
            "fire",
            AROUND_FOE,
            |[r, g, b]| *r > 230 && *g > 110 && *b < 130,
            600,
        ),
        (
            "popup",
            "gold",
            ABOVE_FOE,
            |[r, g, b]| *r > 150 && *g > 130 && r.saturating_sub(*b) > 50,
            40,
        ),
        (
            "vignette",
            "red",
            CORNER,
            |[r, g, b]| *r > 60 && r > b && r / 2 > *g,
            800,
        ),
    ];
    for (title, colour, area, is_that, least) in cases {
        let count = |picture: &[Pixel]| pixels(picture, area.clone()).filter(is_that).count();
        let (before, now) = (count(&rest), count(&played.screenshot(title)?));
        println!("{title}: {now} {colour} pixels, and {before} at rest");
        ensure!(now >= before + least, "`{title}` does not show");
    }
    let (x, y) = shift(&rest, &played.screenshot("shake")?);
    println!("shake: the ground has moved by {x}, {y} px");
    ensure!(
        shift(&rest, &rest) == (0, 0) && x * x + y * y >= 9,
        "the view does not shake"
    );
    Ok(())
}
