//! The page's pictures: small, true, and the same in the browser as the encoder expects.

use std::sync::atomic::AtomicBool;

use oomph::Rules;
use serde_json::json;

use super::browser::{Browser, DESKTOP};
use super::{clips, preview, rules};
use crate::export::film::Film;
use crate::job::Job;
use crate::paint::{Painter, Textures};
use crate::script::Clip;
use crate::{Folder, take};

const BUSY: &str = r#"{"type": "camera_shake", "trauma": 1, "duration_s": 0.3},
    {"type": "camera_zoom"}, {"type": "flash_overlay", "alpha": 0.3},
    {"type": "particle_emit", "preset": "explosion"}"#;
const SUMS: &str = "[0, 1].map((side) => pixels(side, 0, 0, 640, 360).reduce((sum, it) => (Math.imul(sum, 31) + it) >>> 0, 0))";

#[test]
fn the_browser_shows_the_pixels_that_were_encoded_and_they_are_near_the_truth() {
    let (rules, out) = (rules("hit", BUSY), tempfile::tempdir().unwrap());
    let (beat, textures) = (&clips(&rules)[0].beats[0], Textures::load(&rules, drop));
    let (mut stills, mut sums) = (Vec::new(), vec![[0_u32; 2]; beat.frames]);
    for (side, rules) in [None, Some(&rules)].into_iter().enumerate() {
        let (mut painter, mut film) = (Painter::new(&textures, 1.0), Film::new());
        take::play(rules, beat, |moment| {
            let layers = painter.layers(moment.frame.view());
            let picture = painter.paint(moment.frame, Some(moment.stage));
            let still = film.add(
                picture,
                layers,
                stills.get(moment.number).map(AsRef::as_ref),
            );
            let shown = still.shown().as_flattened();
            let errors = shown
                .iter()
                .zip(picture.data())
                .map(|(a, b)| u64::from(a.abs_diff(*b)).pow(2));
            // Which is 34 dB.
            let mean = errors.sum::<u64>() / (3 * 640 * 360);
            assert!(mean < 26, "{mean} on frame {}", moment.number);
            sums[moment.number][side] = shown
                .iter()
                .fold(0, |sum, it| sum.wrapping_mul(31).wrapping_add((*it).into()));
            stills.extend((side == 0).then_some(still));
            true
        });
    }
    let summary = preview(rules).write(&Folder::new(out.path(), false));
    let mut page = Browser::new(DESKTOP);
    page.open(&summary.unwrap().page, "");
    for frame in [beat.frames - 1, 0, 36, 35, 26, 60] {
        page.seek(frame);
        assert_eq!(page.see(SUMS), json!(sums[frame]), "frame {frame}");
    }
}

/// All of the shooter would take half a minute to render here.
#[test]
fn a_kill_takes_no_more_than_its_share_of_a_5_mb_page() {
    let (shooter, out) = (
        Rules::load("shooter").unwrap(),
        tempfile::tempdir().unwrap(),
    );
    let all_frames: usize = clips(&shooter).iter().map(Clip::frames).sum();
    let (mut preview, folder) = (preview(shooter), Folder::new(out.path(), false));
    preview.only = vec!["enemy_killed".into()];
    let job = Job::new(&preview, &folder, &mut Default::default()).unwrap();
    let mut size = job.page().html().unwrap().len();
    let rendered = job.run(&[0], false, &AtomicBool::new(false), |_, entry| {
        size += entry.script().len() * all_frames / job.clips[0].frames();
        Ok(())
    });
    assert!(rendered.unwrap().len() == 1 && size < 5_000_000, "{size}");
}
