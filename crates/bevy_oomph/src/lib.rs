//! Oomph for Bevy.
