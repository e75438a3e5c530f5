//! The arc of a cut.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};
use oomph_format::{Unit, declare};

use crate::channel::world::stroke::{Section, Stroke};
use crate::color::Color;
use crate::effect::about::{About, Channel, Role};
use crate::effect::kind::Kind;
use crate::effect::pool::Pool;
use crate::effect::positions::Spot;
use crate::effect::span::Running;
use crate::effect::start::{Anchor, Start};
use crate::effect::tick::Tick;
use crate::frame::Frame;
use crate::math::ease::Ease;
use crate::math::turned;
use crate::space::Camera;
use crate::value::bindable::{Bindable, Vector};
use crate::value::number::Value;

const SECTIONS: usize = 25;
/// The share of the arc that shows at once, and the share of its time in which the rest is drawn.
const AT_ONCE: f32 = 0.55;
const SWING: f64 = 0.35;

declare! {
    /// Draws the arc of a cut around the target. The arc moves with the target. In 3D it faces the camera.
    pub struct Slash {
        /// Its colour. Its edge is nearly white.
        color: Bindable<Color> = "#59c8ff";
        /// How far its edge is from its centre.
        radius: Value = 34, unit(Unit::Pixels), limits(0.0, 10000.0), good(20.0, 64.0);
        /// How thick it is at most.
        width: Value = 14, unit(Unit::Pixels), limits(0.0, 10000.0), good(6.0, 24.0);
        /// How far round it goes.
        arc_deg: Value = 160, unit(Unit::Degrees), limits(1.0, 720.0), good(90.0, 240.0);
        /// Swings up instead of down.
        flip: bool = false;
        /// The way that its middle points. With none in the payload, from its `source` to the target, or else right.
        direction: Bindable<Vector> = "@signal.direction";
        /// Moves it that way. At minus its radius, it cuts through the target.
        forward: Value = 0, unit(Unit::Pixels), limits(-10000.0, 10000.0);
        /// Its centre.
        position: Bindable<Vector> = "@signal.position";
        /// A shift from there.
        offset: [f64; 2] = [0, 0], unit(Unit::Pixels), limits(-10000.0, 10000.0);
    }
}

#[derive(Clone, Debug)]
pub(crate) struct RunningSlash {
    stroke: Stroke,
    spot: Spot,
    direction: Option<Vec3>,
    radius: f32,
    width: f32,
    forward: f32,
    /// In radians. A negative one swings up.
    arc: f32,
}

impl Kind for Slash {
    type Mixer = Pool<RunningSlash>;
    const ABOUT: About = About::new(Channel::World, Role::Other)
        .lasting(0.2, Ease::InQuad)
        .good(0.1, 0.35);

    fn start(&self, start: &mut Start<'_>, slashes: &mut Self::Mixer) {
        let spot = start.spot(&self.position, Anchor::Center, self.offset);
        let slash = RunningSlash {
            stroke: Stroke {
                space: spot.space,
                color: start.values.color(&self.color),
                unit: start.unit(),
                has_edge: true,
            },
            spot,
            direction: start.direction(&self.direction),
            radius: start.length(&self.radius),
            width: start.length(&self.width),
            forward: start.length(&self.forward),
            arc: start.number(&self.arc_deg).to_radians() as f32
                * if self.flip { -1.0 } else { 1.0 },
        };
        slashes.add(start.running(slash));
    }
}

pub(super) fn show(
    Running { span, what, .. }: &mut Running<RunningSlash>,
    tick: &mut Tick<'_>,
    frame: &mut Frame,
) {
    let camera = Camera::of(what.spot.space, tick.cameras);
    let ([right, up], progress) = (camera.axes(), span.progress(&tick.now));
    let seen = what
        .direction
        .map(|it| Vec2::new(it.dot(right), it.dot(up)));
    let aim = seen
        .filter(|it| it.length() > 0.2)
        .map_or(Vec2::X, Vec2::normalize);
    let in_plane = |flat: Vec2| right * flat.x + up * flat.y;
    let mut centre = what.spot.follow(tick.positions) + in_plane(aim) * what.forward;
    if camera.space.is_3d() {
        // Or the body that it cuts would hide it.
        centre -= Vec3::from(camera.forward) * 0.6 * what.radius;
    }
    let head = AT_ONCE + (1.0 - AT_ONCE) * Ease::OutQuad.at(progress / SWING) as f32;
    let spent = span.ease.at(progress).clamp(0.0, 1.0) as f32;
    let mut sections: [_; SECTIONS] = std::array::from_fn(|at| {
        let along = at as f32 / (SECTIONS - 1) as f32;
        let share = 0.8 * spent + (head - 0.8 * spent) * along;
        // Down is clockwise on the right, and the other way on the left.
        let out = in_plane(turned((0.5 - share) * what.arc * aim.x.signum()).rotate(aim));
        let width = what.width.min(what.radius)
            * libm::sinf(PI * along * along.sqrt()).max(0.0)
            * (1.0 - 0.5 * spent);
        Section {
            inner: centre + out * (what.radius - width),
            outer: centre + out * what.radius,
            strength: (0.45 + along).min(1.0) * (1.0 - spent * spent),
        }
    });
    what.stroke.draw(&mut sections, tick, frame);
}
