//! Events files.

use oomph_format::{Data, Declared, Field, Map, Name, Node, Reader, Shape, Source, Unit, declare};
use serde_json::{Value, json};

use super::tidy;
use crate::math::INSTANT;
use crate::model::Vector;
use crate::{
    Body, Change, Color, Datum, Event, Frame, Handle, Id, LoadError, Player, Space, Trigger,
};

declare! {
    /// One line of an events file.
    struct Line {
        /// When it happens.
        t: f64, unit(Unit::Seconds), limits(0.0, 1e7);
        /// The signal to fire.
        signal: Option<Name>;
        /// Makes `signal` the name of an area that the target enters or leaves.
        change: Option<Change>;
        /// The transition to start.
        transition: Option<Name>;
        /// The target's number.
        target: Option<u64>;
        /// Where the target is.
        at: Option<Vector>;
        /// The target's groups.
        groups: Vec<Name>;
        /// The payload.
        payload: Map<Written>;
        /// Stops what this signal has started.
        stop: Option<Name>;
        /// Pauses the game, or lets it go on.
        paused: Option<bool>;
    }
}

#[derive(Clone, Debug)]
struct Written(Option<Datum>);

impl Declared for Written {
    fn shape() -> Shape {
        Shape::AnyOf(vec![
            Shape::Number,
            Shape::Text,
            Shape::Bool,
            Vector::shape(),
        ])
    }

    fn read(node: &Node, _: &Field, _: &mut Reader) -> Option<Self> {
        let number = |node: &Node| {
            if let Data::Number(number) = node.data {
                Some(number as f32)
            } else {
                None
            }
        };
        // Like a game's own payload, a line may hold values that no rule can use.
        Some(Self(match &node.data {
            Data::Number(number) => Some((*number).into()),
            Data::Bool(boolean) => Some((*boolean).into()),
            Data::Text(text) => Some(text.clone().into()),
            Data::List(parts) => match parts
                .iter()
                .map(number)
                .collect::<Option<Vec<_>>>()
                .as_deref()
            {
                Some(&[x, y]) => Some([x, y].into()),
                Some(&[x, y, z]) => Some([x, y, z].into()),
                Some(&[r, g, b, a]) => Some(Color::new(r, g, b, a).into()),
                _ => None,
            },
            Data::Object(_) => node.get("node").and_then(|id| match id.data {
                Data::Number(id) => Some(Body::new(id as Id).into()),
                _ => None,
            }),
            Data::Null => None,
        }))
    }
}

/// One thing that a game did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// It fired an event.
    Fire(Event),
    /// It started the transition that the event's signal names.
    Transition(Event),
    /// It stopped all that this signal had started.
    Stop(Name),
    /// It paused, or went on.
    Pause(bool),
}

impl Line {
    fn actions(self) -> impl Iterator<Item = Action> {
        let event = |trigger: Trigger| {
            let mut event = Event::from(trigger);
            for (key, Written(datum)) in &self.payload {
                match (key.as_str(), datum) {
                    ("source", Some(Datum::Number(id))) => {
                        event.payload.set("source", Body::new(*id as Id))
                    }
                    (_, Some(datum)) => event.payload.set(key.clone(), datum.clone()),
                    (_, None) => {}
                }
            }
            let (space, position) = match (self.at, event.payload.get("position")) {
                (Some(Vector::Flat([x, y])), _) => (Space::TwoD(0), [x as f32, y as f32, 0.0]),
                (Some(Vector::Deep(at)), _) => (Space::ThreeD(0), at.map(|part| part as f32)),
                (None, Some(Datum::Vector2([x, y]))) => (Space::TwoD(0), [*x, *y, 0.0]),
                (None, Some(Datum::Vector3(at))) => (Space::ThreeD(0), *at),
                (None, _) => (Space::TwoD(0), [0.0; 3]),
            };
            event.target = self.target.map(|id| Body::new(id).placed(space, position));
            event.groups = self.groups.iter().cloned().collect();
            event
        };
        let trigger = self.signal.clone().map(|name| match self.change {
            Some(change) => Trigger::Overlap(name, change),
            None => Trigger::Signal(name),
        });
        let transition = self
            .transition
            .clone()
            .map(|name| Action::Transition(event(Trigger::Signal(name))));
        let fire = trigger.map(|trigger| Action::Fire(event(trigger)));
        [
            self.paused.map(Action::Pause),
            self.stop.map(Action::Stop),
            fire,
            transition,
        ]
        .into_iter()
        .flatten()
    }
}

