//! The 2D follow camera.

use bevy::prelude::*;
use oomph::Name;
use oomph::camera::{self, Shot};

use crate::control::interpolated::Interpolated;
use crate::control::platformer::Platformer;
use crate::control::shared::{flip_in, flip_out, missing, warn_of_missing};
use crate::control::zones::Steering;
use crate::scene::Scene;
use crate::space::{entity_of, from_core};
use crate::{Oomph, OomphCamera};

/// Moves a 2D camera by an entry of the rules' `cameras`. It writes the x and y of the camera's
/// translation and scale.
#[derive(Component, Clone, Debug)]
#[require(OomphCamera)]
#[non_exhaustive]
pub struct FollowCamera {
    /// What it follows. Several are framed together.
    pub targets: Vec<Entity>,
    /// The name of its tuning.
    pub tuning: Name,
    /// The part of the level inside which the view stays.
    pub limits: Option<Rect>,
    /// The way that the player aims. At a length of 1, the view leads by the tuning's `aim_lead`.
    pub aim: Vec2,
    rig: camera::FollowCamera,
}

impl FollowCamera {
    /// Follows one target, with the tuning `default` and no limits.
    pub fn new(target: Entity) -> Self {
        Self {
            targets: vec![target],
            tuning: "default".into(),
            limits: None,
            aim: Vec2::ZERO,
            rig: default(),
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

    /// Keeps the view inside this part of the level.
    #[must_use]
    pub fn with_limits(self, limits: Rect) -> Self {
        Self {
            limits: Some(limits),
            ..self
        }
    }

    /// Cuts straight to the targets, as after a teleport.
    pub fn snap(&mut self) {
        self.rig.snap();
    }

    /// The [`CameraZone`](crate::control::CameraZone) that counts now.
    pub fn zone(&self) -> Option<Entity> {
        self.rig.zone().and_then(entity_of)
    }

    /// Tells a camera how far it may shake before it shows what is past the limits.
    pub(crate) fn confine(&self, mut camera: oomph::Camera) -> oomph::Camera {
        if let Some(limits) = self.limits {
            let seen = Rect::from_center_size(
                from_core(camera.space, camera.position).truncate(),
                Vec2::from(camera.size).max(Vec2::ZERO),
            );
            let (below, above) = (seen.min - limits.min, limits.max - seen.max);
            camera.room = [below.x, above.y, above.x, below.y];
        }
        camera
    }
}

pub(super) fn follow(
    mut oomph: ResMut<Oomph>,
    (time, fixed): (Res<Time>, Res<Time<Fixed>>),
    mut cameras: Query<(Entity, &mut FollowCamera)>,
    bodies: Query<(Option<&Interpolated>, Option<&Platformer>)>,
    steering: Steering,
    mut both: ParamSet<(Scene, Query<&mut Transform>)>,
    mut targets: Local<Vec<[f64; 2]>>,
) {
    let rules = oomph.rules().clone();
    for (entity, mut camera) in &mut cameras {
        let Some(tuning) = rules.camera(&camera.tuning) else {
            warn_of_missing(&mut oomph, "cameras", &camera.tuning);
            continue;
        };
        let scene = both.p0();
        let Some(size) = scene.view_size(entity) else {
            continue;
        };
        targets.clear();
        targets.extend(camera.targets.iter().filter_map(|target| {
            let lag = bodies
                .get(*target)
                .ok()?
                .0
                .map_or(Vec2::ZERO, |body| body.lag(&fixed).truncate());
            Some(flip_in(scene.pose(*target)?.translation().truncate() + lag))
        }));
        let on_floor = match camera.targets[..] {
            [only] => bodies
                .get(only)
                .ok()
                .and_then(|(_, motor)| motor)
                .map(Platformer::on_floor),
            _ => None,
        };
        let corners = |limits: Rect| {
            [
                limits.min.with_y(limits.max.y),
                limits.max.with_y(limits.min.y),
            ]
            .map(flip_in)
        };
        let (flat, first) = (
            |it: Vec3| flip_in(it.truncate()),
            targets.first().copied().unwrap_or_default(),
        );
        let zones = steering.zones(&scene, flip_out(first).extend(0.0), flat, |name| {
            rules
                .camera(name)
                .or_else(|| missing(&mut oomph, "cameras", name))
        });
        let interests = steering.interests(&scene, flat);
        let mut shot = Shot::new(&targets, size.as_dvec2().into());
        (shot.on_floor, shot.aim) = (on_floor, flip_in(camera.aim));
        (shot.zones, shot.interests) = (&zones, &interests);
        shot.limits = camera.limits.map(corners);
        if let Some(view) = camera.rig.step(tuning, time.delta_secs_f64(), &shot)
            && let Ok(mut transform) = both.p1().get_mut(entity)
        {
            transform.translation = flip_out(view.centre).extend(transform.translation.z);
            transform.scale = Vec2::splat(view.zoom.recip() as f32).extend(transform.scale.z);
        }
    }
}
