//! A voice's level through time.

use oomph::sound::Fade;

/// Follows a voice's [`Fade`]s, so that every adapter draws the same curve.
#[derive(Clone, Copy, Debug)]
pub struct Fader {
    from: f64,
    to: f64,
    age_s: f64,
    length_s: f64,
    stopping: bool,
    waiting: Option<(Fade, bool)>,
}

impl Fader {
    /// Starts at a steady level.
    pub fn new(level: f64) -> Self {
        Self {
            from: level,
            to: level,
            age_s: 0.0,
            length_s: 0.0,
            stopping: false,
            waiting: None,
        }
    }

    /// Takes a fade. `then_stop` ends the voice after it.
    pub fn start(&mut self, fade: Fade, then_stop: bool) {
        self.waiting = Some((fade, then_stop));
    }

    /// Moves on in time, and returns the level.
    pub fn advance(&mut self, seconds: f64) -> f64 {
        self.age_s += seconds;
        if let Some((fade, _)) = &mut self.waiting {
            fade.delay_s -= seconds;
        }
        if let Some((fade, stopping)) = self.waiting.take_if(|(fade, _)| fade.delay_s <= 0.0) {
            self.age_s += fade.delay_s;
            *self = Self {
                from: self.level(),
                to: fade.level,
                age_s: -fade.delay_s,
                length_s: fade.length_s,
                stopping,
                waiting: None,
            };
        }
        self.level()
    }

    /// The linear gain now.
    pub fn level(&self) -> f64 {
        if self.age_s >= self.length_s {
            return self.to;
        }
        Fade::curve(self.from, self.to, self.age_s / self.length_s)
    }

    /// Whether the voice has faded out for good.
    pub fn has_stopped(&self) -> bool {
        self.stopping && self.age_s >= self.length_s
    }
}
