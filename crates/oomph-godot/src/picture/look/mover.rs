//! Drawing a 2D node with another transform than its own, and yet in its own turn and at its own pace.

use godot::classes::{CanvasItem, RenderingServer};
use godot::prelude::*;

use crate::kept::Kept;
use crate::server::{Owned, canvas_item, server};
use crate::{direct, known};

pub(super) struct Mover {
    pub item: Kept<CanvasItem>,
    rid: Rid,
    /// Sorting by y goes by an item's origin, which a squash moves. Under a parent that sorts, this
    /// stands where the origin was, and the node is drawn inside it.
    sorter: Option<(Owned, InstanceId)>,
    /// Its own transform before the last tick, and as last seen. The renderer would blend a deformation
    /// with these, so Oomph does the blending.
    ticks: Option<[Transform2D; 2]>,
}

/// The parent that puts a node in order by its y.
pub(super) fn sorting_parent(item: &Gd<CanvasItem>) -> Option<Gd<CanvasItem>> {
    known::item(&direct::parent(item)?)
        .filter(|it| direct::is_y_sort_enabled(it) && !item.is_set_as_top_level())
}

impl Mover {
    pub fn new(item: &Gd<CanvasItem>, interpolates: bool) -> Self {
        let parent = sorting_parent(item).filter(|_| !item.is_y_sort_enabled());
        let sorter = parent.map(|parent| {
            let sorter = canvas_item(parent.get_canvas_item());
            server().canvas_item_set_use_parent_material(sorter.0, true);
            (sorter, parent.instance_id())
        });
        Self {
            item: Kept::new(direct::copy(item)),
            rid: direct::get_canvas_item(item),
            sorter,
            ticks: (interpolates && item.is_physics_interpolated())
                .then(|| [item.get_transform(); 2]),
        }
    }

    pub fn end_tick(&mut self) {
        if let Some((ticks, item)) = self.ticks.as_mut().zip(self.item.get()) {
            *ticks = [ticks[1], direct::get_transform(item)];
        }
    }

    /// Its sorter, unless the game has moved it to another parent.
    fn sorter(&self, item: &Gd<CanvasItem>) -> Option<(Rid, Gd<CanvasItem>)> {
        let (sorter, parent) = self.sorter.as_ref()?;
        let now = known::parent_item(item)
            .filter(|it| it.instance_id() == *parent && item.is_inside_tree());
        Some((sorter.0, now?))
    }

    /// `item` is its node, just checked. `change` gives what to draw in place of that one's own transform.
    pub fn draw(
        &mut self,
        item: &Gd<CanvasItem>,
        server: &mut Gd<RenderingServer>,
        change: impl FnOnce(Transform2D) -> Transform2D,
    ) {
        let mut own = direct::get_transform(item);
        if let Some([before, seen]) = &mut self.ticks {
            *seen = own;
            // A flip is not blended, since it would pass through no width at all.
            if before.determinant() * own.determinant() > 0.0 {
                let share =
                    godot::classes::Engine::singleton().get_physics_interpolation_fraction();
                own = before.interpolate_with(&own, share as f32);
            }
        }
        let mut shown = change(own);
        if let Some((sorter, _)) = self.sorter(item) {
            server.canvas_item_set_parent(self.rid, sorter);
            server.canvas_item_set_transform(sorter, Transform2D::IDENTITY.translated(own.origin));
            server.canvas_item_set_draw_index(
                sorter,
                item.get_index_ex().include_internal(true).done(),
            );
            shown.origin -= own.origin;
        }
        direct::canvas_item_set_transform(server, self.rid, shown);
        if self.ticks.is_some() {
            server.canvas_item_reset_physics_interpolation(self.rid);
        }
    }
}

impl Drop for Mover {
    fn drop(&mut self) {
        let Some(item) = self.item.get() else {
            return;
        };
        let mut server = server();
        if let Some((_, parent)) = self.sorter(item) {
            server.canvas_item_set_parent(self.rid, parent.get_canvas_item());
        }
        if let Some([before, _]) = self.ticks {
            server.canvas_item_set_transform(self.rid, before);
            server.canvas_item_reset_physics_interpolation(self.rid);
        }
        direct::canvas_item_set_transform(&server, self.rid, direct::get_transform(item));
        // A control snaps to whole pixels in a way of its own, which it redoes as it draws.
        if matches!(known::draws(item), known::Draws::Control(_)) {
            item.clone().queue_redraw();
        }
    }
}
