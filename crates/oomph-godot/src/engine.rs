//! What this build of Godot has. A game's own export template may leave out 3D, physics or a module,
//! and a call to a class that is not there panics.

use std::sync::OnceLock;

use godot::classes::{Camera3D, Viewport};
use godot::prelude::*;

pub const IS_WEB: bool = cfg!(target_family = "wasm");

pub fn has_class(name: &str) -> bool {
    let name = StringName::from(name);
    // SAFETY: it only looks the name up. Unlike `ClassDB`, it works before the singletons exist.
    !unsafe { godot::sys::interface_fn!(classdb_get_class_tag)(name.string_sys()) }.is_null()
}

pub fn has_3d() -> bool {
    static HAS_3D: OnceLock<bool> = OnceLock::new();
    *HAS_3D.get_or_init(|| has_class("Node3D"))
}

pub fn camera_3d(viewport: &Gd<Viewport>) -> Option<Gd<Camera3D>> {
    has_3d().then(|| viewport.get_camera_3d())?
}

/// Keeps the areas from being registered where their base class is missing, which would log errors at
/// every start. It must run before the scene's classes exist, so it goes by their servers.
pub fn drop_classes_with_no_base() {
    let areas = [
        ("PhysicsServer2D", "\"OomphArea2D\""),
        ("PhysicsServer3D", "\"OomphArea3D\""),
    ];
    for (_, area) in areas.iter().filter(|(server, _)| !has_class(server)) {
        // The bindings have no public way to leave a class out at run time.
        if let Ok(mut parts) = godot::private::__GODOT_SHARD_REGISTRY.lock() {
            parts.retain(|part| !format!("{part:?}").contains(area));
        }
    }
}
