//! What a target draws, and how large that is.

use godot::classes::canvas_item::ClipChildrenMode;
use godot::classes::{
    AnimatedSprite2D, CanvasItem, CollisionShape2D, GeometryInstance3D, Line2D, MeshInstance2D,
    Polygon2D, Texture2D,
};
use godot::prelude::*;
use smallvec::SmallVec;

use super::server::inverse;
use crate::convert::sname;
use crate::known::{self, Class, Draws};
use crate::target::Placed;

/// Most targets are one sprite, which then takes no memory from the heap.
pub type Few<T> = SmallVec<[T; 1]>;

/// The nodes under a target that effects act on.
#[derive(Default)]
pub struct Figure {
    /// The topmost 2D nodes. Moving these moves the rest.
    pub roots: Few<Gd<CanvasItem>>,
    /// The 2D nodes that draw.
    pub items: Few<Gd<CanvasItem>>,
    /// 2D nodes in the group `oomph_ignore`, which must not move with their root.
    pub ignored: Few<Gd<CanvasItem>>,
    /// The 3D nodes that draw.
    pub meshes: Few<Gd<GeometryInstance3D>>,
}

fn draws(item: &Gd<CanvasItem>, what: &Draws) -> bool {
    let draws = !matches!(what, Draws::OnlyByScript) || item.has_method(sname!("_draw"));
    // The material of a node that clips its children is what does the clipping.
    draws && item.get_clip_children_mode() == ClipChildrenMode::DISABLED
}

impl Figure {
    pub fn of(target: &Gd<Node>) -> Self {
        let mut figure = Self::default();
        figure.gather(target, true, false);
        figure
    }

    fn gather(&mut self, node: &Gd<Node>, is_target: bool, under_item: bool) {
        let ignored = node.is_in_group(sname!("oomph_ignore"));
        let class = known::class(node);
        let is_item = matches!(class, Class::Flat(..));
        match class {
            Class::Flat(item, _) if ignored => self.ignored.extend(under_item.then_some(item)),
            Class::Flat(item, what) => {
                if !under_item {
                    self.roots.push(item.clone());
                }
                if draws(&item, &what) {
                    self.items.push(item);
                }
            }
            Class::Deep(_, Some(mesh)) if !ignored => self.meshes.push(mesh),
            // A player's own HUD, or a picture in a picture, is no part of its body.
            Class::Apart if !is_target => return,
            _ => {}
        }
        if !ignored {
            // A control may be made of hidden ones, such as a scroll bar.
            for index in 0..crate::direct::get_child_count(node, true) as i32 {
                if let Some(child) = node.get_child_ex(index).include_internal(true).done() {
                    self.gather(&child, false, is_item);
                }
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty() && self.meshes.is_empty()
    }

    /// What a 2D root and those under it cover, in its own coordinates.
    pub fn bounds_2d(&self, root: &Gd<CanvasItem>) -> Option<Rect2> {
        let in_root = |item: &Gd<CanvasItem>, rect: Rect2| match item == root {
            true => Some(rect),
            false if item.is_visible_in_tree() && root.is_ancestor_of(item) => {
                Some(inverse(root.get_global_transform())? * item.get_global_transform() * rect)
            }
            false => None,
        };
        let rects = self.items.iter().filter(|item| item.is_instance_valid());
        let drawn = rects
            .filter_map(|item| in_root(item, own_rect(item)?))
            .reduce(|a, b| a.merge(b));
        // What a script draws has no size that can be asked for, but its body's shape is a fair guess.
        drawn.or_else(|| {
            let shape = root
                .get_children()
                .iter_shared()
                .find_map(|it| it.try_cast::<CollisionShape2D>().ok())?;
            Some(shape.get_transform() * shape.get_shape()?.get_rect())
        })
    }

    /// What the 3D nodes cover, in a frame of reference whose inverse this is.
    pub fn bounds_3d(&self, from_world: Transform3D) -> Option<Aabb> {
        let shown = self
            .meshes
            .iter()
            .filter(|mesh| mesh.is_instance_valid() && mesh.is_visible_in_tree());
        shown
            .map(|mesh| from_world * mesh.get_global_transform() * mesh.get_aabb())
            .reduce(|a, b| a.merge(b))
    }
}

/// A sprite's present picture, and where it is drawn.
pub fn frame_of(sprite: &Gd<AnimatedSprite2D>) -> Option<(Gd<Texture2D>, Rect2)> {
    let (frames, animation) = (sprite.get_sprite_frames()?, sprite.get_animation());
    let has_frames = frames.has_animation(&animation) && frames.get_frame_count(&animation) > 0;
    let texture =
        has_frames.then(|| frames.get_frame_texture(&animation, sprite.get_frame()))??;
    let size = texture.get_size();
    let corner = sprite.get_offset()
        - if sprite.is_centered() {
            size / 2.0
        } else {
            Vector2::ZERO
        };
    Some((texture, Rect2::new(corner, size)))
}

fn around(points: &PackedVector2Array, offset: Vector2) -> Option<Rect2> {
    let points = points
        .as_slice()
        .iter()
        .map(|point| Rect2::new(*point + offset, Vector2::ZERO));
    points.reduce(|a, b| a.merge(b))
}

fn own_rect(item: &Gd<CanvasItem>) -> Option<Rect2> {
    match known::draws(item) {
        // A sprite with no texture says that it is one pixel large.
        Draws::Sprite(sprite) => Some(sprite.get_rect())
            .filter(|rect| rect.size != Vector2::ONE || sprite.get_texture().is_some()),
        Draws::Control(control) => Some(Rect2::new(Vector2::ZERO, control.get_size())),
        Draws::Other => drawn_rect(item.clone()),
        Draws::OnlyByScript => None,
    }
}

fn drawn_rect(item: Gd<CanvasItem>) -> Option<Rect2> {
    match_class! { item,
        sprite @ AnimatedSprite2D => frame_of(&sprite).map(|(_, rect)| rect),
        polygon @ Polygon2D => around(&polygon.get_polygon(), polygon.get_offset()),
        line @ Line2D => around(&line.get_points(), Vector2::ZERO),
        mesh @ MeshInstance2D => mesh.get_mesh().map(|mesh| {
            let Aabb { position, size } = mesh.get_aabb();
            Rect2::from_components(position.x, position.y, size.x, size.y)
        }),
        _ => None,
    }
}

/// The least and the greatest y of what a node draws, in its space.
pub fn heights(placed: &Placed) -> Option<(f32, f32)> {
    match placed {
        Placed::Flat(item) => {
            let bounds =
                item.get_global_transform() * Figure::of(&item.clone().upcast()).bounds_2d(item)?;
            Some((bounds.position.y, bounds.end().y))
        }
        Placed::Deep(node) => {
            let bounds = Figure::of(&node.clone().upcast()).bounds_3d(Transform3D::IDENTITY)?;
            Some((bounds.position.y, bounds.end().y))
        }
    }
}
