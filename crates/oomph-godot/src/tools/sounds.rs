//! The samples that the timeline is heard with. It mixes them itself, since the editor saves any change to its buses.

use std::collections::HashMap;

use godot::classes::{AudioServer, AudioStream};
use godot::prelude::*;
use oomph::Files;
use oomph::sound::ClipSource;
use oomph_audio::{Library, Stereo};
use oomph_edit::{Sounds, Timeline, Trial};

use crate::sound::streams::load_file;

/// No timeline is longer.
const MOST_DECODED_S: f64 = 30.0;

pub(super) struct Samples {
    library: Library,
    files: HashMap<String, Gd<AudioStream>>,
}

impl Default for Samples {
    fn default() -> Self {
        Self {
            library: Library::new(AudioServer::singleton().get_mix_rate() as u32),
            files: HashMap::new(),
        }
    }
}

fn decode(stream: &Gd<AudioStream>, rate: u32) -> Option<Vec<Stereo>> {
    // A randomizer or a generator has no length.
    let length_s = Some(stream.get_length())
        .filter(|it| *it > 0.0)
        .unwrap_or(2.0);
    let mut playback = stream.clone().instantiate_playback()?;
    playback.start();
    let mixed = playback.mix_audio(1.0, (length_s.min(MOST_DECODED_S) * f64::from(rate)) as i32);
    Some(mixed.as_slice().iter().map(Vector2::to_array).collect())
}

impl Samples {
    pub fn timeline(&mut self, trial: &mut Trial) -> Timeline {
        for clip in trial.rules.bank().clips() {
            let ClipSource::File(file) = clip.source() else {
                continue;
            };
            let is_there = !crate::resources::Resources.lacks(file.path());
            if is_there && !self.files.contains_key(file.path()) {
                self.files
                    .extend(load_file(file.path()).map(|it| (file.path().into(), it)));
            }
            if let Some(stream) = self.files.get(file.path()) {
                file.measured(stream.get_length());
            }
        }
        let rate = self.library.rate();
        let decode = |path: &str| {
            self.files
                .get(path)
                .and_then(|it| decode(it, rate))
                .unwrap_or_default()
        };
        Timeline::of(
            trial,
            &mut Sounds {
                library: &mut self.library,
                decode: &decode,
            },
        )
    }
}
