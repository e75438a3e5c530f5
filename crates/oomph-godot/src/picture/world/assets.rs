//! The meshes, textures and materials that the world's effects share.

use godot::classes::image::Format;
use godot::classes::rendering_server::{ArrayType, CanvasItemTextureFilter};
use godot::classes::{
    Image, ImageTexture, ProjectSettings, ResourceLoader, Shader, ShaderMaterial, Texture2D,
};
use godot::prelude::*;
use oomph::frame::{Blend, Mask, Texture};
use oomph::{Name, Rules};
use rustc_hash::FxHashMap;

use crate::figure::sheet_of;
use crate::outbox::Outbox;
use crate::server::{Owned, material, mesh, server, shader};

const MASK_PIXELS: u32 = 96;

pub(super) struct SharedAssets {
    pub quad: Owned,
    /// For textures that are one cell of a sheet, by their corners and those on the sheet.
    cells: Vec<([Rect2; 2], Owned)>,
    pub silhouette: Gd<ShaderMaterial>,
    /// These two are for mixing and for adding.
    blends_2d: [Gd<ShaderMaterial>; 2],
    particle_shaders: [Gd<Shader>; 2],
    sheet_shaders: [Gd<Shader>; 2],
    decal_shader: Gd<Shader>,
    /// Those that fade where they meet a surface. They make the renderer copy its depth.
    soft_shaders: [Gd<Shader>; 2],
    pub solid_material: Gd<ShaderMaterial>,
    pub stroke_material: Gd<ShaderMaterial>,
    /// A box, and a rock.
    solids: [Owned; 2],
    masks: FxHashMap<Mask, Gd<Texture2D>>,
    files: FxHashMap<Name, Gd<Texture2D>>,
    /// Kept, so that what they have compiled stays compiled.
    samples: Vec<Gd<ShaderMaterial>>,
    samples_2d: Vec<Gd<ShaderMaterial>>,
}

const WHOLE: Rect2 = Rect2::new(Vector2::ZERO, Vector2::ONE);

/// A part of a unit square that faces +Z, showing a part of its texture. An engine that is built without
/// 3D has no `QuadMesh`.
fn quad([area, source]: [Rect2; 2]) -> Owned {
    let ends = [(1.0, 1.0), (0.0, 1.0), (1.0, 0.0), (0.0, 0.0)].map(|(u, v)| Vector2::new(u, v));
    let [points, uvs] = [area, source].map(|rect| ends.map(|end| rect.position + end * rect.size));
    let corners = points.map(|at| Vector3::new(at.x - 0.5, 0.5 - at.y, 0.0));
    mesh(&[
        (
            ArrayType::VERTEX,
            PackedVector3Array::from(corners).to_variant(),
        ),
        (
            ArrayType::NORMAL,
            PackedVector3Array::from([Vector3::BACK; 4]).to_variant(),
        ),
        (
            ArrayType::TEX_UV,
            PackedVector2Array::from(uvs).to_variant(),
        ),
        (
            ArrayType::INDEX,
            PackedInt32Array::from([0, 1, 2, 1, 3, 2]).to_variant(),
        ),
    ])
}

fn solid(mask: Mask) -> Owned {
    // Godot's front faces go clockwise.
    let [points, normals] = [[0, 2, 1], [3; 3]].map(|parts| {
        PackedVector3Array::from_iter(
            mask.solid()
                .flat_map(|face| parts.map(|at| Vector3::from_array(face[at]))),
        )
        .to_variant()
    });
    mesh(&[(ArrayType::VERTEX, points), (ArrayType::NORMAL, normals)])
}

impl Default for SharedAssets {
    fn default() -> Self {
        const MODES: [&str; 2] = ["blend_mix", "blend_add"];
        Self {
            quad: quad([WHOLE; 2]),
            cells: Vec::new(),
            silhouette: material(&shader(include_str!("../shaders/silhouette.gdshader"))),
            blends_2d: MODES.map(|mode| {
                material(&shader(&format!(
                    "shader_type canvas_item; render_mode unshaded, {mode};"
                )))
            }),
            particle_shaders: MODES.map(|mode| {
                shader(&include_str!("../shaders/particle_3d.gdshader").replace("BLEND", mode))
            }),
            sheet_shaders: MODES.map(|mode| {
                shader(&include_str!("../shaders/sheet_2d.gdshader").replace("BLEND", mode))
            }),
            samples_2d: Vec::new(),
            soft_shaders: MODES.map(|mode| {
                shader(&format!(
                    "#define SOFT\n{}",
                    include_str!("../shaders/particle_3d.gdshader").replace("BLEND", mode)
                ))
            }),
            solid_material: material(&shader(include_str!("../shaders/solid_3d.gdshader"))),
            stroke_material: material(&shader(include_str!("../shaders/stroke_3d.gdshader"))),
            solids: [Mask::Square, Mask::Chip].map(solid),
            decal_shader: shader(include_str!("../shaders/decal_3d.gdshader")),
            masks: FxHashMap::default(),
            files: FxHashMap::default(),
            samples: Vec::new(),
        }
    }
}

/// An imported texture, or else a bare image file, as a mod would have.
fn load(path: &str) -> Option<Gd<Texture2D>> {
    if ResourceLoader::singleton().exists(path) {
        return try_load(path).ok();
    }
    let image =
        godot::classes::FileAccess::file_exists(path).then(|| Image::load_from_file(path))??;
    Some(ImageTexture::create_from_image(&image)?.upcast())
}

