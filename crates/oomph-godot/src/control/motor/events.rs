//! A motor's events, as Oomph's signals and as its node's own.

use godot::prelude::*;
use oomph::control::MotorEvent;

use crate::control::host::{self, Fired, vector, vector_3d};

/// The node's own signal for each event that has one.
const OWN_SIGNALS: [(&str, &str); 10] = [
    ("jump", "jumped"),
    ("land", "landed"),
    ("wall_jump", "wall_jumped"),
    ("wall_slide", "wall_slide_started"),
    ("wall_slide_end", "wall_slide_ended"),
    ("dash", "dashed"),
    ("dash_end", "dash_ended"),
    ("drop", "dropped"),
    ("roll", "rolled"),
    ("roll_end", "roll_ended"),
];

#[derive(Default)]
pub(super) struct Announcer {
    /// The signals that last until a later one ends them.
    held: Vec<(&'static str, Fired)>,
}

impl Announcer {
    /// `feet` is a `Vector2` or a `Vector3`, and directions are given to match.
    pub fn announce<T: Inherits<Node>>(
        &mut self,
        events: Vec<MotorEvent>,
        node: &mut Gd<Node>,
        body: &Gd<T>,
        feet: impl Fn() -> Variant,
    ) {
        for event in events {
            let (feet, mut payload, mut arguments) = (feet(), VarDictionary::new(), Vec::new());
            let direction = event.direction.map(|[x, y, z]| match feet.get_type() {
                VariantType::VECTOR3 => vector_3d([x, y, z]).to_variant(),
                _ => vector([x, y]).to_variant(),
            });
            if let Some(kind) = event.kind {
                payload.set("kind", kind);
                arguments.push(StringName::from(kind).to_variant());
            }
            for (key, value) in [
                ("speed", event.speed.map(|it| it.to_variant())),
                ("direction", direction),
            ] {
                if let Some(value) = value {
                    payload.set(key, &value);
                    arguments.push(value);
                }
            }
            // What lasts goes along with the body.
            if !event.lasts {
                payload.set("position", &feet);
            }
            self.held
                .extract_if(.., |it| Some(it.0) == event.ends)
                .for_each(|it| it.1.let_go());
            let fired = host::fire(event.signal, body, payload);
            self.held
                .extend(event.lasts.then_some((event.signal, fired)));
            if let Some((_, own)) = OWN_SIGNALS.iter().find(|it| it.0 == event.signal) {
                host::emit(node, own, &arguments);
            }
        }
    }

    pub fn let_go(&mut self) {
        self.held.drain(..).for_each(|it| it.1.let_go());
    }
}
