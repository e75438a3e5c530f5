//! What covers the picture. It has no controls, so it never takes a click, and draws nothing at rest.

use godot::classes::{CanvasLayer, ShaderMaterial, Texture2D, Viewport};
use godot::prelude::*;
use oomph::Name;
use oomph::frame::{self, shading};
use rustc_hash::FxHashMap;

use crate::convert::color;
use crate::engine;
use crate::kept::Kept;
use crate::picture::camera::Cameras;
use crate::picture::text::{self, Fonts};
use crate::server::{Owned, canvas_item, inverse, is_linear, material, server, shader};
use crate::shader::{Base, UserShaders};
use crate::spaces::{Spaces, editor_view, is_stage};

/// Flashes and filters cover canvas layers below this one. A HUD above it stays clean.
const EFFECT_LAYER: i32 = 100;
const FADE_LAYER: i32 = 120;

/// The code with the core's numbers for the screen's effects.
fn with_constants(code: &str) -> String {
    let floats = shading::CONSTANTS
        .iter()
        .map(|(name, value)| format!("const float {name} = {value:?};\n"));
    let all =
        floats.collect::<String>() + &format!("const int SPEED_LINES = {};", shading::SPEED_LINES);
    code.replace("// CONSTANTS", &all)
}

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
    /// In the editor's own window, it would cover the editor.
    pub is_off: bool,
    /// Those that must undo the editor's pan and zoom.
    stage_layers: Vec<Kept<CanvasLayer>>,
    distort: Sheet,
    cover: Sheet,
    wipe: Sheet,
    fade: Owned,
    /// What is over the HUD.
    pub top: Rid,
    banner: Owned,
    effects: Rid,
    /// For each of the user's shaders.
    users: FxHashMap<(Name, usize), Sheet>,
    is_clear: bool,
}

impl Screen {
    pub fn new(mut holder: Gd<Node>, root: Kept<Viewport>) -> Self {
        let mut stage_layers = Vec::new();
        let [effects, fades] = [EFFECT_LAYER, FADE_LAYER].map(|number| {
            let mut layer = CanvasLayer::new_alloc();
            layer.set_layer(number);
            if let Some(stage) = root.get().filter(|_| is_stage(&root)) {
                layer.set_custom_viewport(stage);
                stage_layers.push(Kept::new(layer.clone()));
            }
            holder.add_child(&layer);
            layer.get_canvas()
        });
        let banner = canvas_item(fades);
        server().canvas_item_set_draw_index(banner.0, 1);
        Self {
            is_off: engine::in_editor() && stage_layers.is_empty(),
            stage_layers,
            root,
            distort: Sheet::new(
                effects,
                0,
                &with_constants(include_str!("shaders/distort.gdshader")),
            ),
            cover: Sheet::new(
                effects,
                i32::MAX,
                &with_constants(include_str!("shaders/cover.gdshader")),
            ),
            wipe: Sheet::new(
                fades,
                0,
                &with_constants(include_str!("shaders/wipe.gdshader")),
            ),
            fade: canvas_item(fades),
            top: fades,
            banner,
            effects,
            users: FxHashMap::default(),
            is_clear: true,
        }
    }

    pub fn materials(&mut self, shaders: &UserShaders) -> Vec<Rid> {
        let own = [&self.distort, &self.cover, &self.wipe].map(|sheet| sheet.material.get_rid());
        let paths = shaders.paths(Base::Screen).iter();
        paths
            .map(|path| self.sheet(path, 0, shaders).material.get_rid())
            .chain(own)
            .collect()
    }

    pub fn forget_shaders(&mut self) {
        self.users.clear();
    }

    /// Several effects may share one shader, so there is a sheet for each `copy` of it.
    fn sheet(&mut self, path: &Name, copy: usize, shaders: &UserShaders) -> &mut Sheet {
        self.users.entry((path.clone(), copy)).or_insert_with(|| {
            Sheet::new(
                self.effects,
                1,
                &shaders.joined(include_str!("shaders/user_screen.gdshader").into(), [path]),
            )
        })
    }

    /// The user's shaders lie over what distorts the picture, and under what covers it.
    pub fn show_shaders(&mut self, shaders: &UserShaders) {
        for sheet in self.users.values_mut() {
            sheet.show(None, &[]);
            server().canvas_item_set_copy_to_backbuffer(sheet.item.0, false, Rect2::default());
        }
        let is_on = !self.is_off;
        for (index, layer) in (1..).zip(shaders.layers(None, false)).filter(|_| is_on) {
            let whole = self
                .root
                .get()
                .map(|root| Rect2::new(Vector2::ZERO, root.get_visible_rect().size));
            let below = shaders.layers(None, false).take(index as usize - 1);
            let sheet = self.sheet(
                &layer.path,
                below.filter(|it| it.path == layer.path).count(),
                shaders,
            );
            server().canvas_item_set_draw_index(sheet.item.0, index);
            server().canvas_item_set_copy_to_backbuffer(sheet.item.0, true, Rect2::default());
            sheet.show(whole, &[]);
            layer.apply(&mut sheet.material, 0);
        }
    }

