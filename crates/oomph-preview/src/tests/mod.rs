//! These live inside the crate, so that they can paint a few frames without encoding a whole preview.

mod browser;
mod changes;
mod effects;
mod files;
mod film;
mod flashes;
mod live;
mod page;
mod parameters;
mod payloads;

use oomph::Rules;
use tiny_skia::Pixmap;

use crate::paint::{Painter, Textures};
use crate::script::{Beat, Clip, Subject};
use crate::{Named, Preview, take};

/// Rules whose one signal has these effects.
fn rules(signal: &str, effects: &str) -> Rules {
    Rules::parse(format!(
        r#"{{"id": "it", "trigger": "{signal}", "effect": [{effects}]}}"#
    ))
    .unwrap()
}

fn clips(rules: &Rules) -> Vec<Clip> {
    let subjects = Subject::all(&[rules], false);
    subjects.iter().map(|it| it.clip(&[rules])).collect()
}

fn preview(rules: Rules) -> Preview {
    let name = "juice.jsonc".into();
    Preview::new(Named { name, rules })
}

/// The picture so many frames after a beat's signal.
fn picture(rules: Option<&Rules>, beat: &Beat, after: usize) -> Pixmap {
    let textures = Textures::load(&rules.cloned().unwrap_or_default(), |warning| {
        panic!("{warning}")
    });
    let (mut painter, mut last) = (Painter::new(&textures, take::scale(rules)), None);
    take::play(rules, beat, |moment| {
        let is_wanted = moment.number == beat.lead + after;
        // After-images are made of earlier frames.
        if is_wanted || !moment.frame.ghosts.is_empty() {
            last = Some(painter.paint(moment.frame, Some(moment.stage)).clone());
        }
        !is_wanted
    });
    last.unwrap()
}

/// Where two pictures differ by more than the eye would miss.
fn differences(a: &Pixmap, b: &Pixmap) -> Vec<[usize; 2]> {
    let pairs = a.data().chunks(4).zip(b.data().chunks(4)).enumerate();
    let differing = pairs.filter(|(_, (a, b))| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 12));
    let width = a.width() as usize;
    differing.map(|(at, _)| [at % width, at / width]).collect()
}
