//! How much a frame shows, as one number. With one effect playing, that is the effect's curve.

use oomph::Frame;
use oomph::frame::{BusFilter, Look, Screen, View};

fn length(parts: &[f32]) -> f32 {
    parts.iter().map(|it| it * it).sum::<f32>().sqrt()
}

fn sum<T>(things: &[T], level: impl Fn(&T) -> f32) -> f32 {
    things.iter().map(level).sum()
}

fn of_view(view: &View) -> f32 {
    // The noise under a shake would hide its fall.
    if view.trauma > 0.0 {
        return view.trauma * view.trauma;
    }
    let zoom = (view.zoom - 1.0).abs() + (view.held_zoom - 1.0).abs();
    let turn = view.roll_deg.abs() + length(&view.rotation_deg);
    length(&view.offset) + length(&view.shift) + length(&view.pan) + turn + 100.0 * zoom
}

fn of_look(look: &Look) -> f32 {
    let color = look.flash.a + look.tint.a + (1.0 - look.opacity) + f32::from(look.hidden);
    let pose = length(&look.offset) + look.rotation_deg.abs();
    let scale = length(&look.scale.map(|it| it - 1.0));
    color + scale + pose / 32.0 + f32::from(look.tilt.is_some() || look.slant.is_some())
}

fn of_screen(screen: &Screen) -> f32 {
    let colors = [
        screen.grade.color,
        screen.impact,
        screen.speed_lines,
        screen.vignette,
        screen.overlay,
        screen.fade,
    ];
    let filters =
        screen.pixelate + screen.glitch.strength + screen.radial_blur + screen.chromatic_aberration;
    let banner = screen
        .banner
        .as_ref()
        .map_or(0.0, |it| it.color.a * it.scale);
    let wave = screen.shockwave.map_or(0.0, |it| it.strength);
    sum(&colors, |it| it.a)
        + filters
        + screen.blur
        + screen.bloom
        + screen.desaturation
        + screen.letterbox
        + banner
        + wave
}

fn of_filter(filter: &BusFilter) -> f32 {
    let octaves = (BusFilter::HIGHEST_HZ / filter.low_pass_hz * filter.high_pass_hz
        / BusFilter::LOWEST_HZ)
        .log2();
    octaves + filter.reverb
}

/// How far time is from its usual pace.
pub(crate) fn of_time(frame: &Frame) -> f32 {
    (1.0 - frame.time_scale as f32)
        .abs()
        .max(f32::from(!frame.paused_targets.is_empty()))
}

/// All but time and the sound of cues.
pub(crate) fn of_picture(frame: &Frame) -> f32 {
    let particles = sum(&frame.particles, |batch| {
        sum(&batch.particles, |it| {
            it.color.a * (it.length * it.width).abs().sqrt()
        })
    });
    let replicas = sum(&frame.replicas, |it| {
        it.opacity * it.dissolve.map_or(1.0, |it| 1.0 - it.amount)
    });
    let looks = if frame.replicas.is_empty() {
        sum(&frame.looks, of_look)
    } else {
        0.0
    };
    let things = frame.spawns.len() + frame.flyers.len() + frame.counters.len();
    [
        sum(&frame.views, of_view),
        of_screen(&frame.screen),
        looks,
        particles,
        replicas,
        sum(&frame.popups, |it| it.color.a * it.scale),
        sum(&frame.decals, |it| it.color.a),
        sum(&frame.lights, |it| it.energy),
        sum(&frame.ghosts, |it| it.color.a),
        sum(&frame.triangles, |it| it.color.a * it.alphas[0]),
        sum(&frame.reveals, |it| it.characters as f32),
        sum(&frame.user_effects, |it| it.progress * it.strength),
        sum(&frame.ducks, |it| -it.db),
        sum(&frame.filters, of_filter),
        sum(&frame.rumble, |it| it.low.max(it.high)),
        things as f32,
    ]
    .iter()
    .sum()
}
