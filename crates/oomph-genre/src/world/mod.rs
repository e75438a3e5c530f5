//! World graphs: ability-gated worlds and dungeons.

mod figure;
mod model;
mod purposes;
mod search;
mod spec;
mod traps;
mod walkthrough;
mod zones;

use std::collections::BTreeSet;

use petgraph::algo::kosaraju_scc;

use crate::Report;
use crate::draw::Figure;
use crate::report::{counted, listed, quoted};
use model::{World, each};
use search::Search;
pub(crate) use spec::Spec;
use traps::Verdict;
use walkthrough::Step;

/// What the figure shows of the check.
#[derive(Default)]
struct Marks {
    /// The rooms that give something, in the order of the walkthrough.
    taken: Vec<usize>,
    unreached: BTreeSet<usize>,
    traps: BTreeSet<usize>,
    /// The doors whose search for a trap was cut short.
    unsure: BTreeSet<usize>,
}

pub(crate) fn study(spec: &Spec, report: &mut Report, draw: bool) -> Option<Figure> {
    let world = World::new(spec);
    let mut marks = Marks::default();
    let mut plain = Search::new(&world, false);
    let soft = world.ways().any(|way| way.soft);
    let mut skilled = soft.then(|| Search::new(&world, true));
    report.say(format!(
        "{}, {} and {}.",
        counted(world.size(), "room"),
        counted(spec.doors.len(), "door"),
        counted(spec.abilities.len(), "ability"),
    ));
    let sizes = report.summary.clone();
    finishing(&mut plain, skilled.as_mut(), &mut marks, report);
    traps(&mut plain, "a player who", &mut marks, report);
    if let Some(skilled) = &mut skilled {
        traps(
            skilled,
            "a player who skips a soft gate and",
            &mut marks,
            report,
        );
    }
    reach(skilled.as_mut().unwrap_or(&mut plain), &mut marks, report);
    for &door in marks.unsure.difference(&marks.traps) {
        let message = "this door traps no player who collects all on the way, but there are too many ways to skip things to try them all".into();
        let fix = "fix any other traps first, or let fewer locks share a kind of key";
        report.note("search-cut-short", &spec.doors[door].place, message, fix);
    }
    if plain.can_finish() && marks.traps.is_empty() && marks.unsure.is_empty() {
        report.say("No player can get stuck.");
    }
    if (skilled.iter().chain([&plain])).any(|search| search.overflowed()) {
        (report.summary, report.findings, marks) = (sizes, Vec::new(), Marks::default());
        let message = "the world can be played in too many ways to search".into();
        let fix = "check each dungeon in a file of its own, or let fewer locks share a kind of key";
        report.error("too-complex", &spec.goal.place, message, fix);
    }
    loops(&world, report);
    purposes::check(&world, report);
    draw.then(|| figure::draw(&world, &marks))
}

fn finishing<'a>(
    plain: &mut Search<'a>,
    mut skilled: Option<&mut Search<'a>>,
    marks: &mut Marks,
    report: &mut Report,
) {
    let world = plain.world;
    let goal = &world.spec.goal;
    if plain.can_finish() {
        order(plain, marks, report);
        let abilities = 0..world.spec.abilities.len();
        let (optional, needed): (Vec<_>, Vec<_>) =
            abilities.partition(|&it| plain.can_skip(1 << it));
        let skips = |&it: &usize| {
            skilled
                .as_mut()
                .is_some_and(|search| search.can_skip(1 << it))
        };
        let skipped: Vec<_> = needed.into_iter().filter(skips).collect();
        for (things, when) in [(optional, "It"), (skipped, "Through soft gates, it")] {
            if !things.is_empty() {
                let any = if things.len() > 1 { "any one of " } else { "" };
                let names = quoted(things.into_iter().map(|it| world.thing_name(it)));
                report.say(format!("{when} can be finished without {any}{names}."));
            }
        }
    } else if let Some(skilled) = skilled
        && skilled.can_finish()
    {
        order(skilled, marks, report);
        let message = format!(
            "only a player who skips a soft gate can finish: {}",
            obstacle(plain)
        );
        let fix = "let the player find the ability before the gate";
        report.warn("needs-soft-gate", &goal.place, message, fix);
    } else {
        report.say("It cannot be finished.");
        let message = format!("`{}` cannot be finished: {}", goal.value, obstacle(plain));
        let fix = "move what is needed to a room that the player reaches first, or add a door";
        report.error("cannot-finish", &goal.place, message, fix);
    }
}

