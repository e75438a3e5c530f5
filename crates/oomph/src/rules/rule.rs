//! A rule: a trigger, its gates and its effects.

use oomph_format::{
    Data, Declared, Field, Name, Node, OneOrMany, Reader, Shape, Unit, choice, declare,
};

use crate::library::settings::HitOrder;
use crate::rules::effect::Effect;
use crate::trigger::Trigger;
use crate::value::condition::Condition;
use crate::value::number::Value;
use crate::value::range::Range;

declare! {
    /// How one thing that happens in the game should feel.
    pub struct Rule {
        /// Its name. A later rule with the same id replaces it.
        id: Name;
        /// What sets it off: a signal's name, or an object with a `type`.
        trigger: Trigger;
        /// What it does: one effect or a list. An empty list silences an inherited rule.
        effect: OneOrMany<Effect>;
        /// What kind of event it is. That sets its priority, and how large `oomph check` expects it to be.
        class: Option<Class>;
        /// When a limit is reached, effects of lower priority are dropped first. It does not make anything bigger.
        /// By default its class's, or 40.
        priority: Option<u32>, limits(0.0, 100.0);
        /// Tests of the payload, parameters and the target's `group`, all of which must hold.
        when: Condition;
        /// How likely it is to run.
        chance: Value = 1, limits(0.0, 1.0);
        /// How long after it has run it will not run again.
        cooldown_s: f64 = 0, unit(Unit::Seconds), limits(0.0, 3600.0);
        /// How far from a camera it fades to nothing. Or two distances: full strength up to the first, and nothing
        /// from the second. In pixels in 2D, and metres in 3D.
        range: Option<Range>, limits(0.0, 1e9);
        /// Overrides the setting of the same name.
        hit_order: Option<HitOrder>;
        /// Marks one of the game's signature moments: `true`, or the moment's name.
        signature: Signature = false;
        /// Why it is as it is, for the design document.
        note: Option<Name>;
        /// Names of design findings that it may draw.
        allow: Vec<Name>;
    }
    checked by presentation_only;
}

impl Rule {
    /// Each effect that runs another rule, with that one's id.
    pub fn played(&self) -> impl Iterator<Item = (&Effect, &Name)> {
        (self.effect.iter()).filter_map(|effect| Some((effect, effect.kind.facts().plays?)))
    }

    /// Its own priority, or its class's.
    pub fn rank(&self) -> u32 {
        self.priority
            .unwrap_or(self.class.unwrap_or(Class::EnemyHit).priority())
    }
}

fn presentation_only(rule: &mut Rule, _: &Node, reader: &mut Reader) {
    if let Trigger::Overlap(..) = rule.trigger {
        for effect in rule
            .effect
            .iter()
            .filter(|effect| effect.kind.about().changes_game)
        {
            reader.error_at(
                "overlap-changes-game",
                effect.place.key_or_whole(&["type"]),
                format!(
                    "an overlap rule is for presentation only, and `{}` changes the game",
                    effect.kind.name()
                ),
                "fire a signal from the game's own collision code, and put this effect in its rule",
            );
        }
    }
}

choice! {
    /// A row of the budget.
    #[non_exhaustive]
    pub enum Class {
        /// The game's ending.
        Ending = "ending",
        /// A boss dies.
        BossDeath = "boss_death",
        /// The player dies.
        PlayerDeath = "player_death",
        /// A boss appears.
        BossEntrance = "boss_entrance",
        /// A level is finished.
        LevelClear = "level_clear",
        /// A level-up, a record or a great find.
        Milestone = "milestone",
        /// The player is hurt.
        PlayerHit = "player_hit",
        /// Something blows up.
        Explosion = "explosion",
        /// An enemy dies.
        EnemyDeath = "enemy_death",
        /// An enemy is hit.
        EnemyHit = "enemy_hit",
        /// A weapon fires.
        WeaponFire = "weapon_fire",
        /// Something is picked up.
        Pickup = "pickup",
        /// A menu or a button. Its effects go on while the game is paused.
        Ui = "ui",
        /// A jump, a landing or a dash.
        Movement = "movement",
        /// A step.
        Footstep = "footstep",
    }
}

impl Class {
    /// The priority of its rules.
    pub fn priority(self) -> u32 {
        match self {
            Self::Ending | Self::BossDeath | Self::PlayerDeath => 90,
            Self::BossEntrance | Self::LevelClear | Self::Milestone => 80,
            Self::PlayerHit => 70,
            Self::Explosion => 60,
            Self::EnemyDeath => 50,
            Self::EnemyHit => 40,
            Self::WeaponFire => 30,
            Self::Pickup | Self::Ui => 20,
            Self::Movement | Self::Footstep => 10,
        }
    }
}

/// The name of a signature moment, which is empty for a plain `true`.
#[derive(Clone, Debug, Default)]
pub struct Signature(pub Option<Name>);

impl Declared for Signature {
    fn shape() -> Shape {
        Shape::AnyOf(vec![Shape::Bool, Shape::Text])
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        match &node.data {
            Data::Bool(marked) => Some(Self(marked.then(Name::default))),
            Data::Text(name) => Some(Self(Some(name.clone()))),
            _ => reader.expected(node, field, "`true`, or the moment's name"),
        }
    }
}
