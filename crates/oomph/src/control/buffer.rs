//! Presses that wait for their turn.

use oomph_format::Name;

use crate::control::time::{TOLERANCE_S, takes_time};

/// Past this many waiting presses, the oldest gives way.
const CAPACITY: usize = 32;

/// Timestamped presses, each of which is spent once.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ActionBuffer {
    /// Oldest first, each with its age. A press that no step has seen yet has none.
    presses: Vec<(Name, Option<f64>)>,
}

impl ActionBuffer {
    /// Notes a press. Its age is 0 on the next step that takes time, however far off that is.
    pub fn press(&mut self, name: &str) {
        if self.presses.len() == CAPACITY {
            self.presses.remove(0);
        }
        self.presses.push((name.into(), None));
    }

    /// Ages each press by `dt` seconds, and drops those older than `keep_s`. With a `dt` of 0, as
    /// in a hit-pause, they stand still.
    pub fn step(&mut self, dt: f64, keep_s: f64) {
        if takes_time(dt) {
            self.presses.retain_mut(|(_, age_s)| {
                *age_s.insert(age_s.map_or(0.0, |age_s| age_s + dt)) <= keep_s + TOLERANCE_S
            });
        }
    }

    /// Spends the oldest waiting press of this name. Says whether there was one.
    pub fn spend(&mut self, name: &str) -> bool {
        let found = self.presses.iter().position(|(press, _)| press == name);
        found.map(|index| self.presses.remove(index)).is_some()
    }

    /// Each waiting press and its age in seconds, oldest first.
    pub fn waiting(&self) -> impl Iterator<Item = (&str, f64)> {
        (self.presses.iter()).map(|(name, age_s)| (name.as_str(), age_s.unwrap_or_default()))
    }

    /// Forgets every press.
    pub fn clear(&mut self) {
        self.presses.clear();
    }
}
