// The screen effects and the flash. The core's constants are declared below this code.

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
    grade: vec4<f32>,
    impact: vec4<f32>,
    // The top, the bottom and the shift of each strip of a glitch.
    strips: array<vec4<f32>, 4>,
    // The grade's contrast and saturation.
    grading: vec2<f32>,
    blur: f32,
    bloom: f32,
    pixelate: f32,
    glitch: f32,
    radial_blur: f32,
    chromatic_aberration: f32,
    desaturation: f32,
    // Whether the overlay is a band, and where the middle of that is.
    wipes: f32,
    wipe_middle: f32,
    letterbox: f32,
    // How far from the centre each speed line begins, four to an element.
    tips: array<vec4<f32>, 28>,
}

const TAU: f32 = 6.2831853;

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;
@group(0) @binding(2) var<uniform> levels: Levels;

// Stays inside this camera's part of a split screen.
fn tap(uv: vec2<f32>) -> vec3<f32> {
    let pixel = levels.viewport.xy + clamp(uv * levels.viewport.zw, vec2(0.5), levels.viewport.zw - 0.5);
    return light_of(textureSampleLevel(picture, picture_sampler, pixel / vec2<f32>(textureDimensions(picture)), 0.0).rgb);
}

// One of `taps` points that are spread evenly over a disc.
fn on_disc(index: f32, taps: f32, jitter: f32) -> vec2<f32> {
    let angle = 2.399963 * index + TAU * jitter;
    return vec2(cos(angle), sin(angle)) * sqrt((index + 0.5) / taps);
}

fn torn(own: vec2<f32>) -> vec2<f32> {
    let block = max(round(levels.pixelate * BLOCK * levels.viewport.w), 1.0) / levels.viewport.zw;
    var uv = select(own, 0.5 + (floor((own - 0.5) / block) + 0.5) * block, levels.pixelate > 0.0);
    for (var index = 0; index < 4; index += 1) {
        let strip = levels.strips[index];
        uv.x += select(0.0, strip.z, own.y > strip.x && own.y < strip.y);
    }
    return uv;
}

fn distorted(own: vec2<f32>, pixel: vec2<f32>) -> vec3<f32> {
    let uv = torn(own);
    let square = vec2(levels.viewport.z / levels.viewport.w, 1.0);
    let outward = (uv - levels.shockwave.xy) * square;
    let across = clamp((length(outward) - levels.shockwave.z) / RING_WIDTH, -1.0, 1.0);
    let ring = (1.0 - across * across) * (1.0 - across * across) * levels.shockwave.w;
    let bent = uv - normalize(outward + 1e-5) / square * across * ring * RING_BEND;

    let fringe = (bent - 0.5) * levels.chromatic_aberration * FRINGE + vec2(levels.glitch * GLITCH_FRINGE, 0.0);
    let taps = select(select(1.0, 12.0, levels.radial_blur > 0.0), 24.0, levels.blur > 0.0);
    // Each pixel starts at its own point between two taps, which turns their bands into fine grain.
    let jitter = fract(dot(pixel, vec2(0.7549, 0.5698)));
    // Summed as it is seen, and not as light, which would make the bright parts swell.
    var sum = vec3(0.0);
    for (var index = 0.0; index < taps; index += 1.0) {
        let at = bent - (bent - 0.5) * levels.radial_blur * BLUR_REACH * (index + jitter) / taps
            + on_disc(index, taps, jitter) / square * levels.blur * BLUR_RADIUS;
        sum += linear_to_srgb(max(vec3(tap(at - fringe).r, tap(at).g, tap(at + fringe).b), vec3(0.0)));
    }
    var seen = sum / taps * (1.0 + RING_GLOW * ring);
    if levels.bloom > 0.0 {
        var excess = vec3(0.0);
        for (var index = 0.0; index < 32.0; index += 1.0) {
            let away = on_disc(index, 32.0, jitter);
            // Drawn in towards the middle, so that the glow thins out.
            let near = linear_to_srgb(max(tap(bent + away * length(away) / square * BLOOM_RADIUS), vec3(0.0)));
            excess += near * max(luma(near) - BLOOM_FROM, 0.0);
        }
        seen += max(1.0 - seen, vec3(0.0)) * min(excess / 32.0 * BLOOM_GAIN * levels.bloom, vec3(1.0));
    }
    let graded = (mix(vec3(luma(seen)), seen, levels.grading.y) * levels.grade.rgb - 0.5) * levels.grading.x + 0.5;
    seen = mix(seen, saturate(graded), levels.grade.a);
    seen = mix(seen, vec3(luma(seen)), levels.desaturation);
    return mix(seen, levels.impact.rgb * step(luma(seen), IMPACT_FROM), min(levels.impact.a / IMPACT_FULL, 1.0));
}

fn streaks(from_centre: vec2<f32>) -> f32 {
    let around = (atan2(from_centre.y, from_centre.x) / TAU + 0.5) * SPEED_LINES;
    let line = u32(clamp(around, 0.0, SPEED_LINES - 1.0));
    let width = clamp((length(from_centre) - levels.tips[line / 4u][line % 4u]) * LINE_TAPER, 0.0, LINE_WIDTH);
    let edge = clamp(fwidth(fract(around + 0.5)), 0.02, 0.2);
    return saturate((width - abs(fract(around) - 0.5)) / edge + 0.5) * min(width / LINE_SOLID, 1.0);
}

@fragment
fn fragment(in: FullscreenVertexOutput) -> @location(0) vec4<f32> {
    let uv = (in.position.xy - levels.viewport.xy) / levels.viewport.zw;
    let from_centre = (uv - 0.5) * 2.0;
    var seen = mix(distorted(uv, in.position.xy), levels.speed_lines.rgb, levels.speed_lines.a * streaks(from_centre));
    let corner = smoothstep(VIGNETTE_START - VIGNETTE_CLOSING * levels.vignette.a, VIGNETTE_END, length(from_centre));
    seen = mix(seen, levels.vignette.rgb, levels.vignette.a * corner);
    let along = uv.x + WIPE_LEAN * (uv.y - 0.5) - levels.wipe_middle;
    let band = 1.0 - smoothstep(WIPE_WIDTH * WIPE_SOLID, WIPE_WIDTH, abs(along));
    seen = mix(seen, levels.overlay.rgb, levels.overlay.a * mix(1.0, band, levels.wipes));
    seen *= step(levels.letterbox, min(uv.y, 1.0 - uv.y));

    let own = textureLoad(picture, vec2<i32>(in.position.xy), 0);
    return select(own, vec4(stored(srgb_to_linear(seen)), own.a), all(uv == saturate(uv)));
}
