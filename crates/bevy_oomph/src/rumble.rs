//! Rumble.
//!
//! Bevy adds a pad's requests up, and its `Stop` ends the game's own too. So each request is short, is
//! left to lapse, and asks only for what the running ones lack.

use std::time::Duration;

use bevy::ecs::entity::EntityHashMap;
use bevy::input::gamepad::{GamepadRumbleIntensity, GamepadRumbleRequest};
use bevy::prelude::*;

use crate::schedule::OomphSystems;
use crate::{Oomph, OomphUpdate};

/// gilrs sets the motors this often, so a shorter request would follow a rumble no more closely.
const REQUEST: Duration = Duration::from_millis(50);
/// gilrs counts in milliseconds, and divides by a request's length.
const SHORTEST: Duration = Duration::from_millis(1);

/// The sum of a pad's requests, which all lapse together.
struct Running {
    /// The low motor and the high one.
    motors: Vec2,
    until: Duration,
}

pub(crate) fn plugin(app: &mut App) {
    let has_pads = resource_exists::<Messages<GamepadRumbleRequest>>;
    app.add_systems(
        OomphUpdate,
        rumble.run_if(has_pads).in_set(OomphSystems::Show),
    );
}

fn rumble(
    oomph: Res<Oomph>,
    time: Res<Time<Real>>,
    pads: Query<Entity, With<Gamepad>>,
    mut running: Local<EntityHashMap<Running>>,
    mut requests: MessageWriter<GamepadRumbleRequest>,
) {
    let (wanted, now) = (&oomph.frame().rumble, time.elapsed());
    // `bevy_gilrs` drops a request by this same test, so the next neither overlaps it nor leaves a gap.
    running.retain(|_, it| it.until >= now);
    for (number, gamepad) in (0..).zip(pads.iter().sort_by_key::<Entity, _>(|pad| pad.index_u32()))
    {
        let of = |pad| wanted.iter().find(|rumble| rumble.pad == pad);
        let Some(rumble) = of(Some(number)).or_else(|| of(None)) else {
            continue;
        };
        let running = running.entry(gamepad).or_insert(Running {
            motors: Vec2::ZERO,
            until: now + REQUEST,
        });
        let motors = running.motors.max(Vec2::new(rumble.low, rumble.high));
        let (lacking, duration) = (motors - running.motors, running.until - now);
        if lacking != Vec2::ZERO && duration >= SHORTEST {
            // Bevy's strong motor is the heavy, low one.
            let intensity = GamepadRumbleIntensity {
                strong_motor: lacking.x,
                weak_motor: lacking.y,
            };
            requests.write(GamepadRumbleRequest::Add {
                duration,
                intensity,
                gamepad,
            });
            running.motors = motors;
        }
    }
}
