//! Menus and HUDs: `watch_ui`, its node, and the health bar.

mod bar;
mod gestures;
mod kind;
mod node;
mod watch;

pub use self::gestures::note_input;
pub use self::watch::watch;

pub fn forget_all() {
    bar::forget_shader();
    gestures::forget_all();
    kind::forget_roots();
    watch::forget_all();
}
