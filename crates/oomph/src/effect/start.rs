//! What an effect is given when it starts.

use std::sync::Arc;

use glam::Vec3;
use oomph_format::{Name, choice};

use crate::comfort::Comfort;
use crate::effect::about::Timing;
use crate::effect::level::Level;
use crate::effect::positions::Spot;
use crate::effect::resolver::Resolver;
use crate::effect::span::{Accepts, Clocks, Origin, Running, Span};
use crate::event::{Datum, Event};
use crate::frame::command::Command;
use crate::frame::user::{Argument, ArgumentLists, Arguments};
use crate::library::Library;
use crate::math::INSTANT;
use crate::space::{Body, Camera, Id, Space};
use crate::translator::Translator;
use crate::value::bindable::{Bindable, Text, Vector};
use crate::value::given::Given;
use crate::value::number::{Follower, Value};

choice! {
    /// A point of a body.
    #[non_exhaustive]
    pub enum Anchor {
        /// Its position.
        Center = "center",
        /// The bottom of what it draws.
        Feet = "feet",
        /// The top of what it draws.
        Head = "head",
    }
}

pub(crate) struct Start<'a> {
    pub origin: Origin,
    pub span: Span,
    pub held: bool,
    /// Its target is gone, though where that was is still known.
    pub orphaned: bool,
    /// The length that the effect or its kind gives, if either does.
    pub length_s: Option<f64>,
    /// The length of its rule's hit-pause.
    pub pause_s: f64,
    pub now: Clocks,
    pub values: Resolver<'a>,
    pub event: &'a Event,
    /// The name of its type.
    pub kind: &'a str,
    pub timing: &'a Timing,
    pub target: Option<Body>,
    pub space: Space,
    pub library: Library<'a>,
    pub comfort: &'a Comfort,
    pub translator: &'a Translator,
    pub lists: &'a mut ArgumentLists,
    pub cameras: &'a [Camera],
    pub commands: &'a mut Vec<Command>,
    /// The last id that was given to anything in a frame.
    pub ids: &'a mut Id,
    /// Set if the flash limiter has left it out.
    pub was_limited: bool,
    /// Set by `play`: the rule to run next.
    pub play: Option<Name>,
}

