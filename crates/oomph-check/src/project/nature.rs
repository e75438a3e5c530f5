//! What kind of game a project is, and how it looks.

use oomph::model::{Class, Genre};

use super::Project;
use super::events::Event;
use super::events::cast::{self, Actor, Role};
use super::scene::SceneNode;
use super::sections::{Section, get};
use crate::words::{ENEMY, Meaning, Words};

const RACING: &str =
    "race racing kart car vehicle lap steer brake throttle accelerate drift handbrake";
const RPG: &str = "rpg quest inventory dialogue dialog combatant party spell mana xp experience equipment npc turn+queue";
const PUZZLE: &str =
    "puzzle sokoban tetris tetromino match grid board tile piece swap undo solve push";
/// Godot's own, where a project names none.
const DEFAULT_HEIGHT: f64 = 648.0;
/// The view's height at which the scale 1 fits.
const HEIGHT_AT_SCALE_1: f64 = 360.0;

/// What `project.godot` says of the game.
#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    /// Its name and its input actions.
    names: String,
    height: Option<f64>,
    /// Whether its pictures keep their hard pixels.
    is_crisp: bool,
}

impl Settings {
    pub fn new(sections: &[Section]) -> Self {
        let value = |key| {
            let found = sections
                .iter()
                .find_map(|it| get(&it.properties, key).or(get(&it.others, key)));
            found.map(|(value, _)| value.as_str())
        };
        let input = sections.iter().filter(|it| it.kind == "input");
        let actions = input
            .flat_map(|it| &it.others)
            .map(|(action, ..)| action.as_str());
        let height = value("window/size/viewport_height").and_then(|it| it.parse().ok());
        let is_small = height.is_some_and(|it: f64| it <= HEIGHT_AT_SCALE_1);
        Self {
            names: value("config/name")
                .into_iter()
                .chain(actions)
                .collect::<Vec<_>>()
                .join(" "),
            height,
            is_crisp: value("textures/canvas_textures/default_texture_filter") == Some("0")
                || value("2d/snap/snap_2d_transforms_to_pixel") == Some("true")
                || (is_small && value("window/stretch/mode") == Some("viewport")),
        }
    }
}

/// What a draft is made for. Each guess comes with its reason.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nature {
    pub genre: (Genre, &'static str),
    pub is_first_person: bool,
    pub style: Option<(&'static str, &'static str)>,
    /// A fixed scale, where there are no targets to take sizes from.
    pub scale: Option<f64>,
}

impl Nature {
    /// From a list of signals alone.
    pub fn of_signals(names: &str, meanings: &[Meaning]) -> Self {
        Self {
            genre: genre(&Words::of(names), meanings, false),
            is_first_person: false,
            style: None,
            scale: None,
        }
    }

