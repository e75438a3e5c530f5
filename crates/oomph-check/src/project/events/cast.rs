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
pub(super) const HEALTH: &str = "health hp hitpoints hit+points life lives";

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
        match (self.is_seen, self.role) {
            (true, _) => Some("self"),
            (false, Role::Manager) => None,
            (false, _) => Some("owner"),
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
        } else if !actor.is_seen && matches!(Role::named(actor.script.subject()), None) {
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
    let base = lineage
        .last()
        .and_then(|it| it.extends.as_deref())
        .unwrap_or_default();
    let is_body = ["Body", "Area"].iter().any(|it| base.contains(it));
    let is_seen = is_body || base.ends_with("2D") || base.ends_with("3D") || base == "Spatial";
    let steps = || script.methods.iter().flat_map(|it| &it.steps);
    let reads_input = steps().flat_map(|it| &it.calls).any(|call| {
        call.on == "Input" && (call.method.starts_with("get_") || call.method.starts_with("is_"))
    });
    let can_die = script
        .methods
        .iter()
        .map(|it| &it.name)
        .chain(script.signals.iter().map(|it| &it.0));
    let can_die = { can_die }
        .any(|it| Words::of(it).has("die dead death take+damage hurt squash stomp"))
        || steps()
            .flat_map(|it| &it.set)
            .any(|it| it.sign == "-=" && Words::of(&it.left).has(HEALTH) && !it.left.contains('.'));

    let subjects = lineage.iter().map(|it| it.subject());
    let roots = uses.iter().filter(|(scene, node)| is_root(scene, node));
    let nodes = roots.flat_map(|(_, node)| [node.groups.as_str(), node.name.as_str()]);
    let folders = path.rsplit('/').skip(1).take(2).filter(|_| is_body);
    let named = subjects.chain(nodes).find_map(Role::named);
    let is_health = Words::of(script.subject()).has("health stats damageable hurtbox hurt+box");
    let role = match named {
        _ if !is_seen && !matches!(base, "" | "Node") && !base.ends_with("State") => Role::Manager,
        Some(Role::Weapon | Role::Ball) | None
            if reads_input && is_body && base.contains("Character") =>
        {
            Role::Player
        }
        Some(Role::Enemy | Role::Manager) if reads_input && base.contains("Body") => Role::Player,
        Some(role) => role,
        None if is_health => Role::Shared,
        None if reads_input && is_body && !base.contains("Area") => Role::Player,
        None => match { folders }
            .find_map(Role::named)
            .filter(|it| !matches!(it, Role::Manager | Role::Player))
        {
            Some(role) => role,
            None if reads_input && is_body && can_die => Role::Player,
            None if can_die && is_seen => Role::Enemy,
            None if is_seen => Role::Thing,
            None => Role::Manager,
        },
    };
    Actor {
        script,
        role,
        is_seen: (is_seen && !(is_health && role.is_mortal()))
            || (base.is_empty() && role != Role::Manager),
        scene: uses.first().map(|(scene, _)| *scene),
    }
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
