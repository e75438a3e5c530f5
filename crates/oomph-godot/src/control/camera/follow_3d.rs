//! `OomphCamera3D`: the 3D follow camera as a node.

use godot::classes::character_body_3d::MotionMode;
use godot::classes::input::MouseMode;
use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::notify::Node3DNotification;
use godot::classes::{
    Camera3D, CharacterBody3D, Engine, ICamera3D, Input, InputEvent, InputEventMouseButton,
    InputEventMouseMotion, PhysicsBody3D,
};
use godot::prelude::*;
use oomph::camera::{Follow3d, FollowCamera3d, Shot3d, Viewpoint};

use crate::control::camera::subject::{self, Lens};
use crate::control::camera::walls::{Path, Walls};
use crate::control::camera::{interest, zone};
use crate::control::host::{self, Lookup, pair, triple, vector, vector_3d};
use crate::control::{button, shapes};
use crate::{engine, lens};

/// The round dead zone of the stick that turns it.
const DEAD_ZONE: f32 = 0.2;
/// A zone that stands on the floor holds the point this far above the feet, in metres.
const ANKLE: f32 = 0.1;

/// A `Camera3D` that follows its targets from behind, from a fixed angle or from the eyes, by an entry of
/// the rule file's `cameras_3d`.
///
/// A captured mouse turns it, and so do its look actions and `look`. Shake, bob and recoil go on top.
#[derive(GodotClass)]
#[class(tool, init, base = Camera3D)]
pub struct OomphCamera3D {
    /// The name of an entry of `cameras_3d`. `default`, `chase`, `shoulder`, `top_down`, `isometric` and
    /// `first_person` are built in.
    #[export]
    #[var(set)]
    #[init(val = "default".into())]
    tuning: GString,
    /// The node to follow. With none, it follows the physics body that it is under.
    #[export]
    #[var(get, set)]
    target: PhantomVar<Option<Gd<Node3D>>>,
    /// A group whose nodes are framed together with the target.
    #[export]
    target_group: StringName,
    /// Whether the view leads towards the pointer, by the tuning's `aim_lead`.
    #[export]
    follow_pointer: bool,
    /// The way that the player aims, to the right and down the screen. At a length of 1, the view leads by `aim_lead`.
    #[var]
    aim_input: Vector2,
    /// The layers of the walls that it keeps out of. It looks past characters and rigid bodies.
    #[export(flags_3d_physics)]
    #[init(val = u32::MAX)]
    collision_mask: u32,

    /// Whether a click captures the mouse, and `ui_cancel` lets it go.
    #[export_group(name = "Input")]
    #[export]
    capture_mouse: bool,
    /// What the turns of the mouse and the stick are multiplied by. At 0 only code turns it.
    #[export(range = (0.0, 4.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    sensitivity: f32,
    /// Whether up looks down.
    #[export]
    invert_y: bool,
    /// The input action that looks left.
    #[export]
    look_left_action: StringName,
    /// The input action that looks right.
    #[export]
    look_right_action: StringName,
    /// The input action that looks up.
    #[export]
    look_up_action: StringName,
    /// The input action that looks down.
    #[export]
    look_down_action: StringName,

    target_id: Option<InstanceId>,
    camera: FollowCamera3d,
    lookup: Lookup,
    walls: Walls,
    lens: Lens,
    zone: Option<oomph::Id>,
    has_ticked: bool,
    /// Where the main target was after the last two physics ticks.
    track: Option<[Vector3; 2]>,
    /// The game time of the physics ticks since the last frame.
    ticked_s: f64,
    /// Whether the last move of that target was made outside the physics, on a frame.
    moves_on_frames: bool,
    base: Base<Camera3D>,
}

#[godot_api]
impl ICamera3D for OomphCamera3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            _ if engine::in_editor() => {}
            // It places itself on each frame.
            Node3DNotification::PARENTED => self
                .base_mut()
                .set_physics_interpolation_mode(PhysicsInterpolationMode::OFF),
            Node3DNotification::READY => self.start(),
            Node3DNotification::PHYSICS_PROCESS => self.tick(),
            Node3DNotification::PROCESS => self.frame(),
            _ => {}
        }
    }

    // Not `unhandled_input`, since a crosshair in the middle of the screen would take the motion.
    fn input(&mut self, event: Gd<InputEvent>) {
        let is_captured = Input::singleton().get_mouse_mode() == MouseMode::CAPTURED;
        if let Some(motion) = event
            .try_cast::<InputEventMouseMotion>()
            .ok()
            .filter(|_| is_captured && !engine::in_editor())
        {
            let tuning: Follow3d = self.lookup.or_default(&self.tuning);
            self.steer(motion.get_screen_relative() * tuning.mouse_turn_deg as f32);
        }
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        if !self.capture_mouse || engine::in_editor() {
            return;
        }
        if event.is_action_pressed("ui_cancel") {
            Input::singleton().set_mouse_mode(MouseMode::VISIBLE);
        } else if event
            .try_cast::<InputEventMouseButton>()
            .is_ok_and(|it| it.is_pressed())
        {
            Input::singleton().set_mouse_mode(MouseMode::CAPTURED);
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let alone = subject::nothing_to_follow(self.main_target().is_some(), &self.target_group);
        host::warnings(
            self.mistakes()
                .chain(alone)
                .chain(host::unknown::<Follow3d>(&self.tuning)),
        )
    }
}

