//! What class each node is of. Asking Godot compares names up the whole line of inheritance, and the
//! answer never changes, so it is asked once.

use std::cell::RefCell;

use godot::classes::{CanvasItem, Control, GeometryInstance3D, MeshInstance3D, Sprite2D};
use godot::prelude::*;
use rustc_hash::FxHashMap;

use crate::direct::{self, copy};

/// Classes that draw in 2D, besides sprites, controls and tile maps.
const DRAW_IN_2D: [&str; 6] = [
    "AnimatedSprite2D",
    "Polygon2D",
    "Line2D",
    "MeshInstance2D",
    "MultiMeshInstance2D",
    "TouchScreenButton",
];
const NO_MESHES: [&str; 3] = ["GPUParticles3D", "CPUParticles3D", "Label3D"];

thread_local! {
    static KNOWN: RefCell<FxHashMap<InstanceId, Known>> = RefCell::default();
}

pub struct Known {
    pub node: Gd<Node>,
    pub class: Class,
}

/// Each holds its node as every type that is needed, since even a cast upwards asks Godot.
pub enum Class {
    TwoD(Gd<CanvasItem>, Draws),
    ThreeD(Gd<Node3D>, Option<Solid>),
    /// A viewport or a canvas layer, whose children are in a space of their own.
    Apart,
    Plain,
}

/// A 3D node that draws, and the same once more if it is a plain mesh.
pub struct Solid(pub Gd<GeometryInstance3D>, pub Option<Gd<MeshInstance3D>>);

/// What a 2D node draws.
pub enum Draws {
    Sprite(Gd<Sprite2D>),
    Control(Gd<Control>),
    Tiles,
    Other,
    OnlyByScript,
}

impl Clone for Class {
    fn clone(&self) -> Self {
        match self {
            Self::TwoD(item, draws) => Self::TwoD(copy(item), draws.clone()),
            Self::ThreeD(node, solid) => {
                let solid = solid
                    .as_ref()
                    .map(|it| Solid(copy(&it.0), it.1.as_ref().map(copy)));
                Self::ThreeD(copy(node), solid)
            }
            Self::Apart => Self::Apart,
            Self::Plain => Self::Plain,
        }
    }
}

impl Clone for Draws {
    fn clone(&self) -> Self {
        match self {
            Self::Sprite(sprite) => Self::Sprite(copy(sprite)),
            Self::Control(control) => Self::Control(copy(control)),
            Self::Tiles => Self::Tiles,
            Self::Other => Self::Other,
            Self::OnlyByScript => Self::OnlyByScript,
        }
    }
}

impl Clone for Known {
    fn clone(&self) -> Self {
        Self {
            node: copy(&self.node),
            class: self.class.clone(),
        }
    }
}

impl Known {
    pub fn is_control(&self) -> bool {
        matches!(self.class, Class::TwoD(_, Draws::Control(_)))
    }
}

impl Class {
    fn of(node: &Gd<Node>) -> Self {
        let is_any = |classes: &[&str]| classes.iter().any(|class| node.is_class(*class));
        match_class! { node.clone(),
            sprite @ Sprite2D => Self::TwoD(sprite.clone().upcast(), Draws::Sprite(sprite)),
            control @ Control => Self::TwoD(control.clone().upcast(), Draws::Control(control)),
            item @ CanvasItem => match is_any(&DRAW_IN_2D) {
                true => Self::TwoD(item, Draws::Other),
                false if is_any(&["TileMapLayer", "TileMap"]) => Self::TwoD(item, Draws::Tiles),
                false => Self::TwoD(item, Draws::OnlyByScript),
            },
            node_3d @ Node3D => {
                let drawn = node_3d.clone().try_cast().ok().filter(|_| !is_any(&NO_MESHES));
                let solid = drawn.map(|it| Solid(it, node_3d.clone().try_cast().ok()));
                Self::ThreeD(node_3d, solid)
            },
            _ => match is_any(&["Viewport", "CanvasLayer"]) {
                true => Self::Apart,
                false => Self::Plain,
            },
        }
    }
}

/// The node with this id, unless it has been freed.
pub fn find(id: InstanceId) -> Option<Known> {
    KNOWN.with_borrow_mut(|all| {
        if let Some(known) = all.get(&id) {
            return direct::is_alive(id).then(|| known.clone());
        }
        let node = Gd::try_from_instance_id(id).ok()?;
        // Freed nodes make room before the table grows. It is left half empty, so that this is rare.
        if all.len() == all.capacity() {
            all.retain(|id, _| id.lookup_validity());
            all.reserve(all.len());
        }
        let class = Class::of(&node);
        Some(all.entry(id).or_insert(Known { node, class }).clone())
    })
}

/// The class of a node that is alive.
pub fn class<T: Inherits<Node>>(node: &Gd<T>) -> Class {
    let id = node.instance_id_unchecked();
    let known = KNOWN.with_borrow(|all| Some(all.get(&id)?.class.clone()));
    known.unwrap_or_else(|| find(id).map_or(Class::Plain, |known| known.class))
}

pub fn item<T: Inherits<Node>>(node: &Gd<T>) -> Option<Gd<CanvasItem>> {
    match class(node) {
        Class::TwoD(item, _) => Some(item),
        _ => None,
    }
}

/// What a 2D node moves and is drawn with.
pub fn parent_item(of: &Gd<CanvasItem>) -> Option<Gd<CanvasItem>> {
    item(&direct::parent(of)?).filter(|_| !direct::is_set_as_top_level(of))
}

pub fn draws(item: &Gd<CanvasItem>) -> Draws {
    match class(item) {
        Class::TwoD(_, draws) => draws,
        _ => Draws::OnlyByScript,
    }
}

pub fn mesh(node: &Gd<GeometryInstance3D>) -> Option<Gd<MeshInstance3D>> {
    match class(node) {
        Class::ThreeD(_, solid) => solid?.1,
        _ => None,
    }
}

pub fn forget_all() {
    KNOWN.take();
}
