//! Story graphs: what can be reached, what is remembered, and what shape it all has.

mod figure;
mod memory;
mod model;
mod play;
mod shape;
mod spec;

use crate::Report;
use crate::draw::Figure;
use crate::report::{counted, quoted};
use model::{Flags, Story};
use play::{DeadEnd, Play};
pub(crate) use spec::Spec;

pub(crate) fn study(spec: &Spec, report: &mut Report, draw: bool) -> Option<Figure> {
    let story = Story::new(spec);
    let exact = Play::new(&story, Flags::MAX);
    let caveat = if exact.is_none() {
        let message =
            "the flags make too many situations, so the story is checked as if every `needs` held"
                .into();
        let fix = "check a chapter at a time, or use `reads` for flags that only change the words";
        report.warn("too-complex", &spec.start.place, message, fix);
        ", ignoring `needs`"
    } else {
        ""
    };
    let play = exact.or_else(|| Play::new(&story, 0))?;
    let endings =
        (spec.scenes.values().zip(&play.reached)).filter(|(it, seen)| it.ending && **seen);
    report.say(format!(
        "{}. {} to {}{caveat}.",
        counted(spec.scenes.len(), "scene"),
        paths(&play),
        counted(endings.count(), "ending"),
    ));
    let (shape, why) = shape::shape(&story);
    report.say(format!("Its shape is {shape}: {why}."));
    if play.paths == 0.0 {
        let message = "no path leads to an ending".into();
        let fix = "give the last scene `\"ending\": true`, and lead to it";
        report.error("cannot-finish", &spec.start.place, message, fix);
    }
    unreached(&story, &play, report);
    dead_ends(&story, &play, report);
    memory::check_flags(&story, report);
    let forgotten = memory::check_choices(&story, &play, report);
    draw.then(|| figure::draw(&story, &play, &forgotten))
}

fn paths(play: &Play) -> String {
    let count = match play.paths {
        1.0 => "1 path".into(),
        // Whole numbers are exact in an `f64` up to here.
        ..9e15 => format!("{} paths", play.paths),
        ..1e300 => format!("About {:.2e} paths", play.paths),
        _ => "Over 1e300 paths".into(),
    };
    if play.loops {
        count + ", not counting the turns of its loops,"
    } else {
        count
    }
}

fn unreached(story: &Story, play: &Play, report: &mut Report) {
    let mut led_to = vec![false; story.scenes.len()];
    for at in (0..story.scenes.len()).filter(|&at| play.reached[at]) {
        story.after(at).for_each(|to| led_to[to] = true);
    }
    for (at, (name, scene)) in story.spec.scenes.iter().enumerate() {
        let (why, fix) = match led_to[at] {
            _ if play.reached[at] => continue,
            true => (
                "the flags on the way never hold",
                "set what it `needs` earlier, or need less",
            ),
            false => (
                "no scene in play leads to it",
                "lead to it with a choice, or remove it",
            ),
        };
        let message = format!("`{name}` is never reached: {why}");
        report.warn("unreachable-scene", &scene.place, message, fix);
    }
}

fn dead_ends(story: &Story, play: &Play, report: &mut Report) {
    for (&at, dead_end) in &play.dead_ends {
        let exits = &story.scenes[at].exits;
        let (why, fix) = match dead_end {
            _ if exits.is_empty() => (
                "nothing follows it".into(),
                "give it `next`, `choices` or `\"ending\": true`",
            ),
            DeadEnd::Circle => (
                "its choices only go round".into(),
                "add a way out of the loop",
            ),
            DeadEnd::Shut(flags) => {
                let asked = exits.iter().fold(0, |all, exit| {
                    let beyond = exit.targets.iter().map(|&to| story.scenes[to].needs.all());
                    beyond.fold(all | exit.needs.all(), |all, more| all | more)
                });
                let named = story
                    .flags
                    .keys()
                    .enumerate()
                    .filter(|(bit, _)| asked >> bit & 1 == 1);
                let held: Vec<_> = named
                    .map(|(bit, name)| {
                        format!("{}{name}", if flags >> bit & 1 == 1 { "" } else { "!" })
                    })
                    .collect();
                let why = match held.is_empty() {
                    true => "no floating scene is left to play".into(),
                    false => format!("no way on is open with {}", quoted(held)),
                };
                (why, "add a choice that needs nothing")
            }
        };
        let message = format!("`{}` is a dead end: {why}", story.name(at));
        report.warn("dead-end", &story.spec.scenes[at].place, message, fix);
    }
}
