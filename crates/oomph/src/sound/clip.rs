//! Clips: the single pieces of audio that adapters load and play.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};

use oomph_format::{Diagnostic, Place, Severity};

use crate::files::Asset;
use crate::sound::notes::Step;
use crate::sound::tone::Tone;

/// How long a file holds a voice while no adapter has measured it.
const UNMEASURED_FILE_S: f64 = 2.0;
/// Time for the filters to settle after a recipe's last note.
const SETTLE_S: f64 = 0.03;
/// The length of a loop that has no tune to give it one.
const DRONE_S: f64 = 1.0;

/// One file, or one variation of a recipe.
#[derive(Debug)]
pub struct Clip {
    key: u64,
    source: ClipSource,
}

/// Where a [`Clip`]'s samples come from.
#[derive(Debug)]
pub enum ClipSource {
    /// The user's file.
    File(SoundFile),
    /// The synth.
    Synth(Recipe),
}

impl PartialEq for Clip {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Clip {
    fn new(identity: impl Hash, source: ClipSource) -> Arc<Self> {
        let mut hasher = DefaultHasher::new();
        identity.hash(&mut hasher);
        let key = hasher.finish();
        Arc::new(Self { key, source })
    }

    pub(crate) fn file(asset: &Asset) -> Arc<Self> {
        let file = SoundFile {
            asset: asset.clone(),
            length_s: OnceLock::new(),
        };
        Self::new(&asset.path, ClipSource::File(file))
    }

    pub(crate) fn variations(recipe: Recipe, count: u32) -> Vec<Arc<Self>> {
        let text = format!("{recipe:?}");
        let vary = |variation| {
            let recipe = Recipe {
                variation,
                ..recipe.clone()
            };
            Self::new((&text, variation), ClipSource::Synth(recipe))
        };
        (0..count).map(vary).collect()
    }

    /// Equal for the same path or the same recipe, even after a reload: a key for caches.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// Where its samples come from.
    pub fn source(&self) -> &ClipSource {
        &self.source
    }

    /// How long it plays at its own pitch.
    pub fn length_s(&self) -> f64 {
        match &self.source {
            ClipSource::File(file) => *file.length_s.get().unwrap_or(&UNMEASURED_FILE_S),
            ClipSource::Synth(recipe) => recipe.loop_s.unwrap_or(recipe.ring_s),
        }
    }
}

/// An audio file that a rule file names.
#[derive(Debug)]
pub struct SoundFile {
    pub(crate) asset: Asset,
    pub(crate) length_s: OnceLock<f64>,
}

impl SoundFile {
    /// Its path. One that was written as relative is joined to the rule file's folder.
    pub fn path(&self) -> &str {
        &self.asset.path
    }

    /// Where it is named.
    pub fn place(&self) -> &Place {
        &self.asset.place
    }

    /// Records its length, so that its voices count against the limits for the right time.
    pub fn measured(&self, length_s: f64) {
        if length_s.is_finite() && length_s > 0.0 {
            self.length_s.get_or_init(|| length_s);
        }
    }

    /// The warning for when it does not load.
    pub fn unreadable(&self, cause: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::new(
            Severity::Warning,
            "unreadable-sound",
            self.place().clone(),
            format!("cannot play `{:.200}`: {cause}", self.path()),
            "name a WAV, Ogg Vorbis or MP3 file; a relative path starts at this file's folder",
        )
    }
}

/// All that the synth needs to render one clip.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recipe {
    /// Its voices.
    pub tones: Arc<[Tone]>,
    /// Chooses its noise and its variations.
    pub seed: u64,
    /// Which variation it is. The first is exactly as written.
    pub variation: u32,
    /// The level of its reverb, from 0 to 1.
    pub reverb: f64,
    /// How long its reverb rings.
    pub reverb_s: f64,
    /// The length of the loop, if it is one. What rings past the end carries into the start.
    pub loop_s: Option<f64>,
    /// When the last note has rung out.
    pub ring_s: f64,
    bar_s: Option<f64>,
}

