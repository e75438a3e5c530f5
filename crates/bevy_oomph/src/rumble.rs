//! Rumble.

use std::time::Duration;

use bevy::ecs::entity::EntityHashMap;
use bevy::input::gamepad::{GamepadRumbleIntensity, GamepadRumbleRequest};
use bevy::prelude::*;

use crate::plugin::Stage;
use crate::{Oomph, OomphUpdate};

/// Each request is this short, so that a game which hangs does not leave a pad buzzing.
const REQUEST: Duration = Duration::from_millis(250);

pub(crate) fn plugin(app: &mut App) {
    let has_pads = resource_exists::<Messages<GamepadRumbleRequest>>;
    app.add_systems(OomphUpdate, rumble.run_if(has_pads).in_set(Stage::Show));
}

fn rumble(
    oomph: Res<Oomph>,
    time: Res<Time<Real>>,
    pads: Query<Entity, With<Gamepad>>,
    mut running: Local<EntityHashMap<([f32; 2], Duration)>>,
    mut requests: MessageWriter<GamepadRumbleRequest>,
) {
    let wanted = &oomph.frame().rumble;
    running.retain(|pad, _| pads.contains(*pad));
    for (number, gamepad) in (0..).zip(pads.iter().sort_by_key::<Entity, _>(|pad| pad.index_u32()))
    {
        let of = |pad| wanted.iter().find(|rumble| rumble.pad == pad);
        let motors = of(Some(number))
            .or_else(|| of(None))
            .map(|rumble| [rumble.low, rumble.high]);
        if let Some((earlier, since)) = running.get(&gamepad) {
            if motors == Some(*earlier) && time.elapsed() - *since < REQUEST / 2 {
                continue;
            }
            // Bevy adds requests up.
            requests.write(GamepadRumbleRequest::Stop { gamepad });
            running.remove(&gamepad);
        }
        if let Some([strong_motor, weak_motor]) = motors {
            let intensity = GamepadRumbleIntensity {
                strong_motor,
                weak_motor,
            };
            requests.write(GamepadRumbleRequest::Add {
                duration: REQUEST,
                intensity,
                gamepad,
            });
            running.insert(gamepad, ([strong_motor, weak_motor], time.elapsed()));
        }
    }
}
