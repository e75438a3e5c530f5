//! Every visual effect shows, and where it should.

use oomph::Rules;
use oomph::model::{Channel, EffectKind, Filter};

use super::{clips, differences, picture, rules};

/// The enemy's centre in the picture.
const ENEMY: [usize; 2] = [384, 226];

/// Each kind's keys, and how far from the enemy it may change the picture.
const VISUAL: &[(&str, &str, usize)] = &[
    ("hit_pause", r#""frames": 12"#, 640),
    ("time_scale", r#""scale": 0.2, "duration_s": 0.5"#, 640),
    (
        "camera_shake",
        r#""magnitude": 0.5, "duration_s": 0.4"#,
        640,
    ),
    ("camera_kick", r#""distance": 20, "swings": 0"#, 640),
    ("camera_zoom", r#""zoom": 1.2"#, 640),
    ("camera_lerp", r#""in_s": 0.1"#, 640),
    ("camera_spring", r#""roll_deg": 5"#, 640),
    ("camera_bob", r#""amount": 8"#, 640),
    ("camera_roll", r#""roll_deg": 5"#, 640),
    ("camera_recoil", r#""angle_deg": 5"#, 640),
    ("sway", r#""breath": 4"#, 40),
    ("flash_overlay", r#""duration_s": 0.4"#, 640),
    ("screen_fade", r#""in_s": 0.1"#, 640),
    ("screen_effect", r#""kind": "vignette""#, 640),
    ("banner", r#""text": "Go""#, 640),
    ("hit_flash", r#""duration_s": 0.3"#, 20),
    ("tint", r#""color": "blue""#, 20),
    ("blink", r#""turn_frames": 5"#, 20),
    ("squash", r#""height": 0.5, "duration_s": 0.5"#, 40),
    ("punch", r#""distance": 10, "swings": 0"#, 32),
    ("vibrate", r#""duration_s": 0.3"#, 24),
    ("resize", r#""from": 0, "to": 1, "duration_s": 0.5"#, 24),
    ("trail", r#""alpha": 0.8"#, 50),
    ("fade", r#""duration_s": 1"#, 24),
    ("slide", r#""duration_s": 1"#, 44),
    ("ribbon", r#""width": 30"#, 60),
    ("outline", r#""width": 2"#, 24),
    ("dissolve", r#""duration_s": 0.2"#, 24),
    ("shatter", r#""count": 9"#, 60),
    ("corpse", r#""speed": 100"#, 50),
    ("slash", r#""radius": 30"#, 36),
    ("flipbook", r#""texture": "star", "size": 40, "fps": 1"#, 22),
    ("tilt", r#""angle_deg": 40"#, 24),
    ("count", r#""to": 1250"#, 120),
    ("reveal", r#""letters_per_s": 100"#, 120),
    ("fly", r#""count": 8"#, 50),
    ("spring", r#""scale": 1.3, "rotation_deg": 20"#, 32),
    ("particle_emit", r#""preset": "spark_burst""#, 70),
    ("popup", r#""size": 16"#, 60),
    ("decal", r#""size": 70"#, 52),
    ("light_flash", r#""radius": 50, "duration_s": 0.5"#, 50),
    ("spawn", r#""scene": "res://a.tscn""#, 40),
    ("knockback", r#""strength": 200"#, 40),
    (
        "property",
        r#""name": "modulate:a", "from": 0, "to": 1"#,
        20,
    ),
];

fn changed_by(effect: &str, after: usize) -> Vec<[usize; 2]> {
    let rules = rules("enemy_hit", effect);
    let beat = &clips(&rules)[0].beats[0];
    differences(
        &picture(Some(&rules), beat, after),
        &picture(None, beat, after),
    )
}

#[test]
fn every_visual_effect_changes_the_picture_in_its_place() {
    for (name, about) in EffectKind::ALL {
        if matches!(about.channel, Channel::Sound | Channel::Pad)
            || ["emit", "play", "call", "animate"].contains(name)
        {
            continue;
        }
        let (_, keys, reach) = VISUAL.iter().find(|it| it.0 == *name).expect(name);
        let changed = changed_by(&format!(r#"{{"type": "{name}", {keys}}}"#), 6);
        assert!(
            changed.len() > 25,
            "{name} changes {} pixels",
            changed.len()
        );
        let distance = |[x, y]: &[usize; 2]| x.abs_diff(ENEMY[0]).max(y.abs_diff(ENEMY[1]));
        let farthest = changed.iter().map(distance).max().unwrap();
        assert!(farthest <= *reach, "{name} reaches {farthest} px");
    }
}

#[test]
fn every_screen_effect_shows() {
    for kind in Filter::ALL.iter().map(|kind| kind.name()) {
        let changed = changed_by(
            &format!(r#"{{"type": "screen_effect", "kind": "{kind}", "duration_s": 0.5}}"#),
            8,
        );
        assert!(
            changed.len() > 500,
            "{kind} changes {} pixels",
            changed.len()
        );
    }
}

#[test]
fn every_preset_can_be_seen() {
    for (preset, it) in &Rules::default().rule_set().particles {
        let changed = changed_by(
            &format!(r#"{{"type": "particle_emit", "preset": "{preset}"}}"#),
            // Weather fades in.
            if it.pattern.fills_view() { 20 } else { 3 },
        );
        assert!(
            changed.len() >= 10,
            "{preset} changes {} pixels",
            changed.len()
        );
    }
}

#[test]
fn a_hit_flash_is_white_on_the_frame_of_the_hit_and_leaves_no_trace() {
    let rules = rules(
        "enemy_hit",
        r#"{"type": "hit_flash"}, {"type": "camera_shake", "trauma": 0.2}"#,
    );
    let beat = &clips(&rules)[0].beats[0];
    let hit = picture(Some(&rules), beat, 0);
    let pixel = hit.pixel(ENEMY[0] as u32, ENEMY[1] as u32).unwrap();
    assert_eq!([pixel.red(), pixel.green(), pixel.blue()], [255; 3]);
    assert!(picture(Some(&rules), beat, 40) == picture(None, beat, 40));
}

#[test]
fn rules_for_a_larger_game_look_the_same_beside_its_larger_bodies() {
    let [small, large] = [1, 3].map(|scale| {
        let text = format!(r#"{{"extends": ["shooter"], "settings": {{"scale": {scale}}}}}"#);
        let rules = Rules::parse(text).unwrap();
        let killed = clips(&rules)
            .into_iter()
            .find(|it| it.name == "enemy_killed");
        picture(Some(&rules), &killed.unwrap().beats[0], 8)
    });
    assert!(differences(&small, &large).len() < 50);
}

#[test]
fn a_texture_of_the_users_own_is_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let mut image = crate::paint::blank(2, 2);
    image.fill(tiny_skia::Color::from_rgba8(255, 0, 255, 255));
    image.save_png(folder.path().join("mark.png")).unwrap();
    let (path, effect) = (
        folder.path().join("juice.jsonc"),
        r#"{"type": "decal", "texture": "mark.png"}"#,
    );
    std::fs::write(
        &path,
        format!(r#"{{"id": "a", "trigger": "hit", "effect": {effect}}}"#),
    )
    .unwrap();
    let rules = Rules::load(path.to_str().unwrap()).unwrap();
    let shown = picture(Some(&rules), &clips(&rules)[0].beats[0], 10);
    let magenta = shown
        .data()
        .chunks(4)
        .filter(|it| *it == [255, 0, 255, 255]);
    assert!(magenta.count() > 500);
}

#[test]
fn extreme_values_are_drawn_without_a_crash() {
    let effects = r#"
        {"type": "resize", "from": 0, "to": 0}, {"type": "camera_zoom", "zoom": 10, "in_s": 0},
        {"type": "camera_lerp", "position": [1e9, -1e9], "in_s": 0.2}, {"type": "decal", "size": 10000},
        {"type": "decal", "size": 0}, {"type": "popup", "text": "\n\u0000日本", "size": 500},
        {"type": "knockback", "strength": 1e5, "lift": 1e5}, {"type": "light_flash", "radius": 0},
        {"type": "property", "name": "scale:x", "from": 1e9, "to": -1e9, "target": "@signal.source"},
        {"type": "particle_emit", "preset": "smoke", "count": 300, "size": 100},
        {"type": "screen_effect", "kind": "shockwave", "position": [1e9, 0]}"#;
    for after in [0, 1, 20] {
        assert!(!changed_by(effects, after).is_empty());
    }
}

#[test]
fn an_effect_of_the_users_own_is_named_where_it_plays() {
    let text = r#"{"effects": {"burn": {}}, "rules": {"id": "a", "trigger": "enemy_hit", "effect": {"type": "burn"}}}"#;
    let rules = Rules::parse(text).unwrap();
    let beat = &clips(&rules)[0].beats[0];
    let changed = differences(&picture(Some(&rules), beat, 6), &picture(None, beat, 6));
    assert!(changed.len() > 100 && changed.iter().all(|[x, _]| x.abs_diff(ENEMY[0]) < 40));
}

/// `cargo xtask test pictures` names a folder to save them in, and compares them with the engines'.
#[test]
fn the_shared_pictures_are_drawn() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenarios");
    let rules = Rules::load(&format!("{folder}/pictures.jsonc")).unwrap();
    let backdrop = tiny_skia::Pixmap::load_png(format!("{folder}/backdrop.png")).unwrap();
    let textures = crate::paint::Textures::load(&rules, |warning| panic!("{warning}"));
    let (mut player, mut painter) = (
        oomph::Player::new(rules.clone()),
        crate::paint::Painter::new(&textures, 1.0),
    );
    player.comfort_mut().flash_limiter = false;
    for name in rules.triggers().map(oomph::Trigger::name) {
        player.fire(oomph::Event::new(name.clone()).with("position", [60.0, -30.0]));
        (0..9).for_each(|_| _ = player.step(1.0 / 60.0));
        let picture = painter.paint_over(player.frame(), &backdrop);
        assert!(differences(picture, &backdrop).len() > 1000, "{name}");
        if let Ok(out) = std::env::var("OOMPH_PICTURES") {
            picture.save_png(format!("{out}/{name}.png")).unwrap();
        }
        player.stop_all();
        player.step(1.0 / 60.0);
    }
}
