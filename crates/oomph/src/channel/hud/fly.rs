//! Pictures that fly to a node, as coins do to their counter.

use std::collections::VecDeque;
use std::f64::consts::TAU;

use glam::Vec2;
use oomph_format::{Name, Unit, declare};

use crate::color::Color;
use crate::effect::about::{About, Channel, Role};
use crate::effect::facts::Facts;
use crate::effect::kind::Kind;
use crate::effect::level::Level;
use crate::effect::pool::Pool;
use crate::effect::span::Running;
use crate::effect::start::{Anchor, Start};
use crate::effect::tick::Tick;
use crate::event::Datum;
use crate::frame::Frame;
use crate::frame::hud::{Counter, Flyer};
use crate::math::INSTANT;
use crate::math::ease::Ease;
use crate::space::Body;
use crate::value::bindable::{Bindable, Vector};
use crate::value::number::Value;
use crate::value::texture::Texture;
use crate::value::whole::Whole;

const GOLD: Color = Color::new(1.0, 0.8, 0.22, 1.0);
/// The share of a flight in which the pictures burst out of their source.
const BURST: f64 = 0.35;
/// However many there are, the last arrives at most this long after the first.
const LONGEST_STREAM_S: f64 = 1.0;
const FADE_S: f64 = 0.2;
const SPIN_HZ: f64 = 1.6;

