//! What the core decides about sound, as the commands that it gives.

mod cues;
mod live;
mod loading;
mod music;
mod voices;

use oomph::sound::{Fade, Play, SoundCommand};
use oomph::{Command, Event, Player, Rules};

const FRAME_S: f64 = 1.0 / 60.0;

/// One rule for each signal and its effects, after the file's other `sections`.
fn rule_file(sections: &str, rules: &[(&str, &str)]) -> String {
    let rule = |(signal, effects): &(&str, &str)| {
        let (signal, priority) = signal.split_once('!').unwrap_or((signal, "40"));
        format!(
            r#"{{"id": "{signal}", "trigger": "{signal}", "priority": {priority}, "effect": [{effects}]}}"#
        )
    };
    let rules: Vec<_> = rules.iter().map(rule).collect();
    format!(r#"{{{sections} "rules": [{}]}}"#, rules.join(",\n"))
}

fn player(sections: &str, rules: &[(&str, &str)]) -> Player {
    Player::new(Rules::parse(rule_file(sections, rules)).unwrap())
}

fn step(player: &mut Player, seconds: f64) -> Vec<SoundCommand> {
    let sound = |command: &Command| match command {
        Command::Sound(sound) => Some(sound.clone()),
        _ => None,
    };
    player
        .step(seconds)
        .commands
        .iter()
        .filter_map(sound)
        .collect()
}

fn run(player: &mut Player, frames: usize) -> Vec<SoundCommand> {
    (0..frames).flat_map(|_| step(player, FRAME_S)).collect()
}

fn fire(player: &mut Player, event: impl Into<Event>) -> Vec<SoundCommand> {
    player.fire(event);
    run(player, 1)
}

fn plays(commands: &[SoundCommand]) -> Vec<Play> {
    let play = |command: &SoundCommand| match command {
        SoundCommand::Play(play) | SoundCommand::PlayStem(play) => Some(play.clone()),
        _ => None,
    };
    commands.iter().filter_map(play).collect()
}

fn stops(commands: &[SoundCommand]) -> Vec<Fade> {
    let stop = |command: &SoundCommand| match command {
        SoundCommand::Stop(fade) => Some(*fade),
        _ => None,
    };
    commands.iter().filter_map(stop).collect()
}

fn fades(commands: &[SoundCommand]) -> Vec<Fade> {
    let fade = |command: &SoundCommand| match command {
        SoundCommand::Fade(fade) => Some(*fade),
        _ => None,
    };
    commands.iter().filter_map(fade).collect()
}

/// Fires an event, and returns the one voice that it starts.
#[track_caller]
fn hear(player: &mut Player, event: impl Into<Event>) -> Play {
    let [play] = plays(&fire(player, event)).try_into().expect("one voice");
    play
}