#[godot_api]
impl OomphCamera3D {
    /// The zone that counts has changed. It is `null` outside every zone.
    #[signal]
    fn zone_changed(zone: Option<Gd<Node>>);

    /// The zone that counts now, or `null`.
    #[func]
    fn get_zone(&self) -> Option<Gd<Node>> {
        subject::zone_node(self.zone)
    }

    /// Cuts straight to the targets on the next frame. Call it after a teleport.
    #[func]
    fn snap(&mut self) {
        self.camera.snap();
        self.track = None;
    }

    /// Turns the view to the right and up, by these degrees. A fixed view ignores it.
    #[func]
    fn look(&mut self, degrees: Vector2) {
        self.camera.turn(pair(degrees));
    }

    /// Turns the view at once to look this way along the ground.
    #[func]
    fn face(&mut self, direction: Vector3) {
        self.camera.face(triple(direction));
    }

    /// Chooses another entry of `cameras_3d`.
    #[func]
    fn set_tuning(&mut self, tuning: GString) {
        self.tuning = tuning;
        self.base_mut().update_configuration_warnings();
    }

    /// The node to follow, or `null` if there is none or it has been freed.
    #[func]
    fn get_target(&self) -> Option<Gd<Node3D>> {
        Gd::try_from_instance_id(self.target_id?).ok()
    }

    /// Glides over to another node, and follows that.
    #[func]
    fn set_target(&mut self, target: Option<Gd<Node3D>>) {
        (self.target_id, self.track) = (target.map(|target| target.instance_id()), None);
        self.base_mut().update_configuration_warnings();
    }

    /// Takes up a recoil that a rule hands to the aim, unless that is another character's.
    #[func]
    fn _on_recoil(&mut self, shooter: Option<Gd<Node>>, degrees: Vector2) {
        let owners = [
            Some(self.base().clone().upcast()),
            self.main_target().map(Gd::upcast::<Node>),
        ];
        let is_own = |shooter: Gd<Node>| {
            owners
                .iter()
                .flatten()
                .any(|it| *it == shooter || it.is_ancestor_of(&shooter))
        };
        if shooter.is_none_or(is_own) {
            self.look(degrees);
        }
    }
}

impl OomphCamera3D {
    fn start(&mut self) {
        let mut node = self.base().clone();
        self.face(-node.get_global_basis().col_c());
        let (recoil, mut oomph) = (node.callable("_on_recoil"), engine::oomph());
        if !oomph.is_connected("recoil", &recoil) {
            oomph.connect("recoil", &recoil);
        }
        let guard = self.base_mut();
        // Or an interpolated parent would move it a second time.
        node.set_as_top_level(true);
        subject::start_following(&mut node.upcast());
        drop(guard);
        // Be in place if a frame is drawn first, and cut again once the scene has settled.
        if host::unknown::<Follow3d>(&self.tuning).is_none() {
            self.frame();
            self.snap();
        }
    }

    fn ways(&self) -> [&StringName; 4] {
        [
            &self.look_left_action,
            &self.look_right_action,
            &self.look_up_action,
            &self.look_down_action,
        ]
    }

    fn mistakes(&self) -> impl Iterator<Item = String> {
        let is_on_arm = self
            .base()
            .get_parent()
            .is_some_and(|it| it.is_class("SpringArm3D"));
        let arm = is_on_arm.then(|| {
            "It keeps out of walls by itself. Move it out from under the SpringArm3D.".into()
        });
        self.ways()
            .into_iter()
            .filter_map(button::unknown_action)
            .chain(arm)
    }

    fn main_target(&self) -> Option<Gd<Node3D>> {
        let mut above = std::iter::successors(self.base().get_parent(), |it| it.get_parent());
        self.get_target().or_else(|| {
            above
                .find_map(|it| it.try_cast::<PhysicsBody3D>().ok())
                .map(Gd::upcast)
        })
    }

    fn targets(&self) -> Vec<Gd<Node3D>> {
        subject::targets(
            &self.base().clone().upcast(),
            self.main_target(),
            &self.target_group,
        )
    }

    /// By the player's own input, to the right and down.
    fn steer(&mut self, degrees: Vector2) {
        self.look(
            degrees * Vector2::new(1.0, if self.invert_y { 1.0 } else { -1.0 }) * self.sensitivity,
        );
    }