impl Start<'_> {
    /// Sets its length, unless it is held.
    pub fn last(&mut self, seconds: f64) {
        if self.held {
            return;
        }
        // A long frame may have passed over the whole of it. It is still drawn once.
        let now = self.now[self.span.clock];
        if seconds > 0.0 && self.span.start + seconds <= now + INSTANT {
            self.span.start = now;
        }
        self.span.end = self.span.start + seconds;
    }

    /// Gives it a way in and a way out.
    pub fn ramp(&mut self, in_s: f64, out_s: f64) {
        self.span = self.span.ramped(in_s, out_s);
    }

    pub fn running<T>(&self, what: T) -> Running<T> {
        Running {
            origin: self.origin,
            span: self.span,
            what,
        }
    }

    /// Whether another effect is a copy of this one, fired on the same frame.
    pub fn is_copy<T>(&self, other: &Running<T>) -> bool {
        self.running(()).is_copy(other)
    }

    pub fn number(&mut self, value: &Value) -> f64 {
        self.values.number(value)
    }

    /// A number that goes on following its parameter, if it has one.
    pub fn level(&mut self, value: &Value) -> Level {
        self.optional_level(value).unwrap_or(0.0.into())
    }

    /// `None` if the payload lacks it and its field has no default.
    pub fn optional_level(&mut self, value: &Value) -> Option<Level> {
        Some(Level {
            at_start: self.values.optional(value)?,
            follower: self.follower(value),
        })
    }

    pub fn maybe_level(&mut self, value: &Option<Value>) -> Option<Level> {
        self.optional_level(value.as_ref()?)
    }

    fn follower(&self, value: &Value) -> Option<Arc<Follower>> {
        let follower = value.follower.as_ref()?;
        let is_tried_out = self.event.payload.get(value.key()?).is_some();
        (!is_tried_out).then(|| Arc::clone(follower))
    }

    /// Text for the player to read, with `total` in place of its first number if given.
    pub fn text(&mut self, text: &Text, total: Option<f64>) -> Option<Name> {
        let translated = text.translated(&self.event.payload, self.translator);
        self.values.text(translated.as_ref().unwrap_or(text), total)
    }

    pub fn argument(&mut self, name: &Name, given: &Given) -> Argument {
        let mut key = None;
        let value = match given {
            Given::Number(value) => self.values.optional(value).map(Datum::Number),
            Given::Color(color) => Some((*color).into()),
            Given::Bool(value) => Some((*value).into()),
            Given::Vector(Vector::TwoD(point)) => Some(point.map(|part| part as f32).into()),
            Given::Vector(Vector::ThreeD(point)) => Some(point.map(|part| part as f32).into()),
            Given::File(asset) => Some(asset.path.clone().into()),
            Given::Text(text) => self.values.text(text, None).map(Datum::Text),
            Given::Bound(binding) => self
                .event
                .payload
                .get(key.insert(binding.0.clone()))
                .and_then(Datum::finite),
        };
        Argument {
            name: name.clone(),
            value,
            key,
            is_file: given.asset().is_some(),
        }
    }

    pub fn arguments<T>(
        &mut self,
        all: impl IntoIterator<Item = T>,
        mut resolve: impl FnMut(&mut Self, T) -> Argument,
    ) -> Arguments {
        let mut lists = std::mem::take(self.lists);
        let arguments = lists.collect(all.into_iter().map(|it| resolve(self, it)));
        *self.lists = lists;
        arguments
    }

    /// What one of the rule's pixels measures in this effect's space.
    pub fn unit(&self) -> f32 {
        self.library.settings.unit(self.space)
    }

    /// A length in the rule's pixels, as it measures in this effect's space.
    pub fn length(&mut self, value: &Value) -> f32 {
        self.number(value) as f32 * self.unit()
    }

    /// How much of it reaches the nearest camera.
    pub fn nearness(&self) -> f64 {
        self.origin.reach.nearest(self.cameras)
    }

    /// The body to act on, with a warning if the game gave none.
    pub fn required_target(&mut self) -> Option<Body> {
        if self.target.is_none() && self.timing.target.is_none() {
            let kind = self.kind;
            self.values.warn("target", &Name::default(), || {
                format!("has a `{kind}`, but was fired with no target. Pass the node to `fire`.")
            });
        }
        self.target.filter(|_| !self.orphaned)
    }

    /// Runs it on its target, if it has one.
    pub fn on_target<T>(&mut self, pool: &mut dyn Accepts<T>, what: T) {
        if self.required_target().is_some() {
            pool.accept(self.running(what));
        }
    }

    pub fn next_id(&mut self) -> Id {
        *self.ids += 1;
        *self.ids
    }

    /// The first camera that looks at this effect's space.
    pub fn camera(&self) -> Camera {
        let found = self
            .cameras
            .iter()
            .find(|camera| camera.space == self.space);
        found
            .copied()
            .unwrap_or(Camera::new(0, self.space, [0.0; 3]))
    }

    /// Where it happens: a given point, or else on its target, or else in the middle of the view.
    pub fn spot(&mut self, position: &Bindable<Vector>, anchor: Anchor, offset: [f64; 2]) -> Spot {
        const METRES_AHEAD: f32 = 6.0;
        let space = self.space;
        let offset = space.orient(offset) * self.unit();
        let fixed = |point: Vec3| Spot {
            space,
            point: point + offset,
            follows: None,
        };
        let on = |body: Body| {
            let height = match anchor {
                Anchor::Center => 0.0,
                Anchor::Feet => -body.feet,
                Anchor::Head => body.head,
            };
            let offset = offset + body.space.up() * height;
            Spot {
                space: body.space,
                point: Vec3::from(body.position) + offset,
                follows: Some((body.id, offset)),
            }
        };
        match position {
            Bindable::Literal(Vector::TwoD(point)) => {
                return fixed(space.orient(*point) * self.unit());
            }
            Bindable::Literal(Vector::ThreeD(point)) => {
                return fixed(point.map(|part| part as f32).into());
            }
            // An effect with a target of its own happens there, not at the event's position.
            Bindable::Bound(key)
                if key.0 == "position"
                    && (self.timing.target.is_some() || self.timing.each.is_some()) => {}
            Bindable::Bound(key) => {
                let datum = self.event.payload.get(&key.0);
                if let Some(point) = datum.and_then(Datum::vector) {
                    return fixed(point);
                } else if let Some(body) = datum.and_then(Datum::body) {
                    return on(body);
                } else if datum.is_some() || key.0 != "position" {
                    self.values.lacks(&key.0, "a finite point");
                }
            }
        }
        self.target
            .or(self.event.target)
            .map(on)
            .unwrap_or_else(|| {
                let camera = self.camera();
                let ahead = if space.is_3d() { METRES_AHEAD } else { 0.0 };
                fixed(Vec3::from(camera.position) + Vec3::from(camera.forward) * ahead)
            })
    }

    /// A shift of position, in this effect's space.
    pub fn shift(&mut self, shift: &Bindable<Vector>) -> Vec3 {
        let shift = match shift {
            Bindable::Literal(Vector::TwoD(flat)) => self.space.orient(*flat) * self.unit(),
            Bindable::Literal(Vector::ThreeD(deep)) => deep.map(|part| part as f32).into(),
            Bindable::Bound(key) => {
                let given = self.event.payload.get(&key.0).and_then(Datum::vector);
                given.unwrap_or_else(|| {
                    self.values.lacks(&key.0, "a finite vector");
                    Vec3::ZERO
                })
            }
        };
        if self.space.is_3d() {
            shift
        } else {
            shift.with_z(0.0)
        }
    }

    /// The way that it points: a given one, or else from the payload's `source` to the fired target.
    pub fn direction(&mut self, direction: &Bindable<Vector>) -> Option<Vec3> {
        let given = match direction {
            Bindable::Literal(Vector::TwoD(flat)) => Some(self.space.orient(*flat)),
            Bindable::Literal(Vector::ThreeD(deep)) => Some(deep.map(|part| part as f32).into()),
            Bindable::Bound(key) => {
                let datum = self.event.payload.get(&key.0);
                let given = datum.and_then(Datum::vector);
                if given.is_none() && (datum.is_some() || key.0 != "direction") {
                    self.values.lacks(&key.0, "a finite direction");
                }
                given
            }
        };
        let from_source = || {
            Some(
                Vec3::from(self.event.target?.position) - Vec3::from(self.event.source()?.position),
            )
        };
        let depth = if self.space.is_3d() { 1.0 } else { 0.0 };
        (given.or_else(from_source)? * Vec3::new(1.0, 1.0, depth)).try_normalize()
    }
}
