//! Gamepad motors.

use godot::classes::Input;
use godot::prelude::*;
use oomph::frame::Rumble;

/// Each frame renews it. Should the game hang, the pad still falls still.
const LEASE_S: f32 = 0.25;

/// The pads that Oomph has set going. The rest are the game's to rumble.
#[derive(Default)]
pub(super) struct Pads(Vec<i32>);

impl Pads {
    pub fn apply(&mut self, rumble: &[Rumble]) {
        if rumble.is_empty() && self.0.is_empty() {
            return;
        }
        let mut input = Input::singleton();
        let before = std::mem::take(&mut self.0);
        // Those for all pads come first, so that a pad's own entry has the last word.
        for motors in rumble
            .iter()
            .filter(|it| it.pad.is_none())
            .chain(rumble.iter().filter(|it| it.pad.is_some()))
        {
            let pads: Vec<i32> = match motors.pad {
                Some(pad) => vec![pad as i32],
                None => input
                    .get_connected_joypads()
                    .iter_shared()
                    .map(|pad| pad as i32)
                    .collect(),
            };
            for pad in pads {
                input
                    .start_joy_vibration_ex(pad, motors.high, motors.low)
                    .duration(LEASE_S)
                    .done();
                self.0.push(pad);
            }
        }
        for pad in before.into_iter().filter(|pad| !self.0.contains(pad)) {
            input.stop_joy_vibration(pad);
        }
    }
}
