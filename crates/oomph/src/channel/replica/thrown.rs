//! A picture that is thrown, whole or in shards, and stays where it lands.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Mat3, Vec3, Vec4};

use crate::channel::replica::cuts;
use crate::channel::replica::rim::Rim;
use crate::channel::replica::stand_in::StandIn;
use crate::color::Color;
use crate::effect::flight::{Flight, Forces, Terrain};
use crate::effect::tick::Tick;
use crate::frame::replica::Piece;
use crate::math::ease::Ease;
use crate::math::{signed, sine};
use crate::space::{Id, Point};

/// How long a corpse takes to fall over, and to darken.
const FALL_S: f32 = 0.4;
/// How long shards keep their colour, and how long they then take to darken.
const BRIGHT_S: f32 = 1.0;
/// A shard in 3D is its whole mesh drawn once more.
const COST_IN_3D: usize = 6;

#[derive(Clone, Copy, Debug)]
pub(super) enum Form {
    /// With the colour that they are dimmed by.
    Shards(usize, Color),
    /// With how far it turns, and the colour that it is dimmed by.
    Corpse(Option<f32>, Color),
}

#[derive(Clone, Debug)]
pub(super) struct Thrown {
    pub stand_in: StandIn,
    pub form: Form,
    pub direction: Option<Vec3>,
    pub speed: f32,
    pub lift: f32,
    pub forces: Forces,
    pub unit: f32,
    pub seed: u64,
    /// Found in its first step.
    pub terrain: Option<Terrain>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Shard {
    pub owner: Id,
    cuts: [[f32; 4]; Piece::CUTS],
    rim: Option<Rim>,
    /// The point of the picture that it turns about.
    middle: Vec3,
    axis: Vec3,
    flight: Flight,
    /// How far it turns in all, if it does not spin freely.
    fall: Option<f32>,
    /// Its axes and its position, once those no longer change. Most shards lie still.
    still: Option<([Point; 3], Point)>,
}

impl Thrown {
    pub fn count(&self) -> usize {
        match self.form {
            Form::Shards(count, _) => count,
            Form::Corpse(..) => 1,
        }
    }

    /// How much of the capacity it takes.
    pub fn cost(&self) -> usize {
        self.count()
            * if self.stand_in.body.space.is_3d() {
                COST_IN_3D
            } else {
                1
            }
    }

    pub fn shade(&self, age_s: f32) -> Color {
        match self.form {
            Form::Shards(_, color) => color.faded((age_s / BRIGHT_S - 1.0).clamp(0.0, 1.0).into()),
            Form::Corpse(_, color) => color.faded((age_s / FALL_S).min(1.0).into()),
        }
    }

    fn pixel(&self, tick: &Tick<'_>) -> Option<f32> {
        let space = self.stand_in.body.space;
        Some(
            tick.grid(space)
                .filter(|_| !space.is_3d())?
                .around(Vec3::ZERO)?
                .side,
        )
    }

    pub fn launch(&mut self, shards: &mut Vec<Shard>, tick: &mut Tick<'_>) {
        let (body, rng) = (self.stand_in.body, &mut fastrand::Rng::with_seed(self.seed));
        let (origin, size, is_3d) = (Vec3::from(body.position), body.size(), body.space.is_3d());
        let terrain = Terrain::around(
            body.space,
            origin + body.to_middle(),
            size.y / 2.0,
            self.unit,
            Some(body.id),
            tick,
        );
        self.terrain = Some(terrain);
        let along = self.direction.map(|it| terrain.along(it));
        let (count, throw) = (self.count() as f32, &mut rng.fork());
        cuts::cut(
            body,
            self.count(),
            self.pixel(tick),
            rng,
            |middle, reach, cuts| {
                let aside = Vec3::new(signed(throw), 0.0, signed(throw) * terrain.depth);
                let (velocity, spin, axis, radius, fall) = match self.form {
                    Form::Shards(..) => {
                        let out = (middle - body.to_middle()) / size.max_element() * 2.0;
                        let out = out.with_y(out.y * body.space.up().y) + 0.6 * aside;
                        let push =
                            along.map_or(out, |it| 0.7 * out + it * (0.25 + 0.65 * throw.f32()));
                        let axis = Vec3::new(signed(throw), signed(throw), signed(throw))
                            .normalize_or(Vec3::Z);
                        let side = match is_3d {
                            true => libm::cbrtf(size.x * size.y * size.min_element() * 0.4 / count),
                            false => (size.element_product() * 0.75 / count).sqrt(),
                        };
                        let velocity =
                            push * self.speed + Vec3::Y * self.lift * (0.55 + 0.75 * throw.f32());
                        (
                            velocity,
                            (0.6 + 1.6 * throw.f32()).copysign(push.x),
                            axis,
                            // A long one may meet a wall with its end.
                            (0.36 * side).max(0.65 * reach * f32::from(!is_3d)),
                            None,
                        )
                    }
                    Form::Corpse(turn, _) => {
                        let push = along.unwrap_or(0.4 * aside);
                        // What is tall falls on its side, and what is flat on its back.
                        let turn =
                            turn.unwrap_or(if size.y > 0.8 * size.x { PI / 2.0 } else { PI });
                        let (sin, cos) = libm::sincosf(turn);
                        let radius =
                            0.45 * (size.x * sin.abs()).max(size.y * cos.abs()).min(size.y);
                        let axis = Vec3::Y.cross(push).normalize_or(Vec3::Z);
                        let turn = if is_3d { turn } else { turn.copysign(push.x) };
                        (
                            push * self.speed + Vec3::Y * self.lift,
                            0.0,
                            axis,
                            radius,
                            Some(turn),
                        )
                    }
                };
                let flight = Flight::new(
                    terrain.start(origin + middle),
                    velocity,
                    [0.0, spin],
                    radius,
                );
                shards.push(Shard {
                    owner: self.stand_in.id,
                    cuts,
                    rim: (fall.is_none() && !is_3d).then(|| Rim::new(body, middle, cuts, radius)),
                    middle,
                    axis: if is_3d { axis } else { Vec3::Z },
                    flight,
                    fall,
                    still: None,
                });
            },
        );
    }

