//! Particles: one MultiMesh, and so one draw call, for each batch.

use godot::classes::rendering_server::MultimeshTransformFormat;
use godot::classes::{ShaderMaterial, Texture2D};
use godot::prelude::*;
use oomph::frame::{Blend, ParticleBatch};
use oomph::{Name, Space};

use crate::picture::world::assets::{self, PARTICLE_Z, SharedAssets};
use crate::server::{Owned, canvas_item, instance, is_linear, never_cull, server};
use crate::spaces::Spaces;

type Key = (
    Space,
    Name,
    Blend,
    [bool; 3],
    [u32; 2],
    Option<i32>,
    u8,
    f32,
);

pub(super) struct Batch {
    key: Key,
    /// The texture's.
    size: Vector2,
    /// The canvas item or instance, before what it draws with so that it is freed first.
    _drawn: Owned,
    multimesh: Owned,
    _held: (Gd<Texture2D>, Option<Gd<ShaderMaterial>>),
    buffer: PackedFloat32Array,
    /// With `hdr_2d` the renderer converts an item's colours to linear light, but not its instances'.
    is_linear: bool,
}

/// The floats of one instance: its transform, and then its colour.
fn stride(is_3d: bool) -> usize {
    if is_3d { 16 } else { 12 }
}

fn multimesh(quad: Rid) -> Owned {
    let mut server = server();
    let multimesh = server.multimesh_create();
    server.multimesh_set_mesh(multimesh, quad);
    Owned(multimesh)
}

fn allocate(multimesh: &Owned, count: usize, is_3d: bool, has_frames: bool) {
    let format = if is_3d {
        MultimeshTransformFormat::TRANSFORM_3D
    } else {
        MultimeshTransformFormat::TRANSFORM_2D
    };
    let mut server = server();
    server
        .multimesh_allocate_data_ex(multimesh.0, count as i32, format)
        .color_format(true)
        .custom_data_format(has_frames)
        .done();
    // This spares the renderer a pass over every particle to find their bounds.
    server.multimesh_set_custom_aabb(
        multimesh.0,
        Aabb::new(Vector3::splat(-1e5), Vector3::splat(2e5)),
    );
}

/// One particle of no size.
pub(super) fn speck(is_3d: bool, mesh: Rid) -> Owned {
    let multimesh = multimesh(mesh);
    allocate(&multimesh, 1, is_3d, false);
    server().multimesh_set_buffer(multimesh.0, &vec![0.0; stride(is_3d)].into());
    multimesh
}

impl Batch {
    fn new(batch: &ParticleBatch, spaces: &Spaces, assets: &mut SharedAssets) -> Option<Self> {
        let (place, texture) = (spaces.rid(batch.space)?, assets.texture(&batch.texture));
        let (quad, area) = assets.quad_for(&texture);
        let (multimesh, mut server) = (
            multimesh(if batch.is_solid {
                assets.solid(&batch.texture)
            } else {
                quad
            }),
            server(),
        );
        let is_linear = !batch.space.is_3d()
            && spaces
                .view(batch.space)
                .is_some_and(|(it, _)| is_linear(&it));
        let (drawn, mut material) = if batch.is_solid {
            let drawn = instance(multimesh.0, place);
            server
                .instance_geometry_set_material_override(drawn.0, assets.solid_material.get_rid());
            (drawn, None)
        } else if batch.space.is_3d() {
            let (drawn, mut material) = (
                instance(multimesh.0, place),
                assets.particle_3d(batch.blend, batch.is_soft),
            );
            assets::set_picture(&mut material, &texture, &batch.texture);
            material.set_shader_parameter("aligned", &batch.aligned.to_variant());
            material.set_shader_parameter("nearer", &batch.nearer.to_variant());
            // Its bounds are everywhere, so their centre says nothing about what it is in front of.
            // A flash writes no depth either, and must not be drawn over the sparks before it.
            material.set_render_priority(godot::classes::Material::RENDER_PRIORITY_MAX - 2);
            server.instance_set_pivot_data(drawn.0, f32::from(batch.order) + 1.0, true);
            server.instance_geometry_set_material_override(drawn.0, material.get_rid());
            (drawn, Some(material))
        } else {
            let item = canvas_item(place);
            never_cull(&item);
            server.canvas_item_set_draw_index(item.0, batch.order.into());
            assets::filter(item.0, &batch.texture);
            server.canvas_item_set_z_index(item.0, batch.z_index.unwrap_or(PARTICLE_Z));
            let sheet = (batch.frames != [1, 1]).then(|| assets.sheet_2d(batch.blend));
            server.canvas_item_set_material(
                item.0,
                sheet
                    .as_ref()
                    .map_or(assets.blend_2d(batch.blend), |it| it.get_rid()),
            );
            server
                .canvas_item_add_multimesh_ex(item.0, multimesh.0)
                .texture(texture.get_rid())
                .done();
            (item, sheet)
        };
        if let Some(material) = &mut material {
            let [columns, rows] = batch.frames.map(|count| count as f32);
            let area = Vector4::new(area.position.x, area.position.y, area.size.x, area.size.y);
            material.set_shader_parameter("frames", &Vector2::new(columns, rows).to_variant());
            material.set_shader_parameter("area", &area.to_variant());
        }
        Some(Self {
            key: key(batch),
            size: texture.get_size(),
            _drawn: drawn,
            multimesh,
            _held: (texture, material),
            buffer: PackedFloat32Array::new(),
            is_linear,
        })
    }

