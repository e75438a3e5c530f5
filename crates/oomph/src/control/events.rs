//! What motors report, for rules to answer.

/// Something that a motor did. Fire its `signal` at the body, with the rest as the payload.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MotorEvent {
    /// The signal's name, such as `jump`, `dash` or `dash_end`.
    pub signal: &'static str,
    /// Whether it goes on until a later event ends it.
    pub lasts: bool,
    /// The earlier signal that it ends. Let go of what that holds.
    pub ends: Option<&'static str>,
    /// The way that it goes, in the axes of the motor.
    pub direction: Option<[f64; 3]>,
    /// The speed of a landing.
    pub speed: Option<f64>,
    /// How a jump came about.
    pub kind: Option<&'static str>,
}

impl MotorEvent {
    pub(super) fn new(signal: &'static str) -> Self {
        Self {
            signal,
            lasts: false,
            ends: None,
            direction: None,
            speed: None,
            kind: None,
        }
    }

    pub(super) fn along(self, direction: [f64; 3]) -> Self {
        Self {
            direction: Some(direction),
            ..self
        }
    }
}

/// The signals of a state's start and end.
pub(super) type Lasting = [&'static str; 2];

pub(super) const DASH: Lasting = ["dash", "dash_end"];
pub(super) const ROLL: Lasting = ["roll", "roll_end"];
pub(super) const WALK: Lasting = ["walk", "walk_end"];
pub(super) const WALL_SLIDE: Lasting = ["wall_slide", "wall_slide_end"];

/// The events that the game has not taken yet, and the states that it has been told of.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Events {
    pub waiting: Vec<MotorEvent>,
    begun: Vec<Lasting>,
}

impl Events {
    /// Reports a state's start or end, if that is news. `direction` is `None` while it does not hold.
    pub fn state(&mut self, state: Lasting, direction: Option<[f64; 3]>) {
        let [start, end] = state;
        match (direction, self.begun.contains(&state)) {
            (Some(direction), false) => {
                self.begun.push(state);
                let event = MotorEvent::new(start).along(direction);
                self.waiting.push(MotorEvent {
                    lasts: true,
                    ..event
                });
            }
            (None, true) => {
                self.begun.retain(|it| *it != state);
                self.waiting.push(MotorEvent {
                    ends: Some(start),
                    ..MotorEvent::new(end)
                });
            }
            _ => {}
        }
    }
}
