//! From rules to a folder of files.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Mutex;
use std::thread;

use indicatif::{ProgressBar, ProgressStyle};
use oomph::Rules;
use oomph::trace::Recording;
use serde_json::{Value, json};

use crate::export::page;
use crate::flashes::{DISCLAIMER, Report};
use crate::folder::{Folder, stems};
use crate::render::{EXTENSIONS, Rendered, Side};
use crate::script::{Clip, Subject, restaged};
use crate::{FPS, paint};

const PAGE: &str = "index.html";
/// Past two minutes in all, the page is more than a browser opens with ease.
const MOST_FRAMES: usize = 120 * FPS;

/// Rules, and what to call them.
#[derive(Clone, Debug)]
pub struct Named {
    /// Their path or profile.
    pub name: String,
    /// The rules.
    pub rules: Rules,
}

/// What to render.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Preview {
    /// The rules to show.
    pub rules: Named,
    /// What to show beside them, in place of the juice off.
    pub against: Option<Named>,
    /// A recording to play in place of each signal, and the second of it to start from.
    pub events: Option<(Recording, f64)>,
    /// The signals and transitions to show. With none, all but the built-in transitions.
    pub only: Vec<String>,
    /// Whether screen flashes are thinned out, as they are in a game unless its player says not.
    pub flash_limiter: bool,
}

/// One clip that was rendered.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shown {
    /// Its signal.
    pub name: String,
    /// The count of its flashes.
    pub flashes: Report,
}

/// What was rendered.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// The page to open.
    pub page: PathBuf,
    /// Each clip.
    pub clips: Vec<Shown>,
    /// What could not be shown as the rules ask.
    pub warnings: Vec<String>,
}

impl Preview {
    /// Every signal of the rules, beside the juice off.
    pub fn new(rules: Named) -> Self {
        Self {
            rules,
            against: None,
            events: None,
            only: Vec::new(),
            flash_limiter: true,
        }
    }

    fn clips(&self, warnings: &mut Vec<String>) -> Result<Vec<Clip>, String> {
        let both = std::iter::once(&self.rules).chain(&self.against);
        let all: Vec<_> = both.map(|named| &named.rules).collect();
        if let Some((recording, from_s)) = &self.events {
            if !recording.actions().iter().any(|(t, _)| t >= from_s) {
                return Err(format!("the recording has no event at or after {from_s} s"));
            }
            return Ok(vec![restaged(recording, *from_s, &all)]);
        }
        let mut subjects = Subject::all(&all, !self.only.is_empty());
        let names = || subjects.iter().map(Subject::name);
        if let Some(unknown) = self.only.iter().find(|it| !names().any(|name| name == *it)) {
            let fix = oomph_format::suggestion(unknown, names());
            return Err(format!(
                "the rules have no signal or transition `{unknown}`: {fix}"
            ));
        }
        subjects
            .retain(|it| self.only.is_empty() || self.only.iter().any(|name| name == it.name()));
        if subjects.is_empty() {
            let name = &self.rules.name;
            return Err(format!(
                "`{name}` has no rules to show. Add one, or try `oomph preview shooter`."
            ));
        }
        let (mut clips, mut frames) = (Vec::new(), 0);
        for clip in subjects.iter().map(|subject| subject.clip(&all)) {
            frames += clip.frames();
            if frames > MOST_FRAMES {
                let (count, first) = (subjects.len() - clips.len(), clip.name);
                warnings.push(format!(
                    "the page is full, so {count} signals are left out, from {first:?} on. See them with --only."
                ));
                break;
            }
            clips.push(clip);
        }
        Ok(clips)
    }

