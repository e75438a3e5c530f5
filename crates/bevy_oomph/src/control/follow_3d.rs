//! The 3D follow camera.

use bevy::prelude::*;
use oomph::Name;
use oomph::camera::{self, Shot3d};

use crate::control::interpolated::Interpolated;
use crate::control::platformer_3d::Platformer3d;
use crate::control::shared::{flip_in, missing, triple, vector};
use crate::control::zones::Steering;
use crate::scene::Scene;
use crate::space::entity_of;
use crate::{Oomph, OomphCamera, OomphSolid, Recoil, level};

/// A zone that stands on the floor holds the point this far above the feet, in metres.
const ANKLE: f32 = 0.1;

/// Moves a 3D camera by an entry of the rules' `cameras_3d`, and keeps it out of each [`OomphSolid`].
/// It writes the whole `Transform`, so give the camera no parent.
#[derive(Component, Clone, Debug)]
#[require(OomphCamera)]
#[non_exhaustive]
pub struct FollowCamera3d {
    /// What it follows. Several are framed together.
    pub targets: Vec<Entity>,
    /// The name of its tuning.
    pub tuning: Name,
    /// How far below a target's origin its feet are.
    pub feet: f32,
    /// The way that the player aims, to the right and up the screen.
    pub aim: Vec2,
    /// The share of the [`path`](Self::path) that is free, if the game's own physics has cast along that.
    pub free: f32,
    rig: camera::FollowCamera3d,
    path: Option<[Vec3; 2]>,
    /// What the mouse and the stick have done since the last frame.
    steered: [Vec2; 2],
}

impl FollowCamera3d {
    /// Follows one target from behind, with the tuning `default`.
    pub fn new(target: Entity) -> Self {
        Self {
            targets: vec![target],
            tuning: "default".into(),
            feet: 0.0,
            aim: Vec2::ZERO,
            free: 1.0,
            rig: default(),
            path: None,
            steered: default(),
        }
    }

    /// Uses the tuning of this name.
    #[must_use]
    pub fn with_tuning(self, tuning: impl Into<Name>) -> Self {
        Self {
            tuning: tuning.into(),
            ..self
        }
    }

    /// Turns the view to the right and up, by these degrees. A fixed view ignores it.
    pub fn look(&mut self, degrees: Vec2) {
        self.rig.turn(degrees.as_dvec2().into());
    }

    /// Turns it by this frame's mouse motion, in the window's pixels, and by a stick's tilt.
    pub fn steer(&mut self, mouse: Vec2, stick: Vec2) {
        self.steered = [
            self.steered[0] + mouse.with_y(-mouse.y),
            stick.clamp_length_max(1.0),
        ];
    }

    /// Turns the view at once to look this way along the ground.
    pub fn face(&mut self, direction: Vec3) {
        self.rig.face(triple(direction));
    }

    /// Cuts straight to the targets, as after a teleport.
    pub fn snap(&mut self) {
        self.rig.snap();
    }

    /// The [`CameraZone`](crate::control::CameraZone) that counts now.
    pub fn zone(&self) -> Option<Entity> {
        self.rig.zone().and_then(entity_of)
    }

    /// From the target's head to where the camera would stand if there were no walls, as of the last frame.
    pub fn path(&self) -> Option<[Vec3; 2]> {
        self.path
    }
}

pub(super) fn take_recoil(
    recoil: On<Recoil>,
    mut cameras: Query<(Entity, &mut FollowCamera3d)>,
    parents: Query<&ChildOf>,
) {
    for (entity, mut camera) in &mut cameras {
        let is_own = |it| it == entity || camera.targets.contains(&it);
        if recoil
            .target
            .is_none_or(|it| is_own(it) || parents.iter_ancestors(it).any(is_own))
        {
            camera.look(recoil.degrees);
        }
    }
}

pub(super) fn follow(
    mut oomph: ResMut<Oomph>,
    (time, fixed, real): (Res<Time>, Res<Time<Fixed>>, Res<Time<Real>>),
    mut cameras: Query<(Entity, &mut FollowCamera3d)>,
    bodies: Query<(Option<&Interpolated>, Option<&Platformer3d>)>,
    (steering, solids): (Steering, Query<(Entity, &OomphSolid)>),
    mut both: ParamSet<(Scene, Query<&mut Transform>)>,
) {
    let rules = oomph.rules().clone();
    for (entity, camera) in &mut cameras {
        let (camera, scene) = (camera.into_inner(), both.p0());
        let mut find = |name: &str| {
            rules
                .camera_3d(name)
                .or_else(|| missing(&mut oomph, "cameras_3d", name))
        };
        let (Some(tuning), Some(size)) = (find(&camera.tuning), scene.view_size(entity)) else {
            continue;
        };
        let [mouse, stick] = std::mem::take(&mut camera.steered);
        camera.look(
            mouse * tuning.mouse_turn_deg as f32
                + stick * tuning.turn_speed_deg as f32 * real.delta_secs(),
        );
        let feet = camera.targets.iter().filter_map(|target| {
            let lag = bodies
                .get(*target)
                .ok()?
                .0
                .map_or(Vec3::ZERO, |body| body.lag(&fixed));
            Some(triple(
                scene.pose(*target)?.translation() + lag - Vec3::Y * camera.feet,
            ))
        });
        let targets: Vec<_> = feet.collect();
        let Some(first) = targets.first() else {
            continue;
        };
        let zones = steering.zones(&scene, vector(*first) + Vec3::Y * ANKLE, triple, find);
        let interests = steering.interests(&scene, triple);
        let mut shot = Shot3d::new(&targets);
        shot.on_floor = bodies
            .get(camera.targets[0])
            .ok()
            .and_then(|it| it.1)
            .map(Platformer3d::on_floor);
        shot.is_orthogonal = scene
            .cameras()
            .any(|it| it.id == entity.to_bits() && it.is_orthogonal);
        (shot.view_size, shot.aim) = (size.as_dvec2().into(), flip_in(camera.aim));
        (shot.zones, shot.interests) = (&zones, &interests);
        let free = |from, to, radius: f64| {
            let path = *camera.path.insert([from, to].map(vector));
            level::free(&scene, solids.iter(), path, radius as f32)
                .min(camera.free)
                .into()
        };
        if let Some(view) = camera.rig.step(tuning, time.delta_secs_f64(), &shot, free)
            && let Ok(mut transform) = both.p1().get_mut(entity)
        {
            let [yaw, pitch] =
                [view.yaw_deg % 360.0, -view.pitch_deg].map(|it| it.to_radians() as f32);
            *transform = Transform {
                translation: vector(view.position),
                rotation: Quat::from_euler(EulerRot::YXZ, yaw, pitch, 0.0),
                scale: Vec2::splat(view.zoom.recip() as f32).extend(1.0),
            };
        }
    }
}
