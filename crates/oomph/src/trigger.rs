//! What sets a rule off.

use std::fmt;

use oomph_format::{Declared, Field, Name, Node, Reader, Shape, choice, declare, tagged};

use crate::threshold::{ParameterTrigger, Threshold};

choice! {
    /// Which way a body crosses an area's edge.
    pub enum Change {
        /// It has come in.
        Enter = "enter",
        /// It has left.
        Exit = "exit",
    }

    /// A moment in the music.
    #[non_exhaustive]
    pub enum Moment {
        /// At once.
        Now = "now",
        /// On the next beat.
        Beat = "beat",
        /// At the start of the next bar.
        Bar = "bar",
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
    /// The parameter of this name comes within these bounds.
    Parameter(Name, Threshold),
    /// The music reaches a beat.
    Beat,
    /// The music reaches the start of a bar.
    Bar,
}

impl Trigger {
    /// The name of the signal, the area or the parameter; or else `beat` or `bar`.
    pub fn name(&self) -> &Name {
        static BEAT: Name = Name::new_inline("beat");
        static BAR: Name = Name::new_inline("bar");
        match self {
            Self::Signal(name) | Self::Overlap(name, _) | Self::Parameter(name, _) => name,
            Self::Beat => &BEAT,
            Self::Bar => &BAR,
        }
    }

    /// Whether the game fires it. The player fires the others by itself.
    pub fn is_fired_by_game(&self) -> bool {
        matches!(self, Self::Signal(_) | Self::Overlap(..))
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
            Self::Parameter(name, threshold) => write!(f, "{name} {threshold}"),
            Self::Beat | Self::Bar => write!(f, "each {}", self.name()),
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

    /// The music reaches a beat. The payload has `beat`, from 1 in each bar, and `bar`, from 1.
    struct Beat {}

    /// The music reaches the start of a bar. The payload is that of a beat.
    struct Bar {}
}

tagged! {
    enum TriggerObject by "type" {
        Signal(Signal) = "signal",
        Overlap(Overlap) = "overlap",
        Parameter(ParameterTrigger) = "parameter",
        Beat(Beat) = "beat",
        Bar(Bar) = "bar",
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
            TriggerObject::Parameter(written) => {
                let name = written.name.clone();
                reader.mention(name.value.clone(), name.place);
                Self::Parameter(name.value, Threshold::new(written))
            }
            TriggerObject::Beat(_) => Self::Beat,
            TriggerObject::Bar(_) => Self::Bar,
        })
    }
}
