//! What a frame hands to the user's own code.

use std::sync::Arc;

use oomph_format::{Name, choice};

use crate::color::Color;
use crate::event::Datum;
use crate::handle::Handle;
use crate::space::{Id, Point, Space};

choice! {
    /// What an effect of your own is drawn on.
    #[non_exhaustive]
    pub enum DrawnOn {
        /// The node that the signal was fired at.
        Target = "target",
        /// The whole picture.
        Screen = "screen",
    }
}

/// One run of an effect from the `effects` section.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct UserEffect {
    /// The run's own number. It has started when this first appears, and stopped when this is gone.
    pub id: Id,
    /// Its name in the `effects` section.
    pub name: Name,
    /// Its event, whose payload [`Player::payload`](crate::Player::payload) gives.
    pub handle: Handle,
    /// What it acts on.
    pub target: Option<Id>,
    /// The space that it is in.
    pub space: Space,
    /// Where it happens. It follows its target, unless the payload gave a `position`.
    pub position: Point,
    /// From 0 to 1, along its curve. A held one stays at 1.
    pub progress: f32,
    /// What its comfort setting leaves of it, from 0 to 1.
    pub strength: f32,
    /// Whether it has run to its end. This is its last frame, and `progress` is 1.
    pub is_finished: bool,
    /// A value for each param that it declares.
    pub params: Arguments,
    /// The path of the shader to draw. Of several runs in one place, only the newest has it.
    pub shader: Option<Name>,
    /// Where that is drawn.
    pub on: DrawnOn,
    /// The path of its script.
    pub script: Option<Name>,
}

/// One value for the user's own code.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Argument {
    /// Its name. Those of a `call` have none.
    pub name: Name,
    /// `None` if it should come from the payload, which has nothing finite for it.
    pub value: Option<Datum>,
    /// The payload key that it comes straight from. An engine may have a value there that is no [`Datum`].
    pub key: Option<Name>,
    /// Whether its text is the path of a file, for the engine to load.
    pub is_file: bool,
}

/// Values for the user's own code, in the order written. Clones share them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Arguments(Option<Arc<Vec<Argument>>>);

/// Lists that have been handed out, to be filled again once nothing else holds them.
#[derive(Clone, Debug, Default)]
pub(crate) struct ArgumentLists(Vec<Arc<Vec<Argument>>>);

impl ArgumentLists {
    pub fn collect(&mut self, arguments: impl Iterator<Item = Argument>) -> Arguments {
        const MOST_KEPT: usize = 256;
        let mut arguments = arguments.peekable();
        if arguments.peek().is_none() {
            return Arguments(None);
        }
        for list in &mut self.0 {
            if let Some(free) = Arc::get_mut(list) {
                free.clear();
                free.extend(arguments);
                return Arguments(Some(Arc::clone(list)));
            }
        }
        let list = Arc::new(arguments.collect());
        self.0
            .extend((self.0.len() < MOST_KEPT).then(|| Arc::clone(&list)));
        Arguments(Some(list))
    }
}

impl Arguments {
    /// The value of this name.
    pub fn value(&self, name: &str) -> Option<&Datum> {
        self.iter().find(|it| it.name == name)?.value.as_ref()
    }

    /// The number of this name.
    pub fn number(&self, name: &str) -> Option<f64> {
        self.value(name)?.number()
    }

    /// The colour of this name.
    pub fn color(&self, name: &str) -> Option<Color> {
        self.value(name)?.color()
    }
}

impl std::ops::Deref for Arguments {
    type Target = [Argument];

    fn deref(&self) -> &[Argument] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }
}
