//! The scenarios that the core and both engines play.

use std::collections::BTreeSet;

use oomph::model::{EffectKind, Entry};
use oomph::trace::Recording;
use oomph::{Player, Rules};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenarios");

pub fn all() -> Vec<(Rules, Recording)> {
    let paths = std::fs::read_dir(FOLDER).unwrap();
    let paths: BTreeSet<_> = paths.map(|entry| entry.unwrap().path()).collect();
    let load = |events: &std::path::PathBuf| {
        let rules = Rules::load(events.with_extension("jsonc").to_str().unwrap()).unwrap();
        assert!(rules.warnings().is_empty(), "{:?}", rules.warnings());
        let bytes = std::fs::read(events).unwrap();
        (rules, Recording::parse("events", bytes).unwrap())
    };
    let of_events = |path: &&std::path::PathBuf| path.extension().unwrap() == "jsonl";
    paths.iter().filter(of_events).map(load).collect()
}

#[test]
fn every_effect_type_starts_in_a_2d_scenario_and_a_3d_one() {
    let mut started = [BTreeSet::new(), BTreeSet::new()];
    for (rules, recording) in all() {
        let mut player = Player::new(rules);
        player.keep_journal(true);
        let mut playback = recording.play(60.0);
        while !playback.is_done() || player.is_playing() {
            assert_eq!(playback.step(&mut player).warnings, []);
            assert!(playback.time_s() < 10.0, "a scenario comes to rest");
        }
        let (mut is_3d, mut kinds) = (false, Vec::new());
        for entry in player.drain_journal() {
            match entry {
                Entry::Fired { event, .. } => {
                    is_3d |= event.target.is_some_and(|body| body.space.is_3d());
                }
                Entry::Started { rule, effect, .. } => {
                    let kind = &rule.effect[effect].kind;
                    kinds.extend(
                        (!matches!(kind, EffectKind::Own(_))).then(|| kind.name().to_owned()),
                    )
                }
                Entry::Skipped { .. } | Entry::Set(_) => {}
            }
        }
        started[usize::from(is_3d)].extend(kinds);
    }
    let every: BTreeSet<_> = EffectKind::ALL
        .iter()
        .map(|(name, _)| name.to_string())
        .collect();
    assert_eq!(started, [every.clone(), every]);
}
