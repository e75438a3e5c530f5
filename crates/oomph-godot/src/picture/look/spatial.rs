//! A look on 3D nodes.

use std::collections::hash_map::Entry;

use godot::classes::{GeometryInstance3D, MeshInstance3D};
use godot::prelude::*;
use oomph::frame::Look;
use rustc_hash::FxHashMap;

use crate::convert::vector3;
use crate::direct;
use crate::figure::{Few, Figure, feet_3d};
use crate::kept::Kept;
use crate::known::{self, Class};
use crate::picture::look::Overlays;
use crate::picture::look::canvas::Checked;
use crate::picture::look::changed::{Changed, is_painted};
use crate::picture::look::surface::Surfaces;
use crate::server::{rid_of, server};
use crate::shader::UserShaders;

/// As `*`, which takes both through another layout and back.
#[inline]
fn product(outer: &Transform3D, inner: &Transform3D) -> Transform3D {
    let ([x, y, z], rows) = (inner.basis.rows, outer.basis.rows);
    let along =
        |row: Vector3| row.x * inner.origin.x + row.y * inner.origin.y + row.z * inner.origin.z;
    let mixed = |row: Vector3| x * row.x + y * row.y + z * row.z;
    Transform3D::new(
        Basis::from_rows(mixed(rows[0]), mixed(rows[1]), mixed(rows[2])),
        Vector3::new(along(rows[0]), along(rows[1]), along(rows[2])) + outer.origin,
    )
}

/// This frame's transforms. The renderer has no tree in 3D, so a gun's recoil and its owner's squash
/// are put together here.
#[derive(Default)]
pub(super) struct Poses(FxHashMap<Rid, Transform3D>);

impl Poses {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn get(&self, instance: Rid) -> Option<Transform3D> {
        self.0.get(&instance).copied()
    }

    pub fn change(
        &mut self,
        instance: Rid,
        change: Transform3D,
        own: impl FnOnce() -> Transform3D,
    ) {
        match self.0.entry(instance) {
            Entry::Occupied(mut it) => _ = it.insert(product(&change, it.get())),
            Entry::Vacant(it) => _ = it.insert(product(&change, &own())),
        }
    }

    pub fn send(&self) {
        let server = server();
        for (instance, pose) in &self.0 {
            direct::instance_set_transform(&server, *instance, *pose);
        }
    }
}

pub(super) struct SpatialLook {
    figure: Figure,
    /// One for each of its meshes, from when that is first painted.
    surfaces: Few<Option<Surfaces>>,
    /// The node that the bounds move with.
    root: Kept<Node3D>,
    /// What it covers around that node, found when it is first deformed.
    bounds: Option<Aabb>,
    /// The meshes whose surfaces each have an overlay of their own.
    split: Vec<Kept<MeshInstance3D>>,
}

/// A look's deformation in the world, of a body with these bounds around its origin.
pub(super) fn deformation(look: &Look, origin: Vector3, bounds: Aabb) -> Transform3D {
    let centre = origin + bounds.center();
    let pivot = centre + Vector3::UP * (feet_3d(bounds) - bounds.center().y) * look.pivot;
    let scale = vector3(look.scale);
    let mut scaled = Transform3D::new(Basis::from_scale(scale), -pivot * scale);
    if let Some([x, y, z]) = look.slant.map(|axes| axes.map(vector3)) {
        scaled = Transform3D::new(Basis::from_cols(x, y, z), Vector3::ZERO) * scaled;
    }
    scaled = scaled.translated(pivot - centre);
    if look.rotation_deg != 0.0 {
        scaled = scaled.rotated(Vector3::FORWARD, look.rotation_deg.to_radians());
    }
    scaled.translated(centre + vector3(look.offset))
}

/// Only Forward+ can fade a mesh whatever its material. In the others it is hidden half-way.
pub(super) fn is_faded_out(look: &Look) -> bool {
    look.opacity < 0.5 && server().get_current_rendering_method() != "forward_plus"
}

