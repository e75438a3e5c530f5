//! Drafting a game's feel from its genre and its signals.

mod gdd;
mod recipes;
mod sequence;
mod sort;
mod write;

use std::cmp::Reverse;

use heck::{ToSnakeCase, ToTitleCase};
use indexmap::{IndexMap, IndexSet};
use oomph::model::{Class, Genre, Role, Rule};
use oomph::{LoadError, Rules};
use serde_json::Value;

use self::gdd::Moment;
use self::sequence::Sequences;
use self::sort::Sorted;
use self::write::Entry;
use crate::budget::{Budget, is_big, is_set_piece};
use crate::checks::hierarchy::MOST_HIGH_SIGNALS;
use crate::project::Project;
use crate::study::Study;
use crate::text::{code, counted, one_line, table};
use crate::words::{Sense, sense};

/// A list of more is no list of signature moments.
const MOST_MOMENTS: usize = 100;

/// Where a draft's signals come from.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Signals<'a> {
    /// Their names.
    Listed(&'a [String]),
    /// Those that a project fires or declares.
    Of(&'a Project),
}

/// A game's first feel.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Draft {
    /// The text of `juice.jsonc`.
    pub rules: String,
    /// The text of `juice-design.md`.
    pub document: String,
    /// What was juiced and what was not, and how to wire it up, as lines of plain text.
    pub report: String,
}

/// Drafts a rule for each signal that it can place, and a sequence for each signature moment that
/// the Markdown of a design document lists. It fails only past the limits of a rule file.
pub fn draft(genre: Genre, signals: Signals, markdown: Option<&str>) -> Result<Draft, LoadError> {
    let mut signals = match signals {
        Signals::Listed(names) => sort::listed(names),
        Signals::Of(project) => sort::of_project(project.signals()),
    };
    signals.sort_by_key(|it| Reverse(it.sense.class().unwrap_or(Class::EnemyHit).priority()));
    let mut moments = markdown.map(gdd::moments).unwrap_or_default();
    let listed = moments.len();
    moments.truncate(MOST_MOMENTS);
    let mut drafter = Drafter {
        genre,
        sequences: Sequences::new(genre),
        presets: IndexMap::new(),
        signed: IndexSet::new(),
        wiring: Vec::new(),
        restrained: IndexSet::new(),
    };
    let mut entries = drafter.entries(&signals, &moments);
    let mut text = write::file(genre, &entries, &drafter.presets);
    let mut rules = Rules::parse(&text)?;
    drafter.restrained = surplus(&rules);
    if !drafter.restrained.is_empty() {
        entries = drafter.entries(&signals, &moments);
        text = write::file(genre, &entries, &drafter.presets);
        rules = Rules::parse(&text)?;
    }

    let juiced: IndexSet<_> = rules
        .rule_set()
        .rules
        .values()
        .map(|it| it.trigger.name())
        .collect();
    let left = |sense| {
        signals
            .iter()
            .filter(|it| it.sense == sense && !juiced.contains(&it.name))
            .map(|it| it.name.as_str())
            .collect()
    };
    let lists: [(&str, Vec<&str>); 3] = [
        (
            "Left alone, as ticks and changes of state",
            left(Sense::Tick),
        ),
        (
            "Could not place; add rules for those that deserve one",
            left(Sense::Unknown),
        ),
        (
            "Kept off the camera and the screen, so that only seven signals are high-juice",
            drafter.restrained.iter().map(String::as_str).collect(),
        ),
    ];
    let lists = || lists.iter().filter(|(_, names)| !names.is_empty());
    let mut report = vec![format!(
        "Juiced {} of {}, in {}. Profile: {} juice.",
        juiced.len(),
        counted(signals.len(), "signal"),
        counted(rules.rule_set().rules.len(), "rule"),
        crate::summary::profile(&Study::new(&rules))
    )];
    report.extend(markdown.map(|_| match listed {
        0 => "The design document lists no signature moments: put them under a heading \"Signature moments\".".into(),
        _ => format!("Gave a sequence to {} of the design document's {}.", moments.len(), counted(listed, "signature moment")),
    }));
    report.extend(lists().map(|(title, names)| format!("{title}: {}.", names.join(", "))));
    if !drafter.wiring.is_empty() {
        report.extend([String::new(), "Wire each with one line:".into()]);
        report.extend(
            drafter
                .wiring
                .iter()
                .map(|(line, remark)| format!("  {line}{}", comment(line, remark))),
        );
    }
    let wiring = drafter
        .wiring
        .iter()
        .map(|(line, remark)| vec![code(line), crate::text::plain(remark)]);
    let mut document = format!(
        "{}\n## Wiring\n\n{}",
        crate::document(&rules),
        table(&["Code", "Where"], wiring)
    );
    for (title, names) in lists() {
        document += &format!(
            "\n{title}: {}.\n",
            names.iter().map(code).collect::<Vec<_>>().join(", ")
        );
    }
    Ok(Draft {
        rules: text,
        document,
        report: report.iter().map(one_line).collect::<Vec<_>>().join("\n"),
    })
}

