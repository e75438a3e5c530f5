//! Saying what happened.

use std::sync::atomic::{AtomicU64, Ordering};

use bevy::color::{Color, ColorToComponents};
use bevy::prelude::*;
use oomph::{Change, Datum, Name, Space, Trigger};

use crate::plugin::Stage;
use crate::scene::Scene;
use crate::space::{DEEP, FLAT, to_core};
use crate::{Oomph, OomphUpdate};

/// How many events may wait for the rules to load. Past it, the oldest gives way.
const MOST_EARLY: usize = 256;

/// Something that happened. Give it to [`fire`](OomphCommands::fire), or `trigger` it as any event.
#[derive(Event, Clone, Debug)]
pub struct Fire {
    trigger: Trigger,
    target: Option<Entity>,
    payload: Vec<(Name, Value)>,
    stamp: Option<[u64; 2]>,
    pub(crate) ticket: Option<Playing>,
    pub(crate) is_transition: bool,
    /// Oomph's own components fire signals that a game need have no rule for.
    is_optional: bool,
}

impl Fire {
    /// A signal with no target and no payload.
    pub fn new(signal: impl Into<Name>) -> Self {
        Self::of(Trigger::Signal(signal.into()))
    }

    fn of(trigger: Trigger) -> Self {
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

    /// An event with no target is in the space of its `source`, or else in that of the cameras.
    fn space(&self, scene: &Scene) -> Space {
        let given = self.payload.iter().filter_map(|(_, value)| match value {
            Value::Entity(entity) => Some(scene.body(*entity, false)?.space),
            Value::Flat(_) => Some(FLAT),
            Value::Plain(_) | Value::Deep(_) => None,
        });
        { given }.next().unwrap_or_else(|| scene.tree.main_space())
    }

    fn deliver(&self, oomph: &mut Oomph, scene: &Scene) {
        let book = oomph.player.rules().book();
        let of_transition = self
            .is_transition
            .then(|| book.transition_needs(self.trigger.name()))
            .flatten();
        let needs = of_transition.as_ref().or_else(|| book.needs(&self.trigger));
        if needs.is_none() && self.is_optional {
            return;
        }
        let body = |entity| scene.body(entity, needs.is_some_and(|needs| needs.reach));
        let mut event = oomph::Event::from(self.trigger.clone());
        if let Some([tick, id]) = self.stamp {
            event = event.stamped(tick, id);
        }
        event.target = self.target.and_then(body);
        if let (Some(target), Some(needs)) = (self.target, needs) {
            let groups = scene.groups(target).map_or(&[][..], |groups| &groups.0);
            let is_in = |group: &&Name| groups.iter().any(|own| own == group.as_str());
            event
                .groups
                .extend(needs.groups.iter().filter(is_in).cloned());
            let part = |name: &Name| Some((name.clone(), body(scene.part(target, name)?)?));
            event.parts.extend(needs.parts.iter().filter_map(part));
        }
        let space = event
            .target
            .map_or_else(|| self.space(scene), |target| target.space);
        let flat = |vector| {
            let [x, y, _] = to_core(FLAT, vector);
            Datum::Vector2([x, y])
        };
        for (key, value) in &self.payload {
            let datum = match value {
                Value::Plain(datum) => Some(datum.clone()),
                Value::Deep(vector) if space == DEEP => {
                    Some(Datum::Vector3(to_core(DEEP, *vector)))
                }
                Value::Deep(vector) => Some(flat(*vector)),
                Value::Flat(vector) => Some(flat(vector.extend(0.0))),
                Value::Entity(entity) => body(*entity).map(Datum::Body),
            };
            if let Some(datum) = datum {
                event.payload.set(key.clone(), datum);
            }
        }
        let gone = event
            .target
            .filter(|_| self.target.is_some_and(|target| !scene.exists(target)));
        let handle = match self.is_transition {
            true => oomph.player.transition(event),
            false => oomph.player.fire(event),
        };
        if let Some(gone) = gone {
            oomph.player.remove_target(gone.id);
        }
        if let Some(ticket) = self.ticket.filter(|_| oomph.player.is_running(handle)) {
            oomph.handles.insert(ticket, handle);
            if *oomph.tickets.entry(handle).or_insert(ticket) != ticket {
                oomph.repeats.push((handle, ticket));
            }
        }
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
enum Value {
    Plain(Datum),
    Flat(Vec2),
    Deep(Vec3),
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
    Vec2 => Flat, Vec3 => Deep, Entity => Entity
);

impl From<Color> for PayloadValue {
    fn from(color: Color) -> Self {
        Self(Value::Plain(Datum::Color(
            color.to_srgba().to_f32_array().into(),
        )))
    }
}

/// Names one fired event, to stop it or wait for it. Once that has finished, it does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Playing(u64);

/// Firing, as commands.
pub trait OomphCommands {
    /// Says that something happened: a [`Fire`], or just a signal's name.
    fn fire(&mut self, event: impl Into<Fire>) -> Playing;

    /// Starts the transition of this name. [`SwapScene`](crate::SwapScene) says when the screen is covered.
    fn transition(&mut self, event: impl Into<Fire>) -> Playing;

    /// Stops what one event started.
    fn stop_playing(&mut self, playing: Playing);

    /// Says that the game is about to simulate again from `tick` on. Each [stamped](Fire::stamped)
    /// event of those ticks that is not fired again on this frame is cancelled.
    fn roll_back_effects(&mut self, tick: u64);

    /// Reports a collision event of any physics crate. If either entity is an
    /// [`OomphArea`](crate::OomphArea), its overlap rules fire on the other.
    fn overlap(&mut self, one: Entity, other: Entity, change: Change);
}

impl OomphCommands for Commands<'_, '_> {
    fn fire(&mut self, event: impl Into<Fire>) -> Playing {
        // The core's own handle does not exist until the command is applied.
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let ticket = Playing(NEXT.fetch_add(1, Ordering::Relaxed));
        self.trigger(Fire {
            ticket: Some(ticket),
            ..event.into()
        });
        ticket
    }

    fn transition(&mut self, event: impl Into<Fire>) -> Playing {
        self.fire(Fire {
            is_transition: true,
            ..event.into()
        })
    }

    fn stop_playing(&mut self, playing: Playing) {
        self.queue(move |world: &mut World| world.resource_mut::<Oomph>().stop(playing));
    }

    fn roll_back_effects(&mut self, tick: u64) {
        self.queue(move |world: &mut World| {
            let mut oomph = world.resource_mut::<Oomph>();
            oomph
                .early
                .retain(|fire| fire.stamp.is_none_or(|[fired_on, _]| fired_on < tick));
            oomph.player.roll_back(tick);
        });
    }

    fn overlap(&mut self, one: Entity, other: Entity, change: Change) {
        self.run_system_cached_with(fire_overlap, (one, other, change));
    }
}

fn fire_overlap(
    In((one, other, change)): In<(Entity, Entity, Change)>,
    scene: Scene,
    mut commands: Commands,
) {
    for (area, body) in [(one, other), (other, one)] {
        if let Some(name) = scene.area(area) {
            let trigger = Trigger::Overlap(name.0.as_str().into(), change);
            commands.trigger(Fire::of(trigger).target(body).with("source", area));
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(receive).add_systems(
        OomphUpdate,
        deliver_early.after(Stage::Prepare).before(Stage::Step),
    );
}

fn receive(fire: On<Fire>, mut oomph: ResMut<Oomph>, scene: Scene) {
    if oomph.is_ready() && oomph.early.is_empty() {
        return fire.deliver(&mut oomph, &scene);
    }
    if oomph.early.len() == MOST_EARLY {
        oomph.early.pop_front();
    }
    oomph.early.push_back(fire.clone());
}

fn deliver_early(mut oomph: ResMut<Oomph>, scene: Scene) {
    while oomph.is_ready()
        && let Some(fire) = oomph.early.pop_front()
    {
        fire.deliver(&mut oomph, &scene);
    }
}
