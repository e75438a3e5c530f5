//! How audio buses differ from what the game has set.

use oomph_format::Name;

/// How far one audio bus is turned down.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Duck {
    /// The bus's name.
    pub bus: Name,
    /// The decibels to add to its own volume: 0 or less.
    pub db: f32,
}

/// What is taken from the sound of one audio bus, and added to it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BusFilter {
    /// The bus's name. `Master` stands for all sound.
    pub bus: Name,
    /// What is above this is removed. At [`HIGHEST_HZ`](Self::HIGHEST_HZ) nothing is.
    pub low_pass_hz: f32,
    /// What is below this is removed. At [`LOWEST_HZ`](Self::LOWEST_HZ) nothing is.
    pub high_pass_hz: f32,
    /// The level of the reverb, from 0 to 1.
    pub reverb: f32,
    /// How long the reverb takes to fall by 60 dB.
    pub reverb_s: f32,
}

impl BusFilter {
    /// The bottom of what can be heard.
    pub const LOWEST_HZ: f32 = 20.0;
    /// The top of what can be heard.
    pub const HIGHEST_HZ: f32 = 20_000.0;

    /// One that leaves a bus as it is.
    pub fn at_rest(bus: impl Into<Name>) -> Self {
        Self {
            bus: bus.into(),
            low_pass_hz: Self::HIGHEST_HZ,
            high_pass_hz: Self::LOWEST_HZ,
            reverb: 0.0,
            reverb_s: 0.0,
        }
    }
}
