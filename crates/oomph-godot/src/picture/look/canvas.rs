//! A look on 2D nodes.

use godot::classes::{CanvasItem, Material, RenderingServer};
use godot::prelude::*;
use oomph::frame::Look;

use crate::convert::vector2;
use crate::figure::{self, Few, Figure, pose_2d};
use crate::kept::{Kept, alive};
use crate::picture::look::changed::{Changed, is_painted};
use crate::picture::look::mover::{Mover, sorting_parent};
use crate::picture::look::paint::Paints;
use crate::server::{inverse, rid_of, server};
use crate::shader::UserShaders;
use crate::{direct, known};

/// The target's own node, if that has just been found alive.
pub(super) type Checked<'a> = Option<&'a Gd<Node>>;

struct Part {
    rid: Rid,
    /// It is drawn with a material from above.
    borrows: bool,
}

/// A root while it is deformed.
struct Shape {
    root: Kept<CanvasItem>,
    bounds: Rect2,
    /// Found when it is first squashed about them.
    feet: Option<f32>,
    /// The root itself; or its children, if each of those is sorted by y among the root's siblings.
    movers: Few<Mover>,
    /// Ignored nodes are carried along, so each is carried back.
    ignored: Vec<Mover>,
}

pub(super) struct CanvasLook {
    figure: Figure,
    /// One for each of the figure's items.
    parts: Few<Part>,
    shapes: Few<Shape>,
}

/// The condition comes first, since each check of a node takes a lock.
fn alive_if(condition: bool, items: &[Kept<CanvasItem>]) -> impl Iterator<Item = &Gd<CanvasItem>> {
    alive(if condition { items } else { &[] })
}

pub(super) fn borrowed_material(item: &Gd<CanvasItem>) -> Option<Gd<Material>> {
    let mut line = std::iter::successors(Some(direct::copy(item)), known::parent_item);
    direct::material(&line.find(|it| !direct::get_use_parent_material(it))?)
}

/// How one of a figure's items is drawn beside the others.
#[derive(Clone, PartialEq)]
pub struct Layering {
    pub material: Option<Gd<Material>>,
    pub modulate: Color,
    pub z_index: i32,
    pub order: i32,
    pub light_mask: i32,
}

impl Layering {
    /// For the `order`th item under `root`, with `tint` in place of the root's own `modulate`.
    pub fn of(node: &Gd<CanvasItem>, root: &Gd<CanvasItem>, order: i32, tint: Color) -> Self {
        let line = || {
            let below_root =
                |it: &Gd<CanvasItem>| it.instance_id_unchecked() != root.instance_id_unchecked();
            let first = Some(direct::copy(node)).filter(below_root);
            std::iter::successors(first, move |it| known::parent_item(it).filter(below_root))
        };
        let is_behind = line().any(|it| it.is_draw_behind_parent_enabled());
        Self {
            material: borrowed_material(node),
            modulate: line().fold(node.get_self_modulate() * tint, |color, it| {
                color * it.get_modulate()
            }),
            z_index: line()
                .map(|it| it.get_z_index())
                .sum::<i32>()
                .clamp(-4096, 4096),
            order: if is_behind { i32::MIN + order } else { order },
            light_mask: node.get_light_mask(),
        }
    }

    /// All but the material.
    pub fn apply(&self, item: Rid, server: &mut Gd<RenderingServer>) {
        direct::canvas_item_set_modulate(server, item, self.modulate);
        direct::canvas_item_set_z_index(server, item, self.z_index.into());
        direct::canvas_item_set_draw_index(server, item, self.order.into());
        direct::canvas_item_set_light_mask(server, item, self.light_mask.into());
    }
}

