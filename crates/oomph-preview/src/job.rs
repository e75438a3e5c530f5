//! From rules to a folder of files.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::{Value, json};

use crate::FPS;
use crate::changes::Comparison;
use crate::export::page::{Entry, PAGE, Page};
use crate::folder::{Folder, stems};
use crate::preview::{Preview, Shown, Summary};
use crate::render::{EXTENSIONS, Rendered, Side, Sounds, render};
use crate::script::Clip;

/// What the left side's files have before their extension.
const BEFORE: &str = ".before";

impl Preview {
    /// Renders it all into a folder, with a progress bar if standard error is a terminal.
    pub fn write(&self, folder: &Folder) -> Result<Summary, String> {
        let job = Job::new(self, folder, &mut Default::default())?;
        let mut page = job.page();
        let order = Vec::from_iter(0..job.clips.len());
        let outcomes = job.run(&order, true, &AtomicBool::new(false), |index, entry| {
            page.entries[index] = entry;
            Ok(())
        })?;
        job.finish(&mut page, outcomes)
    }
}

/// What is kept of a clip, besides its entry on the page.
pub struct Outcome {
    index: usize,
    shown: Option<Shown>,
    warnings: Vec<String>,
}

/// A preview whose clips are planned, and whose files are free to write.
pub struct Job<'a> {
    preview: &'a Preview,
    folder: &'a Folder,
    pub clips: Vec<Clip>,
    stems: Vec<String>,
    sides: [Side<'a>; 2],
    comparison: Option<Comparison<'a>>,
    warnings: Vec<String>,
}

fn files_of(stem: &str, is_left: bool) -> [String; 3] {
    let side = if is_left { BEFORE } else { "" };
    EXTENSIONS.map(|extension| format!("{stem}{side}.{extension}"))
}

impl<'a> Job<'a> {
    pub fn new(
        preview: &'a Preview,
        folder: &'a Folder,
        [left, right]: &mut [Sounds; 2],
    ) -> Result<Self, String> {
        let mut warnings = Vec::new();
        let mut clips = preview.clips(&mut warnings)?;
        for beat in clips.iter_mut().flat_map(|clip| &mut clip.beats) {
            beat.flash_limiter = preview.flash_limiter;
        }
        let (old, new) = (preview.against.as_ref(), &preview.rules.rules);
        let old = old.map(|named| &named.rules);
        let stems = stems(clips.iter().map(|clip| clip.name.as_str()));
        let mut names = vec![PAGE.into()];
        for stem in &stems {
            names.extend(files_of(stem, false));
            names.extend(old.iter().flat_map(|_| files_of(stem, true)));
        }
        folder.claim(&names)?;
        Ok(Self {
            preview,
            folder,
            clips,
            stems,
            sides: [(old, left), (Some(new), right)]
                .map(|(rules, sounds)| Side::new(rules, sounds, &mut warnings)),
            comparison: old.map(|old| Comparison::new(old, new)),
            warnings,
        })
    }

    /// The page, with no clip rendered yet.
    pub fn page(&self) -> Page {
        let Preview { rules, against, .. } = self.preview;
        let named = self.clips.iter().zip(&self.stems);
        let entries = named.map(|(clip, stem)| Entry::new(&clip.name, stem));
        let old = against.as_ref().map(|it| it.name.clone());
        Page::new(rules.name.clone(), old, entries.collect())
    }

