//! A copy of a target's picture, which shows its look once the target itself is gone.

use godot::classes::{GeometryInstance3D, Material, MeshInstance3D};
use godot::prelude::*;
use oomph::frame::Look;

use crate::convert::vector2;
use crate::figure::{self, Few, Figure, pose_2d, pose_3d, shows_under};
use crate::kept::alive;
use crate::picture::look::canvas::Layering;
use crate::picture::look::changed::is_painted;
use crate::picture::look::mesh::instance_like;
use crate::picture::look::paint::Paints;
use crate::picture::look::{Overlays, Surface, canvas, spatial};
use crate::picture::slots::{self, Slots};
use crate::server::{Owned, canvas_item, inverse, rid_of, server};
use crate::shader::UserShaders;

struct Sprites {
    parts: Vec<(Owned, Option<Gd<Material>>)>,
    /// What is deformed. It is inside `_placed`, which keeps the origin for sorting by y.
    body: Owned,
    _placed: slots::Item,
    axes: Transform2D,
    centre: Vector2,
    feet: f32,
}

struct Meshes {
    parts: Vec<(Owned, Transform3D, Few<Surface>)>,
    origin: Vector3,
    bounds: Aabb,
}

pub struct Copy {
    sprites: Option<Sprites>,
    meshes: Option<Meshes>,
    /// Textures, meshes and materials, which must outlive the target.
    _held: Vec<Variant>,
}

fn sprites(
    target: &Gd<Node>,
    figure: &Figure,
    canvas: Rid,
    slots: &mut Slots,
    held: &mut Vec<Variant>,
) -> Option<Sprites> {
    let root = alive(&figure.roots).next()?;
    let (pose, mut server) = (pose_2d(root), server());
    let (to_root, placed) = (
        inverse(pose)?,
        slots.behind(root, canvas).add(pose.origin, i32::MAX),
    );
    let (body, mut parts, mut textures) = (canvas_item(placed.drawn.0), Vec::new(), Vec::new());
    for (order, node) in
        (0..).zip(alive(&figure.items).filter(|it| shows_under(it, target.instance_id())))
    {
        let part = canvas_item(body.0);
        if !figure::trace(node, part.0, false, &mut textures) {
            continue;
        }
        let layering = Layering::of(node, root, order, root.get_modulate());
        layering.apply(part.0, &mut server);
        server.canvas_item_set_transform(part.0, to_root * pose_2d(node));

        figure::copy_filter(node, part.0);
        parts.push((part, layering.material));
    }
    held.extend(textures.iter().map(ToGodot::to_variant));
    (!parts.is_empty()).then(|| Sprites {
        parts,
        body,
        _placed: placed,
        axes: pose.translated(-pose.origin),
        centre: figure.bounds_2d(root).unwrap_or_default().center(),
        feet: figure.opaque_bounds_2d(root).unwrap_or_default().end().y,
    })
}

fn meshes(
    target: &Gd<Node>,
    figure: &Figure,
    scenario: Rid,
    held: &mut Vec<Variant>,
) -> Option<Meshes> {
    let root = spatial::root_of(target, &figure.meshes)?;
    let part = |node: &Gd<GeometryInstance3D>| {
        let copy = instance_like(node, scenario, held)?;
        let mut keep = |own: Option<Gd<Material>>| {
            held.push(own.to_variant());
            rid_of(own.as_ref())
        };
        server()
            .instance_geometry_set_material_override(copy.0, keep(node.get_material_override()));
        if let Ok(mesh) = node.clone().try_cast::<MeshInstance3D>() {
            for at in 0..mesh.get_surface_override_material_count() {
                server().instance_set_surface_override_material(
                    copy.0,
                    at,
                    keep(mesh.get_surface_override_material(at)),
                );
            }
        }
        Some((copy, pose_3d(node), Surface::all_of(node)))
    };
    let shown = alive(&figure.meshes).filter(|it| shows_under(it, target.instance_id()));
    Some(Meshes {
        parts: shown.filter_map(part).collect(),
        origin: pose_3d(&root).origin,
        bounds: figure.bounds_3d(&root)?,
    })
}

impl Copy {
    /// `place` is the target's canvas or scenario. `None` if nothing of it can be copied.
    pub fn new(target: &Gd<Node>, is_3d: bool, place: Rid, slots: &mut Slots) -> Option<Self> {
        let (figure, mut held) = (Figure::of(target), Vec::new());
        let (sprites, meshes) = match is_3d {
            true => (None, Some(meshes(target, &figure, place, &mut held)?)),
            false => (
                Some(sprites(target, &figure, place, slots, &mut held)?),
                None,
            ),
        };
        Some(Self {
            sprites,
            meshes,
            _held: held,
        })
    }

    pub(super) fn draw(
        &self,
        look: &Look,
        paints: &mut Paints,
        overlays: &mut Overlays,
        shaders: &UserShaders,
    ) {
        let (mut server, look) = (server(), &look.flattened());
        if let Some(it) = &self.sprites {
            let pose = it.axes * canvas::deformation(look, it.centre, it.feet, || it.axes);
            server.canvas_item_set_transform(it.body.0, pose.translated(vector2(look.offset)));
            server.canvas_item_set_visible(it.body.0, !look.hidden);
            server.canvas_item_set_modulate(it.body.0, Color::WHITE.with_alpha(look.opacity));
            for (part, own) in &it.parts {
                let material = match is_painted(look) {
                    true => paints.material(own.clone(), look, shaders),
                    false => rid_of(own.as_ref()),
                };
                server.canvas_item_set_material(part.0, material);
            }
        }
        if let Some(it) = &self.meshes {
            let change = spatial::deformation(look, it.origin, it.bounds);
            for (part, pose, surfaces) in &it.parts {
                server.instance_set_transform(part.0, change * *pose);
                server.instance_set_visible(part.0, !look.hidden && !spatial::is_faded_out(look));
                server.instance_geometry_set_transparency(part.0, 1.0 - look.opacity);
                overlays.cover(part.0, surfaces, look, shaders);
            }
        }
    }
}
