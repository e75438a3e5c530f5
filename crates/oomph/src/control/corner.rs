//! Sliding a body past a corner that it would clip.

use glam::DVec2;

/// Each try costs the engine a few shape casts, so a long reach is searched in wider strides.
const MOST_TRIES: f64 = 16.0;

/// If `travel` would end under a corner, the sideways move that takes its place and frees the way up.
pub(super) fn sidestep(
    travel: [f64; 2],
    reach: f64,
    mut blocked: impl FnMut([f64; 2], [f64; 2]) -> bool,
) -> Option<f64> {
    let [across, up] = travel;
    if up >= 0.0 || reach <= 0.0 || !blocked([0.0; 2], travel) {
        return None;
    }
    // Against a wall the run goes nowhere, and only something overhead is worth a sidestep.
    let walled = across != 0.0 && blocked([0.0; 2], [across, 0.0]);
    if walled && !blocked([0.0; 2], [0.0, up]) {
        return None;
    }
    let start = if walled { 0.0 } else { across };
    std::iter::once(0.0)
        .chain(shifts(reach, across))
        .map(|shift| start + shift)
        .find(|&x| !blocked([x, 0.0], [0.0, up]) && !blocked([0.0; 2], [x, 0.0]))
}

/// If `travel` is blocked, the least move across it from which it is not.
pub(super) fn opening(
    travel: DVec2,
    reach: f64,
    mut blocked: impl FnMut([f64; 2], [f64; 2]) -> bool,
) -> Option<DVec2> {
    let across = travel.try_normalize()?.perp();
    if reach <= 0.0 || !blocked([0.0; 2], travel.into()) {
        return None;
    }
    shifts(reach, 1.0)
        .map(|shift| across * shift)
        .find(|&aside| !blocked(aside.into(), travel.into()) && !blocked([0.0; 2], aside.into()))
}

/// Ever further to both sides in turn, starting on the side of `first`.
fn shifts(reach: f64, first: f64) -> impl Iterator<Item = f64> {
    let tries = reach.ceil().min(MOST_TRIES);
    let ahead = (reach / tries).copysign(first);
    (1..=tries as u32).flat_map(move |n| [ahead, -ahead].map(|by| by * f64::from(n)))
}
