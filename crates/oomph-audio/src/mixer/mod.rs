//! A software mixer for the core's sound commands.

mod limiter;
mod voice;

use glam::Vec3;
use oomph::frame::BusFilter;
use oomph::sound::{Position, SoundCommand};
use oomph::{Command, Frame, Point};
use oomph_format::Name;

use crate::{Filter, Library, Stereo, gain};
use limiter::Limiter;
use voice::Voice;

/// Levels are worked out once in this many samples, and joined by straight lines.
const BLOCK: usize = 32;
const MASTER: &str = "Master";
/// Ducks and pans arrive in steps, one a frame. This is the time constant that smooths them.
const SMOOTHING_S: f64 = 0.006;
/// Commands pile up while an audio device is stalled. The core's own limit is far lower.
const MOST_VOICES: usize = 512;
/// How far to the side, as a share of its `max_distance`, a 2D sound is fully panned.
const FULL_PAN_2D: f64 = 0.4;
/// A sound at the side is still heard a little in the far ear.
const WIDEST_PAN: f64 = 0.8;

/// Where positional sounds are heard from: as a rule, the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Listener {
    /// Its place in the world.
    pub position: Point,
    /// The direction of its right ear.
    pub right: Point,
}

impl Listener {
    fn hears(&self, source: &Position) -> [f64; 2] {
        let mut offset = Vec3::from(source.point) - Vec3::from(self.position);
        if !source.space.is_3d() {
            offset.z = 0.0;
        }
        let distance = f64::from(offset.length());
        let sideways = f64::from(offset.dot(Vec3::from(self.right).normalize_or_zero()));
        if !(distance + sideways).is_finite() {
            return [0.0; 2];
        }
        let near = (1.0 - distance / source.max_distance).max(0.0);
        let pan = match source.space.is_3d() {
            true => sideways / distance.max(1.0),
            false => sideways / (FULL_PAN_2D * source.max_distance),
        };
        let pan = WIDEST_PAN * pan.clamp(-1.0, 1.0);
        [1.0 - pan, 1.0 + pan].map(|side| near * side.min(1.0))
    }
}

#[derive(Debug)]
struct Bus {
    name: Name,
    volume: f64,
    duck: f64,
    level: f64,
    filter: Filter,
}

impl Bus {
    fn is_mixed_apart(&self) -> bool {
        !self.filter.is_at_rest() && self.name != MASTER
    }
}

/// Turns sound commands into stereo samples that never clip.
#[derive(Debug)]
pub struct Mixer {
    library: Library,
    voices: Vec<Voice>,
    buses: Vec<Bus>,
    listener: Option<Listener>,
    limiter: Limiter,
    block: [Stereo; BLOCK],
    /// How much of `block` has been handed out.
    used: usize,
}

impl Mixer {
    /// A silent mixer, at the library's rate.
    pub fn new(library: Library) -> Self {
        Self {
            limiter: Limiter::new(library.rate()),
            library,
            voices: Vec::with_capacity(MOST_VOICES),
            buses: Vec::new(),
            listener: None,
            block: [[0.0; 2]; BLOCK],
            used: BLOCK,
        }
    }

    /// Takes the samples of reloaded rules. What is playing plays on.
    pub fn set_library(&mut self, library: Library) {
        self.library = library;
    }

    /// Moves the listener. Until there is one, positional sounds play in the centre.
    pub fn set_listener(&mut self, listener: Listener) {
        self.listener = Some(listener);
    }

    /// Sets the player's own volume for a bus, as a linear gain. Ducks apply on top of it.
    pub fn set_bus_volume(&mut self, bus: &str, volume: f64) {
        if volume.is_finite() {
            let bus = self.bus(bus);
            self.buses[bus].volume = volume.clamp(0.0, 16.0);
        }
    }

    /// Takes a frame's sound commands, ducks and filters.
    pub fn play(&mut self, frame: &Frame) {
        for command in &frame.commands {
            if let Command::Sound(command) = command {
                self.command(command);
            }
        }
        self.set_ducks(
            frame
                .ducks
                .iter()
                .map(|duck| (duck.bus.as_str(), duck.db.into())),
        );
        self.set_filters(&frame.filters);
    }

    /// Sets the filters of each bus. One that is left out is at rest, and `Master` is the whole mix.
    pub fn set_filters(&mut self, filters: &[BusFilter]) {
        for filter in filters {
            self.bus(&filter.bus);
        }
        for bus in &mut self.buses {
            bus.filter.set(filters.iter().find(|it| it.bus == bus.name));
        }
    }

