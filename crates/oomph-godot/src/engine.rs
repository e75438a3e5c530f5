//! What this build of Godot has. A game's own export template may leave out 3D, physics or a module,
//! and a call to a class that is not there panics.

use std::sync::OnceLock;

use godot::classes::{Camera3D, Viewport};
use godot::prelude::*;

use crate::convert::sname;

pub const IS_WEB: bool = cfg!(target_family = "wasm");

pub fn has_class(name: &str) -> bool {
    let name = StringName::from(name);
    // SAFETY: it only looks the name up. Unlike `ClassDB`, it works before the singletons exist.
    !unsafe { godot::sys::interface_fn!(classdb_get_class_tag)(name.string_sys()) }.is_null()
}

/// Whether GDScript would take a value of one type for another.
pub fn converts(from: VariantType, to: VariantType) -> bool {
    // SAFETY: it only compares the two numbers.
    unsafe { godot::sys::interface_fn!(variant_can_convert_strict)(from.sys(), to.sys()) != 0 }
}

pub fn has_3d() -> bool {
    static HAS_3D: OnceLock<bool> = OnceLock::new();
    *HAS_3D.get_or_init(|| has_class("Node3D"))
}

pub fn is_at_least_4_5() -> bool {
    static ANSWER: OnceLock<bool> = OnceLock::new();
    *ANSWER.get_or_init(|| godot::init::GdextBuild::since_api("4.5"))
}

pub fn camera_3d(viewport: &Gd<Viewport>) -> Option<Gd<Camera3D>> {
    has_3d().then(|| crate::direct::camera_3d(viewport))?
}

/// Keeps classes from being registered where their base class is missing, which would log errors at
/// every start. It must run before the scene's classes exist, so it goes by their servers.
pub fn drop_classes_with_no_base() {
    let needs = [
        ("PhysicsServer2D", "\"OomphCameraZone2D\""),
        ("PhysicsServer3D", "\"OomphCamera3D\""),
        ("PhysicsServer3D", "\"OomphCameraInterest3D\""),
        ("PhysicsServer3D", "\"OomphCameraZone3D\""),
        ("PhysicsServer3D", "\"OomphPlatformer3D\""),
        ("PhysicsServer2D", "\"OomphArea2D\""),
        ("PhysicsServer3D", "\"OomphArea3D\""),
    ];
    for (_, class) in needs.iter().filter(|(server, _)| !has_class(server)) {
        // The bindings have no public way to leave a class out at run time.
        if let Ok(mut parts) = godot::private::__GODOT_SHARD_REGISTRY.lock() {
            parts.retain(|part| !format!("{part:?}").contains(class));
        }
    }
}

/// Physics that runs on a thread of its own may be asked only in its own tick.
pub fn is_physics_threaded(is_3d: bool) -> bool {
    let setting = match is_3d {
        true => sname!("physics/3d/run_on_separate_thread"),
        false => sname!("physics/2d/run_on_separate_thread"),
    };
    let settings = godot::classes::ProjectSettings::singleton();
    settings.get_setting_with_override(setting).booleanize()
}

pub fn in_editor() -> bool {
    crate::direct::is_editor_hint(&crate::direct::singleton!(godot::classes::Engine))
}

/// How many frames the engine has processed.
pub fn frame() -> u64 {
    crate::direct::get_process_frames(&crate::direct::singleton!(godot::classes::Engine))
}

/// Runs a task among this frame's deferred calls.
pub fn later(task: impl FnOnce() + 'static) {
    let mut task = Some(task);
    Callable::from_fn("oomph_later", move |_| {
        task.take().into_iter().for_each(|task| task())
    })
    .call_deferred(&[]);
}

/// Runs a task once containers have placed their children. Each sorts in a deferred call, and that
/// makes those inside it defer theirs.
pub fn after_layout(task: impl FnOnce() + 'static) {
    fn hop(left: u32, task: Box<dyn FnOnce()>) {
        match left {
            0 => task(),
            _ => later(move || hop(left - 1, task)),
        }
    }
    const DEEPEST_MENU: u32 = 24;
    hop(DEEPEST_MENU, Box::new(task));
}

pub fn scene_tree() -> Option<Gd<SceneTree>> {
    let main = godot::classes::Engine::singleton().get_main_loop()?;
    main.try_cast().ok()
}

/// The `Oomph` singleton, for its signals.
pub fn oomph() -> Gd<Object> {
    let found = godot::classes::Engine::singleton().get_singleton(sname!("Oomph"));
    found.expect("it is registered while the extension is loaded")
}
