//! Drawing what a 2D node draws once more, into an item of Oomph's own.

use godot::classes::canvas_item::TextureFilter;
use godot::classes::rendering_server::CanvasItemTextureFilter;
use godot::classes::{CanvasItem, ColorRect, Control, Line2D, MeshInstance2D, Polygon2D};
use godot::prelude::*;

use crate::figure::polygon;
use crate::figure::rects::cell_of;
use crate::known;
use crate::server::server;

pub(super) const BOXES: [&str; 4] = ["Panel", "PanelContainer", "BaseButton", "NinePatchRect"];

/// The texture filter that a node has, or inherits, unless that is the project's.
pub fn filter_of(node: &Gd<CanvasItem>) -> Option<CanvasItemTextureFilter> {
    let mut line = std::iter::successors(Some(node.clone()), known::parent_item);
    let given = line.find(|it| it.get_texture_filter() != TextureFilter::PARENT_NODE)?;
    CanvasItemTextureFilter::try_from_ord(given.get_texture_filter().ord())
}

pub fn copy_filter(node: &Gd<CanvasItem>, item: Rid) {
    if let Some(filter) = filter_of(node) {
        server().canvas_item_set_default_texture_filter(item, filter);
    }
}

/// Draws a node's picture, or with `is_outline` its shape in white. What that uses goes into `held`,
/// to outlive the node. Returns `false` if its drawing cannot be read, as with `_draw` or text.
pub fn trace(
    node: &Gd<CanvasItem>,
    item: Rid,
    is_outline: bool,
    held: &mut Vec<Gd<Resource>>,
) -> bool {
    let shade = |own: Color| {
        if is_outline {
            Color::WHITE.with_alpha(own.a)
        } else {
            own
        }
    };
    let mut server = server();
    if let Some(cell) = cell_of(node) {
        // A negative size flips what is drawn, in place.
        let area = Rect2::new(cell.area.position, cell.area.size * cell.flip);
        cell.texture.draw_rect_region(item, area, cell.source);
        held.push(cell.texture.upcast());
        return true;
    }
    match_class! { node.clone(),
        shape @ Polygon2D => {
            let (corners, texture) = (polygon::triangles(&shape), shape.get_texture());
            let uvs = texture.as_ref().map(|it| polygon::uvs(&shape, it)).unwrap_or_default();
            if !corners.is_empty() {
                server
                    .canvas_item_add_triangle_array_ex(item, &corners, &polygon::posed(&shape), &[shade(shape.get_color())].into())
                    .uvs(&uvs)
                    .texture(texture.as_ref().map_or(Rid::Invalid, |it| it.get_rid()))
                    .done();
            }
            held.extend(texture.map(Gd::upcast));
        },
        line @ Line2D => {
            if line.get_point_count() > 1 {
                let color = [shade(line.get_default_color())].into();
                server.canvas_item_add_polyline_ex(item, &line.get_points(), &color).width(line.get_width()).done();
            }
        },
        shown @ MeshInstance2D => {
            let texture = shown.get_texture();
            if let Some(mesh) = shown.get_mesh() {
                let picture = texture.as_ref().map_or(Rid::Invalid, |it| it.get_rid());
                server.canvas_item_add_mesh_ex(item, mesh.get_rid()).texture(picture).done();
                held.push(mesh.upcast());
            }
            held.extend(texture.map(Gd::upcast));
        },
        block @ ColorRect => server.canvas_item_add_rect(item, Rect2::new(Vector2::ZERO, block.get_size()), shade(block.get_color())),
        control @ Control => {
            if !is_outline || !BOXES.iter().any(|class| control.is_class(*class)) {
                return false;
            }
            server.canvas_item_add_rect(item, Rect2::new(Vector2::ZERO, control.get_size()), Color::WHITE);
        },
        _ => return false,
    }
    true
}
