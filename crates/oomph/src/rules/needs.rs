//! What rules ask about their target.

use oomph_format::Name;

use crate::effect::about::{About, Channel, Role};
use crate::library::scale::Scale;
use crate::library::settings::Settings;
use crate::rules::rule::Rule;
use crate::style::Style;
use crate::value::bindable::Bindable;

/// What a trigger's rules ask about their target, so that an adapter looks up nothing else.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Needs {
    /// The named children that effects act on.
    pub parts: Vec<Name>,
    /// The groups that conditions test.
    pub groups: Vec<Name>,
    /// Whether anything is placed or sized by how far a body reaches.
    pub reach: bool,
    /// Whether the flash limiter asks how far a body reaches. A rough answer will do.
    pub rough_reach: bool,
    /// Whether a [`Replica`](crate::frame::Replica) of it may be drawn, even after it has gone.
    pub replica: bool,
    /// Whether anything changes a target's picture, or freezes it.
    pub picture: bool,
    /// Whether anything is left on the ground under it.
    pub ground: bool,
    /// Whether anything runs on each child. Give [`Event::children`](crate::Event::children).
    pub children: bool,
    /// Whether anything goes by what a label says. Give [`Event::texts`](crate::Event::texts).
    pub text: bool,
    /// Whether anything hands the payload back to the game.
    pub payload: bool,
    /// The nodes, anywhere in the game, that things fly to. Give them among the event's parts.
    pub destinations: Vec<Name>,
}

impl Needs {
    pub(crate) fn add(&mut self, other: &Self) {
        include(&mut self.parts, &other.parts);
        include(&mut self.groups, &other.groups);
        self.reach |= other.reach;
        self.picture |= other.picture;
        self.ground |= other.ground;
        self.rough_reach |= other.rough_reach;
        self.replica |= other.replica;
        self.children |= other.children;
        self.text |= other.text;
        self.payload |= other.payload;
        include(&mut self.destinations, &other.destinations);
    }

    pub(crate) fn of(rule: &Rule, settings: &Settings) -> Self {
        let mut needs = Self::default();
        include(&mut needs.groups, rule.when.groups());
        for effect in rule.effect.iter() {
            include(&mut needs.groups, effect.timing.when.groups());
            let About { channel, role, .. } = *effect.kind.about();
            let facts = effect.kind.facts();
            let is_measured = (settings.scale == Scale::Auto && !facts.ignores_scale)
                || settings.style == Style::Pixel;
            needs.reach |= channel == Channel::World
                || facts.copies_target
                || (is_measured && matches!(channel, Channel::Target | Channel::Camera));
            needs.rough_reach |= role == Role::HitFlash;
            needs.replica |= role == Role::Remains;
            needs.ground |= matches!(role, Role::Mark | Role::Remains);
            needs.picture |= channel == Channel::Target || role == Role::Pause;
            needs.children |= effect.timing.each.is_some();
            needs.text |= facts.reads_text;
            needs.payload |= facts.hands_over_payload;
            if let Some(Bindable::Literal(node)) = facts.destination {
                include(&mut needs.destinations, [node]);
            }
            if let Some(Bindable::Literal(part)) = &effect.timing.target {
                include(&mut needs.parts, [part]);
            }
        }
        needs
    }
}

/// Adds names to a sorted list, once each.
fn include<'a>(list: &mut Vec<Name>, names: impl IntoIterator<Item = &'a Name>) {
    for name in names {
        if let Err(at) = list.binary_search(name) {
            list.insert(at, name.clone());
        }
    }
}
