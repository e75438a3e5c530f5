use oomph_genre::layout::{Layout, Tile};
use petgraph::algo::connected_components;
use petgraph::graph::UnGraph;
use petgraph::unionfind::UnionFind;

use super::*;

fn design(size: [usize; 2], generator: Value) -> Value {
    json!({ "kind": "layout", "size": size, "generator": generator })
}

fn generate(design: &Value, seed: u64) -> Result<Layout, String> {
    let generator = load(design).layouts().unwrap();
    generator.generate(Some(seed)).map_err(|it| it.message)
}

/// The floor is in one piece and walled in, and so is the room graph.
#[track_caller]
fn assert_sound(layout: &Layout, seed: u64) {
    let [width, height] = layout.size;
    let open: Vec<_> = (0..width * height)
        .filter(|&at| layout.tiles[at].is_open())
        .collect();
    let mut pieces = UnionFind::new(width * height);
    for &at in &open {
        let [x, y] = [at % width, at / width];
        assert!(
            x > 0 && y > 0 && x + 1 < width && y + 1 < height,
            "seed {seed}"
        );
        let sides = [at - 1, at + 1, at - width, at + width];
        for side in sides {
            assert_ne!(layout.tiles[side], Tile::Rock, "seed {seed}");
            if layout.tiles[side].is_open() {
                pieces.union(at, side);
            }
        }
        assert_eq!(
            layout.room_at([x, y]).is_some(),
            layout.tiles[at] == Tile::Floor
        );
        if layout.tiles[at] == Tile::Door {
            let [left, right, up, down] = sides.map(|side| layout.tiles[side].is_open());
            assert!(
                left == right && up == down && left != up,
                "door at {x}, {y} of seed {seed}"
            );
        }
    }
    assert!(
        open.iter().all(|&at| pieces.equiv(at, open[0])),
        "seed {seed}"
    );
    let links = layout.links.iter().map(|&[a, b]| (a as u32, b as u32));
    let last = layout.rooms.len() as u32 - 1;
    let graph = UnGraph::<(), ()>::from_edges(links.chain([(last, last)]));
    assert_eq!(connected_components(&graph), 1, "seed {seed}");
    for (index, room) in layout.rooms.iter().enumerate() {
        assert_eq!(layout.room_at(room.centre), Some(index), "seed {seed}");
    }
}

#[test]
fn rooms_are_connected_and_exactly_as_many_as_asked_whenever_they_fit() {
    for seed in 0..3000 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (size, smallest) = (
            [random.usize(7..40), random.usize(7..30)],
            random.usize(1..6),
        );
        let fitting = (size[0] / (smallest + 2)) * (size[1] / (smallest + 2));
        let rooms = random.usize(1..=fitting * 3 / 2).min(fitting);
        let generator =
            json!({ "type": "rooms", "rooms": rooms, "smallest": smallest, "loops": 0.5 });
        let layout = generate(&design(size, generator), seed).unwrap();
        assert_sound(&layout, seed);
        assert_eq!(layout.rooms.len(), rooms);
        assert!(
            layout
                .rooms
                .iter()
                .flat_map(|it| it.size)
                .all(|side| side >= smallest)
        );
    }
}

#[test]
fn caves_are_connected() {
    let mut tunnelled = 0;
    for seed in 0..3000 {
        let mut random = fastrand::Rng::with_seed(seed);
        let generator = json!({
            "type": "caves", "rock": f64::from(random.u32(30..52)) / 100.0, "smoothing": random.u32(..6),
            "smallest": random.u32(1..8), "spacing": random.u32(4..20),
        });
        let layout = generate(&design([random.usize(20..40), 20], generator), seed).unwrap();
        assert_sound(&layout, seed);
        tunnelled += usize::from(layout.tiles.contains(&Tile::Corridor));
    }
    assert!(tunnelled > 1000, "{tunnelled}");
}

#[test]
fn templates_are_connected_and_keep_their_counts() {
    let source = Source::new("templates", include_str!("../../designs/templates.jsonc"));
    let generator = Design::load(source).unwrap().layouts().unwrap();
    for seed in 0..3000 {
        let layout = generator.generate(Some(seed)).unwrap();
        assert_sound(&layout, seed);
        let marked = |sign| layout.markers.iter().filter(move |it| it.0 == sign);
        assert_eq!(
            (layout.rooms.len(), marked('@').count(), marked('$').count()),
            (24, 1, 1)
        );
        assert!(marked('@').all(|it| layout.room_at(it.1) == Some(0)));
    }
}

