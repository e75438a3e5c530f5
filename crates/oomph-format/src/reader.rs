//! Reading declared types out of a file, and collecting all that is wrong with it.

use std::any::Any;
use std::collections::HashSet;
use std::sync::Arc;

use crate::{
    Declared, Diagnostic, Field, Name, Node, Place, Placed, Severity, Source, parse, suggestion,
};

/// Past this many, the file is not a rule file, and more messages would only cost time.
const MOST_DIAGNOSTICS: usize = 1000;

/// Reads one file. A bad value is reported and its default stands in, so that one pass finds
/// every error.
pub struct Reader {
    source: Source,
    diagnostics: Vec<Diagnostic>,
    context: Option<Arc<dyn Any + Send + Sync>>,
    mentions: Vec<Placed<Name>>,
}

impl Reader {
    /// Starts on a file.
    pub fn new(source: Source) -> Self {
        Self {
            source,
            diagnostics: Vec::new(),
            context: None,
            mentions: Vec::new(),
        }
    }

    /// Gives the types that are read something that other files have declared.
    pub fn set_context(&mut self, context: Arc<dyn Any + Send + Sync>) {
        self.context = Some(context);
    }

    /// What [`set_context`](Self::set_context) was given, if it is a `T`.
    pub fn context<T: Any>(&self) -> Option<&T> {
        self.context.as_ref()?.downcast_ref()
    }

    /// Notes a name that another file may declare, for whoever has read them all to look up.
    pub fn mention(&mut self, value: Name, place: Place) {
        self.mentions.push(Placed { value, place });
    }

    /// The names that have been mentioned so far.
    pub fn take_mentions(&mut self) -> Vec<Placed<Name>> {
        std::mem::take(&mut self.mentions)
    }

    /// The file being read.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Parses the file, and returns each top-level value that is well formed.
    pub fn parse(&mut self) -> Vec<Node> {
        self.values("split it into smaller files; a rule file can name the others in `extends`")
    }

    fn values(&mut self, too_large: &'static str) -> Vec<Node> {
        let mut nodes = Vec::new();
        for parsed in parse::document(&self.source, too_large) {
            match parsed {
                Ok(node) => nodes.push(node),
                Err(refusal) => {
                    let place = self.source.place(refusal.range);
                    self.error_at(refusal.name, place, refusal.message, refusal.fix);
                }
            }
        }
        nodes
    }

    /// Parses and reads a file that holds exactly one `T`.
    pub fn read_document<T: Declared>(&mut self) -> Option<T> {
        let nodes =
            self.values("take some of it out, or make it several files that each stand alone");
        if let Some(extra) = nodes.get(1) {
            let message = "the file holds more than one value";
            self.error("syntax", extra, message, "move this to a file of its own");
        }
        if nodes.is_empty() && self.diagnostics.is_empty() {
            let start = self.source.place(0..0);
            self.error_at("syntax", start, "the file is empty", "start it with `{`");
        }
        self.read(nodes.first()?, "the file")
    }

    /// Reads a value that is no declared field. Messages call it `name`.
    pub fn read<T: Declared>(&mut self, node: &Node, name: &'static str) -> Option<T> {
        T::read(node, &Field::new::<T>(name, ""), self)
    }

    /// Reads one field of an object, or its default.
    #[inline(never)]
    pub fn field<T: Declared>(&mut self, object: &Node, field: &Field) -> Option<T> {
        self.written(object, field)
            .and_then(|node| T::read(node, field, self))
            .or_else(|| match &field.default_node {
                Some(default) => T::read(default, field, self),
                None => T::absent(),
            })
    }

