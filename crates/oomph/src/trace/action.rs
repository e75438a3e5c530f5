//! One line of an events file, read and written.

use oomph_format::{Data, Declared, Field, Map, Name, Node, Reader, Shape, Unit, declare};
use serde_json::{Value, json};

use crate::color::Color;
use crate::event::{Datum, Event};
use crate::parameter::change::ParameterChange;
use crate::space::{Body, Id, Point, Space};
use crate::trace::number::tidy;
use crate::trigger::{Change, Trigger};
use crate::value::bindable::Vector;
use crate::value::whole::exact;

declare! {
    /// One line of an events file.
    pub(super) struct Line {
        /// When it happens, in seconds from the start.
        t: f64, unit(Unit::Seconds), limits(0.0, 1e7);
        /// The signal to fire.
        signal: Option<Name>;
        /// Makes `signal` the name of an area that the target enters or leaves.
        change: Option<Change>;
        /// The transition to start.
        transition: Option<Name>;
        /// The parameter to set: the target's own, if there is a `target`.
        parameter: Option<Name>;
        /// Its new value, or `null` to clear it.
        value: Option<f64>;
        /// The target's number.
        target: Option<u64>;
        /// Where the target is.
        at: Option<Vector>;
        /// How far its head is above that, and its feet below.
        reach: [f64; 2] = [0, 0];
        /// How far it reaches to the left, and to the right.
        sides: [f64; 2] = [0, 0];
        /// How large one pixel of its picture is drawn.
        texel: f64 = 0;
        /// The target's groups.
        groups: Vec<Name>;
        /// The target's named children.
        parts: Map<OtherBody>;
        /// What the target says.
        text: Option<Name>;
        /// The target's children, in order.
        children: Vec<OtherBody>;
        /// The payload.
        payload: Map<Written>;
        /// The game's tick. With `id`, it makes the event play once however often it is fired.
        tick: Option<u64>;
        /// What sets it apart on that tick.
        id: u64 = 0;
        /// The tick from which the game simulates again.
        roll_back: Option<u64>;
        /// Stops what this signal has started.
        stop: Option<Name>;
        /// Pauses the game, or lets it go on.
        paused: Option<bool>;
    }
    checked by has_value;

    /// A body other than the target.
    pub(super) struct OtherBody {
        /// Its number.
        node: u64;
        /// Where it is. By default where the target is.
        at: Option<Vector>;
        /// How far its head is above that, and its feet below.
        reach: [f64; 2] = [0, 0];
        /// What it says.
        text: Option<Name>;
        /// Among `children`, its parent's number, if that is not the target.
        parent: Option<u64>;
    }
}

fn has_value(line: &mut Line, node: &Node, reader: &mut Reader) {
    if line.parameter.is_some() != node.get("value").is_some() {
        let message = "setting a parameter takes both `parameter` and `value`";
        let fix = r#"write "parameter": "health", "value": 0.5"#;
        reader.error("missing-key", node, message, fix);
    }
}

/// A value of a payload. Like a game's own, it may be one that no rule can use.
#[derive(Clone, Debug)]
pub(super) enum Written {
    Datum(Datum),
    Body(OtherBody),
    Unusable,
}

impl Declared for Written {
    fn shape() -> Shape {
        let plain = [Shape::Number, Shape::Text, Shape::Bool];
        Shape::AnyOf([&plain[..], &[Vector::shape(), OtherBody::shape()]].concat())
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        let number = |node: &Node| match node.data {
            Data::Number(number) => Some(number as f32),
            _ => None,
        };
        Some(Self::Datum(match &node.data {
            Data::Number(number) => exact(*number, node, reader),
            Data::Bool(boolean) => (*boolean).into(),
            Data::Text(text) => text.clone().into(),
            Data::List(parts) => {
                let numbers: Option<Vec<_>> = parts.iter().map(number).collect();
                match numbers.as_deref() {
                    Some(&[x, y]) => [x, y].into(),
                    Some(&[x, y, z]) => [x, y, z].into(),
                    Some(&[r, g, b, a]) => Color::new(r, g, b, a).into(),
                    _ => return Some(Self::Unusable),
                }
            }
            Data::Object(_) if node.get("node").is_some() => {
                return OtherBody::read(node, field, reader).map(Self::Body);
            }
            Data::Object(_) | Data::Null => return Some(Self::Unusable),
        }))
    }
}

