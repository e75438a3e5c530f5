//! Bringing a target in and taking it away. For each of its size, opacity and place, the newest wins.

use glam::{DVec2, Vec3};
use oomph_format::{Unit, declare};

use crate::comfort::Comfort;
use crate::effect::about::{About, Channel, Clock, Role};
use crate::effect::kind::{Before, Kind};
use crate::effect::level::Level;
use crate::effect::pool::Pool;
use crate::effect::resolver::Resolver;
use crate::effect::span::{Running, Tie};
use crate::effect::start::Start;
use crate::effect::tick::Tick;
use crate::frame::look::Look;
use crate::math::ease::Ease;
use crate::math::{INSTANT, lerp};
use crate::space::Camera;
use crate::space::{Body, Id};
use crate::value::number::Value;

/// A size of exactly 0 would be a transform that engines cannot invert.
const SMALLEST: f64 = 1e-3;

declare! {
    /// Scales the target from one size to another, as a menu opens or closes. Afterwards it has its own size again.
    /// If `from` is under 1, the target is already that small during `delay_s`.
    pub struct Resize {
        /// Its size at the start.
        from: Value = 0, unit(Unit::Factor), limits(0.0, 100.0);
        /// Its size at the end, where a held one stays.
        to: Value = 1, unit(Unit::Factor), limits(0.0, 100.0);
    }

    /// Fades the target in or out. A target that fades in is already faint during `delay_s`. One that fades out
    /// stays faded until all of the signal's effects have ended.
    pub struct Fade {
        /// Its opacity at the start, unless another fade is under way.
        from: Value = 0, limits(0.0, 1.0);
        /// Its opacity at the end.
        to: Value = 1, limits(0.0, 1.0);
    }

    /// Slides the target in or out. It waits at `from`, and stays at `to` until all of its signal's
    /// effects have ended. Give it a `fade` too, unless it starts off the screen.
    pub struct Slide {
        /// How far it is from its own place at the start, unless another slide is under way. By default it starts
        /// 24 pixels below its place. If `to` is given, it starts at its place.
        from: Option<[f64; 2]>, unit(Unit::Pixels), limits(-10000.0, 10000.0);
        /// How far it is at the end.
        to: [f64; 2] = [0, 0], unit(Unit::Pixels), limits(-10000.0, 10000.0);
    }
}

#[derive(Clone, Debug)]
enum Change {
    Size(Level, Level),
    Opacity(Level, Level),
    Offset(Vec3, Vec3),
}

#[derive(Clone, Debug)]
struct Entrance {
    change: Change,
    length_s: f64,
    /// It stays at its end for as long as its event runs, so that a closed panel does not come back.
    stays: bool,
    /// Its opacity or its offset, as last shown.
    shown: Vec3,
}

#[derive(Clone, Debug)]
pub(crate) struct Entrances {
    running: Pool<Entrance>,
    /// The targets that wait for one. It is filled before each mix.
    pub waiting: Vec<(Body, Before)>,
}

impl Kind for Resize {
    type Mixer = Entrances;
    const ABOUT: About = About::new(Channel::Target, Role::Grow)
        .lasting(0.15, Ease::OutBack)
        .good(0.1, 0.6);

    fn start(&self, start: &mut Start<'_>, entrances: &mut Self::Mixer) {
        let (from, to) = (start.level(&self.from), start.level(&self.to));
        let stays = start.timing.each.is_some() && to.at_start < from.at_start.min(1.0);
        let change = match start.comfort.reduced_motion && start.span.clock == Clock::Ui {
            true => Change::Opacity(from, to),
            false => Change::Size(from, to),
        };
        entrances.add(change, stays, start);
    }

    // A card that is to grow must not be seen whole first.
    fn before(&self, values: &mut Resolver<'_>, _: &Comfort) -> Option<Before> {
        let (from, to) = (values.number(&self.from), values.number(&self.to));
        (from < to.min(1.0)).then_some(Before::Size(from.max(SMALLEST) as f32))
    }
}

impl Kind for Fade {
    type Mixer = Entrances;
    const ABOUT: About = About::new(Channel::Target, Role::Grow)
        .lasting(0.2, Ease::OutQuad)
        .good(0.1, 0.5);

    fn start(&self, start: &mut Start<'_>, entrances: &mut Self::Mixer) {
        let (from, to) = (start.level(&self.from), start.level(&self.to));
        let stays = to.at_start < from.at_start;
        let shown = entrances.take_over(start, |it| matches!(it, Change::Opacity(..)));
        let from = shown.map_or(from, |it| f64::from(it.x).into());
        entrances.add(Change::Opacity(from, to), stays, start);
    }

    fn before(&self, values: &mut Resolver<'_>, _: &Comfort) -> Option<Before> {
        let (from, to) = (values.number(&self.from), values.number(&self.to));
        (from < to).then_some(Before::Opacity(from as f32))
    }
}

