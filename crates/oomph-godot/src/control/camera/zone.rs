//! `OomphCameraZone2D` and `OomphCameraZone3D`.

use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::classes::{
    Area2D, Area3D, CapsuleShape2D, CircleShape2D, ConvexPolygonShape2D, Geometry2D, IArea2D,
    IArea3D, Shape2D, Shape3D,
};
use godot::prelude::*;
use oomph::camera::{Follow, Follow3d, Zone};

use crate::control::camera::subject::in_group;
use crate::control::host::{self, Lookup, Tuning, pair, triple};
use crate::control::shapes;
use crate::convert::sname;
use crate::server::inverse;
use crate::{engine, target};

fn group() -> &'static StringName {
    sname!("_oomph_camera_zones")
}

/// Changes an `OomphCamera2D` while its target is inside this area's collision shapes.
///
/// Where zones overlap, the highest `priority` counts, and of equals the one entered last. It goes by
/// the target's position, so that needs no body, and it takes itself off every collision layer.
#[derive(GodotClass)]
#[class(tool, init, base = Area2D)]
pub struct OomphCameraZone2D {
    /// Whether the view stays inside the rectangle around the shapes, as in a room.
    #[export]
    #[init(val = true)]
    limit_view: bool,
    /// What the camera's zoom is multiplied by.
    #[export(range = (0.1, 4.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    zoom: f64,
    /// The name of an entry of `cameras`, to use in place of the camera's own.
    #[export]
    tuning: GString,
    /// How many seconds the change takes.
    #[export(range = (0.0, 3.0, 0.01, or_greater))]
    #[init(val = 0.6)]
    blend_s: f64,

    lookup: Lookup,
    base: Base<Area2D>,
}

#[godot_api]
impl IArea2D for OomphCameraZone2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        if what == CanvasItemNotification::ENTER_TREE && !engine::in_editor() {
            self.base_mut().add_to_group(group());
            self.base_mut().set_collision_layer(0);
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        host::warnings(
            host::unknown::<Follow>(&self.tuning)
                .into_iter()
                .filter(|_| !self.tuning.is_empty()),
        )
    }
}

/// Changes an `OomphCamera3D` while its target is inside this area's collision shapes.
///
/// Where zones overlap, the highest `priority` counts, and of equals the one entered last. It goes by
/// the target's position, so that needs no body, and it takes itself off every collision layer.
#[derive(GodotClass)]
#[class(tool, init, base = Area3D)]
pub struct OomphCameraZone3D {
    /// Whether the point that the camera looks at stays inside the box around the shapes.
    #[export]
    limit_view: bool,
    /// What the camera's zoom is multiplied by.
    #[export(range = (0.1, 4.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    zoom: f64,
    /// The name of an entry of `cameras_3d`, to use in place of the camera's own.
    #[export]
    tuning: GString,
    /// How many seconds the change takes.
    #[export(range = (0.0, 3.0, 0.01, or_greater))]
    #[init(val = 0.6)]
    blend_s: f64,

    lookup: Lookup,
    base: Base<Area3D>,
}

#[godot_api]
impl IArea3D for OomphCameraZone3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        if what == Node3DNotification::ENTER_TREE && !engine::in_editor() {
            self.base_mut().add_to_group(group());
            self.base_mut().set_collision_layer(0);
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        host::warnings(
            host::unknown::<Follow3d>(&self.tuning)
                .into_iter()
                .filter(|_| !self.tuning.is_empty()),
        )
    }
}

/// The zones of one frame, with the tunings that they name.
pub(super) struct Zones<T: 'static, const N: usize>(Vec<(Zone<'static, T, N>, Option<T>)>);

