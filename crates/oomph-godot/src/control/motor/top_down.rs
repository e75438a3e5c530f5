//! `OomphTopDown2D`: the top-down motor as a node.

use godot::classes::CharacterBody2D;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use oomph::control::{Movement, TopDown};

use crate::control::button::{self, Button};
use crate::control::host::{self, Lookup, pair, vector};
use crate::control::motor::body;
use crate::control::motor::events::Announcer;
use crate::engine;

/// Walks and rolls its parent `CharacterBody2D` in a game that is seen from above, by an entry of the
/// rule file's `movement`.
///
/// It makes the body a floating one, and calls `move_and_slide` itself. A change that the game makes to
/// the body's `velocity` is taken up. It fires the Oomph signals `walk`, `roll` and their ends on the body.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct OomphTopDown2D {
    /// The name of an entry of `movement`. `top_down` and `shmup` are built in.
    #[export]
    #[var(set)]
    #[init(val = "top_down".into())]
    tuning: GString,

    /// Whether it reads the input actions. Switch it off for a body that code alone drives.
    #[export_group(name = "Input")]
    #[export]
    #[init(val = true)]
    read_actions: bool,
    /// The input action that goes left.
    #[export]
    #[init(val = "ui_left".into())]
    left_action: StringName,
    /// The input action that goes right.
    #[export]
    #[init(val = "ui_right".into())]
    right_action: StringName,
    /// The input action that goes up.
    #[export]
    #[init(val = "ui_up".into())]
    up_action: StringName,
    /// The input action that goes down.
    #[export]
    #[init(val = "ui_down".into())]
    down_action: StringName,
    /// The input action that rolls.
    #[export]
    #[init(val = "ui_accept".into())]
    roll_action: StringName,
    /// The input action that slows the body to its `focus_speed` while it is held.
    #[export]
    focus_action: StringName,

    /// The way to go, from code. A length of 1 is the top speed. It adds to the input actions.
    #[var]
    move_input: Vector2,
    /// Whether code holds the focus button.
    #[var]
    focus_input: bool,

    motor: TopDown,
    lookup: Lookup,
    announcer: Announcer,
    has_ticked: bool,
    roll_button: Button,
    /// What the last tick left in the body's `velocity`, to tell when the game has changed it.
    velocity_left: Vector2,
    base: Base<Node>,
}

#[godot_api]
impl INode for OomphTopDown2D {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            _ if engine::in_editor() => {}
            NodeNotification::READY => {
                self.roll_button = Button::new(&self.roll_action);
                host::start_ticking(&mut self.base_mut());
            }
            NodeNotification::PHYSICS_PROCESS => self.tick(),
            NodeNotification::EXIT_TREE => self.announcer.let_go(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        host::warnings(
            self.mistakes()
                .chain(host::unknown::<Movement>(&self.tuning)),
        )
    }
}

#[godot_api]
impl OomphTopDown2D {
    /// The body has begun a roll.
    #[signal]
    fn rolled(direction: Vector2);

    /// That roll is over.
    #[signal]
    fn roll_ended();

    /// Chooses another entry of `movement`.
    #[func]
    fn set_tuning(&mut self, tuning: GString) {
        self.tuning = tuning;
        self.base_mut().update_configuration_warnings();
    }

    /// Presses the roll button from code.
    #[func]
    fn press_roll(&mut self) {
        self.motor.press_roll();
    }

    /// Whether the body is in a roll.
    #[func]
    fn is_rolling(&self) -> bool {
        self.motor.is_rolling()
    }

    /// Whether it is in the part of a roll in which the game should not hurt it.
    #[func]
    fn is_invulnerable(&self) -> bool {
        self.motor.is_invulnerable()
    }

    /// The way that the body last went. At first that is right.
    #[func]
    fn get_facing(&self) -> Vector2 {
        vector(self.motor.facing())
    }

    /// Throws the body at this velocity, and ignores input for the tuning's `stun_s`. A rule's
    /// `knockback` on the body does this by itself.
    #[func]
    fn knock(&mut self, velocity: Vector2) {
        self.motor.knock(pair(velocity));
        self.publish_velocity();
    }

    /// Forgets the speed, the roll and any waiting press, as after a respawn.
    #[func]
    fn reset(&mut self) {
        self.motor = TopDown::default();
        self.announcer.let_go();
        self.publish_velocity();
    }

    /// Keeps the presses made during the body's own hit-pause, when this node gets no ticks.
    #[func]
    fn _listen_while_frozen(&mut self) {
        if host::in_own_hit_pause(&self.base()) {
            self.listen();
        }
    }
}

impl OomphTopDown2D {
    fn body(&self) -> Option<Gd<CharacterBody2D>> {
        self.base().get_parent()?.try_cast().ok()
    }

    fn ways(&self) -> [&StringName; 4] {
        [
            &self.left_action,
            &self.right_action,
            &self.up_action,
            &self.down_action,
        ]
    }

    fn mistakes(&self) -> impl Iterator<Item = String> {
        let actions = self
            .ways()
            .into_iter()
            .chain([&self.roll_action, &self.focus_action]);
        let unknown = actions
            .filter(|_| self.read_actions)
            .filter_map(button::unknown_action);
        self.body()
            .is_none()
            .then(|| body::NO_BODY.into())
            .into_iter()
            .chain(unknown)
    }

    fn listen(&mut self) {
        if self.read_actions && self.roll_button.poll(&self.roll_action) {
            self.motor.press_roll();
        }
    }

    fn publish_velocity(&mut self) {
        self.velocity_left = vector(self.motor.velocity());
        if let Some(mut body) = self.body() {
            body.set_velocity(self.velocity_left);
        }
    }

    fn tick(&mut self) {
        if !std::mem::replace(&mut self.has_ticked, true) {
            host::report(&self.base(), self.mistakes());
        }
        self.listen();
        let dt = host::tick_of(&self.base());
        let Some(mut body) = self.body().filter(|_| dt > 0.0) else {
            return;
        };
        let tuning: Movement = self.lookup.or_default(&self.tuning);
        let (mut input, mut is_focused) = (self.move_input, self.focus_input);
        if self.read_actions {
            input += vector(tuning.stick(button::tilt(self.ways())));
            is_focused |= button::strength(&self.focus_action) > 0.0;
        }
        self.motor.set_move(pair(input));
        self.motor.set_focus(is_focused);
        let velocity = host::taken_up(
            self.motor.velocity(),
            pair(self.velocity_left),
            pair(body.get_velocity()),
        );
        self.motor.set_velocity(velocity);

        let motion = self
            .motor
            .step(&tuning, dt, |from, by| body::blocked(&mut body, from, by));
        let (events, mut node) = (self.motor.take_events().collect(), self.to_gd().upcast());
        self.announcer.announce(events, &mut node, &body, || {
            body.get_global_position().to_variant()
        });
        self.motor.moved(body::float(&mut body, &motion));
        self.publish_velocity();
    }
}
