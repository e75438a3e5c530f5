//! Turning what the player does to UI nodes into the signals of the profile `ui`.

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::ui::{Checkable, Checked, InteractionDisabled, Pressed, RelativeCursorPosition};
use bevy_input_focus::InputFocus;

use crate::schedule::OomphSystems;
use crate::space::entity_of;
use crate::{Fire, Oomph, OomphCommands, OomphGroups, OomphIgnore, OomphUpdate, Playing};

/// Gives this UI node and all under it the feel of the profile `ui`. A node is hovered and pressed by its
/// `Interaction`, which every `Button` has.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
pub struct OomphUi;

pub(crate) fn plugin(app: &mut App) {
    let systems = (follow_interactions, follow_focus, follow_pointer).chain();
    app.add_systems(OomphUpdate, systems.before(OomphSystems::Step))
        .add_observer(|added: On<Add, Checked>, mut menus: Menus| menus.toggle(added.entity, true))
        .add_observer(|removed: On<Remove, Checked>, mut menus: Menus| {
            // A despawn removes it too.
            if removed.trigger().new_archetype.is_some() {
                menus.toggle(removed.entity, false);
            }
        });
}

type Widget = (
    &'static ComputedNode,
    Option<&'static Interaction>,
    Option<&'static OomphGroups>,
    Has<Checkable>,
);

#[derive(SystemParam)]
struct Menus<'w, 's> {
    parents: Query<'w, 's, &'static ChildOf>,
    marks: Query<'w, 's, (Has<OomphUi>, Has<OomphIgnore>)>,
    widgets: Query<'w, 's, Widget>,
    focus: Option<Res<'w, InputFocus>>,
    commands: Commands<'w, 's>,
}

impl Menus<'_, '_> {
    fn is_pointed_at(&self, node: Entity) -> bool {
        self.widgets
            .get(node)
            .is_ok_and(|it| it.1.is_some_and(|it| *it != Interaction::None))
    }

    fn focused(&self) -> Option<Entity> {
        self.focus.as_ref()?.get()
    }

    fn fire(&mut self, node: Entity, signal: Fire) -> Option<Playing> {
        let line = std::iter::once(node).chain(self.parents.iter_ancestors(node));
        let nearest = line
            .filter_map(|it| self.marks.get(it).ok())
            .find(|(root, ignored)| *root || *ignored);
        let (size, _, groups, toggles) = self
            .widgets
            .get(node)
            .ok()
            .filter(|_| nearest == Some((true, false)))?;
        let kind = match () {
            () if groups.is_some_and(|it| it.0.iter().any(|it| it == "oomph_card")) => "card",
            () if toggles => "toggle",
            () => "button",
        };
        let by = if self.is_pointed_at(node) {
            "pointer"
        } else {
            "keys"
        };
        let width = size.size.max_element() * size.inverse_scale_factor;
        Some(
            self.commands.fire(
                signal
                    .target(node)
                    .with("kind", kind)
                    .with("by", by)
                    .with("width", width)
                    .optional(),
            ),
        )
    }

    /// Fires a signal as a state begins, and lets go of it as that ends. Returns whether it has just ended.
    fn hold(
        &mut self,
        held: &mut Option<Playing>,
        is_on: bool,
        node: Entity,
        signal: &str,
    ) -> bool {
        if is_on && held.is_none() {
            *held = self.fire(node, signal.into());
        }
        let Some(playing) = held.take_if(|_| !is_on) else {
            return false;
        };
        self.commands.queue(move |world: &mut World| {
            let mut oomph = world.resource_mut::<Oomph>();
            oomph.early.retain(|it| it.ticket != Some(playing));
            if let Some(handle) = oomph.handles.get(&playing).copied() {
                oomph.player.let_go(handle);
            }
        });
        true
    }

    /// Only if the player did it.
    fn toggle(&mut self, node: Entity, is_on: bool) {
        if self.is_pointed_at(node) || self.focused() == Some(node) {
            self.fire(node, Fire::new("ui_toggle").with("on", is_on));
        }
    }
}

type Touched = Or<(Changed<Interaction>, Added<Pressed>)>;

fn follow_interactions(
    touched: Query<Entity, Touched>,
    states: Query<(Option<&Interaction>, Has<Pressed>, Has<InteractionDisabled>)>,
    mut released: RemovedComponents<Pressed>,
    mut held: Local<EntityHashMap<[Option<Playing>; 2]>>,
    mut menus: Menus,
) {
    for node in touched.iter().chain(released.read()) {
        let Ok((interaction, is_pressed, is_disabled)) = states.get(node) else {
            continue;
        };
        let is_pressed = is_pressed || interaction == Some(&Interaction::Pressed);
        let is_over = menus.is_pointed_at(node);
        if is_pressed && is_disabled {
            menus.fire(node, "ui_denied".into());
        }
        let [hover, press] = held.entry(node).or_default();
        menus.hold(hover, is_over && !is_disabled, node, "ui_hover");
        if menus.hold(press, is_pressed && !is_disabled, node, "ui_press") {
            let clicked = is_over || menus.focused() == Some(node);
            menus.fire(node, Fire::new("ui_release").with("clicked", clicked));
        }
    }
    held.retain(|node, it| states.contains(*node) && *it != [None; 2]);
}

fn follow_focus(mut last: Local<(Option<Entity>, Option<Playing>)>, mut menus: Menus) {
    let ((before, held), now) = (&mut *last, menus.focused());
    if *before != now {
        for (node, is_on) in [(std::mem::replace(before, now), false), (now, true)] {
            node.map(|node| menus.hold(held, is_on, node, "ui_focus"));
        }
    }
}

fn follow_pointer(mut oomph: ResMut<Oomph>, cursors: Query<&RelativeCursorPosition>) {
    oomph
        .player
        .follow_pointer(|id| Some((2.0 * cursors.get(entity_of(id)?).ok()?.normalized?).into()));
}
