// The screen effects and the flash. They look as the Godot addon's `distort` and `cover` shaders do.

#import bevy_core_pipeline::fullscreen_vertex_shader::FullscreenVertexOutput
#import bevy_oomph::color::{light_of, luma, stored}
#import bevy_render::color_operations::{linear_to_srgb, srgb_to_linear}

struct Levels {
    viewport: vec4<f32>,
    // Its centre as a share of the viewport, its radius and its strength.
    shockwave: vec4<f32>,
    speed_lines: vec4<f32>,
    vignette: vec4<f32>,
    overlay: vec4<f32>,
    radial_blur: f32,
    chromatic_aberration: f32,
    desaturation: f32,
    speed_lines_s: f32,
    // Below 0, the overlay covers everything.
    wipe: f32,
    letterbox: f32,
}

const TAU: f32 = 6.2831853;
const RING_WIDTH: f32 = 0.11;
const LINES: f32 = 110.0;
const BAND: f32 = 0.35;

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;
@group(0) @binding(2) var<uniform> levels: Levels;

// Stays inside this camera's part of a split screen.
fn tap(uv: vec2<f32>) -> vec3<f32> {
    let pixel = levels.viewport.xy + clamp(uv * levels.viewport.zw, vec2(0.5), levels.viewport.zw - 0.5);
    return light_of(textureSampleLevel(picture, picture_sampler, pixel / vec2<f32>(textureDimensions(picture)), 0.0).rgb);
}

fn distorted(uv: vec2<f32>, pixel: vec2<f32>) -> vec3<f32> {
    let square = vec2(levels.viewport.z / levels.viewport.w, 1.0);
    let outward = (uv - levels.shockwave.xy) * square;
    let across = clamp((length(outward) - levels.shockwave.z) / RING_WIDTH, -1.0, 1.0);
    let ring = (1.0 - across * across) * (1.0 - across * across) * levels.shockwave.w;
    let bent = uv - normalize(outward + 1e-5) / square * across * ring * 0.15;

    let fringe = (bent - 0.5) * levels.chromatic_aberration * 0.03;
    let taps = select(1.0, 12.0, levels.radial_blur > 0.0);
    // Each pixel starts at its own point between two taps, which turns their bands into fine grain.
    let jitter = fract(dot(pixel, vec2(0.7549, 0.5698)));
    var light = vec3(0.0);
    for (var index = 0.0; index < taps; index += 1.0) {
        let at = bent - (bent - 0.5) * levels.radial_blur * 0.16 * (index + jitter) / taps;
        light += vec3(tap(at - fringe).r, tap(at).g, tap(at + fringe).b);
    }
    let seen = linear_to_srgb(max(light / taps, vec3(0.0))) * (1.0 + 0.25 * ring);
    return mix(seen, vec3(luma(seen)), levels.desaturation);
}

fn scatter(seed: f32) -> f32 {
    return fract(sin(seed * 91.345) * 4753.13);
}

// Thin wedges, each of which rushes outward at a pace of its own.
fn streaks(from_centre: vec2<f32>) -> f32 {
    let around = (atan2(from_centre.y, from_centre.x) / TAU + 0.5) * LINES;
    let line = floor(around);
    let lap = levels.speed_lines_s * (2.0 + floor(3.0 * scatter(line))) + scatter(line + 0.5);
    let tip = 0.55 + 0.25 * scatter(line + floor(lap) * 0.37) + 0.7 * fract(lap) * fract(lap);
    let width = clamp((length(from_centre) - tip) * 0.45, 0.0, 0.22);
    let edge = clamp(fwidth(fract(around + 0.5)), 0.02, 0.2);
    return saturate((width - abs(fract(around) - 0.5)) / edge + 0.5) * min(width * 12.0, 1.0);
}

@fragment
fn fragment(in: FullscreenVertexOutput) -> @location(0) vec4<f32> {
    let uv = (in.position.xy - levels.viewport.xy) / levels.viewport.zw;
    let from_centre = (uv - 0.5) * 2.0;
    var seen = mix(distorted(uv, in.position.xy), levels.speed_lines.rgb, levels.speed_lines.a * streaks(from_centre));
    let corner = smoothstep(0.85 - 0.45 * levels.vignette.a, 1.35, length(from_centre));
    seen = mix(seen, levels.vignette.rgb, levels.vignette.a * corner);
    let along = uv.x + 0.12 * from_centre.y - mix(-BAND * 0.5, 1.0 + BAND, levels.wipe);
    let band = 1.0 - smoothstep(BAND * 0.4, BAND, abs(along));
    seen = mix(seen, levels.overlay.rgb, levels.overlay.a * select(band, 1.0, levels.wipe < 0.0));
    seen *= step(levels.letterbox, min(uv.y, 1.0 - uv.y));

    let own = textureLoad(picture, vec2<i32>(in.position.xy), 0);
    return select(own, vec4(stored(srgb_to_linear(seen)), own.a), all(uv == saturate(uv)));
}
