//! Clips as Godot's streams.

use std::collections::HashMap;

use godot::classes::audio_stream_wav::{Format, LoopMode};
use godot::classes::{AudioStream, AudioStreamWav, FileAccess, ResourceLoader};
use godot::classes::{AudioStreamMp3, AudioStreamOggVorbis};
use godot::prelude::*;
use oomph::Diagnostic;
use oomph::sound::{Bank, ClipSource, Part};
use oomph_audio::{LOOP_ENTRY_S, Library, Samples};

pub(super) struct Streams {
    library: Library,
    files: HashMap<u64, Gd<AudioStream>>,
    /// By clip, whether it loops, and how many frames of silence come first.
    ready: HashMap<(u64, bool, usize), Gd<AudioStream>>,
}

/// Reads a resource, or else a file that the editor has not imported, as in `user://`.
fn load_file(path: &str) -> Option<Gd<AudioStream>> {
    let mut loader = ResourceLoader::singleton();
    if loader.exists(path) {
        return loader.load(path)?.try_cast().ok();
    }
    match path.rsplit('.').next()?.to_lowercase().as_str() {
        "wav" => AudioStreamWav::load_from_file(path).map(Gd::upcast),
        "ogg" => AudioStreamOggVorbis::load_from_file(path).map(Gd::upcast),
        "mp3" => AudioStreamMp3::load_from_file(path).map(Gd::upcast),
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

fn to_wav(samples: &Samples, silence: usize, looping: bool) -> Gd<AudioStream> {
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
    pub fn new(rate: u32) -> Self {
        Self {
            library: Library::new(rate),
            files: HashMap::new(),
            ready: HashMap::new(),
        }
    }

    pub fn load(&mut self, bank: &Bank) -> Vec<Diagnostic> {
        self.library.prepare(bank);
        self.ready.clear();
        // Keeping these until the end keeps them in Godot's cache.
        let _earlier = std::mem::take(&mut self.files);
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
                    self.files.insert(clip.key(), stream);
                }
                None => warnings.push(file.unreadable("Godot does not read it as an AudioStream")),
            }
        }
        warnings
    }

    /// A part's stream, and how much of its offset is left to wait. Godot starts a sound only
    /// between two mixes, so a recipe's offset is put into its samples, where it is exact.
    pub fn get(&mut self, part: &Part) -> Option<(Gd<AudioStream>, f64)> {
        let is_synth = matches!(part.clip.source(), ClipSource::Synth(_));
        let baked_s = if is_synth && !part.looping {
            part.offset_s
        } else {
            0.0
        };
        // Whole milliseconds, so that a stinger's ever different delay makes few copies.
        let silence = (baked_s * 1000.0).round() as usize * self.library.rate() as usize / 1000;
        let key = (part.clip.key(), part.looping, silence);
        if !self.ready.contains_key(&key) {
            let stream = match is_synth {
                true => to_wav(&*self.library.samples(&part.clip)?, silence, part.looping),
                false => with_looping(self.files.get(&key.0)?, part.looping),
            };
            self.ready.insert(key, stream);
        }
        Some((self.ready[&key].clone(), part.offset_s - baked_s))
    }
}

impl Drop for Streams {
    fn drop(&mut self) {
        self.library.close();
    }
}
