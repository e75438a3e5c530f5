//! A rule as bars. Nothing here knows a kind's timing: each bar and its curve are found by playing the rule.

use oomph::model::{Channel, Effect, Role};
use oomph_audio::{Samples, Stereo};
use serde_json::{Value, json};

use crate::json;
use crate::rehearsal::{FPS, Trial};
use crate::take::{SHOWN_FRAMES, Sounds, Take, is_lasting};

const MOST_RUNS: usize = 200;
/// A share of an effect's peak that nobody notices.
const FAINT: f32 = 0.01;

/// One effect of a rule.
#[derive(Clone, Debug)]
pub struct Bar {
    /// The way to it from its subject, as in a [`Row`](crate::Row).
    pub path: String,
    /// The effect.
    pub effect: Effect,
    /// The first frame and the length of each time that it runs. Empty if its `when` does not hold.
    pub runs: Vec<[f64; 2]>,
    /// How much it shows or sounds on each frame, from 0 to 1, until it has faded.
    pub levels: Vec<f32>,
    /// Whether it shows only in a running game.
    pub needs_game: bool,
}

/// A rule or a transition over time.
#[derive(Clone, Debug)]
pub struct Timeline {
    /// In the order written.
    pub bars: Vec<Bar>,
    /// How many frames it is watched for.
    pub frames: usize,
    /// How far time is slowed on each frame: 1 in a hit-pause.
    pub slowness: Vec<f32>,
    /// All that is heard, without the muted effects.
    pub soundtrack: Samples,
}

fn loudness(sound: &[Stereo], per_frame: usize) -> Vec<f32> {
    let peak = |block: &[Stereo]| {
        block
            .as_flattened()
            .iter()
            .fold(0.0, |most, it| it.abs().max(most))
    };
    sound.chunks(per_frame).map(peak).collect()
}

/// On a scale of 0 to 1, without the faint end.
fn normalized(mut levels: Vec<f32>) -> Vec<f32> {
    let peak = levels.iter().copied().fold(1e-6, f32::max);
    levels.iter_mut().for_each(|it| *it /= peak);
    levels.truncate(
        levels
            .iter()
            .rposition(|it| *it >= FAINT)
            .map_or(0, |last| last + 1),
    );
    levels
}

impl Timeline {
    /// Plays a trial through, and tells it when to let go of what is held and whether its target dies.
    pub fn of(trial: &mut Trial, sounds: &mut Sounds<'_>) -> Self {
        let effects = &trial.rule.clone().effect;
        let with = |trial: &Trial, plays: &dyn Fn(usize) -> bool| Trial {
            muted: (0..effects.len()).filter(|it| !plays(*it)).collect(),
            ..trial.clone()
        };
        let is_time = |index: usize| effects[index].kind.about().channel == Channel::Time;
        let latest = |it: &Effect| it.timing.delay_s.bounds().map_or(0.0, |it| it.1 * FPS) as usize;
        let last_start = effects.iter().map(latest).max().unwrap_or(0);
        (trial.release, trial.kills) = (Some(last_start + SHOWN_FRAMES), false);
        let mut whole = Take::of(&with(trial, &|_| true), None, Some(sounds));
        if whole.needs_death {
            trial.kills = true;
            whole = Take::of(&with(trial, &|_| true), None, Some(sounds));
        }
        let frames = whole.time.len();
        let paths = trial.subject.effect_paths(trial.rules.rule_set());
        let mut bars = Vec::new();
        for ((index, effect), path) in effects.iter().enumerate().zip(paths) {
            // Pauses stay, since they put off and stretch the others.
            let mut alone = with(trial, &|it| it == index || (is_time(it) && !is_time(index)));
            let about = effect.kind.about();
            alone.kills &= matches!(about.role, Role::Remains | Role::Play);
            let is_heard = matches!(about.role, Role::Cue | Role::Music);
            let levels = match Take::of(&alone, Some(frames), is_heard.then_some(&mut *sounds)) {
                _ if about.role == Role::SlowMotion => whole.slowed_by(index),
                take if is_heard => loudness(&take.sound, sounds.per_frame()),
                take if is_time(index) => take.time,
                take => take.picture,
            };
            let runs = whole
                .starts
                .iter()
                .filter(|it| it.0 == index)
                .take(MOST_RUNS);
            let held_until = |start: f64| trial.release.map_or(0.0, |it| it as f64 - start);
            let runs = runs.map(|&(_, [start, length])| {
                [
                    start,
                    if length.is_finite() {
                        length
                    } else {
                        held_until(start)
                    },
                ]
            });
            let own = trial.rules.rule_set().user_kinds.get(effect.kind.name());
            let runs_code =
                own.is_some_and(|it| it.runs_script()) || effect.kind.facts().scene.is_some();
            let needs_game = runs_code || about.changes_game || about.channel == Channel::Pad;
            bars.push(Bar {
                path,
                effect: effect.clone(),
                runs: runs.collect(),
                levels: normalized(levels),
                needs_game,
            });
        }
        let heard = match trial.muted.is_empty() {
            true => None,
            false => Some(Take::of(trial, Some(frames), Some(sounds))),
        };
        let Take { time, sound, .. } = heard.unwrap_or(whole);
        Self {
            bars,
            frames,
            slowness: time,
            soundtrack: Samples::new(sounds.library.rate(), sound),
        }
    }
}

impl Bar {
    /// Whether it has a length that can be changed.
    pub fn stretches(&self) -> bool {
        let about = self.effect.kind.about();
        let is_instant = about.channel == Channel::Game || about.role == Role::Music;
        !self.effect.timing.hold && (about.duration_s.is_some() || !is_instant)
    }

    /// For an interface in another language.
    pub fn to_json(&self) -> Value {
        let (effect, about) = (&self.effect, self.effect.kind.about());
        let written = json::value_at(&effect.place);
        let ignores_ease = matches!(
            about.role,
            Role::Pause | Role::Cue | Role::Music | Role::Particles
        );
        let has_ease = !ignores_ease && (about.duration_s.is_some() || about.good_s.is_some());
        json!({
            "path": self.path,
            "label": effect.label(),
            "channel": about.channel.name(),
            "runs": self.runs,
            "levels": self.levels,
            "delay": effect.timing.delay_s.bounds().map_or(0.0, |it| it.0 * FPS),
            "stretches": self.stretches(),
            "is_held": effect.timing.hold,
            "stays": is_lasting(effect),
            "needs_game": self.needs_game,
            "ease": has_ease.then(|| effect.timing.ease.unwrap_or(about.ease).name()),
            "preset": written["preset"],
            "file": effect.place.file(),
            "line": effect.place.line(),
            "last_line": effect.place.line() + effect.place.text().matches('\n').count(),
        })
    }
}
