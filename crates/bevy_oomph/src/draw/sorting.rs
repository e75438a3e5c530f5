//! Keeping 2D copies in order. Bevy sorts a mesh by the z that it had when it was last queued, and a move does not queue it.

use bevy::prelude::*;
use bevy::sprite_render::{Material2d, check_entities_needing_specialization};

use crate::pose::Placing;

#[derive(Component, PartialEq)]
struct SortedAt(f32);

pub(super) fn plugin<M: Material2d>(app: &mut App) {
    let queue = queue_again::<M>
        .after(Placing)
        .before(check_entities_needing_specialization::<M>);
    app.register_required_components_with::<MeshMaterial2d<M>, _>(|| SortedAt(0.0))
        .add_systems(PostUpdate, queue);
}

fn queue_again<M: Material2d>(
    mut copies: Query<(&GlobalTransform, &mut SortedAt, &mut MeshMaterial2d<M>)>,
) {
    for (pose, mut sorted, mut material) in &mut copies {
        if sorted.set_if_neq(SortedAt(pose.translation().z)) {
            material.set_changed();
        }
    }
}
