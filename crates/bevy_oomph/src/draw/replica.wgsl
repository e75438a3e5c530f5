// A piece of a target's picture. The instance's tag is the piece's number.

#import bevy_oomph::color::{luma, stored}
#import bevy_render::color_operations::{linear_to_srgb, srgb_to_linear}
#ifdef IS_2D
#import bevy_sprite::mesh2d_functions
#else
#import bevy_pbr::{forward_io::VertexOutput, mesh_functions, pbr_fragment, pbr_functions}
#endif

// As in `replica_material.rs`.
struct Paint {
    to_picture: mat4x4<f32>,
    uv_transform: mat3x3<f32>,
    color: vec4<f32>,
    // The least alpha that is no hole, how much light counts, the roughness, and whether it is flat.
    finish: vec4<f32>,
    flash: vec4<f32>,
    tint: vec4<f32>,
    outline: vec4<f32>,
    edge: vec4<f32>,
    // The amount, the grain, the block, and the share of it over which a point glows.
    dissolve: vec4<f32>,
    corner_opacity: vec4<f32>,
    sweep: vec4<f32>,
    cuts: array<vec4<f32>, 160>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> paint: Paint;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var image: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var image_sampler: sampler;

// How much of the edge's colour a point has, or -1 if it is gone. This follows `Dissolve::glow` in the core.
fn glow(local: vec3<f32>, piece: u32) -> f32 {
    var point = (paint.to_picture * vec4(local, 1.0)).xyz;
    for (var at = 0u; at < 5u; at += 1u) {
        let cut = paint.cuts[5u * piece + at];
        if dot(cut.xyz, point) > cut.w {
            return -1.0;
        }
    }
    if paint.dissolve.x == 0.0 {
        return 0.0;
    }
    if paint.dissolve.z > 0.0 {
        point = paint.corner_opacity.xyz + (floor((point - paint.corner_opacity.xyz) / paint.dissolve.z) + 0.5) * paint.dissolve.z;
    }
    let q = point / paint.dissolve.y * 2.0;
    let noise = sin(q.x + 1.7 * sin(0.9 * q.y + 0.6 * q.z)) + sin(1.3 * q.y + 1.7 * sin(0.8 * q.x - 1.1 * q.z) + 2.0)
        + 0.6 * sin(2.3 * (q.x - q.y + q.z));
    let order = clamp(0.5 + 0.11 * noise + dot(vec4(point, 1.0), paint.sweep), 0.001, 0.999);
    let left = order + paint.dissolve.w - paint.dissolve.x * (1.0 + paint.dissolve.w);
    return select(select(0.0, paint.edge.a, left < paint.dissolve.w), -1.0, left <= 0.0);
}

fn own_color(uv: vec2<f32>) -> vec4<f32> {
    return paint.color * textureSample(image, image_sampler, (paint.uv_transform * vec3(uv, 1.0)).xy);
}

fn painted(light: vec3<f32>, burnt: f32) -> vec3<f32> {
    var seen = linear_to_srgb(light);
    seen = mix(seen, min(paint.tint.rgb * (0.25 + 1.3 * luma(seen)), vec3(1.0)), paint.tint.a);
    seen = mix(mix(seen, paint.edge.rgb, burnt), paint.flash.rgb, paint.flash.a);
    return srgb_to_linear(select(seen, paint.outline.rgb, paint.outline.a > 0.0));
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
#ifdef VERTEX_COLORS
    @location(4) color: vec4<f32>,
#endif
}

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) local: vec3<f32>,
    @location(2) @interpolate(flat) piece: u32,
    @location(3) color: vec4<f32>,
}

@vertex
fn vertex(in: Vertex) -> Corner {
    var out: Corner;
#ifdef VERTEX_POSITIONS
    out.position = mesh2d_functions::mesh2d_position_local_to_clip(mesh2d_functions::get_world_from_local(in.instance), vec4(in.position, 1.0));
    out.local = in.position;
#endif
    out.piece = mesh2d_functions::get_tag(in.instance);
#ifdef VERTEX_COLORS
    out.color = in.color;
#else
    out.color = vec4(1.0);
#endif
#ifdef VERTEX_UVS
    out.uv = in.uv;
#endif
    return out;
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4<f32> {
    let color = own_color(in.uv) * in.color;
    let burnt = glow(in.local, in.piece);
    return vec4(stored(painted(color.rgb, max(burnt, 0.0))), color.a * paint.corner_opacity.w * step(0.0, burnt));
}

#else

@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
    var uv = vec2(0.0);
#ifdef VERTEX_UVS_A
    uv = in.uv;
#endif
    var color = own_color(uv);
#ifdef VERTEX_COLORS
    color *= in.color;
#endif
    let local = mesh_functions::get_local_from_world(in.instance_index) * in.world_position;
    let burnt = glow(local.xyz, mesh_functions::get_tag(in.instance_index));
    let is_solid = paint.finish.w == 0.0;
    if burnt < 0.0 || color.a < paint.finish.x || paint.corner_opacity.w < 0.5 || (paint.outline.a > 0.0 && is_front && is_solid) {
        discard;
    }
    var pbr = pbr_fragment::pbr_input_from_vertex_output(in, is_front, true);
    // A prepass holds the normal of what is behind.
    pbr.N = normalize(pbr.world_normal);
    // Through a cut the far side shows. Lit as one face, it passes for the inside of something solid.
    if !is_front && is_solid {
        color = vec4(color.rgb * 0.5, color.a);
        pbr.N = normalize(pbr.V + vec3(0.0, 0.6, 0.0));
    }
    pbr.material.base_color = vec4(color.rgb, 1.0);
    pbr.material.perceptual_roughness = paint.finish.z;
    let lit = mix(vec4(color.rgb, 1.0), pbr_functions::apply_pbr_lighting(pbr), paint.finish.y);
    return vec4(painted(pbr_functions::main_pass_post_lighting_processing(pbr, lit).rgb, burnt), 1.0);
}

#endif
