//! A look on 2D nodes.

use godot::classes::{CanvasItem, Material, RenderingServer};
use godot::prelude::*;
use oomph::frame::Look;

use super::Changed;
use super::paint::Paints;
use crate::convert::vector2;
use crate::direct;
use crate::known::{self, Draws};
use crate::picture::figure::{Few, Figure};
use crate::picture::server::{inverse, rid_of, server};

struct Part {
    item: Gd<CanvasItem>,
    rid: Rid,
    /// It is drawn with a material from above.
    borrows: bool,
}

struct Root {
    item: Gd<CanvasItem>,
    rid: Rid,
    /// What it covers, found when it is first deformed.
    bounds: Option<Rect2>,
}

pub(super) struct Flat {
    figure: Figure,
    parts: Few<Part>,
    roots: Few<Root>,
}

fn parent_item(item: &Gd<CanvasItem>) -> Option<Gd<CanvasItem>> {
    item.get_parent()
        .filter(|_| !item.is_set_as_top_level())?
        .try_cast()
        .ok()
}

fn borrowed_material(item: &Gd<CanvasItem>) -> Option<Gd<Material>> {
    std::iter::successors(Some(item.clone()), parent_item)
        .find(|it| !it.get_use_parent_material())?
        .get_material()
}

impl Flat {
    pub fn new(figure: Figure) -> Self {
        let part = |item: &Gd<CanvasItem>| Part {
            item: item.clone(),
            rid: direct::get_canvas_item(item),
            borrows: direct::get_use_parent_material(item),
        };
        let root = |item: &Gd<CanvasItem>| Root {
            item: item.clone(),
            rid: direct::get_canvas_item(item),
            bounds: None,
        };
        Self {
            parts: figure.items.iter().map(part).collect(),
            roots: figure.roots.iter().map(root).collect(),
            figure,
        }
    }

    pub fn draw(&mut self, look: &Look, paints: &mut Paints, server: &mut Gd<RenderingServer>) {
        if look.is_colored() || look.hidden {
            for part in self
                .parts
                .iter()
                .filter(|part| part.item.is_instance_valid())
            {
                if look.hidden {
                    server.canvas_item_set_self_modulate(part.rid, Color::TRANSPARENT_BLACK);
                } else if part.borrows {
                    server.canvas_item_set_use_parent_material(part.rid, false);
                    server.canvas_item_set_material(
                        part.rid,
                        paints.material(borrowed_material(&part.item), look),
                    );
                } else {
                    direct::canvas_item_set_material(
                        server,
                        part.rid,
                        paints.material(part.item.get_material(), look),
                    );
                }
            }
        }
        if look.is_deformed() {
            for root in self
                .roots
                .iter_mut()
                .filter(|root| root.item.is_instance_valid())
            {
                let bounds = *root
                    .bounds
                    .get_or_insert_with(|| self.figure.bounds_2d(&root.item).unwrap_or_default());
                deform(root, bounds, &self.figure.ignored, look, server);
            }
        }
    }

    /// Writes the nodes' live values once more.
    pub fn restore(&mut self, what: Changed) {
        if what.color || what.hidden {
            let mut server = server();
            for Part { item, rid, borrows } in self
                .parts
                .iter()
                .filter(|part| part.item.is_instance_valid())
            {
                if what.hidden {
                    server.canvas_item_set_self_modulate(*rid, item.get_self_modulate());
                }
                if what.color {
                    direct::canvas_item_set_material(
                        &server,
                        *rid,
                        rid_of(item.get_material().as_ref()),
                    );
                }
                if what.color && *borrows {
                    server
                        .canvas_item_set_use_parent_material(*rid, item.get_use_parent_material());
                }
            }
        }
        if what.shape {
            let roots = self.roots.iter_mut().map(|root| &mut root.item);
            for item in roots
                .chain(&mut self.figure.ignored)
                .filter(|item| item.is_instance_valid())
            {
                let (rid, own) = (direct::get_canvas_item(item), direct::get_transform(item));
                direct::canvas_item_set_transform(&server(), rid, own);
                // A control snaps to whole pixels in a way of its own, which it redoes as it draws.
                if matches!(known::draws(item), Draws::Control(_)) {
                    item.queue_redraw();
                }
            }
        }
    }
}

/// Scale and turn are in the node's own axes, so that a ship squashes along its hull.
fn deform(
    root: &Root,
    bounds: Rect2,
    ignored: &[Gd<CanvasItem>],
    look: &Look,
    server: &mut Gd<RenderingServer>,
) {
    let (centre, scale) = (bounds.center(), vector2(look.scale));
    let pivot = centre + Vector2::DOWN * bounds.size.y / 2.0 * look.pivot;
    let mut change = Transform2D::from_cols(
        Vector2::RIGHT * scale.x,
        Vector2::DOWN * scale.y,
        pivot - pivot * scale,
    );
    if look.rotation_deg != 0.0 {
        change = change
            .translated(-centre)
            .rotated(look.rotation_deg.to_radians())
            .translated(centre);
    }
    let placed = (look.offset != [0.0; 3] || !ignored.is_empty()) && root.item.is_inside_tree();
    let global = placed.then(|| root.item.get_global_transform());
    if let Some(to_local) = global.and_then(inverse) {
        change.origin += to_local.basis_xform(vector2(look.offset));
    }
    direct::canvas_item_set_transform(server, root.rid, direct::get_transform(&root.item) * change);

    // Ignored nodes are carried along with their root, so each is carried back.
    let Some(undo) = global.and_then(|global| Some(global * inverse(global * change)?)) else {
        return;
    };
    for item in ignored
        .iter()
        .filter(|item| item.is_instance_valid() && root.item.is_ancestor_of(*item))
    {
        if let Some(to_parent) =
            parent_item(item).and_then(|parent| inverse(parent.get_global_transform()))
        {
            server.canvas_item_set_transform(
                item.get_canvas_item(),
                to_parent * undo * item.get_global_transform(),
            );
        }
    }
}
