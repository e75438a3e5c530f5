//! The core's spaces as Godot's canvases and worlds. A space's number is that of its canvas or scenario.

use godot::classes::{CanvasLayer, Viewport};
use godot::prelude::*;
use oomph::Space;
use rustc_hash::FxHashMap;

use crate::kept::Kept;
use crate::{direct, engine};

#[derive(Default)]
pub struct Spaces {
    hosts: FxHashMap<Space, Kept<Node>>,
    /// Those in which something other than a control has been fired at in this scene.
    with_actors: Vec<Space>,
}

/// The 2D world that a viewport shows.
pub fn canvas_of(viewport: &Gd<Viewport>) -> Option<Space> {
    Some(Space::TwoD(viewport.find_world_2d()?.get_canvas().to_u64()))
}

/// Whether a picture's root is a view inside the editor, in which the timeline plays. The editor's own
/// window is never shaken or covered.
pub fn is_stage(root: &Kept<Viewport>) -> bool {
    engine::in_editor() && root.get().is_some_and(|it| it.is_class("SubViewport"))
}

/// The editor's own pan and zoom, which lie over every canvas of a viewport.
pub fn editor_view(viewport: &Gd<Viewport>) -> Transform2D {
    match engine::in_editor() {
        true => viewport.get_global_canvas_transform(),
        false => Transform2D::IDENTITY,
    }
}

/// What takes the points of a viewport's 2D world to its screen.
pub fn view_of(viewport: &Gd<Viewport>) -> Transform2D {
    editor_view(viewport) * direct::get_canvas_transform(viewport)
}

impl Spaces {
    pub fn note(&mut self, space: Space, host: impl FnOnce() -> Option<Gd<Node>>) -> Space {
        if self.hosts.get(&space).and_then(Kept::get).is_none() {
            self.hosts.retain(|_, host| host.get().is_some());
            self.with_actors
                .retain(|it| *it == space || self.hosts.contains_key(it));
            self.hosts
                .extend(host().map(|host| (space, Kept::new(host))));
        }
        space
    }

    pub fn has_actors(&self, space: Space) -> bool {
        self.with_actors.contains(&space)
    }

    pub fn note_actors(&mut self, space: Space) {
        self.with_actors.push(space);
    }

    pub fn leave_scene(&mut self) {
        self.with_actors.clear();
    }

    pub fn all(&self) -> impl Iterator<Item = Space> {
        self.hosts.keys().copied()
    }

    /// The viewport or canvas layer whose children are in a space, while there still is one.
    pub fn host(&self, space: Space) -> Option<Gd<Node>> {
        self.hosts.get(&space)?.cloned()
    }

    /// A space's canvas or scenario, while it still exists.
    pub fn rid(&self, space: Space) -> Option<Rid> {
        let rid = match (space, self.host(space)?.try_cast::<Viewport>()) {
            (Space::ThreeD(_), viewport) => viewport.ok()?.find_world_3d()?.get_scenario(),
            (Space::TwoD(_), Ok(viewport)) => viewport.find_world_2d()?.get_canvas(),
            (Space::TwoD(_), Err(layer)) => layer.try_cast::<CanvasLayer>().ok()?.get_canvas(),
        };
        Some(rid)
    }

    /// The viewport that a space is drawn in, and for a 2D one what takes its points to that one's.
    pub fn view(&self, space: Space) -> Option<(Gd<Viewport>, Transform2D)> {
        match self
            .hosts
            .get(&space)?
            .in_tree()?
            .clone()
            .try_cast::<Viewport>()
        {
            Ok(viewport) => Some((viewport.clone(), view_of(&viewport))),
            Err(layer) => {
                let layer = layer.try_cast::<CanvasLayer>().ok()?;
                let viewport = layer.get_viewport()?;
                let view = editor_view(&viewport) * layer.get_final_transform();
                Some((viewport, view))
            }
        }
    }
}
