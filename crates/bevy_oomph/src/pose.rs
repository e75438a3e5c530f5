//! Shake and deformation.
//!
//! These change `GlobalTransform`s once Bevy has propagated them, and change them back as the next
//! frame starts. So culling and the renderer see them, and the game's systems never do.

use bevy::ecs::entity_disabling::Disabled;
use bevy::math::{Affine3A, Mat3A};
use bevy::prelude::*;
use bevy::transform::systems::sync_simple_transforms;
use oomph::Space;
use oomph::frame::{Look, View};

use crate::control::Interpolated;
use crate::scene::Tree;
use crate::schedule::OomphSystems;
use crate::space::{entity_of, from_core};
use crate::{Oomph, OomphCamera, OomphUpdate};

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Posing;

/// All that writes poses once Bevy has propagated them: [`Posing`], and what follows that.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Placing;

pub(crate) fn plugin(app: &mut App) {
    let posing = (interpolate, deform_targets, move_views)
        .chain()
        .in_set(Posing);
    app.init_resource::<Originals>()
        .configure_sets(PostUpdate, Posing.in_set(Placing))
        .add_systems(PreStartup, order_placing)
        .add_systems(PostUpdate, posing.run_if(any_with_component::<OomphCamera>))
        .add_systems(First, (put_back, aim).chain())
        .add_systems(OomphUpdate, put_back.in_set(OomphSystems::Prepare));
}

/// Inside `Propagate`, all that comes after that set sees the poses. But Bevy panics at an order
/// against a system that a schedule has twice, and bevy_rapier adds a propagation of its own.
fn order_placing(mut schedules: ResMut<Schedules>) {
    let schedule = schedules.entry(PostUpdate);
    let last = sync_simple_transforms.into_system_set().intern();
    let systems = schedule.graph().systems.iter();
    let copies = systems
        .filter(|(_, system, _)| system.default_system_sets().contains(&last))
        .count();
    if copies == 1 {
        schedule.configure_sets(
            Placing
                .after(sync_simple_transforms)
                .in_set(TransformSystems::Propagate),
        );
        return;
    }
    schedule.configure_sets(Placing.after(TransformSystems::Propagate));
    #[cfg(feature = "render")]
    {
        use bevy::camera::visibility::VisibilitySystems::{
            CalculateBounds, UpdateFrusta, VisibilityPropagate,
        };
        schedule.configure_sets(
            Placing
                .before(CalculateBounds)
                .before(UpdateFrusta)
                .before(VisibilityPropagate),
        );
    }
    #[cfg(feature = "3d")]
    {
        use bevy::light::SimulationLightSystems::{UpdateBounds, UpdateDirectionalLightCascades};
        schedule.configure_sets(
            Placing
                .before(UpdateBounds)
                .before(UpdateDirectionalLightCascades),
        );
    }
}

#[derive(Resource, Default)]
struct Originals {
    /// In the order in which they were replaced. An entity may be here more than once.
    replaced: Vec<(Entity, GlobalTransform)>,
    /// The cameras whose view has travelled, with the pose from which the game should aim.
    aims: Vec<(Entity, GlobalTransform)>,
}

