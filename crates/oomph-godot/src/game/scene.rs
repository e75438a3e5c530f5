//! The change of scene in the middle of a transition.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::{Os, ResourceLoader};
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
    /// Another thread has been asked for it.
    Loading(GString),
}

/// How long a swap waits for a scene, so that a quick one still comes in the frame in which the screen is covered.
const MOST_WAIT_MS: u32 = 30;
const IN_PROGRESS: i64 = 1;

fn is_loading(path: &GString) -> bool {
    ResourceLoader::singleton()
        .call("load_threaded_get_status", vslice![path.clone()])
        .try_to::<i64>()
        .is_ok_and(|it| it == IN_PROGRESS)
}

/// Each request must be collected once. This waits for it.
fn collect(path: &GString) -> Option<Gd<PackedScene>> {
    ResourceLoader::singleton()
        .call("load_threaded_get", vslice![path.clone()])
        .try_to()
        .ok()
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

    /// Starts to load it in the background. A page has no thread to spare.
    pub fn preloaded(self) -> Self {
        let mut loader = ResourceLoader::singleton();
        match self {
            Self::Path(path)
                if !engine::IS_WEB
                    && !path.is_empty()
                    && loader.exists(&path)
                    && !loader.has_cached(&path) =>
            {
                // The bindings leave these methods out unless they are built for threads.
                match loader
                    .call("load_threaded_request", vslice![path.clone()])
                    .try_to::<i64>()
                {
                    Ok(0) => Self::Loading(path),
                    _ => Self::Path(path),
                }
            }
            other => other,
        }
    }

    fn is_loading(&self) -> bool {
        matches!(self, Self::Loading(path) if is_loading(path))
    }

    fn go(self, mut tree: Gd<SceneTree>) -> bool {
        let (error, name) = match self {
            Self::Packed(scene) => (tree.change_scene_to_packed(&scene), scene.get_path()),
            Self::Loading(path) => match collect(&path) {
                Some(scene) => (tree.change_scene_to_packed(&scene), path),
                None => (Error::ERR_CANT_OPEN, path),
            },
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
    /// The transition that has covered the screen, and waits for its scene.
    waiting: Option<Handle>,
    /// What is being loaded for a transition that has ended.
    abandoned: Vec<GString>,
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

    pub fn swap(&mut self, handle: Handle, tree: &Gd<SceneTree>, outbox: &mut Outbox) {
        if let Some(name) = self.names.get(&handle) {
            outbox.emit("transition_covered", vslice![name.clone()]);
        }
        for _ in (0..MOST_WAIT_MS).take_while(|_| self.is_loading(handle)) {
            Os::singleton().delay_msec(1);
        }
        match self.is_loading(handle) {
            true => self.waiting = Some(handle),
            false => self.go(handle, tree, outbox),
        }
    }

    fn is_loading(&self, handle: Handle) -> bool {
        self.unreached
            .borrow()
            .get(&handle)
            .is_some_and(Destination::is_loading)
    }

    fn go(&self, handle: Handle, tree: &Gd<SceneTree>, outbox: &mut Outbox) {
        // Until it has been reached, an empty path stands in for it.
        let spent = |it: &mut Destination| std::mem::replace(it, Destination::Path(GString::new()));
        if let Some(destination) = self.unreached.borrow_mut().get_mut(&handle).map(spent) {
            let (unreached, tree) = (Rc::clone(&self.unreached), tree.clone());
            outbox.after(move || {
                if destination.go(tree) {
                    unreached.borrow_mut().remove(&handle);
                }
            });
        }
    }

    /// Changes to a scene that has now loaded. Returns whether the screen must stay covered.
    pub fn tend(&mut self, tree: &Gd<SceneTree>, outbox: &mut Outbox) -> bool {
        self.abandoned
            .extract_if(.., |it| !is_loading(it))
            .for_each(|it| drop(collect(&it)));
        if let Some(handle) = self.waiting.filter(|it| !self.is_loading(*it)) {
            self.waiting = None;
            self.go(handle, tree, outbox);
        }
        self.waiting.is_some()
    }

    /// Whether a finished event left no scene unreached.
    pub fn succeeded(&mut self, handle: Handle) -> bool {
        if self.names.is_empty() || self.names.remove(&handle).is_none() {
            return true;
        }
        let unreached = self.unreached.borrow_mut().remove(&handle);
        if let Some(Destination::Loading(path)) = &unreached {
            self.abandoned.push(path.clone());
        }
        unreached.is_none()
    }
}

impl Drop for Scenes {
    fn drop(&mut self) {
        for handle in Vec::from_iter(self.names.keys().copied()) {
            self.succeeded(handle);
        }
        self.abandoned.iter().for_each(|it| drop(collect(it)));
    }
}
