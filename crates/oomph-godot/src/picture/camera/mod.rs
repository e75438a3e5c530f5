//! The game's cameras: where they are, and shaking them.

mod parallax;
mod travel;

use godot::builtin::Side;
use godot::classes::camera_3d::{KeepAspect, ProjectionType};
use godot::classes::{Camera2D, Camera3D, Viewport};
use godot::prelude::*;
use oomph::frame::View;
use oomph::{Camera, Id, Point, Space};

use super::server::{inverse, server};
use crate::convert::{point2, vector2, vector3};
use crate::hub::Outbox;
use crate::target::{self, Spaces};

/// The camera of a game that has none. It places rain, and is never moved.
const NO_CAMERA: Id = 0;

#[derive(Clone, PartialEq)]
enum Lens {
    Flat(Gd<Camera2D>),
    Deep(Gd<Camera3D>),
}

/// One of the game's current cameras.
#[derive(Clone)]
struct Eye {
    viewport: Gd<Viewport>,
    lens: Lens,
    camera: Camera,
}

impl Eye {
    fn is_alive(&self) -> bool {
        let is_there = |node: Gd<Node>| node.is_inside_tree();
        self.viewport.is_instance_valid()
            && match &self.lens {
                Lens::Flat(camera) => {
                    camera.is_instance_valid() && is_there(camera.clone().upcast())
                }
                Lens::Deep(camera) => {
                    camera.is_instance_valid() && is_there(camera.clone().upcast())
                }
            }
    }
}

pub(super) struct Cameras {
    root: Gd<Viewport>,
    /// In the order of the frame's views.
    eyes: Vec<Eye>,
    /// Those whose picture was changed in the last draw, and must be put back.
    moved: Vec<Eye>,
    stand_ins: travel::StandIns,
}

fn flat_camera(id: Id, viewport: &Gd<Viewport>, spaces: &mut Spaces) -> Option<Camera> {
    let space = Space::TwoD(viewport.find_world_2d()?.get_canvas().to_u64());
    let seen = inverse(viewport.get_canvas_transform())?
        * Rect2::new(Vector2::ZERO, viewport.get_visible_rect().size);
    let mut camera = Camera::new(
        id,
        spaces.note(space, || Some(viewport.clone().upcast())),
        point2(seen.center()),
    );
    camera.size = seen.size.to_array();
    Some(camera)
}

fn flat_eye(viewport: &Gd<Viewport>, node: Gd<Camera2D>, spaces: &mut Spaces) -> Option<Eye> {
    let mut camera = flat_camera(target::id(&node), viewport, spaces)?;
    if node.get("limit_enabled").try_to().unwrap_or(true) {
        let ([x, y, _], [width, height]) = (camera.position, camera.size);
        let [left, top, right, bottom] = [Side::LEFT, Side::TOP, Side::RIGHT, Side::BOTTOM]
            .map(|side| node.get_limit(side) as f32);
        camera.room = [
            x - width / 2.0 - left,
            y - height / 2.0 - top,
            right - x - width / 2.0,
            bottom - y - height / 2.0,
        ];
    }
    Some(Eye {
        viewport: viewport.clone(),
        lens: Lens::Flat(node),
        camera,
    })
}

fn deep_eye(viewport: &Gd<Viewport>, node: Gd<Camera3D>, spaces: &mut Spaces) -> Option<Eye> {
    let space = Space::ThreeD(viewport.find_world_3d()?.get_scenario().to_u64());
    let pose = pose_of(&node);
    let mut camera = Camera::new(
        target::id(&node),
        spaces.note(space, || Some(viewport.clone().upcast())),
        pose.origin.to_array(),
    );
    camera.forward = (-pose.basis.col_c()).to_array();
    let (screen, span) = (
        viewport.get_visible_rect().size,
        2.0 * (node.get_fov().to_radians() / 2.0).tan(),
    );
    let kept = if node.get_keep_aspect_mode() == KeepAspect::WIDTH {
        screen.x
    } else {
        screen.y
    };
    camera.size = (screen * span / kept).to_array();
    Some(Eye {
        viewport: viewport.clone(),
        lens: Lens::Deep(node),
        camera,
    })
}

impl Cameras {
    pub fn new(root: Gd<Viewport>) -> Self {
        Self {
            root,
            eyes: Vec::new(),
            moved: Vec::new(),
            stand_ins: travel::StandIns::default(),
        }
    }

    /// The current camera of every viewport, as the game has it.
    pub fn survey(&mut self, tree: &Gd<SceneTree>, spaces: &mut Spaces) -> Vec<Camera> {
        self.eyes.clear();
        // Godot keeps every viewport in this group, which spares a walk of the whole tree.
        for viewport in tree
            .get_nodes_in_group("_viewports")
            .iter_shared()
            .filter_map(|it| it.try_cast::<Viewport>().ok())
        {
            let deep = crate::engine::camera_3d(&viewport)
                .and_then(|current| self.stand_ins.owner_3d(current));
            self.eyes
                .extend(deep.and_then(|camera| deep_eye(&viewport, camera, spaces)));
            let flat = viewport
                .get_camera_2d()
                .and_then(|current| self.stand_ins.owner_2d(current));
            self.eyes
                .extend(flat.and_then(|camera| flat_eye(&viewport, camera, spaces)));
        }
        match self.eyes.is_empty() {
            true => flat_camera(NO_CAMERA, &self.root, spaces)
                .into_iter()
                .collect(),
            false => self.eyes.iter().map(|eye| eye.camera).collect(),
        }
    }

