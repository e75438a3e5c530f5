//! Replicas in 2D. Each piece is an item of its own, which is drawn once and then only moved.

use godot::classes::rendering_server::CanvasItemTextureFilter;
use godot::classes::{CanvasItem, RenderingServer};
use godot::prelude::*;
use oomph::frame::{Piece, Replica};

use crate::convert::{color, vector2};
use crate::direct;
use crate::figure::{self, Facets, Figure, pose_2d, shows_under};
use crate::kept::alive;
use crate::picture::look::{Layering, Looks};
use crate::picture::slots;
use crate::server::{Owned, canvas_item, inverse, server};
use crate::shader::UserShaders;

#[derive(Clone)]
struct Part {
    facets: Facets,
    layering: Layering,
    filter: Option<CanvasItemTextureFilter>,
}

/// A target's picture, measured from its position.
#[derive(Clone)]
pub(super) struct Picture {
    parts: Vec<Part>,
}

impl Picture {
    /// `None` if nothing of it can be copied. A live replica hangs under its root, which then tints it.
    pub fn of(
        target: &Gd<Node>,
        figure: &Figure,
        origin: Vector2,
        replica: Option<&Replica>,
    ) -> Option<Self> {
        let (root, is_outline) = (
            alive(&figure.roots).next()?,
            replica.is_some_and(|it| it.outline.is_some()),
        );
        let tint = if replica.is_some_and(|it| it.is_live) {
            Color::WHITE
        } else {
            root.get_modulate()
        };
        let part = |(order, node): (i32, &Gd<CanvasItem>)| {
            let facets = Facets::of(node, pose_2d(node).translated(-origin), is_outline)?;
            Some(Part {
                facets,
                layering: Layering::of(node, root, order, tint),
                filter: figure::filter_of(node),
            })
        };
        let shown = alive(&figure.items).filter(|it| shows_under(it, target.instance_id()));
        let mut parts = Vec::from_iter((0..).zip(shown).filter_map(part));
        let lowest = parts.iter().map(|it| it.layering.z_index).min()?;
        for it in parts.iter_mut().filter(|_| is_outline) {
            it.facets.color = Color::WHITE.with_alpha(it.facets.color.a * it.layering.modulate.a);
            (it.layering.modulate, it.layering.z_index) = (Color::WHITE, lowest.min(0));
        }
        Some(Self { parts })
    }

    /// The points of a target that moves round differently in each frame.
    fn is_like(&self, other: &Self) -> bool {
        let is_near = |(a, b): (&[f32; 4], &[f32; 4])| {
            (a[0] - b[0]).abs() + (a[1] - b[1]).abs() < 0.02 && a[2..] == b[2..]
        };
        let is_same = |(a, b): (&Part, &Part)| {
            let [own, its] = [a, b].map(|it| {
                (
                    &it.layering,
                    it.filter,
                    &it.facets.texture,
                    it.facets.color,
                    it.facets.quads.len(),
                )
            });
            own == its
                && a.facets
                    .quads
                    .as_flattened()
                    .iter()
                    .zip(b.facets.quads.as_flattened())
                    .all(is_near)
        };
        self.parts.len() == other.parts.len() && self.parts.iter().zip(&other.parts).all(is_same)
    }

    pub fn top(&self) -> f32 {
        let corners = self
            .parts
            .iter()
            .flat_map(|it| it.facets.quads.as_flattened());
        corners.map(|it| it[1]).fold(0.0, f32::min)
    }
}

pub(super) struct Flat {
    picture: Picture,
    /// Each with the number of its piece, and where it is drawn.
    pieces: Vec<(usize, Owned, Transform2D)>,
    parts: Vec<(Owned, Rid)>,
    body: Owned,
    _placed: Option<slots::Item>,
    count: usize,
    is_still: bool,
    modulate: Color,
}

/// The arguments of a primitive, which are costly to make.
struct Primitive {
    points: PackedVector2Array,
    uvs: PackedVector2Array,
    colors: PackedColorArray,
    texture: Rid,
}

impl Primitive {
    /// Draws what a piece keeps of a part, into an item that is made when it is first needed.
    fn draw(
        &mut self,
        part: &Part,
        piece: &Piece,
        parent: Rid,
        server: &mut Gd<RenderingServer>,
    ) -> Option<Owned> {
        let mut item = None;
        for kept in part.facets.quads.iter().map(|quad| piece.clip(quad)) {
            for second in (1..kept.len().saturating_sub(1)).step_by(2) {
                let corners =
                    [0, second, second + 1, (second + 2).min(kept.len() - 1)].map(|at| kept[at]);
                for (at, [x, y, u, v]) in corners.into_iter().enumerate() {
                    (self.points[at], self.uvs[at]) = (Vector2::new(x, y), Vector2::new(u, v));
                }
                let item = item.get_or_insert_with(|| {
                    let item = direct::canvas_item_create(server);
                    direct::canvas_item_set_parent(server, item, parent);
                    direct::canvas_item_set_interpolated(server, item, false);
                    direct::canvas_item_set_use_parent_material(server, item, true);
                    part.filter
                        .iter()
                        .for_each(|it| server.canvas_item_set_default_texture_filter(item, *it));
                    if part.layering.light_mask != 1 {
                        server.canvas_item_set_light_mask(item, part.layering.light_mask);
                    }
                    Owned(item)
                });
                direct::add_primitive(
                    server,
                    item.0,
                    [&self.points, &self.uvs],
                    &self.colors,
                    self.texture,
                );
            }
        }
        item
    }
}