    fn upload(&mut self, batch: &ParticleBatch) {
        let (particles, [stretch, widening]) = (
            batch.outlines.iter().chain(&batch.particles),
            batch.scale(self.size.to_array()),
        );
        let (is_3d, count, has_frames) = (
            self.key.0.is_3d(),
            batch.outlines.len() + batch.particles.len(),
            batch.frames != [1, 1],
        );
        let (plain, whole) = (stride(is_3d), stride(is_3d) + 4 * usize::from(has_frames));
        let room = self.buffer.len() / whole;
        // The whole buffer is sent each time, so it is kept only a little larger than is needed.
        if count > room || room > 2 * count + 256 {
            let room = count + count / 16 + 32;
            self.buffer.resize(room * whole);
            allocate(&self.multimesh, room, is_3d, has_frames);
        }
        let floats = self.buffer.as_mut_slice();
        if batch.is_solid {
            for (out, it) in floats.as_chunks_mut::<16>().0.iter_mut().zip(particles) {
                let ([x, y, z], [a, b, c], color) = (it.position, it.axes(), it.color);
                *out = [
                    a[0], b[0], c[0], x, a[1], b[1], c[1], y, a[2], b[2], c[2], z, color.r,
                    color.g, color.b, color.a,
                ];
            }
        } else if is_3d {
            for (out, it) in floats.as_chunks_mut::<16>().0.iter_mut().zip(particles) {
                let ([x, y, z], [ax, ay, az], c) = (
                    it.position,
                    it.axis.map(|part| part * it.length * stretch),
                    it.color,
                );
                *out = [
                    ax,
                    0.0,
                    0.0,
                    x,
                    ay,
                    it.width * widening,
                    0.0,
                    y,
                    az,
                    0.0,
                    1.0,
                    z,
                    c.r,
                    c.g,
                    c.b,
                    c.a,
                ];
            }
        } else {
            // The quad's y points up, and the canvas's down.
            for (out, it) in floats.as_chunks_mut::<12>().0.iter_mut().zip(particles) {
                let ([x, y, _], [cos, sin, _], c) = (it.position, it.axis, it.color);
                let (length, width) = (it.length * stretch, it.width * widening);
                *out = [
                    cos * length,
                    sin * width,
                    0.0,
                    x,
                    sin * length,
                    -cos * width,
                    0.0,
                    y,
                    c.r,
                    c.g,
                    c.b,
                    c.a,
                ];
            }
        }
        if self.is_linear {
            for [.., r, g, b, _] in floats.as_chunks_mut::<12>().0.iter_mut().take(count) {
                Color {
                    r: *r,
                    g: *g,
                    b: *b,
                    ..
                } = Color::from_rgb(*r, *g, *b).srgb_to_linear();
            }
        }
        // Each instance then moves up, to make room for its frame.
        for (index, [column, row]) in batch.shown_frames.iter().enumerate().rev() {
            floats.copy_within(index * plain..(index + 1) * plain, index * whole);
            floats[index * whole + plain..][..4].copy_from_slice(&[
                (*column).into(),
                (*row).into(),
                0.0,
                0.0,
            ]);
        }
        server().multimesh_set_buffer(self.multimesh.0, &self.buffer);
        server().multimesh_set_visible_instances(self.multimesh.0, count as i32);
    }
}

fn key(batch: &ParticleBatch) -> Key {
    (
        batch.space,
        batch.texture.name().into(),
        batch.blend,
        [batch.aligned, batch.is_soft, batch.is_solid],
        batch.frames,
        batch.z_index,
        batch.order,
        batch.nearer,
    )
}

pub(super) fn show(
    batch: &ParticleBatch,
    drawn: &mut Option<Batch>,
    spaces: &Spaces,
    assets: &mut SharedAssets,
) {
    if batch.particles.is_empty() {
        *drawn = None;
        return;
    }
    if drawn.as_ref().is_none_or(|drawn| drawn.key != key(batch)) {
        *drawn = Batch::new(batch, spaces, assets);
    }
    if let Some(drawn) = drawn {
        drawn.upload(batch);
    }
}
