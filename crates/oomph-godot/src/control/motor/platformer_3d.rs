//! `OomphPlatformer3D`: the 3D motor as a node.

use godot::classes::CharacterBody3D;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use oomph::control::{Motor3d, Movement};

use crate::control::button::{self, Button};
use crate::control::host::{self, Lookup, pair, triple, vector, vector_3d};
use crate::control::motor::body_3d::{self, Body};
use crate::control::motor::events::Announcer;
use crate::engine;

/// Runs and jumps its parent `CharacterBody3D`, by an entry of the rule file's `movement`, in metres.
///
/// It calls `move_and_slide` itself, and walks up and down stairs. A change that the game makes to the
/// body's `velocity` is taken up. It fires the Oomph signals `jump`, `land`, `walk` and `dash` on the body.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct OomphPlatformer3D {
    /// The name of an entry of `movement`. `third_person` and `first_person` are built in.
    #[export]
    #[var(set)]
    #[init(val = "third_person".into())]
    tuning: GString,
    /// The node to turn the way that the body goes. Place it so that it looks along the body's −Z.
    #[export]
    #[var(get, set)]
    model: PhantomVar<Option<Gd<Node3D>>>,
    /// Whether forward is where the current camera looks. Otherwise it is the world's −Z.
    #[export]
    #[init(val = true)]
    camera_relative: bool,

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
    /// The input action that runs forward.
    #[export]
    #[init(val = "ui_up".into())]
    forward_action: StringName,
    /// The input action that runs back.
    #[export]
    #[init(val = "ui_down".into())]
    back_action: StringName,
    /// The input action that dashes, if the tuning has `dash`.
    #[export]
    dash_action: StringName,

    /// The way to go from code: right and back. A length of 1 is the top speed. It adds to the input actions.
    #[var]
    move_input: Vector2,

    model_id: Option<InstanceId>,
    /// The model that has been turned to the motor's facing, and where the body looked, after the last tick.
    turned: (Option<InstanceId>, Vector3),
    motor: Motor3d,
    lookup: Lookup,
    announcer: Announcer,
    has_ticked: bool,
    jump_button: Button,
    dash_button: Button,
    held_by_code: bool,
    /// What the last tick left in the body's `velocity`, to tell when the game has changed it.
    velocity_left: Vector3,
    base: Base<Node>,
}

