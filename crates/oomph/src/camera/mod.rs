//! The follow camera.
