//! Particles, strokes, decals and 2D light flashes, as runs of quads that are each one draw call.

use std::ops::Range;

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use oomph::frame::{Blend, Decal, Light, Mask, ParticleBatch, Texture, Triangle};
use oomph::{Id, Space};

use crate::draw::style::{LoadedFor, OomphStyle};
use crate::rule_file::asset_path;
use crate::scene::Scene;
use crate::schedule::OomphSystems;
use crate::space::{entity_of, from_core};
use crate::{Oomph, OomphUpdate};

const MASK_SIZES: [u32; 8] = [128, 64, 32, 16, 8, 4, 2, 1];
/// How far a decal lies off its surface in 3D, and under the body that left it in 2D.
const DECAL_GAP: f32 = 0.01;
/// In 2D, how far apart in z the layers of a preset are.
const LAYER_GAP: f32 = 1.0 / 512.0;
/// Added to the mode of what fades where it meets a surface.
const SOFT: f32 = 8.0;
/// The alpha of the glow that stands for a light of energy 1 in 2D.
const GLOW: f32 = 0.4;

/// As in `quads.wgsl`: the centre and length, the axis and width, the colour, the normal and mode,
/// and the corner and size of its part of the texture. One that faces the camera has its `nearer` in place of a normal.
pub(super) type Quad = [[f32; 4]; 5];

const WHOLE: [f32; 4] = [0.0, 0.0, 1.0, 1.0];

#[derive(Clone, Copy)]
enum Facing {
    Plane = 0,
    Camera = 1,
    AlongAxis = 2,
    /// No quad: the first, second and last parts are corners, each with its alpha.
    Triangle = 3,
}

fn mode(facing: Facing, additive: bool) -> f32 {
    f32::from(facing as u8 | u8::from(additive) << 2)
}

/// Quads that share a texture and a place in the order of drawing.
#[derive(Clone)]
pub(super) struct Run {
    pub space: Space,
    pub image: AssetId<Image>,
    /// Where it is sorted: in 2D by z alone. `None` is before all else that is see-through.
    pub place: Option<Vec3>,
    /// In 3D, its turn among the particles, which come after all else.
    pub order: u8,
    pub quads: Range<u32>,
}

#[derive(Resource, Default)]
pub(super) struct Quads {
    pub quads: Vec<Quad>,
    pub runs: Vec<Run>,
}

#[derive(Resource)]
pub(super) struct Textures {
    masks: Vec<Handle<Image>>,
    files: HashMap<oomph::Name, Handle<Image>>,
}

impl Textures {
    pub fn get(&self, texture: &Texture) -> Option<&Handle<Image>> {
        match texture {
            Texture::Mask(mask) => Some(&self.masks[*mask as usize]),
            _ => self.files.get(texture.name()),
        }
    }

    /// A circle stands in for a file that has not loaded.
    fn of(&self, texture: &Texture, images: &Assets<Image>) -> AssetId<Image> {
        self.get(texture)
            .filter(|it| matches!(texture, Texture::Mask(_)) || images.contains(*it))
            .unwrap_or(&self.masks[Mask::Circle as usize])
            .id()
    }
}

pub(super) fn plugin(app: &mut App) {
    let mut images = app.world_mut().resource_mut::<Assets<Image>>();
    let masks = Mask::ALL
        .iter()
        .map(|mask| images.add(image_of(*mask)))
        .collect();
    app.insert_resource(Textures {
        masks,
        files: default(),
    })
    .init_resource::<Quads>()
    .add_systems(
        OomphUpdate,
        (load_textures, gather).chain().in_set(OomphSystems::Show),
    );
}