#[godot_api]
impl INode for OomphPlatformer3D {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            _ if engine::in_editor() => {}
            NodeNotification::READY => {
                self.jump_button = Button::new(&self.jump_action);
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
impl OomphPlatformer3D {
    /// The body has jumped. `kind` is `floor`, `coyote` or `air`.
    #[signal]
    fn jumped(kind: StringName);

    /// The body has landed, at this speed in metres a second.
    #[signal]
    fn landed(speed: f64);

    /// The body has begun a dash.
    #[signal]
    fn dashed(direction: Vector3);

    /// That dash is over.
    #[signal]
    fn dash_ended();

    /// Chooses another entry of `movement`.
    #[func]
    fn set_tuning(&mut self, tuning: GString) {
        self.tuning = tuning;
        self.base_mut().update_configuration_warnings();
    }

    /// The node that is turned, or `null` if there is none or it has been freed.
    #[func]
    fn get_model(&self) -> Option<Gd<Node3D>> {
        Gd::try_from_instance_id(self.model_id?).ok()
    }

    /// Chooses the node to turn.
    #[func]
    fn set_model(&mut self, model: Option<Gd<Node3D>>) {
        self.model_id = model.map(|it| it.instance_id());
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

    /// Whether the body is in a dash.
    #[func]
    fn is_dashing(&self) -> bool {
        self.motor.is_dashing()
    }

    /// The way that the character faces, along the ground.
    #[func]
    fn get_facing(&self) -> Vector3 {
        vector_3d(self.motor.facing())
    }

    /// Throws the body at this velocity, and ignores input for the tuning's `stun_s`. A rule's
    /// `knockback` on the body does this by itself.
    #[func]
    fn knock(&mut self, velocity: Vector3) {
        self.motor.knock(triple(velocity));
        self.publish_velocity();
    }

    /// Forgets the speed, the jump and any waiting press, as after a respawn.
    #[func]
    fn reset(&mut self) {
        let facing = std::mem::take(&mut self.motor).facing();
        self.motor.face(facing);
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

impl OomphPlatformer3D {
    fn body(&self) -> Option<Gd<CharacterBody3D>> {
        self.base().get_parent()?.try_cast().ok()
    }

    fn ways(&self) -> [&StringName; 4] {
        [
            &self.left_action,
            &self.right_action,
            &self.forward_action,
            &self.back_action,
        ]
    }

    fn mistakes(&self) -> impl Iterator<Item = String> {
        let actions = self
            .ways()
            .into_iter()
            .chain([&self.jump_action, &self.dash_action]);
        let unknown = actions
            .filter(|_| self.read_actions)
            .filter_map(button::unknown_action);
        let parent = body_3d::mistake(self.body()).map(String::from);
        parent
            .into_iter()
            .chain(unknown)
            .chain(host::no_dash(&self.tuning, &self.dash_action))
    }

    fn press(&mut self) {
        self.motor.set_jump(false);
        self.motor.set_jump(true);
    }

    fn listen(&mut self) {
        if self.read_actions && self.jump_button.poll(&self.jump_action) {
            self.press();
        }
        if self.read_actions && self.dash_button.poll(&self.dash_action) {
            self.motor.press_dash();
        }
        if !(self.held_by_code || (self.read_actions && self.jump_button.held())) {
            self.motor.set_jump(false);
        }
    }

    fn steer(&mut self, tuning: &Movement) {
        let tilt = if self.read_actions {
            tuning.stick(button::tilt(self.ways()))
        } else {
            [0.0; 2]
        };
        let camera = self
            .base()
            .get_viewport()
            .and_then(|it| it.get_camera_3d())
            .filter(|_| self.camera_relative);
        let right = camera.map_or(Vector3::RIGHT, |it| it.get_global_basis().col_a());
        self.motor
            .set_move(pair(self.move_input + vector(tilt)), triple(right));
    }

    fn publish_velocity(&mut self) {
        self.velocity_left = vector_3d(self.motor.velocity());
        if let Some(mut body) = self.body() {
            body.set_velocity(self.velocity_left);
        }
    }

    fn announce(&mut self, body: &Body) {
        let (events, mut node) = (self.motor.take_events().collect(), self.to_gd().upcast());
        self.announcer
            .announce(events, &mut node, &body.node, || body.feet().to_variant());
    }

    fn tick(&mut self) {
        if !std::mem::replace(&mut self.has_ticked, true) {
            host::report(&self.base(), self.mistakes());
            let ahead = self.body().map(|it| -it.get_global_basis().col_c());
            self.motor.face(triple(ahead.unwrap_or_default()));
        }
        self.listen();
        let dt = host::tick_of(&self.base());
        let Some(mut body) = self.body().filter(|_| dt > 0.0).map(Body::new) else {
            return;
        };
        let tuning = self.lookup.in_metres(&self.tuning);
        self.steer(&tuning);
        let velocity = triple(body.node.get_velocity());
        self.motor.set_velocity(host::taken_up(
            self.motor.velocity(),
            triple(self.velocity_left),
            velocity,
        ));

        self.follow_body_and_model(&body.node.clone().upcast());
        let faced = self.get_facing();
        let motion = self.motor.step(&tuning, dt, &mut body);
        self.announce(&body);
        let level = body.feet().y;
        let mut contacts = body.slide(&motion, self.motor.on_floor(), dt);
        // Sliding up the last of a slope or an edge takes it past the top.
        let may_hover = !contacts.floor || body.feet().y > level + 0.01;
        if let Some(depth) = may_hover
            .then(|| self.motor.footing(&tuning, &mut body))
            .flatten()
        {
            body.set_down(depth);
            (contacts.floor, contacts.wall) = (true, None);
        }
        self.motor.moved(contacts);
        self.announce(&body);
        self.publish_velocity();
        let turn = faced.signed_angle_to(self.get_facing(), Vector3::UP);
        turn_model(self.model_id, turn);
        self.turned.1 = ahead_of(&body.node.upcast());
    }

    /// The game may have turned the body, and the model with it, or have given it another model.
    fn follow_body_and_model(&mut self, body: &Gd<Node3D>) {
        let ((model_before, ahead_before), ahead) = (self.turned, ahead_of(body));
        let is_carried = |model: Gd<Node3D>| model == *body || body.is_ancestor_of(&model);
        if ahead != ahead_before
            && model_before.is_some()
            && self.get_model().is_some_and(is_carried)
        {
            let turn = ahead_before.signed_angle_to(ahead, Vector3::UP);
            let facing = self.get_facing().rotated(Vector3::UP, turn);
            self.motor.face(triple(facing));
        }
        if model_before != self.model_id {
            let turn = ahead.signed_angle_to(self.get_facing(), Vector3::UP);
            turn_model(model_before, -turn);
            turn_model(self.model_id, turn);
            self.turned.0 = self.model_id;
        }
    }
}

fn ahead_of(body: &Gd<Node3D>) -> Vector3 {
    -body.get_global_basis().col_c() * Vector3::new(1.0, 0.0, 1.0)
}

fn turn_model(id: Option<InstanceId>, turn: f32) {
    let model = id.and_then(|id| Gd::<Node3D>::try_from_instance_id(id).ok());
    if let Some(mut model) = model.filter(|it| turn != 0.0 && it.is_inside_tree()) {
        model.global_rotate(Vector3::UP, turn);
    }
}
