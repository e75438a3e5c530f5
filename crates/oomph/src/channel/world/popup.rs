//! Rising text.

use std::collections::VecDeque;

use crate::effect::level::Level;
use crate::files::Asset;
use crate::style::Style;
use glam::{Vec2, Vec3};
use oomph_format::{Unit, choice, declare};

use crate::channel::world::stacking::{PopupBox, Stacking};
use crate::color::Color;
use crate::effect::about::{About, Channel, Role};
use crate::effect::facts::{Facts, Summary, Word};
use crate::effect::kind::Kind;
use crate::effect::pool::Pool;
use crate::effect::span::{Running, Span};
use crate::effect::start::{Anchor, Start};
use crate::effect::tick::Tick;
use crate::frame;
use crate::math::ease::Ease;
use crate::space::Camera;
use crate::value::bindable::{Bindable, Text, Vector};
use crate::value::number::Value;

/// A generous guess at a letter's width and a line's height, in font sizes. The core has no font.
const LETTER: f32 = 0.7;
const LINE: f32 = 1.1;
const POP_FROM: f64 = 0.5;
const POP_S: f64 = 0.15;
/// How much thicker its outline is in the style `toon`.
const TOON_OUTLINE: f64 = 2.0;
/// The share of its life over which it fades.
const FADE: f64 = 0.35;

choice! {
    /// How a popup moves.
    #[non_exhaustive]
    pub enum PopupMotion {
        /// It floats up by `rise`.
        Rise = "rise",
        /// It is thrown that high and to one side, and bounces.
        Bounce = "bounce",
        /// It trembles as it rises, as a critical hit might.
        Shake = "shake",
        /// It stays where it appears, and only fades.
        Still = "still",
    }
}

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
        /// The path of a font. Without one, the game's own.
        font: Option<Asset>;
        /// How far its outline reaches, as a share of its size. 0 for none.
        outline: f64 = 0.07, limits(0.0, 0.3), good(0.0, 0.12);
        /// The outline's colour.
        outline_color: Bindable<Color> = "#0f0d1a";
        /// How it moves.
        motion: PopupMotion = "rise";
        /// In 2D, its z-index. Without one, it lies over the whole level.
        z_index: Option<i32>, limits(-4096.0, 4096.0);
    }
}

#[derive(Clone, Debug)]
pub(crate) struct RunningPopup {
    popup: frame::Popup,
    size: Level,
    rise: Level,
    unit: f32,
    letters: f32,
    total: Option<f64>,
    motion: PopupMotion,
    /// How far it is thrown to the right, in rises.
    side: f32,
}

impl Kind for Popup {
    type Mixer = Pool<RunningPopup>;
    const ABOUT: About = About::new(Channel::World, Role::Popup)
        .lasting(0.8, Ease::OutCubic)
        .good(0.6, 1.0);

    fn start(&self, start: &mut Start<'_>, popups: &mut Self::Mixer) {
        let mut total = self.text.amount(start.values.inputs).filter(|_| self.merge);
        let (origin, now) = (start.origin, start.now);
        let earlier = total.and_then(|_| {
            popups.iter().position(|it| {
                let same = (it.origin.effect, it.origin.target) == (origin.effect, origin.target);
                same && !it.span.is_over(&now)
            })
        });
        let earlier = earlier.and_then(|index| Some(popups.remove(index)?.what));
        total =
            total.map(|amount| amount + earlier.as_ref().and_then(|it| it.total).unwrap_or(0.0));
        let Some(text) = start.text(&self.text, total) else {
            return;
        };
        let spot = start.spot(&self.position, self.anchor, self.offset);
        let letters = text.chars().count() as f32;
        let (size, unit) = (start.level(&self.size), start.view_unit());
        let is_toon = start.library.settings.style == Style::Toon;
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
            size: size.at_start as f32 * unit,
            is_drawn: false,
            scale: 1.0,
            z_index: self.z_index,
            style: frame::TextStyle {
                font: self.font.as_ref().map(|it| it.path.clone()),
                outline: (self.outline * if is_toon { TOON_OUTLINE } else { 1.0 }).min(0.3) as f32,
                outline_color: start.values.color(&self.outline_color),
            },
        };
        let rise = start.level(&self.rise);
        let side = 2.0 * start.values.rng.f32() - 1.0;
        popups.add(start.running(RunningPopup {
            popup,
            size,
            rise,
            unit,
            letters,
            total,
            motion: self.motion,
            side: side + 0.4 * side.signum(),
        }));
    }

    fn facts(&self) -> Facts<'_> {
        Facts {
            text: Some(&self.text),
            font: self.font.as_ref(),
            ..Facts::default()
        }
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of("popup “{}”", [Word::Text(&self.text)])
    }
}

