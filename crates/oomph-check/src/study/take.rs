//! One playing of a signal: which effects start when.

use std::sync::Arc;

use oomph::model::{Channel, Clock, Effect, EffectKind, Entry, Facts, Formula, Reason, Role, Rule};
use oomph::{Body, Capacities, Event, Player, Rules, Trigger};
use oomph_format::{Place, Placed};

use super::{FRAME_S, Signal, most, payloads};

/// For this long a sequence is stepped by frames, as the flash limiter and the game's clock need.
const CLOSE_WATCH_S: f64 = 3.0;
/// A repeat that is held never ends.
const LONGEST_WATCH_S: f64 = 20_000.0;
const MOST_BEATS: usize = 2_000;
/// A shorter gap between two effects is not felt as a rest.
const SHORTEST_REST_S: f64 = 0.1;
/// How many times a signal with random timing is played.
const SEEDS: u64 = 4;

/// One start of one effect.
#[derive(Clone, Debug)]
pub(crate) struct Beat {
    pub rule: Arc<Placed<Rule>>,
    index: usize,
    pub start_s: f64,
    /// Infinite if it is held.
    pub length_s: f64,
}

impl Beat {
    pub fn effect(&self) -> &Effect {
        &self.rule.effect[self.index]
    }

    pub fn kind(&self) -> &EffectKind {
        &self.effect().kind
    }

    /// Equal for each repeat of one effect.
    pub fn identity(&self) -> *const Effect {
        self.effect()
    }

    pub fn end_s(&self) -> f64 {
        self.start_s + self.length_s
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.start_s < other.end_s() && other.start_s < self.end_s()
    }

    pub fn is_held(&self) -> bool {
        self.effect().timing.hold
    }

    pub fn role(&self) -> Role {
        self.kind().about().role
    }

    pub fn facts(&self) -> Facts<'_> {
        self.kind().facts()
    }

    pub fn is_text(&self) -> bool {
        matches!(self.role(), Role::Banner | Role::Popup)
    }

    pub fn is_on(&self, channel: Channel) -> bool {
        self.kind().about().channel == channel
    }

    pub fn is_picture(&self) -> bool {
        use Channel::{Camera, Screen, Target, World};
        matches!(
            self.kind().about().channel,
            Camera | Screen | Target | World
        )
    }

    pub fn is_sound(&self) -> bool {
        self.role() == Role::Music || self.facts().cue.is_some()
    }

    pub fn is_shake(&self) -> bool {
        self.role() == Role::Shake
    }

    pub fn is_global_pause(&self) -> bool {
        self.facts().freezes_game
    }

    /// The slowest that it makes the game run, if it is slow motion.
    pub fn slowness(&self) -> Option<f64> {
        let speed = self.facts().speed?;
        let slowest = speed.bounds().map(|(least, _)| least);
        slowest.or(speed.default).filter(|scale| *scale < 1.0)
    }

    /// Where the first of these keys is written, or else the effect.
    pub fn at(&self, keys: &[&str]) -> Place {
        self.effect().place.key_or_whole(keys)
    }

    /// Where its length is written.
    pub fn at_length(&self) -> Place {
        self.at(&["hold", "repeat", "duration_s", "frames"])
    }
}

/// Effects that follow one another with no rest.
pub(crate) struct Run<'a> {
    /// Infinite if it ends only when it is stopped.
    pub length_s: f64,
    pub count: usize,
    /// The effect that ends it.
    pub last: &'a Beat,
}

/// What one firing does.
#[derive(Clone, Debug, Default)]
pub(crate) struct Take {
    /// In the order that they start.
    pub beats: Vec<Beat>,
    /// How many screen flashes the limiter left out.
    pub thinned: usize,
}

impl Take {
    /// The longest run of the chosen effects.
    pub fn longest_run(&self, chosen: impl Fn(&Beat) -> bool) -> Option<Run<'_>> {
        let mut runs: Vec<(f64, Run)> = Vec::new();
        for beat in self.beats.iter().filter(|beat| chosen(beat)) {
            match runs.last_mut() {
                Some((start_s, run)) if beat.start_s < run.last.end_s() + SHORTEST_REST_S => {
                    // A repeat that is held goes on past the end of the take.
                    let endless = beat.is_held() && beat.identity() == run.last.identity();
                    if beat.end_s() > run.last.end_s() {
                        run.last = beat;
                        run.length_s = run.length_s.max(beat.end_s() - *start_s);
                    }
                    if endless {
                        run.length_s = f64::INFINITY;
                    }
                    run.count += 1;
                }
                _ => runs.push((
                    beat.start_s,
                    Run {
                        length_s: beat.length_s,
                        count: 1,
                        last: beat,
                    },
                )),
            }
        }
        let runs = runs.into_iter().map(|(_, run)| run);
        runs.max_by(|a, b| a.length_s.total_cmp(&b.length_s))
    }
}

