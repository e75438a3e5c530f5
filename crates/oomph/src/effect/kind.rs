//! What a kind of effect must do.

use oomph_format::Record;

use crate::comfort::Comfort;
use crate::effect::about::About;
use crate::effect::facts::{Facts, Summary};
use crate::effect::resolver::Resolver;
use crate::effect::start::Start;
use crate::library::Library;
use crate::value::inputs::Inputs;

/// How a target waits for its entrance.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Before {
    Size(f32),
    Opacity(f32),
    /// In the rule's pixels.
    Offset([f32; 2]),
    /// As it is, even if the game removes it.
    Whole,
}

/// All that is known about a kind. The player, the loader and the tools ask it, and name no kind.
pub(crate) trait Kind: Record {
    /// The part of its channel that it adds itself to.
    type Mixer: ?Sized;
    const ABOUT: About;

    fn start(&self, start: &mut Start<'_>, mixer: &mut Self::Mixer);

    /// The longest that it lasts, if neither the effect nor `ABOUT` gives a length.
    fn own_length_s(&self, _: Library<'_>, _: Inputs<'_>) -> Option<f64> {
        None
    }

    /// For the role `Grow`: how to show its target while it waits to start.
    fn before(&self, _: &mut Resolver<'_>, _: &Comfort) -> Option<Before> {
        None
    }

    fn facts(&self) -> Facts<'_> {
        Facts::default()
    }

    /// A few words for documents and timelines. Without them, its name stands alone.
    fn summary(&self) -> Option<Summary<'_>> {
        None
    }
}
