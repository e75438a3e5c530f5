//! Rule files as assets.

use std::cell::RefCell;
use std::io;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AssetPath, AsyncReadExt, LoadContext};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use oomph::{Files, LoadError, Rules};
use oomph_format::MAX_FILE_BYTES;

use crate::plugin::Stage;
use crate::{Oomph, OomphUpdate};

/// A loaded `.jsonc` rule file, with the files that it extends and the sounds that it names.
///
/// A file with errors loads too, and holds them. Bevy watches only what a successful load has read,
/// so otherwise mending a file that it extends would go unnoticed.
#[derive(Asset, TypePath, Debug)]
pub struct RuleFile {
    rules: Result<Rules, LoadError>,
    #[cfg(feature = "audio")]
    pub(crate) sounds: Option<oomph_audio::Library>,
}

impl RuleFile {
    /// The rules, or what is wrong with them.
    pub fn rules(&self) -> Result<&Rules, &LoadError> {
        self.rules.as_ref()
    }
}

/// A rule file written for Godot starts its paths at the project, as Bevy does at `assets`.
pub(crate) fn asset_path(path: &str) -> &str {
    path.strip_prefix("res://").unwrap_or(path)
}

pub(crate) fn plugin(app: &mut App) {
    if app.world().contains_resource::<AssetServer>() {
        app.init_asset::<RuleFile>()
            .register_asset_loader(Loader)
            .add_systems(OomphUpdate, adopt.in_set(Stage::Prepare));
    }
}

/// Triggered when the rules in use have changed to those of this file.
#[cfg(feature = "audio")]
#[derive(Event)]
pub(crate) struct Adopted(pub AssetId<RuleFile>);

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
    match &file.rules {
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

/// The files read so far. The core reads synchronously and Bevy does not, so a load is repeated
/// until it asks for nothing new.
#[derive(Default)]
pub(crate) struct Fetched {
    files: HashMap<String, Result<Vec<u8>, String>>,
    wanted: RefCell<Vec<String>>,
}

impl Fetched {
    pub async fn fetch(&mut self, path: String, context: &mut LoadContext<'_>) {
        if self.files.contains_key(&path) {
            return;
        }
        let bytes = match AssetPath::try_parse(asset_path(&path)) {
            Ok(asset) if asset.is_unapproved() => Err("it is outside the assets folder".into()),
            Ok(asset) => context
                .read_asset_bytes(asset)
                .await
                .map_err(|cause| cause.to_string()),
            Err(cause) => Err(cause.to_string()),
        };
        self.files.insert(path, bytes);
    }
}

impl Files for Fetched {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let fetched = self.files.get(path).cloned().unwrap_or_else(|| {
            self.wanted.borrow_mut().push(path.into());
            Err(String::new())
        });
        fetched.map_err(io::Error::other)
    }

    fn list(&self, _: &str) -> Option<Vec<String>> {
        None
    }

    fn lacks(&self, _: &str) -> bool {
        false
    }
}

#[derive(TypePath)]
struct Loader;

impl AssetLoader for Loader {
    type Asset = RuleFile;
    type Settings = ();
    type Error = io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> io::Result<RuleFile> {
        let (root, mut bytes) = (context.path().to_string().replace('\\', "/"), Vec::new());
        reader
            .take(MAX_FILE_BYTES as u64 + 1)
            .read_to_end(&mut bytes)
            .await?;
        let mut fetched = Fetched::default();
        fetched.files.insert(root.clone(), Ok(bytes));
        let rules = loop {
            let rules = Rules::load_from(&fetched, &[&root]);
            let wanted = fetched.wanted.take();
            if wanted.is_empty() {
                break rules;
            }
            for path in wanted {
                fetched.fetch(path, context).await;
            }
        };
        Ok(RuleFile {
            #[cfg(feature = "audio")]
            sounds: match &rules {
                Ok(rules) => Some(crate::audio::load_sounds(rules, fetched, context).await),
                Err(_) => None,
            },
            rules,
        })
    }

    fn extensions(&self) -> &[&str] {
        &["jsonc"]
    }
}
