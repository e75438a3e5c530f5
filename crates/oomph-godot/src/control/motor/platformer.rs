//! `OomphPlatformer2D`: the platformer motor as a node.

use godot::classes::CharacterBody2D;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use oomph::control::{Aid, Motor, Movement};

use crate::control::button::{self, Button};
use crate::control::host::{self, Lookup, pair, vector};
use crate::control::motor::body;
use crate::control::motor::events::Announcer;
use crate::engine;

/// Runs and jumps its parent `CharacterBody2D`, by an entry of the rule file's `movement`.
///
/// It calls `move_and_slide` itself, so the body needs no script. A change that the game makes to
/// the body's `velocity`, as for a spring, is taken up. Gravity pulls away from the body's `up_direction`.
/// It fires the Oomph signals `jump`, `land`, `wall_jump`, `wall_slide`, `dash` and others on the body.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct OomphPlatformer2D {
    /// The name of an entry of `movement`. `default`, `tight`, `floaty`, `heavy`, `celeste` and `agile`
    /// are built in.
    #[export]
    #[var(set)]
    #[init(val = "default".into())]
    tuning: GString,

    /// Whether it reads the input actions. Switch it off for a body that code alone drives.
    #[export_group(name = "Input")]
    #[export]
    #[init(val = true)]
    read_actions: bool,
    /// The input action that jumps.
    #[export]
    #[init(val = "ui_accept".into())]
    jump_action: StringName,
    /// The input action that runs left.
    #[export]
    #[init(val = "ui_left".into())]
    left_action: StringName,
    /// The input action that runs right.
    #[export]
    #[init(val = "ui_right".into())]
    right_action: StringName,
    /// The input action that aims a dash up.
    #[export]
    #[init(val = "ui_up".into())]
    up_action: StringName,
    /// The input action that aims a dash down, and drops through a platform together with a jump.
    #[export]
    #[init(val = "ui_down".into())]
    down_action: StringName,
    /// The input action that dashes.
    #[export]
    dash_action: StringName,
    /// Whether input means the body's own right and down when gravity turns. Switch it on if the camera turns too.
    #[export]
    input_turns_with_gravity: bool,

    /// Whether it may slide down walls, if its tuning has `wall_slide`.
    #[export_group(name = "Moves")]
    #[export]
    #[init(val = true)]
    wall_slide: bool,
    /// Whether it may jump off walls, if its tuning has `wall_jump`.
    #[export]
    #[init(val = true)]
    wall_jump: bool,
    /// Whether it may dash, if its tuning has `dash`.
    #[export]
    #[init(val = true)]
    dash: bool,

    /// Whether a jump just after a ledge works.
    #[export_group(name = "Aids")]
    #[export]
    #[init(val = true)]
    coyote_time: bool,
    /// Whether a press just before landing counts.
    #[export]
    #[init(val = true)]
    jump_buffer: bool,
    /// Whether letting go cuts the jump short.
    #[export]
    #[init(val = true)]
    variable_height: bool,
    /// Whether the top of a jump lasts longer.
    #[export]
    #[init(val = true)]
    apex_float: bool,
    /// Whether the way down is quicker than the way up.
    #[export]
    #[init(val = true)]
    fast_fall: bool,
    /// Whether a head that clips a corner slides past it.
    #[export]
    #[init(val = true)]
    corner_correction: bool,

    /// Run input from code, from -1 for left to 1 for right. It adds to the input actions.
    #[var]
    run_input: f64,
    /// The same, from -1 for up to 1 for down.
    #[var]
    vertical_input: f64,

    motor: Motor,
    lookup: Lookup,
    has_ticked: bool,
    button: Button,
    dash_button: Button,
    announcer: Announcer,
    held_by_code: bool,
    /// What the last tick left in the body's `velocity`, to tell when the game has changed it.
    velocity_left: Vector2,
    base: Base<Node>,
}

