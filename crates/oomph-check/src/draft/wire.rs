//! The line of code that fires each signal, and where it goes.

use std::fmt;

use indexmap::IndexSet;
use oomph::model::Rule;

use super::sort::Sorted;
use crate::project::{Event, Project, Wiring, fire};

/// A place in a project at which a signal is fired, or should be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wire {
    /// The signal, which is its rule's trigger.
    pub name: String,
    /// A `res://` path.
    pub file: String,
    /// Counted from 1, in the file as it is. So add a file's lines from the last to the first.
    pub line: usize,
    /// The line to add, without its indentation.
    pub code: String,
    /// Whether it is still to be added, and how.
    pub wiring: Wiring,
    /// Whether the statement there follows other code on its line, as in `if a: jump()`.
    /// The code then goes just before that statement, with a `;` after it.
    pub shares_line: bool,
}

/// A line of code, with where it goes in words.
pub(super) struct Line {
    pub code: String,
    pub remark: String,
    pub event: Option<Event>,
}

impl Line {
    pub fn wire(&self, project: &Project) -> Option<Wire> {
        let event = self.event.as_ref()?;
        let path = project.inside(event.place.file());
        Some(Wire {
            name: event.name.to_string(),
            file: format!("res://{path}"),
            line: event.place.line(),
            code: self.code.clone(),
            wiring: event.wiring,
            shares_line: shares_line(event),
        })
    }

    /// For the rule file, which goes with the project to other machines.
    pub fn comment(&self, project: Option<&Project>) -> String {
        match project.and_then(|it| self.wire(it)) {
            Some(wire) => format!("{} at {}:{}", self.code, wire.file, wire.line),
            None => self.code.clone(),
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { code, remark, .. } = self;
        let is_csharp = self.event.as_ref().is_some_and(Event::is_in_csharp);
        match (remark.as_str(), is_csharp) {
            ("", _) => write!(f, "{code}"),
            (_, true) => write!(f, "{code}  // {remark}"),
            (_, false) => write!(f, "{code}  # {remark}"),
        }
    }
}

fn shares_line(event: &Event) -> bool {
    let before = &event.place.source().text()[..event.place.range().start];
    let own_line = before.rsplit('\n').next().unwrap_or_default();
    event.wiring == Wiring::Before && !own_line.trim().is_empty()
}

fn place(event: &Event) -> String {
    let place = &event.place;
    match event.wiring {
        Wiring::Done => format!("wired already, at {place:?}"),
        Wiring::WhereEmitted => format!("where the signal declared at {place:?} is emitted"),
        Wiring::Before if shares_line(event) => {
            let statement = place.text().lines().next().unwrap_or_default();
            // A C# `if` with no braces would lose its statement to the new one.
            let braces = match event.is_in_csharp() {
                true => ", with braces round both",
                false => "",
            };
            format!(
                "in {place:?}, just before `{}`{braces}",
                statement.trim_end()
            )
        }
        Wiring::Before => format!("above {place:?}"),
    }
}

/// A line for each place that a signal has.
pub(super) fn lines(signal: &Sorted, recipe: Option<&Rule>) -> Vec<Line> {
    let effects = || recipe.into_iter().flat_map(|rule| rule.effect.iter());
    let keys: IndexSet<_> = effects()
        .flat_map(|it| &it.timing.when.0)
        .map(|(key, _)| key)
        .collect();
    let payload: Vec<_> = keys.iter().map(|key| format!("\"{key}\": {key}")).collect();
    let line = |event: Option<&Event>| {
        let is_done = event.is_some_and(|it| it.wiring == Wiring::Done);
        let remarks = [
            event.map(place),
            (!payload.is_empty())
                .then(|| format!("it can take a payload: {{{}}}", payload.join(", "))),
            (!is_done && effects().any(|it| it.timing.hold))
                .then(|| "end it with Oomph.stop(handle)".into()),
        ];
        Line {
            code: event.map_or_else(
                || fire(&signal.name, Some("self"), ""),
                |it| it.code(&signal.name),
            ),
            remark: remarks.into_iter().flatten().collect::<Vec<_>>().join("; "),
            event: event.cloned(),
        }
    };
    match signal.events.is_empty() {
        true => vec![line(None)],
        false => signal.events.iter().map(Some).map(line).collect(),
    }
}
