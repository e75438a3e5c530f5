//! The controls that say something.

use godot::classes::{Button, Control, Label, RichTextLabel};
use godot::prelude::*;

pub fn of(node: Gd<Node>) -> Option<Gd<Control>> {
    let says = ["Label", "RichTextLabel", "Button"]
        .into_iter()
        .any(|it| node.is_class(it));
    node.try_cast().ok().filter(|_| says)
}

/// Its `text` in the player's language, with any markup.
pub fn written(label: &Gd<Control>) -> GString {
    label.atr(&label.get("text").stringify())
}

/// What it says, with one character for each that `visible_characters` counts.
pub fn plain(node: &Gd<Node>) -> Option<String> {
    match_class! { node.clone(),
        rich @ RichTextLabel => {
            // Godot gives a tab for each list and indent, and does not count those.
            let text = rich.get_parsed_text();
            let mut extra = text.len().saturating_sub(rich.get_total_character_count() as usize);
            let is_counted = |it: &&char| **it != '\t' || extra.checked_sub(1).map(|left| extra = left).is_none();
            Some(text.chars().iter().filter(is_counted).collect())
        },
        label @ Label => Some(written(&label.upcast()).to_string()),
        button @ Button => Some(written(&button.upcast()).to_string()),
        _ => None,
    }
}