#[godot_api]
impl INode for OomphPlatformer2D {
    // Notifications, unlike `_physics_process`, still arrive when a script extends the node.
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            _ if engine::in_editor() => {}
            NodeNotification::READY => {
                self.button = Button::new(&self.jump_action);
                self.dash_button = Button::new(&self.dash_action);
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
impl OomphPlatformer2D {
    /// The body has jumped. `kind` is `floor`, `coyote`, `air` or `wall`.
    #[signal]
    fn jumped(kind: StringName);

    /// The body has landed, at this speed in pixels a second.
    #[signal]
    fn landed(speed: f64);

    /// The body has jumped off a wall, this way. `jumped` comes too.
    #[signal]
    fn wall_jumped(direction: Vector2);

    /// The body has begun to slide down a wall, which faces this way.
    #[signal]
    fn wall_slide_started(direction: Vector2);

    /// That slide is over.
    #[signal]
    fn wall_slide_ended();

    /// The body has begun a dash.
    #[signal]
    fn dashed(direction: Vector2);

    /// That dash is over.
    #[signal]
    fn dash_ended();

    /// Down and jump have dropped the body through a platform.
    #[signal]
    fn dropped();

    /// The jump input has been pressed, whether or not a jump comes of it.
    #[signal]
    fn jump_pressed();

    /// Chooses another entry of `movement`.
    #[func]
    fn set_tuning(&mut self, tuning: GString) {
        self.tuning = tuning;
        self.base_mut().update_configuration_warnings();
    }

    /// Presses the jump button from code. It stays down until `release_jump`.
    #[func]
    fn press_jump(&mut self) {
        self.held_by_code = true;
        self.press();
    }

    /// Lets go of the button that `press_jump` pressed.
    #[func]
    fn release_jump(&mut self) {
        self.held_by_code = false;
    }

    /// Presses the dash button from code.
    #[func]
    fn press_dash(&mut self) {
        self.motor.press_dash();
    }

    /// Gives back every charge of the dash, as a landing does.
    #[func]
    fn refill_dash(&mut self) {
        self.motor.refill_dash();
    }

    /// How many dashes there are before the next landing.
    #[func]
    fn get_dashes_left(&mut self) -> u32 {
        let tuning = self.movement();
        self.motor.dashes_left(&tuning)
    }

    /// Whether the body is in a dash.
    #[func]
    fn is_dashing(&self) -> bool {
        self.motor.is_dashing()
    }

    /// Whether the body slides down a wall.
    #[func]
    fn is_wall_sliding(&self) -> bool {
        self.motor.is_wall_sliding()
    }

    /// The side that the body last ran to: -1 for its left, or 1 for its right.
    #[func]
    fn get_facing(&self) -> f64 {
        self.motor.facing()
    }

    /// Throws the body at this velocity, and ignores input for the tuning's `stun_s`. A rule's
    /// `knockback` on the body does this by itself.
    #[func]
    pub fn knock(&mut self, velocity: Vector2) {
        self.motor.knock(pair(velocity));
        self.publish_velocity();
    }

    /// Drops the body through the one-way platform that it stands on. Returns whether there was one.
    #[func]
    fn drop_through(&mut self) -> bool {
        self.motor.on_floor()
            && self
                .body()
                .is_some_and(|mut body| body::drop_through(&mut body))
    }

    /// Forgets the speed, the jump and any waiting press, as after a respawn.
    #[func]
    fn reset(&mut self) {
        self.motor = Motor::default();
        self.announcer.let_go();
        self.publish_velocity();
    }

    /// The seconds for which a press would still jump: the whole window on the floor, then down to 0.
    #[func]
    fn get_coyote_left(&self) -> f64 {
        self.motor.grace().coyote_left_s()
    }

    /// The seconds for which a waiting press still counts, or 0.
    #[func]
    fn get_buffer_left(&self) -> f64 {
        self.motor.grace().buffer_left_s()
    }

    /// Whether the jump button is down, by its input action or from code.
    #[func]
    fn is_jump_held(&self) -> bool {
        self.held_by_code || (self.read_actions && self.button.held())
    }

    /// Keeps the presses made during the body's own hit-pause, when this node gets no ticks.
    #[func]
    fn _listen_while_frozen(&mut self) {
        if host::in_own_hit_pause(&self.base()) {
            self.listen();
        }
    }
}

impl OomphPlatformer2D {
    fn body(&self) -> Option<Gd<CharacterBody2D>> {
        self.base().get_parent()?.try_cast().ok()
    }

    fn mistakes(&self) -> impl Iterator<Item = String> {
        let actions = [
            &self.jump_action,
            &self.left_action,
            &self.right_action,
            &self.up_action,
            &self.down_action,
            &self.dash_action,
        ];
        let unknown =
            (actions.into_iter().filter(|_| self.read_actions)).filter_map(button::unknown_action);
        body::mistake(self.body())
            .map(String::from)
            .into_iter()
            .chain(unknown)
            .chain(host::no_dash(&self.tuning, &self.dash_action))
    }

    fn movement(&mut self) -> Movement {
        let switches = [
            (Aid::CoyoteTime, self.coyote_time),
            (Aid::JumpBuffer, self.jump_buffer),
            (Aid::VariableHeight, self.variable_height),
            (Aid::ApexFloat, self.apex_float),
            (Aid::FastFall, self.fast_fall),
            (Aid::CornerCorrection, self.corner_correction),
        ];
        let mut tuning: Movement = self.lookup.or_default(&self.tuning);
        tuning.wall_slide.enabled &= self.wall_slide;
        tuning.wall_jump.enabled &= self.wall_jump;
        tuning.dash.enabled &= self.dash;
        let off = switches
            .into_iter()
            .filter(|(_, on)| !on)
            .map(|(aid, _)| aid);
        off.fold(tuning, Movement::without)
    }

    fn press(&mut self) {
        self.motor.set_jump(false);
        self.motor.set_jump(true);
        host::emit(&mut self.base_mut(), "jump_pressed", &[]);
    }

    fn listen(&mut self) {
        let (mut run, mut vertical) = (self.run_input, self.vertical_input);
        if self.read_actions {
            run += button::strength(&self.right_action) - button::strength(&self.left_action);
            vertical += button::strength(&self.down_action) - button::strength(&self.up_action);
            if self.dash_button.poll(&self.dash_action) {
                self.motor.press_dash();
            }
            if self.button.poll(&self.jump_action) {
                self.press();
            }
        }
        self.motor.set_run(run);
        self.motor.set_vertical(vertical);
        if !self.is_jump_held() {
            self.motor.set_jump(false);
        }
    }

    fn publish_velocity(&mut self) {
        self.velocity_left = vector(self.motor.velocity());
        if let Some(mut body) = self.body() {
            body.set_velocity(self.velocity_left);
        }
    }

    fn announce(&mut self, body: &Gd<CharacterBody2D>) {
        let (events, mut node) = (self.motor.take_events().collect(), self.to_gd().upcast());
        self.announcer
            .announce(events, &mut node, body, || body::feet(body).to_variant());
    }

    fn tick(&mut self) {
        if !std::mem::replace(&mut self.has_ticked, true) {
            host::report(&self.base(), self.mistakes());
        }
        self.listen();
        let Some(mut body) = self.body() else {
            return;
        };
        let dt = host::tick_of(&self.base());
        if dt == 0.0 {
            return;
        }
        let velocity = host::taken_up(
            self.motor.velocity(),
            pair(self.velocity_left),
            pair(body.get_velocity()),
        );
        self.motor.set_velocity(velocity);
        self.motor
            .set_up(pair(body.get_up_direction()), self.input_turns_with_gravity);
        let mut tuning = self.movement();
        // The body must clear a corner by its safe margin too, or the last pixel would not count.
        for reach in [
            &mut tuning.corner_correction,
            &mut tuning.dash.corner_correction,
        ] {
            if *reach > 0.0 {
                *reach += 2.0 * f64::from(body.get_safe_margin());
            }
        }
        if self.motor.wants_to_drop(&tuning) && body::drop_through(&mut body) {
            self.motor.dropped();
        }
        let motion = self
            .motor
            .step(&tuning, dt, |from, by| body::blocked(&mut body, from, by));
        // Before the move, so that a jump's dust is on the ground.
        self.announce(&body);
        self.motor.moved(body::slide(&mut body, &motion, dt));
        self.announce(&body);
        self.publish_velocity();
    }
}
