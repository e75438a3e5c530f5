//! A frame as one line of a trace.

use serde_json::{Map, Value, json};

use crate::color::Color;
use crate::event::Datum;
use crate::frame::Frame;
use crate::frame::command::{Command, PropertyValue};
use crate::frame::look::Look;
use crate::frame::replica::Replica;
use crate::frame::screen::Screen;
use crate::frame::sound::BusFilter;
use crate::frame::user::{Argument, UserEffect};
use crate::trace::number::tidy;

/// The frame at `t` seconds, as a JSON object. Beyond the fixed keys, what is at rest is left out.
pub fn line(t: f64, frame: &Frame) -> Value {
    let Frame {
        time_scale,
        paused_targets,
        views: _,
        screen,
        looks,
        particles: _,
        popups,
        decals,
        lights,
        ghosts,
        replicas,
        pieces: _,
        triangles,
        spawns,
        counters,
        reveals,
        flyers,
        user_effects,
        ducks,
        filters,
        rumble,
        parameters,
        commands,
        warnings: _,
    } = frame;
    let view = frame.view();
    let mut targets: Map<_, _> = looks
        .iter()
        .map(|it| (it.target.to_string(), look(it)))
        .collect();
    let mut note = |target: u64, key, value| {
        let entry = targets.entry(target.to_string());
        entry.or_insert_with(|| look(&Look::at_rest(target)))[key] = value;
    };
    paused_targets
        .iter()
        .for_each(|it| note(*it, "time_scale", json!(0.0)));
    for it in counters {
        note(it.target, "count", json!(it.value));
        note(it.target, "text", json!(it.text("")));
    }
    reveals
        .iter()
        .for_each(|it| note(it.target, "revealed", json!(it.characters)));
    let mut line = json!({
        "t": t,
        "time_scale": tidy(*time_scale),
        "camera": {
            "trauma": tidy(view.trauma),
            "offset": view.offset.map(tidy),
            "rotation_deg": view.rotation_deg.map(tidy),
            "zoom": tidy(view.zoom * view.held_zoom),
        },
        "overlay": color(screen.overlay),
        "duck_db": ducks.iter().map(|duck| (duck.bus.to_string(), json!(tidy(duck.db)))).collect::<Map<_, _>>(),
        "targets": targets,
        "particles": frame.particle_count(),
        "commands": commands.iter().filter_map(command).collect::<Vec<_>>(),
    });
    put(&mut line["camera"], "pan", view.pan != [0.0; 3], || {
        json!(view.pan.map(tidy))
    });
    put(&mut line["camera"], "shift", view.shift != [0.0; 3], || {
        json!(view.shift.map(tidy))
    });
    put(
        &mut line["camera"],
        "roll_deg",
        view.roll_deg != 0.0,
        || json!(tidy(view.roll_deg)),
    );
    for it in filters {
        line["audio_filters"][it.bus.as_str()] = filter(it);
    }
    for it in parameters {
        let of_owner = match it.target {
            Some(target) => &mut line["target_parameters"][target.to_string()],
            None => &mut line["parameters"],
        };
        of_owner[it.name.as_str()] = json!(tidy(it.level));
    }
    put(&mut line["overlay"], "wipe", screen.wipe.is_some(), || {
        json!(screen.wipe.map(tidy))
    });
    add_screen(&mut line, screen);
    put(&mut line, "popups", !popups.is_empty(), || {
        let popup = |it: &crate::frame::Popup| json!({ "text": it.text.as_str(), "position": it.position.map(tidy), "alpha": tidy(it.color.a) });
        popups.iter().map(popup).collect()
    });
    for (key, count) in [
        ("decals", decals.len()),
        ("lights", lights.len()),
        ("ghosts", ghosts.len()),
        ("triangles", triangles.len()),
        ("spawns", spawns.len()),
        ("flyers", flyers.len()),
    ] {
        put(&mut line, key, count > 0, || json!(count));
    }
    put(&mut line, "replicas", !replicas.is_empty(), || {
        replicas.iter().map(|it| replica(it, frame)).collect()
    });
    put(&mut line, "user_effects", !user_effects.is_empty(), || {
        user_effects.iter().map(user_effect).collect()
    });
    put(&mut line, "rumble", !rumble.is_empty(), || {
        rumble
            .iter()
            .map(|it| json!({ "pad": it.pad, "low": tidy(it.low), "high": tidy(it.high) }))
            .collect()
    });
    line
}

fn put(object: &mut Value, key: &str, present: bool, value: impl FnOnce() -> Value) {
    if present {
        object[key] = value();
    }
}

fn color(color: Color) -> Value {
    json!({ "color": color.to_string(), "alpha": tidy(color.a) })
}

fn filter(filter: &BusFilter) -> Value {
    let mut object = json!({});
    for (key, level, at_rest) in [
        ("low_pass_hz", filter.low_pass_hz, BusFilter::HIGHEST_HZ),
        ("high_pass_hz", filter.high_pass_hz, BusFilter::LOWEST_HZ),
        ("reverb", filter.reverb, 0.0),
    ] {
        put(&mut object, key, level != at_rest, || json!(tidy(level)));
    }
    object
}

