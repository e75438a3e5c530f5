//! The plugin.

use bevy::app::MainScheduleOrder;
use bevy::asset::AssetPath;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use oomph::{Capacities, Player, Rules};

use crate::schedule::OomphSystems;
use crate::{
    Oomph, OomphUpdate, clock, control, deliver, outcome, pose, reload, rule_file, rumble, scene,
    spawn, step,
};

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

impl Plugin for OomphPlugin {
    fn build(&self, app: &mut App) {
        let mut schedule = Schedule::new(OomphUpdate);
        // Its systems are short, and nearly all need the player.
        schedule.set_executor(SingleThreadedExecutor::new());
        schedule.configure_sets(
            (
                OomphSystems::Prepare,
                OomphSystems::Step,
                OomphSystems::Show,
                OomphSystems::Tell,
            )
                .chain(),
        );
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
            .add_plugins((
                scene::plugin,
                step::plugin,
                rule_file::plugin,
                reload::plugin,
                deliver::plugin,
                clock::plugin,
                pose::plugin,
                outcome::plugin,
                spawn::plugin,
                rumble::plugin,
                control::plugin,
            ));
        #[cfg(feature = "render")]
        app.add_plugins((crate::draw::plugin, crate::menu::plugin));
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
