//! Saying what happened.

use bevy::color::{Color, ColorToComponents};
use bevy::prelude::*;
use oomph::{Datum, Name, Trigger};

/// Something that happened. Give it to [`fire`](OomphCommands::fire), or `trigger` it as any event.
#[derive(Event, Clone, Debug)]
pub struct Fire {
    pub(crate) trigger: Trigger,
    pub(crate) target: Option<Entity>,
    pub(crate) payload: Vec<(Name, Value)>,
    pub(crate) stamp: Option<[u64; 2]>,
    pub(crate) ticket: Option<Playing>,
    pub(crate) is_transition: bool,
    /// Oomph's own components fire signals that a game need have no rule for.
    pub(crate) is_optional: bool,
}

impl Fire {
    /// A signal with no target and no payload.
    pub fn new(signal: impl Into<Name>) -> Self {
        Self::of(Trigger::Signal(signal.into()))
    }

    pub(crate) fn of(trigger: Trigger) -> Self {
        Self {
            trigger,
            target: None,
            payload: Vec::new(),
            stamp: None,
            ticket: None,
            is_transition: false,
            is_optional: false,
        }
    }

    /// Says what it happened to.
    #[must_use]
    pub fn target(mut self, entity: Entity) -> Self {
        self.target = Some(entity);
        self
    }

    /// Adds a value that rules can bind as `@signal.key`.
    #[must_use]
    pub fn with(mut self, key: impl Into<Name>, value: impl Into<PayloadValue>) -> Self {
        self.payload.push((key.into(), value.into().0));
        self
    }

    /// For rollback: says on which tick it happened, and which of that tick's events it is. Fired again
    /// with the same stamp, it plays nothing more.
    #[must_use]
    pub fn stamped(mut self, tick: u64, id: u64) -> Self {
        self.stamp = Some([tick, id]);
        self
    }

    pub(crate) fn optional(mut self) -> Self {
        self.is_optional = true;
        self
    }
}

impl From<&str> for Fire {
    fn from(signal: &str) -> Self {
        Self::new(signal)
    }
}

/// One value of a payload: a number, a `bool`, text, a `Color`, an `Entity`, or a point or
/// direction in Bevy's world as a `Vec2` or `Vec3`.
#[derive(Clone, Debug)]
pub struct PayloadValue(Value);

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Plain(Datum),
    TwoD(Vec2),
    ThreeD(Vec3),
    Entity(Entity),
}

macro_rules! values_from {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for PayloadValue {
            fn from(value: $type) -> Self {
                Self(Value::$variant(value.into()))
            }
        }
    )*};
}
values_from!(
    f64 => Plain, f32 => Plain, i32 => Plain, u32 => Plain, bool => Plain, &str => Plain, String => Plain,
    Vec2 => TwoD, Vec3 => ThreeD, Entity => Entity
);

impl From<i64> for PayloadValue {
    fn from(integer: i64) -> Self {
        Self(Value::Plain(Datum::exact(integer)))
    }
}

impl From<Color> for PayloadValue {
    fn from(color: Color) -> Self {
        Self(Value::Plain(Datum::Color(
            color.to_srgba().to_f32_array().into(),
        )))
    }
}

/// Names one fired event, to stop it or wait for it. Once that has finished, it does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Playing(pub(crate) u64);
