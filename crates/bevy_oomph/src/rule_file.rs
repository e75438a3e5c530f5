//! Rule files as assets.

use std::cell::RefCell;
use std::io;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AssetPath, AsyncReadExt, LoadContext};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use oomph::{Files, LoadError, Rules};
use oomph_format::MAX_FILE_BYTES;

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
        app.init_asset::<RuleFile>().register_asset_loader(Loader);
    }
}

/// The files read so far. The core reads synchronously and Bevy does not, so a load is repeated
/// until it asks for nothing new.
#[derive(Default)]
struct Fetched {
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
                Ok(rules) => Some(load_sounds(rules, fetched, context).await),
                Err(_) => None,
            },
            rules,
        })
    }

    fn extensions(&self) -> &[&str] {
        &["jsonc"]
    }
}

/// The sample rate of all that Oomph plays.
#[cfg(feature = "audio")]
pub(crate) const SAMPLE_RATE: u32 = 48_000;

#[cfg(feature = "audio")]
async fn load_sounds(
    rules: &Rules,
    mut fetched: Fetched,
    context: &mut LoadContext<'_>,
) -> oomph_audio::Library {
    let bank = rules.bank();
    let paths = bank.clips().filter_map(|clip| match clip.source() {
        oomph::sound::ClipSource::File(file) => Some(file.path().to_owned()),
        oomph::sound::ClipSource::Synth(_) => None,
    });
    for path in paths.collect::<Vec<_>>() {
        fetched.fetch(path, context).await;
    }
    let mut library = oomph_audio::Library::new(SAMPLE_RATE);
    for warning in library.load(bank, |file| fetched.read(file.path())) {
        warn!("\n{warning}");
    }
    library
}
