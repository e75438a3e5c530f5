//! What Oomph reads from the game's entities.

#[cfg(feature = "render")]
use bevy::camera::primitives::Aabb;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::lifecycle::Despawn;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use oomph::{Body, Point, Space};

use crate::space::{SPACE_2D, SPACE_3D, to_core};
use crate::ui_nodes::UiNodes;

/// Marks a camera that shakes, and that shows particles, popups and screen effects.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
#[require(Transform)]
pub struct OomphCamera;

/// Keeps effects on an ancestor off this entity and its descendants: a health bar, or a shadow.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
pub struct OomphIgnore;

/// The groups that a target is in, for a rule's `"when": {"group": …}`.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component, Default)]
pub struct OomphGroups(pub Vec<String>);

impl OomphGroups {
    /// In each of these groups.
    pub fn new(groups: impl IntoIterator<Item: Into<String>>) -> Self {
        Self(groups.into_iter().map(Into::into).collect())
    }
}

/// Names a sensor for overlap rules. See [`overlap`](crate::OomphCommands::overlap).
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component, Default)]
pub struct OomphArea(pub String);

impl OomphArea {
    /// The area of this name.
    pub fn new(name: impl Into<String>) -> Self {
        Self(name.into())
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Departed>().add_observer(note_departure);
}

/// Whether the game is in 2D or 3D, where no camera tells.
#[derive(Resource)]
pub(crate) struct Dimensions(Space);

impl Dimensions {
    pub fn assuming(three_d: bool) -> Self {
        Self(if three_d { SPACE_3D } else { SPACE_2D })
    }
}

/// The entities despawned on this frame and the one before. A hit is often fired after the system
/// that despawns its target, and must still show where that was.
#[derive(Resource, Default)]
pub(crate) struct Departed([EntityHashMap<LastSeen>; 2]);

impl Departed {
    pub fn end_frame(&mut self) {
        self.0[1].clear();
        self.0.swap(0, 1);
    }
}

struct LastSeen {
    body: Body,
    z: f32,
    groups: Option<OomphGroups>,
    area: Option<OomphArea>,
}

fn note_departure(despawn: On<Despawn, Transform>, mut both: ParamSet<(Scene, ResMut<Departed>)>) {
    let (entity, scene) = (despawn.entity, both.p0());
    let (Some(body), Some(z)) = (scene.body(entity, true), scene.z(entity)) else {
        return;
    };
    let (groups, area) = (scene.groups(entity).cloned(), scene.area(entity).cloned());
    both.p1().0[0].insert(
        entity,
        LastSeen {
            body,
            z,
            groups,
            area,
        },
    );
}

#[cfg(feature = "render")]
type Ignored = Or<(With<OomphIgnore>, With<OomphCamera>, With<Camera>)>;
#[cfg(not(feature = "render"))]
type Ignored = Or<(With<OomphIgnore>, With<OomphCamera>)>;

/// The shape of the game's entities. It leaves their transforms free to be written.
#[derive(SystemParam)]
pub(crate) struct Tree<'w, 's> {
    children: Query<'w, 's, &'static Children>,
    apart: Query<'w, 's, (), Ignored>,
    marked: Query<'w, 's, Entity, With<OomphCamera>>,
    dimensions: Res<'w, Dimensions>,
    #[cfg(feature = "render")]
    boxes: Query<'w, 's, &'static Aabb>,
    #[cfg(feature = "render")]
    kinds: Query<'w, 's, (Has<Camera2d>, Has<Camera3d>, Has<Mesh3d>)>,
}

impl Tree<'_, '_> {
    /// Visits an entity and the descendants that its effects reach.
    pub fn walk(&self, root: Entity, visit: &mut impl FnMut(Entity)) {
        visit(root);
        for child in self.children.get(root).into_iter().flatten() {
            if !self.apart.contains(*child) {
                self.walk(*child, visit);
            }
        }
    }