fn comment(line: &str, remark: &str) -> String {
    match (remark, line.ends_with(';')) {
        ("", _) => String::new(),
        (_, true) => format!("  // {remark}"),
        (_, false) => format!("  # {remark}"),
    }
}

/// The least important high-juice signals, past the seven that a game can bear.
fn surplus(rules: &Rules) -> IndexSet<String> {
    let study = Study::new(rules);
    let high = study.triggers().filter(|signal| signal.is_high(study.set));
    high.skip(MOST_HIGH_SIGNALS)
        .map(|signal| signal.trigger.name().to_string())
        .collect()
}

struct Drafter {
    genre: Genre,
    sequences: Sequences,
    presets: IndexMap<String, &'static str>,
    /// The profiles' signatures that have been given out, each of which names only one moment.
    signed: IndexSet<String>,
    /// Lines of code, each with where it goes.
    wiring: Vec<(String, String)>,
    restrained: IndexSet<String>,
}

impl Drafter {
    fn entries(&mut self, signals: &[Sorted], moments: &[Moment]) -> Vec<Entry> {
        self.sequences = Sequences::new(self.genre);
        self.signed.clear();
        self.wiring.clear();
        let pairs = sort::pair(moments, signals);
        let mut entries = Vec::new();
        for (at, signal) in signals.iter().enumerate() {
            let moment = pairs.iter().position(|pair| *pair == Some(at));
            entries.extend(self.rule(signal, moment.map(|nth| &moments[nth])));
        }
        // A moment that no signal stands for must not invent one. A transition needs none.
        let mut names: IndexSet<String> = Rules::default()
            .rule_set()
            .transitions
            .keys()
            .map(|it| it.to_string())
            .collect();
        for (moment, _) in moments.iter().zip(pairs).filter(|(_, pair)| pair.is_none()) {
            let slug = format!("moment_{}", moment.title.to_snake_case());
            let numbered = (2..).map(|nth| format!("{slug}_{nth}"));
            let mut unused = [slug.clone()]
                .into_iter()
                .chain(numbered)
                .filter(|it| !names.contains(it));
            let name = unused.next().unwrap_or_default();
            names.insert(name.clone());
            let class = sense(&moment.title).class().filter(|class| is_big(*class));
            let class = Some(class.unwrap_or(Class::Milestone));
            let line = format!("Oomph.transition({})", Value::from(name.as_str()));
            entries.push(Entry {
                comments: vec![
                    format!(
                        "No signal stands for \"{}\", so it is a transition.",
                        moment.title
                    ),
                    line.clone(),
                ],
                keys: vec![("note", moment.text.as_str().into())],
                effects: self.sequences.next(class, &moment.title, &moment.text),
                is_transition: true,
                name,
                class,
            });
            self.wiring.push((
                line,
                format!("at \"{}\", which no signal stands for", moment.title),
            ));
        }
        entries
    }

