//! The game's level as the core sees it: its floors and walls, read from the physics and never touching that.

use godot::classes::character_body_2d::MotionMode;
use godot::classes::{
    CharacterBody2D, CollisionObject2D, PhysicsDirectSpaceState2D, PhysicsDirectSpaceState3D,
    PhysicsRayQueryParameters2D, PhysicsRayQueryParameters3D, Viewport,
};
use godot::prelude::*;
use oomph::{Id, Point, Space, Surroundings};

use crate::convert::{point2, sname, vector2, vector3};
use crate::figure::{self, Figure};
use crate::placed::Placed;
use crate::spaces::Spaces;
use crate::{direct, engine, known, target};

/// How many bodies that move a ray may pass through.
const MOST_PASSED: usize = 16;
/// How many frames apart the scene's characters are looked at.
const SURVEY_FRAMES: u64 = 60;

/// What the level's characters say of how it is seen. It holds while they last, since a game may
/// swap levels without changing the scene.
#[derive(Default)]
pub struct Viewpoint {
    on_floor: u32,
    afloat: u32,
    surveyed_in: Option<u64>,
    surveyed: Vec<InstanceId>,
    y_sorter: Option<InstanceId>,
    /// The last body of a class that does not move. Most rays meet the same one.
    ground: Option<InstanceId>,
}

enum Rays {
    TwoD(
        Gd<PhysicsDirectSpaceState2D>,
        Gd<PhysicsRayQueryParameters2D>,
    ),
    ThreeD(
        Gd<PhysicsDirectSpaceState3D>,
        Gd<PhysicsRayQueryParameters3D>,
    ),
}

/// What the last ray met, and the keys to read that by.
struct Hit {
    found: VarDictionary,
    keys: [Variant; 3],
}

impl Hit {
    fn new() -> Self {
        Self {
            found: VarDictionary::new(),
            keys: [sname!("rid"), sname!("position"), sname!("normal")].map(ToGodot::to_variant),
        }
    }

    fn body(&mut self) -> Option<Rid> {
        direct::entry(&mut self.found, &self.keys[0]).try_to().ok()
    }

    fn point_and_normal<T: FromGodot>(&mut self) -> Option<[T; 2]> {
        let [point, normal] =
            [1, 2].map(|at| direct::entry(&mut self.found, &self.keys[at]).try_to().ok());
        Some([point?, normal?])
    }
}

/// It lasts for one step.
pub struct Level<'a> {
    spaces: &'a Spaces,
    viewpoint: &'a mut Viewpoint,
    rays: Option<(Space, Option<(Rays, Hit)>)>,
    /// The bodies that rays have met: those that they pass through, and those that they stop at.
    passed: Vec<Rid>,
    solid: Vec<Rid>,
}

fn line(node: Gd<Node>) -> impl Iterator<Item = Gd<Node>> {
    std::iter::successors(Some(node), direct::parent)
}

impl Rays {
    fn of(space: Space, spaces: &Spaces) -> Option<Self> {
        let viewport = spaces.host(space)?.try_cast::<Viewport>().ok()?;
        if space.is_3d() {
            let may_ask =
                engine::has_class("PhysicsServer3D") && !engine::is_physics_threaded(true);
            let state = viewport
                .find_world_3d()
                .filter(|_| may_ask)?
                .get_direct_space_state()?;
            return Some(Self::ThreeD(state, PhysicsRayQueryParameters3D::new_gd()));
        }
        let may_ask = engine::has_class("PhysicsServer2D") && !engine::is_physics_threaded(false);
        let state = viewport
            .find_world_2d()
            .filter(|_| may_ask)?
            .get_direct_space_state()?;
        Some(Self::TwoD(state, PhysicsRayQueryParameters2D::new_gd()))
    }

    fn cast(&self, line: [Point; 2], hit: &mut VarDictionary) {
        match self {
            Self::TwoD(state, ray) => direct::cast_2d(state, ray, line.map(vector2), hit),
            Self::ThreeD(state, ray) => direct::cast_3d(state, ray, line.map(vector3), hit),
        }
    }

    fn exclude(&mut self, bodies: &[Rid]) {
        let bodies = Array::from_iter(bodies.iter().copied());
        match self {
            Self::TwoD(_, ray) => ray.set_exclude(&bodies),
            Self::ThreeD(_, ray) => ray.set_exclude(&bodies),
        }
    }
}

fn moves(node: &Gd<Node>) -> bool {
    const MOVING: [&str; 9] = [
        "CharacterBody2D",
        "RigidBody2D",
        "AnimatableBody2D",
        "PhysicalBone2D",
        "CharacterBody3D",
        "RigidBody3D",
        "AnimatableBody3D",
        "PhysicalBone3D",
        "SoftBody3D",
    ];
    MOVING.iter().any(|class| node.is_class(*class))
}

/// Such a platform is open from below and from the side.
fn is_one_way(hit: &VarDictionary) -> Option<bool> {
    let body = hit
        .get("collider")?
        .try_to::<Gd<CollisionObject2D>>()
        .ok()?;
    Some(body.is_shape_owner_one_way_collision_enabled(
        body.shape_find_owner(hit.get("shape")?.try_to().ok()?),
    ))
}

impl<'a> Level<'a> {
    pub fn new(spaces: &'a Spaces, viewpoint: &'a mut Viewpoint) -> Self {
        Self {
            spaces,
            viewpoint,
            rays: None,
            passed: Vec::new(),
            solid: Vec::new(),
        }
    }
}