    #[cfg(feature = "render")]
    pub fn camera_space(&self, camera: Entity) -> Space {
        match self.kinds.get(camera) {
            Ok((true, ..)) => SPACE_2D,
            Ok((_, true, _)) => SPACE_3D,
            _ => self.dimensions.0,
        }
    }

    #[cfg(not(feature = "render"))]
    pub fn camera_space(&self, _: Entity) -> Space {
        self.dimensions.0
    }

    /// The space of the marked cameras, unless they are of both kinds.
    pub fn only_space(&self) -> Option<Space> {
        let mut spaces = self.marked.iter().map(|camera| self.camera_space(camera));
        let first = spaces.next().unwrap_or(self.dimensions.0);
        spaces.all(|space| space == first).then_some(first)
    }

    /// The space that an entity is in. With cameras of both kinds, it is in 3D if it has a mesh.
    pub fn space(&self, entity: Entity) -> Space {
        self.only_space().unwrap_or_else(|| {
            if self.has_mesh(entity) {
                SPACE_3D
            } else {
                SPACE_2D
            }
        })
    }

    /// The space of an event that has no target.
    pub fn main_space(&self) -> Space {
        self.only_space().unwrap_or(SPACE_3D)
    }
}

#[cfg(feature = "render")]
impl Tree<'_, '_> {
    fn has_mesh(&self, root: Entity) -> bool {
        let mut found = false;
        self.walk(root, &mut |part| {
            found |= self.kinds.get(part).is_ok_and(|(.., mesh)| mesh)
        });
        found
    }

    /// The lowest and highest corners of what an entity and its descendants draw.
    pub fn bounds(
        &self,
        root: Entity,
        pose: impl Fn(Entity) -> Option<GlobalTransform>,
    ) -> Option<[Vec3; 2]> {
        let mut bounds = None;
        self.walk(root, &mut |part| {
            if let Some(own) = self.own_bounds(part, || pose(part)) {
                let [low, high] = bounds.unwrap_or(own);
                bounds = Some([low.min(own[0]), high.max(own[1])]);
            }
        });
        bounds
    }

    /// The same, without its descendants.
    pub fn own_bounds(
        &self,
        entity: Entity,
        pose: impl FnOnce() -> Option<GlobalTransform>,
    ) -> Option<[Vec3; 2]> {
        let (aabb, pose) = (self.boxes.get(entity).ok()?, pose()?);
        let centre = pose.transform_point(aabb.center.into());
        let half = Vec3::from(pose.affine().matrix3.abs() * aabb.half_extents);
        Some([centre - half, centre + half])
    }
}

#[cfg(not(feature = "render"))]
impl Tree<'_, '_> {
    fn has_mesh(&self, _: Entity) -> bool {
        false
    }

    pub fn own_bounds(
        &self,
        _: Entity,
        _: impl FnOnce() -> Option<GlobalTransform>,
    ) -> Option<[Vec3; 2]> {
        None
    }

    pub fn bounds(
        &self,
        _: Entity,
        _: impl Fn(Entity) -> Option<GlobalTransform>,
    ) -> Option<[Vec3; 2]> {
        None
    }
}

/// The game's entities, as they are now or were when they were despawned.
#[derive(SystemParam)]
pub(crate) struct Scene<'w, 's> {
    pub tree: Tree<'w, 's>,
    transforms: Query<
        'w,
        's,
        (
            &'static Transform,
            &'static GlobalTransform,
            Option<&'static ChildOf>,
        ),
    >,
    labels: Query<
        'w,
        's,
        (
            Option<&'static OomphGroups>,
            Option<&'static OomphArea>,
            Option<&'static Name>,
        ),
    >,
    departed: Res<'w, Departed>,
    pub ui: UiNodes<'w, 's>,
    names: Query<'w, 's, (Entity, AnyOf<(&'static Name, &'static OomphGroups)>)>,
    #[cfg(feature = "render")]
    projections: Query<'w, 's, &'static Camera>,
    #[cfg(feature = "render")]
    looks: Query<'w, 's, (&'static Visibility, Option<&'static Sprite>)>,
    #[cfg(feature = "render")]
    ranges: Query<'w, 's, &'static bevy::camera::visibility::VisibilityRange>,
}

impl Scene<'_, '_> {
    /// Where an entity is now. Its `GlobalTransform` is a frame old, or not yet set if it is new.
    pub fn pose(&self, entity: Entity) -> Option<GlobalTransform> {
        let (local, propagated, parent) = self.transforms.get(entity).ok()?;
        let Some(parent) = parent.map(ChildOf::parent) else {
            return Some((*local).into());
        };
        Some(
            self.pose(parent)
                .map_or(*propagated, |parent| parent * *local),
        )
    }

