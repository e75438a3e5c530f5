//! Random rules under random calls, with the worst values: no panic, sane frames, and exact rest.

use fastrand::Rng;
use oomph::model::{Effect, Preset, Settings};
use oomph::{
    Body, Camera, Capacities, Color, Command, Datum, Event, Frame, Handle, Player, Rules, Slider,
    Space,
};
use oomph_format::{Field, Record, Shape};
use serde_json::{Map, Value, json};

use crate::support::*;

const SIGNALS: [&str; 4] = ["a", "b", "c", "d"];
const KEYS: [&str; 5] = ["x", "position", "direction", "source", "normal"];

fn pick<T: Clone>(rng: &mut Rng, among: &[T]) -> T {
    among[rng.usize(..among.len())].clone()
}

/// A value of a field, made from its declaration, so that new effects and keys are covered too.
fn written(rng: &mut Rng, shape: &Shape, field: &Field) -> Value {
    // Thousands of repeats or particles would only make the test slow.
    let most_allowed = match field.name.as_str() {
        "repeat" => 4.0,
        _ => f64::MAX,
    };
    let (least, most) = field.limits.unwrap_or((-1e9, 1e9));
    let most = most.min(most_allowed);
    let (any, usual) = (least + (most - least) * rng.f64(), rng.f64());
    let number = pick(rng, &[least, most, any, 1e-30, usual, usual, usual]).clamp(least, most);
    match shape {
        Shape::Named("Value", _) => match rng.u8(0..8) {
            0 if field.name != "repeat" => json!("@signal.x"),
            1 => json!({"random": [least, number]}),
            2 => json!({"from": "@signal.x", "map": [[-1e15, number], [0, least], [1e-300, most]]}),
            _ => json!(number),
        },
        Shape::Named("Color", _) => json!(pick(rng, &["red", "transparent", "#ffffff80"])),
        Shape::Named(_, inner) => written(rng, &inner(), field),
        Shape::AnyOf(any) => {
            let shape = pick(rng, any);
            written(rng, &shape, field)
        }
        Shape::Bool => json!(rng.bool()),
        Shape::Number => json!(number),
        Shape::Integer => json!(number.round()),
        Shape::Text if field.name == "layers" => json!("shell"),
        Shape::Text => json!("{x}"),
        Shape::Pattern(_) => json!(format!("@signal.{}", pick(rng, &KEYS))),
        Shape::Choice(names) => json!(pick(rng, names).0),
        Shape::Tuple(item, count) => (0..*count).map(|_| written(rng, item, field)).collect(),
        Shape::List(item) => (0..rng.u8(0..3))
            .map(|_| written(rng, item, field))
            .collect(),
        Shape::Map(item) => json!({"x": written(rng, item, field)}),
        Shape::Record(fields) => object(rng, fields),
        Shape::Tagged(..) => Value::Null,
    }
}

fn object(rng: &mut Rng, fields: &[Field]) -> Value {
    let mut object = Map::new();
    for field in fields {
        let odds = if ["when", "target", "delay_s"].contains(&field.name.as_str()) {
            10
        } else {
            3
        };
        let names_another =
            ["extends", "texture", "track", "stinger"].contains(&field.name.as_str());
        if field.required || (rng.u8(0..odds) == 0 && !names_another) {
            object.insert(
                field.name.to_string(),
                written(rng, &(field.shape)(), field),
            );
        }
    }
    object.into()
}

