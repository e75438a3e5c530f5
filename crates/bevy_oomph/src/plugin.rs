//! The plugin, and the order of a frame.

use bevy::app::MainScheduleOrder;
use bevy::asset::AssetPath;
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use oomph::{Capacities, Player, Rules};

use crate::{Oomph, clock, control, fire, outcome, player, pose, rule_file, rumble, scene, spawn};

/// Plays a rule file: by default the asset `juice.jsonc`. Add it after `DefaultPlugins`.
pub struct OomphPlugin {
    source: Source,
    seed: u64,
    capacities: Capacities,
    three_d: bool,
}

enum Source {
    Asset(AssetPath<'static>),
    Given(Rules),
}

impl Default for OomphPlugin {
    fn default() -> Self {
        Self::new("juice.jsonc")
    }
}

impl OomphPlugin {
    /// Plays the rule file at this asset path.
    pub fn new(path: impl Into<AssetPath<'static>>) -> Self {
        Self::of(Source::Asset(path.into()))
    }

    /// Plays rules that are already loaded, such as a built-in profile. This needs no `AssetPlugin`.
    pub fn with_rules(rules: Rules) -> Self {
        Self::of(Source::Given(rules))
    }

    fn of(source: Source) -> Self {
        Self {
            source,
            seed: 0,
            capacities: Capacities::default(),
            three_d: false,
        }
    }

    /// Sets the seed from which every random choice follows.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets how much may run at once.
    #[must_use]
    pub fn capacities(self, capacities: Capacities) -> Self {
        Self { capacities, ..self }
    }

    /// Says that the game is in 3D. Only a game with no camera, such as a server, has to.
    #[must_use]
    pub fn three_d(self) -> Self {
        Self {
            three_d: true,
            ..self
        }
    }
}

/// The schedule in which Oomph steps, just before `PostUpdate`. What is fired before it shows on
/// this frame, and what is fired after it on the next.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct OomphUpdate;

/// The parts of [`OomphUpdate`], in order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    Prepare,
    Step,
    Show,
    /// Last, because the game's observers run here and may despawn anything.
    Tell,
}

impl Plugin for OomphPlugin {
    fn build(&self, app: &mut App) {
        let mut schedule = Schedule::new(OomphUpdate);
        // Its systems are short, and nearly all need the player.
        schedule.set_executor(SingleThreadedExecutor::new());
        schedule.configure_sets((Stage::Prepare, Stage::Step, Stage::Show, Stage::Tell).chain());
        app.add_schedule(schedule);
        let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
        order.insert_before(PostUpdate, OomphUpdate);

        let rules = match &self.source {
            Source::Given(rules) => rules.clone(),
            Source::Asset(_) => Rules::default(),
        };
        let mut oomph = Oomph::new(Player::with(rules, self.seed, self.capacities));
        oomph.loading = matches!(self.source, Source::Asset(_));
        app.insert_resource(oomph)
            .insert_resource(scene::Dimensions::assuming(self.three_d))
            .add_systems(OomphUpdate, player::step.in_set(Stage::Step))
            .add_plugins((
                scene::plugin,
                rule_file::plugin,
                fire::plugin,
                clock::plugin,
                pose::plugin,
                outcome::plugin,
                spawn::plugin,
                rumble::plugin,
                control::plugin,
            ));
        #[cfg(feature = "render")]
        app.add_plugins(crate::draw::plugin);
        #[cfg(feature = "audio")]
        app.add_plugins(crate::audio::plugin);

        if let Source::Asset(path) = &self.source {
            let assets = app.world().get_resource::<AssetServer>();
            let assets = assets.expect(
                "add `OomphPlugin` after `DefaultPlugins`, or use `OomphPlugin::with_rules`",
            );
            let file = assets.load(path);
            let mut oomph = app.world_mut().resource_mut::<Oomph>();
            oomph.use_rules(file);
        }
    }
}
