//! What to render, and what came of it.

use std::path::PathBuf;

use oomph::Rules;
use oomph::trace::Recording;

use crate::FPS;
use crate::flashes::Report;
use crate::script::{Clip, Subject, restaged};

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
    /// Where it does not pass, with frames numbered as the page's clock has them.
    pub findings: Vec<String>,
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

    pub(crate) fn clips(&self, warnings: &mut Vec<String>) -> Result<Vec<Clip>, String> {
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
}
