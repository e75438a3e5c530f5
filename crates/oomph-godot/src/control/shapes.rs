//! The collision shapes of a body or an area, placed in the world.

use godot::classes::{CollisionObject2D, CollisionObject3D, Shape2D, Shape3D};
use godot::prelude::*;

macro_rules! shapes_of {
    ($name:ident, $object:ty, $shape:ty, $transform:ty) => {
        /// Those that are not disabled.
        pub(super) fn $name(object: &Gd<impl Inherits<$object>>) -> Vec<(Gd<$shape>, $transform)> {
            let object = object.clone().upcast::<$object>();
            let (to_world, mut found) = (object.get_global_transform(), Vec::new());
            for owner in object
                .get_shape_owners()
                .as_slice()
                .iter()
                .map(|it| *it as u32)
            {
                if !object.is_shape_owner_disabled(owner) {
                    let placed = to_world * object.shape_owner_get_transform(owner);
                    let all = 0..object.shape_owner_get_shape_count(owner);
                    found.extend(
                        all.filter_map(|it| {
                            Some((object.shape_owner_get_shape(owner, it)?, placed))
                        }),
                    );
                }
            }
            found
        }
    };
}
shapes_of!(of_2d, CollisionObject2D, Shape2D, Transform2D);
shapes_of!(of_3d, CollisionObject3D, Shape3D, Transform3D);

pub(super) fn bounds_2d(shapes: &[(Gd<Shape2D>, Transform2D)], to: Transform2D) -> Option<Rect2> {
    shapes
        .iter()
        .map(|(shape, placed)| to * *placed * shape.get_rect())
        .reduce(Rect2::merge)
}

/// In the shape's own axes. The engine keeps the mesh until the shape changes.
pub(super) fn box_of(shape: &Gd<Shape3D>) -> Aabb {
    shape
        .clone()
        .get_debug_mesh()
        .map_or(Aabb::default(), |it| it.get_aabb())
}

/// A round shape is measured as it is. The box around it would reach into the floor as it rolls.
fn placed_box(shape: &Gd<Shape3D>, placed: Transform3D) -> Aabb {
    let (own, class) = (box_of(shape), shape.get_class().to_string());
    let (radius, tall) = (own.size.x / 2.0, own.size.y / 2.0);
    let reach = |row: Vector3| match class.as_str() {
        "SphereShape3D" | "CapsuleShape3D" => radius * row.length() + (tall - radius) * row.y.abs(),
        "CylinderShape3D" => radius * row.x.hypot(row.z) + tall * row.y.abs(),
        _ => row.abs().dot(own.size / 2.0),
    };
    let half = Vector3::from_array(placed.basis.rows.map(reach));
    Aabb::new(placed * own.center() - half, half * 2.0)
}

pub(super) fn bounds_3d(shapes: &[(Gd<Shape3D>, Transform3D)]) -> Option<Aabb> {
    shapes
        .iter()
        .map(|(shape, placed)| placed_box(shape, *placed))
        .reduce(Aabb::merge)
}

/// From a node's origin to the lowest point of its shapes, if it has any.
pub(super) fn to_feet_3d(node: &Gd<impl Inherits<Node3D>>) -> Vector3 {
    let node = node.clone().upcast::<Node3D>();
    let bounds = node
        .clone()
        .try_cast::<CollisionObject3D>()
        .ok()
        .and_then(|it| bounds_3d(&of_3d(&it)));
    bounds.map_or(Vector3::ZERO, |it| {
        Vector3::UP * (it.position.y - node.get_global_position().y)
    })
}
