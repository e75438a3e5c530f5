//! What ran when, in a lane for each channel.

use std::collections::HashMap;
use std::sync::Arc;

use oomph::model::{Channel, Entry, Reason, Rule};
use oomph::{Command, Frame, Handle};
use oomph_audio::Stereo;
use oomph_format::Placed;
use serde_json::{Value, json};

use crate::take::Moment;
use crate::{FPS, shortened};

/// More than a lane can tell apart.
const MOST_BARS: usize = 600;

/// The most letters of an effect's text that the page shows.
const MOST_LETTERS: usize = 400;

/// One effect of one rule.
struct Row {
    rule: Arc<Placed<Rule>>,
    effect: usize,
}

impl Row {
    fn to_json(&self, spans: Vec<[usize; 2]>) -> Value {
        let effect = &self.rule.effect[self.effect];
        let place = &effect.place;
        let text = Vec::from_iter(place.text().lines().map(str::trim)).join(" ");
        json!({
            "label": effect.label(), "rule": self.rule.id.as_str(), "file": place.file(),
            "line": place.line(), "text": shortened(&text, MOST_LETTERS), "spans": spans,
        })
    }
}

/// One run of an effect.
struct Bar {
    row: usize,
    start: usize,
    /// `None` while it is held.
    end: Option<usize>,
    handle: Handle,
}

#[derive(Default)]
struct Lane {
    rows: Vec<Row>,
    bars: Vec<Bar>,
    /// How strongly it acts on each frame.
    levels: Vec<f32>,
}

impl Lane {
    fn row(&mut self, rule: &Arc<Placed<Rule>>, effect: usize) -> usize {
        let is_it = |it: &Row| Arc::ptr_eq(&it.rule, rule) && it.effect == effect;
        self.rows.iter().position(is_it).unwrap_or_else(|| {
            let rule = rule.clone();
            self.rows.push(Row { rule, effect });
            self.rows.len() - 1
        })
    }
}

#[derive(Default)]
pub struct Timeline {
    lanes: [Lane; Channel::ALL.len()],
    skipped: HashMap<String, usize>,
    frames: usize,
}

fn level(channel: Channel, frame: &Frame, sound: &[Stereo]) -> f32 {
    fn most(levels: impl Iterator<Item = f32>) -> f32 {
        levels.fold(0.0, f32::max)
    }
    let [x, y] = frame.view().offset;
    match channel {
        Channel::Time if frame.paused_targets.is_empty() => (1.0 - frame.time_scale as f32).abs(),
        Channel::Time => 1.0,
        // A zoom counts by how far it moves a point 100 pixels from the centre.
        Channel::Camera => x.hypot(y) + 100.0 * (frame.view().zoom - 1.0).abs(),
        Channel::Screen => frame
            .screen
            .overlay
            .a
            .max(frame.screen.fade.a)
            .max(frame.screen.vignette.a)
            .max(frame.screen.speed_lines.a),
        Channel::Target => most(frame.looks.iter().map(|it| it.flash.a.max(it.tint.a))),
        Channel::World => frame.particle_count() as f32,
        Channel::Sound => most(sound.as_flattened().iter().map(|sample| sample.abs())),
        Channel::Pad => most(frame.rumble.iter().map(|it| it.low.max(it.high))),
        _ => 0.0,
    }
}

impl Timeline {
    /// Takes the next frame, and the sound during it.
    pub fn add(&mut self, moment: &Moment<'_>, sound: &[Stereo]) {
        let now = self.frames;
        for (lane, channel) in self.lanes.iter_mut().zip(Channel::ALL) {
            lane.levels.push(level(*channel, moment.frame, sound));
            for bar in lane.bars.iter_mut().filter(|bar| bar.end.is_none()) {
                let finished = moment
                    .frame
                    .commands
                    .contains(&Command::Finished(bar.handle));
                bar.end = (finished || moment.number == 0).then_some(now);
            }
        }
        for entry in moment.journal {
            match entry {
                Entry::Started {
                    handle,
                    rule,
                    effect,
                    duration_s,
                    ..
                } => {
                    let frames = (duration_s * FPS as f64 - 1e-6).ceil().max(1.0);
                    let lane = &mut self.lanes[rule.effect[*effect].kind.about().channel as usize];
                    if lane.bars.len() < MOST_BARS {
                        let row = lane.row(rule, *effect);
                        lane.bars.push(Bar {
                            row,
                            start: now,
                            end: frames.is_finite().then(|| now + frames as usize),
                            handle: *handle,
                        });
                    }
                }
                Entry::Skipped {
                    rule: Some(rule),
                    reason,
                    ..
                } => {
                    let what = match reason {
                        Reason::Limiter => "The flash limiter left out a flash of",
                        Reason::Cooldown => "Its cooldown held back",
                        Reason::Chance => "Its chance did not come up for",
                        Reason::Range => "The camera was out of range of",
                        Reason::NoRule | Reason::Condition => continue,
                    };
                    *self.skipped.entry(format!("{what} {rule}")).or_default() += 1;
                }
                _ => {}
            }
        }
        self.frames += 1;
    }

    /// What did not play, and why.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::from_iter(self.skipped.iter().map(|(what, times)| match times {
            1 => format!("{what}."),
            _ => format!("{what}, {times} times."),
        }));
        remarks.sort();
        remarks
    }

    pub fn lanes(&self) -> Value {
        let lanes = self.lanes.iter().zip(Channel::ALL).map(|(lane, channel)| {
            let rows = lane.rows.iter().enumerate().map(|(nth, row)| {
                let bars = lane.bars.iter().filter(|bar| bar.row == nth);
                row.to_json(
                    bars.map(|bar| [bar.start, bar.end.unwrap_or(self.frames)])
                        .collect(),
                )
            });
            let peak = lane.levels.iter().copied().fold(1e-6, f32::max);
            let levels = lane.levels.iter().map(|level| (level / peak * 100.0) as u8);
            json!({ "name": channel.name(), "rows": Vec::from_iter(rows), "peak": peak,
                "levels": Vec::from_iter(levels) })
        });
        lanes.collect()
    }
}
