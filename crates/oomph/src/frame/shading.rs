//! The shapes of the screen effects. Every renderer takes its numbers from here.
//!
//! "From the centre" is measured so that the middle of each edge is at 1.

use crate::math::reseed;

macro_rules! constants {
    ($($(#[$doc:meta])* $name:ident = $value:literal;)*) => {
        $($(#[$doc])* pub const $name: f32 = $value;)*

        /// Each of the constants with its name, to declare at the top of a shader.
        pub const CONSTANTS: &[(&str, f32)] = &[$((stringify!($name), $name)),*];
    };
}

constants! {
    /// Half of a shockwave's thickness, in screen heights.
    RING_WIDTH = 0.11;
    /// How far it bends the picture at full strength, in screen heights.
    RING_BEND = 0.15;
    /// How much it brightens the picture.
    RING_GLOW = 0.25;
    /// The share of its way to the centre over which a radial blur smears a point.
    BLUR_REACH = 0.16;
    /// How much larger the red picture is than the green one, and that than the blue one.
    FRINGE = 0.03;
    /// The radius of a blur at full strength, in screen heights.
    BLUR_RADIUS = 0.022;
    /// How far a bloom reaches, likewise.
    BLOOM_RADIUS = 0.05;
    /// How bright a colour must be to bloom.
    BLOOM_FROM = 0.55;
    /// What the excess is multiplied by.
    BLOOM_GAIN = 4.5;
    /// The side of a pixelated block at full strength, in screen heights.
    BLOCK = 0.036;
    /// How far red and blue part in a glitch, as a share of the screen's width.
    GLITCH_FRINGE = 0.008;
    /// How bright a colour must be to turn black in an impact frame.
    IMPACT_FROM = 0.5;
    /// The strength from which that is whole. A part of one is only a wash.
    IMPACT_FULL = 0.6;
    /// The share of a dissolve over which a point glows before it goes.
    DISSOLVE_EDGE = 0.14;
    /// How far from the centre the faintest vignette begins.
    VIGNETTE_START = 0.85;
    /// How much nearer the strongest one begins.
    VIGNETTE_CLOSING = 0.45;
    /// How far from the centre it is solid.
    VIGNETTE_END = 1.35;
    /// Half the width of a wipe's band, as a share of the screen's.
    WIPE_WIDTH = 0.35;
    /// The share of that which is solid.
    WIPE_SOLID = 0.4;
    /// How far ahead of its foot its top is, as a share of the screen's width.
    WIPE_LEAN = 0.24;
    /// How fast a speed line widens from its tip, in gaps between two lines.
    LINE_TAPER = 0.45;
    /// Half of its greatest width, likewise.
    LINE_WIDTH = 0.22;
    /// Where half of its width is less than this, it fades out.
    LINE_SOLID = 0.083;
    /// How many of a transition's diamonds fit in the screen's height.
    DIAMONDS = 7.0;
    /// How many of its blinds do.
    BLINDS = 9.0;
}

/// How many speed lines there are. The first is at the left, and they go round clockwise.
pub const SPEED_LINES: usize = 110;

/// How far from the centre each speed line begins, after so many seconds. Each rushes outward at a
/// pace of its own.
pub fn speed_line_tips(seconds: f32) -> [f32; SPEED_LINES] {
    std::array::from_fn(|line| {
        let mut rng = fastrand::Rng::with_seed(reseed(0, line as u64));
        let laps = seconds * (2.0 + (3.0 * rng.f32()).floor()) + rng.f32();
        let start = fastrand::Rng::with_seed(reseed(line as u64, 1 + laps as u64)).f32();
        0.55 + 0.25 * start + 0.7 * laps.fract() * laps.fract()
    })
}

/// Where the middle of a wipe's band is, as a share of the screen's width, when it has crossed this share.
pub fn wipe_middle(crossed: f32) -> f32 {
    crossed * (1.0 + 1.5 * WIPE_WIDTH) - 0.5 * WIPE_WIDTH
}
