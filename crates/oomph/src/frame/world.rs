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
    /// The columns and the rows of frames that the texture holds.
    pub frames: [u32; 2],
    /// The column and the row that each particle shows. Empty if there is only one frame.
    pub shown_frames: Vec<[u8; 2]>,
    /// In 2D, the z-index that the rule asks for. Without one, they lie over the level's bodies.
    pub z_index: Option<i32>,
    pub(crate) keeps_shape: bool,
}

impl ParticleBatch {
    /// What to multiply each particle's `length` by, for a texture of this width and height.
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
