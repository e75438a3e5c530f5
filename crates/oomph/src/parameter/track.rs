//! One value of a parameter through time: the global one, or a target's own.

use crate::math::INSTANT;
use crate::parameter::declaration::Parameter;
use crate::space::Body;

/// e⁻³ is 5%.
const TIME_CONSTANTS_IN_SMOOTH_S: f64 = 3.0;
/// After this many, less than a millionth of a change is left, and it has arrived.
const TIME_CONSTANTS_TO_ARRIVE: f64 = 14.0;

/// The way to a new value. It is a function of time alone, and so the same at any frame rate.
#[derive(Clone, Copy, Debug)]
struct Glide {
    from: f64,
    to: f64,
    /// On the `ui` clock.
    start_s: f64,
    time_constant_s: f64,
}

impl Glide {
    fn has_arrived(&self, time_s: f64) -> bool {
        (time_s - self.start_s).max(0.0) >= TIME_CONSTANTS_TO_ARRIVE * self.time_constant_s
    }

    fn at(&self, time_s: f64, exp: impl FnOnce(f64) -> f64) -> f64 {
        if self.has_arrived(time_s) {
            return self.to;
        } else if time_s <= self.start_s {
            return self.from;
        }
        let left = exp((self.start_s - time_s) / self.time_constant_s);
        self.to + (self.from - self.to) * left
    }
}

/// The last exponential that was worked out. Values that are set in every frame all need the same one.
#[derive(Default)]
pub(super) struct Decay(Option<(f64, f64)>);

impl Decay {
    fn of(&mut self, power: f64) -> f64 {
        self.0.take_if(|it| it.0 != power);
        self.0.get_or_insert_with(|| (power, libm::exp(power))).1
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Track {
    pub target: Option<Body>,
    pub limits: [f64; 2],
    pub default: f64,
    smooth_s: f64,
    /// A reload may have taken its declaration away.
    pub is_declared: bool,
    /// What the game last said.
    pub latest: Option<f64>,
    /// What it had said when it fired the event that is being delivered.
    pub current: Option<f64>,
    /// Where its last change waits among those of this frame.
    pub waiting_at: Option<usize>,
    pub has_triggers: bool,
    /// Its triggers have yet to see `latest`.
    pub is_news: bool,
    /// Its triggers were stopped, and wait for the game to set it again.
    pub is_dormant: bool,
    /// The present glide, and the one before it: a step looks back over the time since the last.
    glides: [Glide; 2],
}

impl Track {
    pub fn new(declared: &Parameter) -> Self {
        let default = declared.initial();
        let still = Glide {
            from: default,
            to: default,
            start_s: f64::MIN,
            time_constant_s: 0.0,
        };
        Self {
            target: None,
            limits: declared.limits(),
            default,
            smooth_s: declared.smooth_s,
            is_declared: true,
            has_triggers: false,
            latest: None,
            current: None,
            waiting_at: None,
            is_news: false,
            is_dormant: false,
            glides: [still; 2],
        }
    }

    /// A target's own, which sets off from where this global one is.
    pub fn for_target(&self, target: Body) -> Self {
        Self {
            target: Some(target),
            latest: None,
            current: None,
            waiting_at: None,
            is_news: false,
            is_dormant: false,
            ..*self
        }
    }

    pub fn redeclare(&mut self, declared: Option<&Parameter>) {
        self.is_declared = declared.is_some();
        if let Some(declared) = declared {
            (self.limits, self.default) = (declared.limits(), declared.initial());
            self.smooth_s = declared.smooth_s;
        }
    }

    pub fn within_limits(&self, value: f64) -> f64 {
        value.clamp(self.limits[0], self.limits[1])
    }

    pub(super) fn glide_to(&mut self, to: f64, now_s: f64, decay: &mut Decay) {
        let present = self.glides[0];
        if to == present.to {
            return;
        }
        // Of several changes on one frame, only the last has any time to show.
        if present.start_s < now_s - INSTANT {
            self.glides[1] = present;
        }
        self.glides[0] = Glide {
            from: present.at(now_s, |power| decay.of(power)),
            to,
            start_s: now_s,
            time_constant_s: self.smooth_s / TIME_CONSTANTS_IN_SMOOTH_S,
        };
    }

    /// Its smoothed value at a time that is no earlier than the last step.
    pub fn level(&self, time_s: f64) -> f64 {
        let is_earlier = time_s < self.glides[0].start_s - INSTANT;
        self.glides[usize::from(is_earlier)].at(time_s, libm::exp)
    }

    pub fn has_arrived(&self, time_s: f64) -> bool {
        self.glides[0].has_arrived(time_s)
    }
}
