//! Handing events to the player.

use bevy::prelude::*;
use oomph::{Datum, Name, Needs, Space};

use crate::fire::{Fire, Value};
use crate::scene::Scene;
use crate::schedule::OomphSystems;
use crate::space::{SPACE_2D, SPACE_3D, entity_of, to_core};
use crate::{Oomph, OomphUpdate};

/// How many events may wait for the rules to load. Past it, the oldest gives way.
const MOST_EARLY: usize = 256;

/// Makes an entity an event's target, with as much about it as the rules need.
pub(crate) fn describe(
    event: &mut oomph::Event,
    target: Entity,
    needs: Option<&Needs>,
    scene: &Scene,
) {
    let body = |entity| scene.body(entity, needs.is_some_and(|needs| needs.reach));
    event.target = scene.body(
        target,
        needs.is_some_and(|needs| needs.reach || needs.rough_reach),
    );
    let Some(needs) = needs else { return };
    // Looked up only if a rule names a group.
    let is_in = |group: &&Name| {
        let groups = scene.groups(target);
        groups.is_some_and(|groups| groups.0.iter().any(|own| own == group.as_str()))
    };
    event
        .groups
        .extend(needs.groups.iter().filter(is_in).cloned());
    let part = |name: &Name| Some((name.clone(), body(scene.part(target, name)?)?));
    event.parts.extend(needs.parts.iter().filter_map(part));
}

/// Adds where things fly to, and the children and the texts of the event's bodies.
pub(crate) fn describe_others(event: &mut oomph::Event, needs: &Needs, scene: &Scene) {
    let destination = |name: &Name| Some((name.clone(), scene.body(scene.named(name)?, true)?));
    event
        .parts
        .extend(needs.destinations.iter().filter_map(destination));
    if !needs.children && !needs.text {
        return;
    }
    let mut entities = Vec::from_iter(event.bodies().filter_map(|it| entity_of(it.id)));
    entities.sort_unstable();
    entities.dedup();
    for parent in entities.iter().filter(|_| needs.children) {
        let children = scene
            .children(*parent)
            .filter_map(|it| scene.body(it, needs.reach));
        event
            .children
            .extend(children.map(|it| (parent.to_bits(), it)));
    }
    entities.extend(event.children.iter().filter_map(|it| entity_of(it.1.id)));
    let said = |entity: Entity| Some((entity.to_bits(), scene.ui.text(entity)?.into()));
    event
        .texts
        .extend(entities.into_iter().filter(|_| needs.text).filter_map(said));
}

impl Fire {
    /// An event with no target is in the space of its `source`, or else in that of the cameras.
    fn space(&self, scene: &Scene) -> Space {
        let given = self.payload.iter().filter_map(|(_, value)| match value {
            Value::Entity(entity) => Some(scene.body(*entity, false)?.space),
            Value::TwoD(_) => Some(SPACE_2D),
            Value::Plain(_) | Value::ThreeD(_) => None,
        });
        { given }.next().unwrap_or_else(|| scene.tree.main_space())
    }

    fn deliver(&self, oomph: &mut Oomph, scene: &Scene) {
        let rules = oomph.player.rules();
        let of_transition = self
            .is_transition
            .then(|| rules.transition_needs(self.trigger.name()))
            .flatten();
        let needs = of_transition
            .as_ref()
            .or_else(|| rules.needs(&self.trigger));
        if needs.is_none() && self.is_optional {
            return;
        }
        let body = |entity| scene.body(entity, needs.is_some_and(|needs| needs.reach));
        let mut event = oomph::Event::from(self.trigger.clone());
        if let Some([tick, id]) = self.stamp {
            event = event.stamped(tick, id);
        }
        if let Some(target) = self.target {
            describe(&mut event, target, needs, scene);
        }
        let space = event
            .target
            .map_or_else(|| self.space(scene), |target| target.space);
        let in_2d = |vector| {
            let [x, y, _] = to_core(SPACE_2D, vector);
            Datum::Vector2([x, y])
        };
        for (key, value) in &self.payload {
            let datum = match value {
                Value::Plain(datum) => Some(datum.clone()),
                Value::ThreeD(vector) if space == SPACE_3D => {
                    Some(Datum::Vector3(to_core(SPACE_3D, *vector)))
                }
                Value::ThreeD(vector) => Some(in_2d(*vector)),
                Value::TwoD(vector) => Some(in_2d(vector.extend(0.0))),
                Value::Entity(entity) => body(*entity).map(Datum::Body),
            };
            if let Some(datum) = datum {
                event.payload.set(key.clone(), datum);
            }
        }
        if let Some(needs) = needs {
            describe_others(&mut event, needs, scene);
        }
        let gone = event
            .target
            .filter(|_| self.target.is_some_and(|target| !scene.exists(target)));
        let handle = match self.is_transition {
            true => oomph.player.transition(event),
            false => oomph.player.fire(event),
        };
        if let Some(gone) = gone {
            oomph.player.remove_target(gone.id);
        }
        if let Some(ticket) = self.ticket.filter(|_| oomph.player.is_running(handle)) {
            oomph.handles.insert(ticket, handle);
            if *oomph.tickets.entry(handle).or_insert(ticket) != ticket {
                oomph.repeats.push((handle, ticket));
            }
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(receive).add_systems(
        OomphUpdate,
        deliver_early
            .after(OomphSystems::Prepare)
            .before(OomphSystems::Step),
    );
}

fn receive(fire: On<Fire>, mut oomph: ResMut<Oomph>, scene: Scene) {
    if oomph.is_ready() && oomph.early.is_empty() {
        return fire.deliver(&mut oomph, &scene);
    }
    if oomph.early.len() == MOST_EARLY {
        oomph.early.pop_front();
    }
    oomph.early.push_back(fire.clone());
}

fn deliver_early(mut oomph: ResMut<Oomph>, scene: Scene) {
    if oomph.is_ready() && !oomph.early_parameters.is_empty() {
        for change in std::mem::take(&mut oomph.early_parameters) {
            oomph.player.change_parameter(&change);
        }
    }
    while oomph.is_ready()
        && let Some(fire) = oomph.early.pop_front()
    {
        fire.deliver(&mut oomph, &scene);
    }
}
