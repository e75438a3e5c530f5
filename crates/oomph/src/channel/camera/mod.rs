//! What moves the view, mixed for each camera.

mod kick;
mod limits;
mod shake;
mod travel;

use glam::Vec3;

pub use self::kick::CameraKick;
pub use self::shake::CameraShake;
pub(crate) use self::shake::DEFAULT_TRAUMA;
pub use self::travel::{CameraLerp, CameraZoom};
use crate::model::AtLimits;
use crate::player::running::{Pool, Tie};
use crate::player::tick::{Spot, Tick};
use crate::{Camera, Capacities, Frame, Slider};

#[derive(Clone, Debug)]
pub(crate) struct Channel {
    shakes: shake::Shakes,
    kicks: Pool<kick::Kick>,
    /// Kicks that a stronger copy stands in for. They only keep their events running.
    lesser_kicks: Pool<()>,
    zooms: Pool<travel::Zoom>,
    lerps: Pool<(Spot, f64)>,
}

impl Channel {
    pub fn new(capacities: &Capacities) -> Self {
        Self {
            shakes: shake::Shakes::new(capacities.effects),
            kicks: Pool::new(capacities.effects, Tie::Event),
            lesser_kicks: Pool::new(capacities.effects, Tie::Event),
            zooms: Pool::new(capacities.effects, Tie::Event),
            lerps: Pool::new(capacities.effects, Tie::Event),
        }
    }

    /// Keeps state for exactly these cameras.
    pub fn track(&mut self, cameras: &[Camera]) {
        self.shakes.track(cameras);
    }

    pub fn clear(&mut self) {
        self.shakes.clear();
    }

    pub fn mix(&mut self, tick: &mut Tick<'_>, frame: &mut Frame) {
        self.shakes.tend(tick);
        self.kicks.tend(tick);
        self.lesser_kicks.tend(tick);
        self.zooms.tend(tick);
        for lerp in self.lerps.tend(tick) {
            lerp.what.0.follow(tick.whereabouts);
        }
        let settings = &tick.book.settings;
        let comfort = tick.comfort.get(Slider::Shake) * tick.comfort.motion();
        for (index, (view, camera)) in frame.views.iter_mut().zip(tick.cameras).enumerate() {
            let (trauma, noise) = self.shakes.showing(index, camera, tick);
            let shake = noise * (trauma * trauma * comfort);
            let kick = kick::mix(&self.kicks, camera, tick) * comfort as f32;
            view.trauma = trauma as f32;
            // Adding 0 turns −0 into 0.
            view.rotation_deg = [
                shake.y * settings.shake_pitch_deg,
                shake.x * settings.shake_pitch_deg * settings.shake_yaw,
                (shake.x - shake.y) * std::f64::consts::FRAC_1_SQRT_2 * settings.shake_roll_deg,
            ]
            .map(|degrees| degrees as f32 + 0.0);
            let mut offset = (shake * settings.shake_px * settings.scale).as_vec2();
            if camera.space.is_3d() {
                view.shift = (kick + Vec3::ZERO).into();
            } else {
                offset += kick.truncate();
            }
            [view.zoom, view.held_zoom] = travel::zoom(&self.zooms, camera, tick, comfort);
            let mut pan = travel::pan(&self.lerps, camera, tick) * tick.comfort.motion() as f32;
            if !camera.space.is_3d() {
                pan = limits::keep_pan_inside(pan, view.held_zoom, camera);
                if settings.whole_pixels {
                    (offset, pan) = (offset.round(), pan.round());
                }
                if settings.shake_at_limits == AtLimits::StayInside {
                    (offset, view.zoom) =
                        limits::bounce(offset, view.zoom, pan, view.held_zoom, camera);
                }
            }
            view.offset = offset.to_array().map(|pixels| pixels + 0.0);
            view.pan = (pan + Vec3::ZERO).into();
        }
    }
}
