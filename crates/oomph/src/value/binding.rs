//! `"@signal.key"` and `"@parameter.name"`.

use oomph_format::{Declared, Field, Name, Node, Place, Reader, Shape};

use crate::value::inputs::PARAMETER_PREFIX;

const SIGNAL_PREFIX: &str = "@signal.";

/// A key of the payload, written `"@signal.key"`. That of a parameter is all of `"@parameter.name"`.
#[derive(Clone, Debug, PartialEq)]
pub struct Binding(pub Name);

/// The parameter that a key stands for, if it stands for one.
pub fn parameter_of(key: &str) -> Option<&str> {
    key.strip_prefix(PARAMETER_PREFIX)
}

/// Tells the loader of a key that stands for a parameter, which some file must declare.
pub(crate) fn mention(key: &str, place: impl FnOnce(&Reader) -> Place, reader: &mut Reader) {
    if let Some(name) = parameter_of(key) {
        reader.mention(name.into(), place(reader));
    }
}

impl Binding {
    /// Whether this is text that is meant as a binding, well formed or not.
    pub(crate) fn is_meant(node: &Node) -> bool {
        node.text().is_some_and(|text| text.starts_with('@'))
    }

    /// Reads one for a key that takes no number, and so no parameter.
    pub(crate) fn read_of_payload(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        if node.text().is_some_and(|it| parameter_of(it).is_some()) {
            let message = format!("a parameter is a number, which `{}` cannot be", field.name);
            let fix = "pass the value in the payload, and write \"@signal.key\"";
            reader.error("bad-binding", node, message, fix);
            return None;
        }
        Self::read(node, field, reader)
    }
}

impl Declared for Binding {
    fn shape() -> Shape {
        Shape::Pattern(r"^@(signal|parameter)\.[\w-]+$")
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        let Some(text) = node.text() else {
            return reader.expected(node, field, "a binding, such as \"@signal.damage\"");
        };
        let plain = |key: &str| {
            !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || "_-".contains(c))
        };
        let fix = match (text.strip_prefix(SIGNAL_PREFIX), parameter_of(text)) {
            (Some(key), _) if plain(key) => return Some(Self(key.into())),
            (_, Some(name)) if plain(name) => {
                mention(text, |it| it.place(node), reader);
                return Some(Self(text.clone()));
            }
            (None, None) if text.parse::<f64>().is_ok() => {
                format!("write {text:.40}, without quotes")
            }
            (None, None) => {
                let key = text.rsplit(['.', '@']).next().filter(|key| plain(key));
                let prefix = match text.starts_with("@p") {
                    true => PARAMETER_PREFIX,
                    false => SIGNAL_PREFIX,
                };
                format!("write \"{prefix}{:.40}\"", key.unwrap_or("damage"))
            }
            _ => "name one key; in place of arithmetic, use {\"from\": …, \"map\": …}".into(),
        };
        let message = format!("`{text:.100}` is not a payload binding");
        reader.error("bad-binding", node, message, fix);
        None
    }
}
