//! Reading an input action so that each press is seen exactly once.

use godot::classes::{Engine, Input, InputMap};
use godot::prelude::*;

/// One input action, polled on physics ticks.
#[derive(Default)]
pub(super) struct Button {
    tick: Option<u64>,
    down: bool,
    held: bool,
    /// `Input.action_press` inside a tick is down at once, but "just pressed" only on the next.
    seen_early: bool,
}

impl Button {
    /// For a node that has just been made. An action that is down already is no press.
    pub fn new(action: &StringName) -> Self {
        Self {
            down: is_action(action) && Input::singleton().is_action_pressed(action),
            ..Self::default()
        }
    }

    /// Whether it has been pressed since the last poll, even if it is up again by now.
    pub fn poll(&mut self, action: &StringName) -> bool {
        let tick = Engine::singleton().get_physics_frames();
        let since = self.tick.replace(tick).map_or(1, |last| tick - last);
        let (input, known) = (Input::singleton(), is_action(action));
        let down = known && input.is_action_pressed(action);
        let just = known && since > 0 && input.is_action_just_pressed(action);
        let edge = down && !self.down;
        // After a gap the game has been paused, and the press belongs to the menu that it closed.
        let pressed = since <= 1 && (edge || (just && !self.seen_early));
        self.seen_early = (edge && !just) || (since == 0 && self.seen_early);
        self.held = down && (pressed || self.held);
        self.down = down;
        pressed
    }

    /// Whether the last press is still down.
    pub fn held(&self) -> bool {
        self.held
    }
}

pub(super) fn is_action(action: &StringName) -> bool {
    InputMap::singleton().has_action(action)
}

/// How far an action is pushed, from 0 to 1.
pub(super) fn strength(action: &StringName) -> f64 {
    match is_action(action) {
        true => Input::singleton().get_action_strength(action).into(),
        false => 0.0,
    }
}

/// A stick's tilt to the right and down, with no dead zone taken out: the actions' own is square.
pub(super) fn tilt(left_right_up_down: [&StringName; 4]) -> [f64; 2] {
    let raw =
        |action| is_action(action).then(|| Input::singleton().get_action_raw_strength(action));
    let [left, right, up, down] =
        left_right_up_down.map(|action| f64::from(raw(action).unwrap_or_default()));
    [right - left, down - up]
}

/// The mistake, if the project has no such action. An empty name asks for none.
pub(super) fn unknown_action(action: &StringName) -> Option<String> {
    // The editor's own `InputMap` does not hold the project's actions.
    let setting = format!("input/{action}");
    let declared = godot::classes::ProjectSettings::singleton().has_setting(&setting);
    (!action.is_empty() && !declared && !is_action(action)).then(|| {
        format!("There is no input action `{action}`. Add it under Project Settings > Input Map.")
    })
}
