//! Rules held against the project that uses them.

use std::collections::HashSet;

use oomph::model::{Class, Role, RuleSet, is_built_in};
use oomph::{Change, Name, Rules, Trigger};
use oomph_format::{Place, nearest, suggestion};

use super::advice::Advice;
use super::{Project, Purpose, Spelling};
use crate::checks::comfort::setting;
use crate::findings::{Finding, MOST_OF_ONE_NAME};
use crate::study::{Signal, Study};
use crate::words::{Sense, sense};

/// The engine's own signals that games watch most. No script declares them.
const ENGINE_SIGNALS: &str = "pressed button_down button_up toggled timeout finished ready \
    mouse_entered mouse_exited focus_entered focus_exited value_changed item_selected tab_changed \
    body_entered body_exited area_entered area_exited animation_finished animation_started \
    frame_changed visibility_changed tree_entered tree_exiting screen_entered screen_exited";
const FIRES: [Purpose; 2] = [Purpose::Fire, Purpose::FireByNode];

pub(super) fn all(project: &Project, study: &Study, found: &mut Vec<Finding>) {
    let advice = Advice::new(project, study.set);
    // A rule for the hit would play on top of the death's.
    let has_class = |class| study.triggers().any(|it| it.class() == Some(class));
    if advice.has_one_life() && has_class(Class::PlayerDeath) && !has_class(Class::PlayerHit) {
        found.retain(|it| !it.is_named("no-hurt-feedback"));
    }
    found.extend(project.unreadable.iter().cloned().map(Finding::from));
    found.extend(unfired(project, study, &advice));
    found.extend(without_rule(project, study.set, &advice));
    found.extend(buses(project, study));
    found.extend(super::parameters::check(project, study.set));
}

/// Every signal that the project can fire by a name that is known.
fn fireable(project: &Project, set: &RuleSet) -> HashSet<Name> {
    let mut names: HashSet<_> = project
        .named(&[Purpose::Fire, Purpose::FireByNode, Purpose::MayFire])
        .map(|(name, _)| name.clone())
        .collect();
    let joined = |prefix: &str, name: &str| [prefix, name].into_iter().collect::<Name>();
    for (prefix, script, _) in project.watched() {
        names.extend(script.signals.iter().map(|(name, _)| joined(prefix, name)));
    }
    for (prefix, _) in project.named(&[Purpose::WatchSelf, Purpose::WatchOther]) {
        names.extend(
            ENGINE_SIGNALS
                .split_whitespace()
                .map(|name| joined(prefix, name)),
        );
    }
    let sets = project.rule_sets.iter().map(Rules::rule_set).chain([set]);
    names.extend(
        sets.flat_map(|set| set.combos.values())
            .flat_map(|combo| combo.signals()),
    );
    names.extend(
        set.effects()
            .filter_map(|it| it.kind.facts().fires.cloned()),
    );
    names
}

