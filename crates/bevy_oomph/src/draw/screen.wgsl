// The screen effects and the flash, in the order of the core's `Screen`.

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
const BLUR_TAPS: i32 = 10;

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;
@group(0) @binding(2) var<uniform> levels: Levels;

// Stays inside this camera's part of a split screen.
fn tap(uv: vec2<f32>) -> vec3<f32> {
    let pixel = levels.viewport.xy + clamp(uv * levels.viewport.zw, vec2(0.5), levels.viewport.zw - 0.5);
    return light_of(textureSampleLevel(picture, picture_sampler, pixel / vec2<f32>(textureDimensions(picture)), 0.0).rgb);
}

fn fringed(uv: vec2<f32>) -> vec3<f32> {
    if levels.chromatic_aberration <= 0.0 {
        return tap(uv);
    }
    let parting = (uv - 0.5) * levels.chromatic_aberration * 0.03;
    return vec3(tap(uv + parting).r, tap(uv).g, tap(uv - parting).b);
}

fn blurred(uv: vec2<f32>) -> vec3<f32> {
    if levels.radial_blur <= 0.0 {
        return fringed(uv);
    }
    var sum = vec3(0.0);
    for (var i = 0; i < BLUR_TAPS; i++) {
        sum += fringed(mix(uv, vec2(0.5), levels.radial_blur * 0.12 * f32(i) / f32(BLUR_TAPS - 1)));
    }
    return sum / f32(BLUR_TAPS);
}

fn bent(uv: vec2<f32>, aspect: vec2<f32>) -> vec2<f32> {
    let away = (uv - levels.shockwave.xy) * aspect;
    let across = (length(away) - levels.shockwave.z) / 0.07;
    let push = across * exp(-across * across) * levels.shockwave.w * 0.08;
    return uv - away / max(length(away), 1e-4) * push / aspect;
}

fn hash(n: f32) -> f32 {
    return fract(sin(n * 12.9898) * 43758.5453);
}

fn streaks(from_centre: vec2<f32>) -> f32 {
    let turn = (atan2(from_centre.y, from_centre.x) / TAU + 0.5) * 96.0;
    let beat = floor(levels.speed_lines_s * 15.0) % 61.0;
    let luck = hash(floor(turn) + beat * 7.31);
    let outward = saturate((length(from_centre) * 2.0 - mix(0.55, 1.0, hash(luck))) / 0.5);
    return step(0.55, luck) * saturate((outward * 0.35 - abs(fract(turn) - 0.5)) * 12.0);
}

@fragment
fn fragment(in: FullscreenVertexOutput) -> @location(0) vec4<f32> {
    let own = textureLoad(picture, vec2<i32>(in.position.xy), 0);
    let uv = (in.position.xy - levels.viewport.xy) / levels.viewport.zw;
    if any(uv != saturate(uv)) {
        return own;
    }
    var seen = linear_to_srgb(max(blurred(bent(uv, vec2(levels.viewport.z / levels.viewport.w, 1.0))), vec3(0.0)));
    seen = mix(seen, vec3(luma(seen)), levels.desaturation);
    seen = mix(seen, levels.speed_lines.rgb, levels.speed_lines.a * streaks(uv - 0.5));
    seen = mix(seen, levels.vignette.rgb, levels.vignette.a * smoothstep(0.25, 0.7, length(uv - 0.5)));
    let band = 1.0 - smoothstep(0.0, 0.3, abs(uv.x - mix(-0.3, 1.3, levels.wipe)));
    seen = mix(seen, levels.overlay.rgb, levels.overlay.a * select(band, 1.0, levels.wipe < 0.0));
    seen *= step(levels.letterbox, min(uv.y, 1.0 - uv.y));
    return vec4(stored(srgb_to_linear(seen)), own.a);
}