fn random_rules(rng: &mut Rng) -> Rules {
    let own = json!({"own": {"shader": "own.gdshader", "script": "own.gd", "params": {"x": 1, "dye": "#fff", "way": [0, 1], "any": "@signal.x"}}});
    let declared = Rules::parse(json!({"effects": own}).to_string()).unwrap();
    let mut variants = Effect::variants();
    variants.push(declared.rule_set().user_kinds[0].variant());
    let effect = |rng: &mut Rng, rule: usize| {
        let variant = &variants[rng.usize(..variants.len())];
        let mut effect = object(rng, &variant.fields);
        effect["type"] = json!(variant.name.as_str());
        match variant.name.as_str() {
            "particle_emit" => effect["preset"] = json!("mine"),
            "play_sound" => effect["cue"] = json!(pick(rng, &["ding", "skid", "stinger_boss"])),
            "music_state" => effect["state"] = json!("off"),
            "play" => effect["rule"] = json!(SIGNALS.get(rule + 1).unwrap_or(&"last")),
            _ => {}
        }
        effect
    };
    // Some mixtures of keys are refused, as they should be.
    let loads = |effect: &Value| {
        let file = json!([{"effects": own, "particles": {"mine": {}}}, {"id": "it", "trigger": "it", "effect": effect}]);
        effect["type"] == "play" && effect.get("frames").is_none()
            || Rules::parse(format!("{}{}", file[0], file[1])).is_ok()
    };
    let mut rules = vec![json!({"id": "last", "trigger": "last", "effect": []})];
    for (at, name) in SIGNALS.into_iter().enumerate() {
        let effects: Vec<_> = (0..7).map(|_| effect(rng, at)).filter(loads).collect();
        let range = pick(rng, &[json!(null), json!(null), json!(0), json!([1, 1e9])]);
        rules.push(json!({"id": name, "trigger": name, "effect": effects, "priority": rng.u8(0..3), "range": range}));
    }
    let (settings, preset) = (
        object(rng, Settings::fields()),
        object(rng, Preset::fields()),
    );
    Rules::parse(
        json!({"effects": own, "settings": settings, "particles": {"mine": preset}, "rules": rules}).to_string(),
    )
    .unwrap()
}

fn number(rng: &mut Rng) -> f64 {
    let usual = rng.f64() * 100.0;
    pick(
        rng,
        &[
            f64::NAN,
            f64::INFINITY,
            -f64::INFINITY,
            f64::MAX,
            3e38,
            -1e9,
            1e-40,
            0.0,
            -usual,
            usual,
            usual,
            usual,
        ],
    )
}

fn floats<const N: usize>(rng: &mut Rng) -> [f32; N] {
    [(); N].map(|()| number(rng) as f32)
}

fn space(rng: &mut Rng) -> Space {
    pick(rng, &[Space::TwoD(0), Space::ThreeD(0)])
}

fn body(rng: &mut Rng) -> Body {
    let [head, feet] = floats(rng);
    Body::new(rng.u64(0..3))
        .placed(space(rng), floats(rng))
        .reaching(head, feet)
}

fn event(rng: &mut Rng) -> Event {
    let mut event = Event::new(pick(rng, &SIGNALS)).part("{x}", body(rng));
    event.target = (rng.u8(0..8) > 0).then(|| body(rng));
    for key in KEYS {
        let datum: Datum = match rng.u8(0..8) {
            0 => floats::<2>(rng).into(),
            1 => floats::<3>(rng).into(),
            2 => body(rng).into(),
            3 => Color::from(floats(rng)).into(),
            4 => "é".into(),
            5 => continue,
            _ => number(rng).into(),
        };
        event.payload.set(key, datum);
    }
    if rng.bool() {
        event.stamped(pick(rng, &[0, 1, 2, u64::MAX]), rng.u64(0..9))
    } else {
        event
    }
}

fn camera(rng: &mut Rng) -> Camera {
    let mut camera = Camera::new(rng.u64(0..3), space(rng), floats(rng));
    if rng.bool() {
        (camera.forward, camera.size, camera.room) = (floats(rng), floats(rng), floats(rng));
    }
    camera
}

