//! What a game says about a parameter.

use oomph_format::Name;

use crate::space::Body;

/// A new value for a parameter. Give it to [`Player::change_parameter`](crate::Player::change_parameter).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParameterChange {
    /// The parameter's name in the `parameters` section.
    pub name: Name,
    /// Its new value. `None` makes it as if it had never been set.
    pub value: Option<f64>,
    /// The target whose own value this is. `None` for the global one.
    pub target: Option<Body>,
    /// The tick on which it happens, in a game that rolls back.
    pub tick: Option<u64>,
}

impl ParameterChange {
    /// Sets the global value.
    pub fn new(name: impl Into<Name>, value: impl Into<f64>) -> Self {
        Self {
            value: Some(value.into()),
            ..Self::clear(name)
        }
    }

    /// Takes the global value back to its default, or a target's back to the global one.
    pub fn clear(name: impl Into<Name>) -> Self {
        Self {
            name: name.into(),
            value: None,
            target: None,
            tick: None,
        }
    }

    /// Makes it one target's own value, which wins over the global one for that target's effects.
    #[must_use]
    pub fn target(mut self, body: impl Into<Body>) -> Self {
        self.target = Some(body.into());
        self
    }

    /// Gives it a tick, so that [`Player::roll_back`](crate::Player::roll_back) can undo it.
    #[must_use]
    pub fn stamped(mut self, tick: u64) -> Self {
        self.tick = Some(tick);
        self
    }
}
