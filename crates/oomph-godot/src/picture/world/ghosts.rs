//! After-images: a target's silhouette, left where it stood.

use godot::classes::ShaderMaterial;
use godot::prelude::*;
use oomph::frame::Ghost;

use crate::convert::color;
use crate::figure::{self, Figure};
use crate::kept::alive;
use crate::outbox::Outbox;
use crate::picture::look::{Overlays, Surface, instance_like};
use crate::picture::slots::{self, Slots};
use crate::picture::world::assets::SharedAssets;
use crate::server::{Owned, server};
use crate::target;

#[derive(Default)]
pub(super) struct AfterImage {
    item: Option<slots::Item>,
    meshes: Vec<Owned>,
    materials: Vec<Gd<ShaderMaterial>>,
    /// Textures and meshes, which must outlive the target if that is freed first.
    textures: Vec<Gd<Resource>>,
    held: Vec<Variant>,
}

impl AfterImage {
    pub fn new(
        ghost: &Ghost,
        assets: &SharedAssets,
        slots: &mut Slots,
        overlays: &Overlays,
        outbox: &mut Outbox,
    ) -> Option<Self> {
        let target = target::find(ghost.target).filter(|node| node.is_inside_tree())?;
        let (figure, mut image, mut server) = (Figure::of(&target), Self::default(), server());
        if let Some(root) = alive(&figure.roots).next() {
            // A hair higher, so that sorting by y keeps it behind.
            let origin = root.get_global_transform().origin + Vector2::UP * 0.05;
            let placed = slots
                .behind(root, root.get_canvas())
                .add(origin, (ghost.id % (1 << 30)) as i32);
            let item = image.item.insert(placed).drawn.0;
            server.canvas_item_set_material(item, assets.silhouette.get_rid());
            let (mut shown, mut traced) = (0, 0);
            let all = alive(&figure.items).chain(alive(&figure.groups));
            for node in all.filter(|node| node.is_visible_in_tree()) {
                server.canvas_item_add_set_transform(
                    item,
                    node.get_global_transform().translated(-origin),
                );
                shown += 1;
                if figure::trace(node, item, true, &mut image.textures) {
                    traced += 1;
                    figure::copy_filter(node, item);
                }
            }
            if shown > 0 && traced == 0 {
                let advice = format!(
                    "`{}` leaves no trail, since Oomph cannot copy tiles, text or what `_draw` draws. Give it a Sprite2D or a Polygon2D.",
                    target.get_path()
                );
                outbox.warn_of_node("no trail", &target, advice);
            }
        }
        for node in alive(&figure.meshes).filter(|node| node.is_visible_in_tree()) {
            let Some(copy) =
                instance_like(node, node.get_world_3d()?.get_scenario(), &mut image.held)
            else {
                continue;
            };
            server.instance_set_transform(copy.0, node.clone().get_global_transform_interpolated());
            let surfaces = Surface::all_of(node);
            for (index, surface) in (0..).zip(&surfaces) {
                let material = overlays.unshared(&Surface {
                    under: None,
                    ..surface.clone()
                });
                match surfaces.len() {
                    1 => server.instance_geometry_set_material_override(copy.0, material.get_rid()),
                    _ => server.instance_set_surface_override_material(
                        copy.0,
                        index,
                        material.get_rid(),
                    ),
                }
                image.materials.push(material);
            }
            image.meshes.push(copy);
        }
        Some(image)
    }

    pub fn update(&mut self, ghost: &Ghost) {
        if let Some(item) = &self.item {
            server().canvas_item_set_modulate(item.drawn.0, color(ghost.color));
        }
        for material in &mut self.materials {
            material.set_shader_parameter("flash", &color(ghost.color).to_variant());
        }
    }
}
