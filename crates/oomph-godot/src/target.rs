//! Nodes as the core sees them.

use godot::prelude::*;
use oomph::{Body, Datum, Event, Id, Name, Needs, Point, Space, Trigger};

use crate::known::{self, Draws};
use crate::placed::Placed;
use crate::spaces::Spaces;
use crate::{direct, figure};

pub fn id<T: GodotClass>(object: &Gd<T>) -> Id {
    object.instance_id_unchecked().to_i64().cast_unsigned()
}

/// The node with this number, unless it has been freed.
pub fn find(id: Id) -> Option<Gd<Node>> {
    Some(known::find(InstanceId::try_from_i64(id.cast_signed())?)?.node)
}

/// Where a target is, or `None` if it has been freed or has left the tree.
pub fn position_of(id: Id) -> Option<Point> {
    let node = find(id).filter(direct::is_inside_tree)?;
    Some(
        Placed::standing_for(&node)
            .map(|placed| placed.position())
            .unwrap_or_default(),
    )
}

impl Spaces {
    fn of(&mut self, placed: &Placed) -> Space {
        match placed {
            Placed::TwoD(item) => {
                let space = Space::TwoD(direct::get_canvas(item).to_u64());
                if !self.has_actors(space) && !matches!(known::draws(item), Draws::Control(_)) {
                    self.note_actors(space);
                }
                self.note(space, || {
                    let layer = item.get_canvas_layer_node().map(Gd::upcast);
                    layer.or_else(|| item.get_viewport().map(Gd::upcast))
                })
            }
            Placed::ThreeD(node) => {
                let scenario = node
                    .get_world_3d()
                    .map_or(0, |world| world.get_scenario().to_u64());
                self.note(Space::ThreeD(scenario), || {
                    node.get_viewport().map(Gd::upcast)
                })
            }
        }
    }

    pub fn body(&mut self, node: &Gd<Node>, with_reach: bool) -> Body {
        let body = Body::new(id(node));
        let Some(placed) = Placed::standing_for(node) else {
            return body;
        };
        let body = body.placed(self.of(&placed), placed.position());
        match with_reach.then(|| figure::heights(&placed)).flatten() {
            Some((least, most)) if body.space.is_3d() => {
                body.reaching(most - body.position[1], body.position[1] - least)
            }
            Some((least, most)) => body.reaching(body.position[1] - least, most - body.position[1]),
            None => body,
        }
    }

    fn datum(&mut self, value: &Variant, with_reach: bool) -> Option<Datum> {
        Some(match value.get_type() {
            VariantType::BOOL => value.to::<bool>().into(),
            VariantType::INT => (value.to::<i64>() as f64).into(),
            VariantType::FLOAT => value.to::<f64>().into(),
            VariantType::STRING | VariantType::STRING_NAME => name(&value.stringify()).into(),
            VariantType::VECTOR2 | VariantType::VECTOR2I => {
                value.try_to_relaxed::<Vector2>().ok()?.to_array().into()
            }
            VariantType::VECTOR3 | VariantType::VECTOR3I => {
                value.try_to_relaxed::<Vector3>().ok()?.to_array().into()
            }
            VariantType::COLOR => {
                let Color { r, g, b, a } = value.to();
                oomph::Color::new(r, g, b, a).into()
            }
            VariantType::OBJECT => {
                let node = known::find(value.object_id_unchecked()?)?.node;
                self.body(&node, with_reach).into()
            }
            _ => return None,
        })
    }
}

pub fn name(text: &GString) -> Name {
    text.chars().iter().copied().collect()
}

/// The event, with as much about its target as its rules need. With no `needs` it has no rules.
pub fn event(
    trigger: Trigger,
    target: Option<Gd<Node>>,
    payload: Option<&VarDictionary>,
    needs: Option<&Needs>,
    spaces: &mut Spaces,
) -> Event {
    let mut event = Event::from(trigger);
    let Some(needs) = needs else {
        return event;
    };
    for (key, value) in payload.iter().flat_map(|payload| payload.iter_shared()) {
        if let Some(datum) = spaces.datum(&value, needs.reach) {
            event.payload.set(name(&key.stringify()), datum);
        }
    }
    if let Some(node) = target {
        describe(&mut event, &node, needs, spaces);
    }
    event
}

/// Makes a node an event's target, with as much about it as the rules need.
pub fn describe(event: &mut Event, node: &Gd<Node>, needs: &Needs, spaces: &mut Spaces) {
    event.target = Some(spaces.body(node, needs.reach));
    event.groups.extend(
        needs
            .groups
            .iter()
            .filter(|group| node.is_in_group(group.as_str()))
            .cloned(),
    );
    for part in &needs.parts {
        let child = node
            .get_node_or_null(part.as_str())
            .or_else(|| node.find_child_ex(part.as_str()).owned(false).done());
        event
            .parts
            .extend(child.map(|child| (part.clone(), spaces.body(&child, needs.reach))));
    }
}
