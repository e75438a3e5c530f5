//! The tuning of a follow camera.

use glam::DVec2;
use oomph_format::{Record, Unit, declare};

declare! {
    /// How a 2D camera follows its targets.
    pub struct Follow {
        /// The width and height of the box in which the target moves without moving the camera.
        window: [f64; 2] = [32, 32], unit(Unit::Pixels), limits(0.0, 100_000.0);
        /// The share of the gap that closes in a sixtieth of a second: 0.05 to 0.15 is cinematic,
        /// 0.2 to 0.4 responsive, and 1 is rigid.
        smoothing: f64 = 0.12, unit(Unit::Factor), limits(0.001, 1.0), good(0.05, 0.4);
        /// Where the view's centre rests, from the target. Negative y shows more above it.
        offset: [f64; 2] = [0, 0], unit(Unit::Pixels), limits(-100_000.0, 100_000.0);
        /// Whether the camera waits for a landing before it moves up or down.
        platform_snap: bool = true;
        /// With `platform_snap`, how far above or below its last floor the target goes before the
        /// camera follows anyway. Make it more than the jump's height.
        air_reach: f64 = 140, unit(Unit::Pixels), limits(0.0, 100_000.0);
        /// How far the view leads the target, on the side that it is heading for.
        look_ahead: f64 = 80, unit(Unit::Pixels), limits(0.0, 100_000.0);
        /// How far the target goes back before the lead changes side.
        turn_threshold: f64 = 40, unit(Unit::Pixels), limits(0.0, 100_000.0);
        /// The `smoothing` of the lead as it changes side.
        turn_smoothing: f64 = 0.05, unit(Unit::Factor), limits(0.001, 1.0);
        /// How far the view leads towards the aim or the pointer, if the game gives one.
        aim_lead: f64 = 96, unit(Unit::Pixels), limits(0.0, 100_000.0);
        /// With several targets, the room kept between them and the view's edge.
        frame_margin: f64 = 120, unit(Unit::Pixels), limits(0.0, 100_000.0);
        /// With several targets, how far the view may zoom out: 0.5 shows twice the width.
        min_zoom: f64 = 0.5, unit(Unit::Factor), limits(0.01, 1.0);
        /// A target that moves this far in one frame has teleported, and the camera cuts to it.
        /// Without it, the camera cuts only when the game tells it to.
        teleport_distance: Option<f64>, unit(Unit::Pixels), limits(0.01, 1e6);
        /// Whether the view sits on whole pixels, for pixel art.
        pixel_snap: bool = false;
    }
}

impl Default for Follow {
    fn default() -> Self {
        Self::defaults()
    }
}

impl Follow {
    pub(super) fn is_teleport(&self, from: DVec2, to: DVec2) -> bool {
        self.teleport_distance
            .is_some_and(|far| from.distance(to) >= far)
    }

    pub(crate) fn scaled(mut self, scale: f64) -> Self {
        let singles = [
            &mut self.air_reach,
            &mut self.look_ahead,
            &mut self.aim_lead,
            &mut self.turn_threshold,
            &mut self.frame_margin,
        ];
        (self.window.iter_mut().chain(&mut self.offset))
            .chain(&mut self.teleport_distance)
            .chain(singles)
            .for_each(|length| *length *= scale);
        self
    }
}