fn check(frame: &Frame) {
    let finite = |what: &str, numbers: &[&[f32]]| {
        assert!(
            numbers.concat().iter().all(|it| it.is_finite()),
            "{what}: {numbers:?}"
        );
    };
    let within = |what: &str, range: std::ops::RangeInclusive<f32>, numbers: &[f32]| {
        assert!(
            numbers.iter().all(|it| range.contains(it)),
            "{what}: {numbers:?}"
        );
    };
    let (shares, positive) = (|| 0.0..=1.0, || f32::MIN_POSITIVE..=f32::MAX);
    within("time scale", 0.0..=20_000.0, &[frame.time_scale as f32]);
    for it in &frame.views {
        finite("view", &[&it.offset, &it.rotation_deg, &it.shift, &it.pan]);
        within("trauma", shares(), &[it.trauma]);
        within("zoom", positive(), &[it.zoom, it.held_zoom]);
    }
    for it in &frame.looks {
        finite("look", &[&it.offset, &[it.rotation_deg, it.emission]]);
        within("look", shares(), &[it.flash.a, it.tint.a, it.pivot]);
        within("scale", positive(), &it.scale);
    }
    for it in frame.particles.iter().flat_map(|batch| &batch.particles) {
        finite(
            "particle",
            &[&it.position, &it.axis, &[it.length, it.width]],
        );
        within("particle", shares(), &<[f32; 4]>::from(it.color));
    }
    let it = &frame.screen;
    within(
        "filter",
        shares(),
        &[
            it.radial_blur,
            it.chromatic_aberration,
            it.desaturation,
            it.letterbox,
        ],
    );
    within(
        "cover",
        shares(),
        &[
            it.overlay.a,
            it.fade.a,
            it.vignette.a,
            it.wipe.unwrap_or(0.0),
        ],
    );
    frame
        .ducks
        .iter()
        .for_each(|it| within("duck", -80.0..=0.0, &[it.db]));
    frame
        .rumble
        .iter()
        .for_each(|it| within("rumble", shares(), &[it.low, it.high]));
    frame
        .lights
        .iter()
        .for_each(|it| within("light", 0.0..=f32::MAX, &[it.energy, it.radius]));
    // The rest has no range, and prints what is not finite.
    let game = frame
        .commands
        .iter()
        .filter(|it| !matches!(it, Command::Sound(_)));
    let heard: Vec<_> = voices(frame)
        .iter()
        .map(|it| (it.pitch, it.volume_db, it.position))
        .collect();
    let world = (
        &frame.popups,
        &frame.decals,
        &frame.lights,
        &frame.ghosts,
        &frame.spawns,
        &frame.user_effects,
    );
    let printed = format!("{it:?} {world:?} {:?} {heard:?}", game.collect::<Vec<_>>());
    assert!(
        !printed.contains("NaN") && !printed.contains("inf"),
        "{printed}"
    );
}

fn torment(seed: u64) {
    let rng = &mut Rng::with_seed(seed);
    let sets = [random_rules(rng), random_rules(rng)];
    let mut most = Capacities::default();
    (most.rules, most.effects) = (pick(rng, &[0, 3, 40]), pick(rng, &[0, 2, 40, 40]));
    (most.particles, most.debris, most.popups) = (pick(rng, &[0, 64]), 16, pick(rng, &[0, 8]));
    let mut player = Player::with(sets[0].clone(), seed, most);
    let (mut handles, mut saved) = (vec![Handle::NONE], player.save());
    for _ in 0..300 {
        match rng.u8(0..40) {
            0..10 => handles.push(player.fire(event(rng))),
            10 => player.stop(pick(rng, &handles)),
            11 => player.stop(rng.u64(..).into()),
            12 => player.set_rules(pick(rng, &sets)),
            13 => player.set_paused(rng.u8(0..4) == 0),
            14 => player.set_game_speed(number(rng)),
            15 => player
                .comfort_mut()
                .set(pick(rng, Slider::ALL), number(rng)),
            16 => player.set_cameras((0..rng.u8(0..4)).map(|_| camera(rng))),
            17 => player.follow_targets(|_| rng.bool().then(|| floats(rng))),
            18 => player.roll_back(rng.u64(0..4)),
            19 => saved = player.save(),
            20 => match rng.u8(0..5) {
                0 => player.restore(&saved),
                1 => player.leave_scene(),
                2 => player.remove_target(rng.u64(0..3)),
                3 => player.sync_music(number(rng)),
                _ => handles.push(player.transition(pick(rng, &["level", "death", "?"]))),
            },
            21 => check(player.step(number(rng))),
            _ => check(player.step(pick(rng, &[0.0, FRAME, FRAME, FRAME, 0.1, 10.0]))),
        }
    }
    player.set_paused(false);
    player.set_game_speed(1.0);
    handles.iter().for_each(|handle| player.stop(*handle));
    // Only debris and decals may outlast their events.
    for _ in 0..30 {
        check(player.step(3600.0));
    }
    assert!(!player.is_playing());
    player.stop_all();
    assert!(at_rest(player.step(FRAME)), "{:?}", player.frame());
    assert!(player.is_idle());
}

#[test]
fn random_rules_under_random_calls_stay_sane_and_come_to_rest() {
    let rounds = std::env::var("OOMPH_ROUNDS").map_or(60, |rounds| rounds.parse().unwrap());
    for seed in 0..rounds {
        assert!(
            std::panic::catch_unwind(|| torment(seed)).is_ok(),
            "with seed {seed}"
        );
    }
}
