//! The plugin in a real Bevy app. The pictures that the tests assert on are saved under `target/tmp/bevy`.

mod assets;
mod audio;
mod controls;
mod controls_3d;
mod effects;
mod events;
mod examples;
mod game;
mod menus;
mod odd_scenes;
mod parameters;
mod picture;
mod pictures_2d;
mod pictures_3d;
mod poses;
mod released;
mod remains;
mod rumble;
mod scenarios;
mod shared_pictures;
mod time;
mod user_effects;