/// One thing that a game did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// It fired an event.
    Fire(Event),
    /// It started the transition that the event's signal names.
    Transition(Event),
    /// It stopped all that this signal had started.
    Stop(Name),
    /// It paused, or went on.
    Pause(bool),
    /// It began to simulate again from this tick.
    RollBack(u64),
    /// It set a parameter, or cleared one.
    SetParameter(ParameterChange),
}

fn body(id: Id, at: Option<Vector>, [head, feet]: [f64; 2], otherwise: (Space, Point)) -> Body {
    let (space, position) = match at {
        Some(Vector::TwoD([x, y])) => (Space::TwoD(0), [x as f32, y as f32, 0.0]),
        Some(Vector::ThreeD(at)) => (Space::ThreeD(0), at.map(|part| part as f32)),
        None => otherwise,
    };
    let body = Body::new(id).placed(space, position);
    body.reaching(head as f32, feet as f32)
}

impl Line {
    fn event(&self, trigger: Trigger) -> Event {
        let position = match self.payload.get("position") {
            Some(Written::Datum(Datum::Vector2([x, y]))) => (Space::TwoD(0), [*x, *y, 0.0]),
            Some(Written::Datum(Datum::Vector3(at))) => (Space::ThreeD(0), *at),
            _ => Default::default(),
        };
        let [left, right] = self.sides.map(|it| it as f32);
        let mut target =
            body(self.target.unwrap_or(0), self.at, self.reach, position).spanning(left, right);
        target.texel = self.texel as f32;
        let here = (target.space, target.position);
        let other = |other: &OtherBody| body(other.node, other.at, other.reach, here);

        let mut event = Event::from(trigger);
        event.target = self.target.and(Some(target));
        event.groups = self.groups.iter().cloned().collect();
        event.parts = (self
            .parts
            .iter()
            .map(|(name, it)| (name.clone(), other(it))))
        .collect();
        event.children.extend(
            self.children
                .iter()
                .map(|it| (it.parent.unwrap_or(target.id), other(it))),
        );
        let given = self.payload.values().filter_map(|it| match it {
            Written::Body(body) => Some(body),
            _ => None,
        });
        let others = self.parts.values().chain(given).chain(&self.children);
        let texts = [(target.id, &self.text)]
            .into_iter()
            .chain(others.map(|it| (it.node, &it.text)));
        event
            .texts
            .extend(texts.filter_map(|(id, text)| Some((id, text.clone()?))));
        let data = self.payload.iter().filter_map(|(key, written)| {
            let datum = match written {
                Written::Datum(Datum::Number(id)) if key == "source" => {
                    body(*id as Id, None, [0.0; 2], here).into()
                }
                Written::Datum(datum) => datum.clone(),
                Written::Body(it) => other(it).into(),
                Written::Unusable => return None,
            };
            Some((key.clone(), datum))
        });
        event.payload.0.extend(data);
        match self.tick {
            Some(tick) => event.stamped(tick, self.id),
            None => event,
        }
    }

    pub(super) fn actions(&self) -> impl Iterator<Item = Action> {
        let trigger = self.signal.clone().map(|name| match self.change {
            Some(change) => Trigger::Overlap(name, change),
            None => Trigger::Signal(name),
        });
        let transition = self.transition.clone().map(Trigger::Signal);
        let parameter = self.parameter.clone().map(|name| ParameterChange {
            name,
            value: self.value,
            target: self
                .target
                .map(|id| body(id, self.at, self.reach, Default::default())),
            tick: self.tick,
        });
        let actions = [
            self.roll_back.map(Action::RollBack),
            self.paused.map(Action::Pause),
            self.stop.clone().map(Action::Stop),
            parameter.map(Action::SetParameter),
            trigger.map(|trigger| Action::Fire(self.event(trigger))),
            transition.map(|trigger| Action::Transition(self.event(trigger))),
        ];
        actions.into_iter().flatten()
    }
}

