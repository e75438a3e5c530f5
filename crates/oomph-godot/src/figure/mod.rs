//! What a target draws, and how large that is.

mod facets;
mod imported;
mod opaque;
mod polygon;
mod pose;
mod rects;
mod trace;

use godot::classes::canvas_item::ClipChildrenMode;
use godot::classes::{CanvasItem, CollisionShape2D, GeometryInstance3D};
use godot::prelude::*;
use oomph::Body;
use smallvec::SmallVec;

pub use self::facets::{Facets, sheet_of};
pub use self::opaque::forget_images;
pub use self::pose::{pose_2d, pose_3d};
pub use self::rects::{own_rect, picture_area};
pub use self::trace::{copy_filter, filter_of, trace};
use crate::convert::sname;
use crate::direct;
use crate::kept::{Kept, alive};
use crate::known::{self, Class, Draws, Solid};
use crate::placed::Placed;
use crate::server::inverse;

/// A 3D body whose origin lies in this lowest share of its height stands on that, and dips into the floor.
const DIP: f32 = 0.25;

/// Most targets are one sprite, which then takes no memory from the heap.
pub type Few<T> = SmallVec<[T; 1]>;

/// The nodes under a target that effects act on.
#[derive(Default)]
pub struct Figure {
    /// The topmost 2D nodes. Moving these moves the rest.
    pub roots: Few<Kept<CanvasItem>>,
    /// The 2D nodes that draw.
    pub items: Few<Kept<CanvasItem>>,
    /// Tile maps and nodes that clip their children. Only `modulate` reaches all that these draw.
    pub groups: Vec<Kept<CanvasItem>>,
    /// 2D nodes in the group `oomph_ignore`, which must not move with their root.
    pub ignored: Vec<Kept<CanvasItem>>,
    /// The 3D nodes that draw.
    pub meshes: Few<Kept<GeometryInstance3D>>,
}

#[derive(Clone, Copy)]
struct Walk {
    is_target: bool,
    under_item: bool,
    takes_top_level: bool,
}

pub fn draws(item: &Gd<CanvasItem>, what: &Draws) -> bool {
    !matches!(what, Draws::OnlyByScript) || item.has_method(sname!("_draw"))
}

/// Whether a node would be seen if `top`, which it is under, were.
pub fn shows_under<T: Inherits<Node>>(node: &Gd<T>, top: InstanceId) -> bool {
    node.instance_id_unchecked() == top
        || std::iter::successors(
            known::find(node.instance_id_unchecked()).map(|it| it.node),
            direct::parent,
        )
        .take_while(|node| node.instance_id_unchecked() != top)
        .all(|node| Placed::of(node).is_none_or(|placed| placed.is_visible()))
}

impl Figure {
    pub fn of(target: &Gd<Node>) -> Self {
        let with = |takes_top_level| {
            let (mut figure, is_target, under_item) = (Self::default(), true, false);
            figure.gather(
                target,
                Walk {
                    is_target,
                    under_item,
                    takes_top_level,
                },
            );
            figure
        };
        // `top_level` children are mostly bullets. Where nothing else is drawn, they are the body.
        let figure = with(false);
        if figure.is_empty() {
            with(true)
        } else {
            figure
        }
    }

