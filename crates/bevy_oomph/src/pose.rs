//! Shake and deformation.
//!
//! These change `GlobalTransform`s once Bevy has propagated them, and change them back as the next
//! frame starts. So culling and the renderer see them, and the game's systems never do.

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

pub(crate) fn plugin(app: &mut App) {
    let posing = (interpolate, deform_targets, move_views)
        .chain()
        .in_set(Posing);
    app.init_resource::<Originals>()
        .configure_sets(
            PostUpdate,
            Posing
                .after(sync_simple_transforms)
                .in_set(TransformSystems::Propagate),
        )
        .add_systems(PostUpdate, posing.run_if(any_with_component::<OomphCamera>))
        .add_systems(First, (put_back, aim).chain())
        .add_systems(OomphUpdate, put_back.in_set(OomphSystems::Prepare));
}

#[derive(Resource, Default)]
struct Originals {
    /// In the order in which they were replaced. An entity may be here more than once.
    replaced: Vec<(Entity, GlobalTransform)>,
    /// The cameras whose view has travelled, with the pose from which the game should aim.
    aims: Vec<(Entity, GlobalTransform)>,
}

impl Originals {
    fn carry(&mut self, entity: Entity, by: Affine3A, poses: &mut Query<&mut GlobalTransform>) {
        if let Ok(mut pose) = poses.get_mut(entity) {
            self.replaced.push((entity, *pose));
            *pose = (by * pose.affine()).into();
        }
    }
}

fn put_back(mut originals: ResMut<Originals>, mut poses: Query<&mut GlobalTransform>) {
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
    mut poses: Query<&mut GlobalTransform>,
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
    mut poses: Query<&mut GlobalTransform>,
) {
    for look in oomph
        .frame()
        .looks
        .iter()
        .map(|it| it.flattened())
        .filter(Look::is_deformed)
    {
        let Some((target, pose)) =
            entity_of(look.target).and_then(|it| Some((it, poses.get(it).ok()?)))
        else {
            continue;
        };
        let bounds = tree.bounds(target, |part| poses.get(part).ok().copied());
        let by = deformation(
            &look,
            tree.space(target),
            bounds.unwrap_or([pose.translation(); 2]),
        );
        tree.walk(target, &mut |part| originals.carry(part, by, &mut poses));
    }
}

fn deformation(look: &Look, space: Space, [low, high]: [Vec3; 2]) -> Affine3A {
    let about = |point: Vec3, matrix3: Mat3A| Affine3A {
        matrix3,
        translation: (point - matrix3 * point).into(),
    };
    let centre = low.midpoint(high);
    let pivot = centre.lerp(centre.with_y(low.y), look.pivot);
    let scale = Vec3::from(look.scale);
    // In 2D, z is the order of drawing.
    let scale = if space.is_3d() {
        scale
    } else {
        scale.with_z(1.0)
    };
    let mut shape = Mat3A::from_diagonal(scale);
    if let Some(axes) = look.slant {
        // In 2D the core's y points down.
        let flip = Mat3A::from_diagonal(from_core(space, [1.0; 3]).with_z(1.0));
        shape = flip * Mat3A::from_cols_array_2d(&axes) * flip * shape;
    }
    let mut deformation = about(pivot, shape);
    if look.rotation_deg != 0.0 {
        deformation = about(
            centre,
            Mat3A::from_rotation_z(-look.rotation_deg.to_radians()),
        ) * deformation;
    }
    deformation.translation += Vec3A::from(from_core(space, look.offset));
    deformation
}

fn move_views(
    oomph: Res<Oomph>,
    tree: Tree,
    children: Query<&Children>,
    mut originals: ResMut<Originals>,
    mut poses: Query<&mut GlobalTransform>,
) {
    for view in oomph.frame().views.iter().filter(|view| !view.is_still()) {
        let Some((camera, own)) =
            entity_of(view.camera).and_then(|it| Some((it, *poses.get(it).ok()?)))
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