/// A look's deformation in a node's own axes, so that a ship squashes along its hull. Its offset is left out.
/// A slant goes by the way that it moves, and so by the world's axes: `pose` takes the node's there.
#[inline]
pub(super) fn deformation(
    look: &Look,
    centre: Vector2,
    feet: f32,
    pose: impl FnOnce() -> Transform2D,
) -> Transform2D {
    let scale = vector2(look.scale);
    let pivot = centre + Vector2::DOWN * (feet - centre.y) * look.pivot;
    let mut change = Transform2D::from_cols(
        Vector2::RIGHT * scale.x,
        Vector2::DOWN * scale.y,
        pivot - pivot * scale,
    );
    if let Some([x, y, _]) = look.slant {
        let axes = Transform2D {
            origin: Vector2::ZERO,
            ..pose()
        };
        let slant = Transform2D::from_cols(vector2(x), vector2(y), Vector2::ZERO);
        let own = inverse(axes).map_or(Transform2D::IDENTITY, |back| back * slant * axes);
        change = (own * change.translated(-pivot)).translated(pivot);
    }
    if look.rotation_deg == 0.0 {
        return change;
    }
    change
        .translated(-centre)
        .rotated(look.rotation_deg.to_radians())
        .translated(centre)
}

impl Shape {
    #[inline(never)]
    fn new(root: &Gd<CanvasItem>, figure: &Figure, interpolates: bool) -> Self {
        let (mut movers, mut waiting) = (Few::new(), Few::from_buf([direct::copy(root)]));
        while let Some(item) = waiting.pop() {
            let is_spread = direct::is_y_sort_enabled(&item)
                && sorting_parent(&item).is_some()
                && !figure::draws(&item, &known::draws(&item));
            if is_spread {
                let children = item.get_children();
                let parts = children.iter_shared().filter_map(|it| known::item(&it));
                waiting.extend(
                    parts.filter(|it| !it.is_set_as_top_level() && !it.is_in_group("oomph_ignore")),
                );
            } else {
                movers.push(Mover::new(&item, interpolates));
            }
        }
        let is_carried = |item: &&Gd<CanvasItem>| {
            let mut carriers = movers.iter().filter_map(|mover: &Mover| mover.item.get());
            carriers.any(|it| it.is_ancestor_of(*item))
        };
        Self {
            root: Kept::new(direct::copy(root)),
            bounds: figure.bounds_2d(root).unwrap_or_default(),
            feet: None,
            ignored: alive(&figure.ignored)
                .filter(is_carried)
                .map(|it| Mover::new(it, interpolates))
                .collect(),
            movers,
        }
    }

    fn draw(
        &mut self,
        look: &Look,
        figure: &Figure,
        target: Checked<'_>,
        server: &mut Gd<RenderingServer>,
    ) {
        let Some(root) = self.root.get_beside(target) else {
            return;
        };
        if look.pivot > 0.0 && self.feet.is_none() {
            self.feet = Some(figure.opaque_bounds_2d(root).unwrap_or(self.bounds).end().y);
        }
        let mut change = deformation(
            look,
            self.bounds.center(),
            self.feet.unwrap_or_default(),
            || pose_2d(root),
        );
        if look.offset != [0.0; 3]
            && let Some(to_local) = inverse(pose_2d(root))
        {
            change.origin += to_local.basis_xform(vector2(look.offset));
        }
        // The same change for a node further down, in that one's parent's coordinates.
        let below = |item: &Kept<CanvasItem>, change: Transform2D| {
            let to_root = inverse(pose_2d(root))? * pose_2d(&known::parent_item(item.get()?)?);
            Some(inverse(to_root)? * change * to_root)
        };
        for mover in &mut self.movers {
            if mover.item.is(root) {
                mover.draw(root, server, |own| own * change);
            } else if let Some((item, change)) = mover.item.cloned().zip(below(&mover.item, change))
            {
                mover.draw(&item, server, |own| change * own);
            }
        }
        for mover in &mut self.ignored {
            let undo = inverse(change).and_then(|undo| below(&mover.item, undo));
            if let Some((item, undo)) = mover.item.cloned().zip(undo) {
                mover.draw(&item, server, |own| undo * own);
            }
        }
    }
}

