//! What the tests share.

use oomph::sound::{Play, SoundCommand};
use oomph::{Body, Capacities, Command, Event, Frame, Id, Player, Rules};
use serde_json::Value;

pub const FRAME: f64 = 1.0 / 60.0;

/// A player of a whole rule file.
pub fn playing(file: &str) -> Player {
    Player::new(Rules::parse(file).unwrap())
}

/// A rule whose id and signal are `name`. `keys` go on from there, each followed by a comma.
pub fn rule(name: &str, keys: &str, effects: &str) -> String {
    format!(r#"{{"id": "{name}", "trigger": "{name}", {keys} "effect": [{effects}]}}"#)
}

/// A player of one rule, `go`.
pub fn player(effects: &str) -> Player {
    playing(&rule("go", "", effects))
}

/// A player of the rules `a` and `b`.
pub fn pair(a: &str, b: &str) -> Player {
    playing(&(rule("a", "", a) + &rule("b", "", b)))
}

pub fn limited(file: &str, limit: impl FnOnce(&mut Capacities)) -> Player {
    let mut capacities = Capacities::default();
    limit(&mut capacities);
    Player::with(Rules::parse(file).unwrap(), 0, capacities)
}

/// The signal `go`, at a target that stands at (40, 10).
pub fn go(target: Id) -> Event {
    Event::new("go").target(Body::new(target).at([40.0, 10.0]))
}

/// The next frames at 60 fps. What was fired just before has the age of its index.
pub fn frames(player: &mut Player, count: usize) -> Vec<Frame> {
    (0..count).map(|_| player.step(FRAME).clone()).collect()
}

/// The frames of one rule, fired at target 7.
pub fn played(effects: &str, count: usize) -> Vec<Frame> {
    let mut player = player(effects);
    player.fire(go(7));
    frames(&mut player, count)
}

/// The indices of the frames in which something holds.
pub fn when(frames: &[Frame], holds: impl Fn(&Frame) -> bool) -> Vec<usize> {
    (0..frames.len()).filter(|at| holds(&frames[*at])).collect()
}

pub fn span(range: std::ops::Range<usize>) -> Vec<usize> {
    range.collect()
}

pub fn emitted(frame: &Frame) -> Vec<&str> {
    let names = frame.commands.iter().filter_map(|command| match command {
        Command::Emit { name, .. } => Some(name.as_str()),
        _ => None,
    });
    names.collect()
}

pub fn emits(frame: &Frame) -> bool {
    !emitted(frame).is_empty()
}

pub fn voices(frame: &Frame) -> Vec<&Play> {
    let plays = frame.commands.iter().filter_map(|command| match command {
        Command::Sound(SoundCommand::Play(play)) => Some(play),
        _ => None,
    });
    plays.collect()
}

/// Whether every level is exactly the game's own.
pub fn at_rest(frame: &Frame) -> bool {
    let lengths = [
        frame.paused_targets.len(),
        frame.looks.len(),
        frame.particle_count(),
        frame.popups.len(),
        frame.decals.len(),
        frame.lights.len(),
        frame.ghosts.len(),
        frame.spawns.len(),
        frame.user_effects.len(),
        frame.ducks.len(),
        frame.filters.len(),
        frame.rumble.len(),
    ];
    let still = frame.views.iter().all(|view| view.is_still());
    lengths == [0; 12] && still && frame.screen.is_clear() && frame.time_scale == 1.0
}

#[track_caller]
pub fn near(found: impl Into<f64>, wanted: impl Into<f64>) {
    let (found, wanted) = (found.into(), wanted.into());
    assert!((found - wanted).abs() < 1e-4, "{found} is not {wanted}");
}

/// Whether two lines of a trace agree, within the rounding of their numbers.
pub fn is_near(found: &Value, wanted: &Value) -> bool {
    match (found, wanted) {
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_near(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len()
                && a.iter()
                    .all(|(key, a)| b.get(key).is_some_and(|b| is_near(a, b)))
        }
        _ => match found.as_f64().zip(wanted.as_f64()) {
            Some((a, b)) => (a - b).abs() < 1e-4 * b.abs().max(1.0),
            None => found == wanted,
        },
    }
}

pub fn length([x, y]: [f32; 2]) -> f32 {
    (x * x + y * y).sqrt()
}

/// An event with all that any rule of a profile asks for.
pub fn for_any_profile(name: &str) -> Event {
    let event = Event::new(name)
        .target(7)
        .with_children([8, 9])
        .saying("Worth 120.");
    let event = event
        .with("damage", 12)
        .with("to", oomph::Body::new(3))
        .with("value", 0.5);
    event
        .with("kind", "button")
        .with("by", "keys")
        .with("width", 120)
        .with("on", true)
}