/// With mipmaps, since a particle is seldom more than a few pixels wide.
fn image_of(mask: Mask) -> Image {
    let [size, ..] = MASK_SIZES;
    let extent = Extent3d {
        width: size,
        height: size,
        depth_or_array_layers: 1,
    };
    let mut image = Image::new_uninit(
        extent,
        TextureDimension::D2,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    );
    let mut level = mask.rgba(size);
    let mut data = level.clone();
    for size in MASK_SIZES.map(|size| size as usize).into_iter().skip(1) {
        let part =
            |x: usize, y: usize, part: usize| u32::from(level[(y * 2 * size + x) * 4 + part]);
        let mean = |x, y, at| {
            (part(x, y, at) + part(x + 1, y, at) + part(x, y + 1, at) + part(x + 1, y + 1, at)) / 4
        };
        level = (0..size * size * 4)
            .map(|at| mean(at / 4 % size * 2, at / 4 / size * 2, at % 4) as u8)
            .collect();
        data.extend(&level);
    }
    image.data = Some(data);
    image.texture_descriptor.mip_level_count = MASK_SIZES.len() as u32;
    image.sampler = if mask.has_hard_pixels() {
        ImageSampler::nearest()
    } else {
        ImageSampler::linear()
    };
    image
}

/// As the rules arrive, so that a texture is there for its first burst.
fn load_textures(
    oomph: Res<Oomph>,
    server: Res<AssetServer>,
    mut textures: ResMut<Textures>,
    mut loaded_for: Local<LoadedFor>,
) {
    if !loaded_for.is_new(oomph.rules()) {
        return;
    }
    for texture in oomph.rules().textures() {
        let Texture::File(asset) = texture else {
            continue;
        };
        match bevy::asset::AssetPath::try_parse(asset_path(&asset.path)) {
            Ok(path) => drop(
                textures
                    .files
                    .insert(asset.path.clone(), server.load(path.into_owned())),
            ),
            Err(cause) => warn!(
                "{:?}: `{:.100}` is no asset path: {cause}",
                asset.place, asset.path
            ),
        }
    }
}

impl Quads {
    fn add(
        &mut self,
        space: Space,
        image: AssetId<Image>,
        (place, order): (Option<Vec3>, u8),
        quads: impl IntoIterator<Item = Quad>,
    ) {
        let start = self.quads.len() as u32;
        self.quads.extend(quads);
        let end = self.quads.len() as u32;
        match self.runs.last_mut() {
            Some(run)
                if (run.space, run.image, run.place, run.order) == (space, image, place, order) =>
            {
                run.quads.end = end
            }
            _ => self.runs.push(Run {
                space,
                image,
                place,
                order,
                quads: start..end,
            }),
        }
    }
}

fn gather(
    (oomph, style): (Res<Oomph>, Res<OomphStyle>),
    (textures, images): (Res<Textures>, Res<Assets<Image>>),
    scene: Scene,
    mut decal_layers: Local<HashMap<Id, f32>>,
    mut all: ResMut<Quads>,
) {
    let frame = oomph.frame();
    all.quads.clear();
    all.runs.clear();

    decal_layers.retain(|id, _| frame.decals.iter().any(|decal| decal.id == *id));
    for decal in &frame.decals {
        let layer = || {
            decal
                .target
                .and_then(|target| scene.z(entity_of(target)?))
                .unwrap_or(0.0)
                - DECAL_GAP
        };
        let layer = || decal.z_index.map_or_else(layer, |z| z as f32);
        let z = (!decal.space.is_3d()).then(|| *decal_layers.entry(decal.id).or_insert_with(layer));
        all.add(
            decal.space,
            textures.of(&decal.texture, &images),
            (z.map(|z| Vec3::Z * z), 0),
            [decal_quad(decal, z)],
        );
    }
    let over = Vec3::ZERO.with_z(style.particle_z);
    for light in frame.lights.iter().filter(|light| !light.space.is_3d()) {
        all.add(
            light.space,
            textures.masks[Mask::Glow as usize].id(),
            (Some(layer(over, -2.0)), 0),
            [glow_quad(light, over)],
        );
    }
    for it in &frame.triangles {
        let place = if it.space.is_3d() {
            Vec3::ZERO
        } else {
            layer(over, -1.0)
        };
        all.add(
            it.space,
            textures.masks[Mask::Square as usize].id(),
            (Some(place), 0),
            [triangle_quad(it, place)],
        );
    }
    for batch in frame
        .particles
        .iter()
        .filter(|it| !it.particles.is_empty() && !it.is_solid)
    {
        let over = layer(
            batch.z_index.map_or(over, |z| Vec3::Z * z as f32),
            batch.order.into(),
        );
        let image = textures.of(&batch.texture, &images);
        let scale = batch.scale(images.get(image).map_or(Vec2::ONE, Image::size_f32).into());
        let place = if batch.space.is_3d() {
            Vec3::ZERO
        } else {
            over
        };
        all.add(
            batch.space,
            image,
            (Some(place), batch.order.saturating_add(1)),
            particle_quads(batch, place, scale),
        );
    }
}

