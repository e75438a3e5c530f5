//! The `settings` section.

use oomph_format::{Map, Node, Reader, Unit, choice, declare};

use crate::color::Color;
use crate::library::scale::Scale;
use crate::style::Style;

declare! {
    /// Settings that apply to every rule. A file keeps the inherited settings that it does not give.
    pub struct Settings {
        /// Multiplies every length in pixels. 1 suits characters about 32 pixels tall. `"auto"` sizes target and
        /// world effects by their target, and camera effects and text by the view, in 2D and in 3D.
        scale: Scale = 1, unit(Unit::Factor), limits(0.01, 100.0);
        /// In 3D, how many of a rule's pixels make a metre. A number for `scale` plays no part there.
        pixels_per_metre: f64 = 24, limits(0.01, 10000.0);
        /// The look of built-in shapes and of popups, and the sound of built-in cues.
        style: Style = "soft";
        /// The side of one pixel of the game's art. By default that of the targets' sprites, or in 3D about a
        /// 200th of the screen's height.
        pixel_size: Option<f64>, unit(Unit::Pixels), limits(0.01, 100.0);
        /// In the style `pixel`, the only colours that effects are drawn in.
        palette: Vec<Color>;
        /// Whether a 2D game is seen from above, so that debris does not fall down the screen. By default
        /// that is guessed from the level.
        top_down: Option<bool>;
        /// Whether shake and particles play through a rule's hit-pause, or wait for its end.
        hit_order: HitOrder = "together";
        /// How fast the pool of trauma drains: 3 is cinematic, 6 snappy.
        trauma_decay: f64 = 3, unit(Unit::PerSecond), limits(0.1, 100.0), good(3.0, 6.0);
        /// The size of a 2D shake at trauma 1.
        shake_px: f64 = 20, unit(Unit::Pixels), limits(0.0, 1000.0), good(10.0, 20.0);
        /// The pitch of a 3D shake at trauma 1.
        shake_pitch_deg: f64 = 2.5, unit(Unit::Degrees), limits(0.0, 45.0), good(2.0, 4.0);
        /// The yaw of a 3D shake, as a share of its pitch.
        shake_yaw: f64 = 0.5, unit(Unit::Factor), limits(0.0, 4.0), good(0.0, 0.5);
        /// The roll of a 3D shake at trauma 1.
        shake_roll_deg: f64 = 0, unit(Unit::Degrees), limits(0.0, 45.0), good(0.0, 1.0);
        /// How often a shake swings there and back.
        shake_hz: f64 = 12, unit(Unit::Hertz), limits(0.1, 60.0), good(8.0, 15.0);
        /// What a 2D shake does at a level's limits.
        shake_at_limits: AtLimits = "overshoot";
        /// Moves the 2D view and its targets by whole pixels only. The style `pixel` does so too.
        whole_pixels: bool = false;
        /// The depth of a duck of amount 1 on a bus of weight 1.
        duck_db: f64 = (-24), unit(Unit::Decibels), limits(-80.0, 0.0);
        /// How much of a duck each bus takes. Those given are laid over the defaults, and a bus that
        /// is not listed is never ducked.
        duck_weights: Map<f64> = {"Music": 0.9, "Ambient": 0.7, "Announcer": 0.5}, limits(0.0, 1.0);
        /// The most particles in flight at once. 131,072 unless given.
        max_particles: Option<u32>, limits(0.0, 2_000_000.0);
        /// The most particles that lie settled. 256 unless given.
        max_debris: Option<u32>, limits(0.0, 100_000.0);
        /// The most shards and corpses at once. One in 3D counts as six. 768 unless given.
        max_shards: Option<u32>, limits(0.0, 20_000.0);
        /// The most popups at once. 64 unless given.
        max_popups: Option<u32>, limits(0.0, 2000.0);
        /// The most decals at once. 128 unless given.
        max_decals: Option<u32>, limits(0.0, 20_000.0);
        /// The most light flashes at once. 8 unless given.
        max_lights: Option<u32>, limits(0.0, 256.0);
        /// The most spawned scenes at once. 256 unless given.
        max_spawns: Option<u32>, limits(0.0, 5000.0);
        /// The most after-images at once, shared evenly among the trails. 1,024 unless given.
        max_after_images: Option<u32>, limits(0.0, 20_000.0);
        /// The most cues that sound at once. 32 unless given.
        max_voices: Option<u32>, limits(0.0, 256.0);
    }
    checked by small_palette;
}

/// Each particle's colour is compared with every one of them.
const MOST_COLORS: usize = 256;

fn small_palette(settings: &mut Settings, node: &Node, reader: &mut Reader) {
    if let Some(palette) = node
        .get("palette")
        .filter(|_| settings.palette.len() > MOST_COLORS)
    {
        let message = format!("this palette is past the limit of {MOST_COLORS} colours");
        reader.error(
            "too-many-colors",
            palette,
            message,
            "list only those that effects should use",
        );
    }
}

choice! {
    /// The order of a hit's effects around its pause.
    #[non_exhaustive]
    pub enum HitOrder {
        /// Everything starts on the frame of the hit, and plays on through the freeze.
        Together = "together",
        /// The pause, flashes and sound start at once; shake, kick and particles as time resumes.
        Staged = "staged",
    }

    /// What a shake does at a level's limits.
    #[non_exhaustive]
    pub enum AtLimits {
        /// It may show what lies past them.
        Overshoot = "overshoot",
        /// It bounces off them.
        StayInside = "stay_inside",
    }
}
