//! What the panel's and the dock's scripts call. A subject is a string such as `rules/juice_hit`,
//! and a method that can be refused returns why, or an empty string.

use std::path::PathBuf;

use godot::classes::ProjectSettings;
use godot::prelude::*;
use oomph::model::{Channel, Ease, Genre};
use oomph::{Diagnostic, Files, Player, Rules, Trigger};
use oomph_check::Wiring;
use oomph_edit::{Draft, Refusal, Samples, Snapshot, Subject};
use serde_json::json;

use crate::convert::Optional;
use crate::resources::{Resources, project_path};
use crate::tools::json::{key_of, said, subject_of, value_of, variant};
use crate::tools::monitor::Monitor;
use crate::tools::{parameters, sounds};
use crate::{engine, hub, target};

/// A packed game's own files have no place on the disk.
fn locate(path: &str) -> Option<PathBuf> {
    let whole = ProjectSettings::singleton().globalize_path(path);
    Some(PathBuf::from(whole.to_string())).filter(|it| it.is_absolute() || !path.contains("://"))
}

fn create(path: &str, text: &str) -> Result<(), Refusal> {
    let place = locate(path).ok_or_else(|| Refusal(format!("cannot write {path}")))?;
    oomph_edit::create(&place, text)
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = RefCounted)]
struct OomphSnapshot {
    state: Option<Snapshot>,
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = RefCounted)]
pub struct OomphWorkbench {
    pub(super) draft: Draft,
    monitor: Monitor,
    taken: parameters::Taken,
    plays_saved: bool,
    pub(super) samples: Samples,
    pub(super) sounds: Option<sounds::Samples>,
}

impl OomphWorkbench {
    pub(super) fn wanted(&self) -> Rules {
        match self.plays_saved {
            true => self.draft.saved().clone(),
            false => self.draft.edited().clone(),
        }
    }

    /// Handlers of `rules_changed` run inside this, so the tools' own are connected deferred.
    fn run(&self) {
        let rules = self.wanted();
        hub::with(|hub| {
            if !std::ptr::eq(hub.player.rules().rule_set(), rules.rule_set()) {
                hub.set_rules(rules);
            }
        });
    }

    pub(super) fn changed(&mut self, result: Result<(), Refusal>) -> GString {
        self.plays_saved = false;
        self.run();
        said(result)
    }
}

#[godot_api]
impl OomphWorkbench {
    /// Takes in files that have changed, and says whether any had.
    #[func]
    fn sync(&mut self) -> bool {
        let roots = match engine::in_editor() {
            true => vec![project_path()],
            false => hub::with(|hub| hub.loading.roots.clone()).unwrap_or_default(),
        };
        let has_changed = self.draft.follow(&Resources, &roots);
        if self.draft.unsaved().next().is_some() || (has_changed && engine::in_editor()) {
            self.run();
        }
        has_changed
    }

    #[func]
    fn status(&self) -> Variant {
        let path = project_path();
        let is_missing = !self.draft.errors().is_empty()
            && Resources.lacks(&path)
            && Resources.list(&path).is_none();
        variant(json!({
            "path": path,
            "missing": is_missing,
            "broken": !self.draft.errors().is_empty(),
            "unsaved": self.draft.unsaved().collect::<Vec<_>>(),
            "before": self.plays_saved,
        }))
    }

    #[func]
    fn catalog(&self) -> Variant {
        let ease = |it: &Ease| {
            let points = Vec::from_iter((0..=40).map(|step| it.at(f64::from(step) / 40.0)));
            json!({ "name": it.name(), "points": points })
        };
        variant(json!({
            "eases": Ease::ALL.iter().map(ease).collect::<Vec<_>>(),
            "channels": Channel::ALL.iter().map(|it| it.name()).collect::<Vec<_>>(),
            "genres": Genre::ALL.iter().map(|it| it.name()).collect::<Vec<_>>(),
        }))
    }

    #[func]
    fn subjects(&self) -> Variant {
        let set = self.draft.edited().rule_set();
        let describe = |subject: &Subject| {
            let rule = set.rules.get(subject.name.as_str());
            let rule = rule.filter(|_| subject.section == "rules");
            json!({
                "key": key_of(subject),
                "section": subject.section,
                "name": subject.name,
                "trigger": rule.map(|rule| rule.trigger.to_string()).unwrap_or_default(),
                "inherited": self.draft.inherits(subject),
                "changed": self.draft.has_changed(subject),
                "file": subject.place(set).map_or("", |it| it.file()),
                "line": subject.place(set).map_or(1, |it| it.line()),
            })
        };
        variant(Subject::all(set).iter().map(describe).collect())
    }