    fn rule(&mut self, signal: &Sorted, moment: Option<&Moment>) -> Option<Entry> {
        let mut entry = Entry {
            name: signal.name.to_string(),
            is_transition: false,
            class: signal.sense.class(),
            comments: Vec::new(),
            keys: Vec::new(),
            effects: Vec::new(),
        };
        let recipe = match signal.sense {
            Sense::Event(meaning) => recipes::find(meaning, self.genre),
            Sense::Tick | Sense::Unknown => None,
        };
        let is_taken = |recipe: &Rule| {
            recipe
                .signature
                .0
                .as_ref()
                .is_some_and(|it| self.signed.contains(it.as_str()))
        };
        let needs_own = entry.class.is_some_and(is_set_piece) && recipe.is_none_or(is_taken);
        let (line, remark) = wiring(signal, recipe.filter(|_| moment.is_none()));
        if moment.is_some() || needs_own {
            let title = moment.map_or(signal.name.to_title_case(), |moment| moment.title.clone());
            let text = moment.map_or("", |moment| &moment.text);
            entry.class = entry.class.or(Some(Class::Milestone));
            entry.effects = self.sequences.next(entry.class, &title, text);
            entry.keys.push(("signature", title.into()));
            entry.keys.extend(moment.map(|_| ("note", text.into())));
        } else {
            self.copy(recipe?, &mut entry);
        }
        let reason = entry
            .class
            .map(|class| format!("Sized as `{}`: {}.", class.name(), Budget::of(class).reason));
        entry.comments.splice(0..0, reason);
        entry.comments.push(line.clone());
        self.wiring.push((line, remark));
        Some(entry)
    }

    fn copy(&mut self, recipe: &Rule, entry: &mut Entry) {
        let restrained = self.restrained.contains(&entry.name);
        let kept = (recipe.effect.iter())
            .filter(|effect| self.genre != Genre::Puzzle || recipes::is_calm(effect, recipe.class))
            .filter(|effect| !restrained || recipes::is_local(effect));
        for effect in kept {
            let mut text = effect.place.text().to_owned();
            let facts = effect.kind.facts();
            if let Some(emit) = facts.particles {
                self.presets.extend(
                    recipes::own_preset(emit.preset).map(|it| (emit.preset.to_string(), it)),
                );
            }
            // An achievement must not say "LEVEL UP".
            if let Some(words) = facts.text.filter(|it| it.keys().next().is_none())
                && effect.kind.about().role == Role::Banner
                && entry.class == Some(Class::Milestone)
            {
                let own = entry.name.to_title_case().to_uppercase();
                text = text.replace(words.written.as_str(), &own);
            }
            entry.effects.push(text);
        }
        if restrained {
            entry.comments.push(
                "Kept off the camera and the screen: seven other signals are high-juice.".into(),
            );
        }
        let signature = recipe
            .signature
            .0
            .as_ref()
            .filter(|it| self.signed.insert(it.to_string()));
        entry
            .keys
            .extend(signature.map(|name| ("signature", name.as_str().into())));
        entry.keys.extend(
            recipe
                .priority
                .map(|priority| ("priority", priority.into())),
        );
        let order = recipe
            .hit_order
            .filter(|_| !restrained && self.genre != Genre::Puzzle);
        entry
            .keys
            .extend(order.map(|order| ("hit_order", order.name().into())));
    }
}

/// The line of code that fires a signal, and where it goes.
fn wiring(signal: &Sorted, recipe: Option<&Rule>) -> (String, String) {
    let name = Value::from(signal.name.as_str());
    let effects = || recipe.into_iter().flat_map(|rule| rule.effect.iter());
    let keys: IndexSet<_> = effects()
        .flat_map(|it| &it.timing.when.0)
        .map(|(key, _)| key)
        .collect();
    let payload: Vec<_> = keys.iter().map(|key| format!("\"{key}\": {key}")).collect();
    let line = match &signal.place {
        Some(place) if place.file().ends_with(".cs") => {
            format!("Oomph.Call(\"fire\", {name}, this);")
        }
        _ => format!("Oomph.fire({name}, self)"),
    };
    let remarks = [
        signal.place.as_ref().map(|place| match signal.is_wired {
            true => format!("wired already, at {place:?}"),
            false => format!("where the signal declared at {place:?} is emitted"),
        }),
        (!payload.is_empty()).then(|| format!("it can take a payload: {{{}}}", payload.join(", "))),
        effects()
            .any(|it| it.timing.hold)
            .then(|| "end it with Oomph.stop(handle)".into()),
    ];
    (
        line,
        remarks.into_iter().flatten().collect::<Vec<_>>().join("; "),
    )
}
