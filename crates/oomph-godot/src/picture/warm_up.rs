//! Shaders compile when they are first drawn, which would make the first hit stutter. So each is drawn
//! once at the start, where it cannot be seen.

use godot::classes::{MeshInstance3D, Viewport};
use godot::prelude::*;
use oomph::Rules;

use crate::engine;
use crate::figure::Figure;
use crate::kept::{Kept, alive};
use crate::picture::camera::Cameras;
use crate::picture::look::{Extra, Looks, Surface};
use crate::picture::replica::Replicas;
use crate::picture::screen::Screen;
use crate::picture::text::Fonts;
use crate::picture::world::{Popup3D, World, sample_lamp};
use crate::server::{Owned, canvas_item, instance, never_cull, rid_of, server};
use crate::shader::UserShaders;

const FRAMES: u32 = 2;

pub(super) struct WarmUp {
    root: Kept<Viewport>,
    drawn: Vec<Owned>,
    text: Option<Popup3D>,
    /// It goes out before the rest, so that all is drawn both with it and without.
    lamp: Option<[Owned; 2]>,
    overlays: Vec<Gd<godot::classes::ShaderMaterial>>,
    frames_left: u32,
    did_2d: bool,
    /// 3D waits for a camera, since nothing in it is drawn without one.
    did_3d: bool,
    /// What the rules need besides the usual.
    pub extras: Vec<Extra>,
    has_replicas: bool,
    has_strokes: bool,
    has_lights: bool,
    /// The rules write text, and the engine has yet to lay any out for them.
    must_write: bool,
}

impl WarmUp {
    pub fn new(root: Kept<Viewport>) -> Self {
        let skip = engine::in_editor();
        Self {
            root,
            drawn: Vec::new(),
            text: None,
            lamp: None,
            overlays: Vec::new(),
            frames_left: 0,
            did_2d: skip,
            did_3d: skip,
            extras: vec![Extra::None],
            has_replicas: false,
            has_strokes: false,
            has_lights: false,
            must_write: false,
        }
    }

    pub fn prepare(&mut self, rules: &Rules) {
        let needs = |it: &Self| {
            (
                it.extras.len(),
                it.has_replicas,
                it.has_strokes,
                it.has_lights,
            )
        };
        let before = needs(self);
        for (kind, extra) in [("tilt", Extra::Tilt), ("dissolve", Extra::Dissolve)] {
            if !self.extras.contains(&extra) && rules.uses(&[kind]) {
                self.extras.push(extra);
            }
        }
        self.has_replicas |= rules.uses(&["shatter", "corpse", "dissolve", "outline"]);
        self.has_strokes |= rules.uses(&["ribbon", "slash"]);
        self.has_lights |= rules.uses(&["light_flash"]);
        self.must_write = rules.uses(&["popup", "banner"]) && !engine::in_editor();
        if before != needs(self) {
            self.start_again();
        }
    }

    pub fn start_again(&mut self) {
        self.drawn.clear();
        (self.did_2d, self.did_3d) = (engine::in_editor(), engine::in_editor());
    }

    fn canvas(&self) -> Rid {
        self.root
            .get()
            .and_then(|root| root.find_world_2d())
            .map_or(Rid::Invalid, |world| world.get_canvas())
    }

    /// Draws 2D materials on a speck that covers no pixel's centre.
    pub fn add(&mut self, materials: impl IntoIterator<Item = Rid>) {
        // What a light reaches is drawn by another variant of its shader.
        let variants = materials.into_iter().flat_map(|it| [(it, 0), (it, 1)]);
        for (material, light_mask) in variants {
            let item = canvas_item(self.canvas());
            let mut server = server();
            server.canvas_item_set_material(item.0, material);
            server.canvas_item_set_light_mask(item.0, light_mask);
            never_cull(&item);
            server.canvas_item_add_rect(
                item.0,
                Rect2::new(Vector2::ZERO, Vector2::splat(1e-4)),
                Color::TRANSPARENT_BLACK,
            );
            if self.has_replicas {
                let speck = PackedVector2Array::from(
                    [Vector2::ZERO, Vector2::RIGHT, Vector2::ONE, Vector2::DOWN]
                        .map(|it| it * 1e-4),
                );
                server.canvas_item_add_primitive(
                    item.0,
                    &speck,
                    &[Color::TRANSPARENT_BLACK].into(),
                    &speck,
                    Rid::Invalid,
                );
            }
            self.drawn.push(item);
            self.frames_left = FRAMES;
        }
    }

    /// A mesh that fades draws its own materials in the transparent pass, which is another pipeline.
    pub fn add_faded(&mut self, node: &Gd<Node>) {
        let figure = Figure::of(node);
        for mesh in
            alive(&figure.meshes).filter_map(|it| it.clone().try_cast::<MeshInstance3D>().ok())
        {
            let world = self.root.get().and_then(|root| root.find_world_3d());
            let (Some(world), Some(shape)) = (world, mesh.get_mesh()) else {
                continue;
            };
            let (speck, mut server) = (instance(shape.get_rid(), world.get_scenario()), server());
            for surface in 0..shape.get_surface_count() {
                let material = rid_of(mesh.get_active_material(surface).as_ref());
                server.instance_set_surface_override_material(speck.0, surface, material);
            }
            server.instance_geometry_set_transparency(speck.0, 0.5);
            server.instance_set_transform(
                speck.0,
                Transform3D::IDENTITY.scaled(Vector3::splat(1e-6)),
            );
            server.instance_set_ignore_culling(speck.0, true);
            self.drawn.push(speck);
            self.frames_left = FRAMES;
        }
    }

    pub fn advance(
        &mut self,
        (looks, replicas): (&mut Looks, &Replicas),
        screen: &mut Screen,
        cameras: &Cameras,
        world: &mut World,
        shaders: &UserShaders,
        fonts: &Fonts,
    ) {
        if self.frames_left < FRAMES {
            self.lamp = None;
        }
        if self.frames_left > 0 {
            self.frames_left -= 1;
        } else if !self.drawn.is_empty() {
            self.drawn.clear();
            self.text = None;
        }
        if std::mem::take(&mut self.must_write) {
            fonts.warm_up();
        }
        if !std::mem::replace(&mut self.did_2d, true) {
            self.add(
                screen
                    .materials(shaders)
                    .into_iter()
                    .chain([cameras.edge_material()])
                    .chain(looks.materials_over(None, &self.extras, shaders))
                    .chain(world.materials_2d()),
            );
            self.drawn.extend(world.samples_2d(self.canvas()));
            if self.has_strokes {
                self.drawn.extend(world.sample_stroke(false, self.canvas()));
            }
        }
        if !self.did_3d
            && let Some(root) = self.root.get()
            && crate::engine::camera_3d(root).is_some()
            && let Some(scenario) = root.find_world_3d().map(|world| world.get_scenario())
        {
            self.overlays = looks.overlays.samples(shaders);
            self.overlays
                .push(looks.overlays.unshared(&Surface::default()));
            self.overlays
                .extend(self.has_replicas.then(|| replicas.sample_3d()));
            self.drawn
                .extend(world.samples_3d(scenario, self.overlays.iter().map(|it| it.get_rid())));
            if self.has_strokes {
                self.drawn.extend(world.sample_stroke(true, scenario));
            }
            self.text = world.sample_text_3d(scenario, fonts);
            let links = server().get_current_rendering_method() == "gl_compatibility";
            self.lamp = (self.has_lights && links).then(|| sample_lamp(scenario));
            (self.did_3d, self.frames_left) = (true, FRAMES);
        }
    }
}
