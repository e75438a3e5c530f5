//! The design checks, by what they look for.

pub(crate) mod comfort;
mod control;
mod doubled;
mod gaps;
pub(crate) mod hierarchy;
mod length;
pub(crate) mod parameters;
mod signature;

use crate::findings::Finding;
use crate::study::Study;

pub(crate) fn all(study: &Study) -> Vec<Finding> {
    let mut found = Vec::new();
    for signal in &study.signals {
        length::check(signal, study.set, &mut found);
        found.extend(doubled::check(signal));
        gaps::check(signal, study.set, &mut found);
        comfort::check(signal, study.set, &mut found);
    }
    control::check(study, &mut found);
    hierarchy::check(study, &mut found);
    signature::check(study, &mut found);
    parameters::check(study.set, &mut found);
    gaps::check_whole(study, &mut found);
    comfort::check_settings(study.set, &mut found);
    found.extend(study.unplayed.clone().map(|place| {
        let message = "these rules repeat too many effects, so this signal and those after it were not checked";
        let fix = "check fewer rules at a time, or lower their `repeat`s";
        Finding::new("too-much-to-check", place, message.into(), fix)
    }));
    found
}
