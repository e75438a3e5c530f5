//! The game's cameras: where they are, and shaking them.

mod displays;
mod edges;
mod parallax;
mod travel;

use godot::builtin::Side;
use godot::classes::camera_3d::{KeepAspect, ProjectionType};
use godot::classes::{Camera2D, Camera3D, CanvasLayer, Shader, ShaderMaterial, Viewport};
use godot::prelude::*;
use oomph::frame::View;
use oomph::{Camera, Id, Inset, Point, Space};
use rustc_hash::FxHashMap;

use super::server::{inverse, material, server, shader};
use crate::convert::{point2, vector2, vector3};
use crate::hub::Outbox;
use crate::kept::Kept;
use crate::spaces::{Spaces, canvas_of};
use crate::target;

/// The camera of a game that has none.
const NO_CAMERA: Id = 0;
/// Viewports can show one another in a ring.
const MOST_NESTED: usize = 8;

#[derive(Clone)]
enum Lens {
    Flat(Kept<Camera2D>),
    Deep(Kept<Camera3D>),
    /// The window's canvas as it stands. It shakes, but does not travel.
    Fixed,
}

/// One of the game's current cameras.
#[derive(Clone)]
struct Eye {
    viewport: Kept<Viewport>,
    lens: Lens,
    camera: Camera,
}

impl Eye {
    /// Its viewport, while that and its camera are in the tree.
    fn viewport(&self) -> Option<&Gd<Viewport>> {
        self.viewport.in_tree().filter(|_| match &self.lens {
            Lens::Flat(camera) => camera.in_tree().is_some(),
            Lens::Deep(camera) => camera.in_tree().is_some(),
            Lens::Fixed => true,
        })
    }
}

pub(super) struct Cameras {
    root: Kept<Viewport>,
    /// In the order of the frame's views.
    eyes: Vec<Eye>,
    /// Those whose picture was changed in the last draw, and must be put back.
    moved: Vec<Eye>,
    stand_ins: travel::StandIns,
    displays: displays::Displays,
    edges: FxHashMap<InstanceId, edges::Edges>,
    edge_shader: Gd<Shader>,
    edge_sample: Gd<ShaderMaterial>,
}

fn flat_camera(id: Id, viewport: &Gd<Viewport>, spaces: &mut Spaces) -> Option<Camera> {
    let space = canvas_of(viewport)?;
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
        viewport: Kept::new(viewport.clone()),
        lens: Lens::Flat(Kept::new(node)),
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
        viewport: Kept::new(viewport.clone()),
        lens: Lens::Deep(Kept::new(node)),
        camera,
    })
}

impl Cameras {
    pub fn new(root: Kept<Viewport>) -> Self {
        let edge_shader = shader(include_str!("../shaders/edges.gdshader"));
        Self {
            root,
            eyes: Vec::new(),
            moved: Vec::new(),
            stand_ins: travel::StandIns::default(),
            displays: displays::Displays::default(),
            edges: FxHashMap::default(),
            edge_sample: material(&edge_shader),
            edge_shader,
        }
    }

    pub fn edge_material(&self) -> Rid {
        self.edge_sample.get_rid()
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
        // A camera in a minimap is no reason to leave a game that has none of its own unshaken.
        if let Some(root) = self.root.get()
            && !self.eyes.iter().any(|eye| eye.viewport.is(root))
            && let Some(camera) = flat_camera(NO_CAMERA, root, spaces)
            && (self.eyes.is_empty()
                || (spaces.has_actors(camera.space) && self.watching(camera.space).is_none()))
        {
            self.eyes.push(Eye {
                viewport: self.root.clone(),
                lens: Lens::Fixed,
                camera,
            });
        }
        self.eyes.iter().map(|eye| eye.camera).collect()
    }

    /// The 2D spaces that no camera looks at, but that move with one that a camera does.
    pub fn insets(&mut self, spaces: &Spaces) -> Vec<Inset> {
        let unwatched: Vec<_> = spaces
            .all()
            .filter(|it| !it.is_3d() && self.watching(*it).is_none())
            .collect();
        let inset = |space| {
            let (viewport, view) = spaces.view(space)?;
            let (outer, transform) = match spaces.host(space)?.try_cast::<CanvasLayer>() {
                Ok(layer) if !layer.is_following_viewport() => return None,
                Ok(_) => (
                    canvas_of(&viewport)?,
                    inverse(viewport.get_canvas_transform())? * view,
                ),
                Err(_) => {
                    let (node, transform) = self.displays.of(&viewport)?;
                    (Space::TwoD(node.get_canvas().to_u64()), transform * view)
                }
            };
            Some(Inset::new(
                space,
                outer,
                [transform.a, transform.b, transform.origin].map(|it| it.to_array()),
            ))
        };
        unwatched.into_iter().filter_map(inset).collect()
    }

