//! Keeping a pile of Oomph's sounds from clipping.
//!
//! A limiter effect would need a bus of Oomph's own, which a game's options menu would list. So the
//! limiter works out what is about to be heard, and turns a bus's voices down while that is too much.

use oomph::Name;
use oomph::sound::LIMITER_CEILING as CEILING;

use crate::sound::voice::Voice;

const RELEASE_DB_PER_S: f64 = 60.0;

/// The gain of each bus's voices.
#[derive(Default)]
pub(super) struct Limiter(Vec<(Name, f64)>);

/// The gain that keeps these voices under the ceiling until the next frame.
fn most_gain<'a>(voices: impl Iterator<Item = &'a Voice> + Clone) -> f64 {
    // A track's stems are written to be heard together, and seldom peak at once.
    let stems =
        (voices.clone().filter(|it| it.is_stem)).fold(0.0, |sum: f64, it| sum.hypot(it.peak()));
    let cues = voices.filter(|it| !it.is_stem);
    let all_at_once = stems + cues.clone().map(Voice::peak).sum::<f64>();
    if all_at_once <= CEILING {
        return 1.0;
    }
    // Cues seldom peak on the same sample, so going by their peaks would make a pile 6 dB too quiet.
    let mut sum = Vec::new();
    let others: f64 = cues.map(|it| it.add_next(&mut sum)).sum();
    let samples = sum
        .iter()
        .flat_map(|it| it.settled.into_iter().zip(it.free));
    let gains = samples.map(|(settled, free)| {
        (CEILING - f64::from(settled * free.signum())) / (f64::from(free.abs()) + stems + others)
    });
    gains
        .fold(CEILING / (stems + others), f64::min)
        .max(CEILING / all_at_once)
}

impl Limiter {
    pub fn advance(&mut self, voices: &[Voice], seconds: f64) {
        for (_, gain) in &mut self.0 {
            *gain *= oomph_audio::gain(RELEASE_DB_PER_S * seconds);
        }
        self.0.retain(|(_, gain)| *gain < 1.0);
        for (index, Voice { bus, .. }) in voices.iter().enumerate() {
            if voices[..index].iter().any(|it| it.bus == *bus) {
                continue;
            }
            let gain = most_gain(voices.iter().filter(|it| it.bus == *bus));
            if gain < self.gain(bus) {
                self.0.retain(|(name, _)| name != bus);
                self.0.push((bus.clone(), gain));
            }
        }
    }

    pub fn gain(&self, bus: &Name) -> f64 {
        self.0
            .iter()
            .find(|(name, _)| name == bus)
            .map_or(1.0, |(_, gain)| *gain)
    }
}