    pub fn of(project: &Project, events: &[Event]) -> Self {
        let cast = cast::of(project);
        let is_game = |it: &&Actor| !project.inside(&it.script.file).starts_with("addons/");
        let cast: Vec<_> = cast.iter().filter(is_game).collect();
        let scenes = project
            .scenes
            .iter()
            .filter(|it| !project.inside(&it.file).starts_with("addons/"));
        let nodes = || scenes.clone().flat_map(|it| &it.nodes);
        let has = |class: &str| nodes().any(|it| it.class.contains(class));
        let methods = || cast.iter().flat_map(|it| &it.script.methods);

        let subjects = cast.iter().map(|it| it.script.subject());
        let signals = events
            .iter()
            .filter(|it| !it.is_move)
            .map(|it| it.name.as_str());
        let names: Vec<_> = subjects
            .chain(signals)
            .chain([project.settings.names.as_str()])
            .collect();
        let meanings: Vec<_> = events.iter().filter_map(Event::meaning).collect();
        let is_endless = methods()
            .filter(|it| it.name.ends_with("timeout"))
            .flat_map(|it| &it.steps)
            .any(|step| {
                let words = Words::of(&step.text);
                words.has("instantiate")
                    && (words.has(ENEMY) || words.has("obstacle pipe asteroid"))
            });
        let is_first_person = nodes().any(|it| {
            it.class.starts_with("Oomph") && it.property("tuning") == Some("first_person")
        }) || cast.iter().any(|it| sees_from_the_eyes(it));
        let is_2d = nodes().filter(|it| it.class.ends_with("3D")).count()
            <= nodes().filter(|it| it.class.ends_with("2D")).count();
        let players = cast
            .iter()
            .filter(|it| it.role == Role::Player)
            .filter_map(|it| it.scene);
        let is_crisp = project.settings.is_crisp
            || players
                .flat_map(|it| &it.nodes)
                .any(|it| it.property("texture_filter") == Some("1"));
        let makes = |class| {
            let mut calls = methods().flat_map(|it| &it.steps).flat_map(|it| &it.calls);
            calls.any(|it| it.method == "new" && it.on.contains(class))
        };
        let has_pictures = ["Sprite", "Polygon", "Mesh", "ColorRect", "TextureRect"]
            .into_iter()
            .any(|class| has(class) || makes(class));
        let bodies: Vec<_> = cast.iter().filter(|it| it.is_seen).collect();
        let draws = |actor: &Actor| actor.script.methods.iter().any(|it| it.name == "_draw");
        let is_drawn_by_hand =
            is_2d && !has_pictures && matches!(bodies[..], [only] if draws(only));
        let height = project.settings.height.unwrap_or(DEFAULT_HEIGHT);
        Self {
            genre: match () {
                () if is_first_person => (Genre::Shooter, "it is seen through the player's eyes"),
                () if has("VehicleBody") => (Genre::Racing, "it has a vehicle"),
                () => genre(&Words::of(&names.join(" ")), &meanings, is_endless),
            },
            is_first_person,
            style: match () {
                () if is_2d && is_crisp => Some(("pixel", "its pictures keep their hard pixels")),
                () if project.has_toon_shading => Some(("toon", "it has toon shading")),
                () => None,
            },
            scale: is_drawn_by_hand
                .then(|| crate::text::number((height / HEIGHT_AT_SCALE_1).clamp(0.25, 8.0))),
        }
    }
}

fn genre(words: &Words, meanings: &[Meaning], is_endless: bool) -> (Genre, &'static str) {
    let count = |stems: &str| stems.split_whitespace().filter(|it| words.has(it)).count();
    let has = |recipe| meanings.iter().any(|it| it.recipe == recipe);
    let has_class = |class| meanings.iter().any(|it| it.class == Some(class));
    let is_one_life = has_class(Class::PlayerDeath) && !has_class(Class::PlayerHit);
    match () {
        () if count(RACING) >= 2 => (Genre::Racing, "its names are of driving"),
        () if has("bounce") => (Genre::Arcade, "it is played with a ball"),
        () if is_endless && is_one_life => (
            Genre::Arcade,
            "enemies keep coming, and one touch ends the round",
        ),
        () if has("jump") => (Genre::Platformer, "the player jumps"),
        () if count(RPG) >= 2 => (Genre::Rpg, "its names are of quests, talk or turns"),
        () if has("weapon_fired") => (Genre::Shooter, "the player shoots"),
        () if has("swing") || has("spell") => (Genre::Rpg, "the player fights by hand or by spell"),
        () if count(PUZZLE) >= 2 || words.has("puzzle") => {
            (Genre::Puzzle, "its names are of boards and pieces")
        }
        () if has_class(Class::EnemyHit) => (Genre::Shooter, "enemies take hits"),
        () => (Genre::Arcade, "nothing points to another genre"),
    }
}

/// Whether this is a player whom the mouse turns, with a camera in the head and not on an arm behind.
fn sees_from_the_eyes(actor: &Actor) -> bool {
    let Some(scene) = actor.scene.filter(|_| actor.role == Role::Player) else {
        return false;
    };
    let is_in_the_head = |node: &SceneNode| {
        let written = node.property("transform").unwrap_or_default();
        let back = written.trim_end_matches(')').rsplit(',').next();
        back.and_then(|it| it.trim().parse::<f64>().ok())
            .is_none_or(|it| it.abs() < 1.0)
    };
    let mut steps = actor.script.methods.iter().flat_map(|it| &it.steps);
    steps.any(|it| it.text.contains("relative") || it.text.contains("MOUSE_MODE_CAPTURED"))
        && scene
            .nodes
            .iter()
            .any(|it| it.class == "Camera3D" && is_in_the_head(it))
        && !scene.nodes.iter().any(|it| it.class == "SpringArm3D")
}
