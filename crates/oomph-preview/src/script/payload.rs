//! Makes up the events that a game might fire, from what the rules bind and test.

use oomph::model::{
    Bindable, Comparison, Condition, Effect, Formula, Given, Rule, Test, parameter_of,
};
use oomph::sound::builtin_cues;
use oomph::{Color, Datum, Event, Name, Rules, Trigger};
use oomph_format::{Data, Field, Node, Reader, Shape, Source};

use crate::stage::{Act, BAT, Staging, WORDS};

/// Each is rehearsed, so a file of thousands of conditions must not try them all.
const MOST_CASES: usize = 48;

pub struct Case {
    pub event: Event,
    /// Whether it is worth showing even if it starts no effect that another case has not.
    pub differs: bool,
}

/// A payload for the rules, and what they vary by.
struct Draft<'a> {
    event: Event,
    staging: &'a Staging,
    /// The inputs of each curve.
    curves: Vec<(Name, Vec<f64>)>,
    /// The values that choose among cues.
    choices: Vec<(Name, Datum)>,
}

/// Events that between them should start every effect, the most telling first.
pub fn cases(trigger: &Trigger, staging: &Staging, rules: &[&Rule], all: &[&Rules]) -> Vec<Case> {
    let act = staging.act;
    let mut event = Event::from(trigger.clone())
        .target(staging.body(act.target()))
        .with("source", staging.body(act.source()))
        .with("direction", act.direction());
    if act == Act::Fire {
        event.payload.set("position", staging.muzzle());
    }
    let mut draft = Draft {
        event,
        staging,
        curves: Vec::new(),
        choices: Vec::new(),
    };
    let mut conditions = Vec::new();
    for rule in rules {
        match &rule.chance.formula {
            Formula::Bound(key) => draft.offer(&key.0, 1.0),
            Formula::Curve(it) => {
                draft.follow(&it.from.0, it.map.iter().map(|point| point[0]).collect())
            }
            _ => {}
        }
        for effect in rule.effect.iter() {
            draft.serve(effect, all);
            conditions.push([&rule.when, &effect.timing.when]);
        }
    }
    conditions.retain(|both| both.iter().any(|it| !it.0.is_empty()));
    conditions.truncate(MOST_CASES);
    let meeting = |conditions: &mut dyn Iterator<Item = &&Condition>| {
        let mut event = draft.event.clone();
        let tests = conditions.flat_map(|condition| &condition.0);
        tests.for_each(|(key, test)| satisfy(&mut event, key, test));
        event
    };
    // Where conditions exclude one another, the first is met last, and wins.
    let fullest = meeting(&mut conditions.iter().rev().flatten());
    let mut differing = Vec::new();
    for end in [0, 1, 2].into_iter().filter(|_| !draft.curves.is_empty()) {
        let mut event = fullest.clone();
        for (key, inputs) in &draft.curves {
            let (low, high) = (inputs[0], inputs[inputs.len() - 1]);
            let middle = inputs[1..inputs.len().max(2) - 1].get(inputs.len().saturating_sub(2) / 2);
            event.payload.set(
                key.clone(),
                [low, middle.copied().unwrap_or(low.midpoint(high)), high][end],
            );
        }
        differing.push(event);
    }
    let plain = differing.is_empty().then(|| fullest.clone());
    let chosen = draft
        .choices
        .iter()
        .map(|(key, value)| fullest.clone().with(key.clone(), value.clone()));
    let differing = plain
        .into_iter()
        .chain(differing)
        .map(|event| (event, true));
    let each = conditions
        .iter()
        .map(|both| (meeting(&mut both.iter()), false));
    differing
        .chain(each)
        .chain(chosen.map(|event| (event, true)))
        .map(|(event, differs)| Case { event, differs })
        .collect()
}

