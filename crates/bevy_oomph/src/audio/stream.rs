//! Oomph's mixer as an audio source, and the volumes of its buses.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bevy::audio::{ChannelCount, SampleRate, Source};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use oomph::Name;
use oomph_audio::{Library, Mixer, Stereo};

use crate::rule_file::SAMPLE_RATE;

pub(super) const RATE: SampleRate = SampleRate::new(SAMPLE_RATE).unwrap();

const STEREO: ChannelCount = ChannelCount::new(2).unwrap();

/// The frames that the audio thread takes for each lock of the mixer: under 3 ms.
const BLOCK: usize = 128;

#[derive(Asset, TypePath, Clone)]
pub(super) struct Stream(pub Arc<Mutex<Mixer>>);

impl Stream {
    pub fn mixer(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Decodable for Stream {
    type Decoder = MixerStream;

    fn decoder(&self) -> MixerStream {
        MixerStream {
            stream: self.clone(),
            block: [[0.0; 2]; BLOCK],
            taken: 2 * BLOCK,
        }
    }
}

pub(super) struct MixerStream {
    stream: Stream,
    block: [Stereo; BLOCK],
    taken: usize,
}

impl Iterator for MixerStream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.taken == 2 * BLOCK {
            self.stream.mixer().render(&mut self.block);
            self.taken = 0;
        }
        self.taken += 1;
        Some(self.block.as_flattened()[self.taken - 1])
    }
}

impl Source for MixerStream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        STEREO
    }

    fn sample_rate(&self) -> SampleRate {
        RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

/// The volumes of the buses that cues, music and [`BusPlayer`]s play on.
#[derive(Resource)]
pub struct OomphAudio {
    pub(super) stream: Stream,
    pub(super) library: Library,
    pub(super) volumes: HashMap<Name, f32>,
}

impl OomphAudio {
    /// The player's own volume for a bus, as a linear gain. A duck never changes it.
    pub fn bus_volume(&self, bus: &str) -> f32 {
        self.volumes.get(bus).copied().unwrap_or(1.0)
    }

    /// Sets the player's own volume for a bus, from 0 to 4. One that is not finite changes nothing.
    pub fn set_bus_volume(&mut self, bus: &str, volume: f32) {
        if volume.is_finite() {
            let volume = volume.clamp(0.0, 4.0);
            self.volumes.insert(bus.into(), volume);
            self.stream.mixer().set_bus_volume(bus, volume.into());
        }
    }

    /// The samples that the audio device takes, for tests that have no device.
    #[doc(hidden)]
    pub fn samples(&self) -> impl Iterator<Item = f32> + use<> {
        self.stream.decoder()
    }
}
