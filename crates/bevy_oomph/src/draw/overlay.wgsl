// A flat colour over a mesh. The colour is in the instance's tag: see `overlay.rs`.

#import bevy_oomph::color::{coverage, stored}
#import bevy_render::color_operations::srgb_to_linear
#ifdef IS_2D
#import bevy_sprite::mesh2d_functions
#else
#import bevy_pbr::{forward_io::VertexOutput, mesh_functions}
#endif

struct Cutout {
    uv_transform: mat3x3<f32>,
    // Below 0, the mesh's material blends. Otherwise it drops what has less alpha than this.
    cutoff: f32,
    alpha: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> cutout: Cutout;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var image: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var image_sampler: sampler;

fn overlay(tag: u32, uv: vec2<f32>) -> vec4<f32> {
    let color = vec4<f32>((vec4(tag) >> vec4(0u, 7u, 14u, 21u)) & vec4(127u)) / 127.0;
    var light = srgb_to_linear(color.rgb);
#ifndef TONEMAP_IN_SHADER
    // An HDR camera tonemaps later, which would turn a white of 1 to grey.
    light *= max(f32(tag >> 28u) / 2.0, 1.0);
#endif
    let alpha = cutout.alpha * textureSample(image, image_sampler, (cutout.uv_transform * vec3(uv, 1.0)).xy).a;
    let inside = select(step(cutout.cutoff, alpha), alpha, cutout.cutoff < 0.0);
    return vec4(stored(light), coverage(color) * inside);
}

#ifdef IS_2D

struct Vertex {
    @builtin(instance_index) instance: u32,
#ifdef VERTEX_POSITIONS
    @location(0) position: vec3<f32>,
#endif
#ifdef VERTEX_UVS
    @location(2) uv: vec2<f32>,
#endif
}

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) @interpolate(flat) tag: u32,
}

@vertex
fn vertex(in: Vertex) -> Corner {
    var out: Corner;
#ifdef VERTEX_POSITIONS
    let world_from_local = mesh2d_functions::get_world_from_local(in.instance);
    out.position = mesh2d_functions::mesh2d_position_local_to_clip(world_from_local, vec4(in.position, 1.0));
#endif
    out.tag = mesh2d_functions::get_tag(in.instance);
#ifdef VERTEX_UVS
    out.uv = in.uv;
#endif
    return out;
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4<f32> {
    return overlay(in.tag, in.uv);
}

#else

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    var uv = vec2(0.0);
#ifdef VERTEX_UVS_A
    uv = in.uv;
#endif
    return overlay(mesh_functions::get_tag(in.instance_index), uv);
}

#endif
