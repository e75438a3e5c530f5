use super::*;

/// hall – cellar – shrine (dash), and a dash gate from the hall to the tower.
fn world() -> Value {
    json!({
        "kind": "world", "start": "hall", "goal": "tower", "abilities": ["dash"], "keys": { "key": {} },
        "rooms": { "hall": {}, "cellar": {}, "shrine": { "gives": ["dash"] }, "tower": { "boss": ["dash"] } },
        "doors": [
            { "from": "hall", "to": "cellar" },
            { "from": "cellar", "to": "shrine" },
            { "from": "hall", "to": "tower", "needs": ["dash"] },
            { "from": "shrine", "to": "hall", "needs": ["dash"] },
        ],
    })
}

/// With one more room, and a door to it from the hall.
fn beside_the_hall(world: &Value, room: Value, mut door: Value) -> Value {
    (door["from"], door["to"]) = (json!("hall"), json!("pit"));
    with(&with(world, "/rooms/pit", room), "/doors/-", door)
}

#[test]
fn a_sound_world_reports_its_order_and_nothing_else() {
    let report = check(&world());
    assert!(report.findings.is_empty(), "{:?}", report.findings);
    let summary = "4 rooms, 4 doors and 1 ability.\nIt can be finished: dash (shrine) → tower.\nNo player can get stuck.";
    assert_eq!(report.summary, summary);
}

#[test]
fn an_ability_behind_its_own_gate() {
    let hard = with(&world(), "/doors/1/needs", json!(["dash"]));
    let soft = with(&hard, "/doors/1/gate", json!("soft"));
    let shut = "no player gets into `shrine` (for `dash`) and `tower` (for `dash`)";
    trips(
        "cannot-finish",
        &format!("`tower` cannot be finished: {shut}"),
        &hard,
        &soft,
    );
    let message = format!("only a player who skips a soft gate can finish: {shut}");
    trips(
        "needs-soft-gate",
        &message,
        &soft,
        &with(&world(), "/doors/2/gate", json!("soft")),
    );
}

#[test]
fn a_soft_gate_that_skips_an_ability_is_reported() {
    let easy = with(&world(), "/rooms/tower", json!({}));
    assert!(!check(&easy).summary.contains("without"));
    let summary = check(&with(&easy, "/doors/2/gate", json!("soft"))).summary;
    assert!(
        summary.contains("Through soft gates, it can be finished without `dash`."),
        "{summary}"
    );
}

#[test]
fn a_drop_that_can_be_taken_too_early() {
    let pit = beside_the_hall(&world(), json!({}), json!({ "one_way": true }));
    let pit = with(
        &pit,
        "/doors/-",
        json!({ "from": "pit", "to": "cellar", "needs": ["dash"] }),
    );
    let guarded = with(&pit, "/doors/4/needs", json!(["dash"]));
    let deed = "takes the one-way door from `hall` to `pit` without `dash` can be stuck for good";
    trips(
        "can-get-stuck",
        &format!("a player who {deed}"),
        &pit,
        &guarded,
    );
    let soft = with(&guarded, "/doors/4/gate", json!("soft"));
    trips(
        "can-get-stuck",
        &format!("a player who skips a soft gate and {deed}"),
        &soft,
        &guarded,
    );
}

#[test]
fn a_key_that_can_be_wasted() {
    let locked = with(
        &with(&world(), "/doors/1/key", json!("key")),
        "/rooms/hall/gives",
        json!(["key"]),
    );
    let wasteful = beside_the_hall(&locked, json!({}), json!({ "key": "key" }));
    let message = "a player who spends `key` on the door from `hall` to `pit` without `dash` can be stuck for good";
    trips(
        "can-get-stuck",
        message,
        &wasteful,
        &with(&wasteful, "/rooms/pit/gives", json!(["key"])),
    );
    trips(
        "can-get-stuck",
        message,
        &wasteful,
        &with(&wasteful, "/keys/key/reusable", json!(true)),
    );
    assert!(
        check(&wasteful)
            .summary
            .contains("key (hall) → unlock cellar–shrine → dash (shrine) → tower")
    );
}

#[test]
fn a_reward_or_a_room_out_of_reach() {
    let locked = beside_the_hall(
        &world(),
        json!({ "reward": "gem" }),
        json!({ "key": "key" }),
    );
    let keyed = |world| with(world, "/rooms/cellar/gives", json!(["key"]));
    trips(
        "unreachable-reward",
        "`gem` cannot be won: no player gets to `pit`",
        &locked,
        &keyed(&locked),
    );
    let bare = with(&locked, "/rooms/pit", json!({}));
    trips(
        "unreachable-room",
        "no player gets to `pit`",
        &bare,
        &keyed(&bare),
    );
    let puzzle = with(
        &world(),
        "/rooms/cellar",
        json!({ "reward": "gem", "puzzle": ["dash"] }),
    );
    let unlearned = with(
        &with(&puzzle, "/abilities/-", json!("swim")),
        "/rooms/cellar/puzzle",
        json!(["swim"]),
    );
    trips(
        "unreachable-reward",
        "`gem` cannot be won: no player gets to `cellar` with `swim`",
        &unlearned,
        &puzzle,
    );
}

