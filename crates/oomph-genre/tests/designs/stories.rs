use super::*;

/// A story from `scene>next,next` words. A scene that is only ever a target is an ending.
fn outline(text: &str) -> Value {
    let mut scenes = serde_json::Map::new();
    for (name, targets) in text.split(' ').filter_map(|word| word.split_once('>')) {
        let choices = Vec::from_iter(targets.split(',').map(|to| json!({ "to": to })));
        scenes.insert(name.into(), json!({ "choices": choices }));
        for to in targets.split(',').filter(|to| *to != "*") {
            scenes.entry(to).or_insert(json!({ "ending": true }));
        }
    }
    json!({ "kind": "story", "start": "a", "scenes": scenes })
}

/// A fork whose second choice sets a flag, which the ending reads.
fn diamond() -> Value {
    let story = with(
        &outline("a>b,c b>d c>d d>e"),
        "/scenes/a/choices/1/sets",
        json!(["brave"]),
    );
    with(&story, "/scenes/e/reads", json!(["brave"]))
}

#[test]
fn a_sound_story_reports_its_paths_and_shape() {
    let report = check(&diamond());
    assert!(report.findings.is_empty(), "{:?}", report.findings);
    let summary = "5 scenes. 2 paths to 1 ending.\nIts shape is branch and bottleneck: its branches soon meet again.";
    assert_eq!(report.summary, summary);
}

#[test]
fn a_scene_out_of_reach() {
    let lost = with(&diamond(), "/scenes/f", json!({ "ending": true }));
    let offered = |needs| {
        with(
            &lost,
            "/scenes/b/choices/-",
            json!({ "to": "f", "needs": [needs] }),
        )
    };
    trips(
        "unreachable-scene",
        "`f` is never reached: no scene in play leads to it",
        &lost,
        &offered("!brave"),
    );
    let message = "`f` is never reached: the flags on the way never hold";
    trips(
        "unreachable-scene",
        message,
        &offered("brave"),
        &offered("!brave"),
    );
}

#[test]
fn dead_ends() {
    let unfinished = with(&diamond(), "/scenes/e/ending", json!(false));
    trips(
        "dead-end",
        "`e` is a dead end: nothing follows it",
        &unfinished,
        &diamond(),
    );
    trips(
        "cannot-finish",
        "no path leads to an ending",
        &unfinished,
        &diamond(),
    );
    let gated = |scene| {
        with(
            &diamond(),
            &format!("/scenes/{scene}/choices/0/needs"),
            json!(["brave"]),
        )
    };
    trips(
        "dead-end",
        "`d` is a dead end: no way on is open with `!brave`",
        &gated("d"),
        &gated("c"),
    );
    let message = "`b` is a dead end: its choices only go round";
    trips(
        "dead-end",
        message,
        &outline("a>b,e b>c c>b"),
        &outline("a>b,e b>c c>b,e"),
    );
}

#[test]
fn a_choice_that_nothing_remembers() {
    let message = "from `d` on, nothing remembers whether the player chose `b` or `c`";
    let forgets =
        |faulty: &Value, near_miss: &Value| trips("forgotten-choice", message, faulty, near_miss);
    let unread = with(&diamond(), "/scenes/e/reads", json!([]));
    forgets(&unread, &diamond());
    // Read before the branches meet, overwritten, or set by both: none tells them apart later.
    forgets(
        &with(&unread, "/scenes/c/reads", json!(["brave"])),
        &diamond(),
    );
    forgets(
        &with(&diamond(), "/scenes/d/sets", json!(["brave"])),
        &diamond(),
    );
    forgets(
        &with(&diamond(), "/scenes/a/choices/0/sets", json!(["brave"])),
        &diamond(),
    );
    let plain = with(&diamond(), "/scenes/a/choices/1/sets", json!([]));
    forgets(&plain, &with(&plain, "/scenes/c/sets", json!(["brave"])));
    // Branches that never meet, that are never offered together, or that loop back are not forgotten.
    forgets(&plain, &outline("a>b,c b>d c>e"));
    forgets(
        &plain,
        &with(&plain, "/scenes/a/choices/0/needs", json!(["brave"])),
    );
    forgets(&plain, &outline("a>b,c,d b>a c>a"));
}

#[test]
fn a_flag_is_both_set_and_read() {
    let misspelt = with(&diamond(), "/scenes/e/reads", json!(["barve"]));
    trips(
        "flag-never-set",
        "`barve` is read but never set",
        &misspelt,
        &diamond(),
    );
    trips(
        "flag-never-read",
        "`brave` is set but never read",
        &misspelt,
        &diamond(),
    );
    assert!(
        check(&misspelt)
            .findings
            .iter()
            .any(|it| it.fix == "did you mean `brave`?")
    );
}

fn pool() -> Value {
    let floating =
        |story: Value, name| with(&story, &format!("/scenes/{name}/floating"), json!(true));
    ["b", "c", "d"]
        .into_iter()
        .fold(outline("a>* b>*,e c>*,e d>*,e"), floating)
}

#[test]
fn each_shape_is_told_from_the_others() {
    let cases = [
        ("linear", outline("a>b b>c")),
        ("time cave", outline("a>b,c b>d,e c>f,g")),
        (
            "time cave",
            outline("a>b,c b>d,e c>f,g d>h,i e>i,j f>k,l g>m,n"),
        ),
        (
            "branch and bottleneck",
            outline("a>b,c b>d c>d d>e,f e>g f>g g>h,i"),
        ),
        (
            "branch and bottleneck",
            outline("a>b,c b>d,x c>d d>e,f e>g,y f>g g>h"),
        ),
        ("parallel routes", outline("a>b,c b>d d>e e>z c>f f>g g>z")),
        (
            "parallel routes",
            outline("a>b,c b>d,e d>f e>f f>x c>g,h g>i h>i i>y"),
        ),
        ("floating modules", pool()),
        ("floating modules", outline("a>b,c,d,e b>a c>a d>a")),
    ];
    for (shape, story) in cases {
        let summary = check(&story).summary;
        assert!(
            summary.contains(&format!("is {shape}:")),
            "{shape}: {summary}"
        );
    }
}

/// A row of forks that each set a flag, all of which the ending uses under `key`.
fn forks(count: usize, key: &str) -> Value {
    let words = Vec::from_iter((0..count).map(|at| format!("s{at}>s{0},s{0}", at + 1)));
    let mut story = outline(&format!("a>s0 {} s{count}>end,end", words.join(" ")));
    let flags = Vec::from_iter((0..count).map(|at| format!("f{at}")));
    for (at, flag) in flags.iter().enumerate() {
        story["scenes"][format!("s{at}")]["choices"][0]["sets"] = json!([flag]);
    }
    match key {
        "reads" => story["scenes"]["end"]["reads"] = json!(flags),
        _ => story["scenes"][format!("s{count}")]["choices"][0][key] = json!(flags),
    }
    story
}

#[test]
fn paths_are_counted() {
    let paths = |story: &Value, expected: &str| {
        let summary = check(story).summary;
        assert!(summary.contains(expected), "{summary}");
    };
    paths(&pool(), " 15 paths to 1 ending.");
    paths(
        &outline("a>b,c b>a"),
        " 1 path, not counting the turns of its loops, to 1 ending.",
    );
    paths(&forks(10, "needs"), " 1025 paths to 1 ending.");
    paths(&forks(40, "reads"), " 2199023255552 paths to 1 ending.");
    paths(&forks(99, "reads"), " About 1.27e30 paths to 1 ending.");
    paths(
        &forks(20, "needs"),
        " 2097152 paths to 1 ending, ignoring `needs`.",
    );
}
