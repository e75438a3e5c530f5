//! The player's own settings, which no rule gets round.

use oomph_format::choice;

choice! {
    /// One of the comfort sliders.
    #[non_exhaustive]
    pub enum Slider {
        /// The size of camera shake, kick and zoom.
        Shake = "shake",
        /// The strength of screen flashes, hit flashes and light flashes. At 0 nothing blinks.
        Flash = "flash",
        /// The length of hit-pauses.
        HitPause = "hit_pause",
        /// The strength of `screen_effect`s.
        ScreenEffects = "screen_effects",
        /// The number of particles.
        Particles = "particles",
        /// The strength of rumble.
        Rumble = "rumble",
    }
}

/// How much of each kind of effect the person playing wants.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comfort {
    sliders: [f64; Slider::ALL.len()],
    /// Turns off whatever moves the whole picture or jitters: every camera effect, the screen
    /// effects that distort or stream, and `vibrate`. In menus, movement becomes plain fades.
    pub reduced_motion: bool,
    /// Thins out screen flashes. On by default.
    pub flash_limiter: bool,
}

impl Default for Comfort {
    fn default() -> Self {
        Self {
            sliders: [1.0; _],
            reduced_motion: false,
            flash_limiter: true,
        }
    }
}

impl Comfort {
    /// Where a slider stands, from 0 to 1.
    pub fn get(&self, slider: Slider) -> f64 {
        self.sliders[slider as usize]
    }

    /// Moves a slider, within 0 to 1. A value that is not finite changes nothing.
    pub fn set(&mut self, slider: Slider, value: f64) {
        self.sliders[slider as usize] = crate::math::within(value, 0.0, 1.0, self.get(slider));
    }

    /// What is left of an effect that moves the whole picture.
    pub(crate) fn motion(&self) -> f64 {
        if self.reduced_motion { 0.0 } else { 1.0 }
    }
}
