//! What sets a rule off.

use std::fmt;

use oomph_format::{Declared, Field, Name, Node, Reader, Shape, choice, declare, tagged};

choice! {
    /// Which way a body crosses an area's edge.
    pub enum Change {
        /// It has come in.
        Enter = "enter",
        /// It has left.
        Exit = "exit",
    }
}

/// What sets a rule off.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trigger {
    /// The game fires the signal of this name.
    Signal(Name),
    /// A body enters or leaves the area of this name. In a rule, an empty name means any area.
    Overlap(Name, Change),
}

impl Trigger {
    /// The name of the signal or the area.
    pub fn name(&self) -> &Name {
        match self {
            Self::Signal(name) | Self::Overlap(name, _) => name,
        }
    }
}

impl fmt::Display for Trigger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Signal(name) => f.write_str(name),
            Self::Overlap(name, change) if name.is_empty() => {
                write!(f, "any area ({})", change.name())
            }
            Self::Overlap(name, change) => write!(f, "{name} ({})", change.name()),
        }
    }
}

declare! {
    /// The game fires a signal.
    struct Signal {
        /// The signal's name.
        name: Name;
    }

    /// A body crosses an area's edge. The body is the target, and the area the payload's `source`.
    struct Overlap {
        /// The area's name. Without it, any area.
        name: Option<Name>;
        /// Whether the body enters or leaves.
        change: Change = "enter";
    }
}

tagged! {
    enum TriggerObject by "type" {
        Signal(Signal) = "signal",
        Overlap(Overlap) = "overlap",
    }
}

impl Declared for Trigger {
    fn shape() -> Shape {
        Shape::AnyOf(vec![Shape::Text, TriggerObject::shape()])
    }

    fn read(node: &Node, field: &Field, reader: &mut Reader) -> Option<Self> {
        if let Some(signal) = node.text() {
            return Some(Self::Signal(signal.clone()));
        }
        Some(match TriggerObject::read(node, field, reader)? {
            TriggerObject::Signal(signal) => Self::Signal(signal.name),
            TriggerObject::Overlap(area) => {
                Self::Overlap(area.name.unwrap_or_default(), area.change)
            }
        })
    }
}
