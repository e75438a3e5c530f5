//! Clips as Godot's streams.

use std::collections::{HashMap, HashSet};
use std::time::Instant;

use godot::classes::audio_stream_wav::{Format, LoopMode};
use godot::classes::{
    AudioStream, AudioStreamMp3, AudioStreamOggVorbis, AudioStreamWav, FileAccess, ResourceLoader,
};
use godot::prelude::*;
use oomph::Diagnostic;
use oomph::sound::{Bank, ClipSource, Part};
use oomph_audio::{Backlog, LOOP_ENTRY_S, Library, Samples};

use crate::engine::{IS_WEB, has_class};
use crate::sound::browser::{Browser, plays_samples};
use crate::sound::peaks::Peaks;

/// Past this many streams that begin with silence, those are made afresh. A stinger's delay is
/// different each time.
const MOST_DELAYED: usize = 64;

/// A clip, whether it loops, and how many frames of silence come first.
type Key = (u64, bool, usize);

pub(super) struct Streams {
    library: Library,
    files: HashMap<u64, Gd<AudioStream>>,
    file_peaks: HashMap<u64, Peaks>,
    ready: HashMap<Key, (Gd<AudioStream>, Peaks)>,
    /// A page has no thread to spare, so there the recipes are rendered between frames,
    backlog: Backlog,
    /// and so are the cues' files handed to the browser.
    unsent: Vec<Part>,
    browser: Browser,
}

/// Reads a resource, or else a file that the editor has not imported, as in `user://`.
pub fn load_file(path: &str) -> Option<Gd<AudioStream>> {
    let mut loader = ResourceLoader::singleton();
    if loader.exists(path) {
        return loader.load(path)?.try_cast().ok();
    }
    match path.rsplit('.').next()?.to_lowercase().as_str() {
        "wav" => AudioStreamWav::load_from_file(path).map(Gd::upcast),
        "ogg" if has_class("AudioStreamOggVorbis") => {
            AudioStreamOggVorbis::load_from_file(path).map(Gd::upcast)
        }
        "mp3" if has_class("AudioStreamMP3") => {
            AudioStreamMp3::load_from_file(path).map(Gd::upcast)
        }
        _ => None,
    }
}

/// Godot plays the frame at `loop_end` in place of that at `loop_begin`, even if it is past the
/// data. So the start is copied there, which also frees the first lap's start to fade in. A
/// compressed stream must give up its last frame instead.
fn loop_whole(wav: &mut Gd<AudioStreamWav>) {
    let rate = f64::from(wav.get_mix_rate());
    let frames = (wav.get_length() * rate).round() as usize;
    let (mut begin, mut end) = (0, frames.saturating_sub(1));
    if frames > 0 && wav.get_format() == Format::FORMAT_16_BITS {
        begin = ((LOOP_ENTRY_S * rate) as usize).min(end);
        end = begin + frames;
        let (mut data, channels) = (wav.get_data(), 1 + usize::from(wav.is_stereo()));
        data.extend_array(&data.subarray(..2 * channels * (begin + 1)));
        let entry = data
            .as_mut_slice()
            .as_chunks_mut()
            .0
            .iter_mut()
            .take(channels * begin);
        for (at, sample) in entry.enumerate() {
            let level = (at / channels) as f32 / begin as f32;
            *sample = ((f32::from(i16::from_le_bytes(*sample)) * level) as i16).to_le_bytes();
        }
        wav.set_data(&data);
    }
    wav.set_loop_mode(LoopMode::FORWARD);
    wav.set_loop_begin(begin as i32);
    wav.set_loop_end(end as i32);
}

/// The rule file decides what loops, on a copy: the game may play the same resource itself.
fn with_looping(stream: &Gd<AudioStream>, looping: bool) -> Gd<AudioStream> {
    if let Ok(wav) = stream.clone().try_cast::<AudioStreamWav>()
        && looping == (wav.get_loop_mode() == LoopMode::DISABLED)
    {
        let mut copy = wav.duplicate_resource();
        copy.set_loop_mode(LoopMode::DISABLED);
        if looping {
            loop_whole(&mut copy);
        }
        return copy.upcast();
    }
    if stream
        .get("loop")
        .try_to::<bool>()
        .is_ok_and(|loops| loops != looping)
    {
        let mut copy = stream.duplicate_resource();
        copy.set("loop", &looping.to_variant());
        return copy;
    }
    stream.clone()
}

/// Whether a stream never ends. One that does must be played again and again.
pub(super) fn loops_by_itself(stream: &Gd<AudioStream>) -> bool {
    ["loop", "loop_mode"]
        .into_iter()
        .any(|name| stream.get(name).booleanize())
}

pub fn to_wav(samples: &Samples, silence: usize, looping: bool) -> Gd<AudioStream> {
    let mut wav = AudioStreamWav::new_gd();
    wav.set_format(Format::FORMAT_16_BITS);
    wav.set_stereo(true);
    wav.set_mix_rate(samples.rate as i32);
    let mut bytes = vec![0; 4 * silence];
    samples.append_pcm16(&mut bytes);
    wav.set_data(&PackedByteArray::from(bytes.as_slice()));
    if looping {
        loop_whole(&mut wav);
    }
    wav.upcast()
}

