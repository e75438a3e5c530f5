//! The cues and tracks of a set of rules, ready to play.

use std::sync::{Arc, LazyLock};

use oomph_format::{Map, Name, Reader, Source};
use rustc_hash::FxHashSet;

use crate::event::Datum;
use crate::sound::clip::{Clip, ClipSource};
use crate::sound::command::Part;
use crate::sound::cue::{Cue, Layer};
use crate::sound::short::Short;
use crate::sound::track::{OFF, Track};
use crate::style::Style;
use crate::value::inputs::Inputs;
use crate::value::number::Value;

/// How many choices by payload may follow each other. It also ends a cycle of them.
const MOST_CHOICES: usize = 8;

/// The cues that every rule file can play.
pub fn builtin_cues() -> &'static Map<Short<Cue>> {
    static CUES: LazyLock<Map<Short<Cue>>> =
        LazyLock::new(|| read_built_in(include_str!("builtin.jsonc")));
    &CUES
}

fn read_built_in(text: &str) -> Map<Short<Cue>> {
    let mut reader = Reader::new(Source::new("built-in sounds", text));
    let cues = reader.read_document().unwrap_or_default();
    let problems = reader.finish();
    debug_assert!(problems.is_empty(), "{problems:?}");
    cues
}

#[derive(Debug)]
pub(crate) struct ReadyCue {
    pub name: Name,
    pub cue: Cue,
    /// Each layer's variations.
    pub layers: [Vec<Part>; 4],
}

impl ReadyCue {
    fn new(name: &Name, cue: &Cue) -> Self {
        let layers = [&cue.transient, &cue.body, &cue.sweetener, &cue.tail];
        Self {
            name: name.clone(),
            layers: layers.map(|layer| layer.as_ref().map_or(Vec::new(), |it| parts(it, None))),
            cue: cue.clone(),
        }
    }

    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        self.layers.iter().flatten()
    }

    pub fn loops(&self) -> bool {
        self.parts().any(|part| part.looping)
    }

    pub fn length_s(&self) -> f64 {
        self.parts().map(Part::end_s).fold(0.0, f64::max)
    }
}

#[derive(Debug)]
pub(crate) struct ReadyTrack {
    pub name: Name,
    pub track: Track,
    pub stems: Map<Part>,
}

impl ReadyTrack {
    fn new(name: &Name, track: &Track) -> Self {
        let music = Some((track.bar_s(), track.bars));
        let stem = |(name, layer): (&Name, &Short<Layer>)| {
            Some((name.clone(), parts(layer, music).pop()?))
        };
        Self {
            name: name.clone(),
            stems: track.stems.iter().filter_map(stem).collect(),
            track: track.clone(),
        }
    }

    /// A stem's decibels in a state, if it plays there.
    pub fn decibels(&self, state: &Name, stem: &Name) -> Option<&Value> {
        self.track.states.get(state)?.0.get(stem)
    }

    /// Whether one can take over the other's voices, as after a reload that changed something else.
    pub fn sounds_like(&self, other: &Self) -> bool {
        let setup = |it: &Self| {
            (
                it.track.volume_db,
                it.track.bar_s(),
                it.track.beat_s(),
                it.track.bus.clone(),
            )
        };
        setup(self) == setup(other) && self.stems.values().eq(other.stems.values())
    }
}

fn parts(layer: &Layer, music: Option<(f64, u32)>) -> Vec<Part> {
    let part = |clip| Part {
        clip,
        gain_db: layer.gain_db,
        offset_s: layer.offset_s,
        looping: layer.r#loop || music.is_some(),
    };
    layer.clips(music).into_iter().map(part).collect()
}

fn ready_cues(cues: &Map<Short<Cue>>) -> impl Iterator<Item = (Name, Arc<ReadyCue>)> {
    (cues.iter()).map(|(name, cue)| (name.clone(), Arc::new(ReadyCue::new(name, cue))))
}

/// Every cue and track that a set of rules can play, the built-in cues among them.
#[derive(Clone, Debug, Default)]
pub struct Bank {
    pub(crate) cues: Map<Arc<ReadyCue>>,
    pub(crate) tracks: Map<Arc<ReadyTrack>>,
    /// The cues that the file declares or that its rules can reach.
    pub(crate) in_use: FxHashSet<Name>,
}

