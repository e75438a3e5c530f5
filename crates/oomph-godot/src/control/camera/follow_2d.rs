//! `OomphCamera2D`: the follow camera as a node.

use godot::builtin::Side;
use godot::classes::camera_2d::AnchorMode;
use godot::classes::character_body_2d::MotionMode;
use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{Camera2D, CharacterBody2D, Engine, ICamera2D, PhysicsBody2D};
use godot::prelude::*;
use oomph::camera::{Follow, FollowCamera, Shot, Track};

use crate::control::camera::subject::{self, Lens};
use crate::control::camera::{interest, zone};
use crate::control::host::{self, Lookup, pair, vector};
use crate::engine;

/// A `Camera2D` that follows its targets, by an entry of the rule file's `cameras`.
///
/// It keeps to its own `limit_*` properties, and leaves `offset` to the game. Shake, kick and
/// `camera_lerp` go on top. It moves whenever its target is drawn to move: on each frame with
/// physics interpolation on, and otherwise in step with the physics, so the target never trembles.
#[derive(GodotClass)]
#[class(tool, init, base = Camera2D)]
pub struct OomphCamera2D {
    /// The name of an entry of `cameras`. `default`, `responsive`, `cinematic`, `top_down` and
    /// `pixel_art` are built in.
    #[export]
    #[var(set)]
    #[init(val = "default".into())]
    tuning: GString,
    /// The node to follow. With none, it follows its parent if that is a physics body.
    #[export]
    #[var(get, set)]
    target: PhantomVar<Option<Gd<Node2D>>>,
    /// A group whose nodes are framed together with the target.
    #[export]
    target_group: StringName,
    /// Whether the view leads towards the pointer, by the tuning's `aim_lead`.
    #[export]
    follow_pointer: bool,
    /// The way that the player aims, to the right and down the screen. At a length of 1, the view leads by `aim_lead`.
    #[var]
    aim_input: Vector2,

    target_id: Option<InstanceId>,
    camera: FollowCamera,
    lookup: Lookup,
    has_ticked: bool,
    tracks: Vec<(InstanceId, Track)>,
    /// The game time of the physics ticks since the last frame.
    ticked_s: f64,
    /// Whether the last move of a target was made outside the physics, on a frame.
    moves_on_frames: bool,
    lens: [Lens; 2],
    zone: Option<oomph::Id>,
    base: Base<Camera2D>,
}

#[godot_api]
impl ICamera2D for OomphCamera2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            _ if engine::in_editor() => {}
            // It places itself on each frame. Godot warns if this is left until it is in the tree.
            CanvasItemNotification::PARENTED => {
                self.base_mut()
                    .set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
            }
            CanvasItemNotification::READY => {
                subject::start_following(&mut self.base_mut().clone().upcast());
                // Be in place if a frame is drawn first, and cut again once the scene has settled.
                if host::unknown::<Follow>(&self.tuning).is_none() {
                    self.frame();
                    self.snap();
                }
            }
            CanvasItemNotification::PHYSICS_PROCESS => self.tick(),
            CanvasItemNotification::PROCESS => self.frame(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let alone = subject::nothing_to_follow(self.main_target().is_some(), &self.target_group);
        host::warnings(
            self.mistakes()
                .chain(alone)
                .chain(host::unknown::<Follow>(&self.tuning)),
        )
    }
}

#[godot_api]
impl OomphCamera2D {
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
        self.tracks.clear();
    }

    /// Chooses another entry of `cameras`.
    #[func]
    fn set_tuning(&mut self, tuning: GString) {
        self.tuning = tuning;
        self.base_mut().update_configuration_warnings();
    }

    /// The node to follow, or `null` if there is none or it has been freed.
    #[func]
    fn get_target(&self) -> Option<Gd<Node2D>> {
        Gd::try_from_instance_id(self.target_id?).ok()
    }

    /// Glides over to another node, and follows that.
    #[func]
    fn set_target(&mut self, target: Option<Gd<Node2D>>) {
        self.target_id = target.map(|target| target.instance_id());
        self.base_mut().update_configuration_warnings();
    }
}

impl OomphCamera2D {
    fn mistakes(&self) -> impl Iterator<Item = String> + use<> {
        let base = self.base();
        let drags = base.is_drag_horizontal_enabled() || base.is_drag_vertical_enabled();
        let checks = [
            (
                base.is_position_smoothing_enabled(),
                "The tuning smooths already. Switch off Position Smoothing.",
            ),
            (drags, "The tuning has a window already. Switch off Drag."),
            (
                base.get_anchor_mode() != AnchorMode::DRAG_CENTER,
                "It places the middle of the view. Set Anchor Mode to Drag Center.",
            ),
        ];
        checks
            .into_iter()
            .filter(|(wrong, _)| *wrong)
            .map(|(_, fix)| fix.to_owned())
    }

