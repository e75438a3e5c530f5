//! What a game tells Oomph about its world: bodies and cameras.

use glam::{Affine2, Vec2, Vec3};

/// A point or a direction. In 2D it is in pixels, y points down and z is 0. In 3D it is in
/// metres and y points up.
pub type Point = [f32; 3];

/// The game's own number for a node, an entity or a camera.
pub type Id = u64;

/// Far past any level, yet small enough that its square is finite.
const FARTHEST: f32 = 1e9;

/// The point, if every part is finite, pulled in to a distance that is safe to compute with.
pub(crate) fn valid_point(point: Point) -> Option<Vec3> {
    let point = Vec3::from(point);
    let reach = Vec3::splat(FARTHEST);
    point.is_finite().then(|| point.clamp(-reach, reach))
}

/// One of a game's coordinate systems. Most games have one; the number tells several apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Space {
    /// A 2D canvas.
    TwoD(Id),
    /// A 3D world.
    ThreeD(Id),
}

impl Default for Space {
    fn default() -> Self {
        Self::TwoD(0)
    }
}

impl Space {
    /// Whether this is a 3D world.
    pub fn is_3d(self) -> bool {
        matches!(self, Self::ThreeD(_))
    }

    pub(crate) fn up(self) -> Vec3 {
        if self.is_3d() { Vec3::Y } else { Vec3::NEG_Y }
    }

    /// A rule file's vector, whose y always points down, as it points here.
    pub(crate) fn orient(self, [x, y]: [f64; 2]) -> Vec3 {
        Vec3::X * x as f32 - self.up() * y as f32
    }
}

/// Something in the game that effects can act on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// The game's number for it. Frames name it by this.
    pub id: Id,
    /// The space that it is in.
    pub space: Space,
    /// Where it is.
    pub position: Point,
    /// How far its head is above its position. Popups rise from there.
    pub head: f32,
    /// How far its feet are below its position. Dust rises there, and debris settles there.
    pub feet: f32,
    /// How far it reaches to the left of its position, and to the right. In 3D it is as deep as it is wide.
    pub sides: [f32; 2],
    /// In 2D, how large one pixel of its picture is drawn. 0 if that is not known.
    pub texel: f32,
}

impl Body {
    /// A body at the origin of the default 2D space.
    pub fn new(id: Id) -> Self {
        Self {
            id,
            space: Space::default(),
            position: [0.0; 3],
            head: 0.0,
            feet: 0.0,
            sides: [0.0; 2],
            texel: 0.0,
        }
    }

    /// Puts it at a point in 2D.
    #[must_use]
    pub fn at(self, [x, y]: [f32; 2]) -> Self {
        self.placed(Space::TwoD(0), [x, y, 0.0])
    }

    /// Puts it at a point in any space.
    #[must_use]
    pub fn placed(self, space: Space, position: Point) -> Self {
        Self {
            space,
            position,
            ..self
        }
    }

    /// Says how far it reaches above and below its position.
    #[must_use]
    pub fn reaching(self, head: f32, feet: f32) -> Self {
        Self { head, feet, ..self }
    }

    /// Says how far it reaches to the left and to the right of its position.
    #[must_use]
    pub fn spanning(self, left: f32, right: f32) -> Self {
        Self {
            sides: [left, right],
            ..self
        }
    }

    /// Its width and height.
    pub(crate) fn size(&self) -> Vec2 {
        Vec2::new(self.sides[0] + self.sides[1], self.head + self.feet).max(Vec2::ZERO)
    }

    /// From its position to the middle of what it draws.
    pub(crate) fn to_middle(self) -> Vec3 {
        (Vec3::X * (self.sides[1] - self.sides[0]) + self.space.up() * (self.head - self.feet))
            / 2.0
    }

    pub(crate) fn sanitized(mut self) -> Self {
        self.position = valid_point(self.position).unwrap_or_default().into();
        let reach = valid_point([self.head, self.feet, 0.0]).unwrap_or_default();
        let sides = valid_point([self.sides[0], self.sides[1], self.texel]).unwrap_or_default();
        self.texel = sides.z;
        self.reaching(reach.x, reach.y).spanning(sides.x, sides.y)
    }
}

impl From<Id> for Body {
    fn from(id: Id) -> Self {
        Self::new(id)
    }
}

/// A camera as the game has it, before any effect.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The game's number for it. Its [`View`](crate::frame::View) carries the same.
    pub id: Id,
    /// The space that it looks at.
    pub space: Space,
    /// In 2D, the centre of the view. In 3D, the eye.
    pub position: Point,
    /// In 3D, the direction in which it looks.
    pub forward: Point,
    /// In 3D, the direction that is up in its picture.
    pub up: Point,
    /// In 3D, whether things are the same size however far away they are.
    pub is_orthogonal: bool,
    /// The width and height of what it sees: in 2D in pixels, in 3D one metre ahead.
    pub size: [f32; 2],
    /// The width and height of its picture, in the pixels that a HUD is laid out in.
    pub screen: [f32; 2],
    /// In 2D, how far it can move left, up, right and down before it shows what is past the
    /// level's limits.
    pub room: [f32; 4],
}

