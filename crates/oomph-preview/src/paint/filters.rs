//! The screen effects that blur the picture, tear it or change its colours.

use std::array::from_fn;

use oomph::frame::shading::*;
use oomph::frame::{Grade, Screen};
use tiny_skia::Pixmap;

use super::{HEIGHT, WIDTH};

/// Red, green and blue, from 0 to 1.
type Rgb = [f32; 3];

fn luma([r, g, b]: Rgb) -> f32 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    from_fn(|part| from[part] + (to[part] - from[part]) * share)
}

fn colors(picture: &Pixmap) -> Vec<Rgb> {
    picture
        .data()
        .as_chunks::<4>()
        .0
        .iter()
        .map(|it| from_fn(|part| f32::from(it[part]) / 255.0))
        .collect()
}

/// `change` is given each pixel's number and colour.
fn recolor(picture: &mut Pixmap, change: impl Fn(usize, Rgb) -> Rgb) {
    for (at, pixel) in picture
        .data_mut()
        .as_chunks_mut::<4>()
        .0
        .iter_mut()
        .enumerate()
    {
        let changed = change(at, from_fn(|part| f32::from(pixel[part]) / 255.0));
        pixel[..3].copy_from_slice(&changed.map(|part| (part * 255.0 + 0.5) as u8));
    }
}

/// Two box blurs, which spread a point this far on average. A GPU samples a disc, which would be slow here.
fn blurred(mut colors: Vec<Rgb>, spread: f32) -> Vec<Rgb> {
    let reach = ((1.5 * spread * spread + 0.25).sqrt() - 0.5).round() as isize;
    for (lines, length, along, across) in
        [(HEIGHT, WIDTH, 1, WIDTH), (WIDTH, HEIGHT, WIDTH, 1)].repeat(2)
    {
        let before = colors.clone();
        for line in 0..lines {
            let at = |step: isize| {
                before[line * across + step.clamp(0, length as isize - 1) as usize * along]
            };
            let mut sum: Rgb = from_fn(|part| (-reach..=reach).map(|step| at(step)[part]).sum());
            for step in 0..length as isize {
                colors[line * across + step as usize * along] =
                    sum.map(|it| it / (2 * reach + 1) as f32);
                sum =
                    from_fn(|part| sum[part] + at(step + reach + 1)[part] - at(step - reach)[part]);
            }
        }
    }
    colors
}

pub fn soften(picture: &mut Pixmap, screen: &Screen) {
    let sharp = (screen.blur + screen.bloom > 0.0).then(|| colors(picture));
    if let Some(sharp) = sharp.as_ref().filter(|_| screen.blur > 0.0) {
        let soft = blurred(
            sharp.clone(),
            screen.blur * BLUR_RADIUS * HEIGHT as f32 / 2.0,
        );
        recolor(picture, |at, _| soft[at]);
    }
    if let Some(sharp) = sharp.filter(|_| screen.bloom > 0.0) {
        let excess = sharp
            .into_iter()
            .map(|it| it.map(|part| part * (luma(it) - BLOOM_FROM).max(0.0)));
        let glow = blurred(excess.collect(), BLOOM_RADIUS * HEIGHT as f32 * 0.38);
        recolor(picture, |at, own| {
            from_fn(|part| {
                own[part]
                    + (1.0 - own[part]) * (glow[at][part] * BLOOM_GAIN * screen.bloom).min(1.0)
            })
        });
    }
}

pub fn tear(picture: &mut Pixmap, screen: &Screen) {
    if screen.pixelate + screen.glitch.strength == 0.0 {
        return;
    }
    let (before, strips, size) = (
        colors(picture),
        screen.glitch.strips(),
        [WIDTH as f32, HEIGHT as f32],
    );
    let block = (screen.pixelate * BLOCK * size[1]).round().max(1.0);
    recolor(picture, |at, _| {
        let own = [(at % WIDTH) as f32 + 0.5, (at / WIDTH) as f32 + 0.5];
        let [x, y] = from_fn(|axis| {
            size[axis] / 2.0 + (((own[axis] - size[axis] / 2.0) / block).floor() + 0.5) * block
        });
        let shift: f32 = strips
            .iter()
            .filter(|it| (it[0]..it[1]).contains(&(own[1] / size[1])))
            .map(|it| it[2])
            .sum();
        from_fn(|part| {
            let x = x + size[0]
                * (shift + (part as f32 - 1.0) * screen.glitch.strength * GLITCH_FRINGE);
            before[(y as usize).min(HEIGHT - 1) * WIDTH + (x as usize).min(WIDTH - 1)][part]
        })
    });
}

pub fn grade(picture: &mut Pixmap, screen: &Screen) {
    let (
        Grade {
            color,
            contrast,
            saturation,
            ..
        },
        impact,
    ) = (screen.grade, screen.impact);
    if color.a + screen.desaturation + impact.a == 0.0 {
        return;
    }
    recolor(picture, |_, own| {
        let vivid = mix([luma(own); 3], own, saturation);
        let graded = from_fn(|part| {
            ((vivid[part] * [color.r, color.g, color.b][part] - 0.5) * contrast + 0.5)
                .clamp(0.0, 1.0)
        });
        let seen = mix(own, graded, color.a);
        let seen = mix(seen, [luma(seen); 3], screen.desaturation);
        mix(
            seen,
            if luma(seen) > IMPACT_FROM {
                [0.0; 3]
            } else {
                [impact.r, impact.g, impact.b]
            },
            (impact.a / IMPACT_FULL).min(1.0),
        )
    });
}
