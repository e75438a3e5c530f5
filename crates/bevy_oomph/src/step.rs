//! Stepping the player.

use bevy::prelude::*;

use crate::control::FollowCamera;
use crate::deliver::{describe, describe_others};
use crate::level::{Level, OomphSolid};
use crate::scene::{Departed, Scene};
use crate::schedule::OomphSystems;
use crate::space::entity_of;
use crate::{Oomph, OomphUpdate};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        OomphUpdate,
        (
            step.in_set(OomphSystems::Step),
            forget_departed.in_set(OomphSystems::Tell),
        ),
    );
}

fn step(
    mut oomph: ResMut<Oomph>,
    scene: Scene,
    solids: Query<(Entity, &OomphSolid)>,
    follows: Query<&FollowCamera>,
    real: Res<Time<Real>>,
    game: Res<Time<Virtual>>,
) {
    let player = &mut oomph.player;
    player.set_paused(game.is_paused());
    player.set_game_speed(game.relative_speed_f64());
    player.set_cameras(scene.cameras().map(
        |camera| match follows.get(Entity::from_bits(camera.id)) {
            Ok(follow) => follow.confine(camera),
            Err(_) => camera,
        },
    ));
    player.follow_targets(|id| scene.locate(entity_of(id)?));
    for gone in scene.departed_this_frame() {
        player.remove_target(gone.to_bits());
    }
    player.fire_parameter_triggers(|rules, event| {
        let target = event
            .target
            .and_then(|it| entity_of(it.id))
            .filter(|it| scene.exists(*it));
        let needs = rules.needs(&event.trigger);
        let Some((target, needs)) = target.zip(needs) else {
            return false;
        };
        describe(event, target, Some(needs), &scene);
        describe_others(event, needs, &scene);
        true
    });
    for warning in &player
        .step_in(
            real.delta_secs_f64(),
            &mut Level::new(&scene, solids.iter()),
        )
        .warnings
    {
        warn!("{warning}");
    }
    if !game.is_paused() && player.game_speed() > 0.0 {
        oomph.time_factor = player.frame().time_scale / player.game_speed();
    }
}

fn forget_departed(mut departed: ResMut<Departed>, oomph: Res<Oomph>) {
    if oomph.early.is_empty() {
        departed.end_frame();
    }
}
