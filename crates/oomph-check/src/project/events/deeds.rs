//! Events that show in what a statement does, or in the condition that it runs under.

use std::sync::LazyLock;

use oomph::model::Class;
use regex::Regex;

use super::cast::{HEALTH, PROJECTILE, Role};
use super::clue::{Clue, Evidence};
use super::fate::{end_of, hit_of, known, marks_dead, restarts, vanishes};
use super::flow::{Flow, Site};
use crate::project::outline::{Form, Method, Set, Step};
use crate::words::{Meaning, Sense, Words, sense};

/// A press, as against a button that is held. `event.is_action_pressed` is true only once.
static PRESSED: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?<not>!|not\s+)?(?<on>\w+)\.is_action_(?<just>just_)?pressed\(\s*[^"')]*["'](?<action>[^"']+)"#;
    Regex::new(pattern).expect("the pattern is fixed, and tested")
});
static RUN_OUT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?<what>[\w.]+)\s*(?:(?:<=?|==)\s*0(?:\.0)?|<\s*1(?:\.0)?)(?:$|[\s)])";
    Regex::new(pattern).expect("the pattern is fixed, and tested")
});

static WAS_IN_THE_AIR: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?:!|not\s+)_?(?:was|prev|last)\w*(?:floor|ground)|was_(?:in_)?(?:air|falling)";
    Regex::new(pattern).expect("the pattern is fixed, and tested")
});

/// The clue in one statement.
pub(super) fn of_step(flow: &Flow, site: Site) -> Option<Clue> {
    let (actor, method, step) = (flow.actor(site.method), flow.method(site), flow.step(site));
    let role = actor.role;
    let clue = |meaning| Some(Clue::new(flow, site, meaning, Evidence::Deed));
    let set = step.set.as_ref().filter(|_| step.form == Form::Plain);
    if role == Role::Player && set.is_some_and(|it| jumps(it, method, site.step)) {
        return clue(known("jump"));
    }
    if launches(step, method) {
        return match role {
            Role::Enemy | Role::Boss => clue(known("enemy_fired")),
            Role::Player | Role::Weapon => clue(known("weapon_fired")),
            _ => None,
        };
    }
    if role.is_mortal() && set.is_some_and(loses_health) {
        // The last blow is a death, so where the code parts the two, the hit goes on the other side.
        let mut survives = (0..method.blocks.len()).filter(|it| {
            let block = &method.blocks[*it];
            runs_out(&block.unless) && block.opener.is_some_and(|it| it > site.step)
        });
        let start = survives.find_map(|block| method.steps_of(block).next());
        let there = Site {
            step: start.unwrap_or(site.step),
            ..site
        };
        let meaning = if flow.is_fatal(there) {
            end_of(role)
        } else {
            hit_of(role)
        };
        return Some(Clue::new(flow, there, meaning, Evidence::Deed));
    }
    if role.is_mortal() && marks_dead(step) && !Words::of(&method.name).has("ready init reset") {
        return clue(end_of(role));
    }
    // The player may also ask for a new start, which is no death.
    let conditions = || method.conditions(site.step);
    if role == Role::Player
        && restarts(step)
        && step.block != 0
        && !conditions().contains("pressed")
    {
        return Some(Clue::new(flow, site, end_of(role), Evidence::Outcome));
    }
    if role == Role::Ball && set.is_some_and(turns_back) {
        return clue(known("ball_bounced"));
    }
    flow.is_contact(site.method)
        .then(|| on_contact(flow, site))?
}

/// A statement of a method that runs as two things touch.
fn on_contact(flow: &Flow, site: Site) -> Option<Clue> {
    let (role, method, step) = (
        flow.actor(site.method).role,
        flow.method(site),
        flow.step(site),
    );
    if (role.is_mortal() || role == Role::Pickup) && vanishes(step) && flow.is_fatal(site) {
        return Some(Clue::new(flow, site, end_of(role), Evidence::Outcome));
    }
    let other = method.parameters.first()?;
    let at_other =
        |meaning: Meaning| Some(Clue::new(flow, site, meaning, Evidence::Outcome).at(other));
    let conditions = format!("{other} {}", method.conditions(site.step));
    let calls = |names: &str| {
        let mut own = step.calls.iter().filter(|it| it.on == *other);
        own.any(|it| Words::of(&it.method).has(names))
    };
    let hurts_other = |set: &Set| set.left.starts_with(&format!("{other}.")) && takes_health(set);
    match Role::named(&conditions) {
        Some(Role::Ball) if calls("reset free") => at_other(known("ball_lost")),
        Some(Role::Ball) => {
            let turns = |set: &Set| {
                set.left.starts_with(other.as_str())
                    && Words::of(&set.left).has("direction velocity dir")
            };
            at_other(known("ball_bounced")).filter(|_| step.set.as_ref().is_some_and(turns))
        }
        Some(touched)
            if calls("queue+free") && (touched.is_mortal() || touched == Role::Pickup) =>
        {
            at_other(end_of(touched))
        }
        Some(touched) if touched.is_mortal() && step.set.as_ref().is_some_and(hurts_other) => {
            at_other(hit_of(touched))
        }
        _ if restarts(step) && role != Role::Goal => at_other(end_of(Role::Player)),
        _ => None,
    }
}