impl Slide {
    /// Its two ends, and whether it leaves.
    fn way(&self) -> ([f64; 2], [f64; 2], bool) {
        let usual = if self.to == [0.0; 2] {
            [0.0, 24.0]
        } else {
            [0.0; 2]
        };
        let from = self.from.unwrap_or(usual);
        (
            from,
            self.to,
            DVec2::from(self.to).length() > DVec2::from(from).length(),
        )
    }
}

impl Kind for Slide {
    type Mixer = Entrances;
    const ABOUT: About = About::new(Channel::Target, Role::Grow)
        .lasting(0.3, Ease::OutCubic)
        .good(0.15, 0.6);

    fn start(&self, start: &mut Start<'_>, entrances: &mut Self::Mixer) {
        let (from, to, leaves) = self.way();
        if start.comfort.reduced_motion {
            let [from, to] = [leaves, !leaves].map(|it| f64::from(it).into());
            return entrances.add(Change::Opacity(from, to), leaves, start);
        }
        let [from, to] = [from, to].map(|it| start.space.orient(it) * start.view_unit());
        let shown = entrances.take_over(start, |it| matches!(it, Change::Offset(..)));
        entrances.add(Change::Offset(shown.unwrap_or(from), to), leaves, start);
    }

    fn before(&self, _: &mut Resolver<'_>, comfort: &Comfort) -> Option<Before> {
        let (from, _, leaves) = self.way();
        (!leaves).then_some(match comfort.reduced_motion {
            true => Before::Opacity(0.0),
            false => Before::Offset(from.map(|it| it as f32)),
        })
    }
}

impl Entrances {
    pub fn new(capacity: usize) -> Self {
        Self {
            running: Pool::new(capacity, Tie::Target),
            waiting: Vec::new(),
        }
    }

    fn add(&mut self, change: Change, stays: bool, start: &mut Start<'_>) {
        let shown = match &change {
            Change::Size(from, _) | Change::Opacity(from, _) => Vec3::splat(from.at_start as f32),
            Change::Offset(from, _) => *from,
        };
        let length_s = start.length_s.unwrap_or_default().max(INSTANT);
        start.on_target(
            &mut self.running,
            Entrance {
                change,
                length_s,
                stays,
                shown,
            },
        );
    }

    /// Ends what an earlier event does to the same target, and returns where that had got to.
    fn take_over(&mut self, start: &Start<'_>, is_alike: fn(&Change) -> bool) -> Option<Vec3> {
        let earlier = |it: &Running<Entrance>| {
            it.origin.target == start.origin.target
                && it.origin.handle != start.origin.handle
                && is_alike(&it.what.change)
        };
        let at = self.running.iter().rposition(earlier)?;
        let Running { span, what, .. } = self.running.remove(at)?;
        (what.stays || !span.is_over(&start.now)).then_some(what.shown)
    }

    /// `look_of` gives the place of a target's look in the list.
    pub(super) fn mix(
        &mut self,
        tick: &mut Tick<'_>,
        looks: &mut Vec<Look>,
        mut look_of: impl FnMut(Id, &mut Vec<Look>) -> usize,
    ) {
        for (body, before) in self.waiting.drain(..) {
            let at = look_of(body.id, looks);
            let look = &mut looks[at];
            match before {
                Before::Size(size) => look.scale = [size.min(look.scale[0]); 3],
                Before::Opacity(opacity) => look.opacity = opacity.min(look.opacity),
                Before::Whole => {}
                Before::Offset(offset) => {
                    let unit = tick.library.settings.view_unit(
                        &Camera::of(body.space, tick.cameras),
                        Some(body.position.into()),
                    );
                    look.offset = (body.space.orient(offset.map(f64::from)) * unit).into();
                }
            }
        }
        self.running.retain_mut(|Running { origin, span, what }| {
            let is_there = origin.target.is_some_and(|it| !tick.positions.is_gone(it));
            let stays = what.stays && is_there && tick.instances.goes_on(origin.handle);
            tick.keep(origin, span, Tie::Target) || stays
        });
        for Running { origin, span, what } in self.running.iter_mut() {
            let Some(target) = origin.target else {
                continue;
            };
            let (at, share) = (
                look_of(target, looks),
                span.ease.at(span.age(&tick.now) / what.length_s),
            );
            let level = |from: &Level, to: &Level| {
                lerp(from.now(origin, tick), to.now(origin, tick), share)
            };
            match &what.change {
                Change::Size(from, to) => {
                    looks[at].scale = [level(from, to).max(SMALLEST) as f32; 3]
                }
                Change::Opacity(from, to) => {
                    what.shown.x = level(from, to).clamp(0.0, 1.0) as f32;
                    looks[at].opacity = what.shown.x;
                }
                Change::Offset(from, to) => {
                    what.shown = from.lerp(*to, share as f32);
                    looks[at].offset = what.shown.into();
                }
            }
        }
    }
}
