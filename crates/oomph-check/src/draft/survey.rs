//! The kind of game that a draft is for, and its signals.

use oomph::model::{Class, Genre};

use super::sort::{self, Sorted};
use crate::project::{Event, Nature, Project};
use crate::words::{Meaning, Sense};

/// A genre that the user chose needs no reason.
fn chosen(nature: Nature, genre: Option<Genre>) -> Nature {
    Nature {
        genre: genre.map_or(nature.genre, |genre| (genre, "")),
        ..nature
    }
}

pub(super) fn of_names(names: &[String], genre: Option<Genre>) -> (Nature, Vec<Sorted>) {
    let signals = sort::listed(names);
    let meanings: Vec<_> = signals.iter().filter_map(|it| it.sense.meaning()).collect();
    let nature = Nature::of_signals(&names.join(" "), &meanings);
    (chosen(nature, genre), signals)
}

pub(super) fn of_project(project: &Project, genre: Option<Genre>) -> (Nature, Vec<Sorted>) {
    let mut events = project.events();
    let nature = chosen(Nature::of(project, &events), genre);
    events.retain(|it| !it.is_move || nature.genre.0 == Genre::Puzzle);
    // The motor's `walk` holds the bob of the head, and the bob fires each `footstep`.
    if let Some(motor) = project.may_fire("walk").filter(|_| nature.is_first_person) {
        for (recipe, class) in [("walk", Class::Movement), ("footstep", Class::Footstep)] {
            let class = Some(class);
            events.retain(|it| it.name != recipe);
            events.push(Event::wired(
                recipe,
                Sense::Event(Meaning { class, recipe }),
                motor,
            ));
        }
    }
    (nature, sort::of_events(events))
}

/// What was guessed and why, as lines of the report.
pub(super) fn guesses(nature: &Nature) -> impl Iterator<Item = String> {
    let (genre, reason) = nature.genre;
    let lines = [
        (!reason.is_empty()).then(|| format!("Genre: {}, since {reason}.", genre.name())),
        nature
            .is_first_person
            .then(|| "View: first person, so the rules are those of the profile `fps`.".into()),
        nature
            .style
            .map(|(style, reason)| format!("Style: {style}, since {reason}.")),
        nature.scale.map(|scale| {
            format!("Scale: {scale}, by the window, since one script draws the whole game.")
        }),
    ];
    lines.into_iter().flatten()
}