impl SharedAssets {
    pub fn load(&mut self, rules: &Rules, outbox: &mut Outbox) {
        // Held until the end, so that the images that are still used stay in the cache.
        let _before = std::mem::take(&mut self.files);
        for texture in rules.textures() {
            match texture {
                Texture::File(asset) if !self.files.contains_key(&asset.path) => {
                    match load(&asset.path) {
                        Some(loaded) => _ = self.files.insert(asset.path.clone(), loaded),
                        // A missing file has been reported with its line already.
                        None if oomph::Files::lacks(&crate::resources::Resources, &asset.path) => {}
                        None => outbox.warn(
                            &asset.path,
                            format_args!("{:?}: `{}` is not an image.", asset.place, asset.path),
                        ),
                    }
                }
                _ => _ = self.texture(texture),
            }
        }
    }

    pub fn mask(&mut self, mask: Mask) -> Gd<Texture2D> {
        let make = || {
            let (side, bytes) = (
                MASK_PIXELS as i32,
                PackedByteArray::from(mask.rgba(MASK_PIXELS)),
            );
            let mut texture = ImageTexture::new_gd();
            if let Some(mut image) =
                Image::create_from_data(side, side, false, Format::RGBA8, &bytes)
            {
                image.generate_mipmaps();
                texture.set_image(&image);
            }
            texture.upcast()
        };
        self.masks.entry(mask).or_insert_with(make).clone()
    }

    /// A disc stands in for an image that is missing.
    pub fn texture(&mut self, texture: &Texture) -> Gd<Texture2D> {
        match texture {
            Texture::Mask(mask) => self.mask(*mask),
            _ => self
                .files
                .get(texture.name())
                .cloned()
                .unwrap_or_else(|| self.mask(Mask::Circle)),
        }
    }

    /// The mesh to draw a texture on, and the part of the sheet that it shows.
    pub fn quad_for(&mut self, texture: &Gd<Texture2D>) -> (Rid, Rect2) {
        let size = texture.get_size();
        let (sheet, shown, shift) = sheet_of(texture, Rect2::new(Vector2::ZERO, size));
        if sheet == *texture {
            return (self.quad.0, WHOLE);
        }
        // Half a texel in, or filtering would bring in the neighbours.
        let source = Rect2::new(shown.position + shift, shown.size).grow(-0.5);
        let share =
            |rect: Rect2, whole: Vector2| Rect2::new(rect.position / whole, rect.size / whole);
        let key = [share(shown, size), share(source, sheet.get_size())];
        let known = self.cells.iter().position(|(it, _)| *it == key);
        let at = known.unwrap_or_else(|| {
            self.cells.push((key, quad(key)));
            self.cells.len() - 1
        });
        (self.cells[at].1.0, key[1])
    }

    pub fn blend_2d(&self, blend: Blend) -> Rid {
        self.blends_2d[usize::from(blend == Blend::Add)].get_rid()
    }

    pub fn sheet_2d(&self, blend: Blend) -> Gd<ShaderMaterial> {
        material(&self.sheet_shaders[usize::from(blend == Blend::Add)])
    }

    /// The materials that 2D particles are drawn with.
    pub fn samples_2d(&mut self) -> Vec<Rid> {
        self.samples_2d = vec![self.sheet_2d(Blend::Mix), self.sheet_2d(Blend::Add)];
        self.samples_2d
            .iter()
            .chain(&self.blends_2d)
            .map(|it| it.get_rid())
            .collect()
    }

    pub fn particle_3d(&self, blend: Blend, is_soft: bool) -> Gd<ShaderMaterial> {
        let shaders = if is_soft {
            &self.soft_shaders
        } else {
            &self.particle_shaders
        };
        material(&shaders[usize::from(blend == Blend::Add)])
    }

    pub fn solid(&self, texture: &Texture) -> Rid {
        self.solids[usize::from(*texture != Texture::Mask(Mask::Square))].0
    }

    pub fn decal_3d(&self) -> Gd<ShaderMaterial> {
        material(&self.decal_shader)
    }

    pub fn samples_3d(&mut self) -> [Rid; 5] {
        self.samples = vec![
            self.particle_3d(Blend::Mix, false),
            self.particle_3d(Blend::Add, false),
            self.particle_3d(Blend::Mix, true),
            self.particle_3d(Blend::Add, true),
            self.decal_3d(),
        ];
        std::array::from_fn(|index| self.samples[index].get_rid())
    }
}

/// Built-in shapes are drawn far smaller than they are. A user's image is filtered as the project says.
pub(super) fn filter(item: Rid, texture: &Texture) {
    if let Texture::Mask(mask) = texture {
        let filter = if mask.has_hard_pixels() {
            CanvasItemTextureFilter::NEAREST
        } else {
            CanvasItemTextureFilter::LINEAR_WITH_MIPMAPS
        };
        server().canvas_item_set_default_texture_filter(item, filter);
    }
}

/// Whether the project's default texture filter is a nearest one, as for pixel art.
pub(super) fn has_hard_pixels() -> bool {
    let filter = ProjectSettings::singleton()
        .get_setting_with_override("rendering/textures/canvas_textures/default_texture_filter");
    matches!(filter.try_to(), Ok(0 | 3_i64))
}

/// Gives a 3D material its texture, filtered as `filter` has it in 2D.
pub(super) fn set_picture(
    material: &mut Gd<ShaderMaterial>,
    picture: &Gd<Texture2D>,
    texture: &Texture,
) {
    let is_hard = match texture {
        Texture::Mask(mask) => mask.has_hard_pixels(),
        _ => has_hard_pixels(),
    };
    material.set_shader_parameter("picture", &picture.to_variant());
    material.set_shader_parameter("hard_pixels", &is_hard.to_variant());
}

/// In 2D, particles and glows lie over bodies, and popups over everything.
pub(super) const PARTICLE_Z: i32 = 100;

pub(super) const POPUP_Z: i32 = 4000;
