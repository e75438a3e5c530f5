use super::*;

fn triangle() -> Value {
    json!({ "kind": "roster", "choices": {
        "sword": { "beats": ["axe"] }, "axe": { "beats": ["lance"] }, "lance": { "beats": ["sword"] },
    } })
}

fn towers() -> Value {
    json!({
        "kind": "roster", "enemies": { "grunt": {}, "bat": { "wave": 2 }, "ogre": { "wave": 3 } },
        "choices": { "bow": { "beats": ["grunt", "bat"] }, "cannon": { "beats": ["grunt", "ogre"] } },
    })
}

#[test]
fn a_weapon_triangle_passes() {
    assert!(check(&triangle()).findings.is_empty());
    assert!(check(&towers()).findings.is_empty());
}

#[test]
fn an_enemy_needs_a_counter_in_time() {
    let ghost = with(&towers(), "/enemies/ghost", json!({}));
    trips(
        "no-counter",
        "nothing beats `ghost`",
        &ghost,
        &with(&ghost, "/choices/bow/beats/-", json!("ghost")),
    );
    let from = |wave: u32| with(&towers(), "/choices/cannon/wave", json!(wave));
    trips(
        "no-counter",
        "nothing beats `ogre` in wave 3: the player gets `cannon` later",
        &from(4),
        &from(3),
    );
}

#[test]
fn a_new_enemy_asks_for_a_new_response() {
    let message =
        "`ogre` asks for no new response: whatever beats `grunt` (`bow` and `cannon`) beats it too";
    trips(
        "no-new-response",
        message,
        &with(&towers(), "/choices/bow/beats/-", json!("ogre")),
        &towers(),
    );
}

#[test]
fn no_new_response_means_that_no_army_has_to_change() {
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let counters: Vec<u32> = (0..4).map(|_| random.u32(1..16)).collect();
        let beats = |choice: u32| {
            Vec::from_iter(
                (0..4)
                    .filter(|&it| counters[it] >> choice & 1 == 1)
                    .map(|it| format!("e{it}")),
            )
        };
        let choices: serde_json::Map<_, _> = (0..4)
            .map(|it| (format!("c{it}"), json!({ "beats": beats(it) })))
            .collect();
        let roster = json!({ "kind": "roster", "choices": choices, "enemies": { "e0": {}, "e1": {}, "e2": {}, "e3": {} } });
        let copes = |army: u32, enemies: usize| counters[..enemies].iter().all(|it| it & army != 0);
        let stale = (0..4)
            .filter(|&enemy| (0..16).all(|army| copes(army, enemy) == copes(army, enemy + 1)));
        let messages = found(&roster, "no-new-response");
        let named: Vec<_> = messages.iter().map(|it| &it[1..3]).collect();
        assert_eq!(
            named,
            Vec::from_iter(stale.map(|it| format!("e{it}"))),
            "seed {seed}"
        );
    }
}

#[test]
fn no_choice_dominates() {
    let gun = with(
        &triangle(),
        "/choices/gun",
        json!({ "beats": ["sword", "axe", "lance"] }),
    );
    let message = "`gun` dominates the rest: it beats all that they beat, and costs no more";
    trips(
        "dominant-choice",
        message,
        &gun,
        &with(&gun, "/choices/gun/cost", json!(1.5)),
    );
    trips(
        "dominant-choice",
        message,
        &gun,
        &with(&gun, "/choices/axe/beats/-", json!("gun")),
    );
    let sling = with(&towers(), "/choices/sling", json!({ "beats": ["bat"] }));
    let message = "`bow` beats all that `sling` beats, and costs no more";
    trips(
        "dominated-choice",
        message,
        &sling,
        &with(&sling, "/choices/sling/cost", json!(0.5)),
    );
}

fn items() -> Value {
    json!({
        "kind": "roster", "slots": { "hand": 2 }, "budget": 5,
        "items": { "torch": { "slot": "hand", "cost": 2, "tags": ["fire"] }, "oil": { "slot": "hand", "cost": 3 } },
        "synergies": { "blaze": { "needs": ["fire", "oil"] } },
    })
}