    fn gather(&mut self, node: &Gd<Node>, walk: Walk) {
        let ignored = direct::in_group(node, sname!("oomph_ignore"));
        let class = known::class(node);
        let is_top_level = !walk.is_target
            && match &class {
                Class::TwoD(item, _) => direct::is_set_as_top_level(item),
                Class::ThreeD(node, _) => node.is_set_as_top_level(),
                _ => false,
            };
        if is_top_level && (ignored || !walk.takes_top_level) {
            return;
        }
        let under_item = matches!(class, Class::TwoD(..));
        match class {
            Class::TwoD(item, _) if ignored => self
                .ignored
                .extend(walk.under_item.then(|| Kept::new(item))),
            Class::TwoD(item, what) => {
                if !walk.under_item || is_top_level {
                    self.roots.push(Kept::new(direct::copy(&item)));
                }
                if draws(&item, &what) {
                    // The material of a node that clips its children is what does the clipping.
                    let clips = direct::get_clip_children_mode(&item)
                        != i64::from(ClipChildrenMode::DISABLED.ord());
                    if clips || matches!(what, Draws::Tiles) {
                        self.groups.push(Kept::new(item.clone()));
                    }
                    self.items.extend((!clips).then(|| Kept::new(item)));
                }
            }
            Class::ThreeD(_, Some(Solid(mesh, _))) if !ignored => self.meshes.push(Kept::new(mesh)),
            // A player's own HUD, or a picture in a picture, is no part of its body.
            Class::Apart if !walk.is_target => return,
            _ => {}
        }
        if !ignored {
            // A control may be made of hidden ones, such as a scroll bar.
            for index in 0..direct::get_child_count(node, true) {
                if let Some(child) = direct::child(node, index) {
                    self.gather(
                        &child,
                        Walk {
                            is_target: false,
                            under_item,
                            ..walk
                        },
                    );
                }
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty() && self.groups.is_empty() && self.meshes.is_empty()
    }

    /// What a 2D root and those under it cover, in its own coordinates.
    pub fn bounds_2d(&self, root: &Gd<CanvasItem>) -> Option<Rect2> {
        self.bounds_by(root, own_rect)
    }

    /// The same without the pictures' clear margins. The first use of a texture reads its image.
    pub fn opaque_bounds_2d(&self, root: &Gd<CanvasItem>) -> Option<Rect2> {
        self.bounds_by(root, |item| opaque::rect(item).or_else(|| own_rect(item)))
    }

    fn bounds_by(
        &self,
        root: &Gd<CanvasItem>,
        rect_of: impl Fn(&Gd<CanvasItem>) -> Option<Rect2>,
    ) -> Option<Rect2> {
        let top = root.instance_id_unchecked();
        let in_root = |item: &Gd<CanvasItem>| match item.instance_id_unchecked() == top {
            true => rect_of(item),
            false if root.is_ancestor_of(item) && shows_under(item, top) => {
                Some(inverse(pose_2d(root))? * pose_2d(item) * rect_of(item)?)
            }
            false => None,
        };
        let all =
            (self.items.iter().chain(&self.groups)).filter_map(|it| it.get_beside(Some(root)));
        // What a script draws has no size that can be asked for, but its body's shape is a fair guess.
        all.filter_map(in_root)
            .reduce(|a, b| a.merge(b))
            .or_else(|| {
                let shape = root
                    .get_children()
                    .iter_shared()
                    .find_map(|it| it.try_cast::<CollisionShape2D>().ok())?;
                Some(shape.get_transform() * shape.get_shape()?.get_rect())
            })
    }

    /// What the 3D nodes cover, around their root's position.
    pub fn bounds_3d(&self, root: &Gd<Node3D>) -> Option<Aabb> {
        self.bounds_in(
            Transform3D::IDENTITY.translated(-pose_3d(root).origin),
            root,
        )
    }

    /// The same in the root's own coordinates.
    pub fn own_bounds_3d(&self, root: &Gd<Node3D>) -> Option<Aabb> {
        let pose = Some(pose_3d(root)).filter(|it| it.basis.determinant().abs() > 1e-18)?;
        self.bounds_in(pose.affine_inverse(), root)
    }

    fn bounds_in(&self, around: Transform3D, root: &Gd<Node3D>) -> Option<Aabb> {
        (self
            .meshes
            .iter()
            .filter_map(|it| it.get_beside(Some(root))))
        .filter(|mesh| shows_under(mesh, root.instance_id_unchecked()))
        .map(|mesh| around * pose_3d(mesh) * direct::get_aabb(mesh))
        .reduce(|a, b| a.merge(b))
    }
}

/// How high the ground is under a body with these bounds around its origin.
pub fn feet_3d(bounds: Aabb) -> f32 {
    let bottom = bounds.position.y;
    if (-DIP * bounds.size.y..0.0).contains(&bottom) {
        0.0
    } else {
        bottom
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    /// A picture's clear margins count.
    Roughly,
    Exactly,
}

/// A body with how far what its node draws reaches.
pub fn measured(body: Body, placed: &Placed, how: Measure) -> Option<Body> {
    let exact = how == Measure::Exactly;
    match placed {
        Placed::TwoD(item) => {
            let (pose, mut texel) = (direct::get_global_transform(item), 0.0);
            // Every hit comes here, and most targets are one sprite.
            let lone = match known::draws(item) {
                Draws::Sprite(sprite) if direct::get_child_count(item, false) == 0 => match exact {
                    true => opaque::rect(item).or_else(|| own_rect(item)),
                    false => Some(direct::get_rect(&sprite)),
                },
                _ => None,
            };
            let bounds = match lone {
                Some(rect) => {
                    texel = pose.b.length() * f32::from(exact);
                    rect
                }
                None if !exact => Figure::of(&placed.node()?).bounds_2d(item)?,
                None => {
                    let figure = Figure::of(&placed.node()?);
                    let sprite = alive(&figure.items).find(|it| rects::cell_of(it).is_some());
                    texel = sprite.map_or(0.0, |it| pose_2d(it).b.length());
                    figure.opaque_bounds_2d(item)?
                }
            };
            let (bounds, [x, y, _]) = (pose * bounds, body.position);
            let mut body = body
                .reaching(y - bounds.position.y, bounds.end().y - y)
                .spanning(x - bounds.position.x, bounds.end().x - x);
            body.texel = texel;
            Some(body)
        }
        Placed::ThreeD(node) => {
            let bounds = Figure::of(&placed.node()?).bounds_3d(node)?;
            let (middle, half) = (bounds.center().x, bounds.size.x.max(bounds.size.z) / 2.0);
            Some(
                body.reaching(bounds.end().y, -feet_3d(bounds))
                    .spanning(half - middle, half + middle),
            )
        }
    }
}
