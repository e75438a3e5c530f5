//! What a game says has happened.

use std::mem::swap;

use glam::Vec3;
use oomph_format::Name;
use smallvec::{Array, SmallVec};

use crate::color::Color;
use crate::space::{Body, Camera, Id, Point, Space, valid_point};
use crate::trigger::{Change, Trigger};

/// One value of a payload.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Datum {
    /// A number.
    Number(f64),
    /// A whole number too large for a `Number` to hold exactly.
    Integer(i64),
    /// `true` or `false`.
    Bool(bool),
    /// Text.
    Text(Name),
    /// A point or a direction in 2D.
    Vector2([f32; 2]),
    /// A point or a direction in 3D.
    Vector3(Point),
    /// A colour.
    Color(Color),
    /// A node or an entity, such as the `source` of a hit.
    Body(Body),
}

impl Datum {
    pub(crate) fn number(&self) -> Option<f64> {
        match *self {
            Self::Number(number) => number.is_finite().then_some(number),
            Self::Integer(integer) => Some(integer as f64),
            Self::Bool(boolean) => Some(boolean.into()),
            _ => None,
        }
    }

    pub(crate) fn whole(&self) -> Option<i64> {
        match *self {
            Self::Integer(integer) => Some(integer),
            _ => self.number().map(|it| it.round() as i64),
        }
    }

    pub(crate) fn vector(&self) -> Option<Vec3> {
        match *self {
            Self::Vector2([x, y]) => valid_point([x, y, 0.0]),
            Self::Vector3(point) => valid_point(point),
            _ => None,
        }
    }

    pub(crate) fn color(&self) -> Option<Color> {
        match self {
            Self::Color(color) => color.valid(),
            Self::Text(text) => Color::parse(text),
            _ => None,
        }
    }

    pub(crate) fn finite(&self) -> Option<Self> {
        match self {
            Self::Number(_) => self.number().map(Self::Number),
            Self::Vector2(_) | Self::Vector3(_) => self.vector().map(|_| self.clone()),
            Self::Color(_) => self.color().map(Self::Color),
            Self::Body(_) => self.body().map(Self::Body),
            Self::Integer(_) | Self::Bool(_) | Self::Text(_) => Some(self.clone()),
        }
    }

    pub(crate) fn body(&self) -> Option<Body> {
        match self {
            Self::Body(body) => Some(body.sanitized()),
            _ => None,
        }
    }
}

macro_rules! data_from {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for Datum {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}
data_from!(
    f64 => Number, f32 => Number, i32 => Number, u32 => Number, bool => Bool,
    &str => Text, String => Text, Name => Text,
    [f32; 2] => Vector2, Point => Vector3, Color => Color, Body => Body
);

impl Datum {
    /// A `Number` if that can hold it exactly, or else an `Integer`.
    pub fn exact(integer: i64) -> Self {
        match integer.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS {
            true => Self::Number(integer as f64),
            false => Self::Integer(integer),
        }
    }
}

/// The named values that come with an event. Up to six are held without allocating.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Payload(pub(crate) SmallVec<[(Name, Datum); 6]>);

impl Payload {
    /// The value under a key.
    pub fn get(&self, key: &str) -> Option<&Datum> {
        self.iter()
            .find(|(name, _)| *name == key)
            .map(|(_, datum)| datum)
    }

    /// Puts a value under a key, in place of any that was there.
    pub fn set(&mut self, key: impl Into<Name>, value: impl Into<Datum>) {
        let key = key.into();
        self.0.retain(|(name, _)| *name != key);
        self.0.push((key, value.into()));
    }

    /// Each key with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Datum)> {
        self.0.iter().map(|(name, datum)| (name.as_str(), datum))
    }
}

/// How far back a game may roll: ten seconds at 60 ticks a second.
pub(crate) const TICKS_REMEMBERED: u64 = 600;

/// Tells an event from every other of its signal, however often its tick is simulated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stamp {
    /// The game's tick.
    pub tick: u64,
    /// Any number that sets it apart on that tick, such as the victim's.
    pub id: u64,
}

/// Something that happened in the game. A bare signal name converts into one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// Which rules it fires.
    pub trigger: Trigger,
    /// What it happened to.
    pub target: Option<Body>,
    /// The values that rules bind with `@signal.…`.
    pub payload: Payload,
    /// The groups that the target is in, for conditions.
    pub groups: SmallVec<[Name; 2]>,
    /// The target's named children, for effects with a `target` of their own.
    pub parts: SmallVec<[(Name, Body); 1]>,
    /// For effects with `each`: the children of the target, and of the other bodies here, each after its
    /// parent's number.
    pub children: Vec<(Id, Body)>,
    /// For `reveal` and `count`: what each of those bodies says, with no markup.
    pub texts: Vec<(Id, Name)>,
    /// Its identity, in a game that rolls back.
    pub stamp: Option<Stamp>,
}

