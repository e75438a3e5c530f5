//! Telling the developer when a duck has nothing to act on.

use godot::classes::AudioServer;
use godot::prelude::*;
use oomph::Name;
use oomph::frame::Duck;

use crate::outbox::Outbox;

/// The default weights name these, and few games have all three.
const USUAL: [&str; 3] = ["Music", "Ambient", "Announcer"];

/// The buses that have been looked for.
#[derive(Default)]
pub(super) struct Check(Vec<Name>);

impl Check {
    pub fn check(&mut self, ducks: &[Duck], outbox: &mut Outbox) {
        if ducks.iter().all(|duck| self.0.contains(&duck.bus)) {
            return;
        }
        self.0.extend(ducks.iter().map(|duck| duck.bus.clone()));
        let exists = |bus: &str| AudioServer::singleton().get_bus_index(bus) >= 0;
        let missing = ducks
            .iter()
            .map(|duck| duck.bus.as_str())
            .filter(|bus| !exists(bus));
        let (usual, named): (Vec<_>, Vec<_>) = missing.partition(|bus| USUAL.contains(bus));
        for bus in &named {
            let advice = format!(
                "there is no audio bus `{bus}` to duck. Add it in the Audio panel, or correct its name in the rule file."
            );
            outbox.warn(format_args!("bus {bus}"), advice);
        }
        if named.is_empty() && usual.len() == ducks.len() && !USUAL.into_iter().any(exists) {
            let advice = "`audio_duck` has no bus to duck, and never ducks Master, where the hit itself plays. Add a bus \
                          named Music in the Audio panel and play your music on it, or name your own in `duck_weights`.";
            outbox.warn("buses", advice);
        }
    }
}
