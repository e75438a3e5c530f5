//! Rosters: a table of what beats what, and items that combine.

mod builds;
mod counters;
mod figure;

use oomph_format::{Map, Name, Node, Placed, Reader, declare};

use crate::Report;
use crate::draw::Figure;
use crate::names::{self, Mention};

declare! {
    /// What beats what, and which items can be had together.
    pub(crate) struct Roster {
        /// What the player can field: units, towers or weapons.
        choices: Map<Placed<Unit>>;
        /// The enemies, in the order met. Without any, the choices fight each other.
        enemies: Map<Placed<Enemy>>;
        /// The items that a build is made of.
        items: Map<Placed<Item>>;
        /// How many items each slot holds.
        slots: Map<u32>;
        /// The most that the items of one build may cost.
        budget: Option<f64>, limits(0.0, 1e9);
        /// Bonuses for having certain items together.
        synergies: Map<Placed<Synergy>>;
    }
    checked by validate;

    /// Something that the player can field.
    pub(crate) struct Unit {
        /// The enemies that it counters.
        beats: Vec<Mention>;
        /// What it costs.
        cost: f64 = 1, limits(0.0, 1e9);
        /// The first wave or level in which the player has it.
        wave: u32 = 1;
    }

    /// An enemy.
    pub(crate) struct Enemy {
        /// The first wave or level in which it appears.
        wave: u32 = 1;
    }

    /// An item. A build holds at most one of each.
    pub(crate) struct Item {
        /// What it is worth with no other item.
        power: f64 = 1, limits(-1e9, 1e9);
        /// The slot that it takes.
        slot: Option<Mention>;
        /// What it costs.
        cost: f64 = 0, limits(0.0, 1e9);
        /// Words by which a synergy can ask for it.
        tags: Vec<Name>;
        /// Items that must be had with it.
        requires: Vec<Mention>;
        /// Items that cannot be had with it.
        excludes: Vec<Mention>;
    }

    /// A bonus for having certain items together.
    pub(crate) struct Synergy {
        /// Its prerequisites: items or tags, each met by a different item.
        needs: Vec<Mention>;
    }
}

fn validate(roster: &mut Roster, node: &Node, reader: &mut Reader) {
    if roster.items.is_empty() {
        names::require_some("choices", node, reader);
    }
    let limits = [
        ("choices", roster.choices.len(), 256),
        ("enemies", roster.enemies.len(), 256),
        ("items", roster.items.len(), 1000),
        ("synergies", roster.synergies.len(), 1000),
    ];
    if !names::all_within(&limits, node, reader) {
        return;
    }
    let beaten = roster.choices.values().flat_map(|choice| &choice.beats);
    if roster.enemies.is_empty() {
        names::require(beaten, "choice", &roster.choices, reader);
    } else {
        names::require(beaten, "enemy", &roster.enemies, reader);
    }
    let mut askable = Map::default();
    for (name, item) in &roster.items {
        let linked = item.requires.iter().chain(&item.excludes);
        names::require(linked, "item", &roster.items, reader);
        names::require(&item.slot, "slot", &roster.slots, reader);
        askable.extend(item.tags.iter().chain([name]).map(|tag| (tag.clone(), ())));
    }
    for synergy in roster.synergies.values() {
        let count = (synergy.needs.len(), 16);
        names::within(count, "needs in a synergy", (node, "synergies"), reader);
        names::require(&synergy.needs, "item or tag", &askable, reader);
    }
}

pub(crate) fn study(roster: &Roster, report: &mut Report, draw: bool) -> Option<Figure> {
    let table = counters::check(roster, report);
    let builds = builds::check(roster, report);
    draw.then(|| figure::draw(roster, &table, &builds))
}
