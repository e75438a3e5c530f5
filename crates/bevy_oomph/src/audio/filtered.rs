//! Filtering a sound of the game's own.

use std::sync::{Arc, Mutex};

use oomph::frame::BusFilter;
use oomph_audio::Filter;

/// How many frames pass between two looks at the settings.
const LOOK_EVERY: u32 = 128;

/// The filters of a sound's own bus and of `Master`, for the audio thread to read.
pub(super) type Settings = Arc<Mutex<[Option<BusFilter>; 2]>>;

pub(super) struct Filtered {
    settings: Settings,
    /// Two for each pair of channels.
    filters: Vec<[Filter; 2]>,
    /// One sample for each channel, and how many of those have been handed on.
    frame: Vec<f32>,
    taken: usize,
    until_look: u32,
    rate: u32,
    /// How many frames its reverb would ring for, and has rung since the sound ended.
    ring: u32,
    rung: u32,
}

impl Filtered {
    pub fn new(settings: Settings, channels: usize, rate: u32) -> Self {
        let pair = |_| [Filter::new(rate), Filter::new(rate)];
        Self {
            settings,
            filters: (0..channels.div_ceil(2)).map(pair).collect(),
            frame: vec![0.0; channels],
            taken: channels,
            until_look: 0,
            rate,
            ring: 0,
            rung: 0,
        }
    }

    fn look(&mut self) {
        // The game's thread holds it only for a moment, and the next look is soon enough.
        let Ok(settings) = self.settings.try_lock() else {
            return;
        };
        for (filter, wanted) in self
            .filters
            .iter_mut()
            .flat_map(|it| it.iter_mut().zip(&*settings))
        {
            filter.set(wanted.as_ref());
        }
        let rooms = settings.iter().flatten().filter(|it| it.reverb > 0.0);
        self.ring = (rooms.map(|it| it.reverb_s).sum::<f32>() * self.rate as f32) as u32;
    }

    /// The next sample, of those that `source` gives interleaved.
    pub fn next(&mut self, mut source: impl FnMut() -> Option<f32>) -> Option<f32> {
        if self.taken == self.frame.len() {
            self.until_look = self.until_look.checked_sub(1).unwrap_or_else(|| {
                self.look();
                LOOK_EVERY
            });
            let first = source();
            self.rung += u32::from(first.is_none());
            self.frame[0] = first.or((self.rung <= self.ring).then_some(0.0))?;
            self.frame[1..].fill_with(|| source().unwrap_or(0.0));
            for (samples, filters) in self.frame.chunks_mut(2).zip(&mut self.filters) {
                let mut pair = [[samples[0], samples[samples.len() - 1]]];
                filters.iter_mut().for_each(|it| it.apply(&mut pair));
                samples.copy_from_slice(&pair[0][..samples.len()]);
            }
            self.taken = 0;
        }
        self.taken += 1;
        Some(self.frame[self.taken - 1])
    }
}
