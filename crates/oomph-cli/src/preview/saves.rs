//! Waits for files to be saved.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

/// An editor saves in several steps. They are over when nothing has happened for this long.
const QUIET: Duration = Duration::from_millis(30);

pub struct Saves {
    watcher: RecommendedWatcher,
    paths: Arc<Mutex<HashSet<PathBuf>>>,
    events: mpsc::Receiver<()>,
    /// Set by a save, and cleared by `wait`.
    pub is_stale: Arc<AtomicBool>,
}

/// Whether a change at this path is one to a followed file, or to a rule file in a followed folder.
fn concerns(followed: &HashSet<PathBuf>, path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_in_folder = path.parent().is_some_and(|it| followed.contains(it));
    followed.contains(path) || is_in_folder && (ending == "jsonc" || ending == "json")
}

/// A path as the system reports it. If it is in a folder that is not there, that folder.
fn resolved(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    let there = |it: &Path| Some(it.parent()?.canonicalize().ok()?.join(it.file_name()?));
    path.ancestors().find_map(there)
}

impl Saves {
    pub fn new() -> notify::Result<Self> {
        let (sender, events) = mpsc::channel();
        let (paths, is_stale) = (Arc::<Mutex<_>>::default(), Arc::<AtomicBool>::default());
        let (followed, stale) = (paths.clone(), is_stale.clone());
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let (Ok(event), Ok(followed)) = (event, followed.lock()) else {
                return;
            };
            let is_write = !matches!(event.kind, EventKind::Access(_));
            if event.need_rescan()
                || is_write && event.paths.iter().any(|it| concerns(&followed, it))
            {
                stale.store(true, SeqCst);
                let _ = sender.send(());
            }
        })?;
        Ok(Self {
            watcher,
            paths,
            events,
            is_stale,
        })
    }

    /// Follows these files and folders from now on. Returns whether any is new.
    pub fn follow(&mut self, paths: &[PathBuf]) -> notify::Result<bool> {
        // A link may be saved through, or replaced.
        let both = paths
            .iter()
            .flat_map(|it| [resolved(it), it.canonicalize().ok()]);
        let paths: HashSet<_> = both.flatten().collect();
        // Many editors save by replacing the file, which only its folder sees.
        let folders = paths.iter().filter_map(|it| {
            if it.is_dir() {
                Some(&**it)
            } else {
                it.parent()
            }
        });
        for folder in HashSet::<_>::from_iter(folders) {
            self.watcher.watch(folder, RecursiveMode::NonRecursive)?;
        }
        let mut followed = self.paths.lock().unwrap_or_else(|it| it.into_inner());
        let is_new = !paths.is_subset(&followed);
        *followed = paths;
        Ok(is_new)
    }

    pub fn wait(&self) {
        let _ = self.events.recv();
        while self.events.recv_timeout(QUIET).is_ok() {}
        self.is_stale.store(false, SeqCst);
    }
}
