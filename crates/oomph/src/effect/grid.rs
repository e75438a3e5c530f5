//! The pixel grid. The style `pixel` is drawn as runs of its cells, so no renderer needs to know of it.

use glam::{Vec2, Vec3};

use crate::color::Color;
use crate::frame::world::Particle;
use crate::space::Camera;

/// In 3D, about how many rows it has unless the rules say.
const ROWS_3D: f32 = 200.0;
/// In metres. Nothing nearer to the eye is drawn.
const NEAREST: f32 = 0.05;

/// In 2D it lies in the level, and in 3D on the screen. Its y points down.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    camera: Camera,
    /// In 2D the side of a cell, and in 3D that as a share of the view's height.
    side: f32,
}

/// The grid at one distance from the eye.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cells {
    corner: Vec3,
    right: Vec3,
    down: Vec3,
    /// What a cell measures there.
    pub side: f32,
}

impl Grid {
    pub fn new(camera: Camera, pixel_2d: f32, given: Option<f64>) -> Self {
        let rows = camera.screen[1];
        let side = match camera.space.is_3d() {
            true => given.map_or((rows / ROWS_3D).round().max(1.0), |it| it as f32) / rows,
            false => pixel_2d,
        };
        Self { camera, side }
    }

    /// The cells around a point. `None` if that is behind the eye.
    pub fn around(&self, point: Vec3) -> Option<Cells> {
        let (camera, [right, up]) = (&self.camera, self.camera.axes());
        if !camera.space.is_3d() {
            return Some(Cells {
                corner: Vec3::ZERO,
                right,
                down: -up,
                side: self.side,
            });
        }
        let depth = camera.depth_of(point);
        (depth > NEAREST).then(|| Cells {
            corner: Vec3::from(camera.position) + Vec3::from(camera.forward) * depth,
            right,
            down: -up,
            side: self.side * camera.size_at(depth).y,
        })
    }
}

impl Cells {
    /// A direction, as it points on the grid.
    pub fn heading(&self, direction: Vec3) -> Vec2 {
        Vec2::new(direction.dot(self.right), direction.dot(self.down))
    }

    pub fn column_and_row(&self, point: Vec3) -> Vec2 {
        self.heading(point - self.corner) / self.side
    }

    pub fn point(&self, at: Vec2) -> Vec3 {
        self.corner + (self.right * at.x + self.down * at.y) * self.side
    }

    /// The nearest corner of a cell.
    pub fn snap(&self, point: Vec3) -> Vec3 {
        self.point(self.column_and_row(point).round())
    }

    /// A box of whole cells, by its top left one.
    pub fn run(&self, first: Vec2, size: Vec2, color: Color) -> Particle {
        Particle {
            position: self.point(first + size / 2.0).into(),
            length: size.x * self.side,
            axis: [1.0, 0.0, 0.0],
            width: size.y * self.side,
            color,
        }
    }
}