#[test]
fn a_one_way_door_that_closes_no_loop() {
    let pit = beside_the_hall(&world(), json!({}), json!({ "one_way": true }));
    let looped = with(
        &pit,
        "/doors/-",
        json!({ "from": "pit", "to": "cellar", "one_way": true }),
    );
    let message = "the one-way door to `pit` closes no loop: nothing leads back to `hall`";
    trips("one-way-without-loop", message, &pit, &looped);
    trips(
        "one-way-without-loop",
        message,
        &pit,
        &with(&world(), "/doors/2/one_way", json!(true)),
    );
}

#[test]
fn an_ability_serves_three_purposes() {
    let thin = |fault: &str, path, value| {
        trips(
            "thin-ability",
            &format!("`dash` {fault}"),
            &with(&world(), path, value),
            &world(),
        );
    };
    thin("opens no new area", "/doors/2/needs", json!([]));
    thin("changes no combat or puzzle", "/rooms/tower", json!({}));
    // Beside a plain door, the gate saves no step.
    thin(
        "makes no shortcut in an old area",
        "/doors/3/to",
        json!("cellar"),
    );
}

#[test]
fn a_shortcut_may_pass_through_a_new_room_if_it_is_shorter() {
    let by_the_tower = with(&world(), "/doors/3/to", json!("tower"));
    let longer = with(
        &with(&by_the_tower, "/rooms/stair", json!({})),
        "/doors/1/to",
        json!("stair"),
    );
    let longer = with(
        &longer,
        "/doors/-",
        json!({ "from": "stair", "to": "shrine" }),
    );
    trips(
        "thin-ability",
        "`dash` makes no shortcut in an old area",
        &by_the_tower,
        &longer,
    );
}

#[test]
fn a_dungeon_needs_its_item() {
    let dungeon = with(&world(), "/dungeons", json!({ "keep": { "item": "dash" } }));
    let sound = with(&dungeon, "/rooms/cellar/puzzle", json!(["dash"]));
    trips(
        "idle-dungeon-item",
        "no puzzle in `keep` needs its item, `dash`",
        &dungeon,
        &sound,
    );
    let smaller = with(&sound, "/dungeons/keep/rooms", json!(["cellar", "shrine"]));
    trips(
        "idle-dungeon-item",
        "no boss in `keep` needs its item, `dash`",
        &smaller,
        &sound,
    );
}

#[test]
fn forty_abilities_in_any_order_are_searched_exactly() {
    let mut open = with(&world(), "/doors/2/one_way", json!(true));
    for name in (0..40).map(|at| format!("a{at}")) {
        open = with(&open, "/abilities/-", json!(name));
        open = with(&open, &format!("/rooms/{name}"), json!({ "gives": [name] }));
        open = with(&open, "/doors/-", json!({ "from": "hall", "to": name }));
    }
    let needy = with(&open, "/rooms/tower/boss", json!(["a31"]));
    let message = "a player who takes the one-way door from `hall` to `tower` without `a31` can be stuck for good";
    trips("can-get-stuck", message, &needy, &open);
}

/// A hall with this many locked closets, and a key for each lying about.
fn closets(count: usize) -> Value {
    let mut closets = with(&world(), "/rooms/hall/gives", json!(vec!["key"; count]));
    for name in (0..count).map(|at| format!("closet {at}")) {
        closets = with(&closets, &format!("/rooms/{name}"), json!({}));
        closets = with(
            &closets,
            "/doors/-",
            json!({ "from": "hall", "to": name, "key": "key" }),
        );
    }
    closets
}

#[test]
fn a_world_with_too_many_ways_to_spend_keys_is_refused() {
    let message = "the world can be played in too many ways to search";
    trips("too-complex", message, &closets(40), &closets(10));
}

#[test]
fn a_search_that_is_cut_short_says_so_and_promises_nothing() {
    // Any pair of abilities leads to the drop and out of the pit, but only trying them shows that.
    let pairs = |count: usize| {
        let mut pairs = with(
            &with(&world(), "/rooms/ledge", json!({})),
            "/rooms/pit",
            json!({}),
        );
        pairs = with(
            &pairs,
            "/doors/-",
            json!({ "from": "ledge", "to": "pit", "one_way": true }),
        );
        for pair in (0..count).map(|at| [format!("a{at}"), format!("b{at}")]) {
            for name in &pair {
                pairs = with(&pairs, "/abilities/-", json!(name));
                pairs = with(
                    &pairs,
                    &format!("/rooms/{name}"),
                    json!({ "gives": [name] }),
                );
                pairs = with(&pairs, "/doors/-", json!({ "from": "hall", "to": name }));
            }
            for room in ["ledge", "pit"] {
                pairs = with(
                    &pairs,
                    "/doors/-",
                    json!({ "from": "hall", "to": room, "needs": pair }),
                );
            }
        }
        let report = check(&pairs);
        let cut_short = report
            .findings
            .iter()
            .any(|it| it.name == "search-cut-short");
        (
            cut_short,
            report.summary.contains("No player can get stuck."),
        )
    };
    assert_eq!([pairs(4), pairs(24)], [(false, true), (true, false)]);
}
