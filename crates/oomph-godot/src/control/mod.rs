//! Thin nodes over the core's motor, combos and follow camera.
