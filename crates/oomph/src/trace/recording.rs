//! Events files, and playing them.

use oomph_format::{Data, Name, Reader, Source};

use crate::event::Datum;
use crate::frame::Frame;
use crate::handle::Handle;
use crate::math::INSTANT;
use crate::player::state::Player;
use crate::rules::error::LoadError;
use crate::space::{Camera, Space};
use crate::surroundings::Surroundings;
use crate::trace::action::{Action, Line};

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

    /// A camera to watch it with: at the origin, and in 3D if anything happens in 3D.
    pub fn camera(&self) -> Camera {
        let is_3d = |(_, action): &(f64, Action)| match action {
            Action::Fire(event) | Action::Transition(event) => {
                event.target.is_some_and(|target| target.space.is_3d())
                    || matches!(event.payload.get("position"), Some(Datum::Vector3(_)))
            }
            Action::SetParameter(change) => change.target.is_some_and(|it| it.space.is_3d()),
            _ => false,
        };
        match self.0.iter().any(is_3d) {
            true => Camera::new(0, Space::ThreeD(0), [0.0; 3]),
            false => Camera::default(),
        }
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
        self.step_in(player, &mut ())
    }

    /// As [`step`](Self::step), in a level.
    pub fn step_in<'p>(
        &mut self,
        player: &'p mut Player,
        surroundings: &mut dyn Surroundings,
    ) -> &'p Frame {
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
                Action::SetParameter(change) => player.change_parameter(change),
                Action::RollBack(tick) => player.roll_back(*tick),
                Action::Pause(paused) => player.set_paused(*paused),
                Action::Stop(signal) => {
                    let of_signal = self.started.iter().filter(|(name, _)| name == signal);
                    of_signal.for_each(|(_, handle)| player.stop(*handle));
                }
            }
        }
        let seconds = if self.frame == 0 { 0.0 } else { 1.0 / self.fps };
        self.frame += 1;
        player.step_in(seconds, surroundings)
    }
}