/// One note of a [`Recipe`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Strike {
    /// When it starts.
    pub start_s: f64,
    /// How long it stays at full level.
    pub hold_s: f64,
    /// The pitch that it settles on.
    pub hz: f64,
    /// Its linear gain.
    pub gain: f64,
}

pub(crate) struct Reverb {
    pub level: f64,
    pub ring_s: f64,
}

impl Recipe {
    /// `music` is the length of a bar and the number of bars, for a stem.
    pub(crate) fn new(
        tones: &[Tone],
        reverb: Reverb,
        looping: bool,
        seed: u64,
        music: Option<(f64, u32)>,
    ) -> Self {
        let steps = |tone: &Tone| Some(tone.notes.as_ref()?.0.iter().flatten().count());
        let tunes = tones
            .iter()
            .filter_map(|tone| Some(steps(tone)? as f64 * tone.step_s));
        let own_loop_s = tunes.reduce(f64::max).unwrap_or(DRONE_S);
        let mut recipe = Self {
            tones: tones.into(),
            seed,
            variation: 0,
            reverb: reverb.level,
            reverb_s: reverb.ring_s,
            loop_s: match music {
                Some((bar_s, bars)) => Some(bar_s * f64::from(bars)),
                None => looping.then_some(own_loop_s),
            },
            ring_s: 0.0,
            bar_s: music.map(|(bar_s, _)| bar_s),
        };
        // A reverb dies away along with its note, so only a part of it is left afterwards.
        let reverb_s = if reverb.level > 0.0 {
            reverb.ring_s
        } else {
            0.0
        };
        let after_s = |tone: &Tone| (0.85 * reverb_s - 0.6 * tone.decay_s).max(0.3 * reverb_s);
        let ends = (recipe.spans()).map(|(tone, _, end_s)| end_s + after_s(tone).max(SETTLE_S));
        recipe.ring_s = ends.fold(SETTLE_S, f64::max);
        recipe
    }

    /// Every note's tone, start and end.
    pub(crate) fn spans(&self) -> impl Iterator<Item = (&Tone, f64, f64)> {
        self.tones.iter().flat_map(|tone| {
            self.strikes(tone).into_iter().map(move |note| {
                let length_s = tone.attack_s + note.hold_s + tone.decay_s;
                (tone, note.start_s, note.start_s + length_s)
            })
        })
    }

    /// The notes that one of its tones plays. In a loop, a tone with no tune lasts throughout.
    pub fn strikes(&self, tone: &Tone) -> Vec<Strike> {
        let strike = |at_s: f64, hz, gain| Strike {
            start_s: tone.delay_s + at_s,
            hold_s: tone.hold_s,
            hz,
            gain,
        };
        let Some(notes) = &tone.notes else {
            let mut only = strike(0.0, tone.hz.to, 1.0);
            only.hold_s = self.loop_s.unwrap_or(only.hold_s);
            return vec![only];
        };
        let bars = match self.bar_s.zip(self.loop_s) {
            Some((bar_s, loop_s)) => (loop_s / bar_s).round() as usize,
            None => notes.0.len(),
        };
        let (mut strikes, mut sounding, mut at_s) = (Vec::new(), 0, 0.0);
        for bar in notes.0.iter().cycle().take(bars) {
            let step_s = self.bar_s.map_or(tone.step_s, |s| s / bar.len() as f64);
            for step in bar {
                if !matches!(step, Step::Hold) {
                    sounding = strikes.len();
                }
                match step {
                    Step::Rest => {}
                    Step::Hit(gain) => strikes.push(strike(at_s, tone.hz.to, *gain)),
                    Step::Chord(chord) => {
                        strikes.extend(chord.iter().map(|hz| strike(at_s, *hz, 1.0)));
                    }
                    Step::Hold => {
                        (strikes[sounding..].iter_mut()).for_each(|held| held.hold_s += step_s);
                    }
                }
                at_s += step_s;
            }
        }
        strikes
    }
}
