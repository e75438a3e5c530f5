//! The search against playing every path, on small random stories.

use std::collections::BTreeSet;

use oomph_format::{Reader, Source, json};

use super::*;
use crate::names::{Mention, index};
use crate::story::Spec;

/// Its choices only lead onwards or to a floating scene, so every path ends.
fn random_story(seed: u64) -> Spec {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut flags = fastrand::Rng::with_seed(!seed);
    let mut some = |odds: u32| -> Vec<String> {
        let mut setting = Vec::new();
        for flag in ["a", "b", "c"] {
            if flags.u32(..odds) == 0 {
                setting.push(format!("{}{flag}", ["", "", "!"][flags.usize(..3)]));
            }
        }
        setting
    };
    let size = random.usize(4..9);
    let mut scenes = serde_json::Map::new();
    for at in 0..size {
        let ending = at + 1 == size || (at > 2 && random.u32(..5) == 0);
        let mut choices = Vec::new();
        for _ in 0..if ending { 0 } else { random.u32(1..4) } {
            let onwards = random.usize(at + 1..size).to_string();
            let to = if random.u32(..6) == 0 { "*" } else { &onwards };
            choices.push(json!({ "to": to, "needs": some(7), "sets": some(3) }));
        }
        let needs = if at > 0 { some(12) } else { Vec::new() };
        let scene = json!({
            "choices": choices, "ending": ending, "needs": needs, "sets": some(6),
            "floating": at == 1 || at == 2,
        });
        scenes.insert(at.to_string(), scene);
    }
    let text = json!({ "start": "0", "scenes": scenes }).to_string();
    Reader::new(Source::new("random", text))
        .read_document()
        .unwrap()
}

#[derive(Default, Debug, PartialEq)]
struct Outcome {
    reached: BTreeSet<usize>,
    dead_ends: BTreeSet<usize>,
    paths: f64,
}

fn set(flags: &BTreeSet<String>, changes: &[Mention]) -> BTreeSet<String> {
    let mut flags = flags.clone();
    for change in changes {
        match change.strip_prefix('!') {
            Some(flag) => flags.remove(flag),
            None => flags.insert(change.to_string()),
        };
    }
    flags
}

fn play(spec: &Spec, at: usize, flags: &BTreeSet<String>, outcome: &mut Outcome) {
    let holds = |flags: &BTreeSet<String>, needs: &[Mention]| set(flags, needs) == *flags;
    let scene = &spec.scenes[at];
    let mut flags = set(flags, &scene.sets);
    if scene.floating {
        flags.insert(at.to_string());
    }
    outcome.reached.insert(at);
    outcome.paths += f64::from(scene.ending);
    let mut stranded = !scene.ending;
    for choice in scene.choices.iter().filter(|it| holds(&flags, &it.needs)) {
        let flags = set(&flags, &choice.sets);
        let targets = match choice.to.as_str() {
            "*" => vec![1, 2],
            name => vec![index(&spec.scenes, name)],
        };
        for to in targets {
            if holds(&flags, &spec.scenes[to].needs) && !flags.contains(&to.to_string()) {
                stranded = false;
                play(spec, to, &flags, outcome);
            }
        }
    }
    outcome.dead_ends.extend(stranded.then_some(at));
}

#[test]
fn the_search_agrees_with_playing_every_path() {
    let mut stranding = 0;
    for seed in 0..2000 {
        let spec = random_story(seed);
        let mut expected = Outcome::default();
        play(&spec, 0, &BTreeSet::new(), &mut expected);
        let found = Play::new(&Story::new(&spec), Flags::MAX).unwrap();
        let found = Outcome {
            reached: (0..spec.scenes.len())
                .filter(|&at| found.reached[at])
                .collect(),
            dead_ends: found.dead_ends.into_keys().collect(),
            paths: found.paths,
        };
        assert_eq!(found, expected, "seed {seed}");
        stranding += usize::from(!found.dead_ends.is_empty());
    }
    assert!((200..1800).contains(&stranding), "{stranding}");
}
