//! The changes that a timeline makes: moving, stretching and copying an effect.

use oomph::Files;
use oomph_format::{Data, Node};

use crate::changes::unknown;
use crate::rehearsal::FPS;
use crate::{Draft, Refusal, Subject, json, splice};

/// Rounded down, since an effect that starts or ends a hair after a frame shows a whole frame later.
fn seconds(frames: f64) -> f64 {
    (frames / FPS * 1000.0 + 1e-6).floor() / 1000.0
}

/// The numbers that a value is made of: itself, the ends of its random range, or its curve's outputs.
fn numbers(value: &Node) -> Vec<&Node> {
    match (&value.data, value.get("random"), value.get("map")) {
        (Data::Number(_), ..) => vec![value],
        (_, Some(ends), _) => json::children(ends),
        (_, _, Some(points)) => json::children(points)
            .into_iter()
            .filter_map(|it| json::child(it, "1"))
            .collect(),
        _ => Vec::new(),
    }
}

/// Gives each number of a key to `change`, in frames, and writes it back in the key's own unit.
fn change_frames(
    text: &mut String,
    key: &str,
    value: &Node,
    change: impl Fn(f64) -> f64,
) -> Result<(), Refusal> {
    let numbers = numbers(value);
    if numbers.is_empty() {
        return Err(Refusal(format!(
            "`{key}` comes from the game, so it cannot be dragged. Change it in the dock."
        )));
    }
    for node in numbers.into_iter().rev() {
        let old = json::value(node).as_f64().unwrap_or_default();
        let new = match key {
            "frames" => change(old),
            _ => seconds(change(old * FPS)),
        };
        splice::replace(text, node.range.clone(), &json::written(&new.into()));
    }
    Ok(())
}

fn written<'a>(effect: &'a Node, key: &str) -> Option<&'a Node> {
    effect.get(key).filter(|it| !matches!(it.data, Data::Null))
}

impl Draft {
    fn change_effect(
        &mut self,
        files: &dyn Files,
        subject: &Subject,
        path: &str,
        change: impl FnOnce(&mut String, &Node, &Node) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.change(files, subject, |text, _, node| {
            let (parent, effect) = json::descend(node, path).ok_or_else(|| unknown(path))?;
            change(text, parent, effect)
        })
    }

    /// Starts an effect so many frames later, or earlier, and on a whole frame.
    pub fn move_effect(
        &mut self,
        files: &dyn Files,
        subject: &Subject,
        path: &str,
        frames: f64,
    ) -> Result<(), Refusal> {
        let moved = |delay: f64| (delay.round() + frames).max(0.0);
        self.change_effect(files, subject, path, |text, _, effect| {
            match written(effect, "delay_s") {
                Some(delay)
                    if json::value(delay)
                        .as_f64()
                        .is_some_and(|it| moved(it * FPS) == 0.0) =>
                {
                    splice::remove(text, Some(effect), delay)
                }
                Some(delay) => change_frames(text, "delay_s", delay, moved)?,
                None if frames > 0.0 => {
                    splice::put(text, effect, "delay_s", &seconds(frames).into())
                }
                None => {}
            }
            Ok(())
        })
    }

    /// Makes an effect that lasts `from` frames last `to`. A random or mapped length keeps its proportions.
    pub fn stretch_effect(
        &mut self,
        files: &dyn Files,
        subject: &Subject,
        path: &str,
        [from, to]: [f64; 2],
    ) -> Result<(), Refusal> {
        self.change_effect(files, subject, path, |text, _, effect| {
            let mut lengths = ["frames", "duration_s"].into_iter();
            match lengths.find_map(|key| Some((key, written(effect, key)?))) {
                Some((key, length)) if length.is_object() && from > 0.0 => {
                    change_frames(text, key, length, |it| (it * to / from).round())
                }
                Some((key, length)) => change_frames(text, key, length, |_| to),
                None => {
                    splice::put(text, effect, "duration_s", &seconds(to).into());
                    Ok(())
                }
            }
        })
    }

    /// Writes a copy of an effect right after it.
    pub fn duplicate_effect(
        &mut self,
        files: &dyn Files,
        subject: &Subject,
        path: &str,
    ) -> Result<(), Refusal> {
        self.change_effect(files, subject, path, |text, parent, effect| {
            let copy = splice::lift(text, effect.range.clone());
            match parent.is_object() {
                true => splice::append_to_many(text, effect, &copy),
                false => {
                    let place = json::children(parent)
                        .iter()
                        .position(|it| it.range == effect.range);
                    splice::insert(text, parent, place.map_or(0, |it| it + 1), &copy);
                }
            }
            Ok(())
        })
    }
}
