//! What appears in the level. Lengths are in the units of each thing's space.
//!
//! A thing keeps its `id` from frame to frame, and no other ever has it. Make it when its id first
//! appears, and free it when that is gone.

use oomph_format::Name;

use crate::color::Color;
use crate::frame::text::TextStyle;
use crate::frame::user::Arguments;
use crate::handle::Handle;
use crate::library::preset::Blend;
use crate::space::{Id, Point, Space};
use crate::value::texture::Texture;

/// Particles that can be drawn in one call.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ParticleBatch {
    /// The space that they are in.
    pub space: Space,
    /// What each looks like.
    pub texture: Texture,
    /// How they are laid over the picture.
    pub blend: Blend,
    /// Whether each `axis` is a direction of travel in the space. Otherwise it lies in the view's plane.
    pub aligned: bool,
    /// The particles, oldest first.
    pub particles: Vec<Particle>,
    /// Their outlines: more quads, to draw before them.
    pub outlines: Vec<Particle>,
    /// The columns and the rows of frames that the texture holds.
    pub frames: [u32; 2],
    /// The column and the row that each particle shows. Empty if there is only one frame.
    pub shown_frames: Vec<[u8; 2]>,
    /// In 2D, the z-index that the rule asks for. Without one, they lie over the level's bodies.
    pub z_index: Option<i32>,
    /// Among batches in one place, a higher one is drawn later.
    pub order: u8,
    /// In 3D, how much nearer to the eye to draw them, in the same place on the screen. A burst starts inside its
    /// target, which would hide it.
    pub nearer: f32,
    /// In 3D, whether they are smoke or fire, which should fade where it meets a surface.
    pub is_soft: bool,
    /// In 3D, whether each is a lit mesh and no quad. See [`Mask::solid`](super::Mask::solid) and [`Particle::axes`].
    pub is_solid: bool,
    pub(crate) keeps_shape: bool,
    /// Their sizes are multiples of a frame's.
    pub(crate) is_in_frames: bool,
    /// How many particles it stands for. In the style `pixel`, each is many quads.
    pub(crate) count: usize,
    pub(crate) is_loose: bool,
}

impl ParticleBatch {
    /// `nearer`, in the rule's pixels: a little more than half of a usual body.
    pub(crate) const NEARER: f32 = 20.0;

    pub(crate) fn new(space: Space, texture: Texture) -> Self {
        Self {
            space,
            texture,
            blend: Blend::Mix,
            aligned: false,
            particles: Vec::new(),
            outlines: Vec::new(),
            frames: [1, 1],
            shown_frames: Vec::new(),
            z_index: None,
            order: 0,
            nearer: 0.6,
            is_soft: false,
            is_solid: false,
            keeps_shape: false,
            is_in_frames: false,
            count: 0,
            is_loose: false,
        }
    }

    pub(crate) fn clear(&mut self) {
        self.particles.clear();
        self.outlines.clear();
        self.shown_frames.clear();
        self.count = 0;
    }

    /// Becomes another, and keeps its own memory.
    pub(crate) fn turn_into(&mut self, other: Self) {
        let old = std::mem::replace(self, other);
        (self.particles, self.outlines, self.shown_frames) =
            (old.particles, old.outlines, old.shown_frames);
    }

    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let key = |it: &Self| {
            (
                it.space,
                it.blend,
                it.aligned,
                it.frames,
                it.z_index,
                it.order,
                it.is_in_frames,
                it.nearer,
            )
        };
        key(self) == key(other) && self.texture == other.texture
    }

    /// What to multiply each particle's `length` and `width` by, for a texture of this width and height.
    pub fn scale(&self, size: [f32; 2]) -> [f32; 2] {
        match self.is_in_frames {
            true => [0, 1].map(|axis| size[axis] / self.frames[axis] as f32),
            false => [self.stretch(size), 1.0],
        }
    }

    /// The first part of [`scale`](Self::scale), for all but a `flipbook` with no `size`.
    pub fn stretch(&self, [width, height]: [f32; 2]) -> f32 {
        let [columns, rows] = self.frames.map(|count| count as f32);
        let aspect = (width / columns) / (height / rows);
        if self.keeps_shape && aspect.is_normal() {
            aspect
        } else {
            1.0
        }
    }
}

