//! Renders one clip.

use std::error::Error;
use std::sync::{Arc, mpsc};
use std::thread;

use oomph::Rules;
use oomph_audio::{Library, Listener, Mixer};
use serde_json::{Value, json};
use tiny_skia::Pixmap;

use crate::export::film::{Film, Still};
use crate::export::gif::Gif;
use crate::export::sheet::Sheet;
use crate::export::sound::{self, SAMPLE_RATE};
use crate::flashes::{Counter, Report};
use crate::paint::{Layers, Painter, Textures, WIDTH};
use crate::script::Clip;
use crate::timeline::Timeline;
use crate::{FPS, take};

/// The extensions of the files beside the page.
pub const EXTENSIONS: [&str; 3] = ["png", "gif", "wav"];

pub type Fault = Box<dyn Error + Send + Sync>;

/// One side's sounds. A watch keeps them, so that a save need not make each again.
pub struct Sounds(Library);

impl Default for Sounds {
    fn default() -> Self {
        Self(Library::new(SAMPLE_RATE))
    }
}

/// A set of rules with its images and sounds, or none for the juice off.
pub struct Side<'a> {
    rules: Option<&'a Rules>,
    textures: Textures,
    library: Library,
}

pub struct Rendered {
    /// What the page needs.
    pub data: Value,
    /// In a comparison, it is the same for two sides that look and sound alike.
    pub checksum: u32,
    pub flashes: Option<Report>,
    pub warnings: Vec<String>,
    /// In the order of `EXTENSIONS`, if they were asked for.
    pub files: Option<[Vec<u8>; 3]>,
}

impl<'a> Side<'a> {
    pub fn new(rules: Option<&'a Rules>, sounds: &mut Sounds, warnings: &mut Vec<String>) -> Self {
        let loaded = rules.cloned().unwrap_or_default();
        let silent = rules.map(|it| sounds.0.load(it.bank(), oomph_audio::read_from_disk));
        // The rules have warned of a missing file already.
        let known = Vec::from_iter(
            loaded
                .warnings()
                .iter()
                .map(|it| (it.place.file(), it.place.range())),
        );
        let fresh = silent
            .iter()
            .flatten()
            .filter(|it| !known.contains(&(it.place.file(), it.place.range())));
        warnings.extend(
            fresh.map(|it| format!("{}:{}: {}", it.place.file(), it.place.line(), it.message)),
        );
        Self {
            rules,
            textures: Textures::load(&loaded, |warning| warnings.push(warning)),
            library: sounds.0.clone(),
        }
    }

    /// `film_it` takes each frame to the film, and says whether to go on.
    fn render(
        &self,
        clip: &Clip,
        with_files: bool,
        is_compared: bool,
        mut film_it: impl FnMut(&mut Film, &Pixmap, Layers) -> bool,
    ) -> Result<Rendered, Fault> {
        let (mut film, mut timeline) = (Film::new(), Timeline::default());
        let mut checksum = crc32fast::Hasher::new();
        let mut counter = self.rules.map(|_| Counter::new(FPS as f64));
        let mut files = match with_files && self.rules.is_some() {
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
                let layers = painter.layers(moment.frame.view());
                let picture = painter.paint(moment.frame, Some(moment.stage));
                if !film_it(&mut film, picture, layers) {
                    return Err("one of its sides has stopped".into());
                }
                if is_compared {
                    checksum.update(picture.data());
                }
                if let Some(counter) = &mut counter {
                    counter.add(picture.data(), WIDTH);
                }
                if let Some((sheet, gif)) = &mut files {
                    sheet.add(number, picture);
                    gif.add(number, picture)?;
                }
                number += 1;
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

        let (wav, flashes) = (sound::wav(&sound)?, counter.map(Counter::finish));
        checksum.update(&wav);
        let mut data = json!({ "film": film.finish()?, "sound": sound::for_page(&sound)? });
        if let Some(report) = &flashes {
            let verdict = report.verdict();
            let findings = report.findings_by(|frame, _| clip.clock(frame - 1));
            data["lanes"] = timeline.lanes();
            data["remarks"] = timeline.remarks().into();
            data["flashes"] = json!({ "verdict": verdict.name(), "fails": verdict.fails(), "findings": findings });
        }
        let files = match files {
            Some((sheet, gif)) => Some([sheet.finish()?, gif.finish()?, wav]),
            None => None,
        };
        Ok(Rendered {
            data,
            checksum: checksum.finalize(),
            flashes,
            warnings,
            files,
        })
    }
}

/// Both sides at once, since the right one's frames borrow from the left's. `tick` is called after
/// each frame, and says whether to go on.
pub fn render(
    [left, right]: &[Side<'_>; 2],
    clip: &Clip,
    with_files: bool,
    tick: impl Fn() -> bool,
) -> Result<[Rendered; 2], Fault> {
    let is_compared = left.rules.is_some();
    let (sender, stills) = mpsc::sync_channel::<Arc<Still>>(4);
    thread::scope(|scope| {
        let left = scope.spawn(move || {
            left.render(clip, with_files, is_compared, |film, picture, layers| {
                sender.send(film.add(picture, layers, None)).is_ok()
            })
        });
        let right = right.render(
            clip,
            with_files,
            is_compared,
            move |film, picture, layers| {
                let partner = stills.recv();
                partner.is_ok_and(|it| {
                    film.add(picture, layers, Some(&it));
                    tick()
                })
            },
        );
        let left = left
            .join()
            .unwrap_or_else(|it| std::panic::resume_unwind(it));
        Ok([left?, right?])
    })
}

/// Music that a beat cuts off would click.
fn fade_out(sound: &mut [[f32; 2]]) {
    const LENGTH: usize = SAMPLE_RATE as usize / 50;
    for (left, frame) in sound.iter_mut().rev().take(LENGTH).enumerate() {
        *frame = frame.map(|sample| sample * left as f32 / LENGTH as f32);
    }
}