/// The clue in the condition of a block, or in the part that the actor of a whole method plays.
pub(super) fn of_block(flow: &Flow, at: usize, block: usize) -> Option<Clue> {
    let (actor, method) = (flow.actor(at), flow.methods[at].1);
    let site = Site {
        method: at,
        step: method.start_of(block)?,
    };
    let (role, condition) = (actor.role, &method.blocks[block].condition);
    let clue = |meaning, evidence| Some(Clue::new(flow, site, meaning, evidence));
    if block == 0 && flow.is_contact(at) {
        let mut steps = actor.script.methods.iter().flat_map(|it| &it.steps);
        return match role {
            Role::Pickup => clue(known("pickup"), Evidence::Touch),
            Role::Checkpoint => clue(known("checkpoint"), Evidence::Touch),
            Role::Goal if !Words::of(&method.conditions(site.step)).has("ball box crate") => {
                clue(known("level_clear"), Evidence::Touch)
            }
            Role::Ball => clue(known("ball_bounced"), Evidence::Touch),
            Role::Hazard if steps.any(restarts) => {
                Some(clue(end_of(Role::Player), Evidence::Touch)?.at(method.parameters.first()?))
            }
            _ => None,
        };
    }
    // A test that is made on every frame stays true, unless the body goes.
    if role.is_mortal() && runs_out(condition) && (!flow.is_polled(at) || flow.is_fatal(site)) {
        return clue(end_of(role), Evidence::Outcome)
            .filter(|_| flow.step(site).form != Form::Returns);
    }
    let was_in_the_air = WAS_IN_THE_AIR.is_match(condition);
    let is_down = condition.contains("is_on_floor()")
        && !condition.contains("not is_on")
        && !condition.contains("!is_on");
    if role == Role::Player && is_down && was_in_the_air {
        return clue(known("land"), Evidence::Deed);
    }
    // A button that is held acts on every frame, unless something paces it.
    let is_paced = Words::of(&method.conditions(site.step))
        .has("can cooldown stopped ready reload")
        || method
            .steps_of(block)
            .any(|it| it < site.step && method.steps[it].form == Form::If);
    let action = pressed(method, condition, is_paced)
        .filter(|_| matches!(role, Role::Player | Role::Weapon | Role::Thing))?;
    match sense(&action) {
        Sense::Event(it)
            if matches!(it.class, None | Some(Class::Movement | Class::WeaponFire)) =>
        {
            clue(it, Evidence::Input)
        }
        _ => None,
    }
}

/// The input action whose press a condition waits for, also through a variable.
fn pressed(method: &Method, condition: &str, may_hold: bool) -> Option<String> {
    let names: Vec<_> = condition
        .split(|it: char| !it.is_alphanumeric() && it != '_')
        .collect();
    let sets = method.steps.iter().flat_map(|it| &it.set);
    let held = sets
        .filter(|it| names.contains(&it.left.as_str()))
        .map(|it| it.right.as_str());
    let found = [condition]
        .into_iter()
        .chain(held)
        .flat_map(|it| PRESSED.captures_iter(it));
    let mut presses = found.filter(|it| {
        it.name("not").is_none() && (may_hold || it.name("just").is_some() || &it["on"] != "Input")
    });
    presses.next().map(|it| it["action"].into())
}

fn runs_out(condition: &str) -> bool {
    RUN_OUT
        .captures_iter(condition)
        .any(|it| Words::of(&it["what"]).has(HEALTH))
}

fn takes_health(set: &Set) -> bool {
    let less = format!("{} -", set.left);
    let words = Words::of(&set.left);
    (set.sign == "-=" || (set.sign == "=" && set.right.contains(&less)))
        && words.has(HEALTH)
        && !words.has("time timer bar")
}

/// Whether an assignment takes the actor's own health, which a resource or a singleton may hold.
fn loses_health(set: &Set) -> bool {
    let holder = set.left.rsplit_once('.');
    takes_health(set) && holder.is_none_or(|(it, _)| Words::of(it).has("stats global game"))
}

/// Whether an assignment sends a body up for a jump, as against cutting one short.
fn jumps(set: &Set, method: &Method, step: usize) -> bool {
    const JUMP: &str = "jump flap";
    let (left, right) = (Words::of(&set.left), Words::of(&set.right));
    let is_vertical = set.left.ends_with(".y") && left.has("velocity vel motion")
        || left.has("vertical+velocity vertical+speed y+velocity")
        || set.left == "gravity";
    let context = format!("{} {}", method.name, method.conditions(step));
    let context = Words::of(&context);
    let is_number = set
        .right
        .trim_start_matches('-')
        .parse::<f64>()
        .is_ok_and(|it| it != 0.0);
    let is_push = right.has(JUMP)
        || (context.has(JUMP) && (is_number || right.has("force impulse strength power")));
    is_vertical
        && is_push
        && matches!(set.sign.as_str(), "=" | "+=" | "-=")
        && !right.has("delta gravity cut min max lerp bounce")
        && !context.has("release hurt damage hit knockback die stomp bounce enemy")
}

/// Whether a statement makes a bullet.
fn launches(step: &Step, method: &Method) -> bool {
    let makes = step
        .calls
        .iter()
        .any(|it| matches!(it.method.as_str(), "instantiate" | "instance"));
    let words = || Words::of(&step.text);
    // A spread is one shot, and a bullet's hole or trail is none.
    let mut openers = method
        .around(step.block)
        .filter_map(|it| method.blocks[it].opener);
    let is_looped = openers.any(|it| {
        method.steps[it].form == Form::Opens && method.steps[it].place.text().starts_with("for")
    });
    makes
        && words().has(PROJECTILE)
        && !words().has("hole decal impact trail shell effect")
        && !is_looped
}

/// `velocity = velocity.bounce(normal)`, `speed.x = -speed.x` and `direction.y *= -1`.
fn turns_back(set: &Set) -> bool {
    set.right.contains(".bounce(")
        || set.right.contains(".reflect(")
        || set.right.strip_prefix('-') == Some(&set.left)
        || (set.sign == "*=" && set.right.starts_with("-1"))
}