/// One quad. In 3D it faces the camera.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
#[non_exhaustive]
pub struct Particle {
    /// Its centre.
    pub position: Point,
    /// Its size along `axis`.
    pub length: f32,
    /// The direction of the texture's x axis, of about unit length.
    pub axis: Point,
    /// Its size across `axis`.
    pub width: f32,
    /// What its texture is multiplied by.
    pub color: Color,
}

impl Particle {
    /// For a solid one, where the axes of its mesh point, and how long they are.
    pub fn axes(&self) -> [Point; 3] {
        let along = glam::Vec3::from(self.axis).normalize_or(glam::Vec3::X);
        let across = along
            .cross(glam::Vec3::new(0.05, 1.0, 0.1))
            .normalize_or(glam::Vec3::Z);
        [
            along * self.length,
            across.cross(along) * self.width,
            across * self.width,
        ]
        .map(Into::into)
    }
}

/// A part of a ribbon or of a slash. It is not lit, and shows from both sides.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Triangle {
    /// The space that it is in.
    pub space: Space,
    /// Its corners.
    pub corners: [Point; 3],
    /// Its colour. The alpha is 1.
    pub color: Color,
    /// The alpha at each corner.
    pub alphas: [f32; 3],
}

/// Rising text, centred.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Popup {
    /// Its own number.
    pub id: Id,
    /// The space that it is in.
    pub space: Space,
    /// Its centre.
    pub position: Point,
    /// The point that it has risen from. Under a camera that is turned, turn it about this.
    pub origin: Point,
    /// Plain text, never markup. It changes as hits are summed.
    pub text: Name,
    /// Its colour, with its fade in the alpha.
    pub color: Color,
    /// Its font size.
    pub size: f32,
    /// How much to scale it, as it pops.
    pub scale: f32,
    /// Its font and its outline.
    pub style: TextStyle,
    /// Whether its letters are among the particles already, as in the style `pixel`. Then draw nothing for it.
    pub is_drawn: bool,
    /// In 2D, the z-index that the rule asks for. Without one, it lies over everything in the level.
    pub z_index: Option<i32>,
}

/// A mark on the ground, under the level's bodies.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decal {
    /// Its own number.
    pub id: Id,
    /// The space that it is in.
    pub space: Space,
    /// The body that left it, to tell which layer it belongs under.
    pub target: Option<Id>,
    /// Its centre.
    pub position: Point,
    /// In 3D, the direction that it faces.
    pub normal: Point,
    /// How far it is turned in its plane.
    pub rotation_deg: f32,
    /// Its width and height.
    pub size: f32,
    /// What it looks like.
    pub texture: Texture,
    /// What its texture is multiplied by.
    pub color: Color,
    /// In 2D, the z-index that the rule asks for. Without one, it lies just under `target`.
    pub z_index: Option<i32>,
}

/// A point of light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// Its own number.
    pub id: Id,
    /// The space that it is in.
    pub space: Space,
    /// Where it is.
    pub position: Point,
    /// Its colour.
    pub color: Color,
    /// How bright it is: 1 is an ordinary lamp.
    pub energy: f32,
    /// How far it reaches.
    pub radius: f32,
}

/// An after-image: a silhouette of its target as that stood when the id first appeared.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ghost {
    /// Its own number.
    pub id: Id,
    /// What it is an image of.
    pub target: Id,
    /// Its colour, with its fade in the alpha.
    pub color: Color,
}

/// A scene of the user's own.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spawn {
    /// Its own number.
    pub id: Id,
    /// The space that it is in.
    pub space: Space,
    /// Where it is.
    pub position: Point,
    /// The way that it points, if the event had one.
    pub direction: Option<Point>,
    /// The scene's path.
    pub scene: Name,
    /// What to set on it before it starts.
    pub values: Arguments,
    /// Its event, whose payload [`Player::payload`](crate::Player::payload) gives.
    pub handle: Handle,
}