pub(super) fn mix(
    running: &VecDeque<Running<RunningPopup>>,
    tick: &Tick<'_>,
    stacking: &mut Stacking,
    popups: &mut Vec<frame::Popup>,
) {
    if running.is_empty() {
        return;
    }
    let mut seen = None;
    let mut axes_of = |space| {
        seen = seen.filter(|it: &(_, _)| it.0 == space);
        let look = || (space, Camera::of(space, tick.cameras).axes());
        seen.get_or_insert_with(look).1
    };
    popups.extend(running.iter().map(|it| it.what.popup.clone()));
    for (Running { origin, span, what }, popup) in running.iter().zip(&mut *popups) {
        let progress = span.progress(&tick.now);
        let [right, up] = axes_of(popup.space);
        let rise = what.rise.now(origin, tick) as f32 * what.unit;
        let [across, height] = what.path(rise, span, tick);
        let risen = Vec3::from(popup.position) + popup.space.up() * rise * height;
        popup.position = (risen + right * across).into();
        popup.color = popup.color.faded(((1.0 - progress) / FADE).min(1.0));
        if what.motion != PopupMotion::Still {
            popup.scale =
                (1.0 + POP_FROM * (1.0 - Ease::OutQuad.at(span.age(&tick.now) / POP_S))) as f32;
        }
        if tick.library.settings.style == Style::Toon {
            popup.scale *= std::mem::replace(&mut popup.color.a, what.popup.color.a)
                / what.popup.color.a.max(1e-6);
        }
        // An engine draws its letters anew for each font size, which is slow.
        popup.scale *= (what.size.now(origin, tick) / what.size.at_start) as f32;
        let position = Vec3::from(popup.position);
        stacking.boxes.push(PopupBox {
            space: popup.space,
            centre: Vec2::new(position.dot(right), position.dot(up)),
            half: Vec2::new(LETTER * what.letters, LINE) * popup.size * popup.scale / 2.0,
        });
    }
    stacking.lift();
    for (popup, lifted) in popups.iter_mut().zip(stacking.boxes.drain(..)) {
        let [_, up] = axes_of(popup.space);
        let position = Vec3::from(popup.position);
        popup.position = (position + up * (lifted.centre.y - position.dot(up))).into();
    }
}

impl RunningPopup {
    /// How far it is to the right, and the share of its rise that it has made.
    fn path(&self, rise: f32, span: &Span, tick: &Tick<'_>) -> [f32; 2] {
        let (progress, age) = (span.progress(&tick.now), span.age(&tick.now));
        let risen = span.ease.at(progress) as f32;
        match self.motion {
            PopupMotion::Rise => [0.0, risen],
            PopupMotion::Still => [0.0; 2],
            PopupMotion::Shake => {
                const HZ: f64 = 16.0;
                let calm = 1.0 - Ease::OutQuad.at(progress / (1.0 - FADE));
                let swing =
                    libm::cos(std::f64::consts::TAU * HZ * age) * calm * tick.comfort.motion();
                [0.2 * self.popup.size * swing as f32, risen]
            }
            PopupMotion::Bounce => {
                // The share of its life at which each hop ends, and its height.
                const HOPS: [(f32, f32); 4] = [(0.0, 0.0), (0.5, 1.0), (0.78, 0.3), (0.92, 0.08)];
                let hops = HOPS.windows(2).map(|pair| {
                    let share = (progress as f32 - pair[0].0) / (pair[1].0 - pair[0].0);
                    4.0 * share * (1.0 - share) * pair[1].1
                });
                [
                    self.side * rise * Ease::OutQuad.at(progress) as f32,
                    hops.fold(0.0, f32::max),
                ]
            }
        }
    }
}