fn order(search: &mut Search, marks: &mut Marks, report: &mut Report) {
    let spec = search.world.spec;
    let mut steps = Vec::new();
    for step in walkthrough::walkthrough(search) {
        steps.push(match step {
            Step::Take { room } => {
                marks.taken.push(room);
                let gifts: Vec<_> = spec.rooms[room]
                    .gives
                    .iter()
                    .map(|it| it.as_str())
                    .collect();
                format!("{} ({})", gifts.join(", "), search.world.room_name(room))
            }
            Step::Unlock { door } => {
                let door = &spec.doors[door];
                format!("unlock {}–{}", door.from.value, door.to.value)
            }
        });
    }
    steps.push(spec.goal.to_string());
    report.say(format!("It can be finished: {}.", steps.join(" → ")));
}

/// What keeps every player from the goal.
fn obstacle(search: &mut Search) -> String {
    let reach = search.reach();
    let world = search.world;
    let names = |things| quoted(each(things).map(|it| world.thing_name(it)));
    if reach[world.goal].0 {
        let needs = names(world.place(world.goal).needs);
        return format!("no player gets there with {needs}");
    }
    let mut shut = Vec::new();
    for way in world.ways() {
        let door = format!(
            "`{}` (for {})",
            world.room_name(way.to),
            names(way.needs(false))
        );
        let [from, to] = [way.from, way.to].map(|room| reach[room].0);
        if from && !to && !shut.contains(&door) {
            shut.push(door);
        }
    }
    match shut.is_empty() {
        true => "no door leads there from the rooms that the player reaches".into(),
        false => format!("no player gets into {}", listed(shut)),
    }
}

fn traps(search: &mut Search, who: &str, marks: &mut Marks, report: &mut Report) {
    let world = search.world;
    for (way, verdict) in traps::judge(search) {
        let lacking = match verdict {
            Verdict::Trap(things) if marks.traps.insert(way.door) => things,
            Verdict::Unsure => {
                marks.unsure.insert(way.door);
                continue;
            }
            _ => continue,
        };
        let door = &world.spec.doors[way.door];
        let (from, to) = (world.room_name(way.from), world.room_name(way.to));
        let (deed, fix) = match &door.key {
            Some(key) if !door.one_way => (
                format!("spends `{}` on the door", key.value),
                "put another key within reach behind this door, or use another kind of key",
            ),
            _ => (
                "takes the one-way door".into(),
                "add a way back, or make this door need what the player lacks",
            ),
        };
        let lacking = match lacking {
            0 => String::new(),
            things => format!(
                " without {}",
                quoted(each(things).map(|it| world.thing_name(it)))
            ),
        };
        let message =
            format!("{who} {deed} from `{from}` to `{to}`{lacking} can be stuck for good");
        report.warn("can-get-stuck", &door.place, message, fix);
    }
}

fn reach(search: &mut Search, marks: &mut Marks, report: &mut Report) {
    let world = search.world;
    let reach = search.reach();
    let mut empty = Vec::new();
    for (at, (name, room)) in world.spec.rooms.iter().enumerate() {
        let (entered, beaten) = reach[at];
        let prizes = room.gives.iter().map(|it| &it.value).chain(&room.reward);
        if !entered {
            marks.unreached.insert(at);
        }
        if prizes.clone().next().is_some() && !beaten {
            let needs = quoted(each(world.place(at).needs).map(|it| world.thing_name(it)));
            let why = if entered {
                format!(" with {needs}")
            } else {
                String::new()
            };
            let message = format!(
                "{} cannot be won: no player gets to `{name}`{why}",
                quoted(prizes)
            );
            let fix = "open a way to it, or move what it needs within reach";
            report.warn("unreachable-reward", &room.place, message, fix);
        } else if !entered && at != world.goal {
            empty.push(at);
        }
    }
    if let Some(&first) = empty.first() {
        let names = quoted(empty.iter().map(|&room| world.room_name(room)));
        let place = &world.spec.rooms[first].place;
        let fix = "add a door, or move what its door needs within reach";
        report.warn(
            "unreachable-room",
            place,
            format!("no player gets to {names}"),
            fix,
        );
    }
}

fn loops(world: &World, report: &mut Report) {
    let mut region = vec![0; world.size()];
    for (at, rooms) in kosaraju_scc(&world.graph).into_iter().enumerate() {
        rooms.into_iter().for_each(|room| region[room.index()] = at);
    }
    // The last door of a game need not lead back.
    for way in world
        .ways()
        .filter(|it| region[it.from] != region[it.to] && it.to != world.goal)
    {
        let (from, to) = (world.room_name(way.from), world.room_name(way.to));
        let message =
            format!("the one-way door to `{to}` closes no loop: nothing leads back to `{from}`");
        let fix = "add a way round, so that the drop turns out to be a shortcut";
        report.warn(
            "one-way-without-loop",
            &world.spec.doors[way.door].place,
            message,
            fix,
        );
    }
}
