//! What happens on the stage around a signal, judged by its class and the words of its name.

use oomph::Id;
use oomph::model::{Class, Genre};

use super::{HERO, OTHER};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    /// The player shoots.
    Fire,
    /// An enemy is hit.
    Strike,
    Kill,
    BossStrike,
    BossKill,
    BossEntrance,
    Explosion,
    /// The player is hit.
    Hurt,
    Death,
    Pickup,
    /// The player reaches a flag.
    Flag,
    Jump,
    Land,
    Dash,
    Walk,
    Push,
    /// The player drives into a crate.
    Crash,
    /// Something happens to the player, who stands still.
    Stand,
    Menu,
    /// Everyone stands ready for a recording's events.
    Lineup,
}

impl Act {
    pub fn of(name: &str, class: Option<Class>, genre: Option<Genre>) -> Self {
        let words = heck::ToSnakeCase::to_snake_case(name);
        let has = |stems: &str| {
            let mut stems = stems.split(' ');
            stems.any(|stem| words.split('_').any(|word| word.starts_with(stem)))
        };
        let (racing, of_player) = (genre == Some(Genre::Racing), has("player hero"));
        let (dies, is_hit) = (
            has("die death dead kill defeat destroy"),
            has("hit hurt damage"),
        );
        let movement = match () {
            () if has("jump hop leap") => Some(Self::Jump),
            () if has("land") => Some(Self::Land),
            () if has("dash dodge roll boost") => Some(Self::Dash),
            () if has("push shove") => Some(Self::Push),
            () if has("move step foot walk run drift slide") => Some(Self::Walk),
            () => None,
        };
        let pickup = match () {
            () if has("checkpoint save flag") => Self::Flag,
            () if has("goal") && genre == Some(Genre::Puzzle) => Self::Push,
            () => Self::Pickup,
        };
        match class {
            Some(Class::BossDeath) => Self::BossKill,
            Some(Class::BossEntrance) => Self::BossEntrance,
            Some(Class::PlayerDeath) => Self::Death,
            Some(Class::PlayerHit) if racing => Self::Crash,
            Some(Class::PlayerHit) => Self::Hurt,
            Some(Class::Explosion) => Self::Explosion,
            Some(Class::EnemyDeath) => Self::Kill,
            Some(Class::EnemyHit) if has("boss") => Self::BossStrike,
            Some(Class::EnemyHit) => Self::Strike,
            Some(Class::WeaponFire) => Self::Fire,
            Some(Class::Pickup) => pickup,
            Some(Class::Ui) => Self::Menu,
            Some(Class::Movement | Class::Footstep) => movement.unwrap_or(Self::Walk),
            Some(_) if racing => Self::Walk,
            Some(_) => Self::Stand,
            None if has("boss") && dies => Self::BossKill,
            None if has("boss") && is_hit => Self::BossStrike,
            None if has("boss") => Self::BossEntrance,
            None if dies && of_player => Self::Death,
            None if dies => Self::Kill,
            None if is_hit && (of_player || words == "hurt") => Self::Hurt,
            None if is_hit => Self::Strike,
            None if has("explo blast bomb") => Self::Explosion,
            None if has("fire shoot shot") => Self::Fire,
            None if has("pick coin collect item loot checkpoint") => pickup,
            None if has("menu button click modal") => Self::Menu,
            None => movement.unwrap_or(match () {
                () if has("attack crit strike enemy") => Self::Strike,
                () => Self::Stand,
            }),
        }
    }

    /// Whom the signal is fired at.
    pub fn target(self) -> Id {
        use Act::*;
        match self {
            Fire | Hurt | Death | Jump | Land | Dash | Walk | Crash | Stand | Lineup => HERO,
            Strike | Kill | BossStrike | BossKill | BossEntrance | Explosion | Pickup | Flag
            | Push | Menu => OTHER,
        }
    }

    /// Who caused it.
    pub fn source(self) -> Id {
        if self.target() == HERO { OTHER } else { HERO }
    }

    /// Whether the target leaves the stage.
    pub fn is_fatal(self) -> bool {
        use Act::*;
        matches!(self, Kill | BossKill | Explosion | Death | Pickup)
    }

    /// Whether the target moves, which a trail needs.
    pub fn travels(self) -> bool {
        matches!(self, Self::Jump | Self::Dash | Self::Walk | Self::Push)
    }

    pub fn direction(self) -> [f32; 2] {
        match self {
            Self::Hurt | Self::Death => [-1.0, 0.0],
            Self::Jump => [0.0, -1.0],
            Self::Land | Self::BossEntrance => [0.0, 1.0],
            _ => [1.0, 0.0],
        }
    }
}