    fn main_target(&self) -> Option<Gd<Node2D>> {
        let parent = || {
            Some(
                self.base()
                    .get_parent()?
                    .try_cast::<PhysicsBody2D>()
                    .ok()?
                    .upcast(),
            )
        };
        self.get_target().or_else(parent)
    }

    fn targets(&self) -> Vec<Gd<Node2D>> {
        subject::targets(
            &self.base().clone().upcast(),
            self.main_target(),
            &self.target_group,
        )
    }

    fn track_of(&self, target: &Gd<Node2D>) -> Option<Track> {
        let found = self
            .tracks
            .iter()
            .find(|(id, _)| *id == target.instance_id());
        found.map(|(_, track)| *track)
    }

    fn tick(&mut self) {
        if !std::mem::replace(&mut self.has_ticked, true) {
            host::report(&self.base(), self.mistakes());
        }
        let tuning: Follow = self.lookup.or_default(&self.tuning);
        self.ticked_s += self.base().get_physics_process_delta_time();
        let mut tracks = Vec::new();
        for target in self.targets() {
            let at = pair(target.get_global_position());
            let mut track = self.track_of(&target).unwrap_or(Track::new(at));
            self.moves_on_frames &= track.latest() == at;
            track.follow(&tuning, at);
            tracks.push((target.instance_id(), track));
        }
        self.tracks = tracks;
    }

    /// Where a target is drawn on this frame.
    fn drawn(&mut self, target: &Gd<Node2D>) -> [f64; 2] {
        let at = pair(target.get_global_position());
        let Some((_, track)) = self
            .tracks
            .iter_mut()
            .find(|(id, _)| *id == target.instance_id())
        else {
            return at;
        };
        if track.latest() != at {
            (*track, self.moves_on_frames) = (Track::new(at), true);
        }
        match target.is_physics_interpolated_and_enabled() {
            true => track.at(Engine::singleton().get_physics_interpolation_fraction()),
            false => at,
        }
    }

    fn limits(&self) -> Option<[[f64; 2]; 2]> {
        let base = self.base();
        // The switch came with Godot 4.5; before that, limits are always on.
        let on = base.get("limit_enabled").try_to().unwrap_or(true);
        let corners = [[Side::LEFT, Side::TOP], [Side::RIGHT, Side::BOTTOM]];
        on.then(|| corners.map(|sides| sides.map(|side| base.get_limit(side).into())))
    }

    fn frame(&mut self) {
        let targets = self.targets();
        let drawn: Vec<_> = targets.iter().map(|target| self.drawn(target)).collect();
        let interpolated = targets
            .iter()
            .any(|target| target.is_physics_interpolated_and_enabled());
        let ticked_s = std::mem::take(&mut self.ticked_s);
        let dt = match interpolated || self.moves_on_frames {
            true => self.base().get_process_delta_time(),
            false => ticked_s,
        };
        let zoom = self.base().get_zoom();
        let own_zoom = Vector2::new(self.lens[0].own(zoom.x), self.lens[1].own(zoom.y));
        let node = self.base().clone().upcast::<Node2D>();
        let custom = self.base().get_custom_viewport();
        let Some(viewport) = custom
            .and_then(|it| it.try_cast().ok())
            .or_else(|| node.get_viewport())
        else {
            return;
        };
        let Some(zones) = drawn.first().map(|at| zone::around_2d(&node, vector(*at))) else {
            return;
        };
        let (zones, interests) = (zones.all(), interest::around_2d(&node));
        let mut shot = Shot::new(
            &drawn,
            pair((viewport.get_visible_rect().size / own_zoom).abs()),
        );
        shot.on_floor = targets.first().and_then(on_floor);
        (shot.limits, shot.zones, shot.interests) = (self.limits(), &zones, &interests);
        shot.aim = subject::aim(self.aim_input, self.follow_pointer.then_some(viewport));
        let tuning = self.lookup.or_default(&self.tuning);
        let Some(view) = self.camera.step(&tuning, dt, &shot) else {
            return;
        };
        let framed = own_zoom * view.zoom as f32;
        self.lens[0].note(own_zoom.x, framed.x);
        self.lens[1].note(own_zoom.y, framed.y);
        subject::tell_zone(&mut node.upcast(), &mut self.zone, self.camera.zone());
        let mut base = self.base_mut();
        base.set_global_position(vector(view.centre));
        if framed != zoom {
            base.set_zoom(framed);
        }
        base.force_update_scroll();
    }
}

fn on_floor(target: &Gd<Node2D>) -> Option<bool> {
    let body = target.clone().try_cast::<CharacterBody2D>().ok()?;
    (body.get_motion_mode() == MotionMode::GROUNDED).then(|| body.is_on_floor())
}