    #[func]
    fn form(&self, subject: GString) -> Variant {
        let form = self.draft.form(&subject_of(&subject)).unwrap_or_default();
        let inputs = (form.inputs.iter())
            .map(|it| json!({ "key": it.key, "value": it.value, "range": it.range }));
        variant(json!({
            "rows": form.rows.iter().map(|row| row.to_json()).collect::<Vec<_>>(),
            "curves": form.curves.iter().map(|curve| curve.to_json()).collect::<Vec<_>>(),
            "inputs": inputs.collect::<Vec<_>>(),
        }))
    }

    /// Those of `oomph check`, each with the subject that it is in.
    #[func]
    fn findings(&self) -> Variant {
        let rules = self.draft.edited();
        let found = match self.draft.errors() {
            [] => oomph_check::check(rules).findings,
            errors => errors.to_vec(),
        };
        let subjects = Subject::all(rules.rule_set());
        let describe = |finding: &Diagnostic| {
            let at = &finding.place;
            let holder = subjects.iter().find(|subject| {
                (subject.place(rules.rule_set())).is_some_and(|it| {
                    it.file() == at.file() && it.range().contains(&at.range().start)
                })
            });
            json!({
                "subject": holder.filter(|_| !finding.is_error()).map(key_of).unwrap_or_default(),
                "name": finding.name,
                "severity": finding.severity.name(),
                "file": at.file(),
                "line": at.line(),
                "message": finding.message,
                "fix": finding.fix,
            })
        };
        variant(found.iter().map(describe).collect())
    }

    #[func]
    fn set_value(&mut self, subject: GString, path: GString, value: Variant) -> GString {
        let result = (self.draft).set(
            &Resources,
            &subject_of(&subject),
            &path.to_string(),
            &value_of(&value),
        );
        self.changed(result)
    }

    #[func]
    fn reset_value(&mut self, subject: GString, path: GString) -> GString {
        let result = (self.draft).reset(&Resources, &subject_of(&subject), &path.to_string());
        self.changed(result)
    }

    #[func]
    fn add_rule(&mut self, signal_name: GString) -> GString {
        let result = self.draft.add_rule(&Resources, &signal_name.to_string());
        self.changed(result.map(drop))
    }

    #[func]
    fn remove(&mut self, subject: GString) -> GString {
        let result = self.draft.remove(&Resources, &subject_of(&subject));
        self.changed(result)
    }

    #[func]
    fn snapshot(&self) -> Gd<RefCounted> {
        let state = Some(self.draft.snapshot());
        Gd::from_object(OomphSnapshot { state }).upcast()
    }

    #[func]
    fn restore(&mut self, snapshot: Gd<RefCounted>) -> GString {
        let snapshot = snapshot.try_cast::<OomphSnapshot>().ok();
        let state = snapshot.and_then(|it| it.bind().state.clone());
        let result = state.map_or(Ok(()), |state| self.draft.restore(&Resources, &state));
        self.changed(result)
    }

    #[func]
    fn save(&mut self) -> GString {
        let result = self.draft.save(locate);
        self.changed(result)
    }

    #[func]
    fn revert(&mut self) {
        self.draft.revert(&Resources);
        self.changed(Ok(()));
    }

    #[func]
    fn create_starter(&self, genre: GString) -> GString {
        let genre = Genre::from_name(&genre.to_string());
        let text = genre.map_or("{}\n".into(), oomph_check::starter);
        said(create(&project_path(), &text))
    }

    /// Writes a first rule file from the project's scripts. It gives the `refusal`, or else the `genre`
    /// and the `lines` that the scripts still lack.
    #[func]
    fn create_draft(&self) -> Variant {
        let folder = locate("res://").unwrap_or_default();
        let draft = oomph_check::draft_project(&folder, None);
        let written = draft
            .map_err(|error| Refusal(format!("cannot read the project: {error}")))
            .and_then(|draft| {
                if draft.wires.is_empty() {
                    return Err(Refusal(
                        "No events were found in the project's scripts. Start with a genre.".into(),
                    ));
                }
                create(&project_path(), &draft.rules).map(|()| draft)
            });
        variant(written.map_or_else(|refusal| json!({ "refusal": refusal.0 }), |draft| {
            let lacking = draft.wires.iter().filter(|it| it.wiring != Wiring::Done);
            let lines = lacking.map(|it| {
                json!({ "file": it.file, "line": it.line, "code": it.code, "is_declaration": it.wiring == Wiring::WhereEmitted })
            });
            json!({ "genre": draft.genre.name(), "lines": lines.collect::<Vec<_>>() })
        }))
    }