fn unfired(project: &Project, study: &Study, advice: &Advice) -> Vec<Finding> {
    let fireable = fireable(project, study.set);
    let areas: HashSet<_> = project
        .named(&[Purpose::Area])
        .map(|(name, _)| name)
        .collect();
    let made = project
        .mentions
        .iter()
        .filter_map(|mention| match &mention.spelling {
            Spelling::Made(start, end) => Some((mention, start, end)),
            _ => None,
        });
    let made: Vec<_> = made.collect();
    let finding = |signal: &Signal| {
        let name = signal.trigger.name();
        let is_area = matches!(signal.trigger, Trigger::Overlap(..));
        let known = match is_area {
            true => areas.contains(name) || (name.is_empty() && !areas.is_empty()),
            false => fireable.contains(name),
        };
        if known || signal.is_part {
            return None;
        }
        let mut fitting = made.iter().filter(|(mention, start, end)| {
            let suits = match mention.purpose {
                Purpose::Area => is_area,
                Purpose::Transition
                | Purpose::LoadRules
                | Purpose::NameBus
                | Purpose::SetParameter => false,
                _ => !is_area,
            };
            suits && name.starts_with(start.as_str()) && name.ends_with(end.as_str())
        });
        let maybe = fitting.clone().next().map(|(mention, ..)| &mention.place);
        if fitting
            .any(|(_, start, end)| start.len() + end.len() > 0 || project.strings.contains(name))
        {
            return None;
        }
        let fired = project.named(&FIRES).map(|(name, _)| name.as_str());
        let unheard = fired.filter(|it| study.set.needs(&Trigger::Signal((*it).into())).is_none());
        let twin = advice.twin(name, signal.class()).or(advice.namesake(name));
        let fix = match (advice.for_known(name), nearest(name, unheard), twin) {
            _ if is_area => {
                "add an OomphArea2D or OomphArea3D with this `area_name`, or remove the rule".into()
            }
            (Some(fix), ..) => fix,
            (_, Some(near), _) => format!("did you mean `{near}`, which the project fires?"),
            (.., Some(twin)) => format!(
                "if `{twin}` is the same event, keep one rule, with that trigger; if not, fire this where it happens"
            ),
            _ => format!(
                "call `Oomph.fire({:?}, node)` where it happens, or remove the rule",
                name.as_str()
            ),
        };
        let unless = maybe.map(|place| format!(", unless the variable at {place:?} names it"));
        let message = format!(
            "nothing in the project fires `{}`{}",
            signal.trigger,
            unless.unwrap_or_default()
        );
        let finding = Finding::new("unfired-rule", signal.place(), message, fix);
        Some(finding.note_if(maybe.is_some()).of(signal))
    };
    let is_inherited =
        |signal: &&Signal| signal.rules.iter().all(|it| is_built_in(it.place.file()));
    let (mut inherited, own): (Vec<_>, Vec<_>) = study.triggers().partition(is_inherited);
    inherited.retain(|signal| finding(signal).is_some());
    let profiles = inherited.chunk_by(|a, b| a.place().file() == b.place().file());
    let own = own.into_iter().filter_map(finding).take(MOST_OF_ONE_NAME);
    own.chain(profiles.map(|it| unfired_of_profile(it, advice)))
        .collect()
}

/// A profile has signals that a game may simply not have, so they get one note together.
fn unfired_of_profile(signals: &[&Signal], advice: &Advice) -> Finding {
    let names: Vec<_> = signals
        .iter()
        .map(|it| format!("`{}`", it.trigger))
        .collect();
    let message = format!(
        "nothing in the project fires this profile's {}",
        names.join(", ")
    );
    let twins = signals.iter().filter_map(|it| {
        let twin = advice.twin(it.trigger.name(), it.class())?;
        Some(format!(", but not `{}` where `{twin}` plays", it.trigger))
    });
    let fix = format!(
        "fire those that the game has{}; the rest cost nothing",
        twins.collect::<String>()
    );
    Finding::new("unfired-rule", signals[0].place(), message, fix).note_if(true)
}

fn without_rule(project: &Project, set: &RuleSet, advice: &Advice) -> Vec<Finding> {
    let (mut found, mut said) = (Vec::new(), HashSet::new());
    let sets = || project.rule_sets.iter().map(Rules::rule_set).chain([set]);
    let has_rule = |trigger: Trigger| sets().any(|set| set.needs(&trigger).is_some());
    let mut lacks = |name: &Name, place: &Place, what: &str, optional: bool| {
        if said.len() < MOST_OF_ONE_NAME && said.insert((name.clone(), optional)) {
            let triggers = set.rules.values().map(|rule| rule.trigger.name().as_str());
            let fix = match (advice.played_beside(name), nearest(name, triggers)) {
                (Some(other), _) => {
                    format!("`{other}` plays for the same event, so stop firing this one")
                }
                (_, Some(near)) if !optional && near != name => {
                    format!("did you mean `{near}`? If not, add a rule for it")
                }
                _ => "add a rule for it".into(),
            };
            let message = format!("{what} `{name}` has no rule, so nothing is felt");
            // The player's own hurt is the one signal that no game can leave unanswered.
            let optional = optional && sense(name).class() != Some(Class::PlayerHit);
            found.push(
                Finding::new("signal-without-rule", place.clone(), message, fix).note_if(optional),
            );
        }
    };
    for (name, mention) in project.named(&FIRES) {
        // A motor's `jump` needs no rule if the game fires its own.
        let is_spare = mention.purpose == Purpose::FireByNode && advice.twin(name, None).is_some();
        if !has_rule(Trigger::Signal(name.clone())) && !is_spare {
            lacks(
                name,
                &mention.place,
                "the signal",
                mention.purpose == Purpose::FireByNode,
            );
        }
    }
    for (prefix, script, _) in project.watched().into_iter().filter(|(.., surely)| *surely) {
        for (own, place) in &script.signals {
            let name: Name = [prefix.as_str(), own].into_iter().collect();
            let is_felt =
                has_rule(Trigger::Signal(name.clone())) || advice.played_beside(&name).is_some();
            if !is_felt && matches!(sense(&name), Sense::Event(_)) {
                lacks(&name, place, "the watched signal", true);
            }
        }
    }
    for (name, mention) in project.named(&[Purpose::Area]) {
        if !Change::ALL
            .iter()
            .any(|change| has_rule(Trigger::Overlap(name.clone(), *change)))
        {
            lacks(name, &mention.place, "the area", false);
        }
    }
    let transitions = project.named(&[Purpose::Transition]);
    let unknown =
        transitions.filter(|(name, _)| !sets().any(|set| set.transitions.contains_key(*name)));
    found.extend(unknown.take(MOST_OF_ONE_NAME).map(|(name, mention)| {
        let fix = suggestion(name, set.transitions.keys().map(Name::as_str));
        let message = format!("there is no transition `{name}`");
        Finding::new("unknown-transition", mention.place.clone(), message, fix)
    }));
    found
}

