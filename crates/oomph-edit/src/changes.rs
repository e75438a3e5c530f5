//! The changes that a draft can make.

use oomph::Files;
use oomph::model::EffectKind;
use oomph::model::RuleSet;
use oomph_format::{Data, Node, Place};
use serde_json::{Value, json};

use crate::subject::{RULES, SETTINGS};
use crate::{Draft, Form, Kind, Refusal, Subject, json, splice};

/// A file's next text, and the byte at which the subject starts in it.
struct Page {
    file: String,
    text: String,
    start: usize,
}

pub(crate) fn unknown(what: &str) -> Refusal {
    Refusal(format!("there is no `{what}` any more"))
}

/// Adds an entry to a file, whichever of the top-level forms it has.
fn insert(text: &mut String, subject: &Subject, item: &str) {
    let top = json::parse(text);
    let is_rule = subject.section == RULES;
    let entry = match subject.section.as_str() {
        RULES | SETTINGS => item.into(),
        _ => json::pair(&subject.name, item),
    };
    let section = match subject.section.as_str() {
        RULES => format!("[{}]", splice::nested(&entry)),
        SETTINGS => entry.clone(),
        _ => format!("{{{}}}", splice::nested(&entry)),
    };
    let section = json::pair(&subject.section, &section);
    match top.last() {
        Some(file) if file.is_object() && file.get("trigger").is_none() => {
            match file.get(&subject.section) {
                Some(rules) if is_rule => splice::append_to_many(text, rules, &entry),
                Some(entries) if entries.is_object() => splice::append(text, entries, &entry),
                Some(null) => splice::replace(text, null.range.clone(), &entry),
                None => splice::append(text, file, &section),
            }
        }
        Some(list) if is_rule && !list.is_object() => splice::append(text, list, &entry),
        Some(_) if is_rule => splice::append_top(text, &entry),
        _ => splice::append_top(text, &format!("{{{}}}", splice::nested(&section))),
    }
}

/// Where `insert` put it, which is after any other of its name.
fn inserted_at(text: &str, subject: &Subject) -> Option<usize> {
    let top = json::parse(text);
    let last = top.last()?;
    let holder = last.get(&subject.section).unwrap_or(last);
    let node = match (subject.section.as_str(), &holder.data) {
        (RULES, Data::List(rules)) => rules.last()?,
        (RULES | SETTINGS, _) => holder,
        _ => holder.get(&subject.name)?,
    };
    Some(node.range.start)
}

/// An entry's text for another file, where its relative paths would lead somewhere else.
fn portable(place: &Place, set: &RuleSet) -> String {
    let (mut text, mut range) = (place.source().text().to_owned(), place.range());
    let mut assets: Vec<_> = (set.assets.iter())
        .filter(|it| it.place.file() == place.file() && range.contains(&it.place.range().start))
        .collect();
    assets.sort_by_key(|asset| asset.place.range().start);
    assets.dedup_by_key(|asset| asset.place.range().start);
    for asset in assets.into_iter().rev() {
        let whole = match asset.path.contains("://") {
            true => asset.path.as_str().into(),
            false => std::path::absolute(&*asset.path).unwrap_or_default(),
        };
        let whole = Value::from(whole.to_string_lossy()).to_string();
        range.end = range.end + whole.len() - asset.place.range().len();
        text.replace_range(asset.place.range(), &whole);
    }
    splice::lift(&text, range)
}

/// An effect that loads, with a stand-in for each key that has no default.
pub(crate) fn first_effect(kind: &str) -> Value {
    let about = EffectKind::ALL.iter().find(|(name, _)| *name == kind);
    let example = json::parse(about.map_or("{}", |(_, about)| about.example));
    let required = example.first().map(json::value).unwrap_or_default();
    let mut effect = json!({ "type": kind });
    for (key, value) in required.as_object().into_iter().flatten() {
        effect[key] = value.clone();
    }
    effect
}

