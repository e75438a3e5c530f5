//! Cues, music, ducks and filters. Oomph's mixer plays as one Bevy audio source.

mod bus;
mod filtered;
mod stream;

use std::sync::{Arc, Mutex};

use bevy::audio::{AddAudioSource, AudioPlugin};
use bevy::prelude::*;
use oomph::Command;
use oomph::sound::SoundCommand;
use oomph_audio::{Library, Listener, Mixer};

pub use self::bus::BusPlayer;
pub use self::stream::OomphAudio;
use self::stream::{RATE, Stream};
use crate::reload::Adopted;
use crate::scene::Scene;
use crate::schedule::OomphSystems;
use crate::space::to_core;
use crate::{Oomph, OomphUpdate, RuleFile};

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
            .add_systems(
                OomphUpdate,
                (keep_playing, feed_mixer).in_set(OomphSystems::Show),
            );
    }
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
