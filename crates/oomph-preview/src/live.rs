//! A preview that an open page keeps up with.
//!
//! A page opened from disk may not fetch, but it may load scripts. So the news is written as scripts
//! beside it, and there is no server.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use oomph::Rules;

use crate::changes::Comparison;
use crate::export::page::{Entry, NEWS, PAGE, Page};
use crate::folder::Folder;
use crate::job::Job;
use crate::preview::{Preview, Summary};
use crate::render::Sounds;

/// Renders one version of the rules after another into a folder.
pub struct Live {
    folder: Folder,
    sounds: [Sounds; 2],
    /// The last rules that were shown, and their page.
    last: Option<(Rules, Page)>,
}

impl Live {
    /// It writes nothing yet.
    pub fn new(folder: Folder) -> Self {
        Self {
            folder,
            sounds: Default::default(),
            last: None,
        }
    }

    /// Renders a new version. `first` hears as soon as the page has a clip of it. Once `stop` is set, it
    /// gives up and returns `None`.
    pub fn show(
        &mut self,
        preview: &Preview,
        stop: &AtomicBool,
        first: impl FnOnce(&Path),
    ) -> Result<Option<Summary>, String> {
        match self.render(preview, stop, first) {
            Err(_) if stop.load(Relaxed) => Ok(None),
            rendered => rendered.map(Some),
        }
    }

    fn render(
        &mut self,
        preview: &Preview,
        stop: &AtomicBool,
        first: impl FnOnce(&Path),
    ) -> Result<Summary, String> {
        let (folder, rules) = (&self.folder, &preview.rules.rules);
        let job = Job::new(preview, folder, &mut self.sounds)?;
        let mut page = job.page();
        let scripts = page.entries.iter().map(Entry::script_name);
        folder.claim(&Vec::from_iter(scripts.chain([NEWS.into()])))?;

        let mut order = Vec::from_iter(0..job.clips.len());
        let mut edited = Vec::new();
        if let Some((old, old_page)) = &self.last {
            let comparison = Comparison::new(old, rules);
            (edited, order) = order
                .iter()
                .partition(|it| comparison.touches(&job.clips[**it]));
            page.inherit(old_page);
        }
        let order = [edited.as_slice(), &order].concat();
        let news = page.news.get_or_insert_default();
        news.edited = edited;
        news.left = order.len();

        let publish = |page: &mut Page, index: usize, entry: Entry| {
            if entry.version() != page.entries[index].version() {
                folder.write(&entry.script_name(), entry.script().as_bytes())?;
            }
            page.entries[index] = entry;
            folder.write(NEWS, page.news_script().as_bytes()).map(drop)
        };
        // The first clip is rendered twice: without its GIF, it is on the screen much sooner.
        job.run(&order[..1], false, stop, |index, it| {
            publish(&mut page, index, it)
        })?;
        let (_, page) = self.last.insert((rules.clone(), page));
        first(&folder.write(PAGE, page.html()?.as_bytes())?);
        let order = [&order[1..], &order[..1]].concat();
        let outcomes = job.run(&order, true, stop, |index, entry| {
            page.news.get_or_insert_default().left -= 1;
            publish(page, index, entry)
        })?;
        let summary = job.finish(page, outcomes)?;
        folder.write(NEWS, page.news_script().as_bytes())?;
        Ok(summary)
    }

    /// Shows why a save cannot be rendered, over the last clips that could.
    pub fn fail(&mut self, errors: &str) -> Result<(), String> {
        let Some((_, page)) = &mut self.last else {
            return Ok(());
        };
        let news = page.news.get_or_insert_default();
        (news.errors, news.left) = (errors.into(), 0);
        self.folder
            .write(NEWS, page.news_script().as_bytes())
            .map(drop)
    }
}
