//! What a signal means, from the words in its name.

use heck::ToSnakeCase;
use oomph::model::Class;

/// The words of a name in any case style, in lower case and without their numbers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Words(Vec<String>);

impl Words {
    pub fn of(name: &str) -> Self {
        let snake = name.to_snake_case();
        let words = snake.split(|letter: char| !letter.is_alphabetic());
        Self(words.filter(|it| !it.is_empty()).map(Into::into).collect())
    }

    /// Whether any word is a form of any of these, which are parted by spaces. `a+b` needs both.
    pub fn has(&self, stems: &str) -> bool {
        let has_one = |stem| self.0.iter().any(|word| is_form_of(word, stem));
        (stems.split_whitespace()).any(|all| all.split('+').all(has_one))
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }
}

/// `stepped`, `steps` and `stepping` are forms of `step`, and `firing` of `fire`.
pub(crate) fn is_form_of(word: &str, stem: &str) -> bool {
    let silent_e = |bare| word.strip_prefix(bare) == Some("ing");
    let ending = word.strip_prefix(stem).is_some_and(|ending| {
        let undoubled = ending.strip_prefix(|letter| stem.ends_with(letter));
        matches!(ending, "" | "s" | "es" | "ed" | "ing")
            || matches!(undoubled, Some("ed" | "ing"))
            || (ending == "d" && stem.ends_with('e'))
    });
    ending || stem.strip_suffix('e').is_some_and(silent_e)
}

pub(crate) const PLAYER: &str = "player hero avatar protagonist";
pub(crate) const ENEMY: &str =
    "enemy enemies boss miniboss monster mob foe npc minion creature brute";
pub(crate) const LEVEL: &str =
    "level stage room wave puzzle mission round floor dungeon map world chapter scene area";
const BOSS: &str = "boss miniboss";
const DEATH: &str = "die dying dead death kill defeat destroy slain slay perish eliminate";
const HURT: &str = "hit hurt damage wound injure struck harm stomp";
const SUCCESS: &str = "clear complete completion finish won win solve beaten beat done victory";
const TICK: &str = "tick update process timeout timer poll sync change progress physics frame \
                    ready init initialize load loaded refresh heartbeat ambient idle request";

/// A kind of signal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Meaning {
    /// Its row of the budget, if it has one.
    pub class: Option<Class>,
    /// The rule to draft it from: the trigger of a profile's rule, or of one in `recipes.jsonc`.
    pub recipe: &'static str,
}

/// What a name was taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sense {
    Event(Meaning),
    /// It fires all the time or reports a state, and deserves no juice.
    Tick,
    Unknown,
}

impl Sense {
    #[cfg(feature = "project")]
    pub fn meaning(self) -> Option<Meaning> {
        match self {
            Self::Event(meaning) => Some(meaning),
            Self::Tick | Self::Unknown => None,
        }
    }

    pub fn class(self) -> Option<Class> {
        match self {
            Self::Event(meaning) => meaning.class,
            Self::Tick | Self::Unknown => None,
        }
    }
}

