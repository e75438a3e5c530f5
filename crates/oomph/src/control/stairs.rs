//! Walking up and down steps in 3D, whatever the body's shape.

use glam::DVec3;

/// How far past an edge its tread is looked for, and how far above a step the body is lifted, in metres.
const PAST_EDGE: f64 = 0.02;
const CLEARANCE: f64 = 0.002;

/// What a [`Probe`] met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The share of the way that is free.
    pub share: f64,
    /// Where it touched, from the body's feet.
    pub point: [f64; 3],
    /// The way that the surface faces there.
    pub normal: [f64; 3],
}

impl Hit {
    /// A hit with these fields.
    pub fn new(share: f64, point: [f64; 3], normal: [f64; 3]) -> Self {
        Self {
            share,
            point,
            normal,
        }
    }
}

/// What a 3D motor asks the game's physics, to find steps. `()` finds none.
pub trait Probe {
    /// What the body, if it were `from` away from where it is, would hit in moving `by`.
    fn sweep(&mut self, from: [f64; 3], by: [f64; 3]) -> Option<Hit>;

    /// What a ray would hit that starts `from` away from the body's feet, and goes `by`.
    fn ray(&mut self, from: [f64; 3], by: [f64; 3]) -> Option<Hit>;

    /// Whether a surface that faces this way is level enough to stand on.
    fn is_floor(&self, normal: [f64; 3]) -> bool {
        normal[1] > 0.7
    }
}

impl Probe for () {
    fn sweep(&mut self, _: [f64; 3], _: [f64; 3]) -> Option<Hit> {
        None
    }

    fn ray(&mut self, _: [f64; 3], _: [f64; 3]) -> Option<Hit> {
        None
    }
}

/// Whether a hit is on a floor, or on the edge of one. A round foot meets an edge at any angle, so
/// a ray looks at what lies just past it.
fn is_tread(hit: &Hit, probe: &mut dyn Probe) -> bool {
    let inwards = -DVec3::from(hit.normal).with_y(0.0).normalize_or_zero();
    let above = DVec3::from(hit.point) + (inwards + 2.0 * DVec3::Y) * PAST_EDGE;
    probe.is_floor(hit.normal)
        || (probe.ray(above.into(), [0.0, -4.0 * PAST_EDGE, 0.0]))
            .is_some_and(|it| probe.is_floor(it.normal))
}

/// How far to lift a body so that a level move takes it onto a step or up a slope. Sliding there would slow it.
pub(super) fn lift(travel: DVec3, step_height: f64, probe: &mut dyn Probe) -> Option<f64> {
    if step_height <= 0.0 || travel == DVec3::ZERO {
        return None;
    }
    // The first tick of a walk goes less far than the engine can measure.
    let travel = travel.clamp_length_min(PAST_EDGE);
    let wall = probe.sweep([0.0; 3], travel.into())?;
    let mut up = DVec3::Y * (step_height + CLEARANCE);
    up *= probe.sweep([0.0; 3], up.into()).map_or(1.0, |it| it.share);
    let free = probe
        .sweep(up.into(), travel.into())
        .map_or(1.0, |it| it.share);
    let landing = probe.sweep((up + travel * free).into(), (-up).into())?;
    let rise = up.y * (1.0 - landing.share);
    let is_step =
        free > wall.share && rise > CLEARANCE && landing.point[1] <= step_height + 5.0 * CLEARANCE;
    (is_step && is_tread(&landing, probe)).then_some((rise + CLEARANCE).min(up.y))
}

/// How far to lower a body onto the step below it. It stops just short, or the engine would push it off an edge.
pub(super) fn footing(step_height: f64, probe: &mut dyn Probe) -> Option<f64> {
    let reach = step_height + 5.0 * CLEARANCE;
    let below = probe.sweep([0.0; 3], [0.0, -reach, 0.0])?;
    is_tread(&below, probe).then_some((reach * below.share - 2.0 * CLEARANCE).max(0.0))
}
