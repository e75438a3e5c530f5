//! Cutting a body into shards. It is halved again and again, so each shard is what a few planes leave.

use std::sync::LazyLock;

use glam::Vec3;

use crate::frame::replica::Piece;
use crate::math::{signed, turned};
use crate::space::Body;

pub(super) const MOST_SHARDS: usize = 1 << Piece::CUTS;
const POINTS: usize = 2 * MOST_SHARDS;

type Cuts = [[f32; 4]; Piece::CUTS];

/// Points spread evenly over a disc. They stand for the picture, which the core never sees.
static DISC: LazyLock<[Vec3; POINTS]> = LazyLock::new(|| {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    std::array::from_fn(|at| {
        let point = turned(GOLDEN_ANGLE * at as f32) * ((at as f32 + 0.5) / POINTS as f32).sqrt();
        point.extend(turned(1.7 * at as f32).x * (1.0 - point.length_squared()).sqrt())
    })
});

struct Cutter<'a, F> {
    rng: &'a mut fastrand::Rng,
    is_3d: bool,
    /// The side of the pixels that cuts run between, and a corner of one.
    pixels: Option<(f32, Vec3)>,
    add: F,
}

/// Whole numbers sort several times as fast as points that are measured at each comparison.
fn sort_along(points: &mut [Vec3], normal: Vec3) {
    let (mut keys, mut unsorted) = ([0; POINTS], [Vec3::ZERO; POINTS]);
    for (at, point) in points.iter().enumerate() {
        let bits = point.dot(normal).to_bits().cast_signed();
        let rising = bits ^ ((bits >> 31) & i32::MAX);
        (keys[at], unsorted[at]) = (i64::from(rising) << 32 | at as i64, *point);
    }
    keys[..points.len()].sort_unstable();
    for (point, key) in points.iter_mut().zip(keys) {
        *point = unsorted[key as usize % POINTS];
    }
}

/// The top left corner of a 2D body's picture.
pub(super) fn corner(body: Body) -> Vec3 {
    Vec3::new(-body.sides[0], -body.head, 0.0)
}

/// Gives `add` the middle of each shard, about how far it reaches from that, and its cuts.
pub(super) fn cut(
    body: Body,
    count: usize,
    pixel: Option<f32>,
    rng: &mut fastrand::Rng,
    add: impl FnMut(Vec3, f32, Cuts),
) {
    let (half, is_3d) = (body.size() / 2.0, body.space.is_3d());
    let half = half.extend(if is_3d { 0.7 * half.min_element() } else { 0.0 });
    let mut points = DISC.map(|point| body.to_middle() + point * half);
    let pixels = pixel.map(|side| (side, corner(body)));
    Cutter {
        rng,
        is_3d,
        pixels,
        add,
    }
    .split(&mut points, count, Piece::WHOLE.cuts, 0);
}

impl<F: FnMut(Vec3, f32, Cuts)> Cutter<'_, F> {
    fn on_grid(&self, point: Vec3) -> Vec3 {
        self.pixels.map_or(point, |(side, corner)| {
            corner + ((point - corner) / side).round() * side
        })
    }

    fn split(&mut self, points: &mut [Vec3], count: usize, cuts: Cuts, depth: usize) {
        if count <= 1 {
            let middle = self.on_grid(points.iter().sum::<Vec3>() / points.len() as f32);
            let reach = points
                .iter()
                .map(|it| it.distance(middle))
                .fold(0.0, f32::max);
            return (self.add)(middle, reach, cuts);
        }
        let (low, high) = points
            .iter()
            .fold((Vec3::MAX, Vec3::MIN), |(low, high), it| {
                (low.min(*it), high.max(*it))
            });
        let mut normal = Vec3::AXES[(high - low).max_position()];
        if self.pixels.is_none() {
            let askew = Vec3::new(
                signed(self.rng),
                signed(self.rng),
                signed(self.rng) * f32::from(self.is_3d),
            );
            normal = (normal + 0.75 * askew).normalize();
        }
        sort_along(points, normal);
        let (near, far) = points.split_at_mut(points.len() * (count / 2) / count);
        let through = self.on_grid(near[near.len() - 1].midpoint(far[0]));
        for (side, count, normal) in [(near, count / 2, normal), (far, count - count / 2, -normal)]
        {
            let mut cuts = cuts;
            cuts[depth] = normal.extend(through.dot(normal)).into();
            self.split(side, count, cuts, depth + 1);
        }
    }
}
