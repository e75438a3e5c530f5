//! A `Polygon2D` as it is drawn. The renderer bends it by its skeleton, and tells nobody the result.

use godot::classes::{Bone2D, Geometry2D, Polygon2D, Skeleton2D, Texture2D};
use godot::prelude::*;

use crate::figure::pose_2d;
use crate::server::inverse;

fn at_rest(polygon: &Gd<Polygon2D>) -> PackedVector2Array {
    let (points, offset) = (polygon.get_polygon(), polygon.get_offset());
    points
        .as_slice()
        .iter()
        .map(|point| *point + offset)
        .collect()
}

fn bent(polygon: &Gd<Polygon2D>, rest: &[Vector2]) -> Option<PackedVector2Array> {
    let skeleton = polygon
        .get_node_or_null(&polygon.get_skeleton())?
        .try_cast::<Skeleton2D>()
        .ok()?;
    let own = pose_2d(&polygon.clone().upcast());
    let (from_world, to_skeleton) = (
        inverse(own)?,
        inverse(pose_2d(&skeleton.clone().upcast()))? * own,
    );
    let mut sums = vec![(Vector2::ZERO, 0.0); rest.len()];
    for index in 0..polygon.get_bone_count() {
        let bone = skeleton.get_node_or_null(&polygon.get_bone_path(index));
        let Some(bone) = bone.and_then(|it| it.try_cast::<Bone2D>().ok()) else {
            continue;
        };
        let bend = from_world
            * pose_2d(&bone.clone().upcast())
            * inverse(bone.get_skeleton_rest())?
            * to_skeleton;
        let weights = polygon.get_bone_weights(index);
        for ((sum, point), weight) in sums.iter_mut().zip(rest).zip(weights.as_slice()) {
            *sum = (sum.0 + bend * *point * *weight, sum.1 + weight);
        }
    }
    let mean = |((sum, weight), point): (&(Vector2, f32), &Vector2)| match *weight > 0.0 {
        true => *sum / *weight,
        false => *point,
    };
    Some(sums.iter().zip(rest).map(mean).collect())
}

/// Its points in its present pose.
pub fn posed(polygon: &Gd<Polygon2D>) -> PackedVector2Array {
    let rest = at_rest(polygon);
    bent(polygon, rest.as_slice()).unwrap_or(rest)
}

/// The points' numbers, three for each triangle.
pub fn triangles(polygon: &Gd<Polygon2D>) -> PackedInt32Array {
    let (points, given) = (polygon.get_polygon(), polygon.get_polygons());
    let mut outlines: Vec<PackedInt32Array> = given
        .iter_shared()
        .filter_map(|it| it.try_to_relaxed().ok())
        .collect();
    if outlines.is_empty() {
        outlines.push((0..points.len() as i32 - polygon.get_internal_vertex_count()).collect());
    }
    let mut all = PackedInt32Array::new();
    for outline in outlines {
        let corners = outline.as_slice().iter().map(|at| points.get(*at as usize));
        if let Some(corners) = corners.collect::<Option<PackedVector2Array>>() {
            let cut = Geometry2D::singleton().triangulate_polygon(&corners);
            all.extend(cut.as_slice().iter().map(|at| outline[*at as usize]));
        }
    }
    all
}

pub fn uvs(polygon: &Gd<Polygon2D>, texture: &Gd<Texture2D>) -> PackedVector2Array {
    let (rest, given) = (at_rest(polygon), polygon.get_uv());
    let place = Transform2D::from_angle_origin(
        polygon.get_texture_rotation(),
        polygon.get_texture_offset(),
    )
    .scaled(polygon.get_texture_scale());
    let (pixels, size) = (
        if given.len() == rest.len() {
            given
        } else {
            rest
        },
        texture.get_size(),
    );
    pixels
        .as_slice()
        .iter()
        .map(|pixel| place * *pixel / size)
        .collect()
}
