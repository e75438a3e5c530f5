// Particles, decals and glows: one textured quad an instance.

#import bevy_oomph::color::{added, coverage, stored}
#import bevy_render::color_operations::{linear_to_srgb, srgb_to_linear}
#import bevy_render::view::View

// As `Facing` in `quads.rs`.
const PLANE: u32 = 0u;
const CAMERA: u32 = 1u;
const ALONG_AXIS: u32 = 2u;
const TRIANGLE: u32 = 3u;
const FACING: u32 = 3u;
const ADDITIVE: u32 = 4u;
const SOFT: u32 = 8u;

struct Quad {
    @location(0) centre_length: vec4<f32>,
    @location(1) axis_width: vec4<f32>,
    @location(2) color: vec4<f32>,
    @location(3) normal_mode: vec4<f32>,
    @location(4) frame: vec4<f32>,
}

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) color: vec4<f32>,
    @location(2) @interpolate(flat) hides: f32,
    // How much further away the back of a soft one is.
    @location(3) @interpolate(flat) depth: f32,
}

struct Drawn {
    @location(0) color: vec4<f32>,
#ifndef IS_2D
    @builtin(frag_depth) depth: f32,
#endif
}

@group(0) @binding(0) var<uniform> view: View;
@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var image_sampler: sampler;

@vertex
fn vertex(@builtin(vertex_index) index: u32, quad: Quad) -> Corner {
    let mode = u32(quad.normal_mode.w);
    var along = quad.axis_width.xyz;
    var across = cross(quad.normal_mode.xyz, along);
    var size = vec2(quad.centre_length.w, quad.axis_width.w);
    if (mode & FACING) != PLANE {
        let right = normalize(view.world_from_view[0].xyz);
        let up = normalize(view.world_from_view[1].xyz);
        var turn = along.xy;
        if (mode & FACING) == ALONG_AXIS {
            // A streak that flies at the camera shortens, but only down to a dot.
            turn = vec2(dot(along, right), dot(along, up));
            size.x = max(size.x * length(turn), min(size.x, size.y));
        }
        turn = normalize(turn + vec2(1e-6, 0.0));
        along = right * turn.x + up * turn.y;
        across = up * turn.x - right * turn.y;
    }
    var out: Corner;
    out.uv = vec2(f32(index & 1u), f32(index >> 1u));
    let reach = (out.uv - 0.5) * size;
    var point = quad.centre_length.xyz + along * reach.x - across * reach.y;
    out.uv = quad.frame.xy + out.uv * quad.frame.zw;
    out.color = quad.color;
    let eye = view.world_from_view[3].xyz;
    let back = normalize(view.world_from_view[2].xyz);
    if (mode & FACING) == TRIANGLE {
        let corner = select(select(quad.frame, quad.axis_width, index == 1u), quad.centre_length, index == 0u);
        point = corner.xyz;
        out.color.a = corner.w;
        out.uv = vec2(0.5);
    } else if (mode & FACING) != PLANE {
        // A burst starts inside its target, which would hide it. It is drawn nearer, in the same place on screen.
        let nearer = quad.normal_mode.z;
        let shrink = max(1.0 - nearer / distance(quad.centre_length.xyz, eye), 0.7);
        point = select(point + back * nearer, mix(eye, point, shrink), view.clip_from_view[3][3] == 0.0);
    }
    out.position = view.clip_from_world * vec4(point, 1.0);
    let behind = view.clip_from_world * vec4(point - back * 0.5 * size.y, 1.0);
    out.depth = select(0.0, behind.z / behind.w - out.position.z / out.position.w, (mode & SOFT) != 0u);
#ifdef IS_2D
    // The default z of particles is past the range of a 2D camera.
    out.position.z = saturate(out.position.z);
#endif
    out.hides = f32((mode & ADDITIVE) == 0u);
    return out;
}

@fragment
fn fragment(in: Corner) -> Drawn {
    let texel = textureSample(image, image_sampler, in.uv);
    let alpha = coverage(vec4(in.color.rgb, in.color.a * texel.a));
    var out: Drawn;
    out.color = vec4(stored(srgb_to_linear(in.color.rgb) * texel.rgb) * alpha, alpha * in.hides);
    if in.hides < 0.5 {
        out.color = vec4(added(in.color * vec4(linear_to_srgb(texel.rgb), texel.a)), 0.0);
    }
#ifndef IS_2D
    // Each pixel lies at a depth of its own, so smoke thins out into a surface with no depth prepass.
    out.depth = in.position.z + in.depth * fract(dot(in.position.xy, vec2(0.7549, 0.5698)));
#endif
    return out;
}