    /// Renders these clips on every core, and gives each to `each` as it is done.
    pub fn run(
        &self,
        order: &[usize],
        with_files: bool,
        stop: &AtomicBool,
        mut each: impl FnMut(usize, Entry) -> Result<(), String>,
    ) -> Result<Vec<Outcome>, String> {
        let bar = progress(order.iter().map(|it| self.clips[*it].frames()).sum())?;
        let (next, failed) = (AtomicUsize::new(0), AtomicBool::new(false));
        let goes_on = || !stop.load(Relaxed) && !failed.load(Relaxed);
        let work = |sender: mpsc::Sender<_>| {
            while let Some(index) = order.get(next.fetch_add(1, Relaxed)) {
                let clip = &self.clips[*index];
                bar.set_message(clip.name.escape_debug().to_string());
                let rendered = render(&self.sides, clip, with_files, || {
                    bar.inc(1);
                    goes_on()
                });
                if sender.send((*index, rendered)).is_err() {
                    break;
                }
            }
        };
        thread::scope(|scope| {
            let (sender, done) = mpsc::channel();
            let cores = thread::available_parallelism().map_or(1, usize::from);
            for sender in std::iter::repeat_n(sender, cores.min(order.len())) {
                scope.spawn(|| work(sender));
            }
            let outcomes = done.into_iter().map(|(index, rendered)| {
                let sides = rendered.map_err(|it| format!("cannot encode the preview: {it}"))?;
                let (entry, outcome) = self.keep(index, sides)?;
                each(index, entry).map(|()| outcome)
            });
            let outcomes: Result<_, String> = outcomes.collect();
            failed.store(outcomes.is_err(), Relaxed);
            outcomes
        })
    }

    /// Writes a clip's files, and makes its entry.
    fn keep(&self, index: usize, sides: [Rendered; 2]) -> Result<(Entry, Outcome), String> {
        let (clip, stem) = (&self.clips[index], &self.stems[index]);
        for (side, is_left) in sides.iter().zip([true, false]) {
            for (name, bytes) in files_of(stem, is_left)
                .iter()
                .zip(side.files.iter().flatten())
            {
                self.folder.write(name, bytes)?;
            }
        }
        let [left, right] = sides;
        let differs = left.checksum != right.checksum;
        let changes = self.comparison.as_ref().map(|it| it.words(clip, differs));
        let changes = changes.unwrap_or_default();
        let signals = clip.signals().into_iter();
        let signals =
            signals.map(|it| json!({ "frame": it.frame, "lead": it.lead, "caption": it.caption }));
        let mut data = json!({
            "notes": clip.notes, "changes": changes, "frames": clip.frames(),
            "signals": Vec::from_iter(signals),
        });
        data["sides"] = Value::Array(vec![left.data, right.data]);
        let entry = Entry::new(&clip.name, stem).filled(&data, !changes.is_empty());

        let hint = match self.preview.events {
            Some(_) => " See the rest with --from.",
            None => "",
        };
        let cut = clip.beats.iter().filter(|beat| beat.is_cut);
        let cut = cut.map(|it| {
            format!(
                "{:?} is cut off after {} s.{hint}",
                clip.name,
                it.frames / FPS
            )
        });
        let clock = |frame: usize, time_s| format!("{time_s:.2} s ({})", clip.clock(frame - 1));
        let shown = right.flashes.map(|flashes| Shown {
            name: clip.name.clone(),
            findings: flashes.findings_by(clock),
            flashes,
        });
        let warnings = cut.chain(right.warnings).collect();
        Ok((
            entry,
            Outcome {
                index,
                shown,
                warnings,
            },
        ))
    }

    /// Writes the page, once every clip is on it.
    pub fn finish(&self, page: &mut Page, mut outcomes: Vec<Outcome>) -> Result<Summary, String> {
        outcomes.sort_by_key(|it| it.index);
        let (mut seen, of_clips) = (HashSet::new(), outcomes.iter().flat_map(|it| &it.warnings));
        let warnings = self.warnings.iter().chain(of_clips);
        page.warnings = warnings.filter(|it| seen.insert(*it)).cloned().collect();
        Ok(Summary {
            page: self.folder.write(PAGE, page.html()?.as_bytes())?,
            clips: outcomes.into_iter().filter_map(|it| it.shown).collect(),
            warnings: page.warnings.clone(),
        })
    }
}

/// It is drawn only if standard error is a terminal, and leaves nothing behind.
fn progress(frames: usize) -> Result<ProgressBar, String> {
    let style =
        ProgressStyle::with_template("Rendering {wide_bar:.magenta/blue} {percent:>3}%  {msg:24!}");
    let bar = ProgressBar::new(frames as u64).with_finish(ProgressFinish::AndClear);
    Ok(bar.with_style(style.map_err(|it| it.to_string())?))
}
