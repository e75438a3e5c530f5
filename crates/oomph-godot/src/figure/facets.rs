//! What a 2D node draws, as plain polygons that can be cut.

use godot::classes::{
    AtlasTexture, CanvasItem, ColorRect, Control, Line2D, MeshInstance2D, Polygon2D, Texture2D,
};
use godot::prelude::*;

use crate::figure::polygon;
use crate::figure::rects::{cell_of, own_rect};
use crate::figure::trace::BOXES;

const WHOLE: Rect2 = Rect2::new(Vector2::ZERO, Vector2::ONE);

#[derive(Clone)]
pub struct Facets {
    /// Each corner is a point and a UV. A triangle has its last one twice.
    pub quads: Vec<[[f32; 4]; 4]>,
    pub texture: Option<Gd<Texture2D>>,
    pub color: Color,
}

/// The renderer knows a cell of an atlas only as its whole sheet. This gives that sheet, what the cell's margins
/// leave of a part of it, and what to add to a point of the cell to have it on the sheet.
pub fn sheet_of(texture: &Gd<Texture2D>, mut part: Rect2) -> (Gd<Texture2D>, Rect2, Vector2) {
    let (mut sheet, mut shift) = (texture.clone(), Vector2::ZERO);
    while let Ok(cell) = sheet.clone().try_cast::<AtlasTexture>()
        && let Some(atlas) = cell.get_atlas()
    {
        let (region, margin) = (cell.get_region(), cell.get_margin());
        part = part
            .intersect(Rect2::new(margin.position - shift, region.size))
            .unwrap_or(part);
        (sheet, shift) = (atlas, shift + region.position - margin.position);
    }
    (sheet, part, shift)
}

fn corners(rect: Rect2) -> [Vector2; 4] {
    [Vector2::ZERO, Vector2::RIGHT, Vector2::ONE, Vector2::DOWN]
        .map(|it| rect.position + rect.size * it)
}

impl Facets {
    /// With its points taken through `pose`. `None` if its drawing cannot be read, as with `_draw` or text.
    /// With `is_outline`, a panel or a button counts as its box.
    pub fn of(node: &Gd<CanvasItem>, pose: Transform2D, is_outline: bool) -> Option<Self> {
        let quad = |points: [Vector2; 4], uvs: [Vector2; 4]| {
            std::array::from_fn(|at| {
                let point = pose * points[at];
                [point.x, point.y, uvs[at].x, uvs[at].y]
            })
        };
        let boxed = |texture, color| {
            Some(Self {
                quads: vec![quad(corners(own_rect(node)?), corners(WHOLE))],
                texture,
                color,
            })
        };
        if let Some(cell) = cell_of(node) {
            let (sheet, shown, shift) = sheet_of(&cell.texture, cell.source);
            let (scale, size) = (
                cell.area.size / cell.source.size * cell.flip,
                sheet.get_size(),
            );
            let points =
                corners(shown).map(|it| cell.area.center() + (it - cell.source.center()) * scale);
            let quads = vec![quad(points, corners(shown).map(|it| (it + shift) / size))];
            return Some(Self {
                quads,
                texture: Some(sheet),
                color: Color::WHITE,
            });
        }
        match_class! { node.clone(),
            shape @ Polygon2D => {
                let (points, texture) = (polygon::posed(&shape), shape.get_texture());
                let uvs = texture.as_ref().map(|it| polygon::uvs(&shape, it)).unwrap_or_default();
                let triangle = |[a, b, c]: &[i32; 3]| {
                    let [points, uvs] = [&points, &uvs].map(|all| [a, b, c, c].map(|at| all.get(*at as usize).unwrap_or_default()));
                    quad(points, uvs)
                };
                let quads = polygon::triangles(&shape).as_slice().as_chunks().0.iter().map(triangle).collect();
                Some(Self { quads, texture, color: shape.get_color() })
            },
            line @ Line2D => {
                let stretch = |ends: &[Vector2]| {
                    let aside = (ends[1] - ends[0]).normalized_or_zero().orthogonal() * line.get_width() / 2.0;
                    quad([ends[0] - aside, ends[1] - aside, ends[1] + aside, ends[0] + aside], corners(WHOLE))
                };
                Some(Self { quads: line.get_points().as_slice().windows(2).map(stretch).collect(), texture: None, color: line.get_default_color() })
            },
            // Its points are on the GPU.
            mesh @ MeshInstance2D => boxed(mesh.get_texture(), Color::WHITE),
            block @ ColorRect => boxed(None, block.get_color()),
            control @ Control => boxed(None, Color::WHITE).filter(|_| is_outline && BOXES.iter().any(|class| control.is_class(*class))),
            _ => None,
        }
    }
}
