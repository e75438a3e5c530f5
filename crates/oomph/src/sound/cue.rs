//! The `sounds` section: cues and their layers.

use std::sync::Arc;

use oomph_format::{
    Data, Declared, Field, Map, Name, Node, OneOrMany, Placed, Reader, Record, Shape, Unit, declare,
};

use crate::files::Asset;
use crate::sound::clip::{Clip, Recipe, Reverb};
use crate::sound::notes::Notes;
use crate::sound::short::{Short, paths_or, read_under};
use crate::sound::tone::Tone;
use crate::value::binding::Binding;

const MOST_TONES: usize = 8;
const MOST_STEPS: usize = 8192;
const LONGEST_CUE_S: f64 = 20.0;
/// The summed length of a recipe's notes, which is what rendering it costs.
const MOST_NOTE_SECONDS: f64 = 1000.0;

declare! {
    /// One part of a sound: files or a synth recipe. A path, or a list of paths, may stand for it.
    pub struct Layer {
        /// A WAV, Ogg or MP3 file, or in Godot any AudioStream. Several are variations.
        file: OneOrMany<Asset> = [];
        /// A recipe: up to eight tones, played together.
        synth: OneOrMany<Tone> = [];
        /// Its level. At 0, a recipe peaks at -6 dB and a file plays as it is.
        gain_db: f64 = 0, unit(Unit::Decibels), limits(-80.0, 24.0);
        /// How long after the cue's start it begins.
        offset_s: f64 = 0, unit(Unit::Seconds), limits(0.0, 10.0);
        /// Whether it repeats for as long as its effect runs.
        r#loop: bool = false;
        /// How many versions of the recipe to make, each a little different in colour.
        variations: u32 = 1, limits(1.0, 16.0);
        /// Chooses the recipe's noise and variations.
        seed: u64 = 0, limits(0.0, 1e15);
        /// The level of the recipe's reverb.
        reverb: f64 = 0, limits(0.0, 1.0);
        /// How long that reverb rings.
        reverb_s: f64 = 0.6, unit(Unit::Seconds), limits(0.05, 6.0);
    }
    checked by check_layer;

    /// A rising pitch for sounds that follow each other quickly. `true` takes the defaults.
    pub struct Climb {
        /// The longest gap that keeps the combo going. After it, the pitch starts again.
        window_s: f64 = 1, unit(Unit::Seconds), limits(0.01, 60.0);
        /// How much higher each sound is than the one before.
        step: f64 = 1, unit(Unit::Semitones), limits(-12.0, 12.0);
        /// How many steps it climbs before it stays level.
        max_steps: u32 = 12, limits(1.0, 48.0);
        /// Cues that break the combo when they play, such as `pain`.
        reset_by: OneOrMany<Placed<Name>> = [];
    }

    /// A sound that `play_sound` plays. A path, or a list of paths, may stand for it.
    pub struct Cue {
        /// The sharp start of an impact.
        transient: Option<Short<Layer>>;
        /// The main part. A cue with one layer needs only this.
        body: Option<Short<Layer>>;
        /// A bright extra that gives it character.
        sweetener: Option<Short<Layer>>;
        /// What rings on afterwards.
        tail: Option<Short<Layer>>;
        /// The level of the whole cue.
        volume_db: f64 = 0, unit(Unit::Decibels), limits(-80.0, 24.0);
        /// Its speed and pitch: 2 is an octave up.
        pitch: f64 = 1, unit(Unit::Factor), limits(0.125, 8.0);
        /// How far its pitch strays either way, as a share. A combo turns this off.
        random_pitch: f64 = 0, limits(0.0, 0.5), good(0.0, 0.1);
        /// How much quieter it may be, by chance.
        random_volume_db: f64 = 0, unit(Unit::Decibels), limits(0.0, 24.0);
        /// The bus that it plays on.
        bus: Name = "SFX";
        /// Whether it comes from where it happens, and follows its target.
        positional: bool = false;
        /// How far a positional cue carries: by default 2,000 pixels in 2D, and 60 metres in 3D.
        max_distance: Option<f64>, limits(0.01, 1e6);
        /// How many copies may sound at once.
        max_voices: u32 = 4, limits(1.0, 64.0);
        /// How long it takes to fade when it is stopped.
        release_s: f64 = 0.15, unit(Unit::Seconds), limits(0.01, 10.0);
        /// Makes its pitch climb when it plays in quick succession.
        combo: Option<Short<Climb>>;
        /// The payload value or the parameter that chooses among `cases`, such as `"@signal.surface"`.
        by: Option<Binding>;
        /// The cue to play in place of this one, for each value of `by`. With no match, this plays.
        cases: Map<Placed<Name>>;
        /// How deeply it ducks the other buses while it plays, as `audio_duck`'s `amount` does.
        duck: f64 = 0, limits(0.0, 1.0);
        /// The buses that it silences while it plays.
        cut: OneOrMany<Name> = [];
    }
    checked by check_cue;
}

