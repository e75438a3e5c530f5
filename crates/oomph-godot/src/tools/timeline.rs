//! The workbench's methods for the timeline: changing bars and curves, the samples, and stages.

use godot::prelude::*;
use oomph_edit::Trial;
use serde_json::json;

use crate::convert::Optional;
use crate::resources::Resources;
use crate::tools::json::{key_of, subject_of, value_of, variant};
use crate::tools::stage::OomphStage;
use crate::tools::workbench::OomphWorkbench;

#[godot_api(secondary)]
impl OomphWorkbench {
    /// Sets a key that is no row of the form, such as a curve's list.
    #[func]
    fn put_value(&mut self, subject: GString, path: GString, value: Variant) -> GString {
        let result = (self.draft).put(
            &Resources,
            &subject_of(&subject),
            &path.to_string(),
            &value_of(&value),
        );
        self.changed(result)
    }

    #[func]
    fn move_effect(&mut self, subject: GString, path: GString, frames: f64) -> GString {
        let result =
            (self.draft).move_effect(&Resources, &subject_of(&subject), &path.to_string(), frames);
        self.changed(result)
    }

    #[func]
    fn stretch_effect(&mut self, subject: GString, path: GString, from: f64, to: f64) -> GString {
        let result = (self.draft).stretch_effect(
            &Resources,
            &subject_of(&subject),
            &path.to_string(),
            [from, to],
        );
        self.changed(result)
    }

    #[func]
    fn duplicate_effect(&mut self, subject: GString, path: GString) -> GString {
        let result =
            (self.draft).duplicate_effect(&Resources, &subject_of(&subject), &path.to_string());
        self.changed(result)
    }

    /// Every effect, preset and cue that can be added. Each has a subject that a stage can play.
    #[func]
    fn samples(&mut self) -> Variant {
        self.samples = self.draft.samples(&Resources).unwrap_or_default();
        let all = self.samples.all.iter();
        variant(all.map(|it| json!({ "group": it.group, "name": it.name, "doc": it.doc, "subject": key_of(&it.subject) })).collect())
    }

    #[func]
    fn add_sample(&mut self, subject: GString, sample: GString) -> GString {
        let found = self
            .samples
            .all
            .iter()
            .find(|it| it.subject == subject_of(&sample));
        let effect = found.map(|it| it.effect.clone()).unwrap_or_default();
        let result = (self.draft).add_effect(&Resources, &subject_of(&subject), effect);
        self.changed(result)
    }

    #[func]
    fn new_stage(&self) -> Gd<Node> {
        OomphStage::new_alloc().upcast()
    }

    /// Gives a stage a rule, a transition or a sample to play, less the effects at the places `muted`. It returns the timeline.
    #[func]
    fn rehearse(
        &mut self,
        mut stage: Gd<OomphStage>,
        subject: GString,
        node: Optional,
        payload: VarDictionary,
        muted: PackedInt32Array,
    ) -> VarDictionary {
        let subject = subject_of(&subject);
        let rules = match self.samples.all.iter().any(|it| it.subject == subject) {
            true => self.samples.rules.clone(),
            false => self.wanted(),
        };
        let mut trial = Trial::new(&rules, &subject);
        if let Some(trial) = &mut trial {
            trial.muted = muted.as_slice().iter().map(|it| *it as usize).collect();
        }
        stage.bind_mut().load(
            trial,
            node.node(),
            &payload,
            self.sounds.get_or_insert_default(),
        )
    }

    /// Forgets the sound files that have been read, since they have been imported again.
    #[func]
    fn forget_sounds(&mut self) {
        self.sounds = None;
    }
}
