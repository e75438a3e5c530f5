//! What moves the view, mixed for each camera.

pub(crate) mod gait;
pub(crate) mod kick;
mod limits;
pub(crate) mod recoil;
pub(crate) mod shake;
pub(crate) mod spring;
pub(crate) mod travel;

use glam::{DVec2, Vec2, Vec3};

use crate::capacities::Capacities;
use crate::comfort::Slider;
use crate::effect::level::Level;
use crate::effect::pool::Pool;
use crate::effect::positions::Spot;
use crate::effect::span::Tie;
use crate::effect::springs::Springs;
use crate::effect::tick::Tick;
use crate::frame::Frame;
use crate::library::scale::Scale;
use crate::library::settings::AtLimits;
use crate::space::Camera;

#[derive(Clone, Debug)]
pub(crate) struct Channel {
    pub shakes: shake::Shakes,
    pub kicks: kick::Kicks,
    pub zooms: Pool<travel::Zoom>,
    pub lerps: Pool<(Spot, Level)>,
    pub springs: Springs,
    pub gaits: gait::Gaits,
    pub recoils: Pool<recoil::Recoil>,
}

impl Channel {
    pub fn new(capacities: &Capacities) -> Self {
        Self {
            shakes: shake::Shakes::new(capacities.effects),
            kicks: kick::Kicks {
                felt: Pool::new(capacities.effects, Tie::Event),
                lesser: Pool::new(capacities.effects, Tie::Event),
            },
            zooms: Pool::new(capacities.effects, Tie::Event),
            lerps: Pool::new(capacities.effects, Tie::Event),
            springs: Springs::new(capacities.effects, Tie::Event),
            gaits: gait::Gaits::new(capacities.effects),
            recoils: Pool::new(capacities.effects, Tie::Event),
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
        self.kicks.felt.tend(tick);
        self.kicks.lesser.tend(tick);
        self.zooms.tend(tick);
        for lerp in self.lerps.tend(tick) {
            lerp.what.0.follow(tick.positions);
        }
        let settings = tick.library.settings;
        let comfort = tick.comfort.get(Slider::Shake) * tick.comfort.motion();
        spring::mix(&mut self.springs, comfort, tick, &mut frame.views);
        self.gaits.mix(comfort, tick, &mut frame.views);
        recoil::mix(&mut self.recoils, comfort, tick, frame);
        for (index, (view, camera)) in frame.views.iter_mut().zip(tick.cameras).enumerate() {
            let sprung = *view;
            let (trauma, noise) = self.shakes.showing(index, camera, tick);
            let shake = noise * (trauma * trauma * comfort);
            let kick = kick::mix(&self.kicks.felt, camera, tick) * comfort as f32;
            view.trauma = trauma as f32;
            let unit = settings.view_unit(camera, None);
            // Turning a camera with no perspective moves its picture by an amount that has nothing to do with its size.
            let slides =
                camera.is_orthogonal && camera.space.is_3d() && settings.scale == Scale::Auto;
            let (turn, slide) = if slides {
                (DVec2::ZERO, shake)
            } else {
                (shake, DVec2::ZERO)
            };
            // Adding 0 turns −0 into 0.
            view.rotation_deg = [
                turn.y * settings.shake_pitch_deg,
                turn.x * settings.shake_pitch_deg * settings.shake_yaw,
                (shake.x - shake.y) * std::f64::consts::FRAC_1_SQRT_2 * settings.shake_roll_deg,
            ]
            .map(|degrees| degrees as f32 + 0.0);
            view.rotation_deg =
                (Vec3::from(view.rotation_deg) + Vec3::from(sprung.rotation_deg)).into();
            let mut offset = Vec2::from(sprung.offset);
            if camera.space.is_3d() {
                let ([right, up], slide) =
                    (camera.axes(), (slide * settings.shake_px).as_vec2() * unit);
                view.shift =
                    (kick + Vec3::from(sprung.shift) + right * slide.x + up * slide.y).into();
            } else {
                offset += (shake * settings.shake_px).as_vec2() * unit + kick.truncate();
            }
            [view.zoom, view.held_zoom] = travel::zoom(&self.zooms, camera, tick, comfort);
            view.zoom *= sprung.zoom;
            let mut pan = travel::pan(&self.lerps, camera, tick) * tick.comfort.motion() as f32;
            if !camera.space.is_3d() {
                pan = limits::keep_pan_inside(pan, view.held_zoom, camera);
                if let Some(pixel) = tick.pixel {
                    (offset, pan) = (
                        (offset / pixel).round() * pixel,
                        (pan / pixel).round() * pixel,
                    );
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
