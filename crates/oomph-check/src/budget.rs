//! The budget: how much juice each class of signal gets.

use oomph::model::Class;

/// One row of the budget.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    /// The shake's magnitude.
    pub shake: f64,
    /// The screen flash's alpha.
    pub flash: f64,
    /// The longest that the screen flash lasts.
    pub flash_s: f64,
    pub particles: f64,
    /// The preset that suits it.
    pub preset: &'static str,
    /// The play time that a pause or slow motion takes away.
    pub lost_s: f64,
    /// Why the row is as it is.
    pub reason: &'static str,
}

impl Budget {
    /// The most of each that any row has.
    pub const LARGEST: Self = Self {
        shake: 1.0,
        flash: 0.4,
        flash_s: 0.5,
        particles: 100.0,
        preset: "",
        lost_s: 0.8,
        reason: "it happens once, so it may take the stage",
    };

    #[rustfmt::skip]
    pub fn of(class: Class) -> Self {
        let (shake, flash, flash_s, particles, preset, lost_s, reason) = match class {
            Class::BossDeath => (1.0, 0.4, 0.4, 60.0, "spark_burst", 0.64, "it ends the longest fight, so nothing is bigger"),
            Class::PlayerDeath => (0.8, 0.3, 0.3, 30.0, "dust", 0.35, "a loss must be felt, and play has stopped anyway"),
            Class::PlayerHit => (0.4, 0.2, 0.3, 10.0, "dust", 0.03, "the player must never miss it, and must play on through it"),
            Class::Explosion => (0.8, 0.0, 0.3, 50.0, "", 0.0, "its size shows in the shake and in smoke that lingers"),
            Class::EnemyDeath => (0.3, 0.0, 0.3, 15.0, "dust", 0.0, "it rewards the player, but comes too often to stop play"),
            Class::EnemyHit => (0.15, 0.1, 0.3, 6.0, "spark_burst", 0.0, "it is frequent, so it only confirms the hit"),
            Class::WeaponFire => (0.1, 0.0, 0.3, 5.0, "", 0.0, "it is the most frequent action, so it stays small"),
            Class::Pickup => (0.05, 0.0, 0.3, 8.0, "sparkles", 0.0, "a small reward needs sparkle, not weight"),
            Class::LevelClear => (0.0, 0.3, 0.5, 100.0, "confetti", 0.0, "it is joy, so it has colour in place of violence"),
            Class::Milestone => (0.0, 0.3, 0.3, 100.0, "", 0.3, "it is rare enough to stop play for a moment"),
            Class::Movement => (0.0, 0.0, 0.3, 5.0, "dust", 0.0, "it shows on the body, and leaves the view steady"),
            Class::Footstep => (0.0, 0.0, 0.3, 2.0, "dust", 0.0, "it never stops, so it must not be noticed"),
            Class::Ui => (0.0, 0.0, 0.3, 0.0, "", 0.0, "a menu only needs to confirm the press"),
            _ => return Self::LARGEST,
        };
        Self { shake, flash, flash_s, particles, preset, lost_s, reason }
    }
}

/// Whether signals of this class come many times a minute.
pub(crate) fn is_common(class: Class) -> bool {
    class.priority() <= Class::EnemyHit.priority()
}

/// Whether signals of this class are big moments, which may stop play.
pub(crate) fn is_big(class: Class) -> bool {
    class.priority() >= Class::Milestone.priority()
}

/// Whether signals of this class need a signature sequence.
pub(crate) fn is_set_piece(class: Class) -> bool {
    matches!(
        class,
        Class::Ending | Class::BossEntrance | Class::BossDeath
    )
}
