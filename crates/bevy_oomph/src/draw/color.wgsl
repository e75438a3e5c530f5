// A rule's colours and strengths are meant as a designer sees them, in sRGB. Bevy blends light.
#define_import_path bevy_oomph::color

#import bevy_render::color_operations::{linear_rgb_to_oklab, linear_to_srgb, oklab_to_linear_rgb, srgb_to_linear}

fn luma(color: vec3<f32>) -> f32 {
    return dot(color, vec3(0.3, 0.59, 0.11));
}

// From light to what the camera's texture holds.
fn stored(light: vec3<f32>) -> vec3<f32> {
#ifdef SRGB_OUTPUT
    return linear_to_srgb(light);
#else ifdef OKLAB_OUTPUT
    return linear_rgb_to_oklab(light);
#else
    return light;
#endif
}

fn light_of(texel: vec3<f32>) -> vec3<f32> {
#ifdef SRGB_OUTPUT
    return srgb_to_linear(texel);
#else ifdef OKLAB_OUTPUT
    return oklab_to_linear_rgb(texel);
#else
    return texel;
#endif
}

// The alpha that, blended as light, looks about as strong as `color.a` would in sRGB. Without it,
// a faint white is glaring and a faint black is lost.
fn coverage(color: vec4<f32>) -> f32 {
    let alpha = saturate(color.a);
#ifdef SRGB_OUTPUT
    return alpha;
#else ifdef OKLAB_OUTPUT
    return alpha;
#else
    let brightness = saturate(max(color.r, max(color.g, color.b)));
    return mix(1.0 - pow(1.0 - alpha, 1.7), pow(alpha, 1.7), brightness);
#endif
}

// What to add to the camera's texture, so that a dim ground brightens as it would in sRGB.
// Added as light, a glow over anything but black is lost.
fn added(color: vec4<f32>) -> vec3<f32> {
#ifdef SRGB_OUTPUT
    return color.rgb * saturate(color.a);
#else ifdef OKLAB_OUTPUT
    return stored(srgb_to_linear(color.rgb)) * saturate(color.a);
#else
    let ground = vec3(0.3);
    return srgb_to_linear(ground + color.rgb * saturate(color.a)) - srgb_to_linear(ground);
#endif
}