impl Draft {
    /// The subject in a file of the draft's own, copied there if it is inherited.
    fn page(&self, subject: &Subject) -> Result<Page, Refusal> {
        let set = self.edited().rule_set();
        let place = subject.place(set);
        if let Some(place) = place.filter(|_| !self.inherits(subject)) {
            return Ok(Page {
                file: place.file().into(),
                text: place.source().text().into(),
                start: place.range().start,
            });
        }
        let copy = match place {
            _ if subject.section == SETTINGS => "{}".into(),
            Some(place) => portable(place, set),
            None => return Err(unknown(&subject.name)),
        };
        let home = self.home(place.map(Place::file))?;
        let mut text = home.text().to_owned();
        insert(&mut text, subject, &copy);
        Ok(Page {
            file: home.name().into(),
            start: inserted_at(&text, subject).ok_or_else(|| unknown(&subject.name))?,
            text,
        })
    }

    /// Changes a subject's text. `change` is given what holds the subject, and the subject.
    pub(crate) fn change(
        &mut self,
        files: &dyn Files,
        subject: &Subject,
        change: impl FnOnce(&mut String, Option<&Node>, &Node) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let mut page = self.page(subject)?;
        let top = json::parse(&page.text);
        let (parent, node) = json::find(&top, page.start).ok_or_else(|| unknown(&subject.name))?;
        change(&mut page.text, parent, node)?;
        self.commit(files, [(page.file, page.text)])
    }

    /// Sets the value of one of the subject's [rows](crate::Row). `null` takes the key away, so
    /// that its default holds.
    pub fn set(
        &mut self,
        files: &dyn Files,
        subject: &Subject,
        path: &str,
        value: &Value,
    ) -> Result<(), Refusal> {
        if value.is_null() {
            return self.unset(files, subject, path);
        }
        let form =
            Form::of(subject, self.edited().rule_set()).ok_or_else(|| unknown(&subject.name))?;
        let row = form.row(path).ok_or_else(|| unknown(path))?;
        let value = match (row.kind, value.as_str()) {
            (Kind::Json, Some(text)) => match &json::parse(text)[..] {
                [node] => json::value(node),
                _ => {
                    return Err(Refusal(format!(
                        "`{}` takes JSON, in {{ }} or [ ]",
                        row.label
                    )));
                }
            },
            _ => value.clone(),
        };
        self.change(files, subject, |text, _, mut node| {
            let steps = json::steps(path);
            for (depth, step) in steps.iter().enumerate() {
                let found = json::child(node, step);
                let is_short = |it: &&oomph_format::Node| {
                    matches!(it.data, Data::Bool(_)) && depth + 1 < steps.len()
                };
                if let Some(child) =
                    found.filter(|child| !matches!(child.data, Data::Null) && !is_short(child))
                {
                    node = child;
                    continue;
                }
                // One number of a default such as [32, 32] is written with the others.
                let unwritten = path
                    .split('/')
                    .take(depth + 1)
                    .collect::<Vec<_>>()
                    .join("/");
                let whole = json::written(&form.whole(&unwritten, path, value));
                match found {
                    Some(short) => splice::replace(text, short.range.clone(), &whole),
                    None => splice::append(text, node, &json::pair(step, &whole)),
                }
                return Ok(());
            }
            splice::replace(text, node.range.clone(), &json::written(&value));
            Ok(())
        })
    }

    /// Sets any key of an object that is written, such as the list of a [`Curve`](crate::Curve).
    pub fn put(
        &mut self,
        files: &dyn Files,
        subject: &Subject,
        path: &str,
        value: &Value,
    ) -> Result<(), Refusal> {
        let (holder, key) = path.rsplit_once('/').unwrap_or(("", path));
        self.change(files, subject, |text, _, node| {
            let object = match holder {
                "" => Some(node),
                _ => json::descend(node, holder).map(|it| it.1),
            };
            let object = object
                .filter(|it| it.is_object())
                .ok_or_else(|| unknown(holder))?;
            splice::put(text, object, &json::steps(key).concat(), value);
            Ok(())
        })
    }

