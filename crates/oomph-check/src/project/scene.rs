//! The nodes of a text scene, their scripts, and the signals that it connects.

use oomph::Name;

use super::sections::{Section, get};
use super::syntax::unquoted;

#[derive(Clone, Debug)]
pub(super) struct Scene {
    pub file: String,
    /// The root comes first.
    pub nodes: Vec<SceneNode>,
    pub connections: Vec<Connection>,
}

#[derive(Clone, Debug)]
pub(super) struct SceneNode {
    pub name: Name,
    /// It is empty for an instance of another scene.
    pub class: Name,
    /// Its groups, as they are written.
    pub groups: Name,
    /// The path of its script, or else of the scene that it is an instance of.
    pub source: Option<Name>,
    /// Strings without their quotes, and other short values as they are written.
    properties: Vec<(Name, Name)>,
}

#[derive(Clone, Debug)]
pub(super) struct Connection {
    /// What the sender is called.
    pub from: Name,
    pub signal: Name,
    pub handler: Name,
}

impl SceneNode {
    pub fn property(&self, key: &str) -> Option<&str> {
        let mut properties = self.properties.iter();
        Some(&properties.find(|(name, _)| name == key)?.1)
    }
}

impl Scene {
    pub fn new(file: &str, sections: &[Section]) -> Self {
        let attribute = |section: &Section, key| {
            let value = get(&section.attributes, key).or(get(&section.others, key));
            value.map(|(value, _)| value.clone())
        };
        let of_kind = |kind| sections.iter().filter(move |it| it.kind == kind);
        let path = |written: Name| {
            let id = written
                .strip_prefix("ExtResource(")?
                .trim_end_matches(')')
                .trim();
            let id = unquoted(id).unwrap_or(id.into());
            let resource =
                of_kind("ext_resource").find(|it| attribute(it, "id").as_ref() == Some(&id));
            attribute(resource?, "path")
        };
        let nodes = of_kind("node").map(|node| SceneNode {
            name: attribute(node, "name").unwrap_or_default(),
            class: attribute(node, "type").unwrap_or_default(),
            groups: attribute(node, "groups").unwrap_or_default(),
            source: attribute(node, "script")
                .or(attribute(node, "instance"))
                .and_then(path),
            properties: (node.properties.iter().chain(&node.others))
                .map(|(key, value, _)| (key.clone(), value.clone()))
                .collect(),
        });
        let connections = of_kind("connection").filter_map(|it| {
            Some(Connection {
                from: attribute(it, "from")?,
                signal: attribute(it, "signal")?,
                handler: attribute(it, "method")?,
            })
        });
        Self {
            file: file.into(),
            nodes: nodes.collect(),
            connections: connections.collect(),
        }
    }
}
