//! What an effect is given when it starts.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use oomph_format::{Name, choice};

use crate::comfort::Comfort;
use crate::effect::about::{Channel, Clock, Timing};
use crate::effect::level::Level;
use crate::effect::limiter::Limiter;
use crate::effect::positions::Spot;
use crate::effect::resolver::Resolver;
use crate::effect::span::{Accepts, Clocks, Origin, Running, Span};
use crate::event::{Datum, Event};
use crate::frame::command::Command;
use crate::frame::user::{Argument, ArgumentLists, Arguments};
use crate::library::Library;
use crate::library::scale::Scale;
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
    pub channel: Channel,
    pub timing: &'a Timing,
    pub target: Option<Body>,
    pub space: Space,
    pub library: Library<'a>,
    pub comfort: &'a Comfort,
    pub limiter: &'a mut Limiter,
    /// As in `Tick`.
    pub pixel: Option<f32>,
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

    /// What one of the rule's pixels measures for this effect.
    pub fn unit(&self) -> f32 {
        let settings = self.library.settings;
        match self.channel {
            _ if settings.scale != Scale::Auto => settings.fixed_unit(self.space),
            Channel::Game => settings.fixed_unit(self.space),
            // A wide button is no reason for its effects to be large.
            Channel::Target | Channel::World if self.span.clock != Clock::Ui => settings
                .target_unit(
                    self.target.or(self.event.target),
                    &self.camera(),
                    self.point(),
                ),
            _ => self.view_unit(),
        }
    }

    /// As `unit`, for what goes by the view whatever its target.
    pub fn view_unit(&self) -> f32 {
        self.library
            .settings
            .view_unit(&self.camera(), self.point())
    }

    /// Roughly where it happens, if the event says.
    pub fn point(&self) -> Option<Vec3> {
        let given = self.event.payload.get("position").and_then(Datum::vector);
        given.or(self
            .target
            .or(self.event.target)
            .map(|it| it.position.into()))
    }

    /// Keeps it from flashing several times by its curve.
    pub fn keep_steady(&mut self) {
        if self.comfort.flash_limiter {
            self.span.ease = self.span.ease.steady();
        }
    }

    /// When it starts in real time, which is what eyes go by.
    pub fn real_time(&self) -> f64 {
        let late_s = if self.span.clock == Clock::Game {
            0.0
        } else {
            self.span.age(&self.now)
        };
        self.now[Clock::Ui] - late_s
    }

    /// Asks the limiter whether it may flash the whole screen.
    pub fn may_flash(&mut self, strength: f64) -> bool {
        self.keep_steady();
        let time = self.real_time();
        self.was_limited = self.comfort.flash_limiter && !self.limiter.admits(strength, time);
        !self.was_limited
    }

    /// Asks the limiter how much is left of a flash over a box in the level. One that is refused is not
    /// left out, but dimmed to less than the guidelines count.
    pub fn flash_share(&mut self, strength: f64, middle: Vec3, size: Vec2) -> f64 {
        const FAINT: f64 = 0.08;
        if !self.comfort.flash_limiter || size.min_element() <= 0.0 || strength <= FAINT {
            return 1.0;
        }
        let watching = self.cameras.iter().filter(|it| it.space == self.space);
        let share = watching
            .map(|it| it.share_covered(middle, size))
            .reduce(f32::max);
        let share = share.unwrap_or_else(|| {
            (size / Vec2::from(self.camera().size))
                .min(Vec2::ONE)
                .element_product()
        });
        let time = self.real_time();
        self.was_limited = !self.limiter.admits_part(strength.min(1.0), share, time);
        if self.was_limited {
            FAINT / strength
        } else {
            1.0
        }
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
        Camera::of(self.space, self.cameras)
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
                return fixed(space.orient(*point) * self.library.settings.fixed_unit(space));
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
