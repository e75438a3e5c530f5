//! Drafting a game's feel from its genre and its signals.

mod gdd;
mod recipes;
mod sequence;
mod sort;
mod survey;
mod wire;
mod write;

use std::cmp::Reverse;
use std::io;
use std::path::Path;

use heck::{ToSnakeCase, ToTitleCase};
use indexmap::{IndexMap, IndexSet};
use oomph::model::{Class, Genre, Role, Rule};
use oomph::{LoadError, Rules};
use serde_json::Value;

use self::gdd::Moment;
use self::sequence::Sequences;
use self::sort::Sorted;
use self::wire::Line;
pub use self::wire::Wire;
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
    /// What happens in a project.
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
    /// The genre that was asked for, or else guessed.
    pub genre: Genre,
    /// Each place in a project at which a drafted signal is fired, or should be.
    pub wires: Vec<Wire>,
}

/// Drafts the feel of the Godot project in a folder. With no genre, it is guessed. Nothing is written.
pub fn draft_project(folder: &Path, genre: Option<Genre>) -> io::Result<Draft> {
    let project = Project::read(folder)?;
    let mut draft = draft(genre, Signals::Of(&project), None).map_err(io::Error::other)?;
    let unread = project.unreadable().iter();
    draft.report.extend(unread.map(|it| {
        format!(
            "\n{}",
            one_line(format_args!("{:?}: {}", it.place, it.message))
        )
    }));
    Ok(draft)
}

/// Drafts a rule for each signal that it can place, and a sequence for each signature moment that
/// the Markdown of a design document lists. With no genre, it is guessed. It fails only past the
/// limits of a rule file.
pub fn draft(
    genre: impl Into<Option<Genre>>,
    source: Signals,
    markdown: Option<&str>,
) -> Result<Draft, LoadError> {
    let (nature, mut signals) = match source {
        Signals::Listed(names) => survey::of_names(names, genre.into()),
        Signals::Of(project) => survey::of_project(project, genre.into()),
    };
    let genre = nature.genre.0;
    signals.sort_by_key(|it| Reverse(it.sense.class().unwrap_or(Class::EnemyHit).priority()));
    let mut moments = markdown.map(gdd::moments).unwrap_or_default();
    let listed = moments.len();
    moments.truncate(MOST_MOMENTS);
    let project = match source {
        Signals::Of(project) => Some(project),
        Signals::Listed(_) => None,
    };
    let mut drafter = Drafter {
        project,
        genre,
        is_first_person: nature.is_first_person,
        sequences: Sequences::new(genre),
        presets: IndexMap::new(),
        signed: IndexSet::new(),
        wiring: Vec::new(),
        restrained: IndexSet::new(),
    };
    let mut entries = drafter.entries(&signals, &moments);
    let mut text = write::file(&nature, &entries, &drafter.presets);
    let mut rules = Rules::parse(&text)?;
    drafter.restrained = surplus(&rules);
    if !drafter.restrained.is_empty() {
        entries = drafter.entries(&signals, &moments);
        text = write::file(&nature, &entries, &drafter.presets);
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
    report.extend(survey::guesses(&nature));
    if !drafter.wiring.is_empty() {
        report.extend([String::new(), "Wire each with one line:".into()]);
        report.extend(drafter.wiring.iter().map(|it| format!("  {it}")));
    }
    let wiring = drafter
        .wiring
        .iter()
        .map(|it| vec![code(&it.code), crate::text::plain(&it.remark)]);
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
    let wires = drafter
        .wiring
        .iter()
        .filter_map(|it| it.wire(project?))
        .collect();
    Ok(Draft {
        genre,
        wires,
        rules: text,
        document,
        report: report.iter().map(one_line).collect::<Vec<_>>().join("\n"),
    })
}

/// The least important high-juice signals, past the seven that a game can bear.
fn surplus(rules: &Rules) -> IndexSet<String> {
    let study = Study::new(rules);
    let high = study.triggers().filter(|signal| signal.is_high(study.set));
    high.skip(MOST_HIGH_SIGNALS)
        .map(|signal| signal.trigger.name().to_string())
        .collect()
}

struct Drafter<'a> {
    project: Option<&'a Project>,
    genre: Genre,
    is_first_person: bool,
    sequences: Sequences,
    presets: IndexMap<String, &'static str>,
    /// The profiles' signatures that have been given out, each of which names only one moment.
    signed: IndexSet<String>,
    wiring: Vec<Line>,
    restrained: IndexSet<String>,
}

impl Drafter<'_> {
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
            self.wiring.push(Line {
                code: line,
                remark: format!("at \"{}\", which no signal stands for", moment.title),
                event: None,
            });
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
            Sense::Event(meaning) => recipes::find(meaning, self.genre, self.is_first_person),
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
        let lines = wire::lines(signal, recipe.filter(|_| moment.is_none()));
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
        let project = self.project;
        entry
            .comments
            .extend(lines.iter().map(|it| it.comment(project)));
        self.wiring.extend(lines);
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