#[test]
fn a_synergy_needs_a_build_that_has_it() {
    let cases = [
        (
            "/slots/hand",
            json!(1),
            "the slot `hand` holds 1, too few for `torch` and `oil`",
        ),
        (
            "/budget",
            json!(4),
            "`torch` and `oil` would cost 5, over the budget of 4",
        ),
        (
            "/items/oil/excludes",
            json!(["torch"]),
            "`oil` excludes `torch`",
        ),
        (
            "/synergies/blaze/needs/-",
            json!("fire"),
            "too few different items meet its needs",
        ),
    ];
    for (path, value, reason) in cases {
        let faulty = with(&items(), path, value);
        let spark = with(&faulty, "/items/spark", json!({ "tags": ["fire"] }));
        trips(
            "impossible-synergy",
            &format!("no build has `blaze`: {reason}"),
            &faulty,
            &spark,
        );
    }
}

#[test]
fn an_item_is_of_some_use_alone() {
    let power = |power: f64| with(&items(), "/items/oil/power", json!(power));
    trips(
        "useless-alone",
        "`oil` is useless alone",
        &power(0.0),
        &power(0.1),
    );
}

#[test]
fn the_search_for_a_build_agrees_with_trying_every_build() {
    let mut possible = 0;
    for seed in 0..1000 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut other = || Vec::from_iter(Some(random.usize(..20)).filter(|it| *it < 6));
        let links: Vec<_> = (0..6).map(|_| (other(), other())).collect();
        let traits: Vec<_> = (0..6)
            .map(|_| (random.usize(..2), random.u32(..4), random.usize(..8)))
            .collect();
        let needs = [(); 3].map(|()| random.usize(..3));
        let names = |list: &[usize]| Vec::from_iter(list.iter().map(usize::to_string));
        let item = |at: usize| {
            let (slot, cost, tags) = traits[at];
            let tags = Vec::from_iter(
                (0..3)
                    .filter(|tag| tags >> tag & 1 == 1)
                    .map(|tag| format!("t{tag}")),
            );
            let (requires, excludes) = (names(&links[at].0), names(&links[at].1));
            (
                at.to_string(),
                json!({ "slot": slot.to_string(), "cost": cost, "tags": tags, "requires": requires, "excludes": excludes }),
            )
        };
        let mut items: serde_json::Map<_, _> = (0..6).map(item).collect();
        items.insert(
            "priceless".into(),
            json!({ "cost": 99, "tags": ["t0", "t1", "t2"] }),
        );
        let roster = json!({
            "kind": "roster", "items": items, "slots": { "0": 2, "1": 2 }, "budget": 6,
            "synergies": { "s": { "needs": needs.map(|tag| format!("t{tag}")) } },
        });
        let works = |build: usize| {
            let held = || (0..6).filter(move |at| build >> at & 1 == 1);
            let has = |at: &usize| build >> at & 1 == 1;
            let with_tag = |need: usize| {
                Vec::from_iter(held().filter(|&at| traits[at].2 >> needs[need] & 1 == 1))
            };
            held().all(|at| links[at].0.iter().all(has) && !links[at].1.iter().any(has))
                && (0..2).all(|slot| held().filter(|&at| traits[at].0 == slot).count() <= 2)
                && held().map(|at| traits[at].1).sum::<u32>() <= 6
                && with_tag(0).iter().any(|a| {
                    with_tag(1)
                        .iter()
                        .any(|b| with_tag(2).iter().any(|c| a != b && b != c && a != c))
                })
        };
        let expected = (0..64).any(works);
        assert_eq!(
            found(&roster, "impossible-synergy").is_empty(),
            expected,
            "seed {seed}"
        );
        possible += usize::from(expected);
    }
    assert!((200..800).contains(&possible), "{possible}");
}

#[test]
fn a_search_for_a_build_that_would_never_end_is_refused() {
    let rings = |count: usize| {
        let ring = |at: usize| (at.to_string(), json!({ "tags": ["ring"], "cost": 1 }));
        let items: serde_json::Map<_, _> = (0..count).map(ring).collect();
        json!({ "kind": "roster", "items": items, "budget": 9, "synergies": { "all": { "needs": vec!["ring"; 10] } } })
    };
    let message = "the search stopped at `all`, after 2000000 steps";
    trips("too-complex", message, &rings(40), &rings(12));
}
