//! Between Bevy's values and the core's. In 2D, the core's y points down and it has no z.

use bevy::prelude::*;
use oomph::{Id, Point, Space};

pub(crate) const SPACE_2D: Space = Space::TwoD(0);
pub(crate) const SPACE_3D: Space = Space::ThreeD(0);

/// UI nodes, in the UI's own pixels. As in the core, y points down.
#[cfg(feature = "render")]
pub(crate) const SPACE_UI: Space = Space::TwoD(1);

pub(crate) fn to_core(space: Space, vector: Vec3) -> Point {
    if space.is_3d() {
        vector.into()
    } else {
        [vector.x, 0.0 - vector.y, 0.0]
    }
}

pub(crate) fn from_core(space: Space, point: Point) -> Vec3 {
    to_core(space, point.into()).into()
}

/// `None` for the camera that the core makes up when a game has none.
pub(crate) fn entity_of(id: Id) -> Option<Entity> {
    Entity::try_from_bits(id)
}

pub(crate) fn color_of(color: oomph::Color) -> Color {
    Color::srgba(color.r, color.g, color.b, color.a)
}