/// The node that a target's meshes are deformed about.
pub(super) fn root_of(
    target: &Gd<Node>,
    meshes: &[Kept<GeometryInstance3D>],
) -> Option<Gd<Node3D>> {
    let first = meshes.iter().find_map(|it| it.get_beside(Some(target)))?;
    match known::class(target) {
        Class::ThreeD(root, _) => Some(root),
        _ => Some(first.clone().upcast()),
    }
}

impl SpatialLook {
    /// `None` if there are no meshes.
    pub fn new(target: &Gd<Node>, meshes: Few<Kept<GeometryInstance3D>>) -> Option<Self> {
        Some(Self {
            root: Kept::new(root_of(target, &meshes)?),
            surfaces: meshes.iter().map(|_| None).collect(),
            figure: Figure {
                meshes,
                ..Figure::default()
            },
            bounds: None,
            split: Vec::new(),
        })
    }

    /// The deformation, and where the root stands.
    fn change(&mut self, look: &Look, target: Checked<'_>) -> Option<[Transform3D; 2]> {
        let root = self
            .root
            .get_beside(target)
            .filter(|it| direct::is_inside_tree(it))?;
        let bounds = *self
            .bounds
            .get_or_insert_with(|| self.figure.bounds_3d(root).unwrap_or_default());
        let pose = direct::get_global_transform_interpolated(root);
        Some([deformation(look, pose.origin, bounds), pose])
    }

    pub fn draw(
        &mut self,
        look: &Look,
        target: Checked<'_>,
        overlays: &mut Overlays,
        shaders: &UserShaders,
        poses: &mut Poses,
    ) {
        let change = look
            .is_deformed()
            .then(|| self.change(look, target))
            .flatten();
        for (mesh, surfaces) in self.figure.meshes.iter().zip(&mut self.surfaces) {
            let is_placed =
                |it: &&Gd<_>| (change.is_some() && self.root.is(it)) || direct::is_inside_tree(it);
            let Some(mesh) = mesh.get_beside(target).filter(is_placed) else {
                continue;
            };
            let instance = direct::get_instance(mesh);
            if is_painted(look)
                && overlays.cover(
                    instance,
                    surfaces
                        .get_or_insert_with(|| Surfaces::new(mesh))
                        .now(mesh),
                    look,
                    shaders,
                )
                && !self.split.iter().any(|it| it.is(mesh))
            {
                self.split
                    .extend(mesh.clone().try_cast().ok().map(Kept::new));
            }
            if look.opacity < 1.0 {
                server().instance_geometry_set_transparency(
                    instance,
                    1.0 - (1.0 - mesh.get_transparency()) * look.opacity,
                );
                server().instance_set_visible(
                    instance,
                    mesh.is_visible_in_tree() && !is_faded_out(look),
                );
            }
            if look.hidden {
                server().instance_set_visible(instance, false);
            }
            if let Some([change, of_root]) = change {
                poses.change(instance, change, || match self.root.is(mesh) {
                    true => of_root,
                    false => direct::get_global_transform_interpolated(mesh),
                });
            }
        }
    }

    /// Writes the nodes' live values once more.
    pub fn restore(&mut self, what: Changed, target: Checked<'_>) {
        let meshes = self.figure.meshes.iter();
        for mesh in meshes.filter_map(|it| it.get_beside(target)) {
            let instance = direct::get_instance(mesh);
            if what.color {
                direct::instance_geometry_set_material_overlay(
                    &server(),
                    instance,
                    rid_of(direct::material_overlay(mesh).as_ref()),
                );
            }
            if what.opacity {
                server().instance_geometry_set_transparency(instance, mesh.get_transparency());
            }
            if (what.hidden || what.opacity) && mesh.is_inside_tree() {
                server().instance_set_visible(instance, mesh.is_visible_in_tree());
            }
            if what.shape && direct::is_inside_tree(mesh) {
                direct::instance_set_transform(
                    &server(),
                    instance,
                    direct::get_global_transform_interpolated(mesh),
                );
            }
        }
        for mesh in self
            .split
            .extract_if(.., |_| what.color)
            .filter_map(|it| it.cloned())
        {
            for surface in 0..mesh.get_surface_override_material_count() {
                let own = rid_of(mesh.get_surface_override_material(surface).as_ref());
                server().instance_set_surface_override_material(mesh.get_instance(), surface, own);
            }
        }
    }
}
