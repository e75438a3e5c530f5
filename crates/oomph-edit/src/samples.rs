//! All that can be added to a rule, each as a rule of its own, so that it can be seen and heard first.

use oomph::model::{Effect, Filter, RuleSet};
use oomph::{Files, Rules};
use oomph_format::{Declared, Shape};
use serde_json::{Value, json};

use crate::changes::first_effect;
use crate::form::alternatives;
use crate::subject::RULES;
use crate::{Draft, Refusal, Subject, json};

/// An effect, a particle preset or a cue.
#[derive(Clone, Debug)]
pub struct Sample {
    /// `effects`, `presets` or `cues`.
    pub group: &'static str,
    /// Its name in a rule file.
    pub name: String,
    /// What it does.
    pub doc: String,
    /// What choosing it adds to a rule.
    pub effect: Value,
    /// The rule that plays it.
    pub subject: Subject,
}

/// The samples of one project, in its own style and with its own presets, cues and effects.
#[derive(Clone, Default)]
pub struct Samples {
    /// The effects first.
    pub all: Vec<Sample>,
    /// The project's rules, and the samples'.
    pub rules: Rules,
}

fn list(set: &RuleSet) -> Vec<Sample> {
    let mut all = Vec::new();
    let mut add = |group, name: &str, doc: &str, effect| {
        let subject = Subject::new(RULES, &format!("oomph_sample_{}", all.len()));
        all.push(Sample {
            group,
            name: name.into(),
            doc: doc.into(),
            effect,
            subject,
        });
    };
    let own = Vec::from_iter(set.user_kinds.values().map(|it| it.variant()));
    let built_in = Effect::variants()
        .into_iter()
        .filter(|it| !set.user_kinds.contains_key(it.name.as_str()));
    for kind in own.iter().cloned().chain(built_in) {
        let name = kind.name.as_str();
        match (name, own.iter().any(|it| it.name == kind.name)) {
            (_, true) => add("effects", name, &kind.doc, json!({ "type": name })),
            ("screen_effect", _) => {
                let Some(Shape::Choice(filters)) = alternatives(&Filter::shape()).pop() else {
                    continue;
                };
                for (filter, doc) in filters.iter() {
                    let doc = format!("A screen_effect. {}", doc.trim());
                    add(
                        "effects",
                        filter,
                        &doc,
                        json!({ "type": name, "kind": filter }),
                    );
                }
            }
            _ => add("effects", name, &kind.doc, first_effect(name)),
        }
    }
    for name in set.particles.keys().map(|it| it.as_str()) {
        add(
            "presets",
            name,
            "A preset of particles, for particle_emit.",
            json!({ "type": "particle_emit", "preset": name }),
        );
    }
    for name in set.sound.cues().map(|it| it.0.as_str()) {
        add(
            "cues",
            name,
            "A sound, for play_sound.",
            json!({ "type": "play_sound", "cue": name }),
        );
    }
    all
}

impl Draft {
    /// Lists them, and loads the rules that play them.
    pub fn samples(&self, files: &dyn Files) -> Result<Samples, Refusal> {
        let set = self.edited().rule_set();
        let all = list(set);
        let louder = json::parse(include_str!("samples.jsonc"))
            .first()
            .map(json::value)
            .unwrap_or_default();
        let rule = |sample: &Sample| {
            let mut effect = sample.effect.clone();
            let kind = effect["type"].as_str().unwrap_or_default().to_owned();
            let keys = louder[&kind]
                .as_object()
                .filter(|_| !set.user_kinds.contains_key(kind.as_str()));
            for (key, value) in keys.into_iter().flatten() {
                effect[key] = value.clone();
            }
            // There is no rule yet for it to play.
            let effects = Vec::from_iter((kind != "play").then_some(effect));
            json!({ "id": sample.subject.name, "trigger": sample.subject.name, "effect": effects })
        };
        let file =
            json!({ "settings": { "scale": 1 }, "rules": Vec::from_iter(all.iter().map(rule)) });
        Ok(Samples {
            rules: self.extended(files, file.to_string())?,
            all,
        })
    }
}
