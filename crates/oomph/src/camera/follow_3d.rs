//! The tuning of a follow camera in 3D.

use oomph_format::{Node, Reader, Record, Unit, choice, declare};

choice! {
    /// Where a 3D camera looks from.
    #[non_exhaustive]
    pub enum Viewpoint {
        /// From behind the target. The player orbits it, and it keeps out of walls.
        ThirdPerson = "third_person",
        /// From an angle that never changes, as in a top-down game.
        Fixed = "fixed",
        /// From the target's eyes.
        FirstPerson = "first_person",
    }
}

declare! {
    /// How a 3D camera follows its targets.
    pub struct Follow3d {
        /// Where it looks from.
        view: Viewpoint = "third_person";
        /// How far above the target's feet it looks. In first person, the height of the eyes.
        height: f64 = 1.4, unit(Unit::Metres), limits(-1000.0, 1000.0);
        /// How far back it stands.
        distance: f64 = 5, unit(Unit::Metres), limits(0.0, 10_000.0);
        /// How far to the target's right it looks.
        shoulder: f64 = 0, unit(Unit::Metres), limits(-100.0, 100.0);
        /// How steeply it looks down, until the player turns it. First person starts level.
        pitch_deg: f64 = 18, unit(Unit::Degrees), limits(-90.0, 90.0);
        /// In third person, the least and the most that the player can make that.
        pitch_limits_deg: [f64; 2] = [-35, 75], unit(Unit::Degrees), limits(-89.0, 89.0);
        /// With a fixed view, how far it is turned to the left from looking along −z.
        yaw_deg: f64 = 0, unit(Unit::Degrees), limits(-360.0, 360.0);
        /// How far the target moves without moving the camera.
        dead_zone: f64 = 0.3, unit(Unit::Metres), limits(0.0, 1000.0);
        /// The share of the gap that closes in a sixtieth of a second. In first person it smooths only stairs.
        smoothing: f64 = 0.15, unit(Unit::Factor), limits(0.001, 1.0), good(0.05, 0.5);
        /// Whether it waits for a landing before it moves up or down, which keeps the horizon level through jumps.
        platform_snap: bool = true;
        /// With `platform_snap`, how far above or below its last floor the target goes before the camera follows anyway.
        air_reach: f64 = 2.2, unit(Unit::Metres), limits(0.0, 1000.0);
        /// It looks at where the target will be after this long.
        look_ahead_s: f64 = 0.25, unit(Unit::Seconds), limits(0.0, 5.0), good(0.0, 0.5);
        /// The `smoothing` of that lead.
        look_ahead_smoothing: f64 = 0.04, unit(Unit::Factor), limits(0.001, 1.0);
        /// How far it leads towards the aim or the pointer, if the game gives one.
        aim_lead: f64 = 2, unit(Unit::Metres), limits(0.0, 1000.0);
        /// In third person, how far it swings round behind a target that goes sideways. 1 is as if on a lead.
        swing: f64 = 0, unit(Unit::Factor), limits(0.0, 4.0), good(0.0, 1.5);
        /// How fast a stick turns it.
        turn_speed_deg: f64 = 180, unit(Unit::DegreesPerSecond), limits(0.0, 3600.0);
        /// How far it turns for each pixel that the mouse moves.
        mouse_turn_deg: f64 = 0.14, unit(Unit::Factor), limits(0.0, 10.0), good(0.05, 0.3);
        /// In third person, the room that it keeps from walls.
        wall_margin: f64 = 0.25, unit(Unit::Metres), limits(0.01, 100.0);
        /// The `smoothing` of its way back out, once a wall is past. It moves in at once.
        wall_smoothing: f64 = 0.06, unit(Unit::Factor), limits(0.001, 1.0);
        /// With several targets, the room kept between them and the view's edge.
        frame_margin: f64 = 2, unit(Unit::Metres), limits(0.0, 1000.0);
        /// With several targets, how far back it may go.
        max_distance: f64 = 40, unit(Unit::Metres), limits(0.0, 10_000.0);
        /// A target that moves this far in one frame has teleported, and the camera cuts to it.
        teleport_distance: f64 = 10, unit(Unit::Metres), limits(0.01, 1e6);
    }
    checked by check_pitch_limits;
}

fn check_pitch_limits(tuning: &mut Follow3d, node: &Node, reader: &mut Reader) {
    let [least, most] = tuning.pitch_limits_deg;
    if least > most {
        let written = node.get("pitch_limits_deg").unwrap_or(node);
        let message = "`pitch_limits_deg` has its most before its least";
        reader.error(
            "out-of-range",
            written,
            message,
            format!("write [{most}, {least}]"),
        );
    }
}

impl Default for Follow3d {
    fn default() -> Self {
        Self::defaults()
    }
}

impl Follow3d {
    /// How steeply it looks down once the player has turned it down by `turned`, and how much of that counted.
    pub(super) fn pitch(&self, turned: f64) -> (f64, f64) {
        let (start, [least, most]) = match self.view {
            Viewpoint::ThirdPerson => (self.pitch_deg, self.pitch_limits_deg),
            Viewpoint::FirstPerson => (0.0, [-89.0, 89.0]),
            Viewpoint::Fixed => return (self.pitch_deg, 0.0),
        };
        let pitch = (start + turned).min(most).max(least);
        (pitch, pitch - start)
    }
}