    /// Runs the rules as they are saved, or with the changes.
    #[func]
    fn play_saved(&mut self, saved: bool) {
        self.plays_saved = saved;
        self.run();
    }

    /// Plays a rule whatever its gates, or a transition without a change of scene.
    #[func]
    fn play(&mut self, subject: GString, node: Optional, payload: VarDictionary) {
        let (subject, rules) = (subject_of(&subject), self.wanted());
        let (set, name) = (rules.rule_set(), subject.name.as_str());
        let rule = set.rules.get(name).filter(|_| subject.section == "rules");
        let needs = match rule {
            Some(rule) => set.needs(&rule.trigger).cloned(),
            None => set.transition_needs(name),
        };
        let last = rule.and_then(|rule| self.monitor.last.get(&rule.trigger));
        let handle = hub::with(|hub| {
            let trigger = Trigger::Signal(name.into());
            let mut event = target::event(
                trigger,
                node.node(),
                Some(&payload),
                needs.as_ref(),
                &mut hub.spaces,
            );
            // The game knows a direction or a surface better than a stand-in does.
            for (key, datum) in last.iter().flat_map(|last| last.payload.iter()) {
                if key != "position" && !matches!(datum, oomph::Datum::Number(_)) {
                    event.payload.set(key, datum.clone());
                }
            }
            match rule {
                Some(_) => hub.launch(Player::audition, event, Some(payload)),
                None => hub.launch(Player::transition, event, Some(payload)),
            }
        });
        self.monitor.auditions.extend(handle);
    }

    /// The node at which the game last fired this rule.
    #[func]
    fn last_target(&self, subject: GString) -> Option<Gd<Node>> {
        let rule = self
            .draft
            .edited()
            .rule_set()
            .rules
            .get(subject_of(&subject).name.as_str())?;
        target::find(self.monitor.last.get(&rule.trigger)?.target?.id)
    }

    #[func]
    fn stop(&self) {
        hub::with(|hub| {
            hub.player.stop_all();
            hub.show_stop();
        });
    }

    #[func]
    fn is_idle(&self) -> bool {
        hub::with(|hub| hub.player.is_idle()).unwrap_or(true)
    }

    #[func]
    fn mute(&self, channel: GString, muted: bool) {
        if let Some(channel) = Channel::from_name(&channel.to_string()) {
            hub::with(|hub| hub.player.mute(channel, muted));
        }
    }

    /// Stops Oomph's clocks where they are, or lets them run.
    #[func]
    fn hold_time(&self, held: bool) {
        hub::with(|hub| hub.clock.by_hand = held.then_some(0.0));
    }

    #[func]
    fn listen(&self, listens: bool) {
        hub::with(|hub| hub.player.keep_journal(listens));
    }

    /// The last step's levels, and the signals since the last call.
    #[func]
    fn poll(&mut self, game_is_paused: bool) -> Variant {
        let polled = hub::with(|hub| {
            let parameters = parameters::levels(hub);
            let now_s = hub.clock.elapsed_s;
            let log = self.monitor.drain(&mut hub.player, game_is_paused, now_s);
            let frame = hub.player.frame();
            json!({
                "t": now_s,
                "trauma": frame.views.iter().map(|view| view.trauma).fold(0.0, f32::max),
                "time_scale": frame.time_scale,
                "duck": frame.ducks.iter().map(|duck| duck.db).fold(0.0, f32::min),
                "parameters": parameters, "log": log,
            })
        });
        variant(polled.unwrap_or_default())
    }

    #[func]
    fn start_recording(&mut self) {
        hub::with(|hub| {
            self.monitor
                .start_recording(&hub.player, hub.clock.elapsed_s)
        });
    }

    /// Holds a parameter at a value, whatever the game sets.
    #[func]
    fn pin_parameter(&mut self, name: GString, value: f64) {
        hub::with(|hub| parameters::pin(hub, target::name(&name), value, &mut self.taken));
    }

    #[func]
    fn unpin_parameter(&mut self, name: GString) {
        hub::with(|hub| parameters::unpin(hub, &target::name(&name), &mut self.taken));
    }

    #[func]
    fn stop_recording(&mut self, path: GString) -> GString {
        said(
            match self
                .monitor
                .stop_recording()
                .filter(|text| !text.is_empty())
            {
                Some(text) => create(&path.to_string(), &text),
                None => Err(Refusal(
                    "the game fired nothing, so no file was written".into(),
                )),
            },
        )
    }
}