/// So many layers nearer. At a large z they are further apart, or an `f32` would not tell them apart.
fn layer(place: Vec3, layers: f32) -> Vec3 {
    place + Vec3::Z * layers * LAYER_GAP.max(place.z.abs() * 2.0 * f32::EPSILON)
}

fn triangle_quad(it: &Triangle, lift: Vec3) -> Quad {
    let [a, b, c] = [0, 1, 2].map(|at| {
        (from_core(it.space, it.corners[at]) + lift)
            .extend(it.alphas[at])
            .into()
    });
    [
        a,
        b,
        it.color.into(),
        [0.0, 0.0, 1.0, mode(Facing::Triangle, false)],
        c,
    ]
}

fn particle_quads(
    batch: &ParticleBatch,
    lift: Vec3,
    [stretch, widening]: [f32; 2],
) -> impl Iterator<Item = Quad> {
    let facing = match (batch.space.is_3d(), batch.aligned) {
        (false, _) => Facing::Plane,
        (true, false) => Facing::Camera,
        (true, true) => Facing::AlongAxis,
    };
    let (space, mode) = (
        batch.space,
        mode(facing, batch.blend == Blend::Add) + SOFT * f32::from(batch.is_soft),
    );
    let [width, height] = batch.frames.map(|count| 1.0 / count as f32);
    batch
        .outlines
        .iter()
        .chain(&batch.particles)
        .enumerate()
        .map(move |(index, it)| {
            let [column, row] = batch
                .shown_frames
                .get(index)
                .map_or([0.0; 2], |it| it.map(f32::from));
            [
                (from_core(space, it.position) + lift)
                    .extend(it.length * stretch)
                    .into(),
                from_core(space, it.axis).extend(it.width * widening).into(),
                it.color.into(),
                [
                    0.0,
                    0.0,
                    if space.is_3d() { batch.nearer } else { 1.0 },
                    mode,
                ],
                [column * width, row * height, width, height],
            ]
        })
}

fn decal_quad(decal: &Decal, z: Option<f32>) -> Quad {
    let position = from_core(decal.space, decal.position);
    let normal = if z.is_some() {
        Vec3::Z
    } else {
        Vec3::from(decal.normal).normalize_or(Vec3::Y)
    };
    let centre = z.map_or(position + normal * DECAL_GAP, |z| position.with_z(z));
    let turn = Quat::from_rotation_arc(Vec3::Z, normal)
        * Quat::from_rotation_z(-decal.rotation_deg.to_radians());
    let mode = mode(Facing::Plane, false);
    [
        centre.extend(decal.size).into(),
        (turn * Vec3::X).extend(decal.size).into(),
        decal.color.into(),
        normal.extend(mode).into(),
        WHOLE,
    ]
}

fn glow_quad(light: &Light, over: Vec3) -> Quad {
    let (size, color) = (
        2.0 * light.radius,
        oomph::Color {
            a: light.color.a * light.energy * GLOW,
            ..light.color
        },
    );
    [
        (from_core(light.space, light.position) + over)
            .extend(size)
            .into(),
        [1.0, 0.0, 0.0, size],
        color.into(),
        [0.0, 0.0, 1.0, mode(Facing::Plane, true)],
        WHOLE,
    ]
}
