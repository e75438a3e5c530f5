//! `OomphJumpGrace`: coyote time and the jump buffer for a game's own controller.

use godot::prelude::*;
use oomph::control::{JumpGrace, Movement};

use crate::control::host::{self, Lookup};

/// Coyote time and the jump buffer, for a controller of your own in 2D or 3D.
///
/// Keep one for each character, and call `step` on each physics tick:
///
/// ```gdscript
/// if grace.step(delta, is_on_floor(), Input.is_action_just_pressed("jump")):
///     velocity.y = JUMP_VELOCITY
/// ```
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct OomphJumpGrace {
    /// The entry of the rule file's `movement` whose `coyote_s` and `buffer_s` it uses.
    #[var]
    #[init(val = "default".into())]
    tuning: GString,
    grace: JumpGrace,
    lookup: Lookup,
}

#[godot_api]
impl OomphJumpGrace {
    /// Advances by `delta`, and returns whether to jump now. Each press gives one jump at most.
    /// During a hit-pause both windows stand still, and a press waits for its end.
    #[func]
    fn step(&mut self, delta: f64, on_floor: bool, just_pressed: bool) -> bool {
        if just_pressed {
            self.grace.press();
        }
        let tuning: Movement = self.lookup.or_default(&self.tuning);
        self.grace.step(
            host::unless_frozen(delta),
            on_floor,
            tuning.coyote_s,
            tuning.buffer_s,
        )
    }

    /// Notes a press between two steps, as from `_input`.
    #[func]
    fn press(&mut self) {
        self.grace.press();
    }

    /// Spends a waiting press on a jump that needs no floor, such as a wall jump. Returns whether
    /// there was one.
    #[func]
    fn spend_press(&mut self) -> bool {
        self.grace.spend_press()
    }

    /// Closes the coyote window. Call it when a spring or a blow launches the character.
    #[func]
    fn leave_floor(&mut self) {
        self.grace.leave_floor();
    }

    /// The seconds for which a press would still jump: the whole window on the floor, then down to 0.
    #[func]
    fn get_coyote_left(&self) -> f64 {
        self.grace.coyote_left_s()
    }

    /// The seconds for which a waiting press still counts, or 0.
    #[func]
    fn get_buffer_left(&self) -> f64 {
        self.grace.buffer_left_s()
    }
}
