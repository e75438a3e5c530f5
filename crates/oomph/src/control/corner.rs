//! Sliding a rising body past a corner that its head would clip.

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
    let tries = reach.ceil().min(MOST_TRIES);
    let ahead = (reach / tries).copysign(across);
    let shifts = (1..=tries as u32).flat_map(|n| [ahead, -ahead].map(|by| by * f64::from(n)));
    std::iter::once(0.0)
        .chain(shifts)
        .map(|shift| start + shift)
        .find(|&x| !blocked([x, 0.0], [0.0, up]) && !blocked([0.0; 2], [x, 0.0]))
}