    pub fn show(
        &mut self,
        screen: &frame::Screen,
        cameras: &mut Cameras,
        spaces: &Spaces,
        fonts: &Fonts,
        wipe_image: Option<Gd<Texture2D>>,
    ) {
        for mut layer in self.stage_layers.iter().filter_map(Kept::cloned) {
            let undone = self.root.get().and_then(|it| inverse(editor_view(it)));
            layer.set_transform(undone.unwrap_or(Transform2D::IDENTITY));
        }
        if (std::mem::replace(&mut self.is_clear, screen.is_clear()) && self.is_clear)
            || self.is_off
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
                ("blur", screen.blur.to_variant()),
                ("bloom", screen.bloom.to_variant()),
                ("pixelate", screen.pixelate.to_variant()),
                ("glitch", screen.glitch.strength.to_variant()),
                (
                    "strips",
                    PackedVector3Array::from(screen.glitch.strips().map(Vector3::from_array))
                        .to_variant(),
                ),
                (
                    "grade",
                    Vector4::from_array(screen.grade.color.into()).to_variant(),
                ),
                (
                    "grading",
                    Vector2::new(screen.grade.contrast, screen.grade.saturation).to_variant(),
                ),
                (
                    "impact",
                    Vector4::from_array(screen.impact.into()).to_variant(),
                ),
                ("is_linear", is_linear(&root).to_variant()),
            ],
        );

        self.cover.show(
            whole.filter(|_| screen.covers()),
            &[
                ("speed_lines", color(screen.speed_lines).to_variant()),
                (
                    "tips",
                    PackedFloat32Array::from(shading::speed_line_tips(screen.speed_lines_s))
                        .to_variant(),
                ),
                ("vignette", color(screen.vignette).to_variant()),
                ("overlay", color(screen.overlay).to_variant()),
                ("wipes", screen.wipe.is_some().to_variant()),
                (
                    "wipe_middle",
                    shading::wipe_middle(screen.wipe.unwrap_or_default()).to_variant(),
                ),
                ("letterbox", screen.letterbox.to_variant()),
            ],
        );
        fill(
            &self.fade,
            whole.filter(|_| screen.fade.a > 0.0),
            color(screen.fade),
        );
        match &screen.cover {
            Some(wipe) => {
                let centre = wipe
                    .centre
                    .and_then(|(space, point)| cameras.project(space, point, spaces));
                self.show_wipe(wipe, whole, centre, wipe_image);
            }
            None => self.wipe.show(None, &[]),
        }
        self.show_banner(screen.banner.as_ref(), &root, fonts);
    }

    fn show_wipe(
        &mut self,
        wipe: &frame::Wipe,
        area: Option<Rect2>,
        centre: Option<Vector2>,
        image: Option<Gd<Texture2D>>,
    ) {
        let shape = frame::WipeShape::ALL
            .iter()
            .position(|it| it.name() == wipe.pattern.name());
        let centre = centre
            .unwrap_or(Vector2::splat(0.5))
            .clamp(Vector2::ZERO, Vector2::ONE);
        self.wipe.show(
            area,
            &[
                ("shape", shape.map_or(-1, |it| it as i32).to_variant()),
                ("image", image.to_variant()),
                ("color", color(wipe.color).to_variant()),
                ("cover", wipe.cover.to_variant()),
                ("softness", wipe.softness().to_variant()),
                ("is_reversed", wipe.is_reversed.to_variant()),
                ("centre", centre.to_variant()),
            ],
        );
    }

    fn show_banner(&mut self, banner: Option<&frame::Banner>, root: &Gd<Viewport>, fonts: &Fonts) {
        let (item, screen) = (self.banner.0, root.get_visible_rect().size);
        let Some((banner, font)) = banner.and_then(|it| Some((it, fonts.of(&it.style)?))) else {
            return server().canvas_item_clear(item);
        };
        let (magnification, opaque) = (
            root.get_final_transform().b.length() / editor_view(root).b.length(),
            color(banner.color).with_alpha(1.0),
        );
        let width = text::write(
            [item; 2],
            font,
            &banner.style,
            &banner.text,
            banner.size * screen.y,
            magnification,
            opaque,
        );
        let scale = banner.fitted_scale(width / screen.x);
        let middle = (screen * Vector2::new(banner.x, banner.y)).round();
        server().canvas_item_set_transform(
            item,
            Transform2D::IDENTITY
                .scaled(Vector2::splat(scale))
                .translated(middle),
        );
        server().canvas_item_set_modulate(item, Color::WHITE.with_alpha(banner.color.a));
    }
}
