//! Rising text.

use glam::{Vec2, Vec3};
use oomph_format::{Unit, declare};

use crate::color::Color;
use crate::effect::about::{About, Channel, Role};
use crate::effect::facts::{Facts, Summary, Word};
use crate::effect::kind::Kind;
use crate::effect::pool::Pool;
use crate::effect::span::Running;
use crate::effect::start::{Anchor, Start};
use crate::effect::tick::Tick;
use crate::frame;
use crate::math::ease::Ease;
use crate::space::Space;
use crate::value::bindable::{Bindable, Text, Vector};
use crate::value::number::Value;

/// A generous guess at a letter's width and a line's height, in font sizes. The core has no font.
const LETTER: f32 = 0.7;
const LINE: f32 = 1.1;
const POP_FROM: f64 = 0.5;
const POP_S: f64 = 0.15;
/// The share of its life over which it fades.
const FADE: f64 = 0.35;

declare! {
    /// Text that pops up, rises and fades. Popups push one another up, so that all can be read.
    pub struct Popup {
        /// What it says: `"@signal.damage"`, or words with payload keys in braces, as in `"+{score}"`.
        text: Text = "@signal.damage";
        /// Its colour.
        color: Bindable<Color> = "#ffffff";
        /// Its font size.
        size: Value = 16, unit(Unit::Pixels), limits(1.0, 500.0), good(10.0, 28.0);
        /// How far it rises.
        rise: Value = 24, unit(Unit::Pixels), limits(-1000.0, 1000.0), good(12.0, 48.0);
        /// Adds its number to the one that this effect already shows on the same target.
        merge: bool = false;
        /// Where it starts.
        position: Bindable<Vector> = "@signal.position";
        /// The point of the target at which it starts.
        anchor: Anchor = "head";
        /// A shift from there.
        offset: [f64; 2] = [0, -8], unit(Unit::Pixels), limits(-10000.0, 10000.0);
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Rising {
    popup: frame::Popup,
    rise: f32,
    letters: f32,
    total: Option<f64>,
}

impl Kind for Popup {
    type Mixer = Pool<Rising>;
    const ABOUT: About = About::new(Channel::World, Role::Popup)
        .lasting(0.8, Ease::OutCubic)
        .good(0.6, 1.0);

    fn start(&self, start: &mut Start<'_>, popups: &mut Self::Mixer) {
        let mut total = self
            .text
            .amount(&start.event.payload)
            .filter(|_| self.merge);
        let (origin, now) = (start.origin, start.now);
        let earlier = popups.iter().position(|it| {
            let same = (it.origin.effect, it.origin.target) == (origin.effect, origin.target);
            same && total.is_some() && !it.span.is_over(&now)
        });
        let earlier = earlier.map(|index| popups.remove(index).what);
        total =
            total.map(|amount| amount + earlier.as_ref().and_then(|it| it.total).unwrap_or(0.0));
        let Some(text) = start.values.text(&self.text, total) else {
            return;
        };
        let spot = start.spot(&self.position, self.anchor, self.offset);
        let letters = text.chars().count() as f32;
        let popup = frame::Popup {
            id: earlier.map_or_else(|| start.next_id(), |it| it.popup.id),
            space: spot.space,
            position: spot.point.into(),
            origin: start
                .spot(&self.position, Anchor::Center, [0.0; 2])
                .point
                .into(),
            text,
            color: start.values.color(&self.color),
            size: start.length(&self.size),
            scale: 1.0,
        };
        let rise = start.length(&self.rise);
        popups.add(start.running(Rising {
            popup,
            rise,
            letters,
            total,
        }));
    }

    fn facts(&self) -> Facts<'_> {
        Facts {
            text: Some(&self.text),
            ..Facts::default()
        }
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of("popup “{}”", [Word::Text(&self.text)])
    }
}

/// A popup's box, in the plane of the view, with y up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seen {
    space: Space,
    centre: Vec2,
    half: Vec2,
}

pub(super) fn mix(
    running: &[Running<Rising>],
    tick: &Tick<'_>,
    boxes: &mut Vec<Seen>,
    popups: &mut Vec<frame::Popup>,
) {
    boxes.clear();
    for Running { span, what, .. } in running.iter().rev() {
        let progress = span.progress(&tick.now);
        let mut popup = what.popup.clone();
        let up = popup.space.up();
        popup.position =
            (Vec3::from(popup.position) + up * what.rise * span.ease.at(progress) as f32).into();
        popup.color = popup.color.faded(((1.0 - progress) / FADE).min(1.0));
        popup.scale =
            (1.0 + POP_FROM * (1.0 - Ease::OutQuad.at(span.age(&tick.now) / POP_S))) as f32;
        make_way(&mut popup, what.letters, tick, boxes);
        popups.push(popup);
    }
    popups.reverse();
}

/// Lifts a popup clear of the newer ones. Their `boxes` are kept lowest first, so one pass does it.
fn make_way(popup: &mut frame::Popup, letters: f32, tick: &Tick<'_>, boxes: &mut Vec<Seen>) {
    let space = popup.space;
    let camera = tick.cameras.iter().find(|camera| camera.space == space);
    let camera = camera.filter(|_| space.is_3d());
    let forward = camera.map_or(Vec3::NEG_Z, |camera| camera.forward.into());
    let right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
    let up = right.cross(forward) * space.up().y;
    let position = Vec3::from(popup.position);
    let mut centre = Vec2::new(position.dot(right), position.dot(up));
    let half = Vec2::new(LETTER * letters, LINE) * popup.size * popup.scale / 2.0;
    for other in boxes.iter().filter(|other| other.space == space) {
        if (centre - other.centre).abs().cmplt(half + other.half).all() {
            centre.y = other.centre.y + other.half.y + half.y;
        }
    }
    popup.position = (position + up * (centre.y - position.dot(up))).into();
    let at = boxes.partition_point(|other| other.centre.y - other.half.y < centre.y - half.y);
    boxes.insert(
        at,
        Seen {
            space,
            centre,
            half,
        },
    );
}
