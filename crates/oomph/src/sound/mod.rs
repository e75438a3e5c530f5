//! Cues, recipes and music.
