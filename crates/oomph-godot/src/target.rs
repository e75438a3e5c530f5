//! Nodes as the core sees them.

use godot::prelude::*;
use oomph::{Body, Datum, Event, Id, Name, Needs, Point, Space, Trigger};

use crate::figure::Measure;
use crate::known::{self, Draws, Known};
use crate::placed::Placed;
use crate::spaces::Spaces;
use crate::{direct, engine, figure, label};

pub fn id<T: GodotClass>(object: &Gd<T>) -> Id {
    object.instance_id_unchecked().to_i64().cast_unsigned()
}

/// The node with this number, unless it has been freed.
pub fn find(id: Id) -> Option<Gd<Node>> {
    Some(known(id)?.node)
}

/// The same with its class.
pub fn known(id: Id) -> Option<Known> {
    known::find(InstanceId::try_from_i64(id.cast_signed())?)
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
                let scenario = direct::scenario(node).to_u64();
                self.note(Space::ThreeD(scenario), || {
                    node.get_viewport().map(Gd::upcast)
                })
            }
        }
    }

    pub fn body(&mut self, node: &Gd<Node>, with_reach: bool) -> Body {
        self.measured(node, with_reach.then_some(Measure::Exactly))
    }

    fn measured(&mut self, node: &Gd<Node>, how: Option<Measure>) -> Body {
        let body = Body::new(id(node));
        let Some(placed) = Placed::standing_for(node) else {
            return body;
        };
        let body = body.placed(self.of(&placed), placed.position());
        how.and_then(|how| figure::measured(body, &placed, how))
            .unwrap_or(body)
    }

    fn datum(&mut self, value: &Variant, with_reach: bool) -> Option<Datum> {
        Some(match value.get_type() {
            VariantType::BOOL => value.to::<bool>().into(),
            VariantType::INT => Datum::exact(value.to()),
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
#[inline]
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
    } else {
        describe_others(&mut event, needs, spaces);
    }
    event
}

/// Makes a node an event's target, with as much about it as the rules need.
pub fn describe(event: &mut Event, node: &Gd<Node>, needs: &Needs, spaces: &mut Spaces) {
    let how = match needs.reach {
        true => Some(Measure::Exactly),
        false => needs.rough_reach.then_some(Measure::Roughly),
    };
    event.target = Some(spaces.measured(node, how));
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
    describe_others(event, needs, spaces);
}

/// More would overflow the schedule.
const MOST_CHILDREN: usize = 1024;

/// Adds where things fly to, and the children and the texts of the event's bodies. It may be called again.
pub fn describe_others(event: &mut Event, needs: &Needs, spaces: &mut Spaces) {
    for name in &needs.destinations {
        let found = destination(name, event.target.and_then(|it| find(it.id)));
        event.parts.retain(|it| it.0 != *name);
        event
            .parts
            .extend(found.map(|node| (name.clone(), spaces.body(&node, true))));
    }
    if !needs.children && !needs.text {
        return;
    }
    let mut bodies = Vec::from_iter(event.bodies().map(|it| it.id));
    bodies.sort_unstable();
    bodies.dedup();
    event.children.clear();
    for parent in bodies
        .iter()
        .filter(|_| needs.children)
        .filter_map(|it| find(*it))
    {
        let shown = shown_children(&parent).into_iter().take(MOST_CHILDREN);
        event
            .children
            .extend(shown.map(|it| (id(&parent), spaces.body(&it, needs.reach))));
    }
    bodies.extend(event.children.iter().map(|it| it.1.id));
    let said = |id: Id| Some((id, label::plain(&find(id)?)?.into()));
    event.texts = bodies
        .into_iter()
        .filter(|_| needs.text)
        .filter_map(said)
        .collect();
}

/// A panel or a margin only wraps its list, so that list's children stand for its own.
fn shown_children(parent: &Gd<Node>) -> Vec<Gd<Node>> {
    const WRAPPERS: [&str; 4] = [
        "PanelContainer",
        "MarginContainer",
        "ScrollContainer",
        "CenterContainer",
    ];
    let is_shown = |it: &Gd<Node>| {
        Placed::of(it.clone()).is_some_and(|it| it.is_visible())
            && !it.is_in_group("oomph_ignore")
            && !it.is_queued_for_deletion()
    };
    let shown = Vec::from_iter(parent.get_children().iter_shared().filter(is_shown));
    match &shown[..] {
        [only] if only.is_class("Container") && WRAPPERS.iter().any(|it| parent.is_class(*it)) => {
            shown_children(only)
        }
        _ => shown,
    }
}

/// A path from the target, or else a group, or else a name anywhere in the tree.
fn destination(name: &str, target: Option<Gd<Node>>) -> Option<Gd<Node>> {
    let tree = engine::scene_tree()?;
    let root = tree.get_root()?.upcast::<Node>();
    let near = target
        .filter(|it| it.is_inside_tree())
        .into_iter()
        .chain(tree.get_current_scene())
        .chain([root.clone()]);
    { near }
        .find_map(|it| it.get_node_or_null(name))
        .or_else(|| tree.get_first_node_in_group(name))
        .or_else(|| root.find_child_ex(name).owned(false).done())
}

/// Where the pointer is on a 2D target, from −1 to 1, unless it is far from that.
pub fn pointer_on(id: Id) -> Option<[f32; 2]> {
    const NEAR: f32 = 1.5;
    let node = find(id)?;
    let Placed::TwoD(item) = Placed::standing_for(&node)? else {
        return None;
    };
    let bounds = figure::own_rect(&item).or_else(|| figure::Figure::of(&node).bounds_2d(&item))?;
    let at = (item.get_local_mouse_position() - bounds.center()) / bounds.size * 2.0;
    (at.x.abs() < NEAR && at.y.abs() < NEAR).then_some(at.to_array())
}