impl Flat {
    /// `parent` is an item or a canvas, and `placed` what keeps that.
    pub fn new(
        picture: Picture,
        pieces: &[Piece],
        parent: Rid,
        placed: Option<slots::Item>,
        pose: Transform2D,
    ) -> Self {
        let (body, mut server) = (canvas_item(parent), server());
        direct::canvas_item_set_transform(&server, body.0, pose);
        let four = || PackedVector2Array::from([Vector2::ZERO; 4]);
        let mut primitive = Primitive {
            points: four(),
            uvs: four(),
            colors: [Color::WHITE].into(),
            texture: Rid::Invalid,
        };
        let (mut parts, mut items) = (Vec::new(), Vec::new());
        for part in &picture.parts {
            let item = canvas_item(body.0);
            part.layering.apply(item.0, &mut server);
            primitive.colors[0] = part.facets.color;
            primitive.texture =
                (part.facets.texture.as_ref()).map_or(Rid::Invalid, |it| it.get_rid());
            for (at, piece) in pieces.iter().enumerate() {
                items.extend(
                    primitive
                        .draw(part, piece, item.0, &mut server)
                        .map(|it| (at, it, Transform2D::IDENTITY)),
                );
            }
            parts.push((item, Rid::Invalid));
        }
        Self {
            picture,
            pieces: items,
            parts,
            body,
            _placed: placed,
            count: pieces.len(),
            is_still: false,
            modulate: Color::WHITE,
        }
    }

    /// One that stays on its target, or `old` again if that has the same picture. It hangs under the target, and
    /// so is moved, deformed and interpolated with it.
    pub fn live(
        old: Option<Self>,
        target: &Gd<Node>,
        origin: Vector2,
        replica: &Replica,
        pieces: &[Piece],
    ) -> Option<Self> {
        let figure = Figure::of(target);
        let (picture, root) = (
            Picture::of(target, &figure, origin, Some(replica))?,
            alive(&figure.roots).next()?,
        );
        let pose =
            inverse(pose_2d(root)).map_or(Transform2D::IDENTITY, |it| it.translated_local(origin));
        let mut server = server();
        let old = old.filter(|it| it.count == pieces.len() && it.picture.is_like(&picture));
        let flat = old.unwrap_or_else(|| {
            Self::new(picture, pieces, direct::get_canvas_item(root), None, pose)
        });
        server.canvas_item_set_transform(flat.body.0, pose);
        server.canvas_item_set_draw_behind_parent(flat.body.0, true);
        server.canvas_item_set_draw_index(flat.body.0, i32::MIN + (replica.id % (1 << 30)) as i32);
        if let Some(outline) = replica.outline.map(color) {
            // An outline keeps its own colour under a tinted root, as far as dividing can undo that.
            let by = root.get_modulate();
            let undone = Color::from_rgba(
                outline.r / by.r.max(0.05),
                outline.g / by.g.max(0.05),
                outline.b / by.b.max(0.05),
                outline.a,
            );
            flat.parts
                .iter()
                .for_each(|it| server.canvas_item_set_modulate(it.0.0, undone));
        }
        Some(flat)
    }

    pub fn draw(
        &mut self,
        replica: &Replica,
        pieces: &[Piece],
        looks: &mut Looks,
        shaders: &UserShaders,
        silhouette: Rid,
        server: &mut Gd<RenderingServer>,
    ) {
        for ((item, shown), part) in self.parts.iter_mut().zip(&self.picture.parts) {
            let material = match replica.outline {
                Some(_) => silhouette,
                None => looks.replica_material(part.layering.material.clone(), replica, shaders),
            };
            if std::mem::replace(shown, material) != material {
                direct::canvas_item_set_material(server, item.0, material);
            }
        }
        let modulate = Color::WHITE.with_alpha(replica.opacity);
        if std::mem::replace(&mut self.modulate, modulate) != modulate {
            server.canvas_item_set_modulate(self.body.0, modulate);
        }
        if std::mem::replace(&mut self.is_still, replica.is_still) && replica.is_still {
            return;
        }
        for (at, item, shown) in &mut self.pieces {
            let Piece { axes, position, .. } = &pieces[*at];
            let pose =
                Transform2D::from_cols(vector2(axes[0]), vector2(axes[1]), vector2(*position));
            if std::mem::replace(shown, pose) != pose {
                direct::canvas_item_set_transform(server, item.0, pose);
            }
        }
    }
}