impl Draft<'_> {
    /// Gives a key a value, unless it has one.
    fn offer(&mut self, key: &str, value: impl Into<Datum>) {
        if self.event.payload.get(key).is_none() {
            self.event.payload.set(key, value);
        }
    }

    fn follow(&mut self, key: &str, inputs: Vec<f64>) {
        if let Some(first) = inputs.first()
            && !self.curves.iter().any(|(known, _)| known == key)
        {
            self.event.payload.set(key, *first);
            self.curves.push((key.into(), inputs));
        }
    }

    /// Adds what an effect binds. It reads the effect as written, so a new kind needs no code here.
    fn serve(&mut self, effect: &Effect, all: &[&Rules]) {
        self.serve_hud(effect);
        let written = Reader::new(Source::new("effect", effect.place.text())).parse();
        for field in &effect.fields() {
            if let Some(node) = written.first().and_then(|it| it.get(&field.name)) {
                self.bind(field, node);
            }
        }
        if let (Some(Bindable::Literal(part)), Some(body)) =
            (&effect.timing.target, self.event.target)
        {
            self.event.parts.push((part.clone(), body));
        }
        let facts = effect.kind.facts();
        let given = facts
            .args
            .iter()
            .chain(facts.values.into_iter().flat_map(|it| it.values()));
        for key in given.filter_map(Given::key) {
            self.offer(key, usual(key));
        }
        for key in facts.text.iter().flat_map(|text| text.keys()) {
            self.offer(key, usual(key));
        }
        if let Some(sound) = facts.cue
            && let Some(cue) = all.iter().find_map(|rules| rules.bank().cue(sound.name))
            && let Some(key) = &cue.by
            && (self.staging.act == Act::Walk || !builtin_cues().contains_key(&sound.name.value))
        {
            let cases = cue
                .cases
                .keys()
                .map(|case| (key.0.clone(), case.clone().into()));
            self.choices.extend(cases);
        }
    }

    /// Adds children, labels' text, and somewhere to fly to.
    fn serve_hud(&mut self, effect: &Effect) {
        let facts = effect.kind.facts();
        match facts.destination {
            Some(Bindable::Bound(key)) => self.offer(&key.0, self.staging.body(BAT)),
            Some(Bindable::Literal(name)) => self
                .event
                .parts
                .push((name.clone(), self.staging.body(BAT))),
            None => {}
        }
        let cast = [self.staging.act.target(), self.staging.act.source()];
        if effect.timing.each.is_some() && self.event.children.is_empty() {
            let children = cast
                .iter()
                .flat_map(|id| self.staging.children().map(|it| (*id, it)));
            self.event.children.extend(children);
        }
        if facts.reads_text {
            let all = cast
                .into_iter()
                .chain(self.staging.children().map(|it| it.id));
            self.event.texts = all.map(|id| (id, WORDS.into())).collect();
        }
    }

    fn bind(&mut self, field: &Field, node: &Node) {
        // A payload may stand in for a parameter, under its whole binding.
        let key_of = |node: &Node| {
            let text = node.text()?;
            Some(Name::from(
                text.strip_prefix("@signal.")
                    .or(parameter_of(text).and(Some(text)))?,
            ))
        };
        if let (Some(key), Some(Data::List(points))) = (
            node.get("from").and_then(key_of),
            node.get("map").map(|map| &map.data),
        ) {
            let inputs = points.iter().filter_map(|point| match &point.data {
                Data::List(pair) if let Data::Number(input) = pair.first()?.data => Some(input),
                _ => None,
            });
            self.follow(&key, inputs.collect());
        }
        let Some(key) = key_of(node) else { return };
        let (act, body) = (self.staging.act, |id| self.staging.body(id));
        let value: Datum = match field.name.as_str() {
            "text" => return,
            "position" if key == "position" => return,
            "position" | "target" if key == "target" => body(act.target()).into(),
            "position" | "target" => body(act.source()).into(),
            "direction" => act.direction().into(),
            "to" | "total" if field.limits.is_none() => 1250.into(),
            "amount" if field.limits.is_none() => 250.into(),
            _ if takes_color(&(field.shape)()) => Color::new(1.0, 0.55, 0.2, 1.0).into(),
            _ => {
                let default = field.default.as_ref().and_then(|it| it.as_f64());
                let good = field.good.or(field.limits.filter(|it| it.1 <= 1.0));
                let middle = good.map(|(low, high)| low.midpoint(high));
                let fallback = if field.name.ends_with("_s") { 0.3 } else { 1.0 };
                middle
                    .or(default.filter(|it| *it != 0.0))
                    .unwrap_or(fallback)
                    .into()
            }
        };
        self.offer(&key, value);
    }
}

