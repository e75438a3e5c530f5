//! Sweeps the parameters that rules read, from rest to the far end and back.

use oomph::model::{Rule, RuleSet};
use oomph::trace::Action;
use oomph::{Body, Name, ParameterChange, Trigger};
use oomph_format::{Data, Node, Reader, Source};
use std::collections::BTreeMap;

use crate::FPS;

/// In seconds: the way out, the stay at the far end, and the way back.
const OUT_S: f64 = 2.0;
const STAY_S: f64 = 0.75;
const BACK_S: f64 = 1.25;
pub const LENGTH_S: f64 = OUT_S + STAY_S + BACK_S;

/// One parameter's journey.
pub struct Sweep {
    name: Name,
    from: f64,
    to: f64,
}

/// Each parameter under a node, with the inputs of its curves.
fn find(node: &Node, found: &mut BTreeMap<Name, Vec<f64>>) {
    let parameter = |text: &str| oomph::model::parameter_of(text).map(Name::from);
    let number = |node: &Node| match &node.data {
        Data::Number(number) => Some(*number),
        Data::List(pair) if let Data::Number(input) = pair.first()?.data => Some(input),
        _ => None,
    };
    match &node.data {
        Data::Text(text) => _ = parameter(text).map(|name| found.entry(name).or_default()),
        Data::List(items) => items.iter().for_each(|it| find(it, found)),
        _ => {}
    }
    if let Some(name) = node
        .get("from")
        .and_then(Node::text)
        .and_then(|it| parameter(it))
        && let Some(Data::List(points)) = node.get("map").map(|it| &it.data)
    {
        found
            .entry(name)
            .or_default()
            .extend(points.iter().filter_map(number));
    }
    for entry in node.entries() {
        if let Some(name) = parameter(&entry.key) {
            let bounds = entry
                .value
                .entries()
                .iter()
                .map(|it| &it.value)
                .chain([&entry.value]);
            found
                .entry(name)
                .or_default()
                .extend(bounds.filter_map(number));
        }
        find(&entry.value, found);
    }
}

/// One for each parameter that these rules trigger on or that their effects read.
pub fn all(rules: &[&Rule], set: &RuleSet) -> Vec<Sweep> {
    let mut found = BTreeMap::<Name, Vec<f64>>::new();
    for rule in rules {
        if let Trigger::Parameter(name, threshold) = &rule.trigger {
            found
                .entry(name.clone())
                .or_default()
                .extend(threshold.bounds());
        }
        for effect in rule.effect.iter() {
            let written = Reader::new(Source::new("effect", effect.place.text())).parse();
            written.iter().for_each(|node| find(node, &mut found));
        }
    }
    let sweep = |(name, marks): (Name, Vec<f64>)| {
        let declared = set.parameters.get(&name)?;
        let from = declared.initial();
        // With no range, it goes a little past all that the rules mention.
        let [least, most] = declared.range.unwrap_or_else(|| {
            let [least, most] =
                [f64::min, f64::max].map(|pick| marks.iter().copied().fold(from, pick));
            let room = if least < most {
                0.2 * (most - least)
            } else {
                1.0
            };
            [
                if least < from { least - room } else { from },
                if least < from && most == from {
                    from
                } else {
                    most + room
                },
            ]
        });
        let to = if from - least > most - from {
            least
        } else {
            most
        };
        Some(Sweep { name, from, to })
    };
    found.into_iter().filter_map(sweep).collect()
}

impl Sweep {
    /// It starts at `start_s`, and is cleared at its end.
    pub fn actions(
        &self,
        start_s: f64,
        target: Option<Body>,
    ) -> impl Iterator<Item = (f64, Action)> {
        let frames = (LENGTH_S * FPS as f64) as usize;
        (0..=frames).map(move |frame| {
            let time_s = frame as f64 / FPS as f64;
            let share = (time_s / OUT_S).min((LENGTH_S - time_s) / BACK_S).min(1.0);
            let mut change =
                ParameterChange::new(self.name.clone(), self.from + share * (self.to - self.from));
            change.value = change.value.filter(|_| frame < frames);
            change.target = target;
            (start_s + time_s, Action::SetParameter(change))
        })
    }

    pub fn caption(&self) -> String {
        let [from, to] = [self.from, self.to].map(|it| (it * 1e3).round() / 1e3);
        format!("{} from {from} to {to} and back", self.name)
    }
}
