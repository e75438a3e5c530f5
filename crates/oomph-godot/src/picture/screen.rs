//! What covers the picture. It has no controls, so it never takes a click, and draws nothing at rest.

use godot::classes::{CanvasLayer, Font, ShaderMaterial, Viewport};
use godot::prelude::*;
use oomph::frame;

use crate::convert::color;
use crate::engine;
use crate::kept::Kept;
use crate::picture::camera::Cameras;
use crate::picture::text;
use crate::server::{Owned, canvas_item, material, server, shader};
use crate::spaces::Spaces;

/// Flashes and filters cover canvas layers below this one. A HUD above it stays clean.
const EFFECT_LAYER: i32 = 100;
const FADE_LAYER: i32 = 120;
/// The most of the screen's width that a banner takes.
const WIDEST_BANNER: f32 = 0.9;

struct Sheet {
    item: Owned,
    material: Gd<ShaderMaterial>,
}

impl Sheet {
    fn new(canvas: Rid, index: i32, code: &str) -> Self {
        let sheet = Self {
            item: canvas_item(canvas),
            material: material(&shader(code)),
        };
        server().canvas_item_set_material(sheet.item.0, sheet.material.get_rid());
        server().canvas_item_set_draw_index(sheet.item.0, index);
        sheet
    }

    fn show(&mut self, area: Option<Rect2>, parameters: &[(&str, Variant)]) {
        fill(&self.item, area, Color::WHITE);
        for (name, value) in parameters.iter().filter(|_| area.is_some()) {
            self.material.set_shader_parameter(*name, value);
        }
    }
}

fn fill(item: &Owned, area: Option<Rect2>, color: Color) {
    server().canvas_item_clear(item.0);
    area.into_iter()
        .for_each(|area| server().canvas_item_add_rect(item.0, area, color));
}

pub(super) struct Screen {
    root: Kept<Viewport>,
    distort: Sheet,
    cover: Sheet,
    fade: Owned,
    banner: Owned,
    font: Option<Gd<Font>>,
    is_clear: bool,
}

impl Screen {
    pub fn new(mut holder: Gd<Node>, root: Kept<Viewport>) -> Self {
        let [effects, fades] = [EFFECT_LAYER, FADE_LAYER].map(|number| {
            let mut layer = CanvasLayer::new_alloc();
            layer.set_layer(number);
            holder.add_child(&layer);
            layer.get_canvas()
        });
        let banner = canvas_item(fades);
        server().canvas_item_set_draw_index(banner.0, 1);
        Self {
            root,
            distort: Sheet::new(effects, 0, include_str!("shaders/distort.gdshader")),
            cover: Sheet::new(effects, 1, include_str!("shaders/cover.gdshader")),
            fade: canvas_item(fades),
            banner,
            font: None,
            is_clear: true,
        }
    }

    pub fn materials(&self) -> [Rid; 2] {
        [&self.distort, &self.cover].map(|sheet| sheet.material.get_rid())
    }

    pub fn show(&mut self, screen: &frame::Screen, cameras: &mut Cameras, spaces: &Spaces) {
        // In the editor it would cover the editor.
        if (std::mem::replace(&mut self.is_clear, screen.is_clear()) && self.is_clear)
            || engine::in_editor()
        {
            return;
        }
        let Some(root) = self.root.cloned() else {
            return;
        };
        let size = root.get_visible_rect().size;
        let whole = Some(Rect2::new(Vector2::ZERO, size).grow(1.0));
        let wave = screen.shockwave.and_then(|wave| {
            let centre = cameras.project(wave.space, wave.position, spaces)?;
            Some(Vector4::new(centre.x, centre.y, wave.radius, wave.strength))
        });
        // The game's own screen-reading shaders leave a copy of the screen that is stale by now.
        server().canvas_item_set_copy_to_backbuffer(
            self.distort.item.0,
            screen.distorts(),
            Rect2::default(),
        );
        self.distort.show(
            whole.filter(|_| screen.distorts()),
            &[
                ("shockwave", wave.unwrap_or_default().to_variant()),
                ("radial_blur", screen.radial_blur.to_variant()),
                (
                    "chromatic_aberration",
                    screen.chromatic_aberration.to_variant(),
                ),
                ("desaturation", screen.desaturation.to_variant()),
            ],
        );
        let covers =
            screen.speed_lines.a + screen.vignette.a + screen.overlay.a + screen.letterbox > 0.0;
        self.cover.show(
            whole.filter(|_| covers),
            &[
                ("speed_lines", color(screen.speed_lines).to_variant()),
                ("seconds", screen.speed_lines_s.to_variant()),
                ("vignette", color(screen.vignette).to_variant()),
                ("overlay", color(screen.overlay).to_variant()),
                ("wipe", screen.wipe.unwrap_or(-1.0).to_variant()),
                ("letterbox", screen.letterbox.to_variant()),
            ],
        );
        fill(
            &self.fade,
            whole.filter(|_| screen.fade.a > 0.0),
            color(screen.fade),
        );
        self.show_banner(screen.banner.as_ref(), &root);
    }

    fn show_banner(&mut self, banner: Option<&frame::Banner>, root: &Gd<Viewport>) {
        let (item, screen) = (self.banner.0, root.get_visible_rect().size);
        let Some(banner) = banner else {
            self.font = None;
            return server().canvas_item_clear(item);
        };
        self.font = self.font.take().or_else(text::font);
        let Some(font) = &self.font else {
            return;
        };
        let (magnification, opaque) = (
            root.get_final_transform().b.length(),
            color(banner.color).with_alpha(1.0),
        );
        let width = text::write(
            item,
            font,
            &banner.text,
            banner.size * screen.y,
            magnification,
            opaque,
        );
        let scale = banner.scale * (WIDEST_BANNER * screen.x / width).min(1.0);
        let middle = (screen * Vector2::new(0.5, banner.y)).round();
        server().canvas_item_set_transform(
            item,
            Transform2D::IDENTITY
                .scaled(Vector2::splat(scale))
                .translated(middle),
        );
        server().canvas_item_set_modulate(item, Color::WHITE.with_alpha(banner.color.a));
    }
}
