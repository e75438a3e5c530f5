//! What one of a rule's pixels measures in the game.

use glam::Vec3;

use crate::library::scale::Scale;
use crate::library::settings::Settings;
use crate::space::{Body, Camera, Space};

/// The heights that the built-in effects are made for, in pixels.
const USUAL_BODY: f32 = 32.0;
const USUAL_VIEW: f32 = 360.0;
/// How much smaller and larger than the view's a target's unit may be. A bullet's burst must still be seen.
const BESIDE_VIEW: (f32, f32) = (0.25, 4.0);
/// A target that fills more of the view's height is a wall or a level, and no measure of anything.
const LARGEST_BODY: f32 = 0.75;
/// In metres. What is nearer to the eye is sized as if it were this far, as a gun in the hand is.
const NEAREST: f32 = 5.0;

/// The nearest quarter of an octave. Particles share a batch only if they share a unit.
fn stepped(unit: f32) -> f32 {
    libm::exp2f((4.0 * libm::log2f(unit)).round() / 4.0)
}

impl Settings {
    /// For what changes the game, and so cannot go by the view.
    pub(crate) fn fixed_unit(&self, space: Space) -> f32 {
        (if space.is_3d() {
            1.0 / self.pixels_per_metre
        } else {
            self.scale.fixed()
        }) as f32
    }

    /// For the few keys that are in metres.
    pub(crate) fn metre(&self, space: Space) -> f64 {
        if space.is_3d() {
            1.0
        } else {
            self.pixels_per_metre * self.scale.fixed()
        }
    }

    /// For what goes by a camera's view, at a point in that.
    pub(crate) fn view_unit(&self, camera: &Camera, at: Option<Vec3>) -> f32 {
        match (self.scale, at) {
            (Scale::Auto, _) if !camera.has_perspective() => camera.size[1] / USUAL_VIEW,
            (Scale::Auto, Some(at)) => {
                camera.size_at(camera.depth_of(at).max(NEAREST)).y / USUAL_VIEW
            }
            _ => self.fixed_unit(camera.space),
        }
    }

    /// For what is drawn over the whole screen.
    pub(crate) fn screen_unit(&self, cameras: &[Camera]) -> f64 {
        match (self.scale, cameras.first()) {
            (Scale::Auto, Some(camera)) => (camera.screen[1] / USUAL_VIEW).into(),
            _ => self.scale.fixed(),
        }
    }

    /// For what goes by the body that it happens to, if that has a size.
    pub(crate) fn target_unit(&self, body: Option<Body>, camera: &Camera, at: Option<Vec3>) -> f32 {
        let by_view = self.view_unit(camera, at);
        if self.scale != Scale::Auto {
            return by_view;
        }
        let size = body.map(|it| it.size()).unwrap_or_default();
        // A long, low body is larger than its height says.
        let size = size.y.max((size.x + size.y) / 2.0);
        if size <= 0.0 || size > LARGEST_BODY * USUAL_VIEW * by_view {
            return stepped(by_view);
        }
        stepped((size / USUAL_BODY).clamp(BESIDE_VIEW.0 * by_view, BESIDE_VIEW.1 * by_view))
    }
}