type Poses<'w, 's> = Query<'w, 's, (&'static mut GlobalTransform, Has<Children>)>;

impl Originals {
    fn carry(&mut self, entity: Entity, by: Affine3A, poses: &mut Poses) {
        if let Ok((mut pose, _)) = poses.get_mut(entity) {
            self.replaced.push((entity, *pose));
            *pose = (by * pose.affine()).into();
        }
    }
}

fn put_back(
    mut originals: ResMut<Originals>,
    mut poses: Query<&mut GlobalTransform, Allow<Disabled>>,
) {
    for (entity, original) in originals.replaced.drain(..).rev() {
        if let Ok(mut pose) = poses.get_mut(entity) {
            *pose = original;
        }
    }
}

/// A pan or a held zoom lasts, so the mouse must point at what the player sees.
fn aim(originals: ResMut<Originals>, mut poses: Query<&mut GlobalTransform>) {
    let Originals { replaced, aims } = originals.into_inner();
    for (camera, aim) in aims.drain(..) {
        if let Ok(mut pose) = poses.get_mut(camera) {
            replaced.push((camera, std::mem::replace(&mut *pose, aim)));
        }
    }
}

fn interpolate(
    bodies: Query<(Entity, &Interpolated)>,
    children: Query<&Children>,
    time: Res<Time<Fixed>>,
    mut originals: ResMut<Originals>,
    mut poses: Poses,
) {
    for (body, interpolated) in &bodies {
        let by = Affine3A::from_translation(interpolated.lag(&time));
        if by != Affine3A::IDENTITY {
            for part in std::iter::once(body).chain(children.iter_descendants(body)) {
                originals.carry(part, by, &mut poses);
            }
        }
    }
}

fn deform_targets(
    oomph: Res<Oomph>,
    tree: Tree,
    mut originals: ResMut<Originals>,
    mut poses: Poses,
) {
    let only_space = tree.only_space();
    let wide = |corners: [Vec3; 2]| corners.map(Vec3A::from);
    for look in &oomph.frame().looks {
        // A look is too large to copy for each of a crowd.
        let flattened = look.tilt.map(|_| look.flattened());
        let look = flattened.as_ref().unwrap_or(look);
        let Some(target) = entity_of(look.target).filter(|_| look.is_deformed()) else {
            continue;
        };
        let Ok((mut pose, has_children)) = poses.get_mut(target) else {
            continue;
        };
        let (own, space) = (*pose, only_space.unwrap_or_else(|| tree.space(target)));
        let point = [own.translation_vec3a(); 2];
        // Most targets are one entity, and need no second look-up.
        if !has_children {
            let bounds = tree.own_bounds(target, || Some(own)).map_or(point, wide);
            originals.replaced.push((target, own));
            *pose = deformed(own.affine(), look, space, bounds).into();
            continue;
        }
        let bounds = tree.bounds(target, |part| Some(*poses.get(part).ok()?.0));
        let by = deformed(Affine3A::IDENTITY, look, space, bounds.map_or(point, wide));
        tree.walk(target, &mut |part| originals.carry(part, by, &mut poses));
    }
}

/// A pose within a body that has these bounds, under a look.
#[inline(always)]
fn deformed(own: Affine3A, look: &Look, space: Space, [low, high]: [Vec3A; 2]) -> Affine3A {
    let centre = low.midpoint(high);
    let pivot = centre + (low - centre) * Vec3A::Y * look.pivot;
    // In 2D, z is the order of drawing.
    let [x, y, z] = look.scale;
    let scale = Vec3A::new(x, y, if space.is_3d() { z } else { 1.0 });
    let mut pose = Affine3A::from_cols(
        own.x_axis * scale,
        own.y_axis * scale,
        own.z_axis * scale,
        own.translation * scale + (pivot - pivot * scale),
    );
    let about = |point: Vec3A, matrix3: Mat3A| Affine3A {
        matrix3,
        translation: point - matrix3 * point,
    };
    if let Some(axes) = &look.slant {
        // In 2D the core's y points down.
        let flip = Mat3A::from_diagonal(from_core(space, [1.0; 3]).with_z(1.0));
        pose = about(pivot, flip * Mat3A::from_cols_array_2d(axes) * flip) * pose;
    }
    if look.rotation_deg != 0.0 {
        let turn = Mat3A::from_rotation_z(-look.rotation_deg.to_radians());
        pose = about(centre, turn) * pose;
    }
    if look.offset != [0.0; 3] {
        pose.translation += Vec3A::from(from_core(space, look.offset));
    }
    pose
}

fn move_views(
    oomph: Res<Oomph>,
    tree: Tree,
    children: Query<&Children>,
    mut originals: ResMut<Originals>,
    mut poses: Poses,
) {
    for view in oomph.frame().views.iter().filter(|view| !view.is_still()) {
        let Some((camera, own)) =
            entity_of(view.camera).and_then(|it| Some((it, *poses.get(it).ok()?.0)))
        else {
            continue;
        };
        let space = tree.camera_space(camera);
        if view.has_travelled() {
            originals.aims.push((camera, travelled(own, view, space)));
        }
        // What hangs on the camera, such as a sky or a weapon, keeps its place in the picture.
        let by = seen_from(own, view, space).affine() * own.affine().inverse();
        if by.is_finite() {
            for part in std::iter::once(camera).chain(children.iter_descendants(camera)) {
                originals.carry(part, by, &mut poses);
            }
        }
    }
}

/// Shrinking a camera across its line of sight magnifies its picture, whatever its projection.
fn zoom(by: f32) -> Affine3A {
    Affine3A::from_scale(Vec2::splat(by.recip()).extend(1.0))
}

fn travelled(own: GlobalTransform, view: &View, space: Space) -> GlobalTransform {
    (Affine3A::from_translation(from_core(space, view.pan)) * own.affine() * zoom(view.held_zoom))
        .into()
}

/// The pose from which a camera's picture is drawn.
pub(crate) fn seen_from(own: GlobalTransform, view: &View, space: Space) -> GlobalTransform {
    let (shift, turn) = match space {
        Space::ThreeD(_) => {
            let [pitch, yaw, roll] = view.rotation_deg.map(f32::to_radians);
            (
                view.shift,
                Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll),
            )
        }
        Space::TwoD(_) => (
            [view.offset[0], view.offset[1], 0.0],
            Quat::from_rotation_z(-view.roll_deg.to_radians()),
        ),
    };
    let jolted = Affine3A::from_translation(from_core(space, shift))
        * own.affine()
        * Affine3A::from_quat(turn);
    (travelled(jolted.into(), view, space).affine() * zoom(view.zoom)).into()
}