#[test]
fn a_seed_gives_the_same_level_for_ever() {
    let designs = [
        include_str!("../../designs/rooms.jsonc"),
        include_str!("../../designs/caves.jsonc"),
        include_str!("../../designs/templates.jsonc"),
    ];
    let hashes = designs.map(|text| {
        let generator = Design::load(Source::new("", text))
            .unwrap()
            .layouts()
            .unwrap();
        let tiles = generator.generate(Some(1)).unwrap().tiles;
        assert_ne!(tiles, generator.generate(Some(2)).unwrap().tiles);
        tiles.iter().fold(0_u32, |hash, &tile| {
            hash.wrapping_mul(31).wrapping_add(tile as u32)
        })
    });
    assert_eq!(hashes, [1159808461, 1449837761, 1515324244]);
}

fn chain(rooms: usize, rows: Value) -> Value {
    let generator =
        json!({ "type": "templates", "rooms": rooms, "templates": { "cell": { "rows": rows } } });
    design([21, 5], generator)
}

#[test]
fn an_impossible_request_is_refused_with_the_reason() {
    let refused = |message, faulty: Value, near_miss: Value| {
        trips("impossible-layout", message, &faulty, &near_miss)
    };
    let rooms = |rooms: u32| design([18, 12], json!({ "type": "rooms", "rooms": rooms }));
    refused(
        "7 rooms cannot fit: a grid of 18 by 12 holds 6, at 6 by 6 cells with their walls",
        rooms(7),
        rooms(6),
    );

    let cave = |cells: u32| {
        design(
            [7, 7],
            json!({ "type": "caves", "rock": 0, "smoothing": 0, "smallest": cells }),
        )
    };
    refused(
        "no cave of 26 cells grew in 8 attempts: the largest had 25",
        cave(26),
        cave(25),
    );

    let row = |rooms| chain(rooms, json!(["#####", "+...+", "#####"]));
    refused(
        "no way to join 6 rooms was found in 300 attempts: the best had 5",
        row(6),
        row(5),
    );
    refused(
        "20 rooms need 60 cells of floor, more than a grid of 21 by 5 has",
        row(20),
        row(5),
    );
    let narrow = |width: u32| with(&row(1), "/size/0", json!(width));
    refused(
        "`cell` is larger than the grid of 4 by 5",
        narrow(4),
        narrow(5),
    );
    let most = |most: u32| with(&row(3), "/generator/templates/cell/most", json!(most));
    refused(
        "the templates allow from 0 to 2 rooms, not 3",
        most(2),
        most(3),
    );
    let closets = chain(2, json!(["###", "+.#", "###"]));
    let turned = with(&closets, "/generator/rotate", json!(true));
    refused("no two doors face each other", closets, turned);
}

#[test]
fn a_design_that_only_some_seeds_can_meet_is_unreliable() {
    let cave = |cells: u32| design([12, 12], json!({ "type": "caves", "smallest": cells }));
    let outcomes = (1..100).map(|cells| check(&cave(cells)).findings.first().map(|it| it.name));
    let mut outcomes: Vec<_> = outcomes.collect();
    outcomes.dedup();
    assert_eq!(
        outcomes,
        [None, Some("unreliable-layout"), Some("impossible-layout")]
    );
}

#[test]
fn a_template_that_could_break_a_level_does_not_load() {
    let cases = [
        (
            json!(["#+#", "#..", "###"]),
            "the floor at sign 3 of this row is open to the outside",
        ),
        (
            json!(["+##", "#.#", "###"]),
            "the door at sign 1 of this row leads nowhere",
        ),
        (
            json!(["#+###", "#.#.#", "#####"]),
            "the floor at sign 4 of this row is cut off from the rest",
        ),
        (json!(["###", "#.#", "###"]), "the template has no door"),
        (json!([" "]), "the template has no door"),
    ];
    for (rows, message) in cases {
        assert_eq!(refusal(&chain(1, rows)), format!("bad-template: {message}"));
    }
}
