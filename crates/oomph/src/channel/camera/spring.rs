//! Springs on the view: its offset, roll and zoom.

use glam::{DVec3, Vec3};
use oomph_format::{Unit, declare};

use crate::effect::about::{About, Channel, Role};
use crate::effect::kind::Kind;
use crate::effect::level::Octaves;
use crate::effect::span::Running;
use crate::effect::springs::{Moves, Pull, Puller, Size, Springs};
use crate::effect::start::Start;
use crate::effect::tick::Tick;
use crate::frame::look::View;
use crate::library::Library;
use crate::math::spring::Spring;
use crate::value::inputs::Inputs;
use crate::value::number::Value;

const USUAL_ZOOM: f64 = 1.06;

declare! {
    /// Pulls the view to a pose on a spring, and lets it spring home. If it is held or has a length, it stays in
    /// that pose until it ends. Otherwise it is one bump that just reaches the pose. With no pose given, it zooms
    /// by 1.06. It changes only the picture, so aiming never follows it.
    pub struct CameraSpring {
        /// How far the camera is moved, to its right and down.
        offset: Option<[f64; 2]>, unit(Unit::Pixels), limits(-10000.0, 10000.0);
        /// How far it is rolled, clockwise.
        roll_deg: Option<Value>, unit(Unit::Degrees), limits(-45.0, 45.0), good(-5.0, 5.0);
        /// The magnification: above 1 is closer. In 3D it changes the field of view.
        zoom: Option<Value>, unit(Unit::Factor), limits(0.1, 10.0), good(0.8, 1.3);
        /// Scales the whole effect: 0 is none, and 1 is as written.
        amount: Value = 1, limits(-10.0, 10.0), good(0.0, 1.0);
        /// How fast it swings.
        frequency_hz: f64 = 3, unit(Unit::Hertz), limits(0.1, 60.0), good(0.5, 6.0);
        /// How soon it comes to rest. At 1 it never overshoots.
        damping: f64 = 0.6, limits(0.02, 10.0), good(0.4, 1.0);
    }
}

impl Kind for CameraSpring {
    type Mixer = Springs;
    const ABOUT: About = About::new(Channel::Camera, Role::Other);

    fn start(&self, start: &mut Start<'_>, springs: &mut Self::Mixer) {
        let (spring, amount) = (
            Spring::new(self.frequency_hz, self.damping),
            start.level(&self.amount),
        );
        let puller = Puller::new(spring, amount, 0, false, start);
        if let Some([x, y]) = self.offset {
            let whole = Size::Plain(1.0.into());
            springs.add(&puller, Moves::Offset, DVec3::new(x, y, 0.0), whole, start);
        }
        if let Some(roll) = start.maybe_level(&self.roll_deg) {
            springs.add(&puller, Moves::Turn, DVec3::X, Size::Plain(roll), start);
        }
        let is_plain = self.offset.is_none() && self.roll_deg.is_none() && self.zoom.is_none();
        if let Some(zoom) = start
            .maybe_level(&self.zoom)
            .or(is_plain.then(|| USUAL_ZOOM.into()))
        {
            springs.add(
                &puller,
                Moves::Scale,
                DVec3::X,
                Size::Factor(Octaves::of(zoom)),
                start,
            );
        }
    }

    fn own_length_s(&self, _: Library<'_>, _: Inputs<'_>) -> Option<f64> {
        Some(1.0 / self.frequency_hz)
    }
}

/// Puts the springs in views that are still at rest. They go by a camera's position in the list, so
/// that a cut to another camera does not start them again.
pub(super) fn mix(springs: &mut Springs, comfort: f64, tick: &mut Tick<'_>, views: &mut [View]) {
    springs.tend(tick);
    let along = |it: &Running<Pull>, index: usize, _| {
        let share = it.origin.reach.share(&tick.cameras[index]);
        (share > 0.0).then_some(it.what.along * share)
    };
    springs.mix(views.len(), tick, along, |it, index, position| {
        let (view, camera) = (&mut views[index], &tick.cameras[index]);
        let position = (position * comfort).as_vec3();
        let unit = tick.library.settings.view_unit(camera, None);
        match (it.what.slot.moves, camera.space.is_3d()) {
            (Moves::Scale, _) => view.zoom *= libm::exp2f(position.x),
            (Moves::Turn, false) => view.roll_deg += position.x,
            (Moves::Turn, true) => view.rotation_deg[2] -= position.x,
            (_, false) => {
                view.offset = (position.truncate() * unit + glam::Vec2::from(view.offset)).into()
            }
            (_, true) => {
                let forward = Vec3::from(camera.forward);
                let right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
                let shift = right * position.x + forward.cross(right) * position.y;
                view.shift = (Vec3::from(view.shift) + shift * unit).into();
            }
        }
    });
}