impl Camera {
    /// A camera with no limits. In 2D it sees 640 × 360 pixels; in 3D it looks along −z.
    pub fn new(id: Id, space: Space, position: Point) -> Self {
        Self {
            id,
            space,
            position,
            forward: [0.0, 0.0, -1.0],
            up: [0.0, 1.0, 0.0],
            is_orthogonal: false,
            screen: [640.0, 360.0],
            size: if space.is_3d() {
                [2.0, 1.125]
            } else {
                [640.0, 360.0]
            },
            room: [f32::INFINITY; 4],
        }
    }

    /// The first of these that looks at a space. If none does, the space is taken for a HUD.
    pub(crate) fn of(space: Space, cameras: &[Self]) -> Self {
        let found = cameras.iter().find(|camera| camera.space == space);
        found.copied().unwrap_or_else(|| {
            let mut camera = Self::new(0, space, [0.0; 3]);
            if let Some(first) = cameras.first().filter(|_| !space.is_3d()) {
                (camera.size, camera.screen) = (first.screen, first.screen);
            }
            camera
        })
    }

    /// Right and up, in the plane of its picture.
    pub(crate) fn axes(&self) -> [Vec3; 2] {
        if !self.space.is_3d() {
            return [Vec3::X, Vec3::NEG_Y];
        }
        let forward = Vec3::from(self.forward);
        let right = forward.cross(self.up.into()).normalize_or(Vec3::X);
        [right, right.cross(forward)]
    }

    /// How far ahead of it a point is.
    pub(crate) fn depth_of(&self, point: Vec3) -> f32 {
        (point - Vec3::from(self.position)).dot(self.forward.into())
    }

    pub(crate) fn has_perspective(&self) -> bool {
        self.space.is_3d() && !self.is_orthogonal
    }

    /// The width and height of what it sees this far ahead.
    pub(crate) fn size_at(&self, depth: f32) -> Vec2 {
        Vec2::from(self.size) * if self.has_perspective() { depth } else { 1.0 }
    }

    /// The share of its picture that an upright box of this size covers.
    pub(crate) fn share_covered(&self, middle: Vec3, size: Vec2) -> f32 {
        let depth = self.depth_of(middle);
        if self.space.is_3d() && depth < -size.x / 2.0 {
            return 0.0;
        }
        let (seen, away) = (
            self.size_at(depth.max(0.1)),
            middle - Vec3::from(self.position),
        );
        let centre = Vec2::from(self.axes().map(|axis| away.dot(axis)));
        let overlap =
            (centre + size / 2.0).min(seen / 2.0) - (centre - size / 2.0).max(-seen / 2.0);
        (overlap.max(Vec2::ZERO) / seen).element_product()
    }

    pub(crate) fn sanitized(self) -> Self {
        let forward = valid_point(self.forward).unwrap_or_default();
        let [size, screen] =
            [self.size, self.screen].map(|[x, y]| valid_point([x, y, 0.0]).unwrap_or(Vec3::ONE));
        Self {
            position: valid_point(self.position).unwrap_or_default().into(),
            forward: forward.normalize_or(Vec3::NEG_Z).into(),
            size: [size.x.max(1e-3), size.y.max(1e-3)],
            screen: [screen.x.max(1.0), screen.y.max(1.0)],
            up: valid_point(self.up)
                .unwrap_or_default()
                .normalize_or(Vec3::Y)
                .into(),
            room: self.room.map(|room| room.max(0.0)),
            ..self
        }
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self::new(0, Space::default(), [0.0; 3])
    }
}

/// A 2D space with no camera of its own, which shows inside another: a layer that moves with the
/// world, or a picture that hangs in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Inset {
    space: Space,
    outer: Space,
    transform: Affine2,
}

impl Inset {
    /// `transform` takes a point of `space` to `outer`. It is an x axis, a y axis and an origin.
    pub fn new(space: Space, outer: Space, transform: [[f32; 2]; 3]) -> Self {
        Self {
            space,
            outer,
            transform: Affine2::from_cols_array_2d(&transform),
        }
    }
}

/// Where a point shows, once it has been taken out of every inset.
pub(crate) fn shown_at(mut space: Space, mut point: Vec3, insets: &[Inset]) -> (Space, Vec3) {
    // Counted, since insets could be given in a ring.
    for _ in insets {
        let Some(inset) = insets.iter().find(|it| it.space == space) else {
            break;
        };
        let outside = inset.transform.transform_point2(point.truncate());
        point = valid_point(outside.extend(0.0).into()).unwrap_or(point);
        space = inset.outer;
    }
    (space, point)
}
