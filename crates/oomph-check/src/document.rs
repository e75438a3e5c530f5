//! The design document of a set of rules.

use oomph::model::{Bindable, Channel, Condition, Role, RuleSet, Test, Value, Word};
use oomph::{Color, Datum, Rules};

use crate::budget::Budget;
use crate::study::{Beat, Signal, Study, most, ordinary, shake_of};
use crate::summary;
use crate::text::{code, frames, number, plain, seconds, table};

/// A longer sequence is a stream of repeats.
const MOST_STEPS: usize = 60;

/// The design document, in Markdown: what each signal does, why, and in what order.
pub fn document(rules: &Rules) -> String {
    let study = Study::new(rules);
    let genre = (study.set.genre).map(|genre| format!("- Genre: {}.\n", genre.name()));
    let lines: String = summary::lines(&study)
        .iter()
        .map(|line| format!("- {line}\n"))
        .collect();
    let sections = [
        format!("# Juice design\n\n{}{lines}", genre.unwrap_or_default()),
        format!(
            "## Feedback\n\nA shake's size is its magnitude, as a share of the largest.\n\n{}",
            feedback(&study)
        ),
        format!("## Magnitudes\n\n{}", magnitudes(&study)),
        format!("## Transitions\n\n{}", transitions(study.set)),
        format!("## Signature moments\n\n{}", signatures(&study)),
    ];
    sections.join("\n")
}

fn class_of(signal: &Signal) -> String {
    signal
        .declared_class()
        .map(|class| code(class.name()))
        .unwrap_or_default()
}

fn feedback(study: &Study) -> String {
    let channels: Vec<_> = Channel::ALL
        .iter()
        .map(|it| heck::AsTitleCase(it.name()).to_string())
        .collect();
    let head: Vec<_> = ["Signal", "Class"]
        .into_iter()
        .chain(channels.iter().map(String::as_str))
        .collect();
    let rows = study.all_triggers().map(|signal| {
        let cell = |channel: &Channel| {
            let own = signal.distinct_beats().filter(|beat| beat.is_on(*channel));
            own.map(|beat| describe(beat, study.set))
                .collect::<Vec<_>>()
                .join("; ")
        };
        let names = [code(&signal.trigger), class_of(signal)];
        names
            .into_iter()
            .chain(Channel::ALL.iter().map(cell))
            .collect()
    });
    table(&head, rows)
}

fn magnitudes(study: &Study) -> String {
    let rows = study.triggers().map(|signal| {
        let (size, budget) = (signal.largest(study.set), signal.class().map(Budget::of));
        let against = |used: f64, given: fn(Budget) -> f64| match budget.map(given) {
            Some(given) if used > 0.0 || given > 0.0 => {
                format!("{} ({})", number(used), number(given))
            }
            _ if used > 0.0 => number(used).to_string(),
            _ => String::new(),
        };
        let row = signal.class().zip(budget).map(|(class, budget)| {
            let by = if signal.declared_class().is_some() {
                "As"
            } else {
                "By its name, as"
            };
            format!("{by} `{}`: {}.", class.name(), budget.reason)
        });
        let notes = signal
            .rules
            .iter()
            .filter_map(|rule| rule.note.as_ref())
            .map(plain);
        let mut why: Vec<_> = row.into_iter().chain(notes).collect();
        if why.is_empty() {
            why.push("It has no `class` or `note` to say why.".into());
        }
        vec![
            code(&signal.trigger),
            number(size.weight()).to_string(),
            against(size.shake, |it| it.shake),
            against(size.flash, |it| it.flash),
            against(size.particles, |it| it.particles),
            against(size.lost_s, |it| it.lost_s),
            why.join(" "),
        ]
    });
    let head = [
        "Signal",
        "Weight",
        "Shake",
        "Flash",
        "Particles",
        "Time lost, s",
        "Why",
    ];
    format!(
        "The rarer and the more important a signal is, the more it gets. Each figure is the signal at its largest, with \
         its class's budget in brackets. The weight sums them up: a full shake alone is 1.\n\n{}",
        table(&head, rows)
    )
}

fn transitions(set: &RuleSet) -> String {
    let length = |length_s: f64| {
        if length_s > 0.0 {
            seconds(length_s)
        } else {
            String::new()
        }
    };
    let rows = set.transitions.iter().map(|(name, (transition, rule))| {
        let effects: Vec<_> = rule.effect.iter().map(|it| code(it.kind.name())).collect();
        vec![
            code(name),
            transition.cover().map(hex).unwrap_or_default(),
            length(transition.out_s),
            length(transition.hold_s),
            length(transition.in_s),
            length(transition.glide_s),
            effects.join(", "),
            transition.note.as_ref().map(plain).unwrap_or_default(),
        ]
    });
    table(
        &[
            "Name",
            "Cover",
            "Out",
            "Hold",
            "In",
            "Camera glide",
            "Effects",
            "Note",
        ],
        rows,
    )
}