impl Action {
    /// The line of an events file that has this happen at `t` seconds.
    pub fn line(&self, t: f64) -> String {
        // Rounding down keeps it on its frame: a later time would be delivered on the next.
        let mut line = json!({ "t": (t * 1e6 + 1e-3).floor() / 1e6 });
        let (key, event) = match self {
            Self::Fire(event) => ("signal", event),
            Self::Transition(event) => ("transition", event),
            Self::Stop(signal) => {
                return json!({ "t": line["t"], "stop": signal.as_str() }).to_string();
            }
            Self::Pause(paused) => return json!({ "t": line["t"], "paused": paused }).to_string(),
        };
        line[key] = event.trigger.name().as_str().into();
        if let Trigger::Overlap(_, change) = event.trigger {
            line["change"] = change.name().into();
        }
        if let Some(target) = event.target.map(Body::sanitized) {
            line["target"] = short(target.id).into();
            line["at"] =
                json!(target.position.map(tidy)[..if target.space.is_3d() { 3 } else { 2 }]);
        }
        if !event.groups.is_empty() {
            line["groups"] = event.groups.iter().map(Name::as_str).collect();
        }
        for (key, datum) in event.payload.iter() {
            line["payload"][key] = match datum {
                Datum::Number(number) => json!(number),
                Datum::Bool(boolean) => json!(boolean),
                Datum::Text(text) => json!(text.as_str()),
                Datum::Vector2(vector) => json!(vector.map(tidy)),
                Datum::Vector3(vector) => json!(vector.map(tidy)),
                Datum::Color(color) => json!(<[f32; 4]>::from(*color).map(tidy)),
                Datum::Body(body) => json!({ "node": short(body.id) }),
            };
        }
        Value::to_string(&line)
    }
}

/// JSON readers keep only so many digits of a number.
fn short(id: Id) -> Id {
    id & ((1 << 49) - 1)
}

/// What a game did, and when.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recording(Vec<(f64, Action)>);

impl Recording {
    /// Reads an events file. Messages call it `name`.
    pub fn parse(name: &str, bytes: impl AsRef<[u8]>) -> Result<Self, LoadError> {
        let mut reader = Reader::new(Source::new(name, bytes));
        let mut actions = Vec::new();
        for node in reader.parse() {
            let lines = if let Data::List(lines) = &node.data {
                &lines[..]
            } else {
                std::slice::from_ref(&node)
            };
            for node in lines {
                let Some(line) = reader.read::<Line>(node, "event") else {
                    continue;
                };
                let (t, before) = (line.t, actions.len());
                actions.extend(line.actions().map(|action| (t, action)));
                if actions.len() == before {
                    reader.error(
                        "missing-key",
                        node,
                        "this event does nothing",
                        "add `\"signal\"`, with the signal's name",
                    );
                }
            }
        }
        match reader.finish() {
            diagnostics if diagnostics.is_empty() => Ok(actions.into_iter().collect()),
            diagnostics => Err(LoadError {
                diagnostics,
                paths: vec![name.into()],
            }),
        }
    }

    /// Each action with its time, in order.
    pub fn actions(&self) -> &[(f64, Action)] {
        &self.0
    }

    /// The time of the last action.
    pub fn end_s(&self) -> f64 {
        self.0.last().map_or(0.0, |(t, _)| *t)
    }

    /// Plays it frame by frame.
    pub fn play(&self, fps: f64) -> Playback<'_> {
        Playback {
            rest: &self.0,
            fps,
            frame: 0,
            started: Vec::new(),
        }
    }
}

impl FromIterator<(f64, Action)> for Recording {
    fn from_iter<I: IntoIterator<Item = (f64, Action)>>(actions: I) -> Self {
        let mut actions: Vec<_> = actions.into_iter().collect();
        actions.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self(actions)
    }
}

/// A recording, part of the way through. Frame n is at n ÷ fps seconds, and an action is delivered on
/// the first frame at or after its time.
#[derive(Debug)]
pub struct Playback<'a> {
    rest: &'a [(f64, Action)],
    fps: f64,
    frame: u64,
    started: Vec<(Name, Handle)>,
}

impl Playback<'_> {
    /// The time of the next frame.
    pub fn time_s(&self) -> f64 {
        self.frame as f64 / self.fps
    }

    /// Whether every action has been delivered.
    pub fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    /// Delivers what is due, and steps the player to the next frame.
    pub fn step<'p>(&mut self, player: &'p mut Player) -> &'p Frame {
        let due = self
            .rest
            .partition_point(|(t, _)| *t <= self.time_s() + INSTANT / 10.0);
        self.started
            .retain(|(_, handle)| player.is_running(*handle));
        for (_, action) in self.rest.split_off(..due).unwrap_or_default() {
            match action {
                Action::Fire(event) => self
                    .started
                    .push((event.trigger.name().clone(), player.fire(event.clone()))),
                Action::Transition(event) => drop(player.transition(event.clone())),
                Action::Pause(paused) => player.set_paused(*paused),
                Action::Stop(signal) => {
                    let of_signal = self.started.iter().filter(|(name, _)| name == signal);
                    of_signal.for_each(|(_, handle)| player.stop(*handle));
                }
            }
        }
        let seconds = if self.frame == 0 { 0.0 } else { 1.0 / self.fps };
        self.frame += 1;
        player.step(seconds)
    }
}