impl Streams {
    pub fn new(rate: u32, browser: Browser) -> Self {
        Self {
            library: Library::new(rate),
            files: HashMap::new(),
            file_peaks: HashMap::new(),
            ready: HashMap::new(),
            backlog: Backlog::default(),
            unsent: Vec::new(),
            browser,
        }
    }

    pub fn load(&mut self, bank: &Bank) -> Vec<Diagnostic> {
        let is_recipe = |part: &&Part| matches!(part.clip.source(), ClipSource::Synth(_));
        if IS_WEB {
            self.backlog = self.library.prepare_in_steps(bank);
            let files = bank
                .parts()
                .filter(|part| !is_recipe(part) && !part.looping);
            self.unsent = files.cloned().collect();
        } else {
            self.library.prepare(bank);
        }
        // A file may have changed, but a recipe's key is its content.
        let kept: HashSet<_> = bank
            .parts()
            .filter(is_recipe)
            .map(|it| it.clip.key())
            .collect();
        self.forget(|key| !kept.contains(&key.0));
        // Keeping these until the end keeps them in Godot's cache.
        let _earlier = std::mem::take(&mut self.files);
        self.file_peaks.clear();
        let mut warnings = Vec::new();
        for clip in bank.clips() {
            let ClipSource::File(file) = clip.source() else {
                continue;
            };
            // The core has reported what is missing.
            if !ResourceLoader::singleton().exists(file.path())
                && !FileAccess::file_exists(file.path())
            {
                continue;
            }
            match self
                .files
                .get(&clip.key())
                .cloned()
                .or_else(|| load_file(file.path()))
            {
                Some(stream) => {
                    file.measured(stream.get_length());
                    // A page has no time for it now.
                    if !IS_WEB {
                        self.file_peaks
                            .entry(clip.key())
                            .or_insert_with(|| Peaks::of_file(&stream));
                    }
                    self.files.insert(clip.key(), stream);
                }
                None => warnings.push(file.unreadable("Godot does not read it as an AudioStream")),
            }
        }
        warnings
    }

    fn forget(&mut self, is_unwanted: impl Fn(&Key) -> bool) {
        for ((clip, ..), (stream, _)) in self.ready.extract_if(|key, _| is_unwanted(key)) {
            // The game may play a file's own stream too.
            if self.files.get(&clip) != Some(&stream) {
                self.browser.forget(&stream);
            }
        }
    }

    /// Godot starts a sound only between two mixes, so a recipe's offset is put into its samples,
    /// where it is exact. Returns how much of the offset is left, too.
    fn key(&self, part: &Part) -> (Key, f64) {
        let is_baked = matches!(part.clip.source(), ClipSource::Synth(_)) && !part.looping;
        let baked_s = if is_baked { part.offset_s } else { 0.0 };
        // Whole milliseconds, so that a stinger's ever different delay makes few copies.
        let silence = (baked_s * 1000.0).round() as usize * self.library.rate() as usize / 1000;
        (
            (part.clip.key(), part.looping, silence),
            part.offset_s - baked_s,
        )
    }

    /// A part's stream and its peaks, and how much of its offset is left to wait.
    pub fn get(&mut self, part: &Part) -> Option<(Gd<AudioStream>, Peaks, f64)> {
        let (key, wait_s) = self.key(part);
        if !self.ready.contains_key(&key) {
            if self.ready.keys().filter(|key| key.2 > 0).count() >= MOST_DELAYED {
                self.forget(|key| key.2 > 0);
            }
            let (stream, peaks) = match part.clip.source() {
                ClipSource::Synth(_) => {
                    let samples = self.library.samples(&part.clip)?;
                    let mut peaks = match part.looping {
                        true => Peaks::steady(),
                        false => Peaks::of_recipe(samples.clone(), key.2),
                    };
                    // A browser starts its sounds at any sample, and does not say which.
                    peaks.wave.take_if(|_| plays_samples());
                    (to_wav(&samples, key.2, part.looping), peaks)
                }
                ClipSource::File(_) => {
                    let file = self.files.get(&key.0)?;
                    let peaks = self
                        .file_peaks
                        .entry(key.0)
                        .or_insert_with(|| Peaks::of_file(file));
                    (with_looping(file, part.looping), peaks.clone())
                }
            };
            self.browser.add(&stream);
            self.ready.insert(key, (stream, peaks));
        }
        let (stream, peaks) = self.ready[&key].clone();
        Some((stream, peaks, wait_s))
    }

    /// Works on a part until it can be played, or until `deadline`. Returns whether it can.
    pub fn make_ready(&mut self, part: &Part, deadline: Instant) -> bool {
        while !self.library.request(&part.clip, &mut self.backlog) {
            if Instant::now() >= deadline {
                return false;
            }
            self.backlog.step();
        }
        let is_made = self.ready.contains_key(&self.key(part).0);
        let has_time = !is_made && Instant::now() < deadline;
        if has_time {
            self.get(part);
        }
        is_made || has_time
    }

    /// Gets ahead with what is not wanted yet, until `deadline`.
    pub fn work_ahead(&mut self, deadline: Instant) {
        while Instant::now() < deadline {
            match self.unsent.pop() {
                Some(part) => _ = self.get(&part),
                None if self.backlog.step() => {}
                None => break,
            }
        }
    }
}

impl Drop for Streams {
    fn drop(&mut self) {
        self.library.close();
    }
}