/// Each row is words that must all be found, then a class and a recipe. The first that fits wins.
#[rustfmt::skip]
const MEANINGS: &[(&[&str], Option<Class>, &str)] = &[
    (&["button menu ui dialog dialogue tab tooltip popup inventory option hud cursor"], Some(Class::Ui), "ui"),
    (&["ending credits epilogue finale game+won game+win game+complete game+beaten game+finish game+clear"], Some(Class::Ending), "ending"),
    (&[BOSS, DEATH], Some(Class::BossDeath), "boss_killed"),
    (&[BOSS, "down beaten fall fell fallen"], Some(Class::BossDeath), "boss_killed"),
    (&[BOSS, "spawn appear enter entrance intro arrive reveal encounter start begin awaken awake summon phase enrage"], Some(Class::BossEntrance), "boss_entrance"),
    (&[PLAYER, "die dying dead death killed defeated destroyed slain eliminated"], Some(Class::PlayerDeath), "player_died"),
    (&["game+over gameover life+lost game+lost"], Some(Class::PlayerDeath), "player_died"),
    (&["level+up levelup rank+up achievement record high+score highscore milestone upgrade quest+complete unlock"], Some(Class::Milestone), "level_up"),
    (&["lap"], Some(Class::Milestone), "lap"),
    (&["race", SUCCESS], Some(Class::LevelClear), "finish"),
    (&[LEVEL, SUCCESS], Some(Class::LevelClear), "level_clear"),
    (&["victory win won solved finish+line"], Some(Class::LevelClear), "level_clear"),
    (&["ball puck", "lost lose miss out"], Some(Class::PlayerHit), "miss"),
    (&["ball puck paddle", "bounce hit"], Some(Class::Movement), "bounce"),
    (&["explosion explode detonate detonation blast boom"], Some(Class::Explosion), "explosion"),
    (&["crash wall+hit collide collision"], Some(Class::PlayerHit), "wall_hit"),
    (&["crit critical headshot"], None, "critical"),
    (&[DEATH], Some(Class::EnemyDeath), "enemy_killed"),
    (&[ENEMY, "squash squish"], Some(Class::EnemyDeath), "enemy_killed"),
    (&["break broke broken shatter smashed"], Some(Class::EnemyDeath), "enemy_killed"),
    (&[ENEMY, HURT], Some(Class::EnemyHit), "enemy_hit"),
    (&[PLAYER, HURT], Some(Class::PlayerHit), "player_hit"),
    (&["hurt damage+taken took+damage take+damage"], Some(Class::PlayerHit), "player_hit"),
    (&[HURT], Some(Class::EnemyHit), "enemy_hit"),
    (&["impact parry parried attack+land"], Some(Class::EnemyHit), "enemy_hit"),
    (&["spell cast"], None, "spell"),
    (&["poison"], None, "poison"),
    (&["burn ignite"], None, "burning"),
    (&["heal"], Some(Class::Pickup), "heal"),
    (&["checkpoint"], Some(Class::Pickup), "checkpoint"),
    (&["goal match"], Some(Class::Pickup), "on_goal"),
    (&["pickup pick+up collect loot acquire obtain powerup power+up grab chest+open"], Some(Class::Pickup), "pickup"),
    (&[ENEMY, "fire shoot shot"], Some(Class::WeaponFire), "enemy_fired"),
    (&["fire shoot shot gunshot"], Some(Class::WeaponFire), "weapon_fired"),
    (&["attack swing swung slash throw thrown"], Some(Class::WeaponFire), "swing"),
    (&["footstep step walk"], Some(Class::Footstep), "footstep"),
    (&["jump bounce leap flap"], Some(Class::Movement), "jump"),
    (&["land"], Some(Class::Movement), "land"),
    (&["boost nitro turbo"], Some(Class::Movement), "boost"),
    (&["drift skid"], Some(Class::Movement), "drift"),
    (&["dash dodge roll"], Some(Class::Movement), "dash"),
    (&["push pull swap rotate slide place"], Some(Class::Movement), "push"),
    (&["move"], Some(Class::Footstep), "move"),
    (&["click press select hover confirm cancel pause resume save undo toggle"], Some(Class::Ui), "ui"),
    (&["coin gem item treasure"], Some(Class::Pickup), "pickup"),
];

/// Sorts a signal by its name.
pub(crate) fn sense(name: &str) -> Sense {
    let words = Words::of(name);
    if words.has(TICK) && !words.has("boss+phase") {
        return Sense::Tick;
    }
    // `coin_spawned` and `dash_ended` name a coin and a dash, but neither a pickup nor a dash.
    if words.has("spawn despawn remove ended stop cooldown") && !words.has(BOSS) {
        return Sense::Unknown;
    }
    // A combo's phase says nothing of its class: `slash_recovery` is no attack.
    if words.has("anticipation recovery windup wind+up telegraph") {
        return Sense::Unknown;
    }
    // Whoever is named first does the deed: `player_killed_enemy` is an enemy's death.
    let first = |who| {
        let is_of = |word| str::split_whitespace(who).any(|stem| is_form_of(word, stem));
        words.iter().position(is_of)
    };
    let words = match (first(PLAYER), first(ENEMY)) {
        (Some(player), Some(enemy)) => {
            let doer = match words.has("by") {
                true => player.max(enemy),
                false => player.min(enemy),
            };
            let mut rest = words.clone();
            rest.0.remove(doer);
            rest
        }
        _ => words,
    };
    let fits = |row: &&(&[&str], _, _)| row.0.iter().all(|stems| words.has(stems));
    (MEANINGS.iter().find(fits)).map_or(Sense::Unknown, |&(_, class, recipe)| {
        Sense::Event(Meaning { class, recipe })
    })
}