fn add_screen(line: &mut Value, screen: &Screen) {
    put(line, "fade", screen.fade.a > 0.0, || color(screen.fade));
    if let Some(wipe) = &screen.cover {
        line["wipe"] = json!({ "pattern": wipe.pattern.name(), "cover": tidy(wipe.cover) });
    }
    if let Some(banner) = &screen.banner {
        line["banner"] = json!({ "text": banner.text.as_str(), "alpha": tidy(banner.color.a) });
    }
    let filters = [
        ("chromatic_aberration", screen.chromatic_aberration),
        ("vignette", screen.vignette.a),
        ("desaturation", screen.desaturation),
        ("speed_lines", screen.speed_lines.a),
        (
            "shockwave",
            screen.shockwave.map_or(0.0, |wave| wave.strength),
        ),
        ("radial_blur", screen.radial_blur),
        ("letterbox", screen.letterbox),
        ("blur", screen.blur),
        ("bloom", screen.bloom),
        ("pixelate", screen.pixelate),
        ("glitch", screen.glitch.strength),
        ("impact_frame", screen.impact.a),
        ("color_grade", screen.grade.color.a),
    ];
    for (name, strength) in filters.into_iter().filter(|(_, strength)| *strength > 0.0) {
        line["screen_effects"][name] = json!(tidy(strength));
    }
}

fn replica(replica: &Replica, frame: &Frame) -> Value {
    let pieces = &frame.pieces[replica.pieces.clone()];
    let mut object = json!({ "target": replica.target, "pieces": pieces.len() });
    put(&mut object, "flash", replica.flash.a > 0.0, || {
        json!(tidy(replica.flash.a))
    });
    if let Some(it) = replica.dissolve {
        object["dissolve"] = json!(tidy(it.amount));
    }
    if let Some(it) = replica.outline {
        object["outline"] = color(it);
    }
    object
}

fn argument(argument: &Argument) -> Value {
    match &argument.value {
        None => Value::Null,
        Some(Datum::Number(number)) => json!(tidy(*number)),
        Some(Datum::Integer(integer)) => json!(integer),
        Some(Datum::Bool(value)) => json!(value),
        Some(Datum::Text(text)) => json!(text.as_str()),
        Some(Datum::Vector2(point)) => json!(point.map(tidy)),
        Some(Datum::Vector3(point)) => json!(point.map(tidy)),
        Some(Datum::Color(color)) => json!(color.to_string()),
        Some(Datum::Body(body)) => json!({ "target": body.id }),
    }
}

fn user_effect(effect: &UserEffect) -> Value {
    let params = effect
        .params
        .iter()
        .map(|it| (it.name.to_string(), argument(it)));
    let mut object = json!({ "type": effect.name.as_str(), "target": effect.target, "progress": tidy(effect.progress), "params": Map::from_iter(params) });
    put(&mut object, "strength", effect.strength != 1.0, || {
        json!(tidy(effect.strength))
    });
    object
}

fn look(look: &Look) -> Value {
    let [x, y, _] = look.scale.map(tidy);
    let mut object = json!({ "flash": tidy(look.flash.a), "scale": [x, y] });
    put(&mut object, "tint", look.tint.a > 0.0, || color(look.tint));
    put(&mut object, "opacity", look.opacity != 1.0, || {
        json!(tidy(look.opacity))
    });
    if let Some(it) = look.tilt {
        object["tilt"] = json!({ "deg": it.degrees().map(tidy), "shine": tidy(it.shine) });
    }
    put(&mut object, "hidden", look.hidden, || json!(true));
    put(&mut object, "offset", look.offset != [0.0; 3], || {
        json!(look.offset.map(tidy))
    });
    put(
        &mut object,
        "rotation_deg",
        look.rotation_deg != 0.0,
        || json!(tidy(look.rotation_deg)),
    );
    put(&mut object, "slant", look.slant.is_some(), || {
        json!(look.slant.map(|axes| axes.map(|axis| axis.map(tidy))))
    });
    object
}

fn command(command: &Command) -> Option<Value> {
    Some(match command {
        Command::Sound(sound) => return crate::sound::command::trace(sound),
        Command::Knockback { target, velocity } => {
            json!({ "type": "knockback", "target": target, "velocity": velocity.map(tidy) })
        }
        Command::Recoil { target, turn_deg } => {
            json!({ "type": "recoil", "target": target, "turn_deg": turn_deg.map(tidy) })
        }
        Command::Emit { name, target, .. } => {
            json!({ "type": "emit", "name": name.as_str(), "target": target })
        }
        Command::SetProperty {
            target,
            name,
            value,
        } => {
            let value = match value {
                PropertyValue::Number(number) => json!(tidy(*number)),
                PropertyValue::Color(value) => color(*value),
            };
            json!({ "type": "property", "target": target, "name": name.as_str(), "value": value })
        }
        Command::Call {
            target,
            method,
            args,
            ..
        } => {
            json!({ "type": "call", "target": target, "method": method.as_str(), "args": Value::from_iter(args.iter().map(argument)) })
        }
        Command::Animate {
            target,
            clip,
            speed,
        } => {
            json!({ "type": "animate", "target": target, "clip": clip.as_str(), "speed": tidy(*speed) })
        }
        Command::SwapScene(_) => json!({ "type": "swap_scene" }),
        // Bookkeeping for `await`, and nothing that a rule asked for.
        Command::Finished(_) => return None,
    })
}
