//! One order in which a world can be finished.

use std::collections::VecDeque;

use super::search::Search;
use super::zones::Bag;

/// One step of progress.
#[derive(Debug, PartialEq)]
pub(super) enum Step {
    Take { room: usize },
    Unlock { door: usize },
}

/// Always makes the nearest progress that keeps the game winnable, and goes to the goal last.
pub(super) fn walkthrough(search: &mut Search) -> Vec<Step> {
    let mut steps = Vec::new();
    let mut room = search.world.start;
    let mut bag = Bag::default();
    loop {
        let richer = take(search, room, bag);
        steps.extend((richer != bag).then_some(Step::Take { room }));
        let Some((door, to, after)) = nearest_progress(search, room, richer) else {
            return steps;
        };
        steps.extend((after != richer).then_some(Step::Unlock { door }));
        (room, bag) = (to, after);
    }
}

fn take(search: &Search, room: usize, mut bag: Bag) -> Bag {
    let zone = &search.map.zones[search.map.of_room[room]];
    if zone.needs & !bag.finds.kept == 0 {
        bag.finds = bag.finds.with(zone.gives);
    }
    bag
}

/// The door that leads to it, the room behind that, and the bag on entering.
fn nearest_progress(search: &mut Search, start: usize, bag: Bag) -> Option<(usize, usize, Bag)> {
    let world = search.world;
    let mut seen = vec![false; world.size()];
    seen[start] = true;
    let mut queue = VecDeque::from([start]);
    let mut last_resort = None;
    while let Some(room) = queue.pop_front() {
        for (at, way) in world.exits(room).filter(|_| !world.ends_play(room)) {
            let passage = search.map.passages[at];
            let Some(after) = passage.cross(bag).filter(|_| !seen[way.to]) else {
                continue;
            };
            if take(search, way.to, after) == bag {
                seen[way.to] = true;
                queue.push_back(way.to);
            } else if world.ends_play(way.to) {
                last_resort = last_resort.or(Some((way.door, way.to, after)));
            } else if search.wins(passage.to, after) {
                return Some((way.door, way.to, after));
            }
        }
    }
    last_resort
}
