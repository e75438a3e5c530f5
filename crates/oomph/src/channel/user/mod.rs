//! Effects of the user's own. The core times them and finds their values; an engine runs them.

pub(crate) mod declaration;

use std::sync::Arc;

use oomph_format::{Field, Map, Name, Node, Reader, Record};
use rustc_hash::FxHashSet;

use crate::capacities::Capacities;
use crate::channel::user::declaration::UserKind;
use crate::effect::about::{self, Timing};
use crate::effect::facts::Facts;
use crate::effect::pool::Pool;
use crate::effect::positions::Spot;
use crate::effect::span::{Origin, Tie};
use crate::effect::start::{Anchor, Start};
use crate::effect::tick::Tick;
use crate::event::Datum;
use crate::frame::Frame;
use crate::frame::user::{Argument, Arguments, DrawnOn, UserEffect};
use crate::math::INSTANT;
use crate::space::Id;
use crate::value::bindable::Bindable;
use crate::value::binding::Binding;
use crate::value::given::Given;
use crate::value::number::Follower;

/// The declared kinds, by name. It is the context in which rules are read.
pub(crate) type UserKinds = Map<Arc<UserKind>>;

/// An effect of a kind that the user has declared.
#[derive(Clone, Debug)]
pub struct OwnEffect {
    /// Its declaration.
    pub kind: Arc<UserKind>,
    /// A value for each param.
    values: Map<Given>,
    followers: Followers,
}

/// For each param, what it follows; or nothing, if none follows a parameter.
type Followers = Option<Arc<[Option<Arc<Follower>>]>>;

impl OwnEffect {
    pub(crate) fn read(
        kind: Arc<UserKind>,
        node: &Node,
        field: &Field,
        reader: &mut Reader,
    ) -> Option<Self> {
        reader.tagged_object(node, field, "type", &[&kind.fields, Timing::fields()])?;
        let values = kind
            .declared
            .params
            .values()
            .zip(&kind.fields)
            .map(|(param, field)| {
                let written = node
                    .get(&field.name)
                    .and_then(|it| param.default.read_alike(it, field, reader));
                (
                    field.name.clone(),
                    written.unwrap_or_else(|| param.default.clone()),
                )
            });
        let values: Map<Given> = values.collect();
        let follower = |given: &Given| match given {
            Given::Number(value) => value.follower.clone(),
            _ => None,
        };
        let followers: Arc<[_]> = values.values().map(follower).collect();
        Some(Self {
            followers: followers.iter().any(Option::is_some).then_some(followers),
            values,
            kind,
        })
    }

    pub(crate) fn fields(&self) -> &[Field] {
        &self.kind.fields
    }

    pub(crate) fn facts(&self) -> Facts<'_> {
        Facts {
            values: Some(&self.values),
            hands_over_payload: true,
            ..Facts::default()
        }
    }

    pub(crate) fn start(&self, start: &mut Start<'_>, channel: &mut Channel) {
        let UserKind {
            declared, about, ..
        } = &*self.kind;
        let lacks_target = match about.channel {
            about::Channel::Target => start.required_target().is_none(),
            _ => start.orphaned && declared.on == DrawnOn::Target,
        };
        if lacks_target || self.kind.strength(start.comfort) == 0.0 {
            return;
        }
        let params = self.values.iter().zip(declared.params.values());
        let params = start.arguments(params, |start, ((name, given), param)| {
            let argument = start.argument(name, given);
            match (given, &param.default) {
                (_, Given::Bound(_)) => argument,
                // An engine may have a texture under the key, which the core cannot see.
                (Given::Bound(_), Given::File(default)) => Argument {
                    value: argument.value.or_else(|| Some(default.path.clone().into())),
                    is_file: true,
                    ..argument
                },
                (Given::Bound(key), default) => typed(argument, default).unwrap_or_else(|| {
                    start.values.lacks(&key.0, "a value of its param's type as");
                    start.argument(name, default)
                }),
                _ => argument,
            }
        });
        let run = Run {
            params,
            followers: self.followers.clone(),
            id: start.next_id(),
            kind: Arc::clone(&self.kind),
            spot: start.spot(
                &Bindable::Bound(Binding("position".into())),
                Anchor::Center,
                [0.0; 2],
            ),
            length_s: start.length_s.unwrap_or_default(),
            nearness: if declared.on == DrawnOn::Screen {
                start.nearness()
            } else {
                1.0
            },
        };
        let run = start.running(run);
        if declared.restart {
            channel.runs.retain(|it| {
                it.origin.target != run.origin.target || it.what.kind.name != self.kind.name
            });
        }
        channel.has_new = true;
        channel.runs.add(run);
    }
}

