//! The node that shows a `SubViewport`: its container, or a sprite or a `TextureRect` with its texture.

use godot::classes::{CanvasItem, Sprite2D, SubViewportContainer, TextureRect, Viewport};
use godot::prelude::*;
use rustc_hash::FxHashMap;

use crate::figure::picture_area;
use crate::kept::Kept;

/// Looking for one walks the whole tree, so after a miss it waits for this many frames.
const RETRY_FRAMES: u64 = 300;

/// For each viewport, the last search's frame and what it found.
#[derive(Default)]
pub(super) struct Displays(FxHashMap<InstanceId, (u64, Option<Kept<CanvasItem>>)>);

/// Where in its own coordinates a node draws the viewport, if it does.
fn area(node: &Gd<CanvasItem>, viewport: &Gd<Viewport>) -> Option<Rect2> {
    let own = viewport.get_texture()?;
    let shows = |texture: Option<Gd<godot::classes::Texture2D>>| {
        let is_it = |it: &Gd<godot::classes::Texture2D>| {
            it.is_class("ViewportTexture") && it.get_rid() == own.get_rid()
        };
        texture.filter(is_it)
    };
    let flipped = |rect: Rect2, horizontally: bool, vertically: bool| {
        let flips = Vector2::new(f32::from(horizontally), f32::from(vertically));
        Rect2::new(
            rect.position + rect.size * flips,
            rect.size * (Vector2::ONE - flips * 2.0),
        )
    };
    match_class! { node.clone(),
        pane @ SubViewportContainer => {
            let size = if pane.is_stretch_enabled() { pane.get_size() } else { own.get_size() };
            Some(Rect2::new(Vector2::ZERO, size))
        },
        sprite @ Sprite2D => shows(sprite.get_texture()).map(|_| flipped(sprite.get_rect(), sprite.is_flipped_h(), sprite.is_flipped_v())),
        picture @ TextureRect => shows(picture.get_texture()).map(|it| flipped(picture_area(&picture, it.get_size()), picture.is_flipped_h(), picture.is_flipped_v())),
        _ => None,
    }
}

fn search(viewport: &Gd<Viewport>) -> Option<Gd<CanvasItem>> {
    if let Ok(pane) = viewport.get_parent()?.try_cast::<SubViewportContainer>() {
        return Some(pane.upcast());
    }
    let root = viewport.get_tree().get_root()?;
    ["TextureRect", "Sprite2D"].into_iter().find_map(|class| {
        let nodes = root.find_children_ex("").type_(class).owned(false).done();
        let mut items = nodes
            .iter_shared()
            .filter_map(|it| it.try_cast::<CanvasItem>().ok());
        items.find(|it| it.is_visible_in_tree() && area(it, viewport).is_some())
    })
}

impl Displays {
    /// The node, and what takes a point of the viewport to that node's canvas.
    pub fn of(&mut self, viewport: &Gd<Viewport>) -> Option<(Gd<CanvasItem>, Transform2D)> {
        let (id, now) = (viewport.instance_id(), crate::engine::frame());
        let is_stale = |(frame, found): &(u64, Option<Kept<CanvasItem>>)| match found {
            Some(found) => found.in_tree().and_then(|it| area(it, viewport)).is_none(),
            None => now > frame + RETRY_FRAMES,
        };
        if self.0.get(&id).is_none_or(is_stale) {
            self.0.retain(|id, _| id.lookup_validity());
            self.0.insert(id, (now, search(viewport).map(Kept::new)));
        }
        let node = self.0[&id].1.as_ref()?.cloned()?;
        let area = area(&node, viewport)?;
        let inside = Transform2D::IDENTITY
            .scaled(area.size / viewport.get_visible_rect().size)
            .translated(area.position);
        Some((node.clone(), node.get_global_transform() * inside)).filter(|(_, it)| it.is_finite())
    }
}
