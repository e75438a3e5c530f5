//! What is handed to the game: commands, in order.

use oomph_format::{Declared, Field, Name, Node, Reader, Shape, Unit, declare};
use rustc_hash::FxHashSet;

use crate::capacities::Capacities;
use crate::color::Color;
use crate::effect::about;
use crate::effect::about::{About, Role};
use crate::effect::facts::{Facts, Summary, Word};
use crate::effect::kind::Kind;
use crate::effect::level;
use crate::effect::pool::Pool;
use crate::effect::span::Tie;
use crate::effect::start::Start;
use crate::effect::tick::Tick;
use crate::frame::Frame;
use crate::frame::command::{Command, PropertyValue};
use crate::math::ease::Ease;
use crate::math::lerp;
use crate::space::Id;
use crate::value::bindable::{Bindable, Vector};
use crate::value::binding::Binding;
use crate::value::number::Value;

declare! {
    /// Asks the game to push the target. Only Oomph's own motors obey by themselves.
    pub struct Knockback {
        /// How fast.
        strength: Value = 200, unit(Unit::PixelsPerSecond), limits(-1e5, 1e5), good(60.0, 500.0);
        /// Which way. With none in the payload, from its `source` to the fired target.
        direction: Bindable<Vector> = "@signal.direction";
        /// An upward speed on top.
        lift: Value = 0, unit(Unit::PixelsPerSecond), limits(-1e5, 1e5), good(0.0, 300.0);
    }

    /// Tells the game something, with the event's target and payload. With a delay, it times game code
    /// to a sequence.
    pub struct Emit {
        /// What the game is told.
        name: Name;
    }

    /// Runs another rule, with the same target and payload. That rule's `when`, `chance`, `cooldown_s` and `range`
    /// still apply.
    pub struct Play {
        /// That rule's id.
        rule: Name;
    }

    /// Animates a number or a colour of the target. The newest wins, and its last value stays.
    pub struct Property {
        /// The property, such as `modulate:a` or `material:shader_parameter/glow`.
        name: Name;
        /// Its value at the start.
        from: Level;
        /// Its value at the end.
        to: Level;
    }
    checked by same_type;
}

fn same_type(property: &mut Property, node: &Node, reader: &mut Reader) {
    if matches!(property.from, Level::Color(_)) != matches!(property.to, Level::Color(_)) {
        let message = "one of `from` and `to` is a colour, and the other a number";
        reader.error(
            "wrong-type",
            node.get("to").unwrap_or(node),
            message,
            "make them both the same",
        );
    }
}

/// A number or a colour.
#[derive(Clone, Debug)]
pub enum Level {
    /// A number.
    Number(Value),
    /// A colour.
    Color(Color),
}

impl Declared for Level {
    fn shape() -> Shape {
        Shape::AnyOf(vec![Value::shape(), Color::shape()])
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        match node.text() {
            Some(_) if !Binding::is_meant(node) => {
                Color::read(node, field, reader).map(Self::Color)
            }
            _ => Value::read(node, field, reader).map(Self::Number),
        }
    }
}

impl Kind for Knockback {
    type Mixer = ();
    const ABOUT: About = About::new(about::Channel::Game, Role::Knockback).changing_game();

    fn start(&self, start: &mut Start<'_>, _: &mut Self::Mixer) {
        let Some(target) = start.required_target() else {
            return;
        };
        let direction = start.direction(&self.direction);
        let (strength, lift) = (start.length(&self.strength), start.length(&self.lift));
        if direction.is_none() && strength != 0.0 {
            start.values.warn("knockback", &Name::default(), || {
                "has a `knockback`, but no way to push. Pass a `direction` or a `source` in the payload.".into()
            });
        }
        let velocity = direction.unwrap_or_default() * strength + start.space.up() * lift;
        if velocity != glam::Vec3::ZERO {
            start.commands.push(Command::Knockback {
                target: target.id,
                velocity: velocity.into(),
            });
        }
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of("knockback {} px/s", [Word::Amount(&self.strength)])
    }
}

