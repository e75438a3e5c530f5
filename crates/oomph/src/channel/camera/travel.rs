//! Zooming, and taking the view somewhere else for a while.

use glam::Vec3;
use oomph_format::{Unit, declare};

use crate::effect::about::{About, Channel, Role};
use crate::effect::facts::{Facts, Summary, Word};
use crate::effect::kind::Kind;
use crate::effect::level::{Level, Octaves};
use crate::effect::pool::Pool;
use crate::effect::positions::Spot;
use crate::effect::start::{Anchor, Start};
use crate::effect::tick::Tick;
use crate::math::ease::Ease;
use crate::space::{Camera, shown_at};
use crate::value::bindable::{Bindable, Vector};
use crate::value::number::Value;

declare! {
    /// Zooms in or out, and back. In 3D it changes the field of view. The strongest zoom shows.
    pub struct CameraZoom {
        /// The magnification: above 1 is closer.
        zoom: Value = 1.08, unit(Unit::Factor), limits(0.1, 10.0), good(0.9, 1.5);
        /// How long it takes to get there.
        in_s: f64 = 0.05, unit(Unit::Seconds), limits(0.0, 60.0);
        /// How long it takes to come back, within its length.
        out_s: f64 = 0.25, unit(Unit::Seconds), limits(0.0, 60.0);
    }

    /// Glides the view to a point or a target, and back to the game's camera.
    pub struct CameraLerp {
        /// Where the view goes. If the payload has no position, it goes to the target and follows it.
        position: Bindable<Vector> = "@signal.position";
        /// The share of the way that it goes.
        amount: Value = 1, limits(0.0, 1.0);
        /// How long it takes to get there.
        in_s: f64 = 0.5, unit(Unit::Seconds), limits(0.0, 60.0), good(0.3, 1.0);
        /// How long it takes to come back, within its length.
        out_s: f64 = 0.5, unit(Unit::Seconds), limits(0.0, 60.0), good(0.3, 1.0);
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Zoom {
    /// In octaves, so that zooming in and zooming out compare fairly.
    octaves: Octaves,
    held: bool,
}

impl Kind for CameraZoom {
    type Mixer = Pool<Zoom>;
    const ABOUT: About = About::new(Channel::Camera, Role::Framing).lasting(0.3, Ease::InOutSine);

    fn start(&self, start: &mut Start<'_>, zooms: &mut Self::Mixer) {
        let octaves = Octaves::of(start.level(&self.zoom));
        start.ramp(self.in_s, self.out_s);
        zooms.add(start.running(Zoom {
            octaves,
            held: start.held,
        }));
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of("zoom {}", [Word::Amount(&self.zoom)])
    }
}

impl Kind for CameraLerp {
    type Mixer = Pool<(Spot, Level)>;
    const ABOUT: About = About::new(Channel::Camera, Role::Framing).lasting(1.5, Ease::InOutCubic);

    fn start(&self, start: &mut Start<'_>, lerps: &mut Self::Mixer) {
        let spot = start.spot(&self.position, Anchor::Center, [0.0; 2]);
        let amount = start.level(&self.amount);
        start.ramp(self.in_s, self.out_s);
        lerps.add(start.running((spot, amount)));
    }

    fn facts(&self) -> Facts<'_> {
        Facts {
            glide_s: Some([self.in_s, self.out_s]),
            ..Facts::default()
        }
    }
}

/// The passing zoom and the held one.
pub(super) fn zoom(zooms: &Pool<Zoom>, camera: &Camera, tick: &Tick<'_>, comfort: f64) -> [f32; 2] {
    // The strongest in and the strongest out both count, so that one never jumps to the other.
    let mut octaves = [[0.0_f64; 2]; 2];
    for it in zooms.iter() {
        let level = it.what.octaves.now(&it.origin, tick)
            * it.span.envelope(&tick.now)
            * it.origin.reach.share(camera);
        let [closest, farthest] = &mut octaves[usize::from(it.what.held)];
        (*closest, *farthest) = (closest.max(level), farthest.min(level));
    }
    octaves.map(|[closest, farthest]| libm::exp2((closest + farthest) * comfort) as f32)
}

/// Each later lerp takes the view from where the earlier ones have it.
pub(super) fn pan(lerps: &Pool<(Spot, Level)>, camera: &Camera, tick: &Tick<'_>) -> Vec3 {
    let seen = lerps
        .iter()
        .filter(|it| it.origin.reach.share(camera) > 0.0);
    seen.fold(Vec3::ZERO, |pan, it| {
        let (spot, amount) = (it.what.0, it.what.1.now(&it.origin, tick));
        let (space, point) = shown_at(spot.space, spot.point, tick.insets);
        if space != camera.space {
            return pan;
        }
        // The camera slides until the point is straight ahead, and comes no closer.
        let to_centre =
            (point - Vec3::from(camera.position)).reject_from_normalized(camera.forward.into());
        pan.lerp(
            to_centre * amount as f32,
            it.span.envelope(&tick.now) as f32,
        )
    })
}
