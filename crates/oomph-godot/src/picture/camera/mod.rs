//! The game's cameras: where they are, and shaking them.

mod current;
mod displays;
mod edges;
mod parallax;
mod travel;

use godot::classes::camera_3d::ProjectionType;
use godot::classes::{CanvasLayer, Shader, ShaderMaterial, Viewport};
use godot::prelude::*;
use oomph::frame::View;
use oomph::{Camera, Id, Inset, Point, Space};
use rustc_hash::FxHashMap;

use crate::convert::{sname, vector2, vector3};
use crate::engine;
use crate::kept::Kept;
use crate::lens::narrowed;
use crate::outbox::Outbox;
use crate::picture::camera::current::{
    CameraNode, CurrentCamera, current_2d, current_3d, pose_of, view_2d,
};
use crate::server::{inverse, material, server, shader};
use crate::spaces::{Spaces, canvas_of, editor_view, is_stage, view_of};

/// The camera of a game that has none.
const NO_CAMERA: Id = 0;
/// Viewports can show one another in a ring.
const MOST_NESTED: usize = 8;

pub(super) struct Cameras {
    root: Kept<Viewport>,
    is_stage: bool,
    /// In the order of the frame's views.
    current: Vec<CurrentCamera>,
    /// Those whose picture was changed in the last draw, and must be put back.
    moved: Vec<CurrentCamera>,
    stand_ins: travel::StandIns,
    displays: displays::Displays,
    edges: FxHashMap<InstanceId, edges::Edges>,
    edge_shader: Gd<Shader>,
    edge_sample: Gd<ShaderMaterial>,
}