impl Viewpoint {
    /// What moves would leave its debris in the air, and so would what is being destroyed.
    fn is_solid(&mut self, node: Gd<Node>) -> bool {
        let id = Some(node.instance_id_unchecked());
        if self.ground != id && moves(&node) {
            return false;
        }
        self.ground = id;
        !direct::in_group(&node, sname!("oomph_ignore"))
            && !line(node).any(|it| direct::is_queued_for_deletion(&it))
    }

    /// Looks at a target while that is still in the tree. Only a level that is seen from above sorts by y.
    pub fn note(&mut self, target: Option<Id>) {
        let mut above = target
            .and_then(target::find)
            .into_iter()
            .flat_map(line)
            .filter_map(|it| known::item(&it));
        self.y_sorter = (self.y_sorter.filter(|it| direct::is_alive(*it)))
            .or_else(|| Some(above.find(direct::is_y_sort_enabled)?.instance_id()));
    }

    /// In a game with gravity some character is mostly on a floor. Seen from above, hardly one ever is.
    fn survey(&mut self) -> Option<()> {
        let now = engine::frame();
        if !self.surveyed.is_empty() && !self.surveyed.iter().any(|it| direct::is_alive(*it)) {
            *self = Self::default();
        }
        if self
            .surveyed_in
            .is_some_and(|then| now < then + SURVEY_FRAMES)
            || !engine::has_class("CharacterBody2D")
        {
            return None;
        }
        self.surveyed_in = Some(now);
        self.surveyed.clear();
        let found = engine::scene_tree()?
            .get_root()?
            .find_children_ex("")
            .type_("CharacterBody2D")
            .owned(false)
            .done();
        for body in found
            .iter_shared()
            .filter_map(|it| it.try_cast::<CharacterBody2D>().ok())
        {
            self.surveyed.push(body.instance_id());
            self.on_floor += u32::from(body.is_on_floor());
            let is_moved =
                body.is_physics_processing() || body.get_motion_mode() == MotionMode::FLOATING;
            self.afloat += u32::from(is_moved && !body.is_on_floor());
        }
        Some(())
    }
}

impl Surroundings for Level<'_> {
    fn cast(&mut self, space: Space, from: Point, to: Point) -> Option<[Point; 2]> {
        if self.rays.as_ref().is_none_or(|it| it.0 != space) {
            self.rays = Some((
                space,
                Rays::of(space, self.spaces).map(|it| (it, Hit::new())),
            ));
            self.passed.clear();
        }
        let (rays, hit) = self.rays.as_mut()?.1.as_mut().filter(|_| from != to)?;
        for _ in 0..MOST_PASSED {
            rays.cast([from, to], &mut hit.found);
            let body = (!hit.found.is_empty()).then(|| hit.body())??;
            if !self.solid.contains(&body) {
                let collider = hit
                    .found
                    .get_or_nil(sname!("collider"))
                    .object_id_unchecked();
                if !collider
                    .and_then(known::find)
                    .is_none_or(|it| self.viewpoint.is_solid(it.node))
                {
                    self.passed.push(body);
                    rays.exclude(&self.passed);
                    continue;
                }
                self.solid.push(body);
            }
            if space.is_3d() {
                return Some(hit.point_and_normal::<Vector3>()?.map(|it| it.to_array()));
            }
            let met = hit.point_and_normal::<Vector2>()?;
            let is_open = met[1].y > -0.5 && is_one_way(&hit.found) == Some(true);
            return (!is_open).then_some(met.map(point2));
        }
        None
    }

    fn is_top_down(&mut self, target: Option<Id>) -> bool {
        self.viewpoint.note(target);
        if self.viewpoint.y_sorter.is_none() {
            self.viewpoint.survey();
        }
        self.viewpoint.y_sorter.is_some() || self.viewpoint.afloat > 4 * self.viewpoint.on_floor
    }

    fn is_leaving(&mut self, target: Id) -> bool {
        let Some(node) = target::find(target).filter(direct::is_inside_tree) else {
            return true;
        };
        line(node).any(|it| {
            direct::is_queued_for_deletion(&it) || Placed::of(it).is_some_and(|it| !it.is_visible())
        })
    }

    fn ends(&mut self, target: Id) -> Option<[Point; 2]> {
        let node = target::find(target)?;
        let placed = Placed::standing_for(&node)?;
        let figure = Figure::of(&node);
        let (pose, bounds) = match &placed {
            Placed::TwoD(item) => {
                let (pose, rect) = (item.get_global_transform(), figure.opaque_bounds_2d(item)?);
                let deep = |it: Vector2| Vector3::new(it.x, it.y, 0.0);
                let basis = Basis::from_cols(deep(pose.a), deep(pose.b), Vector3::BACK);
                (
                    Transform3D::new(basis, deep(pose.origin)),
                    Aabb::new(deep(rect.position), deep(rect.size)),
                )
            }
            Placed::ThreeD(root) => (figure::pose_3d(root), figure.own_bounds_3d(root)?),
        };
        let half =
            bounds.longest_axis().unwrap_or(Vector3::RIGHT) * bounds.longest_axis_size() / 2.0;
        let mut ends = [bounds.center() - half, bounds.center() + half];
        if ends[0].length() > ends[1].length() {
            ends.reverse();
        }
        Some(ends.map(|it| (pose * it).to_array()))
    }
}
