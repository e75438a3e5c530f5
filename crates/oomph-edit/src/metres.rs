//! A tuning of `movement` that is written in metres, though its keys are declared in pixels.

use oomph::control::Movement;
use oomph_format::{Field, Unit};
use serde_json::Value;

/// One that does not say is taken for metres where it would crawl in pixels.
pub(crate) fn is_in_metres(tuning: &Value) -> bool {
    let is_below = |key: &str, most| tuning[key].as_f64().is_some_and(|it| it < most);
    match tuning["units"].as_str() {
        Some(units) => units == "metres",
        None => is_below("jump_height", 6.0) || is_below("run_speed", 20.0),
    }
}

/// The same key, with its unit, default and good range in metres.
pub(crate) fn converted(field: &Field) -> Field {
    let mut field = field.clone();
    field.unit = Some(match field.unit {
        Some(Unit::Pixels) => Unit::Metres,
        Some(Unit::PixelsPerSecond) => Unit::MetresPerSecond,
        Some(Unit::PixelsPerSecondSquared) => Unit::MetresPerSecondSquared,
        _ => return field,
    });
    let metres = |pixels: f64| (pixels / Movement::PIXELS_PER_METRE * 1e3).round() / 1e3;
    field.default = field
        .default
        .and_then(|it| it.as_f64())
        .map(|it| metres(it).into());
    field.good = field
        .good
        .map(|(least, most)| (metres(least), metres(most)));
    field
}
