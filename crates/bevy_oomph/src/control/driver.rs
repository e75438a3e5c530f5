//! What the three motors share: a tuning, the step's length, signals and knockback.

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use oomph::Name;
use oomph::control::{MotorEvent, Movement};

use crate::control::shared::{flip_out, own_delta, warn_of_missing};
use crate::scene::Scene;
use crate::space::from_core;
use crate::{Fire, Knockback, Oomph, OomphCommands, OwnTimeScale, Playing};

#[derive(Clone, Debug, Default)]
pub(super) struct Driver {
    pub name: Name,
    pub tuning: Movement,
    /// The length of the current fixed step, until that is taken.
    pub delta_s: f64,
    pub events: Vec<MotorEvent>,
    /// The signals that last until a later one ends them.
    held: Vec<(&'static str, Playing)>,
}

impl Driver {
    pub fn new(name: Name) -> Self {
        Self { name, ..default() }
    }
}

pub(super) trait Driven: Component<Mutability = Mutable> {
    const IS_3D: bool = false;
    fn driver(&mut self) -> &mut Driver;
    fn knock(&mut self, velocity: Vec3);
}

pub(super) fn plugin<M: Driven>(app: &mut App) {
    app.add_observer(take_knockback::<M>)
        .add_systems(FixedPreUpdate, begin_step::<M>)
        .add_systems(FixedLast, report::<M>);
}

fn begin_step<M: Driven>(
    mut oomph: ResMut<Oomph>,
    time: Res<Time>,
    mut bodies: Query<(&mut M, &OwnTimeScale)>,
) {
    for (mut body, scale) in &mut bodies {
        let (driver, rules) = (body.driver(), oomph.rules());
        let found = if M::IS_3D {
            rules.movement_3d(&driver.name)
        } else {
            rules.movement(&driver.name)
        };
        // The stand-in for a missing tuning is in pixels, which in 3D would be a flight.
        driver.delta_s = if M::IS_3D && found.is_none() {
            0.0
        } else {
            own_delta(&time, scale)
        };
        match found {
            Some(tuning) => driver.tuning.clone_from(tuning),
            None => warn_of_missing(&mut oomph, "movement", &driver.name),
        }
    }
}

fn report<M: Driven>(mut bodies: Query<(Entity, &mut M)>, scene: Scene, mut commands: Commands) {
    for (entity, mut body) in &mut bodies {
        let Driver { events, held, .. } = body.driver();
        for event in events.drain(..) {
            let mut fire = Fire::new(event.signal).target(entity).optional();
            // What lasts goes along with the body.
            if !event.lasts {
                let feet = scene
                    .body(entity, true)
                    .map(|it| from_core(it.space, it.position) - Vec3::Y * it.feet);
                fire = fire.with("position", feet.unwrap_or_default());
            }
            fire = event
                .kind
                .into_iter()
                .fold(fire, |fire, it| fire.with("kind", it));
            fire = event
                .speed
                .into_iter()
                .fold(fire, |fire, it| fire.with("speed", it));
            fire = event
                .direction
                .into_iter()
                .fold(fire, |fire, [x, y, z]| match M::IS_3D {
                    true => fire.with("direction", Vec3::from([x, y, z].map(|it| it as f32))),
                    false => fire.with("direction", flip_out([x, y])),
                });
            for (_, playing) in held.extract_if(.., |it| Some(it.0) == event.ends) {
                commands
                    .queue(move |world: &mut World| world.resource_mut::<Oomph>().let_go(playing));
            }
            let playing = commands.fire(fire);
            held.extend(event.lasts.then_some((event.signal, playing)));
        }
    }
}

fn take_knockback<M: Driven>(knockback: On<Knockback>, mut bodies: Query<&mut M>) {
    if let Ok(mut body) = bodies.get_mut(knockback.entity) {
        body.knock(knockback.velocity);
    }
}