impl Event {
    /// A signal with no target and no payload.
    pub fn new(signal: impl Into<Name>) -> Self {
        Trigger::Signal(signal.into()).into()
    }

    /// A body has entered or left the area of this name. Give the body as the target, and the area
    /// as the payload's `source`.
    pub fn overlap(area: impl Into<Name>, change: Change) -> Self {
        Trigger::Overlap(area.into(), change).into()
    }

    /// Says what it happened to: a [`Body`], or just its number.
    #[must_use]
    pub fn target(mut self, body: impl Into<Body>) -> Self {
        self.target = Some(body.into());
        self
    }

    /// Adds a value to the payload.
    #[must_use]
    pub fn with(mut self, key: impl Into<Name>, value: impl Into<Datum>) -> Self {
        self.payload.set(key, value);
        self
    }

    /// Says that the target is in a group.
    #[must_use]
    pub fn in_group(mut self, group: impl Into<Name>) -> Self {
        self.groups.push(group.into());
        self
    }

    /// Gives one of the target's named children.
    #[must_use]
    pub fn part(mut self, name: impl Into<Name>, body: impl Into<Body>) -> Self {
        self.parts.push((name.into(), body.into()));
        self
    }

    /// Gives the target's children in order, for effects with `each`. Give the target first.
    #[must_use]
    pub fn with_children(mut self, children: impl IntoIterator<Item: Into<Body>>) -> Self {
        let parent = self.target.map_or(0, |it| it.id);
        self.children
            .extend(children.into_iter().map(|it| (parent, it.into())));
        self
    }

    /// Gives what the target says, for `reveal` and `count`. Give the target first.
    #[must_use]
    pub fn saying(mut self, text: impl Into<Name>) -> Self {
        self.texts
            .extend(self.target.map(|it| (it.id, text.into())));
        self
    }

    /// The target, its parts, and the bodies in the payload.
    pub fn bodies(&self) -> impl Iterator<Item = Body> {
        let given = self.payload.iter().filter_map(|(_, datum)| datum.body());
        self.target
            .into_iter()
            .chain(self.parts.iter().map(|it| it.1))
            .chain(given)
    }

    pub(crate) fn text_of(&self, body: Id) -> Option<&Name> {
        self.texts.iter().find(|it| it.0 == body).map(|it| &it.1)
    }

    /// Gives it a tick and an id, so that it plays once however often it is fired. See
    /// [`Player::roll_back`](crate::Player::roll_back).
    #[must_use]
    pub fn stamped(mut self, tick: u64, id: u64) -> Self {
        self.stamp = Some(Stamp { tick, id });
        self
    }

    /// Becomes another. Most of an event is room that it does not use, and that is not copied.
    #[inline]
    pub(crate) fn refill(&mut self, other: &mut Self) {
        fn take<A: Array>(own: &mut SmallVec<A>, other: &mut SmallVec<A>) {
            own.clear();
            if !other.is_empty() {
                own.append(other);
            }
        }
        let Self {
            trigger,
            target,
            payload,
            groups,
            parts,
            children,
            texts,
            stamp,
        } = other;
        (self.target, self.stamp) = (*target, *stamp);
        swap(&mut self.trigger, trigger);
        take(&mut self.payload.0, &mut payload.0);
        take(&mut self.groups, groups);
        take(&mut self.parts, parts);
        swap(&mut self.children, children);
        swap(&mut self.texts, texts);
    }

    /// The payload's `source`: the attacker, or the area of an overlap.
    pub(crate) fn source(&self) -> Option<Body> {
        self.payload.get("source")?.body()
    }
}

/// The space that an event happened in: its target's, or else that of a camera that suits its position.
pub(crate) fn space_of(event: &Event, cameras: &[Camera]) -> Space {
    let of_dimension = |is_3d: bool, otherwise: Space| {
        let mut spaces = cameras.iter().map(|camera| camera.space);
        spaces
            .find(|space| space.is_3d() == is_3d)
            .unwrap_or(otherwise)
    };
    match (event.target, event.payload.get("position")) {
        (Some(target), _) => target.space,
        (None, Some(Datum::Vector2(_))) => of_dimension(false, Space::TwoD(0)),
        (None, Some(Datum::Vector3(_))) => of_dimension(true, Space::ThreeD(0)),
        (None, Some(Datum::Body(body))) => body.space,
        (None, _) => cameras
            .first()
            .map(|camera| camera.space)
            .unwrap_or_default(),
    }
}

impl From<Trigger> for Event {
    fn from(trigger: Trigger) -> Self {
        Self {
            trigger,
            target: None,
            payload: Payload::default(),
            groups: SmallVec::new(),
            parts: SmallVec::new(),
            children: Vec::new(),
            texts: Vec::new(),
            stamp: None,
        }
    }
}

impl From<&str> for Event {
    fn from(signal: &str) -> Self {
        Self::new(signal)
    }
}
