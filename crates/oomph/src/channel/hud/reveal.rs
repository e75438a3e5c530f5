//! Typing a label's text out.

use oomph_format::{Name, Placed, Unit, declare};
use unicode_segmentation::UnicodeSegmentation;

use crate::channel::sound::mixer::Sound;
use crate::channel::sound::ticker::Ticker;
use crate::effect::about::{About, Channel, Role};
use crate::effect::facts::Facts;
use crate::effect::kind::Kind;
use crate::effect::pool::Pool;
use crate::effect::span::Running;
use crate::effect::start::Start;
use crate::effect::tick::Tick;
use crate::frame::look::Look;
use crate::frame::{self, Frame};
use crate::math::INSTANT;
use crate::value::number::Value;

/// Closer together, the letters' cues would be a buzz.
const CUE_GAP_S: f64 = 0.05;
/// With reduced motion, the whole text fades in for this long.
const FADE_S: f64 = 0.2;
/// These pause only before a space, so that 3.14 and 1,000 do not.
const STOPS: &str = ".!?…؟۔।";
const COMMAS: &str = ",;:،؛";
/// Chinese and Japanese have no spaces.
const WIDE_STOPS: &str = "。！？";
const WIDE_COMMAS: &str = "、，；：";

declare! {
    /// Shows a label's text letter by letter, and pauses at punctuation. With a length, it takes that long in
    /// all. Stop it to show the rest at once.
    pub struct Reveal {
        /// How many letters appear in a second.
        letters_per_s: Value = 40, limits(1.0, 10000.0), good(20.0, 80.0);
        /// How long it waits after a sentence. After a comma, it waits half as long.
        pause_s: f64 = 0.25, unit(Unit::Seconds), limits(0.0, 10.0), good(0.1, 0.5);
        /// The cue of the letters, or `null` for none. It plays at most 20 times a second.
        cue: Option<Placed<Name>> = "letter";
        /// Added to the cue's volume.
        volume_db: Value = 0, unit(Unit::Decibels), limits(-80.0, 24.0), good(-12.0, 6.0);
        /// Multiplies the cue's pitch, to give each speaker a voice.
        pitch: Value = 1, unit(Unit::Factor), limits(0.125, 8.0), good(0.5, 2.0);
    }
}

#[derive(Clone, Copy, Debug)]
struct Pace {
    letter_s: f64,
    pause_s: f64,
}

impl Pace {
    /// Each letter of a text, with the time until the next.
    fn letters(self, text: &str) -> impl Iterator<Item = (&str, f64)> {
        text.grapheme_indices(true).map(move |(at, letter)| {
            let next = text[at + letter.len()..].chars().next();
            let pauses = |narrow: &str, wide: &str| {
                next.is_some_and(|it| {
                    wide.contains(letter) || (narrow.contains(letter) && it.is_whitespace())
                })
            };
            let pause =
                f64::from(pauses(STOPS, WIDE_STOPS)) + 0.5 * f64::from(pauses(COMMAS, WIDE_COMMAS));
            (letter, self.letter_s + pause * self.pause_s)
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Typing {
    text: Name,
    pace: Pace,
    /// How much shows, in bytes and in code points.
    bytes: usize,
    characters: u32,
    /// The ages at which the next letter shows, and from which a cue may play again.
    next_s: f64,
    quiet_until_s: f64,
    ticker: Ticker,
    fades: bool,
}

impl Kind for Reveal {
    type Mixer = Pool<Typing>;
    const ABOUT: About = About::new(Channel::Target, Role::Other);

    fn start(&self, start: &mut Start<'_>, reveals: &mut Self::Mixer) {
        let Some(target) = start.required_target() else {
            return;
        };
        let Some(text) = start.event.text_of(target.id).cloned() else {
            return start.values.warn("text", &Name::default(), || {
                "has a `reveal`, but its target has no text. Fire it at a label.".into()
            });
        };
        let mut pace = Pace {
            letter_s: 1.0 / start.number(&self.letters_per_s),
            pause_s: self.pause_s,
        };
        let own_s: f64 = pace.letters(&text).map(|it| it.1).sum();
        let (length_s, fades) = (
            start.length_s.unwrap_or(own_s),
            start.comfort.reduced_motion,
        );
        let fit = length_s / own_s.max(INSTANT);
        (pace.letter_s, pace.pause_s) = (pace.letter_s * fit, pace.pause_s * fit);
        start.last(if fades { FADE_S } else { length_s });
        let ticker = Ticker::new(&self.cue, &self.volume_db, &self.pitch, start);
        reveals.retain(|it| it.origin.target != Some(target.id));
        reveals.add(start.running(Typing {
            text,
            pace,
            bytes: 0,
            characters: 0,
            next_s: 0.0,
            quiet_until_s: 0.0,
            ticker,
            fades,
        }));
    }

    fn facts(&self) -> Facts<'_> {
        Facts {
            cue: Ticker::playback(&self.cue, &self.pitch),
            reads_text: true,
            ..Facts::default()
        }
    }
}

pub(super) fn show(
    Running { origin, span, what }: &mut Running<Typing>,
    sound: &mut Sound,
    tick: &Tick<'_>,
    frame: &mut Frame,
) {
    let (Some(target), age_s) = (origin.target, span.age(&tick.now)) else {
        return;
    };
    if what.fades {
        let at = frame
            .looks
            .iter()
            .position(|it| it.target == target)
            .unwrap_or(frame.looks.len());
        frame
            .looks
            .extend((at == frame.looks.len()).then(|| Look::at_rest(target)));
        frame.looks[at].opacity *= (age_s / FADE_S).min(1.0) as f32;
        return;
    }
    let mut is_heard = false;
    for (letter, wait_s) in what.pace.letters(&what.text[what.bytes..]) {
        if what.next_s > age_s + INSTANT {
            break;
        }
        if what.next_s >= what.quiet_until_s - INSTANT && !letter.trim().is_empty() {
            (is_heard, what.quiet_until_s) = (true, what.next_s + CUE_GAP_S);
        }
        what.bytes += letter.len();
        what.characters += letter.chars().count() as u32;
        what.next_s += wait_s;
    }
    if is_heard {
        what.ticker.play(0.0, sound, tick);
    }
    frame.reveals.push(frame::Reveal {
        target,
        characters: what.characters,
        handle: origin.handle,
    });
}