impl<T: Tuning + Clone, const N: usize> Zones<T, N> {
    pub fn all(&self) -> Vec<Zone<'_, T, N>> {
        let with_tuning = self.0.iter().map(|(zone, tuning)| {
            let mut zone = *zone;
            zone.tuning = tuning.as_ref();
            zone
        });
        with_tuning.collect()
    }

    fn add(&mut self, zone: Zone<'static, T, N>, lookup: &mut Lookup, name: &GString) {
        self.0.push((
            zone,
            (!name.is_empty())
                .then(|| lookup.with(name, T::clone))
                .flatten(),
        ));
    }
}

pub(super) fn around_2d(camera: &Gd<Node2D>, at: Vector2) -> Zones<Follow, 2> {
    let mut found = Zones(Vec::new());
    let all = in_group::<OomphCameraZone2D>(&camera.clone().upcast(), group());
    for mut node in all
        .into_iter()
        .filter(|it| it.get_world_2d() == camera.get_world_2d())
    {
        let shapes = shapes::of_2d(&node);
        let bounds = shapes::bounds_2d(&shapes, Transform2D::IDENTITY);
        let holds = bounds.is_some_and(|it| it.contains_point(at))
            && shapes
                .iter()
                .any(|(shape, placed)| holds_2d(shape, *placed, at));
        let mut zone = Zone::new(target::id(&node), holds);
        zone.priority = node.get_priority();
        let own = &mut *node.bind_mut();
        (zone.zoom, zone.blend_s) = (own.zoom, own.blend_s);
        zone.limits = bounds
            .filter(|_| own.limit_view)
            .map(|it| [it.position, it.end()].map(pair));
        found.add(zone, &mut own.lookup, &own.tuning);
    }
    found
}

pub(super) fn around_3d(camera: &Gd<Node3D>, at: Vector3) -> Zones<Follow3d, 3> {
    let mut found = Zones(Vec::new());
    let all = in_group::<OomphCameraZone3D>(&camera.clone().upcast(), group());
    for mut node in all
        .into_iter()
        .filter(|it| it.get_world_3d() == camera.get_world_3d())
    {
        let shapes = shapes::of_3d(&node);
        let mut zone = Zone::new(
            target::id(&node),
            shapes
                .iter()
                .any(|(shape, placed)| holds_3d(shape, *placed, at)),
        );
        zone.priority = node.get_priority();
        let own = &mut *node.bind_mut();
        (zone.zoom, zone.blend_s) = (own.zoom, own.blend_s);
        zone.limits = shapes::bounds_3d(&shapes)
            .filter(|_| own.limit_view)
            .map(|it| [it.position, it.end()].map(triple));
        found.add(zone, &mut own.lookup, &own.tuning);
    }
    found
}

/// The physics server is not asked, since on a thread of its own it may not have a new shape yet.
fn holds_2d(shape: &Gd<Shape2D>, placed: Transform2D, at: Vector2) -> bool {
    let Some(point) = inverse(placed).map(|back| back * at) else {
        return false;
    };
    let half = shape.get_rect().size / 2.0;
    match_class! { shape.clone(),
        polygon @ ConvexPolygonShape2D => Geometry2D::singleton().is_point_in_polygon(point, &polygon.get_points()),
        _ @ CircleShape2D => point.length() <= half.x,
        _ @ CapsuleShape2D => point.x.hypot((point.y.abs() - half.y + half.x).max(0.0)) <= half.x,
        _ => shape.get_rect().grow(0.01).contains_point(point),
    }
}

/// A shape that is not round counts as the box around it.
fn holds_3d(shape: &Gd<Shape3D>, placed: Transform3D, at: Vector3) -> bool {
    if placed.basis.determinant() == 0.0 {
        return false;
    }
    let bounds = shapes::box_of(shape);
    let share = (placed.affine_inverse() * at - bounds.center()) / (bounds.size / 2.0);
    let reach = match shape.get_class().to_string().as_str() {
        "SphereShape3D" => share.length(),
        "CylinderShape3D" | "CapsuleShape3D" => share.x.hypot(share.z).max(share.y.abs()),
        _ => share.x.abs().max(share.y.abs()).max(share.z.abs()),
    };
    reach <= 1.0
}