    /// `None` once the entity is gone.
    pub fn locate(&self, entity: Entity) -> Option<Point> {
        match self.pose(entity) {
            Some(pose) => Some(to_core(self.tree.space(entity), pose.translation())),
            None => self
                .ui
                .body(entity)
                .map(|it| it.position)
                .or(self.labels.contains(entity).then_some([0.0; 3])),
        }
    }

    fn remains(&self, entity: Entity) -> Option<&LastSeen> {
        self.departed
            .0
            .iter()
            .find_map(|departed| departed.get(&entity))
    }

    pub fn departed_this_frame(&self) -> impl Iterator<Item = Entity> {
        self.departed.0[0].keys().copied()
    }

    pub fn exists(&self, entity: Entity) -> bool {
        self.labels.contains(entity)
    }

    pub fn body(&self, entity: Entity, with_reach: bool) -> Option<Body> {
        if let Some(body) = self.ui.body(entity) {
            return Some(body);
        }
        let at = match self.pose(entity) {
            Some(pose) => pose.translation(),
            None if self.exists(entity) => Vec3::ZERO,
            None => return self.remains(entity).map(|remains| remains.body),
        };
        let space = self.tree.space(entity);
        let body = Body::new(entity.to_bits()).placed(space, to_core(space, at));
        Some(
            with_reach
                .then(|| self.measured(body, entity, at))
                .flatten()
                .unwrap_or(body),
        )
    }

    fn measured(&self, body: Body, entity: Entity, at: Vec3) -> Option<Body> {
        let [low, high] = self.tree.bounds(entity, |part| self.pose(part))?;
        let size = high - low;
        let (middle, half) = (
            low.midpoint(high).x - at.x,
            if body.space.is_3d() {
                size.x.max(size.z)
            } else {
                size.x
            } / 2.0,
        );
        #[cfg_attr(not(feature = "render"), expect(unused_mut))]
        let mut body = body
            .reaching(high.y - at.y, at.y - low.y)
            .spanning(half - middle, half + middle);
        #[cfg(feature = "render")]
        self.tree.walk(entity, &mut |part| {
            if body.texel == 0.0 && matches!(self.looks.get(part), Ok((_, Some(sprite))) if sprite.custom_size.is_none()) {
                body.texel = self.pose(part).map_or(0.0, |it| it.scale().y.abs());
            }
        });
        Some(body)
    }

    /// Whether the game has hidden it.
    #[cfg_attr(not(feature = "render"), expect(unused_variables))]
    pub fn is_hidden(&self, entity: Entity) -> bool {
        #[cfg(feature = "render")]
        return matches!(self.looks.get(entity), Ok((Visibility::Hidden, _)));
        #[cfg(not(feature = "render"))]
        false
    }

    /// Whether a part would be seen if `root`, which it is under, were.
    #[cfg(feature = "render")]
    pub fn shows_with(&self, part: Entity, root: Entity) -> bool {
        let parent = |it: &Entity| Some(self.transforms.get(*it).ok()?.2?.parent());
        let line = std::iter::successors(Some(part), parent).take_while(|it| *it != root);
        let mut said = line.filter_map(|it| Some(self.looks.get(it).ok()?.0));
        said.find(|it| **it != Visibility::Inherited) != Some(&Visibility::Hidden)
    }

