//! The part that each script plays in the game.

use std::collections::HashMap;

use crate::project::scene::{Scene, SceneNode};
use crate::project::{Project, Script};
use crate::words::{ENEMY, PLAYER, Words, is_form_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::project) enum Role {
    Player,
    Enemy,
    Boss,
    /// Health, or a base class, that the player and the enemies may both have.
    Shared,
    Breakable,
    Weapon,
    Projectile,
    Pickup,
    Checkpoint,
    Goal,
    Hazard,
    Ball,
    /// It keeps the score, the level or the screen, and only hears of what happens to others.
    Manager,
    Thing,
}

#[rustfmt::skip]
const NOUNS: &[(Role, &str)] = &[
    (Role::Player, PLAYER),
    (Role::Boss, "boss miniboss"),
    (Role::Enemy, ENEMY),
    (Role::Enemy, "creep slime zombie goblin skeleton alien invader bat spider orc turret ufo"),
    (Role::Breakable, "brick crate barrel asteroid meteor rock breakable destructible"),
    (Role::Weapon, "weapon gun pistol rifle shotgun blaster cannon sword bow"),
    (Role::Projectile, PROJECTILE),
    (Role::Pickup, "coin gem pickup collectible collectable powerup item fruit cherry apple food loot key heart diamond potion"),
    (Role::Checkpoint, "checkpoint"),
    (Role::Goal, "goal flag finish exit portal"),
    (Role::Hazard, "hazard spike lava killzone deathzone trap pit kill death"),
    (Role::Ball, "ball puck"),
    (Role::Manager, "manager spawner main game level world hud ui gui menu bar label counter camera"),
];
pub(super) const PROJECTILE: &str =
    "bullet projectile laser missile rocket arrow fireball grenade bomb shot";
pub(super) const HEALTH: &str = "health hp hitpoints hit+points life lives hearts";

impl Role {
    /// The last noun says what a thing is: a `PlayerBullet` is a bullet.
    pub fn named(name: &str) -> Option<Self> {
        let words = Words::of(name);
        let of_word = |word| {
            let fits = |stems: &str| stems.split_whitespace().any(|stem| is_form_of(word, stem));
            NOUNS.iter().find(|(_, stems)| fits(stems)).map(|it| it.0)
        };
        match words.iter().filter_map(of_word).last() {
            Some(Self::Enemy) if words.has("boss") => Some(Self::Boss),
            None if words.has("power+up pick+up") => Some(Self::Pickup),
            role => role,
        }
    }

    /// Whether it can be hurt and die.
    pub fn is_mortal(self) -> bool {
        use Role::*;
        matches!(self, Player | Enemy | Boss | Shared | Breakable)
    }
}

/// A script, with what it is in the game.
#[derive(Clone, Copy, Debug)]
pub(in crate::project) struct Actor<'a> {
    pub script: &'a Script,
    pub role: Role,
    /// Whether its node is in the world. If not, it has no picture for effects to play on.
    pub is_seen: bool,
    /// The scene that it is in.
    pub scene: Option<&'a Scene>,
}

impl Actor<'_> {
    /// The node that its own effects play on, as GDScript.
    pub fn target(&self) -> Option<&'static str> {
        match self.is_seen {
            true => Some("self"),
            // In no scene, it is a singleton.
            false => self
                .scene
                .filter(|_| self.role != Role::Manager)
                .map(|_| "owner"),
        }
    }
}

type Uses<'a> = HashMap<&'a str, Vec<(&'a Scene, &'a SceneNode)>>;

/// An actor for each of a project's scripts, in their order.
pub(in crate::project) fn of(project: &Project) -> Vec<Actor<'_>> {
    let mut uses = Uses::new();
    for scene in &project.scenes {
        for node in &scene.nodes {
            if let Some(source) = &node.source {
                let path = source.trim_start_matches("res://");
                uses.entry(path).or_default().push((scene, node));
            }
        }
    }
    let mut cast: Vec<_> = project
        .scripts
        .iter()
        .map(|it| alone(it, project, &uses))
        .collect();
    let roles: HashMap<_, _> = cast
        .iter()
        .map(|it| (project.inside(&it.script.file), it.role))
        .collect();
    let players = cast.iter().filter(|it| it.role == Role::Player);
    let bases: Vec<_> = players
        .flat_map(|it| project.lineage(it.script).skip(1))
        .collect();
    for actor in &mut cast {
        let is_base = bases.iter().any(|it| std::ptr::eq(*it, actor.script));
        if is_base && actor.role != Role::Player {
            actor.role = Role::Shared;
        } else if !actor.is_seen && Role::named(actor.script.subject()).is_none() {
            actor.role = of_owners(actor.script, project, &uses, &roles).unwrap_or(actor.role);
        }
    }
    cast
}