impl Action {
    /// The line of an events file that has this happen at `t` seconds.
    pub fn line(&self, t: f64) -> String {
        // Rounding down keeps it on its frame: a later time would be delivered on the next.
        let mut line = json!({ "t": (t * 1e6 + 1e-3).floor() / 1e6 });
        match self {
            Self::Fire(event) => write_event(&mut line, "signal", event),
            Self::Transition(event) => write_event(&mut line, "transition", event),
            Self::Stop(signal) => line["stop"] = signal.as_str().into(),
            Self::Pause(paused) => line["paused"] = (*paused).into(),
            Self::RollBack(tick) => line["roll_back"] = short(*tick).into(),
            Self::SetParameter(change) => write_parameter(&mut line, change),
        }
        line.to_string()
    }
}

fn write_parameter(line: &mut Value, change: &ParameterChange) {
    line["parameter"] = change.name.as_str().into();
    line["value"] = json!(change.value);
    if let Some(target) = change.target {
        write_body(line, "target", target);
    }
    if let Some(tick) = change.tick {
        line["tick"] = short(tick).into();
    }
}

fn write_event(line: &mut Value, key: &str, event: &Event) {
    line[key] = event.trigger.name().as_str().into();
    if let Trigger::Overlap(_, change) = event.trigger {
        line["change"] = change.name().into();
    }
    if let Some(stamp) = event.stamp {
        (line["tick"], line["id"]) = (short(stamp.tick).into(), short(stamp.id).into());
    }
    let write_body = |object: &mut Value, key, body: Body| {
        write_body(object, key, body);
        if let Some(text) = event.text_of(body.id) {
            object["text"] = text.as_str().into();
        }
    };
    if let Some(target) = event.target {
        write_body(line, "target", target);
        let Body { sides, texel, .. } = target.sanitized();
        if sides != [0.0; 2] {
            line["sides"] = json!(sides.map(tidy));
        }
        if texel != 0.0 {
            line["texel"] = json!(tidy(texel));
        }
    }
    if !event.children.is_empty() {
        let child = |(parent, body): &(Id, Body)| {
            let mut object = json!({ "parent": short(*parent) });
            write_body(&mut object, "node", *body);
            object
        };
        line["children"] = event.children.iter().map(child).collect();
    }
    if !event.groups.is_empty() {
        line["groups"] = event.groups.iter().map(Name::as_str).collect();
    }
    for (name, part) in &event.parts {
        write_body(&mut line["parts"][name.as_str()], "node", *part);
    }
    for (key, datum) in event.payload.iter() {
        let value = &mut line["payload"][key];
        match datum {
            Datum::Number(number) => *value = json!(number),
            Datum::Integer(integer) => *value = json!(integer),
            Datum::Bool(boolean) => *value = json!(boolean),
            Datum::Text(text) => *value = json!(text.as_str()),
            Datum::Vector2(vector) => *value = json!(vector.map(tidy)),
            Datum::Vector3(vector) => *value = json!(vector.map(tidy)),
            Datum::Color(color) => *value = json!(<[f32; 4]>::from(*color).map(tidy)),
            Datum::Body(body) => write_body(value, "node", *body),
        }
    }
}

fn write_body(object: &mut Value, key: &str, body: Body) {
    let body = body.sanitized();
    object[key] = short(body.id).into();
    object["at"] = json!(body.position.map(tidy)[..if body.space.is_3d() { 3 } else { 2 }]);
    if [body.head, body.feet] != [0.0; 2] {
        object["reach"] = json!([body.head, body.feet].map(tidy));
    }
}

/// JSON readers keep only so many digits of a number.
fn short(id: Id) -> Id {
    id & ((1 << 49) - 1)
}