    /// False for a level of detail that no marked camera shows.
    #[cfg(feature = "render")]
    pub fn is_in_range(&self, entity: Entity) -> bool {
        let at = |it| self.pose(it).unwrap_or_default().translation();
        self.ranges.get(entity).ok().is_none_or(|range| {
            let mut cameras = self.tree.marked.iter();
            cameras.any(|camera| range.is_visible_at_all(at(camera).distance(at(entity))))
        })
    }

    /// An entity's layer in 2D.
    pub fn z(&self, entity: Entity) -> Option<f32> {
        let now = self.pose(entity).map(|pose| pose.translation().z);
        now.or_else(|| Some(self.remains(entity)?.z))
    }

    pub fn groups(&self, entity: Entity) -> Option<&OomphGroups> {
        self.labels
            .get(entity)
            .map_or_else(|_| self.remains(entity)?.groups.as_ref(), |labels| labels.0)
    }

    pub fn area(&self, entity: Entity) -> Option<&OomphArea> {
        self.labels
            .get(entity)
            .map_or_else(|_| self.remains(entity)?.area.as_ref(), |labels| labels.1)
    }

    /// The nearest descendant with this `Name`.
    pub fn part(&self, entity: Entity, name: &str) -> Option<Entity> {
        let named = |part: &Entity| matches!(self.labels.get(*part), Ok((.., Some(own))) if own.as_str() == name);
        self.tree.children.iter_descendants(entity).find(named)
    }

    /// Any entity with this `Name`, or in this group.
    pub fn named(&self, name: &str) -> Option<Entity> {
        let fits = |(own, groups): (Option<&Name>, Option<&OomphGroups>)| {
            own.is_some_and(|it| it.as_str() == name)
                || groups.is_some_and(|it| it.0.iter().any(|it| it == name))
        };
        self.names.iter().find(|it| fits(it.1)).map(|it| it.0)
    }

    /// Those that can be seen, in order.
    pub fn children(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        let all = self
            .tree
            .children
            .get(entity)
            .into_iter()
            .flatten()
            .copied();
        all.filter(|it| !self.tree.apart.contains(*it) && !self.ui.is_hidden(*it))
    }

    /// The cameras that are drawing, oldest first.
    pub fn cameras(&self) -> impl Iterator<Item = oomph::Camera> {
        let marked = self
            .tree
            .marked
            .iter()
            .sort_by_key::<Entity, _>(|camera| camera.index_u32());
        marked.filter_map(|entity| {
            let (space, pose) = (self.tree.camera_space(entity), self.pose(entity)?);
            let mut camera =
                oomph::Camera::new(entity.to_bits(), space, to_core(space, pose.translation()));
            camera.forward = pose.affine().transform_vector3(Vec3::NEG_Z).into();
            camera.up = pose.affine().transform_vector3(Vec3::Y).into();
            #[cfg(feature = "render")]
            if let Ok(own) = self.projections.get(entity) {
                camera.is_orthogonal = own.clip_from_view().w_axis.w == 1.0;
                camera.screen = own
                    .logical_viewport_size()
                    .map_or(camera.screen, Into::into);
            }
            camera.size = (self.view_size(entity)? * pose.scale().truncate().abs()).into();
            Some(camera)
        })
    }

    /// The width and height of what a camera sees at a scale of 1: in perspective, one unit ahead.
    /// `None` if it is not drawing.
    pub fn view_size(&self, camera: Entity) -> Option<Vec2> {
        #[cfg(feature = "render")]
        if let Ok(own) = self.projections.get(camera) {
            let clip = own.clip_from_view();
            let drawing =
                own.is_active && own.physical_viewport_size().is_some() && clip != Mat4::ZERO;
            return drawing.then(|| 2.0 / Vec2::new(clip.x_axis.x, clip.y_axis.y).abs());
        }
        Some(
            oomph::Camera::new(0, self.tree.camera_space(camera), [0.0; 3])
                .size
                .into(),
        )
    }
}