    fn unset(&mut self, files: &dyn Files, subject: &Subject, path: &str) -> Result<(), Refusal> {
        self.change(files, subject, |text, _, node| {
            match json::descend(node, path) {
                Some((_, bare)) if path == "effect" => {
                    splice::replace(text, bare.range.clone(), "[]")
                }
                Some((parent, node)) => splice::remove(text, Some(parent), node),
                None => {}
            }
            Ok(())
        })
    }

    /// Puts a row back to what is saved. With the last such change goes any override that it needed.
    pub fn reset(
        &mut self,
        files: &dyn Files,
        subject: &Subject,
        path: &str,
    ) -> Result<(), Refusal> {
        let saved = subject.value(self.saved().rule_set()).unwrap_or_default();
        let form = self.form(subject).ok_or_else(|| unknown(&subject.name))?;
        let row = form.row(path).ok_or_else(|| unknown(path))?;
        let key = path
            .trim_end_matches(|it: char| it.is_ascii_digit())
            .trim_end_matches('/');
        let mut beside = form.rows.iter().filter(|it| it.path != path);
        let is_shared =
            beside.any(|it| it.path.starts_with(&format!("{key}/")) && it.has_changed());
        match saved.pointer(&format!("/{key}")) {
            None if !is_shared => self.unset(files, subject, key)?,
            _ => self.set(files, subject, path, &row.saved)?,
        }
        let sets = [self.edited().rule_set(), self.saved().rule_set()];
        let subjects = sets.map(Subject::all).concat();
        if !subjects.iter().any(|subject| self.has_changed(subject)) {
            self.revert(files);
        }
        Ok(())
    }

    /// Adds an effect at the end of a rule or a transition.
    pub fn add_effect(
        &mut self,
        files: &dyn Files,
        subject: &Subject,
        mut effect: Value,
    ) -> Result<(), Refusal> {
        if effect["type"] == "play" {
            let rules = &self.edited().rule_set().rules;
            let other = rules
                .values()
                .find(|it| it.id != subject.name && it.played().next().is_none());
            let other = other.ok_or_else(|| Refusal("`play` needs another rule to play".into()))?;
            effect["rule"] = other.id.as_str().into();
        }
        let effect = json::written(&effect);
        self.change(files, subject, |text, _, node| {
            match node.get("effect") {
                Some(effects) => splice::append_to_many(text, effects, &effect),
                None => splice::append(text, node, &json::pair("effect", &format!("[{effect}]"))),
            }
            Ok(())
        })
    }

    /// Adds a rule for a signal, which flashes its target.
    pub fn add_rule(&mut self, files: &dyn Files, signal: &str) -> Result<Subject, Refusal> {
        if signal.trim().is_empty() {
            return Err(Refusal("a rule needs the name of a signal".into()));
        }
        let rules = &self.edited().rule_set().rules;
        let mut id = format!("juice_{signal}");
        for nth in 2.. {
            if !rules.contains_key(id.as_str()) {
                break;
            }
            id = format!("juice_{signal}_{nth}");
        }
        let effect = splice::nested(&json::written(&first_effect("hit_flash")));
        let keys = [
            json::pair("id", &Value::from(&*id).to_string()),
            json::pair("trigger", &Value::from(signal).to_string()),
            json::pair("effect", &format!("[{effect}]")),
        ];
        let (subject, home) = (Subject::new(RULES, &id), self.home(None)?);
        let mut text = home.text().to_owned();
        insert(
            &mut text,
            &subject,
            &format!("{{{}}}", splice::nested(&keys.join(",\n"))),
        );
        self.commit(files, [(home.name().into(), text)])?;
        Ok(subject)
    }

    /// Removes a subject, which brings back any that it overrode. An inherited rule is silenced.
    pub fn remove(&mut self, files: &dyn Files, subject: &Subject) -> Result<(), Refusal> {
        match (self.inherits(subject), subject.section.as_str()) {
            (true, RULES) => self.unset(files, subject, "effect"),
            (true, _) => Err(Refusal(
                "this is inherited, so there is nothing to remove".into(),
            )),
            (false, _) => self.change(files, subject, |text, parent, node| {
                splice::remove(text, parent, node);
                Ok(())
            }),
        }
    }
}