    /// Takes the views that have travelled through cameras of their own.
    pub fn follow(&mut self, views: &[View], outbox: &mut Outbox) {
        // A pan is left out: every `level` transition has one, and a menu needs no camera.
        let is_jolted = |view: &View| {
            view.trauma > 0.0 || view.offset != [0.0; 2] || view.zoom * view.held_zoom != 1.0
        };
        if self.eyes.is_empty() && views.iter().any(is_jolted) && !crate::in_editor() {
            outbox.warn("camera", "a rule moves the camera, but there is none. Add a Camera2D or a Camera3D to the scene.");
        }
        if !crate::in_editor() {
            self.stand_ins.follow(self.eyes.iter().zip(views), outbox);
        }
    }

    pub fn draw(&mut self, views: &[View]) {
        for eye in self.moved.drain(..).filter(Eye::is_alive) {
            shake(&eye, None);
        }
        for (eye, view) in self
            .eyes
            .iter()
            .zip(views)
            .filter(|(eye, view)| !view.is_still() && eye.is_alive())
        {
            shake(eye, Some(view));
            self.moved.push(eye.clone());
        }
    }

    fn watching(&self, space: Space) -> Option<&Eye> {
        self.eyes
            .iter()
            .find(|eye| eye.camera.space == space && eye.is_alive())
    }

    /// Where a point is seen, from 0 to 1 across the window. `None` if it is behind the camera.
    pub fn project(&self, space: Space, point: Point) -> Option<Vector2> {
        let viewport = self.watching(space).map_or(&self.root, |eye| &eye.viewport);
        let mut seen = match space {
            Space::TwoD(_) => viewport.get_canvas_transform() * vector2(point),
            Space::ThreeD(_) => {
                let camera = viewport
                    .get_camera_3d()
                    .filter(|camera| !camera.is_position_behind(vector3(point)))?;
                camera.unproject_position(vector3(point))
            }
        } / viewport.get_visible_rect().size;
        if let Some(pane) = viewport
            .get_parent()
            .and_then(|it| it.try_cast::<godot::classes::SubViewportContainer>().ok())
        {
            seen = pane.get_global_transform_with_canvas() * (seen * pane.get_size())
                / self.root.get_visible_rect().size;
        }
        Some(seen).filter(|seen| seen.is_finite())
    }

    /// How many of the screen's pixels one of a 2D space's covers.
    pub fn magnification(&self, space: Space) -> f32 {
        match self.watching(space) {
            Some(eye) => (eye.viewport.get_final_transform() * eye.viewport.get_canvas_transform())
                .b
                .length(),
            None => self.root.get_final_transform().b.length(),
        }
    }
}

/// Gives the renderer the viewport's present view with a jolt on top, or with none.
fn shake(eye: &Eye, view: Option<&View>) {
    let (mut server, viewport) = (server(), &eye.viewport);
    let zoom = view.map_or(1.0, |view| view.zoom);
    match eye.lens {
        Lens::Flat(_) => {
            let offset = view.map_or(Vector2::ZERO, |view| Vector2::from_array(view.offset));
            let mut canvas = viewport.get_canvas_transform();
            if view.is_some() {
                let centre = viewport.get_visible_rect().size / 2.0;
                canvas = canvas
                    .translated_local(-offset)
                    .translated(-centre)
                    .scaled(Vector2::splat(zoom))
                    .translated(centre);
            }
            if let Some(world) = viewport.find_world_2d() {
                server.viewport_set_canvas_transform(
                    viewport.get_viewport_rid(),
                    world.get_canvas(),
                    canvas,
                );
            }
            parallax::compensate(viewport, offset);
        }
        Lens::Deep(ref own) => {
            // After a cut it is the old camera that must be put back; under a stand-in, that is what shows.
            let camera = view
                .and_then(|_| viewport.get_camera_3d())
                .unwrap_or_else(|| own.clone());
            let mut pose = pose_of(&camera);
            if let Some(view) = view {
                let [pitch, yaw, roll] = view.rotation_deg.map(f32::to_radians);
                pose.basis =
                    pose.basis * Basis::from_euler(EulerOrder::YXZ, Vector3::new(pitch, yaw, roll));
                pose.origin += vector3(view.shift);
            }
            let (rid, near, far) = (camera.get_camera_rid(), camera.get_near(), camera.get_far());
            server.camera_set_transform(rid, pose);
            match camera.get_projection() {
                ProjectionType::PERSPECTIVE => {
                    server.camera_set_perspective(rid, narrowed(camera.get_fov(), zoom), near, far)
                }
                ProjectionType::ORTHOGONAL => {
                    server.camera_set_orthogonal(rid, camera.get_size() / zoom, near, far)
                }
                _ => server.camera_set_frustum(
                    rid,
                    camera.get_size() / zoom,
                    camera.get_frustum_offset(),
                    near,
                    far,
                ),
            }
        }
    }
}

/// The field of view that magnifies by `zoom`.
fn narrowed(fov_deg: f32, zoom: f32) -> f32 {
    if zoom == 1.0 {
        return fov_deg;
    }
    (((fov_deg.to_radians() / 2.0).tan() / zoom)
        .atan()
        .to_degrees()
        * 2.0)
        .clamp(1.0, 179.0)
}

/// Where a camera is drawn from. With physics interpolation, its own `get_camera_transform` gives a
/// cached value, which is the origin until the camera has first moved.
fn pose_of(camera: &Gd<Camera3D>) -> Transform3D {
    let offset = Vector3::new(camera.get_h_offset(), camera.get_v_offset(), 0.0);
    camera
        .clone()
        .get_global_transform_interpolated()
        .orthonormalized()
        .translated_local(offset)
}
