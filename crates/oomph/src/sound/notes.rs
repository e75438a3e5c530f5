//! Tunes, written as text.

use oomph_format::{Declared, Field, Name, Node, Reader, Shape};

const MOST_STEPS: usize = 1024;
const MOST_IN_A_CHORD: usize = 6;
const SOFT_HIT: f64 = 0.4;

/// A tune: bars of steps.
#[derive(Clone, Debug)]
pub struct Notes(pub(super) Vec<Vec<Step>>);

#[derive(Clone, Debug)]
pub(super) enum Step {
    Rest,
    Hold,
    /// The tone's own pitch, at this gain.
    Hit(f64),
    /// Pitches in hertz.
    Chord(Vec<f64>),
}

fn hertz(note: &str) -> Option<f64> {
    let (letter, rest) = note.split_at_checked(1)?;
    let above_c = "C D EF G A B".find(letter)? as i32;
    let (accidental, octave) = match rest.as_bytes() {
        [b'#', octave] => (1, octave),
        [b'b', octave] => (-1, octave),
        [octave] => (0, octave),
        _ => return None,
    };
    let octave = char::from(*octave).to_digit(9)? as i32;
    let above_a4 = (octave - 4) * 12 + above_c + accidental - 9;
    Some(440.0 * libm::exp2(f64::from(above_a4) / 12.0))
}

fn step(word: &str) -> Option<Step> {
    Some(match word {
        "." => Step::Rest,
        "-" => Step::Hold,
        "x" => Step::Hit(1.0),
        "o" => Step::Hit(SOFT_HIT),
        _ if word.split('+').count() > MOST_IN_A_CHORD => return None,
        _ => Step::Chord(word.split('+').map(hertz).collect::<Option<_>>()?),
    })
}

impl Declared for Notes {
    fn shape() -> Shape {
        Shape::Text
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        let text = Name::read(node, field, reader)?;
        let bars = text.split('|').filter(|bar| !bar.trim().is_empty());
        let steps = bars.clone().flat_map(str::split_whitespace).count();
        if !(1..=MOST_STEPS).contains(&steps) {
            let fix = format!("write from 1 to {MOST_STEPS}, with spaces between them");
            reader.error("bad-notes", node, format!("`notes` has {steps} steps"), fix);
            return None;
        }
        let read_bar = |bar| {
            let steps = str::split_whitespace(bar).map(|word| step(word).ok_or(word));
            steps.collect::<Result<Vec<_>, _>>()
        };
        match bars.map(read_bar).collect() {
            Ok(bars) => Some(Self(bars)),
            Err(word) => {
                let fix = format!(
                    "write a note from C0 to B8 such as `F#3` or `Bb4`, up to {MOST_IN_A_CHORD} \
                     joined by `+`, or one of `x`, `o`, `-` and `.`"
                );
                reader.error("bad-notes", node, format!("`{word:.40}` is no note"), fix);
                None
            }
        }
    }
}
