use super::*;

fn sequence() -> Value {
    let level = |name: &str, stage: &str, mechanics: Value| json!({ "name": name, stage: mechanics, "safe": true, "conceptual": 3, "combinatorial": 3, "execution": 3 });
    json!({ "kind": "sequence", "mechanics": ["ice"], "levels": [
        level("one", "teaches", json!(["ice"])),
        level("two", "tests", json!(["ice"])),
        level("three", "twists", json!(["ice"])),
    ] })
}

#[test]
fn each_stage_comes_in_its_turn() {
    let sound = sequence();
    assert!(check(&sound).findings.is_empty());
    let ice = |path| with(&sound, path, json!(["ice"]));
    let lethal = |level| with(&sound, &format!("/levels/{level}/safe"), json!(false));
    trips(
        "unsafe-teaching",
        "`one` teaches `ice` but is not safe",
        &lethal(0),
        &lethal(1),
    );
    let message = "`ice` is twisted in `one` before it is tested";
    trips(
        "stage-skipped",
        message,
        &ice("/levels/0/twists"),
        &ice("/levels/1/twists"),
    );
    let message = "`ice` is combined in `two` before it is twisted";
    trips(
        "combined-too-soon",
        message,
        &ice("/levels/1/combines"),
        &ice("/levels/2/combines"),
    );
    let untwisted = with(&sound, "/levels/2/twists", json!([]));
    trips(
        "unfinished-mechanic",
        "`ice` is never twisted",
        &untwisted,
        &sound,
    );
}

#[test]
fn no_level_spikes_two_difficulties() {
    let one = with(&sequence(), "/levels/2/execution", json!(9));
    let conceptual = |value: f64| with(&one, "/levels/2/conceptual", json!(value));
    let message = "`three` spikes conceptual (+2.0) and execution (+6.0) difficulty at once";
    trips("double-spike", message, &conceptual(5.0), &conceptual(4.9));
    let rest = with(
        &with(&sequence(), "/levels/1/execution", json!(0)),
        "/levels/1/conceptual",
        json!(0),
    );
    assert!(check(&rest).findings.is_empty());
}
