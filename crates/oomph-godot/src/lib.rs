//! Oomph as a Godot 4 addon.
//!
//! `singleton` is what scripts call. `hub` holds the core's player, `driver` steps it once a frame,
//! and `picture`, `sound` and `game` carry each frame out.

mod area;
mod comfort;
mod control;
mod convert;
mod direct;
mod driver;
mod engine;
#[cfg(feature = "editor")]
mod export;
mod game;
mod genre;
mod hub;
mod kept;
mod known;
mod loading;
mod picture;
mod singleton;
mod sound;
mod spaces;
mod target;
#[cfg(feature = "editor")]
mod tools;
mod trigger;
mod watch;

use godot::prelude::*;
use oomph::Rules;

struct Extension;

#[gdextension]
unsafe impl ExtensionLibrary for Extension {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Servers {
            engine::drop_classes_with_no_base();
        }
        if stage == InitStage::Scene {
            loading::declare_setting();
            // There is no scene tree yet. In a game there is by the time that deferred calls run.
            if !in_editor() {
                later(driver::attach);
            }
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            hub::shut_down();
            picture::figure::forget_images();
            known::forget_all();
        }
    }
}

fn in_editor() -> bool {
    godot::classes::Engine::singleton().is_editor_hint()
}

/// Runs a task among this frame's deferred calls.
fn later(task: impl FnOnce() + 'static) {
    let mut task = Some(task);
    Callable::from_fn("oomph_later", move |_| {
        task.take().into_iter().for_each(|task| task())
    })
    .call_deferred(&[]);
}

/// Runs a task once containers have placed their children. Each sorts in a deferred call, and that
/// makes those inside it defer theirs.
fn after_layout(task: impl FnOnce() + 'static) {
    fn hop(left: u32, task: Box<dyn FnOnce()>) {
        match left {
            0 => task(),
            _ => later(move || hop(left - 1, task)),
        }
    }
    const DEEPEST_MENU: u32 = 24;
    hop(DEEPEST_MENU, Box::new(task));
}

fn scene_tree() -> Option<Gd<SceneTree>> {
    let main = godot::classes::Engine::singleton().get_main_loop()?;
    main.try_cast().ok()
}

/// The rules that are running.
fn rules() -> Rules {
    hub::with(|hub| hub.player.rules().clone()).unwrap_or_default()
}
