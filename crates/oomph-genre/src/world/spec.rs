//! The file that describes a world or a dungeon.

use oomph_format::{Map, Name, Node, Placed, Reader, choice, declare};

use crate::names::{self, Mention};

const MOST_KEYS_FOUND: usize = 128;
const MOST_LOCKS: usize = 128;

declare! {
    /// Rooms, the doors between them, and the abilities and keys that open those.
    pub(crate) struct Spec {
        /// The room in which the player starts.
        start: Mention;
        /// The room that ends the game, once its `puzzle` and `boss` are beaten.
        goal: Mention;
        /// What the player can learn or carry for good.
        abilities: Vec<Mention>;
        /// The kinds of key.
        keys: Map<Key>;
        /// The rooms.
        rooms: Map<Placed<Room>>;
        /// The ways between rooms.
        doors: Vec<Placed<Door>>;
        /// Groups of rooms that are built around one item.
        dungeons: Map<Placed<Dungeon>>;
    }
    checked by validate;

    /// A kind of key.
    pub(crate) struct Key {
        /// Whether the player keeps it. Otherwise each door uses one up, and then stays open.
        reusable: bool = false;
    }

    /// A room. The player can walk through it without beating its `puzzle` or `boss`.
    pub(crate) struct Room {
        /// Abilities and keys. They are taken on entering or, if it has a `puzzle` or `boss`, on beating that.
        gives: Vec<Mention>;
        /// A prize that opens nothing, won in the same way.
        reward: Option<Name>;
        /// The abilities that its puzzle needs.
        puzzle: Vec<Mention>;
        /// The abilities that its boss needs.
        boss: Vec<Mention>;
        /// The abilities that change its fights, without being needed.
        combat: Vec<Mention>;
    }

    /// A way between two rooms.
    pub(crate) struct Door {
        /// One room.
        from: Mention;
        /// The other.
        to: Mention;
        /// Whether it only leads from `from` to `to`.
        one_way: bool = false;
        /// The abilities that it needs, all of them, in either direction.
        needs: Vec<Mention>;
        /// How strictly it needs them.
        gate: Gate = "hard";
        /// The key that unlocks it.
        key: Option<Mention>;
    }

    /// A group of rooms that is built around one item.
    pub(crate) struct Dungeon {
        /// The ability that it is about.
        item: Mention;
        /// Its rooms. By default, all of them.
        rooms: Vec<Mention>;
    }
}

choice! {
    pub(crate) enum Gate {
        /// Nobody passes without the abilities.
        Hard = "hard",
        /// A skilled player passes without them.
        Soft = "soft",
    }
}

fn validate(world: &mut Spec, node: &Node, reader: &mut Reader) {
    let limits = [
        ("rooms", world.rooms.len(), 2000),
        ("doors", world.doors.len(), 8000),
        ("abilities", world.abilities.len(), 64),
        ("keys", world.keys.len(), 64),
        ("dungeons", world.dungeons.len(), 64),
    ];
    if !names::all_within(&limits, node, reader) {
        return;
    }
    let abilities = names::define(&world.abilities, reader);
    let mut things = abilities.clone();
    for name in world.keys.keys() {
        if let Some(ability) = world.abilities.iter().find(|it| it.value == *name) {
            let message = format!("`{name}` is both an ability and a key");
            reader.error_at(
                "duplicate-key",
                ability.place.clone(),
                message,
                "rename one",
            );
        }
        things.insert(name.clone(), ());
    }
    names::require([&world.start, &world.goal], "room", &world.rooms, reader);
    for room in world.rooms.values() {
        names::require(&room.gives, "ability or key", &things, reader);
        let used = room.puzzle.iter().chain(&room.boss).chain(&room.combat);
        names::require(used, "ability", &abilities, reader);
    }
    for door in &world.doors {
        names::require([&door.from, &door.to], "room", &world.rooms, reader);
        names::require(&door.needs, "ability", &abilities, reader);
        names::require(&door.key, "key", &world.keys, reader);
    }
    for dungeon in world.dungeons.values() {
        names::require([&dungeon.item], "ability", &abilities, reader);
        names::require(&dungeon.rooms, "room", &world.rooms, reader);
    }
    let gifts = world.rooms.values().flat_map(|room| &room.gives);
    let found = gifts
        .filter(|it| world.keys.contains_key(&it.value))
        .count();
    names::within(
        (found, MOST_KEYS_FOUND),
        "keys to find",
        (node, "keys"),
        reader,
    );
    let locks = world.doors.iter().filter(|door| door.key.is_some()).count();
    names::within((locks, MOST_LOCKS), "locked doors", (node, "doors"), reader);
}