fn signatures(study: &Study) -> String {
    let moments = study
        .signals
        .iter()
        .filter(|it| it.is_moment())
        .map(|signal| {
            let title = signal.signature().filter(|name| !name.is_empty());
            let cause = if signal.is_transition {
                "The transition"
            } else {
                "On"
            };
            let notes = signal.rules.iter().filter_map(|rule| rule.note.as_ref());
            let notes: String = notes.map(|note| format!(" {}", plain(note))).collect();
            let beats = signal.fullest().into_iter().flat_map(|take| &take.beats);
            let steps = beats.take(MOST_STEPS).map(|beat| {
                let part = match () {
                    () if beat.is_text() => "Text",
                    _ if beat.is_on(Channel::Sound) => "Sound",
                    _ if beat.is_on(Channel::Camera) => "Camera",
                    _ => "Effect",
                };
                vec![
                    seconds(beat.start_s),
                    part.into(),
                    describe(beat, study.set),
                ]
            });
            format!(
                "### {}\n\n{cause} {}.{notes}\n\n{}",
                title.map_or(code(&signal.trigger), plain),
                code(&signal.trigger),
                table(&["At", "Part", "What"], steps)
            )
        });
    let moments: Vec<_> = moments.collect();
    match moments.is_empty() {
        true => {
            "None yet. A game wants two to four: mark each one's rule with `signature`.\n".into()
        }
        false => moments.join("\n"),
    }
}

fn hex(color: Color) -> String {
    let [r, g, b] = [color.r, color.g, color.b].map(|part| (part * 255.0).round() as u8);
    format!("`#{r:02x}{g:02x}{b:02x}`")
}

fn color(color: &Bindable<Color>) -> String {
    match color {
        Bindable::Literal(color) => hex(*color),
        Bindable::Bound(key) => format!("coloured by {}", code(&key.0)),
    }
}

fn span(least: f64, most: f64, value: Option<&Value>) -> String {
    let by = value
        .and_then(Value::key)
        .map(|key| format!(" by {}", code(key)));
    match number(least) == number(most) {
        true => format!("{}{}", number(most), by.unwrap_or_default()),
        false => format!(
            "{}–{}{}",
            number(least),
            number(most),
            by.unwrap_or_default()
        ),
    }
}

fn amount(value: &Value) -> String {
    match (value.bounds(), value.key()) {
        (None, Some(key)) => code(key),
        (bounds, _) => span(bounds.map_or(0.0, |it| it.0), most(value), Some(value)),
    }
}

fn conditions(condition: &Condition) -> impl Iterator<Item = String> {
    let literal = |literal: &oomph::model::Literal| match &literal.0 {
        Datum::Text(text) => code(text),
        Datum::Number(value) => value.to_string(),
        other => (*other == Datum::Bool(true)).to_string(),
    };
    condition.0.iter().map(move |(key, test)| {
        let any = |all: &[_]| all.iter().map(literal).collect::<Vec<_>>().join(" or ");
        let parts: Vec<_> = match test {
            Test::OneOf(all) => vec![format!("is {}", any(all))],
            Test::Compare(it) => [
                ("≥", it.at_least),
                ("≤", it.at_most),
                ("above", it.above),
                ("below", it.below),
            ]
            .into_iter()
            .filter_map(|(sign, bound)| Some(format!("{sign} {}", bound?)))
            .chain(it.not.as_ref().map(|none| format!("is not {}", any(none))))
            .collect(),
        };
        format!("{} {}", code(key), parts.join(" and "))
    })
}

fn word(word: Word<'_>, set: &RuleSet) -> String {
    match word {
        Word::Name(name) => code(name),
        Word::Choice(name) => name.replace('_', " "),
        Word::Text(text) => plain(&text.written),
        Word::Amount(value) => amount(value),
        Word::Color(value) => color(value),
        Word::Shake(size) => span(
            shake_of(size, ordinary),
            shake_of(size, most),
            size.written(),
        ),
        Word::Count(emission) => match (emission.rate, emission.count) {
            (Some(rate), _) => format!("{} a second of", amount(rate)),
            (None, Some(count)) => amount(count),
            (None, None) => set
                .particles
                .get(emission.preset)
                .map_or(0, |it| it.count)
                .to_string(),
        },
    }
}

/// One effect in a few words.
fn describe(beat: &Beat, set: &RuleSet) -> String {
    let (timing, kind) = (&beat.effect().timing, beat.kind());
    let mut words = match kind.summary() {
        Some(summary) => summary.render(|it| word(it, set)),
        None => kind.name().replace('_', " "),
    };
    match (&timing.duration_s, &timing.frames) {
        _ if timing.hold => words += ", held",
        (Some(length), _) => words += &format!(", {} s", amount(length)),
        (_, Some(length)) => words += &format!(", frames {}", amount(length)),
        // A kind that finds its own length has no one figure to show.
        _ if kind.about().duration_s.is_none() || beat.length_s == 0.0 => {}
        _ if beat.role() == Role::Pause => words += &format!(", {}", frames(beat.length_s)),
        _ => words += &format!(", {}", seconds(beat.length_s)),
    }
    if most(&timing.repeat) > 1.0 {
        words += &format!(", {} times", amount(&timing.repeat));
    }
    let tests: Vec<_> = conditions(&beat.rule.when)
        .chain(conditions(&timing.when))
        .collect();
    if !tests.is_empty() {
        words += &format!(", if {}", tests.join(" and "));
    }
    words
}
