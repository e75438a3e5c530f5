//! Cues, music and ducking. Oomph's mixer plays as one Bevy audio source.

mod bus;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bevy::asset::LoadContext;
use bevy::audio::{AddAudioSource, AudioPlugin, ChannelCount, SampleRate, Source};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use oomph::sound::{ClipSource, SoundCommand};
use oomph::{Command, Files, Name, Rules};
use oomph_audio::{Library, Listener, Mixer, Stereo};

pub use self::bus::BusPlayer;
use crate::plugin::Stage;
use crate::rule_file::{Adopted, Fetched};
use crate::scene::Scene;
use crate::space::to_core;
use crate::{Oomph, OomphUpdate, RuleFile};

const RATE: SampleRate = SampleRate::new(48_000).unwrap();
const STEREO: ChannelCount = ChannelCount::new(2).unwrap();
/// The frames that the audio thread takes for each lock of the mixer: under 3 ms.
const BLOCK: usize = 128;

/// The volumes of the buses that cues, music and [`BusPlayer`]s play on.
#[derive(Resource)]
pub struct OomphAudio {
    stream: Stream,
    library: Library,
    volumes: HashMap<Name, f32>,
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

#[derive(Asset, TypePath, Clone)]
struct Stream(Arc<Mutex<Mixer>>);

impl Stream {
    fn mixer(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Decodable for Stream {
    type Decoder = Tap;

    fn decoder(&self) -> Tap {
        Tap {
            stream: self.clone(),
            block: [[0.0; 2]; BLOCK],
            taken: 2 * BLOCK,
        }
    }
}

struct Tap {
    stream: Stream,
    block: [Stereo; BLOCK],
    taken: usize,
}

impl Iterator for Tap {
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

impl Source for Tap {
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

pub(crate) fn plugin(app: &mut App) {
    let mut library = Library::new(RATE.get());
    let oomph = app.world().resource::<Oomph>();
    let audible = app.is_plugin_added::<AudioPlugin>();
    if audible && !oomph.loading {
        let missing = library.load(oomph.rules().bank(), oomph_audio::read_from_disk);
        missing.iter().for_each(|warning| warn!("\n{warning}"));
    }
    let stream = Stream(Arc::new(Mutex::new(Mixer::new(library.clone()))));
    app.insert_resource(OomphAudio {
        stream,
        library,
        volumes: default(),
    });
    if audible {
        app.add_audio_source::<Stream>()
            .add_plugins(bus::plugin)
            .add_observer(take_sounds)
            .add_systems(OomphUpdate, (keep_playing, feed_mixer).in_set(Stage::Show));
    }
}

pub(crate) async fn load_sounds(
    rules: &Rules,
    mut fetched: Fetched,
    context: &mut LoadContext<'_>,
) -> Library {
    let bank = rules.bank();
    let paths = bank.clips().filter_map(|clip| match clip.source() {
        ClipSource::File(file) => Some(file.path().to_owned()),
        ClipSource::Synth(_) => None,
    });
    for path in paths.collect::<Vec<_>>() {
        fetched.fetch(path, context).await;
    }
    let mut library = Library::new(RATE.get());
    for warning in library.load(bank, |file| fetched.read(file.path())) {
        warn!("\n{warning}");
    }
    library
}

fn take_sounds(adopted: On<Adopted>, files: Res<Assets<RuleFile>>, mut audio: ResMut<OomphAudio>) {
    if let Some(library) = files.get(adopted.0).and_then(|file| file.sounds.clone()) {
        audio.stream.mixer().set_library(library.clone());
        audio.library = library;
    }
}

/// Also starts again after a game has despawned every entity, and follows `GlobalVolume`, which
/// Bevy applies only as a sound starts.
fn keep_playing(
    audio: Res<OomphAudio>,
    global: Res<GlobalVolume>,
    mut streams: ResMut<Assets<Stream>>,
    mut players: Query<Option<&mut AudioSink>, With<AudioPlayer<Stream>>>,
    mut commands: Commands,
) {
    match players.iter_mut().next() {
        None => drop(commands.spawn((
            bevy::prelude::Name::new("Oomph audio"),
            AudioPlayer(streams.add(audio.stream.clone())),
        ))),
        Some(Some(mut sink)) if global.is_changed() => sink.set_volume(global.volume),
        Some(_) => {}
    }
}

fn feed_mixer(
    mut oomph: ResMut<Oomph>,
    mut audio: ResMut<OomphAudio>,
    scene: Scene,
    sinks: Query<(), (With<AudioSink>, With<AudioPlayer<Stream>>)>,
) {
    // A recipe that is not rendered yet is rendered here, where it does not hold up the audio thread.
    for command in &oomph.frame().commands {
        if let Command::Sound(SoundCommand::Play(play) | SoundCommand::PlayStem(play)) = command {
            play.parts()
                .for_each(|part| drop(audio.library.samples(&part.clip)));
        }
    }
    let mut mixer = audio.stream.mixer();
    if let Some(camera) = scene.cameras().next()
        && let Some(pose) = scene.pose(Entity::from_bits(camera.id))
    {
        let right = to_core(camera.space, pose.affine().transform_vector3(Vec3::X));
        mixer.set_listener(Listener {
            position: camera.position,
            right,
        });
    }
    mixer.play(oomph.frame());
    // With no device the mixer stands still, and the beat must go on without it.
    if let Some(position_s) = mixer.music_position_s().filter(|_| !sinks.is_empty()) {
        oomph.player.sync_music(position_s);
    }
}