fn buses(project: &Project, study: &Study) -> Vec<Finding> {
    const ADD: &str = "add it in the editor's Audio panel";
    let set = study.set;
    let made = project.named(&[Purpose::NameBus]).map(|(name, _)| name);
    let buses: Vec<&str> = project.buses.iter().chain(made).map(Name::as_str).collect();
    let missing = |bus: &Name, place: Option<Place>| {
        let place = place.filter(|it| !buses.contains(&bus.as_str()) && !is_built_in(it.file()))?;
        let near = nearest(bus, buses.iter().copied());
        let fix = near.map_or(ADD.into(), |near| {
            format!("did you mean `{near}`? If not, {ADD}")
        });
        Some(Finding::new(
            "missing-bus",
            place,
            format!("the project has no bus `{bus}`"),
            fix,
        ))
    };
    let (mut found, mut ducks_by_weight) = (Vec::new(), false);
    for signal in &study.signals {
        for beat in signal.distinct_beats() {
            let (facts, mut named) = (beat.facts(), Vec::new());
            if let Some(play) = facts.cue {
                let cue = set.sound.cue(play.name);
                ducks_by_weight |= cue.is_some_and(|cue| cue.duck > 0.0);
                // The buses of built-in cues fall back to Master, which is no fault.
                let chosen = |bus: &&Name| !matches!(bus.as_str(), "SFX" | "UI" | "Ambient");
                let of_cue = cue
                    .into_iter()
                    .flat_map(|cue| cue.cut.iter().chain([&cue.bus]));
                let of_cue = of_cue.filter(chosen).map(|bus| (bus, "cue"));
                named.extend(play.bus.map(|bus| (bus, "bus")).into_iter().chain(of_cue));
            }
            if let Some(ducked) = facts.ducks {
                ducks_by_weight |= ducked.is_empty();
                named.extend(ducked.keys().map(|bus| (bus, "buses")));
            }
            named.extend(facts.filters.iter().map(|bus| (bus, "bus")));
            let lacking = named.into_iter().filter_map(|(bus, key)| {
                let written = beat.at(&[key]);
                missing(bus, Some(written.key_or_whole(&[bus])))
            });
            found.extend(lacking.map(|finding| finding.of_beat(signal, beat)));
        }
    }
    let weights = set
        .settings
        .duck_weights
        .iter()
        .filter(|(_, weight)| **weight > 0.0);
    let written = setting(set, "duck_weights");
    found.extend(
        weights
            .clone()
            .filter_map(|(bus, _)| missing(bus, written.as_ref()?.key(bus))),
    );
    let place = project.bus_place.clone();
    let unducked = ducks_by_weight
        && !weights
            .clone()
            .any(|(bus, _)| buses.contains(&bus.as_str()));
    if buses.len() == 1 {
        let message =
            "the project has only a Master bus, so nothing can be ducked to make room for a hit";
        let fix = "add the buses Music, Ambient, SFX and UI in the editor's Audio panel, and play the music on Music";
        let ducks = ducks_by_weight || set.effects().any(|it| it.kind.about().role == Role::Duck);
        found.push(Finding::new("only-master-bus", place, message.into(), fix).note_if(!ducks));
    } else if unducked {
        let ducked = crate::text::listed(weights.map(|(bus, _)| bus));
        let message = format!("the rules duck {ducked}, and the project has none of those buses");
        let fix = "name the music's bus Music, or give its name in the setting `duck_weights`";
        found.push(Finding::new("missing-bus", place, message, fix));
    }
    found
}