impl Kind for Emit {
    type Mixer = ();
    const ABOUT: About = About::new(about::Channel::Game, Role::Other)
        .changing_game()
        .example(r#"{ "name": "moment" }"#);

    fn start(&self, start: &mut Start<'_>, _: &mut Self::Mixer) {
        let origin = start.origin;
        start.commands.push(Command::Emit {
            name: self.name.clone(),
            target: origin.target,
            handle: origin.handle,
        });
    }

    fn facts(&self) -> Facts<'_> {
        Facts {
            hands_over_payload: true,
            ..Facts::default()
        }
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of("emit {}", [Word::Name(&self.name)])
    }
}

impl Kind for Play {
    type Mixer = ();
    const ABOUT: About = About::new(about::Channel::Game, Role::Play);

    fn start(&self, start: &mut Start<'_>, _: &mut Self::Mixer) {
        start.play = Some(self.rule.clone());
    }

    fn facts(&self) -> Facts<'_> {
        Facts {
            plays: Some(&self.rule),
            ..Facts::default()
        }
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of("play {}", [Word::Name(&self.rule)])
    }
}

#[derive(Clone, Debug)]
struct Animation {
    name: Name,
    ends: Ends,
    length_s: f64,
}

#[derive(Clone, Debug)]
enum Ends {
    Numbers([level::Level; 2]),
    Colors([Color; 2]),
}

impl Kind for Property {
    type Mixer = Channel;
    const ABOUT: About = About::new(about::Channel::Game, Role::Other)
        .lasting(0.3, Ease::OutQuad)
        .changing_game()
        .example(r#"{ "name": "modulate:a", "from": 0, "to": 1 }"#);

    fn start(&self, start: &mut Start<'_>, game: &mut Self::Mixer) {
        let ends = match (&self.from, &self.to) {
            (Level::Number(from), Level::Number(to)) => {
                let (from, to) = (start.optional_level(from), start.optional_level(to));
                from.zip(to).map(|both| Ends::Numbers(both.into()))
            }
            (Level::Color(from), Level::Color(to)) => Some(Ends::Colors([*from, *to])),
            _ => None,
        };
        if let (Some(ends), Some(_)) = (ends, start.required_target()) {
            game.has_new = true;
            let length_s = start.length_s.unwrap_or_default();
            game.animations.add(start.running(Animation {
                name: self.name.clone(),
                ends,
                length_s,
            }));
        }
    }

    fn summary(&self) -> Option<Summary<'_>> {
        Summary::of("animate {}", [Word::Name(&self.name)])
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Channel {
    animations: Pool<Animation>,
    has_new: bool,
    taken: FxHashSet<(Option<Id>, Name)>,
}

impl Channel {
    pub fn new(capacities: &Capacities) -> Self {
        Self {
            animations: Pool::new(capacities.effects, Tie::Target),
            has_new: false,
            taken: FxHashSet::default(),
        }
    }

    /// Keeps the newest animation of each property.
    fn drop_replaced(&mut self) {
        self.animations.make_contiguous().reverse();
        self.animations
            .retain(|it| self.taken.insert((it.origin.target, it.what.name.clone())));
        self.animations.make_contiguous().reverse();
        self.taken.clear();
    }

    pub fn mix(&mut self, tick: &mut Tick<'_>, frame: &mut Frame) {
        if std::mem::take(&mut self.has_new) {
            self.drop_replaced();
        }
        self.animations.retain_mut(|running| {
            let (span, animation) = (&mut running.span, &running.what);
            let runs = tick.keep(&running.origin, span, Tie::Target);
            let age = span.age(&tick.now);
            let arrived = age >= animation.length_s - crate::math::INSTANT;
            // One that is stopped early leaves its last value; one that ends lands exactly on `to`.
            if let Some(target) = running
                .origin
                .target
                .filter(|id| (runs || arrived) && !tick.positions.is_gone(*id))
            {
                let share = if arrived {
                    1.0
                } else {
                    span.ease.at(age / animation.length_s)
                };
                let value = match &animation.ends {
                    Ends::Numbers(ends) => {
                        let [from, to] = ends.each_ref().map(|it| it.now(&running.origin, tick));
                        PropertyValue::Number(lerp(from, to, share))
                    }
                    Ends::Colors([from, to]) => PropertyValue::Color(from.lerp(*to, share)),
                };
                frame.commands.push(Command::SetProperty {
                    target,
                    name: animation.name.clone(),
                    value,
                });
            }
            runs
        });
    }
}
