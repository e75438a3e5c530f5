//! The preview sweeps what rules follow.

use oomph::Rules;

use super::{clips, differences, picture};

#[test]
fn a_parameter_is_swept_out_and_back_whether_it_triggers_a_rule_or_is_only_read() {
    for trigger in [r#"{"type": "parameter", "name": "fear"}"#, r#""scream""#] {
        let rules = Rules::parse(format!(
            r#"{{"parameters": {{"fear": {{"range": [0, 1]}}}}, "rules": {{"id": "a", "trigger": {trigger},
                "effect": {{"type": "screen_effect", "kind": "vignette", "strength": "@parameter.fear", "hold": true}}}}}}"#
        ))
        .unwrap();
        let beat = &clips(&rules)[0].beats[0];
        let changed = [0, 40, 120, 215].map(|after| {
            let [with, without] = [Some(&rules), None].map(|it| picture(it, beat, after));
            differences(&with, &without).len()
        });
        let [start, rising, top, falling] = changed;
        assert!(
            start == 0 && 0 < rising && rising < top && falling < top,
            "{trigger}: {changed:?}"
        );
    }
}
