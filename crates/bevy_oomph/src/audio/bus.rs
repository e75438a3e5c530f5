//! The game's own sounds on Oomph's buses.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use bevy::audio::{AddAudioSource, ChannelCount, PlaybackMode, SampleRate, Source};
use bevy::prelude::*;

use crate::audio::filtered::{Filtered, Settings};
use crate::schedule::OomphSystems;
use crate::{Oomph, OomphAudio, OomphUpdate};

/// A duck arrives in steps, one a frame. This is the time constant that smooths them.
const SMOOTHING_S: f32 = 0.008;

/// Plays a sound of the game's own on a bus, so that rules duck and filter it. Use it in place of `AudioPlayer`.
///
/// The duck is applied to the samples, so the volume of its `AudioSink` stays the game's.
#[derive(Component, Clone, Debug)]
#[require(PlaybackSettings)]
pub struct BusPlayer {
    bus: oomph::Name,
    sound: UntypedHandle,
    gain: Gain,
    filters: Settings,
}

impl BusPlayer {
    /// Plays an `AudioSource` or a `Pitch` on the bus of this name, such as `Music`.
    pub fn new<S: Asset + Decodable>(bus: impl Into<oomph::Name>, sound: Handle<S>) -> Self {
        Self {
            bus: bus.into(),
            sound: sound.untyped(),
            gain: default(),
            filters: default(),
        }
    }

    /// The samples that the audio device takes, for tests that have no device.
    #[doc(hidden)]
    pub fn samples(world: &World, entity: Entity) -> Option<impl Iterator<Item = f32> + use<>> {
        let player = world.get::<AudioPlayer<Routed>>(entity)?;
        Some(world.resource::<Assets<Routed>>().get(&player.0)?.decoder())
    }
}

/// A linear gain that the audio thread can read.
#[derive(Clone, Debug, Default)]
struct Gain(Arc<AtomicU32>);

impl Gain {
    fn get(&self) -> f32 {
        f32::from_bits(self.0.load(Ordering::Relaxed))
    }
}

pub(super) fn plugin(app: &mut App) {
    let systems = (route::<AudioSource>, route::<Pitch>, set_gains).chain();
    app.add_audio_source::<Routed>()
        .add_systems(OomphUpdate, systems.in_set(OomphSystems::Show));
}

fn set_gains(oomph: Res<Oomph>, audio: Res<OomphAudio>, players: Query<&BusPlayer>) {
    for BusPlayer {
        bus, gain, filters, ..
    } in &players
    {
        let level =
            audio.bus_volume(bus) * oomph_audio::gain(oomph.frame().duck_db(bus).into()) as f32;
        gain.0.store(level.to_bits(), Ordering::Relaxed);
        if let Ok(mut filters) = filters.lock() {
            let own = oomph.frame().filter(bus).filter(|_| bus != "Master");
            *filters = [own.cloned(), oomph.frame().filter("Master").cloned()];
        }
    }
}

fn route<S: Asset + Decodable + Clone>(
    sounds: Option<Res<Assets<S>>>,
    mut routes: ResMut<Assets<Routed>>,
    mut waiting: Query<(Entity, &BusPlayer, &mut PlaybackSettings), Without<AudioPlayer<Routed>>>,
    mut commands: Commands,
) {
    for (entity, player, mut settings) in &mut waiting {
        let id = player.sound.id().try_typed::<S>().ok();
        let Some(sound) = sounds
            .as_ref()
            .zip(id)
            .and_then(|(sounds, id)| sounds.get(id).cloned())
        else {
            continue;
        };
        // Bevy loops by replaying the samples that it took the first time, ducks and all.
        let looped = matches!(settings.mode, PlaybackMode::Loop);
        if looped {
            settings.mode = PlaybackMode::Once;
        }
        let mut entity = commands.entity(entity);
        if matches!(settings.mode, PlaybackMode::Remove) {
            entity.observe(
                |done: On<Remove, AudioPlayer<Routed>>, mut commands: Commands| {
                    commands.entity(done.entity).try_remove::<BusPlayer>();
                },
            );
        }
        let open = Arc::new(move || Box::new(sound.decoder()) as Decoder);
        entity.try_insert(AudioPlayer(routes.add(Routed {
            open,
            looped,
            gain: player.gain.clone(),
            filters: player.filters.clone(),
        })));
    }
}

type Decoder = Box<dyn Source + Send>;

#[derive(Asset, TypePath, Clone)]
struct Routed {
    open: Arc<dyn Fn() -> Decoder + Send + Sync>,
    looped: bool,
    gain: Gain,
    filters: Settings,
}

impl Decodable for Routed {
    type Decoder = Ducked;

    fn decoder(&self) -> Ducked {
        let inner = (self.open)();
        let (channels, rate) = (inner.channels(), inner.sample_rate());
        Ducked {
            inner,
            channels,
            rate,
            level: self.gain.get(),
            filtered: Filtered::new(self.filters.clone(), channels.get().into(), rate.get()),
            route: self.clone(),
        }
    }
}

struct Ducked {
    route: Routed,
    inner: Decoder,
    channels: ChannelCount,
    rate: SampleRate,
    level: f32,
    filtered: Filtered,
}

impl Iterator for Ducked {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let sample = self.filtered.next(|| {
            self.inner.next().or_else(|| {
                self.inner = self.route.looped.then(|| (self.route.open)())?;
                self.inner.next()
            })
        })?;
        let per_second = self.rate.get() as f32 * f32::from(self.channels.get());
        self.level += (self.route.gain.get() - self.level) / (SMOOTHING_S * per_second).max(1.0);
        Some(sample * self.level)
    }
}

impl Source for Ducked {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        self.channels
    }

    fn sample_rate(&self) -> SampleRate {
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        self.inner.total_duration().filter(|_| !self.route.looped)
    }
}