    fn tick(&mut self) {
        if !std::mem::replace(&mut self.has_ticked, true) {
            host::report(&self.base(), self.mistakes());
        }
        self.ticked_s += self.base().get_physics_process_delta_time();
        let tuning: Follow3d = self.lookup.or_default(&self.tuning);
        self.track = self
            .targets()
            .first()
            .map(|it| it.get_global_position())
            .map(|at| {
                let last = self.track.map_or(at, |it| it[1]);
                self.moves_on_frames &= last == at;
                [
                    if last.distance_to(at) < tuning.teleport_distance as f32 {
                        last
                    } else {
                        at
                    },
                    at,
                ]
            });
        self.walls.tick(&self.base().clone().upcast());
    }

    /// Where the targets' feet are on this frame, and the time that has passed for them.
    fn drawn(&mut self, targets: &[Gd<Node3D>], tuning: &Follow3d) -> (Vec<[f64; 3]>, f64) {
        let at = targets[0].get_global_position();
        if self.track.is_some_and(|it| it[1] != at) {
            (self.track, self.moves_on_frames) = (Some([at; 2]), true);
        }
        // Nobody sees the body from its eyes, so those glide even where it is drawn in ticks.
        let glides = tuning.view == Viewpoint::FirstPerson
            || targets[0].is_physics_interpolated_and_enabled();
        let share = Engine::singleton().get_physics_interpolation_fraction() as f32;
        let main = self
            .track
            .filter(|_| glides)
            .map_or(at, |[from, to]| from.lerp(to, share));
        let others = targets[1..]
            .iter()
            .map(|it| it.clone().get_global_transform_interpolated().origin);
        let all = std::iter::once(main).chain(others).zip(targets);
        let ticked_s = std::mem::take(&mut self.ticked_s);
        let dt = if glides || self.moves_on_frames {
            self.base().get_process_delta_time()
        } else {
            ticked_s
        };
        (
            all.map(|(at, target)| triple(at + shapes::to_feet_3d(target)))
                .collect(),
            dt,
        )
    }

    fn frame(&mut self) {
        let (targets, mut node) = (self.targets(), self.base().clone());
        let Some(viewport) = node.get_viewport().filter(|_| !targets.is_empty()) else {
            return;
        };
        let tuning: Follow3d = self.lookup.or_default(&self.tuning);
        // The player looks round as fast in slow motion.
        let real_s = (node.get_process_delta_time()
            / Engine::singleton().get_time_scale().max(1e-9))
        .min(0.1);
        let tilt = vector(button::tilt(self.ways()));
        let push = ((tilt.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0);
        self.steer(tilt.normalized_or_zero() * push * (tuning.turn_speed_deg * real_s) as f32);

        let (drawn, dt) = self.drawn(&targets, &tuning);
        let (spatial, width) = (node.clone().upcast(), lens::width_of(&node));
        let zones = zone::around_3d(&spatial, vector_3d(drawn[0]) + Vector3::UP * ANKLE);
        let (zones, interests, own_width) = (
            zones.all(),
            interest::around_3d(&spatial),
            self.lens.own(width),
        );
        let mut shot = Shot3d::new(&drawn);
        shot.view_size = pair(lens::view_size(
            &node,
            own_width,
            viewport.get_visible_rect().size,
        ));
        (shot.on_floor, shot.is_orthogonal) = (on_floor(&targets[0]), lens::is_orthogonal(&node));
        (shot.zones, shot.interests) = (&zones, &interests);
        shot.aim = subject::aim(self.aim_input, self.follow_pointer.then_some(viewport));
        let free = |from, to, radius: f64| {
            let path = Path {
                from: vector_3d(from),
                to: vector_3d(to),
                radius: radius as f32,
                mask: self.collision_mask,
            };
            self.walls.free(&spatial, path).into()
        };
        let Some(view) = self.camera.step(&tuning, dt, &shot, free) else {
            return;
        };
        subject::tell_zone(
            &mut node.clone().upcast(),
            &mut self.zone,
            self.camera.zone(),
        );
        let angles = vector_3d([-view.pitch_deg, view.yaw_deg % 360.0, 0.0].map(f64::to_radians));
        let pose = Transform3D::new(
            Basis::from_euler(EulerOrder::YXZ, angles),
            vector_3d(view.position),
        );
        let guard = self.base_mut();
        node.set_global_transform(pose);
        lens::magnify(&mut node, own_width, view.zoom as f32);
        drop(guard);
        self.lens.note(own_width, lens::width_of(&node));
    }
}

fn on_floor(target: &Gd<Node3D>) -> Option<bool> {
    let body = target.clone().try_cast::<CharacterBody3D>().ok()?;
    (body.get_motion_mode() == MotionMode::GROUNDED).then(|| body.is_on_floor())
}
