//! Taking up the rules of a file that has loaded or changed.

use bevy::prelude::*;

use crate::schedule::OomphSystems;
use crate::{Oomph, OomphUpdate, RuleFile};

/// Triggered when the rules in use have changed to those of this file.
#[cfg(feature = "audio")]
#[derive(Event)]
pub(crate) struct Adopted(pub AssetId<RuleFile>);

pub(crate) fn plugin(app: &mut App) {
    if app.world().contains_resource::<AssetServer>() {
        app.add_systems(OomphUpdate, adopt.in_set(OomphSystems::Prepare));
    }
}

fn adopt(
    mut oomph: ResMut<Oomph>,
    mut changes: MessageReader<AssetEvent<RuleFile>>,
    files: Res<Assets<RuleFile>>,
    server: Res<AssetServer>,
    mut adopted: Local<Option<AssetId<RuleFile>>>,
    #[cfg(feature = "audio")] mut commands: Commands,
) {
    let Some(id) = oomph.file.as_ref().map(Handle::id) else {
        return;
    };
    let modified = changes
        .read()
        .filter(|change| change.is_modified(id))
        .count()
        > 0;
    let Some(file) = files.get(id) else {
        // Bevy has logged why.
        oomph.loading &= !server.load_state(id).is_failed();
        return;
    };
    oomph.loading = false;
    if adopted.replace(id) == Some(id) && !modified {
        return;
    }
    match file.rules() {
        Ok(rules) => {
            rules
                .warnings()
                .iter()
                .for_each(|warning| warn!("\n{warning}"));
            oomph.player.set_rules(rules.clone());
            #[cfg(feature = "audio")]
            commands.trigger(Adopted(id));
        }
        Err(errors) => error!("the rules stay as they were:\n{errors}"),
    }
}
