//! What a name means in the script that has it, and whether a hit is the end of its victim.

use oomph::model::Class;

use super::cast::{HEALTH, Role};
use super::flow::{Flow, Site};
use crate::project::outline::{Form, Step};
use crate::words::{ENEMY, LEVEL, Meaning, PLAYER, Sense, Words, sense};

/// How many calls are followed to see what a hit does.
const FARTHEST: usize = 3;

/// The meaning of one of the names that [`sense`] knows.
pub(super) fn known(name: &str) -> Meaning {
    match sense(name) {
        Sense::Event(meaning) => meaning,
        Sense::Tick | Sense::Unknown => unreachable!("`{name}` has a meaning"),
    }
}

pub(super) fn hit_of(role: Role) -> Meaning {
    known(if role == Role::Player {
        "player_hit"
    } else {
        "enemy_hit"
    })
}

/// What it is when an actor is gone.
pub(super) fn end_of(role: Role) -> Meaning {
    known(match role {
        Role::Player => "player_died",
        Role::Boss => "boss_killed",
        Role::Pickup => "pickup",
        _ => "enemy_killed",
    })
}

pub(super) fn is_hit(meaning: Meaning) -> bool {
    matches!(meaning.class, Some(Class::PlayerHit | Class::EnemyHit))
}

pub(super) fn is_death(meaning: Meaning) -> bool {
    matches!(
        meaning.class,
        Some(Class::PlayerDeath | Class::EnemyDeath | Class::BossDeath)
    )
}

/// Whether a name is about someone other than the actor that has it.
pub(super) fn is_about_another(name: &str, role: Role) -> bool {
    let words = Words::of(name);
    let other = if role == Role::Player { ENEMY } else { PLAYER };
    (words.has(other) && !words.has("by from")) || words.has("deal inflict target")
}

/// `died` is the player's death in `player.gd`, and a boss's in `boss.gd`.
pub(super) fn sense_in(name: &str, role: Role, subject: &str) -> Sense {
    let words = Words::of(name);
    let is_own = role.is_mortal() && !is_about_another(name, role);
    // What all may share is the player's only if its name says so.
    let victim = match role {
        Role::Shared if words.has(PLAYER) => Role::Player,
        role => role,
    };
    let is_end = |it: Meaning| {
        let is_blast = it.recipe == "explosion" && !Words::of(subject).has("barrel explosive");
        it.class == Some(Class::EnemyDeath) || is_blast
    };
    match sense(name) {
        _ if is_own && words.has(HEALTH) && words.has("deplete empty zero no") => {
            Sense::Event(end_of(victim))
        }
        Sense::Event(it) if is_own && is_hit(it) && it.recipe != "wall_hit" => {
            Sense::Event(hit_of(victim))
        }
        Sense::Event(it) if is_own && is_end(it) => Sense::Event(end_of(victim)),
        Sense::Event(it) if role == Role::Pickup && is_death(it) => Sense::Event(end_of(role)),
        Sense::Event(it)
            if it.recipe == "weapon_fired" && matches!(role, Role::Enemy | Role::Boss) =>
        {
            Sense::Event(known("enemy_fired"))
        }
        Sense::Event(it) if it.recipe == "jump" && role == Role::Ball => {
            Sense::Event(known("ball_bounced"))
        }
        Sense::Unknown if role == Role::Boss => sense(&format!("boss {name}")),
        Sense::Unknown if role == Role::Enemy => sense(&format!("enemy {name}")),
        // `completed` says little, but in `level.gd` it is a level clear.
        Sense::Unknown if Words::of(subject).has(LEVEL) => sense(&format!("level {name}")),
        sense => sense,
    }
}

/// Whether a statement frees or hides its own node.
pub(super) fn vanishes(step: &Step) -> bool {
    let own = |on: &str| matches!(on, "" | "owner" | "get_parent()");
    let mut calls = step.calls.iter().filter(|call| own(&call.on));
    calls.any(|call| matches!(call.method.as_str(), "queue_free" | "free" | "hide"))
        || (step.set.iter()).any(|it| it.left == "visible" && it.right == "false")
}

/// `dead = true`, `alive = false` and `state = State.DEAD`.
pub(super) fn marks_dead(step: &Step) -> bool {
    const DEAD: &str = "dead dying death die destroyed killed";
    let set = step
        .set
        .as_ref()
        .filter(|it| step.form == Form::Plain && !it.left.contains('.'));
    set.is_some_and(|set| {
        let left = Words::of(&set.left);
        match set.right.as_str() {
            "true" => left.has(DEAD) && !left.has("can"),
            "false" => left.has("alive"),
            right => left.has("state") && Words::of(right).has(DEAD),
        }
    })
}

pub(super) fn restarts(step: &Step) -> bool {
    step.calls
        .iter()
        .any(|it| it.method == "reload_current_scene")
}

impl Flow<'_> {
    /// Whether an actor is surely gone once a statement has run.
    pub fn is_fatal(&self, site: Site) -> bool {
        self.ends(site, self.actor(site.method).role == Role::Player, FARTHEST)
    }

    fn ends(&self, site: Site, is_player: bool, depth: usize) -> bool {
        let method = self.method(site);
        // A body that is shown again only blinks.
        let comes_back = method.steps.iter().any(|step| {
            step.calls
                .iter()
                .any(|it| it.on.is_empty() && it.method == "show")
                || (step.set.iter()).any(|it| it.left == "visible" && it.right == "true")
        });
        let sure = (0..method.steps.len()).filter(|other| method.implies(site.step, *other));
        sure.map(|step| Site { step, ..site }).any(|site| {
            let step = self.step(site);
            let goes_on = |&(next, _): &(usize, bool)| {
                let (start, name) = (
                    Site {
                        method: next,
                        step: 0,
                    },
                    &self.methods[next].1.name,
                );
                let class = sense(name).class();
                match self.are_kin(next, site.method) {
                    _ if is_player && class == Some(Class::PlayerDeath) => true,
                    true if class == Some(Class::EnemyDeath)
                        && !is_about_another(name, self.actor(next).role) =>
                    {
                        true
                    }
                    true => {
                        depth > 0
                            && !self.method(start).steps.is_empty()
                            && self.ends(start, is_player, depth - 1)
                    }
                    false => is_player && self.ends_the_game(next),
                }
            };
            (vanishes(step) && !comes_back)
                || marks_dead(step)
                || (is_player && restarts(step))
                || self.effects(site).iter().any(goes_on)
        })
    }

    fn ends_the_game(&self, method: usize) -> bool {
        let method = self.methods[method].1;
        let mut sure = (0..method.steps.len()).filter(|it| method.always_runs(*it));
        sure.any(|at| {
            let step = &method.steps[at];
            restarts(step)
                || step
                    .calls
                    .iter()
                    .any(|it| Words::of(&it.method).has("game+over"))
        })
    }
}
