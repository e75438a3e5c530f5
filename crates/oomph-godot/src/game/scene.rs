//! The change of scene in the middle of a transition.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::ResourceLoader;
use godot::global::Error;
use godot::prelude::*;
use oomph::Handle;
use rustc_hash::FxHashMap;

use crate::engine;
use crate::outbox::Outbox;

#[derive(Clone)]
pub enum Destination {
    Path(GString),
    Packed(Gd<PackedScene>),
}

impl Destination {
    pub fn of(argument: &Variant) -> Option<Self> {
        match argument.get_type() {
            VariantType::STRING | VariantType::STRING_NAME => {
                Some(Self::Path(argument.stringify()))
            }
            _ => argument.try_to().ok().map(Self::Packed),
        }
    }

    fn go(self, mut tree: Gd<SceneTree>) -> bool {
        let (error, name) = match self {
            Self::Packed(scene) => (tree.change_scene_to_packed(&scene), scene.get_path()),
            Self::Path(path) if ResourceLoader::singleton().exists(&path) => {
                (tree.change_scene_to_file(&path), path)
            }
            Self::Path(path) => (Error::ERR_FILE_NOT_FOUND, path),
        };
        if error != Error::OK {
            let cause = godot::global::error_string(error.ord().into());
            godot_error!(
                "Oomph: the transition cannot load the scene `{name}`: {cause}. The present scene stays."
            );
        }
        error == Error::OK
    }
}

#[derive(Default)]
pub struct Scenes {
    /// The transitions whose scene has not been reached.
    unreached: Rc<RefCell<FxHashMap<Handle, Destination>>>,
    names: FxHashMap<Handle, StringName>,
}

impl Scenes {
    pub fn begin(
        &mut self,
        handle: Handle,
        name: StringName,
        destination: Option<Destination>,
        outbox: &mut Outbox,
    ) {
        self.names
            .extend((handle != Handle::NONE).then_some((handle, name)));
        match destination.filter(|it| !matches!(it, Destination::Path(path) if path.is_empty())) {
            // A misspelt transition is no reason to leave the player in the old level.
            Some(destination) if handle == Handle::NONE => outbox.after(|| {
                engine::later(|| _ = engine::scene_tree().map(|tree| destination.go(tree)));
            }),
            Some(destination) => _ = self.unreached.borrow_mut().insert(handle, destination),
            None => {}
        }
    }

    pub fn swap(&self, handle: Handle, tree: Gd<SceneTree>, outbox: &mut Outbox) {
        if let Some(name) = self.names.get(&handle) {
            outbox.emit("transition_covered", vslice![name.clone()]);
        }
        if let Some(destination) = self.unreached.borrow().get(&handle).cloned() {
            let unreached = Rc::clone(&self.unreached);
            outbox.after(move || {
                if destination.go(tree) {
                    unreached.borrow_mut().remove(&handle);
                }
            });
        }
    }

    /// Whether a finished event left no scene unreached.
    pub fn succeeded(&mut self, handle: Handle) -> bool {
        self.names.is_empty() || {
            self.names.remove(&handle);
            self.unreached.borrow_mut().remove(&handle).is_none()
        }
    }
}
