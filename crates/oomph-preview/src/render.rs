//! Renders one side of one clip.

use std::error::Error;

use oomph::Rules;
use oomph_audio::{Library, Listener, Mixer};
use serde_json::{Value, json};

use crate::export::film::Film;
use crate::export::gif::Gif;
use crate::export::sheet::Sheet;
use crate::export::{SAMPLE_RATE, page, wav};
use crate::flashes::{Counter, Report};
use crate::paint::{Painter, Textures, WIDTH};
use crate::script::Clip;
use crate::timeline::Timeline;
use crate::{FPS, take};

/// The extensions of the files beside the page.
pub const EXTENSIONS: [&str; 3] = ["png", "gif", "wav"];

pub type Fault = Box<dyn Error + Send + Sync>;

/// A set of rules with its images and sounds, or none for the juice off.
pub struct Side<'a> {
    rules: Option<&'a Rules>,
    textures: Textures,
    library: Library,
}

pub struct Rendered {
    /// What the page needs.
    pub data: Value,
    pub flashes: Option<Report>,
    pub warnings: Vec<String>,
    /// In the order of `EXTENSIONS`, if they were asked for.
    pub files: Option<[Vec<u8>; 3]>,
}

impl<'a> Side<'a> {
    pub fn new(rules: Option<&'a Rules>, warnings: &mut Vec<String>) -> Self {
        let mut library = Library::new(SAMPLE_RATE);
        let loaded = rules.cloned().unwrap_or_default();
        let silent = library.load(loaded.bank(), oomph_audio::read_from_disk);
        // The rules have warned of a missing file already.
        let known = Vec::from_iter(
            loaded
                .warnings()
                .iter()
                .map(|it| (it.place.file(), it.place.range())),
        );
        let fresh = silent
            .iter()
            .filter(|it| !known.contains(&(it.place.file(), it.place.range())));
        warnings.extend(
            fresh.map(|it| format!("{}:{}: {}", it.place.file(), it.place.line(), it.message)),
        );
        Self {
            rules,
            textures: Textures::load(&loaded, |warning| warnings.push(warning)),
            library,
        }
    }

    /// Calls `tick` after each frame.
    pub fn render(
        &self,
        clip: &Clip,
        with_files: bool,
        tick: impl Fn(),
    ) -> Result<Rendered, Fault> {
        let (mut film, mut timeline) = (Film::default(), Timeline::default());
        let mut counter = self.rules.map(|_| Counter::new(FPS as f64));
        let mut files = match with_files {
            true => Some((Sheet::new(clip), Gif::new()?)),
            false => None,
        };
        let (mut sound, mut warnings, mut number) = (Vec::new(), Vec::new(), 0);
        for beat in &clip.beats {
            let mut painter = Painter::new(&self.textures, take::scale(self.rules));
            let mut mixer = Mixer::new(self.library.clone());
            mixer.set_listener(Listener {
                position: [0.0; 3],
                right: [1.0, 0.0, 0.0],
            });
            let mut add = |moment: &take::Moment<'_>| -> Result<(), Fault> {
                let mut heard = [[0.0; 2]; SAMPLE_RATE as usize / FPS];
                mixer.play(moment.frame);
                mixer.render(&mut heard);
                sound.extend(heard);
                timeline.add(moment, &heard);
                warnings.extend(moment.frame.warnings.iter().map(ToString::to_string));
                let picture = painter.paint(moment.frame, Some(moment.stage));
                film.add(picture)?;
                if let Some(counter) = &mut counter {
                    counter.add(picture.data(), WIDTH);
                }
                if let Some((sheet, gif)) = &mut files {
                    sheet.add(number, picture);
                    gif.add(number, picture)?;
                }
                number += 1;
                tick();
                Ok(())
            };
            let mut outcome = Ok(());
            take::play(self.rules, beat, |moment| {
                outcome = add(moment);
                outcome.is_ok()
            });
            outcome?;
            fade_out(&mut sound);
            if painter.left_out_particles {
                warnings.push(format!(
                    "{:?} has more particles than the preview can draw, so some are left out",
                    clip.name
                ));
            }
        }

        let (wav, flashes) = (wav(&sound)?, counter.map(Counter::finish));
        let mut data = film.finish();
        if sound.as_flattened().iter().any(|sample| *sample != 0.0) {
            data["sound"] = page::base64(&wav).into();
        }
        if let Some(report) = &flashes {
            let verdict = report.verdict();
            data["lanes"] = timeline.lanes();
            data["remarks"] = timeline.remarks().into();
            data["flashes"] = json!({ "verdict": verdict.name(), "fails": verdict.fails(), "findings": report.findings() });
        }
        let files = match files {
            Some((sheet, gif)) => Some([sheet.finish()?, gif.finish()?, wav]),
            None => None,
        };
        Ok(Rendered {
            data,
            flashes,
            warnings,
            files,
        })
    }
}

/// Music that a beat cuts off would click.
fn fade_out(sound: &mut [[f32; 2]]) {
    const LENGTH: usize = SAMPLE_RATE as usize / 50;
    for (left, frame) in sound.iter_mut().rev().take(LENGTH).enumerate() {
        *frame = frame.map(|sample| sample * left as f32 / LENGTH as f32);
    }
}