declare! {
    /// Sends pictures, such as coins, to a node, which may be in the HUD. `duration_s` is how long the first one
    /// flies. If that node is freed, they fade. With `total` and `amount`, that node's number counts up as they
    /// arrive.
    pub struct Fly {
        /// Where they go: a node in the payload, or a node's name, path or group.
        to: Bindable<Name> = "@signal.to";
        /// How many there are, but never more than `amount`.
        count: Value = 8, limits(1.0, 200.0), good(3.0, 20.0);
        /// A built-in shape, or the path of an image.
        texture: Texture = "coin";
        /// What the texture is multiplied by. By default white for an image, and gold for a shape.
        color: Option<Bindable<Color>>;
        /// The height of each.
        size: Value = 16, unit(Unit::Pixels), limits(1.0, 1000.0), good(8.0, 32.0);
        /// Where they start.
        position: Bindable<Vector> = "@signal.position";
        /// How far they scatter before they set off.
        spread: Value = 48, unit(Unit::Pixels), limits(0.0, 1000.0), good(10.0, 60.0);
        /// How far their paths bow, as a share of their length.
        curve: Value = 0.2, limits(-1.0, 1.0), good(0.0, 0.4);
        /// The time from one's arrival to the next one's.
        spacing_s: f64 = 0.06, unit(Unit::Seconds), limits(0.0, 1.0), good(0.03, 0.12);
        /// The signal that each fires at that node as it arrives, with `index`, `count` and `last`. The game is
        /// told of it too, as of an `emit`.
        arrive: Name = "arrive";
        /// What they are worth together.
        amount: Whole = "@signal.amount";
        /// The number that the node shows once all have arrived.
        total: Whole = "@signal.total";
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Coin {
    flyer: Flyer,
    size: Level,
    pub to: Body,
    pub signal: Name,
    pub index: u32,
    pub count: u32,
    pub seed: u64,
    /// The first one's flight, and how much later this one arrives.
    flight_s: f64,
    wait_s: f64,
    /// Its share of the amount, and the total.
    worth: Option<(i64, i64)>,
    /// Its age when its destination went.
    lost_at_s: Option<f64>,
}

impl Coin {
    pub fn is_lost(&self) -> bool {
        self.lost_at_s.is_some()
    }
}

impl Kind for Fly {
    type Mixer = Pool<Coin>;
    const ABOUT: About = About::new(Channel::World, Role::Other)
        .lasting(0.7, Ease::InQuad)
        .good(0.4, 1.2)
        .example(r#"{ "to": "@signal.source" }"#);

    fn start(&self, start: &mut Start<'_>, coins: &mut Self::Mixer) {
        let Some(to) = self.destination(start) else {
            return;
        };
        let inputs = start.values.inputs;
        let (amount, total) = (self.amount.get(inputs), self.total.get(inputs));
        let most = amount.map_or(u64::MAX, |it| it.unsigned_abs().max(1));
        let count = (start.number(&self.count).round() as u64).min(most) as u32;
        let (from, scale) = (
            start.spot(&self.position, Anchor::Center, [0.0; 2]),
            start.library.settings.screen_unit(start.cameras),
        );
        let usual = if self.texture.asset().is_some() {
            Color::WHITE
        } else {
            GOLD
        };
        let color = self
            .color
            .as_ref()
            .map_or(usual, |it| start.values.color(it));
        let (flight_s, turn) = (
            start.length_s.unwrap_or_default().max(INSTANT),
            start.values.rng.f64(),
        );
        let spacing_s = self.spacing_s.min(LONGEST_STREAM_S / f64::from(count));
        let size = start.level(&self.size);
        let worth_of = |first: u32| {
            amount.map(|it| (i128::from(it) * i128::from(first) / i128::from(count)) as i64)
        };
        for index in 0..count {
            // The golden angle spreads any number of them evenly.
            let (sin, cos) = libm::sincos(TAU * (turn + 0.382 * f64::from(index)));
            let reach = start.number(&self.spread) * scale * (0.45 + 0.55 * start.values.rng.f64());
            let flyer = Flyer {
                id: start.next_id(),
                from: (from.space, from.point.into()),
                to: (to.space, to.position),
                texture: self.texture.clone(),
                color,
                size: scale as f32,
                width: 1.0,
                scatter: Vec2::new(cos as f32, sin as f32) * reach as f32,
                progress: 0.0,
                bow: (start.number(&self.curve) * (0.6 + 0.8 * start.values.rng.f64())) as f32,
            };
            let wait_s = spacing_s * f64::from(index);
            let share = worth_of(index + 1)
                .zip(worth_of(index))
                .map(|(after, before)| after - before);
            let mut coin = start.running(Coin {
                flyer,
                size: size.clone(),
                to,
                signal: self.arrive.clone(),
                index,
                count,
                seed: 0,
                flight_s,
                wait_s,
                worth: share.zip(total),
                lost_at_s: None,
            });
            coin.what.seed = start.values.rng.u64(..);
            // It must outlast this step, or its arrival would be missed.
            coin.span.end = (coin.span.start + flight_s + wait_s)
                .max(start.now[coin.span.clock] + 2.0 * INSTANT);
            coins.add(coin);
        }
    }

    fn facts(&self) -> Facts<'_> {
        Facts {
            texture: Some(&self.texture),
            destination: Some(&self.to),
            fires: Some(&self.arrive),
            hands_over_payload: true,
            ..Facts::default()
        }
    }
}

impl Fly {
    fn destination(&self, start: &mut Start<'_>) -> Option<Body> {
        let (name, found) = match &self.to {
            Bindable::Bound(key) => (
                &key.0,
                start.event.payload.get(&key.0).and_then(Datum::body),
            ),
            Bindable::Literal(name) => (
                name,
                start
                    .event
                    .parts
                    .iter()
                    .find(|it| it.0 == *name)
                    .map(|it| it.1.sanitized()),
            ),
        };
        if found.is_none() {
            start.values.warn("destination", name, || match self.to {
                Bindable::Bound(_) => format!("flies to the node `{name}` of its payload, which has none. Pass {{\"{name}\": …}} to `fire`."),
                Bindable::Literal(_) => format!("flies to `{name}`, but no node has that name, path or group."),
            });
        }
        found
    }
}

pub(super) fn mix(coins: &mut VecDeque<Running<Coin>>, tick: &mut Tick<'_>, frame: &mut Frame) {
    // A running `count` has the last word.
    let counted = frame.counters.len();
    for Running {
        origin,
        span,
        what: coin,
    } in coins.iter_mut().rev()
    {
        let age_s = span.age(&tick.now);
        coin.to.position = tick
            .positions
            .watch(coin.to.id)
            .map_or(coin.to.position, Into::into);
        if tick.positions.is_gone(coin.to.id) && !coin.is_lost() {
            (coin.lost_at_s, span.end) = (Some(age_s), span.start + age_s + FADE_S);
        }
        let mut flyer = coin.flyer(age_s, span.ease, tick);
        flyer.size *= coin.size.now(origin, tick) as f32;
        frame.flyers.push(flyer);
        let Some((share, total)) = coin.worth.filter(|_| !coin.is_lost()) else {
            continue;
        };
        match frame.counters.iter().position(|it| it.target == coin.to.id) {
            Some(at) if at < counted => {}
            Some(at) => frame.counters[at].value = frame.counters[at].value.saturating_sub(share),
            None => frame.counters.push(Counter {
                target: coin.to.id,
                value: total.saturating_sub(share),
                end: total,
                format: None,
                separator: None,
            }),
        }
    }
}

impl Coin {
    fn flyer(&self, age_s: f64, ease: Ease, tick: &Tick<'_>) -> Flyer {
        let mut flyer = self.flyer.clone();
        flyer.to.1 = self.to.position;
        let moved_s = self.lost_at_s.unwrap_or(age_s);
        let burst = Ease::OutCubic.at(age_s / (BURST * self.flight_s));
        let leaves_s = self.wait_s + 0.5 * BURST * self.flight_s;
        let flown =
            ((moved_s - leaves_s) / (self.flight_s + self.wait_s - leaves_s)).clamp(0.0, 1.0);
        flyer.color = flyer.color.faded(1.0 - (age_s - moved_s) / FADE_S);
        if tick.comfort.reduced_motion {
            flyer.color = flyer.color.faded(burst * (1.0 - flown));
            return flyer;
        }
        flyer.scatter *= burst as f32;
        flyer.progress = ease.at(flown) as f32;
        flyer.size *= (0.5 + 0.5 * burst as f32) * (1.0 - 0.3 * flyer.progress);
        if self.flyer.texture.asset().is_none() {
            let angle = TAU * (SPIN_HZ * age_s + 0.3 * f64::from(self.index));
            flyer.width = 0.3 + 0.7 * libm::cos(angle).abs() as f32;
        }
        flyer
    }
}
