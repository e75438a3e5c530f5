//! Moves a recording onto the stage. It has no camera or level in it, so its targets get stand-ins.

use std::collections::HashMap;

use oomph::model::Genre;
use oomph::trace::{Action, Recording};
use oomph::{Body, Datum, Event, Id, Rules};

use super::{Beat, Clip, SHORTEST};
use crate::FPS;
use crate::stage::{Act, HERO, LINEUP, Staging};

/// The most that is shown, in seconds.
const LONGEST_S: usize = 30;
/// How far from its target, and with no target from the middle of the stage, a position may be.
const NEAR_TARGET: [f32; 2] = [48.0, 32.0];
const IN_VIEW: [f32; 2] = [280.0, 150.0];

struct Casting<'a> {
    rules: &'a Rules,
    staging: Staging,
    roles: HashMap<Id, Id>,
    enemies: usize,
}

impl Casting<'_> {
    fn stand_in(&mut self, id: Id, is_player: bool) -> Body {
        let role = *self.roles.entry(id).or_insert_with(|| match is_player {
            true => HERO,
            false => {
                self.enemies += 1;
                LINEUP[(self.enemies - 1) % LINEUP.len()]
            }
        });
        self.staging.body(role)
    }

    fn restage(&mut self, recorded: &Event) -> Event {
        let (set, mut event) = (self.rules.rule_set(), recorded.clone());
        let mut rules = set
            .rules
            .values()
            .filter(|rule| rule.trigger == event.trigger);
        let act = Act::of(
            event.trigger.name(),
            rules.find_map(|rule| rule.class),
            set.genre,
        );
        let of_player = act.target() == HERO;
        event.target = recorded
            .target
            .map(|body| self.stand_in(body.id, of_player));
        let (flat, deep) = (
            1.0 / set.settings.scale.fixed() as f32,
            set.settings.pixels_per_metre as f32,
        );
        for (key, value) in recorded.payload.iter() {
            let (point, unit) = match *value {
                Datum::Body(body) => {
                    event.payload.set(key, self.stand_in(body.id, !of_player));
                    continue;
                }
                Datum::Vector2(point) => (point, [flat, flat]),
                Datum::Vector3([x, y, _]) => ([x, y], [deep, -deep]),
                _ => continue,
            };
            let [from, to] =
                [recorded.target, event.target].map(|it| it.map_or([0.0; 3], |it| it.position));
            let reach = if event.target.is_some() {
                NEAR_TARGET
            } else {
                IN_VIEW
            };
            let moved = [0, 1].map(|axis| {
                match key.contains("direction") || key == "normal" || key == "velocity" {
                    true => point[axis] * unit[axis],
                    false => {
                        to[axis]
                            + ((point[axis] - from[axis]) * unit[axis])
                                .clamp(-reach[axis], reach[axis])
                    }
                }
            });
            event.payload.set(key, moved);
        }
        let parts = set
            .needs(&event.trigger)
            .into_iter()
            .flat_map(|needs| &needs.parts);
        event.parts = parts
            .filter_map(|part| Some((part.clone(), event.target?)))
            .collect();
        event
    }
}

/// The part of a recording from `from_s` on. `all` is the rules to preview, and then any others.
pub fn restaged(recording: &Recording, from_s: f64, all: &[&Rules]) -> Clip {
    let staging = Staging {
        act: Act::Lineup,
        drives: all[0].rule_set().genre == Some(Genre::Racing),
        slides: false,
    };
    let mut casting = Casting {
        rules: all[0],
        staging,
        roles: HashMap::new(),
        enemies: 0,
    };
    // What was set before still holds.
    let shown = recording
        .actions()
        .iter()
        .filter(|(t, it)| *t >= from_s || matches!(it, Action::SetParameter(_)));
    let actions = shown.map(|(t, action)| match action {
        Action::Fire(event) => (t - from_s, Action::Fire(casting.restage(event))),
        Action::Transition(event) => (t - from_s, Action::Transition(casting.restage(event))),
        Action::SetParameter(change) => {
            let mut change = change.clone();
            change.target = change.target.map(|it| casting.stand_in(it.id, true));
            ((t - from_s).max(0.0), Action::SetParameter(change))
        }
        other => (t - from_s, other.clone()),
    });
    let mut beat = Beat {
        staging,
        actions: actions.collect(),
        sweeps: String::new(),
        seed: 0,
        flash_limiter: true,
        lead: 0,
        frames: 0,
        is_cut: false,
    };
    // A held effect that the recording never stops is shown for a while, and not to the limit.
    let most_s = (recording.end_s() - from_s + 10.0).min(LONGEST_S as f64);
    beat.fit(all, SHORTEST, (most_s * FPS as f64) as usize);
    Clip {
        name: "events".into(),
        subject: None,
        notes: Vec::new(),
        beats: vec![beat],
    }
}