    /// Moves its shards on, and gives the piece of each. `left` goes from 1 to 0 as they shrink away.
    /// It says whether all lie still.
    pub fn pieces(
        &self,
        shards: &mut [Shard],
        age_s: f32,
        deformation: Affine3A,
        left: f32,
        tick: &mut Tick<'_>,
        pieces: &mut Vec<Piece>,
    ) -> bool {
        let Some(terrain) = &self.terrain else {
            return false;
        };
        let (origin, pixel) = (Vec3::from(self.stand_in.body.position), self.pixel(tick));
        let is_3d = self.stand_in.body.space.is_3d();
        pieces.reserve(shards.len());
        let is_plain = deformation == Affine3A::IDENTITY && left == 1.0 && pixel.is_none();
        for (nth, it) in shards.iter_mut().enumerate() {
            if let Some((axes, position)) = it.still.filter(|_| is_plain) {
                pieces.push(Piece {
                    axes,
                    position,
                    cuts: it.cuts,
                });
                continue;
            }
            it.flight
                .advance(age_s, self.forces, terrain, tick.surroundings);
            let mut turns = it.fall.map_or(it.flight.turns(age_s), |all| {
                all / TAU * Ease::OutQuad.at((age_s / FALL_S).into()) as f32
            });
            let mut middle = terrain.shown(it.flight.position(age_s, self.forces));
            if !is_plain {
                middle += deformation.transform_point3(it.middle) - it.middle;
            }
            let mut size = if it.flight.is_lost() { 0.0 } else { left };
            if pixel.is_some() {
                turns = (turns * 4.0).round() / 4.0;
                // They go one by one.
                size = f32::from(size * self.count() as f32 > nth as f32);
            }
            let turn = match is_3d {
                true => Mat3::from_axis_angle(it.axis, TAU * turns),
                false => {
                    let [sin, cos, ..] = sine(Vec4::new(turns, turns + 0.25, 0.0, 0.0)).to_array();
                    Mat3::from_cols(Vec3::new(cos, sin, 0.0), Vec3::new(-sin, cos, 0.0), Vec3::Z)
                }
            };
            if let Some(rim) = &it.rim {
                // Not at once, since the shards start as the whole picture.
                middle.y -= rim.overhang(turn.row(1).truncate()) * (age_s / FALL_S).min(1.0);
            }
            if let Some(pixel) = pixel {
                middle = (middle / pixel).round() * pixel;
            }
            let axes = if is_plain {
                turn
            } else {
                turn * Mat3::from(deformation.matrix3)
            } * size;
            let (axes, position) = (
                axes.to_cols_array_2d(),
                (middle - origin - axes * it.middle).into(),
            );
            it.still =
                (is_plain && it.flight.is_resting() && age_s >= FALL_S).then_some((axes, position));
            pieces.push(Piece {
                axes,
                position,
                cuts: it.cuts,
            });
        }
        is_plain && shards.iter().all(|it| it.still.is_some())
    }
}
