//! One reason to think that an event happens at a statement.

use heck::ToSnakeCase;
use oomph::Name;
use oomph::model::Class;

use super::cast::Role;
use super::flow::{Flow, Site};
use crate::words::Meaning;

/// What a clue rests on. Of two clues to one event, the earlier kind has the better line for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    /// A call of `Oomph.fire`.
    Fired,
    /// A signal that a watch or a trigger passes to Oomph.
    Watched,
    /// The event itself: a jump's speed is set, a bullet is made, health is lost.
    Deed,
    Signal,
    /// What it ends in: a body is freed, health has run out.
    Outcome,
    Method,
    Touch,
    /// A press, which the game may yet refuse.
    Input,
}

#[derive(Clone, Debug)]
pub(super) struct Clue {
    pub site: Site,
    pub meaning: Meaning,
    pub evidence: Evidence,
    /// The game's own name for it.
    pub name: Option<Name>,
    /// The node that it happens to, as GDScript.
    pub target: Option<Name>,
    /// Whether it happens to the script's own actor.
    pub is_own: bool,
}

impl Clue {
    pub fn new(flow: &Flow, site: Site, meaning: Meaning, evidence: Evidence) -> Self {
        let target = flow.actor(site.method).target();
        Self {
            site,
            meaning,
            evidence,
            name: None,
            target: target.map(Name::from),
            is_own: true,
        }
    }

    /// The same, but it happens to another node.
    pub fn at(self, target: &Name) -> Self {
        Self {
            target: Some(target.clone()),
            is_own: false,
            ..self
        }
    }

    pub fn is_wired(&self) -> bool {
        self.evidence <= Evidence::Watched
    }

    /// What to call it if the game has no name for it. These are the profiles' names where they fit.
    pub fn plain_name(&self, flow: &Flow) -> Name {
        let actor = flow.actor(self.site.method);
        let subject = actor.script.subject().to_snake_case();
        let is_enemy = matches!(actor.role, Role::Enemy | Role::Boss);
        match (self.meaning.recipe, actor.role) {
            ("pickup", Role::Pickup) if subject != "pickup" => {
                format!("{subject}_collected").into()
            }
            ("enemy_killed", Role::Breakable) => format!("{subject}_destroyed").into(),
            ("enemy_hit", Role::Breakable) => format!("{subject}_hit").into(),
            ("enemy_killed", Role::Shared) => "died".into(),
            ("enemy_hit", Role::Shared) => "damaged".into(),
            ("swing", _) if is_enemy => "enemy_attack".into(),
            ("bounce", _) => "ball_bounced".into(),
            ("miss", _) => "ball_lost".into(),
            ("finish", _) => "race_finished".into(),
            (recipe, _) => recipe.into(),
        }
    }

    /// Whether two clues may be to one event, by what they mean.
    pub fn is_like(&self, other: &Self) -> bool {
        is_like(self.meaning, other.meaning)
    }
}

/// Whether two meanings may be of one event. An `attack` may turn out to be a shot, and a pickup to heal.
pub(super) fn is_like(a: Meaning, b: Meaning) -> bool {
    match a.class {
        None | Some(Class::Movement | Class::Milestone | Class::Ui) => a == b,
        _ => a.class == b.class,
    }
}
