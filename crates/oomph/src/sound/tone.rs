//! One voice of the synth, as a file declares it.

use oomph_format::{Data, Declared, Field, Node, Reader, Shape, Unit, choice, declare};

use crate::sound::notes::Notes;

choice! {
    /// The raw sound that a tone starts from.
    pub enum Wave {
        /// Pure: thumps, and bells with `fm_depth`.
        Sine = "sine",
        /// Soft and woody.
        Triangle = "triangle",
        /// Bright: brass, strings and engines.
        Saw = "saw",
        /// Hollow, like an old console.
        Square = "square",
        /// Unpitched: cracks, blasts and air. Filters give it a colour.
        Noise = "noise",
    }
}

declare! {
    /// A wave with an envelope and filters. A recipe is up to eight of these, played together.
    pub struct Tone {
        /// The raw sound.
        wave: Wave = "sine";
        /// Its pitch, or `[from, to]` for a glide. With `notes`, each note is the glide's end.
        hz: Sweep = 440, unit(Unit::Hertz), limits(10.0, 20000.0);
        /// How long each glide takes. By default, the whole note.
        sweep_s: Option<f64>, unit(Unit::Seconds), limits(0.001, 10.0);
        /// How long it takes to reach full level.
        attack_s: f64 = 0.002, unit(Unit::Seconds), limits(0.0, 10.0);
        /// How long it stays there.
        hold_s: f64 = 0, unit(Unit::Seconds), limits(0.0, 10.0);
        /// How long it takes to die away.
        decay_s: f64 = 0.2, unit(Unit::Seconds), limits(0.002, 10.0);
        /// Removes what is above this, or `[from, to]` for a glide.
        lowpass_hz: Option<Sweep>, unit(Unit::Hertz), limits(20.0, 20000.0);
        /// Removes what is below this, or `[from, to]` for a glide.
        highpass_hz: Option<Sweep>, unit(Unit::Hertz), limits(20.0, 20000.0);
        /// How much the filters ring.
        resonance: f64 = 0.7, limits(0.5, 20.0);
        /// How hard a second wave bends this one. It fades with the note, as in a struck bell.
        fm_depth: f64 = 0, limits(0.0, 20.0);
        /// That wave's pitch, as a multiple of this one's. Whole numbers are sweet, others metallic.
        fm_ratio: f64 = 2, unit(Unit::Factor), limits(0.01, 20.0);
        /// How far the pitch wobbles.
        vibrato: f64 = 0, unit(Unit::Semitones), limits(0.0, 12.0);
        /// How fast it wobbles.
        vibrato_hz: f64 = 6, unit(Unit::Hertz), limits(0.1, 200.0);
        /// Adds two copies this far out of tune, to the left and right, for a thick sound.
        detune: f64 = 0, unit(Unit::Semitones), limits(0.0, 12.0);
        /// Distortion, which adds weight and grit.
        drive: f64 = 0, limits(0.0, 1.0);
        /// Holds each sample for as long as one at this rate lasts, which makes noise gritty, as on an old console.
        crush_hz: Option<f64>, unit(Unit::Hertz), limits(100.0, 48000.0);
/// Its level against the other tones.
        gain_db: f64 = 0, unit(Unit::Decibels), limits(-60.0, 24.0);
        /// How late it starts.
        delay_s: f64 = 0, unit(Unit::Seconds), limits(0.0, 10.0);
        /// A tune, such as `"C4 E4 G4+C5 - ."`: `+` makes a chord, `-` holds, `.` rests, `x` and
        /// `o` are a loud and a soft hit at `hz`, and `|` ends a bar.
        notes: Option<Notes>;
        /// The length of one step of `notes`. In music, a bar's steps share the bar instead.
        step_s: f64 = 0.1, unit(Unit::Seconds), limits(0.005, 4.0);
    }
}

/// A frequency that may glide.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    /// Where it starts.
    pub from: f64,
    /// Where it ends.
    pub to: f64,
}

impl Declared for Sweep {
    fn shape() -> Shape {
        Shape::AnyOf(vec![f64::shape(), <[f64; 2]>::shape()])
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        let [from, to] = match node.data {
            Data::List(_) => Declared::read(node, field, reader)?,
            _ => [f64::read(node, field, reader)?; 2],
        };
        Some(Self { from, to })
    }
}
