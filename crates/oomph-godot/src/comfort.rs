//! The player's comfort settings, by name, and their file.

use godot::classes::{ConfigFile, FileAccess};
use godot::global::Error;
use godot::prelude::*;
use oomph::{Comfort, Slider};

const PATH: &str = "user://oomph_comfort.cfg";
const SECTION: &str = "comfort";
const SWITCHES: [&str; 2] = ["reduced_motion", "flash_limiter"];

pub fn names() -> impl Iterator<Item = &'static str> {
    Slider::ALL
        .iter()
        .map(|slider| slider.name())
        .chain(SWITCHES)
}

/// A switch is 0 or 1.
pub fn get(comfort: &Comfort, name: &str) -> Option<f64> {
    Some(match name {
        "reduced_motion" => comfort.reduced_motion.into(),
        "flash_limiter" => comfort.flash_limiter.into(),
        _ => comfort.get(Slider::from_name(name)?),
    })
}

pub fn set(comfort: &mut Comfort, name: &str, value: f64) -> Option<()> {
    match name {
        "reduced_motion" if !value.is_nan() => comfort.reduced_motion = value >= 0.5,
        "flash_limiter" if !value.is_nan() => comfort.flash_limiter = value >= 0.5,
        _ => comfort.set(Slider::from_name(name)?, value),
    }
    Some(())
}

fn open() -> Gd<ConfigFile> {
    let mut file = ConfigFile::new_gd();
    if FileAccess::file_exists(PATH) {
        file.load(PATH);
    }
    file
}

pub fn load(comfort: &mut Comfort) {
    let file = open();
    for name in names().filter(|name| file.has_section_key(SECTION, *name)) {
        if let Ok(value) = file.get_value(SECTION, name).try_to_relaxed() {
            set(comfort, name, value);
        }
    }
}

/// Keeps whatever else the file holds, such as the settings of a later release.
pub fn save(comfort: &Comfort) -> bool {
    let mut file = open();
    for (name, value) in names().filter_map(|name| Some((name, get(comfort, name)?))) {
        file.set_value(SECTION, name, &value.to_variant());
    }
    file.save(PATH) == Error::OK
}