impl Cameras {
    pub fn new(root: Kept<Viewport>) -> Self {
        let edge_shader = shader(include_str!("../shaders/edges.gdshader"));
        Self {
            is_stage: is_stage(&root),
            root,
            current: Vec::new(),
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
        self.current.clear();
        // The core puts a 2D position there if no camera is a 2D one, as on the HUD of a 3D game.
        spaces.note(Space::TwoD(0), || self.root.cloned().map(Gd::upcast));
        // Godot keeps every viewport in this group, which spares a walk of the whole tree.
        let viewports = match self.is_stage {
            true => self.root.cloned().map(Gd::upcast).into_iter().collect(),
            false => tree.get_nodes_in_group(sname!("_viewports")),
        };
        for viewport in viewports
            .iter_shared()
            .filter_map(|it| it.try_cast::<Viewport>().ok())
        {
            let node_3d = crate::engine::camera_3d(&viewport)
                .and_then(|current| self.stand_ins.owner_3d(current));
            self.current
                .extend(node_3d.and_then(|camera| current_3d(&viewport, camera, spaces)));
            let node_2d = viewport
                .get_camera_2d()
                .and_then(|current| self.stand_ins.owner_2d(current));
            self.current
                .extend(node_2d.and_then(|camera| current_2d(&viewport, camera, spaces)));
        }
        // A camera in a minimap is no reason to leave a game that has none of its own unshaken.
        if let Some(root) = self.root.get()
            && !self.current.iter().any(|current| current.viewport.is(root))
            && let Some(camera) = view_2d(NO_CAMERA, root, spaces)
            && (self.current.is_empty()
                || (spaces.has_actors(camera.space) && self.watching(camera.space).is_none()))
        {
            self.current.push(CurrentCamera {
                viewport: self.root.clone(),
                node: CameraNode::Fixed,
                camera,
            });
        }
        self.current.iter().map(|current| current.camera).collect()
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
                Ok(_) => (canvas_of(&viewport)?, inverse(view_of(&viewport))? * view),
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
        if !engine::in_editor() {
            self.stand_ins
                .follow(self.current.iter().zip(views), outbox);
        }
    }

    pub fn draw(&mut self, views: &[View]) {
        for current in self.moved.drain(..) {
            shake(&current, None);
        }
        let mut unused = std::mem::take(&mut self.edges);
        for (current, view) in self
            .current
            .iter()
            .zip(views)
            .filter(|(_, view)| !view.is_still())
        {
            // The editor's own window has no camera either.
            let is_fixed = matches!(current.node, CameraNode::Fixed);
            let Some(viewport) = current
                .viewport()
                .filter(|_| !is_fixed || self.is_stage || !engine::in_editor())
            else {
                continue;
            };
            self.moved.push(current.clone());
            if self.is_stage {
                shake(current, Some(&with_travel(*view, is_fixed)));
                continue;
            }
            let jolt = shake(current, Some(view)).filter(|it| *it != Transform2D::IDENTITY);
            if let Some(jolt) = jolt.filter(|_| !viewport.has_transparent_background()) {
                let new = || edges::Edges::new(viewport.get_viewport_rid(), &self.edge_shader);
                let mut edges = unused.remove(&current.viewport.id()).unwrap_or_else(new);
                edges.draw(viewport, jolt);
                self.edges.insert(current.viewport.id(), edges);
            }
        }
    }

    /// Each 3D camera whose picture is moved, with that move in the world.
    pub fn jolts(&self, views: &[View]) -> Vec<(Gd<Node>, Transform3D)> {
        let jolt = |(current, view): (&CurrentCamera, &View)| match &current.node {
            CameraNode::ThreeD(own) if !view.is_still() => {
                let camera = own.in_tree().filter(|it| it.is_current())?;
                let pose = pose_of(camera);
                Some((
                    camera.clone().upcast(),
                    jolted(pose, view) * pose.affine_inverse(),
                ))
            }
            _ => None,
        };
        self.current.iter().zip(views).filter_map(jolt).collect()
    }

    fn watching(&self, space: Space) -> Option<&Gd<Viewport>> {
        let looking = self
            .current
            .iter()
            .filter(|current| current.camera.space == space);
        looking.filter_map(CurrentCamera::viewport).next()
    }

    /// As `project`, in the root viewport's pixels.
    pub fn on_screen(&mut self, space: Space, point: Point, spaces: &Spaces) -> Option<Vector2> {
        Some(self.project(space, point, spaces)? * self.root.get()?.get_visible_rect().size)
    }

    /// Where a point is seen, from 0 to 1 across the window. `None` if it is behind the camera.
    pub fn project(&mut self, space: Space, point: Point, spaces: &Spaces) -> Option<Vector2> {
        let watched = self.watching(space).map(|it| (it.clone(), view_of(it)));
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
        for _ in (0..MOST_NESTED).filter(|_| !self.is_stage) {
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

/// No camera may be added to a scene that is being edited, so there a view travels as it shakes.
fn with_travel(mut view: View, is_2d: bool) -> View {
    if is_2d {
        view.offset = [0, 1].map(|axis| view.offset[axis] + view.pan[axis]);
    } else {
        view.shift = [0, 1, 2].map(|axis| view.shift[axis] + view.pan[axis]);
        view.zoom *= view.held_zoom;
    }
    view
}

fn jolted(pose: Transform3D, view: &View) -> Transform3D {
    let turn = Basis::from_euler(
        EulerOrder::YXZ,
        vector3(view.rotation_deg.map(f32::to_radians)),
    );
    Transform3D::new(pose.basis * turn, pose.origin + vector3(view.shift))
}

/// Gives the renderer the viewport's present view with a jolt on top, or with none. In 2D, it returns
/// what that does to the screen.
fn shake(current: &CurrentCamera, view: Option<&View>) -> Option<Transform2D> {
    let mut server = server();
    let mut zoom = view.map_or(1.0, |view| view.zoom);
    match &current.node {
        CameraNode::TwoD(_) | CameraNode::Fixed => {
            let viewport = current.viewport.in_tree()?;
            let offset = view.map_or(Vector2::ZERO, |view| Vector2::from_array(view.offset));
            if let Some(view) = view.filter(|_| matches!(current.node, CameraNode::Fixed)) {
                zoom *= view.held_zoom;
            }
            let (own, centre) = (view_of(viewport), viewport.get_visible_rect().size / 2.0);
            let mut jolt = Transform2D::IDENTITY.translated(-own.basis_xform(offset));
            let roll = view.map_or(0.0, |view| view.roll_deg.to_radians());
            if zoom != 1.0 || roll != 0.0 {
                jolt = jolt
                    .translated(-centre)
                    .scaled(Vector2::splat(zoom))
                    .rotated(-roll)
                    .translated(centre);
            }
            let canvas = viewport.find_world_2d()?.get_canvas();
            let shown = inverse(editor_view(viewport))? * jolt * own;
            server.viewport_set_canvas_transform(viewport.get_viewport_rid(), canvas, shown);
            parallax::compensate(viewport, offset);
            Some(jolt)
        }
        CameraNode::ThreeD(own) => {
            // After a cut it is the old camera that must be put back; under a stand-in, that is what shows.
            let camera = view
                .and_then(|_| current.viewport.in_tree()?.get_camera_3d())
                .or_else(|| own.cloned())?;
            let (rid, near, far) = (camera.get_camera_rid(), camera.get_near(), camera.get_far());
            // A camera that comes back into the tree sends its place again, but not its lens.
            if camera.is_inside_tree() {
                server.camera_set_transform(rid, view.into_iter().fold(pose_of(&camera), jolted));
            }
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