fn takes_color(shape: &Shape) -> bool {
    matches!(shape, Shape::AnyOf(any) if matches!(any.first(), Some(Shape::Named("Color", _))))
}

/// What games tend to pass under a key.
fn usual(key: &str) -> Datum {
    let is = |words: &[&str]| words.iter().any(|word| key.contains(word));
    match () {
        () if is(&["name", "text", "title", "label", "item", "message"]) => "Sample".into(),
        () if is(&["score", "points", "gold", "xp"]) => 100.into(),
        () if is(&["lap", "level", "wave", "round", "combo"]) => 2.into(),
        () => 12.into(),
    }
}

/// Changes the event as little as it can, to pass a test.
fn satisfy(event: &mut Event, key: &Name, test: &Test) {
    let now = event.payload.get(key).cloned();
    match test {
        Test::OneOf(any) if any.iter().any(|it| Some(&it.0) == now.as_ref()) => {}
        Test::OneOf(any) => match any.first().map(|it| &it.0) {
            Some(Datum::Text(group)) if key == "group" => event.groups.push(group.clone()),
            Some(value) => event.payload.set(key.clone(), value.clone()),
            None => {}
        },
        Test::Compare(bounds) => {
            let banned = |value: &Datum| {
                bounds
                    .not
                    .iter()
                    .flat_map(|it| it.iter())
                    .any(|it| it.0 == *value)
            };
            if key == "group" {
                return event.groups.retain(|group| !banned(&group.clone().into()));
            }
            let (low, high) = (
                bounds.at_least.or(bounds.above),
                bounds.at_most.or(bounds.below),
            );
            if low.or(high).is_none() && !now.as_ref().is_some_and(banned) {
                return;
            }
            let between = low.zip(high).map(|(low, high)| low.midpoint(high));
            let edges = [
                bounds.at_least,
                bounds.at_most,
                between,
                low.map(|it| it + 1.0),
                high.map(|it| it - 1.0),
            ];
            let tried = now
                .into_iter()
                .chain([usual(key)])
                .chain(edges.into_iter().flatten().map(Datum::from));
            if let Some(value) = tried
                .into_iter()
                .find(|it| is_within(it, bounds) && !banned(it))
            {
                event.payload.set(key.clone(), value);
            }
        }
    }
}

fn is_within(value: &Datum, bounds: &Comparison) -> bool {
    matches!(*value, Datum::Number(number) if bounds.at_least.is_none_or(|it| number >= it)
        && bounds.at_most.is_none_or(|it| number <= it)
        && bounds.above.is_none_or(|it| number > it)
        && bounds.below.is_none_or(|it| number < it))
}

/// The event without what stands in for parameters, so that its effects follow the real ones.
pub fn without_parameters(event: &Event) -> Event {
    let mut plain = event.clone();
    plain.payload = Default::default();
    for (key, value) in event
        .payload
        .iter()
        .filter(|(key, _)| parameter_of(key).is_none())
    {
        plain.payload.set(key, value.clone());
    }
    plain
}

/// The values that were made up, less the geometry, which can be seen.
pub fn caption(event: &Event) -> String {
    let values = event.payload.iter().filter_map(|(key, value)| match value {
        Datum::Number(number) => Some(format!("{key}: {}", (number * 1e3).round() / 1e3)),
        Datum::Bool(value) => Some(format!("{key}: {value}")),
        Datum::Text(text) => Some(format!("{key}: {text}")),
        Datum::Color(color) => Some(format!("{key}: {color}")),
        _ => None,
    });
    let mut parts: Vec<_> = values
        .chain(event.groups.iter().map(|it| format!("group: {it}")))
        .collect();
    parts.dedup();
    parts.join(", ")
}