    /// What an object has for a field. It reports one that is required and missing.
    pub fn written<'a>(&mut self, object: &'a Node, field: &Field) -> Option<&'a Node> {
        let written = object.get(&field.name);
        if written.is_none() && field.required {
            let message = format!("`{}` is missing", field.name);
            let fix = format!("add `\"{}\"`. {}", field.name, field.doc);
            self.error("missing-key", object, message, fix);
        }
        written
    }

    /// As [`object`](Self::object), where the keys are these fields and a `tag`, unless that is empty.
    pub fn tagged_object(
        &mut self,
        node: &Node,
        field: &Field,
        tag: &str,
        fields: &[&[Field]],
    ) -> Option<()> {
        let keys = fields.iter().copied().flatten().map(|it| it.name.as_str());
        self.object(
            node,
            field,
            keys.chain(Some(tag).filter(|it| !it.is_empty())),
        )
    }

    /// Checks that `node` is an object, and reports each key that is repeated or not `known`.
    pub fn object<'a>(
        &mut self,
        node: &Node,
        field: &Field,
        known: impl Iterator<Item = &'a str> + Clone,
    ) -> Option<()> {
        self.map(node, field)?;
        for entry in node.entries() {
            if !known.clone().any(|name| name == entry.key) {
                let place = self.source.place(entry.key_range.clone());
                self.unknown("unknown-key", place, "key", &entry.key, known.clone());
            }
        }
        Some(())
    }

    /// Checks that `node` is an object, and reports each key that is repeated.
    pub fn map(&mut self, node: &Node, field: &Field) -> Option<()> {
        if !node.is_object() {
            return self.expected(node, field, "an object, in `{ }`");
        }
        let mut seen = HashSet::new();
        for entry in node.entries() {
            if !seen.insert(&entry.key) {
                let place = self.source.place(entry.key_range.clone());
                let message = format!("`{}` is given twice", entry.key);
                self.error_at("duplicate-key", place, message, "keep one of them");
            }
        }
        Some(())
    }

    /// Reads the string under `tag`, and returns its position among `names`.
    pub fn tag(&mut self, node: &Node, field: &Field, tag: &str, names: &[&str]) -> Option<usize> {
        if !node.is_object() {
            return self.expected(node, field, &format!("an object with a `{tag}`"));
        }
        let Some(written) = node.get(tag) else {
            let fix = format!(
                "add `\"{tag}\"`, and {}",
                suggestion("", names.iter().copied())
            );
            self.error("missing-key", node, format!("`{tag}` is missing"), fix);
            return None;
        };
        self.choice(written, tag, names)
    }

    /// Reads a string, and returns its position among `names`. Messages call it a `what`.
    pub fn choice(&mut self, node: &Node, what: &str, names: &[&str]) -> Option<usize> {
        let place = self.place(node);
        let written = node.text().map_or(place.text(), |text| text.as_str());
        let found = node
            .text()
            .and(names.iter().position(|name| *name == written));
        if found.is_none() {
            let known = names.iter().copied();
            self.unknown("unknown-name", place.clone(), what, written, known);
        }
        found
    }

    /// Reports a name that is not among the `known` ones, with the nearest that is.
    pub fn unknown<'a>(
        &mut self,
        finding: &'static str,
        place: Place,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) {
        if self.diagnostics.len() <= MOST_DIAGNOSTICS {
            let message = format!("unknown {what} `{name:.100}`");
            self.error_at(finding, place, message, suggestion(name, known));
        }
    }

    /// Reports a value of the wrong type. `form` ends the sentence "write …".
    pub fn expected<T>(&mut self, node: &Node, field: &Field, form: &str) -> Option<T> {
        let message = format!("`{}` cannot be {}", field.name, node.describe());
        self.error("wrong-type", node, message, format!("write {form}"));
        None
    }

    /// Reports an error at a value.
    pub fn error(
        &mut self,
        name: &'static str,
        node: &Node,
        message: impl Into<String>,
        fix: impl Into<String>,
    ) {
        self.error_at(name, self.place(node), message, fix);
    }

    /// Reports an error at a place.
    pub fn error_at(
        &mut self,
        name: &'static str,
        place: Place,
        message: impl Into<String>,
        fix: impl Into<String>,
    ) {
        let found = match self.diagnostics.len() {
            ..MOST_DIAGNOSTICS => Diagnostic::new(Severity::Error, name, place, message, fix),
            MOST_DIAGNOSTICS => Diagnostic::new(
                Severity::Error,
                "too-many-errors",
                place,
                format!("stopped after {MOST_DIAGNOSTICS} errors"),
                "fix those above, and load the file again",
            ),
            _ => return,
        };
        self.diagnostics.push(found);
    }

    /// Where a value is written.
    pub fn place(&self, node: &Node) -> Place {
        self.source.place(node.range.clone())
    }

    /// All that was reported, in the file's order.
    pub fn finish(mut self) -> Vec<Diagnostic> {
        self.diagnostics
            .sort_by_key(|found| found.place.range().start);
        self.diagnostics
    }
}
