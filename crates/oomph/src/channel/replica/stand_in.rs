//! A replica that takes its target's place.

use std::ops::Range;

use glam::{Affine3A, Mat3, Vec3};

use crate::color::Color;
use crate::effect::start::Start;
use crate::effect::tick::Tick;
use crate::frame::look::Look;
use crate::frame::replica::Replica;
use crate::space::{Body, Id};

/// How long the effects that were fired with it may take.
const LOOKS_LAST_S: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Target {
    NotSeenYet,
    Stays,
    Left,
    /// It is its own again, as when a game takes it from a pool.
    Apart,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct StandIn {
    pub id: Id,
    pub body: Body,
    hide_s: f64,
    only_if_gone: bool,
    target: Target,
}

/// A body whose size the game has not given is taken for a usual one.
pub(super) fn sized(body: Body, unit: f32) -> Body {
    let size = body.size();
    let body = if size.y > 0.0 {
        body
    } else {
        body.reaching(16.0 * unit, 16.0 * unit)
    };
    if size.x > 0.0 {
        body
    } else {
        body.spanning(body.size().y / 2.0, body.size().y / 2.0)
    }
}

/// A replica of a body with nothing done to it.
pub(super) fn plain(id: Id, body: Body, pieces: Range<usize>) -> Replica {
    Replica {
        id,
        target: body.id,
        space: body.space,
        origin: body.position,
        pieces,
        is_live: false,
        is_on_ground: false,
        stands_in: true,
        is_still: false,
        flash: Color::default(),
        tint: Color::default(),
        opacity: 1.0,
        outline: None,
        dissolve: None,
    }
}

pub(super) fn wear(replica: &mut Replica, look: &Look) {
    (replica.flash, replica.tint) = (replica.flash.under(look.flash), look.tint);
    replica.opacity *= if look.hidden { 0.0 } else { look.opacity };
}

/// What a look does to the points of a body's picture.
pub(super) fn deformation(body: Body, look: &Look) -> Affine3A {
    let about =
        |point: Vec3, change: Mat3| Affine3A::from_mat3_translation(change, point - change * point);
    let (middle, up) = (body.to_middle(), body.space.up());
    let slant = look
        .slant
        .map_or(Mat3::IDENTITY, |it| Mat3::from_cols_array_2d(&it));
    let scaled = about(
        middle - up * body.size().y / 2.0 * look.pivot,
        slant * Mat3::from_diagonal(look.scale.into()),
    );
    let turned = about(
        middle,
        Mat3::from_rotation_z(-up.y * look.rotation_deg.to_radians()),
    );
    Affine3A::from_translation(look.offset.into()) * turned * scaled
}

impl StandIn {
    /// Its target may have gone already. It outlives that, so its effect is cut loose from it.
    pub fn new(start: &mut Start<'_>, hide_s: f64, only_if_gone: bool) -> Option<Self> {
        start.required_target();
        let body = sized(start.target?, start.unit());
        start.origin.target = None;
        Some(Self {
            id: start.next_id(),
            body,
            hide_s,
            only_if_gone,
            target: Target::NotSeenYet,
        })
    }

    /// Looks at what has become of its target. `false` if it is not to be shown after all.
    pub fn follow(&mut self, age_s: f64, tick: &mut Tick<'_>) -> bool {
        if !self.stands_in() {
            return true;
        }
        self.target = match (self.target, tick.is_leaving(self.body.id)) {
            (Target::NotSeenYet, false) if self.only_if_gone => return false,
            (Target::Left, false) => Target::Apart,
            (Target::Stays | Target::Left, _) if age_s >= self.hide_s.max(LOOKS_LAST_S) => {
                Target::Apart
            }
            (_, true) => Target::Left,
            (_, false) => Target::Stays,
        };
        true
    }

    pub fn stands_in(&self) -> bool {
        self.target != Target::Apart
    }

    pub fn hides_target(&self, age_s: f64) -> bool {
        self.target == Target::Stays && age_s < self.hide_s
    }
}