impl Bank {
    /// Takes the `sounds` and `music` sections. A cue replaces the built-in one of its name.
    pub(crate) fn new(sounds: &Map<Short<Cue>>, music: &Map<Track>, style: Style) -> Self {
        static BUILTIN: LazyLock<Map<Arc<ReadyCue>>> =
            LazyLock::new(|| ready_cues(builtin_cues()).collect());
        let mut cues = BUILTIN.clone();
        match style {
            Style::Soft => {}
            Style::Pixel => cues.extend(ready_cues(&read_built_in(include_str!("pixel.jsonc")))),
            Style::Toon => cues.extend(ready_cues(&read_built_in(include_str!("toon.jsonc")))),
        }
        cues.extend(ready_cues(sounds));
        let track =
            |(name, track): (&Name, _)| (name.clone(), Arc::new(ReadyTrack::new(name, track)));
        Self {
            cues,
            tracks: music.iter().map(track).collect(),
            in_use: sounds.keys().cloned().collect(),
        }
    }

    pub(crate) fn cues_in_use(&self) -> impl Iterator<Item = &Arc<ReadyCue>> {
        self.cues
            .values()
            .filter(|cue| self.in_use.contains(&cue.name))
    }

    /// Every layer's every variation that the rules may play, and then every stem.
    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        let stems = self.tracks.values().flat_map(|track| track.stems.values());
        self.cues_in_use().flat_map(|cue| cue.parts()).chain(stems)
    }

    /// The clips of [`parts`](Self::parts).
    pub fn clips(&self) -> impl Iterator<Item = &Arc<Clip>> {
        self.parts().map(|part| &part.clip)
    }

    /// The cue that a name stands for, given a payload.
    pub(crate) fn choose(&self, name: &Name, inputs: Inputs<'_>) -> Option<&Arc<ReadyCue>> {
        let case = |ready: &&Arc<ReadyCue>| {
            let datum = &inputs.get(&ready.cue.by.as_ref()?.0)?;
            let matches = |case: &Name| match datum {
                Datum::Text(text) => text == case,
                Datum::Bool(value) => case.parse() == Ok(*value),
                _ => datum
                    .number()
                    .is_some_and(|number| case.parse() == Ok(number)),
            };
            let (_, cue) = ready.cue.cases.iter().find(|(case, _)| matches(case))?;
            self.cues.get(&cue.value)
        };
        let chosen = std::iter::successors(self.cues.get(name), case).take(MOST_CHOICES);
        chosen.last().filter(|ready| ready.parts().next().is_some())
    }

    /// How long a cue lasts when its effect gives no length.
    pub(crate) fn cue_length_s(&self, cue: &Name, inputs: Inputs<'_>) -> f64 {
        match self.choose(cue, inputs) {
            Some(ready) if ready.loops() => UNHELD_LOOP_S,
            Some(ready) => ready.length_s() / ready.cue.pitch,
            None => 0.0,
        }
    }

    /// The track to play a state from: `Some(None)` for silence, and `None` if none has its state.
    pub(crate) fn track_for(
        &self,
        state: &Name,
        track: Option<&Name>,
        playing: Option<&Name>,
    ) -> Option<Option<&Arc<ReadyTrack>>> {
        if state == OFF {
            return Some(None);
        }
        let has_state = |it: &&Arc<ReadyTrack>| it.track.states.contains_key(state);
        let found = match track {
            Some(name) => self.tracks.get(name).filter(has_state),
            None => (playing.and_then(|name| self.tracks.get(name)).into_iter())
                .chain(self.tracks.values())
                .find(has_state),
        };
        found.map(Some)
    }
}

/// For Oomph's own tools.
#[doc(hidden)]
impl Bank {
    /// Every cue by name, the built-in ones first.
    #[doc(hidden)]
    pub fn cues(&self) -> impl Iterator<Item = (&Name, &Cue)> {
        self.cues.iter().map(|(name, ready)| (name, &ready.cue))
    }

    /// The cue of this name.
    #[doc(hidden)]
    pub fn cue(&self, name: &str) -> Option<&Cue> {
        self.cues.get(name).map(|ready| &ready.cue)
    }

    /// Whether a cue's length is known: it has no file that is yet to be measured.
    #[doc(hidden)]
    pub fn is_measured(&self, name: &str) -> bool {
        let known = |part: &Part| match part.clip.source() {
            ClipSource::File(file) => file.length_s.get().is_some(),
            ClipSource::Synth(_) => true,
        };
        self.cues
            .get(name)
            .is_some_and(|ready| ready.parts().all(known))
    }
}

/// How long a cue that loops plays when its effect is neither held nor given a length.
pub(crate) const UNHELD_LOOP_S: f64 = 0.45;
