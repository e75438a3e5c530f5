//! The rules that a draft copies: the built-in profiles' own, so that the two never drift apart.

use std::sync::LazyLock;

use oomph::Rules;
use oomph::model::{Channel, Class, Effect, Genre, Role, Rule};

use crate::budget::is_common;
use crate::words::Meaning;

/// Where a genre's own profile has another name for a recipe.
const OWN_NAMES: &[(Genre, &str, &str)] = &[
    (Genre::Arcade, "level_up", "high_score"),
    (Genre::Platformer, "player_hit", "hurt"),
    (Genre::Platformer, "player_died", "death"),
    (Genre::Puzzle, "level_clear", "level_complete"),
    (Genre::Puzzle, "footstep", "move"),
    (Genre::Puzzle, "pickup", "on_goal"),
    (Genre::Racing, "pickup", "item"),
    (Genre::Rpg, "enemy_hit", "attack"),
    (Genre::Rpg, "player_hit", "hurt"),
];

/// `Rules::load` would take a folder of that name, if the user has one.
fn profile(name: &str) -> Result<Rules, oomph::LoadError> {
    Rules::parse(format!(r#"{{ "extends": "{name}" }}"#))
}

/// The shooter comes first, since it follows the budget to the letter.
static PROFILES: LazyLock<Vec<Rules>> = LazyLock::new(|| {
    let profiles = ["shooter", "platformer", "rpg", "racing", "puzzle", "arcade"].map(profile);
    let all = profiles
        .into_iter()
        .chain([Rules::parse(include_str!("recipes.jsonc"))]);
    all.map(|rules| rules.expect("the built-in files are tested to load"))
        .collect()
});

static FIRST_PERSON: LazyLock<Rules> =
    LazyLock::new(|| profile("fps").expect("the built-in files are tested to load"));

/// The rule to copy for a kind of signal in a genre.
pub(super) fn find(meaning: Meaning, genre: Genre, is_first_person: bool) -> Option<&'static Rule> {
    let mut from_the_eyes = FIRST_PERSON.rule_set().rules.values();
    if is_first_person
        && let Some(rule) = from_the_eyes.find(|it| it.trigger.name() == meaning.recipe)
    {
        return Some(&rule.value);
    }
    let renamed = OWN_NAMES
        .iter()
        .find(|it| (it.0, it.1) == (genre, meaning.recipe));
    let trigger = renamed.map_or(meaning.recipe, |it| it.2);
    let own = PROFILES
        .iter()
        .filter(|rules| rules.rule_set().genre == Some(genre));
    let mut rules = own
        .chain(PROFILES.iter())
        .flat_map(|rules| rules.rule_set().rules.values());
    rules
        .find(|rule| rule.trigger.name() == trigger)
        .map(|rule| &rule.value)
}

/// The definition of a preset that only a profile has.
pub(super) fn own_preset(name: &str) -> Option<&'static str> {
    let preset = PROFILES
        .iter()
        .find_map(|rules| rules.rule_set().particles.get(name))?;
    (!Rules::default().rule_set().particles.contains_key(name)).then(|| preset.place.text())
}

/// Whether a puzzle game may have an effect.
pub(super) fn is_calm(effect: &Effect, class: Option<Class>) -> bool {
    match effect.kind.about().role {
        Role::Shake | Role::Jitter => false,
        Role::ScreenFlash => !class.is_some_and(is_common),
        _ => effect.kind.about().channel != Channel::Time,
    }
}

/// Whether an effect leaves the view as a whole alone.
pub(super) fn is_local(effect: &Effect) -> bool {
    let global = matches!(
        effect.kind.about().channel,
        Channel::Time | Channel::Camera | Channel::Screen
    );
    !global || effect.kind.about().role == Role::Banner
}
