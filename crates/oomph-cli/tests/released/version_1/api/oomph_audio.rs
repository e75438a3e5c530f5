//! Each documented item of `oomph-audio` in version 1, used with the types that it had.

use oomph_audio::*;

use super::*;

fn call_read_from_disk(file: &oomph::sound::SoundFile) -> std::io::Result<Vec<u8>> { read_from_disk(file) }

implements!(Fader: AutoTraits + Clone + Copy + Debug);
fn fader_new(level: f64) -> Fader { Fader::new(level) }
fn fader_start(it: &mut Fader, fade: oomph::sound::Fade, then_stop: bool) { Fader::start(it, fade, then_stop) }
fn fader_advance(it: &mut Fader, seconds: f64) -> f64 { Fader::advance(it, seconds) }
fn fader_level(it: &Fader) -> f64 { Fader::level(it) }
fn fader_has_stopped(it: &Fader) -> bool { Fader::has_stopped(it) }

implements!(Library: AutoTraits + Clone + Debug);
fn library_new(rate: u32) -> Library { Library::new(rate) }
fn library_rate(it: &Library) -> u32 { Library::rate(it) }
fn library_prepare(it: &mut Library, bank: &oomph::sound::Bank) { Library::prepare(it, bank) }
fn library_close(it: &mut Library) { Library::close(it) }
fn library_load(it: &mut Library, bank: &oomph::sound::Bank, read: impl FnMut(&oomph::sound::SoundFile) -> std::io::Result<Vec<u8>>) -> Vec<oomph::Diagnostic> { Library::load(it, bank, read) }
fn library_samples(it: &mut Library, clip: &oomph::sound::Clip) -> Option<std::sync::Arc<Samples>> { Library::samples(it, clip) }

fields!(Listener { position: oomph::Point, right: oomph::Point });
implements!(Listener: AutoTraits + Clone + Copy + Debug + PartialEq);

implements!(Mixer: AutoTraits + Debug);
fn mixer_new(library: Library) -> Mixer { Mixer::new(library) }
fn mixer_set_library(it: &mut Mixer, library: Library) { Mixer::set_library(it, library) }
fn mixer_set_listener(it: &mut Mixer, listener: Listener) { Mixer::set_listener(it, listener) }
fn mixer_set_bus_volume(it: &mut Mixer, bus: &str, volume: f64) { Mixer::set_bus_volume(it, bus, volume) }
fn mixer_play(it: &mut Mixer, frame: &oomph::Frame) { Mixer::play(it, frame) }
fn mixer_set_ducks<'a>(it: &mut Mixer, ducks: impl IntoIterator<Item = (&'a str, f64)>) { Mixer::set_ducks(it, ducks) }
fn mixer_command(it: &mut Mixer, command: &oomph::sound::SoundCommand) { Mixer::command(it, command) }
fn mixer_music_position_s(it: &Mixer) -> Option<f64> { Mixer::music_position_s(it) }
fn mixer_is_playing(it: &Mixer) -> bool { Mixer::is_playing(it) }
fn mixer_render(it: &mut Mixer, out: &mut [Stereo]) { Mixer::render(it, out) }

const _: f64 = LOOP_ENTRY_S;

fn stereo(it: Stereo) -> [f32; 2] { it }

fields!(Samples { rate: u32, frames: Vec<Stereo> }, ..);
implements!(Samples: AutoTraits + Clone + Debug + PartialEq);
fn samples_append_pcm16(it: &Samples, bytes: &mut Vec<u8>) { Samples::append_pcm16(it, bytes) }

fn call_gain(decibels: f64) -> f64 { gain(decibels) }