/// A payload's value as the type of a param's default, if it can be that.
fn typed(argument: Argument, default: &Given) -> Option<Argument> {
    let datum = argument.value.as_ref();
    let value = match default {
        Given::Color(_) => datum?.color()?.into(),
        Given::Bool(_) => (datum?.number()? != 0.0).into(),
        Given::Vector(_) => datum?.vector().and(datum.cloned())?,
        Given::Number(_) | Given::Text(_) | Given::File(_) | Given::Bound(_) => {
            datum.filter(|it| !matches!(it, Datum::Body(_)))?.clone()
        }
    };
    Some(Argument {
        value: Some(value),
        key: None,
        ..argument
    })
}

#[derive(Clone, Debug)]
struct Run {
    id: Id,
    kind: Arc<UserKind>,
    params: Arguments,
    followers: Followers,
    spot: Spot,
    length_s: f64,
    nearness: f64,
}

impl Run {
    fn follow_parameters(&mut self, origin: &Origin, tick: &mut Tick<'_>) {
        let Some(followers) = &self.followers else {
            return;
        };
        let mut lists = std::mem::take(tick.lists);
        let params = self
            .params
            .iter()
            .zip(&**followers)
            .map(|(param, follower)| {
                let level = follower
                    .as_ref()
                    .and_then(|it| tick.follow(it, Some(origin), 0.0));
                Argument {
                    value: level.map(Datum::Number).or_else(|| param.value.clone()),
                    ..param.clone()
                }
            });
        self.params = lists.collect(params);
        *tick.lists = lists;
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Channel {
    runs: Pool<Run>,
    has_new: bool,
    /// The kinds, and the targets, whose shader is drawn in this step.
    drawn: FxHashSet<(Name, Option<Id>)>,
}

impl Channel {
    pub fn new(capacities: &Capacities) -> Self {
        Self {
            runs: Pool::new(capacities.effects, Tie::Target),
            has_new: false,
            drawn: FxHashSet::default(),
        }
    }

    pub fn stop_scripts(&mut self) {
        self.runs
            .retain(|it| it.what.kind.declared.script.is_none());
    }

    pub fn mix(&mut self, tick: &mut Tick<'_>, frame: &mut Frame) {
        if std::mem::take(&mut self.has_new) {
            self.runs
                .make_contiguous()
                .sort_unstable_by_key(|it| (it.what.kind.order, it.what.id));
        }
        self.runs.retain_mut(|it| {
            let (origin, span, run) = (&it.origin, &mut it.span, &mut it.what);
            run.follow_parameters(origin, tick);
            let declared = &run.kind.declared;
            let tie = if declared.on == DrawnOn::Screen {
                Tie::Event
            } else {
                Tie::Target
            };
            let is_due = span.is_over(&tick.now);
            let is_wanted = tick.instances.goes_on(origin.handle)
                && !(tie == Tie::Target
                    && origin.target.is_some_and(|id| tick.positions.is_gone(id)));
            let runs = tick.keep(origin, span, tie);
            if let Some(target) = origin.target {
                tick.positions.watch(target);
            }
            if runs || (is_due && is_wanted) {
                let age = span.age(&tick.now);
                let progress = if runs && age < run.length_s - INSTANT {
                    span.ease.at(age / run.length_s)
                } else {
                    1.0
                };
                let strength = (run.kind.strength(tick.comfort) * run.nearness) as f32;
                // A frozen one would hang over the pause menu.
                let shows =
                    runs && strength > 0.0 && !(tie == Tie::Event && tick.is_suspended(span.clock));
                frame.user_effects.push(UserEffect {
                    id: run.id,
                    name: run.kind.name.clone(),
                    handle: origin.handle,
                    target: origin.target,
                    space: run.spot.space,
                    position: run.spot.follow(tick.positions).into(),
                    progress: progress as f32,
                    strength,
                    is_finished: !runs,
                    params: run.params.clone(),
                    shader: declared
                        .shader
                        .as_ref()
                        .filter(|_| shows)
                        .map(|it| it.path.clone()),
                    on: declared.on,
                    script: declared.script.as_ref().map(|it| it.path.clone()),
                });
            }
            runs
        });
        self.drawn.clear();
        for it in frame
            .user_effects
            .iter_mut()
            .rev()
            .filter(|it| it.shader.is_some())
        {
            if !self.drawn.insert((
                it.name.clone(),
                it.target.filter(|_| it.on == DrawnOn::Target),
            )) {
                it.shader = None;
            }
        }
    }
}