    /// Sets how far each bus is ducked, in decibels. A bus that is left out is at rest.
    pub fn set_ducks<'a>(&mut self, ducks: impl IntoIterator<Item = (&'a str, f64)>) {
        self.buses.iter_mut().for_each(|bus| bus.duck = 1.0);
        for (bus, decibels) in ducks {
            let bus = self.bus(bus);
            self.buses[bus].duck = gain(decibels.min(0.0));
        }
    }

    fn bus(&mut self, name: &str) -> usize {
        let known = self.buses.iter().position(|bus| bus.name == name);
        known.unwrap_or_else(|| {
            self.buses.push(Bus {
                name: name.into(),
                volume: 1.0,
                duck: 1.0,
                level: f64::NAN,
                filter: Filter::new(self.library.rate()),
            });
            self.buses.len() - 1
        })
    }

    /// Carries out one command. All that are given between two renders start on the same sample.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn command(&mut self, command: &SoundCommand) {
        match command {
            SoundCommand::Play(play) | SoundCommand::PlayStem(play) => {
                if self.voices.len() >= MOST_VOICES {
                    return;
                }
                let bus = self.bus(&play.bus);
                let is_stem = matches!(command, SoundCommand::PlayStem(_));
                self.voices
                    .push(Voice::new(play, bus, is_stem, &mut self.library));
            }
            SoundCommand::Fade(fade) | SoundCommand::Stop(fade) => {
                if let Some(voice) = self.voices.iter_mut().find(|it| it.id == fade.voice) {
                    let fade = fade.timed_by(voice.age_s, voice.pitch);
                    voice
                        .fader
                        .start(fade, matches!(command, SoundCommand::Stop(_)));
                }
            }
            SoundCommand::Adjust {
                voice,
                pitch,
                position,
                ..
            } => {
                if let Some(voice) = self.voices.iter_mut().find(|it| it.id == *voice) {
                    (voice.pitch, voice.position) = (*pitch, *position);
                }
            }
            _ => {}
        }
    }

    /// How long the newest track has played. Passing this to the core keeps beats on time when
    /// the game's clock and the audio device's drift apart.
    pub fn music_position_s(&self) -> Option<f64> {
        let newest = self.voices.iter().rfind(|voice| voice.is_stem)?;
        Some(newest.age_s)
    }

    /// Whether any voice is still playing.
    pub fn is_playing(&self) -> bool {
        !self.voices.is_empty()
    }

    /// Fills `out` with the next samples. It does not allocate, and how the output is cut into
    /// calls makes no difference to it.
    pub fn render(&mut self, out: &mut [Stereo]) {
        for frame in out {
            if self.used == BLOCK {
                self.mix_block();
            }
            *frame = self.block[self.used];
            self.used += 1;
        }
    }

    fn mix_block(&mut self) {
        (self.block, self.used) = ([[0.0; 2]; BLOCK], 0);
        let sample_s = 1.0 / f64::from(self.library.rate());
        let smoothing = 1.0 - libm::exp(-(BLOCK as f64) * sample_s / SMOOTHING_S);
        for bus in &mut self.buses {
            let wanted = bus.volume * bus.duck;
            let eased = bus.level + smoothing * (wanted - bus.level);
            // A new bus has no level yet, and starts where it should be.
            bus.level = if (eased - wanted).abs() > 1e-6 {
                eased
            } else {
                wanted
            };
        }
        let mut mix = |block: &mut [Stereo], buses: &[Bus], is_chosen: &dyn Fn(usize) -> bool| {
            self.voices.retain_mut(|voice| {
                if !is_chosen(voice.bus) {
                    return true;
                }
                let placed = self.listener.zip(voice.position);
                let sides = placed.map_or([1.0; 2], |(listener, source)| listener.hears(&source));
                voice.pan_towards(sides, smoothing);
                voice.mix(block, buses[voice.bus].level, sample_s)
            });
        };
        mix(&mut self.block, &self.buses, &|bus| {
            !self.buses[bus].is_mixed_apart()
        });
        for index in 0..self.buses.len() {
            if self.buses[index].is_mixed_apart() {
                let mut own = [[0.0; 2]; BLOCK];
                mix(&mut own, &self.buses, &|bus| bus == index);
                self.buses[index].filter.apply(&mut own);
                let sum = self.block.as_flattened_mut().iter_mut();
                sum.zip(own.as_flattened())
                    .for_each(|(sum, sample)| *sum += sample);
            }
        }
        if let Some(master) = self.buses.iter_mut().find(|bus| bus.name == MASTER) {
            master.filter.apply(&mut self.block);
        }
        self.limiter.apply(&mut self.block);
    }
}