fn is_root(scene: &Scene, node: &SceneNode) -> bool {
    std::ptr::eq(&scene.nodes[0], node)
}

/// What a script is, by its own names and deeds.
fn alone<'a>(script: &'a Script, project: &'a Project, uses: &Uses<'a>) -> Actor<'a> {
    let path = project.inside(&script.file);
    let uses = uses.get(path).map_or(&[][..], Vec::as_slice);
    let lineage: Vec<_> = project.lineage(script).collect();
    // A script that extends `Node` may be on a body all the same.
    let classes = uses.iter().map(|(_, node)| node.class.as_str());
    let extended = lineage.last().and_then(|it| it.extends.as_deref());
    let base = classes
        .chain(extended)
        .find(|it| !it.is_empty())
        .unwrap_or_default();
    let is_body = base.contains("Body") || base.contains("Area");
    let is_seen = is_body || base.ends_with("2D") || base.ends_with("3D");
    let is_steered = is_body && reads_input(script);
    let is_health = Words::of(script.subject()).has("health stats damageable hurtbox hurt+box");

    let subjects = lineage.iter().map(|it| it.subject());
    let roots = uses.iter().filter(|(scene, node)| is_root(scene, node));
    let nodes = roots.flat_map(|(_, node)| [node.groups.as_str(), node.name.as_str()]);
    let folders = path.rsplit('/').skip(1).take(2).filter(|_| is_body);
    let mut by_folder = folders
        .filter_map(Role::named)
        .filter(|it| !matches!(it, Role::Manager | Role::Player));
    let role = match subjects
        .chain(nodes)
        .find_map(Role::named)
        .or_else(|| by_own_fires(script))
    {
        _ if !is_seen && !matches!(base, "" | "Node") && !base.ends_with("State") => Role::Manager,
        Some(Role::Enemy | Role::Manager) if is_steered && base.contains("Body") => Role::Player,
        Some(role) => role,
        None if is_health => Role::Shared,
        None if is_steered && (base.contains("Body") || can_die(script)) => Role::Player,
        None => by_folder
            .next()
            .unwrap_or(match (is_seen, can_die(script)) {
                (true, true) => Role::Enemy,
                (true, false) => Role::Thing,
                (false, _) => Role::Manager,
            }),
    };
    Actor {
        script,
        role,
        is_seen: !is_health && (is_seen || (base.is_empty() && role != Role::Manager)),
        scene: uses.first().map(|(scene, _)| *scene),
    }
}

/// A script that fires `player_died` at itself is the player.
fn by_own_fires(script: &Script) -> Option<Role> {
    let calls = script
        .methods
        .iter()
        .flat_map(|it| &it.steps)
        .flat_map(|it| &it.calls);
    let at_self =
        calls.filter(|it| it.on == "Oomph" && it.arguments.get(1).is_some_and(|it| it == "self"));
    at_self
        .filter_map(|it| Role::named(&it.string(0)?))
        .find(|it| it.is_mortal())
}

fn reads_input(script: &Script) -> bool {
    let steps = script.methods.iter().flat_map(|it| &it.steps);
    steps.flat_map(|it| &it.calls).any(|call| {
        call.method.starts_with("is_action")
            || (call.on == "Input" && call.method.starts_with("get_"))
    })
}

fn can_die(script: &Script) -> bool {
    let methods = script
        .methods
        .iter()
        .map(|it| &it.name)
        .filter(|it| !it.starts_with("_on"));
    let mut names = methods.chain(script.signals.iter().map(|it| &it.0));
    let mut sets = script
        .methods
        .iter()
        .flat_map(|it| &it.steps)
        .flat_map(|it| &it.set);
    names.any(|it| Words::of(it).has("die dead death take+damage hurt squash stomp"))
        || sets
            .any(|it| it.sign == "-=" && !it.left.contains('.') && Words::of(&it.left).has(HEALTH))
}

/// A state or a component is whatever the scenes that hold it are.
fn of_owners(
    script: &Script,
    project: &Project,
    uses: &Uses,
    roles: &HashMap<&str, Role>,
) -> Option<Role> {
    let of = |path| uses.get(project.inside(path)).into_iter().flatten();
    let holders = of(&script.file).flat_map(|(scene, node)| match is_root(scene, node) {
        true => of(&scene.file).map(|(scene, _)| *scene).collect(),
        false => vec![*scene],
    });
    let mut owners = holders.filter_map(|scene| {
        let root = &scene.nodes[0];
        let source = root
            .source
            .as_ref()
            .map(|it| it.trim_start_matches("res://"));
        source
            .and_then(|it| roles.get(it).copied())
            .or(Role::named(&root.name))
    });
    let first = owners.next().filter(|it| it.is_mortal())?;
    Some(if owners.all(|it| it == first) {
        first
    } else {
        Role::Shared
    })
}
