//! What appears in the level.

mod assets;
mod decals;
mod flyers;
mod ghosts;
mod lights;
mod particles;
mod popup_2d;
mod popup_3d;
mod popups;
mod strokes;

use godot::classes::Texture2D;
use godot::prelude::*;
use oomph::frame::{Blend, Mask, Texture};
use oomph::{Frame, Point, Rules, Space};

pub(super) use self::lights::sample_3d as sample_lamp;
pub(super) use self::popup_3d::Popup3D;
use crate::kept::Kept;
use crate::outbox::Outbox;
use crate::picture::dying::Dying;
use crate::picture::look::Overlays;
use crate::picture::made::Made;
use crate::picture::slots::Slots;
use crate::picture::text::Fonts;
use crate::picture::world::assets::SharedAssets;
use crate::server::{Owned, bare_instance, canvas_item, never_cull, server};
use crate::spaces::Spaces;

pub(super) struct World {
    holder: Kept<Node>,
    batches: Vec<Option<particles::Batch>>,
    popups: popups::Popups,
    decals: Made<decals::DrawnDecal>,
    lights: Made<lights::DrawnLight>,
    ghosts: Made<ghosts::AfterImage>,
    flyers: flyers::Flyers,
    strokes: strokes::Strokes,

    /// Last, so that it outlives what is drawn with it.
    assets: SharedAssets,
}

impl World {
    pub fn new(holder: Kept<Node>) -> Self {
        Self {
            holder,
            batches: Vec::new(),
            popups: popups::Popups::default(),
            decals: Made::default(),
            lights: Made::default(),
            ghosts: Made::default(),
            flyers: flyers::Flyers::default(),
            strokes: strokes::Strokes::default(),

            assets: SharedAssets::default(),
        }
    }

    pub fn prepare(&mut self, rules: &Rules, outbox: &mut Outbox) {
        self.assets.load(rules, outbox);
        self.popups.forget_spares();
    }

    pub fn show(&mut self, frame: &Frame, spaces: &Spaces, fonts: &Fonts) {
        let assets = &mut self.assets;
        self.batches.resize_with(frame.particles.len(), || None);
        for (batch, drawn) in frame.particles.iter().zip(&mut self.batches) {
            particles::show(batch, drawn, spaces, assets);
        }
        self.strokes.show(&frame.triangles, spaces, assets);
        self.popups
            .show(&frame.popups, spaces, &self.holder, fonts, assets);
        self.lights.sync(
            &frame.lights,
            |it| it.id,
            |it| lights::DrawnLight::new(it, spaces, assets),
            |it, lamp| lamp.update(it),
        );
    }

    pub fn show_marks(&mut self, frame: &Frame, spaces: &Spaces, slots: &mut Slots, dying: &Dying) {
        let make =
            |decal: &_| decals::DrawnDecal::new(decal, spaces, &mut self.assets, slots, dying);
        (self.decals).sync(&frame.decals, |it| it.id, make, |it, mark| mark.update(it));
    }

    pub fn show_ghosts(
        &mut self,
        frame: &Frame,
        slots: &mut Slots,
        overlays: &Overlays,
        outbox: &mut Outbox,
    ) {
        let make =
            |ghost: &_| ghosts::AfterImage::new(ghost, &self.assets, slots, overlays, outbox);
        self.ghosts.sync(
            &frame.ghosts,
            |it| it.id,
            make,
            |ghost, image| image.update(ghost),
        );
    }

    pub fn show_flyers(
        &mut self,
        frame: &Frame,
        canvas: Rid,
        project: impl FnMut(Space, Point) -> Option<Vector2>,
    ) {
        self.flyers
            .show(&frame.flyers, canvas, &mut self.assets, project);
    }

    pub fn texture(&mut self, texture: &Texture) -> Gd<Texture2D> {
        self.assets.texture(texture)
    }

    pub fn materials_2d(&self) -> [Rid; 3] {
        [
            self.assets.silhouette.get_rid(),
            self.assets.blend_2d(Blend::Mix),
            self.assets.blend_2d(Blend::Add),
        ]
    }

    /// An unseen particle of each blend, and a light, to warm their shaders up.
    pub fn samples_2d(&mut self, canvas: Rid) -> Vec<Owned> {
        let multimesh = particles::speck(false, self.assets.quad.0);
        let mut samples = vec![lights::light_2d(canvas, &mut self.assets)];
        server().canvas_light_set_energy(samples[0].0, 0.0);
        for material in self.assets.samples_2d() {
            let item = canvas_item(canvas);
            never_cull(&item);
            server().canvas_item_set_material(item.0, material);
            server().canvas_item_add_multimesh(item.0, multimesh.0);
            samples.push(item);
        }
        samples.push(multimesh);
        samples
    }

    /// An unseen ribbon, on a canvas or in a scenario.
    pub fn sample_stroke(
        &mut self,
        is_3d: bool,
        place: Rid,
    ) -> impl Iterator<Item = Owned> + use<> {
        let drawn = strokes::Drawn::new(is_3d, place, &mut self.assets);
        drawn.fill(
            [[0.0; 3], [1e-4, 0.0, 0.0], [0.0, 1e-4, 0.0]]
                .into_iter()
                .map(|it| (it, Color::TRANSPARENT_BLACK)),
        );
        match is_3d {
            true => server().instance_set_ignore_culling(drawn.0.0, true),
            false => never_cull(&drawn.0),
        }
        [drawn.0].into_iter().chain(drawn.1)
    }

    pub fn silhouette(&self) -> Rid {
        self.assets.silhouette.get_rid()
    }

    pub fn sample_text_3d(&mut self, scenario: Rid, fonts: &Fonts) -> Option<Popup3D> {
        Popup3D::sample(scenario, &self.holder, fonts.usual.as_ref()?)
    }

    pub fn samples_3d(&mut self, scenario: Rid, overlays: impl Iterator<Item = Rid>) -> Vec<Owned> {
        let [multimesh, rocks] = [
            self.assets.quad.0,
            self.assets.solid(&Texture::Mask(Mask::Chip)),
        ]
        .map(|mesh| particles::speck(true, mesh));
        let quad = self.assets.quad.0;
        let [particles @ .., decal] = self.assets.samples_3d();
        let drawn = particles
            .map(|it| (multimesh.0, it))
            .into_iter()
            .chain([
                (quad, decal),
                (rocks.0, self.assets.solid_material.get_rid()),
            ])
            .chain(overlays.map(|it| (quad, it)))
            .map(|(base, material)| {
                // A replica casts a shadow, which is another variant of its shader.
                let sample = bare_instance(base, scenario);
                server().instance_geometry_set_material_override(sample.0, material);
                server().instance_set_transform(
                    sample.0,
                    Transform3D::IDENTITY.scaled(Vector3::splat(1e-4)),
                );
                server().instance_set_ignore_culling(sample.0, true);
                sample
            });
        let mut drawn = Vec::from_iter(drawn);
        drawn.extend([multimesh, rocks]);
        drawn
    }
}
