// Bevy's sprite shader, but an instance's colour may carry a flash and a tint: see `sprite.rs`.

#ifdef TONEMAP_IN_SHADER
#import bevy_core_pipeline::tonemapping
#endif
#import bevy_oomph::color::{luma, stored}
#import bevy_render::color_operations::{linear_to_srgb, srgb_to_linear}
#import bevy_sprite::sprite_view_bindings::view

struct Instance {
    @location(0) row_x: vec4<f32>,
    @location(1) row_y: vec4<f32>,
    @location(2) row_z: vec4<f32>,
    @location(3) color: vec4<u32>,
    @location(4) uv_offset_scale: vec4<f32>,
}

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) @interpolate(flat) color: vec4<f32>,
    @location(2) @interpolate(flat) flash: vec4<f32>,
    @location(3) @interpolate(flat) tint: vec4<f32>,
}

const PACKED: u32 = 0x80000000u;

@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var image_sampler: sampler;

@vertex
fn vertex(@builtin(vertex_index) index: u32, sprite: Instance) -> Corner {
    let local = vec4(f32(index & 1u), f32(index >> 1u), 0.0, 1.0);
    var out: Corner;
    out.position = view.clip_from_world * vec4(dot(sprite.row_x, local), dot(sprite.row_y, local), dot(sprite.row_z, local), 1.0);
    out.uv = local.xy * sprite.uv_offset_scale.zw + sprite.uv_offset_scale.xy;
    out.color = bitcast<vec4<f32>>(sprite.color);
    if (sprite.color.w & PACKED) != 0u {
        out.flash = unpack4x8unorm(sprite.color.x);
        out.tint = unpack4x8unorm(sprite.color.y);
        out.color = vec4(unpack2x16float(sprite.color.z), unpack2x16float(sprite.color.w & ~PACKED));
    }
    return out;
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4<f32> {
    var color = in.color * textureSample(image, image_sampler, in.uv);
#ifdef TONEMAP_IN_SHADER
    color = tonemapping::tone_mapping(color, view.color_grading);
#endif
    if in.flash.a + in.tint.a > 0.0 {
        var seen = linear_to_srgb(color.rgb);
        seen = mix(seen, min(in.tint.rgb * (0.25 + 1.3 * luma(seen)), vec3(1.0)), in.tint.a);
        color = vec4(srgb_to_linear(mix(seen, in.flash.rgb, in.flash.a)), color.a);
    }
    return vec4(stored(color.rgb), color.a);
}