fn check_layer(layer: &mut Layer, node: &Node, reader: &mut Reader) {
    let has = |key| {
        node.get(key)
            .is_some_and(|it| !matches!(&it.data, Data::List(of) if of.is_empty()))
    };
    if has("file") == has("synth") {
        let message = "a layer needs either `file` or `synth`";
        let fix = "give it one of the two; to play both, use two layers";
        reader.error("bad-layer", node, message, fix);
    }
    if layer.synth.len() > MOST_TONES {
        let message = format!(
            "a recipe may have {MOST_TONES} tones, not {}",
            layer.synth.len()
        );
        reader.error("out-of-range", node, message, "move some to another layer");
        layer.synth.0.clear();
    }
}

fn check_cue(cue: &mut Cue, node: &Node, reader: &mut Reader) {
    const LAYERS: [&str; 4] = ["transient", "body", "sweetener", "tail"];
    if cue.cases.is_empty() && LAYERS.iter().all(|key| node.get(key).is_none()) {
        let fix = r#"add `"body"`: a file's path, or `{ "synth": … }`"#;
        reader.error("empty-cue", node, "this cue has nothing to play", fix);
    }
    if node.get("by").is_some() == cue.cases.is_empty() {
        let message = "a choice needs both a payload value in `by`, and `cases`";
        let fix = r#"write `"by": "@signal.surface", "cases": { "metal": "step_metal" }`"#;
        reader.error("bad-choice", node.get("by").unwrap_or(node), message, fix);
    }
    let layers = [
        &mut cue.transient,
        &mut cue.body,
        &mut cue.sweetener,
        &mut cue.tail,
    ];
    for (key, layer) in LAYERS.into_iter().zip(layers) {
        let written = node.get(key).unwrap_or(node);
        layer.take_if(|layer| !layer.fits(None, LONGEST_CUE_S, written, reader));
    }
}

impl Layer {
    /// Reports a recipe that would take too long to render.
    pub(crate) fn fits(
        &self,
        music: Option<(f64, u32)>,
        longest_s: f64,
        node: &Node,
        reader: &mut Reader,
    ) -> bool {
        let Some(message) = self.excess(music, longest_s) else {
            return true;
        };
        let fix = "use fewer or shorter notes, or play a file";
        reader.error("recipe-too-long", node, message, fix);
        false
    }

    fn excess(&self, music: Option<(f64, u32)>, longest_s: f64) -> Option<String> {
        // This is counted first, as the rest takes time for each note.
        let steps = |notes: &Notes| -> usize {
            let bars = music.map_or(notes.0.len(), |(_, bars)| bars as usize);
            notes.0.iter().cycle().take(bars).map(Vec::len).sum()
        };
        let steps: usize = self
            .synth
            .iter()
            .flat_map(|tone| &tone.notes)
            .map(steps)
            .sum();
        if steps > MOST_STEPS {
            return Some(format!(
                "this recipe plays {steps} steps, and the limit is {MOST_STEPS}"
            ));
        }
        let recipe = self.recipe(music);
        let length_s = recipe.loop_s.unwrap_or(recipe.ring_s);
        if length_s > longest_s && !self.synth.is_empty() {
            return Some(format!(
                "this recipe lasts {length_s:.1} s, and the limit is {longest_s} s"
            ));
        }
        let notes_s: f64 = recipe
            .spans()
            .map(|(_, start_s, end_s)| end_s - start_s)
            .sum();
        (notes_s > MOST_NOTE_SECONDS).then(|| {
            format!("these notes add up to {notes_s:.0} s, and the limit is {MOST_NOTE_SECONDS} s")
        })
    }

    fn recipe(&self, music: Option<(f64, u32)>) -> Recipe {
        let reverb = Reverb {
            level: self.reverb,
            ring_s: self.reverb_s,
        };
        Recipe::new(&self.synth, reverb, self.r#loop, self.seed, music)
    }

    /// Its variations.
    pub(crate) fn clips(&self, music: Option<(f64, u32)>) -> Vec<Arc<Clip>> {
        if self.synth.is_empty() {
            return self.file.iter().map(Clip::file).collect();
        }
        Clip::variations(self.recipe(music), self.variations)
    }
}

impl Declared for Short<Layer> {
    fn shape() -> Shape {
        paths_or::<Layer>()
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        read_under("file", node, field, reader).map(|it| Self(Arc::new(it)))
    }
}

impl Declared for Short<Cue> {
    fn shape() -> Shape {
        paths_or::<Cue>()
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        read_under("body", node, field, reader).map(|it| Self(Arc::new(it)))
    }
}

impl Declared for Short<Climb> {
    fn shape() -> Shape {
        Shape::AnyOf(vec![Climb::shape(), Shape::Bool])
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        let mut combo = Climb::defaults();
        match node.data {
            Data::Bool(true) => {}
            Data::Bool(false) => combo.step = 0.0,
            _ => combo = Climb::read(node, field, reader)?,
        }
        Some(Self(combo.into()))
    }
}
