//! A look on 3D nodes.

use godot::classes::GeometryInstance3D;
use godot::prelude::*;
use oomph::frame::Look;
use rustc_hash::FxHashMap;

use super::{Changed, Overlays, Surface};
use crate::convert::vector3;
use crate::picture::figure::{Few, Figure};
use crate::picture::server::{rid_of, server};

/// This frame's transforms. The renderer has no tree in 3D, so a gun's recoil and its owner's squash
/// are put together here.
#[derive(Default)]
pub(super) struct Poses(FxHashMap<Rid, Transform3D>);

impl Poses {
    pub fn send(&mut self) {
        for (instance, pose) in self.0.drain() {
            server().instance_set_transform(instance, pose);
        }
    }
}

pub(super) struct Deep {
    figure: Figure,
    /// The node that the bounds move with.
    root: Gd<Node3D>,
    /// What it covers around that node, found when it is first deformed.
    bounds: Option<Aabb>,
}

fn is_there<T: Inherits<Node>>(node: &Gd<T>) -> bool {
    node.is_instance_valid() && node.upcast_ref().is_inside_tree()
}

impl Deep {
    /// `None` if there are no meshes.
    pub fn new(target: &Gd<Node>, meshes: Few<Gd<GeometryInstance3D>>) -> Option<Self> {
        let first = meshes.first()?;
        let root = target
            .clone()
            .try_cast()
            .unwrap_or_else(|_| first.clone().upcast());
        Some(Self {
            figure: Figure {
                meshes,
                ..Figure::default()
            },
            root,
            bounds: None,
        })
    }

    fn change(&mut self, look: &Look) -> Option<Transform3D> {
        let root = Some(&mut self.root).filter(|root| is_there(root))?;
        let origin = root.get_global_transform_interpolated().origin;
        let around = Transform3D::IDENTITY.translated(-root.get_global_position());
        let bounds = *self
            .bounds
            .get_or_insert_with(|| self.figure.bounds_3d(around).unwrap_or_default());
        let centre = origin + bounds.center();
        let pivot = centre + Vector3::DOWN * bounds.size.y / 2.0 * look.pivot;
        let scaled = Transform3D::IDENTITY
            .translated(-pivot)
            .scaled(vector3(look.scale))
            .translated(pivot - centre);
        Some(
            scaled
                .rotated(Vector3::FORWARD, look.rotation_deg.to_radians())
                .translated(centre + vector3(look.offset)),
        )
    }

    pub fn draw(&mut self, look: &Look, overlays: &mut Overlays, poses: &mut Poses) {
        let change = look.is_deformed().then(|| self.change(look)).flatten();
        for mesh in self.figure.meshes.iter_mut().filter(|mesh| is_there(mesh)) {
            let instance = mesh.get_instance();
            if look.is_colored() {
                server().instance_geometry_set_material_overlay(
                    instance,
                    overlays.material(Surface::of(mesh), look),
                );
            }
            if look.hidden {
                server().instance_set_visible(instance, false);
            }
            if let Some(change) = change {
                let pose = poses
                    .0
                    .entry(instance)
                    .or_insert_with(|| mesh.get_global_transform_interpolated());
                *pose = change * *pose;
            }
        }
    }

    /// Writes the nodes' live values once more.
    pub fn restore(&mut self, what: Changed) {
        for mesh in self
            .figure
            .meshes
            .iter_mut()
            .filter(|mesh| mesh.is_instance_valid())
        {
            let instance = mesh.get_instance();
            if what.color {
                server().instance_geometry_set_material_overlay(
                    instance,
                    rid_of(mesh.get_material_overlay().as_ref()),
                );
            }
            if what.hidden && mesh.is_inside_tree() {
                server().instance_set_visible(instance, mesh.is_visible_in_tree());
            }
            if what.shape && mesh.is_inside_tree() {
                server().instance_set_transform(instance, mesh.get_global_transform_interpolated());
            }
        }
    }
}