    /// Takes the views that have travelled through cameras of their own.
    pub fn follow(&mut self, views: &[View], outbox: &mut Outbox) {
        if !crate::in_editor() {
            self.stand_ins.follow(self.eyes.iter().zip(views), outbox);
        }
    }

    pub fn draw(&mut self, views: &[View]) {
        for eye in self.moved.drain(..) {
            shake(&eye, None);
        }
        let mut unused = std::mem::take(&mut self.edges);
        for (eye, view) in self
            .eyes
            .iter()
            .zip(views)
            .filter(|(_, view)| !view.is_still())
        {
            // The editor's own window has no camera either.
            let is_fixed = matches!(eye.lens, Lens::Fixed);
            let Some(viewport) = eye.viewport().filter(|_| !is_fixed || !crate::in_editor()) else {
                continue;
            };
            self.moved.push(eye.clone());
            let jolt = shake(eye, Some(view)).filter(|it| *it != Transform2D::IDENTITY);
            if let Some(jolt) = jolt.filter(|_| !viewport.has_transparent_background()) {
                let new = || edges::Edges::new(viewport.get_viewport_rid(), &self.edge_shader);
                let mut edges = unused.remove(&eye.viewport.id()).unwrap_or_else(new);
                edges.draw(viewport, jolt);
                self.edges.insert(eye.viewport.id(), edges);
            }
        }
    }

    fn watching(&self, space: Space) -> Option<&Gd<Viewport>> {
        let looking = self.eyes.iter().filter(|eye| eye.camera.space == space);
        looking.filter_map(Eye::viewport).next()
    }

    /// Where a point is seen, from 0 to 1 across the window. `None` if it is behind the camera.
    pub fn project(&mut self, space: Space, point: Point, spaces: &Spaces) -> Option<Vector2> {
        let watched = self
            .watching(space)
            .map(|it| (it.clone(), it.get_canvas_transform()));
        let (mut viewport, view) = watched.or_else(|| spaces.view(space))?;
        let mut seen = match space {
            Space::TwoD(_) => view * vector2(point),
            Space::ThreeD(_) => {
                let camera = viewport
                    .get_camera_3d()
                    .filter(|camera| !camera.is_position_behind(vector3(point)))?;
                camera.unproject_position(vector3(point))
            }
        };
        for _ in 0..MOST_NESTED {
            let Some((node, transform)) = self.displays.of(&viewport) else {
                break;
            };
            (viewport, seen) = (
                node.get_viewport()?,
                node.get_canvas_transform() * transform * seen,
            );
        }
        Some(seen / viewport.get_visible_rect().size).filter(|seen| seen.is_finite())
    }
}

/// Gives the renderer the viewport's present view with a jolt on top, or with none. In 2D, it returns
/// what that does to the screen.
fn shake(eye: &Eye, view: Option<&View>) -> Option<Transform2D> {
    let (mut server, viewport) = (server(), eye.viewport.in_tree()?);
    let mut zoom = view.map_or(1.0, |view| view.zoom);
    match &eye.lens {
        Lens::Flat(_) | Lens::Fixed => {
            let offset = view.map_or(Vector2::ZERO, |view| Vector2::from_array(view.offset));
            if let Some(view) = view.filter(|_| matches!(eye.lens, Lens::Fixed)) {
                zoom *= view.held_zoom;
            }
            let (own, centre) = (
                viewport.get_canvas_transform(),
                viewport.get_visible_rect().size / 2.0,
            );
            let mut jolt = Transform2D::IDENTITY.translated(-own.basis_xform(offset));
            if zoom != 1.0 {
                jolt = jolt
                    .translated(-centre)
                    .scaled(Vector2::splat(zoom))
                    .translated(centre);
            }
            let canvas = viewport.find_world_2d()?.get_canvas();
            server.viewport_set_canvas_transform(viewport.get_viewport_rid(), canvas, jolt * own);
            parallax::compensate(viewport, offset);
            Some(jolt)
        }
        Lens::Deep(own) => {
            // After a cut it is the old camera that must be put back; under a stand-in, that is what shows.
            let camera = view
                .and_then(|_| viewport.get_camera_3d())
                .or_else(|| own.in_tree().cloned())?;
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
            None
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
