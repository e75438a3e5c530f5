//! Rolling a label's number.

use oomph_format::{Name, Node, Placed, Reader, Unit, declare};

use crate::channel::sound::mixer::Sound;
use crate::channel::sound::ticker::Ticker;
use crate::effect::about::{About, Channel, Role};
use crate::effect::facts::Facts;
use crate::effect::kind::Kind;
use crate::effect::pool::Pool;
use crate::effect::span::{Running, Tie};
use crate::effect::start::Start;
use crate::effect::tick::Tick;
use crate::frame::Frame;
use crate::frame::hud::{Counter, numerals};
use crate::math::INSTANT;
use crate::math::ease::Ease;
use crate::space::Id;
use crate::value::bindable::Text;
use crate::value::number::Value;
use crate::value::whole::Whole;

const TICK_S: f64 = 0.05;
const PLACEHOLDER: &str = "count";
/// Of how many labels the last number is kept.
const MOST_REMEMBERED: usize = 64;

declare! {
    /// Rolls a label's number, with ticks. The label's text stays the game's, and shows again at the end.
    /// A second one goes on from what is shown.
    pub struct Count {
        /// Where it starts. If the payload has no `from`, it starts where this label's last count ended, or at 0.
        from: Whole = "@signal.from";
        /// Where it ends. If the payload lacks it, the number in the label's text.
        to: Whole = "@signal.to";
        /// The whole text, as in `"Score: {count}"`. Without it, the label's own, with its number replaced.
        format: Option<Text>;
        /// What goes between thousands. By default as in the label's own number, or else a comma.
        separator: Option<Name>;
        /// The cue of each tick, or `null` for none.
        cue: Option<Placed<Name>> = "tick";
        /// Added to the cue's volume.
        volume_db: Value = 0, unit(Unit::Decibels), limits(-80.0, 24.0), good(-12.0, 6.0);
        /// Multiplies the cue's pitch.
        pitch: Value = 1, unit(Unit::Factor), limits(0.125, 8.0), good(0.5, 2.0);
        /// By how many semitones the ticks rise on the way up, and fall on the way down.
        climb: f64 = 7, limits(0.0, 24.0), good(0.0, 12.0);
    }
    checked by has_placeholder;
}

fn has_placeholder(count: &mut Count, node: &Node, reader: &mut Reader) {
    if let Some((format, node)) = count.format.as_ref().zip(node.get("format"))
        && format.around(PLACEHOLDER).is_none()
    {
        let fix = r#"put {count} where the number goes, as in "Score: {count}""#;
        reader.error(
            "missing-key",
            node,
            "this format has no place for the number",
            fix,
        );
    }
}

#[derive(Clone, Debug)]
struct Roll {
    counter: Counter,
    from: i64,
    length_s: f64,
    ticker: Ticker,
    climb: f64,
    ticks: u32,
    ticked_at: i64,
}

impl Running<Roll> {
    fn value(&self, age_s: f64) -> i64 {
        const ONE: i128 = 1 << 53;
        let Roll {
            from,
            length_s,
            ref counter,
            ..
        } = self.what;
        let share = self.span.ease.at(age_s / length_s).clamp(0.0, 1.0);
        let way = i128::from(counter.end) - i128::from(from);
        (i128::from(from) + (way * (share * ONE as f64) as i128 + ONE / 2).div_euclid(ONE)) as i64
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Counts {
    running: Pool<Roll>,
    /// Where each label's last count ended, the newest last.
    ends: Vec<(Id, i64)>,
}

impl Kind for Count {
    type Mixer = Counts;
    const ABOUT: About = About::new(Channel::Target, Role::Other)
        .lasting(0.7, Ease::OutCubic)
        .good(0.3, 1.5)
        .example(r#"{ "to": 1000 }"#);

    fn start(&self, start: &mut Start<'_>, counts: &mut Self::Mixer) {
        let Some(target) = start.required_target().map(|it| it.id) else {
            return;
        };
        let inputs = start.values.inputs;
        let written = || numerals(start.event.text_of(target)?).next()?.value;
        let Some(end) = self.to.get(inputs).or_else(written) else {
            return start.values.warn("payload", &Name::default(), || {
                "has a `count`, but no number to count to. Pass {\"to\": …} to `fire`.".into()
            });
        };
        let earlier = counts
            .running
            .iter()
            .position(|it| it.origin.target == Some(target));
        let earlier = earlier
            .and_then(|at| counts.running.remove(at))
            .filter(|it| !it.span.is_over(&start.now));
        let shown = earlier.map(|it| it.value(it.span.age(&start.now)));
        let last = counts.remember(target, end);
        let from = shown.or(self.from.get(inputs)).or(last).unwrap_or(0);
        let format = self.format.as_ref().and_then(|text| {
            let translated = text.translated(&start.event.payload, start.translator);
            let [before, after] = translated.as_ref().unwrap_or(text).around(PLACEHOLDER)?;
            Some([
                start.values.text(&before, None)?,
                start.values.text(&after, None)?,
            ])
        });
        let roll = Roll {
            counter: Counter {
                target,
                value: from,
                end,
                format,
                separator: self.separator.clone(),
            },
            from: if start.comfort.reduced_motion {
                end
            } else {
                from
            },
            length_s: start.length_s.unwrap_or_default().max(INSTANT),
            ticker: Ticker::new(&self.cue, &self.volume_db, &self.pitch, start),
            climb: self.climb * if end < from { -1.0 } else { 1.0 },
            ticks: 0,
            ticked_at: from,
        };
        counts.running.add(start.running(roll));
    }

    fn facts(&self) -> Facts<'_> {
        Facts {
            text: self.format.as_ref(),
            cue: Ticker::playback(&self.cue, &self.pitch),
            reads_text: true,
            ..Facts::default()
        }
    }
}

impl Counts {
    pub fn new(capacity: usize) -> Self {
        Self {
            running: Pool::new(capacity, Tie::Target),
            ends: Vec::new(),
        }
    }

    /// Returns where its last one ended.
    fn remember(&mut self, target: Id, end: i64) -> Option<i64> {
        let at = self.ends.iter().position(|it| it.0 == target);
        let last = at.map(|at| self.ends.remove(at).1);
        if self.ends.len() == MOST_REMEMBERED {
            self.ends.remove(0);
        }
        self.ends.push((target, end));
        last
    }

    pub(super) fn mix(&mut self, sound: &mut Sound, tick: &mut Tick<'_>, frame: &mut Frame) {
        for it in self.running.tend(tick) {
            let age_s = it.span.age(&tick.now);
            // The ticks fall on a grid of their own, so that the frame rate does not change them.
            let due = ((age_s.min(it.what.length_s) + INSTANT) / TICK_S) as u32 + 1;
            if std::mem::replace(&mut it.what.ticks, due) != due {
                let at_s = f64::from(due - 1) * TICK_S;
                let (ahead, roll) = (it.value(at_s + TICK_S), &mut it.what);
                if std::mem::replace(&mut roll.ticked_at, ahead) != ahead {
                    roll.ticker
                        .play(roll.climb * at_s / roll.length_s, sound, tick);
                }
            }
            frame.counters.push(Counter {
                value: it.value(age_s),
                ..it.what.counter.clone()
            });
        }
    }
}