impl CanvasLook {
    pub fn new(figure: Figure, target: &Gd<Node>) -> Self {
        let part = |item: &Gd<CanvasItem>| Part {
            rid: direct::get_canvas_item(item),
            borrows: direct::get_use_parent_material(item),
        };
        Self {
            parts: (figure
                .items
                .iter()
                .filter_map(|it| it.get_beside(Some(target))))
            .map(part)
            .collect(),
            shapes: Few::new(),
            figure,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    fn parts<'a>(
        &'a self,
        target: Checked<'a>,
    ) -> impl Iterator<Item = (&'a Gd<CanvasItem>, &'a Part)> {
        let all = self.figure.items.iter().zip(&self.parts);
        all.filter_map(move |(item, part)| Some((item.get_beside(target)?, part)))
    }

    pub fn end_tick(&mut self) {
        for shape in &mut self.shapes {
            (shape.movers.iter_mut().chain(&mut shape.ignored)).for_each(Mover::end_tick);
        }
    }

    pub fn draw(
        &mut self,
        look: &Look,
        target: Checked<'_>,
        paints: &mut Paints,
        shaders: &UserShaders,
        server: &mut Gd<RenderingServer>,
        interpolates: bool,
    ) {
        if self.figure.roots.is_empty() {
            return;
        }
        if look.tilt.is_some() {
            let root = alive(&self.figure.roots).next();
            let bounds = root.and_then(|it| Some(pose_2d(it) * self.figure.bounds_2d(it)?));
            paints.card = bounds.unwrap_or_default();
        }
        for root in alive_if(look.opacity < 1.0, &self.figure.roots) {
            let own = root.get_modulate();
            server.canvas_item_set_modulate(
                root.get_canvas_item(),
                own.with_alpha(own.a * look.opacity),
            );
        }
        if is_painted(look) || look.hidden {
            for (item, part) in self.parts(target) {
                if look.hidden {
                    server.canvas_item_set_self_modulate(part.rid, Color::TRANSPARENT_BLACK);
                } else if part.borrows {
                    server.canvas_item_set_use_parent_material(part.rid, false);
                    server.canvas_item_set_material(
                        part.rid,
                        paints.material(borrowed_material(item), look, shaders),
                    );
                } else {
                    direct::canvas_item_set_material(
                        server,
                        part.rid,
                        paints.material(direct::material(item), look, shaders),
                    );
                }
            }
        }
        for group in alive_if(look.hidden, &self.figure.groups) {
            server.canvas_item_set_modulate(group.get_canvas_item(), Color::TRANSPARENT_BLACK);
        }
        if look.is_deformed() {
            if self.shapes.is_empty() {
                for root in self
                    .figure
                    .roots
                    .iter()
                    .filter_map(|it| it.get_beside(target))
                {
                    self.shapes
                        .push(Shape::new(root, &self.figure, interpolates));
                }
            }
            for shape in &mut self.shapes {
                shape.draw(look, &self.figure, target, server);
            }
        }
    }

    /// Writes the nodes' live values once more.
    pub fn restore(&mut self, what: Changed, target: Checked<'_>) {
        if what.color || what.hidden {
            let mut server = server();
            for (item, Part { rid, borrows }) in self.parts(target) {
                if what.hidden {
                    server.canvas_item_set_self_modulate(*rid, item.get_self_modulate());
                }
                if what.color {
                    direct::canvas_item_set_material(
                        &server,
                        *rid,
                        rid_of(direct::material(item).as_ref()),
                    );
                }
                if what.color && *borrows {
                    server
                        .canvas_item_set_use_parent_material(*rid, item.get_use_parent_material());
                }
            }
            for group in alive_if(what.hidden, &self.figure.groups) {
                server.canvas_item_set_modulate(group.get_canvas_item(), group.get_modulate());
            }
        }
        for root in alive_if(what.opacity, &self.figure.roots) {
            server().canvas_item_set_modulate(root.get_canvas_item(), root.get_modulate());
        }
        if what.shape {
            self.shapes.clear();
        }
    }
}
