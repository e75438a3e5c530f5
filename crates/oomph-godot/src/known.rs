//! What class each node is of. Asking Godot compares names up the whole line of inheritance, and the
//! answer never changes, so it is asked once.

use std::cell::RefCell;

use godot::classes::{CanvasItem, Control, GeometryInstance3D, MeshInstance3D, Sprite2D};
use godot::prelude::*;
use rustc_hash::FxHashMap;

use crate::direct::{self, retyped};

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
    static KNOWN: RefCell<FxHashMap<InstanceId, Kind>> = RefCell::default();
}

pub struct Known {
    pub node: Gd<Node>,
    kind: Kind,
}

/// All that is kept of a node, so that the table of a whole level stays in the cache.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Sprite,
    Control,
    Tiles,
    OtherDrawn,
    Item,
    Mesh,
    Solid,
    Spatial,
    Apart,
    Plain,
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

impl Known {
    pub fn is_control(&self) -> bool {
        self.kind == Kind::Control
    }

    /// Its own flag, whatever those above it say. One that has none is not hidden.
    pub fn is_visible(&self) -> bool {
        match class_by(self.kind, &self.node) {
            Class::TwoD(item, _) => direct::is_visible(&item),
            Class::ThreeD(node, _) => direct::is_visible_3d(&node),
            Class::Apart | Class::Plain => true,
        }
    }
}

impl Kind {
    fn of(node: &Gd<Node>) -> Self {
        let is = |class: &str| node.is_class(class);
        match () {
            () if is("Sprite2D") => Self::Sprite,
            () if is("Control") => Self::Control,
            () if is("CanvasItem") => match DRAW_IN_2D.into_iter().any(is) {
                true => Self::OtherDrawn,
                false if is("TileMapLayer") || is("TileMap") => Self::Tiles,
                false => Self::Item,
            },
            () if is("MeshInstance3D") => Self::Mesh,
            () if is("GeometryInstance3D") && !NO_MESHES.into_iter().any(is) => Self::Solid,
            () if is("Node3D") => Self::Spatial,
            () if is("Viewport") || is("CanvasLayer") => Self::Apart,
            () => Self::Plain,
        }
    }
}

/// `kind` is this node's.
#[inline]
fn class_by<T: Inherits<Node>>(kind: Kind, node: &Gd<T>) -> Class {
    // SAFETY: `Kind::of` has asked Godot for each of these classes.
    unsafe {
        let draws = match kind {
            Kind::Sprite => Draws::Sprite(retyped(node)),
            Kind::Control => Draws::Control(retyped(node)),
            Kind::Tiles => Draws::Tiles,
            Kind::OtherDrawn => Draws::Other,
            Kind::Item => Draws::OnlyByScript,
            Kind::Mesh | Kind::Solid => {
                let mesh = (kind == Kind::Mesh).then(|| retyped(node));
                return Class::ThreeD(retyped(node), Some(Solid(retyped(node), mesh)));
            }
            Kind::Spatial => return Class::ThreeD(retyped(node), None),
            Kind::Apart => return Class::Apart,
            Kind::Plain => return Class::Plain,
        };
        Class::TwoD(retyped(node), draws)
    }
}

/// `None` if it is no node.
fn kind_of(id: InstanceId) -> Option<Kind> {
    let known = KNOWN.with_borrow(|all| all.get(&id).copied());
    known.or_else(|| learn(id))
}

#[cold]
fn learn(id: InstanceId) -> Option<Kind> {
    let kind = Kind::of(&Gd::try_from_instance_id(id).ok()?);
    KNOWN.with_borrow_mut(|all| {
        // Freed nodes make room before the table grows. It is left half empty, so that this is rare.
        if all.len() == all.capacity() {
            all.retain(|id, _| id.lookup_validity());
            all.reserve(all.len());
        }
        all.insert(id, kind);
    });
    Some(kind)
}

/// The node with this id, unless it has been freed.
#[inline]
pub fn find(id: InstanceId) -> Option<Known> {
    let kind = kind_of(id)?;
    // SAFETY: only nodes have a kind.
    let node = unsafe { direct::node(id) }?;
    Some(Known { node, kind })
}

/// The class of a node that is alive.
#[inline]
pub fn class<T: Inherits<Node>>(node: &Gd<T>) -> Class {
    class_by(
        kind_of(node.instance_id_unchecked()).unwrap_or(Kind::Plain),
        node,
    )
}

#[inline]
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

#[inline]
pub fn draws(item: &Gd<CanvasItem>) -> Draws {
    match class(item) {
        Class::TwoD(_, draws) => draws,
        _ => Draws::OnlyByScript,
    }
}

#[inline]
pub fn mesh(node: &Gd<GeometryInstance3D>) -> Option<Gd<MeshInstance3D>> {
    match class(node) {
        Class::ThreeD(_, solid) => solid?.1,
        _ => None,
    }
}

pub fn forget_all() {
    KNOWN.take();
}
