//! The table of what beats what.

use oomph_format::{Name, Place};

use super::Roster;
use crate::Report;
use crate::names::{mentions, name_at};
use crate::report::{counted, quoted};

/// One column of the table.
pub(super) struct Foe<'a> {
    pub name: &'a Name,
    /// For each choice, whether it beats this.
    pub beaten_by: Vec<bool>,
    pub faulted: bool,
    place: &'a Place,
    wave: u32,
}

pub(super) struct Table<'a> {
    pub foes: Vec<Foe<'a>>,
    pub dominant: Option<usize>,
}

pub(super) fn check<'a>(roster: &'a Roster, report: &mut Report) -> Table<'a> {
    let foe = |name: &'a Name, place, wave| Foe {
        name,
        beaten_by: (roster.choices.values())
            .map(|choice| mentions(&choice.beats, name))
            .collect(),
        faulted: false,
        place,
        wave,
    };
    let mirrored = roster.enemies.is_empty();
    let mut foes: Vec<Foe> = if mirrored {
        let choices = roster.choices.iter();
        (choices.map(|(name, it)| foe(name, &it.place, it.wave))).collect()
    } else {
        let enemies = roster.enemies.iter();
        (enemies.map(|(name, it)| foe(name, &it.place, it.wave))).collect()
    };
    foes.sort_by_key(|foe| foe.wave);
    let mut countered = 0;
    for at in 0..foes.len() {
        let has_counter = has_counter(roster, &foes[at], report);
        countered += usize::from(has_counter);
        foes[at].faulted = !has_counter || (!mirrored && repeats(roster, &foes, at, report));
    }
    if !foes.is_empty() {
        report.say(format!(
            "{} against {}, of which {countered} can be countered.",
            counted(roster.choices.len(), "choice"),
            counted(foes.len(), if mirrored { "rival" } else { "enemy" }),
        ));
    }
    let dominant = dominance(roster, &foes, report);
    Table { foes, dominant }
}

/// The choices that beat `foe`, among those that the player has by `wave`.
fn counters(roster: &Roster, foe: &Foe, wave: u32) -> Vec<usize> {
    (0..roster.choices.len())
        .filter(|&choice| foe.beaten_by[choice] && roster.choices[choice].wave <= wave)
        .collect()
}

fn choice_names(roster: &Roster, choices: &[usize]) -> String {
    quoted(choices.iter().map(|&at| name_at(&roster.choices, at)))
}

fn has_counter(roster: &Roster, foe: &Foe, report: &mut Report) -> bool {
    if !counters(roster, foe, foe.wave).is_empty() {
        return true;
    }
    let (name, wave) = (foe.name, foe.wave);
    let message = match counters(roster, foe, u32::MAX).as_slice() {
        [] => format!("nothing beats `{name}`"),
        later => format!(
            "nothing beats `{name}` in wave {wave}: the player gets {} later",
            choice_names(roster, later)
        ),
    };
    let fix = "add it to the `beats` of a choice that the player has by then";
    report.warn("no-counter", foe.place, message, fix);
    false
}

/// Every army that handles the earlier enemies handles this one exactly when all the counters of
/// one earlier enemy beat this one too.
fn repeats(roster: &Roster, foes: &[Foe], at: usize, report: &mut Report) -> bool {
    let foe = &foes[at];
    for earlier in &foes[..at] {
        let known = counters(roster, earlier, foe.wave);
        if !known.is_empty() && known.iter().all(|&choice| foe.beaten_by[choice]) {
            let message = format!(
                "`{}` asks for no new response: whatever beats `{}` ({}) beats it too",
                foe.name,
                earlier.name,
                choice_names(roster, &known)
            );
            let fix = "make it resist one of those, so that the player has to change something";
            report.warn("no-new-response", foe.place, message, fix);
            return true;
        }
    }
    false
}

fn dominance(roster: &Roster, foes: &[Foe], report: &mut Report) -> Option<usize> {
    let choices = &roster.choices;
    let covers = |a: usize, b: usize| {
        choices[a].cost <= choices[b].cost
            && foes.iter().all(|foe| foe.beaten_by[a] || !foe.beaten_by[b])
    };
    let dominates = |a, b| covers(a, b) && !covers(b, a);
    let all = 0..choices.len();
    let best =
        (all.clone()).find(|&a| all.len() > 1 && all.clone().all(|b| a == b || dominates(a, b)));
    if let Some(best) = best {
        let message = format!(
            "`{}` dominates the rest: it beats all that they beat, and costs no more",
            choices.keys()[best]
        );
        let fix = "give it an enemy that only another choice beats, or raise its cost";
        report.warn("dominant-choice", &choices[best].place, message, fix);
        return Some(best);
    }
    for (b, (name, choice)) in choices.iter().enumerate() {
        let better = |&a: &usize| choices[a].wave <= choice.wave && dominates(a, b);
        if let Some(a) = all.clone().find(better) {
            let better = &choices.keys()[a];
            let message = format!("`{better}` beats all that `{name}` beats, and costs no more");
            let fix = "give it an enemy of its own, or lower its cost";
            report.note("dominated-choice", &choice.place, message, fix);
        }
    }
    None
}
