//! Oomph as a Godot 4 addon.
//!
//! `singleton` is what scripts call. `hub` holds the core's player, `driver` steps it once a frame,
//! and `picture`, `sound` and `game` carry each frame out.

mod area;
mod argument;
mod comfort;
mod control;
mod convert;
mod direct;
mod driver;
mod engine;
#[cfg(feature = "editor")]
mod export;
mod figure;
mod game;
mod genre;
mod hub;
mod kept;
mod known;
mod label;
mod lens;
mod level;
mod outbox;
mod parameter;
mod picture;
mod placed;
mod resources;
mod server;
mod shader;
mod singleton;
mod sound;
mod spaces;
mod spring;
mod target;
#[cfg(feature = "editor")]
mod tools;
mod trigger;
mod ui;

use godot::prelude::*;

struct Extension;

#[gdextension]
unsafe impl ExtensionLibrary for Extension {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Servers {
            engine::drop_classes_with_no_base();
        }
        if stage == InitStage::Scene {
            resources::declare_setting();
            parameter::setter::register();
            hub::on_first_use(driver::attach);
            // There is no scene tree yet. In a game there is by the time that deferred calls run.
            if !engine::in_editor() {
                sound::register_classes();
                engine::later(driver::attach);
            }
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            hub::shut_down();
            figure::forget_images();
            known::forget_all();
            ui::forget_all();
            parameter::bindings::forget_all();
            parameter::setter::forget_names();
        }
    }
}