    /// Renders it all into a folder, with a progress bar if standard error is a terminal.
    pub fn write(&self, folder: &Folder) -> Result<Summary, String> {
        let mut warnings = Vec::new();
        let mut clips = self.clips(&mut warnings)?;
        for beat in clips.iter_mut().flat_map(|clip| &mut clip.beats) {
            beat.flash_limiter = self.flash_limiter;
        }
        let stems = stems(clips.iter().map(|clip| clip.name.as_str()));
        let files_of = |stem: &String| EXTENSIONS.map(|extension| format!("{stem}.{extension}"));
        folder.claim(&Vec::from_iter(
            stems.iter().flat_map(files_of).chain([PAGE.into()]),
        ))?;

        let old = self.against.as_ref().map(|named| &named.rules);
        let sides = [old, Some(&self.rules.rules)].map(|rules| Side::new(rules, &mut warnings));
        let mut rendered = render_all(&clips, &sides)?.into_iter();
        let (mut shown, mut entries) = (Vec::new(), Vec::new());
        for (clip, stem) in clips.iter().zip(&stems) {
            let (Some(left), Some(right)) = (rendered.next(), rendered.next()) else {
                break;
            };
            for (name, bytes) in files_of(stem).iter().zip(right.files.iter().flatten()) {
                folder.write(name, bytes)?;
            }
            let name = clip.name.clone();
            for beat in clip.beats.iter().filter(|beat| beat.is_cut) {
                let hint = if self.events.is_some() {
                    " See the rest with --from."
                } else {
                    ""
                };
                warnings.push(format!(
                    "{name:?} is cut off after {} s.{hint}",
                    beat.frames / FPS
                ));
            }
            warnings.extend(right.warnings);
            shown.extend(right.flashes.map(|flashes| Shown { name, flashes }));
            entries.push(entry(clip, stem, [left.data, right.data]));
        }
        let mut seen = HashSet::new();
        warnings.retain(|warning| seen.insert(warning.clone()));

        let labels = match &self.against {
            Some(old) => [
                format!("Before: {}", old.name),
                format!("After: {}", self.rules.name),
            ],
            None => ["Juice off".into(), "Juice on".into()],
        };
        let mut data = json!({
            "title": self.rules.name, "labels": labels, "fps": FPS, "size": [paint::WIDTH, paint::HEIGHT],
            "warnings": warnings, "disclaimer": DISCLAIMER,
        });
        data["clips"] = entries.into();
        Ok(Summary {
            page: folder.write(PAGE, page::html(&data).as_bytes())?,
            clips: shown,
            warnings,
        })
    }
}

fn entry(clip: &Clip, stem: &str, sides: [Value; 2]) -> Value {
    let signals = clip.signals().into_iter();
    let signals =
        signals.map(|it| json!({ "frame": it.frame, "lead": it.lead, "caption": it.caption }));
    let mut entry = json!({
        "name": clip.name, "stem": stem, "notes": clip.notes, "frames": clip.frames(),
        "signals": Vec::from_iter(signals),
    });
    entry["sides"] = Value::Array(sides.into());
    entry
}

/// Each clip's left side and then its right, on every core.
fn render_all(clips: &[Clip], sides: &[Side<'_>; 2]) -> Result<Vec<Rendered>, String> {
    let frames: usize = clips.iter().map(Clip::frames).sum();
    let style =
        ProgressStyle::with_template("Rendering {wide_bar:.magenta/blue} {percent:>3}%  {msg:24!}");
    let bar = ProgressBar::new(2 * frames as u64).with_style(style.map_err(|it| it.to_string())?);
    let mut results: Vec<_> = (0..2 * clips.len()).map(|_| None).collect();
    let jobs = Mutex::new(results.iter_mut().enumerate());
    let next = || jobs.lock().ok()?.next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism()
            .map_or(1, usize::from)
            .min(2 * clips.len())
        {
            scope.spawn(|| {
                while let Some((job, result)) = next() {
                    let (clip, side) = (&clips[job / 2], job % 2);
                    bar.set_message(clip.name.escape_debug().to_string());
                    *result = Some(sides[side].render(clip, side == 1, || bar.inc(1)));
                }
            });
        }
    });
    bar.finish_and_clear();
    let results = results.into_iter().flatten();
    results
        .map(|it| it.map_err(|cause| format!("cannot encode the preview: {cause}")))
        .collect()
}