/// Plays a signal with each payload that makes a difference, and counts its work in `starts`.
pub(super) fn all(rules: &Rules, signal: &Signal, starts: &mut usize) -> Vec<Take> {
    let reached = payloads::reachable(rules.rule_set(), &signal.rules);
    let effects = || reached.iter().flat_map(|rule| rule.effect.iter());
    let random = effects()
        .flat_map(payloads::timing_values)
        .any(|value| matches!(value.formula, Formula::Random(..)));
    let closely = effects().any(|effect| {
        let timing = &effect.timing;
        let later = most(&timing.delay_s) > 0.0 || most(&timing.repeat) > 1.0;
        let timed = matches!(effect.kind.about().role, Role::ScreenFlash | Role::Play);
        (later && timed) || timing.interval_s.is_some() || timing.clock == Some(Clock::Game)
    });
    let mut plain = Event::new("").target(1);
    plain.trigger = signal.trigger.clone();
    plain.payload.set("source", Body::new(2));
    if matches!(signal.trigger, Trigger::Parameter(..)) {
        plain.payload.set("global", false);
    }
    let mut takes = Vec::new();
    for event in payloads::events(plain, &reached) {
        for seed in 0..if random { SEEDS } else { 1 } {
            let mut player = recording_player(rules, seed);
            match signal.is_transition {
                true => player.transition(event.clone()),
                false => player.fire(event.clone()),
            };
            takes.push(watch(&mut player, &event, closely, starts));
        }
    }
    takes
}

/// A player that keeps a journal, and spends no time on particles.
fn recording_player(rules: &Rules, seed: u64) -> Player {
    let mut capacities = Capacities::default();
    (capacities.particles, capacities.debris, capacities.shards) = (1, 1, 1);
    capacities.effects = MOST_BEATS;
    let mut player = Player::with(rules.clone(), seed, capacities);
    player.keep_journal(true);
    player.mute_parameter_triggers();
    player
}

fn watch(player: &mut Player, event: &Event, closely: bool, starts: &mut usize) -> Take {
    let (mut take, mut now_s, mut step_s) = (Take::default(), 0.0, 0.0);
    while take.beats.len() < MOST_BEATS && now_s < LONGEST_WATCH_S {
        player.step(step_s);
        now_s += step_s;
        let mut unlucky = Vec::new();
        for entry in player.drain_journal() {
            *starts += 1;
            match entry {
                Entry::Started {
                    rule,
                    effect,
                    late_s,
                    duration_s,
                    ..
                } => {
                    take.beats
                        .push(beat(rule, effect, now_s - late_s, duration_s));
                }
                Entry::Skipped {
                    reason: Reason::Limiter,
                    ..
                } => take.thinned += 1,
                Entry::Skipped {
                    reason: Reason::Chance,
                    rule: Some(id),
                    ..
                } => unlucky.push(id),
                _ => {}
            }
        }
        // A rule is judged by what it does when its chance comes up.
        for id in unlucky {
            let mut forced = event.clone();
            forced.trigger = Trigger::Signal(id);
            player.audition(forced);
        }
        let repeats_for_ever = |beat: &Beat| beat.is_held() && beat.length_s.is_finite();
        step_s = match () {
            () if player.has_new_events() => 0.0,
            () if !player.is_playing() => break,
            () if closely && now_s < CLOSE_WATCH_S => FRAME_S,
            () if now_s > 2.0 * CLOSE_WATCH_S && take.beats.iter().any(repeats_for_ever) => break,
            // The journal says how late each start is, so long steps lose nothing.
            () if closely => now_s / 4.0,
            () => now_s.max(CLOSE_WATCH_S),
        };
    }
    take.beats.sort_by(|a, b| a.start_s.total_cmp(&b.start_s));
    take.beats.truncate(MOST_BEATS);
    take
}

fn beat(rule: Arc<Placed<Rule>>, index: usize, start_s: f64, length_s: f64) -> Beat {
    let timing = &rule.effect[index].timing;
    let written = [(&timing.duration_s, 1.0), (&timing.frames, FRAME_S)];
    // No seed draws the very end of a random range.
    let longest = written
        .into_iter()
        .find_map(|(value, unit)| match value.as_ref()?.formula {
            Formula::Random(a, b) => Some(a.max(b) * unit),
            _ => None,
        });
    Beat {
        length_s: length_s.max(longest.unwrap_or(0.0)),
        // Sums of frames leave dust, which would put equal starts out of order.
        start_s: (start_s * 1e6).round().max(0.0) / 1e6,
        rule,
        index,
    }
}
