//! On the web, Godot hands sounds to the browser as samples, which pass through none of its bus
//! effects. `browser.js` does the same jobs among the browser's own nodes.

use godot::classes::audio_stream_wav::{Format, LoopMode};
use godot::classes::{AudioServer, AudioStream, AudioStreamWav, Engine, ProjectSettings};
use godot::prelude::*;
use oomph::frame::BusFilter;
use oomph::sound::{Fade, VoiceId};

use crate::engine::IS_WEB;

const SCRIPT: &str = include_str!("browser.js");
const PLAYBACK_SETTING: &str = "audio/general/default_playback_type";

/// It does nothing on other platforms.
#[derive(Clone, Default)]
pub(super) struct Browser(Option<Gd<Object>>);

/// Whether a player that is left to the project's setting plays a browser sample.
pub(super) fn plays_samples() -> bool {
    IS_WEB
        && (ProjectSettings::singleton().get_setting_with_override(PLAYBACK_SETTING)).booleanize()
}

fn name_of(stream: &Gd<AudioStream>) -> String {
    stream.instance_id().to_i64().to_string()
}

fn run_script() -> Option<Gd<Object>> {
    let mut bridge = Engine::singleton().get_singleton("JavaScriptBridge")?;
    let has_run = bridge.call("eval", vslice![SCRIPT]).booleanize();
    let script = has_run.then(|| bridge.call("get_interface", vslice!["oomphAudio"]))?;
    script.try_to().ok()
}

impl Browser {
    pub fn connect() -> Self {
        if !IS_WEB || AudioServer::singleton().get_driver_name() == "Dummy" {
            return Self::default();
        }
        let script = run_script();
        if script.is_none() && plays_samples() {
            godot_warn!(
                "Oomph: this page or template does not let Oomph reach the browser's audio, so ducks and \
                 filters are not heard and loops have gaps. Set {PLAYBACK_SETTING}.web to Stream."
            );
        }
        Self(script)
    }

    pub fn is_connected(&self) -> bool {
        self.0.is_some()
    }

    fn call(&self, method: &str, arguments: impl FnOnce() -> Vec<Variant>) -> Option<Variant> {
        let mut script = self.0.clone().filter(|_| IS_WEB)?;
        Some(script.call(method, &arguments()))
    }

    /// Turns these buses down by so many decibels, and lets go of all others.
    pub fn duck(&self, buses: impl Iterator<Item = (i32, f32)>) {
        for (bus, decibels) in buses {
            self.call("duck", || vslice![bus, decibels].to_vec());
        }
        self.call("settle", Vec::new);
    }

    /// Filters these buses, and lets go of all others.
    pub fn filter<'a>(&self, buses: impl Iterator<Item = (i32, &'a BusFilter)>) {
        for (bus, it) in buses {
            self.call("filter", || {
                vslice![bus, it.low_pass_hz, it.high_pass_hz, it.reverb, it.reverb_s].to_vec()
            });
        }
        self.call("settleFilters", Vec::new);
    }

    /// Has the browser fade a stem that has just been played, from this level on.
    pub fn adopt(&self, voice: VoiceId, stream: &Gd<AudioStream>, level: f64) {
        self.call("adopt", || {
            vslice![voice.0 as f64, name_of(stream), level].to_vec()
        });
    }

    pub fn fade(&self, fade: &Fade) {
        let beat_at_s = fade.beat_at_s.unwrap_or(-1.0);
        self.call("fade", || {
            vslice![
                fade.voice.0 as f64,
                fade.level,
                fade.delay_s,
                fade.length_s,
                beat_at_s
            ]
            .to_vec()
        });
    }

    /// Gives the browser its copy of a stream now, which would otherwise be made at the first play.
    pub fn add(&self, stream: &Gd<AudioStream>) {
        let mut server = AudioServer::singleton();
        if !plays_samples()
            || !stream.can_be_sampled()
            || server.is_stream_registered_as_sample(stream)
        {
            return;
        }
        let is_plain = |wav: &Gd<AudioStreamWav>| {
            wav.is_stereo() && wav.get_format() == Format::FORMAT_16_BITS
        };
        if let Some(wav) = stream
            .clone()
            .try_cast()
            .ok()
            .filter(|wav| is_plain(wav) && wav.get_length() > 0.0)
        {
            let data = wav.get_data();
            let (address, frames) = (data.as_slice().as_ptr() as u32, data.len() as u32 / 4);
            let loops = wav.get_loop_mode() != LoopMode::DISABLED;
            self.call("add", || {
                vslice![name_of(stream), address, frames, wav.get_mix_rate(), loops].to_vec()
            });
        }
        if !server.is_stream_registered_as_sample(stream) {
            server.register_stream_as_sample(stream);
        }
    }

    /// For a looping stream that has just been played.
    pub fn close_loop(&self, stream: &Gd<AudioStream>) {
        self.call("loop", || {
            let [begin_s, end_s] = match stream.clone().try_cast::<AudioStreamWav>() {
                Ok(wav) => [wav.get_loop_begin(), wav.get_loop_end()]
                    .map(|frame| f64::from(frame) / f64::from(wav.get_mix_rate())),
                Err(other) => [
                    other.get("loop_offset").try_to().unwrap_or(0.0),
                    other.get_length(),
                ],
            };
            vslice![name_of(stream), begin_s, end_s].to_vec()
        });
    }

    /// How long a looping stream has played, if it is one of the browser's samples.
    pub fn elapsed_s(&self, stream: &Gd<AudioStream>) -> Option<f64> {
        let elapsed = self.call("elapsed", || vslice![name_of(stream)].to_vec())?;
        elapsed
            .try_to_relaxed()
            .ok()
            .filter(|seconds| *seconds >= 0.0)
    }

    /// Frees the browser's copy of a stream, once it is not playing.
    pub fn forget(&self, stream: &Gd<AudioStream>) {
        self.call("forget", || vslice![name_of(stream)].to_vec());
    }
}
