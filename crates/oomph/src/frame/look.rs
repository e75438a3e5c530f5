//! How cameras and targets differ from what the game has set.

use glam::{Mat3, Vec3};

use crate::color::Color;
use crate::space::{Id, Point};

/// How one camera's picture differs from the game's.
///
/// `offset`, `roll_deg`, `rotation_deg`, `shift` and `zoom` are jolts, for the picture alone. `pan` and
/// `held_zoom` last, so that aiming should follow them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// The camera's number.
    pub camera: Id,
    /// The trauma that it feels, before comfort settings.
    pub trauma: f32,
    /// In 2D, how far to move the camera, in pixels.
    pub offset: [f32; 2],
    /// In 2D, how far to turn the camera, clockwise.
    pub roll_deg: f32,
    /// In 3D, how far to turn the camera: pitch, yaw and roll.
    pub rotation_deg: [f32; 3],
    /// In 3D, how far to move the camera, in the world's axes.
    pub shift: Point,
    /// How much to magnify the picture.
    pub zoom: f32,
    /// How far the view has travelled from the camera, in the axes of its space.
    pub pan: Point,
    /// A further magnification, from held zooms.
    pub held_zoom: f32,
}

impl View {
    pub(crate) const STILL: Self = Self {
        camera: 0,
        trauma: 0.0,
        offset: [0.0; 2],
        roll_deg: 0.0,
        rotation_deg: [0.0; 3],
        shift: [0.0; 3],
        zoom: 1.0,
        pan: [0.0; 3],
        held_zoom: 1.0,
    };

    /// Whether the picture is exactly the game's.
    pub fn is_still(&self) -> bool {
        *self
            == Self {
                camera: self.camera,
                trauma: self.trauma,
                ..Self::STILL
            }
    }

    /// Whether `pan` or `held_zoom` is in play.
    pub fn has_travelled(&self) -> bool {
        self.pan != [0.0; 3] || self.held_zoom != 1.0
    }
}

/// A card that is pressed down where the pointer is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tilt {
    /// Where the pointer is, from −1 to 1 across the card and down it. Its shine is there.
    pub pointer: [f32; 2],
    /// How far the card tips with the pointer at its edge.
    pub angle_deg: f32,
    /// How bright its shine is, from 0 to 1.
    pub shine: f32,
}

impl Tilt {
    /// How far its right edge, and its bottom one, are turned away.
    pub fn degrees(self) -> [f32; 2] {
        self.pointer.map(|it| it * self.angle_deg)
    }
}

/// How one target differs from what the game has set.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Look {
    /// The target's number.
    pub target: Id,
    /// The colour to mix over it, last. The alpha is how much: at 1 it is a solid silhouette.
    pub flash: Color,
    /// In 3D, how brightly the flash glows.
    pub emission: f32,
    /// The colour to dye it, keeping its shading. The alpha is how much.
    pub tint: Color,
    /// Whether it is in the hidden turn of a blink.
    pub hidden: bool,
    /// Whether a shader among the frame's `user_effects` is on it.
    pub has_shader: bool,
    /// Its scale along the axes of its space.
    pub scale: Point,
    /// The point that it is scaled about: from 0, its centre, to 1, its feet.
    pub pivot: f32,
    /// How far it is moved, in the axes of its space.
    pub offset: Point,
    /// How far it is turned about its centre, clockwise as seen along −z.
    pub rotation_deg: f32,
    /// Where a lean and a stretch by its own speed take the x, y and z axes of its space. Apply it after
    /// `scale`, about the same point.
    pub slant: Option<[Point; 3]>,
    /// What to multiply its alpha by.
    pub opacity: f32,
    /// In 2D, how it is tipped out of the screen's plane. Where that cannot be drawn, use [`flattened`](Self::flattened).
    pub tilt: Option<Tilt>,
}

impl Look {
    /// The look of a target that nothing acts on.
    #[inline]
    pub fn at_rest(target: Id) -> Self {
        Self {
            target,
            flash: Color::default(),
            emission: 0.0,
            tint: Color::default(),
            hidden: false,
            has_shader: false,
            scale: [1.0; 3],
            pivot: 0.0,
            offset: [0.0; 3],
            rotation_deg: 0.0,
            slant: None,
            opacity: 1.0,
            tilt: None,
        }
    }

    /// The same with its tilt as a slant, and its shine as a faint flash.
    #[must_use]
    #[inline]
    pub fn flattened(self) -> Self {
        match self.tilt {
            Some(_) => self.with_tilt_as_slant(false),
            None => self,
        }
    }

    pub(crate) fn with_tilt_as_slant(mut self, is_3d: bool) -> Self {
        let Some(tilt) = self.tilt.take() else {
            return self;
        };
        let [across, down] = tilt.degrees().map(f32::to_radians);
        let mut turn = Mat3::from_rotation_y(across) * Mat3::from_rotation_x(down);
        if !is_3d {
            (turn.x_axis.z, turn.y_axis.z, turn.z_axis) = (0.0, 0.0, Vec3::Z);
        }
        let slant = self
            .slant
            .map_or(Mat3::IDENTITY, |it| Mat3::from_cols_array_2d(&it));
        self.slant = Some((turn * slant).to_cols_array_2d());
        if self
            .flash
            .keep_stronger(Color::WHITE.faded(0.4 * f64::from(tilt.shine)))
        {
            self.emission = 1.0;
        }
        self
    }

    /// Whether it is flashed or tinted.
    #[inline]
    pub fn is_colored(&self) -> bool {
        self.flash.a > 0.0 || self.tint.a > 0.0
    }

    /// Whether it is scaled, slanted, moved or turned.
    #[inline]
    pub fn is_deformed(&self) -> bool {
        self.scale != [1.0; 3]
            || self.offset != [0.0; 3]
            || self.rotation_deg != 0.0
            || self.slant.is_some()
    }
}
