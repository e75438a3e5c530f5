//! A shake shows a strip past the game's own view. Where nothing is drawn there, as past the art of a
//! game with one fixed screen, this stretches the picture's edge over it.

use godot::classes::{Shader, ShaderMaterial, Viewport};
use godot::prelude::*;

use crate::server::{Owned, canvas_item, material, server};

pub(super) struct Edges {
    item: Owned,
    _canvas: Owned,
    material: Gd<ShaderMaterial>,
}

impl Edges {
    pub fn new(viewport: Rid, shader: &Gd<Shader>) -> Self {
        let mut server = server();
        let canvas = Owned(server.canvas_create());
        server.viewport_attach_canvas(viewport, canvas.0);
        // Over the world, and under a HUD.
        server.viewport_set_canvas_stacking(viewport, canvas.0, 0, 1 << 20);
        let (item, material) = (canvas_item(canvas.0), material(shader));
        server.canvas_item_set_material(item.0, material.get_rid());
        server.canvas_item_set_copy_to_backbuffer(item.0, true, Rect2::default());
        Self {
            item,
            _canvas: canvas,
            material,
        }
    }

    /// `jolt` takes a point of the screen to where it is now drawn.
    pub fn draw(&mut self, viewport: &Gd<Viewport>, jolt: Transform2D) {
        let (size, mut server) = (viewport.get_visible_rect().size, server());
        // Rolled, only what lies inside its corners is surely the game's own.
        let slope = Vector2::new(jolt.b.x * size.y, jolt.a.y * size.x).abs();
        let own = (jolt * Rect2::new(Vector2::ZERO, size)).grow(-1.0);
        let own = own.grow_individual(-slope.x, -slope.y, -slope.x, -slope.y);
        let (from, to) = (
            own.position.coord_max(Vector2::ZERO),
            own.end().coord_min(size).coord_max(own.position),
        );
        server.canvas_item_clear(self.item.0);
        for (corner, end) in [
            (Vector2::ZERO, Vector2::new(size.x, from.y)),
            (Vector2::new(0.0, to.y), size),
            (Vector2::new(0.0, from.y), Vector2::new(from.x, to.y)),
            (Vector2::new(to.x, from.y), Vector2::new(size.x, to.y)),
        ] {
            if end.x > corner.x && end.y > corner.y {
                server.canvas_item_add_rect(
                    self.item.0,
                    Rect2::new(corner, end - corner),
                    Color::WHITE,
                );
            }
        }
        let (across, down) = (jolt.a * size.x / size, jolt.b * size.y / size);
        let sides = Vector4::new(across.x, across.y, down.x, down.y);
        self.material
            .set_shader_parameter("corner", &(jolt.origin / size).to_variant());
        self.material
            .set_shader_parameter("sides", &sides.to_variant());
        self.material
            .set_shader_parameter("clear", &server.get_default_clear_color().to_variant());
    }
}
