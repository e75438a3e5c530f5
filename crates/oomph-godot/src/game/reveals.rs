//! Typing a label out, through its `visible_characters`. No twin could stand in for text that a game has appended.

use godot::classes::Control;
use godot::classes::text_server::VisibleCharactersBehavior;
use godot::prelude::*;
use oomph::frame::Reveal;
use oomph::{Handle, Id};
use rustc_hash::FxHashMap;

use crate::kept::Kept;
use crate::outbox::Outbox;
use crate::{label, target};

const SHOWN: &str = "visible_characters";
const SHARE: &str = "visible_ratio";
const BEHAVIOR: &str = "visible_characters_behavior";
const ALL: i64 = -1;

struct Typed {
    label: Kept<Control>,
    own_behavior: Variant,
    handle: Handle,
    /// What Oomph last wrote. Anything else is the game's own doing.
    written: Option<Variant>,
    /// The share of the text that that was. A label that is given a new text keeps this, and not the count.
    share: Option<Variant>,
}

#[derive(Default)]
pub(super) struct Reveals {
    typed: FxHashMap<Id, Typed>,
    /// The events whose text the game has shown by itself.
    pub skipped: Vec<Handle>,
}

impl Drop for Typed {
    fn drop(&mut self) {
        if let Some(mut label) = self.label.cloned() {
            if self.written == Some(label.get(SHOWN)) || self.share == Some(label.get(SHARE)) {
                label.set(SHOWN, &ALL.to_variant());
            }
            label.set(BEHAVIOR, &self.own_behavior);
        }
    }
}

impl Reveals {
    fn begin(reveal: &Reveal, outbox: &mut Outbox) -> Option<Typed> {
        let node = target::find(reveal.target)?;
        let Some(mut label) = label::of(node.clone()).filter(|it| !it.is_class("Button")) else {
            let advice = format!(
                "`{}` cannot be typed out. That needs a Label or a RichTextLabel.",
                node.get_name()
            );
            outbox.warn_of_node("reveal", &node, advice);
            return None;
        };
        let own_behavior = label.get(BEHAVIOR);
        // Else words would jump between lines as they grow, and Arabic letters would change their shapes.
        label.set(
            BEHAVIOR,
            &VisibleCharactersBehavior::CHARS_AFTER_SHAPING
                .ord()
                .to_variant(),
        );
        Some(Typed {
            label: Kept::new(label),
            own_behavior,
            handle: reveal.handle,
            written: None,
            share: None,
        })
    }

    pub fn apply(&mut self, reveals: &[Reveal], outbox: &mut Outbox) {
        self.typed
            .retain(|id, _| reveals.iter().any(|it| it.target == *id));
        for reveal in reveals {
            if !self.typed.contains_key(&reveal.target) {
                self.typed
                    .extend(Self::begin(reveal, outbox).map(|it| (reveal.target, it)));
            }
            let Some((mut label, typed)) = self
                .typed
                .get_mut(&reveal.target)
                .and_then(|it| Some((it.label.cloned()?, it)))
            else {
                continue;
            };
            let is_new = std::mem::replace(&mut typed.handle, reveal.handle) != reveal.handle;
            if !is_new
                && typed
                    .written
                    .as_ref()
                    .is_some_and(|it| *it != label.get(SHOWN))
            {
                self.skipped.push(reveal.handle);
                continue;
            }
            label.set(SHOWN, &reveal.characters.to_variant());
            (typed.written, typed.share) = (Some(label.get(SHOWN)), Some(label.get(SHARE)));
        }
    }
}
