//! Rounding a view to whole pixels without making anything shimmer.

/// The gap to the target is rounded anew only once it is this far from its rounded value, so that
/// one which hovers about a half does not flicker.
const SLACK: f64 = 0.75;

/// One axis of a rounded view.
///
/// Rounding the view and the target apart makes the target tremble by a pixel as they cross
/// boundaries at different times. So the view is the rounded target plus the rounded gap.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Rounded {
    exact: f64,
    gap: f64,
    shown: f64,
}

/// Halves go up on both sides of zero, as they do where engines snap sprites.
fn pixel(at: f64) -> f64 {
    (at + 0.5).floor()
}

impl Rounded {
    pub fn new(centre: f64, target: f64) -> Self {
        let gap = pixel(centre - target);
        Self {
            exact: centre,
            gap,
            shown: pixel(target) + gap,
        }
    }

    pub fn follow(&mut self, centre: f64, target: f64) -> f64 {
        if (centre - target - self.gap).abs() > SLACK {
            self.gap = pixel(centre - target);
        }
        let wanted = pixel(target) + self.gap;
        // The scenery moves only the way that the view really does.
        if (wanted - self.shown) * (centre - self.exact) > 0.0 {
            self.shown = wanted;
        }
        self.exact = centre;
        self.shown
    }
}
